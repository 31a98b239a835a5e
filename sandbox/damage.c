/* Bullets, missiles, blasts and bites, which all end in sandbox_hurt(). */
#include "rules.h"

#define ARMOR_SHARE 0.6    /* of each hit, while it lasts */
#define SHELTER_CHANCE 0.5 /* that a crate stops a bullet */
#define NEAR_MISS 1.2

void sandbox_hurt(sandbox_game *game, sandbox_body *victim, const sandbox_body *attacker, double damage) {
    const double dealt = damage * attacker->power;
    const double absorbed = tf_min(victim->armor, dealt * ARMOR_SHARE);
    const double lost = absorbed + tf_min(dealt - absorbed, tf_max(victim->hp, 0.0));
    if (victim->hp > 0) {
        victim->hurt_by = attacker->id;
    }
    victim->armor -= absorbed;
    victim->hp -= dealt - absorbed;
    victim->suppression = unit(victim->suppression + 0.15 + dealt / victim->max_hp);
    game->statistics[victim->id].damage_taken += lost;
    if (attacker != victim) {
        game->statistics[attacker->id].damage_dealt += lost;
        if (attacker->alive) {
            sandbox_suspect(game, victim, attacker);
        }
    }
}

typedef struct hit {
    sandbox_body *victim; /* or NULL */
    double share;         /* of the line, before the victim or a wall */
} hit;

/* The first enemy of a team along a line. Near misses suppress. */
static hit first_hit(sandbox_game *game, int32_t team, sandbox_spot from, sandbox_spot line) {
    const double reach = length(line.x, line.y);
    hit first = {NULL, sandbox_free_run(game, from, line, SANDBOX_WALL)};
    for (int32_t i = 0; i < game->sizes.bodies; i++) {
        sandbox_body *other = &game->bodies[i];
        const sandbox_spot toward = way(from, AT(other));
        const double ahead = (toward.x * line.x + toward.y * line.y) / reach;
        if (other->alive && other->team != team && 0 <= ahead && ahead <= first.share * reach) {
            const double aside = tf_abs(toward.y * line.x - toward.x * line.y) / reach;
            if (aside < other->radius) {
                first = (hit){other, ahead / reach};
            } else if (aside < NEAR_MISS) {
                other->suppression = unit(other->suppression + 0.06);
            }
        }
    }
    return first;
}

bool sandbox_fire_bullet(sandbox_game *game, sandbox_body *body, const sandbox_weapon *weapon, double angle) {
    const sandbox_spot line = spot(tf_cos(angle) * weapon->reach, tf_sin(angle) * weapon->reach);
    const hit first = first_hit(game, body->team, AT(body), line);
    body->shot_x = body->x + line.x * first.share;
    body->shot_y = body->y + line.y * first.share;
    if (!first.victim) {
        return false;
    }
    if (sandbox_is_sheltered(game, AT(first.victim), AT(body)) && roll(game) < SHELTER_CHANCE) {
        return false;
    }
    sandbox_hurt(game, first.victim, body, weapon->damage);
    return true;
}

void sandbox_launch(sandbox_game *game, const sandbox_body *body, const sandbox_weapon *weapon, double angle) {
    if (game->match->missiles < game->sizes.bodies * SANDBOX_MISSILES_PER_BODY) {
        game->missiles[game->match->missiles++] = (sandbox_missile){
            .x = body->x,
            .y = body->y,
            .vx = tf_cos(angle) * weapon->speed,
            .vy = tf_sin(angle) * weapon->speed,
            .until = now(game) + weapon->reach / weapon->speed,
            .owner = body->id,
            .weapon = body->weapon,
        };
    }
}

/* Hurts the owner's enemies around a spot, less with distance. A missile's blast hurts its owner too. */
bool sandbox_blast(sandbox_game *game, const sandbox_body *owner, const sandbox_weapon *weapon, sandbox_spot at) {
    bool has_hit = false;
    for (int32_t i = 0; i < game->sizes.bodies; i++) {
        sandbox_body *other = &game->bodies[i];
        const bool is_exposed = other->team != owner->team || (other == owner && weapon->melee == 0);
        const double force = unit(1 - (distance(at, AT(other)) - other->radius) / weapon->splash);
        if (other->alive && is_exposed && force > 0 && sandbox_in_line(game, AT(other), at)) {
            sandbox_hurt(game, other, owner, weapon->damage * force);
            has_hit = has_hit || other != owner;
        }
    }
    return has_hit;
}

void sandbox_fly_missiles(sandbox_game *game) {
    for (int32_t i = game->match->missiles - 1; i >= 0; i--) {
        sandbox_missile *missile = &game->missiles[i];
        const sandbox_body *owner = &game->bodies[missile->owner];
        const double share = first_hit(game, owner->team, AT(missile), spot(missile->vx * DT, missile->vy * DT)).share;
        const double flown = DT * (share == 1 ? share : share * 0.9); /* it bursts on this side of a wall */
        missile->x += missile->vx * flown;
        missile->y += missile->vy * flown;
        if (share < 1 || now(game) >= missile->until) {
            const bool has_hit = sandbox_blast(game, owner, &game->weapons[missile->weapon], AT(missile));
            game->statistics[owner->id].hits += one_if(has_hit);
            *missile = game->missiles[--game->match->missiles];
        }
    }
}
