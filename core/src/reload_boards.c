#include "reload.h"
#include "tools.h"

/* The keys of one writer that have kept their name, scope and writer. */
static void carry_keys(const Cohort *old, Cohort *heir, tfaai_writer writer) {
    for (int32_t key = 0; key < heir->brain->keys_count; key++) {
        const tfaai_key_info *after = &heir->brain->key_infos[key];
        const int32_t source = tf_renumber(heir->brain, old->brain, TFAAI_KEYS, key);
        const tfaai_key_info *before = tfaai_describe_key(old->brain, source);
        if (!before || before->scope != after->scope || before->writer != writer || after->writer != writer ||
            after->scope == TFAAI_WORLD) {
            continue;
        }
        const Rows *from = after->scope == TFAAI_AGENT ? &old->agents : &old->squads;
        const double *values = column_of(from, old->brain->keys[source].column);
        double *cells = column_of(rows_of_kind(heir, from->kind), heir->brain->keys[key].column);
        for (int32_t row = 0; row < from->count; row++) {
            cells[row] = tf_convert_value(values[row], before, after);
        }
    }
}

static int32_t place_among(const tfaai_target_info *target, int32_t key) {
    for (int32_t nth = 0; nth < target->key_count; nth++) {
        if (target->keys[nth] == key) {
            return nth;
        }
    }
    return NONE;
}

/* Candidates past a lowered `max` are dropped. */
static void carry_offers(const Cohort *old, Cohort *heir, const TargetFacts *source, const TargetFacts *target) {
    const int32_t most = source->info.most < target->info.most ? source->info.most : target->info.most;
    for (int32_t row = 0; row < old->agents.count; row++) {
        tf_copy(ROW(&heir->agents, offers, row) + target->first_place,
                ROW(&old->agents, offers, row) + source->first_place, (size_t)most * sizeof(double));
    }
    for (int32_t nth = 0; nth < target->info.key_count; nth++) {
        const tfaai_key_info *after = &heir->brain->key_infos[target->info.keys[nth]];
        const int32_t old_key = tf_renumber(heir->brain, old->brain, TFAAI_KEYS, target->info.keys[nth]);
        const int32_t old_nth = place_among(&source->info, old_key);
        for (int32_t row = 0; row < old->agents.count; row++) {
            const double *ids = ROW(&heir->agents, offers, row) + target->first_place;
            double *cells = ROW(&heir->agents, offered, row) + target->first_cell + (ptrdiff_t)nth * target->info.most;
            for (int32_t place = 0; place < most; place++) {
                cells[place] = ids[place] == NONE ? 0.0 : after->initial;
                if (ids[place] != NONE && old_nth != NONE) {
                    const double value =
                        ROW(&old->agents, offered, row)[source->first_cell + old_nth * source->info.most + place];
                    cells[place] = tf_convert_value(value, &old->brain->key_infos[old_key], after);
                }
            }
        }
    }
}

void tf_carry_inputs(const Cohort *old, Cohort *heir) {
    carry_keys(old, heir, TFAAI_BY_HOST);
    for (int32_t target = 0; target < heir->brain->targets_count; target++) {
        const int32_t source = tf_renumber(heir->brain, old->brain, TFAAI_TARGETS, target);
        if (source != NONE) {
            carry_offers(old, heir, &old->brain->target_facts[source], &heir->brain->target_facts[target]);
        }
    }
}

/* The one named genome that has exactly these genes, unless they are all neutral. */
static int32_t named_genome(const Brain *brain, const double *genes) {
    int32_t found = NONE;
    bool is_neutral = true;
    for (int32_t gene = 0; gene < brain->genes_count; gene++) {
        is_neutral &= genes[gene] == NEUTRAL_GENE;
    }
    for (int32_t genome = 0; !is_neutral && genome < brain->genomes_count; genome++) {
        if (tf_same_bytes(tfaai_genome(brain, genome), genes, (size_t)brain->genes_count * sizeof *genes)) {
            if (found != NONE) {
                return NONE;
            }
            found = genome;
        }
    }
    return found;
}

