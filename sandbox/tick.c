/* One tick of the game. Each stage ends for everyone before the next begins, so the order of the bodies
 * favours nobody. */
#include "rules.h"

void sandbox_note(sandbox_game *game, sandbox_deed_kind kind, int32_t who, int32_t what) {
    if (game->match->deeds < game->sizes.bodies * SANDBOX_DEEDS_PER_BODY) {
        game->deeds[game->match->deeds++] = (sandbox_deed){(int32_t)kind, who, what};
    }
}

typedef void stage(sandbox_game *game, sandbox_body *body);

static void for_the_living(sandbox_game *game, stage *play) {
    for (int32_t i = 0; i < game->sizes.bodies; i++) {
        if (game->bodies[i].alive) {
            play(game, &game->bodies[i]);
        }
    }
}

/* Deaths, spawns, pickups and flags. A race for one thing is won by lot. */
static void settle(sandbox_game *game) {
    const int32_t bodies = game->sizes.bodies;
    const int32_t first = (int32_t)(roll(game) * bodies);
    for (int32_t turn = 0; turn < bodies; turn++) {
        sandbox_body *body = &game->bodies[(first + turn) % bodies];
        if (!body->alive) {
            if (now(game) >= body->respawn_at) {
                sandbox_spawn(game, body);
            }
        } else if (body->hp <= 0) {
            sandbox_die(game, body);
        } else {
            sandbox_collect(game, body);
            if (game->sizes.flags) {
                sandbox_touch_flags(game, body);
            }
        }
    }
}

static void look_around(sandbox_game *game, sandbox_body *body) {
    sandbox_perceive(game, body);
    if (is_survey(game->match->tick)) {
        sandbox_survey(game, body);
    }
}

static void fill_senses(sandbox_game *game, sandbox_body *body) {
    sandbox_offer_enemies(game, body);
    sandbox_sense_agent(game, body);
    if (is_survey(game->match->tick)) {
        sandbox_offer_items(game, body);
        sandbox_offer_weapons(game, body);
        sandbox_offer_points(game, body);
    }
}

void sandbox_tick(sandbox_game *game) {
    sandbox_match *match = game->match;
    match->answers = 0;
    match->deeds = 0;
    match->roster_changed = false;
    match->time = match->tick * DT;
    for_the_living(game, sandbox_act);
    for_the_living(game, sandbox_steer);
    for_the_living(game, sandbox_move);
    sandbox_fly_missiles(game);
    settle(game);
    sandbox_judge(game);
    for_the_living(game, look_around);
    if (match->tick % match->think_every == 0) {
        for_the_living(game, fill_senses);
    }
    for (int32_t squad = 0; squad < game->sizes.squads && is_survey(match->tick); squad++) {
        sandbox_sense_squad(game, squad);
    }
    match->tick++;
}
