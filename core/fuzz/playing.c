#include "playing.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define MOST_ORIGINALS 32
#define MOST_MEMORY ((size_t)16 << 20)

static tfaai_brain *originals[MOST_ORIGINALS];
static size_t original_count;

void load_originals(void) {
    const char *pattern = getenv("FUZZ_BRAINS");
    glob_t found;
    CHECK(pattern && glob(pattern, 0, NULL, &found) == 0 && found.gl_pathc <= MOST_ORIGINALS);
    for (original_count = 0; original_count < found.gl_pathc; original_count++) {
        originals[original_count] = read_brain(found.gl_pathv[original_count]);
    }
    globfree(&found);
}

/* The one of the same name, or else the first. */
static tfaai_brain *original_of(const tfaai_brain *brain) {
    for (size_t at = 0; at < original_count; at++) {
        if (strcmp(tfaai_describe_brain(originals[at]).name, tfaai_describe_brain(brain).name) == 0) {
            return originals[at];
        }
    }
    return originals[0];
}

static bool accept_refusal(Host *host) {
    CHECK(host->status == TFAAI_OK || *tfaai_message(host->world));
    return false;
}

Host begin_play(Heap *heap) {
    Host host = {.judge = accept_refusal};
    *heap = (Heap){.most_held = MOST_MEMORY};
    CHECK(tfaai_create_world(&(tfaai_options){.allocator = allocator_of(heap)}, &host.world, NULL) == TFAAI_OK);
    return host;
}

/* A forged brain may work out values that no snapshot may hold. Accepted or not, the state must stay the same. */
static void roll_back(Host *host) {
    const File before = take_snapshot(host);
    CALL(host, tfaai_restore(host->world, before.bytes, before.size));
    const File after = take_snapshot(host);
    CHECK(after.size == before.size && memcmp(after.bytes, before.bytes, after.size) == 0);
    free(before.bytes);
    free(after.bytes);
}

static void reload_and_back(Host *host) {
    tfaai_brain *brain = tfaai_world_brain(host->world, 0);
    if (brain) {
        tfaai_retain_brain(brain);
        CALL(host, tfaai_reload(host->world, original_of(brain), brain));
        play_frame(host, 0.3);
        CALL(host, tfaai_reload(host->world, brain, original_of(brain)));
        tfaai_release_brain(brain);
    }
}

static void remove_first(Host *host, tfaai_scope scope) {
    const Members members = list_members(host, TFAAI_EVERYONE, scope);
    if (members.count > 0) {
        CALL(host, tfaai_remove(host->world, members.items[0].handle));
    }
    free(members.items);
}

static void record_a_frame(Host *host) {
    const void *bytes = NULL;
    size_t size = 0;
    CALL(host, tfaai_start_recording(host->world));
    play_frame(host, 0.5);
    CALL(host, tfaai_take_recording(host->world, TFAAI_TAKE_LAST, &bytes, &size));
}

void play_world(Host *host) {
    static const double steps[] = {0.3, 0.0, 0.7, 2.0};
    read_everything(host);
    answer_requests(host);
    for (int32_t at = 0; at < COUNT_OF(steps); at++) {
        play_frame(host, steps[at]);
    }
    kill_and_respawn(host);
    reassign(host);
    roll_back(host);
    reload_and_back(host);
    play_frame(host, 0.3);
    read_everything(host);
    remove_first(host, TFAAI_AGENT);
    remove_first(host, TFAAI_CROWD);
    if (host->seen % 8 == 0) { /* to compress takes longer than all the rest */
        record_a_frame(host);
    }
    play_frame(host, 1e6);
}

void end_play(Host *host, const Heap *heap) {
    tfaai_destroy_world(host->world);
    CHECK(heap->held == 0);
}
