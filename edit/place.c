/* Inserting and removing statements. */
#include "ast/schema.h"
#include "edit/edit.h"

#include <ptxfe/node.h>

/* Statements that declare nothing outside themselves, so moving one changes no other binding. */
static bool declares_names(const ptxfe_node *statement)
{
    return !ast_is_one_of(statement, AST_COMMENT_KINDS | KIND_BIT(INSTRUCTION) | KIND_BIT(BLOCK) |
                                         KIND_BIT(LOC) | KIND_BIT(PRAGMA) | KIND_BIT(DATA));
}

static void note_change(ptxfe_module *module, const ptxfe_node *statement)
{
    module->revision++;
    if (declares_names(statement))
        module->scope_revision = module->revision;
}

/* Why a statement cannot go before `place`, at this depth; or NULL. */
static const char *find_obstacle(const ptxfe_node *statement, const struct statement *place,
                                 unsigned depth)
{
    const struct statement_list *body = ast_list_of(statement);
    if (statement == &place->node || (body && &body->head == place))
        return "a statement cannot be inserted into itself";
    if (!body)
        return NULL;
    if (statement->kind == PTXFE_NODE_FUNCTION && depth)
        return "a function cannot be defined inside a block";
    if (depth >= AST_MAX_DEPTH)
        return "blocks would nest deeper than the limit";
    for (const ptxfe_node *inner = ast_next(&body->head.node); inner; inner = ast_next(inner)) {
        const char *obstacle = find_obstacle(inner, place, depth + 1);
        if (obstacle)
            return obstacle;
    }
    return NULL;
}

static void set_depth(ptxfe_node *statement, unsigned depth)
{
    struct statement_list *body = ast_list_of(statement);
    statement->depth = (uint8_t)depth;
    if (!body)
        return;
    body->head.node.depth = (uint8_t)(depth + 1);
    for (ptxfe_node *inner = ast_next(&body->head.node); inner; inner = ast_next(inner))
        set_depth(inner, depth + 1);
}

/* In its new place, a name may mean something else. */
static ptxfe_step unbind(ptxfe_node *name, void *context)
{
    (void)context;
    ast_unbind(name);
    return PTXFE_CONTINUE;
}

static void link_before(ptxfe_module *module, struct statement *place, ptxfe_node *statement)
{
    ast_link_before(place, statement);
    set_depth(statement, place->node.depth);
    ptxfe_walk(statement, &(ptxfe_visitor){.name = unbind}, NULL);
    note_change(module, statement);
}

/* `place` is a statement, or the head of a list for its end. */
static ptxfe_status insert(ptxfe_module *module, struct statement *place, ptxfe_node *added)
{
    if (!added)
        return edit_earlier_failure(module);
    bool is_several = added->kind == PTXFE_NODE_MODULE && added != &module->root;
    if (!is_several && !(added->flags & NODE_REMOVED))
        return edit_fail(module, PTXFE_BAD_ARGUMENT,
                         "only a new or a removed statement can be inserted");
    const char *obstacle = is_several && place == &added->list->head
                               ? "a fragment cannot be inserted into itself"
                               : NULL;
    for (const ptxfe_node *each = is_several ? ast_first(added) : added; each && !obstacle;
         each = is_several ? ast_next(each) : NULL)
        obstacle = find_obstacle(each, place, place->node.depth);
    if (obstacle)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, obstacle);

    if (!is_several)
        link_before(module, place, added);
    for (ptxfe_node *each; is_several && (each = ast_first(added));) {
        ast_unlink(each);
        link_before(module, place, each);
    }
    return PTXFE_OK;
}

static ptxfe_status require_placed(ptxfe_module *module, const ptxfe_node *statement)
{
    if (!statement)
        return edit_earlier_failure(module);
    if ((statement->flags & (NODE_LINKED | NODE_REMOVED)) != NODE_LINKED)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node is not a statement in a list");
    return PTXFE_OK;
}

ptxfe_status ptxfe_insert_before(ptxfe_module *module, ptxfe_node *statement, ptxfe_node *added)
{
    ptxfe_status status = require_placed(module, statement);
    return status == PTXFE_OK ? insert(module, ast_statement(statement), added) : status;
}

/* What follows a statement or an opening brace, leaving a comment on its line with it. */
static struct statement *place_after(const struct statement *statement)
{
    struct statement *place = statement->next;
    while (place->node.flags & NODE_TRAILING)
        place = place->next;
    return place;
}

ptxfe_status ptxfe_insert_after(ptxfe_module *module, ptxfe_node *statement, ptxfe_node *added)
{
    ptxfe_status status = require_placed(module, statement);
    return status == PTXFE_OK ? insert(module, place_after(ast_statement(statement)), added)
                              : status;
}

ptxfe_status ptxfe_remove(ptxfe_module *module, ptxfe_node *statement)
{
    ptxfe_status status = require_placed(module, statement);
    if (status != PTXFE_OK)
        return status;
    /* A comment on its line would otherwise seem to be about the statement before. */
    if (!(statement->flags & NODE_TRAILING))
        ast_statement(statement)->next->node.flags &= (uint8_t)~NODE_TRAILING;
    ast_unlink(statement);
    note_change(module, statement);
    return PTXFE_OK;
}

ptxfe_status ptxfe_replace(ptxfe_module *module, ptxfe_node *statement, ptxfe_node *added)
{
    ptxfe_node *first = added && added->kind == PTXFE_NODE_MODULE ? ast_first(added) : added;
    ptxfe_status status = ptxfe_insert_before(module, statement, added);
    if (status != PTXFE_OK)
        return status;
    if (first)
        first->flags |= statement->flags & NODE_BLANK_BEFORE;
    ast_unlink(statement);
    note_change(module, statement);
    return PTXFE_OK;
}

static ptxfe_status insert_at_edge(ptxfe_module *module, const ptxfe_node *container,
                                   ptxfe_node *added, bool is_start)
{
    if (!container)
        return edit_earlier_failure(module);
    struct statement_list *list = ast_list_of(container);
    if (!list)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node has no body");
    return insert(module, is_start ? place_after(&list->head) : &list->head, added);
}

ptxfe_status ptxfe_prepend(ptxfe_module *module, ptxfe_node *container, ptxfe_node *added)
{
    return insert_at_edge(module, container, added, true);
}

ptxfe_status ptxfe_append(ptxfe_module *module, ptxfe_node *container, ptxfe_node *added)
{
    return insert_at_edge(module, container, added, false);
}

ptxfe_status ptxfe_add_global(ptxfe_module *module, ptxfe_node *added)
{
    const struct statement *header_end = &module->statements.head;
    AST_FOR_STATEMENTS (statement, &module->root) {
        if (ast_is_one_of(statement, KIND_BIT(VERSION) | KIND_BIT(TARGET) | KIND_BIT(ADDRESS_SIZE)))
            header_end = ast_statement(statement);
        else if (!ast_is_one_of(statement, AST_COMMENT_KINDS))
            break;
    }
    return insert(module, place_after(header_end), added);
}
