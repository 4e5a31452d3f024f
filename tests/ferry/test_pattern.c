/* The patterns over items and rows. test_mdrange.c has those over boxes. */
#include "testing.h"

/* Enough that the lanes of a GPU take whole batches. */
static size_t many(void)
{
    return ferry_device_current()->kind == FERRY_GPU ? 5000011 : 50021;
}

TEST(each_item_once_in_any_count)
{
    ferry_stream *stream = new_stream();
    for (int trial = 0; trial < 30; trial++) {
        const size_t count =
            trial < 3 ? (size_t)trial : many() / (size_t)pick(1, trial % 2 ? 9 : 5000);
        ferry_buffer *buffer = new_zeros((count + 1) * sizeof(int));
        int *visits = ferry_buffer_data(buffer);

        FERRY_FOR_EACH(i, count, FERRY_ON(stream))
            visits[i] += (int)i + 1;
        FERRY_FOR(count, FERRY_ON(stream))
        for (size_t i = 0; i < count; i++)
            visits[i] *= 2;
        assert_ok(ferry_download(ferry_buffer_all(buffer)));
        size_t wrong = visits[count] != 0;
        for (size_t i = 0; i < count; i++)
            wrong += visits[i] != 2 * ((int)i + 1);
        assert_int_equal(wrong, 0);
        ferry_buffer_destroy(buffer);
    }
    ferry_stream_destroy(stream);
}

static int calls;

static int next_count(void)
{
    calls++;
    return 1000;
}

TEST(a_count_is_evaluated_once_and_may_be_negative)
{
    ferry_reduction *total = new_reductions(1);
    FERRY_FOR(next_count())
    for (int i = 0; i < 1000; i++) {
    }
    FERRY_FOR_EACH_REDUCE(i, next_count(), FERRY_SUM(int, items, total))
        items++;
    assert_int_equal(calls, 2);
    assert_int_equal(ferry_reduction_integer(total), 1000);
    FERRY_FOR_EACH_REDUCE(i, -calls, FERRY_SUM(int, items, total))
        items++;
    assert_int_equal(ferry_reduction_integer(total), 0);
    ferry_reduction_destroy(total);
}

TEST(a_body_has_its_own_names_a_wide_index_and_continue)
{
    const double t_step = 0.5, t_end = 2, t_once = 3;
    ferry_reduction *results = new_reductions(2);
    FERRY_FOR_EACH_REDUCE(
        t, 1000000, FERRY_SUM(double, time, &results[0]) FERRY_MAX(uint64_t, square, &results[1])) {
        square = t * t;
        if (t % 2)
            continue;
        time += t_step + t_end + t_once;
    }
    assert_near(ferry_reduction_result(&results[0]), 2750000, 0);
    assert_int_equal(ferry_reduction_integer(&results[1]), 999998000001);
    ferry_reduction_destroy(results);
}

/* LLVM's vectoriser would let the steps of a batch share these, and GCC the lanes of a warp. */
TEST(each_item_has_its_own_local_arrays)
{
    const size_t count = many();
    ferry_buffer *buffer = new_zeros(count * sizeof(int));
    ferry_reduction *wrong = new_reductions(1);
    int *x = ferry_buffer_data(buffer);
    FERRY_FOR_EACH(i, count) {
        const int powers[] = {(int)i, 2 * (int)i, 4 * (int)i, 8 * (int)i};
        x[i] = powers[((size_t)x[i] + i / 3) % 4];
    }
    FERRY_FOR_EACH_REDUCE(i, count, FERRY_SUM(int, errors, wrong))
        errors = ((const int[]){8 * x[i], 4 * x[i], 2 * x[i], x[i]})[i / 3 % 4] != 8 * (int)i;
    assert_int_equal(ferry_reduction_integer(wrong), 0);
    ferry_reduction_destroy(wrong);
    ferry_buffer_destroy(buffer);
}

/* Nothing but spills to the stack can hold so many values at once. */
TEST(a_body_may_need_more_registers_than_there_are)
{
    enum { VALUES = 200, ITEMS = 1000 };
    ferry_buffer *buffer = new_zeros(sizeof(double) * ITEMS * VALUES);
    double *x = ferry_buffer_data(buffer), *same = x;
    for (int i = 0; i < ITEMS * VALUES; i++)
        x[i] = i;
    assert_ok(ferry_upload(ferry_buffer_all(buffer)));
    FERRY_KERNEL(ferry_launch_each(ITEMS))
        FERRY_EACH(i, ITEMS) {
            double held[VALUES];
            FERRY_UNROLL(VALUES)
            for (size_t v = 0; v < VALUES; v++)
                held[v] = x[v * ITEMS + i];
            FERRY_UNROLL(VALUES)
            for (size_t v = 0; v < VALUES; v++)
                same[v * ITEMS + i] = held[VALUES - 1 - v];
        }
    assert_ok(ferry_download(ferry_buffer_all(buffer)));
    size_t wrong = 0;
    for (int i = 0; i < ITEMS * VALUES; i++)
        wrong += (int)x[i] != (VALUES - 1 - i / ITEMS) * ITEMS + i % ITEMS;
    assert_int_equal(wrong, 0);
    ferry_buffer_destroy(buffer);
}

