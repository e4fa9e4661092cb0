/* Code that moves keeps its symbols, and may not go where a name would mean something else. */
#include "ast/order.h"
#include "ast/walk.h"
#include "bind/bind.h"
#include "bind/clash.h"
#include "bind/lookup.h"
#include "edit/edit.h"

struct meaning_check {
    ptxfe_module *module;
    const ptxfe_node *code, *place;
    bool is_into_section; /* where code means nothing */
    ptxfe_status status;
};

static bool is_same_symbol(const ptxfe_symbol *a, const ptxfe_symbol *b)
{
    return a->entity == b->entity && a->name == b->name;
}

/* Where a declaration has been replaced, every use means the new one, and so may this one. */
static bool has_been_replaced(const ptxfe_symbol *symbol, const ptxfe_node *place)
{
    const struct entity *entity = symbol->entity;
    return entity->name && !ast_is_attached(entity->name) &&
           (!entity->is_local ||
            (entity->scope && entity->scope->list->unit == ast_unit_of(place)));
}

/* Code that is in no list has no order to ask about. */
static bool may_be_forward_jump(const ptxfe_node *name, const struct entity *entity)
{
    return entity->kind == ENTITY_LABEL &&
           (!ast_is_attached(name) || ast_node_is_before(name, entity->name));
}

/* What the code declares itself wins, but for a label that comes after its use. */
static void check_use(struct meaning_check *check, const ptxfe_node *name,
                      const ptxfe_symbol *meant)
{
    const struct entity *entity = meant->entity;
    bool is_own = entity->name && ast_is_within(entity->name, check->code);
    if (check->is_into_section || (is_own && !may_be_forward_jump(name, entity)))
        return;
    bind_unit(ast_unit_of(check->place));
    const ptxfe_symbol *found = lookup_name(check->place, meant->name, DECLARED_BEFORE, NULL);
    if (!found && !is_own)
        found = lookup_name(check->place, meant->name, DECLARED_ANYWHERE, NULL);
    if (found && !is_same_symbol(found, meant) && !has_been_replaced(meant, check->place))
        check->status = edit_fail(
            check->module, PTXFE_INVALID,
            "'%.80s' means something else there; rename it, or copy the code with a map of symbols",
            meant->name->text);
}

/* A jump ahead, in a function that does not see the symbol yet, would find it before its label. */
static bool hides_a_label(const ptxfe_node *place, const ptxfe_symbol *symbol)
{
    ptxfe_module *module = ast_module_of(place);
    while (ast_container(place) != &module->root)
        place = ast_statement_of(ast_container(place));
    for (const ptxfe_node *function = place->kind ? place : NULL; function;
         function = ast_next(function)) {
        if (!ast_is_definition(function))
            continue;
        const ptxfe_node *body = ast_body(function);
        bind_unit(body->list->unit);
        const ptxfe_symbol *own = declared_in(body, symbol->name);
        bool has_label = own ? own != symbol && !entity_is_data(own->entity)
                             : bind_find_inner_label(body, symbol) != NULL;
        if (has_label && lookup_name(function, symbol->name, DECLARED_BEFORE, NULL) != symbol)
            return true;
    }
    return false;
}

static bool hides_another(const ptxfe_node *place, const ptxfe_symbol *symbol)
{
    const ptxfe_node *scope = ast_container(place);
    if (!scope->list->depth || symbol->entity->kind == ENTITY_FUNCTION)
        return hides_a_label(place, symbol);
    bind_unit(scope->list->unit);
    return bind_find_hidden(scope, symbol) || bind_find_inner_label(scope, symbol);
}

/* The uses that a declaration leaves behind, or above, would come to mean what it hides now. */
static bool uncovers_another(const ptxfe_node *statement, const ptxfe_symbol *symbol)
{
    for (const ptxfe_node *scope = ast_container(statement); (scope = outer_scope(scope));)
        if (bind_find_hidden(scope, symbol))
            return true;
    return isa_find_special(symbol->name->text) ||
           range_holding(ast_container(statement), symbol->name);
}

static void check_declaration(struct meaning_check *check, const ptxfe_node *name)
{
    const ptxfe_symbol *symbol = ast_symbol(name);
    const ptxfe_node *statement = ast_statement_of(name);
    bool is_outermost = statement == check->code || ast_container(statement) == check->code;
    bool is_function = symbol->entity->kind == ENTITY_FUNCTION; /* always of module scope */
    if (!is_function && (!is_outermost || check->code->kind == PTXFE_NODE_BLOCK ||
                         !symbol->entity->scope || statement->kind == PTXFE_NODE_FUNCTION))
        return;
    if ((!check->is_into_section && hides_another(check->place, symbol)) ||
        (!is_function && ast_is_attached(name) && uncovers_another(statement, symbol)))
        check->status = edit_fail(check->module, PTXFE_INVALID,
                                  "moving the declaration of '%.80s' would change what that name "
                                  "means in other code; rename it first",
                                  symbol->name->text);
}

static void check_name(void *context, ptxfe_node *name)
{
    struct meaning_check *check = context;
    const ptxfe_symbol *symbol = ast_symbol(name);
    const uint64_t debug_data = KIND_BIT(LOC) | KIND_BIT(DATA) | KIND_BIT(DWARF);
    if (!symbol || check->status != PTXFE_OK || ast_is_one_of(ast_statement_of(name), debug_data))
        return;
    if (!is_declaring_name(name)) {
        check_use(check, name, symbol);
    } else if (symbol->entity->kind != ENTITY_LABEL_RANGE) {
        check_declaration(check, name);
    } else {
        const struct label_list *list = symbol->entity->range;
        for (size_t i = 0; i < list->labels.count && check->status == PTXFE_OK; i++)
            check_use(check, name, list->labels.items[i]);
    }
}

ptxfe_status edit_check_meanings(ptxfe_module *module, const ptxfe_node *code,
                                 const struct statement *place)
{
    const struct unit *unit = place->container->list->unit;
    struct meaning_check check = {module, code, &place->node, unit == &module->debug, PTXFE_OK};
    if (unit_is_attached(unit) && ast_module_of(code) == module)
        ast_visit(code, KIND_BIT(NAME), check_name, &check);
    return check.status;
}
