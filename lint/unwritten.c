#include "lint/unwritten.h"

/* A path that is this long without a conflict is taken to be possible. */
enum { MAX_LENGTH = 32, MAX_TRIES = 256 };

static bool *find_unwritten_values(struct arena *scratch, const struct ssa *ssa)
{
    bool *is_unwritten = arena_calloc(scratch, ssa->values.count, sizeof(bool));
    struct numbers queue = {0};
    for (uint32_t i = ssa->steps[ssa->end_step].values; i < ssa->values.count; i++) {
        is_unwritten[i] = ssa->values.items[i].kind == PTXFE_VALUE_UNWRITTEN;
        if (is_unwritten[i])
            VECTOR_PUSH(scratch, &queue, i);
    }
    for (size_t next = 0; next < queue.count; next++) {
        SSA_FOR_USES (index, ssa, queue.items[next]) {
            const struct use *use = &ssa->uses.items[index];
            if (use->kind == PTXFE_USE_READ || is_unwritten[use->user])
                continue;
            is_unwritten[use->user] = true;
            VECTOR_PUSH(scratch, &queue, use->user);
        }
    }
    return is_unwritten;
}

const bool *lint_unwritten_values(struct linter *linter)
{
    if (!linter->is_unwritten)
        linter->is_unwritten = find_unwritten_values(linter->scratch, linter->flow->ssa);
    return linter->is_unwritten;
}

/* ---- One use ---- */

/* Some instructions read an operand and then, on a predicate, ignore it. */
static void assume_read_counts(struct linter *linter, struct conditions *conditions,
                               const struct use *use)
{
    const ptxfe_node *instruction = lint_instruction(linter, use->user);
    const struct isa_variant *variant = ast_variant(instruction);
    struct nodes operands = ast_operands(instruction);
    if (!variant->form || operands.count < 3)
        return;
    bool is_first = use->name == nodes_at(operands, 1);
    bool is_either = is_first || use->name == nodes_at(operands, 2);
    if (variant->opcode == PTXFE_OP_SELP && is_either)
        assume_operand(linter, conditions, use->user, nodes_at(operands, 3), is_first);
    if ((variant->opcode == PTXFE_OP_AND || variant->opcode == PTXFE_OP_OR) && is_either &&
        isa_has_modifier(variant, "pred"))
        assume_operand(linter, conditions, use->user, nodes_at(operands, is_first ? 2 : 1),
                       variant->opcode == PTXFE_OP_AND);
    if (variant->opcode == PTXFE_OP_WGMMA_MMA_ASYNC &&
        ast_is_within(use->name, nodes_at(operands, 0)))
        assume_operand(linter, conditions, use->user, ast_operand(instruction, "scale_d"), true);
}

static bool is_selected(const ptxfe_node *name)
{
    return name && ast_parent(name)->kind == PTXFE_NODE_SELECT;
}

void assume_use(struct linter *linter, struct conditions *conditions, const struct use *use)
{
    const struct value *values = linter->flow->ssa->values.items;
    if (use->kind == PTXFE_USE_PHI) {
        assume_edge(linter, conditions, use->from, values[use->user].place);
    } else if (use->kind == PTXFE_USE_KEPT) {
        if (!is_selected(use->name))
            assume_step(linter, conditions, values[use->user].place, false);
    } else {
        assume_step(linter, conditions, use->user, true);
        if (use->name)
            assume_read_counts(linter, conditions, use);
    }
}

/* ---- The search ---- */

struct trace {
    struct linter *linter;
    uint32_t path[MAX_LENGTH]; /* values */
    int tries_left;
};

/* The elements of a vector register that a name stands for, as bits; 1 for any other register. */
static unsigned elements_of(const ptxfe_node *name)
{
    unsigned all = name && entity_of(name)->vector > 1 ? (1U << entity_of(name)->vector) - 1 : 1;
    if (all == 1 || !is_selected(name))
        return all;
    static const char letters[] = "xyzwrgba";
    const char *letter = strchr(letters, ast_text(ast_child(ast_parent(name), 1))[0]);
    return letter ? 1U << (letter - letters) % 4 : all;
}

/* Of the elements in question, those that a write may leave as they were. */
static unsigned elements_kept(const struct linter *linter, const struct value *write,
                              unsigned elements)
{
    const ptxfe_node *instruction = lint_instruction(linter, write->place);
    if (!ast_variant(instruction)->form)
        return 0;
    bool is_whole = ast_has_guard(instruction) && !is_selected(write->name);
    return is_whole ? elements : elements & ~elements_of(write->name);
}

static enum certainty trace_back(struct trace *trace, const struct conditions *conditions,
                                 uint32_t index, unsigned elements, int length)
{
    struct linter *linter = trace->linter;
    const struct value *value = &linter->flow->ssa->values.items[index];
    if (value->kind == PTXFE_VALUE_UNWRITTEN)
        return UNWRITTEN;
    if (length == MAX_LENGTH)
        return MAYBE_UNWRITTEN;
    for (int i = 0; i < length; i++)
        if (trace->path[i] == index)
            return WRITTEN;
    trace->path[length] = index;
    bool is_write = value->kind == PTXFE_VALUE_WRITE;
    elements = is_write ? elements_kept(linter, value, elements) : elements;
    for (uint32_t i = 0; i < value->input_count && elements && lint_spend(linter, 1); i++) {
        const struct use *input = &linter->flow->ssa->uses.items[value->inputs + i];
        if (!linter->is_unwritten[input->value] || trace->tries_left-- <= 0)
            continue;
        struct conditions before = *conditions;
        assume_use(linter, &before, input);
        enum certainty found = before.is_impossible
                                   ? WRITTEN
                                   : trace_back(trace, &before, input->value, elements, length + 1);
        if (found)
            return is_write && is_selected(value->name) ? found : MAYBE_UNWRITTEN;
    }
    return WRITTEN;
}

enum certainty lint_find_unwritten(struct linter *linter, const struct conditions *conditions,
                                   const struct use *read)
{
    if (conditions->is_impossible || !lint_unwritten_values(linter)[read->value])
        return WRITTEN;
    struct trace trace = {.linter = linter, .tries_left = MAX_TRIES};
    return trace_back(&trace, conditions, read->value, elements_of(read->name), 0);
}

void lint_note_write(struct linter *linter, const ptxfe_symbol *symbol, const ptxfe_node *write,
                     enum certainty certainty)
{
    if (write)
        ast_note(linter->found, write, "this writes it, but not on %s path to that place",
                 certainty == UNWRITTEN ? "any" : "every");
    else if (symbol)
        ast_note(linter->found, symbol->entity->name, "it is declared here, and never written");
}

const ptxfe_node *lint_first_write(struct linter *linter, uint32_t reg)
{
    const struct ssa *ssa = linter->flow->ssa;
    if (!linter->first_writes) {
        linter->first_writes = no_blocks(linter->scratch, ssa->register_count);
        for (uint32_t i = ssa->steps[ssa->end_step].values; i-- > 0;)
            linter->first_writes[ssa->values.items[i].reg] = ssa->values.items[i].place;
    }
    uint32_t step = linter->first_writes[reg];
    return step == NO_BLOCK ? NULL : lint_instruction(linter, step);
}
