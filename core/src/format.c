/* Turns the lists of format.h into data. */
#include "format.h"

#define REAL_BOUNDS(low, high) 0, 0, 0
#define MARK_BOUNDS(low, high) 0, 0, 0
#define WHOLE_BOUNDS(low, high) 0, low, high
#define ROW_BOUNDS(table, unused) TABLE_##table, 0, 0
#define MAYBE_BOUNDS(table, unused) TABLE_##table, -1, 0
#define LINK_BOUNDS(table, unused) TABLE_##table, -1, 0
#define SPAN_BOUNDS(table, unused) TABLE_##table, 0, 0

#define DESCRIBE_FIELD(kind, number, name, low, high)                                                                  \
    {#name, FIELD_##kind, number, kind##_BOUNDS(low, high), offsetof(Row, name)},

#define DESCRIBE_TABLE(number, NAME, member, Struct, most)                                                             \
    case number: {                                                                                                     \
        typedef Struct Row;                                                                                            \
        static const FieldFormat fields[] = {NAME##_FIELDS(DESCRIBE_FIELD)};                                           \
        return (TableFormat){#NAME, most, (int32_t)(sizeof fields / sizeof fields[0]), sizeof(Row), fields};           \
    }

TableFormat tf_table_format(int32_t table) {
    switch (table) {
        BRAIN_TABLES(DESCRIBE_TABLE)
        GRAPH_TABLES(DESCRIBE_TABLE)
    default:
        return (TableFormat){0};
    }
}
