/* The names in a copy. All that the callee declares gets a new name, so no scope matters. */
#include "ast/order.h"
#include "ast/walk.h"
#include "bind/lookup.h"
#include "transform/inline/inliner.h"

struct renamer {
    struct inliner *inliner;
    struct copy *copy;
};

/* The names that have been derived from one. Each root uses the same ones again, which keeps the
 * module's table of names small. */
struct name_pool {
    VECTOR(struct atom *) names;
    const struct function *root;
    size_t used; /* by that root */
};

struct atom *local_name(struct inliner *inliner, const struct atom *pattern, bool is_prefix)
{
    struct plan *plan = &inliner->plan;
    uint32_t *number = pointer_map_at(&plan->scratch, &inliner->pool_numbers[is_prefix], pattern);
    if (!*number) {
        VECTOR_PUSH(&plan->scratch, &inliner->pools, (struct name_pool){0});
        *number = (uint32_t)inliner->pools.count;
    }
    ASSUME(inliner->pools.items);
    struct name_pool *pool = &inliner->pools.items[*number - 1];
    if (pool->root != inliner->root)
        pool->used = 0;
    pool->root = inliner->root;
    if (pool->used == pool->names.count)
        VECTOR_PUSH(&plan->scratch, &pool->names,
                    edit_derived_name(plan->module, pattern->text, is_prefix));
    return pool->names.items[pool->used++];
}

static struct atom **new_names(struct inliner *inliner, const struct function *function)
{
    return arena_calloc(&inliner->plan.scratch, function->scopes->symbols.count,
                        sizeof(struct atom *));
}

/* A function that is not recursive runs once at a time, so its copies in one root can share their
 * .local variables. The root's frame then grows with its callees, and not with its calls. */
void start_names(struct inliner *inliner, struct copy *copy)
{
    struct function *function = copy->function;
    copy->names = new_names(inliner, function);
    copy->declares_statics = !function->static_names;
    copy->declares_locals = function->latest_root != inliner->root;
    if (copy->declares_statics)
        function->static_names = new_names(inliner, function);
    if (copy->declares_locals)
        function->local_names = new_names(inliner, function);
    function->latest_root = inliner->root;
    for (size_t i = 0; i < function->formal_count; i++)
        if (function->formals[i].symbol && function->formals[i].shape.space == WORD_PARAM)
            copy->names[function->formals[i].symbol->number] = copy->stores[i];
}

static struct atom *name_in_copy(const struct renamer *renamer, const ptxfe_symbol *symbol)
{
    ptxfe_module *module = renamer->inliner->plan.module;
    const struct function *function = renamer->copy->function;
    const struct entity *entity = symbol->entity;
    struct atom **names = is_static(entity)             ? function->static_names
                          : entity->space == WORD_LOCAL ? function->local_names
                                                        : renamer->copy->names;
    struct atom **name = &names[symbol->number];
    if (*name)
        return *name;
    if (symbol->is_member)
        *name = member_name(module, name_in_copy(renamer, ast_symbol(entity->name)),
                            split_name(symbol->name).index, true);
    else if (is_static(entity))
        *name = edit_derived_name(module, symbol->name->text, entity->is_range);
    else
        *name = local_name(renamer->inliner, symbol->name, entity->is_range);
    return *name;
}

/* What the root declares must not hide a name of the module that the copy uses. */
static void unhide(struct inliner *inliner, const struct atom *name)
{
    ptxfe_module *module = inliner->plan.module;
    uint32_t *latest_root = pointer_map_at(&inliner->plan.scratch, &inliner->unhidden, name);
    if (*latest_root == inliner->root->number + 1)
        return;
    *latest_root = (uint32_t)inliner->root->number + 1;
    const ptxfe_node *body = ast_body(inliner->root->node);
    struct scopes *scopes = body->list->unit->scopes;
    const struct atom *prefix = prefix_of(module, name);
    if (!declared_in(body, name) && !scopes_have_inner(scopes, name, false) &&
        !(prefix && scopes_have_inner(scopes, prefix, true)))
        return;
    for (size_t i = 0; i < scopes->symbols.count; i++) {
        ptxfe_symbol *local = scopes->symbols.items[i];
        bool is_range = local->entity->is_range;
        if (local->is_member || !local->entity->scope || local->name != (is_range ? prefix : name))
            continue;
        if (!(*pointer_map_at(&inliner->plan.scratch, &inliner->renamed, local))++)
            plan_rename(&inliner->plan, local,
                        edit_derived_name(module, local->name->text, is_range));
    }
}

static void need(struct inliner *inliner, const ptxfe_node *declared)
{
    const ptxfe_node *function = ast_unit_of(declared)->function;
    inliner->needs_later_declaration |=
        ast_is_before(inliner->root->node, function ? function : ast_statement_of(declared));
}

static void rename_name(void *context, ptxfe_node *name)
{
    const struct renamer *renamer = context;
    struct inliner *inliner = renamer->inliner;
    const ptxfe_symbol *symbol = ast_symbol(name);
    if (!symbol)
        return;
    const struct entity *entity = symbol->entity;
    if (entity->is_local) {
        if (is_static(entity))
            need(inliner, entity->name);
        ast_respell(name, entity->scope ? name_in_copy(renamer, symbol) : symbol->name);
    } else if (entity->kind != ENTITY_LABEL) { /* which is one in .debug_str */
        unhide(inliner, symbol->name);
        if (entity->kind != ENTITY_SPECIAL)
            need(inliner, entity->first_name);
    }
}

void rename_code(struct inliner *inliner, struct copy *copy, ptxfe_node *code)
{
    if (copy->parent)
        ast_visit(code, KIND_BIT(NAME), rename_name, &(struct renamer){inliner, copy});
}
