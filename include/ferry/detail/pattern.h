/* The kernels of the patterns over boxes. */
#ifndef FERRY_DETAIL_PATTERN_H
#define FERRY_DETAIL_PATTERN_H

#include <ferry/detail/rows.h>
#include <ferry/mdrange.h>

// clang-format off
#define FERRY_WITH_RANGE(range)                                    \
    FERRY_LET(const ferry_mdrange *const, ferry_host_range, range) \
    FERRY_LET(const ferry_mdrange *, ferry_range, ferry_mdrange_on_device(ferry_host_range))

/* A body may load many values, as a stencil does. Two steps of that fill the registers. */
#define FERRY_BOX_KERNEL(point, rank, range, way, ...)                                            \
    FERRY_WITH_RANGE(range)                                                                       \
    FERRY_KERNEL(ferry_launch_box(ferry_host_range, way), is_device_ptr(ferry_range) __VA_ARGS__) \
    FERRY_GUARD_STACK(())                                                                         \
    FERRY_WALK_BOX(point, rank, way, WHOLE, 2, ())

#define FERRY_REDUCING_BOX_KERNEL(point, rank, range, way, form, reductions, ...)                \
    FERRY_WITH_RANGE(range)                                                                      \
    FERRY_REDUCING_KERNEL(ferry_launch_box(ferry_host_range, (way) | FERRY_READING), reductions, \
                          is_device_ptr(ferry_range) __VA_ARGS__)                                \
    FERRY_GUARD_STACK(reductions)                                                                \
    FERRY_WALK_BOX(point, rank, (way) | FERRY_READING, form, FERRY_TERM_BATCH, reductions)
// clang-format on

#if FERRY_IS_CPU_FORM
#include <ferry/detail/strands.h>
#else
#define FERRY_REDUCE_ITEMS(item, reductions) \
    FERRY_RUN_ITEMS(item, MASKED, FERRY_TERM_BATCH, reductions)
#endif

#if FERRY_SIMD_LANES == 64 && !FERRY_IS_NATIVE
#include <ferry/detail/lanes_innermost.h>
#endif

#endif
