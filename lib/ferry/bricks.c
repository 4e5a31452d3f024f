/* Chooses the bricks and cells in which lanes take tiles. detail/bricks.h does the walking. */
#include "loops.h"

typedef struct {
    ferry_grid brick, cell; /* in the inner order */
    int axis;
} course;

enum { WIDE_BRICK = 448, MOST_SIDE_BY_SIDE = 4096 }; /* in points */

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
    double slow_axis, fast_axis;
    double wide; /* for a brick of which a multiprocessor may hold only one */
} weights;

static weights weights_of(const ferry_tiling *tiling, bool is_reading)
{
    const bool is_gcc = FERRY_SIMD_LANES > 1;
    if (tiling->is_crosswise)
        return (weights){.start = 0.6, .lap = 0.05, .step = 0.1, .fast_axis = 0.7};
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

static int64_t count_of(int64_t length, int64_t part)
{
    return (int64_t)ferry_divide_up((size_t)length, (size_t)part);
}

static int lap_dimension(int rank, int axis)
{
    return __builtin_ctz(ferry_lap_bit(rank, 1U << axis));
}

/* The points that fill a team. */
static int64_t least_brick(void)
{
    return FERRY_SIMD_LANES > 1 ? FERRY_SIMD_LANES : FERRY_TILE_LANES;
}

static int64_t moves(const course *way, int dimension)
{
    return count_of(way->cell.extent[dimension], way->brick.extent[dimension]);
}

static ferry_grid cells_of(const ferry_tiling *tiling, const course *way)
{
    ferry_grid cells = tiling->tiles;
    for (int d = 0; d < cells.rank; d++)
        cells.extent[d] = count_of(tiling->points.extent[d], way->cell.extent[d]);
    return cells;
}

static int64_t brick_lanes(const course *way)
{
    const int64_t points = ferry_grid_points(&way->brick);
    const int64_t warp = (int64_t)fmax(FERRY_ROW_LANES, (double)ferry_warp_lanes());
    return ferry_has_lanes() && points <= FERRY_MAX_TEAM_LANES ? count_of(points, warp) * warp
                                                               : points;
}

/* Small tiles go side by side, in their order, up to `most` points. */
static ferry_grid side_by_side(const ferry_tiling *tiling, int64_t most)
{
    ferry_grid brick = tiling->tile;
    for (int speed = 0; speed < brick.rank; speed++) {
        const int d = ferry_grid_dimension(&tiling->tiles, speed);
        const int64_t all = tiling->tiles.extent[d];
        const int64_t tiles = ferry_evenly(all, most / ferry_grid_points(&brick));
        if (tiles < all) {
            brick.extent[d] *= tiles;
            break;
        }
        brick.extent[d] = tiling->points.extent[d];
    }
    return brick;
}

/* About `steps` steps for a lane. The `tiles` are sliced into bricks of up to `most` points, as far
 * as their extent along the axis and those steps allow. */
static course course_along(const ferry_tiling *tiling, const ferry_grid *tiles, int axis,
                           int64_t most, int64_t steps, bool is_reading)
{
    course way = {*tiles, *tiles, axis};
    const int64_t slices = count_of(ferry_grid_points(&way.brick), most);
    int64_t *leap = &way.brick.extent[axis], *length = &way.cell.extent[axis];
    *leap = count_of(*length, slices < steps ? slices : steps);

    const int64_t all = count_of(tiling->points.extent[axis], *length);
    const int64_t fitting = steps / count_of(*length, *leap);
    *length *= is_reading && all > 2 * fitting ? fitting : ferry_evenly(all, fitting);
    if (!is_reading) {
        const int d = lap_dimension(way.cell.rank, axis);
        way.cell.extent[d] *= ferry_evenly(count_of(tiling->points.extent[d], way.cell.extent[d]),
                                           steps / count_of(*length, *leap));
    }
    return way;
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
static double memory_cost(const ferry_grid *points, const course *way, const weights *weight)
{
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
        slowest = points->extent[d] > 1 ? d : slowest;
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

static double cost_of(const ferry_tiling *tiling, const course *way, bool is_reading)
{
    const weights weight = weights_of(tiling, is_reading);
    /* A brick that no team can hold is the last resort. */
    const bool is_shared =
        !is_reading && FERRY_SIMD_LANES == 1 && brick_lanes(way) > FERRY_MAX_TEAM_LANES;
    return lane_cost(tiling, way, &weight) + memory_cost(&tiling->points, way, &weight) +
           (brick_lanes(way) > WIDE_BRICK ? weight.wide : 0) + is_shared;
}

typedef struct {
    course way;
    double cost;
} choice;

/* Tries each way to slice `tiles` and move them. A later one must be clearly better. */
static void improve(choice *best, const ferry_tiling *tiling, const ferry_grid *tiles,
                    int64_t steps, bool is_reading)
{
    /* Shorter walks drift less. */
    const int64_t fewest = is_reading ? steps : count_of(steps, 2);
    for (int64_t most = least_brick(); most <= FERRY_MAX_TEAM_LANES; most *= 2) {
        for (int speed = 0; speed < tiles->rank; speed++)
            for (int64_t each = steps; each >= fewest; each /= 2) {
                const course way = course_along(tiling, tiles, ferry_grid_dimension(tiles, speed),
                                                most, each, is_reading);
                const double cost = cost_of(tiling, &way, is_reading);
                if (cost < best->cost - 0.02)
                    *best = (choice){way, cost};
            }
        if (most >= ferry_grid_points(tiles))
            break;
    }
}

static course course_of_lanes(const ferry_tiling *tiling, bool is_reading)
{
    const size_t count = (size_t)ferry_grid_points(&tiling->points);
    const int64_t steps = is_reading ? ferry_term_steps(count, 64) : ferry_lane_steps(count, 32);
    /* Crosswise, a warp touches the fewest sectors if it keeps to one tile. A small box needs many
     * teams more than wide ones. */
    const int64_t narrowest = tiling->is_crosswise ? FERRY_ROW_LANES : least_brick();
    const int64_t widest = tiling->is_crosswise || steps == 1 ? narrowest : MOST_SIDE_BY_SIDE;
    const int along = ferry_grid_dimension(&tiling->points, 0);
    const int64_t row = (int64_t)fmin((double)tiling->points.extent[along], 2 * FERRY_ROW_LANES);
    choice best = {.cost = DBL_MAX};
    for (int64_t points = narrowest; points <= widest; points *= 2) {
        const ferry_grid tiles = side_by_side(tiling, points);
        improve(&best, tiling, &tiles, steps, is_reading);
        /* More tiles than a team holds at once are only for the sake of short rows. */
        if (points >= FERRY_MAX_TEAM_LANES && tiles.extent[along] >= row)
            break;
    }
    return best.way;
}

/* A CPU's thread walks along the rows of a tile, which keeps to the orders exactly. Only a row that
 * is more than its share is cut. */
static course course_of_threads(const ferry_tiling *tiling)
{
    course way = {tiling->tile, tiling->tile, ferry_grid_dimension(&tiling->tile, 0)};
    for (int speed = way.cell.rank - 1; speed >= 0; speed--)
        if (way.cell.extent[ferry_grid_dimension(&way.cell, speed)] > 1)
            way.axis = ferry_grid_dimension(&way.cell, speed);
    const int64_t share = ferry_lane_steps((size_t)ferry_grid_points(&tiling->points), 1);
    way.brick.extent[way.axis] = 1;
    if (share < way.cell.extent[way.axis])
        way.cell.extent[way.axis] = share;
    return way;
}

/* The tiles of a piece, and their points. */
static ferry_tiling part_of(const ferry_tiling *whole, const ferry_piece *piece)
{
    ferry_tiling part = *whole;
    for (int speed = 0; speed < part.tiles.rank; speed++) {
        const int d = ferry_grid_dimension(&part.tiles, speed);
        const int64_t before = piece->lower[d] * part.tile.extent[d];
        part.tiles.extent[d] = piece->radix.extent[speed].value;
        part.points.lower[d] += before;
        part.points.extent[d] -= before;
        if (part.points.extent[d] > part.tiles.extent[d] * part.tile.extent[d])
            part.points.extent[d] = part.tiles.extent[d] * part.tile.extent[d];
    }
    return part;
}

ferry_bricks ferry_bricks_for(const ferry_tiling *whole, const ferry_piece *piece,
                              const size_t *stride, bool is_reading)
{
    if (!piece->points)
        return (ferry_bricks){0};
    const ferry_tiling tiling = part_of(whole, piece);
    const course way =
        ferry_has_lanes() ? course_of_lanes(&tiling, is_reading) : course_of_threads(&tiling);
    const ferry_grid cells = cells_of(&tiling, &way);
    ferry_bricks bricks = {.walks = (uint32_t)(ferry_grid_points(&cells) * brick_lanes(&way)),
                           .brick_lanes = ferry_divisor_of((uint32_t)brick_lanes(&way)),
                           .axis_bit = 1U << way.axis,
                           .leap = ferry_divisor_of((uint32_t)way.brick.extent[way.axis]),
                           .brick = ferry_grid_radix(&way.brick),
                           .brick_points = (uint32_t)ferry_grid_points(&way.brick),
                           .cells = ferry_grid_radix(&cells),
                           .lap_leap =
                               (uint32_t)way.brick.extent[lap_dimension(cells.rank, way.axis)],
                           .are_rows = !ferry_has_lanes() &&
                                       way.cell.extent[way.axis] == tiling.tile.extent[way.axis]};
    for (int d = 0; d < cells.rank; d++) {
        bricks.side[d].lower = tiling.points.lower[d];
        bricks.side[d].extent = (uint32_t)tiling.points.extent[d];
        bricks.side[d].cell = (uint32_t)way.cell.extent[d];
        bricks.first_ordinal += (size_t)(piece->lower[d] * tiling.tile.extent[d]) * stride[d];
    }
    return bricks;
}
