/* PTX wants the stores of arguments right before their call, and the loads of results right after
 * it. So source order ties them together, and no control flow is needed. */
#include "analysis/call_sites.h"

#include "analysis/callees.h"
#include "ast/constant.h"
#include "ast/form.h"
#include "ast/walk.h"
#include "bind/bind.h"

#include <ptxfe/instruction.h>

#include <stdlib.h>

struct piece_list {
    VECTOR(ptxfe_call_piece) pieces;
};

/* A .param variable of the body, at the point that the walk has reached. */
struct passage {
    struct piece_list stores, loads;
    ptxfe_call_value *result; /* that it holds */
    uint32_t site;            /* the number of that result's site */
};

struct finder {
    struct arena *arena;
    struct call_sites sites;
    struct pointer_map passage_numbers; /* by symbol, from 1 */
    VECTOR(struct passage) passages;
};

static uint64_t offset_in(const struct entity *variable, const ptxfe_node *address)
{
    if (address->kind != PTXFE_NODE_ELEMENT)
        return ast_value_of(ast_field(address, PTXFE_FIELD_OFFSET));
    const ptxfe_node *index = ast_field(address, PTXFE_FIELD_INDEX);
    return ast_is_constant(index)
               ? ast_value_of(index) * variable->vector * word_type_size(variable->type)
               : PTXFE_UNKNOWN_OFFSET;
}

const ptxfe_symbol *parameter_piece_of(ptxfe_node *instruction, ptxfe_call_piece *piece)
{
    const struct isa_variant *variant = ast_variant(instruction);
    bool is_load = variant->opcode == PTXFE_OP_LD;
    if (!variant->form || (!is_load && variant->opcode != PTXFE_OP_ST))
        return NULL;
    struct nodes operands = ast_operands(instruction);
    const ptxfe_node *address = nodes_at(operands, is_load);
    const ptxfe_symbol *symbol = ast_symbol_in(address);
    ptxfe_access access;
    if (!symbol || symbol->entity->space != WORD_PARAM || !ast_has_branch(address) ||
        !ptxfe_access_of(instruction, &access))
        return NULL;
    *piece = (ptxfe_call_piece){instruction, nodes_at(operands, !is_load),
                                offset_in(symbol->entity, address), access.bytes};
    return symbol;
}

/* NULL unless the symbol is a .param variable of the body. */
static struct passage *passage_of(struct finder *finder, const ptxfe_symbol *symbol)
{
    if (!symbol || symbol->entity->space != WORD_PARAM || symbol->entity->parameter)
        return NULL;
    uint32_t *number = pointer_map_at(finder->arena, &finder->passage_numbers, symbol);
    if (!*number) {
        VECTOR_PUSH(finder->arena, &finder->passages, (struct passage){0});
        *number = (uint32_t)finder->passages.count;
    }
    ASSUME(finder->passages.items);
    return &finder->passages.items[*number - 1];
}

static void tie(struct finder *finder, const ptxfe_node *instruction, uint32_t site)
{
    *pointer_map_at(finder->arena, &finder->sites.numbers, instruction) = site;
}

static void add_piece(struct finder *finder, struct passage *passage, ptxfe_call_piece piece)
{
    if (ast_variant(piece.instruction)->opcode == PTXFE_OP_ST) {
        VECTOR_PUSH(finder->arena, &passage->stores.pieces, piece);
    } else if (passage->result) {
        VECTOR_PUSH(finder->arena, &passage->loads.pieces, piece);
        passage->result->pieces = passage->loads.pieces.items;
        passage->result->piece_count = passage->loads.pieces.count;
        tie(finder, piece.instruction, passage->site);
    }
}

static void pass(struct finder *finder, struct passage *passage, ptxfe_call_value *value,
                 ptxfe_field field)
{
    uint32_t site = (uint32_t)finder->sites.all.count + 1;
    if (field == PTXFE_FIELD_RESULTS) {
        *passage = (struct passage){.result = value, .site = site};
        return;
    }
    value->pieces = passage->stores.pieces.items;
    value->piece_count = passage->stores.pieces.count;
    for (size_t i = 0; i < value->piece_count; i++)
        tie(finder, value->pieces[i].instruction, site);
    *passage = (struct passage){0};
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
        struct passage *passage = passage_of(finder, symbol);
        if (passage)
            pass(finder, passage, &values[i], field);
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
    VECTOR_PUSH(finder->arena, &finder->sites.all, site);
    tie(finder, call, (uint32_t)finder->sites.all.count);
}

static void take_instruction(void *finder, ptxfe_node *instruction)
{
    ptxfe_call_piece piece = {.instruction = instruction};
    struct passage *passage = passage_of(finder, parameter_piece_of(instruction, &piece));
    if (passage)
        add_piece(finder, passage, piece);
    else if (is_call(instruction))
        add_site(finder, instruction);
}

struct call_sites call_sites_of(struct arena *arena, const ptxfe_node *function)
{
    struct finder finder = {.arena = arena};
    ast_visit(ast_body(function), KIND_BIT(INSTRUCTION), take_instruction, &finder);
    pointer_map_release(&finder.passage_numbers);
    VECTOR_RELEASE(&finder.passages);
    return finder.sites;
}

/* ---- The public handle ---- */

struct ptxfe_call_sites {
    struct arena arena;
    const ptxfe_node *function;
    struct call_sites found;
};

static void find_sites(void *context)
{
    ptxfe_call_sites *sites = context;
    sites->found = call_sites_of(&sites->arena, sites->function);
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
    return sites->found.all.count;
}

const ptxfe_call_site *ptxfe_call_site_at(const ptxfe_call_sites *sites, size_t index)
{
    return index < sites->found.all.count ? &sites->found.all.items[index] : NULL;
}

const ptxfe_call_site *ptxfe_call_site_of(const ptxfe_call_sites *sites,
                                          const ptxfe_node *instruction)
{
    uint32_t number = instruction ? pointer_map_find(&sites->found.numbers, instruction) : 0;
    return number ? &sites->found.all.items[number - 1] : NULL;
}
