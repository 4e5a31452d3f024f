/* A team reads a tile along x into scratch memory and, after a barrier, writes it along y, so that
 * both its loads and its stores coalesce. These are one lane's parts of the two halves. */
#ifndef MDRANGE_SCRATCH_H
#define MDRANGE_SCRATCH_H

#include "tiling.h"

enum { SCRATCH_BATCH = TILE_POINTS / SCRATCH_LANES };

typedef struct {
    double values[TILE_POINTS + TILE_POINTS / 16];
    size_t target_rows[2 * SCRATCH_LANES];
} mdrange_scratch;

/* Of the point with this number, counted along x. The padding spreads a column over the banks. */
FERRY_PURE uint32_t slot_of(uint32_t number, uint32_t padding_shift)
{
    return number + (number >> padding_shift);
}

/* `lanes` is a constant: SCRATCH_LANES, or twice that. */
FERRY_PURE void mdrange_load_rows(const mdrange_tiling *tiling, const mdrange_tile *tile,
                                  const double *source, mdrange_scratch *scratch, uint32_t lane,
                                  uint32_t lanes)
{
    const ferry_divisor width = tiling->tile_width;
    const uint32_t padding_shift = tiling->padding_shift;
    double values[SCRATCH_BATCH];
    const uint32_t count = TILE_POINTS / lanes;
    FERRY_UNROLL(SCRATCH_BATCH)
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t number = lane + i * lanes, y = ferry_divide(number, width);
        values[i] = source[mdrange_source_of(tile, number - y * width.value, y)];
    }
    scratch->target_rows[lane] = mdrange_target_row(tile, lane);
    FERRY_UNROLL(SCRATCH_BATCH)
    for (uint32_t i = 0; i < count; i++)
        scratch->values[slot_of(lane + i * lanes, padding_shift)] = values[i];
}

/* Stores need no batch, since nothing waits for them. This number counts along y. */
FERRY_PURE void mdrange_store_point(const mdrange_tiling *tiling, const mdrange_tile *tile,
                                    const mdrange_scratch *scratch, double *target, uint32_t number)
{
    const ferry_divisor height = tiling->tile_height;
    const uint32_t x = ferry_divide(number, height);
    const size_t row = scratch->target_rows[x];
    const uint32_t y = mdrange_first_y(tile, row) + number - x * height.value;
    if (y < tile->height)
        target[row + y] =
            scratch->values[slot_of(y * tiling->tile_width.value + x, tiling->padding_shift)];
}

#endif
