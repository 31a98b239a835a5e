/* Who there is and which states they are in, noted while recording so that a reader need not play to know. */
#include "random.h"
#include "replay.h"
#include "sorting.h"

typedef struct Numbered {
    uint64_t hash, number;
} Numbered;

/* A squad or an agent in one frame. Its cohort and row hold only in that frame. */
typedef struct Sighting {
    uint64_t who;    /* its kind, and then its id */
    uint64_t states; /* a hash of its active paths, or 0 for none */
    Cohort *cohort;
    int32_t row;
} Sighting;

uint64_t tf_number_of(Buffer *numbers, uint64_t hash, bool *is_new) {
    const size_t count = numbers->size / sizeof(Numbered);
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (ITEMS(*numbers, Numbered)[middle].hash < hash) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *is_new = low == count || ITEMS(*numbers, Numbered)[low].hash != hash;
    if (*is_new && tf_extend(numbers, sizeof(Numbered))) {
        Numbered *place = ITEMS(*numbers, Numbered) + low;
        tf_move(place + 1, place, (count - low) * sizeof *place);
        *place = (Numbered){hash, count};
    }
    return *is_new ? count : ITEMS(*numbers, Numbered)[low].number;
}

uint64_t tf_brain_number(Recording *recording, const Brain *brain) {
    bool is_new = false;
    const uint64_t number = tf_number_of(&recording->brain_numbers, brain->hash, &is_new);
    if (is_new) {
        tf_pack_bytes(next_item(&recording->brains), brain->bytes, brain->size);
    }
    return number;
}

/* By their letters, so that a reload that keeps them is no switch. */
static uint64_t hash_states(const Rows *rows, int32_t row) {
    uint64_t sum = 0;
    for (const Choice *choice = ROW(rows, choices, row); choice < ROW(rows, choices, row + 1); choice++) {
        sum += choice->current == NONE ? 0 : rows->brain->texts[rows->graph->states[choice->current].name].hash;
    }
    return sum;
}

static int32_t kind_of(const Sighting *sighting) {
    return (int32_t)(sighting->who >> 32);
}

static void pack_who(Buffer *out, const Sighting *sighting) {
    tf_pack_text(out, tf_scope_name(kind_of(sighting) == AGENTS ? TFAAI_AGENT : TFAAI_SQUAD));
    tf_pack_whole(out, sighting->who & UINT32_MAX);
}

static void note_newcomer(Recording *recording, const Sighting *sighting) {
    const Cohort *cohort = sighting->cohort;
    const int32_t squad = kind_of(sighting) == AGENTS ? cohort->agents.members[sighting->row].home : sighting->row;
    Buffer *out = next_item(&recording->cast);
    tf_pack_list(out, 4);
    pack_who(out, sighting);
    tf_pack_whole(out, (uint64_t)cohort->squads.members[squad].id);
    tf_pack_whole(out, tf_brain_number(recording, cohort->brain));
}

static uint64_t set_number(Recording *recording, const Sighting *sighting) {
    bool is_new = false;
    const uint64_t number = 1 + tf_number_of(&recording->set_numbers, sighting->states, &is_new);
    if (!is_new) {
        return number;
    }
    const Rows *rows = rows_of_kind(sighting->cohort, kind_of(sighting));
    const Choice *choices = ROW(rows, choices, sighting->row);
    Buffer *out = next_item(&recording->actives);
    size_t count = 0;
    for (int32_t state = 0; state < rows->graph->states_count; state++) {
        count += is_active(rows->graph, choices, state);
    }
    tf_pack_list(out, count);
    for (int32_t state = 0; state < rows->graph->states_count; state++) {
        if (is_active(rows->graph, choices, state)) {
            tf_pack_text(out, rows->brain->texts[rows->graph->states[state].name].chars);
        }
    }
    return number;
}

static void note_switch(Recording *recording, const Sighting *sighting, uint64_t set) {
    Buffer *out = next_item(&recording->switches);
    tf_pack_list(out, 4);
    tf_pack_whole(out, recording->frame);
    pack_who(out, sighting);
    tf_pack_whole(out, set);
}

static uint64_t sighting_order(const void *sighting) {
    return ((const Sighting *)sighting)->who;
}

static bool look_around(World *world, Buffer *sightings) {
    sightings->size = 0;
    for (int32_t kind = SQUADS; kind <= AGENTS; kind++) {
        for (int32_t number = 0; number < cohort_count(world); number++) {
            Cohort *cohort = cohort_at(world, number);
            const Rows *rows = rows_of_kind(cohort, kind);
            Sighting *added = tf_extend(sightings, (size_t)rows->count * sizeof *added);
            for (int32_t row = 0; added && row < rows->count; row++) {
                added[row] = (Sighting){(uint64_t)kind << 32 | (uint32_t)rows->members[row].id, hash_states(rows, row),
                                        cohort, row};
            }
            tf_brain_number(world->recording,
                            cohort->brain); /* a restore can bring one that no act or newcomer names */
        }
    }
    sightings->has_failed |= !tf_reserve(sightings, sightings->size);
    if (!sightings->has_failed) {
        tf_sort(sightings->bytes, sightings->bytes + sightings->size, sightings->size / sizeof(Sighting),
                sizeof(Sighting), sighting_order);
    }
    return !sightings->has_failed;
}

void tf_watch_cast(World *world) {
    Recording *recording = world->recording;
    if (!look_around(world, &recording->seeing)) {
        return;
    }
    const Sighting *before = ITEMS(recording->seen, Sighting);
    const Sighting *now = ITEMS(recording->seeing, Sighting);
    const int32_t before_count = ITEM_COUNT(recording->seen, Sighting);
    const int32_t now_count = ITEM_COUNT(recording->seeing, Sighting);
    for (int32_t old = 0, at = 0; old < before_count || at < now_count;) {
        if (at == now_count || (old < before_count && before[old].who < now[at].who)) {
            if (before[old].states) { /* it is gone */
                note_switch(recording, &before[old], 0);
            }
            old++;
            continue;
        }
        const bool is_known = old < before_count && before[old].who == now[at].who;
        if (!is_known) {
            note_newcomer(recording, &now[at]);
        }
        if (now[at].states != (is_known ? before[old].states : 0)) {
            note_switch(recording, &now[at], now[at].states ? set_number(recording, &now[at]) : 0);
        }
        old += is_known;
        at++;
    }
    const Buffer spare = recording->seen;
    recording->seen = recording->seeing;
    recording->seeing = spare;
}
