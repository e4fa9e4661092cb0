/* The joins of a divergent branch are the blocks that two disjoint paths from it reach. Each edge
 * of the branch starts a path with a number of its own. Paths move forward through one iteration of
 * the loop around the branch, in reverse postorder, and where two numbers come to one block they
 * join. A path goes straight from a block to its dominance frontier, since no other can enter the
 * part between.
 *
 * It ends when only one path is left. If one leaves the loop before that, the loop is divergent:
 * each of its exits then starts a path in the loop around it. Threads that leave the function are
 * never met again, and do not count. */
#include "analysis/joins.h"

struct block_state {
    uint32_t round; /* `path` is stale unless this is the present one */
    uint32_t path;
    /* The least over the edges from the blocks that it dominates: twice the depth of the innermost
     * loop that the edge stays in, plus 1 unless it is a back edge of that loop. */
    uint32_t escape;
    uint8_t reported_kinds; /* bit N: a join of kind N has been reported here */
};

/* An edge may leave many loops, but is listed only for the outermost of them. */
struct loop_exits {
    uint32_t first;       /* of its list: an edge, or NO_BLOCK */
    uint32_t least_depth; /* of the loops that the edges from its blocks stay in */
};

struct join_finder {
    const struct cfg *cfg;
    const struct loops *loops;
    const struct crossings *frontiers;
    struct loop_exits *exits; /* by loop number */
    uint32_t *next_exit;      /* by edge */
    struct arena *arena;
    struct join_list *reported;
    struct block_state *blocks; /* by block */
    struct numbers divergent_loops, found;

    uint32_t loop, round, path_count;
    struct numbers heap; /* where the paths are, as places in the preorder of the loops */
    bool leaves_loop, takes_back_edge;
};

static struct loop_exits *exits_of(const struct join_finder *finder, uint32_t loop)
{
    return &finder->exits[finder->loops->number[loop]];
}

/* Lists an edge if it leaves a loop, and returns its escape. */
static uint32_t note_edge(struct join_finder *finder, const ptxfe_edge *edge)
{
    const struct loops *loops = finder->loops;
    uint32_t loop = loop_of(loops, edge->from);
    uint32_t depth = shared_loop_depth(loops, edge->from, edge->to);
    if (depth < loop_depth(loops, loop)) {
        struct loop_exits *outermost =
            exits_of(finder, tree_ancestor_at(&loops->tree, loop, depth + 1));
        uint32_t index = (uint32_t)(edge - finder->cfg->successors.items);
        finder->next_exit[index] = outermost->first;
        outermost->first = index;
        exits_of(finder, loop)->least_depth = lesser(exits_of(finder, loop)->least_depth, depth);
    }
    return 2 * depth + !loop_has(loops, edge->to, edge->from);
}

static void note_edges(struct join_finder *finder, const struct tree *dominators)
{
    const struct loops *loops = finder->loops;
    for (uint32_t i = dominators->count; i-- > 0;) {
        uint32_t block = dominators->preorder[i];
        uint32_t *escape = &finder->blocks[block].escape;
        struct neighbours onward = cfg_neighbours(finder->cfg, block, false);
        for (uint32_t j = 0; j < onward.count; j++)
            if (neighbour_at(onward, j) != cfg_exit(finder->cfg))
                *escape = lesser(*escape, note_edge(finder, &onward.edges[j]));
        if (i) {
            struct block_state *above = &finder->blocks[dominators->nodes[block].parent];
            above->escape = lesser(above->escape, *escape);
        }
    }
    for (size_t i = loops->headers.count; i-- > 0;) {
        uint32_t outer = loops->tree.nodes[loops->headers.items[i]].parent;
        if (is_header(loops, outer))
            exits_of(finder, outer)->least_depth =
                lesser(exits_of(finder, outer)->least_depth, finder->exits[i].least_depth);
    }
}

static bool has_edge_out_of_two_loops(const struct join_finder *finder)
{
    const struct loops *loops = finder->loops;
    for (size_t i = 0; i < loops->headers.count; i++)
        if (finder->exits[i].least_depth < loop_depth(loops, loops->headers.items[i]) - 1)
            return true;
    return false;
}

