/* The memory of a WebAssembly module that has no C library. */
#ifndef HEAP_H
#define HEAP_H

#include "tfaai.h"

extern const tfaai_allocator heap_allocator;

/* NULL if the memory cannot grow. */
void *heap_allocate(size_t size);
/* `size` is what was asked for. */
void heap_release(void *memory, size_t size);
/* The bytes that have been allocated and not released. */
size_t heap_in_use(void);

#endif
