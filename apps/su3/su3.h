/* For each site of a lattice and each of its four links, C.link[j] = A.link[j] * B[j]. */
#ifndef SU3_H
#define SU3_H

#include <ferry/buffer.h>
#include <ferry/launch.h>

FERRY_BEGIN_C

enum {
    LINKS = 4,
    LINK_ELEMENTS = 9,
    SITE_ELEMENTS = 36, /* complex numbers in the links of a site */
    SITE_STRIDE = 40,   /* the size of a whole site, in complex numbers */
    SITE_FLOPS = 864,
    SITE_BLOCK = 512, /* the arrays are padded to whole blocks, so the fast kernels need no tail */
    SOA_WIDTH = 32,   /* the sites whose elements are adjacent in the GPU's layout */
};

typedef struct {
    size_t lattice, sites, padded_sites, complex_bytes;
    ferry_buffer *a, *b, *c;
    ferry_buffer *soa_a, *soa_c;
    ferry_buffer *turn; /* the counter of FERRY_EACH_IN_TURN */
} su3_problem;

typedef void su3_kernel(const su3_problem *problem, ferry_launch launch);
su3_kernel su3_nested_single, su3_nested_double;
su3_kernel su3_team_blocks_single, su3_team_blocks_double;
su3_kernel su3_baseline_single, su3_baseline_double;
su3_kernel su3_simd_single, su3_simd_double;
su3_kernel su3_collapse_single, su3_collapse_double;
su3_kernel su3_teams_loop_single, su3_teams_loop_double;
su3_kernel su3_tuned_single, su3_tuned_double;
su3_kernel su3_tuned_in_batches_single, su3_tuned_in_batches_double; /* its form on a GPU */
su3_kernel su3_soa_single, su3_soa_double;
su3_kernel su3_cuda_single, su3_cuda_double;
su3_kernel su3_cuda_soa_single, su3_cuda_soa_double;

FERRY_END_C

#endif
