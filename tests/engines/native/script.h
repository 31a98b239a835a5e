/* Reads the scripts of ../scripts.py, and compares their fields, for runner.c and runner.cpp. */
#ifndef SCRIPT_H
#define SCRIPT_H

#include "tfaai.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Run as `RUNNER LIST FOLDER`, where the file LIST has a script's path on each line. `end` follows each script. */
int run_scripts(int count, char **words, void (*run_line)(const char *word), void (*end)(void));

/* Reports the script and the line, and exits. */
void give_up(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));

int32_t fields_left(void);
const char *peek_field(void);
const char *next_field(void);
/* NULL for null. */
const char *next_text(void);
/* A flag is 0 or 1, and null is TFAAI_NONE. */
double next_number(void);
int32_t next_int(void);
/* Reads a number or a point, and returns 1 or 3. */
int32_t next_numbers(double numbers[3]);
tfaai_scope next_who(int32_t *id);
/* Each lives until the next call of either. */
const char *next_brain_path(void);
const char *next_file_path(void);

/* Each reads the next field, and gives up unless it is what was found. */
void expect_name(const char *found);
void expect_text(const char *found); /* NULL or "" for null */
void expect_flag(bool found);
void expect_numbers(const double *found, int32_t count);
void expect_number(double found);
void expect_who(tfaai_handle found);

/* Free what these return. A file's bytes are followed by a zero. */
void *allocate(size_t count, size_t size);
char *read_file(const char *path, size_t *size);
void write_file(const char *path, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
