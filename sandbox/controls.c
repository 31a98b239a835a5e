/* A body that a person steers. It moves, shoots and is sensed by the same rules as the rest. Its brain still senses
 * and decides, so that its squad counts it, but its requests are left open. */
#include "rules.h"

#define DASH_REST_SECONDS 1.0
#define LEAST_MOVE 0.01

static void walk(const sandbox_game *game, sandbox_body *body, const sandbox_control *control) {
    const double asked = length(control->move_x, control->move_y);
    body->crouched = control->crouches;
    if (!(asked > LEAST_MOVE && asked < SANDBOX_FAR)) {
        return;
    }
    const double scale = (control->crouches ? SNEAK_PACE : 1.0) / tf_max(asked, 1.0);
    body->wish_x = control->move_x * scale;
    body->wish_y = control->move_y * scale;
    if (control->dashes && now(game) >= body->dash_until + DASH_REST_SECONDS) {
        body->dash_x = control->move_x * LEAP_PACE / asked;
        body->dash_y = control->move_y * LEAP_PACE / asked;
        body->dash_until = now(game) + DASH_SECONDS;
    }
}

/* The nearest enemy that the body sees within reach, or NULL. */
static sandbox_body *enemy_at_hand(const sandbox_game *game, const sandbox_body *body, double reach) {
    sandbox_body *nearest = NULL;
    for (int32_t i = 0; i < game->sizes.bodies; i++) {
        sandbox_body *other = &game->bodies[i];
        const double gap = distance(AT(body), AT(other)) - other->radius;
        if (other->alive && view_of(game, body)[i] > 0 && gap <= reach) {
            nearest = other;
            reach = gap;
        }
    }
    return nearest;
}

/* An empty magazine is refilled unasked. */
static void use_weapon(sandbox_game *game, sandbox_body *body, const sandbox_control *control) {
    sandbox_draw_weapon(game, body, control->weapon);
    const sandbox_weapon *weapon = &game->weapons[body->weapon];
    const bool can_reload = body->fired > 0 && weapon->magazine < SANDBOX_FAR;
    if (can_reload && (control->reloads || body->fired >= weapon->magazine)) {
        body->fired = 0.0;
        body->ready_at = now(game) + RELOAD_SECONDS;
    }
    if (control->fires && sandbox_is_loaded(game, body)) {
        sandbox_body *enemy = enemy_at_hand(game, body, weapon->reach);
        if (enemy || weapon->melee == 0) {
            sandbox_attack(game, body, enemy, body->cone);
        }
    }
}

void sandbox_obey(sandbox_game *game, sandbox_body *body, const sandbox_control *control) {
    body->busy = true; /* a person who stands still is not stuck */
    if (tf_abs(control->aim) < SANDBOX_FAR) {
        body->gaze = turn_between(0.0, control->aim);
    }
    walk(game, body, control);
    use_weapon(game, body, control);
}
