/* The wolves brain, specialised by hand. native.py builds it and owns the memory. */

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define EPSILON 1e-9

enum { NONE = -1 };
enum { DISTANCE, SCENT, SIGHT, FOCUS, HP, SUPPRESSION, INPUTS };
enum { ROAM, HUNT, WITHDRAW, INTENTS };
enum { WANDER, TRACK, FLANK, BITE, HIDE, FLEE, TACTICS };

/* These three structs are mirrored, field by field, in native.py. */
typedef struct {
    int64_t state;
    double dwell_ends, due, cadence;
} Mind;

typedef struct {
    Mind mind;
    double aggression, caution, curiosity, patience, mobility; /* each as 0.05 + 2.2 * gene */
    double obedience, tau, fear;
    double scores[TACTICS];
} Wolf;

typedef struct {
    Mind mind;
    int64_t leader; /* its place in the pack */
    double hunger;
    double scores[INTENTS];
} Pack;

typedef struct {
    double margin, dwell, interrupt;
} Hysteresis;

static const double ORDERED[INTENTS][TACTICS] = {{1, 1, 0, 0, 0, 0}, {0, 0, 1, 1, 0, 0}, {0, 0, 0, 0, 1, 1}};
static const double ALLOWANCE[INTENTS][TACTICS] = {{1, 1, 1, 1, 1, 1}, {0.3, 1, 1, 1, 1, 1}, {0.5, 0.5, 0, 0.5, 1, 1}};

/* Unlike fmin and fmax, which must handle NaN, these can be single instructions. */
static inline double min(double a, double b) { return a < b ? a : b; }
static inline double max(double a, double b) { return a > b ? a : b; }
static inline double max3(double a, double b, double c) { return max(max(a, b), c); }

/* Neither const nor static: GCC turns a clamp to constants into branches, which mispredict and cost 40% more time. */
double no_membership = 0, full_membership = 1;

static inline double ramp(double x, double zero, double one) {
    return min(max((x - zero) * (1 / (one - zero)), no_membership), full_membership);
}
static inline double low(double x) { return ramp(x, 0.5, 0.2); }
static inline double high(double x) { return ramp(x, 0.5, 0.8); }

static inline bool take_turn(Mind *mind, double now) {
    if (now + EPSILON < mind->due) return false;
    mind->due = now + mind->cadence;
    return true;
}

/* In both graphs only the last state has thresholds, or is urgent. `barred` is about the current state. */
static inline void choose(Mind *mind, double *scores, const double *utility, int states, double last_desire,
                          double urgency, bool barred, Hysteresis hysteresis, double now) {
    const int last = states - 1, current = (int)mind->state;
    const bool last_eligible = last_desire >= (current == last ? 0.3 : 0.6) - EPSILON;

    int best = 0;
    double top = utility[0];
    for (int state = 1; state < states; state++) {
        const double rival = state < last || last_eligible ? utility[state] : 0;
        best = rival > top ? state : best;
        top = max(rival, top);
    }
    const double scale = 1 / max(top, 0.575);
    for (int state = 0; state < states; state++) scores[state] = utility[state] * scale;
    scores[last] = min(scores[last], 1);

    if (urgency >= (current == last ? 0.25 : 0.5) - EPSILON) {
        best = last;
    } else if (best != current && current != NONE && !barred) {
        const double lead = top * scale - scores[current] - EPSILON;
        const bool eligible = scores[current] > 0 && (current != last || last_eligible);
        const bool dwelling = now < mind->dwell_ends - EPSILON;
        if (dwelling ? lead <= hysteresis.interrupt : eligible && lead <= hysteresis.margin) return;
    }
    if (best != current) {
        mind->state = best;
        mind->dwell_ends = now + hysteresis.dwell;
    }
}

/* `senses` points at the first wolf's place in the first column, and columns are `agents` apart. */
static inline void decide_intent(Pack *pack, const Wolf *wolves, int64_t size, const double *senses, int64_t agents,
                                 double now) {
    double sight = 0, hurt = 0, shaken = 0;
    for (int64_t i = 0; i < size; i++) {
        const double hp_low = low(senses[HP * agents + i]);
        sight = max(sight, senses[SIGHT * agents + i]);
        hurt += hp_low;
        shaken += max(hp_low, high(wolves[i].fear));
    }
    hurt /= size;
    shaken /= size;

    const Wolf *leader = &wolves[pack->leader];
    const double utility[INTENTS] = {
        [ROAM] = leader->curiosity * 0.5 * 0.6 * (1 - sight),
        [HUNT] = leader->aggression * (0.5 + 0.2 * pack->hunger) * min(sight, 1 - hurt),
        [WITHDRAW] = leader->caution * 0.5 * shaken,
    };
    choose(&pack->mind, pack->scores, utility, INTENTS, shaken, 0, false, (Hysteresis){0.1, 2, 0.5}, now);
}

