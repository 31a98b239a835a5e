/* What ties bodies to a crowd of the world: senses go one way, and targets and requests come back. */
#ifndef SANDBOX_LINK_H
#define SANDBOX_LINK_H

#include "rules.h"

#define MOST_TARGETS 6                /* the names in SANDBOX_TARGETS */
#define MOST_FEEDS (2 + MOST_TARGETS) /* the agents' keys, the squads' keys, and each target's */

/* Some keys of a brain, and where their values come from. */
typedef struct sandbox_source {
    sandbox_list list;
    sandbox_feed feed;
    sandbox_room keys;   /* int32_t */
    sandbox_room places; /* int32_t for each key: its place in a row of senses, or NOBODY to keep its default */
    sandbox_room values; /* double */
    bool is_due;
} sandbox_source;

typedef struct sandbox_link {
    tfaai_handle crowd;
    int32_t first_squad, squads, first_body, bodies;
    /* The rest are the numbers of this brain, which is retained. It is NULL until they have all been looked up. */
    tfaai_brain *brain;
    sandbox_source sources[MOST_FEEDS];
    int32_t source_count;
    int32_t token;                /* a target */
    int32_t columns[PARAM_COUNT]; /* where each of the game's parameters is among the brain's */
    sandbox_room verbs;           /* int32_t for each of the brain's verbs: the game's, or NOBODY */
    sandbox_room words;           /* sandbox_meanings for each of the brain's words */
    /* For the length of one call. */
    sandbox_room requests, numbers, ids, flags;
} sandbox_link;

/* What a word means as each parameter that takes words, or NOBODY. */
typedef struct sandbox_meanings {
    int32_t place, weapon, cry;
} sandbox_meanings;

/* lookup.c */
/* Checks that the crowd is still there, and looks its brain's names up if it has another one than before. */
tfaai_status sandbox_follow_brain(sandbox_game *game, tfaai_world *world, sandbox_link *link);
void sandbox_release_link(sandbox_game *game, sandbox_link *link);

/* vocabulary.c */
bool sandbox_same_text(const char *one, const char *other);
/* NOBODY if the list lacks the name. */
int32_t sandbox_meaning_of(sandbox_list list, const char *name);

/* tasks.c */
/* Makes a request the task of the limb that does its verb. `params` has the brain's. */
void sandbox_assign(sandbox_game *game, const sandbox_link *link, const tfaai_request *request, const double *params);

#endif
