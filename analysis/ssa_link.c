/* Ties uses to values. Most are settled at once: the write is earlier in the block, or it is the
 * register's only one and dominates the use.
 *
 * The other registers are taken one by one. Their *sites* are the blocks that write them and the
 * iterated frontier of those, where a phi may be needed. A use gets the value of the nearest site
 * that dominates it, and a phi is made only when a use asks for it, so no phi is dead. */
#include "analysis/ssa.h"

#include <stdlib.h>

/* SSA form itself can be quadratic. The limit is on sites and inputs, for each step and edge. */
enum { WORK_FACTOR = 32, WORK_ALLOWANCE = 1 << 22 };

struct register_state {
    uint32_t last_write; /* in source order, among the blocks that the entry reaches */
    uint32_t latest;     /* in the pass over the steps */
    uint32_t entry;      /* the value that it has when the function starts */
    uint32_t open_uses;  /* a list of those that are not settled */
};

struct site {
    uint32_t round;      /* the rest is stale unless this is the present one */
    uint32_t last_write; /* or NO_VALUE */
    uint32_t phi;        /* NO_VALUE until a use asks for it */
    bool is_join;
};

/* From this place in the dominators' preorder until the next interval, this site is the nearest. */
struct interval {
    uint32_t place, block;
};

struct linker {
    struct ssa *ssa;
    struct arena *arena, *scratch;
    const struct tree *dominators;
    const struct crossings *frontiers;
    const struct loops *loops;
    struct register_state *registers;
    uint32_t *earlier_write; /* by value: of the same register */
    size_t work_left;

    uint32_t reg, round;
    uint32_t top;       /* only the joins below this block count; NO_BLOCK if all do */
    struct site *sites; /* by block */
    struct numbers site_blocks, found;
    size_t frontier_total;   /* of the frontiers of its sites so far */
    struct crossings *unmet; /* NULL, or the edges of frontiers that it has not met yet */
    VECTOR(struct interval) intervals;
};

static bool is_reached(const struct linker *linker, uint32_t block)
{
    return linker->dominators->nodes[block].size;
}

static uint32_t add_value(struct linker *linker, ptxfe_value_kind kind, uint32_t reg,
                          uint32_t block)
{
    struct ssa *ssa = linker->ssa;
    VECTOR_PUSH(
        linker->arena, &ssa->values,
        (struct value){NULL, reg, block, NO_USE, (uint32_t)ssa->uses.count, 0, (uint8_t)kind});
    return (uint32_t)ssa->values.count - 1;
}

static uint32_t entry_value(struct linker *linker, uint32_t reg)
{
    const ptxfe_symbol *symbol = linker->ssa->registers[reg];
    unsigned role = symbol ? symbol->entity->parameter : NOT_A_PARAMETER;
    bool is_given = role == KERNEL_PARAMETER || role == FUNCTION_PARAMETER;
    if (linker->registers[reg].entry == NO_VALUE)
        linker->registers[reg].entry =
            add_value(linker, is_given ? PTXFE_VALUE_PARAMETER : PTXFE_VALUE_UNWRITTEN, reg, 0);
    return linker->registers[reg].entry;
}

/* ---- The uses that need no phi ---- */

static void list_writes(struct linker *linker)
{
    const struct ssa *ssa = linker->ssa;
    for (uint32_t i = 0; i < ssa->values.count; i++) {
        const struct value *value = &ssa->values.items[i];
        if (!is_reached(linker, ssa->steps[value->place].block))
            continue;
        linker->earlier_write[i] = linker->registers[value->reg].last_write;
        linker->registers[value->reg].last_write = i;
    }
}

static bool is_only_write_above(const struct linker *linker, uint32_t write, uint32_t block)
{
    uint32_t home = value_block(linker->ssa, &linker->ssa->values.items[write]);
    return linker->earlier_write[write] == NO_VALUE && home != block &&
           tree_is_above(linker->dominators, home, block);
}

static inline void settle_or_list(struct linker *linker, uint32_t index, uint32_t block,
                                  uint32_t first_value)
{
    struct use *use = &linker->ssa->uses.items[index];
    struct register_state *state = &linker->registers[use->reg];
    if (state->latest != NO_VALUE && state->latest >= first_value) {
        use->value = state->latest;
    } else if (state->last_write == NO_VALUE || !is_reached(linker, block)) {
        use->value = entry_value(linker, use->reg);
    } else if (is_only_write_above(linker, state->last_write, block)) {
        use->value = state->last_write;
    } else {
        use->next = state->open_uses;
        state->open_uses = index;
    }
}

