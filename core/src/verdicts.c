/* Puts the reasons for a turn in its trace. It asks the selector's own functions, and decides nothing. */
#include "offers.h"
#include "quotas.h"
#include "selection.h"
#include "trace.h"
#include "utility.h"

void tf_trace_factors(const Turn *turn) {
    for (int32_t index = 0; index < turn->graph->states_count; index++) {
        const State *state = &turn->graph->states[index];
        TracedState *traced = &turn->frame->trace->record.states[index];
        traced->desire = value_in(turn, state->desire);
        traced->smell = value_in(turn, state->smell);
        traced->demand = value_in(turn, state->demand);
        traced->gate = value_in(turn, state->gate);
        traced->urgent = value_in(turn, state->urgent);
        traced->allowance = value_in(turn, state->allowance);
        traced->gene = value_in(turn, state->gene);
        traced->weight = gene_weight(traced->gene);
        traced->order = value_in(turn, state->ordered) * turn->frame->strengths[turn->lane];
        traced->pull = pull_of(traced->order, traced->smell, traced->demand);
        traced->bias = bias_of(value_in(turn, state->bias), traced->allowance, value_in(turn, state->aggression));
        traced->is_ordered = value_in(turn, state->ordered) != 0.0;
        traced->is_barred = is_barred(turn, index);
        traced->utility = traced->is_barred ? 0.0 : utility_in(turn, index);
        traced->may_enter = is_eligible(traced->utility, traced->desire, state->enter);
        traced->limit = state->quota == NONE ? TF_INFINITY : tf_limit_of(turn, &turn->graph->quotas[state->quota]);
        traced->is_pressing = is_pressing(traced->urgent, false);
    }
}

/* The softmax of the shortlist's utilities. Without whims, the pick is certain. */
static void trace_odds(const Contest *contest, int32_t pick, TracedState *states) {
    const Span span = contest->level->states;
    const bool is_random = contest->whims && contest->level->temperature > 0.0;
    double highest = 0.0;
    double sum = 0.0;
    for (int32_t state = span.first; state < span.stop; state++) {
        highest = tf_max(highest, states[state].is_shortlisted ? states[state].utility : 0.0);
    }
    for (int32_t state = span.first; state < span.stop; state++) {
        states[state].probability = state == pick;
        if (is_random && states[state].is_shortlisted) {
            states[state].probability = tf_exp((states[state].utility - highest) / contest->level->temperature);
        }
        sum += states[state].probability;
    }
    for (int32_t state = span.first; sum > 0.0 && state < span.stop; state++) {
        states[state].probability /= sum;
    }
}

/* Scores the level again, to keep how each state stood. */
static void trace_contest(const Turn *turn, int32_t number) {
    const Record *record = &turn->frame->trace->record;
    const Contest contest = tf_score_level(turn, number);
    const Span span = contest.level->states;
    TracedLevel *level = &record->levels[number];
    for (int32_t index = span.first; index < span.stop; index++) {
        const State *state = &turn->graph->states[index];
        TracedState *traced = &record->states[index];
        traced->is_barred = is_barred(turn, index);
        traced->utility = traced->is_barred ? 0.0 : utility_in(turn, index);
        traced->ready = state->ready == NONE ? 0.0 : turn->ready[state->ready];
        traced->may_follow = may_follow(&contest, index);
        traced->is_eligible = turn->frame->eligible[index];
        traced->threshold = index == contest.current ? state->exit : state->enter;
        traced->score = turn->scores[index];
        traced->whim = contest.whims ? contest.whims[index] : 0.0;
        traced->standing = tf_standing(&contest, index);
    }
    level->current = contest.current;
    level->has_whims = contest.whims != NULL;
    level->best = tf_highest(&contest, false);
    tf_keep_shortlist(&contest);
    level->pick = contest.level->policy == POLICY_CRISP ? NONE : tf_highest(&contest, true);
    for (int32_t index = span.first; index < span.stop; index++) {
        record->states[index].is_shortlisted = turn->frame->eligible[index];
    }
    trace_odds(&contest, level->pick, record->states);
}

void tf_trace_verdict(const Turn *turn, int32_t level, Verdict verdict) {
    TracedLevel *traced = &turn->frame->trace->record.levels[level];
    const Choice *choice = &turn->choices[level];
    if (!(turn->frame->trace->flags & TRACE_REASONS)) {
        return;
    }
    trace_contest(turn, level);
    traced->was_judged = true;
    traced->wanted = verdict.wanted;
    traced->reason = (int32_t)verdict.reason;
    traced->until = TF_NAN;
    if ((verdict.reason == REASON_WAIT || verdict.reason == REASON_DWELL) && traced->pick == traced->current) {
        traced->reason = traced->pick == traced->best ? REASON_BEST : REASON_WHIM; /* it would have stayed anyway */
    } else if (verdict.reason == REASON_DWELL || verdict.reason == REASON_INTERRUPT) {
        traced->until = choice->since + turn->graph->states[choice->current].dwell;
    } else if (verdict.reason == REASON_FIRM) {
        traced->until = choice->firm;
    }
}

