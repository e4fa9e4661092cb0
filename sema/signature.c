/* The parameters and results of functions and of .callprototype. */
#include "sema/declarations.h"

#include <inttypes.h>

/* The bytes of a kernel's parameters, before PTX 1.5, before 8.1, and since. */
enum { OLDEST_KERNEL_LIMIT = 256, OLD_KERNEL_LIMIT = 4352, KERNEL_LIMIT = 32764 };

struct parameter {
    const struct signature *signature;
    struct qualifiers qualifiers;
    struct entity *entity;
    bool is_last;
};

static bool is_prototype(const ptxfe_node *header)
{
    return header->kind == PTXFE_NODE_CALL_PROTOTYPE;
}

/* What is wrong even in a prototype. */
static bool check_form(struct checker *checker, const struct parameter *parameter)
{
    const struct entity *entity = parameter->entity;
    const ptxfe_node *name = ast_children(entity->declarator);
    const ptxfe_node *value = ast_field(entity->declarator, PTXFE_FIELD_INITIALIZER);
    struct nodes dimensions = ast_field_list(entity->declarator, PTXFE_FIELD_DIMENSIONS);
    if (name->kind == PTXFE_NODE_RANGE)
        return sema_error(checker, name, "a parameter cannot be a range; list each one");
    if (name->kind == PTXFE_NODE_SINK && parameter->signature->header->word == WORD_FUNC)
        return sema_error(checker, name, "give this parameter a name; '_' is for .callprototype");
    if (dimensions.count > 1)
        return sema_error(checker, &dimensions.items[1],
                          "a parameter can have only one dimension; multiply the sizes");
    return !value || sema_error(checker, value, "a parameter cannot have an initial value");
}

static bool check_space(struct checker *checker, const struct parameter *parameter)
{
    const ptxfe_node *space = parameter->qualifiers.space;
    const ptxfe_node *pointer = parameter->qualifiers.pointer;
    if (parameter->entity->parameter == KERNEL_PARAMETER) {
        if (space->word != WORD_PARAM)
            return sema_error(checker, space, "a kernel's parameters must be in .param, not %s",
                              word_spelling(space->word));
        return !pointer || pointer->word != WORD_PTR ||
               sema_require_word(checker, pointer, WORD_PTR, 22, 10);
    }
    if (space->word != WORD_PARAM && space->word != WORD_REG)
        return sema_error(checker, space,
                          "the parameters of a .func must be in .param or .reg, not %s",
                          word_spelling(space->word));
    if (pointer && !is_prototype(parameter->signature->header))
        return sema_error(checker, pointer,
                          pointer->word == WORD_PTR
                              ? "only a kernel parameter can have .ptr; remove it"
                              : ".align must come before the type");
    return space->word == WORD_REG ||
           sema_require(checker, ast_span(space), "a .func with .param parameters", 20, 20);
}

static bool check_open_array(struct checker *checker, const struct parameter *parameter)
{
    const struct entity *entity = parameter->entity;
    const ptxfe_node *dimension = ast_field(entity->declarator, PTXFE_FIELD_DIMENSIONS);
    if (!dimension || sema_value_of(ast_field(dimension, PTXFE_FIELD_SIZE)))
        return true;
    if (entity->parameter != FUNCTION_PARAMETER || !parameter->is_last)
        return sema_error(checker, dimension,
                          "this array needs a size; only the last parameter of a .func can do "
                          "without");
    return sema_require(checker, ast_span(dimension), "a parameter array with no size", 60, 30);
}

/* Only a definition needs room for its parameters, so ptxas lets a prototype have any type. */
static bool check_parameter(struct checker *checker, const struct parameter *parameter)
{
    if (!check_form(checker, parameter) || !check_space(checker, parameter) ||
        !check_open_array(checker, parameter))
        return false;
    return !parameter->signature->body ||
           sema_check_storage(checker, &parameter->qualifiers, parameter->entity);
}

static uint64_t add_to_digest(uint64_t digest, const struct entity *parameter)
{
    const uint64_t parts[] = {parameter->parameter, parameter->type, parameter->vector,
                              parameter->is_array,  parameter->size, parameter->align};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        digest = (digest ^ parts[i]) * 0x100000001b3;
    return digest;
}

static struct symbol_list read_list(struct checker *checker, struct signature *signature,
                                    ptxfe_field field, enum parameter_role role)
{
    const ptxfe_node *declarations = ast_field(signature->header, field);
    struct symbol_list list = {0};
    if (!declarations)
        return list;
    list.items =
        arena_alloc(&checker->module->arena, ast_child_count(declarations) * sizeof *list.items);
    AST_FOR_CHILDREN (declaration, declarations) {
        struct parameter parameter = {.signature = signature,
                                      .is_last = declaration + 1 == declaration_end};
        bool is_sound = sema_read_qualifiers(checker, declaration, true, &parameter.qualifiers);
        struct nodes declarators = ast_field_list(declaration, PTXFE_FIELD_DECLARATORS);
        if (declarators.count != 1) {
            if (is_sound)
                sema_error(checker, declaration, "this parameter needs a name");
            signature->is_broken = true;
            continue;
        }
        struct ptxfe_symbol *symbol = sema_new_variable(
            checker, declaration, is_sound ? &parameter.qualifiers : NULL, declarators.items);
        list.items[list.count++] = symbol;
        parameter.entity = symbol->entity;
        parameter.entity->parameter = (uint8_t)role;
        parameter.entity->depth++;
        signature->digest = add_to_digest(signature->digest, parameter.entity);
        if (parameter.entity->kind == ENTITY_BROKEN || !check_parameter(checker, &parameter)) {
            parameter.entity->kind = ENTITY_BROKEN;
            signature->is_broken = true;
        }
    }
    return list;
}

