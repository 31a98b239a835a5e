/* Where each place that a request can name is, as far as the body's squad knows. */
#include "rules.h"

#define NOWHERE spot(-1.0, -1.0)
#define REFUGE_RADIUS 7
#define TRIES_NEAR 8
#define WIDEST_FLANK_STEP 0.6
#define SCREEN_SPACING 0.6 /* the angle between neighbours in the fan */
#define SCREEN_RADIUS 2.2

const sandbox_body *sandbox_nearest_ally(const sandbox_game *game, const sandbox_body *body) {
    const sandbox_squad *squad = &game->squads[body->squad];
    const sandbox_body *nearest = NULL;
    double least = SANDBOX_FAR;
    for (int32_t i = squad->first; i < squad->first + squad->count; i++) {
        const sandbox_body *ally = &game->bodies[i];
        const double apart = distance(AT(body), AT(ally));
        if (ally->alive && ally != body && apart < least) {
            nearest = ally;
            least = apart;
        }
    }
    return nearest;
}

sandbox_spot sandbox_spot_near(sandbox_game *game, sandbox_spot middle, double radius) {
    for (int32_t i = 0; i < TRIES_NEAR; i++) {
        const sandbox_spot tried = sandbox_open_spot(game, scatter_around(game, middle, radius));
        if (sandbox_walking_distance(game, tried, middle) <= radius * 1.3) {
            return tried;
        }
    }
    return middle;
}

sandbox_gaps sandbox_gaps_around(const sandbox_game *game, const sandbox_body *body, sandbox_spot enemy, double reach) {
    const sandbox_squad *squad = &game->squads[body->squad];
    const double own = bearing(enemy, AT(body));
    sandbox_gaps gaps = {TAU, TAU};
    for (int32_t i = squad->first; i < squad->first + squad->count; i++) {
        const sandbox_body *mate = &game->bodies[i];
        if (mate->alive && mate != body && distance(enemy, AT(mate)) < reach) {
            const double turn = turn_between(own, bearing(enemy, AT(mate)));
            const double clockwise = turn > 0 ? turn : turn + TAU;
            gaps.clockwise = tf_min(gaps.clockwise, clockwise);
            gaps.anticlockwise = tf_min(gaps.anticlockwise, TAU - clockwise);
        }
    }
    return gaps;
}

/* A step round the enemy on a ring of this radius, toward the wider gap between squadmates. */
static sandbox_spot flank(const sandbox_game *game, const sandbox_body *body, sandbox_spot enemy, double radius) {
    const sandbox_gaps gaps = sandbox_gaps_around(game, body, enemy, 2 * radius);
    const double step = tf_clamp((gaps.clockwise - gaps.anticlockwise) / 2, -WIDEST_FLANK_STEP, WIDEST_FLANK_STEP);
    const double angle = bearing(enemy, AT(body)) + step;
    return sandbox_open_spot(game, spot(enemy.x + radius * tf_cos(angle), enemy.y + radius * tf_sin(angle)));
}

/* So far from a spot in the open, or half a metre short of the first obstacle on the way. */
static sandbox_spot along(const sandbox_game *game, sandbox_spot from, double angle, double metres) {
    const double dx = tf_cos(angle);
    const double dy = tf_sin(angle);
    const double looked = metres + 0.5;
    const double share = sandbox_free_run(game, from, spot(dx * looked, dy * looked), SANDBOX_CRATE);
    const double walked = tf_max(0.0, looked * share - 0.5);
    return spot(from.x + dx * walked, from.y + dy * walked);
}

/* The body's place in a fan between its ward and its enemy, or ahead of the ward. */
static sandbox_spot screen(const sandbox_game *game, const sandbox_body *body, const sandbox_body *ward) {
    const int32_t enemy = game->choices[body->id].enemy;
    const double ahead = enemy == NOBODY ? ward->facing : bearing(AT(ward), AT(trace_of(game, body->squad, enemy)));
    const int32_t rank = body->id - game->squads[body->squad].first;
    const int32_t places_out = (rank + 1) / 2;
    const double side = rank % 2 ? 1.0 : -1.0;
    return along(game, AT(ward), ahead + SCREEN_SPACING * places_out * side, SCREEN_RADIUS);
}

