/* What a mind of version 2 keeps beside its states and tasks: its delayed edges, the candidates that its requests have
 * named, and its squad's cooldowns. */
#include "offers.h"
#include "reload.h"

static bool is_same_edge(const Carrying *carrying, const Edge *before, const Edge *after) {
    if (after->delay == NONE || carrying->states[before->source] != after->source ||
        carrying->states[before->target] != after->target) {
        return false;
    }
    if (before->trigger < 0 || after->trigger < 0) {
        return before->trigger == after->trigger;
    }
    const int32_t event = carrying->old->graph->heard[before->trigger].event;
    return tf_heir_of(carrying->matching, TFAAI_EVENTS, event) == carrying->heir->graph->heard[after->trigger].event;
}

void tf_pair_delays(const Carrying *carrying) {
    const Graph *old = carrying->old->graph;
    const Graph *graph = carrying->heir->graph;
    for (int32_t index = 0; index < old->edges_count; index++) {
        const Edge *before = &old->edges[index];
        carrying->edges[index] = NONE;
        for (int32_t heir = 0; before->delay != NONE && heir < graph->edges_count; heir++) {
            if (!carrying->is_edge_taken[heir] && is_same_edge(carrying, before, &graph->edges[heir])) {
                carrying->edges[index] = heir;
                carrying->is_edge_taken[heir] = true;
                break;
            }
        }
    }
}

void tf_carry_delays(const Carrying *carrying, int32_t row) {
    const Rows *old = carrying->old;
    const Rows *heir = carrying->heir;
    for (int32_t index = 0; old->delays_width && index < old->graph->edges_count; index++) {
        const Edge *before = &old->graph->edges[index];
        const double fires = before->delay == NONE ? 0.0 : ROW(old, delays, row)[before->timer];
        const int32_t source = carrying->states[before->source];
        if (fires == 0.0 || source == NONE || !is_active(heir->graph, ROW(heir, choices, row), source)) {
            continue;
        }
        if (carrying->edges[index] == NONE) {
            note_lost(carrying, LOSS_DELAY, before->source, 1);
        } else {
            ROW(heir, delays, row)[heir->graph->edges[carrying->edges[index]].timer] = fires;
        }
    }
}

/* The old state's subject that stands for one of its heir's, or NONE. */
static int32_t source_of_subject(const Carrying *carrying, const State *before, const Subject *after) {
    for (int32_t subject = before->subjects.first; subject < before->subjects.stop; subject++) {
        const Subject *old = &carrying->old->graph->subjects[subject];
        const bool is_same_request = old->request == NONE
                                         ? after->request == NONE
                                         : after->request != NONE && carrying->nodes[old->request] == after->request;
        if (is_same_request && carrying->matching->targets.heirs[old->target] == after->target) {
            return subject;
        }
    }
    return NONE;
}

/* For a brain that kept no subjects, such as one of version 1: what the requests that go on have named. */
static double named_by_requests(const Carrying *carrying, int32_t row, int32_t subject, Span nodes) {
    const Rows *heir = carrying->heir;
    const int32_t key = heir->brain->targets[heir->graph->subjects[subject].target].key;
    double named = NOT_NAMED;
    for (int32_t index = nodes.first; index < nodes.stop; index++) {
        const Node *node = &heir->graph->nodes[index];
        const Task *task = &ROW(heir, tasks, row)[node->task];
        for (int32_t at = node->bindings.first; task->status != IDLE && at < node->bindings.stop; at++) {
            const Binding *binding = &heir->graph->bindings[at];
            if (binding->subject == subject && binding->key == key) {
                return ROW(heir, arguments, row)[binding->argument];
            }
            named = binding->subject == subject ? column_of(heir, heir->brain->keys[key].column)[row] : named;
        }
    }
    return named;
}

void tf_carry_subjects(const Carrying *carrying, int32_t row, int32_t state, bool tree_goes_on) {
    const State *before = &carrying->old->graph->states[state];
    const State *after = &carrying->heir->graph->states[carrying->states[state]];
    if (!is_active(carrying->heir->graph, ROW(carrying->heir, choices, row), carrying->states[state])) {
        return;
    }
    for (int32_t subject = after->subjects.first; subject < after->subjects.stop; subject++) {
        const int32_t request = carrying->heir->graph->subjects[subject].request;
        const int32_t source = source_of_subject(carrying, before, &carrying->heir->graph->subjects[subject]);
        const Span nodes = request == NONE ? after->tree : (Span){request, request + 1};
        if (request != NONE || tree_goes_on) {
            ROW(carrying->heir, subjects, row)
            [subject] = source == NONE ? named_by_requests(carrying, row, subject, nodes)
                                       : ROW(carrying->old, subjects, row)[source];
        }
    }
}

/* The quota that takes over the squad cooldown of an old one, or NONE. */
static int32_t heir_of_quota(const Matching *matching, const Quota *before) {
    const Graph *graph = &matching->edit->graphs[AGENTS];
    const int32_t state = tf_heir_of_state(matching, AGENTS, before->state);
    const int32_t quota = state == NONE ? NONE : graph->states[state].quota;
    return quota != NONE && graph->quotas[quota].cooldown != NONE ? quota : NONE;
}

void tf_carry_squad_cooldowns(const Losses *losses, const Cohort *old, Cohort *heir, double now) {
    for (int32_t number = 0; number < old->agents.graph->quotas_count; number++) {
        const Quota *before = &old->agents.graph->quotas[number];
        const int32_t quota = heir_of_quota(losses->matching, before);
        const bool is_kept = tf_heir_of_state(losses->matching, AGENTS, before->state) != NONE;
        for (int32_t squad = 0; squad < old->squads.count; squad++) {
            const double opens = ROW(&old->squads, openings, squad)[number];
            if (quota != NONE) {
                ROW(&heir->squads, openings, squad)[quota] = opens;
            } else if (is_kept && opens > horizon_of(now)) {
                tf_note_loss(losses, LOSS_SQUAD_COOLDOWN, AGENTS, before->state, 0);
            }
        }
    }
}

void tf_foresee_timers(const Carrying *carrying) {
    const Graph *old = carrying->old->graph;
    for (int32_t index = 0; index < old->edges_count; index++) {
        const Edge *edge = &old->edges[index];
        if (edge->delay != NONE && carrying->edges[index] == NONE && carrying->states[edge->source] != NONE) {
            note_lost(carrying, LOSS_DELAY, edge->source, 0);
        }
    }
    for (const Quota *quota = old->quotas; quota < old->quotas + old->quotas_count; quota++) {
        if (quota->cooldown != NONE && carrying->states[quota->state] != NONE &&
            heir_of_quota(carrying->matching, quota) == NONE) {
            note_lost(carrying, LOSS_SQUAD_COOLDOWN, quota->state, 0);
        }
    }
}
