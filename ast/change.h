/* The primitives through which every edit changes a tree. Each marks the unit that it touches.
 *
 * Those that change the tree allocate nothing, so an edit can get all its memory first. */
#ifndef AST_CHANGE_H
#define AST_CHANGE_H

#include "ast/module.h"

/* Makes room for so many calls of ast_remove, and for so many of those statements to come back. */
void ast_reserve_changes(ptxfe_module *module, size_t removals, size_t returns);

/* Puts a statement that is in no list before `place`, which may be the head of a list. */
void ast_insert(struct statement *place, ptxfe_node *statement);
void ast_remove(ptxfe_node *statement);

/* New children for a node, which are not yet its own. */
struct rearrangement {
    ptxfe_node *node;
    struct branch *branch;
};

/* Starts with no children, and with room for this many. */
struct rearrangement ast_rearrange(ptxfe_node *node, size_t capacity);

/* Adds children that the node has now. */
void ast_keep_child(struct rearrangement *rearrangement, ptxfe_node *child);
void ast_keep_children(struct rearrangement *rearrangement, struct nodes children);

/* Adds a new one. */
void ast_add_child(struct rearrangement *rearrangement, ptxfe_field field, ptxfe_node child);

/* All the children, but with `count` of them at `index` replaced by new ones in a field. */
struct rearrangement ast_splice(ptxfe_node *node, size_t index, size_t count, ptxfe_field field,
                                const ptxfe_node *added, size_t added_count);

static inline struct nodes ast_rearranged(const struct rearrangement *rearrangement)
{
    return (struct nodes){rearrangement->branch->children, rearrangement->branch->count};
}

/* Makes them the node's children. Those that it loses stay readable. */
void ast_commit(const struct rearrangement *rearrangement);

/* Adds a new child at the end of a field, which takes constant time on average. It allocates,
 * before it changes anything. */
void ast_append_child(ptxfe_node *node, ptxfe_field field, ptxfe_node child);

/* Puts a new part at the address of an old one, in its field. */
void ast_overwrite(ptxfe_node *part, ptxfe_node replacement);

/* Gives a symbol, and so all the names that are bound to it, another name. */
void ast_rename(struct unit *unit, ptxfe_symbol *symbol, struct atom *name);

#endif
