#include "bind/debug.h"

#include "ast/order.h"
#include "ast/packed_data.h"
#include "ast/walk.h"
#include "bind/bind.h"
#include "bind/binder.h"
#include "bind/use_index.h"

static void list_reference(void *context, ptxfe_node *name)
{
    ptxfe_module *module = context;
    VECTOR_PUSH(&module->arena, &module->scopes->debug_references, name);
    note_debug_name(module, ast_atom(name));
}

static void declare_section(struct binder *binder, const ptxfe_node *section)
{
    AST_FOR_BUILT_STATEMENTS (statement, ast_body(section)) {
        if (statement->kind == PTXFE_NODE_LABEL)
            declare_label(binder, ENTITY_LABEL, statement, &binder->module->root);
        else if (!ast_is_one_of(statement, KIND_BIT(DATA) | KIND_BIT(DWARF)))
            bind_forget_names(statement); /* code means nothing here */
        else
            ast_visit(statement, KIND_BIT(NAME), list_reference, binder->module);
    }
}

void declare_debug_labels(ptxfe_module *module)
{
    struct binder binder = binder_start_pass(&module->debug);
    binder.all->debug_references.count = 0;
    binder.all->has_bound_debug_references = false;
    pointer_map_release(&binder.all->debug_names);
    AST_FOR_STATEMENTS (statement, &module->root) {
        if (statement->kind == PTXFE_NODE_SECTION)
            declare_section(&binder, statement);
        else if (statement->kind == PTXFE_NODE_DWARF)
            ast_visit(statement, KIND_BIT(NAME), list_reference, module);
    }
    binder_finish_pass(&binder);
}

/* For each name in debug data, the last symbol that any function declares by it. */
struct local_symbols {
    ptxfe_module *module;
    struct pointer_map numbers; /* by name, from 1 */
    VECTOR(ptxfe_symbol *) symbols;
};

static void offer_local(struct local_symbols *locals, ptxfe_symbol *symbol)
{
    struct arena *arena = &locals->module->arena;
    uint32_t *number = pointer_map_at(arena, &locals->numbers, symbol->name);
    if (!*number) {
        VECTOR_PUSH(arena, &locals->symbols, symbol);
        *number = (uint32_t)locals->symbols.count;
    } else if (ast_node_is_before(locals->symbols.items[*number - 1]->entity->name,
                                  symbol->entity->name)) {
        locals->symbols.items[*number - 1] = symbol;
    }
}

static void offer_locals(struct local_symbols *locals, const struct scopes *scopes)
{
    for (size_t i = 0; i < scopes->symbols.count; i++) {
        ptxfe_symbol *symbol = scopes->symbols.items[i];
        if (!symbol->is_member && !symbol->entity->is_range && symbol->entity->scope &&
            is_named_by_debug_data(locals->module, symbol->name))
            offer_local(locals, symbol);
    }
}

static ptxfe_symbol *meaning_of(const struct local_symbols *locals, const struct atom *name)
{
    const ptxfe_module *module = locals->module;
    ptxfe_symbol *symbol = find_debug_label(module, name);
    if (!symbol)
        symbol = scopes_find(module->top.scopes, &module->root, name, false);
    uint32_t number = symbol ? 0 : pointer_map_find(&locals->numbers, name);
    ASSUME(number <= locals->symbols.count && (!number || locals->symbols.items));
    return number ? locals->symbols.items[number - 1] : symbol;
}

void bind_debug_references(ptxfe_module *module)
{
    struct module_scopes *all = module->scopes;
    struct local_symbols locals = {.module = module};
    if (all->debug_references.count && !module->loader) /* an outline's locals do not last */
        AST_FOR_STATEMENTS (statement, &module->root)
            if (ast_is_definition(statement))
                offer_locals(&locals, ast_function_unit_of(statement)->scopes);
    for (size_t i = 0; i < all->debug_references.count; i++) {
        ptxfe_node *name = all->debug_references.items[i];
        ptxfe_symbol *symbol = meaning_of(&locals, ast_atom(name));
        if (symbol)
            ast_bind(name, symbol);
        else
            ast_unbind(name);
    }
    pointer_map_release(&locals.numbers);
    VECTOR_RELEASE(&locals.symbols);
    use_index_release(module->debug.scopes);
    all->has_bound_debug_references = true;
}
