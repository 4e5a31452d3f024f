/* A trial gets as many lanes as it takes to fill the device, and each lane whole Philox blocks. */
#include "draws.h"
#include "factored.h"
#include "split.h"

#include <ferry/device.h>
#include <ferry/divide.h>

/* A lane has several draws in flight, so one such team keeps a multiprocessor busy. */
enum { TEAM_LANES = 512 };

/* About, on one core. */
enum { DRAW_NANOSECONDS = 3 };

/* A CPU draws trials side by side if it has a vector's worth, and they are shorter than that. */
enum { TRIAL_BATCH = 64, VECTOR_TRIALS = 16, VECTOR_DRAWS = 80 };

/* clang-format off */
#define SUM_FACTORS(results)                                                     \
    FERRY_SUM(double, ee, &(results)[0]) FERRY_SUM(double, es, &(results)[1]) \
    FERRY_SUM(double, ss, &(results)[2]) FERRY_SUM(double, dd, &(results)[3]) \
    FERRY_SUM(double, dr, &(results)[4]) FERRY_SUM(double, rr, &(results)[5])
/* clang-format on */

#define REDUCE_FACTORS(factors)              \
    do {                                     \
        ferry_reduce(ee, (factors).term[0]); \
        ferry_reduce(es, (factors).term[1]); \
        ferry_reduce(ss, (factors).term[2]); \
        ferry_reduce(dd, (factors).term[3]); \
        ferry_reduce(dr, (factors).term[4]); \
        ferry_reduce(rr, (factors).term[5]); \
    } while (0)

static size_t busy_warps(const bessel_problem *problem)
{
    const ferry_device *device = ferry_device_current();
    const size_t lanes = (size_t)device->processors * TEAM_LANES, resident = ferry_resident_lanes();
    const size_t warps = (lanes && lanes < resident ? lanes : resident) / ferry_warp_lanes();
    const double draws = (double)problem->trials * (double)problem->population;
    return ferry_useful_lanes(warps, draws * DRAW_NANOSECONDS);
}

/* Every team runs from start to end, so that all multiprocessors get the same work. */
static ferry_launch launch_for_warps(const bessel_problem *problem, size_t warps)
{
    const ferry_launch full = ferry_launch_warps(busy_warps(problem), TEAM_LANES);
    const ferry_launch needed = ferry_launch_warps(warps, TEAM_LANES);
    return (ferry_launch){warps < (size_t)full.teams ? (int)warps : full.teams, needed.threads};
}

static void TYPED(lane_per_trial)(const bessel_problem *problem, uint32_t steps)
{
    const size_t first_trial = problem->first_trial, trials = problem->trials;
    const size_t population = problem->population, sample_size = problem->sample_size;
    const uint64_t seed = problem->seed;
    bessel_trial *outcomes = ferry_buffer_device_pointer(problem->outcomes);
    ferry_reduction *reductions = problem->reductions;

    /* A pattern deals items in batches, too coarsely for items as long as these. */
    const size_t filled = trials / ferry_warp_lanes() + 1, busy = busy_warps(problem);
    const size_t warps = filled < busy ? filled : busy, share = ferry_divide_up(trials, warps);
    FERRY_REDUCE(launch_for_warps(problem, warps), SUM_FACTORS(reductions), is_device_ptr(outcomes))
        FERRY_EACH_WARP(warp, warps)
            FERRY_EACH_LANE(lane) {
                const size_t end = (warp + 1) * share < trials ? (warp + 1) * share : trials;
                bessel_factors sums = {{0}};
                for (size_t t = warp * share + lane; t < end; t += FERRY_LANES) {
                    const bessel_lane at = {seed, first_trial + t, population, sample_size, 0, 1};
                    const bessel_trial outcome =
                        bessel_outcome(bessel_draw_alone(at, steps), population, sample_size);
                    outcomes[t] = outcome;
                    sums = bessel_add_factors(sums, outcome, sample_size);
                }
                REDUCE_FACTORS(sums);
            }
}

/* The loops over a batch of trials are the ones that vectorise. */
static void TYPED(side_by_side)(const bessel_problem *problem, uint32_t steps)
{
    const size_t first_trial = problem->first_trial, trials = problem->trials;
    const uint32_t population = (uint32_t)problem->population;
    const uint32_t sample_size = (uint32_t)problem->sample_size;
    const uint64_t seed = problem->seed;
    bessel_trial *outcomes = ferry_buffer_device_pointer(problem->outcomes);
    ferry_reduction *reductions = problem->reductions;

    const size_t warps = busy_warps(problem), share = ferry_divide_up(trials, warps);
    FERRY_REDUCE(launch_for_warps(problem, warps), SUM_FACTORS(reductions), is_device_ptr(outcomes))
        FERRY_EACH_WARP(warp, warps) {
            const size_t end = (warp + 1) * share < trials ? (warp + 1) * share : trials;
            bessel_factors factors = {{0}};
            for (size_t first = warp * share; first < end; first += TRIAL_BATCH) {
                const size_t count = end - first < TRIAL_BATCH ? end - first : TRIAL_BATCH;
                real sum[TRIAL_BATCH] = {0}, squares[TRIAL_BATCH] = {0};
                real sample_sum[TRIAL_BATCH] = {0}, sample_squares[TRIAL_BATCH] = {0};
                for (uint32_t step = 0; step < steps; step++)
                    for (size_t t = 0; t < count; t++) {
                        const bessel_lane at = {seed, first_trial + first + t, 0, 0, 0, 1};
                        const bessel_sums sums = bessel_add_tested(
                            (bessel_sums){sum[t], squares[t], sample_sum[t], sample_squares[t]}, at,
                            0, step, population, sample_size);
                        sum[t] = sums.sum;
                        squares[t] = sums.squares;
                        sample_sum[t] = sums.sample_sum;
                        sample_squares[t] = sums.sample_squares;
                    }
                for (size_t t = 0; t < count; t++) {
                    const bessel_moments all = {sum[t], squares[t], sample_sum[t],
                                                sample_squares[t]};
                    const bessel_trial outcome = bessel_outcome(all, population, sample_size);
                    outcomes[first + t] = outcome;
                    factors = bessel_add_factors(factors, outcome, sample_size);
                }
            }
            if (ferry_leads_warp())
                REDUCE_FACTORS(factors);
        }
}

