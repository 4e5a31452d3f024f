#include "streams.h"
#include "trace.h"

#include <bench/cli/exit.h>
#include <bench/real.h>
#include <ferry/device.h>
#include <ferry/pattern.h>

FERRY_INLINE real transform(real x)
{
    const real a = REAL_MATH(sqrt)(x), b = REAL_MATH(cos)(a);
    return REAL_MATH(sin)(b) * a * b * x;
}

static ferry_slice slice_of(const streams_problem *problem, streams_chunk chunk)
{
    return ferry_buffer_slice(problem->array, chunk.first * sizeof(real),
                              chunk.count * sizeof(real));
}

static void wait_for_streams(const streams_problem *problem)
{
    for (size_t s = 0; s < problem->streams; s++)
        bench_require(ferry_stream_wait(problem->stream[s]));
}

/* `pageable` and `pinned`. The array is mapped already, so only `always` makes it move. */
void TYPED(streams_whole)(const streams_problem *problem)
{
    real *x = ferry_buffer_data(problem->array);
    const size_t count = problem->elements;
    FERRY_FOR(count, map(always, tofrom : x [0:count]))
    for (size_t i = 0; i < count; i++)
        x[i] = transform(x[i]);
}

/* `baseline` and `tuned`: while one stream uploads, another computes and a third downloads. */
void TYPED(streams_staged)(const streams_problem *problem)
{
    for (size_t number = 0; number < problem->chunks; number++) {
        const streams_chunk chunk = streams_chunk_of(problem, number);
        ferry_stream *stream = problem->stream[number % problem->streams];
        real *x = (real *)ferry_buffer_data(problem->array) + chunk.first;
        const size_t count = chunk.count;

        streams_mark(problem, number, STARTED);
        bench_require(ferry_upload_async(slice_of(problem, chunk), stream));
        streams_mark(problem, number, UPLOADED);
        FERRY_FOR(count, FERRY_ON(stream))
        for (size_t i = 0; i < count; i++)
            x[i] = transform(x[i]);
        streams_mark(problem, number, COMPUTED);
        bench_require(ferry_download_async(slice_of(problem, chunk), stream));
        streams_mark(problem, number, DOWNLOADED);
    }
    wait_for_streams(problem);
}

void TYPED(streams_fused)(const streams_problem *problem)
{
    for (size_t number = 0; number < problem->chunks; number++) {
        const streams_chunk chunk = streams_chunk_of(problem, number);
        ferry_stream *stream = problem->stream[number % problem->streams];
        real *x = (real *)ferry_buffer_data(problem->array) + chunk.first;
        const size_t count = chunk.count;

        FERRY_FOR(count, map(always, tofrom : x [0:count]) FERRY_ON(stream))
        for (size_t i = 0; i < count; i++)
            x[i] = transform(x[i]);
    }
    wait_for_streams(problem);
}

void TYPED(streams_threads)(const streams_problem *problem)
{
    /* At least two threads: after teams inside a parallel region of one, LLVM 19 aborts. */
#pragma omp parallel for num_threads(problem->streams > 1 ? problem->streams : 2)
    for (size_t stream = 0; stream < problem->streams; stream++)
        for (size_t number = stream; number < problem->chunks; number += problem->streams) {
            const streams_chunk chunk = streams_chunk_of(problem, number);
            real *x = (real *)ferry_buffer_data(problem->array) + chunk.first;
            const size_t count = chunk.count;

            streams_mark_now(problem, number, STARTED);
            bench_require(ferry_upload(slice_of(problem, chunk)));
            streams_mark_now(problem, number, UPLOADED);
            FERRY_FOR(count)
            for (size_t i = 0; i < count; i++)
                x[i] = transform(x[i]);
            streams_mark_now(problem, number, COMPUTED);
            bench_require(ferry_download(slice_of(problem, chunk)));
            streams_mark_now(problem, number, DOWNLOADED);
        }
}

/* `is_device_ptr` hands the kernel the host address, which the GPU can use as it is pinned. */
void TYPED(streams_zero_copy)(const streams_problem *problem)
{
    real *x = ferry_buffer_data(problem->array);
    const size_t count = problem->elements;
    FERRY_FOR(count, is_device_ptr(x))
    for (size_t i = 0; i < count; i++)
        x[i] = transform(x[i]);
}

/* One of `tuned`'s ways: the same with few lanes, so that loads and stores overlap. */
void TYPED(streams_in_place)(const streams_problem *problem)
{
    real *x = ferry_buffer_data(problem->array);
    const size_t count = problem->elements;
    FERRY_KERNEL(ferry_launch_each(streams_link_lanes(problem)), is_device_ptr(x))
        FERRY_EACH(i, count)
            x[i] = transform(x[i]);
}
