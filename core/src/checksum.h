/* The checksums of stored files. */
#ifndef TFAAI_CHECKSUM_H
#define TFAAI_CHECKSUM_H

#include "platform.h"

/* As zlib and PNG compute it. */
uint32_t tf_crc32(const void *bytes, size_t size);
void tf_sha256(const void *bytes, size_t size, unsigned char digest[32]);

#endif
