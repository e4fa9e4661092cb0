#include "sema/directives/signature.h"

#include "sema/directives/qualifiers.h"
#include "sema/directives/tuning.h"
#include "sema/directives/variables.h"
#include "sema/gates.h"
#include "sema/names.h"
#include "sema/report.h"

#include <inttypes.h>

/* The bytes of a kernel's parameters, before PTX 1.5, before 8.1, and since. */
enum { OLDEST_KERNEL_LIMIT = 256, OLD_KERNEL_LIMIT = 4352, KERNEL_LIMIT = 32764 };

struct parameter {
    const ptxfe_node *header;
    struct qualifiers qualifiers;
    const struct entity *entity;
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
    const ptxfe_node *name = ast_child(entity_declarator(entity), 0);
    const ptxfe_node *value = ast_field(entity_declarator(entity), PTXFE_FIELD_INITIALIZER);
    struct nodes dimensions = ast_field_list(entity_declarator(entity), PTXFE_FIELD_DIMENSIONS);
    if (name->kind == PTXFE_NODE_RANGE)
        return sema_error(checker, CODE_PARAMETER_SHAPE, name,
                          "a parameter cannot be a range; list each one");
    if (name->kind == PTXFE_NODE_SINK && parameter->header->word == WORD_FUNC)
        return sema_error(checker, CODE_MISSING_NAME, name,
                          "give this parameter a name; '_' is for .callprototype");
    if (dimensions.count > 1)
        return sema_error(checker, CODE_PARAMETER_SHAPE, nodes_at(dimensions, 1),
                          "a parameter can have only one dimension; multiply the sizes");
    return !value || sema_error(checker, CODE_PARAMETER_SHAPE, value,
                                "a parameter cannot have an initial value");
}

static bool check_space(struct checker *checker, const struct parameter *parameter)
{
    const ptxfe_node *space = parameter->qualifiers.space;
    const ptxfe_node *pointer = parameter->qualifiers.pointer;
    if (parameter->entity->parameter == KERNEL_PARAMETER) {
        if (space->word != WORD_PARAM)
            return sema_error(checker, CODE_PARAMETER_SPACE, space,
                              "a kernel's parameters must be in .param, not %s",
                              word_spelling(space->word));
        return !pointer || pointer->word != WORD_PTR || sema_require(checker, pointer, FEATURE_PTR);
    }
    if (space->word != WORD_PARAM && space->word != WORD_REG)
        return sema_error(checker, CODE_PARAMETER_SPACE, space,
                          "the parameters of a .func must be in .param or .reg, not %s",
                          word_spelling(space->word));
    if (pointer && !is_prototype(parameter->header))
        return sema_error(
            checker, pointer->word == WORD_PTR ? CODE_POINTER_QUALIFIER : CODE_QUALIFIER_ORDER,
            pointer,
            pointer->word == WORD_PTR ? "only a kernel parameter can have .ptr; remove it"
                                      : ".align must come before the type");
    return space->word == WORD_REG || sema_require(checker, space, FEATURE_FUNC_PARAM);
}

static bool check_open_array(struct checker *checker, const struct parameter *parameter)
{
    const struct entity *entity = parameter->entity;
    const ptxfe_node *dimension = ast_field(entity_declarator(entity), PTXFE_FIELD_DIMENSIONS);
    if (!dimension || ast_value_of(ast_field(dimension, PTXFE_FIELD_SIZE)))
        return true;
    if (entity->parameter != FUNCTION_PARAMETER || !parameter->is_last)
        return sema_error(checker, CODE_ARRAY_SIZE, dimension,
                          "this array needs a size; only the last parameter of a .func can do "
                          "without");
    return sema_require(checker, dimension, FEATURE_OPEN_PARAMETER);
}

/* Only a definition needs room for its parameters, so ptxas lets a prototype have any type. */
static bool check_parameter(struct checker *checker, const struct parameter *parameter)
{
    if (!check_form(checker, parameter) || !check_space(checker, parameter) ||
        !check_open_array(checker, parameter))
        return false;
    return !ast_body(parameter->header) ||
           sema_check_storage(checker, &parameter->qualifiers, parameter->entity);
}

