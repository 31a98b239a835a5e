/* Carries senses to the crowds, their targets and requests to the bodies, and answers and deaths back. */
#include "link.h"

typedef tfaai_status exchange(sandbox_game *game, tfaai_world *world, sandbox_link *link);

static tfaai_status for_each_crowd(sandbox_game *game, tfaai_world *world, exchange *run) {
    tfaai_status status = TFAAI_OK;
    game->fault = NULL;
    for (int32_t i = 0; i < game->link_count && status == TFAAI_OK; i++) {
        status = run(game, world, &game->links[i]);
    }
    return status;
}

/* As for_each_crowd(), once every crowd is known to be there and its names are looked up. */
static tfaai_status exchange_with_crowds(sandbox_game *game, tfaai_world *world, exchange *run) {
    const tfaai_status status = for_each_crowd(game, world, sandbox_follow_brain);
    return status == TFAAI_OK ? for_each_crowd(game, world, run) : status;
}

tfaai_status sandbox_join(sandbox_game *game, tfaai_world *world, tfaai_handle crowd) {
    game->fault = NULL;
    tfaai_member member;
    tfaai_status status = tfaai_describe(world, crowd, &member);
    if (status != TFAAI_OK) {
        return status;
    }
    sandbox_link link = {.crowd = crowd, .squads = member.squads, .bodies = member.squads * member.size};
    for (int32_t i = 0; i < game->link_count; i++) {
        link.first_squad += game->links[i].squads;
        link.first_body += game->links[i].bodies;
    }
    if (tfaai_scope_of(crowd) != TFAAI_CROWD || link.bodies < 1 ||
        link.squads > game->sizes.squads - link.first_squad || link.bodies > game->sizes.bodies - link.first_body) {
        return sandbox_fail(game, TFAAI_REFUSED, "Only a crowd can join a game, and only one that it has bodies for.");
    }
    const uint64_t most_answers = (uint64_t)link.bodies * SANDBOX_LIMBS;
    status = sandbox_reserve(game, &link.ids, most_answers, sizeof(int64_t));
    status = status == TFAAI_OK ? sandbox_reserve(game, &link.flags, most_answers, sizeof(bool)) : status;
    status = status == TFAAI_OK ? sandbox_reserve(game, &link.numbers, (uint64_t)link.bodies, sizeof(double)) : status;
    if (status == TFAAI_OK) {
        game->links[game->link_count++] = link;
    } else {
        sandbox_release_link(game, &link);
    }
    return status;
}

/* ---- Senses --------------------------------------------------------------------------------------------------- */

/* A crowd's part of a table of senses, and of the ids that go with it. */
typedef struct sensed {
    const void *rows;
    size_t row_size;
    const int64_t *ids;
} sensed;

#define SENSED(table, first, ids) ((sensed){&(table)[first], sizeof *(table), ids})

static sensed sensed_by(const sandbox_game *game, const sandbox_link *link, sandbox_list list) {
    const size_t first = cell(link->first_body, SANDBOX_CANDIDATES, 0);
    switch (list) {
    case SANDBOX_AGENT_KEYS:
        return SENSED(game->agent_senses, link->first_body, NULL);
    case SANDBOX_SQUAD_KEYS:
        return SENSED(game->squad_senses, link->first_squad, NULL);
    case SANDBOX_ENEMY_KEYS:
        return SENSED(game->enemy_senses, first, &game->enemy_ids[first]);
    case SANDBOX_ITEM_KEYS:
        return SENSED(game->item_senses, first, &game->item_ids[first]);
    case SANDBOX_WEAPON_KEYS:
        return SENSED(game->weapon_senses, first, &game->weapon_ids[first]);
    default:
        return SENSED(game->point_senses, first, &game->point_ids[first]);
    }
}

static size_t values_per_key(const sandbox_feed *feed) {
    return (size_t)feed->rows * (feed->target == TFAAI_NONE ? 1 : SANDBOX_CANDIDATES);
}

size_t sandbox_feed_size(const sandbox_feed *feed) {
    return (size_t)feed->key_count * values_per_key(feed);
}

static void fill(const sandbox_source *source, sensed from) {
    const sandbox_feed *feed = &source->feed;
    const int32_t *places = source->places.memory;
    const size_t count = values_per_key(feed);
    for (int32_t key = 0; key < feed->key_count; key++) {
        const bool is_sensed = places[key] != NOBODY;
        const char *first = is_sensed ? (const char *)from.rows + (size_t)places[key] * sizeof(double)
                                      : (const char *)&tfaai_describe_key(feed->brain, feed->keys[key])->initial;
        const size_t stride = is_sensed ? from.row_size : 0;
        double *values = &feed->values[(size_t)key * count];
        for (size_t i = 0; i < count; i++) {
            tf_copy(&values[i], first + i * stride, sizeof(double));
        }
    }
}

