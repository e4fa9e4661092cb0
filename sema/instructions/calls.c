#include "sema/instructions/calls.h"

#include "sema/directives/functions.h"
#include "sema/directives/signature.h"
#include "sema/directives/tuning.h"
#include "sema/directives/variables.h"
#include "sema/gates.h"
#include "sema/instructions/rules.h"
#include "sema/names.h"
#include "sema/report.h"
#include "sema/shared_memory.h"

#include <inttypes.h>

/* A call is checked against at most this many different signatures in one .calltargets. */
enum { MAX_SIGNATURES = 16 };

struct call {
    struct checker *checker;
    const ptxfe_node *instruction, *results, *arguments;
    const ptxfe_symbol *callee; /* the function or .callprototype */
};

/* Of a .calltargets: one function for each way to be called. */
struct callee_list {
    const ptxfe_symbol *functions[MAX_SIGNATURES];
    uint64_t digests[MAX_SIGNATURES];
    size_t count;
};

static uint64_t add_to_digest(uint64_t digest, struct nodes list)
{
    AST_FOR_NODES (declaration, list) {
        struct entity formal = entity_of_parameter(declaration);
        const uint64_t parts[] = {formal.parameter, formal.type, formal.vector,
                                  formal.is_array,  formal.size, formal.align};
        for (size_t i = 0; i < COUNT_OF(parts); i++)
            digest = hash_step(digest, parts[i]);
    }
    return digest;
}

static void add_callee(struct checker *checker, struct callee_list *callees,
                       const ptxfe_symbol *function)
{
    const ptxfe_node *header = sema_header_of(checker, function->entity);
    uint64_t digest = add_to_digest(add_to_digest(0, signature_list(header, PTXFE_FIELD_RESULTS)),
                                    signature_list(header, PTXFE_FIELD_PARAMETERS));
    for (size_t i = 0; i < callees->count; i++)
        if (callees->digests[i] == digest)
            return;
    if (callees->count == MAX_SIGNATURES)
        return;
    callees->digests[callees->count] = digest;
    callees->functions[callees->count++] = function;
}

void sema_check_call_targets(struct checker *checker, const ptxfe_node *statement)
{
    struct body_state *body = &checker->body;
    struct callee_list *callees = ARENA_NEW(&checker->scratch, struct callee_list);
    sema_require(checker, statement, FEATURE_CALLTARGETS);
    AST_FOR_FIELD (target, statement, PTXFE_FIELD_TARGETS) {
        const ptxfe_symbol *symbol = sema_resolve(checker, target);
        if (symbol && symbol->entity->kind == ENTITY_FUNCTION)
            add_callee(checker, callees, symbol);
        else if (symbol)
            sema_wrong_kind(checker, CODE_CALLEE, target, ".calltargets lists functions");
    }
    VECTOR_PUSH(&checker->scratch, &body->callee_lists, callees);
    *pointer_map_at(&checker->scratch, &body->call_targets, entity_of(ast_child(statement, 0))) =
        (uint32_t)body->callee_lists.count;
    sema_check_unique(checker, ast_child(statement, 0));
}

void sema_check_call_prototype(struct checker *checker, const ptxfe_node *statement)
{
    const ptxfe_node *callee = ast_field(statement, PTXFE_FIELD_CALLEE);
    size_t errors = checker->diagnostics->error_count;
    sema_check_signature(checker, statement);
    if (callee->kind != PTXFE_NODE_SINK)
        sema_error(checker, CODE_PROTOTYPE_NAME, callee,
                   "a .callprototype names no function; write '_'");
    sema_check_tuning(checker, statement);
    if (checker->diagnostics->error_count == errors)
        sema_require(checker, statement, FEATURE_CALLPROTOTYPE);
    sema_check_unique(checker, ast_child(statement, 0));
}

/* Signedness does not matter, and a bit type or a vector goes with anything of its size. */
static bool types_agree(const struct entity *a, const struct entity *b)
{
    if (a->is_array != b->is_array || (a->type == WORD_PRED) != (b->type == WORD_PRED))
        return false;
    if (ast_field_list(entity_declarator(a), PTXFE_FIELD_DIMENSIONS).count > 1)
        return false;
    bool kinds_differ = (word_is_float(a->type) && word_is_integer(b->type)) ||
                        (word_is_integer(a->type) && word_is_float(b->type));
    if (kinds_differ && a->vector == 1 && b->vector == 1)
        return false;
    return a->size == b->size || (b->is_array && !b->size);
}

static bool takes_constant(const struct entity *formal, struct constant value)
{
    if (formal->is_array || formal->type == WORD_PRED || formal->type == WORD_F16X2 ||
        is_opaque_type(formal->type))
        return false;
    return formal->vector > 1 || !(constant_is_float(value) ? word_is_integer(formal->type)
                                                            : word_is_float(formal->type));
}

