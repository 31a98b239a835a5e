/* Drives the fireteam of ../soldiers from C, with no Python. docs/c.md says how to build it. */
#include "tfaai.h"

#include <stdio.h>
#include <stdlib.h>

#define SOLDIERS 3

static void require(tfaai_status status, const char *message) {
    if (status != TFAAI_OK) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

#define TRY(call) require(call, tfaai_message(world))

int main(int count, char **words) {
    static unsigned char bytes[1 << 20];
    FILE *file = count == 2 ? fopen(words[1], "rb") : NULL;
    require(file ? TFAAI_OK : TFAAI_REFUSED, "Usage: squad fireteam.tfb");
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    tfaai_error error;
    tfaai_brain *brain = NULL;
    tfaai_world *world = NULL;
    require(tfaai_load_brain(bytes, size, NULL, &brain, &error), error.message);
    require(tfaai_create_world(&(tfaai_options){.seed = 7}, &world, &error), error.message);
    const int32_t sight = tfaai_find(brain, TFAAI_KEYS, "Threat.LOS");
    const int32_t enemy = tfaai_find(brain, TFAAI_TARGETS, "enemy");

    tfaai_handle squad = 0;
    tfaai_handle soldiers[SOLDIERS];
    TRY(tfaai_add_squad(world, brain, NULL, &squad));
    for (int32_t at = 0; at < SOLDIERS; at++) {
        tfaai_spawn spawn = tfaai_default_spawn();
        spawn.genes = tfaai_genome(brain, at);
        TRY(tfaai_add_agent(world, squad, &spawn, &soldiers[at]));
    }

    double health = 100; /* of the one enemy, who turns up after a second */
    for (int frame = 0; frame < 600 && health > 0; frame++) {
        const int32_t enemies = frame >= 60;
        for (int32_t at = 0; at < SOLDIERS; at++) { /* the game senses: Enemy.HP and Enemy.Near */
            TRY(tfaai_set(world, soldiers[at], sight, enemies));
            TRY(tfaai_offer(world, soldiers[at], enemy, enemies, (int64_t[]){42}, (double[]){health, 0.8},
                            enemies ? 2 : 0));
        }
        TRY(tfaai_step(world, 1.0 / 60));           /* the brain decides */
        for (int32_t at = 0; at < SOLDIERS; at++) { /* the game acts */
            tfaai_request request;
            int32_t requests = 0;
            TRY(tfaai_requests(world, soldiers[at], &request, NULL, 1, &requests));
            if (requests > 0) {
                health -= 20;
                printf("%.2f s: %s asks to %s\n", tfaai_describe_world(world).time,
                       tfaai_name(brain, TFAAI_GENOMES, at), tfaai_name(brain, TFAAI_VERBS, request.verb));
                tfaai_answer(world, &request, true);
            }
        }
    }
    puts(health > 0 ? "The enemy got away." : "The enemy is down.");
    tfaai_destroy_world(world);
    tfaai_release_brain(brain);
    return 0;
}
