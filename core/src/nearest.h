/* Finds the nearest candidates of a shared offer that have room. A k-d tree does that, since unlike a grid it is as
 * quick when they lie in clumps, and it can pass over a whole region that is full. */
#ifndef TFAAI_NEAREST_H
#define TFAAI_NEAREST_H

#include "frame.h"
#include "offers.h"

int32_t tf_count_boxes(int32_t candidates);
/* `points` has every x, then every y, and then every z. */
void tf_build_boxes(Offer *offer, const double *points);

/* Lists the places that an agent weighs in the frame's `shortlist`, in the order of the offer. Returns how many. */
int32_t tf_find_nearest(Frame *frame, int32_t target, int32_t agent, Offer *offer);
/* Tells later searches that a claim on this id has ended. */
void tf_note_room(const Frame *frame, int32_t target, int32_t agent, double id);

#endif
