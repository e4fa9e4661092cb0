/* Copies of statements and functions. A clone has the names of its original, and a copy its
 * meanings.
 *
 * A copy starts with its names bound to the symbols of the original. Those that it declares are
 * then given their new names, and last each use is turned into what its symbol has become. */
#include "ast/copy.h"

#include "ast/walk.h"
#include "bind/bind.h"
#include "bind/lookup.h"
#include "edit/copy_locations.h"

struct copy_request {
    ptxfe_module *module;
    const ptxfe_node *first, *last;
    const char *name; /* of a function's copy */
    ptxfe_symbol_map *map;
    ptxfe_node *made;

    bool is_foreign;
    struct pointer_map outer_names; /* those that the copy's uses of other code will have */
    const char *fault;              /* a format, for `culprit` */
    const struct atom *culprit;
};

/* ---- The statements ---- */

static void find_unknown(void *found, ptxfe_node *instruction)
{
    *(bool *)found |= !ast_variant(instruction)->form;
}

static ptxfe_status check_copyable(ptxfe_module *module, const ptxfe_node *statement)
{
    bool has_unknown = false;
    if (ast_find(statement, KIND_BIT(ERROR)))
        return edit_fail(module, PTXFE_INVALID, "text that did not parse cannot be copied");
    if (!module->allows_unknown && ast_module_of(statement)->allows_unknown)
        ast_visit(statement, KIND_BIT(INSTRUCTION), find_unknown, &has_unknown);
    return has_unknown
               ? edit_fail(module, PTXFE_INVALID, "this module allows no unknown instruction")
               : PTXFE_OK;
}

/* Makes a fragment of copies of the statements from `first` to `last`. */
static ptxfe_status copy_run(struct copy_request *request, unsigned flags)
{
    ptxfe_module *module = request->module;
    ptxfe_node *fragment = ast_new_fragment(module);
    for (const ptxfe_node *each = request->first; each;
         each = each == request->last ? NULL : ast_next(each)) {
        ptxfe_status status = check_copyable(module, each);
        if (status != PTXFE_OK)
            return status;
        ptxfe_node *copy = ast_copy_statement(module, each, flags);
        if (each == request->first)
            copy->flags &= (uint8_t) ~(NODE_BLANK_BEFORE | NODE_TRAILING);
        ast_link_before(&fragment->list->head, copy);
    }
    request->made = fragment;
    return PTXFE_OK;
}

static ptxfe_node *unwrap(ptxfe_node *fragment)
{
    ptxfe_node *first = ast_first(fragment);
    if (!first || ast_next(first))
        return fragment;
    ast_take_from_fragment(first);
    return first;
}

static ptxfe_status clone(ptxfe_module *module, void *context)
{
    struct copy_request *request = context;
    const ptxfe_node *original = request->first;
    if (!original)
        return edit_earlier_failure(module);
    if (!ast_is_statement(original) && !ast_is_one_of(original, AST_LIST_KINDS))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "only a statement can be cloned");
    if (original->kind == PTXFE_NODE_MODULE)
        request->first = ast_first(original);
    return copy_run(request, COPY_OFFSETS);
}

ptxfe_node *ptxfe_clone(ptxfe_module *module, const ptxfe_node *statement)
{
    struct copy_request request = {.module = module, .first = statement, .last = statement};
    return edit_make(module, NULL, clone, &request) ? unwrap(request.made) : NULL;
}

/* ---- The names ---- */

static struct atom *own_atom(ptxfe_module *module, const struct atom *atom)
{
    return atom_intern(&module->atoms, atom->text, atom->length);
}

static void reserve_outer_name(struct copy_request *request, const struct atom *name)
{
    const struct atom *prefix = prefix_of(request->module, name);
    *pointer_map_at(&request->map->arena, &request->outer_names, name) = 1;
    if (prefix)
        *pointer_map_at(&request->map->arena, &request->outer_names, prefix) = 1;
}

static void note_outer_name(void *context, ptxfe_node *name)
{
    struct copy_request *request = context;
    const ptxfe_symbol *symbol = ast_symbol(name);
    if (!symbol || symbol->entity->is_local)
        return;
    const struct atom *mapped = mapped_name(symbol_map_find(request->map, symbol));
    if (mapped)
        reserve_outer_name(request, mapped);
}

/* What a copied function declares keeps its name, unless it would hide something that is used. */
static bool needs_new_name(const struct copy_request *request, const ptxfe_node *name,
                           const struct atom *atom)
{
    const struct entity *entity = entity_of(name);
    if (!entity->is_local || !entity->scope)
        return false;
    return !ast_function_unit_of(name)->function || pointer_map_find(&request->outer_names, atom);
}

static void map_declaration(void *context, ptxfe_node *name)
{
    struct copy_request *request = context;
    ptxfe_module *module = request->module;
    const ptxfe_symbol *symbol = ast_symbol(name);
    if (!symbol || !is_declaring_name(name))
        return;
    struct atom *atom = own_atom(module, symbol->name);
    if (needs_new_name(request, name, atom))
        atom = edit_derived_name(module, symbol->name->text, symbol->entity->is_range);
    if (ast_owner(name)->kind == PTXFE_NODE_RANGE)
        ast_note_range(module, atom);
    ast_respell(name, atom);
    symbol_map_put(request->map, symbol, (struct mapping){.name = name});
}

static void refuse(struct copy_request *request, const char *fault, const ptxfe_symbol *symbol)
{
    if (!request->fault) {
        request->fault = fault;
        request->culprit = symbol->name;
    }
}

