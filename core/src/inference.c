/* Mamdani and Takagi-Sugeno inference, from the strengths of a system's rules to one value. */
#include "maths.h"
#include "rules.h"

static double weighted_value(const Frame *frame, const System *system, int32_t lane) {
    const Brain *brain = frame->brain;
    double weight = 0.0;
    double moment = 0.0;
    for (int32_t index = system->clauses.first; index < system->clauses.stop; index++) {
        const Clause *clause = &brain->clauses[index];
        const double strength = frame->registers[clause->strength][lane];
        if (strength > 0.0) {
            weight += strength;
            for (int32_t at = clause->slopes.first; at < clause->slopes.stop; at++) {
                moment += strength * brain->slopes[at].factor * frame->registers[brain->slopes[at].value][lane];
            }
        }
    }
    if (weight == 0.0) {
        return TF_NAN;
    }
    return system->method == METHOD_WEIGHTED_SUM ? moment : moment / weight;
}

TF_INLINE void aggregate_loops(const Frame *frame, const System *system, int32_t lane, double *TF_RESTRICT heights) {
    const int32_t count = span_size(system->samples);
    const bool sums = system->sums;
    tf_zero(heights, (size_t)count * sizeof *heights);
    for (int32_t index = system->clauses.first; index < system->clauses.stop; index++) {
        const Clause *clause = &frame->brain->clauses[index];
        const Height *set = frame->brain->heights + clause->heights.first;
        const double strength = frame->registers[clause->strength][lane];
        const double scale = system->scales ? strength : 1.0;
        const double ceiling = system->scales ? 1.0 : strength;
        const int32_t implied_count = strength > 0.0 ? count : 0;
        for (int32_t at = 0; at < implied_count; at++) {
            const double implied = tf_min(set[at].y * scale, ceiling);
            heights[at] = sums ? heights[at] + implied : tf_max(heights[at], implied);
        }
    }
}
TF_ON_VECTORS(aggregate, (const Frame *frame, const System *system, int32_t lane, double *heights),
              (frame, system, lane, heights))

static double mean_of_maximum(const Sample *samples, const double *heights, int32_t count) {
    double highest = 0.0;
    double peaks = 0.0;
    double sum = 0.0;
    for (int32_t at = 0; at < count; at++) {
        if (heights[at] > highest) {
            highest = heights[at];
            peaks = 1.0;
            sum = samples[at].x;
        } else if (heights[at] == highest && highest > 0.0) {
            peaks += 1.0;
            sum += samples[at].x;
        }
    }
    return peaks == 0.0 ? TF_NAN : sum / peaks;
}

/* The first x with half the area on its left. The set is straight between samples, and flat beyond them. */
static double bisector(const Sample *samples, const double *heights, int32_t count, double low, double area) {
    const double x = samples[0].x;
    const double step = samples[1].x - x;
    double wanted = area / 2.0 - heights[0] * (x - low);
    int32_t at = 0;
    for (; at < count - 2 && (heights[at] + heights[at + 1]) * step / 2.0 < wanted - area * 1e-12; at++) {
        wanted -= (heights[at] + heights[at + 1]) * step / 2.0;
    }
    /* Solve for the share s of this step: left * s + rise * s^2 / 2 = rest, in units of the whole area. */
    const double left = heights[at] * step / area;
    const double rise = (heights[at + 1] - heights[at]) * step / area;
    const double rest = wanted / area;
    const double root = left + tf_sqrt(tf_max(left * left + 2.0 * rise * rest, 0.0));
    return x + step * (at + (root > 0.0 ? 2.0 * rest / root : 0.0));
}

double tf_infer(Frame *frame, const System *system, int32_t lane) {
    const Sample *samples = frame->brain->samples + system->samples.first;
    const double *heights = frame->heights;
    const int32_t count = span_size(system->samples);
    if (count == 0) {
        return weighted_value(frame, system, lane);
    }
    aggregate(frame->brain->is_wide, frame, system, lane, frame->heights);
    if (system->method == METHOD_MEAN_OF_MAXIMUM) {
        return mean_of_maximum(samples, heights, count);
    }
    double area = 0.0;
    double moment = 0.0;
    for (int32_t at = 0; at < count; at++) {
        area += heights[at] * samples[at].area;
        moment += heights[at] * samples[at].moment;
    }
    if (area == 0.0) {
        return TF_NAN;
    }
    if (system->method == METHOD_BISECTOR) {
        return bisector(samples, heights, count, frame->brain->keys[system->key].low, area);
    }
    return moment / area;
}

void tf_write_system(Frame *frame, const System *system, int32_t count) {
    const Key *key = &frame->brain->keys[system->key];
    const bool is_squads = key->scope == TFAAI_SQUAD;
    double *cells = column_of(is_squads ? &frame->cohort->squads : &frame->cohort->agents, key->column);
    const int32_t *rows = is_squads ? frame->squads : frame->agents;
    for (int32_t lane = 0; lane < count; lane++) {
        const double value = tf_infer(frame, system, lane);
        if (value <= TF_INFINITY) {
            cells[rows[lane]] = tf_clamp(value, key->low, key->high);
        } else if (!system->holds) {
            cells[rows[lane]] = key->initial;
        }
    }
}
