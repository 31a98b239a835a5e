/* Builds the cohorts of an edited brain beside the old ones, and only then puts them in their place. */
#include "reload.h"

#include "recording.h"
#include "snapshot.h"
#include "tools.h"

typedef struct Reloading {
    World *world;
    Patch *patches;
    int32_t count;
    Buffer keys, losses;
    Buffer heirs; /* a pointer for each of the world's cohorts, which is NULL if that one stays */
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

bool tfaai_has_namesake(const tfaai_world *world, const tfaai_brain *brain) {
    bool has_namesake = false;
    for (int32_t number = 0; world && brain && number < cohort_count(world); number++) {
        const Brain *held = cohort_at(world, number)->brain;
        if (held == brain || (held->hash == brain->hash && held->size == brain->size)) {
            return false;
        }
        has_namesake |= held->name_hash == brain->name_hash;
    }
    return has_namesake;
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

const Patch *tf_patch_for(const Patch *patches, int32_t count, const Brain *brain) {
    for (int32_t at = 0; at < count; at++) {
        if (patches[at].replaced && same_brain(patches[at].replaced, brain)) {
            return &patches[at];
        }
    }
    return NULL;
}

static bool open_patch(World *world, Patch *patch, const Brain *old, const Brain *edit) {
    return tf_match(&patch->matching, ALLOCATOR(world), old, edit) &&
           tf_open_losses(&patch->losses, ALLOCATOR(world), &patch->matching);
}

static void close_patch(World *world, Patch *patch) {
    tf_release(ALLOCATOR(world), patch->matching.block);
    tf_release(ALLOCATOR(world), patch->losses.block);
    tf_free_buffer(&patch->changes.endings);
    tf_free_buffer(&patch->changes.beginnings);
    tf_free_buffer(&patch->changes.entered);
    tf_destroy_cohort(ALLOCATOR(world), patch->merged);
}

static tfaai_status build_heir(Reloading *reloading, Patch *patch, Cohort *old, Cohort **heir) {
    World *world = reloading->world;
    *heir = tf_create_cohort(ALLOCATOR(world), patch->edit, old->squads.count, old->agents.count);
    if (!*heir) {
        return OUT_OF_MEMORY(&world->error);
    }
    (*heir)->has_events = old->has_events;
    tf_share_world_keys(&reloading->keys, *heir);
    tf_carry_boards(&patch->losses, old, *heir);
    tf_carry_squad_cooldowns(&patch->losses, old, *heir, world->clock.time);
    if (!tf_carry_shared_offers(&patch->losses, old, *heir) || !tf_carry_minds(world, old, *heir, SQUADS, patch) ||
        !tf_carry_minds(world, old, *heir, AGENTS, patch) || !tf_enter_states(world, *heir, &patch->changes)) {
        return OUT_OF_MEMORY(&world->error);
    }
    const char *fault = tf_state_fault(*heir, world->next_ids); /* only with a forged brain */
    return fault ? REFUSE(world, "The edit cannot take over: %s would be out of range.", fault) : TFAAI_OK;
}

static tfaai_status build_heirs(Reloading *reloading, Patch *patch) {
    World *world = reloading->world;
    for (int32_t number = 0; number < cohort_count(world); number++) {
        if (same_brain(cohort_at(world, number)->brain, patch->replaced)) {
            TRY(build_heir(reloading, patch, cohort_at(world, number), &ITEMS(reloading->heirs, Cohort *)[number]));
        }
    }
    tf_word_losses(&patch->losses, &reloading->losses);
    return TFAAI_OK;
}

/* Leaves `merged` NULL where one cohort has the edit, or an earlier patch has merged them. */
static bool merge(Reloading *reloading, Patch *patch) {
    World *world = reloading->world;
    Cohort *first = NULL;
    for (const Patch *earlier = reloading->patches; earlier < patch; earlier++) {
        if (same_brain(earlier->edit, patch->edit)) {
            return true;
        }
    }
    for (int32_t number = 0; !is_version1(patch->edit) && number < cohort_count(world); number++) {
        Cohort *heir = ITEMS(reloading->heirs, Cohort *)[number];
        Cohort *cohort = heir ? heir : cohort_at(world, number);
        if (!same_brain(cohort->brain, patch->edit)) {
            continue;
        }
        if (first) {
            Cohort *merged = tf_merge_cohorts(ALLOCATOR(world), patch->edit, first, cohort);
            tf_destroy_cohort(ALLOCATOR(world), patch->merged);
            cohort = patch->merged = merged;
            if (!merged) {
                return false;
            }
            tf_share_world_keys(&reloading->keys, merged);
        }
        first = cohort;
    }
    return true;
}

/* Its last act is the only one that changes the world. */
static tfaai_status prepare(Reloading *reloading) {
    World *world = reloading->world;
    const int32_t count = reloading->count;
    for (int32_t at = 0; at < count; at++) {
        Patch *patch = &reloading->patches[at];
        if (patch->replaced && !open_patch(world, patch, patch->replaced, patch->edit)) {
            return OUT_OF_MEMORY(&world->error);
        }
    }
    TRY(tf_keys_after_patches(world, reloading->patches, count, &reloading->keys));
    Cohort **heirs = tf_extend(&reloading->heirs, world->cohorts.size);
    if (!heirs) {
        return OUT_OF_MEMORY(&world->error);
    }
    for (int32_t number = 0; number < cohort_count(world); number++) {
        heirs[number] = NULL;
    }
    size_t entries = 0;
    for (int32_t at = 0; at < count; at++) {
        Patch *patch = &reloading->patches[at];
        TRY(patch->replaced ? build_heirs(reloading, patch) : TFAAI_OK);
        entries += (patch->changes.endings.size + patch->changes.beginnings.size) / sizeof(Entry);
    }
    for (int32_t at = 0; at < count; at++) {
        TRY(merge(reloading, &reloading->patches[at]) ? TFAAI_OK : OUT_OF_MEMORY(&world->error));
    }
    const size_t departures = (size_t)count + (size_t)cohort_count(world);
    const bool has_room =
        !reloading->losses.has_failed && tf_reserve(&world->departed, departures * sizeof(Departed)) &&
        tf_reserve_journal(&world->waiting, 2 * (size_t)count, entries) &&
        tf_note_reload(&world->generations, ITEMS(world->cohorts, Cohort *), heirs, cohort_count(world));
    return has_room ? TFAAI_OK : OUT_OF_MEMORY(&world->error);
}

static void add_part(Journal *journal, Brain *brain, const Buffer *entries) {
    Cursor cursor = tf_open_part(journal);
    tf_copy(cursor.at, entries->bytes, entries->size);
    cursor.at += entries->size / sizeof(Entry);
    tf_close_part(journal, brain, cursor);
}

static void move_crowds(World *world, const Cohort *old, Cohort *heir) {
    for (int32_t at = 0; at < ITEM_COUNT(world->crowds, Crowd); at++) {
        Crowd *crowd = &ITEMS(world->crowds, Crowd)[at];
        crowd->cohort = crowd->cohort == old ? heir : crowd->cohort;
    }
}

/* Leaves the old cohorts in `heirs`. */
static void swap_cohorts(Reloading *reloading) {
    World *world = reloading->world;
    for (int32_t number = 0; number < cohort_count(world); number++) {
        Cohort *old = cohort_at(world, number);
        Cohort *heir = ITEMS(reloading->heirs, Cohort *)[number];
        if (heir) {
            move_crowds(world, old, heir);
            ITEMS(world->cohorts, Cohort *)[number] = heir;
            ITEMS(reloading->heirs, Cohort *)[number] = old;
        }
    }
}

static void put_merged(World *world, Cohort *merged) {
    for (int32_t number = cohort_count(world) - 1; number >= 0; number--) {
        Cohort *part = cohort_at(world, number);
        if (same_brain(part->brain, merged->brain)) {
            move_crowds(world, part, merged);
            tf_drop_item(&world->cohorts, &ITEMS(world->cohorts, Cohort *)[number], sizeof(Cohort *));
            tf_destroy_cohort(ALLOCATOR(world), part);
        }
    }
    tf_append(&world->cohorts, &merged, sizeof(Cohort *));
    tf_tidy(world);
}

/* A replay has the host's keys only as they were at each step, so it would miss the last writes to such a one. */
static bool takes_over_an_input(const Matching *matching) {
    for (int32_t key = 0; key < matching->old->keys_count; key++) {
        if (matching->old->keys[key].writer == TFAAI_BY_HOST && tf_is_key_carried(matching, key) &&
            matching->edit->keys[matching->keys.heirs[key]].writer != TFAAI_BY_HOST) {
            return true;
        }
    }
    return false;
}

/* Only a single patch is ever applied to a world that records. */
static void take_over(Reloading *reloading) {
    World *world = reloading->world;
    for (int32_t at = 0; at < reloading->count; at++) {
        const Patch *patch = &reloading->patches[at];
        if (patch->changes.has_read_keys || (patch->replaced && takes_over_an_input(&patch->matching))) {
            tf_record_state(world);
        }
        if (patch->replaced) {
            add_part(&world->waiting, patch->replaced, &patch->changes.endings);
            add_part(&world->waiting, patch->edit, &patch->changes.beginnings);
        }
    }
    tf_adopt_world_keys(world, &reloading->keys);
    tf_adopt_losses(world, &reloading->losses);
    swap_cohorts(reloading);
    for (int32_t at = 0; at < reloading->count; at++) {
        if (reloading->patches[at].merged) {
            put_merged(world, reloading->patches[at].merged);
            reloading->patches[at].merged = NULL;
        }
    }
    for (int32_t number = cohort_count(world) - 1; number >= 0; number--) {
        tf_dismiss_if_unused(world, cohort_at(world, number)); /* only an offer that is now gone may have kept it */
    }
    for (int32_t at = 0; at < reloading->count; at++) {
        const Patch *patch = &reloading->patches[at];
        if (patch->replaced) {
            tf_record_reload(world, patch->edit, patch->replaced);
        } else {
            tf_record_state(world);
            tf_note_departure(world, patch->edit);
        }
    }
}

tfaai_status tf_apply_patches(World *world, Patch *patches, int32_t count) {
    const Buffer empty = {.allocator = ALLOCATOR(world)};
    Reloading reloading = {world, patches, count, empty, empty, empty};
    for (int32_t at = 0; at < count; at++) {
        patches[at].changes = (ReloadChanges){empty, empty, empty, false};
    }
    tf_tidy(world); /* so that a recording's snapshot moves no cohort */
    const tfaai_status status = prepare(&reloading);
    if (status == TFAAI_OK) {
        take_over(&reloading);
    }
    for (int32_t at = 0; at < count; at++) {
        close_patch(world, &patches[at]);
    }
    tf_destroy_cohorts(ALLOCATOR(world), &reloading.heirs);
    tf_free_world_keys(&reloading.keys);
    tf_free_buffer(&reloading.losses);
    return status;
}

tfaai_status tfaai_reload(tfaai_world *world, tfaai_brain *brain, const tfaai_brain *replacing) {
    NEED_WORLD(world);
    Patch patch = {.edit = brain};
    if (!brain) {
        return REFUSE(world, "A reload needs a brain.");
    }
    TRY(tf_find_replaced(world, brain, replacing, &patch.replaced));
    if (patch.replaced && same_brain(patch.replaced, brain)) {
        world->losses.size = 0;
        return TFAAI_OK;
    }
    return tf_apply_patches(world, &patch, 1);
}

tfaai_status tf_foresee_losses(World *world, const Brain *old, const Brain *edit) {
    Buffer list = {.allocator = ALLOCATOR(world)};
    Patch patch = {.changes = {list, list, list, false}};
    bool has_memory = open_patch(world, &patch, old, edit) && tf_foresee_minds(world, &patch.losses, SQUADS) &&
                      tf_foresee_minds(world, &patch.losses, AGENTS);
    if (has_memory) {
        tf_foresee_boards(&patch.losses);
        tf_word_losses(&patch.losses, &list);
        has_memory = !list.has_failed;
    }
    if (has_memory) {
        tf_adopt_losses(world, &list);
    }
    close_patch(world, &patch);
    tf_free_buffer(&list);
    return has_memory ? TFAAI_OK : OUT_OF_MEMORY(&world->error);
}
