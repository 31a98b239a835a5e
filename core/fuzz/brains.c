/* A libFuzzer target for the reader of .tfb files. */
#include "forging.h"
#include "playing.h"

int LLVMFuzzerInitialize(int *count, char ***words) {
    (void)count;
    (void)words;
    load_originals();
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    uint64_t dice = seed;
    if (roll_below(&dice, 5) == 0) {
        size = LLVMFuzzerMutate(bytes, size, room);
    } else {
        forge_cell(&dice, bytes, size);
    }
    mend_checksum(bytes, size);
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Heap heap;
    Host host = begin_play(&heap);
    const tfaai_allocator allocator = allocator_of(&heap);
    tfaai_brain *brain = NULL;
    tfaai_error error = {""};
    if (tfaai_load_brain(bytes, size, &allocator, &brain, &error) == TFAAI_OK) {
        spawn_squad(&host, brain, 3);
        spawn_crowd(&host, brain, 2, 2);
        tfaai_release_brain(brain);
        play_world(&host);
    } else {
        CHECK(!brain && *error.message);
    }
    end_play(&host, &heap);
    return 0;
}
