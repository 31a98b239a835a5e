/* When a mind next decides. */
#ifndef TFAAI_CADENCE_H
#define TFAAI_CADENCE_H

#include "frame.h"

/* Fills the frame's `dues` with each lane's next decision, should it decide now. */
void tf_schedule(Frame *frame, const Rows *rows, const int32_t *lanes, int32_t count);
/* Brings forward the decisions of minds whose level of detail has fallen. */
void tf_hasten(Frame *frame, const Pass *pass, int32_t count);
/* For a reload: a decision brought forward, if it is further off than any that this graph would schedule. */
double tf_due_within_cadence(const GraphHeader *header, double due, double now, int32_t id);

#endif
