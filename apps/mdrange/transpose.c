/* The tuned transpose, in the way that suits the device. tiling.h describes the tiles. */
#include "mdrange.h"
#include "scratch.h"

#include <ferry/device.h>
#include <ferry/team.h>
#include <ferry/turns.h>

static void through_scratch(const mdrange_plan *plan, const double *source, double *target)
{
    const mdrange_tiling *tiling = ferry_buffer_device_pointer(plan->device_tiling);
    const size_t *source_rows = ferry_buffer_device_pointer(plan->source_rows);
    const size_t *target_rows = ferry_buffer_device_pointer(plan->target_rows);
    const uint32_t tiles = plan->tiling.tiles;

    FERRY_TEAMS(ferry_launch_teams(tiles, SCRATCH_LANES),
                is_device_ptr(tiling, source_rows, target_rows, source, target)) {
        mdrange_scratch scratch;
        FERRY_THREADS
            FERRY_EACH_TEAM(number, tiles) {
                const mdrange_tile tile =
                    mdrange_tile_at(tiling, source_rows, target_rows, (uint32_t)number);
                /* Unless the lane is opaque, registers go on following it round this loop. */
                FERRY_EACH_THREAD(lane, SCRATCH_LANES)
                    mdrange_load_rows(tiling, &tile, source, &scratch, ferry_opaque((uint32_t)lane),
                                      SCRATCH_LANES);
                ferry_team_barrier();
                const mdrange_tiling shape = *tiling;
                FERRY_EACH_THREAD(point, tile.width * shape.tile_height.value)
                    mdrange_store_point(&shape, &tile, &scratch, target, (uint32_t)point);
                ferry_team_barrier();
            }
    }
}

FERRY_INLINE void move_column(const mdrange_tiling *tiling, const size_t *source_rows,
                              const size_t *target_rows, const double *source, double *target,
                              size_t item)
{
    const mdrange_tile tile =
        mdrange_tile_at(tiling, source_rows, target_rows, (uint32_t)(item / COLUMN_LANES));
    const uint32_t lane = item % COLUMN_LANES, step = tiling->tile_height.value / COLUMN_BATCH;
    const uint32_t x = lane * tiling->tile_width.value / COLUMN_LANES;
    const size_t row = mdrange_target_row(&tile, x);
    const uint32_t first = mdrange_first_y(&tile, row) + lane - x * step;
    const uint32_t height = x < tile.width ? tile.height : 0;

    double values[COLUMN_BATCH];
    FERRY_UNROLL(COLUMN_BATCH)
    for (uint32_t i = 0; i < COLUMN_BATCH; i++)
        values[i] = source[mdrange_source_of(&tile, x, first + i * step)];
    FERRY_UNROLL(COLUMN_BATCH)
    for (uint32_t i = 0; i < COLUMN_BATCH; i++)
        if (first + i * step < height)
            target[row + (first + i * step)] = values[i];
}

/* With no fast scratch memory, a warp goes down a narrow tile with a few lanes to each column.
 * Every store then fills whole sectors, and the cache shares out those that are loaded. */
static void by_lanes(const mdrange_plan *plan, const double *source, double *target,
                     ferry_buffer *counter)
{
    size_t *turn = ferry_buffer_device_pointer(counter);
    const mdrange_tiling *tiling = ferry_buffer_device_pointer(plan->device_tiling);
    const size_t *source_rows = ferry_buffer_device_pointer(plan->source_rows);
    const size_t *target_rows = ferry_buffer_device_pointer(plan->target_rows);
    const size_t items = (size_t)plan->tiling.tiles * COLUMN_LANES;

    FERRY_KERNEL(ferry_launch_each(items),
                 is_device_ptr(tiling, source_rows, target_rows, source, target, turn))
        FERRY_EACH_IN_TURN(item, items, turn)
            move_column(tiling, source_rows, target_rows, source, target, item);
}

enum { LINE_POINTS = 8, THIN = 16 };

/* A CPU fetches ahead by itself only along a few rows, or long ones. */
FERRY_INLINE void prefetch_rows(const mdrange_tile tile, const double *source, size_t first,
                                size_t count)
{
    if (tile.width < THIN || tile.height < THIN)
        return;
    for (size_t y = first; y < at_most(first + count, tile.height); y++)
        for (size_t x = 0; x < tile.width; x += LINE_POINTS)
            FERRY_PREFETCH(source + tile.source + tile.source_rows[y] + x);
}

FERRY_INLINE void move_by_columns(const mdrange_tile tile, const mdrange_tile next,
                                  const double *source, double *target)
{
    const size_t rows = ferry_divide_up(next.height, tile.width);
    for (size_t x = 0; x < tile.width; x++) {
        prefetch_rows(next, source, x * rows, rows);
        const double *column = source + tile.source + x;
        double *row = target + tile.target + tile.target_rows[x];
        for (size_t y = 0; y < tile.height; y++)
            row[y] = column[tile.source_rows[y]];
    }
}

FERRY_INLINE void move_by_rows(const mdrange_tile tile, const double *source, double *target)
{
    for (size_t y = 0; y < tile.height; y++) {
        const double *row = source + tile.source + tile.source_rows[y];
        double *column = target + tile.target + y;
        for (size_t x = 0; x < tile.width; x++)
            column[tile.target_rows[x]] = row[x];
    }
}

/* A CPU's cache is its scratch memory: a thread takes whole tiles, in plain loops. */
static void by_loops(const mdrange_plan *plan, const double *source, double *target)
{
    const mdrange_tiling *tiling = ferry_buffer_device_pointer(plan->device_tiling);
    const size_t *source_rows = ferry_buffer_device_pointer(plan->source_rows);
    const size_t *target_rows = ferry_buffer_device_pointer(plan->target_rows);
    const uint32_t tiles = plan->tiling.tiles;
    const double points = (double)(plan->tiling.width * plan->tiling.height);

    FERRY_KERNEL(ferry_launch_each(ferry_useful_lanes(tiles, points * MDRANGE_POINT_NANOSECONDS)),
                 is_device_ptr(tiling, source_rows, target_rows, source, target))
        FERRY_EACH(number, tiles) {
            const mdrange_tile tile =
                mdrange_tile_at(tiling, source_rows, target_rows, (uint32_t)number);
            if (tile.height < THIN && tile.height < tile.width)
                move_by_rows(tile, source, target);
            else
                move_by_columns(tile,
                                mdrange_tile_at(tiling, source_rows, target_rows,
                                                at_most(number + 1, tiles - 1)),
                                source, target);
        }
}

void mdrange_transpose_by(mdrange_problem *problem, mdrange_method method)
{
    if (!problem->points)
        return;
    const mdrange_plan *plan = &problem->plans[method];
    const double *source = ferry_buffer_device_pointer(problem->array);
    double *target = ferry_buffer_device_pointer(problem->transposed);
    if (method == THROUGH_SCRATCH)
        through_scratch(plan, source, target);
    else if (method == BY_LANES)
        by_lanes(plan, source, target, problem->turn);
    else
        by_loops(plan, source, target);
}

void mdrange_transpose_tuned(mdrange_problem *problem)
{
    if (ferry_device_current()->kind != FERRY_GPU)
        mdrange_transpose_by(problem, BY_LOOPS);
    else
        mdrange_transpose_by(problem, ferry_scratch_is_on_chip() ? THROUGH_SCRATCH : BY_LANES);
}
