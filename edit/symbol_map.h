/* What the symbols of some code become in its copy. */
#ifndef EDIT_SYMBOL_MAP_H
#define EDIT_SYMBOL_MAP_H

#include "edit/edit.h"

struct mapping {
    ptxfe_symbol *symbol; /* that the caller gave; or else: */
    ptxfe_node *name;     /* that declares it in a copy */
};

struct ptxfe_symbol_map {
    struct arena arena;
    struct pointer_map numbers; /* by the original symbol, from 1 */
    VECTOR(struct mapping) mappings;
};

void symbol_map_put(ptxfe_symbol_map *map, const ptxfe_symbol *from, struct mapping to);

/* All NULL if there is none. */
struct mapping symbol_map_find(const ptxfe_symbol_map *map, const ptxfe_symbol *from);

/* The mapping of the range that a symbol is a member of, or all NULL. */
struct mapping symbol_map_find_range(const ptxfe_symbol_map *map, const ptxfe_symbol *member);

static inline struct atom *mapped_name(struct mapping mapping)
{
    if (mapping.symbol)
        return mapping.symbol->name;
    return mapping.name ? ast_atom(mapping.name) : NULL;
}

#endif
