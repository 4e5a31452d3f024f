#include "problem.h"
#include "trace.h"

#include <bench/measure/link.h>
#include <bench/real.h>
#include <bench/report/output.h>
#include <string.h>

static const streams_variant threads = {BOTH_PRECISIONS(streams_threads), .chunking = CLASSIC};
static const streams_variant zero_copy = {BOTH_PRECISIONS(streams_zero_copy), WHOLE,
                                          .is_in_place = true};
static const streams_variant in_place = {BOTH_PRECISIONS(streams_in_place), WHOLE,
                                         .is_in_place = true};
#ifdef HAVE_NATIVE
static const streams_variant native_in_place = {BOTH_PRECISIONS(streams_cuda_in_place), WHOLE,
                                                .is_in_place = true};
static const streams_variant native_zero_copy = {BOTH_PRECISIONS(streams_cuda_zero_copy), WHOLE,
                                                 .is_in_place = true};
static const streams_variant native_fine = {BOTH_PRECISIONS(streams_cuda), .chunking = FINE};
#endif

static const bench_variant variants[] = {
    {"pageable", BENCH_ORDINARY, "one map(tofrom) from ordinary memory",
     &(streams_variant){BOTH_PRECISIONS(streams_whole), WHOLE, .is_pageable = true}},
    {"pinned", BENCH_ORDINARY, "the same from page-locked memory",
     &(streams_variant){BOTH_PRECISIONS(streams_whole), .chunking = WHOLE}},
    {"baseline", BENCH_ORDINARY,
     "20 chunks on 2 streams: upload, kernel and download chained by depend",
     &(streams_variant){BOTH_PRECISIONS(streams_staged), .chunking = CLASSIC}},
    {"fused", BENCH_ORDINARY, "one target nowait map(always, tofrom) per chunk",
     &(streams_variant){BOTH_PRECISIONS(streams_fused), .chunking = CLASSIC}},
    {"threads", BENCH_ORDINARY, "one host thread per stream, with blocking calls", &threads},
    {"zero-copy", BENCH_ORDINARY, "the kernel works on pinned host memory in place", &zero_copy},
    {"tuned", BENCH_TUNED, "a pipeline or zero-copy, whichever a trial shows faster",
     &(streams_variant){BOTH_PRECISIONS(streams_staged), BEST,
                        .rivals = {&in_place, &zero_copy, &threads}}},
#ifdef HAVE_NATIVE
    {BENCH_NATIVE_NAME, BENCH_NATIVE, "the same choice in " BENCH_NATIVE_TITLE,
     &(streams_variant){BOTH_PRECISIONS(streams_cuda), BEST,
                        .rivals = {&native_in_place, &native_zero_copy, &native_fine}}},
#endif
    {0},
};
enum { VARIANTS = sizeof variants / sizeof *variants - 1 };

static int64_t size, elements, streams, chunks;
static const char *trace_path;

static const bench_option options[] = {
    {"size", 0, "of the array (default: 800MiB; 32MiB on a CPU)", .size = &size, .min = 1,
     .max = INT64_MAX},
    {"elements", 0, "the same as a count", .count = &elements, .min = 1, .max = INT64_MAX},
    {"streams", 0, "for the chunked variants (default: 2; tuned chooses)", .count = &streams,
     .min = 1, .max = MAX_STREAMS},
    {"chunks", 0, "for the chunked variants (default: 20; tuned chooses)", .count = &chunks,
     .min = 1, .max = MAX_CHUNKS},
    {"trace", 0, "write a timeline of baseline and tuned, for Perfetto", .text = &trace_path,
     .words = "FILE"},
    {0},
};

static const bench_app app = {
    .name = "streams",
    .purpose = "Overlap transfers to and from the device with a kernel.",
    .example = "--size 2GiB --variant pinned,tuned --json streams.json",
    .precision = BENCH_DOUBLE,
    .variants = variants,
    .options = options,
};

static size_t element_bytes(void)
{
    return bench.precision == BENCH_SINGLE ? sizeof(float) : sizeof(double);
}

