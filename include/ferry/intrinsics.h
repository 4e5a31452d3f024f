/* For device functions: inlining, unrolling and pragmas in macros. */
#ifndef FERRY_INTRINSICS_H
#define FERRY_INTRINSICS_H

#include <ferry/detail/target.h>
#include <math.h>
#include <omp.h>

#define FERRY_PI 3.14159265358979323846

#define FERRY_PRAGMA_TEXT(...) _Pragma(#__VA_ARGS__)
#define FERRY_PRAGMA(...) FERRY_PRAGMA_TEXT(__VA_ARGS__)

/* Unrolls the loop that follows, on a GPU. On a CPU only GCC needs telling: at -O2 it leaves a loop
 * over dimensions rolled, and a box then takes ten times as long. */
#if FERRY_WARP_THREADS > 1 || defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define FERRY_UNROLL(count) FERRY_PRAGMA(unroll count)
#elif (FERRY_SIMD_LANES > 1 && !FERRY_IS_NATIVE) || (FERRY_IS_CPU_FORM && !defined(__clang__))
#define FERRY_UNROLL(count) FERRY_PRAGMA(GCC unroll count)
#else
#define FERRY_UNROLL(count)
#endif

/* Starts to bring the line with that address towards a CPU. A GPU has other lanes to run. */
#if FERRY_IS_CPU_FORM
#define FERRY_PREFETCH(address) __builtin_prefetch(address, 0, 2)
#else
#define FERRY_PREFETCH(address) ((void)(address))
#endif

/* A call inside a kernel would cost its registers and keep loads from overlapping. */
#define FERRY_INLINE static inline __attribute__((always_inline))

/* For functions that need no OpenMP, so that CUDA and HIP kernels can call them too. */
#if FERRY_IS_NATIVE
#define FERRY_PURE __host__ __device__ FERRY_INLINE
#else
#define FERRY_PURE FERRY_INLINE
#endif

#endif
