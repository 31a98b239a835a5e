/* Checks every whole number that the rules use as an index. Doubles need no check: only whole_below() and roll() make
 * an index of one. */
#include "rules.h"

#define MOST_MEMBERS 1024    /* teams, squads, bodies or weapons */
#define MOST_SPOTS (1 << 24) /* spawns or waypoints */
#define LONGEST_SIDE 1024

static bool is_from(int64_t value, int64_t least, int64_t most) {
    return least <= value && value <= most;
}

static bool is_row(int32_t index, int32_t count) {
    return 0 <= index && index < count;
}

static bool is_row_or_nobody(int32_t index, int32_t count) {
    return NOBODY <= index && index < count;
}

static bool are_rows(int32_t first, int32_t many, int32_t count) {
    return first >= 0 && many >= 0 && first <= count - many;
}

const char *sandbox_check_sizes(const sandbox_sizes *sizes) {
    if (!is_from(sizes->teams, 1, MOST_MEMBERS) || !is_from(sizes->squads, 1, MOST_MEMBERS) ||
        !is_from(sizes->bodies, 1, MOST_MEMBERS) || !is_from(sizes->weapons, 1, MOST_MEMBERS)) {
        return "A game has from 1 to 1,024 each of teams, squads, bodies and weapons.";
    }
    if (!is_from(sizes->spawns, 1, MOST_SPOTS) || !is_from(sizes->waypoints, 0, MOST_SPOTS)) {
        return "A game has at least one spawn, and at most 16,777,216 each of spawns and waypoints.";
    }
    if (!is_from(sizes->pickups, 0, SANDBOX_MOST_NODES) || !is_from(sizes->points, 0, SANDBOX_CANDIDATES)) {
        return "A game has at most 4,096 pickups and 8 points.";
    }
    if (sizes->flags != 0 && (sizes->flags != 2 || sizes->teams != 2)) {
        return "A game with flags has two teams, and a flag for each.";
    }
    return NULL;
}

const char *sandbox_check_map(const sandbox_map *map) {
    if (!is_from(map->width, 1, LONGEST_SIDE) || !is_from(map->height, 1, LONGEST_SIDE) ||
        !is_from(map->node_count, 1, SANDBOX_MOST_NODES)) {
        return "A map has sides of 1 to 1,024 cells, and from 1 to 4,096 open cells.";
    }
    for (int32_t i = 0; i < map->width * map->height; i++) {
        if (!is_row(map->nearest_node[i], map->node_count)) {
            return "The open cell that is nearest to some cell is not on the map.";
        }
    }
    for (int32_t i = 0; i < map->node_count * SANDBOX_WAYS; i++) {
        if (!is_row_or_nobody(map->links[i], map->node_count)) {
            return "A neighbour of some open cell is not on the map.";
        }
    }
    return NULL;
}

static bool match_fits(const sandbox_match *match, const sandbox_sizes *sizes) {
    return is_from(match->dice, 1, SANDBOX_DICE_MODULUS - 1) && is_row(match->tick, INT32_MAX) &&
           match->think_every >= 1 && is_row(match->missiles, sizes->bodies * SANDBOX_MISSILES_PER_BODY + 1);
}

static bool squad_fits(const sandbox_squad *squad, const sandbox_sizes *sizes) {
    return is_row(squad->team, sizes->teams) && are_rows(squad->first, squad->count, sizes->bodies) &&
           is_row_or_nobody(squad->ward, sizes->bodies) && are_rows(squad->first_spawn, squad->spawns, sizes->spawns);
}

static bool body_fits(const sandbox_body *body, int32_t index, const sandbox_sizes *sizes) {
    return body->id == index && is_row(body->squad, sizes->squads) && is_row(body->team, sizes->teams) &&
           is_row(body->weapon, sizes->weapons) && is_row(body->hurt_by, sizes->bodies) &&
           are_rows(body->first_waypoint, body->waypoints, sizes->waypoints) &&
           (body->waypoints == 0 || is_row(body->waypoint, body->waypoints));
}

static bool mind_fits(const sandbox_choice *choice, const sandbox_task *tasks, const sandbox_sizes *sizes) {
    for (int32_t limb = 0; limb < SANDBOX_LIMBS; limb++) {
        if (!is_row_or_nobody(tasks[limb].weapon, sizes->weapons)) {
            return false;
        }
    }
    return is_row_or_nobody(choice->enemy, sizes->bodies) && is_row_or_nobody(choice->pickup, sizes->pickups) &&
           is_row_or_nobody(choice->weapon, sizes->weapons) && is_row_or_nobody(choice->point, sizes->points);
}

static const char *check_members(const sandbox_game *game) {
    const sandbox_sizes *sizes = &game->sizes;
    for (int32_t i = 0; i < sizes->squads; i++) {
        if (!squad_fits(&game->squads[i], sizes)) {
            return "A squad names a team, a body or a spawn that the game lacks.";
        }
    }
    for (int32_t i = 0; i < sizes->bodies; i++) {
        if (!body_fits(&game->bodies[i], i, sizes)) {
            return "A body has another's id, or names a squad, a team, a weapon, a body or a waypoint that the game "
                   "lacks.";
        }
        if (!mind_fits(&game->choices[i], tasks_of(game, i), sizes)) {
            return "A choice or a task names a body, a pickup, a weapon or a point that the game lacks.";
        }
        if (!is_row_or_nobody(game->controls[i].weapon, sizes->weapons)) {
            return "A control names a weapon that the game lacks.";
        }
    }
    return NULL;
}

static const char *check_things(const sandbox_game *game) {
    const sandbox_sizes *sizes = &game->sizes;
    for (int32_t i = 0; i < game->match->missiles; i++) {
        if (!is_row(game->missiles[i].owner, sizes->bodies) || !is_row(game->missiles[i].weapon, sizes->weapons)) {
            return "A missile names a body or a weapon that the game lacks.";
        }
    }
    for (int32_t i = 0; i < sizes->pickups; i++) {
        if (!is_row_or_nobody(game->pickups[i].weapon, sizes->weapons)) {
            return "A pickup names a weapon that the game lacks.";
        }
    }
    for (int32_t i = 0; i < sizes->flags; i++) {
        if (!is_row_or_nobody(game->flags[i].carrier, sizes->bodies)) {
            return "A flag names a body that the game lacks.";
        }
    }
    for (int32_t i = 0; i < sizes->points; i++) {
        if (!is_row_or_nobody(game->points[i].owner, sizes->teams)) {
            return "A point names a team that the game lacks.";
        }
    }
    return NULL;
}

const char *sandbox_check_tables(const sandbox_game *game) {
    if (!match_fits(game->match, &game->sizes)) {
        return "The match's dice, tick, think_every or number of missiles is out of range.";
    }
    const char *fault = check_members(game);
    return fault ? fault : check_things(game);
}
