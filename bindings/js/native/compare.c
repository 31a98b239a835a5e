/* The one function of the C library that the core calls and that WebAssembly has no instruction for. */
#include <stddef.h>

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