/* As FRONTIER_AHEAD, but an edge that leaves loops starts at the header of the outermost of them.
 * So the paths inside those loops, which have no use for it, do not all find it again. */
static const struct crossings *find_frontiers_within_loops(const struct join_finder *finder,
                                                           const struct tree *dominators)
{
    const struct cfg *cfg = finder->cfg;
    const struct loops *loops = finder->loops;
    struct frontier_builder builder = frontier_start(finder->arena, cfg, dominators);
    for (uint32_t place = 0; place < dominators->count; place++) {
        uint32_t from = dominators->preorder[place];
        const struct block *block = &cfg->blocks.items[from];
        for (uint32_t i = block->successors; i < block[1].successors; i++) {
            uint32_t to = cfg->successors.items[i].to;
            if (leads_ahead(cfg, dominators, from, to) && loop_has(loops, loop_of(loops, from), to))
                frontier_add(&builder, i, from, to);
        }
        uint32_t first_exit = is_header(loops, from) ? exits_of(finder, from)->first : NO_BLOCK;
        for (uint32_t i = first_exit; i != NO_BLOCK; i = finder->next_exit[i]) {
            uint32_t to = cfg->successors.items[i].to;
            if (leads_ahead(cfg, dominators, from, to) &&
                !loop_has(loops, from, dominators->nodes[to].parent))
                frontier_add(&builder, i, from, to);
        }
    }
    return crossings_new(finder->arena, dominators, &builder.list);
}

struct join_finder *join_finder_new(ptxfe_flow *flow)
{
    struct arena *arena = &flow->scratch;
    struct join_finder *finder = ARENA_NEW(arena, struct join_finder);
    finder->cfg = &flow->cfg;
    finder->loops = flow_loops(flow);
    finder->frontiers = flow_frontiers(flow, FRONTIER_AHEAD);
    finder->arena = arena;
    finder->blocks = arena_alloc(arena, flow->cfg.blocks.count * sizeof *finder->blocks);
    for (size_t block = 0; block < flow->cfg.blocks.count; block++)
        finder->blocks[block] = (struct block_state){.escape = UINT32_MAX};
    size_t loop_count = finder->loops->headers.count;
    if (!loop_count)
        return finder;
    finder->next_exit = no_blocks(arena, flow->cfg.successors.count);
    finder->exits = arena_alloc(arena, loop_count * sizeof *finder->exits);
    for (size_t i = 0; i < loop_count; i++)
        finder->exits[i] = (struct loop_exits){NO_BLOCK, UINT32_MAX};
    const struct tree *dominators = flow_tree(flow, PTXFE_DOMINATORS);
    note_edges(finder, dominators);
    if (has_edge_out_of_two_loops(finder))
        finder->frontiers = find_frontiers_within_loops(finder, dominators);
    return finder;
}

/* ---- Reports ---- */

/* Returns whether it had not been reported before. */
static bool report(struct join_finder *finder, enum join_kind kind, uint32_t block)
{
    if (finder->blocks[block].reported_kinds >> kind & 1)
        return false;
    finder->blocks[block].reported_kinds |= (uint8_t)(1U << kind);
    VECTOR_PUSH(finder->arena, finder->reported, (struct join){kind, block});
    if (kind == JOIN_AFTER_LOOP)
        VECTOR_PUSH(finder->arena, &finder->divergent_loops, block);
    return true;
}

static void report_irreducible(struct join_finder *finder, uint32_t loop)
{
    const struct tree *forest = &finder->loops->tree;
    uint32_t end = forest->nodes[loop].place + forest->nodes[loop].size;
    for (uint32_t place = forest->nodes[loop].place; place < end;) {
        uint32_t block = forest->preorder[place];
        place += report(finder, JOIN_ANYWHERE, block) ? 1 : forest->nodes[block].size;
    }
    report(finder, JOIN_AFTER_LOOP, loop);
}

/* ---- The heap ---- */

