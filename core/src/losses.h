/* What a reload drops or restarts: counted as it carries each row, and then put into words. */
#ifndef TFAAI_LOSSES_H
#define TFAAI_LOSSES_H

#include "matching.h"

/* X(NAME, tfaai_loss_kind, what its subject is, the words before the subject's name, the words after it) */
/* clang-format off */
#define CAUSES(X) \
    X(STATE_GONE, STATE, A_STATE, "The", "is gone") \
    X(STATE_LEFT, PLACE, A_STATE, "The", "is left, since the states around it have changed") \
    X(HISTORY, PLACE, A_STATE, "The", "is no longer remembered, since its level has no history") \
    X(TREE, TREE, A_STATE, "The tree of the", "starts again") \
    X(REQUEST, REQUEST, A_STATE, "An open entry or exit request of the", "is cancelled") \
    X(COOLDOWN, TIMER, A_STATE, "A running cooldown of the", "is dropped") \
    X(SQUAD_COOLDOWN, TIMER, A_STATE, "A running squad cooldown of the", "is dropped") \
    X(DELAY, TIMER, A_STATE, "A delayed edge that waits to leave the", "is dropped") \
    X(KEY_GONE, KEY, A_KEY, "The", "is gone, with its values") \
    X(KEY_RESET, VALUES, A_KEY, "The", "has another type, scope or writer, and goes back to its default") \
    X(KEY_NARROWED, VALUES, A_KEY, "The", "no longer takes some of its values, which are clamped or reset") \
    X(MEMORY, MEMORY, A_MEMORY, "The", "is forgotten, since no rule has it now") \
    X(ROLE_GONE, ROLE, A_ROLE, "The", "is gone") \
    X(TARGET_GONE, TARGET, A_TARGET, "The", "is gone, with its offers and choices") \
    X(CANDIDATES, CANDIDATES, A_TARGET, "The", "has a lower max, and drops the candidates past it") \
    X(DIFFICULTY_GONE, DIFFICULTY, A_DIFFICULTY, "The", "is gone") \
    X(GENE_GONE, GENE, A_GENE, "The", "is gone") \
    X(EVENT, EVENT, AN_EVENT, "The", "is no longer heard, and is dropped where it waits")
/* clang-format on */

#define CAUSE_CONSTANT(NAME, kind, subject, lead, fate) LOSS_##NAME,
typedef enum Cause {
    CAUSES(CAUSE_CONSTANT) CAUSE_COUNT
} Cause;

typedef struct Losses {
    const Matching *matching;
    int32_t *members[CAUSE_COUNT][2]; /* by SQUADS or AGENTS and by old number: how many, or NONE if it is no loss */
    void *block;                      /* for the caller to release */
} Losses;

/* Starts with the names that are gone, which are losses whoever is in the world. False for lack of memory. */
bool tf_open_losses(Losses *losses, const tfaai_allocator *allocator, const Matching *matching);
/* `subject` is a number of the old brain. A key of world scope counts as the squads'. */
void tf_note_loss(const Losses *losses, Cause cause, int32_t kind, int32_t subject, int32_t members);

/* These add to a list such as tfaai_losses() reads. Its `has_failed` tells of a lack of memory. */
void tf_word_losses(const Losses *losses, Buffer *list);
void tf_add_loss(Buffer *list, tfaai_loss loss);
/* Makes the list the world's, and leaves the world's earlier one in its place. */
void tf_adopt_losses(tfaai_world *world, Buffer *list);

/* For an old key that is not carried. */
static inline Cause cause_of_lost_key(const Matching *matching, int32_t key) {
    if (key >= visible_keys(matching->old)) {
        return LOSS_MEMORY;
    }
    return matching->keys.heirs[key] == NONE ? LOSS_KEY_GONE : LOSS_KEY_RESET;
}

static inline int32_t kind_of_key(const Key *key) {
    return key->scope == TFAAI_AGENT ? AGENTS : SQUADS;
}

#endif
