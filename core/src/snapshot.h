/* The bytes of a snapshot. Numbers are little-endian, and nothing is padded or aligned.
 *
 *     file       "TFAAISNP", u32 version, a SnapshotHeader, its world keys, its brains, its offers, u32 CRC-32 of all
 * before it world key  a StoredKey, and then its name and its tag's values, each ended by a zero. They come in order of
 * name. brain      a StoredCohort, the bytes of its .tfb, its squads, and its agents. They come in order of first
 * squad. rows       each array of ROW_ARRAYS in turn, and then the keys, column by column offer      a StoredOffer, its
 * ids, and its cells. They come brain by brain, in order of squad and target.
 *
 * Crowds follow from the squads that name them. Version 1 is read by the Python package, which has to compile its
 * brains.
 */
#ifndef TFAAI_SNAPSHOT_H
#define TFAAI_SNAPSHOT_H

#include "offers.h"
#include "reader.h"
#include "world.h"

#define SNAPSHOT_MAGIC "TFAAISNP"
#define SNAPSHOT_VERSION 2

typedef struct SnapshotHeader {
    uint64_t seed;
    Clock clock;
    int32_t next_ids[4]; /* by tfaai_scope; the first is 0 */
    uint32_t keys, brains;
} SnapshotHeader;

typedef struct StoredKey {
    double low, high, initial, value;
    uint32_t type, writer, value_count, text_size;
} StoredKey;

typedef struct StoredCohort {
    uint32_t brain_size, squads, agents;
} StoredCohort;

/* By a squad, or with NONE by the world. */
typedef struct StoredOffer {
    uint32_t brain;
    int32_t squad, target, count;
} StoredOffer;

_Static_assert(sizeof(StoredOffer) == 16 && sizeof(SnapshotHeader) == 56 && sizeof(StoredKey) == 48 &&
                   sizeof(StoredCohort) == 12,
               "stored structs have no padding");

/* Of an offer's cells. */
static inline size_t cells_size(const Brain *brain, int32_t target, int32_t count) {
    return size_times((size_t)count * sizeof(double), (size_t)brain->target_facts[target].info.key_count);
}

void tf_digest_of(const void *snapshot, size_t size, char digest[33]);

/* soundness.c. NULL if the cohort's state is safe to step, and else what is out of range. It must have no gaps. */
const char *tf_state_fault(const Cohort *cohort, const int32_t *next_ids);
bool tf_is_sound_offer(const Offer *offer, const Brain *brain, int32_t target);

#endif
