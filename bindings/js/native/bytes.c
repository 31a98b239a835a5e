/* The functions of the C library that the core calls. WebAssembly has instructions to copy and to fill, but an engine
 * leaves the module for each, which costs more than a short copy does. So the core is compiled without them, and they
 * are used here only for long runs. */
#include <stddef.h>

#define LONG_RUN 4096

typedef unsigned char chunk __attribute__((vector_size(16), aligned(1), may_alias));

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    if (size >= LONG_RUN) {
        return __builtin_memcpy(to, from, size);
    }
    unsigned char *out = to;
    const unsigned char *in = from;
    size_t at = 0;
#pragma clang loop unroll_count(4)
    for (; at + sizeof(chunk) <= size; at += sizeof(chunk)) {
        *(chunk *)(out + at) = *(const chunk *)(in + at);
    }
    for (; at < size; at++) {
        out[at] = in[at];
    }
    return to;
}

void *memset(void *to, int value, size_t size) {
    if (size >= LONG_RUN) {
        return __builtin_memset(to, value, size);
    }
    unsigned char *out = to;
    const chunk filled = (chunk){0} + (unsigned char)value;
    size_t at = 0;
    for (; at + sizeof(chunk) <= size; at += sizeof(chunk)) {
        *(chunk *)(out + at) = filled;
    }
    for (; at < size; at++) {
        out[at] = (unsigned char)value;
    }
    return to;
}

void *memmove(void *to, const void *from, size_t size) {
    return __builtin_memmove(to, from, size);
}

int memcmp(const void *one, const void *other, size_t size) {
    const unsigned char *first = one;
    const unsigned char *second = other;
    for (size_t at = 0; at < size; at++) {
        if (first[at] != second[at]) {
            return first[at] - second[at];
        }
    }
    return 0;
}
