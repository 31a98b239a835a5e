#include "checksum.h"

/* x^300 + x^155 + x^117 + x^89 + 1 is a multiple of CRC-32's polynomial, and so are its powers of two. To divide by it
 * is to XOR each unit into the four that lie these distances on, which needs no table and runs on vectors. That leaves
 * 300 units with the CRC of the whole. Units are first 8 bytes, and then single ones. */
#define NEAREST 145
#define SECOND 183
#define THIRD 211
#define FURTHEST 300
#define WINDOW 8192

/* Adds to each byte of out[0..size) what the bytes before it pass on. */
TF_INLINE void carry(unsigned char *out, const unsigned char *in, size_t size, size_t unit) {
    for (size_t at = 0; at < size; at++) {
        const unsigned char *here = out + at;
        const unsigned char near = *(here - NEAREST * unit) ^ *(here - SECOND * unit);
        out[at] = in[at] ^ near ^ *(here - THIRD * unit) ^ *(here - FURTHEST * unit);
    }
}

/* Takes more than FURTHEST units, XORs `lead` into the first four bytes, and leaves FURTHEST units in `rest`. */
TF_INLINE void shorten(const unsigned char *bytes, size_t size, uint32_t lead, size_t unit, unsigned char *rest) {
    unsigned char window[FURTHEST * 8 + WINDOW];
    const size_t kept = FURTHEST * unit;
    const size_t divided = size - kept;
    unsigned char *fresh = window + kept;
    tf_zero(window, kept);
    for (size_t done = 0; done < divided;) {
        size_t part = divided - done < WINDOW ? divided - done : WINDOW;
        part = lead ? 4 : part;
        carry(fresh, bytes + done, part, unit);
        for (size_t at = 0; lead; at++, lead >>= 8) {
            fresh[at] ^= (unsigned char)lead;
        }
        tf_move(window, window + part, kept);
        done += part;
    }
    tf_zero(fresh, kept); /* the rest passes nothing on */
    for (size_t at = 0; at < kept; at++) {
        const unsigned char near = window[at + (FURTHEST - NEAREST) * unit] ^ window[at + (FURTHEST - SECOND) * unit];
        rest[at] = bytes[divided + at] ^ near ^ window[at + (FURTHEST - THIRD) * unit] ^ window[at];
    }
}

static uint32_t divide(uint32_t remainder, const unsigned char *bytes, size_t size) {
    uint32_t nibbles[16];
    for (uint32_t nibble = 0; nibble < 16; nibble++) {
        nibbles[nibble] = nibble;
        for (int bit = 0; bit < 4; bit++) {
            nibbles[nibble] = nibbles[nibble] >> 1 ^ (nibbles[nibble] & 1 ? 0xEDB88320U : 0);
        }
    }
    for (size_t at = 0; at < size; at++) {
        remainder ^= bytes[at];
        remainder = remainder >> 4 ^ nibbles[remainder & 15];
        remainder = remainder >> 4 ^ nibbles[remainder & 15];
    }
    return remainder;
}

uint32_t tf_crc32(const void *bytes, size_t size) {
    unsigned char words[FURTHEST * 8];
    unsigned char singles[FURTHEST];
    uint32_t lead = UINT32_MAX;
    if (size >= sizeof words + 4) {
        shorten(bytes, size, lead, 8, words);
        bytes = words;
        size = sizeof words;
        lead = 0;
    }
    if (size >= sizeof singles + 4) {
        shorten(bytes, size, lead, 1, singles);
        bytes = singles;
        size = sizeof singles;
        lead = 0;
    }
    return ~divide(lead, bytes, size);
}

static uint32_t rotate(uint32_t word, int bits) {
    return word >> bits | word << (32 - bits);
}

/* The first 32 bits after the point of a square or cube root. None of those that SHA-256 takes is near a rounding. */
static uint32_t root_bits(int number, bool is_cube) {
    double root = tf_sqrt(number);
    for (int round = 0; is_cube && round < 12; round++) {
        root -= (root - number / (root * root)) / 3.0;
    }
    return (uint32_t)(uint64_t)(root * 0x1p32);
}

/* FIPS 180-4 takes its first state and its constants from the roots of the first primes. */
static void find_constants(uint32_t state[8], uint32_t constants[64]) {
    for (int number = 2, found = 0; found < 64; number++) {
        int divisor = 2;
        while (divisor * divisor <= number && number % divisor != 0) {
            divisor++;
        }
        if (divisor * divisor > number) {
            if (found < 8) {
                state[found] = root_bits(number, false);
            }
            constants[found++] = root_bits(number, true);
        }
    }
}

static void hash_block(uint32_t state[8], const uint32_t constants[64], const unsigned char *block) {
    uint32_t words[64];
    for (int at = 0; at < 16; at++, block += 4) {
        words[at] = (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 | block[3];
    }
    for (int at = 16; at < 64; at++) {
        const uint32_t early = words[at - 15];
        const uint32_t late = words[at - 2];
        words[at] = words[at - 16] + words[at - 7] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) +
                    (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
    uint32_t v[8];
    tf_copy(v, state, sizeof v);
    for (int at = 0; at < 64; at++) {
        const uint32_t first = v[7] + (rotate(v[4], 6) ^ rotate(v[4], 11) ^ rotate(v[4], 25)) +
                               ((v[4] & v[5]) ^ (~v[4] & v[6])) + constants[at] + words[at];
        const uint32_t second =
            (rotate(v[0], 2) ^ rotate(v[0], 13) ^ rotate(v[0], 22)) + ((v[0] & v[1]) ^ (v[2] & (v[0] ^ v[1])));
        v[7] = v[6];
        v[6] = v[5];
        v[5] = v[4];
        v[4] = v[3] + first;
        v[3] = v[2];
        v[2] = v[1];
        v[1] = v[0];
        v[0] = first + second;
    }
    for (int at = 0; at < 8; at++) {
        state[at] += v[at];
    }
}

void tf_sha256(const void *bytes, size_t size, unsigned char digest[32]) {
    uint32_t state[8];
    uint32_t constants[64];
    find_constants(state, constants);
    const size_t whole = size - size % 64;
    for (size_t at = 0; at < whole; at += 64) {
        hash_block(state, constants, (const unsigned char *)bytes + at);
    }
    unsigned char tail[128] = {0};
    const size_t tail_size = size % 64 < 56 ? 64 : 128;
    tf_copy(tail, (const unsigned char *)bytes + whole, size % 64);
    tail[size % 64] = 0x80;
    for (size_t at = 0; at < 8; at++) {
        tail[tail_size - 1 - at] = (unsigned char)((uint64_t)size * 8 >> 8 * at);
    }
    for (size_t at = 0; at < tail_size; at += 64) {
        hash_block(state, constants, tail + at);
    }
    for (int at = 0; at < 32; at++) {
        digest[at] = (unsigned char)(state[at / 4] >> (24 - 8 * (at % 4)));
    }
}
