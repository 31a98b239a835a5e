/* Carries a cohort over to an edit of its brain. matching.h says what is kept, and losses.h tells of the rest. */
#ifndef TFAAI_RELOAD_H
#define TFAAI_RELOAD_H

#include "losses.h"
#include "world.h"

/* A state that a mind enters in place of one that is gone. */
typedef struct Entered {
    int32_t kind, row, state;
} Entered;

/* The changes that a reload makes: cancels and exits in the old brain's names, and entries and requests in the new. */
typedef struct ReloadChanges {
    Buffer endings, beginnings;
    Buffer entered;     /* in the cohort at hand, and yet to be told of */
    bool has_read_keys; /* whether an entry has, so that a replay needs their values */
} ReloadChanges;

/* An edit, and the brain that it replaces. */
typedef struct Patch {
    Brain *edit;
    Brain *replaced; /* NULL if its members have all left */
    Matching matching;
    Losses losses;
    ReloadChanges changes;
    Cohort *merged; /* all the cohorts that now have the edit, if it needs them as one */
} Patch;

/* reload.c. Takes patches with only their brains filled in, and applies all or none. */
tfaai_status tf_apply_patches(World *world, Patch *patches, int32_t count);
/* The one that replaces this brain, or NULL. */
const Patch *tf_patch_for(const Patch *patches, int32_t count, const Brain *brain);
/* Gives the world, as its losses, all that a world with the old brain could lose by the edit. */
tfaai_status tf_foresee_losses(World *world, const Brain *old, const Brain *edit);

/* reload_world_keys.c. Fills `keys`, and changes nothing in the world. */
tfaai_status tf_keys_after_patches(World *world, const Patch *patches, int32_t count, Buffer *keys);
/* Whether the world holds one of the edit's keys only under an earlier name. */
bool tf_renames_a_world_key(const World *world, const Brain *edit);

/* reload_boards.c. Who there is, with their keys, genes, difficulties, roles and targets. `heir` has no rows yet. */
void tf_carry_boards(const Losses *losses, const Cohort *old, Cohort *heir);
/* Those of squads and of the world. False for lack of memory. */
bool tf_carry_shared_offers(const Losses *losses, const Cohort *old, Cohort *heir);
/* The host's keys and offers alone, to a cohort of `world` that has the same members. False for lack of memory. */
bool tf_carry_inputs(World *world, const Cohort *old, Cohort *heir);
void tf_foresee_boards(const Losses *losses);

/* How one graph's states and nodes are renumbered. Each array is by the old number, and NONE for what is gone. */
typedef struct Carrying {
    const Matching *matching;
    const Losses *losses;
    const Rows *old;
    Rows *heir;
    double now;
    int32_t *states;
    int32_t *nodes;      /* of the same place, kind and verb in a tree; or an entry or exit request that is alike */
    int32_t *cooldowns;  /* the node that takes over a cooldown node's timer */
    int32_t *edges;      /* with a delay: the one that takes over its timer */
    bool *is_edge_taken; /* by new edge, while pairing */
    bool *are_alike;     /* a request and its new node */
    bool *is_carried;    /* by old task, for one row */
    bool *is_taken;      /* by new node, while pairing */
} Carrying;

/* reload_minds.c. The states, timers and events of the squads, or of the agents. False for lack of memory. */
bool tf_carry_minds(World *world, const Cohort *old, Cohort *heir, int32_t kind, Patch *patch);
bool tf_foresee_minds(World *world, const Losses *losses, int32_t kind);
void tf_add_change(Buffer *changes, const Rows *rows, int32_t row, tfaai_change_kind kind, int32_t subject,
                   uint64_t serial);

/* reload_entries.c. Runs the entries of the states in `entered`, and empties that. False for lack of memory. */
bool tf_enter_states(World *world, Cohort *heir, ReloadChanges *changes);

/* reload_merging.c. A new cohort with the members of both, or NULL. The world's offers to `other` win. */
Cohort *tf_merge_cohorts(const tfaai_allocator *allocator, Brain *brain, Cohort *one, Cohort *other);

/* reload_timers.c. A row's states and tasks are carried first. */
void tf_pair_delays(const Carrying *carrying);
void tf_carry_delays(const Carrying *carrying, int32_t row);
void tf_carry_subjects(const Carrying *carrying, int32_t row, int32_t state, bool tree_goes_on);
void tf_carry_squad_cooldowns(const Losses *losses, const Cohort *old, Cohort *heir, double now);
void tf_foresee_timers(const Carrying *carrying);

/* reload_tasks.c. A tree goes on if each node that it has reached still has its place, and starts again if not. */
void tf_pair_nodes(const Carrying *carrying, int32_t state);
/* `is_left` says that the state was active and no longer is. */
void tf_carry_tasks(const Carrying *carrying, int32_t row, int32_t state, bool is_left);
void tf_foresee_tasks(const Carrying *carrying, int32_t state);

static inline void note_lost(const Carrying *carrying, Cause cause, int32_t subject, int32_t members) {
    tf_note_loss(carrying->losses, cause, carrying->old->kind, subject, members);
}

#endif
