#include "ast/form.h"

#include "ast/build.h"

static struct isa_shape counted(enum isa_shape_kind kind, const ptxfe_node *operand)
{
    size_t count = ast_child_count(operand);
    return (struct isa_shape){.kind = (uint8_t)kind, .count = count > 255 ? 255 : (uint8_t)count};
}

static struct isa_shape shape_of(const ptxfe_node *operand)
{
    if (operand->kind == PTXFE_NODE_UNARY &&
        ast_is_one_of(ast_child(operand, 0), KIND_BIT(NAME) | KIND_BIT(SELECT)))
        operand = ast_child(operand, 0);
    switch (operand->kind) {
    case PTXFE_NODE_NAME:
    case PTXFE_NODE_SINK:
    case PTXFE_NODE_OFFSET:
        return (struct isa_shape){.kind = ISA_SHAPE_NAME};
    case PTXFE_NODE_SELECT:
        return (struct isa_shape){.kind = ISA_SHAPE_NAME,
                                  .selector = ast_text(ast_child(operand, 1))};
    case PTXFE_NODE_ADDRESS:
        return (struct isa_shape){.kind = ISA_SHAPE_ADDRESS};
    case PTXFE_NODE_ELEMENT:
        return (struct isa_shape){.kind = ISA_SHAPE_ELEMENT};
    case PTXFE_NODE_PAREN:
        return counted(ISA_SHAPE_PAREN, operand);
    case PTXFE_NODE_LIST:
        return counted(ISA_SHAPE_LIST, operand);
    case PTXFE_NODE_VECTOR:
        return counted(ISA_SHAPE_VECTOR, operand);
    case PTXFE_NODE_PAIR:
        return counted(ISA_SHAPE_PAIR, operand);
    case PTXFE_NODE_GROUP:
        return counted(ISA_SHAPE_GROUP, operand);
    default:
        return (struct isa_shape){.kind = ISA_SHAPE_CONSTANT};
    }
}

size_t ast_shapes_of(struct nodes operands, struct isa_shape shapes[AST_MAX_SHAPES])
{
    size_t count = operands.count < AST_MAX_SHAPES ? operands.count : AST_MAX_SHAPES;
    for (size_t i = 0; i < count; i++)
        shapes[i] = shape_of(nodes_at(operands, i));
    return count;
}

void ast_set_variant(ptxfe_node *mnemonic, struct nodes operands, const struct isa_variant *variant)
{
    mnemonic->variant = variant;
    for (size_t i = 0; variant->operands && i < operands.count; i++) {
        ptxfe_node *operand = nodes_at(operands, i);
        if (operand->kind == PTXFE_NODE_PAREN && variant->operands[i].is_list) {
            operand->kind = PTXFE_NODE_LIST;
            ast_set_field(ast_child(operand, 0), PTXFE_FIELD_ELEMENTS);
        }
    }
}

size_t ast_flat_operands(const ptxfe_node *instruction,
                         struct operand operands[AST_MAX_FLAT_OPERANDS])
{
    const struct isa_variant *variant = ast_variant(instruction);
    struct nodes nodes = ast_operands(instruction);
    size_t count = 0;
    for (size_t i = 0; variant->operands && i < nodes.count; i++) {
        struct operand whole = {nodes_at(nodes, i), &variant->operands[i]};
        if (!ast_isa_part(whole.node, whole.isa, 0)) {
            operands[count++] = whole;
            continue;
        }
        for (size_t part = 0; part < whole.isa->part_count; part++)
            operands[count++] =
                (struct operand){ast_child(whole.node, part), &whole.isa->parts[part]};
    }
    return count;
}

ptxfe_node *ast_operand_in_place(const ptxfe_node *instruction, size_t place)
{
    const struct isa_variant *variant = ast_variant(instruction);
    for (size_t i = 0; variant->operands && i < variant->operand_count; i++)
        if (variant->operands[i].place == place && !variant->operands[i].part_count)
            return ast_child(instruction, i + 1 + ast_has_guard(instruction));

    /* The checker asks often, and seldom for a part of an operand. */
    struct operand operands[AST_MAX_FLAT_OPERANDS];
    size_t count = ast_flat_operands(instruction, operands);
    for (size_t i = 0; i < count; i++)
        if (operands[i].isa->place == place)
            return operands[i].node;
    return NULL;
}

ptxfe_node *ast_operand(const ptxfe_node *instruction, const char *name)
{
    struct operand operands[AST_MAX_FLAT_OPERANDS];
    size_t count = ast_flat_operands(instruction, operands);
    for (size_t i = 0; i < count; i++)
        if (strcmp(operands[i].isa->name, name) == 0)
            return operands[i].node;
    return NULL;
}

struct operand ast_operand_holding(const ptxfe_node *instruction, const ptxfe_node *node)
{
    struct operand operands[AST_MAX_FLAT_OPERANDS];
    size_t count = node == instruction ? 0 : ast_flat_operands(instruction, operands);
    for (size_t i = 0; i < count; i++)
        if (ast_is_within(node, operands[i].node) || ast_parent(operands[i].node) == node)
            return operands[i];
    return (struct operand){0};
}

static void visit_child_roles(ptxfe_node *node, unsigned role, role_visitor *visit, void *context);

static inline void visit_roles(ptxfe_node *node, unsigned role, role_visitor *visit, void *context)
{
    if (node->kind == PTXFE_NODE_NAME)
        visit(context, node, role);
    else if (ast_has_branch(node))
        visit_child_roles(node, role, visit, context);
}

static void visit_child_roles(ptxfe_node *node, unsigned role, role_visitor *visit, void *context)
{
    if (node->kind == PTXFE_NODE_ADDRESS)
        role = ISA_READ;
    else if (!ast_is_one_of(node, KIND_BIT(VECTOR) | KIND_BIT(LIST)))
        role |= ROLE_PARTLY;
    AST_FOR_CHILDREN (child, node)
        visit_roles(child, child->field == PTXFE_FIELD_INDEX ? ISA_READ : role, visit, context);
}

static unsigned role_of(const struct isa_operand *isa)
{
    return isa->kind == ISA_OPERAND_ADDRESS ? ISA_READ : isa->role;
}

void ast_visit_roles(const ptxfe_node *instruction, role_visitor *visit, void *context)
{
    ptxfe_node *guard = ast_guard(instruction);
    const struct isa_variant *variant = ast_variant(instruction);
    struct nodes operands = ast_operands(instruction);
    unsigned partly = guard ? ROLE_PARTLY : 0;
    if (guard)
        visit_roles(guard, ISA_READ, visit, context);
    for (size_t i = 0; i < operands.count; i++) {
        ptxfe_node *operand = nodes_at(operands, i);
        const struct isa_operand *isa = variant->operands ? &variant->operands[i] : NULL;
        if (!isa)
            visit_roles(operand, ISA_READ | ISA_WRITE | ROLE_PARTLY, visit, context);
        else if (!ast_isa_part(operand, isa, 0))
            visit_roles(operand, role_of(isa) | partly, visit, context);
        else
            for (size_t part = 0; part < isa->part_count; part++)
                visit_roles(ast_child(operand, part), role_of(&isa->parts[part]) | partly, visit,
                            context);
    }
}
