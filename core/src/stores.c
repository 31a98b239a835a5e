/* Writes the values of rules to keys: those that are computed or remembered, and those that trees set. */
#include "maths.h"
#include "rules.h"

/* The nearest value that the key can hold. */
static double fitted(const Key *key, double value) {
    if (key->type == TFAAI_FLAG) {
        return value >= TRUE_FROM - TOLERANCE;
    }
    const double low = tf_min(key->low, key->initial);
    const double within = value >= low ? tf_min(value, key->high) : low;
    return (key->type == TFAAI_TAG ? tf_floor(within) : within) + 0.0;
}

void tf_store(const Frame *frame, Span stores, Span lanes) {
    for (int32_t number = stores.first; number < stores.stop; number++) {
        const Key *key = &frame->brain->keys[frame->brain->stores[number].key];
        const double *values = frame->registers[frame->brain->stores[number].value];
        const bool of_agents = key->scope == TFAAI_AGENT;
        if (key->scope == TFAAI_WORLD) {
            continue;
        }
        double *cells = column_of(rows_of_kind(frame->cohort, of_agents ? AGENTS : SQUADS), key->column);
        const int32_t *rows = of_agents ? frame->agents : frame->squads;
        for (int32_t lane = lanes.first; lane < lanes.stop; lane++) {
            cells[rows[lane]] = fitted(key, values[lane]);
        }
    }
}

void tf_store_world_keys(Frame *frame) {
    const Pass *pass = frame->brain->world_pass;
    frame->constant_lanes = 0;
    tf_load_lanes(frame, pass, (Picked){frame->cohort->agents.living, 1}, 0);
    for (int32_t number = pass->stores.first; number < pass->stores.stop; number++) {
        const Store *store = &frame->brain->stores[number];
        const tfaai_key_info *key = &frame->brain->key_infos[store->key];
        WorldKey *held = key->scope == TFAAI_WORLD ? tf_find_world_key(&frame->world->keys, key->name) : NULL;
        if (held) {
            tf_store_world_key(frame->world, held,
                               fitted(&frame->brain->keys[store->key], frame->registers[store->value][0]));
        }
    }
}
