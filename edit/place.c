/* Inserting, removing and moving statements. */
#include "ast/order.h"
#include "ast/schema.h"
#include "ast/walk.h"
#include "bind/bind.h"
#include "bind/lookup.h"
#include "edit/load_pragmas.h"

enum side { BEFORE, AFTER, INSTEAD, AT_START, AT_END, AFTER_HEADER };

struct placement {
    ptxfe_node *anchor;
    enum side side;
    ptxfe_node *added;
};

struct statement *edit_place_after(const struct statement *statement)
{
    ast_unpack(statement->container);
    struct statement *place = statement->next;
    while (place->node.flags & NODE_TRAILING)
        place = place->next;
    return place;
}

static ptxfe_status require_listed(ptxfe_module *module, const ptxfe_node *statement)
{
    ptxfe_status status = edit_require(module, statement, UINT64_MAX, "");
    if (status == PTXFE_OK && (!ast_is_statement(statement) || statement->flags & NODE_REMOVED))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node is not a statement in a list");
    return status;
}

/* ---- Removing ---- */

/* Gets the memory, and binds the statement's names, so that they keep their meaning if it comes
 * back. Binding module scope again for each statement that leaves it would take quadratic time. */
static void prepare_removal(ptxfe_module *module, const ptxfe_node *statement)
{
    struct unit *unit = ast_unit_of(statement);
    if (unit->function && unit_is_attached(unit) && ast_find(statement, KIND_BIT(NAME)))
        bind_unit(unit);
    else if (unit == &module->top && !module_scopes_of(module)->complete_revision &&
             ast_find(statement, KIND_BIT(NAME)))
        bind_everything(module);
    ptxfe_node *pragma = pragma_of_load(statement);
    if (pragma)
        remember_pragma(module, statement, pragma);
}

static void remove_with_pragma(ptxfe_node *statement, ptxfe_node *pragma)
{
    if (pragma)
        edit_remove(pragma);
    edit_remove(statement);
}

static ptxfe_status remove_statement(ptxfe_module *module, void *context)
{
    ptxfe_node *statement = context;
    ptxfe_status status = require_listed(module, statement);
    if (status != PTXFE_OK)
        return status;
    prepare_removal(module, statement);
    ast_reserve_changes(module, 2, 0);
    /* A comment on its line would otherwise seem to be about the statement before. */
    if (!(statement->flags & NODE_TRAILING))
        ast_statement(statement)->next->node.flags &= (uint8_t)~NODE_TRAILING;
    remove_with_pragma(statement, pragma_of_load(statement));
    return PTXFE_OK;
}

ptxfe_status ptxfe_remove(ptxfe_module *module, ptxfe_node *statement)
{
    return edit_run(module, NULL, remove_statement, statement);
}

/* ---- Finding the place ---- */

struct declaration_search {
    const struct statement *place;
    bool is_needed;
};

static void need_declaration(void *context, ptxfe_node *name)
{
    struct declaration_search *search = context;
    const ptxfe_node *scope = search->place->container;
    if (search->is_needed || is_declaring_name(name))
        return;
    bind_unit(scope->list->unit);
    const ptxfe_symbol *symbol = declared_in(scope, ast_atom(name));
    const ptxfe_node *statement = symbol ? ast_statement_of(symbol->entity->name) : NULL;
    search->is_needed = statement && statement->kind == PTXFE_NODE_DECLARATION &&
                        !ast_is_before(statement, &search->place->node);
}

/* Code goes below the declarations at the start that it needs, and below all fresh registers. */
static struct statement *start_of(const ptxfe_node *container, const ptxfe_node *added)
{
    const struct unit *unit = container->list->unit;
    const ptxfe_node *fresh = unit->last_fresh_register;
    bool follows_fresh = fresh && ast_parent(fresh) == container && ast_find(added, KIND_BIT(NAME));
    struct statement *place =
        edit_place_after(follows_fresh ? ast_statement(fresh) : &container->list->head);
    struct declaration_search search = {place, false};
    if (unit->function && unit_is_attached(unit))
        ast_visit(added, KIND_BIT(NAME), need_declaration, &search);
    for (const struct statement *each = place;
         search.is_needed && ast_is_one_of(&each->node, KIND_BIT(DECLARATION) | KIND_BIT(LOC) |
                                                            KIND_BIT(PRAGMA) | AST_COMMENT_KINDS);
         each = each->next)
        if (each->node.kind == PTXFE_NODE_DECLARATION)
            place = edit_place_after(each);
    return place;
}

