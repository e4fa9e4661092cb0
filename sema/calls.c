/* Calls, and the .calltargets and .callprototype that describe the indirect ones. */
#include "sema/declarations.h"

#include <inttypes.h>

/* A call is checked against at most this many different signatures in one .calltargets. */
enum { MAX_SIGNATURES = 16 };

struct call {
    struct checker *checker;
    const ptxfe_node *instruction, *results, *arguments;
    const struct ptxfe_symbol *callee; /* the function or .callprototype */
};

static void add_callee(struct symbol_list *callees, struct ptxfe_symbol *function)
{
    for (size_t i = 0; i < callees->count; i++)
        if (function->entity->signature->digest == callees->items[i]->entity->signature->digest)
            return;
    if (callees->count < MAX_SIGNATURES)
        callees->items[callees->count++] = function;
}

void sema_check_call_targets(struct checker *checker, ptxfe_node *statement)
{
    struct symbol_list *callees = ARENA_NEW(&checker->module->arena, struct symbol_list);
    callees->items = arena_calloc(&checker->module->arena, MAX_SIGNATURES, sizeof *callees->items);
    sema_require_word(checker, statement, WORD_CALLTARGETS, 21, 20);
    AST_FOR_FIELD (target, statement, PTXFE_FIELD_TARGETS) {
        struct ptxfe_symbol *symbol = sema_resolve(checker, target);
        if (symbol && symbol->entity->kind == ENTITY_FUNCTION) {
            add_callee(callees, symbol);
        } else if (symbol) {
            sema_refuse_name(checker, target, ".calltargets lists functions");
        }
    }
    sema_declare_label(checker, ENTITY_CALL_TARGETS, statement)->callees = callees;
}

void sema_check_call_prototype(struct checker *checker, ptxfe_node *statement)
{
    const ptxfe_node *callee = ast_field(statement, PTXFE_FIELD_CALLEE);
    size_t errors = checker->diagnostics->error_count;
    struct signature *signature = sema_read_signature(checker, statement);
    if (callee->kind != PTXFE_NODE_SINK)
        sema_error(checker, callee, "a .callprototype names no function; write '_'");
    sema_check_tuning(checker, signature);
    if (checker->diagnostics->error_count == errors)
        sema_require_word(checker, statement, WORD_CALLPROTOTYPE, 21, 20);
    sema_declare_label(checker, ENTITY_CALL_PROTOTYPE, statement)->signature = signature;
}

/* Signedness does not matter, and a bit type or a vector goes with anything of its size. */
static bool types_agree(const struct entity *a, const struct entity *b)
{
    if (a->is_array != b->is_array || (a->type == WORD_PRED) != (b->type == WORD_PRED))
        return false;
    if (ast_field_list(a->declarator, PTXFE_FIELD_DIMENSIONS).count > 1)
        return false;
    bool kinds_differ = (sema_is_float_type(a->type) && sema_is_integer_type(b->type)) ||
                        (sema_is_integer_type(a->type) && sema_is_float_type(b->type));
    if (kinds_differ && a->vector == 1 && b->vector == 1)
        return false;
    return a->size == b->size || (b->is_array && !b->size);
}

static bool takes_constant(const struct entity *formal, struct constant value)
{
    if (formal->is_array || formal->type == WORD_PRED || formal->type == WORD_F16X2 ||
        sema_is_opaque(formal->type))
        return false;
    return formal->vector > 1 || !(sema_is_float(value) ? sema_is_integer_type(formal->type)
                                                        : sema_is_float_type(formal->type));
}

/* Reports "argument 2 of this call " and then the message. */
PRINTF_LIKE(4)
static bool refuse(const struct call *call, const ptxfe_node *node,
                   const struct ptxfe_symbol *formal, const char *format, ...)
{
    struct checker *checker = call->checker;
    bool is_result = formal->entity->parameter == FUNCTION_RESULT;
    const ptxfe_node *list = is_result ? call->results : call->arguments;
    va_list arguments;
    va_start(arguments, format);
    const char *fault = arena_format_list(&checker->scratch, format, arguments);
    va_end(arguments);
    sema_error(checker, node, "%s %td of '%.80s' %s", is_result ? "result" : "argument",
               node - ast_children(list) + 1, call->callee->name->text, fault);
    report_note(checker->diagnostics, ast_span(formal->entity->declaration),
                "the %s is declared here", is_result ? "result" : "parameter");
    return false;
}

