/* Each edge of the branch starts a party of threads. Parties move forward through one turn of the
 * loop around the branch, the hindmost first, and where two come to one block they join. A party
 * goes straight from a block to its dominance frontier, since no other can enter the part between.
 *
 * It ends when only one party is left. If one leaves the loop before that, the loop is divergent:
 * each of its exits then starts a party in the loop around it. Threads that leave the function are
 * never met again, and do not count.
 */
#include "analysis/joins.h"

struct place {
    uint32_t round; /* `party` is stale unless this is the present one */
    uint32_t party;
    /* The least over the edges from the blocks that it dominates: twice the depth of the innermost
     * loop that the edge stays in, plus 1 unless it is a back edge of that loop. */
    uint32_t escape;
    uint8_t met; /* bit N: a meeting of kind N has been reported here */
};

/* An edge may leave many loops, but is listed only for the outermost of them. */
struct loop_exits {
    uint32_t first;       /* of its list: an edge, or NO_BLOCK */
    uint32_t least_depth; /* of the loops that the edges from its blocks stay in */
};

struct joins {
    const struct cfg *cfg;
    const struct loops *loops;
    const struct crossings *frontiers;
    struct loop_exits *exits; /* by loop number */
    uint32_t *next_exit;      /* by edge */
    struct arena *arena;
    struct meetings *meetings;
    struct place *places; /* by block */
    struct numbers divergent_loops, found;

    uint32_t loop, round, party_count;
    struct numbers heap; /* where the parties are, as places in the preorder of the loops */
    bool has_left, has_turned;
};

static struct loop_exits *exits_of(const struct joins *joins, uint32_t loop)
{
    return &joins->exits[joins->loops->number[loop]];
}

/* Lists an edge if it leaves a loop, and returns its escape. */
static uint32_t note_edge(struct joins *joins, const ptxfe_edge *edge)
{
    const struct loops *loops = joins->loops;
    uint32_t loop = loop_of(loops, edge->from);
    uint32_t depth = shared_loop_depth(loops, edge->from, edge->to);
    if (depth < loop_depth(loops, loop)) {
        struct loop_exits *outermost =
            exits_of(joins, tree_ancestor_at(&loops->tree, loop, depth + 1));
        uint32_t index = (uint32_t)(edge - joins->cfg->successors.items);
        joins->next_exit[index] = outermost->first;
        outermost->first = index;
        exits_of(joins, loop)->least_depth = lesser(exits_of(joins, loop)->least_depth, depth);
    }
    return 2 * depth + !loop_has(loops, edge->to, edge->from);
}

static void note_edges(struct joins *joins, const struct tree *dominators)
{
    const struct loops *loops = joins->loops;
    for (uint32_t i = dominators->count; i-- > 0;) {
        uint32_t block = dominators->preorder[i];
        uint32_t *escape = &joins->places[block].escape;
        struct neighbours onward = cfg_neighbours(joins->cfg, block, false);
        for (uint32_t j = 0; j < onward.count; j++)
            if (neighbour_at(onward, j) != cfg_exit(joins->cfg))
                *escape = lesser(*escape, note_edge(joins, &onward.edges[j]));
        if (i) {
            struct place *above = &joins->places[dominators->nodes[block].parent];
            above->escape = lesser(above->escape, *escape);
        }
    }
    for (size_t i = loops->headers.count; i-- > 0;) {
        uint32_t outer = loops->tree.nodes[loops->headers.items[i]].parent;
        if (is_header(loops, outer))
            exits_of(joins, outer)->least_depth =
                lesser(exits_of(joins, outer)->least_depth, joins->exits[i].least_depth);
    }
}

struct joins *joins_new(ptxfe_flow *flow)
{
    struct arena *arena = &flow->scratch;
    struct joins *joins = ARENA_NEW(arena, struct joins);
    joins->cfg = &flow->cfg;
    joins->loops = flow_loops(flow);
    joins->frontiers = flow_frontiers(flow, FRONTIER_AHEAD);
    joins->arena = arena;
    joins->places = arena_alloc(arena, flow->cfg.blocks.count * sizeof *joins->places);
    for (size_t block = 0; block < flow->cfg.blocks.count; block++)
        joins->places[block] = (struct place){.escape = UINT32_MAX};
    size_t loop_count = joins->loops->headers.count;
    if (!loop_count)
        return joins;
    joins->next_exit = no_blocks(arena, flow->cfg.successors.count);
    joins->exits = arena_alloc(arena, loop_count * sizeof *joins->exits);
    for (size_t i = 0; i < loop_count; i++)
        joins->exits[i] = (struct loop_exits){NO_BLOCK, UINT32_MAX};
    note_edges(joins, flow_tree(flow, PTXFE_DOMINATORS));
    return joins;
}

/* ---- Reports ---- */

