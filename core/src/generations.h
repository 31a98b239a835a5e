/* What tells apart two things that had one id in different timelines.
 *
 * A generation is a hash of what a member is (its brain, and an agent's genome) and of the timeline in which its id was
 * handed out. So it can be worked out again for the members of any snapshot, and nothing is kept for the removed.
 * A reload changes what a member is and keeps its generation, so it leaves corrections.
 */
#ifndef TFAAI_GENERATIONS_H
#define TFAAI_GENERATIONS_H

#include "cohort.h"

typedef struct Generations {
    Buffer branches[4];     /* by tfaai_scope: where ids began to be handed out again */
    int32_t unused_from[4]; /* the first id that the latest timeline has not had */
    uint32_t timelines;
    Buffer corrections, reloads;
} Generations;

Generations tf_no_generations(const tfaai_allocator *allocator);
void tf_free_generations(Generations *generations);

/* Makes sure that ids of each scope can be handed out from `next_ids` on. */
bool tf_reserve_branches(Generations *generations, const int32_t *next_ids);
/* Notes that these ids are being handed out. If they have been before, the handles of that timeline are void
 * for good. */
void tf_hand_out(Generations *generations, tfaai_scope scope, int32_t first, int32_t count);
/* Notes that a snapshot has brought ids up to these. */
void tf_note_restored_ids(Generations *generations, const int32_t *next_ids);

/* Works out the generations of some rows. */
void tf_mark_rows(const Generations *generations, Rows *rows, Span span);
/* A crowd's follows from its agents'. */
uint32_t tf_crowd_generation(const Generations *generations, int32_t id, const Rows *agents, Span span, int32_t size);

/* Notes that these cohorts, where they are not NULL, take over from the others. False for lack of memory. */
bool tf_note_reload(Generations *generations, Cohort *const *old, Cohort *const *heirs, int32_t count);

#endif
