/* All that the host has written and offered, as one row of numbers. A recording reads it once before each step, so that
 * a write costs the same whether or not the world records. */
#include "blackboard.h"
#include "reload.h"
#include "tools.h"

typedef enum Errand {
    COUNT,
    READ,
    CHECK,
    WRITE
} Errand;

typedef struct Walk {
    World *world;
    Errand errand;
    double *out;
    const double *in;
    size_t done;
    bool is_sound;
} Walk;

static bool could_be_written(const Bounds *bounds, double value) {
    return fits(bounds, value) && value >= bounds->low && value <= bounds->high;
}

/* `bounds` is NULL for cells that the caller checks. */
static void visit(Walk *walk, double *cells, size_t count, const Bounds *bounds) {
    if (walk->errand == READ && count) {
        tf_copy(walk->out + walk->done, cells, count * sizeof *cells);
    } else if (walk->errand == WRITE && count) {
        tf_copy(cells, walk->in + walk->done, count * sizeof *cells);
    }
    for (size_t at = 0; walk->errand == CHECK && bounds && at < count; at++) {
        walk->is_sound &= could_be_written(bounds, walk->in[walk->done + at]);
    }
    walk->done += count;
}

static void visit_world_key(Walk *walk, WorldKey *key) {
    const Bounds bounds = tf_bounds_of(key->info);
    visit(walk, &key->value, 1, &bounds);
    if (walk->errand == WRITE) {
        tf_store_world_key(walk->world, key, key->value);
    }
}

/* An empty place holds zeros. */
static bool are_sound_candidates(const Rows *agents, const double *ids, const double *cells) {
    const Brain *brain = agents->brain;
    bool is_sound = true;
    for (int32_t row = 0; row < agents->count; row++, ids += agents->offers_width) {
        for (const TargetFacts *target = brain->target_facts; target < brain->target_facts + brain->targets_count;
             target++) {
            for (int32_t cell = 0; cell < target->info.key_count * target->info.most; cell++, cells++) {
                const bool is_empty = ids[target->first_place + cell % target->info.most] == NONE;
                is_sound &= is_empty
                                ? *cells == 0.0
                                : could_be_written(&brain->bounds[target->info.keys[cell / target->info.most]], *cells);
            }
        }
    }
    return is_sound;
}

static void visit_cohort(Walk *walk, Cohort *cohort) {
    static const Bounds id_bounds = {NONE, 0x1p53, NONE, 0x1p53, true};
    const Brain *brain = cohort->brain;
    const Rows *agents = &cohort->agents;
    for (int32_t scope = TFAAI_WORLD; scope <= TFAAI_AGENT; scope++) {
        const Rows *rows = scope == TFAAI_AGENT ? agents : &cohort->squads;
        for (int32_t key = 0; key < brain->keys_count; key++) {
            if (brain->keys[key].scope != scope || brain->keys[key].writer != TFAAI_BY_HOST) {
                continue;
            }
            WorldKey *shared =
                scope == TFAAI_WORLD ? tf_find_world_key(&walk->world->keys, brain->key_infos[key].name) : NULL;
            if (shared) {
                visit_world_key(walk, shared);
            } else if (scope != TFAAI_WORLD) {
                visit(walk, column_of(rows, brain->keys[key].column), (size_t)rows->count, &brain->bounds[key]);
            }
        }
    }
    const size_t first_id = walk->done;
    visit(walk, agents->offers, (size_t)agents->count * agents->offers_width, &id_bounds);
    if (walk->errand == CHECK && walk->done > first_id) {
        walk->is_sound &= are_sound_candidates(agents, walk->in + first_id, walk->in + walk->done);
    }
    visit(walk, agents->offered, (size_t)agents->count * agents->offered_width, NULL);
}

static Walk walk_inputs(Walk walk) {
    World *world = walk.world;
    walk.is_sound = true;
    tf_tidy(world);
    for (int32_t number = 0; number < cohort_count(world); number++) {
        visit_cohort(&walk, cohort_at(world, number));
    }
    for (int32_t number = 0; number < ITEM_COUNT(world->keys, WorldKey); number++) {
        WorldKey *key = &ITEMS(world->keys, WorldKey)[number];
        if (key->info->writer == TFAAI_BY_HOST && !tf_declarer(world, key->info->name)) {
            visit_world_key(&walk, key);
        }
    }
    return walk;
}

size_t tf_count_inputs(tfaai_world *world) {
    return walk_inputs((Walk){.world = world, .errand = COUNT}).done;
}

void tf_read_inputs(tfaai_world *world, double *row) {
    walk_inputs((Walk){.world = world, .errand = READ, .out = row});
}

tfaai_status tf_write_inputs(tfaai_world *world, const double *row, size_t count) {
    if (count != tf_count_inputs(world) || !walk_inputs((Walk){.world = world, .errand = CHECK, .in = row}).is_sound) {
        return FAIL(&world->error, TFAAI_BAD_DATA, "its inputs do not fit its brains");
    }
    walk_inputs((Walk){.world = world, .errand = WRITE, .in = row});
    return TFAAI_OK;
}

/* Those that have members, which come first in a tidy world. */
static int32_t count_peopled(const World *world) {
    int32_t count = 0;
    while (count < cohort_count(world) && cohort_at(world, count)->squads.count > 0) {
        count++;
    }
    return count;
}

tfaai_status tf_copy_inputs(tfaai_world *from, tfaai_world *to) {
    tf_tidy(from);
    tf_tidy(to);
    const bool has_gaps = to->version1_log != NULL; /* then brains stay, and keep their places */
    const int32_t count = has_gaps ? cohort_count(to) : count_peopled(to);
    bool are_alike = count == (has_gaps ? cohort_count(from) : count_peopled(from));
    for (int32_t number = 0; are_alike && number < count; number++) {
        are_alike = cohort_at(from, number)->squads.count == cohort_at(to, number)->squads.count &&
                    cohort_at(from, number)->agents.count == cohort_at(to, number)->agents.count;
    }
    if (!are_alike) {
        return REFUSE(to, "The two worlds do not have the same members.");
    }
    for (int32_t number = 0; number < ITEM_COUNT(to->keys, WorldKey); number++) {
        WorldKey *key = &ITEMS(to->keys, WorldKey)[number];
        const WorldKey *source = tf_find_world_key(&from->keys, key->info->name);
        if (source && source->info->writer == TFAAI_BY_HOST && key->info->writer == TFAAI_BY_HOST) {
            tf_store_world_key(to, key, tf_convert_value(source->value, source->info, key->info));
        }
    }
    for (int32_t number = 0; number < count; number++) { /* which also knows the keys that are renamed */
        if (!tf_carry_inputs(to, cohort_at(from, number), cohort_at(to, number))) {
            return OUT_OF_MEMORY(&to->error);
        }
    }
    return TFAAI_OK;
}
