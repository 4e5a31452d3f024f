/* How lanes go through tiles. The lanes that start together cover a brick: a tile, a few small ones
 * side by side, or a slice of a large one. Each keeps its place in the brick, which moves through a
 * cell of the box: in steps along one dimension, and in laps along the next. */
#ifndef FERRY_DETAIL_BRICKS_H
#define FERRY_DETAIL_BRICKS_H

#include <ferry/detail/walk.h>

/* For the tiles of one piece. A walk's number counts through the cells, a brick's lanes to each. */
typedef struct __attribute__((aligned(16))) {
    uint32_t walks;
    ferry_divisor brick_lanes; /* its points, rounded up to whole warps */
    uint32_t axis_bit;
    ferry_divisor leap;
    ferry_radix brick; /* in the inner order */
    uint32_t brick_points;
    ferry_radix cells; /* in the outer order */
    uint32_t lap_leap;
    struct {
        int64_t lower;
        uint32_t extent, cell;
    } side[FERRY_MAX_RANK];
    size_t first_ordinal;
    int are_rows; /* each walk is a whole row of a tile */
} ferry_bricks;

FERRY_INLINE uint32_t ferry_lap_bit(int rank, uint32_t axis_bit)
{
    return axis_bit >> (rank - 1) ? axis_bit >> 1 : axis_bit << 1;
}

/* `stride` is that of the ordinal in each dimension, and `known_bit` the axis as a constant, or 0.
 * A number past the walks gets no steps. */
FERRY_INLINE ferry_walk ferry_brick_walk(const ferry_bricks *bricks, const size_t *stride, int rank,
                                         uint32_t known_bit, uint32_t number)
{
    const ferry_divisor brick_lanes = bricks->brick_lanes, leap = bricks->leap;
    const ferry_radix brick = bricks->brick, cells = bricks->cells;
    const uint32_t cell_number = ferry_divide(number, brick_lanes);
    const uint32_t lane = number - cell_number * brick_lanes.value;
    const ferry_digits cell = ferry_digits_of(&cells, rank, cell_number);
    const ferry_digits place = ferry_digits_of(&brick, rank, lane);

    ferry_walk walk = {{{0}, bricks->first_ordinal},
                       known_bit ? known_bit : bricks->axis_bit,
                       leap.value,
                       0,
                       0,
                       0,
                       bricks->lap_leap,
                       0};
    int is_inside = (number < bricks->walks) & (lane < bricks->brick_points);
    uint32_t step_room = 0;
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++) {
        const uint32_t width = bricks->side[d].cell, extent = bricks->side[d].extent;
        const uint32_t corner = cell.digit[d] * width, offset = corner + place.digit[d];
        /* The last cell may overhang the box. */
        const uint32_t room = (extent - corner < width ? extent - corner : width) - place.digit[d];
        is_inside &= offset < extent;
        walk.first.index[d] = (int64_t)((uint64_t)bricks->side[d].lower + offset);
        walk.first.ordinal += offset * stride[d];
        if (walk.axis_bit >> d & 1) {
            step_room = room;
            walk.stride = stride[d] * leap.value;
        }
        if (ferry_lap_bit(rank, walk.axis_bit) >> d & 1)
            walk.lap_room = room;
    }
    walk.steps = is_inside ? ferry_divide(step_room - 1, leap) + 1 : 0;
    return walk;
}

/* After the last lap there is no room. `axis_bit` is as for ferry_walk_point. */
FERRY_INLINE ferry_walk ferry_next_lap(ferry_walk walk, const size_t *stride, int rank,
                                       uint32_t axis_bit)
{
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++) {
        const uint32_t leap = ferry_lap_bit(rank, axis_bit) >> d & 1 ? walk.lap_leap : 0;
        walk.first.index[d] = (int64_t)((uint64_t)walk.first.index[d] + leap);
        walk.first.ordinal += leap * stride[d];
    }
    walk.lap_room = walk.lap_room > walk.lap_leap ? walk.lap_room - walk.lap_leap : 0;
    return walk;
}

#endif
