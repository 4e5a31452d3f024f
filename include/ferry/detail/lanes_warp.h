/* Clang on an NVIDIA or AMD GPU, where the threads of a warp can exchange registers. */
#ifndef FERRY_DETAIL_LANES_WARP_H
#define FERRY_DETAIL_LANES_WARP_H

enum { FERRY_TEAM_SLOTS = 32 };

/* A variable between `teams` and `parallel` would slow the start of the kernel. */
FERRY_INLINE ferry_partial *ferry_kernel_slots(void)
{
    static __attribute__((address_space(3),
                          loader_uninitialized)) ferry_partial slots[FERRY_TEAM_SLOTS];
    return (ferry_partial *)slots;
}
#define FERRY_TEAM_THREADS FERRY_PRAGMA(omp parallel)
#define FERRY_KERNEL_SLOTS ferry_kernel_slots()

#define FERRY_NEIGHBOURS 256U

#if FERRY_USES_PTX

/* Hides a value from the optimiser. What depends on it stays in its loop, and out of registers. */
FERRY_INLINE unsigned ferry_opaque(unsigned value)
{
    __asm__ volatile("" : "+r"(value));
    return value;
}

/* A load cannot pass a store that may alias it, so a lane would have one step in flight. This
 * promises what `omp simd` does, that the steps are independent, and has LLVM interleave `batch` of
 * them: all their loads, and then all their stores. Vectors would only cost a GPU registers. */
#define FERRY_INTERLEAVE(batch, ...)                                                            \
    FERRY_PRAGMA(clang loop vectorize(assume_safety) vectorize_width(1) interleave_count(batch) \
                     __VA_ARGS__)

#define FERRY_EACH_STEP(step, steps, form, batch) FERRY_STEPS_##form(step, steps, batch)

// clang-format off
/* Whole batches, and then what is left a step at a time. */
#define FERRY_STEPS_WHOLE(step, steps, batch)                                         \
    for (int ferry_done = 0, ferry_end = (int)(steps), ferry_size;                    \
         ferry_size = ferry_may_batch && ferry_end - ferry_done >= batch ? batch : 1, \
         ferry_done < ferry_end; ferry_done += ferry_size)                            \
    FERRY_INTERLEAVE(batch, unroll(disable))                                          \
    for (int64_t ferry_slot = 0; ferry_slot < ferry_size; ferry_slot++)               \
    FERRY_LET(const int64_t, step, ferry_done + ferry_slot)

/* Each step of a batch has a mask, so none is left over. Where no store follows, ptxas would move
 * unmasked loads down to their uses. A masked one that only feeds a store does move down to it. */
#define FERRY_STEPS_MASKED(step, steps, batch)                                                   \
    for (int ferry_done = 0, ferry_end = (int)(steps), ferry_most = ferry_may_batch ? batch : 1; \
         ferry_done < ferry_end; ferry_done += ferry_most)                                       \
    FERRY_LET(const unsigned, ferry_size,                                                        \
              ferry_least(ferry_opaque(ferry_least(ferry_end - ferry_done, ferry_most)), batch)) \
    FERRY_LET(const int64_t, ferry_first_step, ferry_opaque(ferry_done))                         \
    FERRY_INTERLEAVE(batch, vectorize_predicate(enable))                                         \
    for (int64_t ferry_slot = 0; ferry_slot < ferry_size; ferry_slot++)                          \
    FERRY_LET(const int64_t, step, ferry_first_step + ferry_slot)

/* One loop over all, which LLVM unrolls further. It is slow to start, but then each address is an
 * addition away from the last. */
#define FERRY_STEPS_ROLLED(step, steps, batch)                                              \
    for (int ferry_done = 0, ferry_end = (int)(steps), ferry_stop;                          \
         ferry_stop = ferry_may_batch ? ferry_end : ferry_done + 1, ferry_done < ferry_end; \
         ferry_done = ferry_stop)                                                           \
    FERRY_INTERLEAVE(4, unroll_count(2))                                                    \
    for (int64_t step = ferry_done; step < ferry_stop; step++)
// clang-format on

#define ferry_least(a, b) __builtin_elementwise_min((unsigned)(a), (unsigned)(b))

/* LLVM lets the steps of a batch share what the body keeps on the stack, such as an array with a
 * run-time index, and the answer is then wrong (LLVM issue 179272). So a kernel with anything on
 * its stack takes a step at a time. To tell, a first pass puts a byte on the stack, which comes
 * after the body in the code and so in the frame, and sees whether the frame starts with it. The
 * jump past its declaration keeps it from sharing a slot. */
#define FERRY_STACK_IS_EMPTY                                           \
    __extension__({                                                    \
        uint64_t ferry_offset;                                         \
        switch (0) {                                                   \
            char ferry_last;                                           \
        default:                                                       \
            __asm__("cvta.to.local.u64 %0, %1; sub.u64 %0, %0, %%SPL;" \
                    : "=l"(ferry_offset)                               \
                    : "l"(&ferry_last));                               \
        }                                                              \
        ferry_offset == 0;                                             \
    })
// clang-format off
#define FERRY_BATCHED                                             \
    for (int ferry_pass = 0, ferry_may_batch = 0; ferry_pass < 2; \
         ferry_pass++, ferry_may_batch = FERRY_STACK_IS_EMPTY)    \
        FERRY_IF(pass, ferry_pass == 1)
// clang-format on

#define ferry_exchange_half(half, distance) __nvvm_shfl_sync_bfly_i32(~0U, half, distance, 31)

#else

#define ferry_opaque(value) (value)
#define FERRY_BATCHED
#define FERRY_EACH_STEP(step, steps, form, batch) \
    FERRY_UNROLL(8)                               \
    for (int step = 0, step##_end = (int)(steps); step < step##_end; step++)
#define ferry_exchange_half(half, distance)                                                      \
    __builtin_amdgcn_ds_bpermute(4 * ((omp_get_thread_num() % FERRY_WARP_THREADS) ^ (distance)), \
                                 half)

#endif

/* The word that the lane `distance` away, by exclusive or, passed. All lanes must call it. */
FERRY_INLINE uint64_t ferry_exchange(uint64_t word, int distance)
{
    const uint32_t low = (uint32_t)ferry_exchange_half((int)word, distance);
    const uint32_t high = (uint32_t)ferry_exchange_half((int)(word >> 32), distance);
    return (uint64_t)high << 32 | low;
}

FERRY_INLINE ferry_partial ferry_group_total(int kind, ferry_partial partial, unsigned lane,
                                             unsigned width)
{
    (void)lane;
    for (int distance = (int)width / 2; distance > 0; distance /= 2) {
        ferry_partial other = ferry_nothing();
        ferry_double_bits bits = {partial.sum};
        const int has_sum = ferry_is_real_sum(kind);
        other.word = bits.word = ferry_exchange(has_sum ? bits.word : partial.word, distance);
        other.sum = bits.real;
        if (kind & FERRY_LOCATED)
            other.where = ferry_exchange(partial.where, distance);
        partial = ferry_merge(kind, partial, other);
    }
    return partial;
}

#define ferry_warp_total(kind, partial) ferry_group_total(kind, partial, 0, FERRY_WARP_THREADS)

#endif
