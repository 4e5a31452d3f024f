/* Compiled once per rank. */
#include "testing.h"

typedef struct {
    int visits;
    size_t ordinal, tile_ordinal;
    int64_t index[RANK];
} visit;

/* The place of `digits` when counting through `extent` in the given order. */
static size_t place_of(const int64_t *digits, const int64_t *extent, ferry_order order)
{
    int64_t place = 0;
    for (int i = 0; i < RANK; i++) {
        const int d = order == FERRY_LEFT ? RANK - 1 - i : i;
        place = place * extent[d] + digits[d];
    }
    return (size_t)place;
}

FERRY_INLINE visit *record(visit *log, const ferry_mdrange *range, const ferry_point point)
{
    int64_t slot = 0;
    FERRY_UNROLL(6)
    for (int d = 0; d < RANK; d++)
        slot = slot * (range->box.upper[d] - range->box.lower[d]) +
               (point.index[d] - range->box.lower[d]);
    FERRY_ATOMIC_ADD(log[slot].visits, 1);
    log[slot].ordinal = point.ordinal;
    FERRY_UNROLL(6)
    for (int d = 0; d < RANK; d++)
        log[slot].index[d] = point.index[d];
    return &log[slot];
}

static void check_visit(const visit *seen, const ferry_box *box, bool is_tiled)
{
    int64_t extent[RANK], offset[RANK], tiles[RANK], tile[RANK], within[RANK];
    for (int d = 0; d < RANK; d++) {
        extent[d] = box->upper[d] - box->lower[d];
        offset[d] = seen->index[d] - box->lower[d];
        assert_in_range(offset[d], 0, extent[d] - 1);
        tiles[d] = (extent[d] + box->tile[d] - 1) / box->tile[d];
        tile[d] = offset[d] / box->tile[d];
        within[d] = offset[d] % box->tile[d];
    }
    assert_int_equal(seen->visits, 1);
    assert_int_equal(seen->ordinal, is_tiled ? place_of(within, box->tile, box->inner)
                                             : place_of(offset, extent, box->inner));
    if (is_tiled)
        assert_int_equal(seen->tile_ordinal, place_of(tile, tiles, box->outer));
}

static void check_box(const ferry_box *box)
{
    enum { FLAT, IN_TILES, FLAT_KERNEL, TILE_KERNEL, FORMS };
    ferry_mdrange *range = NULL;
    assert_ok(ferry_mdrange_create(&range, box));
    const size_t points = range->points;
    ferry_stream *stream = new_stream();
    ferry_reduction *counts = new_reductions(2);
    ferry_buffer *buffer = new_zeros(FORMS * points * sizeof(visit));
    visit *log = ferry_buffer_data(buffer);

    FERRY_FOR_BOX_REDUCE(point, RANK, range, FERRY_SUM(int, count, &counts[0]), FERRY_ON(stream))
        count += record(log + FLAT * points, range, point) != NULL;
    FERRY_FOR_TILES_REDUCE(point, RANK, range, FERRY_SUM(int, count, &counts[1]), FERRY_ON(stream))
        count += record(log + IN_TILES * points, range, point) != NULL;
    FERRY_KERNEL(ferry_launch_each(range->columns / 3), FERRY_ON(stream))
        FERRY_EACH_POINT(point, RANK, range)
            record(log + FLAT_KERNEL * points, range, point);
    FERRY_KERNEL(ferry_launch_teams(range->tiles, range->tile.points), FERRY_ON(stream))
        FERRY_EACH_TILE(tile, RANK, range)
            FERRY_EACH_IN_TILE(point, RANK, range, tile)
                record(log + TILE_KERNEL * points, range, point)->tile_ordinal = tile.ordinal;
    assert_ok(ferry_download_async(ferry_buffer_all(buffer), stream));
    ferry_stream_destroy(stream);

    size_t expected = 1;
    for (int d = 0; d < RANK; d++) {
        const int64_t extent = box->upper[d] - box->lower[d];
        expected *= (size_t)extent;
        if (box->tile[d] && extent)
            assert_int_equal(range->box.tile[d], box->tile[d] < extent ? box->tile[d] : extent);
    }
    assert_int_equal(points, expected);
    assert_int_equal(ferry_reduction_integer(&counts[0]), expected);
    assert_int_equal(ferry_reduction_integer(&counts[1]), expected);
    for (size_t i = 0; i < FORMS * points; i++)
        check_visit(&log[i], &range->box, i / points == TILE_KERNEL);
    ferry_buffer_destroy(buffer);
    ferry_reduction_destroy(counts);
    ferry_mdrange_destroy(range);
}

