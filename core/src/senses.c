/* The passes that turn rule values into other values: aggregates, signals and broadcasts. */
#include "blackboard.h"
#include "frame.h"

static double *totals_of(const Frame *frame, int32_t tally) {
    return frame->cohort->squads.totals + (size_t)tally * frame->cohort->squads.capacity;
}

void tf_reset_tallies(Frame *frame, const Pass *pass, Picked picked) {
    const int32_t *homes = frame->cohort->agents.homes;
    for (int32_t tally = pass->tallies.first; tally < pass->tallies.stop; tally++) {
        const int32_t fold = frame->brain->tallies[tally].fold;
        const double empty = fold == FOLD_MEAN ? 0.0 : fold == FOLD_MIN ? TF_INFINITY : -TF_INFINITY;
        double *totals = totals_of(frame, tally);
        TF_UNROLLED
        for (int32_t at = 0; at < picked.count; at++) {
            totals[homes[picked.rows[at]]] = empty;
        }
    }
}

TF_INLINE void fold_lanes(int32_t fold, double *totals, const int32_t *squads, const double *values, int32_t count) {
    TF_UNROLLED
    for (int32_t lane = 0; lane < count; lane++) {
        const double total = totals[squads[lane]];
        const double extreme = fold == FOLD_MAX ? tf_max(total, values[lane]) : tf_min(total, values[lane]);
        totals[squads[lane]] = fold == FOLD_MEAN ? total + values[lane] : extreme;
    }
}

/* In spawn order, so that sums do not depend on the lanes. */
void tf_tally(Frame *frame, const Pass *pass, int32_t count) {
    for (int32_t number = pass->tallies.first; number < pass->tallies.stop; number++) {
        const Tally *tally = &frame->brain->tallies[number];
        const double *values = frame->registers[tally->value];
        if (tally->fold == FOLD_MEAN) { /* a loop for each fold */
            fold_lanes(FOLD_MEAN, totals_of(frame, number), frame->squads, values, count);
        } else if (tally->fold == FOLD_MAX) {
            fold_lanes(FOLD_MAX, totals_of(frame, number), frame->squads, values, count);
        } else {
            fold_lanes(FOLD_MIN, totals_of(frame, number), frame->squads, values, count);
        }
    }
}

/* The share of its gap that a signal closes in a 64th of `spans` time constants, as a series. */
TF_INLINE double sliver_of_gap(double spans) {
    const double x = tf_min(spans, 40.0) / 64.0;
    const double square = x * x; /* terms go in pairs, so that the processor can work on several at once */
    const double early = (1.0 - x * (1.0 / 2)) + square * (1.0 / 6 - x * (1.0 / 24));
    const double late =
        (1.0 / 120 - x * (1.0 / 720)) + square * (1.0 / 5040 - x * (1.0 / 40320) + square * (1.0 / 362880));
    return x * (early + square * square * late);
}

/* The share that closes in twice the time. */
TF_INLINE double doubled(double share) {
    return share * (2.0 - share);
}

TF_INLINE double share_of_slivers(double sliver) {
    return doubled(doubled(doubled(doubled(doubled(doubled(sliver))))));
}

double tf_share_of_gap(double x) {
    return share_of_slivers(sliver_of_gap(x));
}

/* One step of a leaky integrator. It is exact for any dt, so the step rate does not matter. */
TF_INLINE double integrate(double level, double stimulus, double share) {
    return level + (stimulus - level) * share;
}

TF_INLINE void integrate_signal_loops(Frame *frame, const Signal *signal, int32_t count, bool are_neighbours) {
    double *TF_RESTRICT levels = column_of(&frame->cohort->agents, frame->brain->keys[signal->key].column);
    double *TF_RESTRICT shares = frame->spare;
    const double *stimuli = frame->registers[signal->value];
    const double *genes = frame->registers[signal->gene];
    const double dt = frame->dt;
    const double low = signal->tau_low;
    const double spread = signal->tau_high - low;
    for (int32_t lane = 0; lane < whole_vectors(count); lane++) {
        shares[lane] = sliver_of_gap(dt / (low + spread * genes[lane]));
    }
    for (int32_t lane = 0; signal->fall_low != 0.0 && lane < count; lane++) {
        if (stimuli[lane] < levels[frame->agents[lane]]) {
            shares[lane] =
                sliver_of_gap(dt / (signal->fall_low + (signal->fall_high - signal->fall_low) * genes[lane]));
        }
    }
    TF_UNROLLED
    for (int32_t lane = 0; lane < whole_vectors(count); lane++) { /* in two loops, each chain can overlap the next */
        shares[lane] = share_of_slivers(shares[lane]);
    }
    if (are_neighbours) {
        levels += frame->agents[0];
        for (int32_t lane = 0; lane < count; lane++) {
            levels[lane] = integrate(levels[lane], stimuli[lane], shares[lane]);
        }
    } else {
        for (int32_t lane = 0; lane < count; lane++) {
            levels[frame->agents[lane]] = integrate(levels[frame->agents[lane]], stimuli[lane], shares[lane]);
        }
    }
}
TF_ON_VECTORS(integrate_signal, (Frame * frame, const Signal *signal, int32_t count, bool are_neighbours),
              (frame, signal, count, are_neighbours))

