/* Builds a control-flow graph: lists the code, marks what is jumped to, cuts blocks, joins them. */
#include "analysis/cfg.h"

#include "ast/constant.h"
#include "bind/scopes.h"

struct label {
    ptxfe_node *statement;
    const ptxfe_symbol *symbol;
    uint32_t place; /* how many instructions come before it */
    uint32_t block; /* NO_BLOCK unless something jumps to it */
};

/* An instruction that ends a block. All that is needed of it is noted at once, since in a large
 * function each return to the tree would miss the processor's caches. */
struct jump {
    uint32_t place;
    uint32_t targets_end; /* in the list of all targets; its own start where the last jump's end */
    ptxfe_edge_kind exit; /* of its edge to the exit block; PTXFE_EDGE_NEXT if it has none */
    bool falls_through;
};

/* A label or a .branchtargets list that a jump names. */
struct target {
    const ptxfe_symbol *symbol;
    uint32_t number; /* the symbol's */
    bool is_table;
};

/* A .branchtargets list that is used. */
struct table {
    ptxfe_node *statement;
    uint32_t block; /* NO_BLOCK if only one instruction uses it */
    bool is_shared;
};

struct builder {
    struct arena *arena;
    struct cfg cfg;
    VECTOR(struct label) labels; /* in source order, as the next two are */
    VECTOR(struct jump) jumps;
    VECTOR(struct target) targets;
    VECTOR(struct table) tables;
    uint32_t *label_numbers; /* by symbol, from 1 */
    size_t symbol_count;
    struct pointer_map table_numbers; /* by symbol, from 1 */
    uint32_t from;                    /* the block whose edges are being added */
};

/* ---- Listing ---- */

static struct target target_of(const ptxfe_symbol *symbol)
{
    if (!symbol)
        return (struct target){0};
    return (struct target){symbol, symbol->number, symbol->entity->kind == ENTITY_BRANCH_TARGETS};
}

static ptxfe_edge_kind exit_kind(const struct isa_variant *variant)
{
    if (!variant->form || variant->effects & ISA_EFFECT_BRANCHES)
        return PTXFE_EDGE_NEXT;
    if (variant->effects & ISA_EFFECT_RETURNS)
        return PTXFE_EDGE_RETURN;
    return variant->effects & ISA_EFFECT_EXITS ? PTXFE_EDGE_EXIT : PTXFE_EDGE_TRAP;
}

/* An unknown instruction may jump to any label that it names. */
static void list_jump(struct builder *builder, const ptxfe_node *instruction)
{
    const struct isa_variant *variant = ast_variant(instruction);
    size_t first_target = builder->targets.count;
    AST_FOR_NODES (operand, ast_operands(instruction))
        if (names_a(operand, ENTITY_LABEL) || names_a(operand, ENTITY_BRANCH_TARGETS))
            VECTOR_PUSH(builder->arena, &builder->targets, target_of(ast_symbol(operand)));
    bool has_target = builder->targets.count > first_target;
    if (!variant->form && !has_target)
        return;
    builder->cfg.has_unknown_paths |= !has_target && variant->effects & ISA_EFFECT_BRANCHES;
    VECTOR_PUSH(builder->arena, &builder->jumps,
                (struct jump){(uint32_t)builder->cfg.instructions.count,
                              (uint32_t)builder->targets.count, exit_kind(variant),
                              ast_has_guard(instruction) || !variant->form});
}

static void list_label(struct builder *builder, ptxfe_node *statement)
{
    const ptxfe_symbol *symbol = ast_symbol(ast_child(statement, 0));
    if (!symbol || symbol->number >= builder->symbol_count)
        return;
    VECTOR_PUSH(
        builder->arena, &builder->labels,
        (struct label){statement, symbol, (uint32_t)builder->cfg.instructions.count, NO_BLOCK});
    builder->label_numbers[symbol->number] = (uint32_t)builder->labels.count;
}

static void list_code(struct builder *builder, const ptxfe_node *container)
{
    struct cfg *cfg = &builder->cfg;
    AST_FOR_STATEMENTS (statement, container) {
        if (statement->kind == PTXFE_NODE_INSTRUCTION) {
            if (is_jump(statement) || !ast_variant(statement)->form)
                list_jump(builder, statement);
            VECTOR_PUSH(builder->arena, &cfg->instructions, statement);
        } else if (statement->kind == PTXFE_NODE_LABEL) {
            list_label(builder, statement);
        } else if (statement->kind == PTXFE_NODE_BLOCK) {
            list_code(builder, statement);
        } else if (statement->kind == PTXFE_NODE_ERROR) {
            cfg->has_unknown_paths = true;
        }
    }
}

