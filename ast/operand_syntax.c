#include "ast/operand_syntax.h"

#include "ast/build.h"
#include "ast/schema.h"

#define REFERENCE_KINDS (KIND_BIT(NAME) | KIND_BIT(SELECT))

/* A name may stand under `!` or `-` only where a whole value may. */
static bool is_negated_reference(const ptxfe_node *node)
{
    return node->kind == PTXFE_NODE_UNARY && ast_is_one_of(ast_child(node, 0), REFERENCE_KINDS);
}

static bool fits_in(const ptxfe_node *parent, const ptxfe_node *child)
{
    bool is_location = parent->kind == PTXFE_NODE_GROUP && child == ast_child(parent, 0);
    bool takes_values = ast_is_one_of(parent, KIND_BIT(VECTOR) | KIND_BIT(LIST) | KIND_BIT(GROUP));
    if (child->kind == PTXFE_NODE_IDENTIFIER)
        return child->field == PTXFE_FIELD_SELECTOR;
    if (is_negated_reference(child) && (!takes_values || is_location))
        return false;
    if (is_location && ast_is_one_of(child, KIND_BIT(SINK) | KIND_BIT(ELEMENT) | KIND_BIT(VECTOR)))
        return false;
    if (parent->kind == PTXFE_NODE_BINARY &&
        ast_is_one_of(child, KIND_BIT(NAME) | KIND_BIT(OFFSET)))
        return false;
    return ast_is_one_of(child, ast_field_schema(parent->kind, child->field)->kinds) &&
           ast_is_operand(child);
}

bool ast_is_operand(const ptxfe_node *node)
{
    if (!ast_is_one_of(node, AST_OPERAND_KINDS))
        return false;
    if (is_negated_reference(node) && node->word != WORD_BANG && node->word != WORD_MINUS)
        return false;
    if (ast_has_branch(node))
        AST_FOR_CHILDREN (child, node)
            if (!fits_in(node, child))
                return false;
    return true;
}

bool ast_is_guard(const ptxfe_node *node)
{
    if (node->kind == PTXFE_NODE_UNARY && node->word == WORD_BANG)
        node = ast_child(node, 0);
    return node->kind == PTXFE_NODE_NAME;
}

bool ast_has_instruction_syntax(const ptxfe_node *instruction)
{
    if (ast_has_guard(instruction) && !ast_is_guard(ast_guard(instruction)))
        return false;
    AST_FOR_NODES (operand, ast_operands(instruction))
        if (ast_is_deeper_than(operand, AST_MAX_DEPTH) || !ast_is_operand(operand))
            return false;
    return true;
}
