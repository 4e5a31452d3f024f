/* What the walks through a box should be like, on the open device. piece.c finds such walks. */
#include "loops.h"

enum { PIECE_POINTS = 1 << 30 };

/* With no preference among the dimensions. A CPU's thread walks along the rows, which keeps to the
 * orders exactly. */
static ferry_pace plain_pace(uint32_t steps, uint32_t walks)
{
    return (ferry_pace){.steps = steps,
                        .columns = ferry_has_lanes() ? FERRY_ROW_LANES : 1,
                        .walks = walks,
                        .batch = 1,
                        .misaligned = 1,
                        .fastest = 1,
                        .slowest = 1,
                        .only_fastest = !ferry_has_lanes()};
}

/* The higher the rank, the more a walk costs to start. */
static ferry_pace flat_pace(const ferry_grid *points, bool is_reading)
{
    const size_t count = (size_t)ferry_grid_points(points);
    const uint32_t most = (points->rank > 3 ? 16 : 8) << is_reading;
    ferry_pace pace = plain_pace(
        is_reading ? ferry_term_steps(count, most) : ferry_lane_steps(count, most), PIECE_POINTS);
    if (!ferry_has_lanes())
        return pace;
    pace.bundle_shift = 2;
    pace.misaligned = is_reading ? 0.9 : 0.2;
    pace.batch = is_reading && ferry_has_batches() ? FERRY_TERM_BATCH : 1;

    /* Lanes that stay for many walks drift apart, so each is best on a stretch of memory of its
     * own. Only GCC's loads need long walks more. */
    if (FERRY_SIMD_LANES > 1 ? !is_reading : is_reading)
        pace.fastest = 3;
    /* Across rows that end on half a sector, an aligned walk skips every other one, and a stencil
     * finds less in the cache. */
    else if (!is_reading && points->rank <= 3 &&
             points->extent[ferry_grid_dimension(points, 0)] % 4 == 2)
        pace.fastest = 1.25;
    return pace;
}

/* On a GPU a lane walks through the tiles, with small ones side by side. Tiles as wide as a warp
 * fill their rows' cache lines; along the slowest dimension they fill those of a transpose too. */
static ferry_pace pace_across(const ferry_grid *tiles, const ferry_grid *tile, bool is_reading)
{
    const uint32_t points = (uint32_t)ferry_grid_points(tile);
    const size_t count = (size_t)ferry_grid_points(tiles) * points;
    const bool is_wide = tile->extent[ferry_grid_dimension(tile, 0)] >= FERRY_ROW_LANES;
    ferry_pace pace = plain_pace(
        is_reading ? ferry_term_steps(count, 32) : ferry_lane_steps(count, 16), INT32_MAX / points);
    pace.columns = (uint32_t)ferry_divide_up(FERRY_TILE_LANES, points);
    pace.slowest = is_wide && !is_reading ? 1.25 : 1;
    return pace;
}

/* Where tiles are too few for that, and on a CPU, a lane walks within its tile. */
ferry_pace ferry_pace_within(const ferry_grid *tiles, const ferry_grid *tile)
{
    const ferry_pace across = pace_across(tiles, tile, false);
    ferry_pace pace = plain_pace(across.steps, (uint32_t)ferry_grid_points(tile));
    if (ferry_has_lanes() && ferry_grid_points(tiles) &&
        ferry_grid_mean_steps(tiles, across) >= 0.8 * ferry_grid_mean_steps(tile, pace))
        pace.steps = 1;
    return pace;
}

ferry_pace ferry_pace_of(int way, const ferry_grid *grid, const ferry_grid *tile)
{
    if (!(way & FERRY_TILED))
        return flat_pace(grid, way & FERRY_READING);
    ferry_pace pace = pace_across(grid, tile, way & FERRY_READING);
    if (ferry_pace_within(grid, tile).steps > 1)
        pace.steps = 1;
    return pace;
}
