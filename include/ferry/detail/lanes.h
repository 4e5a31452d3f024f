// clang-format off
/* A kernel is run by teams of warps of lanes, and each way of running lanes has a file. It defines:
 *
 * FERRY_SIMD            `simd` where only that reaches the lanes
 * FERRY_TARGET_TEAMS    the directives that start ferry_teams teams of ferry_threads threads
 * FERRY_TEAM_THREADS    within them, has each thread of the team run a block
 * FERRY_KERNEL_SLOTS    there, FERRY_TEAM_SLOTS partial results, to combine those of the threads in
 * FERRY_WARP_LANES      has each lane of the warp run a block
 * FERRY_GUARD_STACK     starts the kernel of a pattern, whose lanes must not share local arrays
 * FERRY_ROOMY           starts a kernel that needs registers for many loads at once
 * FERRY_NEIGHBOURS      how many lanes must touch neighbouring items at once; 1 on a CPU
 * FERRY_BATCHED         stands around all the loops of a lane that has FERRY_EACH_STEP in them
 * FERRY_EACH_STEP       a lane's independent steps, about `batch` of them in flight at once.
 *                       lanes_warp.h explains the `form`
 * FERRY_LANE_BYTES      what a lane must have in flight to keep memory busy
 * FERRY_LANE_PARTIALS   declares a partial result for each lane; FERRY_OWN is the running lane's
 * ferry_warp_total      combines those of a warp, outside its lanes
 * ferry_group_total     combines those of `width` adjacent lanes, for the first of them
 *
 * Under Clang the host and the device take different forms, which must name the same variables from
 * outside the region, and in the same order: those become the kernel's arguments. */
// clang-format on
#ifndef FERRY_DETAIL_LANES_H
#define FERRY_DETAIL_LANES_H

#include <ferry/detail/partial.h>
#include <ferry/detail/registers.h>
#include <ferry/detail/scope.h>

/* LLVM would make the call even where its remainder is always 0. */
#if FERRY_IS_CPU_FORM
#define FERRY_THREAD_IN_WARP 0U
#else
#define FERRY_THREAD_IN_WARP ((unsigned)omp_get_thread_num() % FERRY_WARP_THREADS)
#endif

#if FERRY_SIMD_LANES > 1 && !FERRY_IS_NATIVE
#include <ferry/detail/lanes_simd.h>
#else

/* A lane is an OpenMP thread. The clauses go on `target` alone, which refuses a `reduction`. */
#define FERRY_SIMD
// clang-format off
#define FERRY_TARGET_TEAMS(...)          \
    FERRY_PRAGMA(omp target __VA_ARGS__) \
    FERRY_PRAGMA(omp teams num_teams(ferry_teams) thread_limit(ferry_threads))
// clang-format on
#define FERRY_WARP_LANES(lane) FERRY_LET(const unsigned, lane, FERRY_THREAD_IN_WARP)
#define FERRY_GUARD_STACK(reductions)
#define FERRY_ROOMY
#define FERRY_LANE_BYTES 16
#define FERRY_LANE_PARTIALS(name, start) ferry_partial name = start
#define FERRY_OWN(name) name

#if FERRY_WARP_THREADS > 1
#include <ferry/detail/lanes_warp.h>
#else
#include <ferry/detail/lanes_portable.h>
#endif

#endif

#ifndef FERRY_REQUIRE_LEVEL
#define FERRY_REQUIRE_LEVEL (void)0
#endif

#endif
