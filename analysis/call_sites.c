/* PTX wants the stores of arguments right before their call, and the loads of results right after
 * it. So source order ties them together, and no control flow is needed. */
#include "analysis/call_sites.h"

#include "analysis/accesses.h"
#include "analysis/callees.h"
#include "ast/constant.h"
#include "ast/form.h"
#include "ast/walk.h"
#include "bind/bind.h"

#include <stdlib.h>

/* A call, or a load or store of a .param variable of the body. */
struct candidate {
    ptxfe_call_piece piece;  /* of a call, only the instruction */
    ptxfe_call_value *value; /* that it is a piece of, once that is known */
    uint32_t site;           /* from 1; 0 if it belongs to none */
    uint32_t earlier_store;  /* from 1: of the same variable, since the last call that named it */
};

/* A .param variable of the body, at the point that the walk has reached. */
struct variable {
    uint32_t latest_store;    /* from 1 */
    uint32_t site;            /* from 1: that of `result` */
    ptxfe_call_value *result; /* that it holds */
};

struct finder {
    struct arena *arena;
    VECTOR(ptxfe_call_site) sites;
    VECTOR(struct candidate) candidates;
    VECTOR(struct variable) variables;
    struct pointer_map variable_numbers; /* by symbol, from 1 */
};

const ptxfe_symbol *parameter_piece_of(ptxfe_node *instruction, ptxfe_call_piece *piece)
{
    const struct isa_variant *variant = ast_variant(instruction);
    bool is_load = variant->opcode == PTXFE_OP_LD;
    if (!variant->form || (!is_load && variant->opcode != PTXFE_OP_ST))
        return NULL;
    struct nodes operands = ast_operands(instruction);
    ptxfe_node *address = nodes_at(operands, is_load);
    const ptxfe_symbol *symbol = ast_symbol_in(address);
    if (!symbol || symbol->entity->space != WORD_PARAM || !ast_has_branch(address))
        return NULL;
    const struct isa_operand *value = &variant->operands[!is_load];
    unsigned size = isa_types[value->types[0]].bits / 8U * (value->length ? value->length : 1U);
    ptxfe_memory_access access = {.operand = address};
    split_address(&access);
    *piece =
        (ptxfe_call_piece){instruction, nodes_at(operands, !is_load),
                           access.index ? PTXFE_UNKNOWN_OFFSET : (uint64_t)access.offset, size};
    return symbol;
}

/* NULL unless the symbol is a .param variable of the body. */
static struct variable *variable_of(struct finder *finder, const ptxfe_symbol *symbol)
{
    if (!symbol || symbol->entity->space != WORD_PARAM || symbol->entity->parameter)
        return NULL;
    uint32_t *number = pointer_map_at(finder->arena, &finder->variable_numbers, symbol);
    if (!*number) {
        VECTOR_PUSH(finder->arena, &finder->variables, (struct variable){0});
        *number = (uint32_t)finder->variables.count;
    }
    ASSUME(finder->variables.items);
    return &finder->variables.items[*number - 1];
}

static void tie(struct candidate *candidate, ptxfe_call_value *value, uint32_t site)
{
    candidate->value = value;
    candidate->site = site;
    value->piece_count++;
}

static void add_piece(struct finder *finder, struct variable *variable, ptxfe_call_piece piece)
{
    struct candidate candidate = {.piece = piece};
    if (ast_variant(piece.instruction)->opcode == PTXFE_OP_ST) {
        candidate.earlier_store = variable->latest_store;
        variable->latest_store = (uint32_t)finder->candidates.count + 1;
    } else if (variable->result) {
        tie(&candidate, variable->result, variable->site);
    }
    VECTOR_PUSH(finder->arena, &finder->candidates, candidate);
}

