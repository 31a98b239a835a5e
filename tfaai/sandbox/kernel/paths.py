"""Pathfinding: a field of walking distances for each goal cell, charted once and shared by everyone."""

from tfaai.native import Record, compiled
from tfaai.sandbox.kernel.geometry import CRATE, free_run
from tfaai.sandbox.kernel.state import Ground

UNREACHED = 65535
LOOK_AHEAD = 5  # cells; longer makes straighter paths and costs more


@compiled
def node_at(ground: Ground, x: float, y: float) -> int:
    """The open cell at, or nearest to, any spot."""
    rows, columns = ground.nearest_node.shape
    return int(ground.nearest_node[min(max(int(y), 0), rows - 1), min(max(int(x), 0), columns - 1)])


@compiled
def middle(ground: Ground, node: int) -> tuple[float, float]:
    return ground.nodes[node, 0] + 0.5, ground.nodes[node, 1] + 0.5


@compiled
def chart(ground: Ground, goal: int) -> None:
    """Fill the goal's row of distances by relaxing outward from it."""
    field, queue, nodes = ground.distances[goal], ground.queue, len(ground.nodes)
    for node in range(nodes):
        field[node] = UNREACHED
    field[goal] = 0
    queue[0] = goal
    head, waiting = 0, 1
    while waiting:
        node = queue[head]
        head = head + 1 if head + 1 < nodes else 0
        waiting -= 1
        ground.queued[node] = False
        for way in range(8):
            neighbour = ground.links[node, way]
            through = field[node] + (10 if way < 4 else 14)
            if neighbour >= 0 and through < field[neighbour]:
                field[neighbour] = through
                if not ground.queued[neighbour]:
                    ground.queued[neighbour] = True
                    queue[(head + waiting) % nodes] = neighbour
                    waiting += 1
    ground.charted[goal] = True


@compiled
def walking_distance(ground: Ground, x: float, y: float, to_x: float, to_y: float) -> float:
    goal = node_at(ground, to_x, to_y)
    if not ground.charted[goal]:
        chart(ground, goal)
    return float(ground.distances[goal, node_at(ground, x, y)] / 10)


@compiled
def next_corner(ground: Ground, body: Record, x: float, y: float) -> tuple[float, float]:
    """The farthest spot along the shortest path to (x, y) that the body can walk straight to."""
    if free_run(ground, body.x, body.y, x - body.x, y - body.y, CRATE) == 1:
        return x, y
    goal, node = node_at(ground, x, y), node_at(ground, body.x, body.y)
    if not ground.charted[goal]:
        chart(ground, goal)
    field = ground.distances[goal]
    for ahead in range(LOOK_AHEAD):
        best = node
        for way in range(8):
            neighbour = ground.links[node, way]
            if neighbour >= 0 and field[neighbour] < field[best]:
                best = neighbour
        corner_x, corner_y = middle(ground, best)
        if ahead and free_run(ground, body.x, body.y, corner_x - body.x, corner_y - body.y, CRATE) < 1:
            break
        node = best
    return middle(ground, node)
