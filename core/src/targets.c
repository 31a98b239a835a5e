/* Chooses among the candidates that the host offers. Here each candidate has a lane, and an agent's are neighbours. */
#include "rules.h"
#include "trace.h"

static double *chosen_of(const Frame *frame, int32_t target) {
    return column_of(&frame->cohort->agents, frame->brain->keys[frame->brain->targets[target].key].column);
}

static const double *offers_of(const Frame *frame, int32_t target, int32_t agent) {
    return ROW(&frame->cohort->agents, offers, agent) + frame->brain->target_facts[target].first_place;
}

/* The place of the agent's chosen candidate among those on offer, or NONE. */
static int32_t place_of_chosen(const Frame *frame, int32_t target, int32_t agent) {
    const double chosen = chosen_of(frame, target)[agent];
    const double *offers = offers_of(frame, target, agent);
    for (int32_t place = 0; chosen != NONE && place < frame->brain->targets[target].most; place++) {
        if (offers[place] == chosen) {
            return place;
        }
    }
    return NONE;
}

static bool has_lost(const Frame *frame, int32_t target, int32_t agent) {
    return chosen_of(frame, target)[agent] != NONE && place_of_chosen(frame, target, agent) == NONE;
}

bool tf_track_target(Frame *frame, int32_t target, int32_t agent) {
    const TargetFacts *facts = &frame->brain->target_facts[target];
    const Rows *agents = &frame->cohort->agents;
    const int32_t place = place_of_chosen(frame, target, agent);
    for (int32_t nth = 0; place != NONE && nth < facts->info.key_count; nth++) {
        const double value = ROW(agents, offered, agent)[facts->first_cell + nth * facts->info.most + place];
        column_of(agents, frame->brain->keys[facts->info.keys[nth]].column)[agent] = value;
    }
    return place == NONE && chosen_of(frame, target)[agent] != NONE;
}

/* The lanes of the agent that has this one first. */
static Span lanes_from(const Frame *frame, int32_t first, int32_t count) {
    Span lanes = {first, first + 1};
    while (lanes.stop < count && frame->places[lanes.stop] != 0) {
        lanes.stop++;
    }
    return lanes;
}

/* For each candidate, counts the squadmates that have it as their target, or adds up one of their pledges. */
void tf_fetch_claims(Frame *frame, const Pass *pass, const Input *input, int32_t count) {
    const Rows *agents = &frame->cohort->agents;
    const int32_t *starts = frame->cohort->squads.starts;
    const double *chosen = chosen_of(frame, pass->subject);
    double *out = frame->registers[input->result];
    tf_zero(out, (size_t)count * sizeof *out);
    for (Span lanes = {0, 0}; lanes.stop < count;) {
        lanes = lanes_from(frame, lanes.stop, count);
        const int32_t agent = frame->agents[lanes.first];
        const int32_t squad = frame->squads[lanes.first];
        const double *offers = offers_of(frame, pass->subject, agent);
        for (int32_t place = starts[squad]; place < starts[squad + 1]; place++) {
            const int32_t mate = agents->living[place];
            if (mate == agent || chosen[mate] == NONE) {
                continue;
            }
            const double claim = input->index == NONE ? 1.0 : ROW(agents, pledges, mate)[input->index];
            for (int32_t lane = lanes.first; lane < lanes.stop; lane++) {
                out[lane] += offers[lane - lanes.first] == chosen[mate] ? claim : 0.0;
            }
        }
    }
}

/* Returns the lane of the highest desire, the first offered on a tie, unless the present target holds on. */
static int32_t choose_lane(const Frame *frame, int32_t number, Span lanes, Aim *aim) {
    const Target *target = &frame->brain->targets[number];
    const int32_t agent = frame->agents[lanes.first];
    const double *offers = offers_of(frame, number, agent);
    const double *desires = frame->registers[target->desire];
    const double chosen = chosen_of(frame, number)[agent];
    int32_t best = NONE;
    int32_t current = NONE;
    for (int32_t lane = lanes.first; lane < lanes.stop; lane++) {
        const double candidate = offers[lane - lanes.first];
        if (candidate != NONE && desires[lane] > 0.0 && frame->registers[target->gate][lane] >= TRUE_FROM - TOLERANCE) {
            current = candidate == chosen ? lane : current;
            best = best == NONE || desires[lane] > desires[best] + TOLERANCE ? lane : best;
        }
    }
    if (current != NONE && (aim->since + target->dwell > frame->horizon ||
                            desires[best] - desires[current] <= target->margin + TOLERANCE)) {
        return current;
    }
    aim->since = best == NONE ? 0.0 : frame->now;
    return best;
}

