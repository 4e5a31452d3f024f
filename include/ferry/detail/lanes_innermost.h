/* GCC on AMD reaches the lanes only where its vectoriser succeeds. That takes the `simd` loop
 * innermost and over adjacent items, so here a warp goes round outside its lanes, an item a lane.
 * These replace the loops over items and points. Rows, and the second tier's other loops, stay
 * right but may run a lane at a time. */
#ifndef FERRY_DETAIL_LANES_INNERMOST_H
#define FERRY_DETAIL_LANES_INNERMOST_H

/* The lanes of a vector have their own variables. */
#undef FERRY_GUARD_STACK
#define FERRY_GUARD_STACK(reductions)

#define FERRY_ROUNDS_OF(count) (((size_t)(count) + FERRY_SIMD_LANES - 1) / FERRY_SIMD_LANES)

#define FERRY_EACH_ROUND(rounds)                                            \
    for (size_t ferry_round = ferry_warp_number(), ferry_rounds = (rounds); \
         ferry_round < ferry_rounds; ferry_round += ferry_warp_count())

#define FERRY_IN_ROUND(kind, type, name, destination)                          \
    FERRY_AROUND(own_##name, FERRY_OWN(ferry_lanes_##name) = ferry_own_##name, \
                 ferry_partial ferry_own_##name = FERRY_OWN(ferry_lanes_##name))

/* Gives each lane its ferry_next, of that round through [0, count). */
#define FERRY_LANES_OF_ROUND(round, count, reductions)                                 \
    FERRY_LET(const size_t, ferry_start, (round) * FERRY_SIMD_LANES)                   \
    FERRY_LET(const size_t, ferry_left, ferry_count((count) - ferry_start))            \
    FERRY_LET(const size_t, ferry_width,                                               \
              ferry_left < FERRY_SIMD_LANES ? ferry_left : FERRY_SIMD_LANES)           \
    FERRY_PRAGMA(omp simd)                                                             \
    for (size_t ferry_simd_lane = 0; ferry_simd_lane < ferry_width; ferry_simd_lane++) \
        FERRY_MAP(FERRY_IN_ROUND, reductions)                                          \
    FERRY_LET(const size_t, ferry_next, ferry_start + ferry_simd_lane)

#undef FERRY_RUN_ITEMS
#define FERRY_RUN_ITEMS(item, form, batch, reductions)         \
    FERRY_EACH_ROUND(FERRY_ROUNDS_OF(ferry_items))             \
    FERRY_LANES_OF_ROUND(ferry_round, ferry_items, reductions) \
    FERRY_TERMS(reductions, ferry_next)                        \
    FERRY_ITEM(size_t, item, ferry_where)

#undef FERRY_EACH
#define FERRY_EACH(item, count) FERRY_EACH_BATCHED(item, count, 1)

/* A tile cut to its box, so that no lane needs a test: GCC cannot vectorise a guarded scatter. */
typedef struct {
    int64_t corner[FERRY_MAX_RANK];
    uint32_t extent[FERRY_MAX_RANK];
    size_t stride[FERRY_MAX_RANK], ordinal, points;
    ferry_order order;
} ferry_cut_tile;

FERRY_INLINE ferry_cut_tile ferry_tile_cut(const ferry_mdrange *range, int rank,
                                           const ferry_point tile)
{
    ferry_cut_tile cut = {{0}, {0}, {0}, 0, 1, range->box.inner};
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++) {
        const int64_t width = range->box.tile[d], offset = tile.index[d] * width;
        const int64_t room = range->box.upper[d] - range->box.lower[d] - offset;
        cut.corner[d] = range->box.lower[d] + offset;
        cut.extent[d] = (uint32_t)(room < width ? room : width);
        cut.stride[d] = range->stride[d];
        cut.ordinal += (size_t)offset * range->stride[d];
        cut.points *= cut.extent[d];
    }
    return cut;
}

FERRY_INLINE ferry_point ferry_cut_point(const ferry_cut_tile cut, int rank, uint32_t place)
{
    uint32_t digit[FERRY_MAX_RANK] = {0};
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++) {
        const uint32_t extent = cut.order == FERRY_LEFT ? cut.extent[d] : cut.extent[rank - 1 - d];
        digit[d] = place % extent;
        place /= extent;
    }
    ferry_point point = {{0}, cut.ordinal};
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++) {
        const uint32_t offset = cut.order == FERRY_LEFT ? digit[d] : digit[rank - 1 - d];
        point.index[d] = cut.corner[d] + offset;
        point.ordinal += offset * cut.stride[d];
    }
    return point;
}

// clang-format off
#undef FERRY_WALK_BOX
#define FERRY_WALK_BOX(point, rank, way, form, batch, reductions)                                  \
    FERRY_EACH_PIECE(ferry_range, rank, way)                                                       \
    FERRY_IF(ranked, ferry_has_rank(ferry_range, rank))                                            \
    FERRY_LET(const ferry_piece, ferry_part, ferry_piece_of(ferry_range, ferry_piece_number))      \
    FERRY_LET(const size_t, ferry_tiles, (way) & FERRY_TILED ? ferry_part.points : 1)              \
    FERRY_LET(const size_t, ferry_tile_rounds,                                                     \
              FERRY_ROUNDS_OF((way) & FERRY_TILED ? ferry_range->tile.points : ferry_part.points)) \
    FERRY_EACH_ROUND(ferry_tiles * ferry_tile_rounds)                                              \
    FERRY_LET(const ferry_cut_tile, ferry_cut,                                                     \
        ferry_tile_cut(ferry_range, rank,                                                          \
                       ferry_piece_point(ferry_part, rank, ferry_round / ferry_tile_rounds)))      \
    FERRY_LANES_OF_ROUND((way) & FERRY_TILED ? ferry_round % ferry_tile_rounds : ferry_round,      \
                         (way) & FERRY_TILED ? ferry_cut.points : ferry_part.points, reductions)   \
    FERRY_LET(const ferry_point, ferry_found,                                                      \
              (way) & FERRY_TILED ? ferry_cut_point(ferry_cut, rank, (uint32_t)ferry_next)         \
                                  : ferry_piece_point(ferry_part, rank, ferry_next))               \
    FERRY_TERMS(reductions, ferry_found.ordinal)                                                   \
    FERRY_ITEM(ferry_point, point, ferry_found)
// clang-format on

#endif