/* Valid PTX, which ptxas takes only when it compiles a whole program and can drop the ABI. */
static void warn_of_abi(struct checker *checker, const struct signature *signature)
{
    const struct symbol_list lists[] = {signature->results, signature->parameters};
    if (checker->version < 31 || !signature->body)
        return;
    if (signature->results.count > 1)
        report_warning(
            checker->diagnostics, ast_span(signature->results.items[1]->entity->declaration),
            "'ptxas -c' refuses a function with several results; return one .param array");
    for (const struct symbol_list *list = lists; list < lists + COUNT_OF(lists); list++)
        for (size_t i = 0; i < list->count; i++) {
            const struct entity *entity = list->items[i]->entity;
            bool is_narrow = sema_is_integer_type(entity->type) && entity->vector == 1 &&
                             !entity->is_array && entity->size < 4;
            if (is_narrow || entity->type == WORD_PRED)
                report_warning(checker->diagnostics, ast_span(entity->declaration),
                               "'ptxas -c' refuses to pass a %s to or from a .func; use .b32",
                               word_spelling(entity->type));
        }
}

static void check_results(struct checker *checker, const struct signature *signature)
{
    const struct symbol_list *results = &signature->results;
    for (size_t i = 0; results->count > 1 && i < results->count; i++) {
        if (results->items[i]->entity->space == WORD_REG)
            continue;
        sema_error(checker, results->items[1]->entity->declaration,
                   "a function has at most one .param result; return the values in one array");
        return;
    }
    warn_of_abi(checker, signature);
}

static void check_kernel_parameters(struct checker *checker, const struct signature *signature)
{
    const ptxfe_node *list = ast_field(signature->header, PTXFE_FIELD_PARAMETERS);
    if (!signature->parameters.count ||
        !sema_require(checker, ast_span(list), "a parameter list on an .entry", 14, 10) ||
        !signature->body)
        return;
    uint64_t size = 0;
    for (size_t i = 0; i < signature->parameters.count && size <= KERNEL_LIMIT; i++) {
        const struct entity *parameter = signature->parameters.items[i]->entity;
        if (parameter->size)
            size = (size + parameter->align - 1) / parameter->align * parameter->align +
                   (parameter->size > KERNEL_LIMIT ? KERNEL_LIMIT + 1 : parameter->size);
    }
    const ptxfe_node *name = ast_field(signature->header, PTXFE_FIELD_NAME);
    if (size > KERNEL_LIMIT)
        sema_error(checker, name,
                   "the parameters of '%.80s' take more than %d bytes; pass a pointer instead",
                   ast_text(name), KERNEL_LIMIT);
    else if (size > OLD_KERNEL_LIMIT)
        sema_require(checker, ast_span(name), "a kernel with over 4352 bytes of parameters", 81,
                     70);
    else if (size > OLDEST_KERNEL_LIMIT)
        sema_require(checker, ast_span(name), "a kernel with over 256 bytes of parameters", 15, 10);
}

struct signature *sema_read_signature(struct checker *checker, ptxfe_node *header)
{
    struct signature *signature = ARENA_NEW(&checker->module->arena, struct signature);
    bool is_kernel = header->word == WORD_ENTRY;
    signature->header = header;
    signature->body = ast_field(header, PTXFE_FIELD_BODY);
    signature->attribute = ast_field(header, PTXFE_FIELD_ATTRIBUTES);
    signature->results = read_list(checker, signature, PTXFE_FIELD_RESULTS, FUNCTION_RESULT);
    signature->parameters = read_list(checker, signature, PTXFE_FIELD_PARAMETERS,
                                      is_kernel ? KERNEL_PARAMETER : FUNCTION_PARAMETER);
    if (signature->is_broken)
        return signature;
    if (!is_kernel)
        check_results(checker, signature);
    else if (signature->results.count)
        sema_error(checker, ast_field(header, PTXFE_FIELD_RESULTS),
                   "a kernel has no result; write it through a pointer parameter");
    else
        check_kernel_parameters(checker, signature);
    return signature;
}

static const char *describe(struct checker *checker, const struct entity *parameter)
{
    return arena_format(&checker->scratch, "%s %s", word_spelling(parameter->space),
                        sema_type_text(checker, parameter));
}

static const char *list_difference(struct checker *checker, const char *noun, struct symbol_list a,
                                   struct symbol_list b)
{
    struct arena *scratch = &checker->scratch;
    if (a.count != b.count)
        return arena_format(scratch, "it has %zu %s%s instead of %zu", a.count, noun,
                            a.count == 1 ? "" : "s", b.count);
    for (size_t i = 0; i < a.count; i++) {
        const struct entity *own = a.items[i]->entity;
        const struct entity *other = b.items[i]->entity;
        if (own->space != other->space || !sema_have_same_type(own, other, false))
            return arena_format(scratch, "%s %zu is %s instead of %s", noun, i + 1,
                                describe(checker, own), describe(checker, other));
        if (own->align != other->align)
            return arena_format(scratch, "%s %zu has .align %" PRIu64 " instead of %" PRIu64, noun,
                                i + 1, own->align, other->align);
    }
    return NULL;
}

const char *sema_signature_difference(struct checker *checker, const struct signature *a,
                                      const struct signature *b)
{
    if (a->is_broken || b->is_broken)
        return NULL;
    const char *difference = list_difference(checker, "result", a->results, b->results);
    if (!difference)
        difference = list_difference(checker, "parameter", a->parameters, b->parameters);
    return difference ? difference : sema_tuning_difference(checker, WORD_NORETURN, a, b);
}
