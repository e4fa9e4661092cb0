/* Short ways to set up an edit and to say what it gives. All work on a variable named `module`. */
#ifndef TESTS_EDIT_KIT_H
#define TESTS_EDIT_KIT_H

#include "tests/harness.h"

#define HEADER ".version 8.3 .target sm_80 .address_size 64\n"

#define ASSERT_DONE(call) ck_assert_msg((call) == PTXFE_OK, "%s", ptxfe_edit_error(module))

/* That an edit fails with this status, and with these words in its reason. */
#define ASSERT_REFUSED(call, status, words)                                                        \
    do {                                                                                           \
        ck_assert_int_eq(call, status);                                                            \
        ck_assert_msg(strstr(ptxfe_edit_error(module), words), "%s", ptxfe_edit_error(module));    \
    } while (0)

/* The first statement or parameter whose text starts with this, each run of spaces as one. */
ptxfe_node *find(const ptxfe_module *module, const char *start);

/* What a name means at the end of a function, or with NULL at the end of the module. */
ptxfe_symbol *symbol_named(ptxfe_module *module, const char *function, const char *name);

/* Asserts what a node prints as, with each run of spaces and line breaks as one space. */
void assert_reads(const ptxfe_node *node, const char *expected);

/* Asserts that the check finds nothing, and that a fresh parse agrees. Frees the module. */
void assert_valid_and_free(ptxfe_module *module);

#endif
