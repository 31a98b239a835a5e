/* Pathfinding: a field of walking distances for each goal cell, charted once and shared by everyone. */
#include "rules.h"

#define UNREACHED UINT16_MAX
#define STRAIGHT_WAYS 4
#define STRAIGHT_STEP 10 /* decimetres */
#define DIAGONAL_STEP 14
#define LOOK_AHEAD 5 /* cells; longer makes straighter paths and costs more */

static int32_t node_at(const sandbox_game *game, sandbox_spot at) {
    const sandbox_map *map = &game->ground->map;
    return map->nearest_node[cell(whole_below(at.y, map->height), map->width, whole_below(at.x, map->width))];
}

sandbox_spot sandbox_middle_of(const sandbox_game *game, int32_t node) {
    const int32_t *corner = &game->ground->map.nodes[cell(node, 2, 0)];
    return spot(corner[0] + 0.5, corner[1] + 0.5);
}

sandbox_spot sandbox_open_spot(const sandbox_game *game, sandbox_spot at) {
    return sandbox_middle_of(game, node_at(game, at));
}

static int32_t after(int32_t place, int32_t count) {
    return place + 1 < count ? place + 1 : 0;
}

/* Fills a field by relaxing outward from its goal. No node waits twice at once, so the queue is a ring of all nodes. */
static void chart(sandbox_ground *ground, int32_t goal, uint16_t *field) {
    const int32_t nodes = ground->map.node_count;
    const int32_t *links = ground->map.links;
    int32_t *queue = ground->queue;
    uint8_t *queued = ground->queued;
    for (int32_t node = 0; node < nodes; node++) {
        field[node] = UNREACHED;
    }
    field[goal] = 0;
    queue[0] = goal;
    int32_t head = 0;
    int32_t tail = after(0, nodes);
    for (int32_t waiting = 1; waiting > 0; waiting--) {
        const int32_t node = queue[head];
        const int32_t so_far = field[node];
        head = after(head, nodes);
        queued[node] = false;
        for (int32_t i = 0; i < SANDBOX_WAYS; i++) {
            const int32_t neighbour = links[cell(node, SANDBOX_WAYS, i)];
            const int32_t through = so_far + (i < STRAIGHT_WAYS ? STRAIGHT_STEP : DIAGONAL_STEP);
            if (neighbour == NOBODY || through >= field[neighbour]) {
                continue;
            }
            field[neighbour] = (uint16_t)through;
            if (!queued[neighbour]) {
                queued[neighbour] = true;
                queue[tail] = neighbour;
                tail = after(tail, nodes);
                waiting++;
            }
        }
    }
}

/* How far each node is from a spot. */
static const uint16_t *field_of(sandbox_game *game, sandbox_spot to) {
    sandbox_ground *ground = game->ground;
    const int32_t goal = node_at(game, to);
    uint16_t *field = &ground->distances[cell(goal, ground->map.node_count, 0)];
    if (!ground->charted[goal]) {
        chart(ground, goal, field);
        ground->charted[goal] = true;
    }
    return field;
}

double sandbox_walking_distance(sandbox_game *game, sandbox_spot from, sandbox_spot to) {
    return field_of(game, to)[node_at(game, from)] / (double)STRAIGHT_STEP;
}

/* The neighbour that is nearest to the field's goal, or the node itself if none is nearer. */
static int32_t downhill(const sandbox_map *map, const uint16_t *field, int32_t node) {
    int32_t best = node;
    for (int32_t i = 0; i < SANDBOX_WAYS; i++) {
        const int32_t neighbour = map->links[cell(node, SANDBOX_WAYS, i)];
        if (neighbour != NOBODY && field[neighbour] < field[best]) {
            best = neighbour;
        }
    }
    return best;
}

sandbox_spot sandbox_next_corner(sandbox_game *game, sandbox_spot from, sandbox_spot to) {
    if (sandbox_can_walk(game, from, way(from, to))) {
        return to;
    }
    const uint16_t *field = field_of(game, to);
    int32_t node = downhill(&game->ground->map, field, node_at(game, from));
    for (int32_t ahead = 1; ahead < LOOK_AHEAD; ahead++) {
        const int32_t next = downhill(&game->ground->map, field, node);
        if (!sandbox_can_walk(game, from, way(from, sandbox_middle_of(game, next)))) {
            break;
        }
        node = next;
    }
    return sandbox_middle_of(game, node);
}
