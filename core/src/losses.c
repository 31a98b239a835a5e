#include "losses.h"

#include "blackboard.h"
#include "world.h"

typedef enum Lost {
    A_STATE,
    A_KEY,
    A_MEMORY,
    A_ROLE,
    A_TARGET,
    A_DIFFICULTY,
    A_GENE,
    AN_EVENT,
} Lost;

typedef struct Wording {
    tfaai_loss_kind kind;
    Lost subject;
    const char *lead, *fate;
} Wording;

#define CAUSE_WORDING(NAME, kind, subject, lead, fate) {TFAAI_LOST_##kind, subject, lead, fate},
static const Wording WORDINGS[CAUSE_COUNT] = {CAUSES(CAUSE_WORDING)};

/* In a list, each is followed by its three texts. */
typedef struct StoredLoss {
    tfaai_loss_kind kind;
    tfaai_scope scope;
    int32_t members;
} StoredLoss;

static tfaai_names names_of(Lost subject, int32_t kind) {
    static const tfaai_names names[] = {
        [A_KEY] = TFAAI_KEYS,
        [A_MEMORY] = TFAAI_KEYS,
        [A_ROLE] = TFAAI_ROLES,
        [A_TARGET] = TFAAI_TARGETS,
        [A_GENE] = TFAAI_GENES,
        [AN_EVENT] = TFAAI_EVENTS,
        [A_DIFFICULTY] = TFAAI_DIFFICULTIES,
    };
    return subject == A_STATE ? paths_of(kind) : names[subject];
}

static int32_t count_subjects(const Brain *old, Cause cause, int32_t kind) {
    const tfaai_names names = names_of(WORDINGS[cause].subject, kind);
    return names == TFAAI_KEYS ? old->keys_count : tfaai_count(old, names);
}

static void cut_losses(Losses *losses, Block *block) {
    for (int cause = 0; cause < CAUSE_COUNT; cause++) {
        for (int32_t kind = SQUADS; kind <= AGENTS; kind++) {
            const int32_t count = count_subjects(losses->matching->old, (Cause)cause, kind);
            int32_t *members = losses->members[cause][kind] = CUT(block, int32_t, count);
            for (int32_t subject = 0; members && subject < count; subject++) {
                members[subject] = NONE;
            }
        }
    }
}

static bool is_kept(const Matching *matching, int32_t kind, int32_t state) {
    return tf_heir_of_state(matching, kind, state) != NONE;
}

/* A point is told of once, by its x. */
static int32_t first_of_point(const Brain *brain, int32_t key) {
    const char *name = brain->key_infos[key].name;
    const size_t size = tf_text_size(name);
    const int32_t axis = brain->keys[key].type == TFAAI_COORDINATE && size > 2 ? name[size - 1] - 'x' : 0;
    return axis > 0 && axis < 3 && axis <= key ? key - axis : key;
}

/* What others already tell of: the intent of a squad that is led, a state inside one that is gone, and the keys that
 * hold a role, an intent or a target. */
static bool is_told_otherwise(const Matching *matching, Cause cause, int32_t kind, int32_t subject) {
    const Brain *old = matching->old;
    if (WORDINGS[cause].subject == A_STATE) {
        const int32_t parent = old->graphs[kind].states[subject].parent;
        return (kind == SQUADS && old->header->is_led) ||
               (cause == LOSS_STATE_GONE && parent != NONE && !is_kept(matching, kind, parent));
    }
    if (cause == LOSS_MEMORY) { /* the compiler's other keys are written afresh on each step */
        const char *name = old->key_infos[subject].name;
        return tf_text_size(name) < 6 || !tf_same_bytes(name, "since(", 6);
    }
    if (WORDINGS[cause].subject != A_KEY) {
        return false;
    }
    const Key *key = &old->keys[subject];
    return subject >= visible_keys(old) || is_role_key(key) || is_intent_key(key) || key->type == TFAAI_TARGET ||
           key->writer == TFAAI_BY_PROFILE || first_of_point(old, subject) != subject;
}

void tf_note_loss(const Losses *losses, Cause cause, int32_t kind, int32_t subject, int32_t members) {
    if (subject >= 0 && subject < count_subjects(losses->matching->old, cause, kind)) {
        int32_t *count = &losses->members[cause][kind][subject];
        *count = (*count == NONE ? 0 : *count) + members;
    }
}

static void note_gone(const Losses *losses, Cause cause, int32_t kind) {
    const Matching *matching = losses->matching;
    const tfaai_names names = names_of(WORDINGS[cause].subject, kind);
    for (int32_t subject = 0; subject < tfaai_count(matching->old, names); subject++) {
        if (cause == LOSS_STATE_GONE ? !is_kept(matching, kind, subject)
                                     : tf_heir_of(matching, names, subject) == NONE) {
            tf_note_loss(losses, cause, kind, subject, 0);
        }
    }
}