static void check_options(void)
{
    if (size && elements)
        bench_bad_usage("give --size or --elements, not both");
    if (size && (size_t)size < element_bytes())
        bench_bad_usage("--size takes at least one element, which is %zu bytes", element_bytes());
    if (size)
        elements = size / (int64_t)element_bytes();
    if (trace_path && !bench_is_selected("baseline") && !bench_is_selected("tuned"))
        bench_bad_usage("--trace needs the variant baseline or tuned");
    bench_claim_output("--trace", trace_path);
}

static void add_job(const bench_variant *variant, streams_problem *problem, bool overlaps)
{
    bench_job *job = bench_add(variant, "pipeline", problem);
    streams_describe_job(job);
    streams_choose(job, (streams_request){(size_t)streams, (size_t)chunks,
                                          overlaps || variant->role == BENCH_NATIVE});
}

static bool is_traced(const bench_job *job)
{
    return trace_path && job->status == BENCH_PASSED &&
           (job->role == BENCH_TUNED || strcmp(job->variant, "baseline") == 0);
}

static void copy_both_ways(bench_job *job)
{
    bench_link_both_ways(ferry_buffer_all(job->problem));
}

/* Measures the variants on one kind of memory. The two kinds come one after the other, so that the
 * host never holds two arrays. */
static void measure(streams_problem problem, bool is_pageable)
{
    static streams_problem problems[VARIANTS];
    const size_t bytes = problem.elements * problem.element_bytes;
    const bool on_gpu = ferry_device_current()->kind == FERRY_GPU;
    bool overlaps = false;

    for (int v = 0; v < VARIANTS; v++) {
        const streams_variant *code = variants[v].code;
        if (!bench_is_selected(variants[v].name) || code->is_pageable != is_pageable)
            continue;
        if (!problem.array) {
            problem.array = bench_buffer(is_pageable ? FERRY_PAGEABLE : FERRY_PINNED, bytes);
            overlaps =
                on_gpu && !is_pageable && bench_link_overlaps(ferry_buffer_all(problem.array));
        }
        problems[v] = problem;
        add_job(&variants[v], &problems[v], overlaps);
    }
    if (!problem.array)
        return;

    bench_job link = {.variant = "ceiling",
                      .kernel = "two-way link",
                      .problem = problem.array,
                      .bytes = 2.0 * (double)bytes,
                      .run = copy_both_ways};
    bench_measure(overlaps ? &link : NULL);
    if (!is_pageable && !overlaps)
        bench_note("No fraction of the ceiling: %s.",
                   on_gpu ? "this runtime does not copy both ways at once at this size"
                          : "a CPU has no link to measure");
    for (bench_job *job = bench_jobs(); !is_pageable && job; job = job->next)
        if (is_traced(job))
            streams_trace_job(job);
    ferry_buffer_destroy(problem.array);
}

int main(int argc, char **argv)
{
    bench_start(&app, argc, argv);
    check_options();
    bench_require_memory("the array", (double)elements * (double)element_bytes(), 0);
    const ferry_device *device = bench_open_device();
    if (!elements)
        elements = (device->kind == FERRY_GPU ? 800 << 20 : 32 << 20) / (int64_t)element_bytes();
    const double bytes = (double)elements * (double)element_bytes();
    bench_require_memory("the array", bytes, bytes);

    streams_problem problem = {.elements = (size_t)elements, .element_bytes = element_bytes()};
    for (int s = 0; s < MAX_STREAMS; s++)
        bench_require(ferry_stream_create(&problem.stream[s]));
    measure(problem, true);
    measure(problem, false);
    for (int s = 0; s < MAX_STREAMS; s++)
        ferry_stream_destroy(problem.stream[s]);

    bench_report(json_pack("{ss sI sI sI}", "precision", bench_precision_name(), "elements",
                           (json_int_t)elements, "streams", (json_int_t)streams, "chunks",
                           (json_int_t)chunks));
    bench_write_output(trace_path, streams_write_trace, NULL);
    return bench_finish();
}