/* Reports "argument 2 of this call " and then the message. */
PRINTF_LIKE(5)
static bool argument_error(const struct call *call, enum code code, const ptxfe_node *node,
                           const struct entity *formal, const char *format, ...)
{
    struct checker *checker = call->checker;
    bool is_result = formal->parameter == FUNCTION_RESULT;
    const ptxfe_node *list = is_result ? call->results : call->arguments;
    va_list arguments;
    va_start(arguments, format);
    const char *fault = arena_format_list(&checker->scratch, format, arguments);
    va_end(arguments);
    sema_error(checker, code, node, "%s %zu of '%.80s' %s", is_result ? "result" : "argument",
               nodes_index_of(ast_children(list), node) + 1, call->callee->name->text, fault);
    sema_note(checker, entity_declaration(formal), "the %s is declared here",
              is_result ? "result" : "parameter");
    return false;
}

static bool check_named(const struct call *call, const ptxfe_node *node,
                        const struct entity *formal)
{
    struct checker *checker = call->checker;
    const struct entity *given = ast_symbol(node)->entity;
    const char *name = ast_text(node);
    if (given->kind != ENTITY_REGISTER && given->space != WORD_PARAM)
        return argument_error(
            call, CODE_ARGUMENT_KIND, node, formal,
            "must be a register or a .param variable, but '%.80s' is %s; go through a "
            "register",
            name, sema_describe_symbol(checker, ast_symbol(node)));
    if (given->space == WORD_PARAM && given->parameter)
        return argument_error(
            call, CODE_ARGUMENT_KIND, node, formal,
            "cannot be '%.80s', which is the caller's own parameter; go through a "
            "register or a local .param variable",
            name);
    if (!types_agree(given, formal))
        return argument_error(call, CODE_ARGUMENT_TYPE, node, formal,
                              "must be %s, but '%.80s' is %s", sema_type_text(checker, formal),
                              name, sema_type_text(checker, given));
    if (given->align != formal->align)
        return argument_error(call, CODE_ARGUMENT_ALIGNMENT, node, formal,
                              "must have .align %" PRIu32 ", but '%.80s' has .align %" PRIu32,
                              formal->align, name, given->align);
    return true;
}

static bool check_actual(const struct call *call, const ptxfe_node *node,
                         const struct entity *formal)
{
    struct constant value;
    if (node->kind == PTXFE_NODE_NAME)
        return check_named(call, node, formal);
    if (formal->parameter == FUNCTION_RESULT)
        return node->kind == PTXFE_NODE_SINK ||
               argument_error(call, CODE_ARGUMENT_KIND, node, formal,
                              "must be the name of a register or .param variable");
    if (!ast_is_constant(node))
        return argument_error(
            call, CODE_ARGUMENT_KIND, node, formal,
            "must be a constant, or the plain name of a register or .param variable");
    if (!ast_evaluate(call->checker->diagnostics, node, &value))
        return false;
    return takes_constant(formal, value) ||
           argument_error(call, CODE_ARGUMENT_TYPE, node, formal, "must be %s, but this is %s",
                          sema_type_text(call->checker, formal),
                          constant_is_float(value) ? "a float" : "an integer");
}

static bool is_open_array(const ptxfe_node *declaration)
{
    struct entity formal = entity_of_parameter(declaration);
    return formal.is_array && !formal.size;
}

static bool check_list(const struct call *call, const ptxfe_node *list, struct nodes formals,
                       const char *verb, const char *noun)
{
    size_t count = list ? ast_child_count(list) : 0;
    bool omits_last = list && count + 1 == formals.count && is_open_array(nodes_at(formals, count));
    if (count != formals.count && !omits_last) {
        sema_error(call->checker, CODE_ARGUMENT_COUNT, list ? list : call->instruction,
                   "'%.80s' %s %zu %s%s, but this call has %zu", call->callee->name->text, verb,
                   formals.count, noun, formals.count == 1 ? "" : "s", count);
        sema_note_declaration(call->checker, call->callee);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        struct entity formal = entity_of_parameter(nodes_at(formals, i));
        if (formal.kind != ENTITY_UNTYPED && !check_actual(call, ast_child(list, i), &formal))
            return false;
    }
    return true;
}

/* Nothing is said of a call whose callee's parameters have had an error of their own. */
static bool check_against(struct call *call, const ptxfe_symbol *callee)
{
    struct checker *checker = call->checker;
    const ptxfe_node *header = sema_header_of(checker, callee->entity);
    size_t reported = checker->diagnostics->list.count;
    call->callee = callee;
    if (check_list(call, call->results, signature_list(header, PTXFE_FIELD_RESULTS), "returns",
                   "result") &&
        check_list(call, call->arguments, signature_list(header, PTXFE_FIELD_PARAMETERS), "takes",
                   "argument"))
        return true;
    if (sema_is_faulty(checker, callee->entity) || !sema_is_signature_sound(checker, header))
        diagnostics_truncate(checker->diagnostics, reported);
    return false;
}

