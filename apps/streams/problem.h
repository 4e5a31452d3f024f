#ifndef STREAMS_PROBLEM_H
#define STREAMS_PROBLEM_H

#include "streams.h"

#include <bench/bench.h>

enum { MAX_WAYS = 4 };

typedef struct streams_variant {
    streams_kernel *kernel[2]; /* by precision */
    enum { WHOLE, CLASSIC, BEST, FINE } chunking;
    bool is_pageable, is_in_place;
    const struct streams_variant *rivals[MAX_WAYS - 1]; /* ways to take instead, if faster */
} streams_variant;

typedef struct {
    size_t streams, chunks; /* 0 leaves the choice to the variant */
    bool overlaps;          /* whether its copies can go both ways at once */
} streams_request;

/* Fills in a job whose `problem` and `code` are set. */
void streams_describe_job(bench_job *job);

/* Then sets its way and its counts. */
void streams_choose(bench_job *job, streams_request request);

/* reference.c, on the host copy of the array. */
void streams_restore_single(bench_job *job);
void streams_restore_double(bench_job *job);
void streams_check_single(bench_job *job);
void streams_check_double(bench_job *job);

#endif
