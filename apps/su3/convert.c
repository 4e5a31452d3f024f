/* Between the two layouts, which is a transpose of each block of 32 sites. Neighbouring lanes take
 * a patch of 4 elements of 8 sites, so that loads and stores both cover whole memory sectors. */
#include "batches.h"
#include "problem.h"
#include "site.h"

#include <ferry/turns.h>

enum {
    PATCH = 4,
    /* A lane takes its place in a few patches of each of a few blocks. */
    PATCHES = 3,
    BLOCKS = IN_FLIGHT(sizeof(complex_pair)) > PATCHES ? IN_FLIGHT(sizeof(complex_pair)) : 1,
    BATCH = PATCHES * BLOCKS,
    BLOCK_LANES = SOA_WIDTH * SITE_ELEMENTS / PATCHES,
    TEAM_LANES = 64,
};

/* Where the `i`th number of a lane's batch is in each layout. */
FERRY_INLINE size_t place_of(size_t item, size_t i, bool in_soa)
{
    const size_t block = item / BLOCK_LANES * BLOCKS + i / PATCHES;
    const size_t lane = item % BLOCK_LANES, s = lane / PATCH % SOA_WIDTH;
    const size_t element =
        (lane / PATCH / SOA_WIDTH * PATCHES + i % PATCHES) * PATCH + lane % PATCH;
    return in_soa ? (block * SITE_ELEMENTS + element) * SOA_WIDTH + s
                  : (block * SOA_WIDTH + s) * SITE_STRIDE + element;
}

FERRY_INLINE void move(const complex_pair *source, complex_pair *target, size_t item, bool to_soa)
{
    real re[BATCH], im[BATCH];
    FERRY_UNROLL(BATCH)
    for (size_t i = 0; i < BATCH; i++) {
        const complex_pair value = source[place_of(item, 0, !to_soa) + place_of(0, i, !to_soa)];
        re[i] = value.re;
        im[i] = value.im;
    }
    FERRY_UNROLL(BATCH)
    for (size_t i = 0; i < BATCH; i++)
        target[place_of(item, 0, to_soa) + place_of(0, i, to_soa)] = (complex_pair){re[i], im[i]};
}

void TYPED(su3_convert)(const su3_problem *problem, ferry_buffer *site_buffer,
                        ferry_buffer *soa_buffer, su3_direction direction)
{
    complex_pair *sites = ferry_buffer_device_pointer(site_buffer);
    complex_pair *soa = ferry_buffer_device_pointer(soa_buffer);
    size_t *turn = ferry_buffer_device_pointer(problem->turn);
    const size_t items = ferry_divide_up(problem->sites, (size_t)SOA_WIDTH * BLOCKS) * BLOCK_LANES;

    FERRY_KERNEL(ferry_launch_lanes(items, TEAM_LANES), is_device_ptr(sites, soa, turn))
        FERRY_EACH_IN_TURN(item, items, turn) {
            if (direction == TO_SOA)
                move(aligned(sites), aligned(soa), item, true);
            else
                move(aligned(soa), aligned(sites), item, false);
        }
}
