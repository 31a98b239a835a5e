/* The contender that the others are measured against. __init__.py says what each does. */
#include "tfaai.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define SQUAD_SIZE 5
#define INPUTS 6
#define DT 0.1
#define TRY(world, call) require((call) == TFAAI_OK, tfaai_message(world))

static void require(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

static void *read_file(const char *folder, const char *name, size_t *size) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    require(file && fseek(file, 0, SEEK_END) == 0, path);
    *size = (size_t)ftell(file);
    rewind(file);
    void *bytes = malloc(*size);
    require(bytes && fread(bytes, 1, *size, file) == *size, path);
    fclose(file);
    return bytes;
}

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)(time.tv_sec % 1000000) + 1e-9 * (double)time.tv_nsec;
}

static double least(double one, double other) {
    return one < other ? one : other;
}

static double time_calls(tfaai_brain *brain, int32_t passes, int32_t calls) {
    const int32_t sight = tfaai_find(brain, TFAAI_KEYS, "Threat.LOS");
    tfaai_world *world = NULL;
    tfaai_handle wolf = 0;
    require(tfaai_create_world(NULL, &world, NULL) == TFAAI_OK, "No world.");
    TRY(world, tfaai_add_lone_agent(world, brain, NULL, &wolf));
    double best = 1e9;
    for (int32_t pass = 0; pass < passes; pass++) {
        const double start = now();
        for (int32_t call = 0; call < calls; call++) {
            if (tfaai_set(world, wolf, sight, (call % 1024) / 1024.0) != TFAAI_OK) {
                require(false, tfaai_message(world));
            }
        }
        best = least(best, now() - start);
    }
    tfaai_destroy_world(world);
    return best / calls;
}

int main(int count, char **words) {
    require(count == 6, "Usage: wolves FOLDER SQUADS STEPS PASSES CALLS");
    const int32_t squads = (int32_t)strtol(words[2], NULL, 10);
    const int32_t steps = (int32_t)strtol(words[3], NULL, 10);
    const int32_t passes = (int32_t)strtol(words[4], NULL, 10);
    const int32_t calls = (int32_t)strtol(words[5], NULL, 10);
    size_t size = 0;
    double *genes = read_file(words[1], "genes.f64", &size);
    double *frames = read_file(words[1], "frames.f64", &size);
    void *bytes = read_file(words[1], "wolves.tfb", &size);

    tfaai_error error;
    tfaai_brain *brain = NULL;
    tfaai_world *world = NULL;
    require(tfaai_load_brain(bytes, size, NULL, &brain, &error) == TFAAI_OK, error.message);
    require(tfaai_create_world(NULL, &world, &error) == TFAAI_OK, error.message);
    const char *const names[INPUTS] = {"Prey.Distance", "Prey.Scent", "Threat.LOS",
                                       "Threat.Focus",  "Self.HP",    "Pressure.Suppression"};
    int32_t keys[INPUTS];
    for (int at = 0; at < INPUTS; at++) {
        keys[at] = tfaai_find(brain, TFAAI_KEYS, names[at]);
    }
    tfaai_spawn spawn = tfaai_default_spawn();
    spawn.genes = genes;
    tfaai_handle crowd = 0;
    TRY(world, tfaai_add_crowd(world, brain, squads, SQUAD_SIZE, &spawn, &crowd));

    const size_t values = (size_t)squads * SQUAD_SIZE * INPUTS;
    double best = 1e9;
    for (int32_t pass = 0; pass < passes; pass++) {
        const double start = now();
        for (int32_t step = 0; step < steps; step++) {
            TRY(world, tfaai_write(world, crowd, keys, INPUTS, frames + (size_t)step * values, values));
            TRY(world, tfaai_step(world, DT));
        }
        best = least(best, now() - start);
    }
    char digest[33];
    TRY(world, tfaai_digest(world, digest));
    printf("%g %g %s\n", best / steps, time_calls(brain, passes, calls), digest);

    tfaai_destroy_world(world);
    tfaai_release_brain(brain);
    free(bytes);
    free(frames);
    free(genes);
    return 0;
}
