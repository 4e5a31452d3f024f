/* The arrays, and the jobs that work on them. */
#include "problem.h"

#include <bench/measure/uploaded.h>
#include <bench/measure/verify.h>
#include <bench/real.h>
#include <ferry/divide.h>
#include <string.h>

static su3_converter *const convert[] = BOTH_PRECISIONS(su3_convert);

static size_t complex_bytes(void)
{
    return 2 * (bench.precision == BENCH_SINGLE ? sizeof(float) : sizeof(double));
}

double su3_site_bytes(double lattice)
{
    return 2 * pow(lattice, 4) * SITE_STRIDE * (double)complex_bytes();
}

su3_problem su3_create(size_t lattice)
{
    static void (*const fill[])(const su3_problem *) = BOTH_PRECISIONS(su3_fill);
    su3_problem problem = {.lattice = lattice,
                           .sites = lattice * lattice * lattice * lattice,
                           .complex_bytes = complex_bytes()};
    problem.padded_sites = ferry_divide_up(problem.sites, SITE_BLOCK) * SITE_BLOCK;
    problem.a = bench_buffer(FERRY_PINNED, problem.padded_sites * SITE_STRIDE * complex_bytes());
    problem.c = bench_buffer(FERRY_PINNED, problem.padded_sites * SITE_STRIDE * complex_bytes());
    problem.b = bench_buffer(FERRY_PAGEABLE, SITE_ELEMENTS * complex_bytes());
    problem.turn = bench_uploaded(&(size_t){0}, sizeof(size_t));
    fill[bench.precision](&problem);
    bench_require(ferry_upload(ferry_buffer_all(problem.a)));
    bench_require(ferry_upload(ferry_buffer_all(problem.b)));
    return problem;
}

void su3_destroy(su3_problem *problem)
{
    ferry_buffer *buffers[] = {problem->a,     problem->b,     problem->c,
                               problem->soa_a, problem->soa_c, problem->turn};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++)
        ferry_buffer_destroy(buffers[i]);
}

static double link_bytes(const su3_problem *problem)
{
    return (double)(problem->sites * SITE_ELEMENTS * problem->complex_bytes);
}

static void multiply(bench_job *job)
{
    const su3_variant *variant = job->code;
    variant->kernel[bench.precision](job->problem, su3_launch(variant, job->problem));
}

static void poison_c(bench_job *job)
{
    const su3_problem *problem = job->problem;
    bench_poison(ferry_buffer_all(problem->c));
    if (problem->soa_c)
        bench_poison(ferry_buffer_all(problem->soa_c));
}

static void download_c(bench_job *job)
{
    const su3_problem *problem = job->problem;
    bench_require(ferry_download(ferry_buffer_all(problem->c)));
}

static void check_product(bench_job *job)
{
    static void (*const check[])(bench_job *) = BOTH_PRECISIONS(su3_check);
    const su3_problem *problem = job->problem;
    const su3_variant *variant = job->code;
    if (variant->is_soa)
        convert[bench.precision](problem, problem->c, problem->soa_c, FROM_SOA);
    download_c(job);
    check[bench.precision](job);
}

/* The second layout is allocated on first use, and only if it fits. */
static bool has_soa(su3_problem *problem)
{
    const size_t bytes = problem->padded_sites * SITE_ELEMENTS * problem->complex_bytes;
    if (!problem->soa_a && bench_has_memory(0, 2.0 * (double)bytes)) {
        problem->soa_a = bench_buffer(FERRY_DEVICE_ONLY, bytes);
        problem->soa_c = bench_buffer(FERRY_DEVICE_ONLY, bytes);
        convert[bench.precision](problem, problem->a, problem->soa_a, TO_SOA);
    }
    return problem->soa_a != NULL;
}

bench_job *su3_add_multiply(const bench_variant *variant, su3_problem *problem)
{
    const su3_variant *code = variant->code;
    bench_job *job = bench_add(variant, "multiply", problem);
    job->native = code->is_soa ? BENCH_NATIVE_NAME "-soa" : BENCH_NATIVE_NAME;
    job->flops = SITE_FLOPS * (double)problem->sites;
    job->bytes = 2 * link_bytes(problem);
    job->run = multiply;
    job->poison = poison_c;
    job->check = check_product;
    if (!code->kernel[0])
        bench_skip(job, "this compiler lacks the directive");
    else if (code->is_soa && !has_soa(problem))
        bench_skip(job, "a second layout does not fit in memory");
    else
        su3_report_launch(job);
    return job;
}

static size_t scan_copy(const void *state, size_t first, size_t end)
{
    const su3_problem *problem = state;
    const char *a = ferry_buffer_data(problem->a), *c = ferry_buffer_data(problem->c);
    for (size_t i = first; i < end; i++) {
        const size_t offset = i * SITE_STRIDE * problem->complex_bytes;
        if (memcmp(a + offset, c + offset, SITE_ELEMENTS * problem->complex_bytes) != 0)
            return i;
    }
    return BENCH_ALL_RIGHT;
}

/* The jobs that only move data are checked by a round trip from A to C. */
static void check_round_trip(bench_job *job)
{
    const su3_problem *problem = job->problem;
    const size_t wrong = bench_first_wrong(problem->sites, scan_copy, problem);
    if (wrong != BENCH_ALL_RIGHT)
        bench_wrong(job, "site %zu changed on the way", wrong);
}

static void convert_both_ways(bench_job *job)
{
    const su3_problem *problem = job->problem;
    convert[bench.precision](problem, problem->a, problem->soa_c, TO_SOA);
    convert[bench.precision](problem, problem->c, problem->soa_c, FROM_SOA);
}

static void check_conversion(bench_job *job)
{
    download_c(job);
    check_round_trip(job);
}

void su3_add_convert(const bench_variant *variant, su3_problem *problem)
{
    if (!problem->soa_a)
        return;
    bench_job *job = bench_add(variant, "convert", problem);
    job->bytes = 4 * link_bytes(problem);
    job->run = convert_both_ways;
    job->poison = poison_c;
    job->check = check_conversion;
}

static void upload_a(bench_job *job)
{
    const su3_problem *problem = job->problem;
    bench_require(ferry_upload(ferry_buffer_all(problem->a)));
    bench_require(ferry_upload(ferry_buffer_all(problem->b)));
}

static void poison_device_a(bench_job *job)
{
    const su3_problem *problem = job->problem;
    bench_poison(ferry_buffer_all(problem->a));
}

static void copy_a_to_c(bench_job *job)
{
    const su3_problem *problem = job->problem;
    poison_c(job);
    download_c(job);
    bench_require(ferry_copy(ferry_buffer_all(problem->c), ferry_buffer_all(problem->a)));
}

static void check_upload(bench_job *job)
{
    copy_a_to_c(job);
    check_conversion(job);
}

void su3_add_transfers(su3_problem *problem)
{
    static const bench_variant transfer = {.name = "transfer", .role = BENCH_TRANSFER};
    if (ferry_device_current()->kind == FERRY_HOST)
        return;
    bench_job *up = bench_add(&transfer, "upload", problem);
    bench_job *down = bench_add(&transfer, "download", problem);
    up->bytes = down->bytes = (double)ferry_buffer_all(problem->a).bytes;
    up->is_incidental = down->is_incidental = true;
    up->run = upload_a;
    up->poison = poison_device_a;
    up->check = check_upload;
    down->run = download_c;
    down->poison = copy_a_to_c;
    down->check = check_round_trip;
}
