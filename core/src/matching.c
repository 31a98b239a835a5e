/* Names are paired in rounds, and a state's only among the children of its parent's source.
 *
 * 1. What has a name that the old brain has is paired with that, unless something else lists it as an earlier name. So
 *    names may be swapped, or pass along a chain.
 * 2. What is left takes the thing that had its earlier name. In both rounds, an earlier name that the old brain lists
 *    too is passed over, since that brain has been through the rename.
 * 3. What is still left takes its own name, or else any earlier one, if nothing else has.
 */
#include "matching.h"

#include "blackboard.h"
#include "text.h"
#include "world_keys.h"

typedef struct Matcher {
    const Brain *old, *edit;
    tfaai_names names;
    Pairing pairing;
    const Graph *old_graph, *graph; /* NULL, unless the names are those of states */
} Matcher;

static void pair(Pairing pairing, int32_t source, int32_t heir) {
    pairing.heirs[source] = heir;
    pairing.sources[heir] = source;
}

static const char *last_part(const char *path) {
    const char *part = path;
    for (const char *at = path; *at; at++) {
        part = *at == '.' ? at + 1 : part;
    }
    return part;
}

static bool is_path(const Matcher *matcher, const char *name) {
    return matcher->graph && last_part(name) != name;
}

/* The old thing that a name means, when it is said of this new one. */
static int32_t look_up(const Matcher *matcher, int32_t number, const char *name) {
    if (!matcher->graph || is_path(matcher, name)) {
        return tf_find_from(matcher->old, matcher->names, name, number);
    }
    const int32_t parent = matcher->graph->states[number].parent;
    Span siblings = matcher->old_graph->levels[0].states;
    if (parent != NONE) {
        const int32_t source = matcher->pairing.sources[parent];
        siblings = source == NONE ? (Span){0, 0} : matcher->old_graph->states[source].children;
    }
    for (int32_t sibling = siblings.first; sibling < siblings.stop; sibling++) {
        const char *path = tfaai_name(matcher->old, matcher->names, sibling);
        if (path && tf_compare_texts(last_part(path), name) == 0) {
            return sibling;
        }
    }
    return NONE;
}

/* NULL unless that row of the edit's aliases is about this thing. */
static const char *earlier_name(const Matcher *matcher, int32_t row, int32_t number) {
    const Alias *alias = &matcher->edit->aliases[row];
    const bool is_its_own = alias->names == (int32_t)matcher->names && alias->number == number;
    return is_its_own ? matcher->edit->texts[alias->name].chars : NULL;
}

static bool is_listed_by_old(const Matcher *matcher, const char *name) {
    const Brain *old = matcher->old;
    for (const Alias *alias = old->aliases; alias < old->aliases + old->aliases_count; alias++) {
        if (alias->names == (int32_t)matcher->names && tf_compare_texts(old->texts[alias->name].chars, name) == 0) {
            return true;
        }
    }
    return false;
}

static void pair_by_name(const Matcher *matcher, int32_t number) {
    const char *name = tfaai_name(matcher->edit, matcher->names, number);
    const int32_t source = look_up(matcher, number, matcher->graph ? last_part(name) : name);
    if (source != NONE && matcher->pairing.heirs[source] == NONE && matcher->pairing.sources[number] == NONE) {
        pair(matcher->pairing, source, number);
    }
}

/* The old thing that a row of the edit's aliases renames, or NONE. It takes either whole paths or plain names. */
static int32_t renamed_by(const Matcher *matcher, int32_t row, int32_t number, bool by_path) {
    const char *name = earlier_name(matcher, row, number);
    const int32_t source = name && is_path(matcher, name) == by_path ? look_up(matcher, number, name) : NONE;
    return source != NONE && !is_listed_by_old(matcher, name) ? source : NONE;
}

static bool is_among(int32_t number, Span group) {
    return number >= group.first && number < group.stop;
}

static void give_up_names(const Matcher *matcher, Span group) {
    for (int32_t row = 0; row < matcher->edit->aliases_count; row++) {
        const int32_t number = matcher->edit->aliases[row].number;
        const int32_t source = is_among(number, group) ? renamed_by(matcher, row, number, false) : NONE;
        const int32_t namesake = source == NONE ? NONE : matcher->pairing.heirs[source];
        if (namesake != number && is_among(namesake, group)) {
            matcher->pairing.heirs[source] = matcher->pairing.sources[namesake] = NONE;
        }
    }
}

