#ifndef TFAAI_RANKING_H
#define TFAAI_RANKING_H

#include "format.h"
#include "platform.h"

#define HIGHEST_STANDING 8.0 /* and its negative is the lowest. A standing below that takes no part. */

/* Tells, for each standing in turn, whether it is among the highest. */
typedef struct Ranking {
    double low, high; /* those above `high` are in, and those between are tied */
    int64_t ties;     /* the places that are left for them */
} Ranking;

/* For `wanted` places. It takes time in proportion to the standings. */
Ranking tf_rank(const double *standings, Span span, int64_t wanted);

/* Ask in order, so that the earlier wins a tie. */
static inline bool is_ranked(Ranking *ranking, double standing) {
    return standing > ranking->high || (standing > ranking->low && ranking->ties-- > 0);
}

#endif
