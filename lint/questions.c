/* Small questions that several warnings ask. */
#include "ast/constant.h"
#include "lint/linter.h"

enum { MOST_THREADS = 1024 };

uint32_t lint_value_of(const struct linter *linter, uint32_t step, const ptxfe_node *operand)
{
    const struct ssa *ssa = linter->flow->ssa;
    if (operand->kind == PTXFE_NODE_UNARY)
        operand = ast_child(operand, 0);
    uint32_t use = ssa_use_of(ssa, step, operand);
    return use == NO_USE ? NO_VALUE : ssa->uses.items[use].value;
}

bool lint_constant_of(struct linter *linter, uint32_t step, const ptxfe_node *operand,
                      uint64_t *bits)
{
    if (operand && ast_is_constant(operand)) {
        *bits = ast_value_of(operand);
        return true;
    }
    if (!operand || !flow_ssa(linter->flow))
        return false;
    struct origin origin = flow_operand_origin(linter->flow, step, operand);
    *bits = origin.bits;
    return origin.is_constant;
}

const ptxfe_node *lint_launch_bounds(const struct linter *linter)
{
    const ptxfe_node *last = NULL;
    AST_FOR_FIELD (directive, linter->function, PTXFE_FIELD_DIRECTIVES)
        if (directive->kind == PTXFE_NODE_QUALIFIER &&
            (directive->word == WORD_REQNTID || directive->word == WORD_MAXNTID))
            last = directive;
    return last;
}

uint32_t lint_most_threads(const struct linter *linter)
{
    const ptxfe_node *bounds = lint_launch_bounds(linter);
    if (!bounds)
        return MOST_THREADS;
    uint64_t product = 1;
    AST_FOR_FIELD (extent, bounds, PTXFE_FIELD_VALUES)
        if (__builtin_mul_overflow(product, ast_value_of(extent), &product))
            return MOST_THREADS;
    return product && product < MOST_THREADS ? (uint32_t)product : MOST_THREADS;
}

/* Compilers do not declare the handler of a failed assert() as .noreturn. */
bool lint_never_returns(const ptxfe_node *instruction)
{
    if (ast_variant(instruction)->opcode != PTXFE_OP_CALL || ast_has_guard(instruction))
        return false;
    const ptxfe_node *prototype = ast_operand(instruction, "prototype");
    const ptxfe_node *callee = prototype ? prototype : ast_operand(instruction, "callee");
    if (!callee || !(names_a(callee, ENTITY_FUNCTION) || names_a(callee, ENTITY_CALL_PROTOTYPE)))
        return false;
    AST_FOR_FIELD (directive, entity_declaration(entity_of(callee)), PTXFE_FIELD_DIRECTIVES)
        if (directive->word == WORD_NORETURN)
            return true;
    return strcmp(ast_text(callee), "__assertfail") == 0;
}

bool lint_may_be_empty(const struct entity *parameter)
{
    return parameter->is_array && parameter->size <= 1;
}

void lint_flood(struct linter *linter, bool *blocks, bool backward, const bool *walls)
{
    const struct cfg *cfg = &linter->flow->cfg;
    struct numbers stack = {0};
    for (uint32_t block = 0; block < cfg->blocks.count; block++)
        if (blocks[block])
            VECTOR_PUSH(linter->scratch, &stack, block);
    while (stack.count) {
        struct neighbours next = cfg_neighbours(cfg, stack.items[--stack.count], backward);
        for (uint32_t i = 0; i < next.count; i++) {
            uint32_t block = neighbour_at(next, i);
            if (blocks[block] || (walls && walls[block]))
                continue;
            blocks[block] = true;
            VECTOR_PUSH(linter->scratch, &stack, block);
        }
    }
    VECTOR_RELEASE(&stack);
}
