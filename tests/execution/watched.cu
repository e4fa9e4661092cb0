// A kernel whose accesses to global memory can be counted from its source.

// A load and a store, of local or of global memory.
static __device__ __noinline__ void increment(volatile int *place) { *place = *place + 1; }

extern "C" __global__ void watched(volatile int *items, int count)
{
    int evens = 0;
#pragma unroll 1
    for (int i = 2; i < count; i++)
        increment(items[i] & 1 ? &items[i] : &evens);
    atomicAdd((int *)&items[1], evens);
}
