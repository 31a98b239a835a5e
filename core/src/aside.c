/* Works rules out again for one agent, in a second frame, so that the lanes of the first stay as they are. */
#include "rules.h"

Frame *tf_aside_of(const Frame *frame) {
    Frame *aside = frame->aside;
    aside->world = frame->world;
    aside->cohort = frame->cohort;
    aside->trace = frame->trace;
    aside->now = frame->now;
    aside->horizon = frame->horizon;
    aside->dt = frame->dt;
    aside->has_whole_cohort = frame->has_whole_cohort;
    aside->constant_lanes = 0;
    return aside;
}

Frame *tf_evaluate_aside(const Frame *frame, const Pass *pass, int32_t agent) {
    const Rows *agents = &frame->cohort->agents;
    const int32_t *start = &frame->cohort->squads.starts[agents->homes[agent]];
    Frame *aside = tf_aside_of(frame);
    Picked picked = {&agent, 1};
    if (pass->action == ACTION_TALLY) {
        tf_reset_tallies(aside, pass, picked);
        picked = (Picked){agents->living + start[0], start[1] - start[0]};
    }
    for (int32_t done = 0; done < picked.count; done += LANES) {
        const int32_t count = tf_load_lanes(aside, pass, picked, done);
        if (pass->action == ACTION_TALLY) {
            tf_tally(aside, pass, count);
        }
    }
    return aside;
}