static inline void decide_tactic(Wolf *wolf, const Pack *pack, const double *senses, int64_t agents, double now) {
    const double distance = senses[DISTANCE * agents], scent = senses[SCENT * agents], hp = senses[HP * agents];
    const double sight = senses[SIGHT * agents], focus = senses[FOCUS * agents];

    /* The three terms of a key add up to 1. */
    const double near = ramp(distance, 12, 3), far = ramp(distance, 12, 30), mid = 1 - near - far;
    const double scent_low = low(scent), scent_high = high(scent), scent_med = 1 - scent_low - scent_high;
    const double fear_low = low(wolf->fear), fear_high = high(wolf->fear), fear_med = 1 - fear_low - fear_high;
    const double hp_low = low(hp), hp_med = 1 - hp_low - high(hp), hp_very_low = hp_low * hp_low;
    const double sight_low = low(sight), sight_high = high(sight), focus_low = low(focus), focus_high = high(focus);
    const bool gated = distance >= 12;

    const double desire[TACTICS] = {
        [WANDER] = max3(0.6 * min(sight_low, scent_low), 0.4 * min(far, fear_low), 0.1),
        [TRACK] = max3(min(scent_high, sight_low), 0.7 * min(scent_med, far), 0.8 * min(sight_high, far)),
        [FLANK] = max3(min(mid, sight_high), 0.7 * min(near, focus_high), 0.5 * min(mid, hp_med)),
        [BITE] = gated ? 0 : max3(min(near, 1 - hp_low), 0.9 * min(near, focus_low), 0.5 * near * near),
        [HIDE] = max3(min(fear_high, 1 - near), 0.7 * min(fear_med, focus_high), 0.8 * min(hp_low, sight_low)),
        [FLEE] = max3(min(hp_low, sqrt(sight_high)), min(fear_high, near), 0.7 * hp_very_low),
    };
    const double weight[TACTICS] = {wolf->curiosity,  wolf->curiosity, wolf->mobility,
                                    wolf->aggression, wolf->patience,  wolf->caution};
    const double pull[TACTICS] = {0.5, 0.5 + 0.4 * scent, 0.5, 0.5 + 0.2 * pack->hunger, 0.5, 0.5};

    const int64_t intent = pack->mind.state, tactic = wolf->mind.state;
    const double order = wolf->obedience * pack->scores[intent];
    double utility[TACTICS];
    for (int t = 0; t < TACTICS; t++)
        utility[t] = weight[t] * (pull[t] + ORDERED[intent][t] * order) * desire[t] * ALLOWANCE[intent][t];

    const bool barred = (tactic == BITE && gated) || (tactic == FLANK && intent == WITHDRAW);
    choose(&wolf->mind, wolf->scores, utility, TACTICS, desire[FLEE], min(hp_very_low, near), barred,
           (Hysteresis){0.1, 0.6, 0.35}, now);
}

/* Both arrays are INPUTS x agents. */
void write_senses(double *restrict senses, const double *restrict inputs, int64_t agents) {
    for (int64_t i = 0; i < agents; i++) senses[i] = min(max(inputs[i], 0), 60);
    memcpy(senses + agents, inputs + agents, (INPUTS - 1) * agents * sizeof(double));
}

void step(Pack *restrict packs, Wolf *restrict wolves, const double *restrict senses, int64_t squads, int64_t size,
          double now, double dt) {
    const int64_t agents = squads * size;
    for (Pack *pack = packs; pack < packs + squads; pack++, wolves += size, senses += size) {
        for (int64_t i = 0; i < size; i++)
            wolves[i].fear += (senses[SUPPRESSION * agents + i] - wolves[i].fear) * (1 - exp(-dt / wolves[i].tau));
        if (take_turn(&pack->mind, now)) decide_intent(pack, wolves, size, senses, agents, now);
        for (int64_t i = 0; i < size; i++)
            if (take_turn(&wolves[i].mind, now)) decide_tactic(&wolves[i], pack, senses + i, agents, now);
    }
}