static ferry_box any_box(void)
{
    const int64_t longest = (int64_t)(1.6 * pow(4000, 1.0 / RANK));
    ferry_box box = {
        .rank = RANK, .outer = (ferry_order)pick(0, 1), .inner = (ferry_order)pick(0, 1)};
    box.is_crosswise = pick(0, 2) == 0;
    for (int d = 0; d < RANK; d++) {
        box.lower[d] = pick(-9, 9) * (pick(0, 1) ? 1 : INT64_C(1) << 57);
        box.upper[d] = box.lower[d] + pick(pick(0, 40) ? 1 : 0, longest);
        box.tile[d] = pick(0, longest + 2);
    }
    return box;
}

TEST(random_boxes_are_visited_once_and_numbered_in_order)
{
    for (int trial = 0; trial < 40; trial++) {
        const ferry_box box = any_box();
        check_box(&box);
    }
}

TEST(lopsided_boxes)
{
    for (int d = 0; d < RANK; d += RANK - 1) {
        ferry_box box = {.rank = RANK, .upper = {1, 1, 1, 1, 1, 1}};
        box.upper[RANK - 1 - d] = 2;
        box.upper[d] = 131072;
        check_box(&box);
    }
}

/* Under GCC these are walked in spans, each of which has its own copy of the loop. */
TEST(boxes_of_short_odd_sides)
{
    const int64_t side = 2 * (int64_t)cbrt((double)ferry_resident_lanes()) + 5;
    for (int first = 0; first + 2 <= RANK; first++)
        for (int order = FERRY_LEFT; order <= FERRY_RIGHT; order++) {
            ferry_box box = {.rank = RANK, .inner = (ferry_order)order};
            for (int d = 0; d < RANK; d++) {
                box.lower[d] = -d;
                box.upper[d] = box.lower[d] +
                               (d >= first && d < first + 3 ? side + 2 * (int64_t)(d - first) : 1);
            }
            check_box(&box);
        }
}

TEST(lanes_in_simd_take_long_walks_however_short_the_sides)
{
    if (FERRY_SIMD_LANES == 1 || RANK < 6)
        skip();
    ferry_mdrange *range = NULL;
    assert_ok(
        ferry_mdrange_create(&range, &(ferry_box){.rank = 6, .upper = {19, 19, 19, 19, 19, 21}}));
    assert_true(range->points / ferry_walk_count(range, FERRY_READING, FERRY_READING) > 64);
    assert_true(range->points / ferry_walk_count(range, 0, 0) > 24);
    assert_int_equal(ferry_piece_of(range, 0).alignment_mask, 31);
    ferry_mdrange_destroy(range);
}

/* A CPU then walks along the second dimension, in a form that depends on its length. */
TEST(boxes_whose_rows_are_one_point)
{
    for (int length = 3; length < 30; length += 17)
        for (int d = 0; d < RANK; d += RANK - 1) {
            ferry_box box = {.rank = RANK,
                             .upper = {2, 2, 2, 2, 2, 2},
                             .inner = d == 0 ? FERRY_LEFT : FERRY_RIGHT};
            box.upper[d] = 1;
            box.upper[d == 0 ? 1 : d - 1] = length;
            check_box(&box);
        }
}

TEST(boxes_at_the_ends_of_the_integers)
{
    for (int trial = 0; trial < 8; trial++) {
        ferry_box box = any_box();
        for (int d = 0; d < RANK; d++) {
            const int64_t extent = box.upper[d] - box.lower[d];
            box.lower[d] = pick(0, 1) ? INT64_MIN : INT64_MAX - extent;
            box.upper[d] = box.lower[d] + extent;
        }
        check_box(&box);
    }
}

