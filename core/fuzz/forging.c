#include "forging.h"

#include "checksum.h"
#include "format.h"
#include "reader.h"

#include <math.h>
#include <string.h>

typedef struct Column {
    size_t start, cell_size;
    int32_t rows;
    bool is_real;
} Column;

void mend_checksum(uint8_t *bytes, size_t size) {
    if (size >= FILE_TAIL) {
        const uint32_t checksum = tf_crc32(bytes, size - FILE_TAIL);
        memcpy(bytes + size - FILE_TAIL, &checksum, sizeof checksum);
    }
}

/* Of `size` bytes, up to 8. */
static void forge_whole(uint64_t *dice, uint8_t *cell, size_t size) {
    static const int64_t edges[] = {-2, -1, 0, 1, 2, 3, 32, 127, 128, 255, 1024, 32767, 65535, INT32_MAX, INT32_MIN};
    uint64_t value = 0;
    memcpy(&value, cell, size);
    const uint64_t choices[] = {value + 1, value - 1, (uint64_t)edges[roll_below(dice, COUNT_OF(edges))],
                                roll(dice) % 16, value + roll(dice) % 16 - 8};
    memcpy(cell, &choices[roll_below(dice, COUNT_OF(choices))], size);
}

static void forge_real(uint64_t *dice, uint8_t *cell) {
    static const double edges[] = {0,   5e-324, 1e-300, 1e-9, 0.5,   1,       2,        3,  1e3,
                                   1e6, 0x1p31, 0x1p53, 1e19, 1e300, DBL_MAX, INFINITY, NAN};
    double value = 0;
    memcpy(&value, cell, sizeof value);
    const double edge = edges[roll_below(dice, COUNT_OF(edges))];
    const double choices[] = {edge, edge, -edge, -value, value + 1, value / 2};
    memcpy(cell, &choices[roll_below(dice, COUNT_OF(choices))], sizeof value);
}

void forge_number(uint64_t *dice, uint8_t *bytes, size_t size) {
    const size_t width = (size_t)1 << roll_below(dice, 4);
    if (size < width) {
        return;
    }
    uint8_t *cell = bytes + roll(dice) % (size / width) * width;
    if (width == sizeof(double) && roll_below(dice, 4) > 0) {
        forge_real(dice, cell);
    } else {
        forge_whole(dice, cell, width);
    }
}

static FieldKind kind_of(uint32_t table, uint32_t field) {
    const TableFormat format = tf_table_format((int32_t)(table & 0xFFFF));
    for (int32_t at = 0; at < format.field_count; at++) {
        if ((uint32_t)format.fields[at].number == field) {
            return format.fields[at].kind;
        }
    }
    return FIELD_WHOLE;
}

/* It has no rows if the file has no whole column. */
static Column pick_column(uint64_t *dice, const uint8_t *bytes, size_t size) {
    Reader reader = {bytes, size, false};
    Column picked = {0};
    int32_t seen = 0;
    tf_take(&reader, FILE_LEAD);
    tf_take(&reader, tf_take_u32(&reader));
    while (!reader.is_short) {
        const uint32_t table = tf_take_u32(&reader);
        const uint32_t rows = tf_take_u32(&reader);
        for (uint32_t columns = tf_take_u32(&reader); columns > 0 && !reader.is_short; columns--) {
            const FieldKind kind = kind_of(table, tf_take_u32(&reader));
            const size_t cell_size = kind == FIELD_REAL || kind == FIELD_MARK || kind == FIELD_SPAN ? 8 : 4;
            const Column column = {size - reader.left, cell_size, (int32_t)rows, kind == FIELD_REAL};
            if (tf_take(&reader, rows * cell_size) && roll_below(dice, ++seen) == 0) {
                picked = column;
            }
        }
    }
    return picked;
}

void forge_cell(uint64_t *dice, uint8_t *bytes, size_t size) {
    const Column column = pick_column(dice, bytes, size);
    if (column.rows == 0) {
        return;
    }
    uint8_t *cell = bytes + column.start + (size_t)roll_below(dice, column.rows) * column.cell_size;
    if (roll_below(dice, 3) == 0) { /* what another row holds is likely to be in range */
        memmove(cell, bytes + column.start + (size_t)roll_below(dice, column.rows) * column.cell_size,
                column.cell_size);
    } else if (column.is_real) {
        forge_real(dice, cell);
    } else {
        forge_whole(dice, cell + roll(dice) % (column.cell_size / 4) * 4, 4);
    }
}
