/* The loops of a function, and how they nest. <ptxfe/control.h> says what a loop is. */
#ifndef ANALYSIS_LOOPS_H
#define ANALYSIS_LOOPS_H

#include "analysis/crossings.h"

/* A loop goes by its header. The exit block, which is in no loop, stands for the whole function. */
struct loops {
    /* The exit is the root, and the blocks that the entry reaches are below it. A block's parent is
     * the innermost loop that has it, other than the one that it is the header of. So a loop is the
     * subtree of its header, and the depth of that node is the depth of the loop. */
    struct tree tree;
    uint32_t *number; /* by block: of a header, its place in `headers`; else NO_BLOCK */
    bool *is_irreducible;
    struct numbers headers; /* in preorder */
};

/* The result is in `arena`, and `scratch` may be freed afterwards. */
struct loops *find_loops(struct arena *arena, struct arena *scratch, const struct search *search,
                         const struct tree *dominators);

/* What leaves the subtree of a header is the loop's exits, as indices into cfg->successors. */
struct crossings *find_loop_exits(struct arena *arena, struct arena *scratch, const struct cfg *cfg,
                                  const struct loops *loops);

static inline bool is_header(const struct loops *loops, uint32_t block)
{
    return loops->number[block] != NO_BLOCK;
}

/* The innermost loop that has this block, or else the exit block. */
static inline uint32_t loop_of(const struct loops *loops, uint32_t block)
{
    uint32_t parent = loops->tree.nodes[block].parent;
    if (is_header(loops, block))
        return block;
    return parent == NO_BLOCK ? loops->tree.preorder[0] : parent;
}

static inline uint32_t loop_depth(const struct loops *loops, uint32_t loop)
{
    return loops->tree.nodes[loop].depth;
}

static inline bool loop_has(const struct loops *loops, uint32_t loop, uint32_t block)
{
    return tree_is_above(&loops->tree, loop, block);
}

/* How many loops have both of these blocks, which the entry must reach. */
static inline uint32_t shared_loop_depth(const struct loops *loops, uint32_t a, uint32_t b)
{
    return loop_depth(loops, tree_common_ancestor(&loops->tree, loop_of(loops, a), b));
}

#endif