static size_t tiled_place(const ferry_box *box, const int64_t *index)
{
    int64_t tiles[RANK], tile[RANK], within[RANK];
    size_t tile_points = 1;
    for (int d = 0; d < RANK; d++) {
        tiles[d] = (box->upper[d] - box->lower[d] + box->tile[d] - 1) / box->tile[d];
        tile[d] = (index[d] - box->lower[d]) / box->tile[d];
        within[d] = (index[d] - box->lower[d]) % box->tile[d];
        tile_points *= (size_t)box->tile[d];
    }
    return place_of(tile, tiles, box->outer) * tile_points +
           place_of(within, box->tile, box->inner);
}

TEST(one_thread_takes_the_tiles_and_their_points_in_order)
{
    if (ferry_device_current()->kind == FERRY_GPU || FERRY_SIMD_LANES > 1)
        skip();
    const int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    for (int trial = 0; trial < 20; trial++) {
        const ferry_box box = any_box();
        ferry_mdrange *range = NULL;
        assert_ok(ferry_mdrange_create(&range, &box));
        size_t in_order = 0, next = 0;
        FERRY_FOR_TILES(point, RANK, range, map(tofrom : in_order, next)) {
            const size_t place = tiled_place(&range->box, point.index);
            in_order += place >= next;
            next = place + 1;
        }
        assert_int_equal(in_order, range->points);
        ferry_mdrange_destroy(range);
    }
    omp_set_num_threads(threads);
}

TEST(a_team_takes_whole_tiles)
{
    if (ferry_device_current()->kind != FERRY_GPU || FERRY_SIMD_LANES > 1)
        skip();
    const int64_t side = (int64_t)pow(4e6, 1.0 / RANK);
    for (int trial = 0; trial < 12; trial++) {
        ferry_box box = {
            .rank = RANK, .outer = (ferry_order)(trial % 2), .is_crosswise = trial % 3 == 0};
        for (int d = 0; d < RANK; d++) {
            box.upper[d] = pick(side, side + 5);
            box.tile[d] = pick(1, (int64_t)pow(1000, 1.0 / RANK));
        }
        ferry_mdrange *range = NULL;
        assert_ok(ferry_mdrange_create(&range, &box));
        ferry_buffer *buffer = new_zeros(range->points * sizeof(int));
        int *team = ferry_buffer_data(buffer);
        FERRY_FOR_TILES(point, RANK, range)
            team[point.ordinal] = omp_get_team_num();
        assert_ok(ferry_download(ferry_buffer_all(buffer)));
        for (size_t ordinal = 0; ordinal < range->points; ordinal++) {
            ferry_point corner = ferry_mdrange_point(range, ordinal);
            for (int d = 0; d < RANK; d++)
                corner.index[d] -= corner.index[d] % box.tile[d];
            assert_int_equal(team[ordinal], team[place_of(corner.index, box.upper, box.inner)]);
        }
        ferry_buffer_destroy(buffer);
        ferry_mdrange_destroy(range);
    }
}

static int64_t threads_for(double point_nanoseconds)
{
    ferry_mdrange *range = NULL;
    assert_ok(
        ferry_mdrange_create(&range, &(ferry_box){.rank = RANK, .upper = {8, 8, 1, 1, 1, 1}}));
    range->point_nanoseconds = point_nanoseconds;
    ferry_reduction *most = new_reductions(1);
    FERRY_FOR_BOX_REDUCE(point, RANK, range, FERRY_MAX(int, threads, most))
        threads = omp_get_num_teams() * omp_get_num_threads();
    const int64_t threads = ferry_reduction_integer(most);
    ferry_reduction_destroy(most);
    ferry_mdrange_destroy(range);
    return threads;
}

TEST(a_cpu_starts_only_the_threads_that_pay)
{
    const int64_t all = threads_for(0);
    const bool has_lanes = ferry_device_current()->kind == FERRY_GPU || FERRY_SIMD_LANES > 1;
    assert_int_equal(threads_for(1), has_lanes ? all : 1);
    assert_int_equal(threads_for(1e9), all);
    assert_true(has_lanes || all > 1 || ferry_resident_lanes() == 1);
}

