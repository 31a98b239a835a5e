/* Functions of doubles that give the same bits on every platform. They use only + - * / and the square root, which IEEE
 * 754 defines exactly, so they hold as long as no multiply and add are fused. Each is within 2 ulp, unless it says
 * otherwise. */
#ifndef TFAAI_MATHS_H
#define TFAAI_MATHS_H

#include <stdint.h>

#include "platform.h"

#define TF_PI 3.14159265358979323846

/* On a tie, and if either is NaN, both give `a`. */
static inline double tf_min(double a, double b) {
    return b < a ? b : a;
}

static inline double tf_max(double a, double b) {
    return b > a ? b : a;
}

static inline double tf_clamp(double x, double low, double high) {
    return tf_min(tf_max(x, low), high);
}

static inline double tf_abs(double x) {
    return tf_from_bits(tf_bits(x) & (UINT64_MAX >> 1));
}

/* Adding 2^52 rounds to a whole number, and every double from there on is whole. It runs on vectors without SSE4. */
static inline double tf_floor(double x) {
    const double coarse = x < 0.0 ? -0x1p52 : 0x1p52;
    const double nearest = (x + coarse) - coarse;
    const double below = nearest > x ? nearest - 1.0 : nearest;
    return tf_abs(x) < 0x1p52 ? below : x;
}

double tf_log(double x);
double tf_exp(double x);
/* For x from 0 up, and NaN below. Within 2 + 3 |y log(x)| ulp. The powers 0, 0.5, 1 and 2 are correctly rounded. */
double tf_pow(double x, double y);
/* Within 2 ulp up to 2^20 either way. Beyond that, each is that of an angle within 1 ulp of x. */
double tf_sin(double x);
double tf_cos(double x);
double tf_atan2(double y, double x);

#endif
