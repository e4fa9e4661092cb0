/* Chooses the calls to inline, and then moves and removes functions. */
#include "ast/form.h"
#include "ast/header.h"
#include "ast/walk.h"
#include "bind/bind.h"
#include "transform/debug_data.h"
#include "transform/inline/inliner.h"
#include "transform/nearest.h"

/* ---- Choosing ---- */

static const ptxfe_symbol *global_named(const ptxfe_module *module, const char *text)
{
    const struct atom *name = atom_find(&module->atoms, text, strlen(text));
    return name ? scopes_find(module->top.scopes, &module->root, name, false) : NULL;
}

static ptxfe_status refuse(struct inliner *inliner, const ptxfe_node *name, const char *reason)
{
    return plan_refuse(&inliner->plan, CODE_CANNOT_INLINE, ast_span(name),
                       "cannot inline '%.80s': %s",
                       name->kind == PTXFE_NODE_NAME ? ast_text(name) : "", reason);
}

static ptxfe_status read_options(struct inliner *inliner)
{
    ptxfe_module *module = inliner->plan.module;
    for (size_t i = 0; i < inliner->options.name_count; i++) {
        const char *text = inliner->options.names[i];
        const ptxfe_symbol *symbol = global_named(module, text);
        if (!symbol || symbol->entity->kind != ENTITY_FUNCTION) {
            report_unknown_function(module, &inliner->plan.scratch, text, 0);
            return edit_fail(module, PTXFE_INVALID, "the module has no function '%.80s'", text);
        }
        const ptxfe_node *alias = bind_alias_of(symbol);
        struct function *function =
            function_of(inliner, alias ? ast_symbol(ast_child(alias, 1)) : symbol);
        if (!function)
            return refuse(inliner, symbol->entity->name, "it has no body");
        if (entity_is_kernel(symbol->entity))
            return refuse(inliner, symbol->entity->name, "it is a kernel");
        function->is_named = true;
    }
    for (size_t i = 0; i < inliner->options.kept_count; i++) {
        struct function *function =
            function_of(inliner, global_named(module, inliner->options.kept[i]));
        if (function)
            function->is_kept = true;
    }
    return PTXFE_OK;
}

static ptxfe_status choose(struct inliner *inliner, struct function *caller, struct site *site)
{
    const struct function *callee = site->callee;
    bool takes_all = !inliner->only_call && !inliner->options.name_count;
    bool is_asked_for = inliner->only_call
                            ? site->call->call == inliner->only_call && !caller->is_called
                            : callee && callee->is_named;
    if (!is_asked_for && !(takes_all && callee && !callee->is_recursive))
        return PTXFE_OK;
    const ptxfe_node *name = ast_operand(site->call->call, "callee");
    if (!callee)
        return refuse(inliner, name, "it is no function with a body");
    const char *obstacle = find_obstacle(site);
    if (!obstacle)
        accept_site(caller, site);
    else if (is_asked_for)
        return refuse(inliner, name, obstacle);
    else
        report_warning(&inliner->plan.warnings, CODE_NOT_INLINED, ast_span(name),
                       "'%.80s' is not inlined: %s", ast_text(name), obstacle);
    return PTXFE_OK;
}

static uint64_t capped(uint64_t size)
{
    return size > PTXFE_MAX_INLINED ? PTXFE_MAX_INLINED + 1 : size;
}

/* The growth is known before anything is copied, so even an exponential one is refused at once. */
static ptxfe_status measure(struct inliner *inliner, struct function *const *bottom_up)
{
    uint64_t total = 0;
    for (size_t i = 0; i < inliner->functions.count; i++) {
        struct function *function = bottom_up[i];
        function->is_removed = function->inlined_mentions && !inliner->only_call &&
                               function->inlined_mentions == function->mentions &&
                               !function->is_kept &&
                               !ast_symbol_in(function->node)->entity->linkage;
        uint64_t growth = 0;
        for (size_t j = 0; j < function->site_count; j++) {
            const struct site *site = &function->sites[j];
            if (site->is_inlined)
                growth = capped(growth + site->callee->size + site->callee->formal_count);
        }
        function->size = capped(function->size + growth);
        total += function->is_removed ? 0 : growth;
        if (total > PTXFE_MAX_INLINED)
            return plan_refuse(&inliner->plan, CODE_CANNOT_INLINE,
                               ast_span(ast_name_in(function->node)),
                               "inlining would copy over %d statements and names; choose the "
                               "functions to inline by name",
                               PTXFE_MAX_INLINED);
    }
    return PTXFE_OK;
}

/* ---- Module scope ---- */

static struct statement *after_declarations(const ptxfe_module *module)
{
    const uint64_t kinds = KIND_BIT(FUNCTION) | KIND_BIT(DECLARATION) | KIND_BIT(ALIAS);
    const struct statement *last = module->statements.head.previous;
    while (!ast_is_one_of(&last->node, kinds))
        last = last->previous;
    return edit_place_after(last);
}