static bool check_named(const struct call *call, const ptxfe_node *node,
                        const struct ptxfe_symbol *formal)
{
    struct checker *checker = call->checker;
    const struct entity *wanted = formal->entity;
    const struct entity *given = ast_symbol(node)->entity;
    const char *name = ast_text(node);
    if (given->kind != ENTITY_REGISTER && given->space != WORD_PARAM)
        return refuse(call, node, formal,
                      "must be a register or a .param variable, but '%.80s' is %s; go through a "
                      "register",
                      name, sema_describe_symbol(checker, ast_symbol(node)));
    if (given->space == WORD_PARAM && given->parameter)
        return refuse(call, node, formal,
                      "cannot be '%.80s', which is the caller's own parameter; go through a "
                      "register or a local .param variable",
                      name);
    if (!types_agree(given, wanted))
        return refuse(call, node, formal, "must be %s, but '%.80s' is %s",
                      sema_type_text(checker, wanted), name, sema_type_text(checker, given));
    if (given->align != wanted->align)
        return refuse(call, node, formal,
                      "must have .align %" PRIu64 ", but '%.80s' has .align %" PRIu64,
                      wanted->align, name, given->align);
    return true;
}

static bool check_actual(const struct call *call, const ptxfe_node *node,
                         const struct ptxfe_symbol *formal)
{
    const struct entity *wanted = formal->entity;
    struct constant value;
    if (node->kind == PTXFE_NODE_NAME)
        return check_named(call, node, formal);
    if (wanted->parameter == FUNCTION_RESULT)
        return node->kind == PTXFE_NODE_SINK ||
               refuse(call, node, formal, "must be the name of a register or .param variable");
    if (!sema_is_constant(node))
        return refuse(call, node, formal,
                      "must be a constant, or the plain name of a register or .param variable");
    if (!sema_evaluate(call->checker->diagnostics, node, &value))
        return false;
    return takes_constant(wanted, value) || refuse(call, node, formal, "must be %s, but this is %s",
                                                   sema_type_text(call->checker, wanted),
                                                   sema_is_float(value) ? "a float" : "an integer");
}

static bool check_list(const struct call *call, const ptxfe_node *list, struct symbol_list formals,
                       const char *verb, const char *noun)
{
    size_t count = list ? ast_child_count(list) : 0;
    const struct entity *last = formals.count ? formals.items[formals.count - 1]->entity : NULL;
    bool may_omit_last = list && last && last->is_array && !last->size;
    if (count != formals.count && !(may_omit_last && count + 1 == formals.count)) {
        sema_error(call->checker, list ? list : call->instruction,
                   "'%.80s' %s %zu %s%s, but this call has %zu", call->callee->name->text, verb,
                   formals.count, noun, formals.count == 1 ? "" : "s", count);
        sema_note_declaration(call->checker, call->callee);
        return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!check_actual(call, ast_children(list) + i, formals.items[i]))
            return false;
    return true;
}

static bool check_against(struct call *call, const struct ptxfe_symbol *callee)
{
    const struct signature *signature = callee->entity->signature;
    call->callee = callee;
    return signature->is_broken ||
           (check_list(call, call->results, signature->results, "returns", "result") &&
            check_list(call, call->arguments, signature->parameters, "takes", "argument"));
}

