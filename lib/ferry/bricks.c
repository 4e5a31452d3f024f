/* Chooses the bricks and cells in which lanes take tiles. detail/bricks.h does the walking. */
#include "course.h"

enum { MOST_SIDE_BY_SIDE = 4096 /* points */ };

/* The points that fill a team. */
static int64_t least_brick(void)
{
    return FERRY_SIMD_LANES > 1 ? FERRY_SIMD_LANES : FERRY_TILE_LANES;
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
                const double cost = ferry_course_cost(tiling, &way, is_reading);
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
    const int64_t steps = is_reading ? ferry_term_steps(count, 64)
                                     : ferry_lane_steps(count, tiling->is_crosswise ? 8 : 32);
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
