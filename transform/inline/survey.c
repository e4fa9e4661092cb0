/* Reads what inlining needs to know of each function. */
#include "ast/constant.h"
#include "ast/form.h"
#include "ast/walk.h"
#include "edit/load_pragmas.h"
#include "transform/inline/inliner.h"

#include <stdlib.h>

/* Of a .param variable in a body. */
struct parameter_use {
    uint32_t mentions, tied, inlined; /* all; those of call sites; those of inlined ones */
    uint64_t most_stored;
    bool is_carried_over; /* some call relies on what an earlier one left in it */
};

struct function *function_of(const struct inliner *inliner, const ptxfe_symbol *symbol)
{
    uint32_t number = symbol ? pointer_map_find(&inliner->function_numbers, symbol) : 0;
    return number ? &inliner->functions[number - 1] : NULL;
}

/* ---- Functions and calls ---- */

static void list_functions(struct inliner *inliner)
{
    struct arena *scratch = &inliner->plan.scratch;
    const ptxfe_node *root = &inliner->plan.module->root;
    uint32_t position = 0;
    size_t count = 0;
    AST_FOR_STATEMENTS (statement, root) {
        *pointer_map_at(scratch, &inliner->positions, statement) = ++position;
        count += ast_is_definition(statement);
        if (statement->kind == PTXFE_NODE_VERSION)
            inliner->has_inlined_at = strtoul(ast_text(ast_child(statement, 0)), NULL, 10) >= 7;
    }
    inliner->functions = arena_calloc(scratch, count, sizeof *inliner->functions);
    AST_FOR_STATEMENTS (statement, root) {
        if (!ast_is_definition(statement))
            continue;
        struct function *function = &inliner->functions[inliner->function_count++];
        function->node = statement;
        function->scopes = ast_function_unit_of(statement)->scopes;
        *pointer_map_at(scratch, &inliner->function_numbers, ast_symbol_in(statement)) =
            (uint32_t)inliner->function_count;
    }
}

/* Most kernels name no function, and need not be read. */
static bool names_a_function(const struct scopes *scopes)
{
    for (size_t i = 0; i < scopes->imports.capacity; i++) {
        const ptxfe_symbol *import = scopes->imports.slots[i].key;
        if (import && import->entity->kind == ENTITY_FUNCTION)
            return true;
    }
    return scopes->unit->reaches_module_scope;
}

static void read_formals(struct inliner *inliner, struct function *function)
{
    struct arena *scratch = &inliner->plan.scratch;
    struct nodes results = signature_list(function->node, PTXFE_FIELD_RESULTS);
    struct nodes parameters = signature_list(function->node, PTXFE_FIELD_PARAMETERS);
    function->result_count = results.count;
    function->formal_count = results.count + parameters.count;
    function->formals = arena_calloc(scratch, function->formal_count, sizeof *function->formals);
    for (uint32_t i = 0; i < function->formal_count; i++) {
        struct formal *formal = &function->formals[i];
        formal->shape = entity_of_parameter(nodes_take(results.count ? &results : &parameters));
        if (formal->shape.kind == ENTITY_UNTYPED || formal->shape.is_range ||
            entity_is_handle(&formal->shape))
            function->obstacle = "its parameters are faulty";
        else if ((formal->symbol = ast_symbol(formal->shape.name)))
            *pointer_map_at(scratch, &inliner->formal_numbers, formal->symbol) = i + 1;
    }
    if (function->node->word == WORD_ENTRY)
        function->obstacle = "it is a kernel";
    if (function->scopes->unit->reaches_module_scope)
        function->obstacle = "its body declares a function";
}

bool survey_calls(struct inliner *inliner)
{
    struct arena *scratch = &inliner->plan.scratch;
    bool has_callee = false;
    list_functions(inliner);
    for (size_t i = 0; i < inliner->function_count; i++) {
        ASSUME(inliner->functions);
        struct function *caller = &inliner->functions[i];
        if (!names_a_function(caller->scopes))
            continue;
        caller->calls = call_sites_of(scratch, caller->node);
        caller->sites = arena_calloc(scratch, caller->calls.all.count, sizeof *caller->sites);
        for (size_t j = 0; j < caller->calls.all.count; j++) {
            const ptxfe_call_site *call = &caller->calls.all.items[j];
            struct function *callee = function_of(inliner, call->callee);
            caller->sites[j] = (struct site){.call = call, .callee = callee};
            has_callee |= callee != NULL;
            if (callee && !callee->formals)
                read_formals(inliner, callee);
        }
    }
    return has_callee;
}

