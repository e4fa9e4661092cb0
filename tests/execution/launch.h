/* What launch.c gives the kernels. */
#ifndef TESTS_EXECUTION_LAUNCH_H
#define TESTS_EXECUTION_LAUNCH_H

#include <stdint.h>

struct __attribute__((aligned(16))) thread_input {
    uint64_t x, y;
    uint32_t a, b, c;
    float f, g, h;
    double d, e;
};

struct __attribute__((aligned(16))) thread_output {
    uint64_t integers[24];
    double reals[24];
};

/* A kernel's parameter that is too large for the host's registers, and one that fits them. */
struct settings {
    char tag;
    double scale;
    int steps[3];
};
struct range {
    int low;
    short high;
    int64_t weight;
};

extern uint32_t ptx_tid_x, ptx_ctaid_x, ptx_ntid_x;

#endif
