/* A game's memory. */
#include "link.h"

#define TABLE_ALIGNMENT 8

tfaai_status sandbox_fail(sandbox_game *game, tfaai_status status, const char *fault) {
    game->fault = fault;
    return status;
}

tfaai_status sandbox_reserve(sandbox_game *game, sandbox_room *room, uint64_t count, size_t item_size) {
    const uint64_t items = count ? count : 1; /* so that `memory` is never NULL */
    if (items <= room->size / item_size) {
        return TFAAI_OK;
    }
    const size_t size = (size_t)items * item_size;
    void *memory = items <= SIZE_MAX / item_size ? game->allocator.allocate(game->allocator.context, size) : NULL;
    if (!memory) {
        return sandbox_fail(game, TFAAI_NO_MEMORY, "The sandbox ran out of memory.");
    }
    sandbox_release(game, room);
    *room = (sandbox_room){memory, size};
    return TFAAI_OK;
}

void sandbox_release(sandbox_game *game, sandbox_room *room) {
    if (room->memory) {
        game->allocator.release(game->allocator.context, room->memory, room->size);
    }
    *room = (sandbox_room){NULL, 0};
}

static uint64_t table_size(size_t row_size, int32_t rows, int32_t columns) {
    const uint64_t size = (uint64_t)row_size * (uint64_t)rows * (uint64_t)(columns == SANDBOX_LIST ? 1 : columns);
    return (size + TABLE_ALIGNMENT - 1) / TABLE_ALIGNMENT * TABLE_ALIGNMENT;
}

static tfaai_status make_tables(sandbox_game *game) {
    uint64_t size = 0;
#define MEASURE(type, name, rows, columns) size += table_size(sizeof(type), rows, columns);
    SANDBOX_TABLES(MEASURE, game->sizes)
    sandbox_room room = {NULL, 0};
    const tfaai_status status = sandbox_reserve(game, &room, size, 1);
    if (status != TFAAI_OK) {
        return status;
    }
    tf_zero(room.memory, room.size);
    game->memory = room.memory;
    game->memory_size = room.size;
    char *next = room.memory;
#define PLACE(type, name, rows, columns)                                                                               \
    game->name = (void *)next;                                                                                         \
    next += table_size(sizeof(type), rows, columns);
    SANDBOX_TABLES(PLACE, game->sizes)
    (void)next;
    return TFAAI_OK;
}

static tfaai_status make_links(sandbox_game *game) {
    sandbox_room room = {NULL, 0};
    const tfaai_status status = sandbox_reserve(game, &room, (uint64_t)game->sizes.squads, sizeof(sandbox_link));
    game->links = room.memory;
    return status;
}

tfaai_status sandbox_create(sandbox_game *game, const sandbox_sizes *sizes, const sandbox_map *map,
                            const tfaai_allocator *allocator) {
    *game = (sandbox_game){.sizes = *sizes, .allocator = *allocator};
    const char *fault = sandbox_check_sizes(sizes);
    fault = fault ? fault : sandbox_check_map(map);
    if (fault) {
        return sandbox_fail(game, TFAAI_REFUSED, fault);
    }
    tfaai_status status = make_tables(game);
    status = status == TFAAI_OK ? make_links(game) : status;
    status = status == TFAAI_OK ? sandbox_copy_ground(game, map) : status;
    if (status != TFAAI_OK) {
        sandbox_destroy(game);
    }
    return status;
}

void sandbox_destroy(sandbox_game *game) {
    for (int32_t i = 0; i < game->link_count; i++) {
        sandbox_release_link(game, &game->links[i]);
    }
    sandbox_room tables = {game->memory, game->memory_size};
    sandbox_room links = {game->links, (size_t)game->sizes.squads * sizeof(sandbox_link)};
    sandbox_room ground = game->ground ? game->ground->room : (sandbox_room){NULL, 0};
    sandbox_release(game, &tables);
    sandbox_release(game, &links);
    sandbox_release(game, &ground);
    *game = (sandbox_game){.fault = game->fault};
}
