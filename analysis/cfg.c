/* Builds a control-flow graph: lists the code, marks what is jumped to, cuts blocks, joins them. */
#include "analysis/cfg.h"

#include "ast/constant.h"

struct label {
    ptxfe_node *statement; /* NULL if the number is not a label's */
    uint32_t place;        /* how many instructions come before it */
    uint32_t block;
    bool is_target;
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
    VECTOR(struct label) labels;  /* by the symbol's number */
    VECTOR(uint32_t) label_order; /* those numbers in source order */
    VECTOR(uint32_t) jumps;       /* places of the instructions that end a block */
    VECTOR(struct table) tables;
    struct pointer_map table_numbers; /* by statement, from 1 */
    uint32_t from;                    /* the block whose edges are being added */
};

/* ---- Listing ---- */

static bool is_jump(const struct isa_variant *variant)
{
    return variant->effects & (ISA_EFFECT_BRANCHES | ISA_EFFECT_RETURNS | ISA_EFFECT_EXITS) ||
           variant->opcode == PTXFE_OP_TRAP;
}

static bool names_a_target(const ptxfe_node *node)
{
    return names_a(node, ENTITY_LABEL) || names_a(node, ENTITY_BRANCH_TARGETS);
}

/* An unknown instruction may jump to any label that it names. */
static bool ends_block(const ptxfe_node *instruction)
{
    if (ast_variant(instruction)->form)
        return is_jump(ast_variant(instruction));
    AST_FOR_FIELD (operand, instruction, PTXFE_FIELD_OPERANDS)
        if (names_a_target(operand))
            return true;
    return false;
}

static void list_label(struct builder *builder, ptxfe_node *statement)
{
    const ptxfe_node *name = ast_name_in(statement);
    if (!names_a(name, ENTITY_LABEL))
        return;
    while (builder->labels.count <= ast_symbol(name)->number)
        VECTOR_PUSH(builder->arena, &builder->labels, (struct label){0});
    builder->labels.items[ast_symbol(name)->number] =
        (struct label){.statement = statement, .place = (uint32_t)builder->cfg.instructions.count};
    VECTOR_PUSH(builder->arena, &builder->label_order, ast_symbol(name)->number);
}

