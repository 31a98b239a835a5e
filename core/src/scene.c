/* Names, the map and where everyone stands, for those who watch a replay. */
#include "maths.h"
#include "random.h"
#include "replay.h"

#define LARGEST_BODY_ID 16777216.0 /* a float holds whole numbers exactly up to here */
#define BODY_FIELDS (sizeof(tfaai_body) / sizeof(float))

static tfaai_status check_recording(World *world) {
    NEED_WORLD(world);
    return world->recording ? TFAAI_OK : REFUSE(world, "This world is not recording.");
}

static tfaai_status check_texts(World *world, const char *const *texts, int32_t count) {
    bool are_sound = count == 0 || (count > 0 && texts);
    for (int32_t at = 0; are_sound && at < count; at++) {
        are_sound = texts[at] && tf_is_utf8((const unsigned char *)texts[at], tf_text_size(texts[at]));
    }
    return are_sound ? TFAAI_OK : REFUSE(world, "A recording takes only text in UTF-8.");
}

tfaai_status tfaai_record_name(tfaai_world *world, tfaai_handle who, const char *name) {
    TRY(check_recording(world));
    TRY(check_texts(world, &name, 1));
    if (tfaai_scope_of(who) != TFAAI_SQUAD && tfaai_scope_of(who) != TFAAI_AGENT) {
        return REFUSE(world, "Only a squad or an agent can be named.");
    }
    Buffer *out = next_item(&world->recording->names);
    tf_pack_list(out, 3);
    tf_pack_text(out, tf_scope_name(tfaai_scope_of(who)));
    tf_pack_whole(out, (uint64_t)tfaai_id_of(who));
    tf_pack_text(out, name);
    return TFAAI_OK;
}

static void pack_texts(Buffer *out, const char *field, const char *const *texts, int32_t count) {
    tf_pack_text(out, field);
    tf_pack_list(out, (size_t)count);
    for (int32_t at = 0; at < count; at++) {
        tf_pack_text(out, texts[at]);
    }
}

tfaai_status tfaai_record_map(tfaai_world *world, const tfaai_map *map) {
    NEED(world, map);
    TRY(check_recording(world));
    TRY(check_texts(world, map->rows, map->row_count));
    TRY(check_texts(world, map->marks, map->mark_count));
    TRY(check_texts(world, map->meanings, map->mark_count));
    TRY(check_texts(world, map->teams, map->team_count));
    if (!(map->cell > 0.0 && map->cell < 1e30)) {
        return REFUSE(world, "A map's cell is the size of one character, above 0, not %g.", map->cell);
    }
    Buffer *out = &world->recording->map;
    out->size = 0;
    tf_pack_map(out, 4);
    pack_texts(out, "rows", map->rows, map->row_count);
    pack_texts(out, "teams", map->teams, map->team_count);
    tf_pack_text(out, "cell");
    tf_pack_real(out, map->cell);
    tf_pack_text(out, "legend");
    tf_pack_map(out, (size_t)map->mark_count);
    for (int32_t at = 0; at < map->mark_count; at++) {
        tf_pack_text(out, map->marks[at]);
        tf_pack_text(out, map->meanings[at]);
    }
    return TFAAI_OK;
}

static tfaai_status check_body(World *world, const tfaai_body *body, const char *label) {
    float fields[BODY_FIELDS];
    bool is_sound = tf_abs(body->id) < LARGEST_BODY_ID;
    tf_copy(fields, body, sizeof fields);
    for (size_t at = 0; at < BODY_FIELDS; at++) {
        is_sound &= tf_abs(fields[at]) <= FLT_MAX;
    }
    if (!is_sound) {
        return REFUSE(world, "Every field of a body must be finite, and its id must be below 16777216.");
    }
    return check_texts(world, &label, label ? 1 : 0);
}

static float label_number(Recording *recording, const char *label) {
    bool is_new = false;
    if (!label || !*label) {
        return NONE;
    }
    const uint64_t number = tf_number_of(&recording->label_numbers, tf_hash_bytes(label, tf_text_size(label)), &is_new);
    if (is_new) {
        tf_pack_text(next_item(&recording->labels), label);
    }
    return (float)number;
}

tfaai_status tfaai_record_bodies(tfaai_world *world, const tfaai_body *bodies, const char *const *labels,
                                 int32_t count) {
    NEED_ITEMS(world, bodies, count);
    TRY(check_recording(world));
    if (count < 0 || count > TFAAI_LARGEST_CROWD) {
        return REFUSE(world, "A frame has from 0 to %d bodies, not %d.", TFAAI_LARGEST_CROWD, count);
    }
    for (int32_t at = 0; at < count; at++) {
        TRY(check_body(world, &bodies[at], labels ? labels[at] : NULL));
    }
    Recording *recording = live_recording(world);
    NumberRows *poses = recording ? &recording->poses : NULL;
    if (!poses || poses->cells.has_failed || poses->lengths.has_failed) {
        return TFAAI_OK;
    }
    if (recording->drawn_frame == recording->frame + 1) { /* to draw again replaces the first drawing */
        poses->lengths.size -= sizeof(uint32_t);
        poses->cells.size -= ITEMS(poses->lengths, uint32_t)[ITEM_COUNT(poses->lengths, uint32_t)] * sizeof(float);
    } else {
        tf_pack_whole(next_item(&recording->drawn), recording->frame);
        recording->drawn_frame = recording->frame + 1;
    }
    const uint32_t length = (uint32_t)count * (uint32_t)(BODY_FIELDS + 1);
    tf_append(&poses->lengths, &length, sizeof length);
    for (int32_t at = 0; at < count; at++) {
        const float label = label_number(recording, labels ? labels[at] : NULL);
        tf_append(&poses->cells, &bodies[at], sizeof *bodies);
        tf_append(&poses->cells, &label, sizeof label);
    }
    return TFAAI_OK;
}
