/* Opens a save with patched brains. It is patched in a world of its own, so that the caller's has all or nothing. */
#include "reload.h"

static bool is_patched_by(const Brain *held, tfaai_brain *const *brains, int32_t count) {
    for (int32_t at = 0; at < count; at++) {
        if (brains[at]->name_hash == held->name_hash) {
            return true;
        }
    }
    return false;
}

static tfaai_status check_brains(World *world, tfaai_brain *const *brains, int32_t count) {
    NEED_ITEMS(world, brains, count);
    if (count < 0) {
        return REFUSE(world, "'count' must be 0 or more, not %d.", count);
    }
    for (int32_t at = 0; at < count; at++) {
        NEED(world, brains[at]);
        for (int32_t earlier = 0; earlier < at; earlier++) {
            if (brains[earlier]->name_hash == brains[at]->name_hash && !same_brain(brains[earlier], brains[at])) {
                const tfaai_brain_info info = tfaai_describe_brain(brains[at]);
                return REFUSE(world, "Two different patched brains are named '%s/%s'. Pass one.", info.product,
                              info.name);
            }
        }
    }
    return TFAAI_OK;
}

static void add_patch(Buffer *patches, Brain *edit, Brain *replaced) {
    if (!replaced ||
        !(same_brain(edit, replaced) || tf_patch_for(ITEMS(*patches, Patch), ITEM_COUNT(*patches, Patch), replaced))) {
        tf_append(patches, &(Patch){.edit = edit, .replaced = replaced}, sizeof(Patch));
    }
}

/* A game may pass all its brains to any save. But if the save also has one that is left as it was, a patched brain that
 * fits nothing has probably changed its name. */
static void note_unused(const World *save, const Brain *unused, tfaai_brain *const *brains, int32_t count,
                        Buffer *list) {
    for (int32_t number = 0; number < cohort_count(save); number++) {
        if (!is_patched_by(cohort_at(save, number)->brain, brains, count)) {
            const tfaai_brain_info patch = tfaai_describe_brain(unused);
            const tfaai_brain_info left = tfaai_describe_brain(cohort_at(save, number)->brain);
            tfaai_error text;
            tf_explain(&text, "The save has no brain '%s/%s' to patch, and its '%s/%s' stays as it was saved.",
                       patch.product, patch.name, left.product, left.name);
            tf_add_loss(list, (tfaai_loss){TFAAI_LOST_PATCH, TFAAI_WORLD, 0, patch.name, patch.name, text.message});
            return;
        }
    }
}

static tfaai_status patch_save(World *save, tfaai_brain *const *brains, int32_t count, Buffer *losses) {
    Buffer patches = {.allocator = ALLOCATOR(save)};
    for (int32_t at = 0; at < count; at++) {
        bool is_in_the_save = false;
        for (int32_t number = 0; number < cohort_count(save); number++) {
            Brain *held = cohort_at(save, number)->brain;
            if (held->name_hash == brains[at]->name_hash) {
                add_patch(&patches, brains[at], held);
                is_in_the_save = true;
            }
        }
        if (!is_in_the_save && tf_renames_a_world_key(save, brains[at])) {
            add_patch(&patches, brains[at], NULL);
        } else if (!is_in_the_save) {
            note_unused(save, brains[at], brains, count, losses);
        }
    }
    const tfaai_status status = patches.has_failed
                                    ? OUT_OF_MEMORY(&save->error)
                                    : tf_apply_patches(save, ITEMS(patches, Patch), ITEM_COUNT(patches, Patch));
    tf_free_buffer(&patches);
    if (save->losses.size) {
        tf_append(losses, save->losses.bytes, save->losses.size);
    }
    return status == TFAAI_OK && losses->has_failed ? OUT_OF_MEMORY(&save->error) : status;
}

static tfaai_status take_snapshot(World *save, Buffer *bytes) {
    const size_t size = tfaai_snapshot_size(save);
    return tf_extend(bytes, size) ? tfaai_snapshot(save, bytes->bytes, size) : OUT_OF_MEMORY(&save->error);
}

tfaai_status tfaai_restore_patched(tfaai_world *world, const void *bytes, size_t size, tfaai_brain *const *brains,
                                   int32_t count) {
    TRY(check_brains(world, brains, count));
    Buffer losses = {.allocator = ALLOCATOR(world)};
    Buffer patched = losses;
    World *save = NULL;
    TRY(tfaai_create_world(&(tfaai_options){.allocator = world->options.allocator}, &save, &world->error));
    tfaai_status status = tfaai_restore(save, bytes, size);
    status = status == TFAAI_OK ? patch_save(save, brains, count, &losses) : status;
    status = status == TFAAI_OK ? take_snapshot(save, &patched) : status;
    if (status != TFAAI_OK) {
        world->error = save->error;
    }
    tfaai_destroy_world(save);
    status = status == TFAAI_OK ? tfaai_restore(world, patched.bytes, patched.size) : status;
    if (status == TFAAI_OK) {
        tf_adopt_losses(world, &losses);
    }
    tf_free_buffer(&losses);
    tf_free_buffer(&patched);
    return status;
}
