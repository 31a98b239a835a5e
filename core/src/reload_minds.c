#include "cadence.h"
#include "maths.h"
#include "reload.h"
#include "turn.h"

typedef struct MindCarrying {
    Carrying nodes;
    int32_t *sources;    /* by new state: its old number */
    int32_t *events;     /* by old number */
    bool is_timed_alike; /* whether the edit gives no mind a reason to wake sooner */
    bool has_moves;      /* whether a state has another parent than its source had */
    ReloadChanges *changes;
} MindCarrying;

static void cut_numbers(MindCarrying *minds, Block *block) {
    const Graph *old = minds->nodes.old->graph;
    const Graph *edited = minds->nodes.heir->graph;
    minds->nodes.states = CUT(block, int32_t, old->states_count);
    minds->nodes.nodes = CUT(block, int32_t, old->nodes_count);
    minds->nodes.cooldowns = CUT(block, int32_t, old->nodes_count);
    minds->nodes.edges = CUT(block, int32_t, old->edges_count);
    minds->nodes.is_edge_taken = CUT(block, bool, edited->edges_count);
    minds->nodes.are_alike = CUT(block, bool, old->nodes_count);
    minds->nodes.is_carried = CUT(block, bool, old->header->tasks);
    minds->nodes.is_taken = CUT(block, bool, edited->nodes_count);
    minds->sources = CUT(block, int32_t, edited->states_count);
    minds->events = CUT(block, int32_t, old->heard_count);
}

static void fill_with_none(int32_t *numbers, int32_t count) {
    for (int32_t at = 0; at < count; at++) {
        numbers[at] = NONE;
    }
}

static bool has_moved(const Carrying *carrying, int32_t state) {
    const int32_t *heirs = carrying->matching->states[carrying->old->kind].heirs;
    const int32_t before = carrying->old->graph->states[state].parent;
    const int32_t after = carrying->heir->graph->states[heirs[state]].parent;
    return before == NONE ? after != NONE : after == NONE || heirs[before] != after;
}

/* The mark of a graph's timing covers names, so renames need a closer look. */
static bool is_timed_alike(const MindCarrying *minds) {
    const Graph *old = minds->nodes.old->graph;
    const Graph *graph = minds->nodes.heir->graph;
    bool is_alike = minds->nodes.heir->brain->aliases_count > 0 && old->nodes_count == graph->nodes_count &&
                    old->edges_count == graph->edges_count && !minds->has_moves;
    for (int32_t state = 0; is_alike && state < old->states_count; state++) {
        for (int32_t node = old->states[state].tree.first; is_alike && node < old->states[state].tree.stop; node++) {
            const int32_t heir = minds->nodes.nodes[node];
            is_alike = heir != NONE && old->nodes[node].count == graph->nodes[heir].count &&
                       old->nodes[node].end - node == graph->nodes[heir].end - heir;
        }
        const int32_t heir = minds->nodes.states[state];
        is_alike =
            is_alike && heir != NONE && span_size(old->states[state].tree) == span_size(graph->states[heir].tree);
    }
    for (int32_t at = 0; is_alike && at < old->edges_count; at++) {
        const Edge *before = &old->edges[at];
        const Edge *after = &graph->edges[at];
        is_alike = minds->nodes.states[before->source] == after->source && before->trigger == after->trigger &&
                   before->after == after->after;
    }
    return is_alike || old->header->timing == graph->header->timing;
}

static void renumber(MindCarrying *minds) {
    const Rows *old = minds->nodes.old;
    const Rows *heir = minds->nodes.heir;
    fill_with_none(minds->nodes.nodes, old->graph->nodes_count);
    fill_with_none(minds->nodes.cooldowns, old->graph->nodes_count);
    fill_with_none(minds->sources, heir->graph->states_count);
    fill_with_none(minds->events, old->graph->heard_count);
    for (int32_t state = 0; state < old->graph->states_count; state++) {
        const int32_t place = minds->nodes.states[state] = tf_heir_of_state(minds->nodes.matching, old->kind, state);
        if (place != NONE) {
            minds->has_moves |= has_moved(&minds->nodes, state);
            minds->sources[place] = state;
            tf_pair_nodes(&minds->nodes, state);
        }
    }
    for (int32_t event = 0; event < old->graph->heard_count; event++) {
        const int32_t edited = tf_renumber(old->brain, heir->brain, TFAAI_EVENTS, old->graph->heard[event].event);
        minds->events[event] = tf_heard_as(heir->graph, edited);
    }
    tf_pair_delays(&minds->nodes);
    minds->is_timed_alike = is_timed_alike(minds);
}

