/* GCC on a GPU, where an OpenMP thread is a whole warp and only a `simd` loop reaches its lanes. */
#ifndef FERRY_DETAIL_LANES_SIMD_H
#define FERRY_DETAIL_LANES_SIMD_H

#define FERRY_SIMD simd

// clang-format off
/* `parallel` and a `thread_limit` on `teams` each call malloc on the GPU, where the teams queue for
 * it. So a team is one warp, and `distribute` only makes `simd` legal inside it. */
#define FERRY_TARGET_TEAMS(...)                          \
    FERRY_PRAGMA(omp target thread_limit(1) __VA_ARGS__) \
    FERRY_PRAGMA(omp teams num_teams(ferry_teams))
#define FERRY_TEAM_THREADS       \
    FERRY_PRAGMA(omp distribute) \
    for (int ferry_own_team = 0; ferry_own_team < omp_get_num_teams(); ferry_own_team++)
// clang-format on

enum { FERRY_TEAM_SLOTS = 1 };
#define FERRY_KERNEL_SLOTS NULL

/* At -O1 and -Og, GCC leaves even Ferry's own small arrays on the stack that the lanes of a warp
 * share. No macro tells those levels from the higher ones. But only these know the range of a
 * value by the time that they take an object's size, which is otherwise that of the larger. */
FERRY_INLINE int ferry_is_fully_optimised(void)
{
    const unsigned digit = ferry_hidden(0) % 10;
    return __builtin_object_size(digit * digit < 100 ? "" : "longer", 0) == 1;
}

/* At -Og the second tier's loops over a box hang on NVIDIA. Of the levels that optimise, only that
 * one never learns the range of a value. */
#if defined(__OPTIMIZE__) && FERRY_SIMD_LANES == 32
__attribute__((
    error("this loop over a box would hang under GCC at -Og; use -O0, or -O1 and above"))) void
ferry_refuse_level(void);

FERRY_INLINE void ferry_require_level(void)
{
    const unsigned digit = ferry_hidden(0) % 10;
    if (!__builtin_constant_p(digit * digit < 100))
        ferry_refuse_level();
}
#define FERRY_REQUIRE_LEVEL ferry_require_level()
#endif

/* Outside the loop over lanes, the first one stands for the warp. Where they would share variables
 * they take turns: a pattern finds that out with FERRY_GUARD_STACK. */
enum { ferry_simd_lane = 0, ferry_is_guarded = 0, ferry_guarded_lanes = 0 };
// clang-format off
#define FERRY_WARP_LANES(lane)                                                  \
    FERRY_LET(const unsigned, ferry_lanes_at_once,                              \
              ferry_is_guarded             ? ferry_guarded_lanes                \
              : ferry_is_fully_optimised() ? FERRY_SIMD_LANES : 1)              \
    for (unsigned ferry_turn = 0; ferry_turn < FERRY_SIMD_LANES;                \
         ferry_turn += ferry_lanes_at_once)                                     \
    FERRY_PRAGMA(omp simd)                                                      \
    for (unsigned ferry_simd_lane = ferry_turn;                                 \
         ferry_simd_lane < ferry_turn + ferry_lanes_at_once; ferry_simd_lane++) \
        FERRY_LET(const unsigned, lane, ferry_simd_lane)
// clang-format on

/* GCC leaves a body's array with a run-time index on the stack that the lanes of a warp share, and
 * the answer is then wrong. So lanes take turns if a pattern's kernel has more there than their
 * partial results. GCC lays out a frame by falling size, so one more byte marks its end. */
