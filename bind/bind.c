#include "bind/bind.h"

#include "ast/header.h"
#include "ast/walk.h"
#include "bind/binder.h"
#include "bind/debug.h"
#include "bind/use_index.h"

#include <string.h>

/* ---- Module scope ---- */

static bool is_bound(const struct unit *unit)
{
    return unit->scopes && unit->scopes->revision == unit->revision;
}

static void note_alias(struct binder *binder, ptxfe_node *alias)
{
    struct module_scopes *all = binder->all;
    const ptxfe_symbol *function =
        declared_in(&binder->module->root, ast_atom(ast_child(alias, 0)));
    if (!function || pointer_map_find(&all->alias_numbers, function))
        return;
    VECTOR_PUSH(&binder->module->arena, &all->aliases, alias);
    *pointer_map_at(&binder->module->arena, &all->alias_numbers, function) =
        (uint32_t)all->aliases.count;
}

/* A prototype or an .alias in a body holds for the rest of the module. */
static void declare_from_body(void *binder, ptxfe_node *statement)
{
    ((struct binder *)binder)->all->has_reaching_body = true;
    if (statement->kind == PTXFE_NODE_FUNCTION)
        declare_function(binder, statement);
    else
        note_alias(binder, statement);
}

static bool is_before_ptx_1_4(const ptxfe_node *version)
{
    unsigned number = ast_read_version(ast_text(ast_child(version, 0)));
    return number && number < ISA_VERSION(1, 4);
}

static void bind_top(ptxfe_module *module)
{
    struct binder binder = binder_start_pass(&module->top);
    struct module_scopes *all = binder.all;
    all->has_old_kernel_parameters = all->has_bound_debug_references = false;
    all->has_reaching_body = false;
    all->added_until = 0;
    all->aliases.count = 0;
    pointer_map_release(&all->alias_numbers);
    AST_FOR_STATEMENTS (statement, &module->root) {
        bind_statement(&binder, statement);
        if (statement->kind == PTXFE_NODE_VERSION)
            all->has_old_kernel_parameters = is_before_ptx_1_4(statement);
        else if (statement->kind == PTXFE_NODE_ALIAS)
            note_alias(&binder, statement);
        else if (ast_is_definition(statement) &&
                 ast_function_unit_of(statement)->reaches_module_scope)
            ast_visit(ast_body(statement), KIND_BIT(FUNCTION) | KIND_BIT(ALIAS), declare_from_body,
                      &binder);
    }
    binder_finish_pass(&binder);
}

void bind_module_scope(ptxfe_module *module)
{
    if (!is_bound(&module->debug))
        declare_debug_labels(module);
    if (!is_bound(&module->top))
        bind_top(module);
}

const ptxfe_node *bind_alias_of(const ptxfe_symbol *function)
{
    const struct module_scopes *all = symbol_unit(function)->module->scopes;
    uint32_t number = pointer_map_find(&all->alias_numbers, function);
    return number ? all->aliases.items[number - 1] : NULL;
}

/* ---- Functions ---- */

/* A call through a table is judged by the function that the table starts with. */
static bool may_lead_to_function(const struct entity *entity)
{
    return entity->kind == ENTITY_VARIABLE && entity->is_array &&
           (entity->type == WORD_U64 || entity->type == WORD_U32 || entity->type == WORD_U8) &&
           ast_field(entity_declarator(entity), PTXFE_FIELD_INITIALIZER);
}

static bool is_unchanged(const struct scopes *scopes, ptxfe_symbol *import)
{
    const struct unit *unit = scopes->unit;
    const struct entity *entity = import->entity;
    if (entity->changed_in > scopes->module_pass)
        return false;
    return find_debug_label(unit->module, import->name) == import ||
           (!may_lead_to_function(entity) &&
            lookup_name(&ast_body(unit->function)->list->head.node, import->name, DECLARED_BEFORE,
                        NULL) == import);
}

/* A jump to a later label finds first a symbol of the module that has the same name. */
static bool hides_module_symbol(const struct scopes *scopes)
{
    for (size_t i = 0; i < scopes->symbols.count; i++) {
        const ptxfe_symbol *symbol = scopes->symbols.items[i];
        if (!symbol->is_member && declared_in(&scopes->unit->module->root, symbol->name))
            return true;
    }
    return false;
}

/* Whether a function that has not been edited means the same under the present module scope. */
static bool has_same_imports(const struct scopes *scopes)
{
    const struct unit *unit = scopes->unit;
    if (scopes->unresolved.count || scopes->is_irregular || unit->reaches_module_scope ||
        scopes->has_old_kernel_parameters != unit->module->scopes->has_old_kernel_parameters)
        return false;
    for (size_t i = 0; i < scopes->imports.capacity; i++) {
        ptxfe_symbol *import = (ptxfe_symbol *)scopes->imports.slots[i].key;
        if (import && !is_unchanged(scopes, import))
            return false;
    }
    return !hides_module_symbol(scopes);
}

