/* Writes snapshots. */
#include "snapshot.h"

#include "checksum.h"

static size_t text_size_of(const tfaai_key_info *key) {
    size_t size = tf_text_size(key->name) + 1;
    for (int32_t at = 0; at < key->value_count; at++) {
        size += tf_text_size(key->values[at]) + 1;
    }
    return size;
}

static size_t stored_size_of(const Rows *rows) {
    return (size_t)(rows->count - rows->absent) * tf_stored_row_size(rows);
}

size_t tfaai_snapshot_size(const tfaai_world *world) {
    if (!world) {
        return 0;
    }
    size_t size = FILE_LEAD + sizeof(SnapshotHeader) + FILE_TAIL;
    for (int32_t number = 0; number < ITEM_COUNT(world->keys, WorldKey); number++) {
        size += sizeof(StoredKey) + text_size_of(ITEMS(world->keys, WorldKey)[number].info);
    }
    for (int32_t number = 0; number < cohort_count(world); number++) {
        const Cohort *cohort = cohort_at(world, number);
        size += sizeof(StoredCohort) + cohort->brain->size + stored_size_of(&cohort->squads) +
                stored_size_of(&cohort->agents);
        for (int32_t at = 0; at < ITEM_COUNT(cohort->offerings, Offering); at++) {
            const Offering *offering = &ITEMS(cohort->offerings, Offering)[at];
            size += sizeof(StoredOffer) + (size_t)offering->offer->count * sizeof(double) +
                    cells_size(cohort->brain, offering->target, offering->offer->count);
        }
    }
    return size;
}

static void put_next(unsigned char **end, const void *bytes, size_t size) {
    tf_copy(*end, bytes, size);
    *end += size;
}

static void put_key(unsigned char **end, const WorldKey *key) {
    const tfaai_key_info *info = key->info;
    const StoredKey stored = {
        .low = info->low,
        .high = info->high,
        .initial = info->initial,
        .value = key->value,
        .type = info->type,
        .writer = info->writer,
        .value_count = (uint32_t)info->value_count,
        .text_size = (uint32_t)text_size_of(info),
    };
    put_next(end, &stored, sizeof stored);
    put_next(end, info->name, tf_text_size(info->name) + 1);
    for (int32_t at = 0; at < info->value_count; at++) {
        put_next(end, info->values[at], tf_text_size(info->values[at]) + 1);
    }
}

static void put_rows(unsigned char **end, const Rows *rows) {
    for (int32_t row = 0; row < rows->count; row++) {
        put_next(end, &rows->members[row], STORED_MEMBER_SIZE);
    }
    for (int array = ARRAY_members + 1; array < STORED_ARRAYS; array++) {
        put_next(end, rows->arrays[array].bytes, (size_t)rows->count * rows->arrays[array].row_size);
    }
    for (int32_t column = 0; column < rows->columns; column++) {
        put_next(end, column_of(rows, column), (size_t)rows->count * sizeof(double));
    }
}

static void put_offers(unsigned char **end, const Cohort *cohort, int32_t number) {
    for (int32_t at = 0; at < ITEM_COUNT(cohort->offerings, Offering); at++) {
        const Offering *offering = &ITEMS(cohort->offerings, Offering)[at];
        const StoredOffer stored = {(uint32_t)number, offering->squad, offering->target, offering->offer->count};
        put_next(end, &stored, sizeof stored);
        put_next(end, offering->offer->ids, (size_t)stored.count * sizeof(double));
        put_next(end, offering->offer->cells, cells_size(cohort->brain, stored.target, stored.count));
    }
}

tfaai_status tfaai_snapshot(tfaai_world *world, void *bytes, size_t room) {
    NEED(world, bytes);
    const size_t size = tfaai_snapshot_size(world);
    const uint32_t version = SNAPSHOT_VERSION;
    if (room < size) {
        return REFUSE(world, "The snapshot takes %lld bytes, not %lld.", (long long)size, (long long)room);
    }
    SnapshotHeader header = {
        .seed = world->options.seed,
        .clock = world->clock,
        .keys = (uint32_t)ITEM_COUNT(world->keys, WorldKey),
        .brains = (uint32_t)cohort_count(world),
    };
    unsigned char *end = bytes;
    tf_copy(header.next_ids, world->next_ids, sizeof header.next_ids);
    tf_tidy(world);
    put_next(&end, SNAPSHOT_MAGIC, 8);
    put_next(&end, &version, sizeof version);
    put_next(&end, &header, sizeof header);
    for (uint32_t number = 0; number < header.keys; number++) {
        put_key(&end, &ITEMS(world->keys, WorldKey)[number]);
    }
    for (int32_t number = 0; number < cohort_count(world); number++) {
        const Cohort *cohort = cohort_at(world, number);
        const StoredCohort stored = {(uint32_t)cohort->brain->size, (uint32_t)cohort->squads.count,
                                     (uint32_t)cohort->agents.count};
        put_next(&end, &stored, sizeof stored);
        put_next(&end, cohort->brain->bytes, cohort->brain->size);
        put_rows(&end, &cohort->squads);
        put_rows(&end, &cohort->agents);
    }
    for (int32_t number = 0; number < cohort_count(world); number++) {
        put_offers(&end, cohort_at(world, number), number);
    }
    const uint32_t checksum = tf_crc32(bytes, size - FILE_TAIL);
    put_next(&end, &checksum, sizeof checksum);
    return TFAAI_OK;
}

void tf_digest_of(const void *snapshot, size_t size, char digest[33]) {
    static const char digits[] = "0123456789abcdef";
    unsigned char hash[32];
    tf_sha256(snapshot, size, hash);
    for (size_t at = 0; at < 16; at++) {
        digest[2 * at] = digits[hash[at] >> 4];
        digest[2 * at + 1] = digits[hash[at] & 15];
    }
    digest[32] = '\0';
}

tfaai_status tfaai_digest(tfaai_world *world, char digest[33]) {
    NEED(world, digest);
    const size_t size = tfaai_snapshot_size(world);
    void *bytes = tf_allocate(ALLOCATOR(world), size);
    if (!bytes) {
        return OUT_OF_MEMORY(&world->error);
    }
    const tfaai_status status = tfaai_snapshot(world, bytes, size);
    tf_digest_of(bytes, size, digest);
    tf_release(ALLOCATOR(world), bytes);
    return status;
}
