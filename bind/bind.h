/* Binding names to symbols, on demand. Each call does only what the edits since the last have made
 * necessary; with none, it writes nothing. They allocate, so call them within an arena_try. */
#ifndef BIND_BIND_H
#define BIND_BIND_H

#include "bind/scopes.h"

/* The most labels that the ranges in one function's .branchtargets may stand for, all together. */
enum { BIND_MAX_RANGED_LABELS = 1 << 22 };

/* Module scope and the labels of sections. Everything else needs this first, and calls it. */
void bind_module_scope(ptxfe_module *module);

/* A unit that is attached. For debug data, which may name anything, that is the whole module. */
void bind_unit(struct unit *unit);

void bind_everything(ptxfe_module *module);

/* Whether bind_unit has nothing to do for the body of a function, or for module scope. */
bool bind_is_current(const struct unit *unit);

/* The same calls for the public ones, which need a status. A NULL unit means everything. */
ptxfe_status bind_try(const ptxfe_module *module, struct unit *unit);

/* Binds the unit of a node. PTXFE_BAD_ARGUMENT if it is not in the tree of this module. */
ptxfe_status bind_try_at(const ptxfe_module *module, const ptxfe_node *node);

/* Binds what it must to tell. PTXFE_STALE if the symbol's declaration has left the tree. */
ptxfe_status bind_try_symbol(const ptxfe_symbol *symbol);

/* The first .alias that makes this function stand for another, or NULL. */
const ptxfe_node *bind_alias_of(const ptxfe_symbol *function);

/* Gives back the indexes that edits and questions have made for a unit. */
void bind_drop_indexes(struct unit *unit);

/* Unbinds every name in a node. */
void bind_forget_names(const ptxfe_node *node);

#endif
