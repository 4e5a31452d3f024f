/* The second tier: kernels, and the loops that deal items to their warps and lanes.
 *
 * A kernel is run by teams of warps of lanes. Under Clang on a GPU a lane is an OpenMP thread;
 * under GCC a warp is an OpenMP thread and its lanes are those of a `simd` loop; on a CPU a warp is
 * a thread with one lane. The macros below are the same program in all three, provided that a loop
 * over lanes changes no variable from outside it but through a reduction. */
#ifndef FERRY_LOOP_H
#define FERRY_LOOP_H

#include <ferry/detail/plan.h>
#include <ferry/reduce.h>

/* Of a warp. */
#define FERRY_LANES FERRY_WARP_LANE_COUNT

/* What a lane should load before it stores any, to keep memory busy. The same on host and device.
 */
#define FERRY_BYTES_IN_FLIGHT FERRY_LANE_BYTES

/* Has each team run the block that follows. The trailing arguments are clauses of `target`. */
#define FERRY_TEAMS(launch, ...) FERRY_WITH_LAUNCH(launch) FERRY_TARGET_TEAMS(__VA_ARGS__)

/* Within that block, has each thread of the team run the block that follows. */
#define FERRY_THREADS FERRY_TEAM_THREADS

/* Has every thread of every team run the block that follows. */
#define FERRY_KERNEL(launch, ...) \
    FERRY_REFUSE_PRIVATE(__VA_ARGS__) FERRY_TEAMS(launch, __VA_ARGS__) FERRY_THREADS

/* A FERRY_KERNEL whose block may call ferry_reduce with the names of the reductions. */
#define FERRY_REDUCE(launch, reductions, ...) \
    FERRY_REDUCING_KERNEL(launch, (reductions), __VA_ARGS__) FERRY_MAP(FERRY_HANDLE, (reductions))

/* Contributes a value, from any thread or lane and any number of times. */
#define ferry_reduce(name, value) ferry_reduce_at(name, value, SIZE_MAX)
#define ferry_reduce_at(name, value, where)                                                       \
    do {                                                                                          \
        const __typeof__(*name) ferry_value = (value);                                            \
        FERRY_OWN(ferry_lanes_##name) =                                                           \
            ferry_merge(ferry_kind_##name, FERRY_OWN(ferry_lanes_##name),                         \
                        FERRY_PARTIAL(ferry_kind_##name, __typeof__(*name), ferry_value, where)); \
    } while (0)

// clang-format off
/* Deals items [0, count) to the lanes of a kernel. On a GPU neighbouring lanes get neighbouring
 * items, so that their accesses coalesce. */
#define FERRY_EACH(item, count)                                                 \
    FERRY_LET(const ferry_share, ferry_share_##item, ferry_kernel_share(count)) \
    FERRY_WARP_LANES(ferry_lane)                                                \
    FERRY_EACH_IN_SHARE(ferry_next, ferry_share_##item, ferry_lane)             \
    FERRY_ITEM(size_t, item, ferry_next)

/* The same in the way of FERRY_FOR_EACH: a lane takes `steps` items at a time, whose loads can then
 * overlap. The runs of the body must be independent. */
#define FERRY_EACH_BATCHED(item, count, steps)               \
    FERRY_LET(const size_t, ferry_items, ferry_count(count)) \
    FERRY_LET(const uint32_t, ferry_steps, steps)            \
    FERRY_RUN_ITEMS(item, WHOLE, 4, ())

/* Deals items [0, count) to the warps of a kernel, the same number to each team; all lanes of a
 * warp get the same item. */
#define FERRY_EACH_WARP(item, count)                                                       \
    for (size_t ferry_end_##item = ferry_count(count),                                     \
                ferry_next_##item = ferry_warp_in_team() * (unsigned)omp_get_num_teams() + \
                                    (unsigned)omp_get_team_num();                          \
         ferry_next_##item < ferry_end_##item; ferry_next_##item += ferry_warp_count())    \
    FERRY_ITEM(size_t, item, ferry_next_##item)
// clang-format on

/* Has each lane of the warp run the body. */
#define FERRY_EACH_LANE(lane) FERRY_WARP_LANES(ferry_lane) FERRY_ITEM(unsigned, lane, ferry_lane)

// clang-format off
/* The same, and each destination, a variable, gets the total of the warp. All lanes must reach it. */
#define FERRY_EACH_LANE_REDUCE(lane, reductions) \
    FERRY_MAP(FERRY_TO_WARP, (reductions))       \
    FERRY_WARP_LANES(ferry_lane)                 \
    FERRY_MAP(FERRY_IN_LANE, (reductions))       \
    FERRY_TERMS((reductions), ferry_lane)        \
    FERRY_ITEM(unsigned, lane, ferry_lane)
// clang-format on

/* Outside a loop over lanes, true in one thread of each warp. */
FERRY_INLINE int ferry_leads_warp(void)
{
    return FERRY_THREAD_IN_WARP == 0;
}

#endif
