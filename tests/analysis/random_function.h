/* Random functions, with a record of each instruction that owes nothing to the library. */
#ifndef TESTS_ANALYSIS_RANDOM_FUNCTION_H
#define TESTS_ANALYSIS_RANDOM_FUNCTION_H

#include "tests/analysis/kit.h"

enum { MAX_STEPS = 48, REGISTERS = 6, NONE = -1, ROUNDS = 150 };

struct step {
    int reads[2], writes; /* registers, or NONE */
    int next[4];          /* steps; the count of steps stands for the end */
    size_t next_count;
    bool is_guarded, is_removable;
};

struct program {
    struct step steps[MAX_STEPS + 1];
    int count;
    struct text text;
    struct subject subject;
    ptxfe_node *nodes[MAX_STEPS];
    int first[MAX_STEPS + 2], last[MAX_STEPS + 2]; /* the steps of each block */
};

/* Up to `padding` unused registers lie between the real ones, to spread those over the pages of the
 * library's sets. */
void generate(struct program *program, uint64_t *seed, int padding);
void discard(struct program *program);

/* Check's assertions each cost a system call, and there are millions of comparisons. */
void expect(const struct program *program, bool holds, const char *what, size_t where);

/* Between steps. `seen` has a bit for each step that the path may not use. */
bool has_path(const struct program *program, int from, int to, int avoided, uint64_t *seen);

#endif
