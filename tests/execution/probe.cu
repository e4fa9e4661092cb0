extern "C" { __device__ unsigned long long lowest = ~0ULL; }
extern "C" __device__ void probe(void *address)
{
    if (__isGlobal(address))
        atomicMin(&lowest, (unsigned long long)address);
}