/* The state's new number, if it is still there and in this level. */
static int16_t renumbered(const MindCarrying *minds, int32_t state, int32_t level) {
    const int32_t place = state == NONE ? NONE : minds->nodes.states[state];
    return (int16_t)(place != NONE && minds->nodes.heir->graph->states[place].level == level ? place : NONE);
}

static void carry_choice(const MindCarrying *minds, int32_t number, Choice before, bool is_live, Choice *choice) {
    const Level *level = &minds->nodes.heir->graph->levels[number];
    bool has_new_states = false; /* which have no whims yet */
    before.current = renumbered(minds, before.current, number);
    before.pending = renumbered(minds, before.pending, number);
    if (before.pending == NONE) {
        forget_pick(&before);
    }
    if (is_live && before.current != NONE) {
        *choice = before;
    }
    for (int32_t state = level->states.first; state < level->states.stop; state++) {
        has_new_states |= minds->sources[state] == NONE;
    }
    choice->remembered = renumbered(minds, before.remembered, number);
    if (!level->history && choice->remembered != NONE) {
        note_lost(&minds->nodes, LOSS_HISTORY, before.remembered, 1);
        choice->remembered = NONE;
    }
    choice->whims_until = has_new_states ? 0.0 : before.whims_until;
}

/* An active state that has moved under another parent stays active, and so makes that parent active too. */
static void follow_moves(const MindCarrying *minds, int32_t row, int32_t number, Choice *choice) {
    const Graph *old = minds->nodes.old->graph;
    const Graph *graph = minds->nodes.heir->graph;
    const Choice *before = ROW(minds->nodes.old, choices, row);
    for (int32_t level = 0; level < old->levels_count; level++) {
        const int32_t moved = before[level].current;
        int32_t state = moved == NONE ? NONE : minds->nodes.states[moved];
        if (state == NONE || !has_moved(&minds->nodes, moved)) {
            continue;
        }
        while (state != NONE && graph->states[state].level != number) {
            state = graph->states[state].parent;
        }
        if (state != NONE && state != choice->current) {
            forget_pick(choice);
            choice->current = (int16_t)state;
            choice->since = before[level].since;
            choice->firm = before[level].firm;
        }
        if (state != NONE) {
            return;
        }
    }
}

/* A level that has lost its state starts again: the top one by deciding, and a nested one in its initial state. */
static void carry_choices(const MindCarrying *minds, int32_t row) {
    const Rows *old = minds->nodes.old;
    const Graph *graph = minds->nodes.heir->graph;
    Choice *choices = ROW(minds->nodes.heir, choices, row);
    for (int32_t number = 0; number < graph->levels_count; number++) {
        const int32_t owner = level_owner(graph, number);
        const bool is_live = owner == NONE || is_active(graph, choices, owner);
        int32_t source = 0;
        if (owner != NONE) {
            source = minds->sources[owner] == NONE ? NONE : old->graph->states[minds->sources[owner]].inner;
        }
        if (source != NONE) {
            carry_choice(minds, number, ROW(old, choices, row)[source], is_live, &choices[number]);
        }
        if (is_live && minds->has_moves) {
            follow_moves(minds, row, number, &choices[number]);
        }
        if (owner != NONE && is_live && choices[number].current == NONE) {
            choices[number].current = (int16_t)graph->levels[number].initial;
            choices[number].since = minds->nodes.now;
        }
    }
}

static void carry_log(const MindCarrying *minds, int32_t row) {
    const Rows *old = minds->nodes.old;
    size_t free = minds->nodes.heir->log_width;
    for (size_t age = old->log_width; age > 0 && free > 0; age--) { /* the newest first, from the end of the ring */
        const tfaai_log_entry entry = ROW(old, log, row)[(old->minds[row].logged + age - 1) % old->log_width];
        if (entry.path != NONE && minds->nodes.states[entry.path] != NONE) {
            ROW(minds->nodes.heir, log, row)[--free] = (tfaai_log_entry){entry.time, minds->nodes.states[entry.path]};
        }
    }
}