/* Returns whether it is news. */
static bool meet(struct joins *joins, enum meeting_kind kind, uint32_t block)
{
    if (joins->places[block].met >> kind & 1)
        return false;
    joins->places[block].met |= (uint8_t)(1U << kind);
    VECTOR_PUSH(joins->arena, joins->meetings, (struct meeting){kind, block});
    if (kind == MEET_AFTER_LOOP)
        VECTOR_PUSH(joins->arena, &joins->divergent_loops, block);
    return true;
}

static void scatter(struct joins *joins, uint32_t loop)
{
    const struct tree *forest = &joins->loops->tree;
    uint32_t end = forest->nodes[loop].place + forest->nodes[loop].size;
    for (uint32_t place = forest->nodes[loop].place; place < end;) {
        uint32_t block = forest->preorder[place];
        place += meet(joins, MEET_ANYWHERE, block) ? 1 : forest->nodes[block].size;
    }
    meet(joins, MEET_AFTER_LOOP, loop);
}

/* ---- The heap ---- */

static void push(struct joins *joins, uint32_t place)
{
    VECTOR_PUSH(joins->arena, &joins->heap, place);
    uint32_t *items = joins->heap.items;
    size_t at = joins->heap.count - 1;
    for (; at && items[(at - 1) / 2] > place; at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = place;
}

static uint32_t pop(struct numbers *heap)
{
    uint32_t *items = heap->items;
    uint32_t least = items[0];
    uint32_t last = items[--heap->count];
    size_t at = 0;
    for (size_t child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->count && items[child + 1] < items[child];
        if (last <= items[child])
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return least;
}

/* ---- Parties ---- */

static void arrive(struct joins *joins, uint32_t block, uint32_t party)
{
    const struct loops *loops = joins->loops;
    if (block == cfg_exit(joins->cfg))
        return;
    if (block == joins->loop || !loop_has(loops, joins->loop, block)) {
        *(block == joins->loop ? &joins->has_turned : &joins->has_left) = true;
        return;
    }
    /* An inner loop counts as one block. */
    block = tree_ancestor_at(&loops->tree, block, loop_depth(loops, joins->loop) + 1);
    if (loops->is_irreducible[block])
        scatter(joins, block);
    struct place *place = &joins->places[block];
    if (place->round != joins->round) {
        place->round = joins->round;
        place->party = party;
        push(joins, loops->tree.nodes[block].place);
    } else if (place->party != party) {
        place->party = joins->party_count++;
        meet(joins, MEET_AT_BLOCK, block);
    }
}

static void leave_by_each_exit(struct joins *joins, uint32_t loop)
{
    const struct loop_exits *exits = exits_of(joins, loop);
    joins->has_left |= exits->least_depth < loop_depth(joins->loops, joins->loop);
    for (uint32_t i = exits->first; i != NO_BLOCK; i = joins->next_exit[i])
        arrive(joins, joins->cfg->successors.items[i].to, joins->party_count++);
}

static void move_on(struct joins *joins, uint32_t block)
{
    if (joins->loops->is_irreducible[block]) {
        leave_by_each_exit(joins, block);
        return;
    }
    const struct place *place = &joins->places[block];
    uint32_t back_edge = 2 * loop_depth(joins->loops, joins->loop);
    joins->has_left |= place->escape < back_edge;
    joins->has_turned |= place->escape == back_edge;
    crossings_find(joins->frontiers, block, joins->arena, &joins->found);
    for (size_t i = 0; i < joins->found.count; i++)
        arrive(joins, joins->cfg->successors.items[joins->found.items[i]].to, place->party);
}

/* Returns false if there is nothing to follow, since the loop is irreducible. */
static bool start_round(struct joins *joins, uint32_t loop)
{
    if (joins->loops->is_irreducible[loop]) {
        scatter(joins, loop);
        return false;
    }
    joins->loop = loop;
    joins->round++;
    joins->party_count = 0;
    joins->has_left = joins->has_turned = false;
    return true;
}

static void finish_round(struct joins *joins)
{
    while (joins->heap.count) {
        uint32_t block = joins->loops->tree.preorder[pop(&joins->heap)];
        /* The last party meets no other, but may yet leave a loop that others go round again. */
        if (joins->heap.count || (joins->has_turned && !joins->has_left))
            move_on(joins, block);
    }
    if (joins->has_turned || joins->has_left)
        meet(joins, MEET_NEXT_TURN, joins->loop);
    if (joins->has_left)
        meet(joins, MEET_AFTER_LOOP, joins->loop);
}

void joins_part_at(struct joins *joins, uint32_t block, struct meetings *meetings)
{
    joins->meetings = meetings;
    if (start_round(joins, loop_of(joins->loops, block))) {
        struct neighbours onward = cfg_neighbours(joins->cfg, block, false);
        for (uint32_t i = 0; i < onward.count; i++)
            arrive(joins, neighbour_at(onward, i), joins->party_count++);
        finish_round(joins);
    }
    while (joins->divergent_loops.count) {
        uint32_t loop = joins->divergent_loops.items[--joins->divergent_loops.count];
        if (start_round(joins, joins->loops->tree.nodes[loop].parent)) {
            leave_by_each_exit(joins, loop);
            finish_round(joins);
        }
    }
}
