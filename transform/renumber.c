/* Numbers registers and labels in order of first use, so that functions which differ only in those
 * names get the same text. */
#include "ast/walk.h"
#include "bind/bind.h"
#include "bind/debug.h"
#include "bind/lookup.h"
#include "transform/debug_data.h"

#include <ptxfe/transform.h>

#include <stdio.h>

/* A series is the names of one prefix: one for each type and vector length, and two for labels. */
enum {
    TYPE_COUNT = WORD_F64 - WORD_PRED + 1,
    LABELS = 3 * TYPE_COUNT,
    DEBUG_LABELS, /* those that debug data names, which must be unique in the module */
    SERIES_COUNT
};

/* From .pred to .f64. Those that nvcc uses have its prefixes. */
static const char type_letters[TYPE_COUNT][3] = {"p",  "rb", "rs", "r",  "rd", "rq",
                                                 "ub", "us", "u",  "ud", "sb", "ss",
                                                 "s",  "sd", "h",  "hh", "f",  "fd"};

struct series {
    struct atom *stem, *prefix; /* the prefix is the stem, with as many `_` as keep it apart */
    uint32_t count;
    VECTOR(struct atom *) names; /* of this prefix, kept from one function to the next */
};

struct renumberer {
    struct plan plan;
    struct series series[SERIES_COUNT];
    struct pointer_map series_numbers;   /* by stem, from 1 */
    size_t module_padding[SERIES_COUNT]; /* how many `_` the names at module scope call for */
    size_t padding[SERIES_COUNT];        /* the same, with those that stay in this function */
    bool drops_dwarf;
    VECTOR(struct atom *) debug_names; /* the new ones */
    VECTOR(bool) is_waiting;           /* by symbol: it is to get a number, and has none yet */
    const struct scopes *scopes;
};

/* ---- Prefixes ---- */

static void start_series(struct renumberer *renumberer)
{
    struct plan *plan = &renumberer->plan;
    static const char vectors[3][3] = {"", "v2", "v4"};
    for (uint32_t i = 0; i < SERIES_COUNT; i++) {
        char text[8];
        if (i < LABELS)
            (void)snprintf(text, sizeof text, "%%%s%s", vectors[i / TYPE_COUNT],
                           type_letters[i % TYPE_COUNT]);
        struct atom *stem = make_atom(plan->module, i < LABELS    ? text
                                                    : i == LABELS ? "$L"
                                                                  : "$L__tmp");
        renumberer->series[i].stem = stem;
        *pointer_map_at(&plan->scratch, &renumberer->series_numbers, stem) = i + 1;
    }
}

/* Keeps the series clear of a name that stays. */
static void avoid(struct renumberer *renumberer, const struct atom *name, bool is_prefix)
{
    size_t end = split_name(name).prefix_length;
    size_t length = end;
    while (length && name->text[length - 1] == '_')
        length--;
    const struct atom *stem = is_prefix || end < name->length
                                  ? atom_find(&renumberer->plan.module->atoms, name->text, length)
                                  : NULL;
    uint32_t number = stem ? pointer_map_find(&renumberer->series_numbers, stem) : 0;
    if (number && renumberer->padding[number - 1] <= end - length)
        renumberer->padding[number - 1] = end - length + 1;
}

static void avoid_symbols(struct renumberer *renumberer, const struct scopes *scopes)
{
    for (size_t i = 0; i < scopes->symbols.count; i++)
        avoid(renumberer, scopes->symbols.items[i]->name,
              scopes->symbols.items[i]->entity->is_range);
}

static struct atom *next_name(struct renumberer *renumberer, size_t index)
{
    struct plan *plan = &renumberer->plan;
    struct series *series = &renumberer->series[index];
    size_t length = series->stem->length + renumberer->padding[index];
    if (!series->prefix || series->prefix->length != length) {
        char *text = memset(arena_alloc(&plan->scratch, length), '_', length);
        memcpy(text, series->stem->text, series->stem->length);
        series->prefix = atom_intern(&plan->module->atoms, text, length);
        series->names.count = 0;
    }
    while (series->names.count <= series->count)
        VECTOR_PUSH(
            &plan->scratch, &series->names,
            member_name(plan->module, series->prefix, (uint32_t)series->names.count + 1, true));
    return series->names.items[series->count++];
}

/* ---- One function ---- */

static bool is_label(const struct entity *entity)
{
    return entity->kind >= ENTITY_LABEL && entity->kind <= ENTITY_CALL_PROTOTYPE;
}

/* Only those that a plain range can stand for. */
static bool declares_plain_registers(const ptxfe_node *statement)
{
    if (statement->kind != PTXFE_NODE_DECLARATION || !ast_is_statement(statement))
        return false;
    AST_FOR_FIELD (declarator, statement, PTXFE_FIELD_DECLARATORS)
        if (ast_child_count(declarator) > 1)
            return false;
    struct entity common = entity_of_qualifiers(statement);
    return common.kind == ENTITY_REGISTER && !is_opaque_type(common.type) && !common.linkage &&
           common.align == common.size;
}

static void wait_for_registers(void *context, ptxfe_node *declaration)
{
    struct renumberer *renumberer = context;
    if (!declares_plain_registers(declaration))
        return;
    AST_FOR_FIELD (declarator, declaration, PTXFE_FIELD_DECLARATORS)
        if (ast_symbol_in(declarator))
            renumberer->is_waiting.items[ast_symbol_in(declarator)->number] = true;
    removal_add_line(&renumberer->plan.removal, declaration);
}

