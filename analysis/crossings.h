/* Finds what leaves a subtree, such as the edges out of a loop, in O(log n) for each thing found.
 *
 * Listing that for every subtree would take quadratic space, since one edge can leave many. So each
 * crossing is stored once, with the node where it starts and the highest subtree that it leaves. */
#ifndef ANALYSIS_CROSSINGS_H
#define ANALYSIS_CROSSINGS_H

#include "analysis/tree.h"

struct numbers {
    uint32_t *items;
    size_t count, capacity;
};

struct crossing {
    uint32_t item;
    uint32_t node;  /* it leaves the subtree of this node, */
    uint32_t depth; /* and of each ancestor of at least this depth */
};

struct crossing_list {
    struct crossing *items;
    size_t count, capacity;
};

struct crossings {
    const struct tree *tree;
    uint32_t *first; /* by place in the preorder, and one more: where its items start */
    uint32_t *items;
    uint32_t *depths; /* a heap of minima, whose leaves from `count` on belong to the items */
    uint32_t count;
};

/* The tree must outlive the result; the list need not. */
struct crossings *crossings_new(struct arena *arena, const struct tree *tree,
                                const struct crossing_list *list);

/* Replaces `found` with the items that leave the subtree of a node, in the preorder of where they
 * start. */
void crossings_find(const struct crossings *crossings, uint32_t node, struct arena *arena,
                    struct numbers *found);

/* One to take from, while the original stays whole. */
struct crossings *crossings_copy(struct arena *arena, const struct crossings *original);

/* As crossings_find, but no later call finds these again. */
void crossings_take(struct crossings *crossings, uint32_t node, struct arena *arena,
                    struct numbers *found);

#endif
