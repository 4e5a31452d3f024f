/* The way of a value from a loop's body to its result. Each reduction is a (kind, type, name,
 * destination), and the macros with those parameters are for FERRY_MAP. From the inside out:
 *
 *     name               the term of one item, which starts at the identity
 *     ferry_own_name     the terms of a lane, in registers
 *     ferry_lanes_name   those of each lane of a warp
 *     the destination    a variable that gets a total, or a result that gets each team's */
#ifndef FERRY_DETAIL_ACCUMULATE_H
#define FERRY_DETAIL_ACCUMULATE_H

#include <ferry/buffer.h>
#include <ferry/detail/share.h>

FERRY_BEGIN_C

enum { FERRY_MAX_PARTIALS = 2048 };

/* In host memory that the device writes to, so no transfer follows the kernel. */
typedef struct ferry_reduction {
    ferry_buffer *memory;
    int kind, partials;
    ferry_double_bits value[FERRY_MAX_PARTIALS];
    uint64_t where[FERRY_MAX_PARTIALS];
} ferry_reduction;

ferry_reduction *ferry_reduction_on_device(ferry_reduction *reduction);

/* Combines one partial result of each warp of a team, and gives it to every thread. */
FERRY_INLINE ferry_partial ferry_team_total(ferry_partial *slots, int kind, const ferry_partial own)
{
    const unsigned warps = ferry_team_warps(), lane = FERRY_THREAD_IN_WARP;
    if (FERRY_TEAM_SLOTS == 1 || warps == 1)
        return own;
    ferry_partial total = ferry_nothing();
    for (unsigned first = 0; first < warps; first += FERRY_TEAM_SLOTS) {
        if (lane == 0 && ferry_warp_in_team() - first < FERRY_TEAM_SLOTS)
            slots[ferry_warp_in_team() - first] = own;
#pragma omp barrier
        for (unsigned s = lane; s < FERRY_TEAM_SLOTS && first + s < warps;
             s += FERRY_WARP_THREADS) {
            const ferry_partial other = slots[s];
            total = ferry_merge(kind, total, other);
        }
#pragma omp barrier
    }
#if FERRY_WARP_THREADS > 1
    total = ferry_warp_total(kind, total);
#endif
    return total;
}

/* Takes a warp's total. A GPU leaves one partial result for each team. A CPU leaves one for each
 * thread, since a barrier can put them to sleep. */
FERRY_INLINE void ferry_contribute(ferry_reduction *result, ferry_partial *slots, int kind,
                                   const ferry_partial own)
{
    const int by_team = FERRY_NEIGHBOURS > 1;
    const ferry_partial total = by_team ? ferry_team_total(slots, kind, own) : own;
    const unsigned place = by_team ? (unsigned)omp_get_team_num() : ferry_warp_number();
    if (by_team && omp_get_thread_num() != 0)
        return;
    if (ferry_is_real_sum(kind))
        result->value[place].real = total.sum;
    else
        result->value[place].word = total.word;
    if (kind & FERRY_LOCATED)
        result->where[place] = total.where;
    if (place == 0) {
        result->kind = kind;
        result->partials = by_team ? omp_get_num_teams() : (int)ferry_warp_count();
    }
}

// clang-format off
/* Within a scope that has ferry_where. */
#define FERRY_TERM(kind, type, name, destination)                                              \
    FERRY_AROUND(term_##name,                                                                  \
                 ferry_own_##name = ferry_merge(kind, ferry_own_##name,                        \
                                                FERRY_PARTIAL(kind, type, name, ferry_where)), \
                 type name = FERRY_IDENTITY(kind, type))
// clang-format on
#define FERRY_TERMS(reductions, where) \
    FERRY_LET(const size_t, ferry_where, where) FERRY_MAP(FERRY_TERM, reductions)

#define FERRY_IN_LANE(kind, type, name, destination)                           \
    FERRY_AROUND(own_##name, FERRY_OWN(ferry_lanes_##name) = ferry_own_##name, \
                 ferry_partial ferry_own_##name = FERRY_START(kind, type))

#define FERRY_IN_WARP(kind, type, name, after) \
    FERRY_AROUND(lanes_##name, after,          \
                 FERRY_LANE_PARTIALS(ferry_lanes_##name, FERRY_START(kind, type)))

#define FERRY_ASSIGN(kind, type, destination, total) (destination) = FERRY_VALUE(kind, type, total)

// clang-format off
#define FERRY_TO_WARP(kind, type, name, destination)    \
    FERRY_IN_WARP(kind, type, name,                     \
                  FERRY_ASSIGN(kind, type, destination, \
                  ferry_warp_total(kind, ferry_lanes_##name)))

#define FERRY_TO_TEAM(kind, type, name, destination)                      \
    FERRY_IN_WARP(kind, type, name,                                       \
                  FERRY_ASSIGN(kind, type, destination,                   \
                               ferry_team_total(FERRY_KERNEL_SLOTS, kind, \
                                                ferry_warp_total(kind, ferry_lanes_##name))))
// clang-format on

#define FERRY_TO_RESULT(kind, type, name, destination)                            \
    FERRY_IN_WARP(kind, type, name,                                               \
                  ferry_contribute(ferry_result_##name, FERRY_KERNEL_SLOTS, kind, \
                                   ferry_warp_total(kind, ferry_lanes_##name)))

/* On the host. A device pointer spares the runtime a look-up. */
#define FERRY_FIND_RESULT(kind, type, name, destination) \
    FERRY_LET(ferry_reduction *, ferry_result_##name, ferry_reduction_on_device(destination))
#define FERRY_PASS_RESULT(kind, type, name, destination) is_device_ptr(ferry_result_##name)

/* For ferry_reduce. The name itself only carries the type, so that `name += x` does not compile. */
#define FERRY_HANDLE(kind, type, name, destination) \
    FERRY_LET(const int, ferry_kind_##name, kind) FERRY_LET(type *const, name, NULL)

FERRY_END_C

#endif
