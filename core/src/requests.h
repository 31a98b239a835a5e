#ifndef TFAAI_REQUESTS_H
#define TFAAI_REQUESTS_H

#include "rows.h"

/* Describes the request that a task of this row holds. `params` is NULL, or takes a value for each of the brain's. */
void tf_describe_request(const Rows *rows, int32_t row, const Task *task, tfaai_request *request, double *params);

#endif
