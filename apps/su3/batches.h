/* How much a lane of the fast kernels takes at once: enough bytes in flight to keep memory busy. */
#ifndef SU3_BATCHES_H
#define SU3_BATCHES_H

#include "su3.h"

#include <ferry/device.h>
#include <ferry/divide.h>
#include <ferry/loop.h>

#define IN_FLIGHT(complex_bytes) (FERRY_BYTES_IN_FLIGHT / (complex_bytes))

/* At least four sites, to share the cost of finding the lane's place. */
#define TUNED_SITES(complex_bytes) ((2 * IN_FLIGHT(complex_bytes) + 3) / 4 * 4)
/* A power of two, up to all four. */
#define SOA_LINKS(complex_bytes) ((IN_FLIGHT(complex_bytes) + 3) / 4)

/* With the sites of a lane this far apart, each load of a warp covers adjacent sites. */
enum { SITE_GAP = 8 };

static inline size_t su3_tuned_items(const su3_problem *problem)
{
    return ferry_divide_up(problem->sites, SITE_GAP * TUNED_SITES(problem->complex_bytes)) *
           SITE_GAP * SITE_ELEMENTS;
}

static inline size_t su3_soa_items(const su3_problem *problem)
{
    return ferry_divide_up(problem->sites, SOA_WIDTH) * SOA_WIDTH * LINKS /
           SOA_LINKS(problem->complex_bytes);
}

#endif
