/* The arrays, and the jobs that work on them. */
#include "problem.h"

#include <bench/measure/uploaded.h>
#include <bench/measure/verify.h>

static mdrange_layout lay_out(const ferry_box *box, size_t points)
{
    mdrange_layout layout = {0};
    int64_t stride = 1;
    for (int d = 0; d < box->rank; d++) {
        /* An empty box stays all zeros: its other extents could overflow the strides. */
        layout.tile[d] = points ? box->tile[d] : 1;
        if (!points)
            continue;
        layout.lower[d] = box->lower[d];
        layout.upper[d] = box->upper[d];
        layout.stride[d] = stride;
        stride *= box->upper[d] - box->lower[d];
        layout.transposed_stride[d] = (int64_t)points / stride;
    }
    return layout;
}

mdrange_problem mdrange_create(const ferry_box *box)
{
    mdrange_problem problem = {.rank = box->rank,
                               .seed = (uint32_t)(bench.seed ^ bench.seed >> 32)};
    ferry_box flat = *box, tiled = *box, transposing = *box;
    flat.inner = FERRY_LEFT;
    tiled.is_crosswise = box->inner == FERRY_RIGHT;
    transposing.is_crosswise = box->inner == FERRY_LEFT;
    bench_require(ferry_mdrange_create(&problem.tiled, &tiled));
    bench_require(ferry_mdrange_create(&problem.transposing, &transposing));
    bench_require(ferry_mdrange_create(&problem.flat, &flat));
    problem.flat->point_nanoseconds = MDRANGE_POINT_NANOSECONDS;
    problem.points = problem.flat->points;
    problem.layout = lay_out(&problem.tiled->box, problem.points);

    int64_t extent[FERRY_MAX_RANK] = {0};
    for (int d = 0; d < box->rank; d++)
        extent[d] = problem.layout.upper[d] - problem.layout.lower[d];
    const size_t bytes = problem.points * sizeof(double);
    bench_require_memory("the box", BENCH_WINDOW_BYTES, 2.0 * (double)bytes + BENCH_WINDOW_BYTES);

    for (mdrange_method method = 0; method < METHODS; method++)
        problem.plans[method] = mdrange_plan_create(box->rank, extent, method);
    problem.turn = bench_uploaded(&(size_t){0}, sizeof(size_t));
    problem.layout_copy = bench_uploaded(&problem.layout, sizeof problem.layout);
    problem.array = bench_buffer(FERRY_DEVICE_ONLY, bytes);
    problem.transposed = bench_buffer(FERRY_DEVICE_ONLY, bytes);
    bench_require(ferry_reduction_create(&problem.sum, 1));
    bench_write_pattern(problem.array, mdrange_filled(&problem));
    return problem;
}

void mdrange_destroy(mdrange_problem *problem)
{
    ferry_reduction_destroy(problem->sum);
    ferry_buffer_destroy(problem->transposed);
    ferry_buffer_destroy(problem->array);
    ferry_buffer_destroy(problem->turn);
    for (mdrange_method method = 0; method < METHODS; method++)
        mdrange_plan_destroy(&problem->plans[method]);
    ferry_buffer_destroy(problem->layout_copy);
    ferry_mdrange_destroy(problem->flat);
    ferry_mdrange_destroy(problem->transposing);
    ferry_mdrange_destroy(problem->tiled);
}

static const mdrange_kernels *kernels_of(const bench_job *job)
{
    const mdrange_variant *variant = job->code;
    const mdrange_problem *problem = job->problem;
    return variant->by_rank[problem->rank - 2];
}

static void run_fill(bench_job *job)
{
    kernels_of(job)->fill(job->problem);
}

static void poison_array(bench_job *job)
{
    const mdrange_problem *problem = job->problem;
    bench_poison(ferry_buffer_all(problem->array));
}

static void restore_array(const mdrange_problem *problem)
{
    bench_write_pattern(problem->array, mdrange_filled(problem));
}

static void verify_fill(bench_job *job)
{
    const mdrange_problem *problem = job->problem;
    bench_check_pattern(job, problem->array, mdrange_filled(problem));
    /* The array is the input of the other kernels, which must not fail for this one. */
    if (job->status == BENCH_FAILED)
        restore_array(problem);
    else
        json_object_set_new(job->answer, "incorrect", json_integer(0));
}

static void run_check(bench_job *job)
{
    kernels_of(job)->check(job->problem);
}

static void poison_count(bench_job *job)
{
    mdrange_problem *problem = job->problem;
    bench_poison_host(&problem->incorrect, sizeof problem->incorrect);
}

static void expect_count(bench_job *job, size_t expected, const char *array)
{
    const mdrange_problem *problem = job->problem;
    if (!bench_is_close(problem->incorrect, (double)expected, 0))
        bench_wrong(job, "counted %.0f wrong entries in %s, expected %zu", problem->incorrect,
                    array, expected);
}

/* A kernel that returns 0 passes on a right array, so it must count planted errors too. They go in
 * the other array, which leaves the input whole. */
static void verify_check(bench_job *job)
{
    mdrange_problem *problem = job->problem;
    if (bench_is_finite(problem->incorrect))
        json_object_set_new(job->answer, "incorrect", json_integer((json_int_t)problem->incorrect));
    expect_count(job, 0, "a right array");

    ferry_buffer *input = problem->array;
    problem->array = problem->transposed;
    if (bench_kernels_see_nan) {
        poison_array(job);
        run_check(job);
        expect_count(job, problem->points, "an array of NaNs");
    }
    bench_write_pattern(problem->array, mdrange_spoiled(problem));
    run_check(job);
    expect_count(job, mdrange_spoiled_count(problem), "an array with planted errors");
    problem->array = input;
}

static void run_transpose(bench_job *job)
{
    kernels_of(job)->transpose(job->problem);
}

static void poison_transposed(bench_job *job)
{
    const mdrange_problem *problem = job->problem;
    bench_poison(ferry_buffer_all(problem->transposed));
}

static void verify_transpose(bench_job *job)
{
    const mdrange_problem *problem = job->problem;
    bench_check_pattern(job, problem->transposed, mdrange_transposed(problem));
    if (job->status != BENCH_FAILED)
        json_object_set_new(job->answer, "incorrect", json_integer(0));
}

bench_job *mdrange_add_job(const bench_variant *variant, mdrange_kernel_name kernel,
                           mdrange_problem *problem)
{
    static const bench_job kinds[] = {
        [FILL] = {.kernel = "fill",
                  .bytes = 8,
                  .run = run_fill,
                  .poison = poison_array,
                  .check = verify_fill},
        [CHECK] = {.kernel = "check",
                   .bytes = 8,
                   .run = run_check,
                   .poison = poison_count,
                   .check = verify_check},
        [TRANSPOSE] = {.kernel = "transpose",
                       .bytes = 16,
                       .run = run_transpose,
                       .poison = poison_transposed,
                       .check = verify_transpose},
    };
    bench_job *job = bench_add(variant, kinds[kernel].kernel, problem);
    job->bytes = kinds[kernel].bytes * (double)problem->points;
    job->run = kinds[kernel].run;
    job->poison = kinds[kernel].poison;
    job->check = kinds[kernel].check;
    json_object_set_new(job->answer, "points", json_integer((json_int_t)problem->points));
    if (!kernels_of(job)->fill)
        bench_skip(job, "this compiler lacks the directive");
    return job;
}
