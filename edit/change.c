#include "bind/update.h"
#include "edit/edit.h"

void edit_insert(struct statement *place, ptxfe_node *statement)
{
    struct binding_state state = bind_state_of(place->container->list->unit);
    ast_insert(place, statement);
    bind_follow_insertion(state, statement);
}

void edit_remove(ptxfe_node *statement)
{
    struct binding_state state = bind_state_of(ast_unit_of(statement));
    bind_note_declarations_change(statement);
    ast_remove(statement);
    bind_follow_removal(state, statement);
}

void edit_commit(const struct rearrangement *rearrangement)
{
    ptxfe_node *statement = ast_statement_of(rearrangement->node);
    struct binding_state state = bind_state_of(ast_unit_of(statement));
    bind_note_declarations_change(statement);
    ast_commit(rearrangement);
    bind_follow_change(state, statement);
}

void edit_overwrite(ptxfe_node *part, ptxfe_node replacement)
{
    ptxfe_node *statement = ast_statement_of(part);
    struct binding_state state = bind_state_of(ast_unit_of(statement));
    bind_note_declarations_change(statement);
    ast_overwrite(part, replacement);
    bind_follow_overwrite(state, part);
}

void edit_append_child(ptxfe_node *node, ptxfe_field field, ptxfe_node child)
{
    ptxfe_node *statement = ast_statement_of(node);
    struct binding_state state = bind_state_of(ast_unit_of(statement));
    bind_note_declarations_change(statement);
    ast_append_child(node, field, child);
    bind_follow_change(state, statement);
}
