/* The keys that a world has after a reload. All the edits come at once, so they may agree on a new declaration. */
#include "reload.h"

typedef struct Gathering {
    World *world;
    const Patch *patches;
    int32_t count;
    Buffer *keys;
} Gathering;

static bool declares(const Brain *brain, const char *name) {
    const int32_t key = brain && brain->columns[TFAAI_WORLD] ? tfaai_find(brain, TFAAI_KEYS, name) : NONE;
    return key != NONE && brain->keys[key].scope == TFAAI_WORLD;
}

/* The first brain that declares the key and stays as it is. */
static const Brain *staying_declarer(const Gathering *gathering, const char *name) {
    for (int32_t number = 0; number < cohort_count(gathering->world); number++) {
        const Brain *brain = cohort_at(gathering->world, number)->brain;
        if (declares(brain, name) && !tf_patch_for(gathering->patches, gathering->count, brain)) {
            return brain;
        }
    }
    return NULL;
}

static bool is_of_a_replaced_brain(const Gathering *gathering, const char *name) {
    for (const Patch *patch = gathering->patches; patch < gathering->patches + gathering->count; patch++) {
        if (declares(patch->replaced, name)) {
            return true;
        }
    }
    return false;
}

/* For a key that a brain left behind, when that brain is not there to be matched. */
static const WorldKey *held_under_earlier_name(const World *world, const Brain *edit, int32_t key) {
    for (const Alias *alias = edit->aliases; alias < edit->aliases + edit->aliases_count; alias++) {
        const bool is_its_own = alias->names == TFAAI_KEYS && alias->number == key;
        const WorldKey *held = is_its_own ? tf_find_world_key(&world->keys, edit->texts[alias->name].chars) : NULL;
        if (held) {
            return held;
        }
    }
    return NULL;
}

bool tf_renames_a_world_key(const World *world, const Brain *edit) {
    for (int32_t key = 0; edit->aliases_count && key < visible_keys(edit); key++) {
        if (edit->keys[key].scope == TFAAI_WORLD && !tf_find_world_key(&world->keys, edit->key_infos[key].name) &&
            held_under_earlier_name(world, edit, key)) {
            return true;
        }
    }
    return false;
}

/* The world's key whose value the edit's takes over, or NULL. */
static const WorldKey *source_key_of(const Gathering *gathering, const Patch *patch, int32_t key) {
    const World *world = gathering->world;
    const char *name = patch->edit->key_infos[key].name;
    const WorldKey *held = tf_find_world_key(&world->keys, name);
    const int32_t source = patch->replaced ? patch->matching.keys.sources[key] : NONE;
    if (staying_declarer(gathering, name)) {
        return held;
    }
    if (source != NONE && patch->replaced->keys[source].scope == TFAAI_WORLD) {
        return tf_find_world_key(&world->keys, patch->replaced->key_infos[source].name);
    }
    if (declares(patch->replaced, name)) { /* and has given the name up */
        return NULL;
    }
    return held ? held : held_under_earlier_name(world, patch->edit, key);
}

static double value_for(const Gathering *gathering, const Patch *patch, int32_t key) {
    const tfaai_key_info *info = &patch->edit->key_infos[key];
    const WorldKey *held = source_key_of(gathering, patch, key);
    const bool is_kept = held && held->info->writer == info->writer && info->writer != TFAAI_BY_PROFILE;
    const int32_t source = patch->replaced ? patch->matching.keys.sources[key] : NONE;
    if (is_kept && source != NONE && tf_is_key_carried(&patch->matching, source) &&
        tf_is_narrowed(&patch->matching, source, held->value)) {
        tf_note_loss(&patch->losses, LOSS_KEY_NARROWED, SQUADS, source, 0);
    }
    return is_kept ? tf_convert_value(held->value, held->info, info) : info->initial;
}

static const Brain *first_edit_with(const Gathering *gathering, const char *name) {
    const Patch *patch = gathering->patches;
    while (patch + 1 < gathering->patches + gathering->count && !declares(patch->edit, name)) {
        patch++;
    }
    return patch->edit;
}

static tfaai_status add_keys_of(const Gathering *gathering, const Patch *patch) {
    World *world = gathering->world;
    for (int32_t key = 0; key < patch->edit->keys_count; key++) {
        const tfaai_key_info *info = &patch->edit->key_infos[key];
        if (info->scope != TFAAI_WORLD) {
            continue;
        }
        const Brain *staying = staying_declarer(gathering, info->name);
        const WorldKey *added = tf_find_world_key(gathering->keys, info->name);
        const WorldKey *agreed = staying ? tf_find_world_key(&world->keys, info->name) : added;
        if (agreed && !tf_same_declaration(agreed->info, info)) {
            return REFUSE(world, "'%s' and '%s' declare the world key '%s' differently.", brain_name(patch->edit),
                          brain_name(staying ? staying : first_edit_with(gathering, info->name)), info->name);
        }
        const double value = value_for(gathering, patch, key);
        if (!added && !tf_add_world_key(gathering->keys, info, value)) {
            return OUT_OF_MEMORY(&world->error);
        }
    }
    return TFAAI_OK;
}

tfaai_status tf_keys_after_patches(World *world, const Patch *patches, int32_t count, Buffer *keys) {
    const Gathering gathering = {world, patches, count, keys};
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        TRY(add_keys_of(&gathering, patch));
    }
    for (int32_t at = 0; at < ITEM_COUNT(world->keys, WorldKey); at++) {
        const WorldKey *held = &ITEMS(world->keys, WorldKey)[at];
        const char *name = held->info->name;
        const bool is_edited_away = is_of_a_replaced_brain(&gathering, name) && !staying_declarer(&gathering, name);
        if (!is_edited_away && !tf_find_world_key(keys, name) && !tf_add_world_key(keys, held->info, held->value)) {
            return OUT_OF_MEMORY(&world->error);
        }
    }
    return TFAAI_OK;
}