static void settle_block(struct linker *linker, uint32_t block)
{
    const struct ssa *ssa = linker->ssa;
    const struct step *step = &ssa->steps[ssa->cfg->blocks.items[block].instructions];
    uint32_t first_value = step->values;
    for (const struct step *end = &ssa->steps[ssa_block_end(ssa, block)]; step < end; step++) {
        for (uint32_t i = step->uses; i < step[1].uses; i++)
            if (ssa->uses.items[i].kind == PTXFE_USE_READ)
                settle_or_list(linker, i, block, first_value);
        for (uint32_t i = step->values; i < step[1].values; i++) {
            if (ssa->values.items[i].input_count)
                settle_or_list(linker, ssa->values.items[i].inputs, block, first_value);
            linker->registers[ssa->values.items[i].reg].latest = i;
        }
    }
}

/* ---- Sites ---- */

static void spend(struct linker *linker, size_t work)
{
    linker->work_left -= work < linker->work_left ? work : linker->work_left;
}

static struct site *site_at(struct linker *linker, uint32_t block)
{
    struct site *site = &linker->sites[block];
    if (site->round != linker->round) {
        *site = (struct site){linker->round, NO_VALUE, NO_VALUE, false};
        VECTOR_PUSH(linker->scratch, &linker->site_blocks, block);
    }
    return site;
}

static void add_join(struct linker *linker, uint32_t block)
{
    uint32_t top = linker->top;
    if (top == NO_BLOCK || (block != top && tree_is_above(linker->dominators, top, block)))
        site_at(linker, block)->is_join = true;
}

/* Nested sites may all have the same large frontier. Once a register has met twice as many edges as
 * there are, each is met only once more. */
static void find_frontier(struct linker *linker, uint32_t block)
{
    if (!linker->unmet && linker->frontier_total > (size_t)2 * linker->frontiers->count)
        linker->unmet = crossings_copy(linker->scratch, linker->frontiers);
    if (linker->unmet)
        crossings_take(linker->unmet, block, linker->scratch, &linker->found);
    else
        crossings_find(linker->frontiers, block, linker->scratch, &linker->found);
    linker->frontier_total += linker->found.count;
}

/* The frontier of a block deep in loops has all their headers. Taking only the nearest, which then
 * brings in the next, lets the search end at `top`. */
static void add_frontier(struct linker *linker, uint32_t block)
{
    const struct cfg *cfg = linker->ssa->cfg;
    uint32_t loop = linker->loops->tree.nodes[block].parent;
    if (is_header(linker->loops, block))
        add_join(linker, block);
    if (loop != cfg_exit(cfg))
        add_join(linker, loop);
    find_frontier(linker, block);
    for (size_t i = 0; i < linker->found.count; i++)
        add_join(linker, cfg->successors.items[linker->found.items[i]].to);
    spend(linker, linker->found.count + 1);
}

static void find_sites(struct linker *linker)
{
    const struct ssa *ssa = linker->ssa;
    linker->round++;
    linker->site_blocks.count = linker->frontier_total = 0;
    linker->unmet = NULL;
    for (uint32_t write = linker->registers[linker->reg].last_write; write != NO_VALUE;
         write = linker->earlier_write[write]) {
        struct site *site = site_at(linker, value_block(ssa, &ssa->values.items[write]));
        if (site->last_write == NO_VALUE)
            site->last_write = write;
    }
    for (size_t i = 0; i < linker->site_blocks.count && linker->work_left; i++)
        if (linker->site_blocks.items[i] != linker->top)
            add_frontier(linker, linker->site_blocks.items[i]);
}

