/* A reload may give the members of several brains the same one. In version 2 they must then be one cohort, since they
 * share the world's offers and claims, and may change squads. */
#include "offers.h"
#include "reload.h"

/* Rows are in the order of their ids. An agent's `home` is left as the id of its squad. */
static void merge_rows(Rows *merged, Cohort *one, Cohort *other) {
    Cohort *const cohorts[2] = {one, other};
    const Rows *const rows[2] = {rows_of_kind(one, merged->kind), rows_of_kind(other, merged->kind)};
    int32_t next[2] = {0, 0};
    tf_append_rows(merged, rows[0]->count + rows[1]->count);
    for (int32_t row = 0; row < merged->count; row++) {
        const int side = next[0] == rows[0]->count ||
                         (next[1] < rows[1]->count && rows[1]->members[next[1]].id < rows[0]->members[next[0]].id);
        tf_copy_rows(merged, row, rows[side], next[side]++, 1);
        if (merged->kind == AGENTS) {
            merged->members[row].home = cohorts[side]->squads.members[merged->members[row].home].id;
        }
    }
}

static void share_offers(Cohort *merged, const Cohort *from) {
    for (int32_t at = 0; at < ITEM_COUNT(from->offerings, Offering); at++) {
        const Offering *offering = &ITEMS(from->offerings, Offering)[at];
        tf_add_atomically(&offering->offer->holders, 1);
        tf_put_offer(merged, offering->squad, offering->target, offering->offer);
    }
}

Cohort *tf_merge_cohorts(const tfaai_allocator *allocator, Brain *brain, Cohort *one, Cohort *other) {
    Cohort *merged = tf_create_cohort(allocator, brain, one->squads.count + other->squads.count,
                                      one->agents.count + other->agents.count);
    if (!merged || !tf_reserve(&merged->offerings, one->offerings.size + other->offerings.size)) {
        tf_destroy_cohort(allocator, merged);
        return NULL;
    }
    merge_rows(&merged->squads, one, other);
    merge_rows(&merged->agents, one, other);
    for (Member *agent = merged->agents.members; agent < merged->agents.members + merged->agents.count; agent++) {
        agent->home = tf_find_row(&merged->squads, agent->home);
    }
    tf_enlist_all(merged);
    share_offers(merged, one);
    share_offers(merged, other);
    merged->has_events = one->has_events || other->has_events;
    return merged;
}
