/* Where a lane stands in its kernel, and which items are its share. */
#ifndef FERRY_DETAIL_SHARE_H
#define FERRY_DETAIL_SHARE_H

#include <ferry/detail/lanes.h>
#include <ferry/divide.h>

#define FERRY_WARP_LANE_COUNT (FERRY_WARP_THREADS * FERRY_SIMD_LANES)

FERRY_INLINE unsigned ferry_team_warps(void)
{
    return (unsigned)omp_get_num_threads() / FERRY_WARP_THREADS;
}

FERRY_INLINE unsigned ferry_warp_in_team(void)
{
    return (unsigned)omp_get_thread_num() / FERRY_WARP_THREADS;
}

/* A launch has under 2^31 lanes. */
FERRY_INLINE unsigned ferry_warp_number(void)
{
    return (unsigned)omp_get_team_num() * ferry_team_warps() + ferry_warp_in_team();
}

FERRY_INLINE unsigned ferry_warp_count(void)
{
    return (unsigned)omp_get_num_teams() * ferry_team_warps();
}

/* A count that was negative is none, as in an ordinary loop. */
FERRY_INLINE size_t ferry_count(size_t count)
{
    return count > PTRDIFF_MAX ? 0 : count;
}

typedef struct {
    size_t first, end, stride;
} ferry_share;

/* A warp's share of `count` items: interleaved with the others', or on a CPU one block. */
FERRY_INLINE ferry_share ferry_share_of(size_t count, unsigned warp, unsigned warps)
{
    ferry_share share = {warp * FERRY_WARP_LANE_COUNT, ferry_count(count),
                         warps * FERRY_WARP_LANE_COUNT};
    if (FERRY_NEIGHBOURS == 1) {
        const size_t block = ferry_divide_up(share.end, warps);
        share.first = warp * block;
        share.end = share.first + block < share.end ? share.first + block : share.end;
        share.stride = 1;
    }
    return share;
}

FERRY_INLINE ferry_share ferry_kernel_share(size_t count)
{
    return ferry_share_of(count, ferry_warp_number(), ferry_warp_count());
}

FERRY_INLINE ferry_share ferry_team_share(size_t count)
{
    return ferry_share_of(count, ferry_warp_in_team(), ferry_team_warps());
}

/* Within the lanes of a warp: one lane's part of a share, which is a variable. */
#define FERRY_EACH_IN_SHARE(number, share, lane) \
    for (size_t number = share.first + lane; number < share.end; number += share.stride)

/* With `steps` items a lane, FERRY_NEIGHBOURS lanes take a run of adjacent items, one each at a
 * step. This is the first item of the lane with that number. */
FERRY_INLINE size_t ferry_run_start(size_t lane, uint32_t steps)
{
    return (lane - lane % FERRY_NEIGHBOURS) * steps + lane % FERRY_NEIGHBOURS;
}

FERRY_INLINE uint32_t ferry_run_length(size_t left, uint32_t steps)
{
    const size_t whole = (left + FERRY_NEIGHBOURS - 1) / FERRY_NEIGHBOURS;
    return whole < steps ? (uint32_t)whole : steps;
}

// clang-format off
/* Within the lanes of a warp: the runs of ferry_lane, each of ferry_length items from ferry_next. A
 * lane stands in for those that the launch lacks. */
#define FERRY_EACH_RUN(count, steps)                                                     \
    for (size_t ferry_number = ferry_warp_number() * FERRY_WARP_LANE_COUNT + ferry_lane, \
         ferry_next;                                                                     \
         (ferry_next = ferry_run_start(ferry_number, steps)) < count;                    \
         ferry_number += ferry_warp_count() * FERRY_WARP_LANE_COUNT)                     \
    FERRY_LET(const uint32_t, ferry_length, ferry_run_length(count - ferry_next, steps))
// clang-format on

#endif
