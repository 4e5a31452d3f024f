#include "loops.h"
#include "runtime/runtime.h"

#include <ferry/loop.h>
#include <limits.h>
#include <string.h>

enum {
    TEAM_LANES = 128,
    SMALLEST_TEAM_LANES = 32,
    WIDEST_WARP = 64,
    RUN_LANES = 256,        /* FERRY_NEIGHBOURS on a GPU whose lanes are threads */
    PROCESSOR_LANES = 2048, /* what a multiprocessor holds at once */
    /* Where the driver does not say, launches are sized for a large GPU. */
    ASSUMED_PROCESSORS = 128,
    /* libgomp gives each warp a 128 KiB stack, and keeps at most 128 MiB of them between launches.
     * With one more warp, every launch frees and allocates them all. */
    GCC_MAX_WARPS = 1024,
    GCC_LOOP_TEAM_WARPS = 16,
    GCC_BATCH = 16,
    GCC_MAX_STEPS = 128,
};

static int clamp(size_t value, int most)
{
    if (value < 1)
        return 1;
    return value < (size_t)most ? (int)value : most;
}

static bool on_gpu(void)
{
    const ferry_device *device = ferry_device_current();
    return device && device->kind == FERRY_GPU;
}

/* GCC's form of the loops has its lanes on the host too. */
bool ferry_has_lanes(void)
{
    return on_gpu() || FERRY_SIMD_LANES > 1;
}

static size_t warp_threads(void)
{
    return on_gpu() ? (size_t)ferry_device_current()->warp_threads : 1;
}

size_t ferry_warp_lanes(void)
{
    return warp_threads() * FERRY_SIMD_LANES;
}

/* libgomp makes a system call to count the cores, which takes as long as a small kernel. */
static size_t cpu_threads(void)
{
    static _Thread_local int cores;
    if (!cores)
        cores = omp_get_num_procs();
    return (size_t)clamp((size_t)omp_get_max_threads(), cores);
}

static size_t processors(void)
{
    if (!on_gpu())
        return cpu_threads();
    const int known = ferry_device_current()->processors;
    return known ? (size_t)known : ASSUMED_PROCESSORS;
}

size_t ferry_resident_lanes(void)
{
    if (!on_gpu())
        return processors() * FERRY_SIMD_LANES;
    return FERRY_SIMD_LANES > 1 ? GCC_MAX_WARPS * ferry_warp_lanes()
                                : processors() * PROCESSOR_LANES;
}

bool ferry_scratch_is_on_chip(void)
{
    return on_gpu() && FERRY_SIMD_LANES == 1;
}

/* On a CPU, one team: libgomp would run several one after another. */
static ferry_launch cpu_launch(size_t threads)
{
    return (ferry_launch){1, clamp(threads, (int)processors())};
}

/* A second thread saves half of the time, so each needs twice its own cost in work. */
size_t ferry_useful_lanes(size_t lanes, double nanoseconds)
{
    const double useful = 1 + nanoseconds / (2 * ferry_runtime.thread_nanoseconds);
    return !ferry_has_lanes() && nanoseconds > 0 && useful < (double)lanes ? (size_t)useful : lanes;
}

static size_t team_warps(size_t lanes)
{
    return FERRY_SIMD_LANES > 1
               ? 1
               : ferry_divide_up((size_t)clamp(lanes, FERRY_MAX_TEAM_LANES), ferry_warp_lanes());
}

ferry_launch ferry_launch_teams(size_t teams, size_t lanes)
{
    if (!ferry_has_lanes())
        return cpu_launch(lanes);
    const int threads = (int)(team_warps(lanes) * warp_threads());
    const int most = FERRY_SIMD_LANES > 1 ? (int)(ferry_resident_lanes() / ferry_warp_lanes())
                                          : INT_MAX / threads;
    return (ferry_launch){clamp(teams, most), threads};
}

ferry_launch ferry_launch_warps(size_t warps, size_t lanes)
{
    if (!ferry_has_lanes())
        return cpu_launch(warps);
    return ferry_launch_teams(ferry_divide_up(warps, team_warps(lanes)), lanes);
}

ferry_launch ferry_launch_lanes(size_t lanes, size_t team_lanes)
{
    return ferry_launch_warps(ferry_divide_up(lanes, ferry_warp_lanes()), team_lanes);
}

/* A short loop gets small teams, so that it reaches every multiprocessor. */
ferry_launch ferry_launch_each(size_t items)
{
    items = ferry_count(items);
    size_t team = TEAM_LANES;
    while (team > SMALLEST_TEAM_LANES && items < team * processors())
        team /= 2;
    return ferry_launch_lanes(items, team);
}

uint32_t ferry_lane_steps(size_t items, uint32_t most)
{
    if (!ferry_has_lanes())
        return (uint32_t)clamp(ferry_divide_up(items, processors()), 1 << 30);
    /* GCC's few lanes each go round many times, so the last round must be a small part. */
    const bool is_gcc = FERRY_SIMD_LANES > 1;
    const size_t each = items / ferry_resident_lanes();
    if (each < 2)
        return 1;
    uint32_t steps = is_gcc ? (uint32_t)clamp(each, GCC_BATCH) : 4;
    while (2 * steps <= (is_gcc ? GCC_MAX_STEPS : most) && 2 * steps * (is_gcc ? 8 : 2) <= each)
        steps *= 2;
    return steps;
}

