#include "bind/update.h"

#include "ast/walk.h"
#include "bind/bind.h"
#include "bind/binder.h"
#include "bind/use_index.h"

#define DECLARING_KINDS                                                                            \
    (KIND_BIT(DECLARATION) | KIND_BIT(LABEL) | KIND_BIT(BRANCH_TARGETS) | KIND_BIT(CALL_TARGETS) | \
     KIND_BIT(CALL_PROTOTYPE))

/* Each new declaration is tried on every unresolved name, so this bounds the cost of one. */
enum { MAX_UNRESOLVED = 64 };

struct update {
    struct binder binder;
    ptxfe_node *changed; /* a statement, or an operand or a part of one */
    bool gives_up;
};

struct binding_state bind_state_of(struct unit *unit)
{
    const ptxfe_module *module = unit->module;
    return (struct binding_state){unit, bind_is_current(unit) && unit_is_attached(unit),
                                  module->scopes &&
                                      module->scopes->complete_revision == module->revision};
}

void bind_keep_current(struct binding_state state)
{
    struct unit *unit = state.unit;
    ptxfe_module *module = unit->module;
    if (!state.was_current)
        return;
    unit->scopes->revision = unit->revision;
    if (state.was_complete && bind_is_current(unit) && module->scopes->has_bound_debug_references)
        module->scopes->complete_revision = module->revision;
}

/* The names of a section that stands in a function mean nothing, which only a whole pass sees. */
static bool is_in_section(const ptxfe_node *statement)
{
    while (statement && statement->kind != PTXFE_NODE_SECTION)
        statement = ast_parent(statement);
    return statement != NULL;
}

static void follow(struct binding_state state, ptxfe_node *changed, void (*work)(void *update))
{
    if (!state.was_current || !state.unit->function || state.unit->reaches_module_scope ||
        is_in_section(changed))
        return;
    struct update update = {binder_for(state.unit), changed, false};
    if (arena_try(&state.unit->module->arena, NULL, work, &update) && !update.gives_up)
        bind_keep_current(state);
}

/* Whether it declares anything in the scope that it stands in. */
static bool declares_outward(const ptxfe_node *statement)
{
    return ast_is_one_of(statement, DECLARING_KINDS);
}

static void mark_changed(void *context, ptxfe_node *name)
{
    const ptxfe_module *module = context;
    if (ast_symbol(name) && is_declaring_name(name))
        ast_symbol(name)->entity->changed_in = module->scopes->passes + 1;
}

void bind_note_declarations_change(const ptxfe_node *statement)
{
    ptxfe_module *module = ast_module_of(statement);
    if (statement->kind == PTXFE_NODE_FUNCTION)
        mark_changed(module, ast_name_in(statement));
    else if (statement->kind == PTXFE_NODE_DECLARATION && !ast_unit_of(statement)->function)
        AST_FOR_FIELD (declarator, statement, PTXFE_FIELD_DECLARATORS)
            mark_changed(module, ast_name_in(declarator));
}

/* ---- Insertion ---- */

static void find_conflict(void *context, ptxfe_node *name)
{
    struct update *update = context;
    const ptxfe_node *statement = update->changed;
    if (!is_declaring_name(name))
        return;
    const ptxfe_node *owner = ast_owner(name);
    if (owner->kind == PTXFE_NODE_RANGE)
        update->gives_up |= declares_outward(statement) || owner->field == PTXFE_FIELD_TARGETS;
    else if (declares_outward(statement))
        update->gives_up |= lookup_name(statement, ast_atom(name), DECLARED_ANYWHERE, NULL) ||
                            scopes_have_inner(update->binder.scopes, ast_atom(name), false);
}

/* A new name changes what no other name means, as long as nothing else near it has that name. */
static void bind_inserted(void *context)
{
    struct update *update = context;
    struct scopes *scopes = update->binder.scopes;
    bool declares = declares_outward(update->changed);
    if (declares || update->changed->kind == PTXFE_NODE_BLOCK)
        ast_visit(update->changed, KIND_BIT(NAME), find_conflict, update);
    update->gives_up |=
        declares && (scopes->is_irregular || scopes->unresolved.count > MAX_UNRESOLVED);
    if (update->gives_up)
        return;
    size_t first_unresolved = declares ? 0 : scopes->unresolved.count;
    bind_statement(&update->binder, update->changed);
    bind_unresolved(&update->binder, first_unresolved);
}

