/* What the Check suites share. */
#ifndef TESTS_HARNESS_H
#define TESTS_HARNESS_H

#include <ptxfe/ptxfe.h>

#include <check.h>
#include <string.h>

/* Each suite defines this. */
Suite *test_suite(void);

/* A suite of one test case, to which tests are then added. */
Suite *suite_with_case(const char *name, TCase **tests);

/* A module that has parsed without error. */
ptxfe_module *parsed(const char *text);

/* The same for a file in the source tree. */
ptxfe_module *parsed_file(const char *path);

/* tests/data/everything.ptx, parsed. */
ptxfe_module *everything(void);

/* Asserts that two trees have the same nodes in the same fields, comments, line markers and layout
 * aside. */
void assert_equal_trees(const ptxfe_node *left, const ptxfe_node *right);

/* Asserts that two long texts are equal, shows where they part if not, and frees both. */
void assert_same_texts(char *first, char *second);

/* The whole of a file in the source tree, for the caller to free. */
char *source_file(const char *path, size_t *length);

/* Gathers a writer's output as one string. It starts zeroed, and the caller frees `bytes`. */
struct text {
    char *bytes;
    size_t length;
};

bool text_writer(void *text, const char *bytes, size_t length);

/* Asserts what a node prints as, without its final newline. */
void assert_prints(const ptxfe_node *node, const char *expected);

/* A seeded generator, the same on every machine. Returns less than `bound`. */
unsigned random_below(uint64_t *state, unsigned bound);

#endif
