/* Strings and the messages of errors, without the C library. */
#ifndef TFAAI_TEXT_H
#define TFAAI_TEXT_H

#include "platform.h"
#include "tfaai.h"

size_t tf_text_size(const char *text);
/* Below 0, 0 or above 0, by bytes. */
int tf_compare_texts(const char *one, const char *other);
/* Whether the bytes are UTF-8, where C0 80 stands for a zero. */
bool tf_is_utf8(const unsigned char *bytes, size_t size);

/* Writes the message, if `error` is not NULL. It knows %s, %d, %lld and %g, which gives up to ten digits. */
void tf_explain(tfaai_error *error, const char *format, ...) TF_PRINTS(2, 3);

/* Writes the message, and gives the status. */
#define FAIL(error, status, ...) (tf_explain(error, __VA_ARGS__), (tfaai_status)(status))
#define OUT_OF_MEMORY(error) FAIL(error, TFAAI_NO_MEMORY, "There is not enough memory. Nothing was changed.")

/* Returns the status of a call that failed. */
#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const tfaai_status tried = (call);                                                                             \
        if (tried != TFAAI_OK) {                                                                                       \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

#endif
