/* Puts the last decision of a squad or an agent in one line, from what the turn noted. It decides nothing. */
#include "reasons.h"
#include "maths.h"
#include "world.h"

typedef struct Telling {
    const Rows *rows;
    int32_t row, level;
} Telling;

static const char *path_of(const Telling *telling, int32_t state) {
    return telling->rows->brain->texts[telling->rows->graph->states[state].name].chars;
}

static double hundredths(double number) {
    return tf_floor(number * 100.0 + 0.5) / 100.0;
}

static void tell_edge(const Telling *telling, const Edge *edge, tfaai_error *out) {
    const Graph *graph = telling->rows->graph;
    const char *source = path_of(telling, edge->source);
    if (edge->trigger >= 0) {
        const char *event = tfaai_name(telling->rows->brain, TFAAI_EVENTS, graph->heard[edge->trigger].event);
        tf_explain(out, "the event %s led here from %s", event, source);
    } else if (edge->trigger == TRIGGER_TIME) {
        tf_explain(out, "an edge led here after %g s in %s", hundredths(edge->after), source);
    } else if (edge->trigger == TRIGGER_DECISION) {
        tf_explain(out, "an edge led here from %s", source);
    } else {
        const char *outcome = edge->trigger == TRIGGER_SUCCESS ? "succeeded" : "failed";
        tf_explain(out, "%s %s", source, edge->trigger == TRIGGER_DONE ? "was done" : outcome);
    }
}

static const char *words_for(int32_t reason) {
    static const char *const words[] = {
        [REASON_UNKNOWN] = "it has not decided since a restore or a reload",
        [REASON_FINAL] = "it is final",
        [REASON_URGENT] = "it is urgent",
        [REASON_BARRED] = "the state before it was barred",
        [REASON_CRISP] = "only edges move this level",
        [REASON_WAIT] = "it waits until it has finished",
        [REASON_DWELL] = "its dwell has yet to end",
        [REASON_FIRM] = "an edge led here, and its dwell has yet to end",
        [REASON_INTERRUPT] = "it led by enough to cut a dwell short",
        [REASON_INITIAL] = "nothing is eligible",
        [REASON_TO] = "nothing that may follow it is eligible",
        [REASON_MARGIN] = "no rival leads it by more than the margin",
        [REASON_WHIM] = "a whim lifts it above a better score",
        [REASON_BEST] = "it has the best score of the eligible",
        [REASON_CADENCE] = "the state that it had picked was barred, and it has yet to decide again",
        [REASON_HISTORY] = "its level left off there",
    };
    return (size_t)reason < sizeof words / sizeof *words && words[reason] ? words[reason] : words[REASON_UNKNOWN];
}

static bool is_about_scores(int32_t reason) {
    return reason == REASON_DWELL || reason == REASON_INTERRUPT || (reason >= REASON_MARGIN && reason <= REASON_BEST);
}

/* Its score, and that of its strongest sibling. */
static void tell_scores(const Telling *telling, int32_t state, tfaai_error *out) {
    const Span states = telling->rows->graph->levels[telling->level].states;
    const double *scores = ROW(telling->rows, scores, telling->row);
    int32_t rival = NONE;
    for (int32_t other = states.first; other < states.stop; other++) {
        rival = other != state && (rival == NONE || scores[other] > scores[rival]) ? other : rival;
    }
    if (rival != NONE) {
        tf_explain(out, " (%g against %g for %s)", hundredths(scores[state]), hundredths(scores[rival]),
                   path_of(telling, rival));
    }
}

static void tell_level(const Telling *telling, tfaai_error *out) {
    const Choice *choice = &ROW(telling->rows, choices, telling->row)[telling->level];
    const Ruling ruling = ROW(telling->rows, rulings, telling->row)[telling->level];
    const bool is_switching = choice->pending != NONE;
    const int32_t reason = is_switching ? choice->picked_by : ruling.reason;
    tfaai_error edge = {""};
    tfaai_error scores = {""};
    if (reason == REASON_EDGE) {
        tell_edge(telling, &telling->rows->graph->edges[ruling.edge], &edge);
    } else if (is_about_scores(reason)) {
        tell_scores(telling, is_switching ? choice->pending : choice->current, &scores);
    }
    const char *current = path_of(telling, choice->current);
    const char *words = reason == REASON_EDGE ? edge.message : words_for(reason);
    if (is_switching) {
        tf_explain(out, "%s, until %s takes over at %g s: %s%s", current, path_of(telling, choice->pending),
                   hundredths(choice->lands), words, scores.message);
    } else {
        tf_explain(out, "%s: %s%s", current, words, scores.message);
    }
}

static void tell_mind(const Rows *rows, int32_t row, tfaai_error *out) {
    if (ROW(rows, choices, row)->current == NONE) {
        const bool has_graph = rows->kind == AGENTS || rows->brain->header->has_intents;
        const char *undecided = has_graph ? "it has yet to decide" : "its brain has no squad graph";
        tf_explain(out, "%s", rows->members[row].is_alive ? undecided : "it is dead");
    } else if (rows->kind == SQUADS && rows->brain->header->is_led) {
        tf_explain(out, "%s: that is its leader's tactic",
                   path_of(&(Telling){rows, row, 0}, ROW(rows, choices, row)->current));
    } else {
        tfaai_error before = {""};
        for (int32_t level = 0; level < rows->graph->levels_count; level++) {
            if (ROW(rows, choices, row)[level].current != NONE) {
                tfaai_error own;
                tell_level(&(Telling){rows, row, level}, &own);
                tf_explain(out, "%s%s%s", before.message, level ? "; " : "", own.message);
                before = *out;
            }
        }
    }
}

tfaai_status tfaai_reason(tfaai_world *world, tfaai_handle who, const char **text) {
    NEED(world, text);
    Place place;
    TRY(tf_locate(world, who, A_SQUAD | AN_AGENT, &place));
    tell_mind(rows_at(&place), row_at(&place), &world->reason);
    *text = world->reason.message;
    return TFAAI_OK;
}
