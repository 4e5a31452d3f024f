/* NVIDIA's assembler gives a function the registers that its fullest spot needs, and to stay within
 * those it moves each load down to its use. A kernel that must have many loads in flight therefore
 * gets such a spot, which never runs. */
#ifndef FERRY_DETAIL_REGISTERS_H
#define FERRY_DETAIL_REGISTERS_H

#include <ferry/intrinsics.h>
#include <stdint.h>

/* Under Clang that comes to 80 registers, with which a team can have FERRY_ROOMY_LANES. */
enum { FERRY_CLAIMED_WORDS = FERRY_SIMD_LANES > 1 ? 40 : 36, FERRY_ROOMY_LANES = 768 };

#if FERRY_USES_PTX || (FERRY_SIMD_LANES > 1 && !FERRY_IS_NATIVE)
/* The value, which the optimiser then knows nothing about. */
FERRY_INLINE unsigned ferry_hidden(uintptr_t value)
{
    unsigned low = (unsigned)value;
    __asm__("" : "+r"(low));
    return low;
}
#endif

#if FERRY_USES_PTX || (FERRY_SIMD_LANES == 32 && !FERRY_IS_NATIVE)
FERRY_INLINE int ferry_claim_registers(void)
{
    const uintptr_t never = ferry_hidden((uintptr_t)omp_get_num_threads()) >> 30;
    if (__builtin_expect(!never, 1))
        return 0;
    uintptr_t held[FERRY_CLAIMED_WORDS];
    FERRY_UNROLL(FERRY_CLAIMED_WORDS)
    for (int i = 0; i < FERRY_CLAIMED_WORDS; i++)
        held[i] = ((const volatile uintptr_t *)never)[i];
    FERRY_UNROLL(FERRY_CLAIMED_WORDS)
    for (int i = 0; i < FERRY_CLAIMED_WORDS; i++)
        ((volatile uintptr_t *)held[0])[i] = held[FERRY_CLAIMED_WORDS - 1 - i];
    return 0;
}
#else
#define ferry_claim_registers() 0
#endif

#endif
