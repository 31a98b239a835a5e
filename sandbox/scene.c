/* Shows a recording where everyone is. */
#include "rules.h"

#define FIRST_THING_ID (-2) /* flags and points count down from here */

static tfaai_body pose_of(const sandbox_game *game, int32_t index) {
    const sandbox_body *body = &game->bodies[index];
    return (tfaai_body){
        .id = (float)index,
        .x = (float)body->x,
        .y = (float)body->y,
        .facing = (float)body->facing,
        .fov = (float)body->fov,
        .sight = (float)body->sight,
        .hp = (float)(body->hp / body->max_hp),
        .team = (float)body->team,
        .target = (float)game->choices[index].enemy,
        .alive = (float)one_if(body->alive),
    };
}

static tfaai_body thing(int32_t number, sandbox_spot at, int32_t team) {
    return (tfaai_body){
        .id = (float)(FIRST_THING_ID - number),
        .x = (float)at.x,
        .y = (float)at.y,
        .team = (float)team,
        .target = NOBODY,
        .alive = 1,
    };
}

/* The bodies, then the flags, and then the points. */
static void fill_scene(const sandbox_game *game, tfaai_body *poses, const char **labels) {
    const sandbox_sizes *sizes = &game->sizes;
    for (int32_t i = 0; i < sizes->bodies; i++) {
        *poses++ = pose_of(game, i);
        *labels++ = NULL;
    }
    for (int32_t i = 0; i < sizes->flags; i++) {
        *poses++ = thing(i, AT(&game->flags[i]), i);
        *labels++ = "flag";
    }
    for (int32_t i = 0; i < sizes->points; i++) {
        *poses++ = thing(sizes->flags + i, AT(&game->points[i]), game->points[i].owner);
        *labels++ = "point";
    }
}

tfaai_status sandbox_draw(sandbox_game *game, tfaai_world *world) {
    const int32_t count = game->sizes.bodies + game->sizes.flags + game->sizes.points;
    sandbox_room poses = {NULL, 0};
    sandbox_room labels = {NULL, 0};
    game->fault = NULL;
    tfaai_status status = sandbox_reserve(game, &poses, (uint64_t)count, sizeof(tfaai_body));
    status = status == TFAAI_OK ? sandbox_reserve(game, &labels, (uint64_t)count, sizeof(const char *)) : status;
    if (status == TFAAI_OK) {
        fill_scene(game, poses.memory, (const char **)labels.memory);
        status = tfaai_record_bodies(world, poses.memory, (const char *const *)labels.memory, count);
    }
    sandbox_release(game, &poses);
    sandbox_release(game, &labels);
    return status;
}
