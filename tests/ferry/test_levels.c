/* Compiled at several levels of optimisation. IS_FULL is 1 from -O2 and -Os on. */
#include "testing.h"

TEST(lanes_take_turns_only_below_full_optimisation)
{
#if FERRY_SIMD_LANES == 1
    skip();
#else
    unsigned at_once = 0;
    FERRY_KERNEL(ferry_launch_each(1), map(tofrom : at_once))
        FERRY_EACH_LANE(lane)
            if (lane == 0)
                at_once = ferry_lanes_at_once;
    assert_int_equal(at_once, IS_FULL ? FERRY_SIMD_LANES : 1);
#endif
}

/* Only a GPU can fail this: on the host the lanes have no stack to share. */
TEST(each_lane_has_its_own_point)
{
    enum { WIDTH = 37, HEIGHT = 11, DEPTH = 5 };
    ferry_mdrange *range = NULL;
    assert_ok(
        ferry_mdrange_create(&range, &(ferry_box){.rank = 3, .upper = {WIDTH, HEIGHT, DEPTH}}));
    int visits[WIDTH * HEIGHT * DEPTH] = {0};
    FERRY_KERNEL(ferry_launch_each(range->columns), map(tofrom : visits))
        FERRY_EACH_POINT(p, 3, range)
            visits[p.index[0] + WIDTH * (p.index[1] + HEIGHT * p.index[2])] += 1;
    FERRY_KERNEL(ferry_launch_teams(range->tiles, range->tile.points), map(tofrom : visits))
        FERRY_EACH_TILE(tile, 3, range)
            FERRY_EACH_IN_TILE(p, 3, range, tile)
                visits[p.index[0] + WIDTH * (p.index[1] + HEIGHT * p.index[2])] += 10;
    for (size_t i = 0; i < range->points; i++)
        assert_int_equal(visits[i], 11);
    ferry_mdrange_destroy(range);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_take_turns_only_below_full_optimisation),
        cmocka_unit_test(each_lane_has_its_own_point),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
