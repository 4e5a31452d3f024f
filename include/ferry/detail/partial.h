/* The arithmetic of reductions. A kind is a constant, so only its own branch is compiled. */
#ifndef FERRY_DETAIL_PARTIAL_H
#define FERRY_DETAIL_PARTIAL_H

#include <ferry/intrinsics.h>
#include <float.h>
#include <stddef.h>
#include <stdint.h>

/* The flags of a kind. With neither of the first two it is a sum. */
enum { FERRY_LEAST = 1, FERRY_MOST = 2, FERRY_LOCATED = 4, FERRY_REAL = 8, FERRY_SIGNED = 16 };

#define FERRY_KIND(operation, type) \
    ((operation) | ((type)0.5 > 0 ? FERRY_REAL : (type) - 1 < 1 ? FERRY_SIGNED : 0))

/* A sum of floats or doubles is in `sum`, and one of integers in `word`. For a minimum or maximum,
 * `word` is a key that is larger the better the value and largest for a NaN. Comparing integers
 * gives the same result in any order and under any math flags. */
typedef struct {
    double sum;
    uint64_t word, where;
} ferry_partial;

typedef union {
    double real;
    uint64_t word;
} ferry_double_bits;

#define FERRY_SIGN_BIT (UINT64_C(1) << 63)

FERRY_INLINE int ferry_is_sum(int kind)
{
    return !(kind & (FERRY_LEAST | FERRY_MOST));
}

FERRY_INLINE int ferry_is_real_sum(int kind)
{
    return ferry_is_sum(kind) && kind & FERRY_REAL;
}

FERRY_INLINE ferry_partial ferry_nothing(void)
{
    const ferry_partial nothing = {0, 0, SIZE_MAX};
    return nothing;
}

/* Adding to minus zero needs no instruction. Fast math has no infinity. */
FERRY_INLINE double ferry_real_identity(int kind, size_t bytes)
{
    const double largest = bytes == sizeof(float) ? FLT_MAX : DBL_MAX;
#if !defined(__FINITE_MATH_ONLY__) || !__FINITE_MATH_ONLY__
    (void)largest;
    const double most = INFINITY;
#else
    const double most = largest;
#endif
    if (ferry_is_sum(kind))
        return -0.0;
    return kind & FERRY_LEAST ? most : -most;
}

FERRY_INLINE uint64_t ferry_integer_identity(int kind, size_t bytes)
{
    const uint64_t most = UINT64_MAX >> (64 - 8 * bytes + !!(kind & FERRY_SIGNED));
    if (kind & FERRY_LEAST)
        return most;
    return kind & FERRY_MOST && kind & FERRY_SIGNED ? ~most : 0;
}

#define FERRY_IDENTITY(kind, type)                                       \
    ((kind) & FERRY_REAL ? (type)ferry_real_identity(kind, sizeof(type)) \
                         : (type)ferry_integer_identity(kind, sizeof(type)))

/* The bits to invert between an integer and its word, either way. */
FERRY_INLINE uint64_t ferry_key_mask(int kind)
{
    const uint64_t sign = kind & FERRY_SIGNED && !ferry_is_sum(kind) ? FERRY_SIGN_BIT : 0;
    return kind & FERRY_LEAST ? ~sign : sign;
}

FERRY_INLINE uint64_t ferry_real_key(int kind, double value)
{
    const ferry_double_bits bits = {value};
    const uint64_t rising = bits.word & FERRY_SIGN_BIT ? ~bits.word : bits.word | FERRY_SIGN_BIT;
    const int is_nan = bits.word << 1 > UINT64_C(0x7FF) << 53;
    return is_nan ? UINT64_MAX : rising ^ ferry_key_mask(kind);
}

FERRY_INLINE ferry_partial ferry_partial_of(int kind, double real, uint64_t integer, size_t where)
{
    ferry_partial partial = {real, integer ^ ferry_key_mask(kind), where};
    if (kind & FERRY_REAL)
        partial.word = ferry_real_key(kind, real);
    return partial;
}

/* `value` is a plain variable or constant. One that is still the identity has no location. */
#define FERRY_PARTIAL(kind, type, value, where)                                          \
    ferry_partial_of(kind, (double)(value), (kind) & FERRY_REAL ? 0 : (uint64_t)(value), \
                     (value) == FERRY_IDENTITY(kind, type) ? SIZE_MAX : (where))

#define FERRY_START(kind, type) FERRY_PARTIAL(kind, type, FERRY_IDENTITY(kind, type), SIZE_MAX)

FERRY_INLINE ferry_partial ferry_merge(int kind, const ferry_partial a, const ferry_partial b)
{
    ferry_partial both = ferry_nothing();
    if (!ferry_is_sum(kind))
        both.word = a.word > b.word ? a.word : b.word;
    else if (kind & FERRY_REAL)
        both.sum = a.sum + b.sum;
    else
        both.word = a.word + b.word;
    if (kind & FERRY_LOCATED)
        both.where = a.word > b.word || (a.word == b.word && a.where < b.where) ? a.where : b.where;
    return both;
}

FERRY_INLINE uint64_t ferry_partial_integer(int kind, const ferry_partial partial)
{
    return partial.word ^ ferry_key_mask(kind);
}

FERRY_INLINE double ferry_partial_real(int kind, const ferry_partial partial)
{
    const uint64_t rising = ferry_partial_integer(kind, partial);
    ferry_double_bits bits = {0};
    bits.word = rising & FERRY_SIGN_BIT ? rising ^ FERRY_SIGN_BIT : ~rising;
    return ferry_is_sum(kind) ? partial.sum : bits.real;
}

#define FERRY_VALUE(kind, type, partial)                           \
    ((kind) & FERRY_REAL ? (type)ferry_partial_real(kind, partial) \
                         : (type)ferry_partial_integer(kind, partial))

#endif
