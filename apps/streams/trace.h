/* A timeline of a pipeline, in the Chrome trace format. */
#ifndef STREAMS_TRACE_H
#define STREAMS_TRACE_H

#include "streams.h"

#include <bench/bench.h>

typedef enum { STARTED, UPLOADED, COMPUTED, DOWNLOADED, STAGES } streams_stage;

/* In a traced run, notes the time at which the chunk's stream gets this far. */
void streams_mark(const streams_problem *problem, size_t chunk, streams_stage stage);

/* The same for blocking calls, which have no stream. */
void streams_mark_now(const streams_problem *problem, size_t chunk, streams_stage stage);

/* Runs the job once more, untimed. Adds its `timeline` to the answer. */
void streams_trace_job(bench_job *job);

/* Writes the timelines of all jobs. */
void streams_write_trace(FILE *file, const void *unused);

#endif
