/// Every function here is a fixed sequence of IEEE operations in double precision, rounded once to
/// float. That is what makes the results the same everywhere.
#include <jounce/maths.h>

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static const double pi = 3.14159265358979323846;
static const double ln2 = 0.69314718055994530942;

/// Taylor series, good to 1e-13 within an eighth of a turn. Terms are summed in pairs, which a
/// processor can work on side by side.
static inline double sine_near_zero(double x) {
    double x2 = x * x;
    double x4 = x2 * x2;
    double first = x2 * (1.0 / 120) - 1.0 / 6;
    double second = x2 * (1.0 / 362880) - 1.0 / 5040;
    double third = x2 * (1.0 / 6227020800) - 1.0 / 39916800;
    return x + x * x2 * (first + x4 * (second + x4 * third));
}

static inline double cosine_near_zero(double x) {
    double x2 = x * x;
    double x4 = x2 * x2;
    double first = x2 * (1.0 / 24) - 1.0 / 2;
    double second = x2 * (1.0 / 40320) - 1.0 / 720;
    double third = x2 * (1.0 / 479001600) - 1.0 / 3628800;
    return 1 + x2 * (first + x4 * (second + x4 * third));
}

/// An angle as whole quarter turns, and the rest.
typedef struct Turn {
    uint32_t quarters;
    double rest;
} Turn;

/// Kept apart, or compilers would call `fmod` for every angle in order to spare a branch.
__attribute__((noinline, cold)) static double tame(double huge_angle) {
    return isfinite(huge_angle) ? fmod(huge_angle, 2 * pi) : NAN;
}

static inline Turn turn_of(double angle) {
    if (!(fabs(angle) <= 1e9)) angle = tame(angle);
    // Adding this rounds to a whole number, which is then the sum's lowest bits.
    const double rounder = 0x1.8p52;
    double sum = angle * (2 / pi) + rounder;
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    return (Turn){(uint32_t)bits, angle - (sum - rounder) * (pi / 2)};
}

/// The sine of the angle plus a number of quarter turns.
static inline double shifted_sine(Turn turn, uint32_t quarter_turns) {
    uint32_t quadrant = turn.quarters + quarter_turns;
    double value = (quadrant & 1) ? cosine_near_zero(turn.rest) : sine_near_zero(turn.rest);
    return (quadrant & 2) ? -value : value;
}

/// For a tangent from 0 to 1. Halving the angle twice brings it to where the series is quick.
static double arc_tangent(double tangent) {
    for (int i = 0; i < 2; i++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    double sum = 0;
    for (int term = 15; term >= 1; term -= 2)
        sum = 1.0 / term - tangent * tangent * sum;
    return 4 * tangent * sum;
}

static double angle_of(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    double across = fabs(x);
    double up = fabs(y);
    double angle = up == 0 ? 0 : pi / 4;
    if (up < across) angle = arc_tangent(up / across);
    if (up > across) angle = pi / 2 - arc_tangent(across / up);
    if (x < 0) angle = pi - angle;
    return y < 0 ? -angle : angle;
}

static double exponential(double x) {
    if (isnan(x)) return NAN;
    if (x > 700) return INFINITY;
    if (x < -700) return 0;
    double doublings = floor(x / ln2 + 0.5);
    double rest = x - doublings * ln2;
    double sum = 1;
    for (int term = 12; term >= 1; term--)
        sum = 1 + sum * rest / term;
    uint64_t bits = (uint64_t)(doublings + 1023) << 52;
    double power_of_two;
    memcpy(&power_of_two, &bits, sizeof bits);
    return sum * power_of_two;
}

/// The value must have come from a float, so that it is never subnormal as a double.
static double logarithm(double x) {
    if (isnan(x) || x < 0) return NAN;
    if (x == 0) return -INFINITY;
    if (isinf(x)) return x;
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int doublings = (int)(bits >> 52) - 1023;
    bits = (bits & 0xfffffffffffffULL) | (1023ULL << 52);
    double mantissa;
    memcpy(&mantissa, &bits, sizeof bits);
    if (mantissa > 1.4) {
        mantissa /= 2;
        doublings++;
    }
    double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int term = 17; term >= 1; term -= 2)
        sum = 1.0 / term + ratio * ratio * sum;
    return doublings * ln2 + 2 * ratio * sum;
}

/// The cosine for a sine, or the sine for a cosine.
static double complement(double x) {
    return fabs(x) >= 1 ? 0 : sqrt((1 - x) * (1 + x));
}

float jn_sqrt(float x) {
    return sqrtf(x);
}

float jn_sin(float angle) {
    return (float)shifted_sine(turn_of(angle), 0);
}

float jn_cos(float angle) {
    return (float)shifted_sine(turn_of(angle), 1);
}

float jn_tan(float angle) {
    Turn turn = turn_of(angle);
    return (float)(shifted_sine(turn, 0) / shifted_sine(turn, 1));
}

float jn_asin(float sine) {
    return (float)angle_of(sine, complement(sine));
}

float jn_acos(float cosine) {
    return (float)angle_of(complement(cosine), cosine);
}

float jn_atan2(float y, float x) {
    return (float)angle_of(y, x);
}

float jn_exp(float x) {
    return (float)exponential(x);
}

float jn_log(float x) {
    return (float)logarithm(x);
}

float jn_pow(float base, float exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (base < 0 && floorf(exponent) != exponent) return NAN;
    bool negative = base < 0 && fmodf(exponent, 2) != 0;
    double size = exponential(exponent * logarithm(fabsf(base)));
    return (float)(negative ? -size : size);
}

float jn_wrap_angle(float angle) {
    double wrapped = fmod(angle, 2 * pi);
    if (wrapped > pi) wrapped -= 2 * pi;
    if (wrapped < -pi) wrapped += 2 * pi;
    return (float)wrapped;
}
