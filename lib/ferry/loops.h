/* What the sources behind the loops share. None of it is exported. */
#ifndef FERRY_LOOPS_H
#define FERRY_LOOPS_H

#include "internal.h"

#include <ferry/divide.h>
#include <ferry/mdrange.h>

#pragma GCC visibility push(hidden)

/* launch.c */
enum { FERRY_MAX_TEAM_LANES = 1024 };

/* The items that a lane should take at a time, of so many. With lanes it is a power of
 * two, up to `most` where enough lanes are resident to hide the start of each. */
uint32_t ferry_lane_steps(size_t items, uint32_t most);

/* Whether the lanes of a reduction have masked batches of loads in flight. */
bool ferry_has_batches(void);

/* The terms that a lane of a reduction has in flight. */
uint32_t ferry_batch_steps(void);

/* ferry_lane_steps for the terms of a reduction, and the launch of so many lanes, `most` to a team.
 */
uint32_t ferry_term_steps(size_t terms, uint32_t most);
ferry_launch ferry_launch_terms(size_t lanes, size_t most);

/* Whether neighbouring lanes should take neighbouring items, as on a GPU. */
bool ferry_has_lanes(void);

/* reduce.c: zeroed memory in which a kernel leaves a few words for the host. Download it before
 * reading: that waits, and moves data only where the device cannot address host memory. */
ferry_status ferry_mailbox_create(ferry_buffer **mailbox, size_t bytes);

/* fault.c: two words where a kernel reports the rank of its loop and that of its box. */
ferry_status ferry_fault_words_retain(int **on_device);
void ferry_fault_words_release(void);

/* piece.c */
enum { FERRY_SECTOR_POINTS = 4, FERRY_WARP_POINTS = 32 /* of doubles */ };

typedef struct {
    int rank;
    int64_t lower[FERRY_MAX_RANK], extent[FERRY_MAX_RANK];
    ferry_order order;
} ferry_grid;

/* What a walk should be like. */
typedef struct {
    /* Its worth, against 1: */
    double splits_sectors; /* if its runs do not start on a sector of memory */
    double splits_stores;  /* or on a multiple of what a warp stores at once */
    double fastest;        /* if it goes along that dimension */
    double spanning;       /* if it goes through a span, as in detail/span.h */

    uint32_t steps;        /* about */
    uint32_t columns;      /* at least */
    uint32_t walks;        /* at most; the grid is cut into pieces of as many points */
    uint32_t batch;        /* fewer steps than this cost as much */
    uint32_t round_lanes;  /* how many lanes there are, if each takes walk after walk; or 0 */
    uint32_t bundle_shift; /* as in ferry_piece */
    int span_rank;         /* or 0 for none */
    int first_speed;       /* no faster dimension is walked */
    bool only_fastest;     /* nor a slower one than need be */
} ferry_pace;

/* The dimension that moves `speed`th fastest. */
static inline int ferry_grid_dimension(const ferry_grid *grid, int speed)
{
    if (speed < 0 || speed >= grid->rank)
        __builtin_unreachable();
    return grid->order == FERRY_LEFT ? speed : grid->rank - 1 - speed;
}

/* Saturates above FERRY_MAX_POINTS. */
int64_t ferry_grid_points(const ferry_grid *grid);

/* The least extent that cuts a length into as few parts as `most` does, so the last is not thin. */
int64_t ferry_evenly(int64_t length, int64_t most);

/* Of a grid that is not empty, and has under 2^31 points. */
ferry_radix ferry_grid_radix(const ferry_grid *grid);

/* Stores the pieces, unless that is NULL, at `number` and every FERRY_WAYS places after it. Returns
 * the first number that it did not need. An empty grid gets one empty piece. */
uint32_t ferry_grid_cut(const ferry_grid *grid, ferry_pace pace, size_t first_ordinal,
                        ferry_stage *stages, uint32_t number);

/* route.c: a grid that is not empty, and has at most `pace.walks` points. */
ferry_piece ferry_routed_piece(const ferry_grid *grid, ferry_pace pace, size_t first_ordinal);

/* pace.c: a tile of this many points fills a team, and this many of a row a warp. */
enum { FERRY_TILE_LANES = 256, FERRY_ROW_LANES = 32 };

typedef struct {
    ferry_grid points, tiles, tile;
    bool is_crosswise;
} ferry_tiling;

/* The pace of a way through its grid, of points or of tiles. */
ferry_pace ferry_pace_of(const ferry_tiling *tiling, int way);

/* bricks.c: for a piece of the tiles. `stride` is that of the ordinal. */
ferry_bricks ferry_bricks_for(const ferry_tiling *whole, const ferry_piece *piece,
                              const size_t *stride, bool is_reading);

#pragma GCC visibility pop

#endif