static void choose_symbols(struct renumberer *renumberer, const ptxfe_node *body)
{
    const struct scopes *scopes = renumberer->scopes;
    VECTOR_RESERVE(&renumberer->plan.scratch, &renumberer->is_waiting, scopes->symbols.count + 1);
    bool *is_waiting = memset(renumberer->is_waiting.items, 0, scopes->symbols.count);
    ast_visit(body, KIND_BIT(DECLARATION), wait_for_registers, renumberer);
    for (size_t i = 0; i < scopes->symbols.count; i++) {
        const ptxfe_symbol *symbol = scopes->symbols.items[i];
        const struct entity *entity = symbol->entity;
        if (symbol->is_member)
            is_waiting[i] = is_waiting[ast_symbol(entity->name)->number];
        is_waiting[i] |= is_label(entity);
        if (!is_waiting[i] && !symbol->is_member && entity->kind != ENTITY_LABEL_RANGE)
            avoid(renumberer, symbol->name, entity->is_range);
    }
    for (size_t i = 0; i < scopes->unresolved.count; i++)
        avoid(renumberer, ast_atom(scopes->unresolved.items[i]), false);
}

static void number_symbol(struct renumberer *renumberer, ptxfe_symbol *symbol)
{
    if (!scopes_have(renumberer->scopes, symbol) || !renumberer->is_waiting.items[symbol->number])
        return;
    ptxfe_module *module = renumberer->plan.module;
    const struct entity *entity = symbol->entity;
    bool is_debugged = is_label(entity) && !renumberer->drops_dwarf &&
                       is_named_by_debug_data(module, symbol->name);
    size_t series = is_debugged ? DEBUG_LABELS : LABELS;
    if (!is_label(entity))
        series = (size_t)(entity->vector / 2 * TYPE_COUNT + entity->type - WORD_PRED);
    struct atom *name = next_name(renumberer, series);
    if (is_debugged)
        VECTOR_PUSH(&renumberer->plan.scratch, &renumberer->debug_names, name);
    renumberer->is_waiting.items[symbol->number] = false;
    plan_rename(&renumberer->plan, symbol, name);
}

static void number_name(void *context, ptxfe_node *name)
{
    struct renumberer *renumberer = context;
    ptxfe_symbol *symbol = ast_symbol(name);
    const struct entity *entity = symbol ? symbol->entity : NULL;
    if (!entity || (entity->kind == ENTITY_REGISTER && name->field == PTXFE_FIELD_NAME))
        return;
    if (entity->kind != ENTITY_LABEL_RANGE) {
        number_symbol(renumberer, symbol);
        return;
    }
    for (size_t i = 0; i < entity->range->labels.count; i++)
        number_symbol(renumberer, entity->range->labels.items[i]);
}

static void spell_out(void *context, ptxfe_node *list)
{
    struct plan *plan = context;
    if (ast_find(list, KIND_BIT(RANGE)))
        VECTOR_PUSH(&plan->scratch, &plan->removal.rearrangements, edit_spell_out_ranges(list));
}

static void declare_ranges(struct renumberer *renumberer, const ptxfe_node *body)
{
    struct plan *plan = &renumberer->plan;
    struct statement *place = plan_insertion(plan, edit_place_after(&body->list->head));
    for (unsigned i = 0; i < LABELS; i++) {
        const struct series *series = &renumberer->series[i];
        struct variable_shape shape = {.space = WORD_REG,
                                       .type = (enum word)(WORD_PRED + i % TYPE_COUNT),
                                       .vector = i / TYPE_COUNT * 2,
                                       .member_count = series->count + 1};
        if (series->count)
            ast_link_before(place, make_variable(plan->module, shape, series->prefix));
    }
}

static void renumber_function(struct renumberer *renumberer, const ptxfe_node *body)
{
    renumberer->scopes = body->list->unit->scopes;
    memcpy(renumberer->padding, renumberer->module_padding, sizeof renumberer->padding);
    for (size_t i = 0; i < DEBUG_LABELS; i++)
        renumberer->series[i].count = 0;
    choose_symbols(renumberer, body);
    ast_visit(body, KIND_BIT(NAME), number_name, renumberer);
    if (renumberer->scopes->is_irregular)
        ast_visit(body, KIND_BIT(BRANCH_TARGETS), spell_out, &renumberer->plan);
    declare_ranges(renumberer, body);
}

static ptxfe_status renumber(ptxfe_module *module, void *context)
{
    struct renumberer *renumberer = context;
    if (!plan_require_syntax(module, module))
        return PTXFE_INVALID;
    bind_everything(module);
    start_series(renumberer);
    avoid_symbols(renumberer, module->top.scopes);
    avoid_symbols(renumberer, module->debug.scopes);
    memcpy(renumberer->module_padding, renumberer->padding, sizeof renumberer->padding);
    renumberer->drops_dwarf = dwarf_names_registers(module);
    if (renumberer->drops_dwarf && plan_dwarf_removal(&renumberer->plan))
        warn_of_lost_dwarf(&renumberer->plan, "renumbering");
    AST_FOR_STATEMENTS (statement, &module->root)
        if (ast_is_definition(statement))
            renumber_function(renumberer, ast_body(statement));
    for (size_t i = 0; i < renumberer->debug_names.count; i++)
        note_debug_name(module, renumberer->debug_names.items[i]);
    return PTXFE_OK;
}

ptxfe_status ptxfe_renumber(ptxfe_module *module)
{
    struct renumberer renumberer = {0};
    return plan_run(&renumberer.plan, module, renumber, &renumberer);
}