static struct statement *after_header(ptxfe_module *module)
{
    const struct statement *last = &module->statements.head;
    AST_FOR_STATEMENTS (statement, &module->root) {
        if (ast_is_one_of(statement, AST_HEADER_KINDS))
            last = ast_statement(statement);
        else if (!ast_is_one_of(statement, AST_COMMENT_KINDS))
            break;
    }
    return edit_place_after(last);
}

static ptxfe_status require_anchor(ptxfe_module *module, const struct placement *placement)
{
    if (placement->side == BEFORE || placement->side == AFTER || placement->side == INSTEAD)
        return require_listed(module, placement->anchor);
    ptxfe_status status = edit_require(module, placement->anchor, UINT64_MAX, "");
    if (status == PTXFE_OK && !ast_body(placement->anchor))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node has no body");
    return status;
}

/* The statement that the new code goes before, or the head of a list for its end. */
static struct statement *place_of(ptxfe_module *module, const struct placement *placement)
{
    switch (placement->side) {
    case AFTER:
        return edit_place_after(ast_statement(placement->anchor));
    case AT_START:
        return start_of(ast_body(placement->anchor), placement->added);
    case AT_END:
        return &ast_body(placement->anchor)->list->head;
    case AFTER_HEADER:
        return after_header(module);
    default:
        return ast_statement(placement->anchor);
    }
}

/* Why a statement or a fragment cannot stand at this depth; or NULL. */
static const char *find_obstacle(const ptxfe_node *added, unsigned depth)
{
    const ptxfe_node *body = ast_body(added);
    if (added->kind == PTXFE_NODE_FUNCTION)
        return body && depth ? "a function cannot be defined inside a block" : NULL;
    if (!body)
        return NULL;
    depth += added->kind != PTXFE_NODE_MODULE;
    if (depth > AST_MAX_DEPTH)
        return "blocks would nest deeper than the limit";
    AST_FOR_STATEMENTS (inner, body) {
        const char *obstacle = find_obstacle(inner, depth);
        if (obstacle)
            return obstacle;
    }
    return NULL;
}

static ptxfe_status check_place(ptxfe_module *module, const struct statement *place,
                                const ptxfe_node *added)
{
    /* A block that is in no list has not had its depth counted. */
    const ptxfe_node *container = place->container;
    unsigned depth = container->list->depth;
    const char *obstacle =
        ast_is_within(container, added)
            ? "code cannot be inserted into itself"
            : find_obstacle(added, depth ? depth : container->kind == PTXFE_NODE_BLOCK);
    if (obstacle)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "%s", obstacle);
    return edit_check_meanings(module, added, place);
}

/* ---- Inserting ---- */

static size_t count_returning(const ptxfe_node *added)
{
    size_t count = 0;
    if (added->kind != PTXFE_NODE_MODULE)
        return ast_statement(added)->next != NULL;
    AST_FOR_STATEMENTS (statement, added)
        count += (statement->flags & NODE_PLACED) != 0;
    return count;
}

static size_t count_statements(const ptxfe_node *added)
{
    size_t count = 0;
    if (added->kind == PTXFE_NODE_MODULE)
        AST_FOR_STATEMENTS (statement, added)
            count++;
    return count;
}

/* A pragma that is in the way, or that comes back with a load, makes up to two more changes. */
static void prepare_insertion(ptxfe_module *module, const ptxfe_node *added, size_t more)
{
    size_t returning = count_returning(added) + more;
    ast_reserve_changes(module, count_statements(added) + more + 3, returning + 2);
}

static void insert(ptxfe_module *module, struct statement *place, ptxfe_node *added)
{
    ptxfe_node *at_risk = pragma_at_risk(place, added);
    if (added->kind != PTXFE_NODE_MODULE) {
        ptxfe_node *pragma = remembered_pragma(module, added);
        if (pragma)
            edit_insert(place, pragma);
        edit_insert(place, added);
    }
    for (ptxfe_node *each; added->kind == PTXFE_NODE_MODULE && (each = ast_first(added));) {
        ast_remove(each);
        if (!(each->flags & NODE_PLACED)) /* it is new, though it has been in a list */
            ast_statement(each)->next = NULL;
        edit_insert(place, each);
    }
    if (at_risk) {
        edit_remove(at_risk);
        edit_insert(place, at_risk);
    }
}

static ptxfe_status require_insertable(ptxfe_module *module, const ptxfe_node *added)
{
    ptxfe_status status = edit_require(module, added, UINT64_MAX, "");
    if (status != PTXFE_OK)
        return status;
    bool is_free = added->kind == PTXFE_NODE_MODULE
                       ? added != &module->root
                       : ast_is_statement(added) && added->flags & NODE_REMOVED;
    return is_free ? PTXFE_OK
                   : edit_fail(module, PTXFE_BAD_ARGUMENT,
                               "only a new or a removed statement can be inserted");
}

