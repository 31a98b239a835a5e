/* Linked in place of platform.c, this makes the core take the paths of a processor without AVX2. */
#include "platform.h"

bool tf_has_wide_vectors(void) {
    return false;
}
