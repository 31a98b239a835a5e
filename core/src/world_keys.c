#include "world_keys.h"

#include "blackboard.h"
#include "maths.h"
#include "world.h"

void tf_free_world_keys(Buffer *keys) {
    for (int32_t at = 0; at < ITEM_COUNT(*keys, WorldKey); at++) {
        tf_release(keys->allocator, ITEMS(*keys, WorldKey)[at].info);
    }
    tf_free_buffer(keys);
}

/* Of the first key that does not come before this name. */
static int32_t place_of(const Buffer *keys, const char *name) {
    int32_t low = 0;
    int32_t high = ITEM_COUNT(*keys, WorldKey);
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (tf_compare_texts(ITEMS(*keys, WorldKey)[middle].info->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

WorldKey *tf_find_world_key(const Buffer *keys, const char *name) {
    const int32_t place = place_of(keys, name);
    if (place == ITEM_COUNT(*keys, WorldKey)) {
        return NULL;
    }
    WorldKey *key = &ITEMS(*keys, WorldKey)[place];
    return tf_compare_texts(key->info->name, name) == 0 ? key : NULL;
}

static const char *copy_text(char **end, const char *text) {
    const size_t size = tf_text_size(text) + 1;
    tf_copy(*end, text, size);
    *end += size;
    return *end - size;
}

static tfaai_key_info *copy_declaration(const tfaai_allocator *allocator, const tfaai_key_info *info) {
    size_t size = sizeof *info + tf_text_size(info->name) + 1;
    for (int32_t at = 0; at < info->value_count; at++) {
        size = size_plus(size, sizeof(char *) + tf_text_size(info->values[at]) + 1);
    }
    tfaai_key_info *copy = tf_allocate(allocator, size);
    if (copy) {
        const char **values = (const char **)(void *)(copy + 1);
        char *end = (char *)(values + info->value_count);
        *copy = *info;
        copy->name = copy_text(&end, info->name);
        copy->values = values;
        for (int32_t at = 0; at < info->value_count; at++) {
            values[at] = copy_text(&end, info->values[at]);
        }
    }
    return copy;
}

bool tf_add_world_key(Buffer *keys, const tfaai_key_info *info, double value) {
    const WorldKey key = {tf_reserve(keys, sizeof key) ? copy_declaration(keys->allocator, info) : NULL, value};
    if (!key.info) {
        return false;
    }
    const size_t place = (size_t)place_of(keys, info->name) * sizeof key;
    tf_move(keys->bytes + place + sizeof key, keys->bytes + place, keys->size - place);
    tf_copy(keys->bytes + place, &key, sizeof key);
    keys->size += sizeof key;
    return true;
}

bool tf_same_declaration(const tfaai_key_info *one, const tfaai_key_info *other) {
    bool same = one->type == other->type && one->writer == other->writer && one->low == other->low &&
                one->high == other->high && one->initial == other->initial && one->value_count == other->value_count;
    for (int32_t at = 0; same && at < one->value_count; at++) {
        same = tf_compare_texts(one->values[at], other->values[at]) == 0;
    }
    return same;
}

double tf_convert_value(double value, const tfaai_key_info *before, const tfaai_key_info *after) {
    if (before->type == TFAAI_TAG && after->type == TFAAI_TAG) {
        const int32_t tag = tf_renumber_tag(value, before, after);
        return tag == NONE ? after->initial : tag;
    }
    const bool are_quantities =
        !tf_bounds_of(after).is_whole && before->type != TFAAI_TAG && before->type != TFAAI_TARGET;
    return before->type == after->type || are_quantities ? tf_clamp(value, after->low, after->high) + 0.0
                                                         : after->initial;
}

static const Key *world_key_of(const Brain *brain, const char *name) {
    const int32_t key = brain->columns[TFAAI_WORLD] ? tfaai_find(brain, TFAAI_KEYS, name) : NONE;
    return key != NONE && brain->keys[key].scope == TFAAI_WORLD ? &brain->keys[key] : NULL;
}

const Brain *tf_declarer(const World *world, const char *name) {
    for (int32_t number = 0; number < cohort_count(world); number++) {
        const Brain *brain = cohort_at(world, number)->brain;
        if (world_key_of(brain, name)) {
            return brain;
        }
    }
    return NULL;
}

static tfaai_status gather_keys(World *world, const Brain *brain, Buffer *keys) {
    for (const tfaai_key_info *info = brain->key_infos; info < brain->key_infos + brain->keys_count; info++) {
        if (info->scope != TFAAI_WORLD) {
            continue;
        }
        const WorldKey *held = tf_find_world_key(&world->keys, info->name);
        const Brain *other = tf_declarer(world, info->name);
        if ((other && !tf_same_declaration(held->info, info)) || tf_find_world_key(keys, info->name)) {
            return REFUSE(world, "'%s' and '%s' declare the world key '%s' differently.", brain_name(brain),
                          brain_name(other ? other : brain), info->name);
        }
        const bool is_kept = held && held->info->writer == info->writer && info->writer != TFAAI_BY_PROFILE;
        if (!tf_add_world_key(keys, info, is_kept ? tf_convert_value(held->value, held->info, info) : info->initial)) {
            return OUT_OF_MEMORY(&world->error);
        }
    }
    for (int32_t at = 0; at < ITEM_COUNT(world->keys, WorldKey); at++) {
        const WorldKey *held = &ITEMS(world->keys, WorldKey)[at];
        const char *name = held->info->name;
        if (!tf_find_world_key(keys, name) && !tf_add_world_key(keys, held->info, held->value)) {
            return OUT_OF_MEMORY(&world->error);
        }
    }
    return TFAAI_OK;
}

tfaai_status tf_keys_with_brain(World *world, const Brain *brain, Buffer *keys) {
    *keys = (Buffer){.allocator = ALLOCATOR(world)};
    const tfaai_status status = gather_keys(world, brain, keys);
    if (status != TFAAI_OK) {
        tf_free_world_keys(keys);
    }
    return status;
}

void tf_adopt_world_keys(World *world, Buffer *keys) {
    tf_free_world_keys(&world->keys);
    world->keys = *keys;
    *keys = (Buffer){.allocator = ALLOCATOR(world)};
}

bool tf_share_world_keys(const Buffer *keys, Cohort *cohort) {
    const Brain *brain = cohort->brain;
    for (int32_t at = 0; brain->columns[TFAAI_WORLD] && at < brain->keys_count; at++) {
        if (brain->keys[at].scope == TFAAI_WORLD) {
            const WorldKey *held = tf_find_world_key(keys, brain->key_infos[at].name);
            if (!held || !tf_same_declaration(held->info, &brain->key_infos[at])) {
                return false;
            }
            cohort->world_board[brain->keys[at].column] = held->value;
        }
    }
    return true;
}

void tf_store_world_key(World *world, WorldKey *key, double value) {
    key->value = value;
    for (int32_t number = 0; number < cohort_count(world); number++) {
        Cohort *cohort = cohort_at(world, number);
        const Key *own = world_key_of(cohort->brain, key->info->name);
        if (own) {
            cohort->world_board[(size_t)own->column * cohort->world_rows] = value;
        }
    }
}

static tfaai_status locate_key(World *world, const char *name, WorldKey **key) {
    NEED(world, name);
    *key = tf_find_world_key(&world->keys, name);
    return *key ? TFAAI_OK : REFUSE(world, "'%s' is not a world key of any brain in this world.", name);
}

tfaai_status tfaai_set_world_key(tfaai_world *world, const char *name, double value) {
    WorldKey *key = NULL;
    TRY(locate_key(world, name, &key));
    TRY(tf_check_writable(world, key->info, TFAAI_WORLD));
    const Bounds bounds = tf_bounds_of(key->info);
    if (!fits(&bounds, value)) {
        return tf_refuse_value(world, key->info, value, NONE, NONE);
    }
    tf_store_world_key(world, key, stored_value(&bounds, value));
    return TFAAI_OK;
}

tfaai_status tfaai_get_world_key(tfaai_world *world, const char *name, double *value) {
    NEED(world, value);
    WorldKey *key = NULL;
    TRY(locate_key(world, name, &key));
    *value = key->value;
    return TFAAI_OK;
}

const tfaai_key_info *tfaai_describe_world_key(const tfaai_world *world, int32_t number) {
    const bool is_known = world && number >= 0 && number < ITEM_COUNT(world->keys, WorldKey);
    return is_known ? ITEMS(world->keys, WorldKey)[number].info : NULL;
}
