/* Removes debug data. */
#include "analysis/tree.h"
#include "ast/build.h"

static bool is_debug_option(const void *context, const ptxfe_node *child)
{
    (void)context;
    return child->field == PTXFE_FIELD_NAMES && strcmp(ast_text(child), "debug") == 0;
}

void remove_line(ptxfe_node *statement)
{
    ptxfe_node *next = ast_next(statement);
    bool has_blank = statement->flags & NODE_BLANK_BEFORE;
    ast_unlink(statement);
    for (; next && next->kind == PTXFE_NODE_COMMENT && next->flags & NODE_TRAILING;
         next = ast_next(next))
        ast_unlink(next);
    if (next && has_blank)
        next->flags |= NODE_BLANK_BEFORE;
}

void remove_debug_data(ptxfe_node *container, uint64_t kinds)
{
    AST_FOR_STATEMENTS (statement, container) {
        if (ast_is_one_of(statement, kinds)) {
            remove_line(statement);
        } else if (statement->kind == PTXFE_NODE_TARGET) {
            drop_children(statement, is_debug_option, NULL);
            if (!ast_field(statement, PTXFE_FIELD_NAMES))
                remove_line(statement);
        } else if (statement->kind == PTXFE_NODE_BLOCK) {
            remove_debug_data(statement, kinds);
        } else if (function_body(statement)) {
            remove_debug_data(function_body(statement), kinds);
        }
    }
}

ptxfe_status ptxfe_strip_debug(ptxfe_module *module)
{
    remove_debug_data(&module->root, KIND_BIT(LOC) | KIND_BIT(FILE) | KIND_BIT(SECTION) |
                                         KIND_BIT(DWARF) | KIND_BIT(IR_SECTION));
    module->scope_revision = ++module->revision;
    return PTXFE_OK;
}