bool ferry_has_batches(void)
{
    return warp_threads() > 1 && ferry_device_current()->is_nvidia;
}

uint32_t ferry_batch_steps(void)
{
    if (FERRY_SIMD_LANES > 1)
        return GCC_BATCH;
    return ferry_has_batches() ? FERRY_TERM_BATCH : 1;
}

/* With batches, one team on each multiprocessor, which the runtime cuts down to what the kernel's
 * registers allow. So all lanes run at once, on one stretch of memory, and leave few results. */
ferry_launch ferry_launch_terms(size_t lanes, size_t most)
{
    if (!ferry_has_batches())
        return ferry_launch_lanes(lanes, RUN_LANES);
    /* Slightly smaller teams may make the last round a full one. */
    const size_t each = ferry_divide_up(lanes, processors());
    const size_t rounds = ferry_divide_up(each, most);
    const ferry_launch launch =
        ferry_launch_lanes(lanes, rounds ? ferry_divide_up(each, rounds) : 1);
    return (ferry_launch){clamp((size_t)launch.teams, (int)processors()), launch.threads};
}

uint32_t ferry_term_steps(size_t terms, uint32_t most)
{
    if (!ferry_has_batches())
        return ferry_lane_steps(terms, most);
    const size_t each = ferry_divide_up(terms, processors() * FERRY_MAX_TEAM_LANES);
    uint32_t steps = (uint32_t)clamp(each, FERRY_TERM_BATCH);
    /* The last round must be a small part. */
    while (2 * steps <= most && 16 * (size_t)steps <= each)
        steps *= 2;
    return steps;
}

/* The lanes that a plan for items needs: whole runs of them. */
static size_t run_lanes(size_t count, uint32_t steps)
{
    const size_t neighbours =
        steps > 1 && ferry_has_lanes() && FERRY_SIMD_LANES == 1 ? RUN_LANES : ferry_warp_lanes();
    return ferry_divide_up(count, steps * neighbours) * neighbours;
}

ferry_plan ferry_plan_items(size_t count)
{
    count = ferry_count(count);
    const uint32_t steps = ferry_lane_steps(count, 8);
    return (ferry_plan){ferry_launch_each(run_lanes(count, steps)), count, steps};
}

ferry_plan ferry_plan_terms(size_t count)
{
    count = ferry_count(count);
    const uint32_t steps = ferry_term_steps(count, FERRY_TERM_BATCH);
    return (ferry_plan){ferry_launch_terms(run_lanes(count, steps), FERRY_MAX_TEAM_LANES), count,
                        steps};
}

/* A warp takes a row for every two lanes, or fewer while that leaves the device short of warps. A
 * CPU's threads take turns, which evens out long and short rows. */
ferry_plan ferry_plan_rows(size_t count)
{
    count = ferry_count(count);
    const size_t most = ferry_has_lanes() ? ferry_divide_up(ferry_warp_lanes(), 2) : 256;
    uint32_t steps = 1;
    while (steps < most && count / steps >= 4 * ferry_resident_lanes() / ferry_warp_lanes())
        steps *= 2;
    return (ferry_plan){ferry_launch_each(ferry_divide_up(count, steps) * ferry_warp_lanes()),
                        count, steps};
}

ferry_launch ferry_launch_for(size_t iterations)
{
    iterations = ferry_count(iterations);
    if (!on_gpu())
        return cpu_launch(iterations);
    if (FERRY_SIMD_LANES == 1) {
        const int steps = clamp(iterations / ferry_resident_lanes(), 8);
        return ferry_launch_each(ferry_divide_up(iterations, (size_t)steps));
    }
    /* GCC takes microseconds to start each team of a `parallel` loop: few and large ones. */
    const size_t teams = ferry_divide_up(iterations, GCC_LOOP_TEAM_WARPS * ferry_warp_lanes() * 64);
    return (ferry_launch){clamp(teams, GCC_MAX_WARPS / GCC_LOOP_TEAM_WARPS), GCC_LOOP_TEAM_WARPS};
}

ferry_launch ferry_launch_reducing(ferry_launch launch)
{
    const int threads = clamp(ferry_count((size_t)launch.threads), FERRY_MAX_TEAM_LANES);
    /* A CPU leaves a partial result for each thread. */
    const int most = clamp(ferry_resident_lanes() / (size_t)threads / FERRY_SIMD_LANES,
                           FERRY_MAX_PARTIALS / (on_gpu() ? 1 : threads));
    return (ferry_launch){launch.teams < most ? launch.teams : most, threads};
}

ferry_launch ferry_launch_ready(ferry_launch launch)
{
    ferry_device_enter();
    const size_t asked = (size_t)clamp(ferry_count((size_t)launch.threads),
                                       on_gpu() ? FERRY_MAX_TEAM_LANES : INT_MAX);
    /* With no device open, the region may still go to a GPU. */
    const bool is_unknown = !ferry_device_current() && strcmp(FERRY_LOOP_PATH, "warp") == 0;
    const size_t warp = is_unknown ? WIDEST_WARP : warp_threads();
    const int threads = (int)(ferry_divide_up(asked, warp) * warp);
    return (ferry_launch){
        clamp(ferry_count((size_t)launch.teams), INT_MAX / threads / FERRY_SIMD_LANES), threads};
}
