/* What the loop macros ask of the host before a region. */
#ifndef FERRY_DETAIL_PLAN_H
#define FERRY_DETAIL_PLAN_H

#include <ferry/detail/accumulate.h>
#include <ferry/launch.h>

FERRY_BEGIN_C

/* Rounds a launch to whole warps and into the device's limits, and has the calling thread launch on
 * the open device. */
ferry_launch ferry_launch_ready(ferry_launch launch);

/* Cuts a launch down to about the teams that the device holds at once. */
ferry_launch ferry_launch_reducing(ferry_launch launch);

/* The terms of a reduction that a lane has in flight. */
#define FERRY_TERM_BATCH 8

typedef struct {
    ferry_launch launch;
    size_t count;
    uint32_t steps; /* the items that a lane takes at a time, or the rows that a warp does */
} ferry_plan;

ferry_plan ferry_plan_items(size_t count);
ferry_plan ferry_plan_terms(size_t count); /* items of a reduction */
ferry_plan ferry_plan_rows(size_t count);

// clang-format off
/* A region gets scalars as arguments, where it would have to map a struct. */
#define FERRY_WITH_LAUNCH(launch)                                          \
    FERRY_LET(const ferry_launch, ferry_shape, ferry_launch_ready(launch)) \
    FERRY_LET(const int, ferry_teams, ferry_shape.teams)                   \
    FERRY_LET(const int, ferry_threads, ferry_shape.threads)

#define FERRY_WITH_PLAN(plan)                                 \
    FERRY_LET(const ferry_plan, ferry_planned, plan)          \
    FERRY_LET(const size_t, ferry_items, ferry_planned.count) \
    FERRY_LET(const uint32_t, ferry_steps, ferry_planned.steps)
// clang-format on

#define FERRY_REFUSE_PRIVATE(...)                                                                 \
    FERRY_AROUND(clauses, (void)(ferry_has_private && ferry_refuse_private()),                    \
                 const int ferry_has_private = __builtin_strstr(" " #__VA_ARGS__, " private(") || \
                                               __builtin_strstr(#__VA_ARGS__, ")private("))

// clang-format off
/* Every thread runs the block, with ferry_lanes_name for each reduction. */
#define FERRY_REDUCING_KERNEL(launch, reductions, ...)                       \
    FERRY_REFUSE_PRIVATE(__VA_ARGS__)                                        \
    FERRY_MAP(FERRY_FIND_RESULT, reductions)                                 \
    FERRY_WITH_LAUNCH(ferry_launch_reducing(launch))                         \
    FERRY_TARGET_TEAMS(FERRY_MAP(FERRY_PASS_RESULT, reductions) __VA_ARGS__) \
    FERRY_TEAM_THREADS                                                       \
    FERRY_ROOMY                                                              \
    FERRY_MAP(FERRY_TO_RESULT, reductions)

/* Within a kernel that has ferry_items and ferry_steps. */
#define FERRY_RUN_ITEMS(item, form, batch, reductions)                          \
    FERRY_WARP_LANES(ferry_lane)                                                \
    FERRY_MAP(FERRY_IN_LANE, reductions)                                        \
    FERRY_BATCHED                                                               \
    FERRY_EACH_RUN(ferry_items, ferry_steps)                                    \
    FERRY_EACH_STEP(ferry_step, ferry_length, form, batch)                      \
    FERRY_TERMS(reductions, ferry_next + (size_t)ferry_step * FERRY_NEIGHBOURS) \
    FERRY_ITEM(size_t, item, ferry_where)
// clang-format on

FERRY_END_C

#endif
