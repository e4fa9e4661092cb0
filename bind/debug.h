/* The names in debug data. They may stand for anything that the module declares anywhere, such as a
 * label inside a function, and one that stands for nothing is no error. */
#ifndef BIND_DEBUG_H
#define BIND_DEBUG_H

#include "bind/scopes.h"

/* Declares the labels of all sections, and lists the names that debug data uses. */
void declare_debug_labels(ptxfe_module *module);

/* Every other unit must be bound. */
void bind_debug_references(ptxfe_module *module);

static inline bool is_named_by_debug_data(const ptxfe_module *module, const struct atom *name)
{
    return pointer_map_find(&module->scopes->debug_names, name);
}

/* For a name that debug data is about to have. */
static inline void note_debug_name(ptxfe_module *module, const struct atom *name)
{
    *pointer_map_at(&module->arena, &module->scopes->debug_names, name) = 1;
}

#endif
