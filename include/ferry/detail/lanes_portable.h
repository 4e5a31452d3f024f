/* Standard OpenMP alone, where a warp is one thread: a CPU, or a GPU on the portable path. */
#ifndef FERRY_DETAIL_LANES_PORTABLE_H
#define FERRY_DETAIL_LANES_PORTABLE_H

enum { FERRY_TEAM_SLOTS = 128 };

// clang-format off
#define FERRY_TEAM_THREADS                                                                 \
    FERRY_AROUND(slots, (void)0, ferry_partial ferry_slots[FERRY_TEAM_SLOTS] FERRY_UNUSED) \
    FERRY_PRAGMA(omp parallel)
// clang-format on
#define FERRY_KERNEL_SLOTS ferry_slots

#if FERRY_IS_PORTABLE
#define FERRY_NEIGHBOURS (omp_is_initial_device() ? 1U : 256U)
#else
#define FERRY_NEIGHBOURS 1U
#endif

/* LLVM would take four vectors at a time, and so leave rows of up to 31 points scalar. */
#if defined(__clang__) && FERRY_IS_CPU_FORM && defined(__AVX512F__)
#define FERRY_TWO_VECTORS FERRY_PRAGMA(clang loop interleave_count(2))
#else
#define FERRY_TWO_VECTORS
#endif

/* No `simd`, under which LLVM would let the steps share a local array of the body. Compilers
 * vectorise this loop where that is safe. */
#define FERRY_BATCHED
#define FERRY_EACH_STEP(step, steps, form, batch) \
    FERRY_TWO_VECTORS                             \
    for (__typeof__((steps) + 0) step = 0, step##_end = (steps); step < step##_end; step++)

#define ferry_opaque(value) (value)
#define ferry_warp_total(kind, partial) (partial)
#define ferry_group_total(kind, partial, lane, width) (partial)

#endif
