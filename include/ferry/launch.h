/* How many teams and threads a kernel of the second tier asks for. The best shape differs more
 * between compilers than between GPUs. The runtime may grant fewer; Ferry's loops cover their range
 * regardless. */
#ifndef FERRY_LAUNCH_H
#define FERRY_LAUNCH_H

#include <ferry/config.h>
#include <stdbool.h>
#include <stddef.h>

FERRY_BEGIN_C

/* For `num_teams` and `thread_limit`. A kernel rounds the threads up to whole warps. */
typedef struct {
    int teams, threads;
} ferry_launch;

/* For FERRY_FOR, which calls it. */
ferry_launch ferry_launch_for(size_t iterations);

/* For FERRY_EACH, and for FERRY_EACH_POINT with the `columns` of the range. */
ferry_launch ferry_launch_each(size_t items);

/* For FERRY_EACH with a team size of your own: so many lanes, in teams of about `team_lanes`. */
ferry_launch ferry_launch_lanes(size_t lanes, size_t team_lanes);

/* For FERRY_EACH_WARP and FERRY_EACH_TEAM; `lanes` is the width that a team can keep busy. */
ferry_launch ferry_launch_warps(size_t warps, size_t lanes);
ferry_launch ferry_launch_teams(size_t teams, size_t lanes);

/* Of so many lanes, those worth starting for work that takes one core about that long. On a GPU
 * that is all of them, and so it is for a time of 0, which means unknown. */
size_t ferry_useful_lanes(size_t lanes, double nanoseconds);

/* Whether the variables of a team are in fast memory. Under GCC and on a CPU they are not. */
bool ferry_scratch_is_on_chip(void);

/* The lanes of a warp, and about how many lanes the open device runs at once. */
size_t ferry_warp_lanes(void);
size_t ferry_resident_lanes(void);

FERRY_END_C

#endif