/* The same where module scope has only gained symbols, all with new names. */
static bool ignores_additions(struct scopes *scopes)
{
    const struct scopes *top = scopes->unit->module->top.scopes;
    if (scopes->unresolved.count || scopes->is_irregular)
        return false;
    if (top->symbols.count - scopes->module_symbol_count > scopes->symbols.count)
        return !hides_module_symbol(scopes);
    for (size_t i = scopes->module_symbol_count; i < top->symbols.count; i++) {
        const struct atom *name = top->symbols.items[i]->name;
        if (scopes_find(scopes, scopes_outermost(scopes), name, false) ||
            scopes_have_inner(scopes, name, false))
            return false;
    }
    return true;
}

static void bind_body(struct unit *unit)
{
    struct binder binder = binder_start_pass(unit);
    binder.scopes->has_old_kernel_parameters = binder.all->has_old_kernel_parameters;
    declare_parameters(&binder, unit->function, binder.outermost);
    AST_FOR_STATEMENTS (statement, binder.outermost)
        bind_statement(&binder, statement);
    binder_finish_pass(&binder);
}

bool bind_is_current(const struct unit *unit)
{
    const struct unit *top = &unit->module->top;
    return is_bound(top) && is_bound(unit) &&
           (!unit->function ||
            (unit->scopes->module_pass == top->scopes->pass &&
             unit->scopes->module_symbol_count >= unit->module->scopes->added_until));
}

static void bind_function(struct unit *unit)
{
    if (bind_is_current(unit))
        return;
    const struct scopes *top = unit->module->top.scopes;
    if (!is_bound(unit) ||
        !(unit->scopes->module_pass == top->pass ? ignores_additions(unit->scopes)
                                                 : has_same_imports(unit->scopes)))
        bind_body(unit);
    unit->scopes->module_pass = top->pass;
    unit->scopes->module_symbol_count = (uint32_t)top->symbols.count;
}

void bind_unit(struct unit *unit)
{
    bind_module_scope(unit->module);
    if (unit->function)
        bind_function(unit);
    else if (unit == &unit->module->debug)
        bind_everything(unit->module);
}

void bind_everything(ptxfe_module *module)
{
    struct module_scopes *all = module_scopes_of(module);
    if (all->complete_revision == module->revision)
        return;
    bind_module_scope(module);
    if (all->validated_pass != module->top.scopes->pass) {
        AST_FOR_STATEMENTS (statement, &module->root)
            if (ast_is_definition(statement))
                bind_function(ast_function_unit_of(statement));
        all->validated_pass = module->top.scopes->pass;
    }
    for (struct unit *unit = module->unchecked; unit; unit = unit->next_unchecked)
        if (unit->function && unit_is_attached(unit))
            bind_function(unit);
    if (!all->has_bound_debug_references)
        bind_debug_references(module);
    all->complete_revision = module->revision;
}

void bind_drop_indexes(struct unit *unit)
{
    pointer_map_release(&unit->ordinals);
    if (!unit->scopes)
        return;
    use_index_release(unit->scopes);
    pointer_map_release(&unit->scopes->inner_names);
    unit->scopes->knows_inner_names = false;
}

/* ---- With a status ---- */

static void bind_unit_work(void *unit)
{
    bind_unit(unit);
}

/* Starting an arena_try writes to the module, which threads that share it must not do. */
ptxfe_status bind_try(const ptxfe_module *module, struct unit *unit)
{
    ptxfe_module *bound = (ptxfe_module *)module;
    ASSUME(module);
    if (!unit)
        unit = &bound->debug;
    bool is_complete = module->scopes && module->scopes->complete_revision == module->revision;
    if (is_complete || (unit != &module->debug && bind_is_current(unit)))
        return PTXFE_OK;
    return arena_try(&bound->arena, NULL, bind_unit_work, unit) ? PTXFE_OK : PTXFE_OUT_OF_MEMORY;
}

ptxfe_status bind_try_at(const ptxfe_module *module, const ptxfe_node *node)
{
    if (!node || !ast_is_within(node, &module->root))
        return PTXFE_BAD_ARGUMENT;
    bool is_debug_data = ast_statement_of(node)->kind == PTXFE_NODE_DWARF;
    return bind_try(module, is_debug_data ? NULL : ast_function_unit_of(node));
}

ptxfe_status bind_try_symbol(const ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    const struct unit *bound = symbol_bound_unit(symbol);
    if (entity->kind == ENTITY_SPECIAL ||
        (bound && unit_is_attached(bound) && bind_is_current(bound)))
        return PTXFE_OK;
    ptxfe_module *module = ast_module_of(entity->name);
    /* Module scope comes first, as it may find another declaration for the symbol. */
    ptxfe_status status = bind_try(module, &module->top);
    if (status != PTXFE_OK)
        return status;
    if (!ast_is_within(entity->name, &module->root))
        return PTXFE_STALE;
    struct unit *unit = symbol_unit(symbol);
    status = unit->function ? bind_try(module, unit) : PTXFE_OK;
    return status == PTXFE_OK && !scopes_have(unit->scopes, symbol) ? PTXFE_STALE : status;
}
