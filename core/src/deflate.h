#ifndef TFAAI_DEFLATE_H
#define TFAAI_DEFLATE_H

#include "memory.h"

/* Appends the bytes, compressed as a zlib stream (RFC 1950 and 1951). There must be fewer than 2^31 of them. */
void tf_deflate(Buffer *out, const unsigned char *bytes, size_t size);

#endif
