/* A libFuzzer target for the reader of snapshots. */
#include "forging.h"
#include "playing.h"
#include "snapshot.h"

#include <string.h>

typedef struct Stretch {
    uint8_t *bytes;
    size_t size;
} Stretch;

int LLVMFuzzerInitialize(int *count, char ***words) {
    (void)count;
    (void)words;
    load_originals();
    return 0;
}

/* The first .tfb in the bytes. Where there is none, it is empty and lies at their end. */
static Stretch find_brain(uint8_t *bytes, size_t size) {
    for (size_t at = sizeof(StoredCohort); at + FILE_LEAD < size; at++) {
        if (bytes[at] == BRAIN_MAGIC[0] && memcmp(bytes + at, BRAIN_MAGIC, 8) == 0) {
            StoredCohort stored;
            memcpy(&stored, bytes + at - sizeof stored, sizeof stored);
            return (Stretch){bytes + at, stored.brain_size <= size - at ? stored.brain_size : 0};
        }
    }
    return (Stretch){bytes + size, 0};
}

/* Most of a small snapshot is its brain, but most changes should fall on its state. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    uint64_t dice = seed;
    const Stretch brain = find_brain(bytes, size);
    const size_t lead = (size_t)(brain.bytes - bytes);
    const int32_t choice = roll_below(&dice, 16);
    if (choice == 0) {
        size = LLVMFuzzerMutate(bytes, size, room);
    } else if (choice == 1) {
        forge_number(&dice, bytes, lead);
    } else if (choice == 2) {
        forge_cell(&dice, brain.bytes, brain.size);
        mend_checksum(brain.bytes, brain.size);
    } else {
        forge_number(&dice, brain.bytes + brain.size, size - lead - brain.size);
    }
    mend_checksum(bytes, size);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Heap heap;
    Host host = begin_play(&heap);
    const size_t empty_size = tfaai_snapshot_size(host.world);
    if (tfaai_restore(host.world, bytes, size) == TFAAI_OK) {
        tfaai_brain *brain = tfaai_world_brain(host.world, 0);
        play_frame(&host, 0.1);
        spawn_squad(&host, brain, 1);
        play_world(&host);
    } else {
        CHECK(*tfaai_message(host.world) && tfaai_snapshot_size(host.world) == empty_size);
    }
    end_play(&host, &heap);
    return 0;
}
