/* What the walks through a box should be like, on the open device. piece.c finds such walks. */
#include "loops.h"

enum { PIECE_POINTS = 1 << 30 };

static int64_t row_length(const ferry_grid *grid)
{
    return grid->extent[ferry_grid_dimension(grid, 0)];
}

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

/* A CPU spends longer between very short rows than in them. If a long dimension follows, a thread
 * goes down that instead, a page of doubles at a time, which the next column finds in the cache. */
static ferry_pace cpu_pace(const ferry_grid *points, ferry_pace along_rows)
{
    /* A walk costs as much to start as this many rows do. */
    enum { START_IN_ROWS = 14, LONG_COLUMN = 64, PAGE_POINTS = 512 };
    if (!ferry_grid_points(points))
        return along_rows;
    int64_t columns = 1, row = 1;
    for (int speed = 0; speed < points->rank && PAGE_POINTS / columns >= START_IN_ROWS * row;
         speed++) {
        const int64_t extent = points->extent[ferry_grid_dimension(points, speed)];
        if (extent >= LONG_COLUMN && columns > 1) {
            ferry_pace down_columns = plain_pace(PAGE_POINTS / (uint32_t)columns, PIECE_POINTS);
            down_columns.first_speed = speed;
            return down_columns;
        }
        columns *= extent;
        row = row > 1 ? row : extent;
    }
    return along_rows;
}

/* The higher the rank, the more a walk costs to start. */
static ferry_pace flat_pace(const ferry_grid *points, bool is_reading)
{
    const size_t count = (size_t)ferry_grid_points(points);
    const uint32_t reading_steps = ferry_term_steps(count, points->rank > 3 ? 32 : 16);
    const uint32_t storing_steps = ferry_lane_steps(count, points->rank > 4 ? 16 : 8);
    ferry_pace pace = plain_pace(is_reading ? reading_steps : storing_steps, PIECE_POINTS);
    if (!ferry_has_lanes())
        return cpu_pace(points, pace);
    pace.bundle_shift = 2;
    pace.misaligned = is_reading ? 0.9 : 0.2;
    pace.batch = is_reading && ferry_has_batches() ? FERRY_TERM_BATCH : 1;

    /* Lanes that stay for many walks drift apart, so each is best on a stretch of memory of its
     * own. But loads without masks need long walks more. */
    if (is_reading ? ferry_has_batches() : FERRY_SIMD_LANES > 1)
        pace.fastest = 3;
    /* Across rows that end on half a sector, an aligned walk skips every other one, and a stencil
     * finds less in the cache. */
    else if (!is_reading && points->rank <= 3 && row_length(points) % FERRY_SECTOR_POINTS == 2)
        pace.fastest = 1.25;
    return pace;
}

/* On a GPU a lane walks through the tiles, with small ones side by side. */
static ferry_pace pace_across(const ferry_tiling *tiling, bool is_reading)
{
    const uint32_t points = (uint32_t)ferry_grid_points(&tiling->tile);
    const size_t count = (size_t)ferry_grid_points(&tiling->tiles) * points;
    ferry_pace pace = plain_pace(
        is_reading ? ferry_term_steps(count, 32) : ferry_lane_steps(count, 16), INT32_MAX / points);
    pace.columns = (uint32_t)ferry_divide_up(FERRY_TILE_LANES, points);
    if (is_reading)
        return pace;
    /* Along the rows, each step completes the sector that the last one split. Where wide tiles
     * split none, a walk along the slowest dimension does the same for a transpose. */
    if (row_length(&tiling->points) % FERRY_SECTOR_POINTS != 0)
        pace.fastest = 1.5;
    else if (row_length(&tiling->tile) >= FERRY_ROW_LANES)
        pace.slowest = 1.25;
    return pace;
}

/* Where tiles are too few for that, and on a CPU, a lane walks within its tile. */
ferry_pace ferry_pace_within(const ferry_tiling *tiling)
{
    const ferry_pace across = pace_across(tiling, false);
    ferry_pace pace = plain_pace(across.steps, (uint32_t)ferry_grid_points(&tiling->tile));
    if (ferry_has_lanes() && ferry_grid_points(&tiling->tiles) &&
        ferry_grid_mean_steps(&tiling->tiles, across) >=
            0.8 * ferry_grid_mean_steps(&tiling->tile, pace))
        pace.steps = 1;
    return pace;
}

ferry_pace ferry_pace_of(const ferry_tiling *tiling, int way)
{
    if (!(way & FERRY_TILED))
        return flat_pace(&tiling->points, way & FERRY_READING);
    ferry_pace pace = pace_across(tiling, way & FERRY_READING);
    if (ferry_pace_within(tiling).steps > 1)
        pace.steps = 1;
    return pace;
}
