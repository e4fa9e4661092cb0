#include "support/arena.h"
#include "tests/harness.h"

#include <stdlib.h>

static const char *const layouts[][2] = {
    {"\n\na:\n\n\n\nb: {\n\nret;\n\n}", "a:\n\nb:\n{\n    ret;\n}"},
    {"mov.b32/*1*/a,//2\nb/*3*/;//4", "mov.b32 /*1*/ a, //2\n    b; /*3*/ //4"},
    {".entry k(.param .u8 a//1\n,.param .u8 b//2\n).maxnreg 8{}",
     ".entry k(\n    .param .u8 a, //1\n    .param .u8 b //2\n)\n.maxnreg 8\n{\n}"},
    {"mov.b32 a, # 3 \"f\"\n b;", "mov.b32                 a,\n# 3 \"f\"\n    b;"},
    {".global .u16 a[]={10000,2,3,4,5};", ".global .u16 a[] = {\n    10000, 2, 3, 4,\n    5\n};"},

    /* A type or mnemonic always has its space, since an edit may change what follows. */
    {".reg .b32%x;mov.b32%x,1;.b84,255",
     ".reg .b32 %x;\nmov.b32                 %x, 1;\n.b8 4, 255"},

    /* A CR ends a line only where there is no LF, and strings keep their bytes. */
    {"// off:\rexit;\nret;", "// off:\rexit;\nret;"},
    {"// on:\rexit;\r/* a\rb */", "// on:\nexit;\n/* a\nb */"},
    {"a:\r\rb:\n", "a:\nb:"},
    {"/* a\r\nb\r\r\nc\rd */\r\n", "/* a\nb\nc\rd */"},
    {".file 1 \"a\r\nb\rc\"\r\n", ".file 1 \"a\r\nb\rc\""},
    {".pragma \"a\rb\";\r", ".pragma \"a\rb\";"},
};

START_TEST(text_prints_in_this_layout)
{
    ptxfe_module *module = parsed(layouts[_i][0]);
    assert_prints(ptxfe_module_root(module), layouts[_i][1]);
    ptxfe_module_free(module);
}
END_TEST

/* The same tokens, with seeded white space and comments between them. */
static char *respaced(const ptxfe_module *module, uint64_t *seed)
{
    static const char *const gaps[] = {" ",         "\t",      "\n",         "\n\n\n",
                                       " /* a */ ", " // b\n", "\n/* c\n */"};
    ptxfe_lexer *lexer = NULL;
    ck_assert_int_eq(ptxfe_to_tokens(ptxfe_module_root(module), PTXFE_STRIP_COMMENTS, &lexer),
                     PTXFE_OK);
    struct text text = {0};
    bool is_in_version = false;
    for (ptxfe_token token; ptxfe_lexer_next(lexer, &token);) {
        bool may_part =
            token.gap || (token.kind >= PTXFE_TOKEN_COMMA && token.kind <= PTXFE_TOKEN_CLOSE_BRACE);
        const char *gap = is_in_version ? " " : gaps[random_below(seed, COUNT_OF(gaps))];
        text_writer(&text, gap, may_part ? strlen(gap) : 0);
        text_writer(&text, token.text, token.length);
        text_writer(&text, "\n", token.kind == PTXFE_TOKEN_LINE_MARKER);
        is_in_version = strncmp(token.text, "version", 7) == 0;
    }
    ptxfe_lexer_free(lexer);
    return text.bytes;
}

static size_t count_comments(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += !strncmp(text, "/* a", 4) + !strncmp(text, "// b", 4) + !strncmp(text, "/* c", 4);
    return count;
}

START_TEST(printing_keeps_the_tree_and_every_comment_and_then_changes_nothing)
{
    ptxfe_module *original = everything();
    for (uint64_t round = 0, seed = 1; round < 200; round++) {
        char *text = respaced(original, &seed);
        ptxfe_module *first = parsed(text);
        char *printed = ptxfe_to_string(ptxfe_module_root(first), 0);
        ptxfe_module *second = parsed(printed);
        assert_equal_trees(ptxfe_module_root(original), ptxfe_module_root(second));
        ck_assert_uint_eq(count_comments(printed), count_comments(text));
        ck_assert_ptr_null(strstr(printed, "\n\n\n"));
        char *again = ptxfe_to_string(ptxfe_module_root(second), 0);
        ck_assert_msg(strcmp(again, printed) == 0, "round %d", (int)round);
        free(again);
        ptxfe_module_free(second);
        free(printed);
        ptxfe_module_free(first);
        free(text);
    }
    ptxfe_module_free(original);
}
END_TEST

START_TEST(printing_never_reads_the_source)
{
    ptxfe_module *module = everything();
    char *before = ptxfe_to_string(ptxfe_module_root(module), 0);
    size_t length = 0;
    char *source = (char *)ptxfe_module_source(module, &length);
    memset(source, '?', length);
    assert_prints(ptxfe_module_root(module), before);
    free(before);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(the_tokens_of_one_line_keep_a_cr_in_its_comment)
{
    ptxfe_module *module = parsed("// off:\rexit;\n");
    ptxfe_lexer *lexer = NULL;
    ptxfe_token token;
    ck_assert_int_eq(ptxfe_to_tokens(ptxfe_module_root(module), 0, &lexer), PTXFE_OK);
    ck_assert(ptxfe_lexer_next(lexer, &token) && !ptxfe_lexer_next(lexer, &token));
    ptxfe_lexer_free(lexer);
    ptxfe_module_free(module);
}
END_TEST

static bool refuse_all(void *context, const char *bytes, size_t length)
{
    (void)context;
    return bytes && !length;
}

START_TEST(a_writer_can_refuse)
{
    ptxfe_module *module = parsed("ret;");
    ck_assert_int_eq(ptxfe_print(ptxfe_module_root(module), 0, refuse_all, NULL), PTXFE_IO_ERROR);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("unparse", &tests);
    tcase_add_loop_test(tests, text_prints_in_this_layout, 0, COUNT_OF(layouts));
    tcase_add_test(tests, printing_keeps_the_tree_and_every_comment_and_then_changes_nothing);
    tcase_add_test(tests, printing_never_reads_the_source);
    tcase_add_test(tests, the_tokens_of_one_line_keep_a_cr_in_its_comment);
    tcase_add_test(tests, a_writer_can_refuse);
    return suite;
}