static bool is_new_to_module(const ptxfe_module *module, const ptxfe_node *owner)
{
    const ptxfe_node *name = ast_field(owner, PTXFE_FIELD_NAME);
    return name && name->kind == PTXFE_NODE_NAME && !isa_find_special(ast_text(name)) &&
           !declared_in(&module->root, ast_atom(name));
}

/* Whether a statement only adds a function or a variable to a module scope that is in order. */
static bool is_plain_addition(const ptxfe_module *module, const ptxfe_node *statement)
{
    const struct scopes *top = module->top.scopes;
    if (ast_container(statement) != &module->root || top->is_irregular || top->unresolved.count ||
        module->scopes->has_reaching_body)
        return false;
    if (statement->kind == PTXFE_NODE_FUNCTION)
        return !ast_function_unit_of(statement)->reaches_module_scope &&
               is_new_to_module(module, statement);
    if (statement->kind != PTXFE_NODE_DECLARATION)
        return ast_is_one_of(statement, AST_COMMENT_KINDS);
    struct nodes declarators = ast_field_list(statement, PTXFE_FIELD_DECLARATORS);
    return declarators.count == 1 && is_new_to_module(module, nodes_at(declarators, 0));
}

static void bind_added(void *context)
{
    struct update *update = context;
    bind_statement(&update->binder, update->changed);
}

/* Each function catches up with the new name when it is next asked about. */
static void follow_addition(ptxfe_module *module, ptxfe_node *statement)
{
    struct update update = {binder_for(&module->top), statement, false};
    if (!arena_try(&module->arena, NULL, bind_added, &update))
        return;
    module->top.scopes->revision = module->top.revision;
    module->scopes->added_until = (uint32_t)module->top.scopes->symbols.count;
    module->scopes->validated_pass = 0;
}

void bind_follow_insertion(struct binding_state state, ptxfe_node *statement)
{
    ptxfe_module *module = state.unit->module;
    if (state.was_current && state.unit == &module->top && is_plain_addition(module, statement))
        follow_addition(module, statement);
    else
        follow(state, statement, bind_inserted);
}

void bind_follow_change(struct binding_state state, ptxfe_node *statement)
{
    if (!declares_outward(statement))
        follow(state, statement, bind_inserted);
}

static void bind_overwritten(void *context)
{
    struct update *update = context;
    size_t first_unresolved = update->binder.scopes->unresolved.count;
    bind_part(&update->binder, ast_statement_of(update->changed), update->changed);
    bind_unresolved(&update->binder, first_unresolved);
}

/* A mnemonic decides which operands may name a later label. */
void bind_follow_overwrite(struct binding_state state, ptxfe_node *part)
{
    ptxfe_node *statement = ast_statement_of(part);
    if (statement->kind == PTXFE_NODE_INSTRUCTION && part->kind != PTXFE_NODE_MNEMONIC)
        follow(state, part, bind_overwritten);
    else
        bind_follow_change(state, statement);
}

/* ---- Removal ---- */

static void orphan_uses(struct scopes *scopes, const ptxfe_symbol *symbol)
{
    struct name_list uses = {0};
    uses_in_unit(scopes->unit, symbol, &uses);
    for (size_t i = 0; i < uses.names.count; i++) {
        ast_unbind(uses.names.items[i]);
        VECTOR_PUSH(scopes->unit->arena, &scopes->unresolved, uses.names.items[i]);
    }
    VECTOR_RELEASE(&uses.names);
}

static void undeclare(void *context, ptxfe_node *name)
{
    struct update *update = context;
    struct scopes *scopes = update->binder.scopes;
    ptxfe_symbol *symbol = ast_symbol(name);
    if (update->gives_up || !symbol || !is_declaring_name(name))
        return;
    update->gives_up =
        scopes->is_irregular || (symbol->entity->is_range && declares_outward(update->changed));
    if (update->gives_up)
        return;
    scopes_remove(scopes, symbol);
    if (declares_outward(update->changed))
        orphan_uses(scopes, symbol);
}

static void unbind_removed(void *context)
{
    struct update *update = context;
    size_t first_unresolved = update->binder.scopes->unresolved.count;
    if (declares_outward(update->changed) || update->changed->kind == PTXFE_NODE_BLOCK)
        ast_visit(update->changed, KIND_BIT(NAME), undeclare, update);
    if (!update->gives_up)
        bind_unresolved(&update->binder, first_unresolved);
}

void bind_follow_removal(struct binding_state state, ptxfe_node *statement)
{
    follow(state, statement, unbind_removed);
}
