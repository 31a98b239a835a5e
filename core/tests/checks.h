/* What every test program needs: a check that ends it, files, and an allocator that counts. */
#ifndef TFAAI_CHECKS_H
#define TFAAI_CHECKS_H

#include "tfaai.h"

#define CHECK(condition) ((condition) ? (void)0 : fail_check(#condition, __FILE__, __LINE__))
#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

_Noreturn void fail_check(const char *condition, const char *file, int line);

/* Exactly that many zeros, so that a sanitizer sees any use past them. The caller frees them. */
void *zeros(size_t count, size_t item_size);
#define ZEROS(Type, count) ((Type *)zeros((size_t)(count), sizeof(Type)))

/* The caller frees `bytes`. */
typedef struct File {
    unsigned char *bytes;
    size_t size;
} File;

File read_file(const char *path);
tfaai_brain *read_brain(const char *path);

/* Allocations are numbered from 1. All zeros is a heap that refuses none. */
typedef struct Heap {
    size_t allocations, refusals;
    size_t first_refused, last_refused;
    size_t held, most_held; /* bytes; a limit of 0 is none */
    bool is_paused;         /* neither numbers nor refuses */
} Heap;

tfaai_allocator allocator_of(Heap *heap);

#endif