static void check_direct(struct call *call, const ptxfe_node *callee)
{
    struct checker *checker = call->checker;
    const struct ptxfe_symbol *symbol = ast_symbol(callee);
    const char *name = ast_text(callee);
    if (symbol->entity->kind == ENTITY_FUNCTION && !sema_is_kernel(symbol->entity)) {
        check_against(call, symbol);
        return;
    }
    if (symbol->entity->kind == ENTITY_REGISTER) {
        sema_error(checker, callee,
                   "a call through register '%.80s' needs a .callprototype or .calltargets label "
                   "as its last operand",
                   name);
        return;
    }
    sema_refuse_name(checker, callee, "only a .func can be called");
}

/* As in ptxas, the first entry of an array of functions speaks for them all. */
static const struct ptxfe_symbol *first_in_table(const struct entity *table)
{
    if (table->kind != ENTITY_VARIABLE || !table->is_array)
        return NULL;
    const ptxfe_node *entry = ast_field(table->declarator, PTXFE_FIELD_INITIALIZER);
    if (entry && entry->kind == PTXFE_NODE_INITIALIZER)
        entry = ast_field(entry, PTXFE_FIELD_ELEMENTS);
    if (entry && entry->kind == PTXFE_NODE_MASK)
        entry = ast_field(entry, PTXFE_FIELD_VALUE);
    const struct ptxfe_symbol *first = entry ? ast_symbol(entry) : NULL;
    return first && first->entity->kind == ENTITY_FUNCTION ? first : NULL;
}

static bool check_pointer(struct call *call, const ptxfe_node *callee, const ptxfe_node *prototype)
{
    struct checker *checker = call->checker;
    const struct ptxfe_symbol *symbol = ast_symbol(callee);
    const struct entity *entity = symbol->entity;
    if (entity->kind == ENTITY_REGISTER && entity->vector == 1 && entity->type <= WORD_S64 &&
        (entity->size == 4 || entity->size == 8)) {
        if (ast_symbol(prototype)->entity->kind != ENTITY_FUNCTION)
            return true;
        return sema_error(checker, callee,
                          "the result of a call goes in parentheses, as in 'call (%.80s), %.80s'",
                          ast_text(callee), ast_text(prototype));
    }
    if (entity->kind == ENTITY_FUNCTION)
        return sema_error(checker, prototype,
                          "arguments go in parentheses, and a direct call takes no prototype");
    return sema_refuse_name(
        checker, callee, "an indirect call needs the address in a 64- or 32-bit integer register");
}

static void check_indirect(struct call *call, const ptxfe_node *prototype)
{
    const struct ptxfe_symbol *symbol = ast_symbol(prototype);
    const struct entity *entity = symbol->entity;
    if (entity->kind == ENTITY_CALL_PROTOTYPE) {
        check_against(call, symbol);
    } else if (entity->kind == ENTITY_CALL_TARGETS) {
        for (size_t i = 0; i < entity->callees->count; i++)
            if (!check_against(call, entity->callees->items[i]))
                return;
    } else if (first_in_table(entity)) {
        check_against(call, first_in_table(entity));
    } else {
        sema_refuse_name(call->checker, prototype,
                         "an indirect call ends with a .callprototype, a .calltargets or an array "
                         "initialized with functions");
    }
}

static bool check_is_name(struct checker *checker, const ptxfe_node *operand)
{
    return !operand || operand->kind == PTXFE_NODE_NAME ||
           sema_error(checker, operand, "a call needs a plain name here");
}

void sema_rule_call(struct checker *checker, ptxfe_node *instruction)
{
    struct call call = {checker, instruction, sema_operand(instruction, "results"),
                        sema_operand(instruction, "arguments"), NULL};
    const ptxfe_node *callee = sema_operand(instruction, "callee");
    const ptxfe_node *prototype = sema_operand(instruction, "prototype");
    bool is_bound = true;
    struct nodes operands = ast_operands(instruction);
    for (size_t i = 0; i < operands.count; i++)
        is_bound &= sema_bind_names(checker, &operands.items[i]);
    if (!is_bound || !check_is_name(checker, callee) || !check_is_name(checker, prototype))
        return;
    if (!prototype)
        check_direct(&call, callee);
    else if (check_pointer(&call, callee, prototype))
        check_indirect(&call, prototype);
}