/* For a variable that the next site has among its arguments or its results. */
static void pass(struct finder *finder, struct variable *variable, ptxfe_call_value *value,
                 ptxfe_field field)
{
    uint32_t site = (uint32_t)finder->sites.count + 1;
    if (field == PTXFE_FIELD_RESULTS) {
        *variable = (struct variable){.result = value, .site = site};
        return;
    }
    for (uint32_t i = variable->latest_store; i; i = finder->candidates.items[i - 1].earlier_store)
        tie(&finder->candidates.items[i - 1], value, site);
    *variable = (struct variable){0};
}

static const ptxfe_call_value *read_values(struct finder *finder, const ptxfe_call_site *site,
                                           ptxfe_field field, size_t *count)
{
    const ptxfe_node *list =
        ast_operand(site->call, field == PTXFE_FIELD_RESULTS ? "results" : "arguments");
    struct nodes formals =
        site->signature ? signature_list(site->signature, field) : (struct nodes){0};
    *count = list && ast_has_branch(list) ? ast_child_count(list) : 0;
    ptxfe_call_value *values = arena_calloc(finder->arena, *count, sizeof *values);
    for (size_t i = 0; i < *count; i++) {
        ptxfe_node *operand = ast_child(list, i);
        ptxfe_node *formal = i < formals.count ? nodes_at(formals, i) : NULL;
        const ptxfe_symbol *symbol = ast_symbol(operand);
        struct entity shape = {0};
        if (symbol || formal)
            shape = symbol ? *symbol->entity : entity_of_parameter(formal);
        values[i] = (ptxfe_call_value){
            .operand = operand, .formal = formal, .size = shape.size, .align = shape.align};
        struct constant constant;
        values[i].is_constant =
            ast_is_constant(operand) && ast_evaluate(NULL, operand, &constant) &&
            constant_bits_as(constant, ptxfe_declaration_type(formal), &values[i].bits);
        struct variable *variable = variable_of(finder, symbol);
        if (variable)
            pass(finder, variable, &values[i], field);
    }
    return values;
}

/* What a name calls, with an alias followed; NULL if it is no function. */
static ptxfe_symbol *function_named(const ptxfe_node *name)
{
    if (!name || !names_a(name, ENTITY_FUNCTION))
        return NULL;
    const ptxfe_node *alias = bind_alias_of(ast_symbol(name));
    const ptxfe_node *aliasee = alias ? ast_field(alias, PTXFE_FIELD_ALIASEE) : NULL;
    return ast_symbol(aliasee && names_a(aliasee, ENTITY_FUNCTION) ? aliasee : name);
}

static ptxfe_node *signature_named(const ptxfe_node *targets)
{
    if (names_a(targets, ENTITY_CALL_PROTOTYPE))
        return entity_declaration(entity_of(targets));
    const ptxfe_node *list = list_named_by(targets);
    if (!list)
        return NULL;
    const ptxfe_symbol *first =
        function_named(list->kind == PTXFE_NODE_CALL_TARGETS ? ast_field(list, PTXFE_FIELD_TARGETS)
                                                             : ast_find(list, KIND_BIT(NAME)));
    return first ? entity_declaration(first->entity) : NULL;
}

static void add_site(struct finder *finder, ptxfe_node *call)
{
    ptxfe_call_site site = {.call = call};
    const ptxfe_node *targets = call_targets_operand(call);
    if (targets)
        site.signature = signature_named(targets);
    else
        site.callee = function_named(ast_operand(call, "callee"));
    if (site.callee)
        site.signature = entity_declaration(site.callee->entity);
    site.arguments = read_values(finder, &site, PTXFE_FIELD_PARAMETERS, &site.argument_count);
    site.results = read_values(finder, &site, PTXFE_FIELD_RESULTS, &site.result_count);
    VECTOR_PUSH(finder->arena, &finder->sites, site);
    VECTOR_PUSH(
        finder->arena, &finder->candidates,
        (struct candidate){.piece.instruction = call, .site = (uint32_t)finder->sites.count});
}

