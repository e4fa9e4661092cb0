// Kernels of branches, calls and memory. Nothing here may be undefined in C++.
#include "portable.h"

// numbers.cu has these two private names too, which linking must keep apart.
static __device__ unsigned table[4] = {2, 4, 8, 16};
static __device__ __noinline__ unsigned mix(unsigned a) { return a ^ table[a % 4]++; }

KERNEL(loops)
{
    BEGIN;
    unsigned steps = 0;
#pragma unroll 1
    for (unsigned n = in.a % 1000 + 1; n != 1; steps++) {
        n = n & 1 ? 3 * n + 1 : n / 2;
        if (n % 7 == 0)
            continue;
#pragma unroll 1
        for (unsigned i = 0; i < in.b % 4; i++)
            if ((out[1] += mix(n)) % 61 == 0)
                goto done;
    }
done:
    out[0] = steps;
}

KERNEL(switches)
{
    BEGIN;
    unsigned value = in.b;
    switch (in.a % 12) {
    case 0: value += 3; // falls through
    case 1: value *= in.c; break;
    case 2: value = ~value; break;
    case 3: return;
    case 4: value >>= 3; break;
    case 5: value ^= in.x; break;
    case 6: value -= in.y; break;
    case 7: out[1] = 1; break;
    case 9: value = mix(value); break;
    default: value = 77;
    }
    out[0] = value;
}

struct __align__(16) quad { int x, y, z, w; };
struct record { char tag; short small; double real; unsigned char bytes[5]; };

static __device__ __noinline__ record changed(record r, signed char step, unsigned at)
{
    r.bytes[at % 5] += step;
    r.small = r.tag - step;
    r.real = -r.real;
    return r;
}

static __device__ __noinline__ quad turned(quad q) { return {q.w, q.x, q.y, q.z}; }

KERNEL(structures)
{
    BEGIN;
    record before = {(char)(in.a & 127), 0, in.d, {1, 2, 3, 4, 5}};
    record after = changed(before, in.b, in.c);
    out[0] = after.small, out[1] = after.bytes[in.a % 5], out[2] = before.bytes[in.c % 5];
    real[0] = after.real;
    *(quad *)&out[4] = turned(*(const quad *)&in.x);
}

static __device__ unsigned twice(unsigned a) { return 2 * a; }
static __device__ unsigned gcd(unsigned a, unsigned b) { return b ? gcd(b, a % b) : a; }
static __device__ unsigned fibonacci(unsigned n)
{
    n %= 9;
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ unsigned (*operations[])(unsigned) = {twice, fibonacci, mix};

struct shape {
    __device__ virtual unsigned area(unsigned side) const { return side * side; }
};
struct triangle : shape {
    __device__ unsigned area(unsigned side) const override { return side * side / 2; }
};

KERNEL(calls)
{
    BEGIN;
    shape square;
    triangle half;
    out[0] = operations[in.a % 3](in.b);
    out[1] = gcd(in.a, in.b);
    out[2] = (in.c & 1 ? &square : &half)->area(in.a);
}

struct entry { const entry *next; const char *name; short weight; };
__constant__ float weights[2][3] = {{0.5f, -1.25f, 3}, {7}};
__device__ entry tail = {0, "last", 300};
__device__ entry chain[2] = {{&tail, "first", -1}, {&tail, "second", 2}};
__device__ const float *second_row = weights[1];
__device__ unsigned launches;

KERNEL(variables)
{
    BEGIN;
    for (const entry *at = &chain[in.a % 2]; at; at = at->next)
        out[0] = out[0] * 256 + at->name[in.b % 4] + at->weight;
    real[0] = weights[in.a & 1][in.b % 3];
    real[1] = second_row[in.c % 3];
    out[1] = atomicAdd(&launches, 2u);
}

static __device__ __noinline__ void order(unsigned *a, unsigned *b)
{
    unsigned first = *a;
    if (first > *b)
        *a = *b, *b = first;
}

KERNEL(local_arrays)
{
    BEGIN;
    unsigned items[5] = {in.a, in.b, in.c, (unsigned)in.x, (unsigned)in.y};
#pragma unroll 1
    for (int i = 0; i < 16; i++)
        order(&items[i % 4], &items[i % 4 + 1]);
    order(&items[in.a % 5], &table[0]);
    memcpy(out, items, 8);
    out[1] = items[in.b % 5];
}

extern "C" __global__ void parameters(thread_output *outputs, signed char c, unsigned short s,
                                      float f, settings large, range small, double d, range late,
                                      int64_t x)
{
    outputs[THREAD].integers[0] = c + s + large.tag + large.steps[THREAD % 3] + x;
    outputs[THREAD].integers[1] = small.low - small.high + late.low * late.weight;
    outputs[THREAD].reals[0] = f / large.scale + small.weight / d;
}