static void check_against_each(struct call *call, const struct entity *targets)
{
    const struct body_state *body = &call->checker->body;
    uint32_t number = pointer_map_find(&body->call_targets, targets);
    const struct callee_list *callees = number ? body->callee_lists.items[number - 1] : NULL;
    for (size_t i = 0; callees && i < callees->count; i++)
        if (!check_against(call, callees->functions[i]))
            return;
}

static void check_direct(struct call *call, const ptxfe_node *callee)
{
    struct checker *checker = call->checker;
    const ptxfe_symbol *symbol = ast_symbol(callee);
    const char *name = ast_text(callee);
    if (symbol->entity->kind == ENTITY_FUNCTION && !entity_is_kernel(symbol->entity)) {
        sema_note_use(checker, callee);
        check_against(call, symbol);
        return;
    }
    if (symbol->entity->kind == ENTITY_REGISTER) {
        sema_error(checker, CODE_CALL_PROTOTYPE, callee,
                   "a call through register '%.80s' needs a .callprototype or .calltargets label "
                   "as its last operand",
                   name);
        return;
    }
    sema_wrong_kind(checker, CODE_CALLEE, callee, "only a .func can be called");
}

/* As in ptxas, a call through an array of functions is checked against its first entry alone. */
static const ptxfe_symbol *first_in_table(const struct entity *table)
{
    if (table->kind != ENTITY_VARIABLE || !table->is_array)
        return NULL;
    const ptxfe_node *entry = ast_field(entity_declarator(table), PTXFE_FIELD_INITIALIZER);
    if (entry && entry->kind == PTXFE_NODE_INITIALIZER)
        entry = ast_field(entry, PTXFE_FIELD_ELEMENTS);
    if (entry && entry->kind == PTXFE_NODE_MASK)
        entry = ast_field(entry, PTXFE_FIELD_VALUE);
    const ptxfe_symbol *first = entry ? ast_symbol(entry) : NULL;
    return first && first->entity->kind == ENTITY_FUNCTION ? first : NULL;
}

static bool check_pointer(struct call *call, const ptxfe_node *callee, const ptxfe_node *prototype)
{
    struct checker *checker = call->checker;
    const ptxfe_symbol *symbol = ast_symbol(callee);
    const struct entity *entity = symbol->entity;
    if (entity->kind == ENTITY_REGISTER && entity->vector == 1 &&
        (word_is_bits(entity->type) || word_is_integer(entity->type)) &&
        (entity->size == 4 || entity->size == 8)) {
        if (ast_symbol(prototype)->entity->kind != ENTITY_FUNCTION)
            return true;
        return sema_error(checker, CODE_CALL_SYNTAX, callee,
                          "the result of a call goes in parentheses, as in 'call (%.80s), %.80s'",
                          ast_text(callee), ast_text(prototype));
    }
    if (entity->kind == ENTITY_FUNCTION)
        return sema_error(checker, CODE_CALL_SYNTAX, prototype,
                          "arguments go in parentheses, and a direct call takes no prototype");
    return sema_wrong_kind(
        checker, CODE_CALLEE, callee,
        "an indirect call needs the address in a 64- or 32-bit integer register");
}

static void check_indirect(struct call *call, const ptxfe_node *prototype)
{
    const ptxfe_symbol *symbol = ast_symbol(prototype);
    const struct entity *entity = symbol->entity;
    if (entity->kind == ENTITY_CALL_PROTOTYPE) {
        check_against(call, symbol);
    } else if (entity->kind == ENTITY_CALL_TARGETS) {
        check_against_each(call, entity);
    } else if (first_in_table(entity)) {
        check_against(call, first_in_table(entity));
    } else {
        sema_wrong_kind(call->checker, CODE_CALL_PROTOTYPE, prototype,
                        "an indirect call ends with a .callprototype, a .calltargets or an array "
                        "initialized with functions");
    }
}

static bool check_is_name(struct checker *checker, const ptxfe_node *operand)
{
    return !operand || operand->kind == PTXFE_NODE_NAME ||
           sema_error(checker, CODE_CALL_SYNTAX, operand, "a call needs a plain name here");
}

void sema_rule_call(struct checker *checker, const ptxfe_node *instruction)
{
    struct call call = {checker, instruction, ast_operand(instruction, "results"),
                        ast_operand(instruction, "arguments"), NULL};
    const ptxfe_node *callee = ast_operand(instruction, "callee");
    const ptxfe_node *prototype = ast_operand(instruction, "prototype");
    bool all_resolve = true;
    struct nodes operands = ast_operands(instruction);
    for (size_t i = 0; i < operands.count; i++)
        all_resolve &= sema_resolve_all(checker, nodes_at(operands, i));
    if (!all_resolve || !check_is_name(checker, callee) || !check_is_name(checker, prototype))
        return;
    if (!prototype)
        check_direct(&call, callee);
    else if (check_pointer(&call, callee, prototype))
        check_indirect(&call, prototype);
}