static void push(struct join_finder *finder, uint32_t place)
{
    VECTOR_PUSH(finder->arena, &finder->heap, place);
    uint32_t *items = finder->heap.items;
    size_t at = finder->heap.count - 1;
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

/* ---- Paths ---- */

static void arrive(struct join_finder *finder, uint32_t block, uint32_t path)
{
    const struct loops *loops = finder->loops;
    if (block == cfg_exit(finder->cfg))
        return;
    if (block == finder->loop || !loop_has(loops, finder->loop, block)) {
        *(block == finder->loop ? &finder->takes_back_edge : &finder->leaves_loop) = true;
        return;
    }
    /* An inner loop counts as one block. */
    block = tree_ancestor_at(&loops->tree, block, loop_depth(loops, finder->loop) + 1);
    if (loops->is_irreducible[block])
        report_irreducible(finder, block);
    struct block_state *place = &finder->blocks[block];
    if (place->round != finder->round) {
        place->round = finder->round;
        place->path = path;
        push(finder, loops->tree.nodes[block].place);
    } else if (place->path != path) {
        place->path = finder->path_count++;
        report(finder, JOIN_AT_BLOCK, block);
    }
}

static void leave_by_each_exit(struct join_finder *finder, uint32_t loop)
{
    const struct loop_exits *exits = exits_of(finder, loop);
    finder->leaves_loop |= exits->least_depth < loop_depth(finder->loops, finder->loop);
    for (uint32_t i = exits->first; i != NO_BLOCK; i = finder->next_exit[i])
        arrive(finder, finder->cfg->successors.items[i].to, finder->path_count++);
}

static void move_on(struct join_finder *finder, uint32_t block)
{
    if (finder->loops->is_irreducible[block]) {
        leave_by_each_exit(finder, block);
        return;
    }
    const struct block_state *place = &finder->blocks[block];
    uint32_t back_edge = 2 * loop_depth(finder->loops, finder->loop);
    finder->leaves_loop |= place->escape < back_edge;
    finder->takes_back_edge |= place->escape == back_edge;
    crossings_find(finder->frontiers, block, finder->arena, &finder->found);
    for (size_t i = 0; i < finder->found.count; i++)
        arrive(finder, finder->cfg->successors.items[finder->found.items[i]].to, place->path);
}

/* Returns false if there is nothing to follow, since the loop is irreducible. */
static bool start_round(struct join_finder *finder, uint32_t loop)
{
    if (finder->loops->is_irreducible[loop]) {
        report_irreducible(finder, loop);
        return false;
    }
    finder->loop = loop;
    finder->round++;
    finder->path_count = 0;
    finder->leaves_loop = finder->takes_back_edge = false;
    return true;
}

static void finish_round(struct join_finder *finder)
{
    while (finder->heap.count) {
        uint32_t block = finder->loops->tree.preorder[pop(&finder->heap)];
        /* The last path meets no other, but may yet leave a loop that others go round again. */
        if (finder->heap.count || (finder->takes_back_edge && !finder->leaves_loop))
            move_on(finder, block);
    }
    if (finder->takes_back_edge || finder->leaves_loop)
        report(finder, JOIN_BY_BACK_EDGES, finder->loop);
    if (finder->leaves_loop)
        report(finder, JOIN_AFTER_LOOP, finder->loop);
}

void joins_of_branch(struct join_finder *finder, uint32_t block, struct join_list *reported)
{
    finder->reported = reported;
    if (start_round(finder, loop_of(finder->loops, block))) {
        struct neighbours onward = cfg_neighbours(finder->cfg, block, false);
        for (uint32_t i = 0; i < onward.count; i++)
            arrive(finder, neighbour_at(onward, i), finder->path_count++);
        finish_round(finder);
    }
    while (finder->divergent_loops.count) {
        uint32_t loop = finder->divergent_loops.items[--finder->divergent_loops.count];
        if (start_round(finder, finder->loops->tree.nodes[loop].parent)) {
            leave_by_each_exit(finder, loop);
            finish_round(finder);
        }
    }
}
