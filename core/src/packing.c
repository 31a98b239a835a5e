#include "packing.h"

/* A mark, and then the low `size` bytes of a number, the highest first. */
static void put_head(Buffer *out, unsigned mark, uint64_t number, size_t size) {
    unsigned char *bytes = tf_extend(out, 1 + size);
    if (bytes) {
        bytes[0] = (unsigned char)mark;
        for (size_t at = size; at > 0; at--, number >>= 8) {
            bytes[at] = (unsigned char)number;
        }
    }
}

/* A count below `few` goes into the short mark, and any other in four bytes after the long one. */
static void put_count(Buffer *out, unsigned short_mark, size_t few, unsigned long_mark, size_t count) {
    put_head(out, count < few ? short_mark | (unsigned)count : long_mark, count, count < few ? 0 : 4);
}

void tf_pack_nil(Buffer *out) {
    put_head(out, 0xC0, 0, 0);
}

void tf_pack_whole(Buffer *out, uint64_t number) {
    if (number > UINT32_MAX) {
        put_head(out, 0xCF, number, 8);
    } else {
        put_count(out, 0, 128, 0xCE, (size_t)number);
    }
}

void tf_pack_real(Buffer *out, double number) {
    put_head(out, 0xCB, tf_bits(number), 8);
}

void tf_pack_text(Buffer *out, const char *text) {
    if (!text) {
        tf_pack_nil(out);
        return;
    }
    size_t size = 0; /* MessagePack can hold a zero, which the core's texts spell as C0 80 */
    for (const char *at = text; *at; at++) {
        size += *at != '\xC0';
    }
    put_count(out, 0xA0, 32, 0xDB, size);
    char *end = tf_extend(out, size);
    for (const char *at = text; end && *at; at++) {
        *end++ = (char)(*at == '\xC0' ? 0 : *at);
        at += *at == '\xC0';
    }
}

void tf_pack_bytes(Buffer *out, const void *bytes, size_t size) {
    put_head(out, 0xC6, size, 4);
    tf_append(out, bytes, size);
}

void tf_pack_array(Buffer *out, ArrayType type, const void *items, size_t size) {
    put_head(out, 0xC9, (uint64_t)size << 8 | type, 5);
    tf_append(out, items, size);
}

void tf_pack_list(Buffer *out, size_t count) {
    put_count(out, 0x90, 16, 0xDD, count);
}

void tf_pack_map(Buffer *out, size_t count) {
    put_count(out, 0x80, 16, 0xDF, count);
}

void tf_pack_items(Buffer *out, List *list) {
    tf_pack_list(out, list->count);
    tf_append(out, list->items.bytes, list->items.size);
    out->has_failed |= list->items.has_failed;
    list->items.size = 0;
    list->count = 0;
}

/* Marks each cell that differs from the one above in `mask` or, once they are counted, writes its bytes to `planes`. */
TF_INLINE size_t walk_cells(const NumberRows *rows, size_t cell_size, size_t width, unsigned char *mask,
                            unsigned char *planes, size_t plane_size) {
    const uint32_t *lengths = ITEMS(rows->lengths, uint32_t);
    const int32_t count = ITEM_COUNT(rows->lengths, uint32_t);
    size_t changed = 0;
    for (size_t column = 0, place = 0; column < width; column++) {
        uint64_t above = 0;
        size_t start = 0;
        for (int32_t row = 0; row < count; start += lengths[row++], place++) {
            uint64_t cell = 0;
            if (column < lengths[row]) {
                tf_copy(&cell, rows->cells.bytes + (start + column) * cell_size, cell_size);
            }
            if (mask) {
                mask[place / 8] |= (unsigned char)((cell != above) << (7 - place % 8));
            }
            for (size_t plane = 0; planes && cell != above && plane < cell_size; plane++) {
                planes[plane * plane_size + changed] = (unsigned char)((cell ^ above) >> 8 * plane);
            }
            changed += cell != above;
            above = cell;
        }
    }
    return changed;
}

TF_INLINE void pack_cells(Buffer *out, const NumberRows *rows, size_t cell_size, size_t width) {
    const size_t mask_size = ((size_t)ITEM_COUNT(rows->lengths, uint32_t) * width + 7) / 8;
    unsigned char *mask = tf_extend(out, mask_size);
    if (mask) {
        tf_zero(mask, mask_size);
        const size_t changed = walk_cells(rows, cell_size, width, mask, NULL, 0);
        walk_cells(rows, cell_size, width, NULL, tf_extend(out, changed * cell_size), changed);
    }
}

bool tf_pack_rows(Buffer *out, NumberRows *rows, uint64_t most) {
    const uint32_t count = (uint32_t)ITEM_COUNT(rows->lengths, uint32_t);
    size_t width = 0;
    for (uint32_t row = 0; row < count; row++) {
        width = ITEMS(rows->lengths, uint32_t)[row] > width ? ITEMS(rows->lengths, uint32_t)[row] : width;
    }
    if ((uint64_t)count * width * rows->cell_size > most) {
        return false;
    }
    out->has_failed |= rows->cells.has_failed || rows->lengths.has_failed;
    tf_append(out, &count, sizeof count);
    tf_append(out, rows->lengths.bytes, rows->lengths.size);
    if (rows->cell_size == sizeof(double)) {
        pack_cells(out, rows, sizeof(double), width);
    } else {
        pack_cells(out, rows, sizeof(float), width);
    }
    rows->cells.size = 0;
    rows->lengths.size = 0;
    return true;
}
