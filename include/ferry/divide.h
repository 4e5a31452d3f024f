/* Division that rounds up, and division by a multiply and a shift: a GPU has no instruction that
 * divides integers. */
#ifndef FERRY_DIVIDE_H
#define FERRY_DIVIDE_H

#include <ferry/intrinsics.h>
#include <stddef.h>
#include <stdint.h>

FERRY_PURE size_t ferry_divide_up(size_t a, size_t b)
{
    return a / b + (a % b != 0); // NOLINT(clang-analyzer-core.DivideZero): b is a size of something
}

typedef struct {
    uint32_t value, multiplier, shift;
} ferry_divisor;

/* For a value from 1 to 2^31. With s = 31 + ceil(log2 d) and m = ceil(2^s / d), n / d equals
 * n * m >> s for all n < 2^31 (Granlund and Montgomery, 1994). */
static inline ferry_divisor ferry_divisor_of(uint32_t value)
{
    uint32_t shift = 31;
    while (UINT64_C(1) << (shift - 31) < value)
        shift++;
    const ferry_divisor divisor = {value, (uint32_t)(((UINT64_C(1) << shift) + value - 1) / value),
                                   shift};
    return divisor;
}

/* For a number under 2^31. */
FERRY_PURE uint32_t ferry_divide(uint32_t number, const ferry_divisor divisor)
{
    return (uint32_t)((uint64_t)number * divisor.multiplier >> divisor.shift);
}

#endif
