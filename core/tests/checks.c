#include "checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FILLING 0xA5 /* so that nothing relies on fresh memory being zeros */

void fail_check(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

void *zeros(size_t count, size_t item_size) {
    void *memory = count ? calloc(count, item_size) : calloc(1, 1);
    CHECK(memory);
    return memory;
}

File read_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    CHECK(stream && fseek(stream, 0, SEEK_END) == 0);
    const size_t size = (size_t)ftell(stream);
    const File file = {ZEROS(unsigned char, size), size};
    CHECK(fseek(stream, 0, SEEK_SET) == 0 && fread(file.bytes, 1, size, stream) == size);
    fclose(stream);
    return file;
}

tfaai_brain *read_brain(const char *path) {
    const File file = read_file(path);
    tfaai_brain *brain = NULL;
    CHECK(tfaai_load_brain(file.bytes, file.size, NULL, &brain, NULL) == TFAAI_OK);
    free(file.bytes);
    return brain;
}

static void *allocate(void *context, size_t size) {
    Heap *heap = context;
    if (!heap->is_paused) {
        heap->allocations++;
        const bool is_chosen = heap->allocations >= heap->first_refused && heap->allocations <= heap->last_refused;
        if (is_chosen || (heap->most_held && size > heap->most_held - heap->held)) {
            heap->refusals++;
            return NULL;
        }
    }
    void *memory = malloc(size);
    CHECK(memory);
    heap->held += size;
    return memset(memory, FILLING, size);
}

static void release(void *context, void *memory, size_t size) {
    Heap *heap = context;
    CHECK(memory && size <= heap->held);
    heap->held -= size;
    free(memory);
}

tfaai_allocator allocator_of(Heap *heap) {
    return (tfaai_allocator){allocate, release, heap};
}
