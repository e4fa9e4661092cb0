/* Lets the kernels be compiled by nvcc, and as plain C++ for the host. */
#ifndef TESTS_EXECUTION_PORTABLE_H
#define TESTS_EXECUTION_PORTABLE_H

#include "launch.h"

#include <math.h>
#include <string.h>

#ifndef __CUDACC__
#include <fenv.h>

#define __global__
#define __device__
#define __constant__
#define __noinline__
#define __align__(bytes) alignas(bytes)

struct coordinates {
    const uint32_t &x;
};
static const coordinates threadIdx{ptx_tid_x}, blockIdx{ptx_ctaid_x}, blockDim{ptx_ntid_x};

template <class T> T atomicAdd(T *place, T amount)
{
    *place += amount;
    return *place - amount;
}

/* The host's code is not optimised, so the expression is computed between the two calls. */
template <class Expression> auto rounded(int mode, Expression expression)
{
    fesetround(mode);
    auto result = expression();
    fesetround(FE_TONEAREST);
    return result;
}

/* An intrinsic of CUDA, and the plain C++ that says what it does. */
#define EITHER(device, host) (host)
#define ROUNDED(mode, device, host) rounded(mode, [&] { return host; })
#else
#define EITHER(device, host) (device)
#define ROUNDED(mode, device, host) (device)
#endif

/* Gives the body this thread's inputs, and its place for results. */
#define KERNEL(name)                                                                               \
    extern "C" __global__ void name(const thread_input *inputs, thread_output *outputs)
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
#define BEGIN                                                                                      \
    const thread_input &in = inputs[THREAD];                                                       \
    [[maybe_unused]] uint64_t *out = outputs[THREAD].integers;                                     \
    [[maybe_unused]] double *real = outputs[THREAD].reals

#endif
