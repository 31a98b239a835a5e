/* One game with every kind of call in it, from loading its brains to letting them go. */
#ifndef TFAAI_HISTORY_H
#define TFAAI_HISTORY_H

#include "host.h"

typedef struct History {
    File brain, edit;      /* the edit is reloaded in place of the brain, and then runs beside it */
    tfaai_options options; /* whose allocator the brains use too */
    int32_t squads;        /* of five, in its crowd */
    int32_t frames;        /* between one event of the history and the next */

    /* What came of it. The caller frees the replay. */
    char digest[33];
    File replay;
    bool is_recording, has_whole_replay;
} History;

void play_history(Host *host, History *history);

#endif