static void list_code(struct builder *builder, const ptxfe_node *container)
{
    struct cfg *cfg = &builder->cfg;
    AST_FOR_STATEMENTS (statement, container) {
        if (statement->kind == PTXFE_NODE_INSTRUCTION) {
            if (ends_block(statement))
                VECTOR_PUSH(builder->arena, &builder->jumps, (uint32_t)cfg->instructions.count);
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
static struct label *label_of(const struct builder *builder, const ptxfe_symbol *symbol)
{
    if (!symbol || symbol->entity->kind != ENTITY_LABEL || symbol->number >= builder->labels.count)
        return NULL;
    struct label *label = &builder->labels.items[symbol->number];
    return label->statement && ast_child(label->statement, 0) == symbol->entity->name ? label
                                                                                      : NULL;
}

static struct table *table_named(const struct builder *builder, const ptxfe_node *name)
{
    if (!names_a(name, ENTITY_BRANCH_TARGETS))
        return NULL;
    uint32_t number =
        pointer_map_find(&builder->table_numbers, entity_declaration(entity_of(name)));
    return number ? &builder->tables.items[number - 1] : NULL;
}

typedef void target_visitor(struct builder *builder, const ptxfe_symbol *target, uint32_t index);

static void visit_table(struct builder *builder, const ptxfe_node *table, target_visitor *visit)
{
    uint32_t index = 0;
    AST_FOR_FIELD (target, table, PTXFE_FIELD_TARGETS) {
        if (target->kind != PTXFE_NODE_RANGE) {
            visit(builder, ast_symbol(target), index++);
            continue;
        }
        const struct label_list *list = ast_symbol_in(target)->entity->range;
        for (size_t i = 0; i < list->labels.count; i++)
            visit(builder, list->labels.items[i], index++);
        if (list->labels.count < ast_value_of(ast_child(target, 1)))
            visit(builder, NULL, index++);
    }
}

static void mark_label(struct builder *builder, const ptxfe_symbol *target, uint32_t index)
{
    (void)index;
    struct label *label = label_of(builder, target);
    if (label)
        label->is_target = true;
    else
        builder->cfg.has_unknown_paths = true;
}

static void mark_table(struct builder *builder, const ptxfe_node *name)
{
    struct table *table = table_named(builder, name);
    if (table) {
        table->is_shared = true;
        return;
    }
    ptxfe_node *statement = entity_declaration(entity_of(name));
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an empty index finds nothing */
    VECTOR_PUSH(builder->arena, &builder->tables, (struct table){statement, NO_BLOCK, false});
    *pointer_map_at(builder->arena, &builder->table_numbers, statement) =
        (uint32_t)builder->tables.count;
    visit_table(builder, statement, mark_label);
}

static void mark_targets(struct builder *builder, const ptxfe_node *jump)
{
    const struct isa_variant *variant = ast_variant(jump);
    bool lacks_target = variant->form && variant->effects & ISA_EFFECT_BRANCHES;
    AST_FOR_FIELD (operand, jump, PTXFE_FIELD_OPERANDS) {
        if (names_a(operand, ENTITY_LABEL))
            mark_label(builder, ast_symbol(operand), 0);
        else if (names_a(operand, ENTITY_BRANCH_TARGETS))
            mark_table(builder, operand);
        lacks_target &= !names_a_target(operand);
    }
    builder->cfg.has_unknown_paths |= lacks_target;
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
    for (; *next < builder->jumps.count && builder->jumps.items[*next] + 1 < limit; ++*next)
        add_block(builder, NULL, builder->jumps.items[*next] + 1);
}

static void cut_code(struct builder *builder)
{
    struct cfg *cfg = &builder->cfg;
    size_t next_jump = 0;
    add_block(builder, NULL, 0);
    for (size_t i = 0; i < builder->label_order.count; i++) {
        struct label *label = &builder->labels.items[builder->label_order.items[i]];
        if (!label->is_target)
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

static void add_indexed_edge(struct builder *builder, const ptxfe_symbol *target, uint32_t index)
{
    const struct label *label = label_of(builder, target);
    if (label)
        add_edge(builder, label->block, PTXFE_EDGE_INDEXED, index);
}

static void add_jump_edges(struct builder *builder, const ptxfe_node *jump)
{
    AST_FOR_FIELD (operand, jump, PTXFE_FIELD_OPERANDS) {
        const struct label *label = label_of(builder, ast_symbol(operand));
        const struct table *table = table_named(builder, operand);
        if (label || (table && table->is_shared))
            add_edge(builder, label ? label->block : table->block, PTXFE_EDGE_BRANCH, 0);
        else if (table)
            visit_table(builder, table->statement, add_indexed_edge);
    }
    const struct isa_variant *variant = ast_variant(jump);
    if (!variant->form || variant->effects & ISA_EFFECT_BRANCHES)
        return;
    ptxfe_edge_kind kind = variant->effects & ISA_EFFECT_RETURNS ? PTXFE_EDGE_RETURN
                           : variant->effects & ISA_EFFECT_EXITS ? PTXFE_EDGE_EXIT
                                                                 : PTXFE_EDGE_TRAP;
    add_edge(builder, cfg_exit(&builder->cfg), kind, 0);
}

static void add_code_edges(struct builder *builder, uint32_t next_block)
{
    const struct block *block = &builder->cfg.blocks.items[builder->from];
    uint32_t end = block[1].instructions;
    const ptxfe_node *last =
        end > block->instructions ? builder->cfg.instructions.items[end - 1] : NULL;
    bool jumps = last && ends_block(last);
    if (jumps)
        add_jump_edges(builder, last);
    if (!jumps || ast_guard(last) || !ast_variant(last)->form)
        add_edge(builder, next_block, PTXFE_EDGE_NEXT, 0);
}

static void add_edges(struct builder *builder, size_t code_blocks)
{
    struct cfg *cfg = &builder->cfg;
    for (uint32_t i = 0; i <= cfg->blocks.count; i++) {
        builder->from = i;
        cfg->blocks.items[i].successors = (uint32_t)cfg->successors.count;
        if (i < code_blocks)
            add_code_edges(builder, i + 1 < code_blocks ? i + 1 : cfg_exit(cfg));
        else if (i < cfg_exit(cfg))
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
    struct builder builder = {.arena = arena, .cfg.function = function};
    /* Blocks point into these two, even when they are empty. */
    builder.cfg.instructions.items = arena_resize(arena, NULL, 0);
    builder.cfg.successors.items = arena_resize(arena, NULL, 0);
    list_code(&builder, ast_body(function));
    for (size_t i = 0; i < builder.jumps.count; i++)
        mark_targets(&builder, builder.cfg.instructions.items[builder.jumps.items[i]]);
    cut_code(&builder);
    size_t code_blocks = builder.cfg.blocks.count;
    add_closing_blocks(&builder);
    add_edges(&builder, code_blocks);
    arena_release(builder.labels.items);
    arena_release(builder.label_order.items);
    arena_release(builder.jumps.items);
    sort_predecessors(arena, &builder.cfg);
    return builder.cfg;
}
