#include "analysis/callees.h"

#include "ast/form.h"
#include "ast/walk.h"
#include "bind/bind.h"

static bool is_new(struct callees *callees, const void *key)
{
    uint32_t *caller = pointer_map_at(callees->arena, &callees->seen, key);
    bool was_seen = *caller == callees->caller;
    *caller = callees->caller;
    return !was_seen;
}

/* An undeclared name counts, as some compilers call a function before they declare it. */
static void add_name(void *context, ptxfe_node *name)
{
    struct callees *callees = context;
    if ((!ast_symbol(name) || names_a(name, ENTITY_FUNCTION)) && is_new(callees, ast_atom(name)))
        VECTOR_PUSH(callees->arena, &callees->names, ast_atom(name));
}

void callees_clear(struct callees *callees)
{
    callees->names.count = 0;
    callees->has_unknown = false;
    callees->caller++;
}

bool callees_start(struct callees *callees, const ptxfe_node *function)
{
    callees_clear(callees);
    const ptxfe_node *name = ast_name_in(function);
    const ptxfe_node *alias =
        names_a(name, ENTITY_FUNCTION) ? bind_alias_of(ast_symbol(name)) : NULL;
    if (alias)
        add_name(callees, ast_field(alias, PTXFE_FIELD_ALIASEE));
    return alias != NULL;
}

const ptxfe_node *list_named_by(const ptxfe_node *operand)
{
    if (names_a(operand, ENTITY_CALL_TARGETS))
        return entity_declaration(entity_of(operand));
    if (names_a(operand, ENTITY_VARIABLE))
        return ast_field(entity_declarator(entity_of(operand)), PTXFE_FIELD_INITIALIZER);
    return NULL;
}

const ptxfe_node *call_targets_operand(const ptxfe_node *call)
{
    return ast_operand(call, "prototype");
}

void callees_add_list(struct callees *callees, const ptxfe_node *list)
{
    if (is_new(callees, list))
        ast_visit(list, KIND_BIT(NAME), add_name, callees);
}

void callees_add_call(struct callees *callees, const ptxfe_node *call)
{
    const struct isa_variant *variant = ast_variant(call);
    const ptxfe_node *targets = call_targets_operand(call);
    if (targets && list_named_by(targets))
        callees_add_list(callees, list_named_by(targets));
    else if (targets || !variant->form)
        callees->has_unknown = true;
    else
        ast_visit(ast_operand(call, "callee"), KIND_BIT(NAME), add_name, callees);
}
