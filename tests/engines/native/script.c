#include "script.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const SCOPES[] = {"world", "squad", "agent", "crowd"};

static const char *script = "";
static const char *folder;
static int line_number;
static char *field; /* the next one. Each is ended by a zero. */
static int32_t left;
static char joined_path[4096];

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s:%d: ", script, line_number);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    fflush(stderr);
    _Exit(1);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        give_up("out of memory");
    }
    return memory;
}

char *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, 0, SEEK_END) != 0) {
        give_up("cannot open %s", path);
    }
    *size = (size_t)ftell(file);
    rewind(file);
    char *bytes = allocate(*size + 1, 1);
    if (fread(bytes, 1, *size, file) != *size || fclose(file) != 0) {
        give_up("cannot read %s", path);
    }
    return bytes;
}

void write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) {
        give_up("cannot write %s", path);
    }
}

int32_t fields_left(void) {
    return left;
}

const char *peek_field(void) {
    if (left == 0) {
        give_up("expected no more, but found more");
    }
    return field;
}

const char *next_field(void) {
    const char *text = peek_field();
    field += strlen(text) + 1;
    left--;
    return text;
}

const char *next_text(void) {
    const char *text = next_field();
    return text[0] == '\'' ? text + 1 : NULL;
}

int32_t next_numbers(double numbers[3]) {
    const char *text = next_field();
    if (text[0] == '\'') {
        give_up("expected %s, but found a number", text);
    }
    if (text[0] != '#') {
        numbers[0] = text[0] == 'n' ? TFAAI_NONE : text[0] == 't' ? 1 : (double)strtoll(text, NULL, 10);
        return 1;
    }
    const size_t count = strchr(text, ',') ? 3 : 1;
    for (size_t at = 0; at < count; at++) {
        const uint64_t bits = strtoull(text + 18 * at + 1, NULL, 16);
        memcpy(&numbers[at], &bits, sizeof bits);
    }
    return (int32_t)count;
}

double next_number(void) {
    double numbers[3];
    next_numbers(numbers);
    return numbers[0];
}

int32_t next_int(void) {
    return (int32_t)next_number();
}

tfaai_scope next_who(int32_t *id) {
    const char *text = next_field();
    for (int scope = TFAAI_WORLD; scope <= TFAAI_CROWD; scope++) {
        if (strncmp(text, SCOPES[scope], 5) == 0) {
            *id = scope == TFAAI_WORLD ? 0 : (int32_t)strtol(text + 6, NULL, 10);
            return (tfaai_scope)scope;
        }
    }
    give_up("%s names no one", text);
}

const char *next_brain_path(void) {
    const char *slash = strrchr(script, '/');
    snprintf(joined_path, sizeof joined_path, "%.*s%s", slash ? (int)(slash + 1 - script) : 0, script, next_field());
    return joined_path;
}

const char *next_file_path(void) {
    snprintf(joined_path, sizeof joined_path, "%s/%s", folder, next_field());
    return joined_path;
}

void expect_name(const char *found) {
    const char *expected = next_field();
    if (!found || strcmp(expected, found) != 0) {
        give_up("expected %s, but found %s", expected, found ? found : "nothing");
    }
}

void expect_text(const char *found) {
    const char *expected = next_field();
    found = found ? found : "";
    if (expected[0] == '\'' ? strcmp(expected + 1, found) != 0 : strcmp(expected, "null") != 0 || found[0]) {
        give_up("expected %s, but found '%s", expected, found);
    }
}

void expect_flag(bool found) {
    expect_name(found ? "true" : "false");
}

void expect_numbers(const double *found, int32_t count) {
    const char *text = peek_field();
    double expected[3];
    const bool is_whole = text[0] == '-' || (text[0] >= '0' && text[0] <= '9');
    if (next_numbers(expected) != count ||
        (is_whole ? expected[0] != found[0]
                  : text[0] != '#' || memcmp(expected, found, (size_t)count * sizeof(double)) != 0)) {
        give_up("expected %s (%.17g), but found %d number(s), from %.17g", text, expected[0], count, found[0]);
    }
}

void expect_number(double found) {
    expect_numbers(&found, 1);
}

void expect_who(tfaai_handle found) {
    char text[32];
    snprintf(text, sizeof text, "%s:%d", SCOPES[tfaai_scope_of(found)], tfaai_id_of(found));
    expect_name(text);
}

/* Ends the line at `*text` with a zero, and moves on to the next. */
static char *cut_line(char **text) {
    char *line = *text;
    char *end = strchr(line, '\n');
    if (!end) {
        give_up("the last line has no end");
    }
    *end = '\0';
    *text = end + 1;
    return line;
}

static void run_script(void (*run_line)(const char *word)) {
    size_t size = 0;
    char *text = read_file(script, &size);
    line_number = 0;
    for (char *rest = text; *rest;) {
        line_number++;
        field = cut_line(&rest);
        left = 1;
        for (char *tab = strchr(field, '\t'); tab; tab = strchr(tab + 1, '\t')) {
            *tab = '\0';
            left++;
        }
        run_line(next_field());
        if (left > 0) {
            give_up("expected %s, but found no more", field);
        }
    }
    free(text);
}

int run_scripts(int count, char **words, void (*run_line)(const char *word), void (*end)(void)) {
    if (count != 3) {
        give_up("Usage: runner LIST FOLDER");
    }
    folder = words[2];
    size_t size = 0;
    char *list = read_file(words[1], &size);
    int passed = 0;
    for (char *rest = list; *rest; passed++) {
        script = cut_line(&rest);
        run_script(run_line);
        end();
    }
    script = "";
    free(list);
    printf("%d passed\n", passed);
    return 0;
}