/* ---- Targets ---- */

/* NULL unless it is a label of this function. */
static struct label *label_of(const struct builder *builder, struct target target)
{
    uint32_t number =
        target.number < builder->symbol_count ? builder->label_numbers[target.number] : 0;
    struct label *label = number ? &builder->labels.items[number - 1] : NULL;
    return label && label->symbol == target.symbol ? label : NULL;
}

static struct table *table_of(const struct builder *builder, struct target target)
{
    uint32_t number = pointer_map_find(&builder->table_numbers, target.symbol);
    return number ? &builder->tables.items[number - 1] : NULL;
}

typedef void target_visitor(struct builder *builder, struct target target, uint32_t index);

static void visit_table(struct builder *builder, const ptxfe_node *table, target_visitor *visit)
{
    uint32_t index = 0;
    AST_FOR_FIELD (target, table, PTXFE_FIELD_TARGETS) {
        if (target->kind != PTXFE_NODE_RANGE) {
            visit(builder, target_of(ast_symbol(target)), index++);
            continue;
        }
        const struct label_list *list = ast_symbol_in(target)->entity->range;
        for (size_t i = 0; i < list->labels.count; i++)
            visit(builder, target_of(list->labels.items[i]), index++);
        if (list->labels.count < ast_value_of(ast_child(target, 1)))
            visit(builder, target_of(NULL), index++);
    }
}

static void mark_label(struct builder *builder, struct target target, uint32_t index)
{
    (void)index;
    struct label *label = label_of(builder, target);
    if (label)
        label->block = 0; /* cut_code finds the right one */
    else
        builder->cfg.has_unknown_paths = true;
}

static void mark_table(struct builder *builder, struct target target)
{
    struct table *table = table_of(builder, target);
    if (table) {
        table->is_shared = true;
        return;
    }
    ptxfe_node *statement = entity_declaration(target.symbol->entity);
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an empty index finds nothing */
    VECTOR_PUSH(builder->arena, &builder->tables, (struct table){statement, NO_BLOCK, false});
    *pointer_map_at(builder->arena, &builder->table_numbers, target.symbol) =
        (uint32_t)builder->tables.count;
    visit_table(builder, statement, mark_label);
}

static void mark_targets(struct builder *builder)
{
    for (size_t i = 0; i < builder->targets.count; i++) {
        if (builder->targets.items[i].is_table)
            mark_table(builder, builder->targets.items[i]);
        else
            mark_label(builder, builder->targets.items[i], 0);
    }
}

/* ---- Blocks ---- */

static uint32_t add_block(struct builder *builder, ptxfe_node *label, size_t place)
{
    VECTOR_PUSH(builder->arena, &builder->cfg.blocks,
                (struct block){.label = label, .instructions = (uint32_t)place});
    return (uint32_t)builder->cfg.blocks.count - 1;
}

/* Starts a block after each jump from `*next` on, as long as it would start before `limit`. */
static void cut_after_jumps(struct builder *builder, size_t *next, size_t limit)
{
    for (; *next < builder->jumps.count && builder->jumps.items[*next].place + 1 < limit; ++*next)
        add_block(builder, NULL, builder->jumps.items[*next].place + 1);
}

static void cut_code(struct builder *builder)
{
    struct cfg *cfg = &builder->cfg;
    size_t next_jump = 0;
    add_block(builder, NULL, 0);
    for (size_t i = 0; i < builder->labels.count; i++) {
        struct label *label = &builder->labels.items[i];
        if (label->block == NO_BLOCK)
            continue;
        cut_after_jumps(builder, &next_jump, (size_t)label->place + 1);
        struct block *last = &cfg->blocks.items[cfg->blocks.count - 1];
        if (last->instructions != label->place)
            add_block(builder, label->statement, label->place);
        else if (!last->label)
            last->label = label->statement;
        label->block = (uint32_t)cfg->blocks.count - 1;
    }
    cut_after_jumps(builder, &next_jump, cfg->instructions.count);
}

/* With a block for a shared list, m jumps through n labels take m + n edges, not m times n. */
static void add_closing_blocks(struct builder *builder)
{
    size_t end = builder->cfg.instructions.count;
    builder->cfg.code_block_count = (uint32_t)builder->cfg.blocks.count;
    for (size_t i = 0; i < builder->tables.count; i++)
        if (builder->tables.items[i].is_shared)
            builder->tables.items[i].block =
                add_block(builder, builder->tables.items[i].statement, end);
    add_block(builder, NULL, end); /* the exit */
    add_block(builder, NULL, end); /* the one past the count */
    builder->cfg.blocks.count--;
}

