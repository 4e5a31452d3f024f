#include "corrupting.h"

#include <streams/problem.h>
#include <unistd.h>

enum { ELEMENTS = 1003 };

static void *array_of(bench_job *job)
{
    return ferry_buffer_data(((streams_problem *)job->problem)->array);
}

static void nudge_the_last(bench_job *job)
{
    scale(array_of(job), ELEMENTS - 1, slightly_more());
}

static void write_a_nan(bench_job *job)
{
    scale(array_of(job), 500, NAN);
}

TEST(the_check_rejects_corrupted_output)
{
    const streams_variant staged = {.kernel = {streams_staged_single, streams_staged_double}};
    for (bench.precision = BENCH_SINGLE; bench.precision <= BENCH_DOUBLE; bench.precision++) {
        streams_problem problem = {.elements = ELEMENTS,
                                   .element_bytes = 4U << bench.precision,
                                   .streams = 2,
                                   .chunks = 20,
                                   .stream = {new_stream(), new_stream()}};
        problem.array = new_buffer(FERRY_PINNED, ELEMENTS * problem.element_bytes);
        bench_job *job = bench_add(&(bench_variant){"baseline", BENCH_ORDINARY, "", &staged},
                                   "pipeline", &problem);
        streams_describe_job(job);

        assert_string_equal(verdict(job, NULL), "");
        assert_contains(verdict(job, nudge_the_last), "element 1002 is");
        assert_contains(verdict(job, write_a_nan), "element 500 is");
        assert_contains(verdict(job, job->restore), "element 0 is");
        assert_contains(verdict(job, job->run), "element 0 is");
        ferry_buffer_destroy(problem.array);
        ferry_stream_destroy(problem.stream[0]);
        ferry_stream_destroy(problem.stream[1]);
    }
}

/* The program runs this way only if a trial favours it. */
TEST(few_lanes_in_place_are_right)
{
    const streams_variant in_place = {.kernel = {streams_in_place_single, streams_in_place_double}};
    if (ferry_device_current()->kind == FERRY_GPU && !ferry_device_current()->pins_memory)
        skip();
    for (bench.precision = BENCH_SINGLE; bench.precision <= BENCH_DOUBLE; bench.precision++) {
        streams_problem problem = {.elements = ELEMENTS, .element_bytes = 4U << bench.precision};
        problem.array = new_buffer(FERRY_PINNED, ELEMENTS * problem.element_bytes);
        bench_job *job =
            bench_add(&(bench_variant){"tuned", BENCH_TUNED, "", &in_place}, "", &problem);
        streams_describe_job(job);
        assert_string_equal(verdict(job, NULL), "");
        ferry_buffer_destroy(problem.array);
    }
}

static void dawdle(const streams_problem *problem)
{
    (void)problem;
    usleep(20000);
}

static void hurry(const streams_problem *problem)
{
    (void)problem;
}

static const streams_variant *way_taken(const streams_variant *variant, streams_request request)
{
    streams_problem problem = {.elements = ELEMENTS, .element_bytes = sizeof(double)};
    problem.array = new_buffer(FERRY_PINNED, ELEMENTS * sizeof(double));
    bench.precision = BENCH_DOUBLE;
    bench_job *job = bench_add(&(bench_variant){"tuned", BENCH_TUNED, "", variant}, "", &problem);
    streams_describe_job(job);
    streams_choose(job, request);
    ferry_buffer_destroy(problem.array);
    return job->code;
}

TEST(the_fastest_way_is_taken_unless_counts_are_given)
{
    const streams_variant slow = {.kernel = {dawdle, dawdle}}, fast = {.kernel = {hurry, hurry}};
    const streams_variant beaten = {{dawdle, dawdle}, BEST, .rivals = {&fast, &slow}};
    const streams_variant unbeaten = {{hurry, hurry}, BEST, .rivals = {&slow, &slow}};
    assert_ptr_equal(way_taken(&beaten, (streams_request){0}), &fast);
    assert_ptr_equal(way_taken(&unbeaten, (streams_request){0}), &unbeaten);
    assert_ptr_equal(way_taken(&beaten, (streams_request){.chunks = 5}), &beaten);
    assert_ptr_equal(way_taken(&beaten, (streams_request){.streams = 3}), &beaten);
}

TEST(random_chunkings_cover_each_element_once)
{
    for (int trial = 0; trial < 500; trial++) {
        const streams_problem problem = {.elements = (size_t)pick(1, INT64_C(1) << pick(1, 40)),
                                         .chunks = (size_t)pick(1, 300)};
        size_t next = 0;
        for (size_t number = 0; number < problem.chunks; number++) {
            const streams_chunk chunk = streams_chunk_of(&problem, number);
            assert_int_equal(chunk.first, next);
            assert_in_range(chunk.count - problem.elements / problem.chunks, 0, 1);
            next += chunk.count;
        }
        assert_int_equal(next, problem.elements);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_check_rejects_corrupted_output),
        cmocka_unit_test(few_lanes_in_place_are_right),
        cmocka_unit_test(the_fastest_way_is_taken_unless_counts_are_given),
        cmocka_unit_test(random_chunkings_cover_each_element_once),
    };
    return cmocka_run_group_tests(tests, open_device, close_device);
}
