/* Removing many statements and parts at once: all of them, or none if memory runs out. */
#ifndef TRANSFORM_REMOVAL_H
#define TRANSFORM_REMOVAL_H

#include "edit/edit.h"

/* Only `module` and `scratch` need be set. */
struct removal {
    ptxfe_module *module;
    struct arena *scratch;
    VECTOR(struct planned_line) lines;
    VECTOR(struct rearrangement) rearrangements;
    size_t statement_count;
};

/* Plans to remove a statement with the comments at the end of its line. Each is planned once. */
void removal_add_line(struct removal *removal, ptxfe_node *statement);

/* Plans to take from a statement the children that `is_unwanted` picks, if there are any. */
void removal_add_children(struct removal *removal, ptxfe_node *statement,
                          bool (*is_unwanted)(const void *context, const ptxfe_node *child),
                          const void *context);

/* Plans to take the option `debug` from a .target. */
void removal_add_debug_option(struct removal *removal, ptxfe_node *target);

/* Plans to remove statements of these kinds, and the target option `debug`, at any depth. */
void removal_add_debug_data(struct removal *removal, ptxfe_node *container, uint64_t kinds);

void removal_commit(struct removal *removal);

#endif
