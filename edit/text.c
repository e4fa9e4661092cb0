/* The border between text and the tree: new statements and operands from their PTX. */
#include "ast/copy.h"
#include "edit/edit.h"

#include <inttypes.h>
#include <stdio.h>

struct text_request {
    const char *format;
    va_list *arguments;
    ptxfe_node *made;
};

/* The text lies in a block of its own, which the caller gives back. NULL if it is too long. */
__attribute__((format(printf, 3, 0))) static char *
format_source(ptxfe_module *module, struct source *source, const char *format, va_list arguments)
{
    int length = formatted_length(format, arguments);
    if (length < 0 || length > PTXFE_MAX_INPUT)
        return NULL;
    char *text = arena_resize(&module->arena, NULL, (size_t)length + SOURCE_PADDING);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    memset(text + length, 0, SOURCE_PADDING);
    *source = source_of("", text, (size_t)length);
    return text;
}

static ptxfe_status refuse_length(ptxfe_module *module)
{
    return edit_fail(module, PTXFE_INVALID, "the text is longer than PTXFE_MAX_INPUT");
}

/* ---- Statements ---- */

static bool is_alone_on_its_line(const ptxfe_node *statement)
{
    const struct statement *after = edit_place_after(ast_statement(statement));
    bool takes_comments =
        ast_has_branch(statement) && !ast_body(statement) && statement->kind != PTXFE_NODE_VERSION;
    return !after->node.kind && (takes_comments || !ast_next(statement));
}

/* One statement comes back by itself, and the comments on its line become its own. */
static ptxfe_node *unwrap(ptxfe_node *fragment)
{
    ptxfe_node *first = ast_first(fragment);
    if (!first || !is_alone_on_its_line(first))
        return fragment;
    for (const ptxfe_node *comment = ast_next(first); comment; comment = ast_next(comment))
        ast_append_child(first, PTXFE_FIELD_COMMENTS, *comment);
    ast_take_from_fragment(first);
    return first;
}

static ptxfe_status parse_fragment(ptxfe_module *module, void *context)
{
    struct text_request *request = context;
    struct source source;
    if (!request->format)
        return edit_earlier_failure(module);
    char *text = format_source(module, &source, request->format, *request->arguments);
    if (!text)
        return refuse_length(module);
    struct diagnostics found = {.messages = &module->messages};
    ptxfe_node *fragment = ast_new_fragment(module);
    grammar_parse(module, &source, fragment, &found);
    const char *error = diagnostics_first_error(&found);
    VECTOR_RELEASE(&found.list);
    arena_release(text);
    if (error)
        return edit_fail(module, PTXFE_INVALID, "%s", error);
    ast_forget_offsets(fragment);
    request->made = unwrap(fragment);
    return PTXFE_OK;
}

ptxfe_node *ptxfe_fragmentf(ptxfe_module *module, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct text_request request = {format, &arguments, NULL};
    edit_make(module, NULL, parse_fragment, &request);
    va_end(arguments);
    return request.made;
}

ptxfe_node *ptxfe_fragment(ptxfe_module *module, const char *text)
{
    if (text)
        return ptxfe_fragmentf(module, "%s", text);
    edit_make(module, NULL, parse_fragment, &(struct text_request){0});
    return NULL;
}

/* ---- Parts ---- */

__attribute__((format(printf, 5, 0))) static ptxfe_status
parse_parts(ptxfe_module *module, enum grammar_parts sort, const char *what, struct nodes *parts,
            const char *format, va_list arguments)
{
    struct source source;
    char *text = format_source(module, &source, format, arguments);
    if (!text)
        return refuse_length(module);
    ptxfe_status status = PTXFE_OK;
    if (!grammar_parse_parts(module, &source, sort, parts) ||
        (sort == PARTS_OPERAND && parts->count != 1))
        status = edit_fail(module, PTXFE_INVALID, "'%.80s' is not %s", text, what);
    arena_release(text);
    for (size_t i = 0; status == PTXFE_OK && i < parts->count; i++)
        ast_forget_offsets(nodes_at(*parts, i));
    return status;
}

ptxfe_status edit_parse_parts(ptxfe_module *module, enum grammar_parts sort, const char *what,
                              struct nodes *parts, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ptxfe_status status = parse_parts(module, sort, what, parts, format, arguments);
    va_end(arguments);
    return status;
}

static ptxfe_status parse_operand(ptxfe_module *module, void *context)
{
    struct text_request *request = context;
    struct nodes parts = {0};
    if (!request->format)
        return edit_earlier_failure(module);
    ptxfe_status status = parse_parts(module, PARTS_OPERAND, "one operand", &parts, request->format,
                                      *request->arguments);
    if (status == PTXFE_OK && parts.count)
        request->made = ast_new_loose_part(module, *nodes_at(parts, 0));
    return status;
}

PRINTF_LIKE(2) static ptxfe_node *new_operand(ptxfe_module *module, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct text_request request = {format, &arguments, NULL};
    edit_make(module, NULL, parse_operand, &request);
    va_end(arguments);
    return request.made;
}

static ptxfe_node *no_operand(ptxfe_module *module)
{
    edit_make(module, NULL, parse_operand, &(struct text_request){0});
    return NULL;
}

ptxfe_node *ptxfe_new_operand(ptxfe_module *module, const char *text)
{
    return text ? new_operand(module, "%s", text) : no_operand(module);
}

ptxfe_node *ptxfe_new_integer(ptxfe_module *module, int64_t value)
{
    return new_operand(module, "%" PRId64, value);
}

ptxfe_node *ptxfe_new_f32(ptxfe_module *module, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return new_operand(module, "0f%08" PRIX32, bits);
}

ptxfe_node *ptxfe_new_f64(ptxfe_module *module, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return new_operand(module, "0d%016" PRIX64, bits);
}

ptxfe_node *ptxfe_new_address(ptxfe_module *module, const char *base, int64_t offset)
{
    if (!base)
        return no_operand(module);
    return offset ? new_operand(module, "[%s+%" PRId64 "]", base, offset)
                  : new_operand(module, "[%s]", base);
}
