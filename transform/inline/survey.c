/* Reads what inlining needs to know of each function. */
#include "ast/constant.h"
#include "ast/form.h"
#include "ast/walk.h"
#include "bind/bind.h"
#include "edit/load_pragmas.h"
#include "transform/inline/inliner.h"

struct surveyor {
    struct inliner *inliner;
    struct arena *scratch;

    /* Of the function that is being read. */
    struct function *function;
    struct call_sites calls;
    size_t next_part;
    ptxfe_node *statement;
    const ptxfe_node *loc;
    bool has_pragma;
    VECTOR(struct mark) marks;
    VECTOR(struct call_variable *) variables;
    struct pointer_map numbers; /* by symbol, from 1: of a formal, or of a call variable */
};

/* ---- Functions ---- */

struct function *function_of(const struct inliner *inliner, const ptxfe_symbol *symbol)
{
    bool is_global = symbol && scopes_have(inliner->plan.module->top.scopes, symbol);
    return is_global ? inliner->by_symbol[symbol->number] : NULL;
}

static struct function *add_function(struct inliner *inliner, ptxfe_node *definition)
{
    struct function *function = ARENA_NEW(&inliner->plan.scratch, struct function);
    struct unit *unit = ast_function_unit_of(definition);
    bind_unit(unit);
    function->node = definition;
    function->scopes = unit->scopes;
    function->number = inliner->functions.count;
    VECTOR_PUSH(&inliner->plan.scratch, &inliner->functions, function);
    return function;
}

/* NULL unless the symbol is that of a function with a body. */
static struct function *list_function(struct inliner *inliner, const ptxfe_symbol *symbol)
{
    if (!symbol || !scopes_have(inliner->plan.module->top.scopes, symbol))
        return NULL;
    struct function **listed = &inliner->by_symbol[symbol->number];
    ptxfe_node *definition = *listed ? NULL : entity_declaration(symbol->entity);
    if (definition && ast_is_definition(definition) &&
        ast_container(definition) == &inliner->plan.module->root)
        *listed = add_function(inliner, definition);
    return *listed;
}

static void count_function(void *inliner, ptxfe_node *name)
{
    struct function *function = function_of(inliner, ast_symbol(name));
    if (function)
        function->mentions++;
}

static void read_formals(struct surveyor *surveyor)
{
    struct function *function = surveyor->function;
    struct nodes results = signature_list(function->node, PTXFE_FIELD_RESULTS);
    struct nodes parameters = signature_list(function->node, PTXFE_FIELD_PARAMETERS);
    function->result_count = results.count;
    function->formal_count = results.count + parameters.count;
    function->formals =
        arena_calloc(surveyor->scratch, function->formal_count, sizeof *function->formals);
    for (uint32_t i = 0; i < function->formal_count; i++) {
        struct formal *formal = &function->formals[i];
        formal->shape = entity_of_parameter(nodes_take(results.count ? &results : &parameters));
        if (formal->shape.kind == ENTITY_UNTYPED || formal->shape.is_range ||
            entity_is_handle(&formal->shape))
            function->obstacle = "its parameters are faulty";
        else if ((formal->symbol = ast_symbol(formal->shape.name)))
            *pointer_map_at(surveyor->scratch, &surveyor->numbers, formal->symbol) = i + 1;
    }
    if (function->scopes->unit->reaches_module_scope)
        function->obstacle = "its body declares a function";
}

/* ---- Code ---- */

/* NULL unless the symbol is a .param variable of the body. */
static struct call_variable *variable_of(struct surveyor *surveyor, const ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol ? symbol->entity : NULL;
    if (!entity || entity->space != WORD_PARAM || !entity->is_local || entity->parameter)
        return NULL;
    uint32_t *number = pointer_map_at(surveyor->scratch, &surveyor->numbers, symbol);
    if (!*number) {
        VECTOR_PUSH(surveyor->scratch, &surveyor->variables,
                    ARENA_NEW(surveyor->scratch, struct call_variable));
        *number = (uint32_t)surveyor->variables.count;
    }
    ASSUME(surveyor->variables.items);
    return surveyor->variables.items[*number - 1];
}

