/* The patterns: a whole kernel in one macro and a body. Each picks its own launch. The trailing
 * arguments are clauses of `target`, such as FERRY_ON(stream). The runs of a body must be
 * independent of one another; reduce.h describes `reductions`. */
#ifndef FERRY_PATTERN_H
#define FERRY_PATTERN_H

#include <ferry/detail/pattern.h>

// clang-format off
/* For each size_t `item` in [0, count). */
#define FERRY_FOR_EACH(item, count, ...)            \
    FERRY_WITH_PLAN(ferry_plan_items(count))        \
    FERRY_KERNEL(ferry_planned.launch, __VA_ARGS__) \
    FERRY_GUARD_STACK(())                           \
    FERRY_RUN_ITEMS(item, WHOLE, 4, ())

#define FERRY_FOR_EACH_REDUCE(item, count, reductions, ...)                \
    FERRY_WITH_PLAN(ferry_plan_terms(count))                               \
    FERRY_REDUCING_KERNEL(ferry_planned.launch, (reductions), __VA_ARGS__) \
    FERRY_GUARD_STACK((reductions))                                        \
    FERRY_REDUCE_ITEMS(item, (reductions))

/* For each ferry_point of a range, neighbours in its `inner` order on neighbouring lanes. */
#define FERRY_FOR_BOX(point, rank, range, ...) FERRY_BOX_KERNEL(point, rank, range, 0, __VA_ARGS__)

#define FERRY_FOR_BOX_REDUCE(point, rank, range, reductions, ...) \
    FERRY_REDUCING_BOX_KERNEL(point, rank, range, 0, MASKED, (reductions), __VA_ARGS__)

/* The same points, a tile at a time: the tiles in the `outer` order, and their points in the
 * `inner`. On a GPU a team takes small tiles side by side. */
#define FERRY_FOR_TILES(point, rank, range, ...) \
    FERRY_BOX_KERNEL(point, rank, range, FERRY_TILED, __VA_ARGS__)

#define FERRY_FOR_TILES_REDUCE(point, rank, range, reductions, ...) \
    FERRY_REDUCING_BOX_KERNEL(point, rank, range, FERRY_TILED, ROLLED, (reductions), __VA_ARGS__)

/* For each `row` in [0, rows) and each `entry` in [starts[row], starts[row + 1]), with a few lanes
 * to a row. `starts` is read on the device. */
#define FERRY_FOR_ROWS(row, rows, entry, starts, ...) \
    FERRY_FOR_ROWS_REDUCE(row, rows, entry, starts, , __VA_ARGS__)

/* Each destination, such as y[row], gets the total of its row. */
#define FERRY_FOR_ROWS_REDUCE(row, rows, entry, starts, reductions, ...) \
    FERRY_WITH_PLAN(ferry_plan_rows(rows))                               \
    FERRY_KERNEL(ferry_planned.launch, __VA_ARGS__)                      \
    FERRY_GUARD_STACK((reductions))                                      \
    FERRY_RUN_ROWS(row, entry, starts, (reductions))

/* Runs the ordinary `for` that follows, of about `iterations` iterations. This one takes any clause
 * of `target teams distribute parallel for`. */
#define FERRY_FOR(iterations, ...)                                   \
    FERRY_WITH_LAUNCH(ferry_launch_for(iterations))                  \
    FERRY_PRAGMA(omp target teams distribute parallel for FERRY_SIMD \
                 num_teams(ferry_teams) thread_limit(ferry_threads) __VA_ARGS__)
// clang-format on

#endif
