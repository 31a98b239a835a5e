/* The candidates that each agent may choose among: enemies, items, weapons and control points. */
#include "rules.h"

/* The nearest candidates so far. */
typedef struct shortlist {
    int64_t *ids; /* the body's row of a table */
    double distances[SANDBOX_CANDIDATES];
} shortlist;

static size_t place_of(const sandbox_body *body, int32_t slot) {
    return cell(body->id, SANDBOX_CANDIDATES, slot);
}

/* Empties the body's row of a table of ids, and gives that row. */
static int64_t *withdraw(int64_t *table, const sandbox_body *body) {
    int64_t *ids = &table[place_of(body, 0)];
    for (int32_t slot = 0; slot < SANDBOX_CANDIDATES; slot++) {
        ids[slot] = NOBODY;
    }
    return ids;
}

/* Puts a candidate in an empty slot, or in that of the farthest if it is nearer. NOBODY if it is left out. */
static int32_t enlist(shortlist *list, int32_t candidate, double apart) {
    int32_t chosen = NOBODY;
    double farthest = apart;
    for (int32_t slot = 0; slot < SANDBOX_CANDIDATES; slot++) {
        if (list->ids[slot] == NOBODY) {
            chosen = slot;
            break;
        }
        if (list->distances[slot] > farthest) {
            chosen = slot;
            farthest = list->distances[slot];
        }
    }
    if (chosen != NOBODY) {
        list->ids[chosen] = candidate;
        list->distances[chosen] = apart;
    }
    return chosen;
}

static sandbox_enemy_senses sense_enemy(const sandbox_game *game, const sandbox_body *body, const sandbox_body *other) {
    const sandbox_squad *squad = &game->squads[body->squad];
    const sandbox_trace *trace = trace_of(game, body->squad, other->id);
    sandbox_enemy_senses senses = {
        .distance = distance(AT(body), AT(trace)),
        .seen = view_of(game, body)[other->id],
        .age = now(game) - trace->at,
        .hp = trace->hp,
        .is_ward = one_if(game->squads[other->squad].ward == other->id),
        .ward_distance = sandbox_from_ward(game, squad, AT(trace)),
        .trespass = distance(home_of(squad), AT(trace)) / squad->territory,
    };
    if (senses.seen != 0) {
        const sandbox_spot toward = way(AT(other), AT(body));
        const double ahead = toward.x * tf_cos(other->facing) + toward.y * tf_sin(other->facing);
        senses.aiming = unit((ahead / senses.distance - 0.85) / 0.14); /* from 32 degrees off down to 8 */
        senses.winding = one_if(other->winding);
        senses.carrier = one_if(game->sizes.flags && game->flags[body->team].carrier == other->id);
    }
    return senses;
}

/* Those that the squad remembers, at the places where it last sensed them. */
void sandbox_offer_enemies(sandbox_game *game, const sandbox_body *body) {
    shortlist list = {.ids = withdraw(game->enemy_ids, body)};
    for (int32_t i = 0; i < game->sizes.bodies; i++) {
        const sandbox_trace *trace = trace_of(game, body->squad, i);
        if (now(game) - trace->at > body->memory) {
            continue;
        }
        const int32_t slot = enlist(&list, i, distance(AT(body), AT(trace)));
        if (slot != NOBODY) {
            game->enemy_senses[place_of(body, slot)] = sense_enemy(game, body, &game->bodies[i]);
        }
    }
}

/* The nearest that the body could take and that its squad believes are there. */
void sandbox_offer_items(sandbox_game *game, const sandbox_body *body) {
    shortlist list = {.ids = withdraw(game->item_ids, body)};
    for (int32_t i = 0; i < game->sizes.pickups; i++) {
        const sandbox_pickup *pickup = &game->pickups[i];
        if (expected_by(game, body)[i] > now(game) || !sandbox_can_take(game, body, pickup)) {
            continue;
        }
        const double walk = sandbox_walking_distance(game, AT(body), AT(pickup));
        const int32_t slot = enlist(&list, i, walk);
        if (slot != NOBODY) {
            game->item_senses[place_of(body, slot)] = (sandbox_item_senses){
                .distance = walk,
                .health = one_if(pickup->health != 0),
                .armor = one_if(pickup->armor != 0),
                .weapon = one_if(pickup->weapon != NOBODY && rounds_of(game, body)[pickup->weapon] <= 0),
                .ammo = sandbox_ammo_in(game, body, pickup),
            };
        }
    }
}

/* The first that have rounds left. The best of them is the body's firepower. */
void sandbox_offer_weapons(sandbox_game *game, const sandbox_body *body) {
    int64_t *ids = withdraw(game->weapon_ids, body);
    int32_t slot = 0;
    double firepower = 0.0;
    for (int32_t i = 0; i < game->sizes.weapons && slot < SANDBOX_CANDIDATES; i++) {
        const sandbox_weapon *weapon = &game->weapons[i];
        if (rounds_of(game, body)[i] > 0) {
            ids[slot] = i;
            game->weapon_senses[place_of(body, slot)] = (sandbox_weapon_senses){
                .close_range = weapon->close_range,
                .medium_range = weapon->medium_range,
                .long_range = weapon->long_range,
                .splash = one_if(weapon->splash != 0),
                .ammo = 1 - sandbox_ammo_missing(game, body, i),
                .held = one_if(i == body->weapon),
            };
            const double best = tf_max(weapon->close_range, tf_max(weapon->medium_range, weapon->long_range));
            firepower = tf_max(firepower, best);
            slot++;
        }
    }
    game->agent_senses[body->id].firepower = firepower;
}

/* How many the squad has sensed within 8 m of a spot in the last 4 s. */
static double enemies_around(const sandbox_game *game, int32_t squad, sandbox_spot at) {
    double enemies = 0.0;
    for (int32_t i = 0; i < game->sizes.bodies; i++) {
        const sandbox_trace *trace = trace_of(game, squad, i);
        enemies += one_if(now(game) - trace->at < 4 && distance(at, AT(trace)) < 8);
    }
    return enemies;
}

/* All of them: who holds a point, and whether it is being taken, is on everyone's scoreboard. */
void sandbox_offer_points(sandbox_game *game, const sandbox_body *body) {
    int64_t *ids = withdraw(game->point_ids, body);
    for (int32_t i = 0; i < game->sizes.points; i++) {
        const sandbox_point *point = &game->points[i];
        ids[i] = i;
        game->point_senses[place_of(body, i)] = (sandbox_point_senses){
            .distance = sandbox_walking_distance(game, AT(body), AT(point)),
            .home_distance = sandbox_walking_distance(game, home_of(&game->squads[body->squad]), AT(point)),
            .ours = one_if(point->owner == body->team),
            .contested = one_if(point->progress > 0 && point->taker != body->team),
            .enemies = enemies_around(game, body->squad, AT(point)),
        };
    }
}
