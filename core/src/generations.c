#include "generations.h"

#include "random.h"

/* Ids from `first` on, up to the next branch, belong to this timeline. */
typedef struct Branch {
    int32_t first;
    uint32_t timeline;
} Branch;

typedef struct Alias {
    uint64_t hash, origin;
} Alias;

Generations tf_no_generations(const tfaai_allocator *allocator) {
    const Buffer empty = {.allocator = allocator};
    return (Generations){.branches = {empty, empty, empty, empty}, .aliases = empty};
}

void tf_free_generations(Generations *generations) {
    for (int scope = 0; scope < 4; scope++) {
        tf_free_buffer(&generations->branches[scope]);
    }
    tf_free_buffer(&generations->aliases);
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

static uint32_t generation_of(const Generations *generations, tfaai_scope scope, int32_t id, uint64_t content) {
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
    return (uint32_t)(hash_pair(content, low ? branches[low - 1].timeline : 0) >> 33);
}

static uint64_t origin_of(const Generations *generations, uint64_t hash) {
    for (int32_t at = 0; at < ITEM_COUNT(generations->aliases, Alias); at++) {
        if (ITEMS(generations->aliases, Alias)[at].hash == hash) {
            return ITEMS(generations->aliases, Alias)[at].origin;
        }
    }
    return hash;
}

/* Genes count by name and not by place, and neutral ones not at all, so that adding a gene to a brain
 * changes nothing. */
static uint64_t hash_genome(const Brain *brain, uint64_t family, const double *genes, size_t stride) {
    uint64_t sum = 0;
    for (int32_t gene = 0; gene < brain->genes_count; gene++) {
        const double value = genes[(size_t)gene * stride];
        sum += value == NEUTRAL_GENE ? 0 : hash_pair(brain->texts[brain->genes[gene].name].hash, tf_bits(value));
    }
    return hash_pair(family, sum);
}

void tf_mark_rows(const Generations *generations, Rows *rows, Span span) {
    const uint64_t family = origin_of(generations, rows->brain->hash);
    for (int32_t row = span.first; row < span.stop; row++) {
        uint64_t content = family;
        if (rows->kind == AGENTS) {
            const double *genes = column_of(rows, AGENT_COLUMN_GENES) + row;
            content = origin_of(generations, hash_genome(rows->brain, family, genes, rows->capacity));
        }
        rows->members[row].generation = generation_of(generations, scope_of_rows(rows), rows->members[row].id, content);
    }
}

uint32_t tf_crowd_generation(const Generations *generations, int32_t id, const Rows *agents, Span span, int32_t size) {
    uint64_t content = hash_pair((uint64_t)agents->members[span.first].id, (uint64_t)size);
    for (int32_t row = span.first; row < span.stop; row++) {
        content = hash_pair(content, agents->members[row].generation);
    }
    return generation_of(generations, TFAAI_CROWD, id, content);
}

bool tf_reserve_aliases(Generations *generations, const Brain *edit) {
    return tf_reserve(&generations->aliases, ((size_t)edit->genomes_count + 1) * sizeof(Alias));
}

/* What has an origin keeps it, so that no generation that has been handed out is ever worked out differently. */
static void add_alias(Generations *generations, uint64_t hash, uint64_t replaced) {
    const Alias alias = {hash, origin_of(generations, replaced)};
    if (origin_of(generations, hash) == hash && alias.origin != hash) {
        tf_append(&generations->aliases, &alias, sizeof alias);
    }
}

void tf_add_aliases(Generations *generations, const Brain *replaced, const Brain *edit) {
    add_alias(generations, edit->hash, replaced->hash);
    const uint64_t family = origin_of(generations, replaced->hash);
    for (int32_t genome = 0; genome < edit->genomes_count; genome++) {
        const double *before = tfaai_genome(replaced, tf_renumber(edit, replaced, TFAAI_GENOMES, genome));
        if (before) {
            add_alias(generations, hash_genome(edit, family, tfaai_genome(edit, genome), 1),
                      hash_genome(replaced, family, before, 1));
        }
    }
}
