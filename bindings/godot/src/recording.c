/* TfaaiCoreWorld's methods for recording. */
#include "binding.h"

static Variant start_recording(Call *call) {
    return done(call, tfaai_start_recording(call->world));
}

/* [bytes, whether the recording is sound]. One that has failed still gives its whole blocks. */
static Variant take_recording(Call *call) {
    const void *bytes = NULL;
    size_t size = 0;
    const tfaai_status status = tfaai_take_recording(call->world, (tfaai_take)call->in[0].small, &bytes, &size);
    Variant taken = from_bytes(call, bytes, size);
    if (godot.variant_get_type(&taken) == TYPE(NIL)) {
        return NOTHING;
    }
    done(call, status);
    return ARRAY(taken, from_flag(status == TFAAI_OK));
}

static Variant drop_recording(Call *call) {
    tfaai_drop_recording(call->world);
    return from_flag(true);
}

static Variant record_name(Call *call) {
    return done(call, tfaai_record_name(call->world, call->in[0].handle, call->in[1].text));
}

static Variant record_map(Call *call) {
    const Argument *in = call->in;
    if (in[1].count != in[2].count) {
        return refuse(call, "There must be one meaning for each mark.");
    }
    const tfaai_map map = {
        .rows = in[0].items,
        .marks = in[1].items,
        .meanings = in[2].items,
        .teams = in[3].items,
        .row_count = in[0].count,
        .mark_count = in[1].count,
        .team_count = in[3].count,
        .cell = in[4].number,
    };
    return done(call, tfaai_record_map(call->world, &map));
}

/* Takes the fields of tfaai_body for one body after another, and a label for each. */
static Variant record_bodies(Call *call) {
    const Argument fields = call->in[0];
    const Argument labels = call->in[1];
    if ((size_t)fields.count * sizeof(float) != (size_t)labels.count * sizeof(tfaai_body)) {
        return refuse(call, "There must be one label for each body.");
    }
    return done(call, tfaai_record_bodies(call->world, fields.items, labels.items, labels.count));
}

const Method recording_methods[] = {
    {"start_recording", "", start_recording, false},
    {"take_recording", "i", take_recording, false},
    {"drop_recording", "", drop_recording, false},
    {"record_name", "ht", record_name, false},
    {"record_map", "TTTTn", record_map, false},
    {"record_bodies", "RT", record_bodies, false},
    {0},
};