static tfaai_status gather(sandbox_game *game, tfaai_world *world, sandbox_link *link) {
    (void)world;
    const bool has_surveyed = game->match->tick > 0 && is_survey(game->match->tick - 1);
    for (int32_t i = 0; i < link->source_count; i++) {
        sandbox_source *source = &link->sources[i];
        const bool changes_quickly = source->list == SANDBOX_AGENT_KEYS || source->list == SANDBOX_ENEMY_KEYS;
        const bool is_empty = source->feed.target == TFAAI_NONE && source->feed.key_count == 0;
        source->is_due = (changes_quickly || has_surveyed) && !is_empty;
        if (source->is_due) {
            fill(source, sensed_by(game, link, source->list));
        }
    }
    return TFAAI_OK;
}

tfaai_status sandbox_gather(sandbox_game *game, tfaai_world *world) {
    return exchange_with_crowds(game, world, gather);
}

const sandbox_feed *sandbox_feed_of(const sandbox_game *game, int32_t crowd, int32_t nth) {
    const sandbox_link *link = &game->links[crowd];
    int32_t passed = 0;
    for (int32_t i = 0; i < link->source_count; i++) {
        if (link->sources[i].is_due && passed++ == nth) {
            return &link->sources[i].feed;
        }
    }
    return NULL;
}

static tfaai_status tell(sandbox_game *game, tfaai_world *world, sandbox_link *link) {
    tfaai_status status = TFAAI_OK;
    for (int32_t i = 0; i < link->source_count && status == TFAAI_OK; i++) {
        const sandbox_source *source = &link->sources[i];
        const sandbox_feed *feed = &source->feed;
        const size_t size = sandbox_feed_size(feed);
        if (!source->is_due) {
            continue;
        }
        if (feed->target == TFAAI_NONE) {
            status = tfaai_write(world, link->crowd, feed->keys, feed->key_count, feed->values, size);
        } else {
            const int64_t *ids = sensed_by(game, link, source->list).ids;
            status = tfaai_offer(world, link->crowd, feed->target, SANDBOX_CANDIDATES, ids, feed->values, size);
        }
    }
    return status;
}

tfaai_status sandbox_tell(sandbox_game *game, tfaai_world *world) {
    return for_each_crowd(game, world, tell);
}

/* ---- Targets and requests ------------------------------------------------------------------------------------- */

/* Anyone may offer candidates to the world, so an id need not be one of the game's. */
static int32_t row_or_nobody(double id, int32_t count) {
    return 0 <= id && id < count ? whole_below(id, count) : NOBODY;
}

static void choose(const sandbox_game *game, sandbox_choice *choice, sandbox_list list, double id) {
    if (list == SANDBOX_ENEMY_KEYS) {
        choice->enemy = row_or_nobody(id, game->sizes.bodies);
    } else if (list == SANDBOX_ITEM_KEYS) {
        choice->pickup = row_or_nobody(id, game->sizes.pickups);
    } else if (list == SANDBOX_WEAPON_KEYS) {
        choice->weapon = row_or_nobody(id, game->sizes.weapons);
    } else {
        choice->point = row_or_nobody(id, game->sizes.points);
    }
}

static tfaai_status take_choices(sandbox_game *game, tfaai_world *world, sandbox_link *link) {
    double *ids = link->numbers.memory;
    for (int32_t body = 0; body < link->bodies; body++) {
        game->choices[link->first_body + body] = (sandbox_choice){NOBODY, NOBODY, NOBODY, NOBODY};
    }
    for (int32_t i = 0; i < link->source_count; i++) {
        const sandbox_source *source = &link->sources[i];
        if (source->feed.target == TFAAI_NONE) {
            continue;
        }
        const int32_t key = tfaai_describe_target(link->brain, source->feed.target)->key;
        const tfaai_status status = tfaai_read(world, link->crowd, &key, 1, ids, (size_t)link->bodies);
        if (status != TFAAI_OK) {
            return status;
        }
        for (int32_t body = 0; body < link->bodies; body++) {
            choose(game, &game->choices[link->first_body + body], source->list, ids[body]);
        }
    }
    return TFAAI_OK;
}