/* ---- Code ---- */

struct surveyor {
    struct inliner *inliner;
    struct function *function;
    const ptxfe_node *loc;
    size_t next_site;
};

static void count_function(void *inliner, ptxfe_node *name)
{
    struct function *function =
        names_a(name, ENTITY_FUNCTION) ? function_of(inliner, ast_symbol(name)) : NULL;
    if (function)
        function->mentions++;
}

static void drop_pragma(struct inliner *inliner, const ptxfe_node *load)
{
    const ptxfe_node *pragma = pragma_of_load(load);
    if (pragma)
        *pointer_map_at(&inliner->plan.scratch, &inliner->dropped, pragma) = 1;
}

static void note_formal_use(struct surveyor *surveyor, struct formal *formal, ptxfe_node *statement)
{
    ptxfe_call_piece piece = {0};
    bool is_piece = statement->kind == PTXFE_NODE_INSTRUCTION &&
                    parameter_piece_of(statement, &piece) == formal->symbol;
    if (is_piece && piece.offset != PTXFE_UNKNOWN_OFFSET)
        VECTOR_PUSH(&surveyor->inliner->plan.scratch, &formal->pieces, piece);
    else
        formal->is_address_taken = surveyor->function->takes_formal_address = true;
}

static void survey_name(void *context, ptxfe_node *name)
{
    struct surveyor *surveyor = context;
    struct function *function = surveyor->function;
    const ptxfe_symbol *symbol = ast_symbol(name);
    function->size++;
    if (!symbol || symbol->entity->kind == ENTITY_REGISTER)
        return;
    const struct entity *entity = symbol->entity;
    if (entity->kind == ENTITY_LABEL_RANGE)
        function->size += entity->range->labels.count;
    count_function(surveyor->inliner, name);
    if (entity->is_local && is_static(entity) && entity->linkage)
        function->obstacle = "its body declares a variable that has a linkage";
    if (entity->space != WORD_PARAM || !entity->is_local || name->field == PTXFE_FIELD_NAME)
        return;
    uint32_t number = pointer_map_find(&surveyor->inliner->formal_numbers, symbol);
    if (number)
        note_formal_use(surveyor, &function->formals[number - 1], ast_statement_of(name));
    else
        function->parameter_uses[symbol->number].mentions++;
}

static void survey_instruction(struct surveyor *surveyor, const ptxfe_node *instruction)
{
    struct function *function = surveyor->function;
    const struct isa_variant *variant = ast_variant(instruction);
    function->final_return = variant->opcode == PTXFE_OP_RET ? instruction : NULL;
    if (variant->opcode == PTXFE_OP_ALLOCA)
        function->stack_type = isa_has_modifier(variant, "u32") ? "u32" : "u64";
    if (function->sites && surveyor->next_site < function->calls.all.count &&
        function->sites[surveyor->next_site].call->call == instruction)
        function->sites[surveyor->next_site++].loc = surveyor->loc;
}

static void survey_statements(struct surveyor *surveyor, const ptxfe_node *container)
{
    struct function *function = surveyor->function;
    AST_FOR_STATEMENTS (statement, container) {
        function->size++;
        if (statement->kind == PTXFE_NODE_BLOCK)
            survey_statements(surveyor, statement);
        else if (statement->kind == PTXFE_NODE_INSTRUCTION)
            survey_instruction(surveyor, statement);
        else if (statement->word == WORD_LOC)
            surveyor->loc = statement;
    }
}

/* ---- Whether a site can be inlined ---- */

static struct parameter_use *use_of(const struct function *caller, const ptxfe_call_value *value)
{
    const ptxfe_symbol *symbol = ast_symbol(value->operand);
    bool is_variable = symbol && symbol->entity->space == WORD_PARAM && symbol->entity->is_local;
    return is_variable ? &caller->parameter_uses[symbol->number] : NULL;
}

