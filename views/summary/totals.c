/* Two walks of the call graph. Neither recurses, as a chain of calls may be very long. */
#include "views/summary/totals.h"

#include "analysis/layout.h"
#include "support/components.h"

#include <stdlib.h>

#define NONE UINT32_MAX

/* Beyond so many .shared variables, the padding between them is left out. */
enum { MAX_LAID_OUT = 128 };

/* Sizes come from the user. Sums of fewer than 2^23 of them cannot overflow. */
static uint64_t bounded(uint64_t bytes)
{
    const uint64_t limit = (uint64_t)1 << 40;
    return bytes < limit ? bytes : limit;
}

static uint64_t larger_of(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

uint32_t totals_node(struct totals *totals, const void *key)
{
    uint32_t unkeyed = 0;
    uint32_t *number = key ? pointer_map_at(totals->arena, &totals->numbers, key) : &unkeyed;
    if (!*number) {
        VECTOR_PUSH(totals->arena, &totals->nodes, (struct call_node){.needs = NO_NEEDS});
        *number = (uint32_t)totals->nodes.count;
    }
    return *number - 1;
}

void totals_add_callee(struct totals *totals, uint32_t callee)
{
    VECTOR_PUSH(totals->arena, &totals->callees, callee);
}

size_t totals_named_counter(struct totals *totals, struct counter_name name)
{
    size_t index = 0;
    while (index < totals->name_count && totals->names[index].text != name.text)
        index++;
    totals->names[index] = name;
    totals->name_count += index == totals->name_count;
    return COUNT_NAMED + index;
}

static struct counts snapshot(struct totals *totals)
{
    struct count all[COUNTER_LIMIT];
    size_t count = 0;
    for (uint32_t i = 0; i < COUNT_NAMED + totals->name_count; i++)
        if (totals->counts[i])
            all[count++] = (struct count){totals->counts[i], i};
    size_t size = count * sizeof *all;
    return (struct counts){memcpy(arena_alloc(totals->arena, size), all, size), count};
}

struct call_node *totals_finish_node(struct totals *totals, uint32_t node)
{
    struct call_node *finished = &totals->nodes.items[node];
    finished->is_known = true;
    finished->own = snapshot(totals);
    finished->callee_count = (uint32_t)totals->callees.count;
    finished->callees =
        arena_calloc(totals->arena, finished->callee_count, sizeof *finished->callees);
    for (size_t i = 0; i < finished->callee_count; i++)
        finished->callees[i] = totals->callees.items[i];
    totals->callees.count = 0;
    memset(totals->counts, 0, (COUNT_NAMED + totals->name_count) * sizeof *totals->counts);
    return finished;
}

void totals_add_variable(struct totals *totals, const void *key, uint64_t size, uint32_t align,
                         uint64_t rank)
{
    uint32_t node = totals_node(totals, key);
    totals_add_callee(totals, node);
    if (totals->nodes.items[node].is_known)
        return;
    struct count *bytes = ARENA_NEW(totals->arena, struct count);
    *bytes = (struct count){bounded(size), COUNT_SHARED_BYTES};
    totals->nodes.items[node] = (struct call_node){.is_known = true,
                                                   .own = {bytes, 1},
                                                   .needs = NO_NEEDS,
                                                   .align = align + !align,
                                                   .rank = rank};
}

uint64_t stack_bytes(const struct call_node *node)
{
    return round_up(node->local_bytes, larger_of(node->local_align, 8));
}

uint64_t counted(struct counts counts, enum counter counter)
{
    for (size_t i = 0; i < counts.count; i++)
        if (counts.items[i].counter == counter)
            return counts.items[i].value;
    return 0;
}

/* ---- What the deepest chain decides. Functions that call each other are one group. ---- */

struct visit {
    uint32_t height; /* the length of the longest chain from it */
    bool is_done, is_recursive;

    /* For the second walk: a forest in which a node's `base` is a callee, and its parent. */
    uint32_t base, first_child, next_sibling;
    uint32_t reached_before; /* how many the walk had reached when it came here */
    bool is_reached;
};

struct walk {
    struct totals *totals;
    struct call_node *nodes;
    struct visit *visits;
    VECTOR(uint32_t) stack;                     /* what the second walk has reached */
    VECTOR(const struct call_node *) variables; /* those among them */
};

static void set_base(struct walk *walk, uint32_t node, uint32_t base)
{
    walk->visits[node].base = base;
    if (base == NONE)
        return;
    walk->visits[node].next_sibling = walk->visits[base].first_child;
    walk->visits[base].first_child = node;
}

/* A group's frames count once each, however often it recurses. */
static void close_group(void *context, struct node_numbers group)
{
    struct walk *walk = context;
    const uint32_t *members = group.items;
    size_t count = group.count;
    struct needs needs = NO_NEEDS;
    uint64_t depth = 0;
    uint64_t align = 0;
    uint32_t tallest = NONE;
    bool is_recursive = false;
    for (size_t i = 0; i < count; i++) {
        const struct call_node *member = &walk->nodes[members[i]];
        needs = needs_of_both(needs, member->needs);
        align = larger_of(align, member->local_align);
        for (size_t j = 0; j < member->callee_count; j++) {
            uint32_t callee = member->callees[j];
            is_recursive |= !walk->visits[callee].is_done;
            if (!walk->visits[callee].is_done)
                continue;
            needs = needs_of_both(needs, walk->nodes[callee].needs);
            depth = larger_of(depth, walk->nodes[callee].local_bytes);
            align = larger_of(align, walk->nodes[callee].local_align);
            if (tallest == NONE || walk->visits[callee].height > walk->visits[tallest].height)
                tallest = callee;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const struct call_node *member = &walk->nodes[members[i]];
        depth = round_up(depth, member->local_align) + bounded(member->local_bytes);
    }
    uint32_t height = tallest == NONE ? 0 : walk->visits[tallest].height;
    for (size_t i = 0; i < count; i++) {
        walk->nodes[members[i]].needs = needs;
        walk->nodes[members[i]].local_bytes = depth;
        walk->nodes[members[i]].local_align = (uint32_t)align;
        walk->visits[members[i]].height = height + (uint32_t)count;
        walk->visits[members[i]].is_done = true;
        walk->visits[members[i]].is_recursive = is_recursive;
        set_base(walk, members[i], i ? members[0] : tallest);
    }
}

static struct node_numbers callees_of(void *context, uint32_t node)
{
    const struct call_node *caller = &((const struct walk *)context)->nodes[node];
    return (struct node_numbers){caller->callees, caller->callee_count};
}

/* ---- What is summed over all that a function reaches ----
 *
 * A function reaches all that its base does. So the walk goes from a base to its callers, and adds
 * only what each of them reaches besides; on the way back it takes that off again. */

/* `times` is 1, or -1 in modular arithmetic. */
static void count_node(struct walk *walk, uint32_t node, uint64_t times)
{
    uint64_t *sums = walk->totals->counts;
    struct counts own = walk->nodes[node].own;
    for (size_t i = 0; i < own.count; i++)
        sums[own.items[i].counter] += times * own.items[i].value;
    sums[COUNT_RECURSION] += times * walk->visits[node].is_recursive;
    sums[COUNT_EXTERNAL_CALLS] += times * !walk->nodes[node].is_known;
    walk->visits[node].is_reached = times == 1;
}

static void reach(struct walk *walk, uint32_t node)
{
    if (walk->visits[node].is_reached)
        return;
    count_node(walk, node, 1);
    VECTOR_PUSH(walk->totals->arena, &walk->stack, node);
    if (walk->nodes[node].align)
        VECTOR_PUSH(walk->totals->arena, &walk->variables, &walk->nodes[node]);
}

static int by_rank(const void *left, const void *right)
{
    const struct call_node *a = *(const struct call_node *const *)left;
    const struct call_node *b = *(const struct call_node *const *)right;
    return a->rank < b->rank ? -1 : a->rank > b->rank;
}

static uint64_t lay_out_shared(const struct walk *walk)
{
    const struct call_node *sorted[MAX_LAID_OUT];
    size_t count = walk->variables.count;
    for (size_t i = 0; i < count; i++)
        sorted[i] = walk->variables.items[i];
    qsort(sorted, count, sizeof(void *), by_rank);
    uint64_t end = 0;
    for (size_t i = 0; i < count; i++)
        end = round_up(end, sorted[i]->align) + sorted[i]->own.items->value;
    return end;
}

static void arrive(struct walk *walk, uint32_t node)
{
    size_t next = walk->visits[node].reached_before = (uint32_t)walk->stack.count;
    for (reach(walk, node); next < walk->stack.count; next++) {
        const struct call_node *caller = &walk->nodes[walk->stack.items[next]];
        for (size_t i = 0; i < caller->callee_count; i++)
            reach(walk, caller->callees[i]);
    }
    uint64_t *shared = &walk->totals->counts[COUNT_SHARED_BYTES];
    uint64_t unpadded = *shared;
    if (walk->variables.count <= MAX_LAID_OUT)
        *shared = lay_out_shared(walk);
    walk->nodes[node].total = snapshot(walk->totals);
    *shared = unpadded;
}

static void leave(struct walk *walk, uint32_t node)
{
    while (walk->stack.count > walk->visits[node].reached_before) {
        uint32_t reached = walk->stack.items[--walk->stack.count];
        count_node(walk, reached, UINT64_MAX);
        walk->variables.count -= walk->nodes[reached].align != 0;
    }
}

static void sum_up_from(struct walk *walk, uint32_t node)
{
    for (arrive(walk, node); node != NONE;) {
        struct visit *visit = &walk->visits[node];
        uint32_t child = visit->first_child;
        if (child == NONE) {
            leave(walk, node);
            node = visit->base;
        } else {
            visit->first_child = walk->visits[child].next_sibling;
            arrive(walk, node = child);
        }
    }
}

void totals_work_out(struct totals *totals)
{
    size_t count = totals->nodes.count;
    struct walk walk = {totals, totals->nodes.items,
                        .visits = arena_calloc(totals->arena, count, sizeof(struct visit))};
    for (uint32_t node = 0; node < count; node++)
        walk.visits[node].first_child = walk.visits[node].next_sibling = NONE;
    find_components(totals->arena, &(struct graph){count, &walk, callees_of, close_group});
    for (uint32_t node = 0; node < count; node++)
        if (walk.visits[node].base == NONE)
            sum_up_from(&walk, node);
}
