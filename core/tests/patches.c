/* patches EDIT SNAPSHOT...   Reloads the edit into each saved world, and opens each with it, once for each allocation
 * that this makes, which then fails. Prints the number of failures and of losses.
 */
#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef tfaai_status Patch(tfaai_world *world, tfaai_brain *edit, File save);

static tfaai_status reload(tfaai_world *world, tfaai_brain *edit, File save) {
    (void)save;
    return tfaai_reload(world, edit, tfaai_world_brain(world, 0));
}

static tfaai_status open_patched(tfaai_world *world, tfaai_brain *edit, File save) {
    return tfaai_restore_patched(world, save.bytes, save.size, &edit, 1);
}

static int32_t count_losses(tfaai_world *world) {
    int32_t count = 0;
    CHECK(tfaai_losses(world, NULL, 0, &count) == TFAAI_OK);
    tfaai_loss *losses = ZEROS(tfaai_loss, count);
    CHECK(tfaai_losses(world, losses, count, &count) == TFAAI_OK);
    for (int32_t at = 0; at < count; at++) {
        CHECK(strstr(losses[at].message, losses[at].name) && strlen(losses[at].brain) > 0);
    }
    free(losses);
    return count;
}

/* Refuses the call's nth allocation, and makes the call again if it failed. Returns whether it did. */
static bool patch_once(Patch *patch, tfaai_brain *edit, File save, size_t nth, char digest[33], int32_t *losses) {
    Heap heap = {0};
    Host host = {0};
    char before[33];
    CALL(&host, tfaai_create_world(&(tfaai_options){.allocator = allocator_of(&heap)}, &host.world, NULL));
    CALL(&host, tfaai_restore(host.world, save.bytes, save.size));
    CALL(&host, tfaai_digest(host.world, before));
    heap.first_refused = heap.last_refused = nth ? heap.allocations + nth : 0;
    const tfaai_status status = patch(host.world, edit, save);
    heap.first_refused = heap.last_refused = 0;
    if (status != TFAAI_OK) {
        CHECK(status == TFAAI_NO_MEMORY && strstr(tfaai_message(host.world), "memory"));
        CALL(&host, tfaai_digest(host.world, digest));
        CHECK(strcmp(before, digest) == 0 && count_losses(host.world) == 0);
        CALL(&host, patch(host.world, edit, save));
    }
    *losses = count_losses(host.world);
    for (int32_t frame = 0; frame < 2; frame++) {
        play_frame(&host, 0.1);
    }
    CALL(&host, tfaai_digest(host.world, digest));
    tfaai_destroy_world(host.world);
    CHECK(heap.held == 0);
    return heap.refusals > 0;
}

int main(int count, char **words) {
    Patch *const patches[] = {reload, open_patched};
    size_t failures = 0;
    int32_t all_losses = 0;
    CHECK(count > 2);
    tfaai_brain *edit = read_brain(words[1]);
    for (int word = 2; word < count; word++) {
        const File save = read_file(words[word]);
        for (int32_t at = 0; at < COUNT_OF(patches); at++) {
            char expected[33];
            char digest[33];
            int32_t expected_losses = 0;
            int32_t losses = 0;
            patch_once(patches[at], edit, save, 0, expected, &expected_losses);
            for (size_t nth = 1; patch_once(patches[at], edit, save, nth, digest, &losses); nth++) {
                CHECK(strcmp(digest, expected) == 0 && losses == expected_losses);
                failures++;
            }
            all_losses += expected_losses;
        }
        free(save.bytes);
    }
    tfaai_release_brain(edit);
    printf("%zu %d\n", failures, (int)all_losses);
    return 0;
}
