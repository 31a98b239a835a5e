/* The page's way into the sandbox: one match at a time. The page fills and reads the game's tables itself. */
#include "heap.h"
#include "sandbox.h"

#define EXPORTED(name) __attribute__((export_name(#name))) name

static sandbox_game game;
static tfaai_world *world;
static tfaai_error error;

/* Like every call here that can fail, this gives NULL or the cause. */
static const char *fault_of(tfaai_status status) {
    if (status == TFAAI_OK) {
        return NULL;
    }
    return game.fault ? game.fault : world ? tfaai_message(world) : error.message;
}

void *EXPORTED(allocate)(size_t size) {
    return heap_allocate(size);
}

void EXPORTED(release)(void *memory, size_t size) {
    heap_release(memory, size);
}

static tfaai_status join_crowds(void) {
    tfaai_status status = TFAAI_OK;
    for (int32_t id = 0; id < tfaai_describe_world(world).next_ids[TFAAI_CROWD] && status == TFAAI_OK; id++) {
        tfaai_handle crowd = 0;
        status = tfaai_handle_of(world, TFAAI_CROWD, id, &crowd);
        status = status == TFAAI_OK ? sandbox_join(&game, world, crowd) : status;
    }
    return status;
}

/* Ends any match, and makes a game with empty tables. Its minds are the crowds of a snapshot. */
const char *EXPORTED(open_match)(const sandbox_sizes *sizes, int32_t width, int32_t height, int32_t node_count,
                                 const uint8_t *terrain, const int32_t *nearest_node, const int32_t *nodes,
                                 const int32_t *links, const void *snapshot, size_t snapshot_size) {
    sandbox_destroy(&game);
    tfaai_destroy_world(world);
    world = NULL;
    const sandbox_map map = {width, height, node_count, terrain, nearest_node, nodes, links};
    tfaai_status status = sandbox_create(&game, sizes, &map, &heap_allocator);
    if (status == TFAAI_OK) {
        status = tfaai_create_world(&(tfaai_options){.allocator = heap_allocator}, &world, &error);
    }
    status = status == TFAAI_OK ? tfaai_restore(world, snapshot, snapshot_size) : status;
    return fault_of(status == TFAAI_OK ? join_crowds() : status);
}

void *EXPORTED(tables)(void) {
    return game.memory;
}

static tfaai_status think(void) {
    tfaai_status status = sandbox_gather(&game, world);
    status = status == TFAAI_OK ? sandbox_tell(&game, world) : status;
    status = status == TFAAI_OK ? tfaai_step(world, game.match->think_every * SANDBOX_DT) : status;
    return status == TFAAI_OK ? sandbox_listen(&game, world) : status;
}

/* The first tick spawns everyone. */
const char *EXPORTED(play_tick)(void) {
    const int32_t played = game.match->tick;
    const tfaai_status status = played > 0 && (played - 1) % game.match->think_every == 0 ? think() : TFAAI_OK;
    return fault_of(status == TFAAI_OK ? sandbox_play(&game, world) : status);
}

/* The tactic of an agent or the intent of a squad, or NULL. A body's number is its agent's id. */
const char *EXPORTED(state_of)(tfaai_scope scope, int32_t id) {
    tfaai_handle who = 0;
    tfaai_member member;
    if (tfaai_handle_of(world, scope, id, &who) != TFAAI_OK || tfaai_describe(world, who, &member) != TFAAI_OK) {
        return NULL;
    }
    return tfaai_name(member.brain, scope == TFAAI_AGENT ? TFAAI_TACTICS : TFAAI_INTENTS, member.state);
}

const char *EXPORTED(reason_of)(tfaai_scope scope, int32_t id) {
    tfaai_handle who = 0;
    const char *reason = NULL;
    if (tfaai_handle_of(world, scope, id, &who) != TFAAI_OK || tfaai_reason(world, who, &reason) != TFAAI_OK) {
        return NULL;
    }
    return reason;
}

/* The world's, or NULL for lack of memory. */
const char *EXPORTED(digest)(void) {
    static char text[33];
    return tfaai_digest(world, text) == TFAAI_OK ? text : NULL;
}
