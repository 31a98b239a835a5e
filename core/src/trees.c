/* Runs behaviour trees. It walks down and up by the nodes' links, so it needs no recursion and no stack.
 *
 * A kind of node is two functions, named in the table at the end. `descend` visits it on the way down, and `resume` on
 * the way up from a child. Each returns the child to visit next, or NONE once it has set the node's status or must
 * wait.
 */
#include "turn.h"

struct Visit {
    Turn *turn;
    int32_t index;
    const Node *node;
    Task *task;
};

uint64_t tf_open_request(const Rows *rows, int32_t row, int32_t node) {
    Task *task = &ROW(rows, tasks, row)[rows->graph->nodes[node].task];
    task->node = node;
    task->status = RUNNING;
    task->count = ++rows->serials[row];
    return task->count;
}

void tf_make_request(Turn *turn, int32_t node) {
    const Node *request = &turn->graph->nodes[node];
    for (int32_t at = request->bindings.first; at < request->bindings.stop; at++) {
        const Binding *binding = &turn->graph->bindings[at];
        if (binding->key != NONE) {
            ROW(turn->rows, arguments, turn->row)[binding->argument] = value_in(turn, binding->value);
        }
    }
    note_change(turn, TFAAI_REQUEST, request->verb, tf_open_request(turn->rows, turn->row, node));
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

/* Ends the node with this status, unless that is RUNNING. */
static int32_t finish(const Visit *visit, Status status) {
    if (status != RUNNING) {
        tf_abandon(visit->turn, (Span){visit->index + 1, visit->node->end});
        visit->task->status = (int32_t)status;
    }
    return NONE;
}

static int32_t next_sibling(const Visit *visit, int32_t child) {
    const int32_t sibling = visit->turn->graph->nodes[child].end;
    return sibling < visit->node->end ? sibling : NONE;
}

static int32_t descend_to_child(const Visit *visit, bool is_new) {
    (void)is_new;
    return visit->index + 1;
}

static int32_t descend_request(const Visit *visit, bool is_new) {
    if (is_new) {
        tf_make_request(visit->turn, visit->index);
    }
    return NONE;
}

static int32_t descend_condition(const Visit *visit, bool is_new) {
    (void)is_new;
    return finish(visit, value_in(visit->turn, visit->node->value) >= TRUE_FROM - TOLERANCE ? SUCCESS : FAILURE);
}

static int32_t descend_timeout(const Visit *visit, bool is_new) {
    if (is_new) {
        visit->task->seconds = visit->turn->now + value_in(visit->turn, visit->node->value);
    }
    return visit->index + 1;
}

static int32_t resume_timeout(const Visit *visit, int32_t child, Status status) {
    (void)child;
    return finish(visit, status == RUNNING && has_come(visit->turn, visit->task->seconds) ? FAILURE : status);
}

static int32_t descend_wait(const Visit *visit, bool is_new) {
    descend_timeout(visit, is_new);
    return finish(visit, has_come(visit->turn, visit->task->seconds) ? SUCCESS : RUNNING);
}

/* A sequence goes on after a success, and a selector after a failure. */
static int32_t resume_in_order(const Visit *visit, int32_t child, Status status) {
    const bool goes_on = status == (visit->node->kind == NODE_SELECTOR ? FAILURE : SUCCESS);
    return goes_on && next_sibling(visit, child) != NONE ? next_sibling(visit, child) : finish(visit, status);
}

/* While a parallel is being visited, its task counts the children that have succeeded in the high half of `count`, and
 * those unfinished in the low half. The child under visit is left out. To count after each would take quadratic time.
 */
static uint64_t count_of(Status status) {
    return (uint64_t)(status == SUCCESS) << 32 | (status <= RUNNING);
}

static int32_t descend_parallel(const Visit *visit, bool is_new) {
    (void)is_new;
    visit->task->count = 0;
    for (int32_t child = next_sibling(visit, visit->index + 1); child != NONE; child = next_sibling(visit, child)) {
        visit->task->count += count_of(status_of(visit->turn, child));
    }
    return visit->index + 1;
}

static int32_t resume_parallel(const Visit *visit, int32_t child, Status status) {
    const uint64_t counts = visit->task->count + count_of(status);
    const uint64_t succeeded = counts >> 32;
    const uint64_t unfinished = counts & UINT32_MAX;
    const uint64_t needed = (uint64_t)visit->node->count;
    const bool is_hopeless = visit->node->kind == NODE_PARALLEL ? succeeded + unfinished < needed : unfinished == 0;
    const int32_t sibling = next_sibling(visit, child);
    visit->task->count = 0;
    if (succeeded >= needed || is_hopeless) {
        return finish(visit, succeeded >= needed ? SUCCESS : FAILURE);
    }
    if (sibling != NONE) {
        visit->task->count = counts - count_of(status_of(visit->turn, sibling));
    }
    return sibling;
}

static int32_t resume_invert(const Visit *visit, int32_t child, Status status) {
    (void)child;
    if (status == RUNNING) {
        return NONE;
    }
    return finish(visit, status == SUCCESS ? FAILURE : SUCCESS);
}

static int32_t descend_cooldown(const Visit *visit, bool is_new) {
    if (is_new) {
        visit->task->seconds = value_in(visit->turn, visit->node->value);
        if (visit->turn->ready[visit->node->ready] > visit->turn->horizon) {
            return finish(visit, FAILURE);
        }
    }
    return visit->index + 1;
}

static int32_t resume_cooldown(const Visit *visit, int32_t child, Status status) {
    (void)child;
    if (status == SUCCESS) {
        visit->turn->ready[visit->node->ready] = visit->turn->now + visit->task->seconds;
    }
    return finish(visit, status);
}

static int32_t descend_loop(const Visit *visit, bool is_new) {
    (void)is_new;
    visit->task->seconds = status_of(visit->turn, visit->index + 1) == IDLE ? 1.0 : 0.0;
    return visit->index + 1;
}

/* A repeat goes on after a success, and a retry after a failure. At most one round begins in a turn. */
static int32_t resume_loop(const Visit *visit, int32_t child, Status status) {
    const bool goes_on = status == (visit->node->kind == NODE_RETRY ? FAILURE : SUCCESS);
    if (!goes_on || ++visit->task->count == (uint64_t)visit->node->count) {
        return finish(visit, status);
    }
    tf_abandon(visit->turn, (Span){child, visit->node->end});
    if (visit->task->seconds == 0.0) {
        visit->task->seconds = 1.0;
        return child;
    }
    visit->turn->wake = visit->turn->now;
    return NONE;
}

static const NodeKind KINDS[] = {
    [NODE_REQUEST] = {"request", NO_CHILD, false, descend_request, NULL},
    [1] = {"condition", NO_CHILD, true, descend_condition, NULL},
    [2] = {"wait", NO_CHILD, false, descend_wait, NULL},
    [3] = {"sequence", CHILDREN, true, descend_to_child, resume_in_order},
    [NODE_SELECTOR] = {"selector", CHILDREN, true, descend_to_child, resume_in_order},
    [NODE_PARALLEL] = {"parallel", CHILDREN, true, descend_parallel, resume_parallel},
    [6] = {"together", CHILDREN, true, descend_parallel, resume_parallel},
    [7] = {"invert", ONE_CHILD, true, descend_to_child, resume_invert},
    [8] = {"timeout", ONE_CHILD, false, descend_timeout, resume_timeout},
    [NODE_COOLDOWN] = {"cooldown", ONE_CHILD, false, descend_cooldown, resume_cooldown},
    [NODE_REPEAT] = {"repeat", ONE_CHILD, false, descend_loop, resume_loop},
    [NODE_RETRY] = {"retry", ONE_CHILD, false, descend_loop, resume_loop},
};

const NodeKind *tf_node_kind(int32_t kind) {
    return kind >= 0 && (size_t)kind < sizeof KINDS / sizeof *KINDS ? &KINDS[kind] : NULL;
}

static int32_t descend(const Visit *visit) {
    const bool is_new = visit->task->status == IDLE;
    if (is_new) {
        visit->task->node = visit->index;
        visit->task->status = RUNNING;
    }
    return visit->task->status == RUNNING ? KINDS[visit->node->kind].descend(visit, is_new) : NONE;
}

/* Runs a tree until it ends, or until all that is running waits for the host or the clock. */
static void tick(Turn *turn, int32_t root) {
    int32_t index = root;
    int32_t child = NONE; /* that the walk has come up from */
    while (index != NONE) {
        const Node *node = &turn->graph->nodes[index];
        const Visit visit = {turn, index, node, &turn->tasks[node->task]};
        const int32_t below =
            child == NONE ? descend(&visit) : KINDS[node->kind].resume(&visit, child, status_of(turn, child));
        child = below == NONE ? index : NONE;
        index = below == NONE ? node->parent : below;
    }
}

bool tf_run_trees(Turn *turn) {
    bool has_ended = false;
    for (int32_t level = 0; level < turn->graph->levels_count; level++) {
        const int32_t current = turn->choices[level].current;
        const Span tree = current == NONE ? (Span){0, 0} : turn->graph->states[current].tree;
        if (span_size(tree) > 0 && status_of(turn, tree.first) <= RUNNING) {
            tick(turn, tree.first);
            has_ended |= status_of(turn, tree.first) > RUNNING;
        }
    }
    return has_ended;
}
