/* The words in which the core gives its reasons. A pending pick keeps its Reason in snapshots, so the numbers are
 * fixed. */
#ifndef TFAAI_REASONS_H
#define TFAAI_REASONS_H

/* clang-format off */

/* What settled a level: X(NAME, number). */
#define REASONS(X) \
    X(UNKNOWN, 0)   /* of a pick that a snapshot of version 1 held */ \
    /* The rules of selection, in their order. */ \
    X(FINAL, 1) X(FIRM, 2) X(URGENT, 3) X(BARRED, 4) X(CRISP, 5) X(WAIT, 6) X(DWELL, 7) X(INTERRUPT, 8) \
    X(INITIAL, 9) X(TO, 10) X(MARGIN, 11) X(WHIM, 12) X(BEST, 13) \
    /* What overrides the selector, or stands in for it. */ \
    X(EDGE, 14) X(HISTORY, 15) X(LANDED, 16) X(CADENCE, 17)

/* What kept a state out. */
#define OBSTACLES(X) \
    X(CHOSEN, 0) X(REACTION, 1) X(COOLDOWN, 2) X(ALLOWANCE, 3) X(GATE, 4) X(TO, 5) X(CRISP, 6) X(DESIRE, 7) X(BIAS, 8) \
    X(ENTER, 9) X(EXIT, 10) X(TOP_K, 11) X(SCORE, 12) X(TIE, 13) X(WHIM, 14) \
    X(LEVEL, 15)    /* nothing but the reason of its level */ \
    X(LIMIT, 16) X(SQUAD_COOLDOWN, 17) X(USES, 18)

/* clang-format on */

#define REASON_CONSTANT(name, number) REASON_##name = (number),
typedef enum Reason {
    REASONS(REASON_CONSTANT)
} Reason;

#define OBSTACLE_CONSTANT(name, number) OBSTACLE_##name = (number),
typedef enum Obstacle {
    OBSTACLES(OBSTACLE_CONSTANT)
} Obstacle;

#endif