static ptxfe_status place_code(ptxfe_module *module, void *context)
{
    const struct placement *placement = context;
    ptxfe_node *added = placement->added;
    ptxfe_status status = require_anchor(module, placement);
    if (status == PTXFE_OK)
        status = require_insertable(module, added);
    if (status != PTXFE_OK)
        return status;
    struct statement *place = place_of(module, placement);
    status = check_place(module, place, added);
    if (status != PTXFE_OK)
        return status;
    ptxfe_node *replaced = placement->side == INSTEAD ? placement->anchor : NULL;
    if (replaced)
        prepare_removal(module, replaced);
    prepare_insertion(module, added, 0);

    ptxfe_node *first = added->kind == PTXFE_NODE_MODULE ? ast_first(added) : added;
    ptxfe_node *pragma = replaced ? pragma_of_load(replaced) : NULL;
    insert(module, place, added);
    if (replaced && first)
        first->flags |= replaced->flags & NODE_BLANK_BEFORE;
    if (replaced)
        remove_with_pragma(replaced, pragma);
    return PTXFE_OK;
}

static ptxfe_status place(ptxfe_module *module, ptxfe_node *anchor, enum side side,
                          ptxfe_node *added)
{
    return edit_run(module, NULL, place_code, &(struct placement){anchor, side, added});
}

ptxfe_status ptxfe_insert_before(ptxfe_module *module, ptxfe_node *statement, ptxfe_node *added)
{
    return place(module, statement, BEFORE, added);
}

ptxfe_status ptxfe_insert_after(ptxfe_module *module, ptxfe_node *statement, ptxfe_node *added)
{
    return place(module, statement, AFTER, added);
}

ptxfe_status ptxfe_replace(ptxfe_module *module, ptxfe_node *statement, ptxfe_node *added)
{
    return place(module, statement, INSTEAD, added);
}

ptxfe_status ptxfe_prepend(ptxfe_module *module, ptxfe_node *container, ptxfe_node *added)
{
    return place(module, container, AT_START, added);
}

ptxfe_status ptxfe_append(ptxfe_module *module, ptxfe_node *container, ptxfe_node *added)
{
    return place(module, container, AT_END, added);
}

ptxfe_status ptxfe_add_global(ptxfe_module *module, ptxfe_node *added)
{
    return place(module, &module->root, AFTER_HEADER, added);
}

/* ---- Moving ---- */

static bool is_on_line_of(const struct statement *place, const ptxfe_node *statement)
{
    const struct statement *end = edit_place_after(ast_statement(statement));
    for (const struct statement *each = ast_statement(statement); each != end; each = each->next)
        if (each == place)
            return true;
    return place == end;
}

static ptxfe_status move_statement(ptxfe_module *module, void *context)
{
    const struct placement *placement = context;
    ptxfe_node *moved = placement->added;
    ptxfe_status status = require_anchor(module, placement);
    if (status == PTXFE_OK)
        status = require_listed(module, moved);
    if (status != PTXFE_OK)
        return status;
    struct statement *place = place_of(module, placement);
    if (is_on_line_of(place, moved) || &place->node == pragma_of_load(moved))
        return PTXFE_OK;
    prepare_removal(module, moved);
    status = check_place(module, place, moved);
    if (status != PTXFE_OK)
        return status;

    const struct statement *end = edit_place_after(ast_statement(moved));
    size_t count = 0;
    for (const struct statement *each = ast_statement(moved); each != end; each = each->next)
        count++;
    prepare_insertion(module, moved, count + 1);
    struct statement *comment = ast_statement(moved)->next;
    remove_with_pragma(moved, pragma_of_load(moved));
    insert(module, place, moved);
    for (struct statement *after = ast_statement(moved)->next, *next; --count; comment = next) {
        next = comment->next;
        edit_remove(&comment->node);
        edit_insert(after, &comment->node);
    }
    return PTXFE_OK;
}

ptxfe_status ptxfe_move_before(ptxfe_module *module, ptxfe_node *statement, ptxfe_node *moved)
{
    return edit_run(module, NULL, move_statement, &(struct placement){statement, BEFORE, moved});
}

ptxfe_status ptxfe_move_after(ptxfe_module *module, ptxfe_node *statement, ptxfe_node *moved)
{
    return edit_run(module, NULL, move_statement, &(struct placement){statement, AFTER, moved});
}

ptxfe_status ptxfe_move_to_end(ptxfe_module *module, ptxfe_node *container, ptxfe_node *moved)
{
    return edit_run(module, NULL, move_statement, &(struct placement){container, AT_END, moved});
}
