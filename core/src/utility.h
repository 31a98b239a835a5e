/* GAI's scoring formulas. */
#ifndef TFAAI_UTILITY_H
#define TFAAI_UTILITY_H

#include "maths.h"

#define NEUTRAL_UTILITY 0.575 /* a gene of 0.5, no order and full desire */

TF_INLINE double gene_weight(double gene) {
    return 0.05 + 2.2 * gene;
}

TF_INLINE double order_strength(double teamwork, double intent_score) {
    return (0.35 + 0.65 * teamwork) * intent_score;
}

TF_INLINE double pull_of(double order, double smell, double demand) {
    return 0.5 + 0.55 * order + 0.4 * smell + 0.2 * demand;
}

/* `aggression` is the difficulty's for a state whose gene is aggression, and 0.5 for any other. */
TF_INLINE double bias_of(double bias, double allowance, double aggression) {
    return tf_max(bias, 0.0) * allowance * (0.5 + aggression);
}

TF_INLINE double utility_of(double gene, double pull, double desire, double bias) {
    return gene_weight(gene) * pull * desire * bias;
}

/* `divisor` is the highest utility among eligible siblings, and at least NEUTRAL_UTILITY. */
TF_INLINE double score_of(double utility, double divisor) {
    return tf_min(utility / divisor, 1.0);
}

/* Seconds between decisions. */
TF_INLINE double cadence_of(double patience) {
    return 0.08 + (1.0 - patience) * 0.18;
}

#endif
