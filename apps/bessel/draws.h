/* One lane's share of a trial, for `tuned` and `cuda`. A trial is drawn in steps, in each of which
 * the lanes that share it take a Philox block of four draws apiece. */
#ifndef BESSEL_DRAWS_H
#define BESSEL_DRAWS_H

#include "bessel.h"

#include <bench/real.h>

#if PRECISION == 32
typedef ferry_float4 real4;
#define BLOCKS_IN_FLIGHT FERRY_NORMALSF_UNROLL
#else
typedef ferry_double4 real4;
#define BLOCKS_IN_FLIGHT 1 /* its series have enough to overlap, and use the registers up */
#endif

enum { SHORT_TRIAL_DRAWS = 40 };

typedef struct {
    uint64_t seed;
    size_t trial, population, sample_size;
    uint32_t lane, lanes;
} bessel_lane;

FERRY_PURE real4 draw_block(const bessel_lane at, uint32_t step)
{
    const uint32_t block = step * at.lanes + at.lane;
    return REAL_MATH(ferry_bits_to_normals)(ferry_random_bits(at.seed, at.trial, block));
}

/* Steps that lie wholly inside the sample, or wholly after it: nearly all the time goes here. */
FERRY_PURE bessel_moments draw_whole_steps(const bessel_lane at, uint32_t first, uint32_t count,
                                           int is_sample)
{
    real sums[2] = {0}, squares[2] = {0}; /* two chains, which need not wait for each other */
    FERRY_UNROLL(BLOCKS_IN_FLIGHT)
    for (uint32_t step = 0; step < count; step++) {
        const real4 z = draw_block(at, first + step);
        FERRY_UNROLL(4)
        for (int i = 0; i < 4; i++) {
            sums[i % 2] += z.value[i];
            squares[i % 2] += z.value[i] * z.value[i];
        }
    }
    const double wide_sum = sums[0] + sums[1], wide_squares = squares[0] + squares[1];
    const bessel_moments moments = {wide_sum, wide_squares, is_sample ? wide_sum : 0,
                                    is_sample ? wide_squares : 0};
    return moments;
}

/* bessel_moments, of few enough draws to be summed in their own precision. */
typedef struct {
    real sum, squares, sample_sum, sample_squares;
} bessel_sums;

/* Adds a step, of whose draws only those before place `draws` count, and those before
 * `sample_draws` are the sample. Places count from step `first`. */
FERRY_PURE bessel_sums bessel_add_tested(bessel_sums sums, const bessel_lane at, uint32_t first,
                                         uint32_t step, uint32_t draws, uint32_t sample_draws)
{
    const real4 z = draw_block(at, first + step);
    FERRY_UNROLL(4)
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t place = 4 * (step * at.lanes + at.lane) + i;
        const real drawn = z.value[i], value = place < draws ? drawn : 0;
        const real sampled = place < sample_draws ? drawn : 0;
        sums.sum += value;
        sums.squares += value * value;
        sums.sample_sum += sampled;
        sums.sample_squares += sampled * sampled;
    }
    return sums;
}

FERRY_PURE bessel_moments draw_tested_steps(const bessel_lane at, uint32_t first, uint32_t count,
                                            uint32_t draws, uint32_t sample_draws)
{
    bessel_sums sums = {0, 0, 0, 0};
    for (uint32_t step = 0; step < count; step++)
        sums = bessel_add_tested(sums, at, first, step, draws, sample_draws);
    const bessel_moments moments = {sums.sum, sums.squares, sums.sample_sum, sums.sample_squares};
    return moments;
}

/* Steps [first, end). The lanes of a trial all take the same branches. */
FERRY_PURE bessel_moments bessel_draw(const bessel_lane at, uint32_t first, uint32_t end)
{
    const uint32_t width = 4 * at.lanes, most = FLOAT_SUM_DRAWS / 4;
    const uint32_t sample_edge = (uint32_t)(at.sample_size / width);
    const uint32_t last_edge = (uint32_t)(at.population / width);
    bessel_moments total = {0, 0, 0, 0};
    for (uint32_t step = first; step < end;) {
        const uint32_t edge = step <= sample_edge ? sample_edge : last_edge;
        if (step < edge) {
            const uint32_t left = (edge < end ? edge : end) - step;
            const uint32_t count = left < most ? left : most;
            total = bessel_add(total, draw_whole_steps(at, step, count, step < sample_edge));
            step += count;
        } else {
            const uint32_t draws = step == last_edge ? at.population % width : width;
            const uint32_t sample_draws = step == sample_edge ? at.sample_size % width : 0;
            total = bessel_add(total, draw_tested_steps(at, step, 1, draws, sample_draws));
            step++;
        }
    }
    return total;
}

/* A whole trial, by one lane. In a short one, testing each draw is cheaper than finding edges. */
FERRY_PURE bessel_moments bessel_draw_alone(const bessel_lane at, uint32_t steps)
{
    if (at.population <= SHORT_TRIAL_DRAWS)
        return draw_tested_steps(at, 0, steps, (uint32_t)at.population, (uint32_t)at.sample_size);
    return bessel_draw(at, 0, steps);
}

#endif
