#include "loops.h"

#include <inttypes.h>

static ferry_status read_box(const ferry_box *box, ferry_grid *points)
{
    if (box->rank < 2 || box->rank > FERRY_MAX_RANK)
        return ferry_fail(FERRY_INVALID, "a box has rank 2 to %d, not %d", FERRY_MAX_RANK,
                          box->rank);
    *points = (ferry_grid){.rank = box->rank, .order = box->inner};
    for (int d = 0; d < box->rank; d++) {
        points->lower[d] = box->lower[d];
        if (box->upper[d] < box->lower[d] ||
            __builtin_sub_overflow(box->upper[d], box->lower[d], &points->extent[d]))
            return ferry_fail(FERRY_INVALID,
                              "[%" PRId64 ", %" PRId64 ") is no range for dimension %d",
                              box->lower[d], box->upper[d], d);
        if (box->tile[d] < 0)
            return ferry_fail(FERRY_INVALID, "the tile is negative in dimension %d", d);
    }
    if (ferry_grid_points(points) > FERRY_MAX_POINTS)
        return ferry_fail(FERRY_INVALID, "a box has at most 2^44 points");
    return FERRY_OK;
}

/* Cuts the given extents to the box. The others fill a team: a warp's width from the fastest
 * dimension on, so that accesses coalesce, and the rest from the slowest on, which suits a
 * transpose. A row of under two such widths stays whole. */
static ferry_grid choose_tile(const ferry_box *box, const ferry_grid *points)
{
    ferry_grid tile = {.rank = box->rank, .order = box->inner};
    int64_t room = FERRY_TILE_LANES;
    for (int fast = 0, slow = box->rank - 1; fast <= slow;) {
        const int64_t warp_room = room * FERRY_ROW_LANES / FERRY_TILE_LANES;
        const int d = ferry_grid_dimension(&tile, warp_room > 1 ? fast++ : slow--);
        int64_t extent = box->tile[d];
        if (extent == 0 && warp_room > 1)
            extent = points->extent[d] < 2 * warp_room ? points->extent[d] : warp_room;
        else if (extent == 0)
            extent = ferry_evenly(points->extent[d], room);
        if (extent > points->extent[d])
            extent = points->extent[d];
        tile.extent[d] = extent > 0 ? extent : 1;
        room /= tile.extent[d];
    }
    return tile;
}

/* Gives the range memory on both sides, with room for its pieces, and a place to report a misuse.
 */
static ferry_status allocate(ferry_mdrange *range, size_t pieces)
{
    ferry_status status = ferry_fault_words_retain(&range->wrong_rank);
    if (status != FERRY_OK)
        return status;
    status = ferry_buffer_create(&range->memory, FERRY_PAGEABLE,
                                 sizeof *range + pieces * sizeof(ferry_stage));
    if (status != FERRY_OK)
        ferry_fault_words_release();
    return status;
}

ferry_status ferry_mdrange_create(ferry_mdrange **range, const ferry_box *box)
{
    *range = NULL;
    ferry_grid points = {0};
    ferry_status status = read_box(box, &points);
    if (status != FERRY_OK)
        return status;
    const ferry_grid tile = choose_tile(box, &points);
    if (ferry_grid_points(&tile) > INT32_MAX)
        return ferry_fail(FERRY_INVALID, "a tile has under 2^31 points");

    ferry_mdrange made = {.box = *box, .points = (size_t)ferry_grid_points(&points)};
    ferry_grid tiles = {.rank = box->rank, .order = box->outer};
    size_t stride = 1;
    for (int speed = 0; speed < box->rank; speed++) {
        const int d = ferry_grid_dimension(&points, speed);
        tiles.extent[d] =
            (int64_t)ferry_divide_up((size_t)points.extent[d], (size_t)tile.extent[d]);
        made.box.tile[d] = tile.extent[d];
        made.stride[d] = stride;
        stride *= (size_t)points.extent[d];
    }
    made.tiles = (size_t)ferry_grid_points(&tiles);
    made.tile = (ferry_piece){.points = (uint32_t)ferry_grid_points(&tile),
                              .radix = ferry_grid_radix(&tile)};

    const ferry_tiling tiling = {points, tiles, tile, box->is_crosswise};
    const ferry_grid *grids[FERRY_WAYS];
    ferry_pace paces[FERRY_WAYS];
    uint32_t pieces = 0;
    for (int way = 0; way < FERRY_WAYS; way++) {
        grids[way] = way & FERRY_TILED ? &tiles : &points;
        paces[way] = ferry_pace_of(&tiling, way);
        const uint32_t end = ferry_grid_cut(grids[way], paces[way], 0, NULL, (uint32_t)way);
        pieces = end - FERRY_WAYS < pieces ? pieces : end - FERRY_WAYS + 1;
    }

    status = allocate(&made, pieces);
    if (status != FERRY_OK)
        return status;
    ferry_mdrange *kept = *range = ferry_buffer_data(made.memory);
    *kept = made;
    ferry_stage *stages = (ferry_stage *)(kept + 1);
    for (uint32_t way = 0; way < FERRY_WAYS; way++) {
        const uint32_t end = ferry_grid_cut(grids[way], paces[way], 0, stages, way);
        for (uint32_t n = way; way & FERRY_TILED && n < end; n += FERRY_WAYS)
            stages[n].bricks =
                ferry_bricks_for(&tiling, &stages[n].piece, made.stride, way & FERRY_READING);
    }
    kept->columns = ferry_walk_count(kept, 0, 0);
    return ferry_upload(ferry_buffer_all(made.memory));
}

void ferry_mdrange_destroy(ferry_mdrange *range)
{
    if (!range)
        return;
    ferry_buffer_destroy(range->memory);
    ferry_fault_words_release();
}

ferry_point ferry_mdrange_point(const ferry_mdrange *range, size_t ordinal)
{
    ferry_point point = {.ordinal = ordinal};
    for (int d = 0; range->points && d < range->box.rank; d++) {
        const size_t extent = (size_t)(range->box.upper[d] - range->box.lower[d]);
        point.index[d] = range->box.lower[d] + (int64_t)(ordinal / range->stride[d] % extent);
    }
    return point;
}

const ferry_mdrange *ferry_mdrange_on_device(const ferry_mdrange *range)
{
    return ferry_buffer_device_pointer(range->memory);
}

ferry_launch ferry_launch_box(const ferry_mdrange *range, int way)
{
    const size_t lanes = ferry_useful_lanes(ferry_walk_count(range, way, (uint32_t)way),
                                            (double)range->points * range->point_nanoseconds);
    if (way & FERRY_READING)
        return ferry_launch_terms(lanes,
                                  way & FERRY_TILED ? FERRY_ROOMY_LANES : FERRY_MAX_TEAM_LANES);
    if (way & FERRY_TILED) {
        /* A team takes whole bricks, where it can hold one. */
        const size_t brick = ferry_bricks_of(range, way).brick_lanes.value;
        if (!brick || brick > FERRY_MAX_TEAM_LANES)
            return ferry_launch_lanes(lanes, FERRY_TILE_LANES);
        return ferry_launch_lanes(lanes, brick < FERRY_TILE_LANES ? FERRY_TILE_LANES / brick * brick
                                                                  : brick);
    }
    /* Where walks are too short to pay for the start of a lane as well, each takes two. */
    const bool are_short = ferry_has_lanes() && lanes > 4 * ferry_resident_lanes() &&
                           ferry_piece_of(range, 0).points / lanes <= (size_t)range->box.rank;
    return ferry_launch_each(are_short ? ferry_divide_up(lanes, 2) : lanes);
}
