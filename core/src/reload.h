/* Carries a cohort over to an edit of its brain. What has kept its name is kept. */
#ifndef TFAAI_RELOAD_H
#define TFAAI_RELOAD_H

#include "world.h"

/* reload_boards.c. Who there is, with their keys, genes, difficulties, roles and targets. `heir` has no rows yet. */
void tf_carry_boards(const Cohort *old, Cohort *heir);
/* The host's keys and offers alone, between cohorts that have the same members. */
void tf_carry_inputs(const Cohort *old, Cohort *heir);

/* The changes that a reload makes: cancels and exits in the old brain's names, and entries and requests in the new. */
typedef struct ReloadChanges {
    Buffer endings, beginnings;
    bool has_read_keys; /* whether a new request holds a key's value */
} ReloadChanges;

/* How one graph's states and nodes are renumbered. Each array is by the old number, and NONE for what is gone. */
typedef struct Carrying {
    const Rows *old;
    Rows *heir;
    double now;
    int32_t *states;
    int32_t *nodes;     /* of the same place, kind and verb in a tree; or an entry or exit request that is alike */
    int32_t *cooldowns; /* the node that takes over a cooldown node's timer */
    bool *are_alike;    /* a request and its new node */
    bool *is_carried;   /* by old task, for one row */
    bool *is_taken;     /* by new node, while pairing */
} Carrying;

/* reload_minds.c. The states, timers and events of the squads, or of the agents. False for lack of memory. */
bool tf_carry_minds(World *world, const Cohort *old, Cohort *heir, int32_t kind, ReloadChanges *changes);

/* reload_tasks.c. A tree goes on if each node that it has reached still has its place, and starts again if not. */
void tf_pair_nodes(const Carrying *carrying, int32_t state);
/* `is_left` says that the state was active and no longer is. */
void tf_carry_tasks(const Carrying *carrying, int32_t row, int32_t state, bool is_left);

#endif
