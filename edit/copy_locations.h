/* A .loc names its file by a number, which means another file in another module. */
#ifndef EDIT_COPY_LOCATIONS_H
#define EDIT_COPY_LOCATIONS_H

#include "edit/symbol_map.h"

/* In a copy from `origin`, gives each .loc the number that `module` has for the same file. One
 * whose file it lacks is dropped, and so is an `inlined_at` whose function's name is not in the
 * map. */
ptxfe_status adapt_locations(ptxfe_module *module, ptxfe_module *origin,
                             const ptxfe_symbol_map *map, ptxfe_node *copy);

#endif
