#include "corrupting.h"

#include <su3/problem.h>

static void scale_on_device(bench_job *job, size_t site, size_t number, double factor)
{
    ferry_buffer *c = ((su3_problem *)job->problem)->c;
    assert_ok(ferry_download(ferry_buffer_all(c)));
    scale(ferry_buffer_data(c), site * 2 * SITE_STRIDE + number, factor);
    assert_ok(ferry_upload(ferry_buffer_all(c)));
}

static void nudge_the_last(bench_job *job)
{
    scale_on_device(job, 80, 71, slightly_more());
}

static void negate_a_real_part(bench_job *job)
{
    scale_on_device(job, 5, 20, -1);
}

static void write_a_nan(bench_job *job)
{
    scale_on_device(job, 40, 1, NAN);
}

/* With the form for GPUs, which on a CPU nothing else runs. */
TEST(the_check_rejects_corrupted_output)
{
    const su3_variant tuned = {{su3_tuned_in_batches_single, su3_tuned_in_batches_double},
                               .shape = LANE_SOME_SITES};
    for (bench.precision = BENCH_SINGLE; bench.precision <= BENCH_DOUBLE; bench.precision++) {
        su3_problem problem = su3_create(3);
        bench_job *job =
            su3_add_multiply(&(bench_variant){"tuned", BENCH_TUNED, "", &tuned}, &problem);
        assert_string_equal(verdict(job, NULL), "");
        assert_contains(verdict(job, nudge_the_last), "site 80, link 3, element (2, 2)");
        assert_contains(verdict(job, negate_a_real_part), "site 5, link 1, element (0, 1)");
        assert_contains(verdict(job, write_a_nan), "site 40, link 0, element (0, 0)");
        assert_contains(verdict(job, job->poison), "site 0,");
        su3_destroy(&problem);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_check_rejects_corrupted_output)};
    return cmocka_run_group_tests(tests, open_device, close_device);
}
