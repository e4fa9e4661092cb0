/* The public questions about names and symbols. */
#include "bind/bind.h"
#include "bind/lookup.h"

#include <string.h>

ptxfe_status ptxfe_bind(ptxfe_module *module)
{
    return bind_try(module, NULL);
}

/* A name that has left the tree still means what it did, as long as that symbol is alive. */
static ptxfe_status resolve_detached(const ptxfe_module *module, const ptxfe_node *name)
{
    if (ast_module_of(name) != module)
        return PTXFE_BAD_ARGUMENT;
    return ast_symbol(name) ? bind_try_symbol(ast_symbol(name)) : PTXFE_STALE;
}

ptxfe_status ptxfe_resolve(const ptxfe_module *module, const ptxfe_node *node,
                           ptxfe_symbol **symbol)
{
    *symbol = NULL;
    const ptxfe_node *name = node ? ast_name_in(node) : NULL;
    if (!name || name->kind != PTXFE_NODE_NAME)
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = bind_try_at(module, name);
    if (status == PTXFE_BAD_ARGUMENT)
        status = resolve_detached(module, name);
    if (status != PTXFE_OK)
        return status;
    if (!ast_symbol(name) || names_a(name, ENTITY_UNTYPED))
        return PTXFE_INVALID;
    *symbol = ast_symbol(name);
    return PTXFE_OK;
}

ptxfe_symbol *ptxfe_symbol_of(const ptxfe_node *node)
{
    ptxfe_symbol *symbol = NULL;
    if (node)
        ptxfe_resolve(ast_module_of(node), node, &symbol);
    return symbol;
}

struct name_question {
    const ptxfe_node *place;
    const char *text;
    ptxfe_symbol *found;
};

static void look_up(void *context)
{
    struct name_question *question = context;
    const ptxfe_node *place = question->place;
    ptxfe_module *module = ast_module_of(place);
    struct atom *name = atom_intern(&module->atoms, question->text, strlen(question->text));
    if (ast_unit_of(place) == &module->debug) {
        question->found = find_debug_label(module, name);
        return;
    }
    question->found = lookup_name(place, name, DECLARED_BEFORE, NULL);
    if (question->found)
        return;
    ptxfe_symbol *later = lookup_name(place, name, DECLARED_ANYWHERE, NULL);
    question->found = later && later->entity->kind == ENTITY_LABEL ? later : NULL;
}

ptxfe_status ptxfe_lookup(ptxfe_module *module, const ptxfe_node *place, const char *name,
                          ptxfe_symbol **symbol)
{
    *symbol = NULL;
    ptxfe_status status = name ? bind_try_at(module, place) : PTXFE_BAD_ARGUMENT;
    if (status != PTXFE_OK)
        return status;
    const ptxfe_node *body = ast_body(place);
    struct name_question question = {body ? &body->list->head.node : ast_statement_of(place), name,
                                     NULL};
    if (!arena_try(&module->arena, NULL, look_up, &question))
        return PTXFE_OUT_OF_MEMORY;
    if (!question.found || question.found->entity->kind == ENTITY_UNTYPED)
        return PTXFE_INVALID;
    *symbol = question.found;
    return PTXFE_OK;
}

bool ptxfe_symbol_is_alive(const ptxfe_symbol *symbol)
{
    return symbol && bind_try_symbol(symbol) == PTXFE_OK;
}

static ptxfe_symbol_kind public_kind(const struct entity *entity)
{
    if (entity->kind == ENTITY_UNTYPED)
        return PTXFE_SYMBOL_VARIABLE;
    return entity->kind == ENTITY_LABEL_RANGE ? PTXFE_SYMBOL_LABEL : entity->kind;
}

ptxfe_symbol_info ptxfe_symbol_info_of(const ptxfe_symbol *symbol)
{
    if (!symbol)
        return (ptxfe_symbol_info){0};
    if (!ptxfe_symbol_is_alive(symbol))
        return (ptxfe_symbol_info){.kind = PTXFE_SYMBOL_DEAD, .name = symbol->name->text};
    const struct entity *entity = symbol->entity;
    return (ptxfe_symbol_info){.kind = public_kind(entity),
                               .name = symbol->name->text,
                               .declaration = entity_declaration(entity),
                               .space = entity->space ? word_name(entity->space) : NULL,
                               .type = entity->type ? word_name(entity->type) : NULL,
                               .vector = entity->vector,
                               .size = entity->size,
                               .align = entity->align,
                               .is_parameter = entity->parameter != NOT_A_PARAMETER};
}

ptxfe_status ptxfe_symbol_place(const ptxfe_symbol *symbol, ptxfe_node **function, size_t *number)
{
    ptxfe_status status = symbol ? bind_try_symbol(symbol) : PTXFE_BAD_ARGUMENT;
    if (status != PTXFE_OK)
        return status;
    const struct unit *unit = symbol_unit(symbol);
    const ptxfe_module *module = unit->module;
    *function = unit->function;
    *number = symbol->number + (unit == &module->debug ? module->top.scopes->symbols.count : 0);
    return PTXFE_OK;
}

ptxfe_module *ptxfe_symbol_module(const ptxfe_symbol *symbol)
{
    return symbol ? symbol_unit(symbol)->module : NULL;
}

ptxfe_symbol *ptxfe_symbol_range(const ptxfe_symbol *symbol)
{
    return ptxfe_symbol_is_alive(symbol) && symbol->entity->is_range
               ? ast_symbol(symbol->entity->name)
               : NULL;
}

static void list_symbols(const struct scopes *scopes, ptxfe_symbol **symbols, size_t capacity,
                         size_t *count)
{
    for (size_t i = 0; i < scopes->symbols.count && *count + i < capacity; i++)
        symbols[*count + i] = scopes->symbols.items[i];
    *count += scopes->symbols.count;
}

ptxfe_status ptxfe_symbols_of(const ptxfe_module *module, const ptxfe_node *function,
                              ptxfe_symbol **symbols, size_t capacity, size_t *count)
{
    if (function && !ast_is_definition(function))
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = function ? bind_try_at(module, function) : bind_try(module, NULL);
    if (status != PTXFE_OK)
        return status;
    *count = 0;
    list_symbols(function ? ast_function_unit_of(function)->scopes : module->top.scopes, symbols,
                 capacity, count);
    if (!function)
        list_symbols(module->debug.scopes, symbols, capacity, count);
    return PTXFE_OK;
}

ptxfe_symbol *ptxfe_symbol_at(const ptxfe_module *module, const ptxfe_node *function, size_t number)
{
    size_t count = 0;
    if (ptxfe_symbols_of(module, function, NULL, 0, &count) != PTXFE_OK || number >= count)
        return NULL;
    const struct scopes *own =
        function ? ast_function_unit_of(function)->scopes : module->top.scopes;
    return number < own->symbols.count
               ? own->symbols.items[number]
               : module->debug.scopes->symbols.items[number - own->symbols.count];
}