#define FERRY_PARTIAL_BYTES(...) +FERRY_SIMD_LANES * sizeof(ferry_partial)
// clang-format off
#define FERRY_GUARD_STACK(reductions)                                                              \
    FERRY_AROUND(end, (void)0, char ferry_end_of_frame)                                            \
    FERRY_LET(const unsigned, ferry_frame_bytes, ferry_hidden((uintptr_t)&ferry_end_of_frame) -    \
                                                 (unsigned)(uintptr_t)__builtin_frame_address(0))  \
    FERRY_LET(const int, ferry_is_guarded, 1)                                                      \
    FERRY_LET(const unsigned, ferry_guarded_lanes,                                                 \
              ferry_frame_bytes == 0 FERRY_MAP(FERRY_PARTIAL_BYTES, reductions) ? FERRY_SIMD_LANES \
                                                                                : 1)
// clang-format on
#define FERRY_NEIGHBOURS ((unsigned)FERRY_SIMD_LANES)

/* Few warps are resident, so each needs much in flight. No test stands between the copies of an
 * unrolled body, whose loads overlap unless it stores. */
#define FERRY_LANE_BYTES 128
#define FERRY_BATCHED
#define FERRY_EACH_STEP(step, steps, form, batch) FERRY_STEPS_##form(step, steps, batch)
// clang-format off
#define FERRY_STEPS_WHOLE(step, steps, batch) \
    FERRY_UNROLL(2 * batch)                   \
    for (int step = 0, step##_end = (int)(steps); step < step##_end; step++)

/* GCC would take the steps that are left over from 16 one at a time. Here they come in batches of
 * 8, 4 and 2, after the others. */
#define FERRY_STEPS_MASKED(step, steps, batch)                                                 \
    FERRY_UNROLL(4)                                                                            \
    for (int ferry_size = 16, ferry_done = 0, ferry_end = (int)(steps); ferry_size > 1;        \
         ferry_done += ferry_end & (ferry_size == 16 ? ~14 : ferry_size), ferry_size /= 2)     \
    FERRY_IF(batched, ferry_size == 16 || ferry_end & ferry_size)                              \
    FERRY_UNROLL(16)                                                                           \
    for (int ferry_slot = 0, ferry_slots = ferry_size == 16 ? ferry_end & ~14 : ferry_size;    \
         ferry_slot < ferry_slots; ferry_slot++)                                               \
    FERRY_LET(const int, step, ferry_done + ferry_slot)
// clang-format on
#define FERRY_STEPS_ROLLED FERRY_STEPS_MASKED
#define ferry_opaque(value) (value)

#define FERRY_ROOMY FERRY_LET(const int, ferry_claimed, ferry_claim_registers())

/* A lane's variables end with the `simd` loop, so it leaves its result on the stack of its warp. */
#define FERRY_LANE_PARTIALS(name, start) \
    ferry_partial name[FERRY_SIMD_LANES], *name##_filled FERRY_UNUSED = ferry_fill(name, start)
#define FERRY_OWN(name) name[ferry_simd_lane]

FERRY_INLINE ferry_partial *ferry_fill(ferry_partial *partials, const ferry_partial start)
{
#pragma omp simd
    for (unsigned lane = 0; lane < FERRY_SIMD_LANES; lane++)
        partials[lane] = start;
    return partials;
}

FERRY_INLINE ferry_partial ferry_group_total(int kind, const ferry_partial *partials, unsigned lane,
                                             unsigned width)
{
    ferry_partial total = partials[lane];
    for (unsigned other = 1; other < width && lane % width == 0; other++)
        total = ferry_merge(kind, total, partials[lane + other]);
    return total;
}

FERRY_INLINE ferry_partial ferry_warp_total(int kind, const ferry_partial *partials)
{
    if (!ferry_is_sum(kind))
        return ferry_group_total(kind, partials, 0, FERRY_SIMD_LANES);
    double sum = 0;
    uint64_t word = 0;
#pragma omp simd reduction(+ : sum, word)
    for (unsigned lane = 0; lane < FERRY_SIMD_LANES; lane++)
        if (kind & FERRY_REAL)
            sum += partials[lane].sum;
        else
            word += partials[lane].word;
    const ferry_partial total = {sum, word, SIZE_MAX};
    return total;
}

#endif
