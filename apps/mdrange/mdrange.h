/* Kernels over a box of doubles, stored with the first index fastest. */
#ifndef MDRANGE_H
#define MDRANGE_H

#include "tiling.h"

#include <ferry/pattern.h>

FERRY_BEGIN_C

typedef struct {
    int64_t lower[FERRY_MAX_RANK], upper[FERRY_MAX_RANK], tile[FERRY_MAX_RANK];
    int64_t stride[FERRY_MAX_RANK], transposed_stride[FERRY_MAX_RANK];
} mdrange_layout;

typedef struct {
    int rank;
    size_t points;
    uint32_t seed;
    mdrange_layout layout;
    ferry_buffer *layout_copy;   /* on the device */
    mdrange_plan plans[METHODS]; /* of the transpose */
    ferry_buffer *turn;          /* the counter of FERRY_EACH_IN_TURN */
    ferry_mdrange *flat;         /* in the order of memory */
    ferry_mdrange *tiled;        /* with the user's tiles and orders */
    ferry_mdrange *transposing;  /* the same, for stores to the other array */
    ferry_buffer *array, *transposed;
    ferry_reduction *sum;
    double incorrect; /* what the latest `check` counted */
} mdrange_problem;

/* Odd and unrelated, so that a change to any index, or a swap of two, changes the value. */
FERRY_PURE uint32_t mdrange_weight(int dimension)
{
    return 0x9E3779B1U * (2U * dimension + 1) + (0x85EBCA6AU << dimension);
}

/* What `fill` stores: a 32-bit integer, which a double holds exactly. */
FERRY_PURE double mdrange_value(uint32_t seed, int rank, const int64_t *index)
{
    FERRY_UNROLL(6)
    for (int d = 0; d < rank; d++)
        seed += mdrange_weight(d) * (uint32_t)index[d];
    return seed;
}

/* About what a core takes, in a box small enough for that to matter. */
#define MDRANGE_POINT_NANOSECONDS 0.6

typedef void mdrange_kernel(mdrange_problem *problem);

typedef struct {
    mdrange_kernel *fill, *check, *transpose;
} mdrange_kernels;

/* Some compilers take only constants in a `tile` directive. Then this is its size in every
 * dimension; where it takes the user's sizes, 0. */
#if defined(HAVE_OMP_CONSTANT_TILE) && !defined(HAVE_OMP_TILE)
#define MDRANGE_CONSTANT_TILE 4
#else
#define MDRANGE_CONSTANT_TILE 0
#endif

#define MDRANGE_RANKS(prefix) prefix##_2, prefix##_3, prefix##_4, prefix##_5, prefix##_6
extern const mdrange_kernels MDRANGE_RANKS(mdrange_baseline), MDRANGE_RANKS(mdrange_simd),
    MDRANGE_RANKS(mdrange_tiled), MDRANGE_RANKS(mdrange_omp_tile), MDRANGE_RANKS(mdrange_tuned);
/* Not const: hipcc would copy the tables to the GPU, without their functions. */
extern mdrange_kernels MDRANGE_RANKS(mdrange_cuda);

/* transpose.c */
void mdrange_transpose_by(mdrange_problem *problem, mdrange_method method);
mdrange_kernel mdrange_transpose_tuned;

FERRY_END_C

#endif