static void choose_target(Frame *frame, int32_t number, Span lanes) {
    const Brain *brain = frame->brain;
    const Target *target = &brain->targets[number];
    const Rows *agents = &frame->cohort->agents;
    const int32_t agent = frame->agents[lanes.first];
    Aim *aim = &ROW(agents, aims, agent)[number];
    double *chosen = &chosen_of(frame, number)[agent];
    const int32_t lane = choose_lane(frame, number, lanes, aim);
    if (lane == NONE && *chosen != NONE) { /* left with no target, the agent decides in this step */
        agents->minds[agent].due = frame->now;
        agents->minds[agent].wake = frame->now;
    }
    aim->score = lane == NONE ? 0.0 : frame->registers[target->desire][lane];
    *chosen = lane == NONE ? NONE : offers_of(frame, number, agent)[lane - lanes.first];
    for (int32_t at = target->takings.first; at < target->takings.stop; at++) {
        const Key *key = &brain->keys[brain->takings[at].key];
        column_of(agents, key->column)[agent] =
            lane == NONE ? key->initial : frame->registers[brain->takings[at].value][lane];
    }
    for (int32_t at = target->pledges.first; at < target->pledges.stop; at++) {
        ROW(agents, pledges, agent)[at] = lane == NONE ? 0.0 : frame->registers[brain->pledges[at].value][lane];
    }
}

static void run_lanes(Frame *frame, const Pass *pass, int32_t count) {
    if (count == 0) {
        return;
    }
    tf_fetch(frame, pass, count, false);
    tf_evaluate(frame, pass->operations, count);
    for (Span lanes = {0, 0}; lanes.stop < count;) {
        lanes = lanes_from(frame, lanes.stop, count);
        const int32_t agent = frame->agents[lanes.first];
        if (tf_traces_choices(frame, agent)) { /* which has a lane even when it is not to choose */
            tf_trace_candidates(frame, pass->subject, lanes);
            if (frame->cohort->agents.minds[agent].due > frame->horizon && !has_lost(frame, pass->subject, agent)) {
                continue;
            }
        }
        choose_target(frame, pass->subject, lanes);
    }
}

/* Gives the agent a lane for each place up to its last candidate, and at least one. Returns the lanes in use. */
static int32_t add_lanes(Frame *frame, const Pass *pass, int32_t agent, int32_t used) {
    const double *offers = offers_of(frame, pass->subject, agent);
    int32_t places = frame->brain->targets[pass->subject].most;
    while (places > 1 && offers[places - 1] == NONE) {
        places--;
    }
    if (used + places > LANES) {
        run_lanes(frame, pass, used);
        used = 0;
    }
    for (int32_t place = 0; place < places; place++, used++) {
        frame->agents[used] = agent;
        frame->squads[used] = frame->cohort->agents.homes[agent];
        frame->places[used] = place;
    }
    return used;
}

_Static_assert(LANES >= MOST_CANDIDATES, "an agent's candidates fit the lanes");

/* Where claims count, an agent must see the choices of the squadmates before it. So the first of each squad choose
 * together, then the second, and so on. `mates` holds the place among the picked of each squad's next. */
static void choose_in_waves(Frame *frame, const Pass *pass, Picked picked) {
    const int32_t *homes = frame->cohort->agents.homes;
    int32_t *next = frame->cohort->agents.mates + frame->first_place;
    int32_t waiting = 0;
    for (int32_t at = 0; at < picked.count; at++) {
        if (at == 0 || homes[picked.rows[at]] != homes[picked.rows[at - 1]]) {
            next[waiting++] = at;
        }
    }
    while (waiting > 0) {
        const int32_t wave = waiting;
        int32_t used = 0;
        waiting = 0;
        for (int32_t squad = 0; squad < wave; squad++) {
            const int32_t at = next[squad];
            used = add_lanes(frame, pass, picked.rows[at], used);
            if (at + 1 < picked.count && homes[picked.rows[at + 1]] == homes[picked.rows[at]]) {
                next[waiting++] = at + 1;
            }
        }
        run_lanes(frame, pass, used);
    }
}

void tf_choose_targets(Frame *frame, const Pass *pass, Picked picked) {
    if (frame->brain->target_facts[pass->subject].has_claims) {
        choose_in_waves(frame, pass, picked);
        return;
    }
    int32_t used = 0;
    for (int32_t at = 0; at < picked.count; at++) {
        used = add_lanes(frame, pass, picked.rows[at], used);
    }
    run_lanes(frame, pass, used);
}
