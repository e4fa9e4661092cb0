/* Tarjan's algorithm. It does not recurse, since a chain of calls may be very long. */
#include "support/components.h"

#define NO_NODE UINT32_MAX
#define TAKEN UINT32_MAX

struct visit {
    uint32_t rank;   /* from 1, in the order of the search; 0 until the node is found */
    uint32_t lowest; /* the lowest rank that it reaches, or TAKEN with its component */
    uint32_t parent;
    struct node_numbers unfollowed; /* of its successors */
};

struct tarjan {
    const struct graph *graph;
    struct visit *visits;
    uint32_t *open; /* the nodes that have been found, but not yet taken */
    uint32_t found_count, open_count;
};

static uint32_t enter(struct tarjan *tarjan, uint32_t node, uint32_t parent)
{
    uint32_t rank = ++tarjan->found_count;
    tarjan->visits[node] = (struct visit){
        rank, rank, parent, tarjan->graph->successors_of(tarjan->graph->context, node)};
    tarjan->open[tarjan->open_count++] = node;
    return node;
}

static void take_component(struct tarjan *tarjan, uint32_t first)
{
    uint32_t end = tarjan->open_count;
    do
        tarjan->visits[tarjan->open[--tarjan->open_count]].lowest = TAKEN;
    while (tarjan->open[tarjan->open_count] != first);
    struct node_numbers members = {tarjan->open + tarjan->open_count, end - tarjan->open_count};
    tarjan->graph->take_component(tarjan->graph->context, members);
}

/* Follows one edge or leaves the node, and gives the node to go on with. */
static uint32_t step(struct tarjan *tarjan, uint32_t node)
{
    struct visit *visit = &tarjan->visits[node];
    if (!visit->unfollowed.count) {
        if (visit->lowest == visit->rank)
            take_component(tarjan, node);
        return visit->parent;
    }
    uint32_t next = *visit->unfollowed.items;
    if (!tarjan->visits[next].rank) /* this edge is looked at again afterwards */
        return enter(tarjan, next, node);
    if (tarjan->visits[next].lowest < visit->lowest)
        visit->lowest = tarjan->visits[next].lowest;
    visit->unfollowed.items++;
    visit->unfollowed.count--;
    return node;
}

void find_components(struct arena *scratch, const struct graph *graph)
{
    struct tarjan tarjan = {.graph = graph,
                            .visits =
                                arena_calloc(scratch, graph->node_count, sizeof(struct visit)),
                            .open = arena_calloc(scratch, graph->node_count, sizeof(uint32_t))};
    for (uint32_t root = 0; root < graph->node_count; root++) {
        if (tarjan.visits[root].rank)
            continue;
        for (uint32_t node = enter(&tarjan, root, NO_NODE); node != NO_NODE;)
            node = step(&tarjan, node);
    }
}
