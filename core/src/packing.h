/* The two encodings inside a replay: MessagePack for what has a structure, and packed rows for numbers. */
#ifndef TFAAI_PACKING_H
#define TFAAI_PACKING_H

#include "memory.h"

/* MessagePack's extension types, for little-endian arrays. */
typedef enum ArrayType {
    DOUBLES = 1,
    INT64S = 2,
    FLAGS = 3
} ArrayType;

void tf_pack_nil(Buffer *out);
void tf_pack_whole(Buffer *out, uint64_t number);
void tf_pack_real(Buffer *out, double number);
/* NULL is nil. */
void tf_pack_text(Buffer *out, const char *text);
void tf_pack_bytes(Buffer *out, const void *bytes, size_t size);
void tf_pack_array(Buffer *out, ArrayType type, const void *items, size_t size);
/* These two come before that many items, or pairs. */
void tf_pack_list(Buffer *out, size_t count);
void tf_pack_map(Buffer *out, size_t count);

/* A list whose items are packed as they come. */
typedef struct List {
    Buffer items;
    size_t count;
} List;

/* Where to pack one more. */
static inline Buffer *next_item(List *list) {
    list->count++;
    return &list->items;
}

/* Packs the list, and empties it. */
void tf_pack_items(Buffer *out, List *list);

/* Rows of numbers that change little from one to the next. `cells` holds them end to end, and `lengths` a u32
 * for each. */
typedef struct NumberRows {
    Buffer cells, lengths;
    size_t cell_size; /* 4 or 8 */
} NumberRows;

/* Packs them without loss, and empties them: u32 rows, u32 for each row's length, a bit for each cell that differs from
 * the one above it, and the XOR of each such pair. Short rows count as filled up with zeros. Cells go column by column
 * and their bytes plane by plane, which puts like beside like for the compression. False if that takes more than
 * `most`. */
bool tf_pack_rows(Buffer *out, NumberRows *rows, uint64_t most);

#endif
