/* The strongly connected components of a graph: the largest groups of nodes that reach each other,
 * such as functions that call each other. */
#ifndef SUPPORT_COMPONENTS_H
#define SUPPORT_COMPONENTS_H

#include "support/arena.h"

#include <stdint.h>

struct node_numbers {
    const uint32_t *items;
    size_t count;
};

struct graph {
    size_t node_count;
    void *context;

    /* It is called once for each node, and its answer must last. */
    struct node_numbers (*successors_of)(void *context, uint32_t node);

    /* A component comes after all those that it reaches. */
    void (*take_component)(void *context, struct node_numbers members);
};

void find_components(struct arena *scratch, const struct graph *graph);

#endif
