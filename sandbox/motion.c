/* Turns what a body wishes into where it is and which way it faces. */
#include "rules.h"

#define GRIP 0.35           /* the share of a change of velocity that one tick makes */
#define CLEARANCE 0.35      /* from walls, for every build, so that all fit through a door */
#define JOSTLE 1.5          /* m/s at which overlapping bodies part */
#define SQUEEZE_SECONDS 2.0 /* a body that has got nowhere for this long squeezes past the others */
#define STALL_RADIUS 1.5
#define LONGEST_STRIDE 0.9 /* less than a cell, so that nothing passes through a wall */
#define SILENT_PACE 0.2
#define QUIET_PACE 0.6

void sandbox_steer(sandbox_game *game, sandbox_body *body) {
    const bool is_dashing = now(game) < body->dash_until;
    const bool is_squeezing = now(game) - body->anchor_at > SQUEEZE_SECONDS;
    double want_x = (is_dashing ? body->dash_x : body->wish_x) * body->speed;
    double want_y = (is_dashing ? body->dash_y : body->wish_y) * body->speed;
    for (int32_t i = 0; i < game->sizes.bodies && !is_squeezing; i++) {
        const sandbox_body *other = &game->bodies[i];
        const double apart = distance(AT(other), AT(body));
        if (other->alive && other != body && apart < body->radius + other->radius) {
            want_x += (body->x - other->x) * JOSTLE / apart;
            want_y += (body->y - other->y) * JOSTLE / apart;
        }
    }
    body->vx += (want_x - body->vx) * GRIP;
    body->vy += (want_y - body->vy) * GRIP;
}

static double stride(double velocity) {
    return tf_clamp(velocity * DT, -LONGEST_STRIDE, LONGEST_STRIDE);
}

static bool is_open(const sandbox_game *game, double x, double y) {
    return sandbox_terrain_at(game, spot(x, y)) < SANDBOX_CRATE;
}

static void push_off(sandbox_body *body, double column, double row) {
    const double dx = body->x - tf_clamp(body->x, column, column + 1);
    const double dy = body->y - tf_clamp(body->y, row, row + 1);
    const double push = tf_max(CLEARANCE / length(dx, dy) - 1, 0.0);
    body->x += dx * push;
    body->y += dy * push;
}

/* Pushes the body off the obstacles around it, which also slides it round corners. */
static void keep_clear(const sandbox_game *game, sandbox_body *body) {
    const sandbox_map *map = &game->ground->map;
    const int32_t last_row = whole_below(body->y + CLEARANCE, map->height);
    for (int32_t row = whole_below(body->y - CLEARANCE, map->height); row <= last_row; row++) {
        const int32_t last_column = whole_below(body->x + CLEARANCE, map->width);
        for (int32_t column = whole_below(body->x - CLEARANCE, map->width); column <= last_column; column++) {
            if (!is_open(game, column, row)) {
                push_off(body, column, row);
            }
        }
    }
}

static void count_progress(sandbox_game *game, sandbox_body *body, double moved) {
    sandbox_statistics *statistics = &game->statistics[body->id];
    statistics->metres += moved;
    statistics->seconds_alive += DT;
    if (body->busy || distance(spot(body->anchor_x, body->anchor_y), AT(body)) > STALL_RADIUS) {
        body->anchor_x = body->x;
        body->anchor_y = body->y;
        body->anchor_at = now(game);
    }
    statistics->longest_stall = tf_max(statistics->longest_stall, now(game) - body->anchor_at);
}

void sandbox_move(sandbox_game *game, sandbox_body *body) {
    const sandbox_spot start = AT(body);
    if (is_open(game, body->x + stride(body->vx), body->y)) {
        body->x += stride(body->vx);
    }
    if (is_open(game, body->x, body->y + stride(body->vy))) {
        body->y += stride(body->vy);
    }
    keep_clear(game, body);

    const double turn = tf_clamp(turn_between(body->facing, body->gaze), -body->turn * DT, body->turn * DT);
    body->facing = turn_between(0.0, body->facing + turn);

    const double moved = distance(start, AT(body));
    if (!body->crouched && moved > SILENT_PACE * body->speed * DT) {
        const bool is_running = moved > QUIET_PACE * body->speed * DT;
        body->loudness = tf_max(body->loudness, body->footsteps * (is_running ? 1.0 : 0.6));
    }
    count_progress(game, body, moved);
}
