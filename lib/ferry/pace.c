/* What the walks through a box should be like, on the open device. route.c finds such walks. */
#include "loops.h"

enum { PIECE_POINTS = 1 << 30, GCC_STORING_STEPS = 32 };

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
                        .splits_stores = 1,
                        .splits_sectors = 1,
                        .fastest = 1,
                        .only_fastest = !ferry_has_lanes()};
}

/* A CPU spends longer between very short rows than in them. If a long dimension follows, a thread
 * goes down that instead, a page of doubles at a time, which the next column finds in the cache. */
static ferry_pace cpu_pace(const ferry_grid *points, ferry_pace along_rows)
{
    /* A walk costs as much to start as this many rows do. */
    enum { START_IN_ROWS = 14, LONG_COLUMN = 64, PAGE_POINTS = 512 };
    /* A few long rows are cut into parts of a thread's share, so that all get about the same. */
    enum { PARTS = 16, LONG_WALK = 4096 };
    along_rows.steps = along_rows.steps > PARTS * LONG_WALK ? along_rows.steps / PARTS : LONG_WALK;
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

/* GCC's few lanes all go round. Those that store must stay close together. */
static ferry_pace span_pace(int rank, bool is_reading, ferry_pace pace)
{
    pace.span_rank = FERRY_SPAN_RANK(rank, is_reading ? FERRY_READING : 0);
    pace.spanning = is_reading ? 0.8 : 0.7;
    if (is_reading) {
        pace.round_lanes = (uint32_t)ferry_resident_lanes();
    } else {
        pace.splits_stores = 0.6;
        pace.steps = pace.steps < GCC_STORING_STEPS ? pace.steps : GCC_STORING_STEPS;
    }
    return pace;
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
    pace.splits_sectors = is_reading ? 0.9 : 0.2;
    pace.batch = is_reading ? ferry_batch_steps() : 1;

    if (FERRY_SIMD_LANES > 1)
        return span_pace(points->rank, is_reading, pace);
    pace.bundle_shift = 2;
    /* Lanes that stay for many walks drift apart, so each is best on a stretch of memory of its
     * own. But loads without masks need long walks more. */
    if (is_reading && ferry_has_batches())
        pace.fastest = 3;
    /* Across rows that end on half a sector, an aligned walk skips every other one, and a stencil
     * finds less in the cache. */
    else if (!is_reading && points->rank <= 3 && row_length(points) % FERRY_SECTOR_POINTS == 2)
        pace.fastest = 1.25;
    return pace;
}

/* Tiles are only cut into pieces here: bricks.c finds the walks through them. */
ferry_pace ferry_pace_of(const ferry_tiling *tiling, int way)
{
    if (!(way & FERRY_TILED))
        return flat_pace(&tiling->points, way & FERRY_READING);
    const size_t points = (size_t)ferry_grid_points(&tiling->tile);
    return plain_pace(1, (uint32_t)ferry_divide_up(PIECE_POINTS, points));
}
