/* What this pass of the compiler builds for. Clang compiles a file again for each device, so the
 * preprocessor can tell them apart; GCC compiles it once. */
#ifndef FERRY_DETAIL_TARGET_H
#define FERRY_DETAIL_TARGET_H

#include <ferry/config.h>

#if defined(__CUDACC__) || defined(__HIPCC__)
#define FERRY_IS_NATIVE 1
#else
#define FERRY_IS_NATIVE 0
#endif

#if defined(__NVPTX__) && !FERRY_IS_PORTABLE && !FERRY_IS_NATIVE
#define FERRY_USES_PTX 1
#else
#define FERRY_USES_PTX 0
#endif

/* The OpenMP threads that Ferry treats as one warp. */
#if FERRY_USES_PTX
#define FERRY_WARP_THREADS 32
#elif !defined(__AMDGCN__) || FERRY_IS_PORTABLE || FERRY_IS_NATIVE
#define FERRY_WARP_THREADS 1
#elif defined(__GFX8__) || defined(__GFX9__)
#define FERRY_WARP_THREADS 64
#else
#define FERRY_WARP_THREADS 32
#endif

/* Whether this pass is known to build for a CPU, with a thread for a lane. */
#define FERRY_IS_CPU_FORM \
    (FERRY_WARP_THREADS == 1 && FERRY_SIMD_LANES == 1 && !FERRY_IS_PORTABLE && !FERRY_IS_NATIVE)

/* Whether a CPU's vectors are worth using on 64-bit integers. x86's are from AVX2 on. */
#if defined(__x86_64__) && !defined(__AVX2__)
#define FERRY_HAS_WIDE_VECTORS 0
#else
#define FERRY_HAS_WIDE_VECTORS 1
#endif

/* Meaningful in a region that has left the host. */
#if defined(__clang__) && !defined(__NVPTX__) && !defined(__AMDGCN__) && !defined(__SPIR__)
#define FERRY_ON_GPU 0
#else
#define FERRY_ON_GPU 1
#endif

#endif
