/* Whether an edge fires, and what it then enters. */
#include "quotas.h"
#include "selection.h"
#include "trace.h"

/* Whether the edge's own conditions hold. The caller has matched its event, if it has one. */
static bool is_triggered(const Turn *turn, const Edge *edge, bool is_deciding) {
    const State *source = &turn->graph->states[edge->source];
    const Choice *choice = &turn->choices[source->level];
    if (choice->current != edge->source || stamps_of(turn).stirred[edge->source] == turn->frame->stamp) {
        return false;
    }
    if (choice->since + edge->after > turn->horizon || value_in(turn, edge->condition) == 0.0) {
        return false;
    }
    if (edge->trigger >= 0) {
        return true;
    }
    if (edge->is_wildcard && is_active(turn->graph, turn->choices, edge->target)) {
        return false;
    }
    if (edge->trigger == TRIGGER_DONE) {
        return span_size(source->children) > 0 && tf_is_finished(turn, edge->source);
    }
    if (source->waits && !tf_is_finished(turn, edge->source)) {
        return false;
    }
    if (edge->trigger == TRIGGER_SUCCESS || edge->trigger == TRIGGER_FAILURE) {
        const Status wanted = edge->trigger == TRIGGER_SUCCESS ? SUCCESS : FAILURE;
        return span_size(source->tree) > 0 && status_of(turn, source->tree.first) == wanted;
    }
    return is_deciding || edge->trigger == TRIGGER_TIME;
}

/* The outermost state that the edge enters. NONE if the way is barred or held, or this round has moved there. */
static int32_t way_in(const Turn *turn, const Edge *edge) {
    const State *states = turn->graph->states;
    for (int32_t top = edge->target; !is_barred(turn, top) && !is_squad_cooling(turn, top); top = states[top].parent) {
        if (states[top].parent == NONE || is_active(turn->graph, turn->choices, states[top].parent)) {
            const int32_t displaced = turn->choices[states[top].level].current;
            const bool is_held = edge->trigger < 0 && is_held_from_within(turn, displaced, edge->source);
            return is_held || stamps_of(turn).stirred[displaced] == turn->frame->stamp ? NONE : top;
        }
    }
    return NONE;
}

static double *timer_of(const Turn *turn, const Edge *edge) {
    return &ROW(turn->rows, delays, turn->row)[edge->timer];
}

/* Starts the edge's delay if it `holds`, and returns whether that is over. */
static bool has_waited(const Turn *turn, int32_t index, bool holds) {
    const Edge *edge = &turn->graph->edges[index];
    double *timer = timer_of(turn, edge);
    if (*timer == 0.0 && holds) {
        const double ends = turn->now + value_in(turn, edge->delay);
        *timer = ends > turn->horizon ? ends : 0.0;
        if (turn->is_traced && *timer != 0.0) {
            tf_trace_delay(turn, index);
        }
        return *timer == 0.0;
    }
    const bool is_over =
        *timer != 0.0 && *timer <= turn->horizon && stamps_of(turn).stirred[edge->source] != turn->frame->stamp;
    *timer = is_over ? 0.0 : *timer;
    return is_over && is_active(turn->graph, turn->choices, edge->source);
}

void tf_end_delays(const Turn *turn, int32_t state) {
    for (const Edge *edge = turn->graph->edges; edge < turn->graph->edges + turn->graph->edges_count; edge++) {
        if (edge->source == state && edge->delay != NONE) {
            *timer_of(turn, edge) = 0.0;
        }
    }
}

static void fire(Turn *turn, int32_t edge, int32_t top) {
    const State *states = turn->graph->states;
    tf_enter(turn, top, turn->graph->edges[edge].target);
    for (int32_t state = turn->graph->edges[edge].target; state >= top; state = states[state].parent) {
        if (states[state].level != NONE) {
            note_ruling(turn, states[state].level, REASON_EDGE, edge);
        }
    }
}

static void follow_round(Turn *turn, int32_t event, bool is_first, bool is_deciding) {
    turn->frame->stamp++;
    for (int32_t index = 0; index < turn->graph->edges_count; index++) {
        const Edge *edge = &turn->graph->edges[index];
        const bool listens = edge->trigger >= 0 ? edge->trigger == event : is_first;
        const bool holds = listens && is_triggered(turn, edge, is_deciding);
        if (!(edge->delay == NONE ? holds : has_waited(turn, index, holds))) {
            continue;
        }
        const int32_t top = way_in(turn, edge);
        if (turn->is_traced) {
            tf_trace_edge(turn, index, top);
        }
        if (top != NONE) {
            fire(turn, index, top);
        }
    }
}

/* One round for each queued event. Edges without an event take part in the first. */
void tf_follow_edges(Turn *turn, bool is_deciding) {
    Mind *mind = &turn->rows->minds[turn->row];
    int16_t *events = ROW(turn->rows, events, turn->row);
    if (turn->events == 0) {
        follow_round(turn, NONE, true, is_deciding);
        return;
    }
    for (int32_t place = 0; place < turn->events; place++) {
        follow_round(turn, events[place], place == 0, is_deciding);
    }
    mind->queued = (uint16_t)(mind->queued - turn->events);
    tf_move(events, events + turn->events, mind->queued * sizeof *events);
    tf_zero(events + mind->queued, (size_t)turn->events * sizeof *events);
}

/* Wakes the mind for its timed edges. */
void tf_watch_edges(Turn *turn) {
    for (const Edge *edge = turn->graph->edges; edge < turn->graph->edges + turn->graph->edges_count; edge++) {
        const Choice *choice = edge->after > 0.0 ? &turn->choices[turn->graph->states[edge->source].level] : NULL;
        if (choice && choice->current == edge->source) {
            has_come(turn, choice->since + edge->after);
        }
        if (edge->delay != NONE) {
            has_come(turn, *timer_of(turn, edge));
        }
    }
}
