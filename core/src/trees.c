/* Runs behaviour trees. It walks down and up by the nodes' links, so it needs no recursion and no stack. */
#include "turn.h"

uint64_t tf_open_request(const Rows *rows, int32_t row, int32_t node) {
    Task *task = &ROW(rows, tasks, row)[rows->graph->nodes[node].task];
    task->node = node;
    task->status = RUNNING;
    task->count = ++rows->serials[row];
    return task->count;
}

void tf_perform(Turn *turn, int32_t index) {
    const Node *node = &turn->graph->nodes[index];
    Task unkept = {0};
    tf_node_kind(node->kind)->descend(&(Visit){turn, index, node, &unkept}, true);
}

void tf_abandon(Turn *turn, Span nodes) {
    for (const Node *node = turn->graph->nodes + nodes.first; node < turn->graph->nodes + nodes.stop; node++) {
        Task *task = &turn->tasks[node->task];
        if (task->status == RUNNING && node->kind == NODE_REQUEST) {
            note_change(turn, TFAAI_CANCEL, node->verb, task->count);
        } else if (task->status == RUNNING && node->kind == NODE_COOLDOWN) {
            turn->ready[node->ready] = turn->now + task->seconds;
        }
        *task = (Task){0};
    }
}

static int32_t descend(const Visit *visit) {
    const bool is_new = visit->task->status == IDLE;
    if (is_new) {
        visit->task->node = visit->index;
        visit->task->status = RUNNING;
    }
    return visit->task->status == RUNNING ? tf_node_kind(visit->node->kind)->descend(visit, is_new) : NONE;
}

void tf_tick(Turn *turn, int32_t root, bool is_winding_up) {
    int32_t index = root;
    int32_t child = NONE; /* that the walk has come up from */
    while (index != NONE) {
        const Node *node = &turn->graph->nodes[index];
        const Visit visit = {turn, index, node, &turn->tasks[node->task]};
        if (is_winding_up && visit.task->status == IDLE && !tf_node_kind(node->kind)->is_instant) {
            return;
        }
        const int32_t below =
            child == NONE ? descend(&visit) : tf_node_kind(node->kind)->resume(&visit, child, status_of(turn, child));
        child = below == NONE ? index : NONE;
        index = below == NONE ? node->parent : below;
    }
}

bool tf_run_trees(Turn *turn) {
    bool has_ended = false;
    for (int32_t level = 0; level < turn->graph->levels_count; level++) {
        const int32_t current = turn->choices[level].current;
        const Span tree = current == NONE ? (Span){0, 0} : turn->graph->states[current].tree;
        if (current != NONE && turn->graph->subjects_count) {
            tf_follow_subjects(turn, &turn->graph->states[current]);
        }
        if (span_size(tree) > 0 && status_of(turn, tree.first) <= RUNNING) {
            tf_tick(turn, tree.first, false);
            has_ended |= status_of(turn, tree.first) > RUNNING;
        }
    }
    return has_ended;
}
