/* How lanes go through a box. `collapse` recovers the indices of every point by 64-bit division,
 * which a GPU does in software. Here a lane works out one point, by multiplies and shifts, and
 * walks on from it along one dimension, which the host picks for the shape. */
#ifndef FERRY_DETAIL_WALK_H
#define FERRY_DETAIL_WALK_H

#include <ferry/divide.h>

/* The ways through a box are the sums of these flags. With neither, a loop is flat and stores. */
enum { FERRY_READING = 1, FERRY_TILED = 2, FERRY_WAYS = 4 };

/* The extents of a grid, which turn a place in its order into indices. */
typedef struct {
    ferry_order order;
    ferry_divisor extent[FERRY_MAX_RANK]; /* the fastest first */
} ferry_radix;

typedef struct {
    uint32_t digit[FERRY_MAX_RANK];
} ferry_digits;

/* A box small enough for 32-bit arithmetic. In its flat order it is a row of blocks, one for each
 * value of the indices slower than the one walked. A block is a row of runs, each of which
 * `columns` lanes cover in `steps` steps. The same run of 2^`bundle_shift` adjacent blocks goes to
 * adjacent lanes, so that a stencil finds its neighbouring rows in the cache of its team. */
typedef struct __attribute__((aligned(16))) {
    uint32_t walks, steps, block_points, alignment_mask;
    ferry_divisor columns, runs;
    uint32_t points, bundle_shift;
    uint32_t axis_bit, leap; /* a step adds `leap` to the index with this bit, or to a span */
    uint32_t next;           /* the number of the next piece of its way, or 0 */
    ferry_radix radix;
    size_t first_ordinal;
    int64_t lower[FERRY_MAX_RANK];
    ferry_divisor span_stride; /* of the ordinal, for each place in the span of span.h */
} ferry_piece;

typedef struct {
    ferry_point first;
    uint32_t axis_bit, leap, steps;
    size_t stride;               /* of the ordinal */
    uint32_t lap_room, lap_leap; /* as in bricks.h */
    uint32_t span_place;         /* of the first point, as in span.h */
} ferry_walk;

/* By pointer: to copy a radix out of a piece, GCC 14 would keep the piece on the stack. */
FERRY_INLINE ferry_digits ferry_digits_of(const ferry_radix *radix, int rank, uint32_t place)
{
    ferry_digits by_speed = {{0}}, by_dimension = {{0}};
    FERRY_UNROLL(6)
    for (int speed = 0; speed < rank - 1; speed++) {
        const uint32_t quotient = ferry_divide(place, radix->extent[speed]);
        by_speed.digit[speed] = place - quotient * radix->extent[speed].value;
        place = quotient;
    }
    by_speed.digit[rank - 1] = place;
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++) {
        const uint32_t from_left = by_speed.digit[d], from_right = by_speed.digit[rank - 1 - d];
        by_dimension.digit[d] = radix->order == FERRY_LEFT ? from_left : from_right;
    }
    return by_dimension;
}

FERRY_INLINE ferry_point ferry_piece_point(const ferry_piece piece, int rank, size_t place)
{
    const ferry_digits offset = ferry_digits_of(&piece.radix, rank, (uint32_t)place);
    ferry_point point = {{0}, piece.first_ordinal + place};
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++)
        point.index[d] = (int64_t)((uint64_t)piece.lower[d] + offset.digit[d]);
    return point;
}

/* A number past the piece's walks gets one of no steps. */
FERRY_INLINE ferry_walk ferry_piece_walk(const ferry_piece piece, int rank, uint32_t number)
{
    const uint32_t columns = piece.columns.value, place = ferry_divide(number, piece.columns);
    const uint32_t bundled_run = place >> piece.bundle_shift;
    const uint32_t bundle = ferry_divide(bundled_run, piece.runs);
    const uint32_t run = bundled_run - bundle * piece.runs.value;
    const uint32_t block = place - ((bundled_run - bundle) << piece.bundle_shift);
    const uint32_t start = block * piece.block_points;
    uint32_t offset = run * piece.steps * columns + number - place * columns, steps = piece.steps;

    /* Runs start on a sector of memory even where their block does not: a store that covers part
     * of a sector makes the GPU read the rest. */
    const uint32_t overhang = ((uint32_t)piece.first_ordinal + start) & piece.alignment_mask;
    if (offset < overhang) {
        offset += columns;
        steps--;
    }
    offset -= overhang;
    const uint32_t most = ferry_divide(piece.block_points - offset - 1, piece.columns) + 1;
    steps = most < steps ? most : steps;
    const int is_inside =
        (number < piece.walks) & (start < piece.points) & (offset < piece.block_points);

    /* If the stride were one plain value, LLVM would vectorise only for the case that it is 1. */
    const ferry_walk walk = {ferry_piece_point(piece, rank, start + offset),
                             piece.axis_bit,
                             piece.leap,
                             is_inside ? steps : 0,
                             (size_t)columns + ferry_opaque(0),
                             0,
                             0,
                             ferry_divide(offset, piece.span_stride)};
    return walk;
}

/* `axis_bit` is that of the walk, as a constant where that pays. */
FERRY_INLINE ferry_point ferry_walk_point(const ferry_walk walk, int rank, uint32_t axis_bit,
                                          int64_t step)
{
    ferry_point point = {{0}, walk.first.ordinal + (size_t)step * walk.stride};
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++)
        point.index[d] = walk.first.index[d] + step * (walk.leap * (axis_bit >> d & 1));
    return point;
}

/* `order` is that of the piece, as a constant. */
FERRY_INLINE ferry_walk ferry_carry(const ferry_piece *piece, int rank, ferry_order order,
                                    ferry_walk walk)
{
    FERRY_UNROLL(6)
    for (int speed = 1; speed < rank; speed++) {
        const int d = order == FERRY_LEFT ? speed : rank - 1 - speed;
        if (walk.axis_bit >> d & 1)
            continue;
        if (++walk.first.index[d] - piece->lower[d] < piece->radix.extent[speed].value)
            break;
        walk.first.index[d] = piece->lower[d];
    }
    return walk;
}

/* From a walk along a whole row to that along the next, with no division. The walk goes by value:
 * GCC gives a lane only 128 bytes for variables whose address is taken. */
FERRY_INLINE ferry_walk ferry_next_row(const ferry_piece *piece, int rank, ferry_walk walk)
{
    walk.first.ordinal += walk.steps;
    return piece->radix.order == FERRY_LEFT ? ferry_carry(piece, rank, FERRY_LEFT, walk)
                                            : ferry_carry(piece, rank, FERRY_RIGHT, walk);
}

#endif