/* An agent whose genes are exactly a named genome's follows the edits to that genome. */
void tf_edit_genes(const tfaai_brain *old, const tfaai_brain *edit, const double *before, double *after) {
    const double *named = tfaai_genome(edit, tf_renumber(old, edit, TFAAI_GENOMES, named_genome(old, before)));
    for (int32_t gene = 0; gene < edit->genes_count; gene++) {
        const int32_t source = named ? NONE : tf_renumber(edit, old, TFAAI_GENES, gene);
        after[gene] = named ? named[gene] : NEUTRAL_GENE;
        after[gene] = source == NONE ? after[gene] : before[source];
    }
}

static void carry_genes(const Cohort *old, Cohort *heir, int32_t row) {
    double before[MOST_GENES];
    double after[MOST_GENES];
    for (int32_t gene = 0; gene < old->brain->genes_count; gene++) {
        before[gene] = column_of(&old->agents, AGENT_COLUMN_GENES + gene)[row];
    }
    tf_edit_genes(old->brain, heir->brain, before, after);
    for (int32_t gene = 0; gene < heir->brain->genes_count; gene++) {
        column_of(&heir->agents, AGENT_COLUMN_GENES + gene)[row] = after[gene];
    }
}

static void carry_role(const Cohort *old, Cohort *heir, int32_t row) {
    if (old->brain->roles_count && heir->brain->roles_count) {
        heir->agents.tenures[row] = old->agents.tenures[row];
    }
    const bool is_stranded =
        heir->brain->slots_count == 0 && !heir->agents.members[row].is_pinned; /* nothing takes it back */
    if (is_stranded || column_of(&heir->agents, AGENT_COLUMN_ROLE)[row] == NONE) {
        tf_pin_role(heir, row, NONE);
    }
}

static void carry_aims(const Cohort *old, Cohort *heir) {
    for (int32_t target = 0; target < heir->brain->targets_count; target++) {
        const int32_t source = tf_renumber(heir->brain, old->brain, TFAAI_TARGETS, target);
        for (int32_t row = 0; source != NONE && row < old->agents.count; row++) {
            ROW(&heir->agents, aims, row)[target] = ROW(&old->agents, aims, row)[source];
        }
    }
    for (int32_t pledge = 0; pledge < heir->brain->pledges_count; pledge++) {
        const uint64_t name = heir->brain->texts[heir->brain->pledges[pledge].name].hash;
        int32_t source = old->brain->pledges_count - 1;
        while (source != NONE && old->brain->texts[old->brain->pledges[source].name].hash != name) {
            source--;
        }
        for (int32_t row = 0; source != NONE && row < old->agents.count; row++) {
            ROW(&heir->agents, pledges, row)[pledge] = ROW(&old->agents, pledges, row)[source];
        }
    }
}

static void carry_members(const Rows *old, Cohort *heir) {
    Rows *rows = rows_of_kind(heir, old->kind);
    tf_append_rows(rows, old->count);
    for (int32_t row = 0; row < old->count; row++) {
        rows->members[row] = old->members[row];
        rows->members[row].difficulty =
            tf_renumber(old->brain, heir->brain, TFAAI_DIFFICULTIES, old->members[row].difficulty);
        tf_apply_difficulty(heir, old->kind, row);
    }
}

void tf_carry_boards(const Cohort *old, Cohort *heir) {
    carry_members(&old->squads, heir);
    carry_members(&old->agents, heir);
    tf_enlist_all(heir);
    tf_carry_inputs(old, heir);
    carry_keys(old, heir, TFAAI_BY_RUNTIME);
    carry_aims(old, heir);
    for (int32_t row = 0; row < old->agents.count; row++) {
        carry_genes(old, heir, row);
        carry_role(old, heir, row);
    }
}