/* Puts all the open requests in `link->requests`, and their parameters in `link->numbers`. */
static tfaai_status list_requests(sandbox_game *game, tfaai_world *world, sandbox_link *link, int32_t *count) {
    const uint64_t params = (uint64_t)tfaai_count(link->brain, TFAAI_PARAMS);
    int32_t room = 0;
    *count = link->bodies * SANDBOX_LIMBS; /* enough, unless trees ask several things of a limb at once */
    while (room < *count) {
        room = *count;
        tfaai_status status = sandbox_reserve(game, &link->requests, (uint64_t)room, sizeof(tfaai_request));
        if (status == TFAAI_OK) {
            status = sandbox_reserve(game, &link->numbers, (uint64_t)room * params, sizeof(double));
        }
        if (status == TFAAI_OK) {
            status = tfaai_requests(world, link->crowd, link->requests.memory, link->numbers.memory, room, count);
        }
        if (status != TFAAI_OK) {
            return status;
        }
    }
    return TFAAI_OK;
}

/* Gives each limb its newest open request. */
static tfaai_status take_requests(sandbox_game *game, tfaai_world *world, sandbox_link *link) {
    int32_t count = 0;
    const tfaai_status status = list_requests(game, world, link, &count);
    if (status != TFAAI_OK) {
        return status;
    }
    sandbox_task *tasks = tasks_of(game, link->first_body);
    for (int32_t i = 0; i < link->bodies * SANDBOX_LIMBS; i++) {
        tasks[i].request = NOBODY;
    }
    const tfaai_request *requests = link->requests.memory;
    const double *params = link->numbers.memory;
    const int32_t columns = tfaai_count(link->brain, TFAAI_PARAMS);
    for (int32_t i = 0; i < count; i++) {
        sandbox_assign(game, link, &requests[i], &params[cell(i, columns, 0)]);
    }
    return TFAAI_OK;
}

tfaai_status sandbox_listen(sandbox_game *game, tfaai_world *world) {
    const tfaai_status status = exchange_with_crowds(game, world, take_choices);
    return status == TFAAI_OK ? for_each_crowd(game, world, take_requests) : status;
}

/* ---- Answers and deaths --------------------------------------------------------------------------------------- */

static tfaai_status answer(sandbox_game *game, tfaai_world *world, sandbox_link *link) {
    int64_t *ids = link->ids.memory;
    bool *succeeded = link->flags.memory;
    int32_t count = 0;
    for (int32_t i = 0; i < game->match->answers; i++) {
        const sandbox_answer *given = &game->answers[i];
        if (link->first_body <= given->body && given->body < link->first_body + link->bodies) {
            ids[count] = given->request;
            succeeded[count] = given->succeeded;
            count++;
        }
    }
    return count ? tfaai_answer_ids(world, link->crowd, ids, succeeded, count) : TFAAI_OK;
}

/* Offers each body the one candidate, whose id is 0. Any keys that it has keep their defaults. */
static tfaai_status offer_token(sandbox_game *game, tfaai_world *world, sandbox_link *link) {
    const tfaai_target_info *target = tfaai_describe_target(link->brain, link->token);
    const size_t size = cell(target->key_count, link->bodies, 0);
    const tfaai_status status = sandbox_reserve(game, &link->numbers, size, sizeof(double));
    if (status != TFAAI_OK) {
        return status;
    }
    double *values = link->numbers.memory;
    for (size_t i = 0; i < size; i++) {
        values[i] = tfaai_describe_key(link->brain, target->keys[i / (size_t)link->bodies])->initial;
    }
    tf_zero(link->ids.memory, (size_t)link->bodies * sizeof(int64_t));
    return tfaai_offer(world, link->crowd, link->token, 1, link->ids.memory, values, size);
}

/* Passes on deaths and spawns. A respawn starts with no candidates, so the token is offered again. */
static tfaai_status tell_who_lives(sandbox_game *game, tfaai_world *world, sandbox_link *link) {
    bool *alive = link->flags.memory;
    for (int32_t i = 0; i < link->bodies; i++) {
        alive[i] = game->bodies[link->first_body + i].alive;
    }
    const tfaai_status status = tfaai_set_alive(world, link->crowd, alive);
    return status == TFAAI_OK && link->token != TFAAI_NONE ? offer_token(game, world, link) : status;
}

tfaai_status sandbox_play(sandbox_game *game, tfaai_world *world) {
    const char *fault = sandbox_check_tables(game);
    if (fault) {
        return sandbox_fail(game, TFAAI_REFUSED, fault);
    }
    tfaai_status status = for_each_crowd(game, world, sandbox_follow_brain);
    if (status != TFAAI_OK) {
        return status;
    }
    sandbox_tick(game);
    status = for_each_crowd(game, world, answer);
    return status == TFAAI_OK && game->match->roster_changed ? for_each_crowd(game, world, tell_who_lives) : status;
}
