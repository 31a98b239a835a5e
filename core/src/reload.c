/* Builds the cohorts of an edited brain beside the old ones, and only then puts them in their place. */
#include "reload.h"

#include "recording.h"
#include "snapshot.h"
#include "tools.h"

typedef struct Reloading {
    World *world;
    Brain *edit, *replaced;
    Buffer keys;
    Buffer heirs; /* a pointer for each of the world's cohorts, which is NULL if that one stays */
    ReloadChanges changes;
} Reloading;

static bool has_departed(const World *world, const Brain *edit, const Brain *replacing) {
    bool found = world->has_unknown_departed;
    for (int32_t at = 0; at < ITEM_COUNT(world->departed, Departed); at++) {
        const Departed *departed = &ITEMS(world->departed, Departed)[at];
        found |= replacing ? departed->hash == replacing->hash : departed->name_hash == edit->name_hash;
    }
    return found;
}

/* How many different brains of the world have the edit's name. */
static int32_t count_namesakes(const World *world, const Brain *edit) {
    int32_t count = 0;
    for (int32_t number = 0; number < cohort_count(world); number++) {
        bool is_new = cohort_at(world, number)->brain->name_hash == edit->name_hash;
        for (int32_t earlier = 0; is_new && earlier < number; earlier++) {
            is_new = !same_brain(cohort_at(world, earlier)->brain, cohort_at(world, number)->brain);
        }
        count += is_new;
    }
    return count;
}

tfaai_status tf_find_replaced(tfaai_world *world, const tfaai_brain *edit, const tfaai_brain *replacing,
                              tfaai_brain **replaced) {
    const char *advice = "To say which one is meant, pass it as 'replacing'.";
    const tfaai_brain_info named = tfaai_describe_brain(replacing ? replacing : edit);
    *replaced = NULL;
    if (!replacing && count_namesakes(world, edit) > 1) {
        return REFUSE(world, "This world has %d brains named '%s/%s'. %s", count_namesakes(world, edit), named.product,
                      named.name, advice);
    }
    for (int32_t number = 0; number < cohort_count(world); number++) {
        Brain *held = cohort_at(world, number)->brain;
        *replaced = (replacing ? same_brain(held, replacing) : held->name_hash == edit->name_hash) ? held : *replaced;
    }
    if (*replaced || has_departed(world, edit, replacing)) {
        return TFAAI_OK;
    }
    if (replacing) {
        return REFUSE(world, "That brain '%s/%s' is not in this world, so nothing can replace it.", named.product,
                      named.name);
    }
    return REFUSE(world, "This world has no brain '%s/%s'. %s", named.product, named.name, advice);
}

static tfaai_status build_heir(Reloading *reloading, Cohort *old, Cohort **heir) {
    World *world = reloading->world;
    *heir = tf_create_cohort(ALLOCATOR(world), reloading->edit, old->squads.count, old->agents.count);
    if (!*heir) {
        return OUT_OF_MEMORY(&world->error);
    }
    (*heir)->has_events = old->has_events;
    tf_share_world_keys(&reloading->keys, *heir);
    tf_carry_boards(old, *heir);
    if (!tf_carry_minds(world, old, *heir, SQUADS, &reloading->changes) ||
        !tf_carry_minds(world, old, *heir, AGENTS, &reloading->changes)) {
        return OUT_OF_MEMORY(&world->error);
    }
    const char *fault = tf_state_fault(*heir, world->next_ids); /* only with a forged brain */
    return fault ? REFUSE(world, "The edit cannot take over: %s would be out of range.", fault) : TFAAI_OK;
}

/* Its last act is the only one that changes the world. */
static tfaai_status prepare(Reloading *reloading) {
    World *world = reloading->world;
    TRY(tf_keys_with_brain(world, reloading->edit, reloading->replaced, &reloading->keys));
    Cohort **heirs = tf_extend(&reloading->heirs, world->cohorts.size);
    if (!heirs) {
        return OUT_OF_MEMORY(&world->error);
    }
    for (int32_t number = 0; number < cohort_count(world); number++) {
        heirs[number] = NULL;
    }
    for (int32_t number = 0; number < cohort_count(world); number++) {
        if (same_brain(cohort_at(world, number)->brain, reloading->replaced)) {
            TRY(build_heir(reloading, cohort_at(world, number), &heirs[number]));
        }
    }
    const size_t entries = (reloading->changes.endings.size + reloading->changes.beginnings.size) / sizeof(Entry);
    const bool has_room =
        tf_reserve_journal(&world->waiting, 2, entries) &&
        tf_note_reload(&world->generations, ITEMS(world->cohorts, Cohort *), heirs, cohort_count(world));
    return has_room ? TFAAI_OK : OUT_OF_MEMORY(&world->error);
}

static void add_part(Journal *journal, Brain *brain, const Buffer *entries) {
    Cursor cursor = tf_open_part(journal);
    tf_copy(cursor.at, entries->bytes, entries->size);
    cursor.at += entries->size / sizeof(Entry);
    tf_close_part(journal, brain, cursor);
}

/* Leaves the old cohorts in `heirs`. */
static void take_over(Reloading *reloading) {
    World *world = reloading->world;
    if (reloading->changes.has_read_keys) {
        tf_record_state(world);
    }
    add_part(&world->waiting, reloading->replaced, &reloading->changes.endings);
    add_part(&world->waiting, reloading->edit, &reloading->changes.beginnings);
    tf_adopt_world_keys(world, &reloading->keys);
    for (int32_t number = 0; number < cohort_count(world); number++) {
        Cohort *old = cohort_at(world, number);
        Cohort *heir = ITEMS(reloading->heirs, Cohort *)[number];
        if (!heir) {
            continue;
        }
        for (int32_t at = 0; at < ITEM_COUNT(world->crowds, Crowd); at++) {
            Crowd *crowd = &ITEMS(world->crowds, Crowd)[at];
            crowd->cohort = crowd->cohort == old ? heir : crowd->cohort;
        }
        ITEMS(world->cohorts, Cohort *)[number] = heir;
        ITEMS(reloading->heirs, Cohort *)[number] = old;
    }
    tf_record_reload(world, reloading->edit, reloading->replaced);
}

tfaai_status tfaai_reload(tfaai_world *world, tfaai_brain *brain, const tfaai_brain *replacing) {
    NEED_WORLD(world);
    const Buffer empty = {.allocator = ALLOCATOR(world)};
    Reloading reloading = {world, brain, NULL, empty, empty, {empty, empty, false}};
    if (!brain) {
        return REFUSE(world, "A reload needs a brain.");
    }
    TRY(tf_find_replaced(world, brain, replacing, &reloading.replaced));
    if (!reloading.replaced) {
        if (!tf_reserve(&world->departed, sizeof(Departed))) {
            return OUT_OF_MEMORY(&world->error);
        }
        TRY(tf_declare_world_keys(world, brain));
        tf_note_departure(world, brain);
        return TFAAI_OK;
    }
    if (same_brain(reloading.replaced, brain)) {
        return TFAAI_OK;
    }
    tf_tidy(world); /* so that a recording's snapshot moves no cohort */
    const tfaai_status status = prepare(&reloading);
    if (status == TFAAI_OK) {
        take_over(&reloading);
    }
    tf_destroy_cohorts(ALLOCATOR(world), &reloading.heirs);
    tf_free_world_keys(&reloading.keys);
    tf_free_buffer(&reloading.changes.endings);
    tf_free_buffer(&reloading.changes.beginnings);
    return status;
}
