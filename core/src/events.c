/* Queues a host's events for the next step. */
#include "recording.h"
#include "world.h"

typedef struct Sending {
    Cohort *cohort;
    int32_t heard[2]; /* the event's number in each graph, or NONE if that does not listen for it */
    bool is_trial;    /* only looks for a full queue */
    bool is_full;
} Sending;

static void send_to(Sending *sending, int32_t kind, int32_t row) {
    Rows *rows = rows_of_kind(sending->cohort, kind);
    Mind *mind = &rows->minds[row];
    if (sending->heard[kind] == NONE || !rows->members[row].is_alive) {
        return;
    }
    if (sending->is_trial) {
        sending->is_full |= mind->queued >= TFAAI_MOST_EVENTS;
        return;
    }
    ROW(rows, events, row)[mind->queued++] = (int16_t)sending->heard[kind];
    mind->wake = -TF_INFINITY;
    sending->cohort->has_events = true;
}

static void send_to_all(Sending *sending, const Place *place, const bool *mask) {
    for (int32_t agent = place->agents.first; agent < place->agents.stop; agent++) {
        if (!mask || mask[agent - place->agents.first]) {
            send_to(sending, AGENTS, agent);
        }
    }
    /* A squad with nobody alive idles, and would only store up stale news. */
    if (place->scope == TFAAI_SQUAD && tf_find_leader(place->cohort, place->squads.first) != NONE) {
        send_to(sending, SQUADS, place->squads.first);
        FOR_AGENTS(agent, place->cohort, place->squads.first) {
            send_to(sending, AGENTS, agent);
        }
    }
}

tfaai_status tfaai_send(tfaai_world *world, tfaai_handle who, int32_t event, const bool *mask) {
    Place place;
    TRY(tf_locate(world, who, A_SQUAD | AN_AGENT | A_CROWD, &place));
    const Brain *brain = place.cohort->brain;
    const char *name = tfaai_name(brain, TFAAI_EVENTS, event);
    if (!name) {
        return REFUSE(world, "%d is not the number of an event of '%s'.", event, brain_name(brain));
    }
    if (mask && place.scope != TFAAI_CROWD) {
        return REFUSE(world, "Only a crowd takes a mask.");
    }
    Sending sending = {
        .cohort = place.cohort,
        .heard = {tf_heard_as(&brain->graphs[SQUADS], event), tf_heard_as(&brain->graphs[AGENTS], event)},
        .is_trial = true,
    };
    send_to_all(&sending, &place, mask);
    if (sending.is_full) {
        return REFUSE(world, "At most %d events can wait for one step, so '%s' was not sent.", TFAAI_MOST_EVENTS, name);
    }
    sending.is_trial = false;
    send_to_all(&sending, &place, mask);
    tf_record_send(world, who, name, mask, span_size(place.agents));
    return TFAAI_OK;
}
