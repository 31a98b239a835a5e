#include "cadence.h"

#include "utility.h"

#define GOLDEN 0.6180339887498949 /* its multiples spread any run of ids evenly over [0, 1) */
/* A staggered mind takes the beat nearest to one interval ahead, which may be this share of an interval off. So it
 * keeps its rate on average even while its level of detail, and with that its beat, keeps changing. */
#define LEEWAY 0.5

/* Seconds between decisions. A negative `cadence` leaves it to patience, and a `lod` below 1 counts as 1. */
TF_INLINE double interval_of(double cadence, double patience, double lod) {
    return (cadence < 0.0 ? cadence_of(patience) : cadence) * tf_max(lod, 1.0);
}

/* The first time past `after` that is (n + phase) * interval, for a whole n. A staggered mind keeps to this beat of its
 * own, so that not even a long step brings minds together. */
TF_INLINE double next_beat(double after, double interval, double id) {
    const double phase = id * GOLDEN - tf_floor(id * GOLDEN);
    return (tf_floor(after / interval - phase) + 1.0 + phase) * interval;
}

/* No decision is scheduled further off than this times the level of detail, at any patience. */
static double longest_wait(const GraphHeader *header) {
    return interval_of(header->cadence, 0.0, 1.0) * (1.0 + LEEWAY * header->stagger);
}

TF_INLINE void schedule_loops(Frame *frame, const GraphHeader *header, int32_t count) {
    const double *patience = frame->registers[header->patience];
    const double *lod = frame->registers[header->lod];
    const double *ids = frame->spare;
    const double cadence = header->cadence;
    const double now = frame->now;
    const double horizon = frame->horizon;
    double *TF_RESTRICT dues = frame->dues;
    if (header->stagger) {
        for (int32_t lane = 0; lane < whole_vectors(count); lane++) {
            const double interval = interval_of(cadence, patience[lane], lod[lane]);
            const double beat = next_beat(horizon + LEEWAY * interval, tf_max(interval, TOLERANCE), ids[lane]);
            dues[lane] = interval > TOLERANCE ? beat : now;
        }
    } else {
        for (int32_t lane = 0; lane < whole_vectors(count); lane++) {
            dues[lane] = now + interval_of(cadence, patience[lane], lod[lane]);
        }
    }
}
TF_ON_VECTORS(schedule, (Frame * frame, const GraphHeader *header, int32_t count), (frame, header, count))

void tf_schedule(Frame *frame, const Rows *rows, const int32_t *lanes, int32_t count) {
    for (int32_t lane = 0; rows->graph->header->stagger && lane < count; lane++) {
        frame->spare[lane] = rows->members[lanes[lane]].id;
    }
    schedule(frame->brain->is_wide, frame, rows->graph->header, count);
}

void tf_hasten(Frame *frame, const Pass *pass, int32_t count) {
    const Rows *rows = rows_of_kind(frame->cohort, pass->who == WHO_SQUADS ? SQUADS : AGENTS);
    const int32_t *lanes = rows->kind == SQUADS ? frame->squads : frame->agents;
    const GraphHeader *header = rows->graph->header;
    const double *lods = frame->registers[pass->subject];
    const double wait = longest_wait(header);
    const double horizon = frame->horizon;
    const double one = tf_opaque(1.0);
    Mind *minds = rows->minds;
    for (int32_t lane = 0; lane < count; lane++) {
        Mind *mind = &minds[lanes[lane]];
        if (mind->due > horizon + wait * tf_max(lods[lane], one)) {
            const double longest = interval_of(header->cadence, 0.0, lods[lane]);
            const bool is_staggered = header->stagger && longest > TOLERANCE;
            mind->due =
                is_staggered ? next_beat(horizon, longest, rows->members[lanes[lane]].id) : frame->now + longest;
            mind->wake = tf_min(mind->wake, mind->due);
        }
    }
}

double tf_due_within_cadence(const GraphHeader *header, double due, double now, int32_t id) {
    const double longest = interval_of(header->cadence, 0.0, 1.0);
    if (header->has_lod) { /* every step does that itself, by each mind's own level of detail */
        return due;
    }
    if (!header->stagger || longest <= TOLERANCE) {
        return tf_min(due, now + longest);
    }
    return due > now + TOLERANCE + longest_wait(header) ? next_beat(now, longest, id) : due;
}
