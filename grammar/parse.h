/* Text to statements. */
#ifndef GRAMMAR_PARSE_H
#define GRAMMAR_PARSE_H

#include "ast/module.h"

/* Appends the statements of `source` to `list`. Errors go to the module's diagnostics, and into the
 * list as ERROR nodes. Call it under arena_try on the module's arena. */
void grammar_parse(ptxfe_module *module, const struct source *source, struct statement_list *list);

#endif
