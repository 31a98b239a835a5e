/* What each kind of node does. A kind is one or two functions, and its line in the list at the end. All its state lives
 * in its task's `count` and `seconds`, which snapshots hold. */
#include "maths.h"
#include "random.h"
#include "turn.h"

/* The frame and the lane that hold a node's registers. */
typedef struct Values {
    const Frame *frame;
    int32_t lane;
} Values;

/* A node that reads what a tree can write has passes of its own, so that it sees every write so far. */
static Values values_of(const Visit *visit) {
    const Frame *frame = visit->turn->frame;
    Values values = {frame, visit->turn->lane};
    for (int32_t pass = visit->node->passes.first; pass < visit->node->passes.stop; pass++) {
        values = (Values){tf_evaluate_aside(frame, &frame->brain->passes[pass], frame->agents[visit->turn->lane]), 0};
    }
    return values;
}

static double value_at(Values values, int32_t register_number) {
    return values.frame->registers[register_number][values.lane];
}

static double own_value(const Visit *visit) {
    return value_at(values_of(visit), visit->node->value);
}

/* 0 past the last. */
static double operand_of(const Visit *visit, Values values, int32_t nth) {
    const Span operands = visit->node->operands;
    return nth < span_size(operands) ? value_at(values, visit->turn->graph->operands[operands.first + nth].value) : 0.0;
}

static bool rule_holds(const Visit *visit) {
    return own_value(visit) >= TRUE_FROM - TOLERANCE;
}

/* From 0 to below 1, from the mind's own stream. */
static double draw(const Visit *visit) {
    return next_random(&visit->turn->rows->minds[visit->turn->row].stream) / 4294967296.0;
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
    Turn *turn = visit->turn;
    if (!is_new) {
        return NONE;
    }
    const Values values = values_of(visit);
    for (int32_t at = visit->node->bindings.first; at < visit->node->bindings.stop; at++) {
        const Binding *binding = &turn->graph->bindings[at];
        if (binding->key != NONE) {
            ROW(turn->rows, arguments, turn->row)[binding->argument] = value_at(values, binding->value);
        }
        if (binding->subject != NONE) {
            tf_name_subject(turn, binding->subject);
        }
    }
    note_change(turn, TFAAI_REQUEST, visit->node->verb, tf_open_request(turn->rows, turn->row, visit->index));
    return NONE;
}

static int32_t descend_condition(const Visit *visit, bool is_new) {
    (void)is_new;
    return finish(visit, rule_holds(visit) ? SUCCESS : FAILURE);
}

static int32_t descend_timeout(const Visit *visit, bool is_new) {
    if (is_new) {
        visit->task->seconds = visit->turn->now + own_value(visit);
    }
    return visit->index + 1;
}

static int32_t resume_timeout(const Visit *visit, int32_t child, Status status) {
    (void)child;
    return finish(visit, status == RUNNING && has_come(visit->turn, visit->task->seconds) ? FAILURE : status);
}

/* With an operand, the time is drawn from between its value and that. */
static int32_t descend_wait(const Visit *visit, bool is_new) {
    if (is_new) {
        const Values values = values_of(visit);
        double seconds = value_at(values, visit->node->value);
        if (span_size(visit->node->operands) > 0) {
            seconds += (operand_of(visit, values, 0) - seconds) * draw(visit);
        }
        visit->task->seconds = visit->turn->now + seconds;
    }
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
        visit->task->seconds = own_value(visit);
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
    if (visit->task->seconds == 0.0 && !visit->turn->is_winding_up) {
        visit->task->seconds = 1.0;
        return child;
    }
    visit->turn->wake = visit->turn->now;
    return NONE;
}

static int32_t descend_set(const Visit *visit, bool is_new) {
    (void)is_new;
    if (!visit->turn->is_trial) {
        const Values values = values_of(visit);
        tf_store(values.frame, visit->node->stores, (Span){values.lane, values.lane + 1});
    }
    visit->turn->has_written = true;
    return finish(visit, SUCCESS);
}

/* A `count` of 1 sends to the squad. */
static int32_t descend_send(const Visit *visit, bool is_new) {
    (void)is_new;
    if (visit->node->event != NONE && visit->node->count == 0) {
        tf_send_to_self(visit->turn, visit->node->event);
    } else if (visit->node->event != NONE && !visit->turn->is_trial) {
        tf_send_to_squad(visit->turn, visit->node->event);
    }
    return finish(visit, SUCCESS);
}

static int32_t descend_while(const Visit *visit, bool is_new) {
    (void)is_new;
    return rule_holds(visit) ? visit->index + 1 : finish(visit, FAILURE);
}

static int32_t resume_while(const Visit *visit, int32_t child, Status status) {
    (void)child;
    if (status == RUNNING) { /* the rule is tested on every step */
        visit->turn->wake = visit->turn->now;
    }
    return finish(visit, status);
}

/* Its operands are the children's weights. If none is above 0, it fails. */
static int32_t descend_random(const Visit *visit, bool is_new) {
    for (int32_t child = visit->index + 1; !is_new && child != NONE; child = next_sibling(visit, child)) {
        if (status_of(visit->turn, child) != IDLE) {
            return child;
        }
    }
    const Values values = values_of(visit);
    double total = 0.0;
    for (int32_t nth = 0; nth < span_size(visit->node->operands); nth++) {
        total += tf_max(operand_of(visit, values, nth), 0.0);
    }
    double left = total * draw(visit);
    int32_t drawn = NONE;
    for (int32_t child = visit->index + 1, nth = 0; child != NONE && left >= 0.0; child = next_sibling(visit, child)) {
        const double weight = tf_max(operand_of(visit, values, nth++), 0.0);
        drawn = weight > 0.0 ? child : drawn;
        left -= weight;
    }
    return drawn == NONE ? finish(visit, FAILURE) : drawn;
}

static int32_t resume_random(const Visit *visit, int32_t child, Status status) {
    (void)child;
    return finish(visit, status);
}

/* A kind's number is in .tfb files, so it is never changed or used again. */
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
    [12] = {"set", NO_CHILD, true, descend_set, NULL},
    [13] = {"send", NO_CHILD, true, descend_send, NULL},
    [14] = {"while", ONE_CHILD, true, descend_while, resume_while},
    [15] = {"random", CHILDREN, false, descend_random, resume_random},
};

const NodeKind *tf_node_kind(int32_t kind) {
    return kind >= 0 && (size_t)kind < sizeof KINDS / sizeof *KINDS ? &KINDS[kind] : NULL;
}
