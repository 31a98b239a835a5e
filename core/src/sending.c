/* The events that trees send. They act on the next step, so those for a squad wait until it has had its turns. */
#include "turn.h"

/* One that finds the queue full is dropped. */
static void queue_event(const Rows *rows, int32_t row, int32_t heard) {
    Mind *mind = &rows->minds[row];
    if (heard != NONE && mind->queued < TFAAI_MOST_EVENTS) {
        ROW(rows, events, row)[mind->queued++] = (int16_t)heard;
        mind->wake = -TF_INFINITY;
    }
}

void tf_send_to_self(Turn *turn, int32_t event) {
    queue_event(turn->rows, turn->row, tf_heard_as(turn->graph, event));
    turn->wake = turn->now;
}

void tf_send_to_squad(const Turn *turn, int32_t event) {
    Outbox *outbox = &turn->frame->cohort->squads.outboxes[turn->frame->squads[turn->lane]];
    bool is_new = outbox->count < TFAAI_MOST_EVENTS;
    for (int32_t at = 0; at < outbox->count; at++) {
        is_new &= outbox->events[at] != event;
    }
    if (is_new) {
        outbox->events[outbox->count++] = event;
    }
}

void tf_deliver_events(const Frame *frame, Span span) {
    const Rows *squads = &frame->cohort->squads;
    const Rows *agents = &frame->cohort->agents;
    for (int32_t squad = span.first; squad < span.stop; squad++) {
        Outbox *outbox = &squads->outboxes[squad];
        for (int32_t at = 0; at < outbox->count; at++) {
            const int32_t heard = tf_heard_as(agents->graph, outbox->events[at]);
            queue_event(squads, squad, tf_heard_as(squads->graph, outbox->events[at]));
            for (int32_t place = squads->starts[squad]; place < squads->starts[squad + 1]; place++) {
                queue_event(agents, agents->living[place], heard);
            }
        }
        outbox->count = 0;
    }
}
