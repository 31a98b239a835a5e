/* Plays what a reader has accepted. Any call may be refused, and none may crash, hang or leak. */
#ifndef TFAAI_PLAYING_H
#define TFAAI_PLAYING_H

#include "host.h"

/* Loads the sound brains that the environment variable FUZZ_BRAINS names, as a glob. */
void load_originals(void);

/* With an empty world, whose memory is limited. */
Host begin_play(Heap *heap);
/* Steps, queries, rolls back, records, and reloads each brain to its original and back. */
void play_world(Host *host);
void end_play(Host *host, const Heap *heap);

#endif
