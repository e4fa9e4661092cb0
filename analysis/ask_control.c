/* The public questions about a function's graph: dominators, frontiers and loops. */
#include "analysis/flow.h"

#include <ptxfe/control.h>

struct question {
    ptxfe_flow *flow;
    ptxfe_dominance which;
    uint32_t block;
};

static ptxfe_status ask(ptxfe_flow *flow, ptxfe_dominance which, size_t block,
                        void (*work)(void *question))
{
    if ((size_t)which >= COUNT_OF(flow->trees))
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = flow_require_block(flow, block);
    if (status != PTXFE_OK)
        return status;
    return flow_run(flow, work, &(struct question){flow, which, (uint32_t)block});
}

static ptxfe_status give_edges(ptxfe_status status, const struct edge_list *list,
                               const ptxfe_edge **edges, size_t *count)
{
    if (status == PTXFE_OK) {
        *edges = list->items;
        *count = list->count;
    }
    return status;
}

/* Lists the edges that leave the subtree of a block, if it is in the tree. */
static void list_crossings(ptxfe_flow *flow, const struct crossings *crossings, uint32_t block,
                           const ptxfe_edge *all_edges, struct edge_list *list)
{
    list->count = 0;
    crossings_find(crossings, block, &flow->arena, &flow->found);
    for (size_t i = 0; i < flow->found.count; i++)
        VECTOR_PUSH(&flow->arena, list, all_edges[flow->found.items[i]]);
}

/* ---- Order ---- */

static void build_order(void *context)
{
    ptxfe_flow *flow = ((struct question *)context)->flow;
    if (flow->order)
        return;
    const struct search *search = flow_search(flow);
    uint32_t *order = no_blocks(&flow->arena, search->count);
    for (uint32_t i = 0; i < search->count; i++)
        order[i] = search_in_order(search, i);
    flow->order = order;
}

ptxfe_status ptxfe_flow_reverse_postorder(ptxfe_flow *flow, const uint32_t **blocks, size_t *count)
{
    ptxfe_status status = ask(flow, PTXFE_DOMINATORS, 0, build_order);
    if (status == PTXFE_OK) {
        *blocks = flow->order;
        *count = flow->search->count;
    }
    return status;
}

/* ---- Dominators ---- */

static void build_tree(void *context)
{
    const struct question *question = context;
    flow_tree(question->flow, question->which);
}

ptxfe_status ptxfe_flow_dominator(ptxfe_flow *flow, ptxfe_dominance which, size_t block,
                                  size_t *dominator)
{
    ptxfe_status status = ask(flow, which, block, build_tree);
    if (status != PTXFE_OK)
        return status;
    uint32_t parent = flow->trees[which]->nodes[block].parent;
    *dominator = parent == NO_BLOCK ? PTXFE_NO_BLOCK : parent;
    return PTXFE_OK;
}

ptxfe_status ptxfe_flow_dominates(ptxfe_flow *flow, ptxfe_dominance which, size_t a, size_t b,
                                  bool *dominates)
{
    ptxfe_status status = ask(flow, which, a > b ? a : b, build_tree);
    if (status == PTXFE_OK)
        *dominates = tree_is_above(flow->trees[which], (uint32_t)a, (uint32_t)b);
    return status;
}

static void list_frontier(void *context)
{
    const struct question *question = context;
    ptxfe_flow *flow = question->flow;
    struct numbers *list = &flow->frontier;
    crossings_find(flow_frontiers(flow, (enum frontier_kind)question->which), question->block,
                   &flow->arena, list);
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = question->which == PTXFE_DOMINATORS
                             ? flow->cfg.successors.items[list->items[i]].to
                             : flow->cfg.predecessors[list->items[i]].from;
}

ptxfe_status ptxfe_flow_frontier(ptxfe_flow *flow, ptxfe_dominance which, size_t block,
                                 const uint32_t **blocks, size_t *count)
{
    ptxfe_status status = ask(flow, which, block, list_frontier);
    if (status == PTXFE_OK) {
        *blocks = flow->frontier.items;
        *count = flow->frontier.count;
    }
    return status;
}

static void list_dependences(void *context)
{
    const struct question *question = context;
    ptxfe_flow *flow = question->flow;
    list_crossings(flow, flow_frontiers(flow, FRONTIER_OF_POST_DOMINATORS), question->block,
                   flow->cfg.predecessors, &flow->dependences);
}