static void take_renamed(const Matcher *matcher, int32_t number, bool by_path) {
    for (int32_t row = 0; matcher->pairing.sources[number] == NONE && row < matcher->edit->aliases_count; row++) {
        const int32_t source = renamed_by(matcher, row, number, by_path);
        if (source != NONE && matcher->pairing.heirs[source] == NONE) {
            pair(matcher->pairing, source, number);
        }
    }
}

/* The name of a top-level state is also its whole path. */
static void take_unclaimed(const Matcher *matcher, int32_t number) {
    for (int32_t row = 0; matcher->pairing.sources[number] == NONE && row < matcher->edit->aliases_count; row++) {
        const char *name = earlier_name(matcher, row, number);
        int32_t source = name ? look_up(matcher, number, name) : NONE;
        source = name && source == NONE ? tfaai_find(matcher->old, matcher->names, name) : source;
        if (source != NONE && matcher->pairing.heirs[source] == NONE) {
            pair(matcher->pairing, source, number);
        }
    }
}

static void pair_group(const Matcher *matcher, Span group) {
    for (int32_t number = group.first; number < group.stop; number++) {
        pair_by_name(matcher, number);
    }
    if (matcher->edit->aliases_count == 0 || span_size(group) == 0) {
        return;
    }
    give_up_names(matcher, group);
    for (int32_t number = group.first; number < group.stop; number++) {
        take_renamed(matcher, number, false);
    }
    for (int32_t number = group.first; number < group.stop; number++) {
        pair_by_name(matcher, number);
    }
    for (int32_t number = group.first; number < group.stop; number++) {
        take_unclaimed(matcher, number);
    }
}

/* A state that has moved goes first, as its source lies in another group. Parents come before their children. */
static void pair_states(const Matcher *matcher) {
    const int32_t count = tfaai_count(matcher->edit, matcher->names);
    for (int32_t state = 0; matcher->edit->aliases_count && state < count; state++) {
        if (tf_renumber(matcher->edit, matcher->old, matcher->names, state) == NONE) {
            take_renamed(matcher, state, true);
        }
    }
    for (int32_t parent = NONE; count && parent < count; parent++) {
        pair_group(matcher,
                   parent == NONE ? matcher->graph->levels[0].states : matcher->graph->states[parent].children);
    }
}

static void pair_names(const Matching *matching, tfaai_names names, Pairing pairing) {
    Matcher matcher = {matching->old, matching->edit, names, pairing, NULL, NULL};
    if (names == TFAAI_KEYS || names == TFAAI_ROLES) {
        pair_group(&matcher, (Span){0, tfaai_count(matching->edit, names)});
        return;
    }
    const int32_t kind = names == TFAAI_TACTIC_PATHS ? AGENTS : SQUADS;
    matcher.old_graph = &matching->old->graphs[kind];
    matcher.graph = &matching->edit->graphs[kind];
    pair_states(&matcher);
}

/* A target goes by the key that holds its choice. */
static void pair_targets(const Matching *matching) {
    for (int32_t source = 0; source < matching->old->targets_count; source++) {
        const int32_t key = matching->keys.heirs[matching->old->targets[source].key];
        for (int32_t heir = 0; heir < matching->edit->targets_count; heir++) {
            if (matching->edit->targets[heir].key == key && matching->targets.sources[heir] == NONE) {
                pair(matching->targets, source, heir);
                break;
            }
        }
    }
}

/* ---- The hidden keys, which are named by the text of a rule ----------------------------------------------------- */

#define LONGEST_WORD 256

static bool is_in_a_name(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '_' || letter == '.';
}

/* Copies the next name, or else one character, and moves on. It leaves room for ".x". */
static size_t take_word(const char **text, char word[LONGEST_WORD]) {
    size_t size = 1;
    while (is_in_a_name((*text)[0]) && is_in_a_name((*text)[size]) && size < LONGEST_WORD - 3) {
        size++;
    }
    tf_copy(word, *text, size);
    word[size] = 0;
    *text += size;
    return size;
}

