/* Looks the names of a crowd's brain up in the vocabulary: when the crowd joins, and after a reload or a restore. */
#include "link.h"

static int32_t count_words(sandbox_list list) {
    int32_t count = 0;
    while (sandbox_words(list)[count].name) {
        count++;
    }
    return count;
}

/* Adds a source with no keys yet, and room for so many. */
static tfaai_status add_source(sandbox_game *game, sandbox_link *link, sandbox_list list, sandbox_feed feed,
                               int32_t most_keys) {
    sandbox_source *source = &link->sources[link->source_count++];
    feed.key_count = most_keys;
    tfaai_status status = sandbox_reserve(game, &source->values, sandbox_feed_size(&feed), sizeof(double));
    status = status == TFAAI_OK ? sandbox_reserve(game, &source->keys, (uint64_t)most_keys, sizeof(int32_t)) : status;
    status = status == TFAAI_OK ? sandbox_reserve(game, &source->places, (uint64_t)most_keys, sizeof(int32_t)) : status;
    feed.key_count = 0;
    feed.keys = source->keys.memory;
    feed.values = source->values.memory;
    source->feed = feed;
    source->list = list;
    source->is_due = false;
    return status;
}

/* Adds a key to the latest source. */
static void add_key(sandbox_link *link, int32_t key, int32_t place) {
    sandbox_source *source = &link->sources[link->source_count - 1];
    ((int32_t *)source->keys.memory)[source->feed.key_count] = key;
    ((int32_t *)source->places.memory)[source->feed.key_count] = place;
    source->feed.key_count++;
}

/* The keys of the agents, or of the squads, that the brain wants the host to write. */
static tfaai_status find_keys(sandbox_game *game, sandbox_link *link, const tfaai_brain *brain, tfaai_scope scope) {
    const sandbox_list list = scope == TFAAI_AGENT ? SANDBOX_AGENT_KEYS : SANDBOX_SQUAD_KEYS;
    const int32_t rows = scope == TFAAI_AGENT ? link->bodies : link->squads;
    const sandbox_feed feed = {.brain = brain, .rows = rows, .target = TFAAI_NONE};
    const tfaai_status status = add_source(game, link, list, feed, count_words(list));
    for (const sandbox_word *word = sandbox_words(list); word->name && status == TFAAI_OK; word++) {
        const int32_t key = tfaai_find(brain, TFAAI_KEYS, word->name);
        const tfaai_key_info *info = tfaai_describe_key(brain, key);
        if (info && info->writer == TFAAI_BY_HOST && info->scope == scope) {
            add_key(link, key, word->meaning);
        }
    }
    return status;
}

static const char *last_part(const char *name) {
    const char *part = name;
    for (const char *next = name; *next; next++) {
        part = *next == '.' ? next + 1 : part;
    }
    return part;
}

static tfaai_status find_target(sandbox_game *game, sandbox_link *link, const tfaai_brain *brain, int32_t target) {
    const int32_t list = sandbox_meaning_of(SANDBOX_TARGETS, tfaai_name(brain, TFAAI_TARGETS, target));
    if (list == NOBODY) {
        return TFAAI_OK;
    }
    if (link->source_count == MOST_FEEDS) {
        return sandbox_fail(game, TFAAI_BAD_DATA, "A brain has two targets of one name.");
    }
    const tfaai_target_info *info = tfaai_describe_target(brain, target);
    const sandbox_feed feed = {.brain = brain, .rows = link->bodies, .target = target};
    const tfaai_status status = add_source(game, link, (sandbox_list)list, feed, info->key_count);
    for (int32_t i = 0; i < info->key_count && status == TFAAI_OK; i++) {
        const char *name = tfaai_name(brain, TFAAI_KEYS, info->keys[i]);
        add_key(link, info->keys[i], sandbox_meaning_of((sandbox_list)list, last_part(name)));
    }
    return status;
}

