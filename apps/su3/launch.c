/* Launch shapes, and su3_bench's -n and -t. */
#include "batches.h"
#include "problem.h"

#include <bench/measure/plain_launch.h>

enum { USUAL_PROCESSORS = 128, SITE_NANOSECONDS = 70 /* about, on one core */ };

ferry_launch su3_requested;

static ferry_launch plain_launch(su3_shape shape, const su3_problem *problem)
{
    const size_t elements = problem->sites * SITE_ELEMENTS;
    const ferry_launch flat = bench_plain_launch(elements, elements);
    const ferry_device *device = ferry_device_current();
    if (device->kind != FERRY_GPU || shape == SIMD_LOOP)
        return flat;

    const int processors = device->processors ? device->processors : USUAL_PROCESSORS;
    /* With one lane of each warp at work, a loop needs every multiprocessor. */
    if (FERRY_SIMD_LANES > 1)
        return (ferry_launch){bench_teams_for((double)elements / 32768, processors), flat.threads};
    if (shape == TEAM_A_SITE)
        return (ferry_launch){bench_teams_for((double)problem->sites, INT_MAX / flat.threads),
                              SITE_ELEMENTS};
    if (shape == TEAM_A_BLOCK)
        return (ferry_launch){bench_teams_for(flat.teams, 32 * processors), SITE_ELEMENTS};
    return flat;
}

static ferry_launch own_launch(const su3_variant *variant, const su3_problem *problem, size_t lanes)
{
    const double nanoseconds = (double)problem->sites * SITE_NANOSECONDS;
    if (variant->shape == LANE_SOME_SITES)
        return ferry_launch_lanes(ferry_useful_lanes(su3_tuned_items(problem), nanoseconds),
                                  lanes ? lanes : 128);
    if (variant->shape == LANE_SOME_LINKS)
        return ferry_launch_lanes(ferry_useful_lanes(su3_soa_items(problem), nanoseconds),
                                  lanes ? lanes : 32);

    ferry_launch launch = plain_launch(variant->shape, problem);
    if (lanes)
        launch.threads = (int)lanes;
    return launch;
}

ferry_launch su3_launch(const su3_variant *variant, const su3_problem *problem)
{
    ferry_launch launch = own_launch(variant, problem, (size_t)su3_requested.threads);
    if (su3_requested.teams)
        launch.teams = su3_requested.teams;
    return launch;
}

/* What the runtime makes of a request. */
static ferry_launch granted_for(ferry_launch launch)
{
    ferry_launch granted = {0};
#pragma omp target teams num_teams(launch.teams) thread_limit(launch.threads) map(tofrom : granted)
#pragma omp parallel
    if (omp_get_team_num() == 0 && omp_get_thread_num() == 0)
        granted = (ferry_launch){omp_get_num_teams(), omp_get_num_threads()};
    return granted;
}

static void report(bench_job *job, const char *name, char flag, int requested, int granted)
{
    if (!requested)
        return;
    json_object_set_new(job->settings, name, json_integer(granted));
    if (granted != requested)
        bench_note("%s cannot take -%c %d here, and ran with %d.", job->variant, flag, requested,
                   granted);
}

void su3_report_launch(bench_job *job)
{
    const su3_variant *variant = job->code;
    if (!su3_requested.teams && !su3_requested.threads)
        return;
    if (variant->shape == OWN_SHAPE) {
        bench_note("%s cannot take -n or -t: it chooses its own shape.", job->variant);
        return;
    }
    const ferry_launch granted = granted_for(su3_launch(variant, job->problem));
    report(job, "teams", 'n', su3_requested.teams, granted.teams);
    report(job, "threads", 't', su3_requested.threads, granted.threads);
}
