#include "sorting.h"

typedef struct Sorting {
    size_t size;
    uint64_t (*order)(const void *item);
} Sorting;

static const unsigned char *end_of_run(Sorting sorting, const unsigned char *at, const unsigned char *end) {
    for (uint64_t last = 0; at < end && sorting.order(at) >= last; at += sorting.size) {
        last = sorting.order(at);
    }
    return at;
}

static void merge_runs(Sorting sorting, unsigned char *out, const unsigned char *left, const unsigned char *middle,
                       const unsigned char *end) {
    const unsigned char *right = middle;
    for (; left < middle && right < end; out += sorting.size) {
        const unsigned char **next = sorting.order(right) < sorting.order(left) ? &right : &left;
        tf_copy(out, *next, sorting.size);
        *next += sorting.size;
    }
    tf_copy(out, left, (size_t)(middle - left));
    tf_copy(out + (middle - left), right, (size_t)(end - right));
}

void tf_sort(void *items, void *spare, size_t count, size_t size, uint64_t (*order)(const void *item)) {
    const Sorting sorting = {size, order};
    unsigned char *from = items;
    unsigned char *to = spare;
    while (count && end_of_run(sorting, from, from + count * size) != from + count * size) {
        const unsigned char *end = from + count * size;
        for (const unsigned char *left = from; left < end;) {
            const unsigned char *middle = end_of_run(sorting, left, end);
            const unsigned char *stop = end_of_run(sorting, middle, end);
            merge_runs(sorting, to + (left - from), left, middle, stop);
            left = stop;
        }
        unsigned char *merged = to;
        to = from;
        from = merged;
    }
    if (from != items) {
        tf_copy(items, from, count * size);
    }
}