/* The pragma of a load shares its fate. */
static void add_mark(struct surveyor *surveyor, struct mark mark)
{
    VECTOR_PUSH(surveyor->scratch, &surveyor->marks, mark);
    mark.statement = surveyor->has_pragma ? pragma_of_load(mark.statement) : NULL;
    for (size_t i = surveyor->marks.count; mark.statement && i-- > 0;) {
        if (surveyor->marks.items[i].statement == mark.statement) {
            surveyor->marks.items[i] = mark;
            return;
        }
    }
}

static void note_formal_use(struct surveyor *surveyor, uint32_t index)
{
    struct formal *formal = &surveyor->function->formals[index];
    ptxfe_node *statement = surveyor->statement;
    ptxfe_call_piece piece = {0};
    if (statement->kind != PTXFE_NODE_INSTRUCTION ||
        parameter_piece_of(statement, &piece) != formal->symbol ||
        piece.offset == PTXFE_UNKNOWN_OFFSET) {
        formal->is_address_taken = surveyor->function->takes_formal_address = true;
        return;
    }
    if (formal->pieces && formal->pieces->piece.instruction == statement) /* it names it twice */
        return;
    struct piece_list *longer = ARENA_NEW(surveyor->scratch, struct piece_list);
    *longer = (struct piece_list){piece, formal->pieces};
    formal->pieces = longer;
    add_mark(surveyor, (struct mark){statement, MARK_OF_FORMAL, {.index = index}});
}

static void note_parameter_name(struct surveyor *surveyor, const ptxfe_node *name)
{
    const ptxfe_symbol *symbol = ast_symbol(name);
    ptxfe_node *statement = surveyor->statement;
    struct call_variable *variable = variable_of(surveyor, symbol);
    if (!variable) {
        uint32_t number = pointer_map_find(&surveyor->numbers, symbol);
        if (number)
            note_formal_use(surveyor, number - 1);
    } else if (name->field != PTXFE_FIELD_NAME) {
        variable->mentions++;
    } else if (statement->kind == PTXFE_NODE_DECLARATION && !symbol->entity->is_range &&
               ast_field_list(statement, PTXFE_FIELD_DECLARATORS).count == 1) {
        add_mark(surveyor, (struct mark){statement, MARK_OF_VARIABLE, {.variable = variable}});
    }
}

static void survey_name(void *context, ptxfe_node *name)
{
    struct surveyor *surveyor = context;
    struct function *function = surveyor->function;
    const struct entity *entity = entity_of(name);
    function->size++;
    if (!entity || entity->kind == ENTITY_REGISTER)
        return;
    if (entity->kind == ENTITY_LABEL_RANGE)
        function->size += entity->range->labels.count;
    else if (entity->kind == ENTITY_FUNCTION)
        count_function(surveyor->inliner, name);
    else if (entity->is_local && is_static(entity) && entity->linkage)
        function->obstacle = "its body declares a variable that has a linkage";
    else if (entity->is_local && entity->space == WORD_PARAM)
        note_parameter_name(surveyor, name);
}

static void survey_instruction(struct surveyor *surveyor, ptxfe_node *instruction)
{
    struct function *function = surveyor->function;
    const struct isa_variant *variant = ast_variant(instruction);
    function->final_return = variant->opcode == PTXFE_OP_RET ? instruction : NULL;
    if (variant->opcode == PTXFE_OP_ALLOCA)
        function->stack_type = isa_has_modifier(variant, "u32") ? "u32" : "u64";
    const struct call_sites *calls = &surveyor->calls;
    if (surveyor->next_part == calls->part_count ||
        calls->parts[surveyor->next_part].instruction != instruction)
        return;
    uint32_t site = calls->parts[surveyor->next_part++].site;
    add_mark(surveyor, (struct mark){instruction, MARK_OF_SITE, {.index = site}});
    if (variant->opcode == PTXFE_OP_CALL)
        function->sites[site].loc = surveyor->loc;
}

static void survey_statement(struct surveyor *surveyor, ptxfe_node *statement)
{
    surveyor->function->size++;
    surveyor->statement = statement;
    if (statement->kind == PTXFE_NODE_BLOCK) {
        AST_FOR_STATEMENTS (inner, statement)
            survey_statement(surveyor, inner);
        return;
    }
    if (statement->kind == PTXFE_NODE_INSTRUCTION) {
        survey_instruction(surveyor, statement);
    } else if (statement->kind == PTXFE_NODE_PRAGMA) {
        add_mark(surveyor, (struct mark){.statement = statement});
        surveyor->has_pragma = true;
    } else if (statement->word == WORD_LOC) {
        surveyor->loc = statement;
    }
    ast_visit(statement, KIND_BIT(NAME), survey_name, surveyor);
}

