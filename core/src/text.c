#include "text.h"

#include <stdarg.h>

#define DIGITS 10

size_t tf_text_size(const char *text) {
    size_t size = 0;
    while (text[size]) {
        size++;
    }
    return size;
}

int tf_compare_texts(const char *one, const char *other) {
    while (*one && *one == *other) {
        one++;
        other++;
    }
    return (unsigned char)*one - (unsigned char)*other;
}

/* The size of the character that starts here, or 0 if none does. */
static size_t character_size(const unsigned char *bytes, size_t left) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80) {
        return 1;
    }
    const size_t size = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > left) {
        return 0;
    }
    uint32_t code = bytes[0] & (0x7FU >> size);
    for (size_t at = 1; at < size; at++) {
        if ((bytes[at] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[at] & 0x3FU);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    const bool is_zero = size == 2 && code == 0;
    return is_zero || (code >= least[size] && code <= 0x10FFFF && !is_surrogate) ? size : 0;
}

bool tf_is_utf8(const unsigned char *bytes, size_t size) {
    for (size_t at = 0; at < size;) {
        const size_t step = character_size(bytes + at, size - at);
        if (step == 0) {
            return false;
        }
        at += step;
    }
    return true;
}

typedef struct Pen {
    char *at;
    char *end; /* the place of the last zero */
} Pen;

static void put_character(Pen *pen, char character) {
    if (pen->at < pen->end) {
        *pen->at++ = character;
    }
}

static void put_text(Pen *pen, const char *text) {
    while (*text) {
        put_character(pen, *text++);
    }
}

static void put_whole(Pen *pen, long long number) {
    char digits[20];
    int count = 0;
    unsigned long long rest = number < 0 ? 0 - (unsigned long long)number : (unsigned long long)number;
    if (number < 0) {
        put_character(pen, '-');
    }
    do {
        digits[count++] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    while (count) {
        put_character(pen, digits[--count]);
    }
}

/* The first DIGITS digits of a finite number above 0. Returns the power of ten of the first. */
static int find_digits(double number, char *digits) {
    int power = 0;
    for (; number >= 10.0; power++) {
        number /= 10.0;
    }
    for (; number < 1.0; power--) {
        number *= 10.0;
    }
    uint64_t rest = (uint64_t)(number * 1e9 + 0.5); /* NOLINT(bugprone-incorrect-roundings): it is positive */
    if (rest >= UINT64_C(10000000000)) {
        rest /= 10;
        power++;
    }
    for (int place = DIGITS - 1; place >= 0; place--) {
        digits[place] = (char)('0' + rest % 10);
        rest /= 10;
    }
    return power;
}

static void put_positive(Pen *pen, double number) {
    char digits[DIGITS];
    const int power = find_digits(number, digits);
    const bool is_plain = power >= -4 && power < DIGITS;
    const int point = is_plain ? power : 0; /* the place of the digit before the point */
    int last = DIGITS - 1;
    while (last > point && last > 0 && digits[last] == '0') {
        last--;
    }
    for (int place = point < 0 ? point : 0; place <= last; place++) {
        put_character(pen, (char)(place < 0 ? '0' : digits[place]));
        if (place == point && place < last) {
            put_character(pen, '.');
        }
    }
    if (!is_plain) {
        put_text(pen, power < 0 ? "e" : "e+");
        put_whole(pen, power);
    }
}

static void put_real(Pen *pen, double number) {
    if (number < 0.0) {
        put_character(pen, '-');
        number = -number;
    }
    if (number > 0.0 && number <= DBL_MAX) {
        put_positive(pen, number);
    } else if (number == 0.0) {
        put_character(pen, '0');
    } else {
        put_text(pen, number > 0.0 ? "inf" : "nan");
    }
}

void tf_explain(tfaai_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    Pen pen = {error->message, error->message + sizeof error->message - 1};
    va_list values;
    va_start(values, format);
    for (; *format; format++) {
        if (*format != '%') {
            put_character(&pen, *format);
            continue;
        }
        switch (*++format) {
        case 's':
            put_text(&pen, va_arg(values, const char *));
            break;
        case 'g':
            put_real(&pen, va_arg(values, double));
            break;
        case 'l':
            format += 2;
            put_whole(&pen, va_arg(values, long long));
            break;
        default:
            put_whole(&pen, va_arg(values, int));
        }
    }
    va_end(values);
    if (pen.at == pen.end) { /* it was cut short, perhaps within a character */
        while (pen.at > error->message && (pen.at[-1] & 0xC0) == 0x80) {
            pen.at--;
        }
        pen.at -= pen.at > error->message && (pen.at[-1] & 0x80);
    }
    *pen.at = '\0';
}
