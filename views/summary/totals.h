/* What a function uses together with all that it calls. Functions are added one at a time, in any
 * order, and nothing here points into their bodies. */
#ifndef VIEWS_SUMMARY_TOTALS_H
#define VIEWS_SUMMARY_TOTALS_H

#include "sema/requirements.h"
#include "support/pointer_map.h"

/* What is counted over all that a function reaches, each function or variable once. */
enum counter {
    COUNT_INSTRUCTIONS,
    COUNT_TENSOR,
    COUNT_SHARED_BYTES,
    COUNT_DYNAMIC_SHARED,

    /* These leave a total open. */
    COUNT_RECURSION,
    COUNT_INDIRECT_CALLS,
    COUNT_EXTERNAL_CALLS,

    COUNT_NAMED, /* plus a place in `names` */
    COUNTER_LIMIT = COUNT_NAMED + UINT8_MAX + 1
};

/* Of the instructions that have a type, or that reach a state space. */
struct counter_name {
    const char *text; /* as ptxfe_type or ptxfe_space_name gives it, so pointers can be compared */
    bool is_space;
};

struct count {
    uint64_t value;
    uint32_t counter;
};

/* Those that are not 0, in order. */
struct counts {
    struct count *items;
    size_t count;
};

/* A node of the call graph: a function, a table of functions, or a .shared variable. */
struct call_node {
    uint32_t *callees; /* and the other nodes that it names */
    uint32_t callee_count;
    bool is_known; /* else it is defined elsewhere */
    struct counts own, total;
    /* Its frame, until the totals are worked out; then the frames of its deepest chain of calls. */
    uint64_t local_bytes;
    uint32_t local_align;

    struct needs needs; /* its own, until the totals are worked out */

    /* Of a variable. */
    uint32_t align;
    uint64_t rank; /* those with a lower one lie first */
};

/* It starts zeroed but for the arena. */
struct totals {
    struct arena *arena;
    VECTOR(struct call_node) nodes;
    struct pointer_map numbers; /* 1 + a place in `nodes` */

    struct counter_name names[COUNTER_LIMIT - COUNT_NAMED];
    size_t name_count;

    /* Of the one that is being added. */
    uint64_t counts[COUNTER_LIMIT];
    VECTOR(uint32_t) callees;
};

/* The node for a function's name or any other key, or a new one for NULL. */
uint32_t totals_node(struct totals *totals, const void *key);

size_t totals_named_counter(struct totals *totals, struct counter_name name);

void totals_add_callee(struct totals *totals, uint32_t callee);

/* Gives a node the counts and the callees that have been gathered since the last call. */
struct call_node *totals_finish_node(struct totals *totals, uint32_t node);

/* Adds a .shared variable to those callees. */
void totals_add_variable(struct totals *totals, const void *key, uint64_t size, uint32_t align,
                         uint64_t rank);

void totals_work_out(struct totals *totals);

/* As ptxas counts a stack: in multiples of 8, or of the widest alignment on it. */
uint64_t stack_bytes(const struct call_node *node);

uint64_t counted(struct counts counts, enum counter counter);

#endif
