/* The arithmetic behind ferry/random.h. NVIDIA has instructions for it in single precision. All
 * else takes the series below: calls to libm would keep a CPU's loops from being vectorised, and
 * their arguments are known to be tame, so the series need no special cases. */
#ifndef FERRY_DETAIL_RANDOM_MATH_H
#define FERRY_DETAIL_RANDOM_MATH_H

#include <ferry/intrinsics.h>
#include <stdint.h>

typedef struct {
    double cosine, sine;
} ferry_direction;

typedef struct {
    float cosine, sine;
} ferry_directionf;

typedef struct {
    uint32_t high, low;
} ferry_product;

/* For NVIDIA, a product of 64-bit integers would cost an addition more than the two halves do. */
FERRY_PURE ferry_product ferry_multiply(uint32_t a, uint32_t b)
{
#if FERRY_USES_PTX
    const ferry_product product = {__nvvm_mulhi_ui(a, b), a * b};
#elif defined(__CUDA_ARCH__)
    const ferry_product product = {__umulhi(a, b), a * b};
#else
    const uint64_t whole = (uint64_t)a * b;
    const ferry_product product = {(uint32_t)(whole >> 32), (uint32_t)whole};
#endif
    return product;
}

/* With x = 2^exponent m and m within a factor sqrt(2) of 1, log m = 2 atanh((m - 1) / (m + 1)). */
FERRY_PURE double ferry_series_log(double x)
{
    const int64_t root_half = 0x3FE6A09E667F3BCD, binade = INT64_C(1) << 52;
    union {
        double value;
        int64_t bits;
    } m = {x};
    const int32_t exponent = (int32_t)((m.bits - root_half) >> 32) >> 20;
    m.bits -= exponent * binade;
    const double s = (m.value - 1) / (m.value + 1), q = s * s;
    const double tail = 2. / 11 + q * (2. / 13 + q * (2. / 15 + q * (2. / 17 + q * (2. / 19))));
    return exponent * 0.69314718055994531 +
           s * (2 + q * (2. / 3 + q * (2. / 5 + q * (2. / 7 + q * (2. / 9 + q * tail)))));
}

/* A word stands for the angle 2 pi (word + 1/2) / 2^32 - pi. This is its distance in words from the
 * nearest multiple of pi, and whether that multiple is 0. */
FERRY_PURE int32_t ferry_from_axis(uint32_t word)
{
    return (int32_t)(word << 1) >> 1;
}

FERRY_PURE int ferry_faces_right(uint32_t word)
{
    return (int32_t)(word + 0x40000000U) < 0;
}

/* Taylor's series, for angles up to a right one. */
FERRY_PURE ferry_direction ferry_word_direction(uint32_t word)
{
    const double x = (ferry_from_axis(word) + 0.5) * (2 * FERRY_PI * 0x1p-32), q = -x * x;
    double c = 1 / 479001600. +
               q * (1 / 87178291200. +
                    q * (1 / 20922789888000. + q * (1 / 6402373705728000. + q * 4.110317623e-19)));
    double s = 1 / 6227020800. +
               q * (1 / 1307674368000. +
                    q * (1 / 355687428096000. + q * (8.220635247e-18 + q * 1.957294106e-20)));
    c = 1 / 2. + q * (1 / 24. + q * (1 / 720. + q * (1 / 40320. + q * (1 / 3628800. + q * c))));
    s = 1 / 6. + q * (1 / 120. + q * (1 / 5040. + q * (1 / 362880. + q * (1 / 39916800. + q * s))));
    const double sign = ferry_faces_right(word) ? 1 : -1;
    const ferry_direction direction = {sign * (1 + q * c), sign * x * (1 + q * s)};
    return direction;
}

/* GCC compiles for host and device at once, and has 32 lanes for NVIDIA. */
#if FERRY_USES_PTX || defined(__CUDA_ARCH__) || FERRY_SIMD_LANES == 32

#if FERRY_USES_PTX
#define FERRY_QUICK_UNROLL 4
#else
#define FERRY_QUICK_UNROLL 8
#endif

/* The sine and cosine take [-pi, pi] and are within 2^-20 of the truth; the logarithm is within
 * 2^-22, relative where it exceeds 1. GCC and nvcc use the instructions under fast math. */
#if FERRY_USES_PTX
#define ferry_quick_log2f __nvvm_lg2_approx_ftz_f
#define ferry_quick_sqrtf __nvvm_sqrt_approx_ftz_f
#define ferry_quick_sinf __nvvm_sin_approx_ftz_f
#define ferry_quick_cosf __nvvm_cos_approx_ftz_f
#else
#define ferry_quick_log2f log2f
#define ferry_quick_sinf sinf
#if defined(__CUDACC__)
#define ferry_quick_sqrtf sqrtf
#define ferry_quick_cosf cosf
#else
/* GCC's root is the exact one, whose branches keep a lane's draws from overlapping. */
#define ferry_quick_sqrtf(x) exp2f(0.5F * log2f(x))
/* Ferry's flags hide cosf from GCC's optimiser, but sinf can still become an instruction. */
#define ferry_quick_cosf(x) sinf(1.57079633F - fabsf(x))
#endif
#endif

FERRY_PURE ferry_directionf ferry_word_directionf(uint32_t word)
{
    const float angle = (float)word * (float)(2 * FERRY_PI * 0x1p-32) - (float)FERRY_PI;
    const ferry_directionf direction = {ferry_quick_cosf(angle), ferry_quick_sinf(angle)};
    return direction;
}

#else

/* The series have enough to overlap, and Clang 19 never finishes linking eight copies for AMD. */
#define FERRY_QUICK_UNROLL 1

#define ferry_quick_sqrtf sqrtf

FERRY_PURE float ferry_quick_log2f(float x)
{
    const int32_t root_half = 0x3F3504F3, binade = 1 << 23;
    union {
        float value;
        int32_t bits;
    } m = {x};
    const int32_t exponent = (m.bits - root_half) >> 23;
    m.bits -= exponent * binade;
    const float s = (m.value - 1) / (m.value + 1), q = s * s;
    return (float)exponent +
           2.88539008F * s * (1 + q * (1.F / 3 + q * (1.F / 5 + q * (1.F / 7 + q * (1.F / 9)))));
}

FERRY_PURE ferry_directionf ferry_word_directionf(uint32_t word)
{
    const float x = (float)ferry_from_axis(word) * (float)(2 * FERRY_PI * 0x1p-32), q = -x * x;
    const float c = 1.F / 720 + q * (1.F / 40320 + q * (1.F / 3628800 + q * (1 / 479001600.F)));
    const float s = 1.F / 5040 + q * (1.F / 362880 + q * (1 / 39916800.F));
    const float sign = ferry_faces_right(word) ? 1 : -1;
    const ferry_directionf direction = {sign * (1 + q * (0.5F + q * (1.F / 24 + q * c))),
                                        sign * x * (1 + q * (1.F / 6 + q * (1.F / 120 + q * s)))};
    return direction;
}

#endif

#endif
