/* A course is one way for lanes to take the tiles: a brick, the cell that it moves through, and the
 * dimension of its steps. detail/bricks.h has the terms. */
#ifndef FERRY_COURSE_H
#define FERRY_COURSE_H

#include "loops.h"

typedef struct {
    ferry_grid brick, cell; /* in the inner order */
    int axis;
} course;

static inline int64_t count_of(int64_t length, int64_t part)
{
    return (int64_t)ferry_divide_up((size_t)length, (size_t)part);
}

static inline int lap_dimension(int rank, int axis)
{
    if (rank < 2)
        __builtin_unreachable();
    return __builtin_ctz(ferry_lap_bit(rank, 1U << axis));
}

/* The places that the brick takes along a dimension of its cell. */
static inline int64_t moves(const course *way, int dimension)
{
    return count_of(way->cell.extent[dimension], way->brick.extent[dimension]);
}

static inline ferry_grid cells_of(const ferry_tiling *tiling, const course *way)
{
    ferry_grid cells = tiling->tiles;
    for (int d = 0; d < cells.rank; d++)
        cells.extent[d] = count_of(tiling->points.extent[d], way->cell.extent[d]);
    return cells;
}

static inline int64_t brick_lanes(const course *way)
{
    const int64_t points = ferry_grid_points(&way->brick);
    const int64_t warp = (int64_t)fmax(FERRY_ROW_LANES, (double)ferry_warp_lanes());
    return ferry_has_lanes() && points <= FERRY_MAX_TEAM_LANES ? count_of(points, warp) * warp
                                                               : points;
}

/* Only for comparing courses. DBL_MAX if it has too many walks to count in 31 bits. */
__attribute__((visibility("hidden"))) double ferry_course_cost(const ferry_tiling *tiling,
                                                               const course *way, bool is_reading);

#endif
