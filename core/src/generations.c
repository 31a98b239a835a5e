#include "generations.h"

#include "random.h"

/* Ids from `first` on, up to the next branch, belong to this timeline. */
typedef struct Branch {
    int32_t first;
    uint32_t timeline;
} Branch;

/* What to XOR into the generations of a run of ids. Parts are joined by XOR, so those who came by one way share one. */
typedef struct Correction {
    Span ids;
    uint32_t bits;
    bool is_for_one_genome; /* that a reload has changed. It comes before one that is for any. */
    uint64_t genome;
} Correction;

/* The corrections that one reload left for the squads or the agents of a brain, in order of id. */
typedef struct Reload {
    uint64_t brain;
    int32_t kind;
    Span corrections;
} Reload;

Generations tf_no_generations(const tfaai_allocator *allocator) {
    const Buffer empty = {.allocator = allocator};
    return (Generations){.branches = {empty, empty, empty, empty}, .corrections = empty, .reloads = empty};
}

void tf_free_generations(Generations *generations) {
    for (int scope = 0; scope < 4; scope++) {
        tf_free_buffer(&generations->branches[scope]);
    }
    tf_free_buffer(&generations->corrections);
    tf_free_buffer(&generations->reloads);
}

bool tf_reserve_branches(Generations *generations, const int32_t *next_ids) {
    for (int scope = 0; scope < 4; scope++) {
        if (next_ids[scope] < generations->unused_from[scope] &&
            !tf_reserve(&generations->branches[scope], sizeof(Branch))) {
            return false;
        }
    }
    return true;
}

void tf_hand_out(Generations *generations, tfaai_scope scope, int32_t first, int32_t count) {
    Buffer *branches = &generations->branches[scope];
    if (first < generations->unused_from[scope]) {
        const Branch branch = {first, ++generations->timelines};
        while (branches->size && ITEMS(*branches, Branch)[ITEM_COUNT(*branches, Branch) - 1].first >= first) {
            branches->size -= sizeof branch;
        }
        tf_append(branches, &branch, sizeof branch);
    }
    generations->unused_from[scope] = first + count;
}

void tf_note_restored_ids(Generations *generations, const int32_t *next_ids) {
    for (int scope = 0; scope < 4; scope++) {
        if (next_ids[scope] > generations->unused_from[scope]) {
            generations->unused_from[scope] = next_ids[scope];
        }
    }
}

static uint32_t part_of(uint64_t salt, uint64_t hash) {
    return (uint32_t)(hash_pair(salt, hash) >> 33);
}

