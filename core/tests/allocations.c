/* allocations failing BRAIN EDIT   Plays a history once for each of its allocations, which then fails.
 * allocations warm BRAIN           Counts the allocations of steps in a world that has stopped growing.
 */
#include "history.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_CALLS 20000
#define MOST_LISTED 4096

typedef struct Trial {
    Heap heap;
    uint64_t *marks; /* of the world before each call, when nothing fails */
    bool is_first;   /* fills those */
    int32_t calls;
    size_t failed_calls;
} Trial;

static uint64_t mark_members(tfaai_world *world, uint64_t mark, tfaai_scope scope) {
    tfaai_member *members = ZEROS(tfaai_member, MOST_LISTED);
    int32_t count = 0;
    CHECK(tfaai_members(world, TFAAI_EVERYONE, scope, members, MOST_LISTED, &count) == TFAAI_OK);
    CHECK(count <= MOST_LISTED);
    for (int32_t at = 0; at < count; at++) {
        CHECK(tfaai_describe(world, members[at].handle, &members[at]) == TFAAI_OK);
        mark = hash_more(mark, &members[at].handle, sizeof members[at].handle);
    }
    free(members);
    return mark;
}

/* A hash of the digest, every handle and the last step's changes. */
static uint64_t mark_of(tfaai_world *world, Heap *heap) {
    char digest[33];
    Host reader = {.world = world};
    if (!world) {
        return 0;
    }
    heap->is_paused = true;
    CHECK(tfaai_digest(world, digest) == TFAAI_OK);
    read_changes(&reader);
    uint64_t mark = hash_more(reader.seen, digest, sizeof digest);
    for (tfaai_scope scope = TFAAI_SQUAD; scope <= TFAAI_CROWD; scope++) {
        mark = mark_members(world, mark, scope);
    }
    heap->is_paused = false;
    return mark;
}

static void note_mark(Host *host) {
    Trial *trial = host->context;
    CHECK(trial->calls < MOST_CALLS);
    trial->marks[trial->calls] = mark_of(host->world, &trial->heap);
}

static bool judge(Host *host) {
    Trial *trial = host->context;
    if (host->status == TFAAI_OK) {
        trial->calls++;
        return false;
    }
    CHECK(host->status == TFAAI_NO_MEMORY && trial->heap.refusals > 0 && trial->failed_calls == 0);
    CHECK(!host->world || strstr(tfaai_message(host->world), "memory"));
    CHECK(mark_of(host->world, &trial->heap) == trial->marks[trial->calls]);
    trial->heap.last_refused = 0;
    trial->failed_calls++;
    return true;
}

static History play(Trial *trial, History history, uint64_t *seen) {
    Host host = {.before = trial->is_first ? note_mark : NULL, .judge = judge, .context = trial};
    history.options.allocator = allocator_of(&trial->heap);
    play_history(&host, &history);
    CHECK(trial->heap.held == 0);
    *seen = host.seen;
    return history;
}

/* A recording that ran out of memory must have given only whole blocks of the right replay. */
static void check_replay(const History *history, const History *expected) {
    const size_t size = history->replay.size;
    CHECK(history->has_whole_replay ? size == expected->replay.size : size < expected->replay.size);
    CHECK(size == 0 || memcmp(history->replay.bytes, expected->replay.bytes, size) == 0);
}

static void fail_each(const char *brain, const char *edit) {
    const History plan = {.brain = read_file(brain), .edit = read_file(edit), .squads = 2, .frames = 2};
    Trial first = {.marks = ZEROS(uint64_t, MOST_CALLS), .is_first = true};
    uint64_t expected_seen = 0;
    const History expected = play(&first, plan, &expected_seen);
    size_t failed_calls = 0;
    size_t failed_recordings = 0;
    size_t number = 0;
    CHECK(expected.has_whole_replay);
    for (bool has_refused = true; has_refused;) {
        number++;
        /* Memory runs out for one allocation, and then from that one until a call has failed. */
        for (int32_t is_lasting = 0; is_lasting < 2; is_lasting++) {
            Trial trial = {.marks = first.marks};
            uint64_t seen = 0;
            trial.heap = (Heap){.first_refused = number, .last_refused = is_lasting ? SIZE_MAX : number};
            const History history = play(&trial, plan, &seen);
            CHECK(strcmp(history.digest, expected.digest) == 0 && seen == expected_seen);
            check_replay(&history, &expected);
            free(history.replay.bytes);
            has_refused = trial.heap.refusals > 0;
            failed_calls += trial.failed_calls;
            failed_recordings += !history.has_whole_replay;
        }
    }
    printf("%zu %zu %zu\n", number - 1, failed_calls, failed_recordings);
    free(expected.replay.bytes);
    free(first.marks);
    free(plan.brain.bytes);
    free(plan.edit.bytes);
}

static void run_in_turn(void *context, tfaai_task *task, void *step, int32_t count) {
    (void)context;
    for (int32_t number = 0; number < count; number++) {
        task(step, number, number % 2);
    }
}

/* The first step has the most events, since more of them than ever before may need memory. */
static void count_warm(const char *path, int32_t threads) {
    Heap heap = {0};
    Host host = {0};
    const tfaai_options options = {.allocator = allocator_of(&heap), .threads = threads, .run_tasks = run_in_turn};
    tfaai_brain *brain = read_brain(path);
    size_t allocations[2] = {0, 0};
    CALL(&host, tfaai_create_world(&options, &host.world, NULL));
    spawn_squad(&host, brain, 5);
    spawn_crowd(&host, brain, 80, 5);
    for (int32_t frame = 0; frame < 40; frame++) {
        write_senses(&host);
        for (int32_t round = 0; frame == 0 && round < 16; round++) {
            send_events(&host);
        }
        send_events(&host);
        if (frame % 8 == 7) {
            kill_and_respawn(&host);
            reassign(&host);
        }
        const size_t before = heap.allocations;
        CALL(&host, tfaai_step(host.world, 0.2));
        allocations[frame > 0] += heap.allocations - before;
        answer_requests(&host);
    }
    printf("%zu %zu\n", allocations[0], allocations[1]);
    tfaai_destroy_world(host.world);
    tfaai_release_brain(brain);
}

int main(int count, char **words) {
    if (count == 4 && strcmp(words[1], "failing") == 0) {
        fail_each(words[2], words[3]);
    } else {
        CHECK(count == 3 && strcmp(words[1], "warm") == 0);
        count_warm(words[2], 1);
        count_warm(words[2], 2);
    }
    return 0;
}