static bool is_first_of_its_kind(const Rows *rows, int32_t row, int32_t place) {
    int32_t first = 0;
    while (ROW(rows, events, row)[first] != ROW(rows, events, row)[place]) {
        first++;
    }
    return first == place;
}

static void carry_events(const MindCarrying *minds, int32_t row) {
    const Rows *heir = minds->nodes.heir;
    for (int32_t place = 0; place < minds->nodes.old->minds[row].queued; place++) {
        const int32_t heard = ROW(minds->nodes.old, events, row)[place];
        if (minds->events[heard] != NONE) {
            ROW(heir, events, row)[heir->minds[row].queued++] = (int16_t)minds->events[heard];
        } else {
            note_lost(&minds->nodes, LOSS_EVENT, minds->nodes.old->graph->heard[heard].event,
                      is_first_of_its_kind(minds->nodes.old, row, place));
        }
    }
}

void tf_add_change(Buffer *changes, const Rows *rows, int32_t row, tfaai_change_kind kind, int32_t subject,
                   uint64_t serial) {
    Entry *entry = tf_extend(changes, sizeof *entry);
    if (entry) {
        note(&(Cursor){entry, entry + 1}, handle_of_row(rows, row), kind, subject, serial);
    }
}

/* Whether a state is active in one of the rows, and its namesake is not in the other. */
static bool is_active_only_in(const Rows *rows, int32_t row, int32_t state, const Rows *other, int32_t namesake) {
    return is_active(rows->graph, ROW(rows, choices, row), state) &&
           (namesake == NONE || !is_active(other->graph, ROW(other, choices, row), namesake));
}

static bool is_left(const MindCarrying *minds, int32_t row, int32_t state) {
    return is_active_only_in(minds->nodes.old, row, state, minds->nodes.heir, minds->nodes.states[state]);
}

static void carry_states(const MindCarrying *minds, int32_t row) {
    const Rows *old = minds->nodes.old;
    const Rows *heir = minds->nodes.heir;
    tf_zero(minds->nodes.is_carried, old->tasks_width);
    for (int32_t state = 0; state < old->graph->states_count; state++) {
        const int32_t place = minds->nodes.states[state];
        if (place == NONE) {
            continue;
        }
        ROW(heir, scores, row)[place] = ROW(old, scores, row)[state];
        ROW(heir, whims, row)[place] = ROW(old, whims, row)[state];
        const int32_t ready = old->graph->states[state].ready;
        if (ready != NONE && heir->graph->states[place].ready != NONE) {
            ROW(heir, ready, row)[heir->graph->states[place].ready] = ROW(old, ready, row)[ready];
        } else if (ready != NONE && ROW(old, ready, row)[ready] > horizon_of(minds->nodes.now)) {
            note_lost(&minds->nodes, LOSS_COOLDOWN, state, 1);
        }
        tf_carry_tasks(&minds->nodes, row, state, is_left(minds, row, state));
    }
}

/* Returns whether there were any. */
static bool cancel_lost_requests(const MindCarrying *minds, int32_t row) {
    const Rows *old = minds->nodes.old;
    bool has_lost = false;
    for (size_t place = 0; place < old->tasks_width; place++) {
        const Task *task = &ROW(old, tasks, row)[place];
        if (is_open_request(old->graph, task) && !minds->nodes.is_carried[place]) {
            tf_add_change(&minds->changes->endings, old, row, TFAAI_CANCEL, old->graph->nodes[task->node].verb,
                          task->count);
            has_lost = true;
        }
    }
    return has_lost;
}

static void enter_state(const MindCarrying *minds, int32_t row, int32_t state) {
    const Rows *heir = minds->nodes.heir;
    tf_append(&minds->changes->entered, &(Entered){heir->kind, row, state}, sizeof(Entered));
    if (heir->graph->states[state].level != NONE) {
        tf_log_entry(heir, row, state, minds->nodes.now);
    }
}

/* Leaves the states that are gone, the deepest first, and enters those that replace them. Returns whether there were
 * any. */
static bool change_states(const MindCarrying *minds, int32_t row) {
    const Rows *old = minds->nodes.old;
    bool has_changed = false;
    for (int32_t state = old->graph->states_count - 1; state >= 0; state--) {
        if (is_left(minds, row, state)) {
            tf_add_change(&minds->changes->endings, old, row, TFAAI_EXIT, state, 0);
            note_lost(&minds->nodes, minds->nodes.states[state] == NONE ? LOSS_STATE_GONE : LOSS_STATE_LEFT, state, 1);
            has_changed = true;
        }
    }
    for (int32_t state = 0; state < minds->nodes.heir->graph->states_count; state++) {
        if (is_active_only_in(minds->nodes.heir, row, state, old, minds->sources[state])) {
            enter_state(minds, row, state);
            has_changed = true;
        }
    }
    return has_changed;
}

