/* Spawning, dying and picking things up. */
#include "rules.h"

#define PICKUP_RADIUS 0.8
#define SAFE_DISTANCE 20.0 /* more room than this makes a spawn no better */
#define SPAWN_LUCK 10.0    /* the most room that chance makes up for */
#define SPAWN_SCATTER 0.15

static double room_at(const sandbox_game *game, int32_t team, sandbox_spot at) {
    double room = SAFE_DISTANCE;
    for (int32_t i = 0; i < game->sizes.bodies; i++) {
        const sandbox_body *other = &game->bodies[i];
        if (other->alive && other->team != team) {
            room = tf_min(room, distance(at, AT(other)));
        }
    }
    return room;
}

/* One of the squad's spawns, by chance but away from enemies. */
static sandbox_spot choose_spawn(sandbox_game *game, const sandbox_body *body) {
    const sandbox_squad *squad = &game->squads[body->squad];
    sandbox_spot best = AT(body);
    double best_worth = -SANDBOX_FAR;
    for (int32_t i = squad->first_spawn; i < squad->first_spawn + squad->spawns; i++) {
        const double worth = room_at(game, body->team, game->spawns[i]) + SPAWN_LUCK * roll(game);
        if (worth > best_worth) {
            best = scatter_around(game, game->spawns[i], SPAWN_SCATTER);
            best_worth = worth;
        }
    }
    return best;
}

/* It holds the first weapon that it has. */
static void arm(const sandbox_game *game, sandbox_body *body) {
    const double *loadout = &game->loadouts[cell(body->id, game->sizes.weapons, 0)];
    for (int32_t weapon = game->sizes.weapons - 1; weapon >= 0; weapon--) {
        rounds_of(game, body)[weapon] = loadout[weapon];
        if (loadout[weapon] > 0) {
            body->weapon = weapon;
        }
    }
    body->fired = 0.0;
    body->aimed = NOBODY;
    body->shot_at = SANDBOX_NEVER;
}

void sandbox_spawn(sandbox_game *game, sandbox_body *body) {
    const sandbox_spot at = choose_spawn(game, body);
    body->x = body->anchor_x = at.x;
    body->y = body->anchor_y = at.y;
    body->anchor_at = now(game);
    body->facing = scatter(game, TF_PI);
    body->vx = body->vy = 0.0;
    body->dash_until = SANDBOX_NEVER;
    body->crouched = false;
    body->alive = true;
    body->hp = body->max_hp;
    body->armor = 0.0;
    body->suppression = 0.0;
    body->noise_level = 0.0;
    body->loudness = 0.0;
    arm(game, body);
    game->match->roster_changed = true;
}

void sandbox_die(sandbox_game *game, sandbox_body *body) {
    const sandbox_body *killer = &game->bodies[body->hurt_by];
    body->alive = false;
    body->hp = 0.0;
    body->respawn_at = now(game) + game->match->respawn;
    body->winding = false;
    game->match->roster_changed = true;
    game->statistics[body->id].deaths += 1;
    game->statistics[killer->id].kills += one_if(killer != body);
    if (game->match->mode == SANDBOX_DEATHMATCH) {
        game->teams[killer->team].score += killer != body ? 1 : -1;
    }
    sandbox_forget(game, body);
    sandbox_note(game, SANDBOX_KILLED, killer->id, body->id);
}

/* A body carries the rounds of two pickups. */
static double full_load(const sandbox_game *game, int32_t weapon) {
    return 2 * game->weapons[weapon].rounds;
}

double sandbox_ammo_missing(const sandbox_game *game, const sandbox_body *body, int32_t weapon) {
    const double held = rounds_of(game, body)[weapon];
    return 0 <= held && held < SANDBOX_FAR ? unit(1 - held / full_load(game, weapon)) : 0.0;
}

double sandbox_ammo_in(const sandbox_game *game, const sandbox_body *body, const sandbox_pickup *pickup) {
    double missing = 0.0;
    for (int32_t weapon = 0; weapon < game->sizes.weapons; weapon++) {
        if (pickup->ammo || pickup->weapon == weapon) {
            missing = tf_max(missing, sandbox_ammo_missing(game, body, weapon));
        }
    }
    return missing;
}

bool sandbox_can_take(const sandbox_game *game, const sandbox_body *body, const sandbox_pickup *pickup) {
    if (pickup->health != 0) {
        return body->hp < body->max_hp;
    }
    if (pickup->armor != 0) {
        return body->armor < MOST_ARMOR;
    }
    if (pickup->weapon != NOBODY && rounds_of(game, body)[pickup->weapon] < 0) {
        return true;
    }
    return sandbox_ammo_in(game, body, pickup) > 0;
}

static void take_pickup(const sandbox_game *game, sandbox_body *body, const sandbox_pickup *pickup) {
    double *rounds = rounds_of(game, body);
    body->hp = tf_min(body->hp + pickup->health, body->max_hp);
    body->armor = tf_min(body->armor + pickup->armor, MOST_ARMOR);
    for (int32_t weapon = 0; weapon < game->sizes.weapons; weapon++) {
        if (pickup->weapon == weapon || (pickup->ammo && rounds[weapon] >= 0)) {
            const double held = tf_max(rounds[weapon], 0.0);
            rounds[weapon] = tf_min(held + game->weapons[weapon].rounds, full_load(game, weapon));
        }
    }
}

void sandbox_collect(sandbox_game *game, sandbox_body *body) {
    for (int32_t i = 0; i < game->sizes.pickups; i++) {
        sandbox_pickup *pickup = &game->pickups[i];
        const bool is_at_hand = pickup->back_at <= now(game) && distance(AT(body), AT(pickup)) <= PICKUP_RADIUS;
        if (is_at_hand && sandbox_can_take(game, body, pickup)) {
            take_pickup(game, body, pickup);
            pickup->back_at = now(game) + pickup->respawn;
            expected_by(game, body)[i] = pickup->back_at;
            game->statistics[body->id].pickups += 1;
        }
    }
}
