/* Estimates how slow a course through the tiles is on a GPU. */
#include "course.h"

enum { WIDE_BRICK = 448 /* lanes */ };

/* What slows a loop down. The weights were fitted to random boxes and tiles on an H200. */
typedef struct {
    /* Shared by the points of a lane: */
    double start, lap; /* for each dimension */
    double step;       /* also where the lane overhangs the box */
    double leftover;   /* for each step beyond whole batches */

    /* For each end of adjacent points in a warp; more if it splits a sector. */
    double end, split_end;
    /* Unless a warp's next step carries on where the last ended; more if it splits sectors. */
    double scattered, split_scattered;
    double split_drift; /* for each step, over which the warps that share a sector move apart */
    double slow_axis;   /* for the slowest dimension, and in proportion for the others */
    double fast_axis;   /* for any but the slowest that has several tiles */
    double wide;        /* for a brick of which a multiprocessor may hold only one */
} weights;

static weights weights_of(const ferry_tiling *tiling, bool is_reading)
{
    const bool is_gcc = FERRY_SIMD_LANES > 1;
    if (tiling->is_crosswise)
        return (weights){
            .start = is_reading ? 0.6 : 0.2, .lap = 0.05, .step = 0.1, .fast_axis = 0.7};
    if (is_reading && is_gcc)
        return (weights){.start = 0.6, .step = 0.5, .leftover = 1, .end = 0.05};
    if (is_reading)
        return (weights){
            .start = 1.3, .step = 0.6, .leftover = 0.2, .end = 0.02, .split_end = 0.02};
    if (is_gcc)
        return (weights){.start = 1,
                         .lap = 0.1,
                         .step = 0.1,
                         .end = 0.03,
                         .split_end = 0.5,
                         .scattered = 0.3,
                         .split_scattered = 1.5};
    return (weights){.start = 1.7,
                     .lap = 0.1,
                     .step = 0.1,
                     .end = 0.08,
                     .split_end = 0.22,
                     .scattered = 0.12,
                     .split_drift = 0.016,
                     .slow_axis = 0.13,
                     .wide = 0.1};
}

/* What it costs to start walks and to take steps, for each point. */
static double lane_cost(const ferry_tiling *tiling, const course *way, const weights *weight)
{
    const ferry_grid cells = cells_of(tiling, way);
    const double walks = (double)ferry_grid_points(&cells) * (double)brick_lanes(way);
    if (walks > INT32_MAX)
        return DBL_MAX;
    const int64_t steps = moves(way, way->axis);
    const double laps = (double)moves(way, lap_dimension(cells.rank, way->axis));
    const double of_walk = cells.rank * (weight->start + (laps > 1 ? weight->lap * laps : 0)) +
                           weight->step * (double)steps * laps +
                           weight->leftover * (double)(steps % ferry_batch_steps());
    return of_walk * walks / (double)ferry_grid_points(&tiling->points);
}

/* What it costs that a brick is in several parts in memory, for each point. */
static double memory_cost(const ferry_tiling *tiling, const course *way, const weights *weight)
{
    const ferry_grid *points = &tiling->points;
    /* Its points are adjacent up to the first dimension that it does not cover. */
    int edge = 0, slowest = 0, axis_speed = 0;
    int64_t run = 1, stride = 1;
    for (int speed = 0; speed < points->rank; speed++) {
        const int d = ferry_grid_dimension(points, speed);
        if (run == stride) {
            edge = d;
            run *= way->brick.extent[d];
            stride *= points->extent[d];
        }
        slowest = tiling->tiles.extent[d] > 1 ? d : slowest;
        axis_speed = d == way->axis ? speed : axis_speed;
    }
    const bool splits = run % FERRY_SECTOR_POINTS || stride % FERRY_SECTOR_POINTS;
    const bool carries_on = way->axis == edge && run <= FERRY_ROW_LANES;
    const int64_t steps =
        moves(way, way->axis) * moves(way, lap_dimension(points->rank, way->axis));
    const double of_end = weight->end + splits * weight->split_end / (way->axis == edge ? 3 : 1);
    return of_end * FERRY_ROW_LANES / (double)run +
           (carries_on ? 0 : weight->scattered + splits * weight->split_scattered) +
           splits * weight->split_drift * (double)steps +
           weight->slow_axis * axis_speed / points->rank +
           (way->axis == slowest && moves(way, slowest) > 1 ? 0 : weight->fast_axis);
}

double ferry_course_cost(const ferry_tiling *tiling, const course *way, bool is_reading)
{
    const weights weight = weights_of(tiling, is_reading);
    /* A brick that no team can hold is the last resort. */
    const bool is_shared =
        !is_reading && FERRY_SIMD_LANES == 1 && brick_lanes(way) > FERRY_MAX_TEAM_LANES;
    return lane_cost(tiling, way, &weight) + memory_cost(tiling, way, &weight) +
           (brick_lanes(way) > WIDE_BRICK ? weight.wide : 0) + is_shared;
}