static uint32_t timeline_part(const Generations *generations, tfaai_scope scope, int32_t id) {
    const Branch *branches = ITEMS(generations->branches[scope], Branch);
    int32_t low = 0;
    int32_t high = ITEM_COUNT(generations->branches[scope], Branch);
    while (low < high) { /* find the first branch past the id */
        const int32_t middle = low + (high - low) / 2;
        if (branches[middle].first <= id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return part_of(1, low ? branches[low - 1].timeline : 0);
}

/* Genes count by name and not by place, and neutral ones not at all, so that a new gene changes nothing. */
static uint64_t hash_genome(const Rows *rows, int32_t row) {
    const Brain *brain = rows->brain;
    uint64_t sum = 0;
    for (int32_t gene = 0; rows->kind == AGENTS && gene < brain->genes_count; gene++) {
        const double value = column_of(rows, AGENT_COLUMN_GENES + gene)[row];
        sum += value == NEUTRAL_GENE ? 0 : hash_pair(brain->texts[brain->genes[gene].name].hash, tf_bits(value));
    }
    return sum;
}

static bool is_reload_of(const Reload *reload, const Rows *rows) {
    return reload->brain == rows->brain->hash && reload->kind == rows->kind;
}

/* From the first reload that left corrections for these rows to the last. */
static Span reloads_of(const Generations *generations, const Rows *rows) {
    Span found = {0, 0};
    for (int32_t at = 0; at < ITEM_COUNT(generations->reloads, Reload); at++) {
        if (is_reload_of(&ITEMS(generations->reloads, Reload)[at], rows)) {
            found = (Span){found.stop ? found.first : at, at + 1};
        }
    }
    return found;
}

static const Correction *find_correction(const Generations *generations, Span among, int32_t id) {
    const Correction *corrections = ITEMS(generations->corrections, Correction);
    while (among.first < among.stop) {
        const int32_t middle = among.first + span_size(among) / 2;
        if (id < corrections[middle].ids.first) {
            among.stop = middle;
        } else if (id >= corrections[middle].ids.stop) {
            among.first = middle + 1;
        } else {
            return &corrections[middle];
        }
    }
    return NULL;
}

/* The latest that applies, or one of no bits. Its `genome` is the row's. */
static Correction correction_of(const Generations *generations, Span reloads, const Rows *rows, int32_t row) {
    Correction best = {.genome = hash_genome(rows, row)};
    for (int32_t at = reloads.first; at < reloads.stop; at++) {
        const Reload *reload = &ITEMS(generations->reloads, Reload)[at];
        const Correction *found = is_reload_of(reload, rows)
                                      ? find_correction(generations, reload->corrections, rows->members[row].id)
                                      : NULL;
        if (found && (found->is_for_one_genome ? found->genome == best.genome : !best.is_for_one_genome)) {
            best.bits = found->bits;
            best.is_for_one_genome = found->is_for_one_genome;
        }
    }
    return best;
}

static uint32_t generation_of(const Generations *generations, const Rows *rows, int32_t row, Correction correction) {
    return timeline_part(generations, scope_of_rows(rows), rows->members[row].id) ^ part_of(2, rows->brain->hash) ^
           part_of(3, correction.genome) ^ correction.bits;
}

void tf_mark_rows(const Generations *generations, Rows *rows, Span span) {
    const Span reloads = reloads_of(generations, rows);
    for (int32_t row = span.first; row < span.stop; row++) {
        const Correction correction = correction_of(generations, reloads, rows, row);
        rows->members[row].generation = generation_of(generations, rows, row, correction);
    }
}

uint32_t tf_crowd_generation(const Generations *generations, int32_t id, const Rows *agents, Span span, int32_t size) {
    uint64_t content = hash_pair((uint64_t)agents->members[span.first].id, (uint64_t)size);
    for (int32_t row = span.first; row < span.stop; row++) {
        content = hash_pair(content, agents->members[row].generation);
    }
    return timeline_part(generations, TFAAI_CROWD, id) ^ part_of(2, content);
}

/* Lengthens the reload's last run, if it can. */
static bool add_correction(Buffer *corrections, Reload *reload, Correction next) {
    if (span_size(reload->corrections) > 0) {
        Correction *last = &ITEMS(*corrections, Correction)[reload->corrections.stop - 1];
        if (last->ids.stop == next.ids.first && last->bits == next.bits &&
            last->is_for_one_genome == next.is_for_one_genome &&
            (!next.is_for_one_genome || last->genome == next.genome)) {
            last->ids.stop = next.ids.stop;
            return true;
        }
    }
    if (reload->corrections.stop == INT32_MAX || !tf_reserve(corrections, sizeof next)) {
        return false;
    }
    tf_append(corrections, &next, sizeof next);
    reload->corrections.stop++;
    return true;
}

static bool correct_rows(Generations *generations, const Rows *old, const Rows *heir) {
    const Span old_reloads = reloads_of(generations, old);
    const Span heir_reloads = reloads_of(generations, heir);
    const int32_t first = ITEM_COUNT(generations->corrections, Correction);
    Reload reload = {heir->brain->hash, heir->kind, {first, first}};
    for (int32_t row = 0; row < heir->count; row++) {
        const Member *member = &heir->members[row];
        const Correction before = correction_of(generations, old_reloads, old, row);
        Correction after = correction_of(generations, heir_reloads, heir, row);
        const uint32_t error = generation_of(generations, heir, row, after) ^ member->generation;
        after.ids = (Span){member->id, member->id + 1};
        after.bits ^= error;
        after.is_for_one_genome |= before.is_for_one_genome || before.genome != after.genome;
        if (error && !add_correction(&generations->corrections, &reload, after)) {
            return false;
        }
    }
    if (!tf_reserve(&generations->reloads, sizeof reload)) {
        return false;
    }
    tf_append(&generations->reloads, &reload, span_size(reload.corrections) > 0 ? sizeof reload : 0);
    return true;
}

bool tf_note_reload(Generations *generations, Cohort *const *old, Cohort *const *heirs, int32_t count) {
    const size_t corrections = generations->corrections.size;
    const size_t reloads = generations->reloads.size;
    for (int32_t number = 0; number < count; number++) {
        if (heirs[number] && !(correct_rows(generations, &old[number]->squads, &heirs[number]->squads) &&
                               correct_rows(generations, &old[number]->agents, &heirs[number]->agents))) {
            generations->corrections.size = corrections;
            generations->reloads.size = reloads;
            return false;
        }
    }
    return true;
}
