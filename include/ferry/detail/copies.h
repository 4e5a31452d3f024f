/* Where it is known which indices move, a step has much less to compute. So a loop over a box is
 * compiled in copies, each of which takes the walks with some `axis_bit`. These are for box.h. */
#ifndef FERRY_DETAIL_COPIES_H
#define FERRY_DETAIL_COPIES_H

#if FERRY_SIMD_LANES > 1

/* The first is for any one axis, and each of the others for a span. */
#define FERRY_COPIES(rank, way) ((way) & FERRY_TILED ? 1 : (rank) - FERRY_SPAN_RANK(rank, way) + 2)
#define FERRY_AXIS_OF_COPY(rank, way)                                         \
    (ferry_copy ? ferry_span_bits(FERRY_SPAN_RANK(rank, way), ferry_copy - 1) \
                : ferry_route.axis_bit & -ferry_route.axis_bit)
#define FERRY_WITH_SPAN(rank, way)                                       \
    FERRY_LET(const int, ferry_first, ferry_copy ? ferry_copy - 1 : 0)   \
    FERRY_LET(const ferry_span, ferry_walked,                            \
              ferry_span_of(ferry_part + ferry_afresh(ferry_next), rank, \
                            FERRY_SPAN_RANK(rank, way), ferry_first))
#define FERRY_STEP_POINT(rank, way)                                                             \
    (ferry_copy ? ferry_span_point(ferry_walked, rank, FERRY_SPAN_RANK(rank, way), ferry_first, \
                                   ferry_route, ferry_step)                                     \
                : ferry_walk_point(ferry_route, rank, ferry_axis_bit, ferry_step))

#else

/* One for each axis, if it stores. Masked loads would hold registers for all copies at once. */
#define FERRY_COPIES(rank, way) (FERRY_USES_PTX && !((way) & FERRY_READING) ? (rank) : 1)
#define FERRY_AXIS_OF_COPY(rank, way) (1U << ferry_copy)
#define FERRY_WITH_SPAN(rank, way)
#define FERRY_STEP_POINT(rank, way) ferry_walk_point(ferry_route, rank, ferry_axis_bit, ferry_step)

#endif

// clang-format off
#define FERRY_WITH_AXIS(rank, way)                                        \
    FERRY_LET(const int, ferry_copies, FERRY_COPIES(rank, way))           \
    FERRY_UNROLL(6)                                                       \
    for (int ferry_copy = 0; ferry_copy < ferry_copies; ferry_copy++)     \
    FERRY_LET(const uint32_t, ferry_axis_bit,                             \
              ferry_copies > 1 ? FERRY_AXIS_OF_COPY(rank, way) : ferry_route.axis_bit) \
    FERRY_IF(axis, ferry_axis_bit == ferry_route.axis_bit)                \
    FERRY_WITH_SPAN(rank, way)

/* A reduction over tiles has no masks, and its lanes stay. So its copies can take in the start of a
 * walk too, which leaves the registers to the loads: it goes through the pieces once for each axis. */
#if FERRY_USES_PTX
#define FERRY_EACH_PIECE_BY_AXIS(rank, way)                                                 \
    FERRY_LET(const int, ferry_is_by_axis, (way) == (FERRY_TILED | FERRY_READING))          \
    FERRY_LET(const int, ferry_claimed, ferry_is_by_axis && ferry_claim_registers())        \
    FERRY_UNROLL(6)                                                                         \
    for (int ferry_axis = 0; ferry_axis < (ferry_is_by_axis ? (rank) : 1); ferry_axis++)    \
    FERRY_LET(const uint32_t, ferry_known_bit, ferry_is_by_axis ? 1U << ferry_axis : 0)     \
    FERRY_EACH_PIECE(ferry_range, rank, way)                                                \
    FERRY_IF(known, !ferry_is_by_axis ||                                                    \
             ferry_bricks_of(ferry_range, ferry_piece_number).axis_bit == ferry_known_bit)
#else
enum { ferry_known_bit = 0 };
#define FERRY_EACH_PIECE_BY_AXIS(rank, way) FERRY_EACH_PIECE(ferry_range, rank, way)
#endif
// clang-format on

#endif
