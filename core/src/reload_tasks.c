#include "blackboard.h"
#include "reload.h"

/* Whether a parameter that was read from this key can still be told as it was. */
static bool keeps_values(const Brain *old, const Brain *edit, int32_t key) {
    const tfaai_key_info *before = &old->key_infos[key];
    const tfaai_key_info *after = tfaai_describe_key(edit, tf_renumber(old, edit, TFAAI_KEYS, key));
    bool keeps =
        after && (before->type == after->type || !(tf_bounds_of(before).is_whole || tf_bounds_of(after).is_whole));
    for (int32_t tag = 0; keeps && tag < before->value_count; tag++) {
        keeps = tf_renumber_tag(tag, before, after) != NONE;
    }
    return keeps;
}

static bool are_alike(const Carrying *carrying, int32_t index, int32_t heir) {
    const Graph *graph = carrying->old->graph;
    const Node *node = &graph->nodes[index];
    bool alike = node->shape == carrying->heir->graph->nodes[heir].shape;
    for (int32_t at = node->bindings.first; alike && at < node->bindings.stop; at++) {
        alike = graph->bindings[at].key == NONE ||
                keeps_values(carrying->old->brain, carrying->heir->brain, graph->bindings[at].key);
    }
    return alike;
}

static void pair_if_same(const Carrying *carrying, int32_t index, int32_t heir) {
    const Node *one = &carrying->old->graph->nodes[index];
    const Node *other = &carrying->heir->graph->nodes[heir];
    const bool is_request = one->kind == NODE_REQUEST;
    if (one->kind == other->kind && (!is_request || tf_renumber(carrying->old->brain, carrying->heir->brain,
                                                                TFAAI_VERBS, one->verb) == other->verb)) {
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
    const Brain *old = carrying->old->brain;
    const int32_t key = tf_renumber(carrying->heir->brain, old, TFAAI_KEYS, binding->key);
    for (int32_t at = source->bindings.first; key != NONE && at < source->bindings.stop; at++) {
        if (carrying->old->graph->bindings[at].key == key) {
            double value = ROW(carrying->old, arguments, row)[carrying->old->graph->bindings[at].argument];
            if (old->keys[key].type == TFAAI_TAG) {
                value = tf_renumber_tag(value, &old->key_infos[key], &carrying->heir->brain->key_infos[binding->key]);
            }
            ROW(carrying->heir, arguments, row)[binding->argument] = value;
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

void tf_carry_tasks(const Carrying *carrying, int32_t row, int32_t state, bool is_left) {
    const State *before = &carrying->old->graph->states[state];
    bool goes_on = !is_left;
    for (int32_t index = before->tree.first; goes_on && index < before->tree.stop; index++) {
        const Status status = status_in(carrying, row, index);
        goes_on = carrying->nodes[index] == NONE ? status == IDLE : carrying->are_alike[index] || status != RUNNING;
    }
    if (goes_on) {
        carry_nodes(carrying, row, before->tree);
    }
    for (int32_t index = before->tree.first; index < before->tree.stop; index++) {
        if (carrying->cooldowns[index] != NONE) { /* to be cut short starts it, as leaving would */
            const bool is_cut_short = !goes_on && status_in(carrying, row, index) == RUNNING;
            const double ready = ROW(carrying->old, ready, row)[carrying->old->graph->nodes[index].ready];
            ROW(carrying->heir, ready, row)
            [carrying->heir->graph->nodes[carrying->cooldowns[index]].ready] =
                is_cut_short ? carrying->now + task_of(carrying, row, index)->seconds : ready;
        }
    }
    if (!is_left) {
        carry_nodes(carrying, row, before->entries);
    }
    carry_nodes(carrying, row, before->exits);
}