/* The selector's reason stands, unless something else settled the level. */
static void settle(const Turn *turn, int32_t number) {
    const Record *record = &turn->frame->trace->record;
    const Choice *choice = &turn->choices[number];
    TracedLevel *level = &record->levels[number];
    const int32_t selectors_reason = level->reason;
    if (level->edge != NONE && !lies_within(turn->graph, turn->graph->edges[level->edge].target, level->chosen)) {
        level->edge = NONE;
    }
    level->has_landed &= record->choices[number].pending == level->chosen;
    if (level->edge != NONE) {
        level->reason = REASON_EDGE;
    } else if (level->has_landed && level->pending == NONE) {
        level->reason = REASON_LANDED;
    } else if (level->current == NONE && level->wanted != level->chosen) {
        level->reason = REASON_HISTORY;
    }
    if (level->reason != selectors_reason) {
        level->until = TF_NAN;
    }
    if (level->pending != NONE) {
        level->picked_at = choice->picked_at;
        level->picked_by = choice->picked_by;
    } else if (level->reason != REASON_LANDED) {
        level->picked_at = TF_NAN;
        level->picked_by = REASON_UNKNOWN;
    }
}

/* The squadmates who are in an agent's state, or have picked it. */
static int32_t count_holders(const Turn *turn, int32_t state) {
    const int32_t *starts = turn->frame->cohort->squads.starts + turn->frame->squads[turn->lane];
    int32_t count = 0;
    for (int32_t place = starts[0]; place < starts[1]; place++) {
        const int32_t mate = turn->rows->living[place];
        const Choice *choice = &ROW(turn->rows, choices, mate)[turn->graph->states[state].level];
        count += mate != turn->row && (choice->current == state || choice->pending == state);
    }
    return count;
}

static Obstacle what_bars(const Turn *turn, int32_t index) {
    const Graph *graph = turn->graph;
    const int32_t quota = graph->states[index].quota;
    TracedState *state = &turn->frame->trace->record.states[index];
    if (state->ready > turn->horizon) {
        return OBSTACLE_COOLDOWN;
    }
    if (state->allowance == 0.0 || state->gate < TRUE_FROM - TOLERANCE) {
        return state->allowance == 0.0 ? OBSTACLE_ALLOWANCE : OBSTACLE_GATE;
    }
    for (const Use *use = graph->uses; use < graph->uses + graph->uses_count; use++) {
        if (use->state == index && chosen_ids(turn->frame->cohort, use->target)[turn->row] == NONE) {
            return OBSTACLE_USES;
        }
    }
    if (is_squad_cooling(turn, index)) {
        state->ready = *opening_of(turn, quota);
        return OBSTACLE_SQUAD_COOLDOWN;
    }
    const bool has_cooldown = quota != NONE && graph->quotas[quota].cooldown != NONE;
    if (has_cooldown && count_holders(turn, index) + 1 <= state->limit + TOLERANCE) { /* another is to start it */
        state->ready = turn->now + value_in(turn, graph->quotas[quota].cooldown);
        return OBSTACLE_SQUAD_COOLDOWN;
    }
    return quota == NONE ? OBSTACLE_GATE : OBSTACLE_LIMIT;
}

/* For a state that the selector could have gone to, and that is not its pick. */
static Obstacle why_not_picked(const TracedLevel *level, const TracedState *states, int32_t index) {
    const TracedState *state = &states[index];
    if (state->desire == 0.0 || state->utility == 0.0) {
        return state->desire == 0.0 ? OBSTACLE_DESIRE : OBSTACLE_BIAS;
    }
    if (!state->is_eligible) {
        return index == level->current ? OBSTACLE_EXIT : OBSTACLE_ENTER;
    }
    if (!state->is_shortlisted || level->pick == NONE) {
        return OBSTACLE_TOP_K;
    }
    if (states[level->pick].score - state->score > TOLERANCE) {
        return OBSTACLE_SCORE;
    }
    return level->has_whims ? OBSTACLE_WHIM : OBSTACLE_TIE;
}

static Obstacle obstacle_of(const Turn *turn, int32_t number, int32_t index) {
    const Record *record = &turn->frame->trace->record;
    const TracedLevel *level = &record->levels[number];
    const TracedState *state = &record->states[index];
    if (index == level->chosen || index == level->pending) {
        return index == level->chosen ? OBSTACLE_CHOSEN : OBSTACLE_REACTION;
    }
    if (state->is_barred) {
        return what_bars(turn, index);
    }
    if (!state->may_follow) {
        return OBSTACLE_TO;
    }
    if (turn->graph->levels[number].policy == POLICY_CRISP) {
        return OBSTACLE_CRISP;
    }
    return state->is_pressing || index == level->pick ? OBSTACLE_LEVEL : why_not_picked(level, record->states, index);
}

void tf_trace_outcomes(const Turn *turn) {
    const Record *record = &turn->frame->trace->record;
    for (int32_t number = 0; number < turn->graph->levels_count; number++) {
        TracedLevel *level = &record->levels[number];
        const Span states = turn->graph->levels[number].states;
        if (level->chosen == NONE) {
            continue;
        }
        if (!level->was_judged) { /* score it for the reader alone, with the whims that it has */
            Turn onlooker = *turn;
            onlooker.scores = record->scores;
            trace_contest(&onlooker, number);
            level->wanted = level->chosen;
            level->reason = REASON_CADENCE;
        }
        settle(turn, number);
        for (int32_t index = states.first; index < states.stop; index++) {
            record->states[index].obstacle = (int8_t)obstacle_of(turn, number, index);
        }
    }
}
