/* The uses of each symbol in one unit, which is indexed when it is first asked. */
#ifndef BIND_USE_INDEX_H
#define BIND_USE_INDEX_H

#include "bind/scopes.h"

struct name_list {
    VECTOR(ptxfe_node *) names; /* in the module's arena, for the caller to release */
};

/* Adds the uses in one unit, which must be bound, in any order and perhaps more than once. */
void uses_in_unit(struct unit *unit, const ptxfe_symbol *symbol, struct name_list *found);

/* Keeps an index that exists up to date. Names that leave the tree need no such call. */
void use_index_add(struct scopes *scopes, ptxfe_node *name, const ptxfe_symbol *symbol);
void use_index_release(struct scopes *scopes);

/* Whether a name from a unit's list of unresolved ones still belongs there. */
bool is_unresolved_in(const struct scopes *scopes, const ptxfe_node *name);

#endif
