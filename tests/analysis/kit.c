#include "tests/analysis/kit.h"

#include <stdarg.h>

void add(struct text *text, const char *format, ...)
{
    char piece[1024];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    if ((size_t)length >= sizeof piece || !text_writer(text, piece, (size_t)length))
        ck_abort_msg("cannot add '%s'", format);
}

void assert_text(struct text *text, const char *expected)
{
    ck_assert_str_eq(text->bytes ? text->bytes : "", expected);
    free(text->bytes);
    *text = (struct text){0};
}

static void assert_valid(ptxfe_module *module)
{
    ptxfe_status status = ptxfe_check(module, NULL);
    ck_assert_msg(status == PTXFE_OK, "%s", ptxfe_diagnostic_at(module, 0).message);
}

ptxfe_module *checked(const char *text)
{
    ptxfe_module *module = parsed(text);
    assert_valid(module);
    return module;
}

struct subject analyse(const char *text, bool is_valid)
{
    struct subject subject = {0};
    if (is_valid) {
        subject.module = checked(text);
    } else {
        ptxfe_parse_options options = {.allow_unknown = true};
        ptxfe_parse(text, strlen(text), &options, &subject.module);
        ptxfe_check(subject.module, NULL);
    }
    ptxfe_node *function = ptxfe_find_function(subject.module, "f");
    ASSERT_OK(ptxfe_flow_new(subject.module, function, &subject.flow));
    ASSERT_OK(ptxfe_flow_block_count(subject.flow, &subject.block_count));
    return subject;
}

void subject_free(struct subject *subject)
{
    ptxfe_flow_free(subject->flow);
    ptxfe_module_free(subject->module);
}

ptxfe_basic_block block_at(const struct subject *subject, size_t index)
{
    ptxfe_basic_block block = {0};
    if (ptxfe_flow_block(subject->flow, index, &block) != PTXFE_OK)
        ck_abort_msg("no block %zu", index);
    return block;
}

const char *register_name(const ptxfe_symbol *symbol)
{
    return symbol ? ptxfe_symbol_info_of(symbol).name : "CC";
}