static bool check_declaration(struct checker *checker, const ptxfe_node *header,
                              const ptxfe_node *declaration, bool is_last)
{
    struct entity entity = entity_of_parameter(declaration);
    struct parameter parameter = {.header = header, .entity = &entity, .is_last = is_last};
    if (!sema_read_qualifiers(checker, declaration, true, &parameter.qualifiers))
        return false;
    if (!entity.name)
        return sema_error(checker, CODE_MISSING_NAME, declaration, "this parameter needs a name");
    return sema_check_shape(checker, entity_declarator(&entity)) &&
           check_parameter(checker, &parameter);
}

/* Only a definition has a body to use its parameters in. */
static bool check_list(struct checker *checker, const ptxfe_node *header, ptxfe_field field,
                       bool declares)
{
    struct nodes list = signature_list(header, field);
    bool all_are_sound = true;
    for (size_t i = 0; i < list.count; i++) {
        const ptxfe_node *name = ast_name_in(nodes_at(list, i));
        bool is_sound = check_declaration(checker, header, nodes_at(list, i), i + 1 == list.count);
        all_are_sound &= is_sound;
        if (!declares || !name || !entity_of(name))
            continue;
        if (!is_sound)
            sema_mark_faulty(checker, entity_of(name));
        sema_check_unique(checker, name);
    }
    return all_are_sound;
}

static void warn_of_narrow(struct checker *checker, struct nodes list)
{
    AST_FOR_NODES (declaration, list) {
        struct entity entity = entity_of_parameter(declaration);
        bool is_narrow = word_is_integer(entity.type) && entity.vector == 1 && !entity.is_array &&
                         entity.size < 4;
        if (is_narrow || entity.type == WORD_PRED)
            sema_warning(checker, CODE_NARROW_PARAMETER, declaration,
                         "'ptxas -c' refuses to pass a %s to or from a .func; use .b32",
                         word_spelling(entity.type));
    }
}

/* Valid PTX, which ptxas takes only when it compiles a whole program and can drop the ABI. */
static void warn_of_abi(struct checker *checker, const ptxfe_node *header)
{
    struct nodes results = signature_list(header, PTXFE_FIELD_RESULTS);
    if (checker->dialect.version < ISA_VERSION(3, 1) || !ast_body(header))
        return;
    if (results.count > 1)
        sema_warning(checker, CODE_SEVERAL_RESULTS, nodes_at(results, 1),
                     "'ptxas -c' refuses a function with several results; return one .param array");
    warn_of_narrow(checker, results);
    warn_of_narrow(checker, signature_list(header, PTXFE_FIELD_PARAMETERS));
}

static void check_results(struct checker *checker, const ptxfe_node *header)
{
    struct nodes results = signature_list(header, PTXFE_FIELD_RESULTS);
    for (size_t i = 0; results.count > 1 && i < results.count; i++) {
        if (entity_of_parameter(nodes_at(results, i)).space == WORD_REG)
            continue;
        sema_error(checker, CODE_RESULT_COUNT, nodes_at(results, 1),
                   "a function has at most one .param result; return the values in one array");
        return;
    }
    warn_of_abi(checker, header);
}

static void check_kernel_parameters(struct checker *checker, const ptxfe_node *header,
                                    bool is_sound)
{
    const ptxfe_node *list = ast_field(header, PTXFE_FIELD_PARAMETERS);
    if (!list || !ast_child_count(list) ||
        !sema_require(checker, list, FEATURE_KERNEL_PARAMETERS) || !is_sound || !ast_body(header))
        return;
    uint64_t size = 0;
    for (size_t i = 0; i < ast_child_count(list) && size <= KERNEL_LIMIT; i++) {
        struct entity parameter = entity_of_parameter(ast_child(list, i));
        if (parameter.size)
            size = (size + parameter.align - 1) / parameter.align * parameter.align +
                   (parameter.size > KERNEL_LIMIT ? KERNEL_LIMIT + 1 : parameter.size);
    }
    const ptxfe_node *name = ast_field(header, PTXFE_FIELD_NAME);
    if (size > KERNEL_LIMIT)
        sema_error(checker, CODE_PARAMETER_LIMIT, name,
                   "the parameters of '%.80s' take more than %d bytes; pass a pointer instead",
                   ast_text(name), KERNEL_LIMIT);
    else if (size > OLD_KERNEL_LIMIT)
        sema_require(checker, name, FEATURE_LARGE_PARAMETERS);
    else if (size > OLDEST_KERNEL_LIMIT)
        sema_require(checker, name, FEATURE_MEDIUM_PARAMETERS);
}

