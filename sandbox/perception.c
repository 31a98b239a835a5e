/* Sight, hearing and memory. A squad knows of an enemy, a pickup or a flag only what its members sensed or
 * were told. */
#include "rules.h"

#define CROUCHED_RANGE 0.55 /* shares of the viewer's range of sight */
#define GRASS_RANGE 0.55
#define MUFFLED_RANGE 0.6  /* share of a sound's range, through a wall */
#define NOISE_SECONDS 6.0  /* for the loudest sound to fade from mind */
#define DANGER_SECONDS 0.7 /* how long before it lands a missile is noticed */
#define WINDING_RANGE 4.0  /* within which an attack that is being wound up is a danger */
#define CALMING_SECONDS 1.5
#define RADIO_RANGE 30.0

/* How well one body sees another: 1 within half of its range, falling to 0 at the end of it. */
static double clarity(const sandbox_game *game, const sandbox_body *viewer, const sandbox_body *other) {
    double reach = viewer->sight;
    if (now(game) - other->shot_at > 1) { /* an attack gives anyone away */
        if (sandbox_terrain_at(game, AT(other)) == SANDBOX_GRASS) {
            reach *= GRASS_RANGE;
        }
        if (other->crouched) {
            reach *= CROUCHED_RANGE;
            if (sandbox_is_sheltered(game, AT(other), AT(viewer))) {
                return 0.0;
            }
        }
    }
    if (!sandbox_in_sight(game, viewer, AT(other), reach)) {
        return 0.0;
    }
    return unit(2 - 2 * distance(AT(viewer), AT(other)) / reach);
}

double sandbox_noise_heard(const sandbox_game *game, const sandbox_body *body) {
    return unit(body->noise_level - (now(game) - body->noise_at) / NOISE_SECONDS);
}

/* Whether the listener hears a sound that carries so many metres. It remembers the louder of this and the last. */
static bool hear(const sandbox_game *game, sandbox_body *listener, sandbox_spot from, double carry) {
    const double apart = distance(AT(listener), from);
    double reach = carry * listener->hearing;
    if (apart < reach && !sandbox_in_line(game, AT(listener), from)) {
        reach *= MUFFLED_RANGE;
    }
    if (apart >= reach) {
        return false;
    }
    const double level = 1 - 0.5 * apart / reach;
    if (level >= sandbox_noise_heard(game, listener)) {
        listener->noise_x = from.x;
        listener->noise_y = from.y;
        listener->noise_at = now(game);
        listener->noise_level = level;
    }
    return true;
}

void sandbox_make_noise(sandbox_game *game, sandbox_spot from, double carry) {
    for (int32_t i = 0; i < game->sizes.bodies; i++) {
        hear(game, &game->bodies[i], from, carry);
    }
}

void sandbox_suspect(sandbox_game *game, const sandbox_body *body, const sandbox_body *other) {
    sandbox_trace *trace = trace_of(game, body->squad, other->id);
    if (now(game) - trace->at > 0.5) {
        const double error = 0.1 * distance(AT(body), AT(other));
        const sandbox_spot guess = sandbox_open_spot(game, scatter_around(game, AT(other), error));
        *trace = (sandbox_trace){.x = guess.x, .y = guess.y, .at = now(game), .hp = trace->hp};
    }
}

void sandbox_forget(sandbox_game *game, const sandbox_body *body) {
    for (int32_t squad = 0; squad < game->sizes.squads; squad++) {
        sandbox_trace *trace = trace_of(game, squad, body->id);
        trace->at = SANDBOX_NEVER;
        trace->hp = 1.0;
    }
}

static void share_traces(sandbox_game *game, int32_t from, int32_t to) {
    for (int32_t body = 0; body < game->sizes.bodies; body++) {
        if (trace_of(game, from, body)->at > trace_of(game, to, body)->at) {
            *trace_of(game, to, body) = *trace_of(game, from, body);
        }
    }
}

