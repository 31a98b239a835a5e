/* digests BRAIN EDIT THREADS SQUADS [REPLAY]
 *
 * Plays a history, and prints the world's digest, a hash of all that the host read, a hash of the replay, and how many
 * steps were shared between threads.
 */
#include "history.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* The odd tasks of a step. */
typedef struct Share {
    tfaai_task *task;
    void *step;
    int32_t count;
} Share;

static void *run_share(void *context) {
    const Share *share = context;
    for (int32_t number = 1; number < share->count; number += 2) {
        share->task(share->step, number, 1);
    }
    return NULL;
}

static void run_on_two_threads(void *shared_steps, tfaai_task *task, void *step, int32_t count) {
    Share share = {task, step, count};
    pthread_t other;
    CHECK(pthread_create(&other, NULL, run_share, &share) == 0);
    for (int32_t number = 0; number < count; number += 2) {
        task(step, number, 0);
    }
    CHECK(pthread_join(other, NULL) == 0);
    ++*(int *)shared_steps;
}

static void write_file(const char *path, File file) {
    FILE *stream = fopen(path, "wb");
    CHECK(stream && fwrite(file.bytes, 1, file.size, stream) == file.size && fclose(stream) == 0);
}

int main(int count, char **words) {
    CHECK(count == 5 || count == 6);
    int shared_steps = 0;
    Host host = {0};
    History history = {.brain = read_file(words[1]), .edit = read_file(words[2]), .frames = 6};
    history.squads = (int32_t)strtol(words[4], NULL, 10);
    history.options = (tfaai_options){.seed = 7, .run_tasks = run_on_two_threads, .context = &shared_steps};
    history.options.threads = (int32_t)strtol(words[3], NULL, 10);
    play_history(&host, &history);
    CHECK(history.has_whole_replay);
    if (count == 6) {
        write_file(words[5], history.replay);
    }
    const uint64_t replay = hash_more(0, history.replay.bytes, history.replay.size);
    printf("%s %016" PRIx64 " %016" PRIx64 " %d\n", history.digest, host.seen, replay, shared_steps);
    free(history.brain.bytes);
    free(history.edit.bytes);
    free(history.replay.bytes);
    return 0;
}