static bool check_lists(struct checker *checker, const ptxfe_node *header, bool declares)
{
    bool has_sound_results = check_list(checker, header, PTXFE_FIELD_RESULTS, declares);
    return check_list(checker, header, PTXFE_FIELD_PARAMETERS, declares) && has_sound_results;
}

bool sema_check_signature(struct checker *checker, const ptxfe_node *header)
{
    if (!check_lists(checker, header, ast_body(header))) {
        if (header->word == WORD_ENTRY)
            check_kernel_parameters(checker, header, false);
        return false;
    }
    if (header->word != WORD_ENTRY)
        check_results(checker, header);
    else if (signature_list(header, PTXFE_FIELD_RESULTS).count)
        sema_error(checker, CODE_RESULT_COUNT, ast_field(header, PTXFE_FIELD_RESULTS),
                   "a kernel has no result; write it through a pointer parameter");
    else
        check_kernel_parameters(checker, header, true);
    return true;
}

bool sema_is_signature_sound(struct checker *checker, const ptxfe_node *header)
{
    size_t reported = checker->diagnostics->list.count;
    bool is_sound = check_lists(checker, header, false);
    diagnostics_truncate(checker->diagnostics, reported);
    return is_sound;
}

static const char *describe(struct checker *checker, const struct entity *parameter)
{
    return arena_format(&checker->scratch, "%s %s", word_spelling(parameter->space),
                        sema_type_text(checker, parameter));
}

static const char *list_difference(struct checker *checker, const char *noun, struct nodes a,
                                   struct nodes b)
{
    struct arena *scratch = &checker->scratch;
    if (a.count != b.count)
        return arena_format(scratch, "it has %zu %s%s instead of %zu", a.count, noun,
                            a.count == 1 ? "" : "s", b.count);
    for (size_t i = 0; i < a.count; i++) {
        struct entity own = entity_of_parameter(nodes_at(a, i));
        struct entity other = entity_of_parameter(nodes_at(b, i));
        if (own.kind == ENTITY_UNTYPED || other.kind == ENTITY_UNTYPED)
            return NULL;
        if (own.space != other.space || !sema_have_same_type(&own, &other, false))
            return arena_format(scratch, "%s %zu is %s instead of %s", noun, i + 1,
                                describe(checker, &own), describe(checker, &other));
        if (own.align != other.align)
            return arena_format(scratch, "%s %zu has .align %" PRIu32 " instead of %" PRIu32, noun,
                                i + 1, own.align, other.align);
    }
    return NULL;
}

/* Nothing is judged against a header that has had an error of its own. */
const char *sema_signature_difference(struct checker *checker, const ptxfe_node *a,
                                      const ptxfe_node *b)
{
    const char *difference =
        list_difference(checker, "result", signature_list(a, PTXFE_FIELD_RESULTS),
                        signature_list(b, PTXFE_FIELD_RESULTS));
    if (!difference)
        difference =
            list_difference(checker, "parameter", signature_list(a, PTXFE_FIELD_PARAMETERS),
                            signature_list(b, PTXFE_FIELD_PARAMETERS));
    if (!difference)
        difference = sema_tuning_difference(checker, WORD_NORETURN, a, b);
    return difference && sema_is_signature_sound(checker, a) && sema_is_signature_sound(checker, b)
               ? difference
               : NULL;
}
