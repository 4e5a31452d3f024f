/* The points come a tile at a time, in the user's tiles and orders. */
#include "ranked.h"

/* offset_of, with less to do for each point: the corner's part is the same for all, and the stride
 * of the `fastest` dimension is 1. */
FERRY_INLINE size_t weigh(const int64_t *index, const int64_t *stride, int fastest)
{
    size_t offset = 0;
    FERRY_UNROLL(6)
    for (int d = 0; d < RANK; d++)
        offset += (size_t)index[d] * (d == fastest ? 1 : (size_t)stride[d]);
    return offset;
}

static void RANKED(fill)(mdrange_problem *problem)
{
    const mdrange_layout *box = ferry_buffer_device_pointer(problem->layout_copy);
    const size_t corner = weigh(problem->layout.lower, problem->layout.stride, 0);
    const uint32_t seed = problem->seed;
    double *array = ferry_buffer_device_pointer(problem->array);

    FERRY_FOR_TILES(point, RANK, problem->tiled, is_device_ptr(box, array))
        array[weigh(point.index, box->stride, 0) - corner] = mdrange_value(seed, RANK, point.index);
}

static void RANKED(check)(mdrange_problem *problem)
{
    const mdrange_layout *box = ferry_buffer_device_pointer(problem->layout_copy);
    const size_t corner = weigh(problem->layout.lower, problem->layout.stride, 0);
    const uint32_t seed = problem->seed;
    const double *array = ferry_buffer_device_pointer(problem->array);

    FERRY_FOR_TILES_REDUCE(point, RANK, problem->tiled, FERRY_SUM(int, incorrect, problem->sum),
                           is_device_ptr(box, array))
        incorrect += array[weigh(point.index, box->stride, 0) - corner] !=
                     mdrange_value(seed, RANK, point.index);
    problem->incorrect = ferry_reduction_result(problem->sum);
}

static void RANKED(transpose)(mdrange_problem *problem)
{
    const mdrange_layout *box = ferry_buffer_device_pointer(problem->layout_copy);
    const size_t corner = weigh(problem->layout.lower, problem->layout.stride, 0);
    const double *array = ferry_buffer_device_pointer(problem->array);
    const size_t transposed_corner =
        weigh(problem->layout.lower, problem->layout.transposed_stride, RANK - 1);
    double *transposed = ferry_buffer_device_pointer(problem->transposed);

    FERRY_FOR_TILES(point, RANK, problem->transposing, is_device_ptr(box, array, transposed))
        transposed[weigh(point.index, box->transposed_stride, RANK - 1) - transposed_corner] =
            array[weigh(point.index, box->stride, 0) - corner];
}

const mdrange_kernels RANKED(mdrange_tiled) = {RANKED(fill), RANKED(check), RANKED(transpose)};
