#include "streams.h"

#include <algorithm>
#include <bench/measure/native.h>

constexpr unsigned block_threads = 128;

template <typename real> static __global__ void transform(real *x, size_t count)
{
    for (size_t i = size_t(blockIdx.x) * block_threads + threadIdx.x; i < count;
         i += size_t(gridDim.x) * block_threads) {
        const real value = x[i], a = sqrt(value), b = cos(a);
        x[i] = sin(b) * a * b * value;
    }
}

template <typename real>
static void launch(real *x, size_t count, size_t lanes, cudaStream_t stream)
{
    transform<<<blocks_for(lanes, block_threads), block_threads, 0, stream>>>(x, count);
}

/* As FERRY_FOR has it: up to 8 elements a thread, where that still fills the device. */
static size_t ample_lanes(size_t count)
{
    return count / std::clamp<size_t>(count / (2048 * cuda_multiprocessors()), 1, 8);
}

template <typename real> static void in_place(const streams_problem *problem, size_t lanes)
{
    launch(static_cast<real *>(ferry_buffer_data(problem->array)), problem->elements, lanes,
           nullptr);
    cuda_finish();
}

template <typename real> static void pipeline(const streams_problem *problem)
{
    static cudaStream_t streams[MAX_STREAMS];
    real *host = static_cast<real *>(ferry_buffer_data(problem->array));
    real *device = on_device<real>(problem->array);

    for (size_t number = 0; number < problem->chunks; number++) {
        cudaStream_t &stream = streams[number % problem->streams];
        if (!stream)
            cuda_check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        const auto [first, count] = streams_chunk_of(problem, number);
        const size_t bytes = count * sizeof(real);
        cuda_check(
            cudaMemcpyAsync(device + first, host + first, bytes, cudaMemcpyHostToDevice, stream));
        launch(device + first, count, count, stream);
        cuda_check(
            cudaMemcpyAsync(host + first, device + first, bytes, cudaMemcpyDeviceToHost, stream));
    }
    cuda_check(cudaGetLastError());
    cuda_check(cudaDeviceSynchronize());
}

void streams_cuda_single(const streams_problem *problem)
{
    pipeline<float>(problem);
}

void streams_cuda_double(const streams_problem *problem)
{
    pipeline<double>(problem);
}

void streams_cuda_zero_copy_single(const streams_problem *problem)
{
    in_place<float>(problem, ample_lanes(problem->elements));
}

void streams_cuda_zero_copy_double(const streams_problem *problem)
{
    in_place<double>(problem, ample_lanes(problem->elements));
}

void streams_cuda_in_place_single(const streams_problem *problem)
{
    in_place<float>(problem, streams_link_lanes(problem));
}

void streams_cuda_in_place_double(const streams_problem *problem)
{
    in_place<double>(problem, streams_link_lanes(problem));
}
