#ifndef TFAAI_SORTING_H
#define TFAAI_SORTING_H

#include "platform.h"

/* Sorts by rising `order`, and keeps equal items as they lie. `spare` has as much room as `items`.
 * It merges the runs that are already in order, so a few of those take little time. */
void tf_sort(void *items, void *spare, size_t count, size_t size, uint64_t (*order)(const void *item));

#endif
