/* Takes a text through all that the library does. The fuzzer, the allocation sweep and the tests of
 * threads and stacks share it. */
#ifndef TESTS_EXERCISE_H
#define TESTS_EXERCISE_H

#include <ptxfe/ptxfe.h>

struct outcome {
    ptxfe_status parse, check;
    bool ran_out_of_memory;
    const char *broken_promise; /* or NULL */
    uint64_t digest;            /* of all the output */
};

struct outcome exercise_text(const char *text, size_t length);
struct outcome exercise_json(const char *text, size_t length);

/* One part of exercise_text. The digest is the number of diagnostics. */
struct outcome exercise_lint(const char *text, size_t length);

/* Lists and extracts the modules, from memory and from a file. */
struct outcome exercise_binary(const char *bytes, size_t length);

/* One part of the first two. */
void exercise_flows(struct outcome *outcome, ptxfe_module *module);

#endif