static void note_values(const struct function *caller, const struct site *site)
{
    for (size_t i = 0; site_value(site, i); i++) {
        const ptxfe_call_value *value = site_value(site, i);
        struct parameter_use *use = use_of(caller, value);
        if (!use)
            continue;
        uint64_t stored = 0;
        for (size_t j = 0; j < value->piece_count; j++) {
            stored += value->pieces[j].size;
            use->is_carried_over |= value->pieces[j].offset == PTXFE_UNKNOWN_OFFSET;
        }
        use->tied += (uint32_t)value->piece_count + 1;
        if (i < site->call->result_count)
            stored = use->most_stored + !use->most_stored;
        use->is_carried_over |= stored < use->most_stored;
        use->most_stored = stored;
    }
}

static bool fits(const ptxfe_call_value *value, const struct entity *formal)
{
    const struct entity *given = value ? entity_of(value->operand) : NULL;
    if (!value || (formal->is_array && !formal->size))
        return formal->is_array && !formal->size && (!value || (given && given->is_array));
    if (given)
        return (given->space == WORD_REG || (given->space == WORD_PARAM && !given->parameter)) &&
               given->size == formal->size;
    if (formal->parameter == FUNCTION_RESULT)
        return value->operand->kind == PTXFE_NODE_SINK;
    return ast_is_constant(value->operand) && !formal->is_array && formal->vector == 1;
}

static const char *find_obstacle(const struct function *caller, const struct site *site)
{
    const struct function *callee = site->callee;
    if (site->call->result_count != callee->result_count || site_value(site, callee->formal_count))
        return "the call does not fit its parameters";
    for (size_t i = 0; i < callee->formal_count; i++) {
        const ptxfe_call_value *value = site_value(site, i);
        const struct parameter_use *use = value ? use_of(caller, value) : NULL;
        if (!fits(value, &callee->formals[i].shape))
            return "the call does not fit its parameters";
        if (use && (use->is_carried_over || use->tied != use->mentions))
            return "the call does not store all its arguments and load its results by itself";
    }
    return NULL;
}

static void survey_function(struct inliner *inliner, struct function *function)
{
    struct surveyor surveyor = {.inliner = inliner, .function = function};
    function->parameter_uses = arena_calloc(&inliner->plan.scratch, function->scopes->symbols.count,
                                            sizeof *function->parameter_uses);
    survey_statements(&surveyor, ast_body(function->node));
    ast_visit(ast_body(function->node), KIND_BIT(NAME), survey_name, &surveyor);
    function->has_locs = surveyor.loc != NULL;
    for (size_t i = 0; i < function->formal_count; i++)
        for (size_t j = 0; j < function->formals[i].pieces.count; j++)
            drop_pragma(inliner, function->formals[i].pieces.items[j].instruction);
    for (size_t i = 0; i < function->calls.all.count; i++)
        note_values(function, &function->sites[i]);
    for (size_t i = 0; i < function->calls.all.count; i++)
        if (function->sites[i].callee)
            function->sites[i].obstacle = find_obstacle(function, &function->sites[i]);
}

void survey_code(struct inliner *inliner)
{
    for (size_t i = 0; i < inliner->function_count; i++)
        if (inliner->functions[i].sites || inliner->functions[i].formals)
            survey_function(inliner, &inliner->functions[i]);
    AST_FOR_STATEMENTS (statement, &inliner->plan.module->root)
        if (ast_is_one_of(statement, KIND_BIT(DECLARATION) | KIND_BIT(ALIAS)))
            ast_visit(statement, KIND_BIT(NAME), count_function, inliner);
}

void accept_site(struct inliner *inliner, struct function *caller, struct site *site)
{
    site->is_inlined = caller->has_inlined_sites = true;
    site->callee->inlined_mentions +=
        ast_symbol(ast_operand(site->call->call, "callee")) == site->call->callee;
    for (size_t i = 0; site_value(site, i); i++) {
        const ptxfe_call_value *value = site_value(site, i);
        struct parameter_use *use = use_of(caller, value);
        if (!use)
            continue;
        for (size_t j = 0; j < value->piece_count; j++)
            drop_pragma(inliner, value->pieces[j].instruction);
        use->inlined += (uint32_t)value->piece_count + 1;
        const struct entity *variable = entity_of(value->operand);
        const ptxfe_node *declaration = entity_declaration(variable);
        if (use->inlined == use->mentions && !variable->is_range &&
            ast_field_list(declaration, PTXFE_FIELD_DECLARATORS).count == 1)
            *pointer_map_at(&inliner->plan.scratch, &inliner->dropped, declaration) = 1;
    }
}
