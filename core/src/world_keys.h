/* The keys of world scope. The world owns them, so they outlast the brains that declared them.
 * Each cohort has a copy of the values that its brain reads. */
#ifndef TFAAI_WORLD_KEYS_H
#define TFAAI_WORLD_KEYS_H

#include "cohort.h"

typedef struct WorldKey {
    tfaai_key_info *info; /* one allocation, with its texts */
    double value;
} WorldKey;

void tf_free_world_keys(Buffer *keys);
/* NULL if there is none of this name. */
WorldKey *tf_find_world_key(const Buffer *keys, const char *name);
/* Adds a copy of the declaration, where its name belongs. */
bool tf_add_world_key(Buffer *keys, const tfaai_key_info *info, double value);
bool tf_same_declaration(const tfaai_key_info *one, const tfaai_key_info *other);
/* A value under a new declaration of its key: tags by name, numbers within the new range, and else the default. */
double tf_convert_value(double value, const tfaai_key_info *before, const tfaai_key_info *after);

/* The keys that the world has once `brain` has come. Changes nothing. */
tfaai_status tf_keys_with_brain(tfaai_world *world, const Brain *brain, Buffer *keys);
/* Makes those the world's. */
void tf_adopt_world_keys(tfaai_world *world, Buffer *keys);
/* False if the cohort's brain has a world key that is not among these, or is declared differently. */
bool tf_share_world_keys(const Buffer *keys, Cohort *cohort);
/* Writes the key and its copies. */
void tf_store_world_key(tfaai_world *world, WorldKey *key, double value);
/* The first brain in the world that declares it. */
const Brain *tf_declarer(const tfaai_world *world, const char *name);

#endif