/* Decisions keep their rhythm, but a mind that has lost a state decides on the next step. */
static void carry_mind(const MindCarrying *minds, int32_t row) {
    const Rows *old = minds->nodes.old;
    const Rows *heir = minds->nodes.heir;
    const double now = minds->nodes.now;
    Mind *mind = &heir->minds[row];
    mind->stream = old->minds[row].stream;
    heir->serials[row] = old->serials[row];
    carry_choices(minds, row);
    if (minds->has_moves && heir->kind == SQUADS) {
        column_of(heir, SQUAD_COLUMN_INTENT)[row] = ROW(heir, choices, row)->current;
    }
    carry_log(minds, row);
    carry_events(minds, row);
    carry_states(minds, row);
    tf_carry_delays(&minds->nodes, row);
    const bool is_interrupted = cancel_lost_requests(minds, row);
    const bool has_changed = change_states(minds, row);
    mind->due =
        has_changed ? 0.0 : tf_due_within_cadence(heir->graph->header, old->minds[row].due, now, old->members[row].id);
    mind->wake = tf_min(old->minds[row].wake, mind->due);
    if (is_interrupted || !minds->is_timed_alike) {
        mind->wake = tf_min(mind->wake, now);
    }
}

/* Returns the memory of its numbers, or NULL. */
static void *open_minds(World *world, MindCarrying *minds) {
    Block block = {0};
    cut_numbers(minds, &block);
    if (tf_fill_block(ALLOCATOR(world), &block)) {
        cut_numbers(minds, &block);
        renumber(minds);
    }
    return block.memory;
}

bool tf_carry_minds(World *world, const Cohort *old, Cohort *heir, int32_t kind, Patch *patch) {
    MindCarrying minds = {
        .nodes = {.matching = &patch->matching,
                  .losses = &patch->losses,
                  .old = kind == AGENTS ? &old->agents : &old->squads,
                  .heir = rows_of_kind(heir, kind),
                  .now = world->clock.time},
        .changes = &patch->changes,
    };
    void *memory = open_minds(world, &minds);
    for (int32_t row = 0; memory && row < minds.nodes.old->count; row++) {
        carry_mind(&minds, row);
    }
    tf_release(ALLOCATOR(world), memory);
    return memory && !patch->changes.endings.has_failed;
}

static void foresee_state(const MindCarrying *minds, int32_t state) {
    const Graph *old = minds->nodes.old->graph;
    const Graph *graph = minds->nodes.heir->graph;
    const State *before = &old->states[state];
    const State *after = &graph->states[minds->nodes.states[state]];
    if (before->ready != NONE && after->ready == NONE) {
        note_lost(&minds->nodes, LOSS_COOLDOWN, state, 0);
    }
    if (before->level != NONE && old->levels[before->level].history && !graph->levels[after->level].history) {
        note_lost(&minds->nodes, LOSS_HISTORY, state, 0);
    }
    tf_foresee_tasks(&minds->nodes, state);
}

bool tf_foresee_minds(World *world, const Losses *losses, int32_t kind) {
    const Rows old = tf_no_rows(losses->matching->old, kind);
    Rows heir = tf_no_rows(losses->matching->edit, kind);
    MindCarrying minds = {.nodes = {.matching = losses->matching, .losses = losses, .old = &old, .heir = &heir}};
    void *memory = open_minds(world, &minds);
    for (int32_t state = 0; memory && state < old.graph->states_count; state++) {
        if (minds.nodes.states[state] != NONE) {
            foresee_state(&minds, state);
        }
    }
    for (int32_t heard = 0; memory && heard < old.graph->heard_count; heard++) {
        if (minds.events[heard] == NONE) {
            note_lost(&minds.nodes, LOSS_EVENT, old.graph->heard[heard].event, 0);
        }
    }
    if (memory) {
        tf_foresee_timers(&minds.nodes);
    }
    tf_release(ALLOCATOR(world), memory);
    return memory != NULL;
}
