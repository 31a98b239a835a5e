#include "blackboard.h"
#include "reload.h"

/* Whether a parameter that was read from this key can still be told as it was. */
static bool keeps_values(const Matching *matching, int32_t key) {
    const tfaai_key_info *before = &matching->old->key_infos[key];
    const tfaai_key_info *after = &matching->edit->key_infos[matching->keys.heirs[key]];
    bool keeps = before->type == after->type || !(tf_bounds_of(before).is_whole || tf_bounds_of(after).is_whole);
    for (int32_t tag = 0; keeps && tag < before->value_count; tag++) {
        keeps = tf_heir_of_tag(matching, key, tag) != NONE;
    }
    return keeps;
}

/* 1, 1.0 and true ask the same of a host. Digits tell apart the whole numbers that share a double. */
static bool is_same_argument(const Matching *matching, const Binding *before, const Binding *after) {
    if (before->key != NONE || after->key != NONE) {
        return before->key != NONE && after->key != NONE && matching->keys.heirs[before->key] == after->key &&
               keeps_values(matching, before->key);
    }
    if (before->type == TFAAI_PARAM_WORD || after->type == TFAAI_PARAM_WORD) {
        const int32_t word = tf_heir_of(matching, TFAAI_WORDS, whole_within(before->constant, 0, MOST_ROWS));
        return before->type == after->type && word == after->constant;
    }
    return before->constant == after->constant &&
           (before->digits == NONE || after->digits == NONE ||
            matching->old->texts[before->digits].hash == matching->edit->texts[after->digits].hash);
}

/* The old request's binding for one of the new request's, or NULL. */
static const Binding *source_of(const Carrying *carrying, const Node *source, const Binding *binding) {
    const int32_t param = tf_renumber(carrying->heir->brain, carrying->old->brain, TFAAI_PARAMS, binding->param);
    for (int32_t at = source->bindings.first; at < source->bindings.stop; at++) {
        if (carrying->old->graph->bindings[at].param == param) {
            return &carrying->old->graph->bindings[at];
        }
    }
    return NULL;
}

static bool is_same_verb(const Carrying *carrying, const Node *one, const Node *other) {
    return one->kind == NODE_REQUEST && other->kind == NODE_REQUEST &&
           tf_heir_of(carrying->matching, TFAAI_VERBS, one->verb) == other->verb;
}

/* Whether both are requests, and ask the same. */
static bool are_alike(const Carrying *carrying, int32_t index, int32_t heir) {
    const Node *one = &carrying->old->graph->nodes[index];
    const Node *other = &carrying->heir->graph->nodes[heir];
    bool alike = span_size(one->bindings) == span_size(other->bindings) && is_same_verb(carrying, one, other);
    for (int32_t at = other->bindings.first; alike && at < other->bindings.stop; at++) {
        const Binding *after = &carrying->heir->graph->bindings[at];
        const Binding *before = source_of(carrying, one, after);
        alike = before && is_same_argument(carrying->matching, before, after);
    }
    return alike;
}

static void pair_if_same(const Carrying *carrying, int32_t index, int32_t heir) {
    const Node *one = &carrying->old->graph->nodes[index];
    const Node *other = &carrying->heir->graph->nodes[heir];
    const bool is_request = one->kind == NODE_REQUEST;
    if (is_request ? is_same_verb(carrying, one, other) : one->kind == other->kind) {
        carrying->nodes[index] = heir;
        carrying->are_alike[index] = !is_request || are_alike(carrying, index, heir);
    }
}

/* Parents come first, so each node is paired before its children are. */
static void pair_trees(const Carrying *carrying, Span before, Span after) {
    const Node *old = carrying->old->graph->nodes;
    const Node *edited = carrying->heir->graph->nodes;
    if (span_size(before) > 0 && span_size(after) > 0) {
        pair_if_same(carrying, before.first, after.first);
    }
    for (int32_t index = before.first; index < before.stop; index++) {
        const int32_t heir = carrying->nodes[index];
        for (int32_t child = index + 1, other = heir + 1;
             heir != NONE && child < old[index].end && other < edited[heir].end;
             child = old[child].end, other = edited[other].end) {
            pair_if_same(carrying, child, other);
        }
    }
}

/* A cooldown's timer goes to the first that has the same child, or else to the one in its place. */
static void pair_cooldown(const Carrying *carrying, int32_t index, Span after) {
    const Node *edited = carrying->heir->graph->nodes;
    int32_t found = after.first;
    while (found < after.stop && (edited[found].kind != NODE_COOLDOWN || carrying->is_taken[found] ||
                                  edited[found + 1].shape != carrying->old->graph->nodes[index + 1].shape)) {
        found++;
    }
    found = found < after.stop ? found : carrying->nodes[index];
    if (found != NONE && !carrying->is_taken[found]) {
        carrying->cooldowns[index] = found;
        carrying->is_taken[found] = true;
    }
}

static void pair_requests(const Carrying *carrying, Span before, Span after) {
    for (int32_t index = before.first; index < before.stop; index++) {
        for (int32_t heir = after.first; carrying->nodes[index] == NONE && heir < after.stop; heir++) {
            if (!carrying->is_taken[heir] && are_alike(carrying, index, heir)) {
                carrying->nodes[index] = heir;
                carrying->is_taken[heir] = true;
            }
        }
    }
}

void tf_pair_nodes(const Carrying *carrying, int32_t state) {
    const State *before = &carrying->old->graph->states[state];
    const State *after = &carrying->heir->graph->states[carrying->states[state]];
    pair_trees(carrying, before->tree, after->tree);
    for (int32_t index = before->tree.first; index < before->tree.stop; index++) {
        if (carrying->old->graph->nodes[index].kind == NODE_COOLDOWN) {
            pair_cooldown(carrying, index, after->tree);
        }
    }
    pair_requests(carrying, before->entries, after->entries);
    pair_requests(carrying, before->exits, after->exits);
}

