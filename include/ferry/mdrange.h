/* Boxes of rank 2 to 6, flat or in tiles, and the second tier's loops over them. The rank given to
 * a loop is a constant. If it is not that of the box the loop does nothing, and the next download,
 * wait or result says so. */
#ifndef FERRY_MDRANGE_H
#define FERRY_MDRANGE_H

#include <ferry/team.h>
#include <stdbool.h>
#include <stdint.h>

FERRY_BEGIN_C

enum { FERRY_MAX_RANK = 6 };
#define FERRY_MAX_POINTS (INT64_C(1) << 44)

/* Left means that the first index moves fastest, as in Fortran; right, the last, as in C. */
typedef enum { FERRY_LEFT, FERRY_RIGHT } ferry_order;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): programs may give the fields in order
typedef struct {
    int rank;
    int64_t lower[FERRY_MAX_RANK], upper[FERRY_MAX_RANK]; /* half-open */
    int64_t tile[FERRY_MAX_RANK];                         /* 0 picks a default */
    ferry_order outer;                                    /* of the tiles */
    ferry_order inner;                                    /* within a tile, and of a flat loop */
    bool is_crosswise; /* a hint for loops over tiles: `inner` runs across the body's memory */
} ferry_box;

typedef struct {
    int64_t index[FERRY_MAX_RANK];
    size_t ordinal; /* its place in the flat order; in the loops below over tiles, among its kind */
} ferry_point;

#include <ferry/detail/bricks.h>
#include <ferry/detail/span.h>

/* A box made ready for the device, to be used in target regions with no clause. */
typedef struct {
    ferry_box box; /* with the tile that was picked */
    size_t points, tiles;
    /* Yours to set: about how long one core takes for a point, as for ferry_useful_lanes. */
    double point_nanoseconds;
    size_t columns;   /* the lanes that FERRY_EACH_POINT can keep busy */
    ferry_piece tile; /* of which only `points` is public, and nothing below it */

    size_t stride[FERRY_MAX_RANK];
    int *wrong_rank;
    ferry_buffer *memory; /* in which the pieces follow */
} ferry_mdrange;

/* Tiles need not divide the box; larger ones are cut to it. A tile has under 2^31 points. */
ferry_status ferry_mdrange_create(ferry_mdrange **range, const ferry_box *box);

/* Takes NULL. Waits for queued work first. */
void ferry_mdrange_destroy(ferry_mdrange *range);

/* The point with that ordinal in the flat order, such as the location of a minimum. */
ferry_point ferry_mdrange_point(const ferry_mdrange *range, size_t ordinal);

#include <ferry/detail/box.h>

// clang-format off
/* Deals the points to the lanes of a kernel, neighbours in the `inner` order to neighbouring lanes.
 * Tiles are ignored. */
#define FERRY_EACH_POINT(point, rank, range)                                         \
    FERRY_LET(const ferry_mdrange *const, ferry_range, (FERRY_REQUIRE_LEVEL, range)) \
    FERRY_WALK_BOX(point, rank, 0, WHOLE, 2, ())

/* Deals the tiles to the teams, in the `outer` order. `tile.index` counts tiles from 0. */
#define FERRY_EACH_TILE(tile, rank, range)                                                    \
    FERRY_LET(const ferry_mdrange *const, ferry_grid, range)                                  \
    FERRY_EACH_PIECE(ferry_grid, rank, FERRY_TILED)                                           \
    FERRY_LET(const ferry_piece, ferry_tiles, ferry_piece_of(ferry_grid, ferry_piece_number)) \
    FERRY_EACH_TEAM(ferry_tile, ferry_has_rank(ferry_grid, rank) ? ferry_tiles.points : 0)    \
    FERRY_ITEM(ferry_point, tile, ferry_piece_point(ferry_tiles, rank, ferry_tile))

/* Deals the points of a tile to the lanes of its team, in the `inner` order. */
#define FERRY_EACH_IN_TILE(point, rank, range, corner)                               \
    FERRY_LET(const ferry_mdrange *const, ferry_range, (FERRY_REQUIRE_LEVEL, range)) \
    FERRY_EACH_THREAD(ferry_place,                                                   \
        ferry_has_rank(ferry_range, rank) ? ferry_range->tile.points : 0)            \
    FERRY_LET(const ferry_point, ferry_found,                                        \
              ferry_tile_point(ferry_range, rank, corner, ferry_place))              \
    FERRY_IF(inside, ferry_found.ordinal != SIZE_MAX)                                \
    FERRY_ITEM(ferry_point, point, ferry_found)
// clang-format on

FERRY_END_C

#endif