/* ---- Edges ---- */

static void add_edge(struct builder *builder, uint32_t to, ptxfe_edge_kind kind, uint32_t index)
{
    if (builder->cfg.successors.count >= UINT32_MAX)
        arena_out_of_memory(builder->arena);
    VECTOR_PUSH(builder->arena, &builder->cfg.successors,
                (ptxfe_edge){builder->from, to, kind, index});
}

static void add_indexed_edge(struct builder *builder, struct target target, uint32_t index)
{
    const struct label *label = label_of(builder, target);
    if (label)
        add_edge(builder, label->block, PTXFE_EDGE_INDEXED, index);
}

static void add_target_edges(struct builder *builder, struct target target)
{
    const struct label *label = label_of(builder, target);
    const struct table *table = target.is_table ? table_of(builder, target) : NULL;
    if (label || (table && table->is_shared))
        add_edge(builder, label ? label->block : table->block, PTXFE_EDGE_BRANCH, 0);
    else if (table)
        visit_table(builder, table->statement, add_indexed_edge);
}

/* Adds those of a block of code. `*next` counts the jumps that end earlier blocks. */
static void add_code_edges(struct builder *builder, size_t *next)
{
    const struct cfg *cfg = &builder->cfg;
    uint32_t following = builder->from + 1;
    const struct jump *jump = *next < builder->jumps.count ? &builder->jumps.items[*next] : NULL;
    if (jump && jump->place < cfg->blocks.items[following].instructions) {
        for (uint32_t i = (*next)++ ? jump[-1].targets_end : 0; i < jump->targets_end; i++)
            add_target_edges(builder, builder->targets.items[i]);
        if (jump->exit != PTXFE_EDGE_NEXT)
            add_edge(builder, cfg_exit(cfg), jump->exit, 0);
        if (!jump->falls_through)
            return;
    }
    add_edge(builder, following < cfg->code_block_count ? following : cfg_exit(cfg),
             PTXFE_EDGE_NEXT, 0);
}

static void add_edges(struct builder *builder)
{
    struct cfg *cfg = &builder->cfg;
    size_t next_jump = 0;
    for (uint32_t i = 0; i <= cfg->blocks.count; i++) {
        builder->from = i;
        cfg->blocks.items[i].successors = (uint32_t)cfg->successors.count;
        if (i < cfg->code_block_count)
            add_code_edges(builder, &next_jump);
        else if (cfg_is_shared_list(cfg, i))
            visit_table(builder, cfg->blocks.items[i].label, add_indexed_edge);
    }
}

/* A counting sort, which keeps the order of the edges into one block. */
static void sort_predecessors(struct arena *arena, struct cfg *cfg)
{
    struct block *blocks = cfg->blocks.items;
    const ptxfe_edge *edges = cfg->successors.items;
    cfg->predecessors = arena_alloc(arena, cfg->successors.count * sizeof *edges);
    for (size_t i = 0; i < cfg->successors.count; i++)
        blocks[edges[i].to].predecessors++;
    for (size_t i = 1; i <= cfg->blocks.count; i++)
        blocks[i].predecessors += blocks[i - 1].predecessors;
    for (size_t i = cfg->successors.count; i-- > 0;)
        cfg->predecessors[--blocks[edges[i].to].predecessors] = edges[i];
}

struct cfg cfg_build(struct arena *arena, const ptxfe_node *function)
{
    size_t symbol_count = ast_function_unit_of(function)->scopes->symbols.count;
    struct builder builder = {.arena = arena,
                              .cfg.function = function,
                              .label_numbers = arena_calloc(arena, symbol_count, sizeof(uint32_t)),
                              .symbol_count = symbol_count};
    /* Blocks point into these two, even when they are empty. */
    builder.cfg.instructions.items = arena_resize(arena, NULL, 0);
    builder.cfg.successors.items = arena_resize(arena, NULL, 0);
    list_code(&builder, ast_body(function));
    mark_targets(&builder);
    cut_code(&builder);
    add_closing_blocks(&builder);
    add_edges(&builder);
    arena_release(builder.labels.items);
    arena_release(builder.jumps.items);
    arena_release(builder.targets.items);
    sort_predecessors(arena, &builder.cfg);
    return builder.cfg;
}