bool tf_open_losses(Losses *losses, const tfaai_allocator *allocator, const Matching *matching) {
    Block block = {0};
    *losses = (Losses){.matching = matching};
    cut_losses(losses, &block);
    if (!tf_fill_block(allocator, &block)) {
        return false;
    }
    losses->block = block.memory;
    cut_losses(losses, &block);
    note_gone(losses, LOSS_STATE_GONE, SQUADS);
    note_gone(losses, LOSS_STATE_GONE, AGENTS);
    note_gone(losses, LOSS_ROLE_GONE, AGENTS);
    note_gone(losses, LOSS_TARGET_GONE, AGENTS);
    note_gone(losses, LOSS_GENE_GONE, AGENTS);
    for (int32_t key = 0; key < matching->old->keys_count; key++) {
        if (!tf_is_key_carried(matching, key)) {
            tf_note_loss(losses, cause_of_lost_key(matching, key), kind_of_key(&matching->old->keys[key]), key, 0);
        }
    }
    return true;
}

/* ---- In words -------------------------------------------------------------------------------------------------- */

static void put(Buffer *list, const char *text) {
    tf_append(list, text, tf_text_size(text));
}

static void end_text(Buffer *list) {
    tf_append(list, "", 1);
}

static void begin_loss(Buffer *list, StoredLoss stored, const char *brain) {
    tf_append(list, &stored, sizeof stored);
    put(list, brain);
    end_text(list);
}

void tf_add_loss(Buffer *list, tfaai_loss loss) {
    begin_loss(list, (StoredLoss){loss.kind, loss.scope, loss.members}, loss.brain);
    put(list, loss.name);
    end_text(list);
    put(list, loss.message);
    end_text(list);
}

static void put_members(Buffer *list, int32_t kind, int32_t members) {
    tfaai_error count;
    if (members > 0) {
        tf_explain(&count, " (%d %s%s)", members, kind == AGENTS ? "agent" : "squad", members == 1 ? "" : "s");
        put(list, count.message);
    }
}

static void word_loss(const Losses *losses, Cause cause, int32_t kind, int32_t subject, Buffer *list) {
    static const char *const nouns[] = {
        [A_STATE] = "state",   [A_KEY] = "key",   [A_MEMORY] = "time of",        [A_ROLE] = "role",
        [A_TARGET] = "target", [A_GENE] = "gene", [A_DIFFICULTY] = "difficulty", [AN_EVENT] = "event",
    };
    const Brain *old = losses->matching->old;
    const Wording *wording = &WORDINGS[cause];
    const tfaai_names names = names_of(wording->subject, kind);
    const tfaai_key_info *key = names == TFAAI_KEYS ? &old->key_infos[subject] : NULL;
    const char *name = key ? key->name : tfaai_name(old, names, subject);
    const size_t whole = tf_text_size(name);
    const size_t size = key && key->type == TFAAI_COORDINATE && whole > 2 ? whole - 2 : whole;
    const int32_t members = losses->members[cause][kind][subject];
    const tfaai_scope scope = kind == AGENTS ? TFAAI_AGENT : TFAAI_SQUAD;
    begin_loss(list, (StoredLoss){wording->kind, key ? key->scope : scope, members}, brain_name(old));
    tf_append(list, name, size);
    end_text(list);
    put(list, wording->lead);
    put(list, wording->subject == A_STATE && kind == SQUADS ? " squad " : " ");
    put(list, nouns[wording->subject]);
    put(list, " '");
    tf_append(list, name, size);
    put(list, "' ");
    put(list, wording->fate);
    put_members(list, kind, members);
    put(list, ".");
    end_text(list);
}

void tf_word_losses(const Losses *losses, Buffer *list) {
    for (int number = 0; number < CAUSE_COUNT; number++) {
        const Cause cause = (Cause)number;
        for (int32_t kind = SQUADS; kind <= AGENTS; kind++) {
            for (int32_t subject = 0; subject < count_subjects(losses->matching->old, cause, kind); subject++) {
                if (losses->members[cause][kind][subject] != NONE &&
                    !is_told_otherwise(losses->matching, cause, kind, subject)) {
                    word_loss(losses, cause, kind, subject, list);
                }
            }
        }
    }
}

void tf_adopt_losses(tfaai_world *world, Buffer *list) {
    const Buffer earlier = world->losses;
    world->losses = *list;
    *list = earlier;
}

static const char *take_text(const unsigned char **at) {
    const char *text = (const char *)*at;
    *at += tf_text_size(text) + 1;
    return text;
}

tfaai_status tfaai_losses(tfaai_world *world, tfaai_loss *losses, int32_t room, int32_t *count) {
    NEED_LIST(world, losses, room, count);
    *count = 0;
    for (const unsigned char *at = world->losses.bytes; at && at < world->losses.bytes + world->losses.size; ++*count) {
        StoredLoss stored;
        tf_copy(&stored, at, sizeof stored);
        at += sizeof stored;
        tfaai_loss loss = {.kind = stored.kind, .scope = stored.scope, .members = stored.members};
        loss.brain = take_text(&at);
        loss.name = take_text(&at);
        loss.message = take_text(&at);
        if (*count < room) {
            losses[*count] = loss;
        }
    }
    return TFAAI_OK;
}
