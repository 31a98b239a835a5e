/* Finds what a handle names. */
#include "world.h"

tfaai_scope tfaai_scope_of(tfaai_handle who) {
    return (tfaai_scope)(who >> 31 & 3);
}

int32_t tfaai_id_of(tfaai_handle who) {
    return (int32_t)(who & INT32_MAX);
}

const char *tf_scope_name(tfaai_scope scope) {
    static const char *const names[] = {"world", "squad", "agent", "crowd"};
    return names[scope & 3];
}

Crowd *tf_find_crowd(const World *world, int32_t id) {
    Crowd *crowds = ITEMS(world->crowds, Crowd);
    int32_t low = 0;
    int32_t high = ITEM_COUNT(world->crowds, Crowd);
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (crowds[middle].id == id) {
            return &crowds[middle];
        }
        if (crowds[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

/* Returns the handle of whatever has this id now, or TFAAI_EVERYONE. */
static tfaai_handle find_id(const World *world, tfaai_scope scope, int32_t id, Place *place) {
    if (scope == TFAAI_CROWD) {
        const Crowd *crowd = tf_find_crowd(world, id);
        if (!crowd) {
            return TFAAI_EVERYONE;
        }
        const int32_t squad = tf_find_row(&crowd->cohort->squads, crowd->first_squad);
        const int32_t agent = tf_find_row(&crowd->cohort->agents, crowd->first_agent);
        *place =
            (Place){crowd->cohort, scope, {squad, squad + crowd->squads}, {agent, agent + crowd->squads * crowd->size}};
        return make_handle(scope, id, crowd->generation);
    }
    for (int32_t number = 0; (scope == TFAAI_SQUAD || scope == TFAAI_AGENT) && number < cohort_count(world); number++) {
        Cohort *cohort = cohort_at(world, number);
        const Rows *rows = scope == TFAAI_AGENT ? &cohort->agents : &cohort->squads;
        const int32_t row = tf_find_row(rows, id);
        if (row != NONE) {
            const int32_t squad = scope == TFAAI_AGENT ? rows->members[row].home : row;
            *place =
                (Place){cohort, scope, {squad, squad + 1}, scope == TFAAI_AGENT ? (Span){row, row + 1} : (Span){0, 0}};
            return handle_of_row(rows, row);
        }
    }
    return TFAAI_EVERYONE;
}

bool tf_find(const World *world, tfaai_handle who, Place *place) {
    return world && find_id(world, tfaai_scope_of(who), tfaai_id_of(who), place) == who && who != TFAAI_EVERYONE;
}

static tfaai_status gone(World *world, tfaai_scope scope, int32_t id) {
    static const char *const titles[] = {"Member", "Squad", "Agent", "Crowd"};
    return FAIL(
        &world->error, TFAAI_GONE,
        "%s %d is no longer in its world: it was removed, or was spawned after the snapshot that has been restored.",
        titles[scope & 3], id);
}

tfaai_status tf_locate(World *world, tfaai_handle who, int scopes, Place *place) {
    NEED_WORLD(world);
    if (!(scopes >> tfaai_scope_of(who) & 1)) {
        return REFUSE(world, "This call does not take the handle of a%s %s.",
                      tfaai_scope_of(who) == TFAAI_AGENT ? "n" : "", tf_scope_name(tfaai_scope_of(who)));
    }
    return tf_find(world, who, place) ? TFAAI_OK : gone(world, tfaai_scope_of(who), tfaai_id_of(who));
}

tfaai_status tfaai_handle_of(tfaai_world *world, tfaai_scope scope, int32_t id, tfaai_handle *who) {
    NEED(world, who);
    Place place;
    *who = find_id(world, scope, id, &place);
    return *who == TFAAI_EVERYONE ? gone(world, scope, id) : TFAAI_OK;
}
