/* The map, and straight lines across it. */
#include "rules.h"

#define ARMS_LENGTH 1.5
#define SHELTER_DEPTH 1.3  /* how far behind a crate one may be */
#define OVERLOOK_RANGE 3.0 /* from this near, a crate hides nothing */

/* Hands out the next bytes of a block. */
static void *take(char **next, size_t size) {
    void *taken = *next;
    *next += size;
    return taken;
}

static void *take_copy(char **next, const void *from, size_t size) {
    tf_copy(*next, from, size);
    return take(next, size);
}

tfaai_status sandbox_copy_ground(sandbox_game *game, const sandbox_map *map) {
    const size_t cells = (size_t)map->width * (size_t)map->height;
    const size_t nodes = (size_t)map->node_count;
    const size_t integers = cells + nodes * (2 + SANDBOX_WAYS + 1);
    const size_t size =
        sizeof(sandbox_ground) + integers * sizeof(int32_t) + nodes * nodes * sizeof(uint16_t) + cells + 2 * nodes;
    sandbox_room room = {NULL, 0};
    const tfaai_status status = sandbox_reserve(game, &room, size, 1);
    if (status != TFAAI_OK) {
        return status;
    }
    char *next = room.memory; /* the widest types come first, so that all are aligned */
    sandbox_ground *ground = take(&next, sizeof *ground);
    ground->room = room;
    ground->map = *map;
    ground->map.nearest_node = take_copy(&next, map->nearest_node, cells * sizeof(int32_t));
    ground->map.nodes = take_copy(&next, map->nodes, nodes * 2 * sizeof(int32_t));
    ground->map.links = take_copy(&next, map->links, nodes * SANDBOX_WAYS * sizeof(int32_t));
    ground->queue = take(&next, nodes * sizeof(int32_t));
    ground->distances = take(&next, nodes * nodes * sizeof(uint16_t));
    ground->map.terrain = take_copy(&next, map->terrain, cells);
    ground->charted = take(&next, nodes);
    ground->queued = take(&next, nodes);
    tf_zero(ground->charted, nodes);
    tf_zero(ground->queued, nodes);
    game->ground = ground;
    return TFAAI_OK;
}

int32_t sandbox_terrain_at(const sandbox_game *game, sandbox_spot at) {
    const sandbox_map *map = &game->ground->map;
    return map->terrain[cell(whole_below(at.y, map->height), map->width, whole_below(at.x, map->width))];
}

/* A line's progress along one axis of the grid, in shares of the line. */
typedef struct crossing {
    int32_t cell, direction;
    double next;     /* when it enters the next cell */
    double per_cell; /* how long it takes to cross one */
} crossing;

static crossing start_crossing(double from, double change, int32_t cells) {
    const int32_t first = whole_below(from, cells);
    const double per_cell = change != 0 ? 1 / tf_abs(change) : SANDBOX_FAR;
    const double to_edge = change < 0 ? from - first : first + 1 - from;
    return (crossing){first, change > 0 ? 1 : -1, to_edge * per_cell, per_cell};
}

static double cross(crossing *axis) {
    const double share = axis->next;
    axis->next += axis->per_cell;
    axis->cell += axis->direction;
    return share;
}

double sandbox_free_run(const sandbox_game *game, sandbox_spot from, sandbox_spot line, sandbox_terrain blocking) {
    const sandbox_map *map = &game->ground->map;
    crossing column = start_crossing(from.x, line.x, map->width);
    crossing row = start_crossing(from.y, line.y, map->height);
    for (;;) {
        const double share = column.next < row.next ? cross(&column) : cross(&row);
        if (share >= 1) {
            return 1.0;
        }
        const bool is_off_map = column.cell < 0 || column.cell >= map->width || row.cell < 0 || row.cell >= map->height;
        if (is_off_map || map->terrain[cell(row.cell, map->width, column.cell)] >= blocking) {
            return share;
        }
    }
}

bool sandbox_in_line(const sandbox_game *game, sandbox_spot from, sandbox_spot to) {
    return sandbox_free_run(game, from, way(from, to), SANDBOX_WALL) == 1;
}

bool sandbox_can_walk(const sandbox_game *game, sandbox_spot from, sandbox_spot line) {
    return sandbox_free_run(game, from, line, SANDBOX_CRATE) == 1;
}

bool sandbox_is_sheltered(const sandbox_game *game, sandbox_spot at, sandbox_spot from) {
    const sandbox_spot toward = way(at, from);
    const double apart = distance(at, from);
    const sandbox_spot ahead = spot(toward.x * SHELTER_DEPTH / apart, toward.y * SHELTER_DEPTH / apart);
    return apart > OVERLOOK_RANGE && !sandbox_can_walk(game, at, ahead);
}

bool sandbox_in_sight(const sandbox_game *game, const sandbox_body *body, sandbox_spot at, double reach) {
    const sandbox_spot toward = way(AT(body), at);
    const double apart = distance(AT(body), at);
    if (apart > reach || !sandbox_in_line(game, AT(body), at)) {
        return false;
    }
    if (apart <= ARMS_LENGTH) {
        return true;
    }
    const double ahead = toward.x * tf_cos(body->facing) + toward.y * tf_sin(body->facing);
    return ahead >= apart * tf_cos(body->fov / 2);
}
