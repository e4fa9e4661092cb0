/* The way from a symbol to the names that use it. */
#ifndef BIND_USES_H
#define BIND_USES_H

#include "bind/use_index.h"

/* All the uses of a symbol that is alive, in source order. A range of labels counts as one use of
 * each. It binds what it must. */
struct name_list uses_of(const ptxfe_symbol *symbol);

#endif
