/* Which things of a brain are which of its edit: those that have kept their name, or that list it under `was`. */
#ifndef TFAAI_MATCHING_H
#define TFAAI_MATCHING_H

#include "brain.h"

/* One to one. NONE stands for what is gone, and for what is new. */
typedef struct Pairing {
    int32_t *heirs;   /* by old number */
    int32_t *sources; /* by new number */
} Pairing;

typedef struct Matching {
    const Brain *old, *edit;
    Pairing keys; /* with the hidden ones */
    Pairing targets, roles;
    Pairing states[2];
    void *block; /* for the caller to release */
} Matching;

/* False for lack of memory. */
bool tf_match(Matching *matching, const tfaai_allocator *allocator, const Brain *old, const Brain *edit);
/* The number that an old name has in the edit, or NONE. NONE stays NONE. */
int32_t tf_heir_of(const Matching *matching, tfaai_names names, int32_t number);
/* The same for a state. A region never passes for a state, nor a state for a region. */
int32_t tf_heir_of_state(const Matching *matching, int32_t kind, int32_t state);
/* The same for the value of a tag whose key has an heir. Roles and intents follow their renames. */
int32_t tf_heir_of_tag(const Matching *matching, int32_t key, double value);
/* An old key's value, as its heir holds it. */
double tf_inherited_value(const Matching *matching, int32_t key, double value);
/* Whether an old key has an heir that takes over its values. */
bool tf_is_key_carried(const Matching *matching, int32_t key);
/* Whether the heir of a key that is carried cannot hold this value. */
bool tf_is_narrowed(const Matching *matching, int32_t key, double value);

static inline tfaai_names paths_of(int32_t kind) {
    return kind == AGENTS ? TFAAI_TACTIC_PATHS : TFAAI_INTENT_PATHS;
}

/* The values of these two keys are the brain's roles, and its top-level intents. */
static inline bool is_role_key(const Key *key) {
    return key->scope == TFAAI_AGENT && key->column == AGENT_COLUMN_ROLE;
}

static inline bool is_intent_key(const Key *key) {
    return key->scope == TFAAI_SQUAD && key->column == SQUAD_COLUMN_INTENT;
}

#endif