static int compare_numbers(const void *a, const void *b)
{
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

static void sort_numbers(uint32_t *items, size_t count)
{
    if (count > 16) {
        qsort(items, count, sizeof *items, compare_numbers);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        uint32_t item = items[i];
        size_t at = i;
        for (; at && items[at - 1] > item; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

/* Ends the subtrees of the open sites that do not reach as far as this place. */
static void close_sites(struct linker *linker, struct numbers *open, uint32_t place)
{
    while (open->count) {
        const struct tree_node *node = &linker->dominators->nodes[open->items[open->count - 1]];
        if (node->place + node->size > place)
            return;
        open->count--;
        VECTOR_PUSH(linker->scratch, &linker->intervals,
                    (struct interval){node->place + node->size,
                                      open->count ? open->items[open->count - 1] : NO_BLOCK});
    }
}

static void find_intervals(struct linker *linker)
{
    uint32_t *places = linker->site_blocks.items;
    size_t count = linker->site_blocks.count;
    for (size_t i = 0; i < count; i++)
        places[i] = linker->dominators->nodes[places[i]].place;
    sort_numbers(places, count);

    struct numbers *open = &linker->found;
    open->count = linker->intervals.count = 0;
    VECTOR_PUSH(linker->scratch, &linker->intervals, (struct interval){0, NO_BLOCK});
    for (size_t i = 0; i < count; i++) {
        uint32_t block = linker->dominators->preorder[places[i]];
        close_sites(linker, open, places[i]);
        VECTOR_PUSH(linker->scratch, open, block);
        VECTOR_PUSH(linker->scratch, &linker->intervals, (struct interval){places[i], block});
    }
    close_sites(linker, open, UINT32_MAX);
}

/* The nearest site that dominates a block, or NO_BLOCK. */
static uint32_t site_above(const struct linker *linker, uint32_t block)
{
    uint32_t place = linker->dominators->nodes[block].place;
    const struct interval *interval = linker->intervals.items;
    for (size_t count = linker->intervals.count; count > 1; count -= count / 2)
        if (interval[count / 2].place <= place)
            interval += count / 2;
    return interval->block;
}

/* ---- Phis. A value from above `top` is NO_VALUE. ---- */

static void add_input(struct linker *linker, uint32_t phi, uint32_t from)
{
    VECTOR_PUSH(
        linker->arena, &linker->ssa->uses,
        (struct use){
            {.from = from}, linker->reg & REGISTER_MASK, PTXFE_USE_PHI, phi, NO_VALUE, NO_USE});
    linker->ssa->values.items[phi].input_count++;
}

static uint32_t phi_at(struct linker *linker, uint32_t block)
{
    if (linker->sites[block].phi != NO_VALUE)
        return linker->sites[block].phi;
    uint32_t phi = add_value(linker, PTXFE_VALUE_PHI, linker->reg, block);
    struct neighbours sources = cfg_neighbours(linker->ssa->cfg, block, true);
    if (block == 0)
        add_input(linker, phi, NO_BLOCK);
    for (uint32_t i = 0; i < sources.count; i++)
        if (is_reached(linker, neighbour_at(sources, i)))
            add_input(linker, phi, neighbour_at(sources, i));
    spend(linker, sources.count);
    return linker->sites[block].phi = phi;
}

static uint32_t value_after(struct linker *linker, uint32_t block)
{
    uint32_t site = block == NO_BLOCK ? NO_BLOCK : site_above(linker, block);
    if (site == NO_BLOCK)
        return NO_VALUE;
    uint32_t write = linker->sites[site].last_write;
    return write == NO_VALUE ? phi_at(linker, site) : write;
}

static uint32_t value_before(struct linker *linker, uint32_t block)
{
    if (linker->sites[block].round == linker->round && linker->sites[block].is_join)
        return phi_at(linker, block);
    return value_after(linker, linker->dominators->nodes[block].parent);
}

/* Nothing outside the subtree of `top` writes the register. So a value from above it is the entry
 * value, unless a loop leads back to `top`: then this returns false. */
static bool settle(struct linker *linker, size_t use, uint32_t value)
{
    const struct loops *loops = linker->loops;
    if (value == NO_VALUE && linker->top != NO_BLOCK &&
        loop_depth(loops, loop_of(loops, linker->top)))
        return false;
    linker->ssa->uses.items[use].value =
        value == NO_VALUE ? entry_value(linker, linker->reg) : value;
    return true;
}

static bool link_below(struct linker *linker, uint32_t top)
{
    struct ssa *ssa = linker->ssa;
    size_t first_input = ssa->uses.count;
    linker->top = top;
    find_sites(linker);
    if (!linker->work_left)
        return true;
    find_intervals(linker);
    for (uint32_t i = linker->registers[linker->reg].open_uses; i != NO_USE;
         i = ssa->uses.items[i].next)
        if (!settle(linker, i, value_before(linker, use_block(ssa, &ssa->uses.items[i]))))
            return false;
    for (size_t i = first_input; i < ssa->uses.count; i++)
        if (!settle(linker, i, value_after(linker, ssa->uses.items[i].from)))
            return false;
    return true;
}

/* The lowest block that dominates the register's writes and its open uses. */
static uint32_t top_of(const struct linker *linker, const struct register_state *state)
{
    const struct ssa *ssa = linker->ssa;
    uint32_t top = use_block(ssa, &ssa->uses.items[state->open_uses]);
    for (uint32_t i = state->last_write; i != NO_VALUE; i = linker->earlier_write[i])
        top =
            tree_common_ancestor(linker->dominators, top, value_block(ssa, &ssa->values.items[i]));
    for (uint32_t i = state->open_uses; i != NO_USE; i = ssa->uses.items[i].next)
        top = tree_common_ancestor(linker->dominators, top, use_block(ssa, &ssa->uses.items[i]));
    return top;
}

/* Most registers live in a small part of the function, so that is tried first. */
static void link_register(struct linker *linker, uint32_t reg)
{
    struct ssa *ssa = linker->ssa;
    size_t value_count = ssa->values.count;
    size_t use_count = ssa->uses.count;
    linker->reg = reg;
    if (link_below(linker, top_of(linker, &linker->registers[reg])))
        return;
    ssa->values.count = value_count;
    ssa->uses.count = use_count;
    link_below(linker, NO_BLOCK);
}

/* ---- The whole function ---- */

static void sort_phis(struct ssa *ssa, struct arena *arena)
{
    const struct value *values = ssa->values.items;
    uint32_t write_count = ssa->steps[ssa->end_step].values;
    size_t block_count = ssa->cfg->blocks.count;
    uint32_t *first = arena_calloc(arena, block_count + 1, sizeof *first);
    for (size_t i = write_count; i < ssa->values.count; i++)
        first[values[i].place] += values[i].kind == PTXFE_VALUE_PHI;
    for (size_t block = 1; block <= block_count; block++)
        first[block] += first[block - 1];
    ssa->phis = arena_alloc(arena, first[block_count] * sizeof *ssa->phis);
    for (uint32_t i = (uint32_t)ssa->values.count; i-- > write_count;)
        if (values[i].kind == PTXFE_VALUE_PHI)
            ssa->phis[--first[values[i].place]] = i;
    ssa->first_phi = first;
}

static void chain_uses(struct ssa *ssa)
{
    for (uint32_t i = (uint32_t)ssa->uses.count; i-- > 0;) {
        struct use *use = &ssa->uses.items[i];
        use->next = ssa->values.items[use->value].first_use;
        ssa->values.items[use->value].first_use = i;
    }
}

bool ssa_link(struct ssa *ssa, struct arena *arena, struct arena *scratch,
              const struct tree *dominators, const struct crossings *frontiers,
              const struct loops *loops)
{
    const struct cfg *cfg = ssa->cfg;
    /* An earlier call may have run out of memory half way. */
    ssa->values.count = ssa->steps[ssa->end_step + 1].values;
    ssa->uses.count = ssa->steps[ssa->end_step + 1].uses;
    uint64_t work =
        WORK_FACTOR * ((uint64_t)cfg->instructions.count + cfg->successors.count) + WORK_ALLOWANCE;
    size_t state_size = ssa->register_count * sizeof(struct register_state);
    struct linker linker = {.ssa = ssa,
                            .arena = arena,
                            .scratch = scratch,
                            .dominators = dominators,
                            .frontiers = frontiers,
                            .loops = loops,
                            .registers = memset(arena_alloc(scratch, state_size), 0xFF, state_size),
                            .earlier_write =
                                arena_alloc(scratch, ssa->values.count * sizeof(uint32_t)),
                            .work_left = work < INT32_MAX / 2 ? (size_t)work : INT32_MAX / 2,
                            .sites = arena_calloc(scratch, cfg->blocks.count, sizeof(struct site))};
    list_writes(&linker);
    for (uint32_t block = 0; block < cfg->blocks.count; block++)
        settle_block(&linker, block);
    for (uint32_t reg = 0; reg < ssa->register_count && linker.work_left; reg++)
        if (linker.registers[reg].open_uses != NO_USE)
            link_register(&linker, reg);
    if (!linker.work_left)
        return false;
    sort_phis(ssa, arena);
    chain_uses(ssa);
    return true;
}
