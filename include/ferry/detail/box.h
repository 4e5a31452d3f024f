/* The loops over a range. A large box is cut into pieces, which come in turn. The range has a set
 * of them for each way through the box. */
#ifndef FERRY_DETAIL_BOX_H
#define FERRY_DETAIL_BOX_H

#include <ferry/detail/copies.h>

typedef struct {
    ferry_piece piece;   /* of points or of tiles */
    ferry_bricks bricks; /* for the latter */
} ferry_stage;

const ferry_mdrange *ferry_mdrange_on_device(const ferry_mdrange *range);
ferry_launch ferry_launch_box(const ferry_mdrange *range, int way);

/* Take it into a variable: as an argument, Clang would fetch it byte by byte. */
#define ferry_piece_of(range, number) ((const ferry_stage *)((range) + 1))[number].piece
#define ferry_bricks_of(range, number) ((const ferry_stage *)((range) + 1))[number].bricks

FERRY_INLINE int ferry_has_rank(const ferry_mdrange *range, int rank)
{
    if (range->box.rank == rank)
        return 1;
    range->wrong_rank[0] = rank;
    range->wrong_rank[1] = range->box.rank;
    return 0;
}

// clang-format off
/* The first piece of a way has the way's number, so a lane loads it with nothing to wait for. For
 * the same reason another rank is reported last, and the loop must take such a piece as empty. */
#define FERRY_EACH_PIECE(range, rank, way)                                          \
    for (uint32_t ferry_piece_number = (way), ferry_has_piece = 1; ferry_has_piece; \
         ferry_piece_number = ferry_piece_of(range, ferry_piece_number).next,       \
         ferry_has_piece = ferry_has_rank(range, rank) && ferry_piece_number)
// clang-format on

FERRY_INLINE uint32_t ferry_walk_count(const ferry_mdrange *range, int way, uint32_t piece)
{
    return way & FERRY_TILED ? ferry_bricks_of(range, piece).walks
                             : ferry_piece_of(range, piece).walks;
}

/* This is 0, to add to an address. GCC would otherwise keep all that is loaded from there in
 * registers from walk to walk, and leave none for the body's loads. */
FERRY_INLINE uint32_t ferry_afresh(uint32_t walk_number)
{
    return FERRY_SIMD_LANES > 1 ? walk_number >> 31 : 0;
}

FERRY_INLINE int ferry_is_in_rows(const ferry_piece *piece)
{
    return piece->runs.value == 1 && piece->columns.value == 1;
}

/* `way` and `known_bit` are constants. */
FERRY_INLINE ferry_walk ferry_walk_of(const ferry_mdrange *range, int rank, int way,
                                      uint32_t known_bit, uint32_t piece_number, uint32_t number)
{
    range += ferry_afresh(number);
    const ferry_piece piece = ferry_piece_of(range, piece_number);
    ferry_walk walk = way & FERRY_TILED ? ferry_brick_walk(&ferry_bricks_of(range, piece_number),
                                                           range->stride, rank, known_bit, number)
                                        : ferry_piece_walk(piece, rank, number);
    walk.steps *= range->box.rank == rank;
    walk.lap_room = walk.steps ? walk.lap_room : 0;
    return walk;
}

/* FERRY_EACH_ROW takes ferry_route, and those of ferry_walks that follow from it.
 * FERRY_KEEP_FORM starts each of their steps. */
#if FERRY_IS_CPU_FORM
#include <ferry/detail/odometer.h>
#define FERRY_EACH_LAP(rank, way)
#else

#define FERRY_KEEP_FORM

/* The portable path learns only at run time that it is on a CPU, where these are row after row. */
FERRY_INLINE int ferry_walks_are_rows(const ferry_piece *piece, int way)
{
    return FERRY_NEIGHBOURS == 1 && !(way & FERRY_TILED) && ferry_is_in_rows(piece);
}

// clang-format off
#define FERRY_EACH_ROW(rank, way)                                                              \
    FERRY_AROUND(rows, ferry_next += ferry_rows - 1,                                           \
                 const uint32_t ferry_rows = ferry_walks_are_rows(ferry_part, way)             \
                                                 ? (uint32_t)ferry_walks.end - ferry_next : 1) \
    for (uint32_t ferry_row = 0; ferry_row < ferry_rows;                                       \
         ferry_row++, ferry_route = ferry_next_row(ferry_part, rank, ferry_route))

/* Only stores gain from laps. */
#define FERRY_EACH_LAP(rank, way)                                                       \
    for (int ferry_has_lap = 1; ferry_has_lap;                                          \
         ferry_has_lap = (way) == FERRY_TILED &&                                        \
                         (ferry_route = ferry_next_lap(ferry_route, ferry_range->stride, \
                                                       rank, ferry_axis_bit)).lap_room)
// clang-format on
#endif

// clang-format off
/* Within a piece. A GPU's lane tries its first walk untested, so that it waits for memory once. */
#define FERRY_EACH_WALK(rank, way)                                                               \
    FERRY_LET(const ferry_share, ferry_walks,                                                    \
              ferry_kernel_share(ferry_walk_count(ferry_range, way, ferry_piece_number)))        \
    FERRY_LET(const ferry_piece *, ferry_part, &ferry_piece_of(ferry_range, ferry_piece_number)) \
    for (uint32_t ferry_next = (uint32_t)ferry_walks.first + ferry_lane,                         \
         ferry_has_walk = FERRY_NEIGHBOURS > 1 || ferry_next < ferry_walks.end; ferry_has_walk;  \
         ferry_next += (uint32_t)ferry_walks.stride,                                             \
         ferry_has_walk = ferry_next < (uint32_t)ferry_walks.end)                                \
    FERRY_LET(ferry_walk, ferry_route,                                                           \
              ferry_walk_of(ferry_range + ferry_opaque(0), rank, way, ferry_known_bit,           \
                            ferry_piece_number, ferry_next))                                     \
    FERRY_EACH_ROW(rank, way)

/* Within a kernel that has ferry_range. `form` and `batch` are for FERRY_EACH_STEP. */
#define FERRY_WALK_BOX(point, rank, way, form, batch, reductions)                                \
    FERRY_WARP_LANES(ferry_lane)                                                                 \
    FERRY_MAP(FERRY_IN_LANE, reductions)                                                         \
    FERRY_BATCHED                                                                                \
    FERRY_EACH_PIECE_BY_AXIS(rank, way)                                                          \
    FERRY_EACH_WALK(rank, way)                                                                   \
    FERRY_WITH_AXIS(rank, way)                                                                   \
    FERRY_EACH_LAP(rank, way)                                                                    \
    FERRY_EACH_STEP(ferry_step, ferry_route.steps, form, batch)                                  \
    FERRY_KEEP_FORM                                                                              \
    FERRY_TERMS(reductions, ferry_route.first.ordinal + (size_t)ferry_step * ferry_route.stride) \
    FERRY_ITEM(ferry_point, point, FERRY_STEP_POINT(rank, way))
// clang-format on

/* For the second tier. Where the tile overhangs the box, the point's ordinal is SIZE_MAX. */
FERRY_INLINE ferry_point ferry_tile_point(const ferry_mdrange *range, int rank,
                                          const ferry_point tile, size_t place)
{
    const ferry_piece piece = range->tile;
    ferry_point point = ferry_piece_point(piece, rank, place);
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++) {
        const int64_t offset = tile.index[d] * range->box.tile[d] + point.index[d];
        if (offset < range->box.upper[d] - range->box.lower[d])
            point.index[d] = range->box.lower[d] + offset;
        else
            point.ordinal = SIZE_MAX;
    }
    return point;
}

#endif
