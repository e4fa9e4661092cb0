/* `.pragma "used_bytes_mask N";` describes the next load, so edits keep the two together. */
#ifndef EDIT_LOAD_PRAGMAS_H
#define EDIT_LOAD_PRAGMAS_H

#include "edit/edit.h"

/* The pragma of a load that is in a list, or NULL. */
ptxfe_node *pragma_of_load(const ptxfe_node *statement);

/* The pragma that would pass to a load in `added` if that were inserted before `place`, or NULL. */
ptxfe_node *pragma_at_risk(const struct statement *place, const ptxfe_node *added);

/* Remembers the pragma of a load that is being removed. It allocates. */
void remember_pragma(ptxfe_module *module, const ptxfe_node *load, ptxfe_node *pragma);

/* The one that left with this load and is still in no list, or NULL. */
ptxfe_node *remembered_pragma(const ptxfe_module *module, const ptxfe_node *load);

#endif
