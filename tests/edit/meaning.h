/* All that the library knows of a module, as text with no address or offset in it. */
#ifndef TESTS_EDIT_MEANING_H
#define TESTS_EDIT_MEANING_H

#include <ptxfe/ptxfe.h>

/* A flow's blocks, edges, live registers and dead instructions, for the caller to free. */
char *describe_flow(ptxfe_flow *flow);

/* Asserts that the printed module parses to an equal tree with the same bindings, uses, source
 * lines and analyses; and if it `checks`, with the same diagnostics. `when` starts the message. */
void assert_agrees_with_fresh_parse(ptxfe_module *module, bool checks, const char *when);

#endif