/* The best cell nearby that is out of the enemy's line of fire: the closest, or the farthest from the enemy. */
static sandbox_spot refuge(sandbox_game *game, const sandbox_body *body, sandbox_spot enemy, bool is_distant) {
    const double hiding = is_distant ? 3.0 : 10.0; /* what cover is worth, in metres */
    sandbox_spot best = sandbox_open_spot(game, AT(body));
    double best_worth = -SANDBOX_FAR;
    for (int32_t row = -REFUGE_RADIUS; row <= REFUGE_RADIUS; row++) {
        for (int32_t column = -REFUGE_RADIUS; column <= REFUGE_RADIUS; column++) {
            const sandbox_spot tried = sandbox_open_spot(game, spot(body->x + column, body->y + row));
            const double walk = sandbox_walking_distance(game, tried, AT(body));
            const double gap = sandbox_walking_distance(game, tried, enemy);
            double worth = is_distant ? gap - 0.4 * walk : 0.3 * tf_min(gap, 8.0) - walk;
            if (walk > 1.5 * REFUGE_RADIUS || worth + hiding <= best_worth) {
                continue;
            }
            if (!sandbox_in_line(game, tried, enemy) || sandbox_is_sheltered(game, tried, enemy)) {
                worth += hiding;
            }
            if (worth > best_worth) {
                best = tried;
                best_worth = worth;
            }
        }
    }
    return best;
}

static sandbox_spot locate_by_enemy(sandbox_game *game, const sandbox_body *body, const sandbox_task *task) {
    const int32_t chosen = game->choices[body->id].enemy;
    if (chosen == NOBODY) {
        return NOWHERE;
    }
    const sandbox_spot enemy = AT(trace_of(game, body->squad, chosen));
    if (task->place == PLACE_ENEMY) {
        return enemy;
    }
    if (task->place == PLACE_FLANK) {
        return flank(game, body, enemy, task->within);
    }
    return refuge(game, body, enemy, task->place == PLACE_AWAY);
}

static sandbox_spot locate_ally(const sandbox_game *game, const sandbox_body *body) {
    const sandbox_body *ally = sandbox_nearest_ally(game, body);
    return ally ? AT(ally) : NOWHERE;
}

sandbox_spot sandbox_locate(sandbox_game *game, const sandbox_body *body, const sandbox_task *task) {
    const sandbox_squad *squad = &game->squads[body->squad];
    const sandbox_choice *choice = &game->choices[body->id];
    switch (task->place) {
    case PLACE_HERE:
        return AT(body);
    case PLACE_ANYWHERE:
        return sandbox_middle_of(game, (int32_t)(roll(game) * game->ground->map.node_count));
    case PLACE_HOME:
        return home_of(squad);
    case PLACE_POST:
        return spot(body->post_x, body->post_y);
    case PLACE_RALLY:
        return spot(squad->rally_x, squad->rally_y);
    case PLACE_GOAL:
        return squad->has_goal ? spot(squad->goal_x, squad->goal_y) : NOWHERE;
    case PLACE_WAYPOINT:
        return body->waypoints ? game->waypoints[body->first_waypoint + body->waypoint] : NOWHERE;
    case PLACE_NOISE:
        return body->noise_level > 0 ? spot(body->noise_x, body->noise_y) : NOWHERE;
    case PLACE_ITEM:
        return choice->pickup != NOBODY ? AT(&game->pickups[choice->pickup]) : NOWHERE;
    case PLACE_POINT:
        return choice->point != NOBODY ? AT(&game->points[choice->point]) : NOWHERE;
    case PLACE_OWN_FLAG:
        return game->sizes.flags ? *flag_trace_of(game, body->squad, body->team) : NOWHERE;
    case PLACE_ENEMY_FLAG:
        return game->sizes.flags ? *flag_trace_of(game, body->squad, 1 - body->team) : NOWHERE;
    case PLACE_ALLY:
        return locate_ally(game, body);
    case PLACE_WARD:
        return squad->ward != NOBODY ? AT(&game->bodies[squad->ward]) : NOWHERE;
    case PLACE_SCREEN:
        return squad->ward != NOBODY ? screen(game, body, &game->bodies[squad->ward]) : NOWHERE;
    case PLACE_ENEMY:
    case PLACE_FLANK:
    case PLACE_COVER:
    case PLACE_AWAY:
        return locate_by_enemy(game, body, task);
    default:
        return NOWHERE;
    }
}
