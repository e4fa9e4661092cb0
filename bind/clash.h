/* Whether a name is free: whether declaring it would change what any other name means. */
#ifndef BIND_CLASH_H
#define BIND_CLASH_H

#include "bind/scopes.h"

/* Whether a symbol that is alive cannot be given this name. For a range, it is the new prefix. It
 * binds what it must. */
bool bind_is_name_taken(const ptxfe_symbol *symbol, struct atom *name);

/* What a symbol's declaration would duplicate or hide if it stood in this scope, which must be
 * bound; or NULL. */
const ptxfe_symbol *bind_find_hidden(const ptxfe_node *scope, const ptxfe_symbol *symbol);

/* A label in that scope, or in a block inside it, that has the symbol's name; or NULL. */
const ptxfe_symbol *bind_find_inner_label(const ptxfe_node *scope, const ptxfe_symbol *symbol);

/* Whether any range of the module has ever had this prefix. */
bool bind_is_range_prefix(const ptxfe_module *module, const char *text, size_t length);

/* Whether no name of the module, and no range, has ever had or held this name. */
bool bind_is_name_new(const ptxfe_module *module, const char *text, size_t length);

#endif