static const Task *task_of(const Carrying *carrying, int32_t row, int32_t index) {
    return &ROW(carrying->old, tasks, row)[carrying->old->graph->nodes[index].task];
}

/* Nodes that never run together share a task. */
static Status status_in(const Carrying *carrying, int32_t row, int32_t index) {
    const Task *task = task_of(carrying, row, index);
    return task->node == index ? (Status)task->status : IDLE;
}

static void carry_argument(const Carrying *carrying, int32_t row, const Node *source, const Binding *binding) {
    const int32_t key = binding->key == NONE ? NONE : carrying->matching->keys.sources[binding->key];
    for (int32_t at = source->bindings.first; key != NONE && at < source->bindings.stop; at++) {
        if (carrying->old->graph->bindings[at].key == key) {
            const double value = ROW(carrying->old, arguments, row)[carrying->old->graph->bindings[at].argument];
            const bool is_tag = carrying->old->brain->keys[key].type == TFAAI_TAG;
            ROW(carrying->heir, arguments, row)
            [binding->argument] = is_tag ? tf_heir_of_tag(carrying->matching, key, value) : value;
        }
    }
}

static void carry_nodes(const Carrying *carrying, int32_t row, Span nodes) {
    for (int32_t index = nodes.first; index < nodes.stop; index++) {
        if (carrying->nodes[index] == NONE || status_in(carrying, row, index) == IDLE) {
            continue;
        }
        const Node *source = &carrying->old->graph->nodes[index];
        const Node *node = &carrying->heir->graph->nodes[carrying->nodes[index]];
        Task *task = &ROW(carrying->heir, tasks, row)[node->task];
        *task = *task_of(carrying, row, index);
        task->node = carrying->nodes[index];
        if (is_loop(node) && node->count > 0) { /* it ends when its rounds equal the count */
            const uint64_t most = (uint64_t)node->count - (task->status == RUNNING);
            task->count = task->count < most ? task->count : most;
        }
        carrying->is_carried[source->task] = true;
        for (int32_t at = node->bindings.first; at < node->bindings.stop; at++) {
            carry_argument(carrying, row, source, &carrying->heir->graph->bindings[at]);
        }
    }
}

/* With no row, whether any could be. */
static bool has_lost_request(const Carrying *carrying, int32_t row, Span nodes) {
    bool has_lost = false;
    for (int32_t index = nodes.first; index < nodes.stop; index++) {
        has_lost |= carrying->nodes[index] == NONE && carrying->old->graph->nodes[index].kind == NODE_REQUEST &&
                    (row == NONE || status_in(carrying, row, index) == RUNNING);
    }
    return has_lost;
}

/* Returns whether one that was running has no place. */
static bool carry_cooldowns(const Carrying *carrying, int32_t row, Span tree, bool goes_on) {
    bool has_lost = false;
    for (int32_t index = tree.first; index < tree.stop; index++) {
        const Node *node = &carrying->old->graph->nodes[index];
        if (node->kind != NODE_COOLDOWN) {
            continue;
        }
        const double ready = ROW(carrying->old, ready, row)[node->ready];
        const bool is_cut_short = !goes_on && status_in(carrying, row, index) == RUNNING; /* which starts it */
        if (carrying->cooldowns[index] == NONE) {
            has_lost |= ready > horizon_of(carrying->now);
        } else {
            const int32_t place = carrying->heir->graph->nodes[carrying->cooldowns[index]].ready;
            ROW(carrying->heir, ready, row)
            [place] = is_cut_short ? carrying->now + task_of(carrying, row, index)->seconds : ready;
        }
    }
    return has_lost;
}

void tf_carry_tasks(const Carrying *carrying, int32_t row, int32_t state, bool is_left) {
    const State *before = &carrying->old->graph->states[state];
    bool goes_on = !is_left;
    for (int32_t index = before->tree.first; goes_on && index < before->tree.stop; index++) {
        const Status status = status_in(carrying, row, index);
        goes_on = carrying->nodes[index] == NONE ? status == IDLE : carrying->are_alike[index] || status != RUNNING;
    }
    if (goes_on) {
        carry_nodes(carrying, row, before->tree);
    } else if (!is_left) {
        note_lost(carrying, LOSS_TREE, state, 1);
    }
    if (carry_cooldowns(carrying, row, before->tree, goes_on)) {
        note_lost(carrying, LOSS_COOLDOWN, state, 1);
    }
    if (has_lost_request(carrying, row, before->entries) || has_lost_request(carrying, row, before->exits)) {
        note_lost(carrying, LOSS_REQUEST, state, 1);
    }
    if (!is_left) {
        carry_nodes(carrying, row, before->entries);
    }
    carry_nodes(carrying, row, before->exits);
    if (carrying->heir->subjects_width) {
        tf_carry_subjects(carrying, row, state, goes_on);
    }
}

void tf_foresee_tasks(const Carrying *carrying, int32_t state) {
    const State *before = &carrying->old->graph->states[state];
    for (int32_t index = before->tree.first; index < before->tree.stop; index++) {
        if (carrying->nodes[index] == NONE || !carrying->are_alike[index]) {
            note_lost(carrying, LOSS_TREE, state, 0);
        }
        if (carrying->old->graph->nodes[index].kind == NODE_COOLDOWN && carrying->cooldowns[index] == NONE) {
            note_lost(carrying, LOSS_COOLDOWN, state, 0);
        }
    }
    if (has_lost_request(carrying, NONE, before->entries) || has_lost_request(carrying, NONE, before->exits)) {
        note_lost(carrying, LOSS_REQUEST, state, 0);
    }
}
