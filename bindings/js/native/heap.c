/* First fit, from a list of free blocks in order of address. Whoever releases a block knows its size, so a block has no
 * header. The core allocates seldom, and never in a steady step, so the list is not indexed. */
#include "heap.h"

#define GRAIN ((size_t)16)
#define PAGE ((size_t)65536)
#define LARGEST_BLOCK ((size_t)INT32_MAX - PAGE)

typedef struct block {
    struct block *next;
    size_t size;
} block;

/* Growth empties the host's views of the memory, so it is told to make new ones. */
__attribute__((import_module("host"), import_name("grown"))) void host_grown(void);

static block *first_free;
static size_t in_use;

static size_t rounded(size_t size) {
    return size ? (size + GRAIN - 1) / GRAIN * GRAIN : GRAIN;
}

static void join_to_next(block *at) {
    if (at->next && (char *)at + at->size == (char *)at->next) {
        at->size += at->next->size;
        at->next = at->next->next;
    }
}

static void add_free(void *memory, size_t size) {
    block *before = NULL;
    block **link = &first_free;
    while (*link && (uintptr_t)*link < (uintptr_t)memory) {
        before = *link;
        link = &before->next;
    }
    block *freed = memory;
    *freed = (block){*link, size};
    *link = freed;
    join_to_next(freed);
    if (before) {
        join_to_next(before);
    }
}

static void *take_free(size_t size) {
    block **link = &first_free;
    while (*link && (*link)->size < size) {
        link = &(*link)->next;
    }
    block *found = *link;
    if (!found) {
        return NULL;
    }
    if (found->size == size) {
        *link = found->next;
    } else {
        block *rest = (void *)((char *)found + size);
        *rest = (block){found->next, found->size - size};
        *link = rest;
    }
    return found;
}

static bool grow(size_t pages) {
    const size_t before = __builtin_wasm_memory_grow(0, pages);
    if (before == SIZE_MAX) {
        return false;
    }
    add_free((void *)(before * PAGE), pages * PAGE);
    host_grown();
    return true;
}

/* Each growth is slow, so it adds a quarter if it can. */
static bool make_room(size_t size) {
    const size_t needed = (size + PAGE - 1) / PAGE;
    const size_t ample = __builtin_wasm_memory_size(0) / 4;
    return (ample > needed && grow(ample)) || grow(needed);
}

void *heap_allocate(size_t size) {
    if (size > LARGEST_BLOCK) {
        return NULL;
    }
    const size_t whole = rounded(size);
    void *memory = take_free(whole);
    if (!memory && make_room(whole)) {
        memory = take_free(whole);
    }
    in_use += memory ? whole : 0;
    return memory;
}

void heap_release(void *memory, size_t size) {
    if (memory) {
        add_free(memory, rounded(size));
        in_use -= rounded(size);
    }
}

size_t heap_in_use(void) {
    return in_use;
}

static void *allocate(void *context, size_t size) {
    (void)context;
    return heap_allocate(size);
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    heap_release(memory, size);
}

const tfaai_allocator heap_allocator = {allocate, release, NULL};