static void count_mention(void *context, ptxfe_node *name)
{
    struct function *function = context;
    const ptxfe_node *own = ast_name_in(function->node);
    function->mentions += name != own && ast_atom(name) == ast_atom(own);
}

/* A root that has come to use what is declared below it moves to the end. */
static void move_down(struct inliner *inliner, struct function *root, struct statement *end)
{
    struct plan *plan = &inliner->plan;
    const ptxfe_node *name = ast_name_in(root->node);
    if (inliner->only_call) /* the survey has not read the other functions */
        ast_visit(&plan->module->root, KIND_BIT(NAME), count_mention, root);
    if (root->mentions && entity_of(name)->first_name == name)
        ast_link_before(plan_insertion(plan, ast_statement(root->node)),
                        make_prototype(plan->module, root->node));
    plan_move(plan, root->node, end);
}

static bool is_removed(const struct inliner *inliner, const ptxfe_node *header)
{
    const struct function *function = function_of(inliner, ast_symbol_in(header));
    return function && function->is_removed;
}

static void remove_unused(struct inliner *inliner)
{
    struct plan *plan = &inliner->plan;
    bool has_strings = false;
    AST_FOR_STATEMENTS (statement, &plan->module->root) {
        if (statement->kind == PTXFE_NODE_FUNCTION && is_removed(inliner, statement))
            removal_add_line(&plan->removal, statement);
        has_strings |= is_string_section(statement);
    }
    if (!has_strings)
        return;
    AST_FOR_STATEMENTS (statement, &plan->module->root)
        if (ast_is_definition(statement) && !is_removed(inliner, statement))
            plan_own_locations(plan, statement);
}

static ptxfe_status expand_all(struct inliner *inliner)
{
    struct plan *plan = &inliner->plan;
    struct statement *end = NULL;
    for (size_t i = 0; i < inliner->functions.count; i++) {
        struct function *root = inliner->functions.items[i];
        if (!root->has_inlined_sites || root->is_removed)
            continue;
        expand_root(inliner, root);
        if (!inliner->needs_later_declaration)
            continue;
        end = end ? end : after_declarations(plan->module);
        move_down(inliner, root, end);
    }
    if (inliner->misfit)
        return refuse(inliner, ast_operand(inliner->misfit, "callee"),
                      "PTX has no instruction to pass one of its values");
    if (!inliner->root)
        return PTXFE_OK;
    if (!inliner->only_call || plan->moves.count)
        remove_unused(inliner);
    if (plan_dwarf_removal(plan))
        warn_of_lost_dwarf(plan, "inlining");
    return PTXFE_OK;
}

static ptxfe_status inline_calls(ptxfe_module *module, void *context)
{
    struct inliner *inliner = context;
    if (!plan_require_syntax(module, module))
        return PTXFE_INVALID;
    const char *version = ast_read_header(module).version;
    inliner->has_inlined_at = version && ast_read_version(version) >= ISA_VERSION(7, 0);
    if (inliner->only_call)
        survey_call(inliner);
    else
        survey_module(inliner);
    ptxfe_status status = read_options(inliner);
    struct function **bottom_up = order_bottom_up(inliner);
    for (size_t i = 0; i < inliner->functions.count; i++) {
        struct function *caller = inliner->functions.items[i];
        for (size_t j = 0; j < caller->site_count && status == PTXFE_OK; j++)
            status = choose(inliner, caller, &caller->sites[j]);
    }
    if (status == PTXFE_OK)
        status = measure(inliner, bottom_up);
    return status == PTXFE_OK ? expand_all(inliner) : status;
}

ptxfe_status ptxfe_inline(ptxfe_module *module, const ptxfe_inline_options *options)
{
    struct inliner inliner = {.options = options ? *options : (ptxfe_inline_options){0}};
    return plan_run(&inliner.plan, module, inline_calls, &inliner);
}

static ptxfe_status inline_one(ptxfe_module *module, void *context)
{
    struct inliner *inliner = context;
    const ptxfe_node *call = inliner->only_call;
    ptxfe_status status = edit_require(module, call, KIND_BIT(INSTRUCTION), "a call");
    if (status != PTXFE_OK)
        return status;
    if (ast_variant(call)->opcode != PTXFE_OP_CALL || !ast_operand(call, "callee") ||
        !ast_is_attached(call) || !ast_unit_of(call)->function)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node is not a call in a function");
    inliner->plan.keeps_names_bound = true;
    status = inline_calls(module, inliner);
    return status == PTXFE_OK && !inliner->root
               ? refuse(inliner, ast_operand(call, "callee"), "it is no function with a body")
               : status;
}

ptxfe_status ptxfe_inline_call(ptxfe_module *module, ptxfe_node *call)
{
    struct inliner inliner = {.only_call = call};
    return plan_run(&inliner.plan, module, inline_one, &inliner);
}