/* ---- Sites ---- */

static void note_value(struct call_variable *variable, const ptxfe_call_value *value,
                       bool is_result)
{
    uint64_t stored = 0;
    for (size_t i = 0; i < value->piece_count; i++) {
        stored += value->pieces[i].size;
        variable->is_carried_over |= value->pieces[i].offset == PTXFE_UNKNOWN_OFFSET;
    }
    variable->tied += (uint32_t)value->piece_count + 1;
    if (is_result) /* the call has written all of it */
        stored = variable->most_stored ? variable->most_stored : 1;
    variable->is_carried_over |= stored < variable->most_stored;
    variable->most_stored = stored;
}

static struct site read_site(struct surveyor *surveyor, const ptxfe_call_site *call)
{
    struct inliner *inliner = surveyor->inliner;
    struct site site = {.call = call};
    bool is_beside_only_call =
        inliner->only_call && !surveyor->function->is_called && call->call != inliner->only_call;
    if (!is_beside_only_call)
        site.callee = list_function(inliner, call->callee);
    if (site.callee)
        site.callee->is_called = true;
    site.variables = arena_calloc(surveyor->scratch, call->result_count + call->argument_count,
                                  sizeof(struct call_variable *));
    for (size_t i = 0; site_value(&site, i); i++) {
        site.variables[i] = variable_of(surveyor, ast_symbol(site_value(&site, i)->operand));
        if (site.variables[i])
            note_value(site.variables[i], site_value(&site, i), i < call->result_count);
    }
    return site;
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

const char *find_obstacle(const struct site *site)
{
    const struct function *callee = site->callee;
    if (callee->is_recursive)
        return "it is recursive";
    if (callee->obstacle)
        return callee->obstacle;
    if (site->call->result_count != callee->result_count || site_value(site, callee->formal_count))
        return "the call does not fit its parameters";
    for (size_t i = 0; i < callee->formal_count; i++) {
        const ptxfe_call_value *value = site_value(site, i);
        const struct call_variable *variable = value ? site->variables[i] : NULL;
        if (!fits(value, &callee->formals[i].shape))
            return "the call does not fit its parameters";
        if (variable && (variable->is_carried_over || variable->tied != variable->mentions))
            return "the call does not store all its arguments and load its results by itself";
    }
    return NULL;
}

void accept_site(struct function *caller, struct site *site)
{
    site->is_inlined = caller->has_inlined_sites = true;
    site->callee->inlined_mentions +=
        ast_symbol(ast_operand(site->call->call, "callee")) == site->call->callee;
    for (size_t i = 0; site_value(site, i); i++)
        if (site->variables[i])
            site->variables[i]->inlined += (uint32_t)site_value(site, i)->piece_count + 1;
}

/* ---- The whole ---- */

/* `code` is the function's body, or a part of it. */
static void survey_function(struct surveyor *surveyor, struct function *function, ptxfe_node *code)
{
    surveyor->function = function;
    surveyor->calls = call_sites_in(surveyor->scratch, code);
    surveyor->next_part = surveyor->marks.count = surveyor->variables.count = 0;
    surveyor->loc = NULL;
    surveyor->has_pragma = false;
    function->is_surveyed = true;
    if (function->node->word == WORD_ENTRY)
        function->obstacle = "it is a kernel";
    else
        read_formals(surveyor);

    function->site_count = surveyor->calls.site_count;
    function->sites =
        arena_alloc(surveyor->scratch, function->site_count * sizeof *function->sites);
    for (size_t i = 0; i < function->site_count; i++)
        function->sites[i] = read_site(surveyor, &surveyor->calls.sites[i]);
    survey_statement(surveyor, code);
    function->has_locs = surveyor->loc != NULL;
    function->marks =
        arena_alloc(surveyor->scratch, surveyor->marks.count * sizeof *function->marks);
    for (; function->mark_count < surveyor->marks.count; function->mark_count++)
        function->marks[function->mark_count] = surveyor->marks.items[function->mark_count];
    pointer_map_release(&surveyor->numbers);
}

static struct surveyor start_survey(struct inliner *inliner)
{
    struct arena *scratch = &inliner->plan.scratch;
    inliner->by_symbol = arena_calloc(scratch, inliner->plan.module->top.scopes->symbols.count,
                                      sizeof(struct function *));
    return (struct surveyor){.inliner = inliner, .scratch = scratch};
}

static void survey_callees(struct surveyor *surveyor)
{
    for (size_t i = 0; i < surveyor->inliner->functions.count; i++) {
        struct function *function = surveyor->inliner->functions.items[i];
        if (function->is_called && !function->is_surveyed)
            survey_function(surveyor, function, ast_body(function->node));
    }
}

/* Most kernels name no function with a body, and need not be read. */
static bool may_name_a_body(const struct inliner *inliner, const struct scopes *scopes)
{
    for (size_t i = 0; i < scopes->imports.capacity; i++) {
        const ptxfe_symbol *import = scopes->imports.slots[i].key;
        if (import && import->entity->kind == ENTITY_FUNCTION &&
            (function_of(inliner, import) || bind_alias_of(import)))
            return true;
    }
    return scopes->unit->reaches_module_scope;
}

void survey_module(struct inliner *inliner)
{
    ptxfe_module *module = inliner->plan.module;
    bind_everything(module);
    struct surveyor surveyor = start_survey(inliner);
    AST_FOR_STATEMENTS (statement, &module->root) {
        if (!ast_is_definition(statement))
            continue;
        const struct function *listed = list_function(inliner, ast_symbol_in(statement));
        if (!listed || listed->node != statement) /* it is defined twice */
            add_function(inliner, statement);
    }
    for (size_t i = 0; i < inliner->functions.count; i++) {
        struct function *function = inliner->functions.items[i];
        if (may_name_a_body(inliner, function->scopes))
            survey_function(&surveyor, function, ast_body(function->node));
    }
    survey_callees(&surveyor);
    AST_FOR_STATEMENTS (statement, &module->root)
        if (ast_is_one_of(statement, KIND_BIT(DECLARATION) | KIND_BIT(ALIAS)))
            ast_visit(statement, KIND_BIT(NAME), count_function, inliner);
}

/* Widens the code that is to be read to the scope of a .param variable. */
static void take_in_scope(void *context, ptxfe_node *name)
{
    ptxfe_node **code = context;
    const struct entity *entity = entity_of(name);
    if (entity && entity->space == WORD_PARAM && entity->is_local && !entity->parameter &&
        ast_is_within(*code, entity->scope))
        *code = (ptxfe_node *)entity->scope;
}

/* The last .loc at or before a statement of one list, inner blocks included; or NULL. */
static const ptxfe_node *last_loc_from(const ptxfe_node *statement)
{
    for (; statement && statement->kind; statement = ast_previous(statement)) {
        if (statement->kind == PTXFE_NODE_LOC && statement->word == WORD_LOC)
            return statement;
        const ptxfe_node *inner = statement->kind == PTXFE_NODE_BLOCK
                                      ? last_loc_from(&statement->list->head.previous->node)
                                      : NULL;
        if (inner)
            return inner;
    }
    return NULL;
}

/* Not ast_loc_in_force, whose table of the whole function each inlined call would outdate. */
static const ptxfe_node *loc_before(const ptxfe_node *statement)
{
    const ptxfe_node *loc = NULL;
    for (; !loc && statement->kind != PTXFE_NODE_FUNCTION;
         statement = ast_statement_of(ast_container(statement)))
        loc = last_loc_from(ast_previous(statement));
    return loc;
}

void survey_call(struct inliner *inliner)
{
    ptxfe_node *code = inliner->only_call;
    struct function *caller = add_function(inliner, ast_unit_of(code)->function);
    struct surveyor surveyor = start_survey(inliner);
    ast_visit(inliner->only_call, KIND_BIT(NAME), take_in_scope, (void *)&code);
    survey_function(&surveyor, caller, code);
    survey_callees(&surveyor);
    for (struct site *site = caller->sites; site < caller->sites + caller->site_count; site++)
        if (site->callee && site->callee->has_locs)
            site->loc = loc_before(site->call->call);
}
