/* Rooted trees over small numbers, for dominators, loops and depth-first searches alike. */
#ifndef ANALYSIS_TREE_H
#define ANALYSIS_TREE_H

#include "analysis/cfg.h"

static inline uint32_t lesser(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* A node's subtree, itself first, has the `size` places of the preorder from its own on. */
struct tree_node {
    uint32_t parent; /* or NO_BLOCK */
    uint32_t place;
    uint32_t size;  /* 0 if it is not in the tree */
    uint32_t depth; /* 0 for the root */
    uint32_t jump;  /* an ancestor, chosen so that any other is O(log n) jumps and steps away */
};

struct tree {
    struct tree_node *nodes;
    uint32_t *preorder;
    uint32_t count; /* of the nodes that are in the tree */
};

/* Has room for nodes below `bound`, and none of them yet. */
struct tree tree_start(struct arena *arena, size_t bound);

/* Call it once the parents are set. `order` has the root first, and each node after its parent.
 * Siblings keep that order. */
void tree_finish(struct tree *tree, const uint32_t *order, uint32_t count);

/* Whether b is a or lies below it. */
static inline bool tree_is_above(const struct tree *tree, uint32_t a, uint32_t b)
{
    const struct tree_node *nodes = tree->nodes;
    return nodes[b].size && nodes[b].place - nodes[a].place < nodes[a].size;
}

/* The lowest node that is above both. They must be in the tree. */
uint32_t tree_common_ancestor(const struct tree *tree, uint32_t a, uint32_t b);

/* The node itself, if it is no deeper than that. */
uint32_t tree_ancestor_at(const struct tree *tree, uint32_t node, uint32_t depth);

#endif