/* What the edit calls the old thing of this name. NULL if there is none, or it is gone. */
static const char *new_name(const Matching *matching, tfaai_names names, const char *name) {
    return tfaai_name(matching->edit, names, tf_heir_of(matching, names, tfaai_find(matching->old, names, name)));
}

/* Takes a word from each text. */
static bool are_same_word(const Matching *matching, const char **old_text, const char **text) {
    static const tfaai_names renamed[] = {TFAAI_KEYS, TFAAI_ROLES, TFAAI_INTENT_PATHS, TFAAI_TACTIC_PATHS};
    char before[LONGEST_WORD];
    char after[LONGEST_WORD];
    take_word(old_text, before);
    take_word(text, after);
    if (!is_in_a_name(before[0]) || !is_in_a_name(after[0])) {
        return before[0] == after[0];
    }
    if (tf_compare_texts(before, after) == 0) { /* unless another key has taken the name over */
        const char *name = new_name(matching, TFAAI_KEYS, before);
        return !name || tf_compare_texts(name, after) == 0;
    }
    for (size_t at = 0; at < sizeof renamed / sizeof *renamed; at++) {
        const char *name = new_name(matching, renamed[at], before);
        if (name && tf_compare_texts(name, after) == 0) {
            return true;
        }
    }
    tf_copy(before + tf_text_size(before), ".x", 3); /* a point */
    tf_copy(after + tf_text_size(after), ".x", 3);
    const char *name = new_name(matching, TFAAI_KEYS, before);
    return name && tf_compare_texts(name, after) == 0;
}

static bool is_same_rule(const Matching *matching, const char *before, const char *after) {
    if (matching->edit->aliases_count == 0) {
        return tf_compare_texts(before, after) == 0;
    }
    bool is_same = true;
    while (is_same && *before && *after) {
        is_same = are_same_word(matching, &before, &after);
    }
    return is_same && !*before && !*after;
}

static void pair_hidden_keys(const Matching *matching) {
    const Brain *old = matching->old;
    const Brain *edit = matching->edit;
    const int32_t count = edit->header->hidden_keys;
    for (int32_t source = visible_keys(old); source < old->keys_count; source++) {
        for (int32_t step = 0; matching->keys.heirs[source] == NONE && step < count; step++) {
            const int32_t heir = visible_keys(edit) + (source - visible_keys(old) + step) % count;
            if (matching->keys.sources[heir] == NONE && old->keys[source].scope == edit->keys[heir].scope &&
                is_same_rule(matching, old->key_infos[source].name, edit->key_infos[heir].name)) {
                pair(matching->keys, source, heir);
            }
        }
    }
}

/* ---- The whole ------------------------------------------------------------------------------------------------- */

static int32_t *cut_nones(Block *block, int32_t count) {
    int32_t *numbers = CUT(block, int32_t, count);
    for (int32_t at = 0; block->memory && at < count; at++) {
        numbers[at] = NONE;
    }
    return numbers;
}

static Pairing cut_pairing(Block *block, int32_t before, int32_t after) {
    Pairing pairing = {cut_nones(block, before), NULL};
    pairing.sources = cut_nones(block, after);
    return pairing;
}

static void cut_matching(Matching *matching, Block *block) {
    const Brain *old = matching->old;
    const Brain *edit = matching->edit;
    matching->keys = cut_pairing(block, old->keys_count, edit->keys_count);
    matching->targets = cut_pairing(block, old->targets_count, edit->targets_count);
    matching->roles = cut_pairing(block, old->roles_count, edit->roles_count);
    for (int32_t kind = SQUADS; kind <= AGENTS; kind++) {
        matching->states[kind] = cut_pairing(block, old->graphs[kind].states_count, edit->graphs[kind].states_count);
    }
}

