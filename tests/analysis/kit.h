/* What the tests of the analyses share. */
#ifndef TESTS_ANALYSIS_KIT_H
#define TESTS_ANALYSIS_KIT_H

#include "tests/harness.h"

#include <stdlib.h>
#include <string.h>

#define ASSERT_OK(call) ck_assert_int_eq(call, PTXFE_OK)

#define HEADER ".version 8.7\n.target sm_90a\n.address_size 64\n"

/* printf onto the end of a text. */
void add(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Asserts what a text holds, and frees it. */
void assert_text(struct text *text, const char *expected);

/* A module that has passed the check. */
ptxfe_module *checked(const char *text);

/* A function named f, with its module and its flow. */
struct subject {
    ptxfe_module *module;
    ptxfe_flow *flow;
    size_t block_count;
};

/* Unknown instructions and errors are let through only if `is_valid` is false. */
struct subject analyse(const char *text, bool is_valid);
void subject_free(struct subject *subject);

ptxfe_basic_block block_at(const struct subject *subject, size_t index);

/* "CC" for the carry flag. */
const char *register_name(const ptxfe_symbol *symbol);

#endif
