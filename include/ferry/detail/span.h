/* Under GCC few warps are resident, and they drift apart. So walks must be long, and a warp's
 * stores aligned, which no one dimension allows if all are short or odd. A flat walk then goes
 * through a span of adjacent dimensions as if they were one, and each step works out their indices.
 */
#ifndef FERRY_DETAIL_SPAN_H
#define FERRY_DETAIL_SPAN_H

#include <ferry/detail/walk.h>

/* Each dimension more costs a step a division, and a step that reads has time for only one. */
#define FERRY_SPAN_RANK(rank, way) ((way) & FERRY_READING || (rank) == 2 ? 2 : 3)

/* What a walk through the span from dimension `first` on has for its `axis_bit`. */
FERRY_INLINE uint32_t ferry_span_bits(int span_rank, int first)
{
    return ((1U << span_rank) - 1) << first;
}

typedef struct {
    ferry_radix radix;
    int64_t lower[FERRY_MAX_RANK];
} ferry_span;

/* The `span_rank` dimensions from `first` on. That becomes a constant too late to index a local
 * array: GCC would leave the array on the stack, as it would to copy the extents whole. */
FERRY_INLINE ferry_span ferry_span_of(const ferry_piece *piece, int rank, int span_rank, int first)
{
    ferry_span span = {{piece->radix.order, {{0, 0, 0}}}, {0}};
    const ferry_divisor *extent =
        &piece->radix.extent[span.radix.order == FERRY_LEFT ? first : rank - span_rank - first];
    FERRY_UNROLL(3)
    for (int k = 0; k < span_rank; k++) {
        const ferry_divisor copy = {extent[k].value, extent[k].multiplier, extent[k].shift};
        span.radix.extent[k] = copy;
        span.lower[k] = piece->lower[first + k];
    }
    return span;
}

FERRY_INLINE ferry_point ferry_span_point(const ferry_span span, int rank, int span_rank, int first,
                                          const ferry_walk walk, int64_t step)
{
    const ferry_digits offset =
        ferry_digits_of(&span.radix, span_rank, walk.span_place + (uint32_t)step * walk.leap);
    /* The stride is never 1, for which GCC would compile the loop once more. */
    const size_t stride = walk.stride > 1 ? walk.stride : 2;
    ferry_point point = {{0}, walk.first.ordinal + (size_t)step * stride};
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++) {
        int64_t index = walk.first.index[d];
        FERRY_UNROLL(3)
        for (int k = 0; k < span_rank; k++) {
            const int64_t moved = (int64_t)((uint64_t)span.lower[k] + offset.digit[k]);
            index = first + k == d ? moved : index;
        }
        point.index[d] = index;
    }
    return point;
}

#endif
