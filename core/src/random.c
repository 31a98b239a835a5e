#include "random.h"

#include "text.h"

uint32_t tf_fnv1a(uint32_t state, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at++) {
        state = (state ^ ((const unsigned char *)bytes)[at]) * 16777619U;
    }
    return state;
}

/* The exact value times 10,000, with halves rounded up. That is its 53 bits times 625, shifted. */
static uint32_t ten_thousandths(double gene) {
    const uint64_t bits = tf_bits(gene);
    const uint64_t leading_one = UINT64_C(1) << 52;
    const uint64_t scaled = ((bits & (leading_one - 1)) | leading_one) * 625;
    const int shift = 1075 - 4 - (int)(bits >> 52 & 0x7FF);
    if (shift < 1 || shift > 63) {
        return 0;
    }
    return (uint32_t)((scaled + (UINT64_C(1) << (shift - 1))) >> shift);
}

uint32_t tf_fold_gene(uint32_t seed, const char *name, double gene) {
    char text[] = "=0.0000;";
    uint32_t rest = ten_thousandths(gene);
    for (int place = 6; place > 2; place--) {
        text[place] = (char)('0' + rest % 10);
        rest /= 10;
    }
    text[1] = (char)('0' + rest % 10);
    return tf_fnv1a(tf_fnv1a(seed, name, tf_text_size(name)), text, sizeof text - 1);
}

/* Folds a word into a state with MurmurHash3's finaliser. */
static uint32_t mix(uint32_t state, uint32_t word) {
    state = (state ^ word) + 0x9E3779B9U;
    state = (state ^ state >> 16) * 0x85EBCA6BU;
    state = (state ^ state >> 13) * 0xC2B2AE35U;
    return state ^ state >> 16;
}

uint32_t tf_stream_start(uint32_t genome_seed, uint64_t seed, uint32_t id) {
    return mix(mix(mix(genome_seed, (uint32_t)seed), (uint32_t)(seed >> 32)), id);
}

uint64_t tf_hash_bytes(const void *bytes, size_t size) {
    uint64_t hash = size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        tf_copy(&word, (const unsigned char *)bytes + at, size - at < 8 ? size - at : 8);
        hash = hash_pair(hash, word);
    }
    return hash;
}
