// Kernels of arithmetic. Nothing here may be undefined in C++, nor open to fusing into an fma.
#include "portable.h"

// programs.cu has these two private names too, which linking must keep apart.
static __device__ unsigned table[4] = {3, 5, 7, 11};
static __device__ __noinline__ unsigned mix(unsigned a) { return a * table[a % 4]++; }

KERNEL(integers)
{
    BEGIN;
    int a = in.a, b = in.b;
    int64_t x = in.x, y = in.y;
    out[0] = in.a * in.b + in.c;
    out[1] = (int64_t)a * b - in.x;
    out[2] = in.x * in.y;
    out[3] = in.a / 7 + a % 10 + (uint64_t)(x / 1000);
    if (b != 0 && b != -1)
        out[4] = a / b, out[5] = a % b, out[6] = in.a / in.b;
    if (y != 0 && y != -1)
        out[7] = x / y, out[8] = in.x % in.y;
    out[9] = (a < b ? a : b) ^ (in.x > in.y ? in.x : in.y);
    out[10] = (short)a * (signed char)b + (unsigned short)(in.c * in.a);
    out[11] = mix(in.a);
    int sum = in.c % 1000;
    struct alignas(4) bytes { signed char at[4]; } left = *(bytes *)&in.a, right = *(bytes *)&in.b;
    for (int i = 0; i < 4; i++) // nvcc makes this a dp4a
        sum += left.at[i] * right.at[i];
    out[12] = sum;
}

KERNEL(bits)
{
    BEGIN;
    unsigned a = in.a, b = in.b, n = in.c & 31;
    out[0] = (a << n) ^ (b >> n) ^ ((int)a >> n);
    out[1] = (in.x << (b & 63)) | ~((int64_t)in.y >> (b & 63));
    out[2] = a << n | a >> (-n & 31);
    out[3] = (int)(a << 7) >> 20;
    out[4] = EITHER(__popcll(in.x), __builtin_popcountll(in.x));
    out[5] = EITHER(__clz(a), a ? __builtin_clz(a) : 32);
    out[6] = EITHER(__ffs(a), __builtin_ffs(a));
    out[7] = EITHER(__byte_perm(a, 0, 0x0123), __builtin_bswap32(a));
    out[8] = EITHER(__funnelshift_r(a, b, n), (unsigned)(((uint64_t)b << 32 | a) >> n));
}

KERNEL(wide_integers)
{
    BEGIN;
    unsigned __int128 product = (unsigned __int128)in.x * in.y;
    product += (unsigned __int128)in.a << 64 | in.x;
    product -= in.y;
    out[0] = product;
    out[1] = product >> 64;
    out[2] = (__int128)(int64_t)in.x * (int64_t)in.y >> 64;
}

KERNEL(floats)
{
    BEGIN;
    float f = in.f, g = in.g;
    real[0] = f + g, real[1] = f * in.h, real[2] = f / g, real[3] = 1 / f;
    real[4] = in.d - in.e, real[5] = in.d / in.e;
    real[6] = sqrtf(f), real[7] = fmaf(f, g, in.h), real[8] = fma(in.d, in.e, 0.1);
    real[9] = -fabsf(f), real[10] = copysign(in.d, 2 - (in.a & 3) * 1.0);
    if (f != g) // C leaves open which of two zeros is the lesser
        real[11] = fminf(f, g), real[12] = fmaxf(f, g);
    out[0] = (f < g) | (f >= g) << 1 | (f != g) << 2 | !(in.d > in.e) << 3 | (in.d == in.e) << 4;
}

KERNEL(conversions)
{
    BEGIN;
    real[0] = (float)in.a, real[1] = (float)(int64_t)in.x, real[2] = (double)in.x;
    real[3] = (float)in.d, real[4] = (short)in.a;
    real[5] = floorf(in.f), real[6] = ceil(in.d), real[7] = truncf(in.f), real[8] = rint(in.d);
    if (in.f > -2e9f && in.f < 2e9f)
        out[0] = (int)in.f;
    if (in.d > -1 && in.d < 1e19)
        out[1] = (uint64_t)in.d;
    out[2] = (signed char)in.x, out[3] = (bool)in.f;
}

KERNEL(roundings)
{
    BEGIN;
    real[0] = ROUNDED(FE_TOWARDZERO, __fadd_rz(in.f, in.g), in.f + in.g);
    real[1] = ROUNDED(FE_UPWARD, __fmul_ru(in.f, in.g), in.f * in.g);
    real[2] = ROUNDED(FE_DOWNWARD, __ddiv_rd(in.d, in.e), in.d / in.e);
    real[3] = ROUNDED(FE_UPWARD, __double2float_ru(in.d), (float)in.d);
    real[4] = ROUNDED(FE_DOWNWARD, __int2float_rd(in.a), (float)(int)in.a);
    real[5] = EITHER(__saturatef(in.f), in.f > 1 ? 1 : in.f > 0 ? in.f : 0);
    real[6] = in.f + in.h;
}
