/* Runs kernels, a thread at a time, and prints what they give. KERNELS lists them: X(a) X(b). */
#include "launch.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#ifndef KERNELS
#define KERNELS X(kernel)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { BLOCKS = 4, BLOCK_SIZE = 64, THREADS = BLOCKS * BLOCK_SIZE };

uint32_t ptx_tid_x, ptx_ctaid_x, ptx_ntid_x = BLOCK_SIZE;

static struct thread_input inputs[THREADS];
static struct thread_output outputs[THREADS];

static uint64_t random_bits(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state ^ state >> 29;
}

/* Half of all inputs lie at some edge. */
static uint64_t some_integer(void)
{
    static const int64_t edges[] = {
        0, 1, -1, 31, 32, 64, -128, 0xFFFF, INT32_MIN, INT32_MAX, UINT32_MAX, INT64_MIN, INT64_MAX};
    uint64_t choice = random_bits() % (2 * COUNT_OF(edges));
    return choice < COUNT_OF(edges) ? (uint64_t)edges[choice] : random_bits();
}

static double some_real(void)
{
    static const double edges[] = {0,    -0.0,   1,      0.5,      -2.5,      1e-40, -1e-310,
                                   3e38, 0x1p31, 0x1p63, INFINITY, -INFINITY, NAN};
    uint64_t choice = random_bits() % (2 * COUNT_OF(edges));
    return choice < COUNT_OF(edges) ? edges[choice] : (double)(int64_t)random_bits() / 0x1p55;
}

static void make_input(struct thread_input *input)
{
    input->x = some_integer();
    input->y = some_integer();
    input->a = (uint32_t)some_integer();
    input->b = (uint32_t)some_integer();
    input->c = (uint32_t)some_integer();
    input->f = (float)some_real();
    input->g = (float)some_real();
    input->h = (float)some_real();
    input->d = some_real();
    input->e = some_real();
}

/* Results that are +0 are left out, and all NaNs count as one. */
static void print_output(const char *name, unsigned thread)
{
    const struct thread_output *output = &outputs[thread];
    printf("%s %u:", name, thread);
    for (size_t i = 0; i < COUNT_OF(output->integers); i++)
        if (output->integers[i])
            printf(" out[%zu]=%llx", i, (unsigned long long)output->integers[i]);
    for (size_t i = 0; i < COUNT_OF(output->reals); i++)
        if (output->reals[i] != 0 || signbit(output->reals[i]))
            printf(" real[%zu]=%a", i, isnan(output->reals[i]) ? NAN : output->reals[i]);
    putchar('\n');
}

typedef void kernel_function(const struct thread_input *inputs, struct thread_output *outputs);

static void launch(const char *name, kernel_function *function)
{
    memset(outputs, 0, sizeof outputs);
    for (unsigned thread = 0; thread < THREADS; thread++) {
        ptx_ctaid_x = thread / BLOCK_SIZE;
        ptx_tid_x = thread % BLOCK_SIZE;
        function(inputs, outputs);
        print_output(name, thread);
    }
}

/* to_llvm passes a kernel's structures as x86-64 does. */
#if defined WITH_PARAMETERS && defined __x86_64__
void parameters(struct thread_output *outputs, signed char c, unsigned short s, float f,
                struct settings large, struct range small, double d, struct range late, int64_t x);

static void call_parameters(const struct thread_input *in, struct thread_output *out)
{
    in += ptx_tid_x;
    parameters(out, (signed char)in->a, (unsigned short)in->b, in->f,
               (struct settings){'t', in->e, {4, -5, 6}}, (struct range){70, -8, 9}, in->d,
               (struct range){1, 2, -3}, (int32_t)in->x);
}
#endif

#define X(name) kernel_function name;
KERNELS
#undef X

int main(void)
{
    for (unsigned thread = 0; thread < THREADS; thread++)
        make_input(&inputs[thread]);
#define X(name) launch(#name, name);
    KERNELS
#if defined WITH_PARAMETERS && defined __x86_64__
    launch("parameters", call_parameters);
#endif
    return 0;
}