void sandbox_call(sandbox_game *game, const sandbox_body *body) {
    int32_t answered = 0;
    for (int32_t i = 0; i < game->sizes.squads; i++) {
        sandbox_squad *squad = &game->squads[i];
        if (i != body->squad && squad->team == body->team && distance(AT(body), home_of(squad)) < RADIO_RANGE) {
            answered++;
            squad->called_at = now(game);
            share_traces(game, body->squad, i);
        }
    }
    sandbox_note(game, SANDBOX_CALLED, body->id, answered);
}

static void alarm_body(sandbox_body *body, sandbox_spot escape) {
    body->danger = 1.0;
    body->danger_x = escape.x;
    body->danger_y = escape.y;
}

/* Notices a missile that will pass close by, and which way leads out of its path. */
static void watch_missiles(const sandbox_game *game, sandbox_body *body) {
    for (int32_t i = 0; i < game->match->missiles; i++) {
        const sandbox_missile *missile = &game->missiles[i];
        const sandbox_spot toward = way(AT(missile), AT(body));
        const double speed = length(missile->vx, missile->vy);
        const double ahead = (toward.x * missile->vx + toward.y * missile->vy) / speed;
        const double aside = (toward.y * missile->vx - toward.x * missile->vy) / speed;
        const bool is_coming = 0 < ahead && ahead < speed * DANGER_SECONDS && tf_abs(aside) < 1.5;
        const bool is_hostile = game->bodies[missile->owner].team != body->team;
        if (is_coming && is_hostile && sandbox_in_sight(game, body, AT(missile), body->sight)) {
            const double side = aside > 0 ? 1.0 : -1.0;
            alarm_body(body, spot(-missile->vy * side, missile->vx * side));
        }
    }
}

static void see(sandbox_game *game, sandbox_body *body, const sandbox_body *other) {
    const double hp = unit(other->hp / other->max_hp);
    *trace_of(game, body->squad, other->id) = (sandbox_trace){other->x, other->y, other->vx, other->vy, now(game), hp};
    if (other->winding && distance(AT(body), AT(other)) < WINDING_RANGE) {
        alarm_body(body, way(AT(other), AT(body)));
    }
}

void sandbox_perceive(sandbox_game *game, sandbox_body *body) {
    double *view = view_of(game, body);
    body->danger = 0.0;
    for (int32_t i = 0; i < game->sizes.bodies; i++) {
        const sandbox_body *other = &game->bodies[i];
        const bool is_enemy = other->alive && other->team != body->team;
        view[i] = is_enemy ? clarity(game, body, other) : 0.0;
        if (view[i] > 0) {
            see(game, body, other);
        } else if (is_enemy && hear(game, body, AT(other), other->loudness)) {
            sandbox_suspect(game, body, other);
        }
    }
    watch_missiles(game, body);
    body->suppression *= 1 - DT / CALMING_SECONDS;
}

static void survey_flag(sandbox_game *game, const sandbox_body *body, int32_t team) {
    const sandbox_flag *flag = &game->flags[team];
    sandbox_spot *trace = flag_trace_of(game, body->squad, team);
    const bool is_with_us = flag->carrier != NOBODY && game->bodies[flag->carrier].team == body->team;
    if (flag->home || is_with_us || sandbox_in_sight(game, body, AT(flag), body->sight)) {
        *trace = AT(flag);
    } else if (sandbox_in_sight(game, body, *trace, 3.0)) {
        /* The trail is cold, but a thief has only one place to go. */
        *trace = spot(game->flags[1 - team].home_x, game->flags[1 - team].home_y);
    }
}

void sandbox_survey(sandbox_game *game, const sandbox_body *body) {
    double *expected = expected_by(game, body);
    for (int32_t i = 0; i < game->sizes.pickups; i++) {
        const sandbox_pickup *pickup = &game->pickups[i];
        const bool is_there = pickup->back_at <= now(game);
        const bool is_expected = expected[i] <= now(game);
        if (is_there != is_expected && sandbox_in_sight(game, body, AT(pickup), body->sight)) {
            expected[i] = is_there ? now(game) : now(game) + pickup->respawn / 2;
        }
    }
    for (int32_t team = 0; team < game->sizes.flags; team++) {
        survey_flag(game, body, team);
    }
}
