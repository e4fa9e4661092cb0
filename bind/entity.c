#include "bind/entity.h"

#include "ast/constant.h"

static void read_qualifier(struct entity *entity, const ptxfe_node *qualifier)
{
    if (qualifier->kind == PTXFE_NODE_ATTRIBUTE) {
        AST_FOR_CHILDREN (attribute, qualifier)
            entity->is_unified |= attribute->word == WORD_UNIFIED;
        return;
    }
    uint32_t align = 0;
    switch (word_class(qualifier->word)) {
    case CLASS_LINKAGE:
        entity->linkage = qualifier->word;
        break;
    case CLASS_SPACE:
        entity->space = qualifier->word;
        break;
    case CLASS_VECTOR:
        entity->vector = qualifier->word == WORD_V2 ? 2 : 4;
        break;
    case CLASS_TYPE:
        entity->type = qualifier->word;
        break;
    case CLASS_ALIGN:
        align = (uint32_t)ast_value_of(ast_child(qualifier, 0));
        entity->align = align > entity->align ? align : entity->align;
        break;
    default:
        break;
    }
}

/* What follows the type describes what a parameter points to. */
struct entity entity_of_qualifiers(const ptxfe_node *declaration)
{
    struct entity entity = {.kind = ENTITY_UNTYPED, .vector = 1};
    AST_FOR_CHILDREN (qualifier, declaration) {
        if (qualifier->field != PTXFE_FIELD_QUALIFIERS || entity.type)
            break;
        read_qualifier(&entity, qualifier);
    }
    entity.size = (uint64_t)entity.vector * word_type_size(entity.type);
    if (entity.align < entity.size) /* .align can raise it, but not lower it */
        entity.align = (uint32_t)entity.size;
    if (entity.type && entity.space)
        entity.kind = entity.space == WORD_REG ? ENTITY_REGISTER : ENTITY_VARIABLE;
    return entity;
}

/* An array with `[]` is as long as its initialiser. */
static void measure(struct entity *entity, const ptxfe_node *declarator)
{
    const ptxfe_node *value = ast_field(declarator, PTXFE_FIELD_INITIALIZER);
    AST_FOR_FIELD (dimension, declarator, PTXFE_FIELD_DIMENSIONS) {
        uint64_t length = ast_value_of(ast_field(dimension, PTXFE_FIELD_SIZE));
        if (!length && !entity->is_array && value && value->kind == PTXFE_NODE_INITIALIZER)
            length = ast_child_count(value);
        entity->is_array = true;
        if (__builtin_mul_overflow(entity->size, length, &entity->size))
            entity->size = UINT64_MAX;
    }
}

struct entity entity_of_declarator(struct entity common, const ptxfe_node *declarator)
{
    struct entity entity = common;
    entity.name = ast_child(declarator, 0);
    if (entity.name->kind == PTXFE_NODE_RANGE) {
        struct constant count;
        bool is_sound = ast_evaluate(NULL, ast_child(entity.name, 1), &count);
        entity.member_count =
            is_sound && count.bits < UINT32_MAX ? (uint32_t)count.bits : UINT32_MAX;
        entity.is_range = true;
        entity.name = ast_child(entity.name, 0);
    }
    if (ast_child_count(declarator) > 1)
        measure(&entity, declarator);
    return entity;
}

struct entity entity_of_parameter(const ptxfe_node *declaration)
{
    const ptxfe_node *list = ast_owner(declaration);
    const ptxfe_node *declarator = ast_field(declaration, PTXFE_FIELD_DECLARATORS);
    struct entity entity = entity_of_qualifiers(declaration);
    if (declarator)
        entity = entity_of_declarator(entity, declarator);
    else
        entity.kind = ENTITY_UNTYPED;
    entity.is_local = true;
    entity.parameter = FUNCTION_RESULT;
    if (list->field == PTXFE_FIELD_PARAMETERS)
        entity.parameter =
            ast_owner(list)->word == WORD_ENTRY ? KERNEL_PARAMETER : FUNCTION_PARAMETER;
    return entity;
}

struct nodes signature_list(const ptxfe_node *header, ptxfe_field field)
{
    const ptxfe_node *list = ast_field(header, field);
    return list ? ast_children(list) : nodes_slice(ast_children(header), 0, 0);
}

bool is_declaring_name(const ptxfe_node *name)
{
    return name->field == PTXFE_FIELD_NAME && ast_owner(name)->kind != PTXFE_NODE_ALIAS;
}

ptxfe_node *entity_declarator(const struct entity *entity)
{
    ptxfe_node *owner = ast_owner(entity->name);
    return entity->is_range ? ast_owner(owner) : owner;
}

ptxfe_node *entity_declaration(const struct entity *entity)
{
    ptxfe_node *node = entity->name;
    while (node && node->kind != PTXFE_NODE_DECLARATION && !ast_is_statement(node))
        node = ast_owner(node);
    return node;
}
