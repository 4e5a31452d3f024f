/* Chooses the matrix and the tiles of a transpose, and makes the tables of its rows. */
#include "tiling.h"

#include <bench/measure/uploaded.h>
#include <ferry/divide.h>
#include <ferry/mdrange.h>

enum {
    SECTOR_POINTS = 4,
    USUAL_WIDTH = 32,
    /* Beyond this, what a column of tiles fetched of the next has left the cache by its turn. */
    CACHED_HEIGHT = 20000,
};

/* The extents that matter: a 1, so that x can be left with no index, and those other than 1. */
typedef struct {
    int rank;
    size_t extent[FERRY_MAX_RANK + 1];
} shape;

static shape shape_of(int rank, const int64_t *extent)
{
    shape box = {1, {1}};
    for (int d = 0; d < rank; d++)
        if (extent[d] != 1 || (d == rank - 1 && box.rank == 1))
            box.extent[box.rank++] = (size_t)extent[d];
    return box;
}

static size_t product(const shape *box, int first, int end)
{
    size_t points = 1;
    for (int d = first; d < end; d++)
        points *= box->extent[d];
    return points;
}

/* The number of extents that make up x. The squarest matrix has the shortest tables, but scattered
 * stores cost more than scattered loads, so short target rows take one more index. Where x is one
 * index the rows are adjacent, and need only be long enough for SCRATCH_LANES of them to fill a
 * tile. */
static int choose_split(const shape *box, mdrange_method method)
{
    int best = 1;
    for (int split = 2; split < box->rank; split++)
        if (product(box, 0, split) + product(box, split, box->rank) <=
            product(box, 0, best) + product(box, best, box->rank))
            best = split;
    size_t short_row = method == BY_LANES ? COLUMN_BATCH * SECTOR_POINTS : USUAL_WIDTH;
    if (method == THROUGH_SCRATCH && best == 2)
        short_row = TILE_POINTS / SCRATCH_LANES;
    return best > 1 && product(box, best, box->rank) < short_row ? best - 1 : best;
}

/* Equal parts of about `usual`, so that a narrow matrix leaves no tile mostly empty. */
static size_t even_part(size_t length, size_t usual)
{
    const size_t parts = (length + usual / 2) / usual;
    return parts > 8 ? usual : ferry_divide_up(length, parts ? parts : 1);
}

static void choose_tile(mdrange_tiling *tiling, mdrange_method method)
{
    const size_t points = method == BY_LANES ? COLUMN_LANES * COLUMN_BATCH : TILE_POINTS;
    size_t width = even_part(tiling->width, USUAL_WIDTH), height = tiling->height;
    tiling->skew = method != BY_LOOPS && height % SECTOR_POINTS ? SECTOR_POINTS - 1 : 0;

    if (method == BY_LANES) {
        /* The lanes of a warp share the columns equally, with at least a sector's worth to each. */
        for (width = COLUMN_LANES / SECTOR_POINTS; width / 2 >= tiling->width;)
            width /= 2;
        height = points / width;
    } else if (height * USUAL_WIDTH <= points * 3 / 2) {
        tiling->skew = 0;
        width = at_most(tiling->width, points / height / SECTOR_POINTS * SECTOR_POINTS);
    } else {
        const size_t rows = height + tiling->skew;
        const size_t most = (points / width - tiling->skew) / SECTOR_POINTS * SECTOR_POINTS;
        height =
            ferry_divide_up(ferry_divide_up(rows, ferry_divide_up(rows, most)), SECTOR_POINTS) *
            SECTOR_POINTS;
    }
    tiling->tile_width = ferry_divisor_of((uint32_t)width);
    tiling->tile_height = ferry_divisor_of((uint32_t)height);

    /* Columns of an odd width fall in different banks as they are. */
    tiling->padding_shift = width % 2 ? 31 : 4;
    while (width % ((size_t)2 << tiling->padding_shift) == 0)
        tiling->padding_shift++;
}

/* Tiles go down the matrix, so that neighbouring teams write neighbouring memory. A CPU's threads
 * share out the longer side, so that few cache lines go to two of them. */
static void order_tiles(mdrange_tiling *tiling, mdrange_method method)
{
    const size_t across = ferry_divide_up(tiling->width, tiling->tile_width.value);
    const size_t down = ferry_divide_up(tiling->height + tiling->skew, tiling->tile_height.value);
    if (across * down > INT32_MAX)
        bench_cannot_run(BENCH_TOO_LARGE, "the transpose needs %zu tiles, and the limit is 2^31",
                         across * down);
    tiling->goes_across =
        (method == BY_LOOPS || tiling->height > CACHED_HEIGHT) && tiling->height > tiling->width;
    tiling->tiles_in_line = ferry_divisor_of((uint32_t)(tiling->goes_across ? across : down));
    tiling->tiles = (uint32_t)(across * down);
}

/* Row r starts at `length` times the number whose digits are those of r in reverse. The digits of r
 * belong to the extents from `fastest` to `slowest`, and the last has no bound. */
static ferry_buffer *make_table(const shape *box, int fastest, int slowest, size_t rows,
                                size_t length)
{
    ferry_buffer *table = bench_buffer(FERRY_PAGEABLE, rows * sizeof(size_t));
    size_t *start = ferry_buffer_data(table);
    for (size_t row = 0; row < rows; row++) {
        size_t rest = row, reversed = 0;
        for (int d = fastest; d != slowest; d += d < slowest ? 1 : -1) {
            reversed = reversed * box->extent[d] + rest % box->extent[d];
            rest /= box->extent[d];
        }
        start[row] = (reversed * box->extent[slowest] + rest) * length;
    }
    bench_require(ferry_upload(ferry_buffer_all(table)));
    return table;
}

mdrange_plan mdrange_plan_create(int rank, const int64_t *extent, mdrange_method method)
{
    const shape box = shape_of(rank, extent);
    mdrange_plan plan = {0};
    if (product(&box, 0, box.rank) == 0)
        return plan;

    const int split = choose_split(&box, method);
    mdrange_tiling *tiling = &plan.tiling;
    tiling->width = product(&box, 0, split);
    tiling->height = product(&box, split, box.rank);
    tiling->source_period = product(&box, split + 1, box.rank);
    tiling->target_period = product(&box, 0, split - 1);
    choose_tile(tiling, method);
    order_tiles(tiling, method);

    plan.source_rows =
        make_table(&box, box.rank - 1, split,
                   tiling->source_period + tiling->tile_height.value + tiling->skew, tiling->width);
    plan.target_rows = make_table(&box, 0, split - 1,
                                  tiling->target_period + tiling->tile_width.value, tiling->height);
    plan.device_tiling = bench_uploaded(tiling, sizeof *tiling);
    return plan;
}

void mdrange_plan_destroy(mdrange_plan *plan)
{
    ferry_buffer_destroy(plan->device_tiling);
    ferry_buffer_destroy(plan->source_rows);
    ferry_buffer_destroy(plan->target_rows);
}
