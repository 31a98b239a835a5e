/* A scripted game that can play any brain, through the public header alone. It does the same on every platform. */
#ifndef TFAAI_HOST_H
#define TFAAI_HOST_H

#include "checks.h"

typedef struct Host {
    tfaai_world *world;
    uint64_t dice;
    uint64_t seen; /* a hash of all that it has read */
    tfaai_status status;
    void (*before)(struct Host *host); /* each call, unless it is NULL */
    /* Is told the status of each call, and says whether to make that call again. NULL requires success. */
    bool (*judge)(struct Host *host);
    void *context;
} Host;

/* Leaves the last status in `host->status`. */
#define CALL(host, call)                                                                                               \
    do {                                                                                                               \
        begin_call(host);                                                                                              \
        (host)->status = (call);                                                                                       \
    } while (is_to_repeat(host, #call))

void begin_call(Host *host);
bool is_to_repeat(Host *host, const char *call);

uint64_t roll(uint64_t *dice);
/* From 0 to below `count`, or TFAAI_NONE if that is 0. */
int32_t roll_below(uint64_t *dice, int32_t count);
uint64_t hash_more(uint64_t hash, const void *bytes, size_t size);

/* The caller frees `items`. */
typedef struct Members {
    tfaai_member *items;
    int32_t count;
} Members;

Members list_members(Host *host, tfaai_handle of, tfaai_scope scope);

/* Each spawn has random genes and a random difficulty, and gives TFAAI_EVERYONE if it was refused. */
tfaai_handle spawn_squad(Host *host, tfaai_brain *brain, int32_t size);
tfaai_handle spawn_lone_agent(Host *host, tfaai_brain *brain);
tfaai_handle spawn_crowd(Host *host, tfaai_brain *brain, int32_t squads, int32_t size);

/* Each of these acts on every crowd, and on every squad and agent outside one. */
void write_senses(Host *host); /* keys and offers */
void send_events(Host *host);
void answer_requests(Host *host);
void kill_and_respawn(Host *host);
void reassign(Host *host); /* roles and difficulties */
void read_everything(Host *host);

/* These two do nothing with a brain of version 1. */
void offer_to_world(Host *host, bool withdraws);
void move_agent(Host *host, tfaai_handle agent, tfaai_handle squad);

void read_changes(Host *host);
/* Senses, events, a step, changes and answers. */
void play_frame(Host *host, double dt);
File take_snapshot(Host *host);

#endif