static void add_code(struct finder *finder, ptxfe_node *code)
{
    if (code->kind == PTXFE_NODE_BLOCK)
        AST_FOR_STATEMENTS (statement, code)
            add_code(finder, statement);
    if (code->kind != PTXFE_NODE_INSTRUCTION)
        return;
    ptxfe_call_piece piece = {.instruction = code};
    struct variable *variable = variable_of(finder, parameter_piece_of(code, &piece));
    if (variable)
        add_piece(finder, variable, piece);
    else if (is_call(code))
        add_site(finder, code);
}

/* The value has counted its pieces, and counts them again as they are stored. */
static void store_piece(struct arena *arena, ptxfe_call_value *value, ptxfe_call_piece piece)
{
    if (!value->pieces) {
        value->pieces = arena_alloc(arena, value->piece_count * sizeof piece);
        value->piece_count = 0;
    }
    ((ptxfe_call_piece *)value->pieces)[value->piece_count++] = piece;
}

struct call_sites call_sites_in(struct arena *arena, ptxfe_node *code)
{
    struct finder finder = {.arena = arena};
    add_code(&finder, code);
    struct call_sites found = {
        .sites = arena_alloc(arena, finder.sites.count * sizeof *found.sites),
        .parts = arena_alloc(arena, finder.candidates.count * sizeof *found.parts)};
    for (; found.site_count < finder.sites.count; found.site_count++)
        found.sites[found.site_count] = finder.sites.items[found.site_count];
    for (size_t i = 0; i < finder.candidates.count; i++) {
        const struct candidate *each = &finder.candidates.items[i];
        if (each->value)
            store_piece(arena, each->value, each->piece);
        if (each->site)
            found.parts[found.part_count++] =
                (struct call_part){each->piece.instruction, each->site - 1};
    }
    VECTOR_RELEASE(&finder.sites);
    VECTOR_RELEASE(&finder.candidates);
    VECTOR_RELEASE(&finder.variables);
    pointer_map_release(&finder.variable_numbers);
    return found;
}

/* ---- The public handle ---- */

struct ptxfe_call_sites {
    struct arena arena;
    const ptxfe_node *function;
    struct call_sites found;
    struct pointer_map site_numbers; /* by part, from 1 */
};

static void find_sites(void *context)
{
    ptxfe_call_sites *sites = context;
    sites->found = call_sites_in(&sites->arena, ast_body(sites->function));
    for (size_t i = 0; i < sites->found.part_count; i++) {
        struct call_part part = sites->found.parts[i];
        *pointer_map_at(&sites->arena, &sites->site_numbers, part.instruction) = part.site + 1;
    }
}

ptxfe_status ptxfe_call_sites_new(const ptxfe_module *module, const ptxfe_node *function,
                                  ptxfe_call_sites **sites)
{
    *sites = NULL;
    if (!function || !ast_is_definition(function))
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = bind_try_at(module, function);
    if (status != PTXFE_OK)
        return status;
    ptxfe_call_sites *made = malloc(sizeof *made);
    if (!made)
        return PTXFE_OUT_OF_MEMORY;
    *made = (ptxfe_call_sites){.function = function};
    if (!arena_try(&made->arena, NULL, find_sites, made)) {
        ptxfe_call_sites_free(made);
        return PTXFE_OUT_OF_MEMORY;
    }
    *sites = made;
    return PTXFE_OK;
}

void ptxfe_call_sites_free(ptxfe_call_sites *sites)
{
    if (sites)
        arena_free(&sites->arena);
    free(sites);
}

size_t ptxfe_call_site_count(const ptxfe_call_sites *sites)
{
    return sites->found.site_count;
}

const ptxfe_call_site *ptxfe_call_site_at(const ptxfe_call_sites *sites, size_t index)
{
    return index < sites->found.site_count ? &sites->found.sites[index] : NULL;
}

const ptxfe_call_site *ptxfe_call_site_of(const ptxfe_call_sites *sites,
                                          const ptxfe_node *instruction)
{
    uint32_t number = instruction ? pointer_map_find(&sites->site_numbers, instruction) : 0;
    return number ? &sites->found.sites[number - 1] : NULL;
}
