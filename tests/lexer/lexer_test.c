#include "support/arena.h"
#include "tests/harness.h"

#include <stdlib.h>

static const char *const scans[][2] = {
    {"ld.shared::cta", "identifier dot identifier colon_colon identifier"},
    {"tex.1d %tid.x", "identifier dot identifier register dot identifier"},
    {"a.sp::2:4", "identifier dot identifier colon_colon identifier colon identifier"},
    {"ld.const[2].u8",
     "identifier dot identifier open_bracket decimal close_bracket dot identifier"},
    {"0 19 0x13U 023 0b11", "decimal decimal hexadecimal octal binary"},
    {"1. .5 009.5 1e3 .5e-3", "float float float exponent exponent"},
    {"0f3F800000 0d3FF0000000000000", "float_bits double_bits"},
    {"0f3F8 019 7u 1.5f 1e+", "invalid invalid invalid invalid invalid"},
    {"7%2 7 % 2", "decimal register decimal percent decimal"},
    {"<<<= >>>= ==!=!", "shift_left less_equal shift_right greater_equal equal not_equal bang"},
    {"&&&|||^~?=*/", "and ampersand or bar caret tilde question assign star slash"},
    {"a. a.b: a.b::",
     "identifier dot identifier dot identifier colon identifier dot identifier colon_colon"},
    {"\"a\\\" \"b\n//\"", "string string"},
    {"/***/ // x\r/* a", "comment comment invalid"},
    {"// x\rret;\n", "comment"},
    {"# 1 \"f\"\rret", "line_marker identifier"},
    {"# 1 \"f\"\rret\n", "invalid"},
    {"# 1 \"a\rb\"\r\nret", "line_marker identifier"},
    {"# 1 \"f\" 3\n#include", "line_marker invalid"},
    {"@@DWARF @!p", "dwarf at bang identifier"},
    {".source_begin a; \" .source_end}", "raw_source close_brace"},
    {"\x1a\f_ $ \v", "identifier invalid invalid"},
};

START_TEST(text_scans_as_these_kinds)
{
    ptxfe_lexer *lexer = NULL;
    ck_assert_int_eq(ptxfe_lexer_new(scans[_i][0], strlen(scans[_i][0]), &lexer), PTXFE_OK);
    struct text kinds = {0};
    for (ptxfe_token token; ptxfe_lexer_next(lexer, &token);) {
        const char *kind = ptxfe_token_kind_name(token.kind);
        ck_assert(text_writer(&kinds, " ", 1) && text_writer(&kinds, kind, strlen(kind)));
        ck_assert_mem_eq(token.text, scans[_i][0] + token.span.start, token.length);
    }
    ck_assert_str_eq(kinds.bytes + 1, scans[_i][1]);
    free(kinds.bytes);
    ptxfe_lexer_free(lexer);
}
END_TEST

START_TEST(the_last_byte_after_a_nul_stays_within_the_tables)
{
    ptxfe_lexer *lexer = NULL;
    ck_assert_int_eq(ptxfe_lexer_new("a\0\xFF", 3, &lexer), PTXFE_OK);
    size_t count = 0;
    for (ptxfe_token token; ptxfe_lexer_next(lexer, &token);)
        count++;
    ck_assert_uint_eq(count, 3);
    ptxfe_lexer_free(lexer);
}
END_TEST

START_TEST(tokens_go_back_to_text)
{
    const char text[] = "  add.s32\t a,b ,  1; // one\r\n\n  ret;";
    ptxfe_lexer *lexer = NULL;
    ck_assert_int_eq(ptxfe_lexer_new(text, sizeof text, &lexer), PTXFE_OK);
    ptxfe_token tokens[16];
    size_t count = 0;
    while (ptxfe_lexer_next(lexer, &tokens[count]))
        count++;
    ck_assert_uint_eq(count, 12);
    ck_assert_uint_eq(tokens[10].line, 3);
    ck_assert_uint_eq(tokens[10].column, 3);

    struct text written = {0};
    ck_assert_int_eq(ptxfe_tokens_write(tokens, count, text_writer, &written), PTXFE_OK);
    ck_assert_str_eq(written.bytes, "add.s32 a,b , 1; // one\nret;");
    free(written.bytes);
    ptxfe_lexer_free(lexer);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("lexer", &tests);
    tcase_add_loop_test(tests, text_scans_as_these_kinds, 0, COUNT_OF(scans));
    tcase_add_test(tests, the_last_byte_after_a_nul_stays_within_the_tables);
    tcase_add_test(tests, tokens_go_back_to_text);
    return suite;
}