bool tf_match(Matching *matching, const tfaai_allocator *allocator, const Brain *old, const Brain *edit) {
    Block block = {0};
    *matching = (Matching){.old = old, .edit = edit};
    cut_matching(matching, &block);
    if (!tf_fill_block(allocator, &block)) {
        return false;
    }
    matching->block = block.memory;
    cut_matching(matching, &block);
    pair_names(matching, TFAAI_KEYS, matching->keys);
    pair_names(matching, TFAAI_ROLES, matching->roles);
    pair_names(matching, TFAAI_INTENT_PATHS, matching->states[SQUADS]);
    pair_names(matching, TFAAI_TACTIC_PATHS, matching->states[AGENTS]);
    pair_targets(matching);
    pair_hidden_keys(matching);
    return true;
}

int32_t tf_heir_of(const Matching *matching, tfaai_names names, int32_t number) {
    if (number < 0 || number >= tfaai_count(matching->old, names)) {
        return NONE;
    }
    switch (names) {
    case TFAAI_KEYS:
        return matching->keys.heirs[number];
    case TFAAI_TARGETS:
        return matching->targets.heirs[number];
    case TFAAI_ROLES:
        return matching->roles.heirs[number];
    case TFAAI_INTENTS:
    case TFAAI_INTENT_PATHS:
    case TFAAI_TACTICS:
    case TFAAI_TACTIC_PATHS: {
        const int32_t kind = names == TFAAI_TACTICS || names == TFAAI_TACTIC_PATHS ? AGENTS : SQUADS;
        const int32_t heir = matching->states[kind].heirs[number];
        return heir < tfaai_count(matching->edit, names) ? heir : NONE;
    }
    default:
        return tf_renumber(matching->old, matching->edit, names, number);
    }
}

int32_t tf_heir_of_state(const Matching *matching, int32_t kind, int32_t state) {
    const int32_t heir = matching->states[kind].heirs[state];
    const bool was_region = matching->old->graphs[kind].states[state].level == NONE;
    return heir != NONE && was_region == (matching->edit->graphs[kind].states[heir].level == NONE) ? heir : NONE;
}

int32_t tf_heir_of_tag(const Matching *matching, int32_t key, double value) {
    const Key *declared = &matching->old->keys[key];
    const tfaai_key_info *before = &matching->old->key_infos[key];
    const tfaai_key_info *after = &matching->edit->key_infos[matching->keys.heirs[key]];
    if (!(is_role_key(declared) || is_intent_key(declared)) || !(value >= 0.0 && value < before->value_count)) {
        return tf_renumber_tag(value, before, after);
    }
    const int32_t tag = tf_heir_of(matching, is_role_key(declared) ? TFAAI_ROLES : TFAAI_INTENTS, (int32_t)value);
    return tag < after->value_count ? tag : NONE;
}

double tf_inherited_value(const Matching *matching, int32_t key, double value) {
    const tfaai_key_info *before = &matching->old->key_infos[key];
    const tfaai_key_info *after = &matching->edit->key_infos[matching->keys.heirs[key]];
    if (before->type != TFAAI_TAG || after->type != TFAAI_TAG) {
        return tf_convert_value(value, before, after);
    }
    const int32_t tag = tf_heir_of_tag(matching, key, value);
    return tag == NONE ? after->initial : tag;
}

/* What the brain writes may come from, or pass to, the host or the runtime. A difficulty's keys are set afresh. */
bool tf_is_key_carried(const Matching *matching, int32_t key) {
    if (matching->keys.heirs[key] == NONE) {
        return false;
    }
    const Key *before = &matching->old->keys[key];
    const Key *after = &matching->edit->keys[matching->keys.heirs[key]];
    const bool has_profile = before->writer == TFAAI_BY_PROFILE || after->writer == TFAAI_BY_PROFILE;
    const bool has_brain = before->writer == TFAAI_BY_BRAIN || after->writer == TFAAI_BY_BRAIN;
    const bool are_quantities = !matching->edit->bounds[matching->keys.heirs[key]].is_whole &&
                                before->type != TFAAI_TAG && before->type != TFAAI_TARGET;
    return before->scope == after->scope && !has_profile && (has_brain || before->writer == after->writer) &&
           (before->type == after->type || are_quantities);
}

bool tf_is_narrowed(const Matching *matching, int32_t key, double value) {
    if (matching->old->keys[key].type == TFAAI_TAG) {
        return value != NONE && tf_heir_of_tag(matching, key, value) == NONE;
    }
    return tf_inherited_value(matching, key, value) != value;
}
