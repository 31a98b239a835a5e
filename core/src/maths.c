/* Each function moves its argument into a small interval, and sums the Taylor series there. */
#include "maths.h"

#define SIGN_BIT (UINT64_C(1) << 63)
#define FRACTION_BITS 52
#define EXPONENT_BIAS 1023

/* log(2) in two parts. The first has 40 bits, so its product with any exponent is exact. */
#define LOG_2_HEAD 0x1.62e42fefa2p-1
#define LOG_2_TAIL 0x1.9ef35793c7673p-41

/* A number with more bits than a double has: the sum of the two. */
typedef struct ExactSum {
    double head, tail;
} ExactSum;

static ExactSum add_exactly(double a, double b) {
    const double head = a + b;
    const double from_b = head - a;
    const double from_a = head - from_b;
    return (ExactSum){head, (a - from_a) + (b - from_b)};
}

/* terms[0] + terms[1] z + terms[2] z^2 ..., for an even `count`. Odd and even powers are summed side by side. */
TF_INLINE double series(const double *terms, int count, double z) {
    const double square = z * z;
    double even = terms[count - 2];
    double odd = terms[count - 1];
    for (int i = count - 4; i >= 0; i -= 2) {
        even = even * square + terms[i];
        odd = odd * square + terms[i + 1];
    }
    return even + odd * z;
}

#define SERIES(terms, z) series(terms, (int)(sizeof(terms) / sizeof((terms)[0])), z)

static bool is_nan(double x) {
    return (tf_bits(x) & ~SIGN_BIT) > tf_bits(TF_INFINITY);
}

static bool has_minus(double x) {
    return (tf_bits(x) & SIGN_BIT) != 0;
}

/* For exponents from -1022 to 1023. */
static double power_of_2(int32_t exponent) {
    return tf_from_bits((uint64_t)(exponent + EXPONENT_BIAS) << FRACTION_BITS);
}

/* ---- Logarithms and powers ------------------------------------------------------------------------------------ */

/* log(x * 2^shift), for a normal x above 0.
 * With x = (1 + f) 2^k and s = f / (2 + f), log(1 + f) = 2 (s + s^3/3 + s^5/5 ...). Since 2s = f - sf, the largest term
 * is f, which is exact. */
TF_INLINE double log_of_normal(double x, int32_t shift) {
    static const double terms[] = {2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11,
                                   2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21};
    /* The exponent turns over at the square root of 2, and not at 2, so that 1 + f is as near to 1 as it can be. */
    const uint64_t turn = tf_bits(1.0) - tf_bits(0.70710678118654752);
    const uint64_t exponent = (tf_bits(x) + turn) >> FRACTION_BITS;
    const double f = tf_from_bits(tf_bits(x) + tf_bits(1.0) - (exponent << FRACTION_BITS)) - 1.0;
    const double k = (double)((int32_t)exponent - EXPONENT_BIAS + shift);
    const double s = f / (2.0 + f);
    const double z = s * s;
    const double small = (k * LOG_2_TAIL - s * f) + (s * z) * SERIES(terms, z);
    return (k * LOG_2_HEAD + f) + small;
}

double tf_log(double x) {
    if (x >= DBL_MIN && x <= DBL_MAX) {
        return log_of_normal(x, 0);
    }
    if (x > DBL_MAX) {
        return x;
    }
    if (x > 0.0) {
        return log_of_normal(x * 0x1p54, -54);
    }
    return x == 0.0 ? -TF_INFINITY : TF_NAN;
}

/* exp(x) = 2^k exp(r), where r = x - k log(2) is at most 0.35 either way. */
double tf_exp(double x) {
    static const double terms[] = {1.0 / 2,       1.0 / 6,        1.0 / 24,        1.0 / 120,
                                   1.0 / 720,     1.0 / 5040,     1.0 / 40320,     1.0 / 362880,
                                   1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800};
    if (is_nan(x)) {
        return TF_NAN;
    }
    const double bounded = tf_clamp(x, -750.0, 750.0); /* far enough to give 0 and infinity */
    const double k = tf_floor(bounded * (1.0 / (LOG_2_HEAD + LOG_2_TAIL)) + 0.5);
    const double r = (bounded - k * LOG_2_HEAD) - k * LOG_2_TAIL;
    const double near_1 = 1.0 + (r + r * r * SERIES(terms, r));
    const int32_t half = (int32_t)k / 2; /* 2^k itself may not be a double */
    return near_1 * power_of_2(half) * power_of_2((int32_t)k - half);
}

double tf_pow(double x, double y) {
    if (y == 0.0 || x == 1.0) {
        return 1.0;
    }
    if (is_nan(x) || x < 0.0) {
        return TF_NAN;
    }
    const double base = tf_abs(x); /* -0 counts as 0 */
    if (y == 1.0) {
        return base;
    }
    if (y == 2.0) {
        return base * base;
    }
    if (y == 3.0) {
        return base * base * base;
    }
    return y == 0.5 ? tf_sqrt(base) : tf_exp(y * tf_log(base));
}