void tf_integrate_signals(Frame *frame, int32_t count, bool are_neighbours) {
    for (int32_t number = 0; number < frame->brain->signals_count; number++) {
        integrate_signal(frame->brain->is_wide, frame, &frame->brain->signals[number], count, are_neighbours);
    }
}

/* Keeps what each agent sends until its whole squad has been evaluated. */
void tf_hold_broadcasts(Frame *frame, int32_t count) {
    Rows *agents = &frame->cohort->agents;
    for (int32_t number = 0; number < frame->brain->broadcasts_count; number++) {
        const double *values = frame->registers[frame->brain->broadcasts[number].value];
        for (int32_t lane = 0; lane < count; lane++) {
            agents->held[(size_t)number * agents->capacity + (size_t)frame->agents[lane]] = values[lane];
        }
    }
}

/* What a channel carries, less the listener's own part. */
static double heard(const Channel *channel, int32_t fold, double own) {
    if (fold == FOLD_MAX) {
        return own == channel->highest ? channel->second : channel->highest;
    }
    const double others = tf_max(channel->total - own, 0.0);
    return tf_min(fold == FOLD_SUM ? others : others / tf_max(channel->senders - 1.0, 1.0), 1.0);
}

typedef struct Spreading {
    const double *sent;
    const double *within; /* or NULL */
    double first_channel;
    double *received;
    int32_t fold;
} Spreading;

static void spread_in_squad(Frame *frame, const Spreading *cast, Span places) {
    const int32_t *living = frame->cohort->agents.living;
    int32_t *tuned = frame->cohort->agents.mates; /* each one's channel */
    for (int32_t place = places.first; place < places.stop; place++) {
        const double channel = cast->within ? cast->within[living[place]] - cast->first_channel : 0.0;
        tuned[place] = whole_within(channel, 0, frame->brain->channels - 1);
        frame->channels[tuned[place]] = (Channel){0};
    }
    for (int32_t place = places.first; place < places.stop; place++) {
        Channel *channel = &frame->channels[tuned[place]];
        const double sent = cast->sent[living[place]];
        channel->senders += 1.0;
        channel->total += sent;
        channel->second = tf_max(channel->second, tf_min(channel->highest, sent));
        channel->highest = tf_max(channel->highest, sent);
    }
    for (int32_t place = places.first; place < places.stop; place++) {
        cast->received[living[place]] = heard(&frame->channels[tuned[place]], cast->fold, cast->sent[living[place]]);
    }
}

/* Gives each agent what the others on its channel sent. */
void tf_spread_broadcasts(Frame *frame, Span squads) {
    const Brain *brain = frame->brain;
    const Rows *agents = &frame->cohort->agents;
    const int32_t *starts = frame->cohort->squads.starts;
    for (int32_t number = 0; number < brain->broadcasts_count; number++) {
        const Broadcast *broadcast = &brain->broadcasts[number];
        const bool has_channels = broadcast->within != NONE;
        const Key *within = &brain->keys[has_channels ? broadcast->within : broadcast->key];
        const Spreading cast = {
            .sent = agents->held + (size_t)number * agents->capacity,
            .within = has_channels ? column_of(agents, within->column) : NULL,
            .first_channel = has_channels ? tf_first_channel(within) : 0.0,
            .received = column_of(agents, brain->keys[broadcast->key].column),
            .fold = broadcast->fold,
        };
        for (int32_t squad = squads.first; squad < squads.stop; squad++) {
            spread_in_squad(frame, &cast, (Span){starts[squad], starts[squad + 1]});
        }
    }
}
