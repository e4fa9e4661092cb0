/* The control-flow graph of one function. <ptxfe/analysis.h> says what its blocks are. */
#ifndef ANALYSIS_CFG_H
#define ANALYSIS_CFG_H

#include "bind/entity.h"

#include <ptxfe/analysis.h>

#define NO_BLOCK UINT32_MAX

/* Where a block's part of each array starts. It ends where that of the next block starts. */
struct block {
    ptxfe_node *label;
    uint32_t instructions, successors, predecessors;
};

struct cfg {
    const ptxfe_node *function;
    VECTOR(ptxfe_node *) instructions;
    VECTOR(struct block) blocks; /* one more lies past the count, to end the last */
    uint32_t code_block_count; /* those of shared .branchtargets lists follow, and then the exit */
    VECTOR(ptxfe_edge) successors;
    ptxfe_edge *predecessors; /* the same edges, sorted by where they lead */
    bool has_unknown_paths;   /* a statement did not parse, or a jump names no label */
};

/* The function must have a body, and be bound. */
struct cfg cfg_build(struct arena *arena, const ptxfe_node *function);

/* Whether an instruction branches, or leaves the function. An unknown one does not count. */
static inline bool is_jump(const ptxfe_node *instruction)
{
    const struct isa_variant *variant = ast_variant(instruction);
    return variant->effects & (ISA_EFFECT_BRANCHES | ISA_EFFECT_RETURNS | ISA_EFFECT_EXITS) ||
           variant->opcode == PTXFE_OP_TRAP;
}

static inline uint32_t cfg_exit(const struct cfg *cfg)
{
    return (uint32_t)cfg->blocks.count - 1;
}

static inline bool cfg_is_shared_list(const struct cfg *cfg, uint32_t block)
{
    return block >= cfg->code_block_count && block < cfg_exit(cfg);
}

static inline ptxfe_basic_block cfg_block(const struct cfg *cfg, size_t index)
{
    const struct block *block = &cfg->blocks.items[index];
    return (ptxfe_basic_block){
        .label = block->label,
        .instructions = cfg->instructions.items + block->instructions,
        .instruction_count = block[1].instructions - block->instructions,
        .successors = cfg->successors.items + block->successors,
        .successor_count = block[1].successors - block->successors,
        .predecessors = cfg->predecessors + block->predecessors,
        .predecessor_count = block[1].predecessors - block->predecessors,
    };
}

/* Running off the end of the body returns, as `ret` does. */
static inline bool cfg_runs_off(const struct cfg *cfg, const ptxfe_edge *edge)
{
    return edge->kind == PTXFE_EDGE_NEXT && edge->to == cfg_exit(cfg);
}

/* The edges that leave a block or, going backward, those that enter it. */
struct neighbours {
    const ptxfe_edge *edges;
    uint32_t count;
    bool backward;
};

static inline struct neighbours cfg_neighbours(const struct cfg *cfg, size_t index, bool backward)
{
    ptxfe_basic_block block = cfg_block(cfg, index);
    if (backward)
        return (struct neighbours){block.predecessors, (uint32_t)block.predecessor_count, true};
    return (struct neighbours){block.successors, (uint32_t)block.successor_count, false};
}

static inline uint32_t neighbour_at(struct neighbours neighbours, uint32_t i)
{
    return neighbours.backward ? neighbours.edges[i].from : neighbours.edges[i].to;
}

/* analysis/search.c: depth first. A block's rank is its place in the preorder. */
struct search {
    const struct cfg *cfg;
    bool backward;
    uint32_t count;                 /* of the blocks found so far */
    uint32_t *rank, *edges_taken;   /* by block; the rank is NO_BLOCK until it is found */
    uint32_t *parent;               /* by block */
    uint32_t *preorder, *postorder; /* blocks */
};

struct search search_start(struct arena *arena, const struct cfg *cfg, bool backward);

/* Adds what this block reaches, unless it has been found before. */
void search_from(struct search *search, uint32_t root);

static inline bool search_has_found(const struct search *search, uint32_t block)
{
    return search->rank[block] != NO_BLOCK;
}

/* The block at this place in reverse postorder. */
static inline uint32_t search_in_order(const struct search *search, uint32_t place)
{
    return search->postorder[search->count - 1 - place];
}

/* An array of this many times NO_BLOCK. */
uint32_t *no_blocks(struct arena *arena, size_t count);

#endif
