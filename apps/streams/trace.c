#include "trace.h"

#include "problem.h"

#include <omp.h>
#include <stdlib.h>

struct streams_trace {
    double time[STAGES];
};

void streams_mark(const streams_problem *problem, size_t chunk, streams_stage stage)
{
    if (!problem->trace)
        return;
    double *time = &problem->trace[chunk].time[stage];
    ferry_stream *stream = problem->stream[chunk % problem->streams];
    /* A target task on the host: a plain task would not run until the queuing thread waits. */
#pragma omp target device(omp_get_initial_device()) is_device_ptr(time) FERRY_ON(stream)
    *time = omp_get_wtime();
}

void streams_mark_now(const streams_problem *problem, size_t chunk, streams_stage stage)
{
    if (problem->trace)
        problem->trace[chunk].time[stage] = omp_get_wtime();
}

void streams_trace_job(bench_job *job)
{
    static const char *const activities[] = {"upload", "kernel", "download"};
    streams_problem *problem = job->problem;
    problem->trace = bench_allocate(problem->chunks, sizeof *problem->trace);
    job->restore(job);
    const double start = omp_get_wtime();
    job->run(job);
    if (((const streams_variant *)job->code)->is_in_place) {
        const double end = omp_get_wtime();
        problem->trace[0] = (streams_trace){{start, start, end, end}};
    }

    json_t *timeline = json_array();
    for (size_t chunk = 0; chunk < problem->chunks; chunk++) {
        const double *time = problem->trace[chunk].time;
        for (int stage = STARTED; stage < DOWNLOADED; stage++)
            json_array_append_new(
                timeline, json_pack("{ss si si sf sf}", "activity", activities[stage], "stream",
                                    (int)(chunk % problem->streams), "chunk", (int)chunk, "start",
                                    time[stage] - start, "end", time[stage + 1] - start));
    }
    json_object_set_new(job->answer, "timeline", timeline);
    free(problem->trace);
    problem->trace = NULL;
}

static void add_name(json_t *events, const char *what, int process, size_t stream, json_t *name)
{
    json_array_append_new(events, json_pack("{ss ss si si s{so}}", "ph", "M", "name", what, "pid",
                                            process, "tid", (int)stream + 1, "args", "name", name));
}

static void add_process(json_t *events, int process, const bench_job *job, json_t *timeline)
{
    const streams_problem *problem = job->problem;
    add_name(events, "process_name", process, 0, json_string(job->variant));
    for (size_t stream = 0; stream < problem->streams; stream++)
        add_name(events, "thread_name", process, stream, json_sprintf("stream %zu", stream));

    size_t i = 0;
    json_t *span = NULL;
    json_array_foreach(timeline, i, span) {
        const char *activity = NULL;
        int stream = 0, chunk = 0;
        double start = 0, end = 0;
        json_unpack(span, "{ss si si sf sf}", "activity", &activity, "stream", &stream, "chunk",
                    &chunk, "start", &start, "end", &end);
        /* Whole microseconds, so that one span ends exactly where the next begins. */
        const json_int_t from = (json_int_t)(start * 1e6), to = (json_int_t)(end * 1e6);
        json_array_append_new(events, json_pack("{ss ss si si sI sI s{si}}", "ph", "X", "name",
                                                activity, "pid", process, "tid", stream + 1, "ts",
                                                from, "dur", to - from, "args", "chunk", chunk));
    }
}

void streams_write_trace(FILE *file, const void *unused)
{
    (void)unused;
    json_t *events = json_array();
    int process = 0;
    for (const bench_job *job = bench_jobs(); job; job = job->next)
        if (json_object_get(job->answer, "timeline"))
            add_process(events, ++process, job, json_object_get(job->answer, "timeline"));
    json_t *trace = json_pack("{so ss}", "traceEvents", events, "displayTimeUnit", "ms");
    json_dumpf(trace, file, JSON_COMPACT);
    fputc('\n', file);
    json_decref(trace);
}
