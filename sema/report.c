#include "sema/report.h"

#include "ast/diagnostics.h"
#include "ast/order.h"
#include "sema/types.h"

bool sema_error(struct checker *checker, enum code code, const ptxfe_node *node, const char *format,
                ...)
{
    va_list arguments;
    va_start(arguments, format);
    ast_report_list(checker->diagnostics, PTXFE_ERROR, code, node, format, arguments);
    va_end(arguments);
    return false;
}

void sema_warning(struct checker *checker, enum code code, const ptxfe_node *node,
                  const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ast_report_list(checker->diagnostics, PTXFE_WARNING, code, node, format, arguments);
    va_end(arguments);
}

void sema_note(struct checker *checker, const ptxfe_node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ast_report_list(checker->diagnostics, PTXFE_NOTE, CODE_NONE, node, format, arguments);
    va_end(arguments);
}

void sema_narrow(struct checker *checker, ptxfe_span span)
{
    if (span.start == PTXFE_NO_OFFSET)
        return;
    diagnostics_last(checker->diagnostics)->span = span;
    diagnostics_last(checker->diagnostics)->anchor = span.start;
}

const ptxfe_node *sema_declaring_name(const struct checker *checker, const struct entity *entity)
{
    if (!entity->name || entity->is_local || entity->name == entity->first_name)
        return entity->name;
    bool is_passed = ast_is_before(ast_statement_of(entity->name), checker->diagnostics->subject);
    return is_passed ? entity->name : entity->first_name;
}

void sema_note_declaration(struct checker *checker, const ptxfe_symbol *symbol)
{
    const ptxfe_node *name = sema_declaring_name(checker, symbol->entity);
    if (name)
        sema_note(checker, name, "'%.80s' is declared here", symbol->name->text);
}

const char *sema_describe_symbol(struct checker *checker, const ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    struct arena *arena = &checker->scratch;
    switch (entity->kind) {
    case ENTITY_REGISTER:
    case ENTITY_SPECIAL:
        return arena_format(arena, "a %s.%s %sregister",
                            sema_vector_length(entity) > 1
                                ? arena_format(arena, ".v%u ", sema_vector_length(entity))
                                : "",
                            isa_string(isa_types[sema_register_type(entity)].name),
                            entity_special(entity) ? "special " : "");
    case ENTITY_VARIABLE:
        if (entity_is_handle(entity) && entity->space != WORD_TEX)
            return arena_format(arena, "a %s", word_spelling(entity->type));
        return entity->parameter == KERNEL_PARAMETER
                   ? "a kernel parameter"
                   : arena_format(arena, "a %s variable", word_spelling(entity->space));
    case ENTITY_FUNCTION:
        return entity_is_kernel(entity) ? "a kernel" : "a function";
    case ENTITY_BRANCH_TARGETS:
        return "a .branchtargets list";
    case ENTITY_CALL_TARGETS:
        return "a .calltargets list";
    case ENTITY_CALL_PROTOTYPE:
        return "a .callprototype";
    default:
        return "a label";
    }
}

bool sema_wrong_kind(struct checker *checker, enum code code, const ptxfe_node *name,
                     const char *rule)
{
    sema_error(checker, code, name, "%s, but '%.80s' is %s", rule, ast_text(name),
               sema_describe_symbol(checker, ast_symbol(name)));
    sema_note_declaration(checker, ast_symbol(name));
    return false;
}

bool sema_evaluate_integer(struct checker *checker, const ptxfe_node *node, const char *what,
                           uint64_t *value)
{
    struct constant constant;
    bool is_sound = ast_evaluate(checker->diagnostics, node, &constant);
    *value = constant.bits;
    if (is_sound && constant_is_float(constant))
        return sema_error(checker, CODE_NOT_INTEGER, node,
                          "%s must be an integer, but this is a float", what);
    return is_sound;
}

bool sema_evaluate_any_count(struct checker *checker, const ptxfe_node *node, uint32_t *value)
{
    uint64_t wide;
    bool is_sound = sema_evaluate_integer(checker, node, "this number", &wide);
    *value = (uint32_t)wide;
    if (is_sound && wide > UINT32_MAX)
        return sema_error(checker, CODE_COUNT_TOO_LARGE, node,
                          "'%.80s' is too large here; the most is 4294967295", ast_text(node));
    return is_sound;
}
