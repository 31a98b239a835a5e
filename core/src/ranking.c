#include "ranking.h"

static int64_t count_above(const double *standings, Span span, double bar) {
    int64_t above = 0;
    for (int32_t place = span.first; place < span.stop; place++) {
        above += standings[place] > bar;
    }
    return above;
}

Ranking tf_rank(const double *standings, Span span, int64_t wanted) {
    Ranking ranking = {-HIGHEST_STANDING, HIGHEST_STANDING, wanted};
    if (wanted <= 0 || count_above(standings, span, ranking.low) <= wanted) {
        return ranking;
    }
    for (int round = 0; round < 44 && ranking.ties > 0; round++) { /* which brings the bars within 1e-12 */
        const double bar = (ranking.low + ranking.high) / 2.0;
        const int64_t above = count_above(standings, span, bar);
        ranking =
            above > wanted ? (Ranking){bar, ranking.high, ranking.ties} : (Ranking){ranking.low, bar, wanted - above};
    }
    return ranking;
}
