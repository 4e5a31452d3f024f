/* The loop over rows of uneven length. */
#ifndef FERRY_DETAIL_ROWS_H
#define FERRY_DETAIL_ROWS_H

#include <ferry/loop.h>

#if FERRY_IS_CPU_FORM

/* The work in the rows before `row`. Starting a row costs about as much as two entries do. */
#define FERRY_WORK_BEFORE(starts, row) ((size_t)((starts)[row] - (starts)[0]) + 2 * (row))

/* The row at which a thread's equal part of the work starts. */
#define FERRY_FIRST_ROW(starts, thread)                                                       \
    __extension__({                                                                           \
        size_t ferry_high = ferry_items;                                                      \
        size_t ferry_low = (thread) < ferry_warp_count() ? 0 : ferry_high;                    \
        const size_t ferry_work = ferry_high ? FERRY_WORK_BEFORE(starts, ferry_high) : 0;     \
        const size_t ferry_goal = ferry_divide_up(ferry_work, ferry_warp_count()) * (thread); \
        while (ferry_low < ferry_high) {                                                      \
            const size_t ferry_middle = (ferry_low + ferry_high) / 2;                         \
            if (FERRY_WORK_BEFORE(starts, ferry_middle) < ferry_goal)                         \
                ferry_low = ferry_middle + 1;                                                 \
            else                                                                              \
                ferry_high = ferry_middle;                                                    \
        }                                                                                     \
        ferry_low;                                                                            \
    })

// clang-format off
/* A thread takes one stretch of rows. It names ferry_steps only for the reason in lanes.h. */
#define FERRY_RUN_ROWS(row, entry, starts, reductions)                                         \
    for (size_t ferry_row = ((void)ferry_steps, FERRY_FIRST_ROW(starts, ferry_warp_number())), \
                ferry_end = FERRY_FIRST_ROW(starts, ferry_warp_number() + 1);                  \
         ferry_row < ferry_end; ferry_row++)                                                   \
    FERRY_LET(const size_t, row, ferry_row)                                                    \
    FERRY_MAP(FERRY_TO_WARP, reductions)                                                       \
    FERRY_MAP(FERRY_IN_LANE, reductions)                                                       \
    for (int64_t ferry_next = (int64_t)(starts)[row], ferry_stop = (int64_t)(starts)[row + 1]; \
         ferry_next < ferry_stop; ferry_next++)                                                \
    FERRY_TERMS(reductions, (size_t)ferry_next)                                                \
    FERRY_ITEM(size_t, entry, ferry_where)
// clang-format on

#else

/* The lanes of a row, as a power of two: enough that none is left over, and that each has up to 8
 * entries of an average row. Each warp chooses for its own rows. */
FERRY_INLINE unsigned ferry_row_shift(unsigned rows, size_t entries)
{
    const unsigned wanted =
        entries < 8 * FERRY_LANES * (size_t)rows ? (unsigned)(entries + 7) / 8 : FERRY_LANES * rows;
    unsigned shift = 0;
    FERRY_UNROLL(6)
    for (unsigned lanes = 1; lanes < FERRY_LANES; lanes *= 2)
        shift += rows * lanes < (wanted > FERRY_LANES ? wanted : FERRY_LANES);
    return shift;
}

/* A long row gets a whole warp, so a lane of a GPU never has 2^31 entries. */
FERRY_INLINE size_t ferry_row_steps(size_t first, size_t end, unsigned shift)
{
    return ferry_count(end - first + (1U << shift) - 1) >> shift;
}

#define FERRY_IN_ROW(kind, type, name, destination) FERRY_IN_WARP(kind, type, name, (void)0)
#define FERRY_TO_ROW(kind, type, name, destination)                                     \
    {                                                                                   \
        const ferry_partial ferry_total =                                               \
            ferry_group_total(kind, ferry_lanes_##name, ferry_lane, 1U << ferry_shift); \
        if (ferry_has_row && ferry_place == 0)                                          \
            FERRY_ASSIGN(kind, type, destination, ferry_total);                         \
    }

// clang-format off
/* Within a kernel that has FERRY_WITH_PLAN. A warp takes ferry_steps rows, in groups that fill its
 * lanes. */
#define FERRY_EACH_GROUP_OF_ROWS(starts)                                                      \
    for (size_t ferry_first = (size_t)ferry_warp_number() * ferry_steps;                      \
         ferry_first < ferry_items; ferry_first += (size_t)ferry_warp_count() * ferry_steps)  \
    FERRY_LET(const unsigned, ferry_rows,                                                     \
              ferry_items - ferry_first < ferry_steps ? (unsigned)(ferry_items - ferry_first) \
                                                      : ferry_steps)                          \
    FERRY_LET(const size_t, ferry_entries,                                                    \
              (size_t)((starts)[ferry_first + ferry_rows] - (starts)[ferry_first]))           \
    FERRY_LET(const unsigned, ferry_shift, ferry_row_shift(ferry_rows, ferry_entries))        \
    for (unsigned ferry_group = 0; ferry_group < ferry_rows;                                  \
         ferry_group += FERRY_LANES >> ferry_shift)

/* The lanes go over each group twice: for the entries, and then for the totals. */
#define FERRY_RUN_ROWS(row, entry, starts, reductions)                                             \
    FERRY_BATCHED                                                                                  \
    FERRY_EACH_GROUP_OF_ROWS(starts)                                                               \
    FERRY_MAP(FERRY_IN_ROW, reductions)                                                            \
    for (int ferry_is_summed = 0; ferry_is_summed < 2; ferry_is_summed++)                          \
    FERRY_WARP_LANES(ferry_lane)                                                                   \
    FERRY_LET(const size_t, row, ferry_first + (ferry_group + (ferry_lane >> ferry_shift)))        \
    FERRY_LET(const int, ferry_has_row, ferry_group + (ferry_lane >> ferry_shift) < ferry_rows)    \
    FERRY_LET(const unsigned, ferry_place, ferry_lane & ((1U << ferry_shift) - 1))                 \
    if (ferry_is_summed) {                                                                         \
        FERRY_MAP(FERRY_TO_ROW, reductions)                                                        \
    } else                                                                                         \
    FERRY_IF(row, ferry_has_row)                                                                   \
    FERRY_MAP(FERRY_IN_LANE, reductions)                                                           \
    FERRY_LET(const size_t, ferry_next, (size_t)(starts)[row] + ferry_place)                       \
    FERRY_EACH_STEP(ferry_step,                                                                    \
                    ferry_row_steps(ferry_next, (size_t)(starts)[row + 1], ferry_shift), WHOLE, 2) \
    FERRY_TERMS(reductions, ferry_next + ((size_t)ferry_step << ferry_shift))                      \
    FERRY_ITEM(size_t, entry, ferry_where)
// clang-format on

#endif

#endif
