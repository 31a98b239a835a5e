/* Hashes and random streams. Stored worlds and replays depend on every bit of the streams. */
#ifndef TFAAI_RANDOM_H
#define TFAAI_RANDOM_H

#include "platform.h"

#define FNV_START 2166136261U
#define SQUAD_SEED 0x53514144U /* stands where an agent has its genome's seed */

/* 32-bit FNV-1a, going on from `state`. */
uint32_t tf_fnv1a(uint32_t state, const void *bytes, size_t size);
/* Folds `name=0.5000;` into a genome's seed. The gene, from 0 to 1, is rounded as JavaScript's toFixed(4) does. */
uint32_t tf_fold_gene(uint32_t seed, const char *name, double gene);
/* The first state of a stream: the genome's seed mixed with the low and high words of a seed, and then an id. */
uint32_t tf_stream_start(uint32_t genome_seed, uint64_t seed, uint32_t id);

/* Advances a Mulberry32 stream, and returns its next number. */
static inline uint32_t next_random(uint32_t *stream) {
    const uint32_t state = *stream += 0x6D2B79F5U;
    uint32_t word = (state ^ state >> 15) * (state | 1);
    word ^= word + (word ^ word >> 7) * (word | 61);
    return word ^ word >> 14;
}

/* These two tell things apart within one run, and are never stored. */
static inline uint64_t hash_pair(uint64_t one, uint64_t other) {
    uint64_t mixed = (one ^ one >> 32) * UINT64_C(0x9E3779B97F4A7C15) + other;
    mixed = (mixed ^ mixed >> 31) * UINT64_C(0xBF58476D1CE4E5B9);
    return mixed ^ mixed >> 29;
}

/* Where the search for a candidate's id starts, in a hash table of that size. */
static inline size_t first_slot(double id, size_t size) {
    return (size_t)((hash_pair(tf_bits(id + 0.0), 0) >> 32) * (uint64_t)size >> 32);
}

uint64_t tf_hash_bytes(const void *bytes, size_t size);

#endif
