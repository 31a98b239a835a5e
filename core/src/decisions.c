/* What a host can read of the decisions that have been made. */
#include "world.h"

tfaai_status tfaai_states(tfaai_world *world, tfaai_handle who, tfaai_scope scope, int32_t *states) {
    NEED(world, states);
    Place place;
    TRY(tf_locate(world, who, A_SQUAD | AN_AGENT | A_CROWD, &place));
    if (scope != TFAAI_SQUAD && (scope != TFAAI_AGENT || place.scope == TFAAI_SQUAD)) {
        return REFUSE(world, "A%s %s has no states of %s scope.", place.scope == TFAAI_AGENT ? "n" : "",
                      tf_scope_name(place.scope), tf_scope_name(scope));
    }
    const Rows *rows = scope == TFAAI_AGENT ? &place.cohort->agents : &place.cohort->squads;
    const Span span = scope == TFAAI_AGENT ? place.agents : place.squads;
    for (int32_t row = span.first; row < span.stop; row++) {
        *states++ = ROW(rows, choices, row)->current;
    }
    return TFAAI_OK;
}

tfaai_status tfaai_active(tfaai_world *world, tfaai_handle who, int32_t *paths, int32_t room, int32_t *count) {
    NEED_LIST(world, paths, room, count);
    Place place;
    TRY(tf_locate(world, who, A_SQUAD | AN_AGENT, &place));
    const Rows *rows = rows_at(&place);
    *count = 0;
    for (int32_t state = 0; state < rows->graph->states_count; state++) {
        if (is_active(rows->graph, ROW(rows, choices, row_at(&place)), state) && (*count)++ < room) {
            *paths++ = state;
        }
    }
    return TFAAI_OK;
}

tfaai_status tfaai_scores(tfaai_world *world, tfaai_handle who, double *scores) {
    NEED(world, scores);
    Place place;
    TRY(tf_locate(world, who, A_SQUAD | AN_AGENT | A_CROWD, &place));
    const Rows *rows = rows_at(&place);
    if (place.scope == TFAAI_CROWD) {
        const size_t tactics = (size_t)rows->graph->levels[0].states.stop;
        for (int32_t row = place.agents.first; row < place.agents.stop; row++, scores += tactics) {
            tf_copy(scores, ROW(rows, scores, row), tactics * sizeof(double));
        }
        return TFAAI_OK;
    }
    const int32_t row = row_at(&place);
    const int32_t paths = tfaai_count(rows->brain, rows->kind == AGENTS ? TFAAI_TACTIC_PATHS : TFAAI_INTENT_PATHS);
    for (int32_t state = 0; state < paths; state++) {
        const int32_t level = rows->graph->states[state].level;
        const bool is_scored = level == 0 || (level != NONE && ROW(rows, choices, row)[level].current != NONE);
        scores[state] = is_scored ? ROW(rows, scores, row)[state] : -1.0;
    }
    return TFAAI_OK;
}

tfaai_status tfaai_log(tfaai_world *world, tfaai_handle who, tfaai_log_entry *entries, int32_t room, int32_t *count) {
    NEED_LIST(world, entries, room, count);
    Place place;
    TRY(tf_locate(world, who, A_SQUAD | AN_AGENT, &place));
    const Rows *rows = rows_at(&place);
    const int32_t row = row_at(&place);
    *count = 0;
    for (size_t age = 0; age < rows->log_width; age++) {
        const tfaai_log_entry *entry = ROW(rows, log, row) + (rows->minds[row].logged + age) % rows->log_width;
        if (entry->path != NONE && (*count)++ < room) {
            *entries++ = *entry;
        }
    }
    return TFAAI_OK;
}
