#include "analysis/tree.h"

struct tree tree_start(struct arena *arena, size_t bound)
{
    struct tree tree = {.nodes = arena_alloc(arena, bound * sizeof *tree.nodes),
                        .preorder = arena_alloc(arena, bound * sizeof *tree.preorder)};
    for (size_t i = 0; i < bound; i++)
        tree.nodes[i] = (struct tree_node){.parent = NO_BLOCK};
    return tree;
}

/* Two jumps of equal length merge into one, as the digits of a skew binary number do. */
static uint32_t jump_for_child(const struct tree_node *nodes, uint32_t parent)
{
    const struct tree_node *near = &nodes[nodes[parent].jump];
    bool are_equal = nodes[parent].depth - near->depth == near->depth - nodes[near->jump].depth;
    return are_equal ? near->jump : parent;
}

void tree_finish(struct tree *tree, const uint32_t *order, uint32_t count)
{
    struct tree_node *nodes = tree->nodes;
    /* Until the second loop, a place counts back from the end of the parent's subtree. */
    for (uint32_t i = count - 1; i > 0; i--) {
        struct tree_node *node = &nodes[order[i]];
        node->size++;
        node->place = nodes[node->parent].size += node->size;
    }
    nodes[order[0]].size++;
    nodes[order[0]].jump = tree->preorder[0] = order[0];
    for (uint32_t i = 1; i < count; i++) {
        struct tree_node *node = &nodes[order[i]];
        const struct tree_node *parent = &nodes[node->parent];
        node->place = parent->place + parent->size - node->place;
        node->depth = parent->depth + 1;
        node->jump = jump_for_child(nodes, node->parent);
        tree->preorder[node->place] = order[i];
    }
    tree->count = count;
}

uint32_t tree_common_ancestor(const struct tree *tree, uint32_t a, uint32_t b)
{
    while (!tree_is_above(tree, a, b)) {
        const struct tree_node *node = &tree->nodes[a];
        a = tree_is_above(tree, node->jump, b) ? node->parent : node->jump;
    }
    return a;
}

uint32_t tree_ancestor_at(const struct tree *tree, uint32_t node, uint32_t depth)
{
    const struct tree_node *nodes = tree->nodes;
    while (nodes[node].depth > depth)
        node = nodes[nodes[node].jump].depth < depth ? nodes[node].parent : nodes[node].jump;
    return node;
}