/* ---- Sine and cosine ------------------------------------------------------------------------------------------ */

#define LARGEST_EXACT_ANGLE 0x1p20

/* The remainder of a finite angle from 0 up, by long division. Each subtraction is exact, but 2 pi is rounded. */
static double within_one_turn(double angle) {
    const double turn = 2.0 * TF_PI;
    double turns = turn;
    while (turns <= 0.5 * angle) {
        turns *= 2.0;
    }
    while (angle >= turn) {
        angle -= angle >= turns ? turns : 0.0;
        turns *= 0.5;
    }
    return angle;
}

/* angle - quarters * pi / 2. The first three parts of pi / 2 have 32 bits each, so their products are exact. */
static ExactSum less_quarter_turns(double angle, double quarters) {
    const double first = angle - quarters * 0x1.921fb544p+0;
    const ExactSum second = add_exactly(first, -quarters * 0x1.0b4611a6p-34);
    const ExactSum third = add_exactly(second.head, -quarters * 0x1.3198a2ep-69);
    return (ExactSum){third.head, (second.tail + third.tail) - quarters * 0x1.b839a252049c1p-104};
}

/* These two are for angles of up to pi / 4 either way. */
static double sine_near_0(ExactSum angle) {
    static const double terms[] = {-1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
                                   -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000};
    const double z = angle.head * angle.head;
    return angle.head + (angle.head * z * SERIES(terms, z) + angle.tail * (1.0 - 0.5 * z));
}

static double cosine_near_0(ExactSum angle) {
    static const double terms[] = {1.0 / 24,        -1.0 / 720,         1.0 / 40320,          -1.0 / 3628800,
                                   1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000, -1.0 / 6402373705728000};
    const double z = angle.head * angle.head;
    return 1.0 - (0.5 * z - (z * z * SERIES(terms, z) - angle.head * angle.tail));
}

/* sin(angle + ahead * pi / 2), for an angle from 0 up. */
static double sine_ahead(double angle, uint32_t ahead) {
    if (!(angle <= DBL_MAX)) {
        return TF_NAN;
    }
    const double bounded = angle <= LARGEST_EXACT_ANGLE ? angle : within_one_turn(angle);
    const uint32_t quarters = (uint32_t)(bounded * (2.0 / TF_PI) + 0.5);
    const ExactSum rest = less_quarter_turns(bounded, (double)quarters);
    const uint32_t quadrant = (quarters + ahead) % 4;
    const double value = quadrant % 2 ? cosine_near_0(rest) : sine_near_0(rest);
    return quadrant < 2 ? value : -value;
}

double tf_sin(double x) {
    const uint32_t half_turn = 2;
    return sine_ahead(tf_abs(x), has_minus(x) ? half_turn : 0);
}

double tf_cos(double x) {
    return sine_ahead(tf_abs(x), 1);
}

/* ---- Arc tangent ---------------------------------------------------------------------------------------------- */

/* atan(n / 4). The last is an eighth of a turn. */
static const ExactSum ARCS[] = {
    {0.0, 0.0},
    {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
    {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
    {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
    {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55},
};

/* For t from 0 to 1. atan(t) = atan(c) + atan(u), where u = (t - c) / (1 + tc) is from -1/16 to 3/16. */
static ExactSum arc_tangent(double t) {
    static const double terms[] = {-1.0 / 3,  1.0 / 5,  -1.0 / 7,  1.0 / 9,  -1.0 / 11, 1.0 / 13,
                                   -1.0 / 15, 1.0 / 17, -1.0 / 19, 1.0 / 21, -1.0 / 23, 1.0 / 25};
    const int32_t n = (int32_t)(4.0 * t + 0.25);
    const double c = 0.25 * n;
    const double u = (t - c) / (1.0 + t * c);
    const double z = u * u;
    const ExactSum rough = add_exactly(ARCS[n].head, u);
    return (ExactSum){rough.head, rough.tail + (ARCS[n].tail + u * z * SERIES(terms, z))};
}

static ExactSum eighth_turns_less(double eighths, ExactSum angle) {
    const ExactSum rough = add_exactly(eighths * ARCS[4].head, -angle.head);
    return (ExactSum){rough.head, rough.tail + (eighths * ARCS[4].tail - angle.tail)};
}

double tf_atan2(double y, double x) {
    if (is_nan(x) || is_nan(y)) {
        return TF_NAN;
    }
    const double shorter = tf_min(tf_abs(x), tf_abs(y));
    const double longer = tf_max(tf_abs(x), tf_abs(y));
    const double if_equal = longer == 0.0 ? 0.0 : 1.0; /* two zeros and two infinities have no quotient */
    ExactSum angle = arc_tangent(shorter < longer ? shorter / longer : if_equal);
    if (tf_abs(y) > tf_abs(x)) {
        angle = eighth_turns_less(2.0, angle);
    }
    if (has_minus(x)) {
        angle = eighth_turns_less(4.0, angle);
    }
    const double size = angle.head + angle.tail;
    return has_minus(y) ? -size : size;
}
