/* Changes stored bytes in ways that get past the first checks, and mends their checksums. */
#ifndef TFAAI_FORGING_H
#define TFAAI_FORGING_H

#include "host.h"

/* What libFuzzer calls, and its own mutation. */
int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

/* Makes the last four bytes the CRC-32 of the others. */
void mend_checksum(uint8_t *bytes, size_t size);
/* Changes one whole number or double, which may start anywhere in these bytes. */
void forge_number(uint64_t *dice, uint8_t *bytes, size_t size);
/* Changes one cell of a .tfb. Each column is as likely as any other, however short its table. */
void forge_cell(uint64_t *dice, uint8_t *bytes, size_t size);

#endif
