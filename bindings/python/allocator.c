/* The memory of every world. */
#include "binding.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

#define HUGE_PAGE ((size_t)2 << 20)

/* A step reads dozens of columns side by side, each from a page of its own. Huge pages spare a large crowd most of
 * those look-ups, and many Linux systems give them only on request. */
static void *allocate(void *context MAYBE_UNUSED, size_t size) {
    unsigned char *memory = malloc(size);
#ifdef MADV_HUGEPAGE
    if (memory && size >= 2 * HUGE_PAGE) {
        const size_t lead = -(uintptr_t)memory % HUGE_PAGE;
        (void)madvise(memory + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

static void release(void *context MAYBE_UNUSED, void *memory, size_t size MAYBE_UNUSED) {
    free(memory);
}

const tfaai_allocator host_allocator = {allocate, release, NULL};