static int32_t weapon_named(const sandbox_game *game, const char *name) {
    for (int32_t i = 0; i < game->sizes.weapons; i++) {
        const sandbox_weapon *weapon = &game->weapons[i];
        const bool has_end = weapon->name[sizeof weapon->name - 1] == '\0';
        if (has_end && sandbox_same_text(weapon->name, name)) {
            return i;
        }
    }
    return NOBODY;
}

/* What its requests are made of. */
static tfaai_status find_verbs(sandbox_game *game, sandbox_link *link, const tfaai_brain *brain) {
    const int32_t verb_count = tfaai_count(brain, TFAAI_VERBS);
    const int32_t word_count = tfaai_count(brain, TFAAI_WORDS);
    tfaai_status status = sandbox_reserve(game, &link->verbs, (uint64_t)verb_count, sizeof(int32_t));
    if (status == TFAAI_OK) {
        status = sandbox_reserve(game, &link->words, (uint64_t)word_count, sizeof(sandbox_meanings));
    }
    if (status != TFAAI_OK) {
        return status;
    }
    int32_t *verbs = link->verbs.memory;
    for (int32_t i = 0; i < verb_count; i++) {
        verbs[i] = sandbox_meaning_of(SANDBOX_VERBS, tfaai_name(brain, TFAAI_VERBS, i));
    }
    sandbox_meanings *words = link->words.memory;
    for (int32_t i = 0; i < word_count; i++) {
        const char *name = tfaai_name(brain, TFAAI_WORDS, i);
        words[i].place = sandbox_meaning_of(SANDBOX_PLACES, name);
        words[i].weapon = weapon_named(game, name);
        words[i].cry = sandbox_meaning_of(SANDBOX_CRIES, name);
    }
    for (const sandbox_word *param = sandbox_words(SANDBOX_PARAMS); param->name; param++) {
        link->columns[param->meaning] = tfaai_find(brain, TFAAI_PARAMS, param->name);
    }
    return TFAAI_OK;
}

static tfaai_status find_names(sandbox_game *game, sandbox_link *link, const tfaai_brain *brain) {
    link->token = tfaai_find(brain, TFAAI_TARGETS, SANDBOX_TOKEN);
    tfaai_status status = find_verbs(game, link, brain);
    status = status == TFAAI_OK ? find_keys(game, link, brain, TFAAI_AGENT) : status;
    status = status == TFAAI_OK ? find_keys(game, link, brain, TFAAI_SQUAD) : status;
    for (int32_t target = 0; target < tfaai_count(brain, TFAAI_TARGETS) && status == TFAAI_OK; target++) {
        status = find_target(game, link, brain, target);
    }
    return status;
}

static void forget_brain(sandbox_link *link) {
    if (link->brain) {
        tfaai_release_brain(link->brain);
    }
    link->brain = NULL;
    link->source_count = 0;
}

tfaai_status sandbox_follow_brain(sandbox_game *game, tfaai_world *world, sandbox_link *link) {
    tfaai_member crowd;
    tfaai_status status = tfaai_describe(world, link->crowd, &crowd);
    if (status != TFAAI_OK) {
        return status;
    }
    if (crowd.squads != link->squads || crowd.squads * crowd.size != link->bodies) {
        return sandbox_fail(game, TFAAI_REFUSED, "This is not the world whose crowds joined the game.");
    }
    if (crowd.brain == link->brain) {
        return TFAAI_OK;
    }
    forget_brain(link);
    status = find_names(game, link, crowd.brain);
    if (status == TFAAI_OK) {
        link->brain = tfaai_retain_brain(crowd.brain);
    } else {
        forget_brain(link);
    }
    return status;
}

void sandbox_release_link(sandbox_game *game, sandbox_link *link) {
    forget_brain(link);
    for (int32_t i = 0; i < MOST_FEEDS; i++) {
        sandbox_release(game, &link->sources[i].keys);
        sandbox_release(game, &link->sources[i].places);
        sandbox_release(game, &link->sources[i].values);
    }
    sandbox_release(game, &link->verbs);
    sandbox_release(game, &link->words);
    sandbox_release(game, &link->requests);
    sandbox_release(game, &link->numbers);
    sandbox_release(game, &link->ids);
    sandbox_release(game, &link->flags);
}
