#include "transform/plan.h"

#include "ast/diagnostics.h"
#include "ast/walk.h"
#include "bind/lookup.h"

struct planned_name {
    struct unit *unit;
    ptxfe_symbol *symbol;
    struct atom *name;
};

struct planned_place {
    ptxfe_node *code;
    struct statement *place;
};

struct statement *plan_insertion(struct plan *plan, struct statement *place)
{
    ptxfe_node *fragment = ast_new_fragment(plan->module);
    VECTOR_PUSH(&plan->scratch, &plan->insertions, (struct planned_place){fragment, place});
    return &fragment->list->head;
}

void plan_move(struct plan *plan, ptxfe_node *statement, struct statement *place)
{
    VECTOR_PUSH(&plan->scratch, &plan->moves, (struct planned_place){statement, place});
}

void plan_rename(struct plan *plan, ptxfe_symbol *symbol, struct atom *name)
{
    struct unit *unit = symbol_unit(symbol);
    VECTOR_PUSH(&plan->scratch, &plan->names, (struct planned_name){unit, symbol, name});
    if (!symbol->entity->is_range || symbol->is_member)
        return;
    for (size_t i = 0; i < unit->scopes->symbols.count; i++) {
        ptxfe_symbol *member = unit->scopes->symbols.items[i];
        if (member->is_member && member->entity == symbol->entity)
            plan_rename(plan, member,
                        member_name(plan->module, name, split_name(member->name).index, true));
    }
}

ptxfe_status plan_refuse(struct plan *plan, enum code code, ptxfe_span span, const char *format,
                         ...)
{
    struct diagnostics *all = &plan->module->diagnostics;
    va_list arguments;
    va_start(arguments, format);
    report_list(all, PTXFE_ERROR, code, NULL, span, format, arguments);
    va_end(arguments);
    return edit_fail(plan->module, PTXFE_INVALID, "%s", diagnostics_last(all)->message);
}

bool plan_require_syntax(ptxfe_module *module, const ptxfe_module *input)
{
    if (!input->syntax_diagnostics.error_count || !ast_find(&input->root, KIND_BIT(ERROR)))
        return true;
    edit_fail(module, PTXFE_INVALID, "text that did not parse cannot be transformed");
    return false;
}

/* A check starts from the diagnostics of the parse, so those are where a warning lasts. */
static void publish_warnings(const struct plan *plan)
{
    ptxfe_module *module = plan->module;
    for (size_t i = 0; i < plan->warnings.list.count; i++) {
        diagnostics_add(&module->syntax_diagnostics, plan->warnings.list.items[i]);
        diagnostics_add(&module->diagnostics, plan->warnings.list.items[i]);
    }
    ast_drop_unwanted_warnings(module);
}

/* The fragment is given up, so its statements need not be unlinked from it one by one. */
static void insert_all(const struct plan *plan, struct planned_place insertion)
{
    for (ptxfe_node *each = ast_first(insertion.code), *next; each; each = next) {
        next = ast_next(each);
        ast_statement(each)->next = NULL; /* it has never been in the tree */
        if (plan->keeps_names_bound)
            edit_insert(insertion.place, each);
        else
            ast_insert(insertion.place, each);
    }
}

static void commit(struct plan *plan)
{
    ptxfe_module *module = plan->module;
    VECTOR_RESERVE(&module->arena, &module->diagnostics.list, plan->warnings.list.count);
    VECTOR_RESERVE(&module->arena, &module->syntax_diagnostics.list, plan->warnings.list.count);
    ast_reserve_changes(module, plan->removal.statement_count + plan->moves.count,
                        plan->moves.count);

    for (size_t i = 0; i < plan->names.count; i++) {
        struct planned_name renaming = plan->names.items[i];
        ast_rename(renaming.unit, renaming.symbol, renaming.name);
    }
    for (size_t i = 0; i < plan->insertions.count; i++)
        insert_all(plan, plan->insertions.items[i]);
    for (size_t i = 0; i < plan->moves.count; i++) {
        edit_remove(plan->moves.items[i].code);
        edit_insert(plan->moves.items[i].place, plan->moves.items[i].code);
    }
    removal_commit(&plan->removal);
    publish_warnings(plan);
}

struct planner {
    struct plan *plan;
    edit_work *work;
    void *request;
};

static ptxfe_status plan_and_commit(ptxfe_module *module, void *context)
{
    const struct planner *planner = context;
    ptxfe_status status = planner->work(module, planner->request);
    if (status == PTXFE_OK)
        commit(planner->plan);
    return status;
}

ptxfe_status plan_run(struct plan *plan, ptxfe_module *module, edit_work *work, void *request)
{
    *plan = (struct plan){.module = module,
                          .removal = {.module = module, .scratch = &plan->scratch},
                          .warnings.messages = &module->messages};
    ptxfe_status status =
        edit_run(module, &plan->scratch, plan_and_commit, &(struct planner){plan, work, request});
    VECTOR_RELEASE(&plan->warnings.list);
    arena_free(&plan->scratch);
    return status;
}