TEST(a_cpus_threads_share_a_few_long_rows_evenly)
{
    if (ferry_device_current()->kind == FERRY_GPU || FERRY_SIMD_LANES > 1 ||
        ferry_resident_lanes() == 1)
        skip();
    for (int rows = 1; rows <= 3; rows++) {
        const int64_t length = 100000 * (int64_t)ferry_resident_lanes() + 1;
        ferry_mdrange *range = NULL;
        assert_ok(ferry_mdrange_create(
            &range, &(ferry_box){.rank = RANK, .upper = {length, rows, 1, 1, 1, 1}}));
        ferry_reduction *total = new_reductions(1);
        FERRY_FOR_BOX_REDUCE(point, RANK, range, FERRY_SUM(int, of_first_thread, total))
            of_first_thread = omp_get_team_num() == 0 && omp_get_thread_num() == 0;
        assert_near(ferry_reduction_result(total) * (double)ferry_resident_lanes() /
                        (double)range->points,
                    1, 0.15);
        ferry_reduction_destroy(total);
        ferry_mdrange_destroy(range);
    }
}

static ferry_box huge_box(int first)
{
    ferry_box box = {
        .rank = RANK, .outer = (ferry_order)pick(0, 1), .inner = (ferry_order)pick(0, 1)};
    int64_t room = INT64_C(1) << pick(31, 37);
    for (int i = 0; i < RANK; i++) {
        const int d = (i + first) % RANK;
        box.upper[d] = i + 1 < RANK ? pick(1, (int64_t)sqrt((double)room)) : room + pick(0, 1);
        box.tile[d] = pick(0, 1) ? pick(0, 8) : pick(1, INT64_C(1) << 30 / RANK);
        room /= box.upper[d];
    }
    return box;
}

/* These two decode points on the host, with the arithmetic that the kernels use. */
TEST(huge_boxes_are_cut_into_pieces_in_order)
{
    for (int trial = 0; trial < 40; trial++) {
        const ferry_box box = huge_box(trial);
        ferry_mdrange *range = NULL;
        assert_ok(ferry_mdrange_create(&range, &box));
        size_t points = 0;
        uint32_t number = 0;
        do {
            const ferry_piece piece = ferry_piece_of(range, number);
            assert_int_equal(piece.first_ordinal, points);
            for (int sample = 0; sample < 20; sample++) {
                const ferry_walk walk = ferry_piece_walk(
                    piece, RANK, sample ? (uint32_t)pick(0, piece.walks - 1) : piece.walks - 1);
                if (!walk.steps)
                    continue;
                const int span_rank = __builtin_popcount(walk.axis_bit),
                          axis = __builtin_ctz(walk.axis_bit);
                const ferry_point point =
                    span_rank > 1 ? ferry_span_point(ferry_span_of(&piece, RANK, span_rank, axis),
                                                     RANK, span_rank, axis, walk, walk.steps - 1)
                                  : ferry_walk_point(walk, RANK, walk.axis_bit, walk.steps - 1);
                assert_in_range(point.ordinal, points, points + piece.points - 1);
                assert_int_equal(place_of(point.index, box.upper, box.inner), point.ordinal);
            }
            points += piece.points;
            number = piece.next;
        } while (number);
        assert_int_equal(points, range->points);
        ferry_mdrange_destroy(range);
    }
}

TEST(the_tiles_of_huge_boxes_cover_them)
{
    for (int trial = 0; trial < 40; trial++) {
        const ferry_box box = huge_box(trial);
        ferry_mdrange *range = NULL;
        assert_ok(ferry_mdrange_create(&range, &box));
        size_t points = 0;
        for (uint32_t number = FERRY_TILED; number; number = ferry_piece_of(range, number).next) {
            const ferry_bricks *bricks = &ferry_bricks_of(range, number);
            assert_in_range(bricks->walks, 1, INT32_MAX);
            for (int sample = 0; sample < 20; sample++) {
                const ferry_walk walk = ferry_brick_walk(bricks, range->stride, RANK, 0,
                                                         (uint32_t)pick(0, bricks->walks - 1));
                if (!walk.steps)
                    continue;
                const ferry_point point =
                    ferry_walk_point(walk, RANK, walk.axis_bit, walk.steps - 1);
                for (int d = 0; d < RANK; d++)
                    assert_in_range(point.index[d], 0, box.upper[d] - 1);
                assert_int_equal(place_of(point.index, box.upper, box.inner), point.ordinal);
            }
            size_t part = 1;
            for (int d = 0; d < RANK; d++)
                part *= bricks->side[d].extent;
            points += part;
        }
        assert_int_equal(points, range->points);
        ferry_mdrange_destroy(range);
    }
}

