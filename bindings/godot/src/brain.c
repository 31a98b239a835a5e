/* TfaaiCoreBrain: a loaded .tfb, which never changes. */
#include "binding.h"

static Variant load(Call *call) {
    const Argument bytes = call->in[0];
    tfaai_error error;
    const tfaai_status status =
        tfaai_load_brain(bytes.items, (size_t)bytes.count, &godot_allocator, &call->self->brain, &error);
    return status == TFAAI_OK ? from_flag(true) : fail(call, status, error.message);
}

static Variant describe(Call *call) {
    const tfaai_brain_info info = tfaai_describe_brain(call->self->brain);
    return ARRAY(from_text(info.name), from_text(info.product), from_text(info.settings));
}

static Variant names(Call *call) {
    const int32_t kind = call->in[0].small;
    if (kind < TFAAI_KEYS || kind > TFAAI_TACTIC_PATHS) {
        return refuse(call, "There are no such names.");
    }
    Variant list = empty(TYPE(PACKED_STRING_ARRAY));
    for (int32_t at = 0; at < tfaai_count(call->self->brain, (tfaai_names)kind); at++) {
        append(&list, from_text(tfaai_name(call->self->brain, (tfaai_names)kind, at)));
    }
    return list;
}

Variant from_key(const tfaai_key_info *key) {
    Variant values = empty(TYPE(PACKED_STRING_ARRAY));
    for (int32_t at = 0; at < key->value_count; at++) {
        append(&values, from_text(key->values[at]));
    }
    return ARRAY(from_text(key->name), from_whole(key->type), from_whole(key->scope), from_whole(key->writer),
                 from_number(key->initial), values);
}

static Variant keys(Call *call) {
    Variant list = empty(TYPE(ARRAY));
    for (int32_t at = 0; at < tfaai_count(call->self->brain, TFAAI_KEYS); at++) {
        append(&list, from_key(tfaai_describe_key(call->self->brain, at)));
    }
    return list;
}

/* For each: [its most candidates, their keys] */
static Variant targets(Call *call) {
    Variant list = empty(TYPE(ARRAY));
    for (int32_t at = 0; at < tfaai_count(call->self->brain, TFAAI_TARGETS); at++) {
        const tfaai_target_info *target = tfaai_describe_target(call->self->brain, at);
        Variant offered = empty(TYPE(PACKED_INT32_ARRAY));
        for (int32_t nth = 0; nth < target->key_count; nth++) {
            append(&offered, from_whole(target->keys[nth]));
        }
        append(&list, ARRAY(from_whole(target->most), offered));
    }
    return list;
}

static Variant genome(Call *call) {
    const double *genes = tfaai_genome(call->self->brain, call->in[0].small);
    if (!genes) {
        return refuse(call, "There is no such genome.");
    }
    Variant list = empty(TYPE(PACKED_FLOAT64_ARRAY));
    for (int32_t at = 0; at < tfaai_count(call->self->brain, TFAAI_GENES); at++) {
        append(&list, from_number(genes[at]));
    }
    return list;
}

/* A flag for each verb. It takes whether the graph is the squad's. */
static Variant requested_verbs(Call *call) {
    Variant flags;
    bool *items = new_packed(TYPE(PACKED_BYTE_ARRAY), (size_t)tfaai_count(call->self->brain, TFAAI_VERBS), &flags);
    if (!items) {
        return lack_memory(call);
    }
    tfaai_requested_verbs(call->self->brain, call->in[0].flag ? TFAAI_SQUAD : TFAAI_AGENT, items);
    return flags;
}

/* For each parameter of a request's `call`: [param, type, key, digits] */
static Variant params(Call *call) {
    Variant list = empty(TYPE(ARRAY));
    for (int32_t nth = 0;; nth++) {
        const tfaai_param_info *info = tfaai_describe_param(call->self->brain, call->in[0].small, nth);
        if (!info) {
            return list;
        }
        append(&list,
               ARRAY(from_whole(info->param), from_whole(info->type), from_whole(info->key), from_text(info->digits)));
    }
}

static const Method methods[] = {
    {"load", "B", load, true},
    {"describe", "", describe, false},
    {"names", "i", names, false},
    {"keys", "", keys, false},
    {"targets", "", targets, false},
    {"genome", "i", genome, false},
    {"requested_verbs", "b", requested_verbs, false},
    {"params", "i", params, false},
    {0},
};

const Class brain_class = {"TfaaiCoreBrain", "The brain is not loaded.", {methods}};
