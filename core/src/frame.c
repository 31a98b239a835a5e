#include "frame.h"

static void cut_frame(Frame *frame, const Brain *brain, Block *block) {
    const Graph *graphs = brain->graphs;
    const int32_t states = graphs[graphs[AGENTS].states_count > graphs[SQUADS].states_count].states_count;
    const int32_t screened = graphs[SQUADS].is_screened || graphs[AGENTS].is_screened ? states : 0;
    frame->registers = CUT(block, Lanes, brain->header->registers);
    frame->utilities = CUT(block, Lanes, states);
    frame->screening.bids = CUT(block, Lanes, screened);
    frame->screening.scores = CUT(block, Lanes, screened);
    frame->briefs = tf_cut(block, (size_t)graphs[SQUADS].levels_count, sizeof *frame->briefs);
    frame->eligible = CUT(block, bool, states);
    frame->queue = CUT(block, int32_t, states);
    for (int kind = SQUADS; kind <= AGENTS; kind++) {
        frame->stamps[kind].stirred = CUT(block, uint64_t, graphs[kind].states_count);
        frame->stamps[kind].settled = CUT(block, uint64_t, graphs[kind].levels_count);
    }
    frame->channels = CUT(block, Channel, brain->channels);
    frame->heights = CUT(block, double, brain->most_samples);
}

Frame *tf_create_frame(const tfaai_allocator *allocator, const Brain *brain) {
    Frame measured;
    Block block = {0};
    CUT(&block, Frame, 1);
    cut_frame(&measured, brain, &block);
    if (!tf_fill_block(allocator, &block)) {
        return NULL;
    }
    Frame *frame = CUT(&block, Frame, 1);
    cut_frame(frame, brain, &block);
    frame->brain = brain;
    return frame;
}
