#include "ast/build.h"

#include "ast/lines.h"
#include "ast/schema.h"

ptxfe_node ast_text_leaf(struct arena *arena, ptxfe_kind kind, ptxfe_span span, const char *text,
                         size_t length)
{
    ptxfe_node leaf = {.kind = (uint8_t)kind, .start = span.start, .short_text = {0}};
    bool is_number = kind == PTXFE_NODE_INTEGER || kind == PTXFE_NODE_FLOAT;
    if (is_number && length < sizeof leaf.short_text) {
        leaf.flags = NODE_SHORT;
        memcpy(leaf.short_text, text, length);
        return leaf;
    }
    size_t before = kind == PTXFE_NODE_LINE_MARKER ? sizeof(void *) : 0; /* see ast_lines_of */
    char *memory = arena_alloc(arena, before + sizeof(struct long_text) + length + 1);
    struct long_text *copy = (struct long_text *)(memory + before);
    copy->source_length = span.end - span.start;
    memcpy(copy->text, text, length);
    copy->text[length] = '\0';
    leaf.long_text = copy;
    if (before)
        *ast_lines_of(&leaf) = NULL;
    return leaf;
}

ptxfe_node ast_branch(struct arena *arena, ptxfe_kind kind, ptxfe_span span,
                      const ptxfe_node *children, size_t count)
{
    struct branch *branch = arena_alloc(arena, ast_branch_size(count));
    branch->end = span.end;
    branch->count = (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        branch->children[i] = children[i];
    ast_assign_fields(kind, branch->children, count);
    return (ptxfe_node){.kind = (uint8_t)kind, .start = span.start, .branch = branch};
}

void ast_list_init(struct statement_list *list)
{
    *list =
        (struct statement_list){{.previous = &list->head, .next = &list->head}, PTXFE_NO_OFFSET};
}

ptxfe_node ast_block(struct arena *arena, uint32_t start)
{
    struct statement_list *list = arena_alloc(arena, sizeof *list);
    ast_list_init(list);
    return (ptxfe_node){.kind = PTXFE_NODE_BLOCK, .start = start, .list = list};
}

void ast_unlink(ptxfe_node *node)
{
    struct statement *statement = ast_statement(node);
    statement->previous->next = statement->next;
    statement->next->previous = statement->previous;
    node->flags |= NODE_REMOVED;
}

bool ast_is_deeper_than(const ptxfe_node *node, unsigned limit)
{
    if (!ast_has_branch(node))
        return false;
    if (!limit)
        return true;
    AST_FOR_CHILDREN (child, node)
        if (ast_is_deeper_than(child, limit - 1))
            return true;
    return false;
}

static struct isa_shape counted(enum isa_shape_kind kind, const ptxfe_node *operand)
{
    size_t count = ast_child_count(operand);
    return (struct isa_shape){.kind = (uint8_t)kind, .count = count > 255 ? 255 : (uint8_t)count};
}

static struct isa_shape shape_of(const ptxfe_node *operand)
{
    if (operand->kind == PTXFE_NODE_UNARY &&
        ast_is_one_of(ast_children(operand), KIND_BIT(NAME) | KIND_BIT(SELECT)))
        operand = ast_children(operand);
    switch (operand->kind) {
    case PTXFE_NODE_NAME:
    case PTXFE_NODE_SINK:
    case PTXFE_NODE_OFFSET:
        return (struct isa_shape){.kind = ISA_SHAPE_NAME};
    case PTXFE_NODE_SELECT:
        return (struct isa_shape){.kind = ISA_SHAPE_NAME,
                                  .selector = ast_text(ast_children(operand) + 1)};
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
        shapes[i] = shape_of(&operands.items[i]);
    return count;
}

void ast_set_variant(ptxfe_node *mnemonic, struct nodes operands, const struct isa_variant *variant)
{
    mnemonic->variant = variant;
    for (size_t i = 0; variant->operands && i < operands.count; i++) {
        ptxfe_node *operand = &operands.items[i];
        if (operand->kind == PTXFE_NODE_PAREN && variant->operands[i].is_list) {
            operand->kind = PTXFE_NODE_LIST;
            ast_children(operand)->field = PTXFE_FIELD_ELEMENTS;
        }
    }
}
