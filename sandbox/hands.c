/* Requests that use a weapon. */
#include "rules.h"

#define ON_TARGET radians(8) /* it fires once it faces the enemy this closely */
#define TRACKING_SECONDS 1.5 /* how long an unseen enemy is still aimed at */
#define SWITCH_SECONDS 0.3
#define LUNGE_PACE 1.5
#define CROSSING_SPEED 8.0 /* m/s across the line of fire that doubles the aim error */
#define MOST_PELLETS 100

void sandbox_draw_weapon(const sandbox_game *game, sandbox_body *body, int32_t weapon) {
    if (weapon != NOBODY && weapon != body->weapon && rounds_of(game, body)[weapon] > 0) {
        body->weapon = weapon;
        body->fired = 0.0;
        body->ready_at = tf_max(body->ready_at, now(game) + SWITCH_SECONDS);
    }
}

/* Turns toward the enemy, and says whether it is in sight, in reach and in front. */
static bool take_aim(const sandbox_game *game, sandbox_body *body, int32_t enemy) {
    const sandbox_trace *trace = trace_of(game, body->squad, enemy);
    const sandbox_weapon *weapon = &game->weapons[body->weapon];
    const double apart = distance(AT(body), AT(trace));
    const bool is_seen = view_of(game, body)[enemy] > 0;
    if (is_seen) {
        if (enemy != body->aimed || now(game) - body->aimed_at > TRACKING_SECONDS) {
            body->aimed = enemy;
            body->aimed_since = now(game);
        }
        body->aimed_at = now(game);
    }
    sandbox_spot toward = way(AT(body), AT(trace));
    if (weapon->speed != 0 && body->leads) {
        toward.x += trace->vx * apart / weapon->speed;
        toward.y += trace->vy * apart / weapon->speed;
    }
    if (now(game) - trace->at < TRACKING_SECONDS) {
        body->gaze = tf_atan2(toward.y, toward.x);
    }
    const bool is_in_reach = apart <= weapon->reach + (weapon->melee != 0 ? game->bodies[enemy].radius : 0.0);
    return is_seen && is_in_reach && tf_abs(turn_between(body->facing, body->gaze)) < ON_TARGET;
}

/* The half-angle of a shot's error: up to double on a new target, and wider for one that moves across. */
static double aim_error(const sandbox_game *game, const sandbox_body *body, const sandbox_body *enemy) {
    const double settling = body->settle != 0 ? unit(1 - (now(game) - body->aimed_since) / body->settle) : 0.0;
    const double across = tf_abs(enemy->vy * tf_cos(body->gaze) - enemy->vx * tf_sin(body->gaze));
    return body->cone * (1 + settling) * (1 + across / CROSSING_SPEED);
}

static bool swing(sandbox_game *game, const sandbox_body *body, const sandbox_weapon *weapon, sandbox_body *enemy) {
    sandbox_note(game, SANDBOX_STRUCK, body->id, enemy->id);
    if (weapon->splash != 0) {
        return sandbox_blast(game, body, weapon, AT(body));
    }
    sandbox_hurt(game, enemy, body, weapon->damage);
    return true;
}

static bool fire_pellets(sandbox_game *game, sandbox_body *body, const sandbox_weapon *weapon, double angle) {
    bool has_hit = false;
    for (int32_t left = whole_below(weapon->pellets, MOST_PELLETS + 1); left > 0; left--) {
        const double own_angle = angle + scatter(game, radians(weapon->scatter));
        has_hit = sandbox_fire_bullet(game, body, weapon, own_angle) || has_hit;
    }
    return has_hit;
}

void sandbox_attack(sandbox_game *game, sandbox_body *body, sandbox_body *enemy, double error) {
    const sandbox_weapon *weapon = &game->weapons[body->weapon];
    const double angle = body->gaze + scatter(game, error);
    body->shot_at = now(game);
    body->shot_x = body->x;
    body->shot_y = body->y;
    bool has_hit = false;
    if (weapon->melee != 0) {
        has_hit = swing(game, body, weapon, enemy);
    } else if (weapon->speed != 0) {
        sandbox_launch(game, body, weapon, angle);
    } else {
        has_hit = fire_pellets(game, body, weapon, angle);
    }
    body->ready_at = now(game) + weapon->interval - 1e-6; /* so that rounding never costs a whole tick */
    body->loudness = weapon->noise;
    body->busy = true;
    body->fired += 1;
    rounds_of(game, body)[body->weapon] -= 1;
    game->statistics[body->id].shots += 1;
    game->statistics[body->id].hits += one_if(has_hit);
}

static void attack(sandbox_game *game, sandbox_body *body, sandbox_body *enemy) {
    sandbox_attack(game, body, enemy, aim_error(game, body, enemy));
}

bool sandbox_is_loaded(const sandbox_game *game, const sandbox_body *body) {
    return now(game) >= body->ready_at && body->fired < game->weapons[body->weapon].magazine &&
           rounds_of(game, body)[body->weapon] > 0;
}

/* Fires whenever it can, from a reaction time after the chosen enemy comes into view, until the magazine ends. */
sandbox_progress sandbox_shoot(sandbox_game *game, sandbox_body *body) {
    const int32_t enemy = game->choices[body->id].enemy;
    if (body->fired >= game->weapons[body->weapon].magazine) {
        return TASK_SUCCEEDED;
    }
    const bool is_aimed = enemy != NOBODY && take_aim(game, body, enemy);
    if (is_aimed && sandbox_is_loaded(game, body) && now(game) - body->aimed_since >= body->reaction) {
        attack(game, body, &game->bodies[enemy]);
    }
    return TASK_RUNNING;
}

/* Lunges at the chosen enemy and attacks it once, with the weapon that the task names or the one in hand. */
sandbox_progress sandbox_strike(sandbox_game *game, sandbox_body *body, const sandbox_task *task) {
    const int32_t enemy = game->choices[body->id].enemy;
    const int32_t weapon = task->weapon == NOBODY ? body->weapon : task->weapon;
    if (enemy == NOBODY || rounds_of(game, body)[weapon] <= 0) {
        return TASK_FAILED;
    }
    body->weapon = weapon;
    body->crouched = false;
    const sandbox_spot known = AT(trace_of(game, body->squad, enemy));
    if (view_of(game, body)[enemy] == 0 || distance(AT(body), known) > game->weapons[weapon].reach) {
        sandbox_head_for(game, body, known, LUNGE_PACE);
    }
    if (take_aim(game, body, enemy) && sandbox_is_loaded(game, body)) {
        attack(game, body, &game->bodies[enemy]);
        return TASK_SUCCEEDED;
    }
    return TASK_RUNNING;
}

/* Stands and winds up, in plain view of the victim. */
sandbox_progress sandbox_telegraph(const sandbox_game *game, sandbox_body *body) {
    const int32_t enemy = game->choices[body->id].enemy;
    if (enemy == NOBODY) {
        return TASK_FAILED;
    }
    take_aim(game, body, enemy);
    body->winding = true;
    body->busy = true;
    body->crouched = false;
    body->wish_x = 0.0;
    body->wish_y = 0.0;
    return TASK_RUNNING;
}

sandbox_progress sandbox_reload(const sandbox_game *game, sandbox_body *body, const sandbox_task *task) {
    if (body->fired != 0 && now(game) - task->began < RELOAD_SECONDS) {
        return TASK_RUNNING;
    }
    body->fired = 0.0;
    return TASK_SUCCEEDED;
}
