#include "ast/build.h"

#include "ast/markers.h"
#include "ast/schema.h"

ptxfe_node ast_text_leaf(struct arena *arena, ptxfe_kind kind, ptxfe_span span, const char *text,
                         size_t length)
{
    ptxfe_node leaf = {.kind = (uint8_t)kind, .start = span.start, .short_text = {0}};
    bool is_number = kind == PTXFE_NODE_INTEGER || kind == PTXFE_NODE_FLOAT;
    if (is_number && length < sizeof leaf.short_text) {
        leaf.flags = NODE_COMPACT;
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

uint8_t ast_layout_before(const struct source *source, uint32_t start)
{
    const char *text = source->text;
    unsigned line_ends = 0;
    for (; start && (unsigned char)text[start - 1] <= ' '; start--)
        line_ends += source_ends_line(source, start - 1);
    if (line_ends == 1 || start <= source_bom_length(source))
        return 0;
    return line_ends ? NODE_BLANK_BEFORE : NODE_TRAILING;
}

void ast_fill_children(ptxfe_kind kind, ptxfe_node *slots, const ptxfe_node *children, size_t count)
{
    const struct field_schema *field = ast_schema[kind].fields;
    for (size_t i = 0; i < count; i++) {
        ptxfe_node child = children[i];
        while (!ast_is_one_of(&child, field->kinds) && field->field)
            field++;
        child.field = field->field & 63U;
        child.hop = 1;
        slots[i] = child;
        if (!ast_is_one_of(&child, AST_LEAF_KINDS))
            ast_settle(&slots[i]);
        field += field->arity != ARITY_LIST && field->field;
    }
    if (count)
        slots->hop = 0;
    for (size_t i = 1U << HOP_SHIFT; i < count; i++)
        slots[i].hop = ast_hop_at(i) & 3U;

    /* Of two strings in `.file`, the first is the directory; a lone one is the name. */
    if (kind == PTXFE_NODE_FILE && count > 1 && (count == 2 || slots[2].kind != PTXFE_NODE_STRING))
        ast_set_field(&slots[1], PTXFE_FIELD_NAME);
}

ptxfe_node ast_branch(struct arena *arena, ptxfe_kind kind, ptxfe_span span,
                      const ptxfe_node *children, size_t count)
{
    ptxfe_node node = {.kind = (uint8_t)kind,
                       .flags = NODE_COMPACT,
                       .start = span.start,
                       .compact = {span.end, 0}};
    if (!count)
        return node;
    node.flags = 0;
    node.branch = arena_alloc(arena, ast_branch_size(count));
    *node.branch = (struct branch){.end = span.end, .count = count & INT32_MAX};
    ast_fill_children(kind, node.branch->children, children, count);
    return node;
}

void ast_list_init(struct statement_list *list, struct unit *unit, ptxfe_node *container)
{
    *list = (struct statement_list){
        .head = {.previous = &list->head, .next = &list->head, .container = container},
        .unit = unit,
        .end = PTXFE_NO_OFFSET};
}

ptxfe_node ast_block(struct arena *arena, ptxfe_module *module, uint32_t start)
{
    struct statement_list *list = arena_alloc(arena, sizeof *list);
    ast_list_init(list, &module->detached, &module->limbo);
    return (ptxfe_node){.kind = PTXFE_NODE_BLOCK, .start = start, .list = list};
}

ptxfe_node *ast_new_fragment(ptxfe_module *module)
{
    ptxfe_node *fragment = arena_alloc(&module->arena, sizeof *fragment);
    *fragment = ast_block(&module->arena, module, PTXFE_NO_OFFSET);
    fragment->kind = PTXFE_NODE_MODULE;
    ast_settle(fragment);
    return fragment;
}

ptxfe_node *ast_new_statement(struct arena *arena, ptxfe_module *module, ptxfe_node node)
{
    struct statement *statement = arena_alloc(arena, sizeof *statement);
    ast_set_field(&node, PTXFE_FIELD_NONE);
    node.flags |= NODE_REMOVED;
    *statement = (struct statement){.node = node, .container = &module->limbo};
    ast_settle(&statement->node);
    return &statement->node;
}

ptxfe_node *ast_new_branch_statement(struct arena *arena, ptxfe_module *module, ptxfe_kind kind,
                                     ptxfe_span span, const ptxfe_node *children, size_t count)
{
    struct statement *statement = arena_alloc(arena, sizeof *statement + count * sizeof *children);
    *statement = (struct statement){.node = {.kind = (uint8_t)kind,
                                             .flags = NODE_COMPACT | NODE_REMOVED,
                                             .start = span.start,
                                             .compact = {span.end, (uint32_t)count}},
                                    .container = &module->limbo};
    ast_fill_children(kind, (ptxfe_node *)(statement + 1), children, count);
    return &statement->node;
}

/* It is a removed child of a statement that is never inserted, and so still knows its module. */
ptxfe_node *ast_new_loose_part(ptxfe_module *module, ptxfe_node part)
{
    ptxfe_node *holder =
        ast_new_branch_statement(&module->arena, module, PTXFE_NODE_LIST, NO_SPAN, &part, 1);
    ptxfe_node *loose = ast_child(holder, 0);
    ast_set_field(loose, PTXFE_FIELD_OPERANDS);
    loose->flags |= NODE_REMOVED;
    return loose;
}

static void settle_list(ptxfe_node *container, struct unit *unit, unsigned depth)
{
    container->list->unit = unit;
    container->list->depth = (uint8_t)depth;
    AST_FOR_STATEMENTS (statement, container)
        ast_settle_lists(statement);
}

void ast_settle_lists(ptxfe_node *statement)
{
    const struct statement_list *list = ast_container(statement)->list;
    struct unit *unit = list->unit;
    if (unit->function && ast_is_one_of(statement, AST_MODULE_SCOPE_KINDS))
        unit->reaches_module_scope = true;
    if (statement->kind == PTXFE_NODE_SECTION && list == &unit->module->statements)
        unit = &unit->module->debug;
    if (ast_is_one_of(statement, KIND_BIT(BLOCK) | KIND_BIT(SECTION)))
        settle_list(ast_body(statement), unit, list->depth + 1U);
}

void ast_give_unit(ptxfe_node *function, struct arena *arena)
{
    struct unit *unit = arena_alloc(arena, sizeof *unit);
    *unit = (struct unit){
        .module = ast_module_of(function), .function = function, .arena = arena, .revision = 1};
    settle_list(ast_body(function), unit, 1);
}

void ast_note_range(ptxfe_module *module, const struct atom *prefix)
{
    *pointer_map_at(&module->arena, &module->range_prefixes, prefix) = 1;
    module->range_initials |= ast_initial_bit(prefix);
}

void ast_unlink(ptxfe_node *node)
{
    struct statement *statement = ast_statement(node);
    statement->previous->next = statement->next;
    statement->next->previous = statement->previous;
    statement->container = &ast_module_of(node)->limbo;
    node->flags |= NODE_REMOVED;
    ast_settle_lists(node);
}

void ast_take_from_fragment(ptxfe_node *statement)
{
    ast_unlink(statement);
    ast_statement(statement)->next = ast_statement(statement)->previous = NULL;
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
