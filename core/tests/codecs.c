/* codecs FILE SIZE...   For that many of the file's first bytes, prints their CRC-32, SHA-256 and zlib stream. */
#include "checks.h"
#include "checksum.h"
#include "deflate.h"

#include <stdio.h>
#include <stdlib.h>

static void print_bytes(const unsigned char *bytes, size_t size) {
    putchar(' ');
    for (size_t at = 0; at < size; at++) {
        putchar("0123456789abcdef"[bytes[at] >> 4]);
        putchar("0123456789abcdef"[bytes[at] & 15]);
    }
}

int main(int count, char **words) {
    CHECK(count > 2);
    const File file = read_file(words[1]);
    Heap heap = {0};
    const tfaai_allocator allocator = allocator_of(&heap);
    for (int at = 2; at < count; at++) {
        const size_t size = strtoul(words[at], NULL, 10);
        CHECK(size <= file.size);
        unsigned char *bytes = ZEROS(unsigned char, size);
        unsigned char hash[32];
        Buffer stream = {.allocator = &allocator};
        tf_copy(bytes, file.bytes, size);
        tf_sha256(bytes, size, hash);
        tf_deflate(&stream, bytes, size);
        CHECK(!stream.has_failed);
        printf("%08x", (unsigned)tf_crc32(bytes, size));
        print_bytes(hash, sizeof hash);
        print_bytes(stream.bytes, stream.size);
        putchar('\n');
        tf_free_buffer(&stream);
        free(bytes);
    }
    free(file.bytes);
    return 0;
}