ptxfe_status ptxfe_flow_control_dependences(ptxfe_flow *flow, size_t block,
                                            const ptxfe_edge **edges, size_t *count)
{
    return give_edges(ask(flow, PTXFE_POST_DOMINATORS, block, list_dependences), &flow->dependences,
                      edges, count);
}

/* ---- Loops ---- */

static void build_loops(void *context)
{
    flow_loops(((struct question *)context)->flow);
}

static ptxfe_status need_loop(ptxfe_flow *flow, size_t loop, size_t block, uint32_t *header)
{
    ptxfe_status status = ask(flow, PTXFE_DOMINATORS, block, build_loops);
    if (status != PTXFE_OK)
        return status;
    if (loop >= flow->loops->headers.count)
        return PTXFE_BAD_ARGUMENT;
    *header = flow->loops->headers.items[loop];
    return PTXFE_OK;
}

static size_t number_of(const struct loops *loops, uint32_t header)
{
    return is_header(loops, header) ? loops->number[header] : PTXFE_NO_LOOP;
}

ptxfe_status ptxfe_flow_loop_count(ptxfe_flow *flow, size_t *count)
{
    ptxfe_status status = ask(flow, PTXFE_DOMINATORS, 0, build_loops);
    if (status == PTXFE_OK)
        *count = flow->loops->headers.count;
    return status;
}

ptxfe_status ptxfe_flow_loop(ptxfe_flow *flow, size_t index, ptxfe_loop *loop)
{
    uint32_t header = 0;
    ptxfe_status status = need_loop(flow, index, 0, &header);
    if (status != PTXFE_OK)
        return status;
    const struct loops *loops = flow->loops;
    const struct tree_node *node = &loops->tree.nodes[header];
    *loop = (ptxfe_loop){.header = header,
                         .parent = number_of(loops, node->parent),
                         .depth = node->depth,
                         .is_irreducible = loops->is_irreducible[header],
                         .blocks = loops->tree.preorder + node->place,
                         .block_count = node->size};
    return PTXFE_OK;
}

ptxfe_status ptxfe_flow_loop_of(ptxfe_flow *flow, size_t block, size_t *loop)
{
    ptxfe_status status = ask(flow, PTXFE_DOMINATORS, block, build_loops);
    if (status == PTXFE_OK)
        *loop = number_of(flow->loops, loop_of(flow->loops, (uint32_t)block));
    return status;
}

ptxfe_status ptxfe_flow_loop_has(ptxfe_flow *flow, size_t loop, size_t block, bool *has)
{
    uint32_t header = 0;
    ptxfe_status status = need_loop(flow, loop, block, &header);
    if (status == PTXFE_OK)
        *has = loop_has(flow->loops, header, (uint32_t)block);
    return status;
}

static ptxfe_status ask_of_loop(ptxfe_flow *flow, size_t loop, void (*work)(void *question))
{
    uint32_t header = 0;
    ptxfe_status status = need_loop(flow, loop, 0, &header);
    return status == PTXFE_OK ? ask(flow, PTXFE_DOMINATORS, header, work) : status;
}

static void list_back_edges(void *context)
{
    const struct question *question = context;
    ptxfe_flow *flow = question->flow;
    struct neighbours sources = cfg_neighbours(&flow->cfg, question->block, true);
    flow->back_edges.count = 0;
    for (uint32_t i = 0; i < sources.count; i++)
        if (loop_has(flow->loops, question->block, neighbour_at(sources, i)))
            VECTOR_PUSH(&flow->arena, &flow->back_edges, sources.edges[i]);
}

ptxfe_status ptxfe_flow_loop_back_edges(ptxfe_flow *flow, size_t loop, const ptxfe_edge **edges,
                                        size_t *count)
{
    return give_edges(ask_of_loop(flow, loop, list_back_edges), &flow->back_edges, edges, count);
}

static void list_exits(void *context)
{
    const struct question *question = context;
    ptxfe_flow *flow = question->flow;
    list_crossings(flow, flow_loop_exits(flow), question->block, flow->cfg.successors.items,
                   &flow->exits);
}

ptxfe_status ptxfe_flow_loop_exits(ptxfe_flow *flow, size_t loop, const ptxfe_edge **edges,
                                   size_t *count)
{
    return give_edges(ask_of_loop(flow, loop, list_exits), &flow->exits, edges, count);
}
