/* An array goes to the device, each element is transformed, and it comes back. */
#ifndef STREAMS_H
#define STREAMS_H

#include <ferry/buffer.h>
#include <math.h>
#include <stdint.h>

FERRY_BEGIN_C

enum { MAX_STREAMS = 64, MAX_CHUNKS = 100000 };

typedef struct streams_trace streams_trace;

typedef struct {
    ferry_buffer *array;
    size_t elements, element_bytes;
    size_t streams, chunks;
    ferry_stream *stream[MAX_STREAMS];
    streams_trace *trace; /* NULL in timed runs */
} streams_problem;

typedef struct {
    size_t first, count;
} streams_chunk;

/* The first chunks take one more element each, until the remainder is used up. */
static inline streams_chunk streams_chunk_of(const streams_problem *problem, size_t number)
{
    const size_t least = problem->elements / problem->chunks;
    const size_t remainder = problem->elements % problem->chunks;
    const streams_chunk chunk = {number * least + (number < remainder ? number : remainder),
                                 least + (number < remainder)};
    return chunk;
}

/* Lanes for a small part of the array, but enough to keep a PCIe link busy. With one for every
 * element, all would load and then all store, and the link would carry data one way at a time. */
static inline size_t streams_link_lanes(const streams_problem *problem)
{
    const double bytes = (double)(problem->elements * problem->element_bytes);
    const double in_flight = fmin(bytes, fmax(256 << 10, fmin(bytes / 16, 1 << 20)));
    return (size_t)in_flight / problem->element_bytes;
}

/* Returns when the result is back on the host. */
typedef void streams_kernel(const streams_problem *problem);
streams_kernel streams_whole_single, streams_whole_double;
streams_kernel streams_staged_single, streams_staged_double;
streams_kernel streams_fused_single, streams_fused_double;
streams_kernel streams_threads_single, streams_threads_double;
streams_kernel streams_zero_copy_single, streams_zero_copy_double;
streams_kernel streams_in_place_single, streams_in_place_double;
streams_kernel streams_cuda_single, streams_cuda_double;
streams_kernel streams_cuda_zero_copy_single, streams_cuda_zero_copy_double;
streams_kernel streams_cuda_in_place_single, streams_cuda_in_place_double;

FERRY_END_C

#endif
