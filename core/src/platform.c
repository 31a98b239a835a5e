#include "platform.h"

#ifdef TF_CHOOSES_VECTORS

#include <cpuid.h>

bool tf_has_wide_vectors(void) {
    unsigned a = 0;
    unsigned b = 0;
    unsigned c = 0;
    unsigned d = 0;
    const unsigned needed = bit_OSXSAVE | bit_AVX;
    __cpuid(1, a, b, c, d);
    if ((c & needed) != needed) {
        return false;
    }
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & 6U) != 6U) { /* the system does not save the wide registers */
        return false;
    }
    __cpuid_count(7, 0, a, b, c, d);
    return (b & bit_AVX2) != 0;
}

#else

bool tf_has_wide_vectors(void) {
    return false;
}

#endif