/* A sum over the points that any lost, repeated or misnumbered one changes. */
FERRY_INLINE uint64_t fingerprint(const ferry_point point)
{
    uint64_t hash = (point.ordinal + 1) * 0x9E3779B97F4A7C15U;
    FERRY_UNROLL(6)
    for (int d = 0; d < RANK; d++)
        hash = (hash ^ (uint64_t)point.index[d]) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static void add_three_fingerprints(const ferry_mdrange *range, uint64_t *stored)
{
    FERRY_FOR_BOX(point, RANK, range)
        stored[point.ordinal] += fingerprint(point);
    FERRY_FOR_TILES(point, RANK, range)
        stored[point.ordinal] += 2 * fingerprint(point);
}

static void check_large_box(const ferry_box *box)
{
    ferry_mdrange *range = NULL;
    assert_ok(ferry_mdrange_create(&range, box));
    ferry_reduction *results = new_reductions(4);
    ferry_buffer *buffer = new_zeros(range->points * sizeof(uint64_t));
    uint64_t *stored = ferry_buffer_data(buffer);

    add_three_fingerprints(range, stored);
    FERRY_FOR_EACH_REDUCE(i, range->points, FERRY_SUM(uint64_t, sum, &results[3]))
        sum = stored[i];
    FERRY_FOR_BOX_REDUCE(point, RANK, range, FERRY_SUM(uint64_t, sum, &results[0]))
        sum = fingerprint(point);
    FERRY_FOR_TILES_REDUCE(point, RANK, range,
                           FERRY_SUM(uint64_t, sum, &results[1])
                               FERRY_MAX_AT(uint64_t, most, &results[2]))
        sum = most = fingerprint(point);

    uint64_t sum = 0, most = 0;
#pragma omp parallel for reduction(+ : sum) reduction(max : most)
    for (size_t ordinal = 0; ordinal < range->points; ordinal++) {
        const uint64_t value = fingerprint(ferry_mdrange_point(range, ordinal));
        sum += value;
        most = value > most ? value : most;
    }
    assert_int_equal(ferry_reduction_integer(&results[0]), sum);
    assert_int_equal(ferry_reduction_integer(&results[1]), sum);
    assert_int_equal(fingerprint(ferry_mdrange_point(range, ferry_reduction_location(&results[2]))),
                     most);
    assert_int_equal(ferry_reduction_integer(&results[3]), 3 * sum);
    ferry_buffer_destroy(buffer);
    ferry_reduction_destroy(results);
    ferry_mdrange_destroy(range);
}

/* Only boxes this large give each lane of a GPU long walks. */
TEST(large_boxes_of_any_shape)
{
    const double size = ferry_device_current()->kind == FERRY_GPU ? 1e7 : 2e5;
    for (int trial = 0; trial < 8; trial++) {
        ferry_box box = any_box();
        double room = size / (double)pick(1, 6);
        for (int i = 0; i < RANK; i++) {
            const int d = (i + trial) % RANK;
            const int64_t extent =
                i + 1 < RANK ? pick(1, trial % 2 ? 3 : (int64_t)(2 * pow(room, 1.0 / (RANK - i))))
                             : (int64_t)room + 1;
            box.upper[d] = box.lower[d] + extent;
            room /= (double)extent;
        }
        check_large_box(&box);
    }
}

/* Lanes, or a CPU's threads, then share a tile. */
TEST(boxes_of_one_or_two_tiles)
{
    const int64_t length = ferry_device_current()->kind == FERRY_GPU ? 3000001 : 100001;
    for (int d = 0; d < RANK; d++) {
        ferry_box box = {.rank = RANK, .upper = {1, 1, 1, 1, 1, 1}};
        box.upper[(d + 1) % RANK] = box.tile[(d + 1) % RANK] = 1 + d % 3;
        box.upper[d] = length;
        box.tile[d] = length - d % 2 * 1000;
        check_large_box(&box);
    }
}

/* A CPU goes down the long dimension of these, a column at a time. */
TEST(many_short_rows)
{
    for (int length = 2; length <= 7; length++) {
        ferry_box box = {
            .rank = RANK, .upper = {1, 1, 1, 1, 1, 1}, .inner = (ferry_order)(length % 2)};
        const int fastest = box.inner == FERRY_LEFT ? 0 : RANK - 1;
        box.upper[fastest] = length;
        box.upper[RANK - 1 - fastest] = pick(64, 2000);
        check_large_box(&box);
    }
}

/* Lanes take these in bundles of four, of which the last is short. */
TEST(many_long_rows)
{
    const int64_t length = ferry_device_current()->kind == FERRY_GPU ? 150002 : 10002;
    check_large_box(&(ferry_box){.rank = RANK, .upper = {length, 67, 1, 1, 1, 1}});
}

TEST(a_loop_of_another_rank_does_nothing_and_is_reported)
{
    enum { OTHER = RANK == 2 ? 3 : RANK - 1 };
    ferry_mdrange *range = NULL;
    assert_ok(
        ferry_mdrange_create(&range, &(ferry_box){.rank = RANK, .upper = {3, 3, 3, 3, 3, 3}}));
    ferry_buffer *buffer = new_zeros(sizeof(int));
    ferry_reduction *total = new_reductions(1);
    ferry_stream *stream = new_stream();
    int *visits = ferry_buffer_data(buffer);

    FERRY_FOR_BOX_REDUCE(point, OTHER, range, FERRY_SUM(int, count, total))
        count = 1;
    assert_true(isnan(ferry_reduction_result(total)));
    assert_contains(ferry_message(), "its box has rank");
    FERRY_FOR_TILES(point, OTHER, range, FERRY_ON(stream))
        *visits = 1;
    assert_int_equal(ferry_stream_wait(stream), FERRY_INVALID);
    FERRY_KERNEL(ferry_launch_each(range->columns))
        FERRY_EACH_POINT(point, OTHER, range)
            *visits = 1;
    ferry_mdrange_destroy(range);
    assert_int_equal(ferry_download(ferry_buffer_all(buffer)), FERRY_INVALID);
    assert_ok(ferry_download(ferry_buffer_all(buffer)));
    assert_int_equal(*visits, 0);
    ferry_stream_destroy(stream);
    ferry_reduction_destroy(total);
    ferry_buffer_destroy(buffer);
}

TEST(bad_boxes_are_refused)
{
    const int64_t big = INT64_C(1) << 32;
    const ferry_box boxes[] = {
        {.rank = 1},
        {.rank = 7},
        {.rank = RANK, .lower = {1}},
        {.rank = RANK, .tile = {-1}},
        {.rank = RANK, .lower = {INT64_MIN}, .upper = {INT64_MAX}},
        {.rank = RANK, .upper = {big, big, 1, 1, 1, 1}},
        {.rank = RANK, .upper = {big, 1, 1, 1, 1, 1}, .tile = {big}},
    };
    for (size_t i = 0; i < sizeof boxes / sizeof *boxes; i++) {
        ferry_mdrange *range = NULL;
        assert_int_equal(ferry_mdrange_create(&range, &boxes[i]), FERRY_INVALID);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_boxes_are_visited_once_and_numbered_in_order),
        cmocka_unit_test(lopsided_boxes),
        cmocka_unit_test(boxes_of_short_odd_sides),
        cmocka_unit_test(lanes_in_simd_take_long_walks_however_short_the_sides),
        cmocka_unit_test(boxes_whose_rows_are_one_point),
        cmocka_unit_test(boxes_at_the_ends_of_the_integers),
        cmocka_unit_test(one_thread_takes_the_tiles_and_their_points_in_order),
        cmocka_unit_test(a_team_takes_whole_tiles),
        cmocka_unit_test(a_cpu_starts_only_the_threads_that_pay),
        cmocka_unit_test(a_cpus_threads_share_a_few_long_rows_evenly),
        cmocka_unit_test(huge_boxes_are_cut_into_pieces_in_order),
        cmocka_unit_test(the_tiles_of_huge_boxes_cover_them),
        cmocka_unit_test(large_boxes_of_any_shape),
        cmocka_unit_test(boxes_of_one_or_two_tiles),
        cmocka_unit_test(many_short_rows),
        cmocka_unit_test(many_long_rows),
        cmocka_unit_test(a_loop_of_another_rank_does_nothing_and_is_reported),
        cmocka_unit_test(bad_boxes_are_refused),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
