/* A replay as it is being written. Numbers are little-endian.
 *
 *     file      "TFAAIRPL", u32 version, blocks, and a block with no body that marks the end
 *     block     u32 size of the body, u32 CRC-32 of the body, u32 CRC-32 of those two, and the body: five sections
 *     section   u32 size, and that many bytes of a zlib stream
 *
 * A block is a run of steps that can be played on its own. The first has none, and holds frame 0. Its sections are:
 *     outline   a MessagePack map of all that a reader shows without playing
 *     snapshot  the world before the first step's acts
 *     acts      a MessagePack list with [dt, act...] for each step. acts.c lists the acts.
 *     inputs    packed rows of doubles: what the host had written before each step
 *     poses     packed rows of floats: for each body that was drawn, a tfaai_body and its label's number
 *
 * An outline's lists hold what is new since the block before, and indexes count from the start of the file.
 *     steps, digest   how many it has, and the world's digest after the last
 *     clock           [time, tick, the snapshot's checksum] for each frame
 *     brains          the bytes of each .tfb
 *     cast            [scope, id, its squad's id, its brain]
 *     names           [scope, id, name]
 *     actives         sets of active paths, numbered from 1. Set 0 is empty.
 *     switches        [frame, scope, id, set]
 *     drawn, labels   the frames that have poses, and the texts that poses point at
 *     map             nil, or {rows, legend, cell, teams}
 */
#ifndef TFAAI_REPLAY_H
#define TFAAI_REPLAY_H

#include "packing.h"
#include "recording.h"
#include "world.h"

#define REPLAY_MAGIC "TFAAIRPL"
#define REPLAY_VERSION 2

/* X(name), in the outline's order. */
#define OUTLINE_LISTS(X) X(clock) X(brains) X(cast) X(names) X(actives) X(switches) X(drawn) X(labels)
#define OUTLINE_MEMBER(name) List name;

struct Recording {
    /* The block that is being filled. */
    OUTLINE_LISTS(OUTLINE_MEMBER)
    Buffer map;
    Buffer first_snapshot;
    List steps;
    NumberRows inputs, poses;

    List acts;       /* since the last step */
    Buffer snapshot; /* after the last step */
    uint64_t frame;
    uint64_t drawn_frame; /* one more than the last that this block has poses for, or 0 */
    Buffer brain_numbers, label_numbers, set_numbers;
    Buffer seen, seeing; /* who there was in the last frame, and room to find who there is */
    Buffer section;
    Buffer whole_blocks; /* that the host has yet to take */
    uint64_t size, largest_file, largest_section;
    tfaai_status failure;
    tfaai_error error;
};

/* The world's recording, unless there is none or it has failed. */
static inline Recording *live_recording(const World *world) {
    return world->recording && world->recording->failure == TFAAI_OK ? world->recording : NULL;
}

/* Numbers hashes from 0, as they turn up. Sets `*is_new` if this one has not before. */
uint64_t tf_number_of(Buffer *numbers, uint64_t hash, bool *is_new);
uint64_t tf_brain_number(Recording *recording, const Brain *brain);
/* Notes newcomers and switches. It compares states, not journals, so a death, a restore or a reload shows like any
 * other. */
void tf_watch_cast(World *world);

#endif
