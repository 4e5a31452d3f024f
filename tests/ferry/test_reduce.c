#include "testing.h"

TEST(sum_min_and_max_of_each_type)
{
    ferry_reduction *r = new_reductions(8);
    for (int trial = 0; trial < 20; trial++) {
        const int64_t count = trial ? pick(1, trial % 2 ? 100000 : 600) : 0,
                      shift = pick(-200000, 100000);
        FERRY_FOR_EACH_REDUCE(
            i, count,
            FERRY_SUM(double, sum, &r[0]) FERRY_MIN(double, least, &r[1])
                FERRY_MAX(double, most, &r[2]) FERRY_MIN(float, least_float, &r[3])
                    FERRY_SUM(int, whole_sum, &r[4]) FERRY_MIN(int64_t, least_whole, &r[5])
                        FERRY_MAX(int, most_whole, &r[6])
                            FERRY_MAX(uint64_t, most_unsigned, &r[7])) {
            least_whole = whole_sum = most_whole = (int)((int64_t)i + shift);
            sum = least = most = whole_sum;
            least_float = fminf(least_float, (float)whole_sum);
            most_unsigned = UINT64_MAX - 1 - i;
        }
        const int64_t sum = count * (count - 1) / 2 + count * shift, last = shift + count - 1;
        assert_near(ferry_reduction_result(&r[0]), (double)sum, 0);
        assert_near(ferry_reduction_result(&r[1]), count ? (double)shift : INFINITY, 0);
        assert_near(ferry_reduction_result(&r[2]), count ? (double)last : -INFINITY, 0);
        assert_near(ferry_reduction_result(&r[3]), count ? (double)shift : INFINITY, 0);
        assert_near(ferry_reduction_result(&r[4]), (double)sum, 0);
        assert_int_equal(ferry_reduction_integer(&r[5]), count ? shift : INT64_MAX);
        assert_int_equal(ferry_reduction_integer(&r[6]), count ? last : INT32_MIN);
        assert_int_equal(ferry_reduction_integer(&r[7]), count ? UINT64_MAX - 1 : 0);
    }
    ferry_reduction_destroy(r);
}

TEST(a_sum_of_integers_is_exact)
{
    ferry_reduction *total = new_reductions(1);
    FERRY_FOR_EACH_REDUCE(i, 1000001, FERRY_SUM(int64_t, term, total))
        term = 300000000007;
    assert_int_equal(ferry_reduction_integer(total), 300000000007 * 1000001);
    ferry_reduction_destroy(total);
}

TEST(the_location_is_the_first_item_with_the_value)
{
    ferry_reduction *r = new_reductions(3);
    for (int trial = 0; trial < 20; trial++) {
        const size_t count = (size_t)pick(1, trial % 2 ? 3000000 : 300),
                     first = (size_t)pick(0, (int64_t)count - 1);
        FERRY_FOR_EACH_REDUCE(i, count,
                              FERRY_MIN_AT(float, least, &r[0]) FERRY_MAX_AT(int64_t, most, &r[1])
                                  FERRY_MIN_AT(double, none, &r[2])) {
            least = i >= first && (i - first) % 7 == 0 ? -2.5F : (float)(i % 5) - 2;
            if (i >= first)
                most = INT64_MAX - 1;
        }
        assert_near(ferry_reduction_result(&r[0]), -2.5, 0);
        assert_int_equal(ferry_reduction_location(&r[0]), first);
        assert_int_equal(ferry_reduction_integer(&r[1]), INT64_MAX - 1);
        assert_int_equal(ferry_reduction_location(&r[1]), first);
        assert_int_equal(ferry_reduction_location(&r[2]), SIZE_MAX);
    }
    ferry_reduction_destroy(r);
}

/* A float sum stops growing at 2^24. In double the error is at most a rounding per term. */
TEST(a_long_sum_of_floats_is_accurate_and_repeats_bit_for_bit)
{
    const size_t count = (1 << 25) + 3;
    ferry_reduction *total = new_reductions(1);
    double first = 0;
    for (int run = 0; run < 3; run++) {
        FERRY_FOR_EACH_REDUCE(i, count, FERRY_SUM(float, sum, total))
            sum += i % 2 ? 1.1F : 1e-9F;
        first = run ? first : ferry_reduction_result(total);
        assert_near(ferry_reduction_result(total), first, 0);
    }
    const size_t odd = count / 2;
    assert_near(first, odd * (double)1.1F + (count - odd) * (double)1e-9F, first * count * 0x1p-53);
    ferry_reduction_destroy(total);
}

TEST(reading_a_result_waits_for_its_kernel)
{
    ferry_reduction *total = new_reductions(1);
    ferry_stream *stream = new_stream();
    for (int64_t round = 1; round < 20; round++) {
        FERRY_FOR_EACH_REDUCE(i, 300000, FERRY_SUM(int64_t, term, total), FERRY_ON(stream))
            term = round;
        assert_int_equal(ferry_reduction_integer(total), 300000 * round);
    }
    ferry_stream_destroy(stream);
    ferry_reduction_destroy(total);
}

TEST(a_nan_spreads)
{
    ferry_reduction *r = new_reductions(3);
    for (int sign = -1; sign < 2; sign += 2) {
        const double bad = copysign(NAN, sign);
        FERRY_FOR_EACH_REDUCE(i, 5000,
                              FERRY_SUM(double, sum, &r[0]) FERRY_MIN_AT(double, least, &r[1])
                                  FERRY_MAX(float, most, &r[2])) {
            sum = least = i == 4321 ? bad : (double)i;
            most = (float)sum;
        }
        for (int j = 0; j < 3; j++)
            assert_true(isnan(ferry_reduction_result(&r[j])));
        assert_int_equal(ferry_reduction_location(&r[1]), 4321);
    }
    ferry_reduction_destroy(r);
}

TEST(asking_for_what_no_kernel_made_is_an_error)
{
    ferry_reduction *total = new_reductions(1);
    assert_true(isnan(ferry_reduction_result(total)));
    assert_contains(ferry_message(), "no kernel");
    FERRY_FOR_EACH_REDUCE(i, 10, FERRY_MIN(double, least, total))
        least = 1;
    assert_int_equal(ferry_reduction_integer(total), INT64_MIN);
    assert_contains(ferry_message(), "not of integers");
    assert_int_equal(ferry_reduction_location(total), SIZE_MAX);
    assert_contains(ferry_message(), "FERRY_MIN_AT");
    ferry_reduction_destroy(total);
    assert_int_equal(ferry_reduction_create(&total, 0), FERRY_INVALID);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sum_min_and_max_of_each_type),
        cmocka_unit_test(a_sum_of_integers_is_exact),
        cmocka_unit_test(the_location_is_the_first_item_with_the_value),
        cmocka_unit_test(a_long_sum_of_floats_is_accurate_and_repeats_bit_for_bit),
        cmocka_unit_test(reading_a_result_waits_for_its_kernel),
        cmocka_unit_test(a_nan_spreads),
        cmocka_unit_test(asking_for_what_no_kernel_made_is_an_error),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
