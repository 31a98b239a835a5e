#include "world.h"

#include "recording.h"
#include "trace.h"

tfaai_status tfaai_create_world(const tfaai_options *options, tfaai_world **world, tfaai_error *error) {
    if (!world) {
        return FAIL(error, TFAAI_REFUSED, "'world' must not be NULL.");
    }
    tfaai_options chosen = options ? *options : (tfaai_options){0};
    *world = NULL;
    if (!tf_computes_as_written()) {
        return FAIL(error, TFAAI_REFUSED,
                    "tfaai was compiled with flags that change its results. Compile it with -ffp-contract=off, and "
                    "with no part of fast-math.");
    }
    if (chosen.threads < 0 || chosen.threads > TFAAI_MOST_THREADS) {
        return FAIL(error, TFAAI_REFUSED, "threads must be from 1 to %d, not %d.", TFAAI_MOST_THREADS, chosen.threads);
    }
    if (chosen.threads > 1 && !chosen.run_tasks) {
        return FAIL(error, TFAAI_REFUSED, "A world with several threads needs a 'run_tasks'.");
    }
    TRY(tf_choose_allocator(options ? &options->allocator : NULL, &chosen.allocator, error));
    World *made = tf_allocate_zeros(&chosen.allocator, sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(error);
    }
    made->options = chosen;
    const Buffer empty = {.allocator = ALLOCATOR(made)};
    made->cohorts = made->crowds = made->keys = made->departed = made->losses = made->runs = made->scratch = empty;
    made->waiting = made->earlier = made->stepped = tf_no_journal(ALLOCATOR(made));
    made->generations = tf_no_generations(ALLOCATOR(made));
    *world = made;
    return TFAAI_OK;
}

void tf_destroy_cohorts(const tfaai_allocator *allocator, Buffer *cohorts) {
    for (int32_t number = 0; number < ITEM_COUNT(*cohorts, Cohort *); number++) {
        tf_destroy_cohort(allocator, ITEMS(*cohorts, Cohort *)[number]);
    }
    tf_free_buffer(cohorts);
}

void tfaai_destroy_world(tfaai_world *world) {
    if (!world) {
        return;
    }
    const tfaai_allocator allocator = world->options.allocator;
    tfaai_drop_recording(world);
    tf_stop_trace(world);
    tf_destroy_cohorts(&allocator, &world->cohorts);
    tf_free_world_keys(&world->keys);
    tf_free_generations(&world->generations);
    tf_free_journal(&world->waiting);
    tf_free_journal(&world->earlier);
    tf_free_journal(&world->stepped);
    tf_free_buffer(&world->crowds);
    tf_free_buffer(&world->departed);
    tf_free_buffer(&world->losses);
    tf_free_buffer(&world->runs);
    tf_free_buffer(&world->scratch);
    tf_release(&allocator, world);
}

const char *tfaai_message(const tfaai_world *world) {
    return world ? world->error.message : "'world' must not be NULL.";
}

tfaai_world_info tfaai_describe_world(const tfaai_world *world) {
    if (!world) {
        return (tfaai_world_info){0};
    }
    tfaai_world_info info = {
        .seed = world->options.seed,
        .tick = world->clock.tick,
        .time = world->clock.time,
        .brains = cohort_count(world),
        .keys = ITEM_COUNT(world->keys, WorldKey),
    };
    tf_copy(info.next_ids, world->next_ids, sizeof info.next_ids);
    for (int32_t number = 0; number < info.brains; number++) {
        info.agents += cohort_at(world, number)->agents.count - cohort_at(world, number)->agents.absent;
    }
    return info;
}

tfaai_brain *tfaai_world_brain(const tfaai_world *world, int32_t number) {
    return world && number >= 0 && number < cohort_count(world) ? cohort_at(world, number)->brain : NULL;
}

Cohort *tf_find_cohort(const World *world, const Brain *brain) {
    for (int32_t number = 0; number < cohort_count(world); number++) {
        if (same_brain(cohort_at(world, number)->brain, brain)) {
            return cohort_at(world, number);
        }
    }
    return NULL;
}

tfaai_status tf_add_cohort(World *world, Brain *brain, int32_t squads, int32_t agents, Cohort **cohort) {
    Buffer keys;
    TRY(tf_keys_with_brain(world, brain, &keys));
    *cohort = tf_create_cohort(ALLOCATOR(world), brain, squads, agents);
    if (!*cohort || !tf_reserve(&world->cohorts, sizeof(Cohort *)) ||
        !tf_reserve(&(*cohort)->offerings, sizeof(Offering))) {
        tf_destroy_cohort(ALLOCATOR(world), *cohort);
        tf_free_world_keys(&keys);
        return OUT_OF_MEMORY(&world->error);
    }
    tf_adopt_world_keys(world, &keys);
    tf_share_world_keys(&world->keys, *cohort);
    tf_append(&world->cohorts, cohort, sizeof(Cohort *));
    return TFAAI_OK;
}

bool tf_is_in_use(const World *world, const Cohort *cohort) {
    return cohort->squads.count > cohort->squads.absent || has_world_offers(cohort) || world->version1_log;
}

bool tf_dismiss_if_unused(World *world, Cohort *cohort) {
    if (tf_is_in_use(world, cohort)) {
        return false;
    }
    tf_note_departure(world, cohort->brain);
    Cohort **held = ITEMS(world->cohorts, Cohort *);
    while (*held != cohort) {
        held++;
    }
    tf_drop_item(&world->cohorts, held, sizeof(Cohort *));
    tf_destroy_cohort(ALLOCATOR(world), cohort);
    return true;
}

void tf_note_departure(World *world, const Brain *brain) {
    const Departed departed = {brain->hash, brain->name_hash};
    bool is_known = false;
    for (int32_t at = 0; at < ITEM_COUNT(world->departed, Departed); at++) {
        is_known |= ITEMS(world->departed, Departed)[at].hash == departed.hash;
    }
    if (!is_known && tf_reserve(&world->departed, sizeof departed)) {
        tf_append(&world->departed, &departed, sizeof departed);
    }
}

void *tf_scratch(World *world, size_t size) {
    return tf_reserve(&world->scratch, size) ? world->scratch.bytes : NULL;
}

/* That of its first squad. Those with none come last, in the order of their brains' checksums. */
static uint64_t order_of(const Cohort *cohort) {
    uint32_t checksum = 0;
    tf_copy(&checksum, cohort->brain->bytes + cohort->brain->size - sizeof checksum, sizeof checksum);
    return cohort->squads.count ? (uint64_t)cohort->squads.members->id : UINT64_C(1) << 32 | checksum;
}

void tf_tidy(World *world) {
    Cohort **cohorts = ITEMS(world->cohorts, Cohort *);
    for (int32_t number = 0; number < cohort_count(world); number++) {
        Cohort *cohort = cohorts[number];
        int32_t place = number;
        tf_close_gaps(cohort);
        while (!world->version1_log && place > 0 && order_of(cohorts[place - 1]) > order_of(cohort)) {
            cohorts[place] = cohorts[place - 1];
            place--;
        }
        cohorts[place] = cohort;
    }
}

/* Compensated summation keeps the clock within one rounding of the true sum, however long it runs. */
Clock tf_clock_after(Clock clock, double dt) {
    const double owed = dt + clock.residue;
    const double now = clock.time + owed;
    return (Clock){clock.tick + 1, now, owed - (now - clock.time)};
}