/* Only what a linker would join by name may go by name. Debug data names what it likes. */
static void keep_unmapped(struct copy_request *request, ptxfe_node *name,
                          const ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    if (!request->is_foreign)
        return;
    const uint64_t debug_data = KIND_BIT(DATA) | KIND_BIT(DWARF);
    if (entity->kind != ENTITY_SPECIAL && !entity->linkage &&
        !ast_is_one_of(ast_statement_of(name), debug_data))
        refuse(request, "is private to the other module; map it, or copy it with the same map",
               symbol);
    ast_respell(name, own_atom(request->module, ast_atom(name)));
}

static void map_use(void *context, ptxfe_node *name)
{
    struct copy_request *request = context;
    const ptxfe_symbol *symbol = ast_symbol(name);
    if (!symbol)
        return;
    struct mapping mapping = symbol_map_find(request->map, symbol);
    bool is_own = mapped_name(mapping) != NULL;
    if (!is_own)
        mapping = symbol_map_find_range(request->map, symbol);
    ptxfe_symbol *target = mapping.name ? ast_symbol(mapping.name) : mapping.symbol;
    if (!mapped_name(mapping)) {
        keep_unmapped(request, name, symbol);
    } else if ((mapping.name ? ast_module_of(mapping.name) : symbol_unit(target)->module) !=
               request->module) {
        refuse(request, "is mapped to a symbol of another module", symbol);
    } else if (mapping.symbol && bind_try_symbol(target) != PTXFE_OK) {
        refuse(request, "is mapped to a symbol that is dead", symbol);
    } else if (!is_own) {
        ast_respell(name, member_name(request->module, mapped_name(mapping),
                                      split_name(symbol->name).index, true));
    } else {
        ast_respell(name, mapped_name(mapping));
        if (target)
            ast_bind(name, target);
    }
}

/* The labels of a function keep their names, and so its ranges keep their meaning. */
static void spell_out(void *context, ptxfe_node *list)
{
    (void)context;
    if (ast_unit_of(list)->function)
        return;
    struct rearrangement spelt = edit_spell_out_ranges(list);
    ast_commit(&spelt);
}

static ptxfe_status name_function(struct copy_request *request, ptxfe_node *function)
{
    struct atom *name = NULL;
    ptxfe_status status = edit_read_name(request->module, request->name, &name);
    if (status != PTXFE_OK)
        return status;
    reserve_outer_name(request, name);
    ptxfe_node *own = ast_name_in(function);
    symbol_map_put(request->map, ast_symbol(own), (struct mapping){.name = own});
    ast_respell(own, name);
    return PTXFE_OK;
}

static ptxfe_status require_run(ptxfe_module *module, const ptxfe_node *first,
                                const ptxfe_node *last)
{
    if (!first || !last)
        return edit_earlier_failure(module);
    if (!ast_is_statement(first) || !ast_is_statement(last) || !ast_is_attached(first) ||
        ast_parent(first) != ast_parent(last))
        return edit_fail(module, PTXFE_BAD_ARGUMENT,
                         "the first and the last must be statements in one list of a module");
    while (first && first != last)
        first = ast_next(first);
    return first ? PTXFE_OK
                 : edit_fail(module, PTXFE_BAD_ARGUMENT, "the last comes before the first");
}

static ptxfe_status copy_code(ptxfe_module *module, void *context)
{
    struct copy_request *request = context;
    ptxfe_status status = require_run(module, request->first, request->last);
    if (status != PTXFE_OK)
        return status;
    ptxfe_module *origin = ast_module_of(request->first);
    struct unit *unit = request->first == request->last ? ast_function_unit_of(request->first)
                                                        : ast_unit_of(request->first);
    request->is_foreign = origin != module;
    status = bind_try(origin, unit->function ? unit : NULL);
    if (status == PTXFE_OK)
        status = copy_run(request, COPY_OFFSETS | COPY_SYMBOLS);
    if (status == PTXFE_OK && request->name)
        status = name_function(request, ast_first(request->made));
    if (status != PTXFE_OK)
        return status;

    ptxfe_node *copy = request->made;
    ast_visit(copy, KIND_BIT(BRANCH_TARGETS), spell_out, NULL);
    ast_visit(copy, KIND_BIT(NAME), note_outer_name, request);
    ast_visit(copy, KIND_BIT(NAME), map_declaration, request);
    if (request->is_foreign)
        status = adapt_locations(module, origin, request->map, copy);
    ast_visit(copy, KIND_BIT(NAME), map_use, request);
    if (status == PTXFE_OK && request->fault)
        return edit_fail(module, PTXFE_INVALID, "'%.80s' %s", request->culprit->text,
                         request->fault);
    return status;
}

static ptxfe_node *run(struct copy_request request)
{
    ptxfe_symbol_map own_map = {0};
    if (!request.map)
        request.map = &own_map;
    bool is_made = edit_make(request.module, &request.map->arena, copy_code, &request);
    pointer_map_release(&request.outer_names);
    arena_free(&own_map.arena);
    return is_made ? unwrap(request.made) : NULL;
}

ptxfe_node *ptxfe_copy(ptxfe_module *module, const ptxfe_node *first, const ptxfe_node *last,
                       ptxfe_symbol_map *map)
{
    return run((struct copy_request){.module = module, .first = first, .last = last, .map = map});
}

static ptxfe_status refuse_other_kind(ptxfe_module *module, void *context)
{
    (void)context;
    return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node is not a function");
}

ptxfe_node *ptxfe_copy_function(ptxfe_module *module, const ptxfe_node *function, const char *name,
                                ptxfe_symbol_map *map)
{
    if (function && function->kind != PTXFE_NODE_FUNCTION) {
        edit_make(module, NULL, refuse_other_kind, NULL);
        return NULL;
    }
    return run((struct copy_request){
        .module = module, .first = function, .last = function, .name = name, .map = map});
}
