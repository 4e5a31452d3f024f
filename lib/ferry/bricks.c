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

typedef struct {
    const ferry_tiling *tiling;
    bool is_reading;
    int64_t steps; /* about the most for a lane, over all its laps */
    course best;
    double least_cost;
} search;

/* Cuts the brick along a dimension to `most` points, as far as its extent and the steps allow. */
static course sliced(course way, int dimension, int64_t most, int64_t steps)
{
    const int64_t slices = count_of(ferry_grid_points(&way.brick), most);
    way.brick.extent[dimension] =
        count_of(way.cell.extent[dimension], slices < steps ? slices : steps);
    return way;
}

/* Grows the cell by whole tiles until a lane has about `steps` steps: along the axis, and then in
 * laps. Long walks that read come in whole batches. */
static course stretched(const search *state, course way, int64_t steps)
{
    const int dimensions[] = {way.axis, lap_dimension(way.cell.rank, way.axis)};
    for (int i = 0; i < (state->is_reading ? 1 : 2); i++) {
        const int d = dimensions[i];
        const int64_t all = count_of(state->tiling->points.extent[d], way.cell.extent[d]);
        const int64_t fitting = steps / (moves(&way, dimensions[0]) * moves(&way, dimensions[1]));
        way.cell.extent[d] *=
            state->is_reading && all > 2 * fitting ? fitting : ferry_evenly(all, fitting);
    }
    return way;
}

/* A later course must be clearly better. */
static void consider(search *state, course way, int64_t steps)
{
    way = stretched(state, way, steps);
    const double cost = ferry_course_cost(state->tiling, &way, state->is_reading);
    if (cost < state->least_cost - 0.02) {
        state->best = way;
        state->least_cost = cost;
    }
}

static void try_bricks(search *state, const ferry_grid *tiles, int64_t most)
{
    /* Shorter walks drift less. */
    const int64_t fewest = state->is_reading ? state->steps : count_of(state->steps, 2);
    for (int speed = 0; speed < tiles->rank; speed++)
        for (int64_t steps = state->steps; steps >= fewest; steps /= 2) {
            const course whole = {*tiles, *tiles, ferry_grid_dimension(tiles, speed)};
            consider(state, sliced(whole, whole.axis, most, steps), steps);
            if (!state->is_reading && ferry_grid_points(tiles) > most)
                consider(state, sliced(whole, lap_dimension(tiles->rank, whole.axis), most, steps),
                         steps);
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
    search state = {tiling, is_reading, steps, .least_cost = DBL_MAX};
    for (int64_t points = narrowest; points <= widest; points *= 2) {
        const ferry_grid tiles = side_by_side(tiling, points);
        for (int64_t most = least_brick(); most <= FERRY_MAX_TEAM_LANES; most *= 2) {
            try_bricks(&state, &tiles, most);
            if (most >= ferry_grid_points(&tiles))
                break;
        }
        /* More tiles than a team holds at once are only for the sake of short rows. */
        if (points >= FERRY_MAX_TEAM_LANES && tiles.extent[along] >= row)
            break;
    }
    return state.best;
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