/* A warp's sum of steps [first, end) of a trial or, given `pieces`, of those pieces. */
FERRY_INLINE bessel_moments sum_in_warp(uint64_t seed, size_t trial, size_t population,
                                        size_t sample_size, const bessel_moments *pieces,
                                        uint32_t first, uint32_t end)
{
    bessel_moments all = {0, 0, 0, 0};
    FERRY_EACH_LANE_REDUCE(lane,
                           FERRY_SUM(double, sum, all.sum) FERRY_SUM(double, squares, all.squares)
                               FERRY_SUM(double, sample_sum, all.sample_sum)
                                   FERRY_SUM(double, sample_squares, all.sample_squares)) {
        const bessel_lane at = {seed, trial, population, sample_size, lane, FERRY_LANES};
        bessel_moments own = {0, 0, 0, 0};
        if (pieces) {
            FERRY_UNROLL(4)
            for (uint32_t piece = first + lane; piece < end; piece += FERRY_LANES) {
                const bessel_moments stored = pieces[piece];
                own = bessel_add(own, stored);
            }
        } else {
            own = bessel_draw(at, first, end);
        }
        sum += own.sum;
        squares += own.squares;
        sample_sum += own.sample_sum;
        sample_squares += own.sample_squares;
    }
    return all;
}

static void TYPED(warp_per_piece)(const bessel_problem *problem, bessel_split split)
{
    const size_t first_trial = problem->first_trial, count = problem->trials * split.warps;
    const size_t population = problem->population, sample_size = problem->sample_size;
    const uint64_t seed = problem->seed;
    const uint32_t warps = split.warps, steps = split.steps, piece_steps = split.piece_steps;
    bessel_moments *pieces = ferry_buffer_device_pointer(problem->pieces);

    FERRY_KERNEL(launch_for_warps(problem, count), is_device_ptr(pieces))
        FERRY_EACH_WARP(piece, count) {
            const uint32_t first = (uint32_t)piece % warps * piece_steps;
            const uint32_t end = steps - first < piece_steps ? steps : first + piece_steps;
            const bessel_moments moments = sum_in_warp(seed, first_trial + (uint32_t)piece / warps,
                                                       population, sample_size, NULL, first, end);
            if (ferry_leads_warp())
                pieces[piece] = moments;
        }
}

/* Draws each trial or, where it was split, adds up its pieces. */
static void TYPED(warp_per_trial)(const bessel_problem *problem, bessel_split split)
{
    const size_t first_trial = problem->first_trial, trials = problem->trials;
    const size_t population = problem->population, sample_size = problem->sample_size;
    const uint64_t seed = problem->seed;
    const uint32_t count = split.warps > 1 ? split.warps : split.steps;
    const bessel_moments *pieces =
        split.warps > 1 ? ferry_buffer_device_pointer(problem->pieces) : NULL;
    bessel_trial *outcomes = ferry_buffer_device_pointer(problem->outcomes);
    ferry_reduction *reductions = problem->reductions;

    FERRY_REDUCE(launch_for_warps(problem, trials), SUM_FACTORS(reductions),
                 is_device_ptr(outcomes, pieces)) {
        bessel_factors sums = {{0}};
        FERRY_EACH_WARP(t, trials) {
            const bessel_moments all = sum_in_warp(seed, first_trial + t, population, sample_size,
                                                   pieces ? pieces + t * count : NULL, 0, count);
            const bessel_trial outcome = bessel_outcome(all, population, sample_size);
            sums = bessel_add_factors(sums, outcome, sample_size);
            if (ferry_leads_warp())
                outcomes[t] = outcome;
        }
        if (ferry_leads_warp())
            REDUCE_FACTORS(sums);
    }
}

void TYPED(bessel_tuned)(bessel_problem *problem)
{
    const bessel_split split =
        bessel_choose_split(problem, busy_warps(problem), ferry_warp_lanes());
    if (split.warps > 1)
        TYPED(warp_per_piece)(problem, split);
    if (ferry_device_current()->kind != FERRY_GPU && split.warps <= 1 &&
        problem->population < VECTOR_DRAWS && problem->trials >= VECTOR_TRIALS)
        TYPED(side_by_side)(problem, (uint32_t)ferry_divide_up(problem->population, 4));
    else if (split.warps > 0)
        TYPED(warp_per_trial)(problem, split);
    else
        TYPED(lane_per_trial)(problem, split.steps);

    double totals[FACTORS];
    for (int i = 0; i < FACTORS; i++)
        totals[i] = ferry_reduction_result(&problem->reductions[i]);
    bessel_expand_curve(problem, totals);
}