static void check_rows(size_t rows, int64_t usual, int64_t longest)
{
    ferry_buffer *start_buffer = new_zeros((rows + 1) * sizeof(int));
    int *start = ferry_buffer_data(start_buffer);
    start[0] = 5;
    for (size_t row = 0; row < rows; row++)
        start[row + 1] = start[row] + (int)pick(0, pick(0, 200) ? usual : longest);
    assert_ok(ferry_upload(ferry_buffer_all(start_buffer)));
    ferry_buffer *entry_buffer = new_zeros((size_t)start[rows] * sizeof(int));
    ferry_buffer *total_buffer = new_zeros(2 * (rows + 1) * sizeof(int64_t));
    int *entries = ferry_buffer_data(entry_buffer);
    int64_t *sum = ferry_buffer_data(total_buffer), *first = sum + rows + 1;

    FERRY_FOR_ROWS(row, rows, k, start)
        entries[k] += (int)row + 1;
    FERRY_FOR_ROWS_REDUCE(row, rows, k, start,
                          FERRY_SUM(int64_t, term, sum[row]) FERRY_MIN(int, place, first[row])) {
        term = entries[k];
        place = (int)k;
    }
    assert_ok(ferry_download(ferry_buffer_all(total_buffer)));
    size_t wrong = sum[rows] != 0 || first[rows] != 0;
    for (size_t row = 0; row < rows; row++) {
        const int64_t length = start[row + 1] - start[row];
        wrong += sum[row] != length * ((int64_t)row + 1) ||
                 first[row] != (length ? start[row] : INT32_MAX);
    }
    assert_int_equal(wrong, 0);
    ferry_buffer_destroy(total_buffer);
    ferry_buffer_destroy(entry_buffer);
    ferry_buffer_destroy(start_buffer);
}

TEST(rows_of_any_length)
{
    check_rows(0, 1, 1);
    check_rows(3, 50000, 50000);
    for (int64_t usual = 0; usual < 300; usual = 3 * usual + 1) {
        check_rows((size_t)pick(1, 300), usual, 3000);
        check_rows(many() / (size_t)(4 + usual / 2), usual, 300);
    }
}

TEST(a_row_that_ends_before_it_starts_is_empty_and_loses_no_other)
{
    enum { ROWS = 6 };
    const int64_t starts[ROWS + 1] = {900, 1000, 0, 300, 200, 900, 900}, *start = starts;
    int lengths[ROWS] = {-1, -1, -1, -1, -1, -1}, *length = lengths;
    FERRY_FOR_ROWS_REDUCE(row, ROWS, k, start, FERRY_SUM(int, entries, length[row]),
                          map(to : start [0:ROWS + 1]) map(tofrom : length [0:ROWS]))
        entries++;
    const int expected[ROWS] = {100, 0, 300, 0, 700, 0};
    assert_memory_equal(lengths, expected, sizeof expected);
}

TEST(the_threads_of_a_cpu_get_equal_shares_of_uneven_rows)
{
    enum { ROWS = 100000, LONG_ROWS = 1000, LENGTH = 5000 };
    const int threads = ferry_plan_rows(ROWS).launch.threads;
    if (!FERRY_IS_CPU_FORM || ferry_device_current()->kind == FERRY_GPU || threads < 2)
        skip();
    ferry_buffer *start_buffer = new_zeros((ROWS + 1) * sizeof(int));
    ferry_buffer *taken_buffer = new_zeros((size_t)threads * sizeof(int));
    int *start = ferry_buffer_data(start_buffer), *taken = ferry_buffer_data(taken_buffer);
    for (int row = 0; row <= ROWS; row++)
        start[row] = (row < LONG_ROWS ? row : LONG_ROWS) * LENGTH;
    assert_ok(ferry_upload(ferry_buffer_all(start_buffer)));
    FERRY_FOR_ROWS(row, ROWS, k, start)
        if (k % LENGTH == 0)
            taken[omp_get_thread_num()]++;
    assert_ok(ferry_download(ferry_buffer_all(taken_buffer)));
    for (int thread = 0; thread < threads; thread++)
        assert_in_range(taken[thread], 0, LONG_ROWS * 11 / 10 / threads + 1);
    ferry_buffer_destroy(taken_buffer);
    ferry_buffer_destroy(start_buffer);
}

TEST(a_pattern_is_right_even_with_no_device_open)
{
    enum { COUNT = 1000 };
    int visits[COUNT] = {0}, *visit = visits;
    FERRY_FOR_EACH(i, COUNT, map(tofrom : visit [0:COUNT]))
        visit[i]++;
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(visits[i], 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_item_once_in_any_count),
        cmocka_unit_test(a_count_is_evaluated_once_and_may_be_negative),
        cmocka_unit_test(a_body_has_its_own_names_a_wide_index_and_continue),
        cmocka_unit_test(each_item_has_its_own_local_arrays),
        cmocka_unit_test(a_body_may_need_more_registers_than_there_are),
        cmocka_unit_test(rows_of_any_length),
        cmocka_unit_test(a_row_that_ends_before_it_starts_is_empty_and_loses_no_other),
        cmocka_unit_test(the_threads_of_a_cpu_get_equal_shares_of_uneven_rows),
    };
    const struct CMUnitTest unopened[] = {
        cmocka_unit_test(a_pattern_is_right_even_with_no_device_open)};
    return cmocka_run_group_tests(tests, open_device, close_device) +
           cmocka_run_group_tests(unopened, NULL, NULL);
}
