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

    /* Very long operand lists. */
    {"call(r),f,(parameter0,parameter1,parameter2,parameter3,parameter4,parameter5,parameter6,"
     "parameter7,//c\nparameter8);",
     "call\n    (r),\n    f,\n    (parameter0, parameter1, parameter2, parameter3, parameter4, "
     "parameter5, parameter6, parameter7, //c\n        parameter8);"},

    /* A type or mnemonic always has its space, since an edit may change what follows. */
    {".reg .b32%x;mov.b32%x,1;.b84,255",
     ".reg .b32 %x;\nmov.b32                 %x, 1;\n.b8 4, 255"},

    /* Below a line marker, everything stays on its line. */
    {"#line 9 \"f\"\n.entry k(.param .u8 a,\n.param .u8 b){\n\n\nl: ret;exit;}",
     "#line 9 \"f\"\n.entry k(.param .u8 a,\n    .param .u8 b) {\n\n\nl: ret; exit; }"},
    {"# 9 \"f\"\n.global .u16 a[]={10000,2,3,4,5,\n6};",
     "# 9 \"f\"\n.global .u16 a[] = {10000, 2, 3, 4, 5,\n    6};"},
    {"# 9 \"f\"\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\n\nret;", "# 9 \"f\"\n#line 29 \"f\"\nret;"},

    /* A CR ends a line only where there is no LF, and strings keep their bytes. */
    {"// off:\rexit;\nret;", "// off:\rexit;\nret;"},
    {"// on:\rexit;\r/* a\rb */", "// on:\nexit;\n/* a\nb */"},
    {"a:\r\rb:\n", "a:\nb:"},
    {"/* a\r\nb\r\r\nc\rd */\r\n", "/* a\nb\nc\rd */"},
    {".file 1 \"a\r\nb\rc\"\r\n", ".file 1 \"a\r\nb\rc\""},
    {".pragma \"a\rb\";\r", ".pragma \"a\rb\";\n"},
    {"ret; // off:\rexit;\n", "ret; // off:\rexit;\n"},
    {"/* a\rb */\n", "/* a\rb */\n"},
};

START_TEST(text_prints_in_this_layout)
{
    ptxfe_module *module = parsed(layouts[_i][0]);
    assert_prints(ptxfe_module_root(module), layouts[_i][1]);
    ptxfe_module_free(module);
}
END_TEST

/* The same tokens, with seeded white space and comments between them, and with or without line
 * markers. */
static char *respaced(const ptxfe_module *module, bool has_markers, uint64_t *seed)
{
    static const char *const gaps[] = {" ",         "\t",      "\n",         "\n\n\n",
                                       " /* a */ ", " // b\n", "\n/* c\n */"};
    ptxfe_lexer *lexer = NULL;
    ck_assert_int_eq(ptxfe_to_tokens(ptxfe_module_root(module), PTXFE_STRIP_COMMENTS, &lexer),
                     PTXFE_OK);
    struct text text = {0};
    bool is_in_version = false;
    for (ptxfe_token token; ptxfe_lexer_next(lexer, &token);) {
        if (token.kind == PTXFE_TOKEN_LINE_MARKER)
            continue;
        bool may_part =
            token.gap || (token.kind >= PTXFE_TOKEN_COMMA && token.kind <= PTXFE_TOKEN_CLOSE_BRACE);
        const char *gap = is_in_version ? " " : gaps[random_below(seed, COUNT_OF(gaps))];
        if (has_markers && !is_in_version && !random_below(seed, 200))
            gap = " # 500 \"f\"\n";
        text_writer(&text, gap, may_part ? strlen(gap) : 0);
        text_writer(&text, token.text, token.length);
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

/* Each number, register and string below a marker, with the line that a message would give it. */
static char *origins_in(const char *ptx)
{
    struct text text = {0};
    FILE *stream = open_memstream(&text.bytes, &text.length);
    ptxfe_lexer *lexer = NULL;
    ck_assert_int_eq(ptxfe_lexer_new(ptx, strlen(ptx), &lexer), PTXFE_OK);
    long shift = 0;
    bool is_marked = false;
    for (ptxfe_token token; ptxfe_lexer_next(lexer, &token);) {
        if (token.kind == PTXFE_TOKEN_LINE_MARKER) {
            shift = strtol(strpbrk(token.text, "0123456789"), NULL, 10) - (long)token.line - 1;
            is_marked = true;
        }
        if (is_marked && token.kind >= PTXFE_TOKEN_REGISTER &&
            token.kind <= PTXFE_TOKEN_DOUBLE_BITS)
            fprintf(stream, "%.*s:%ld ", (int)token.length, token.text, shift + (long)token.line);
    }
    ptxfe_lexer_free(lexer);
    fclose(stream);
    return text.bytes;
}

static void assert_json_prints(const ptxfe_module *module, const char *expected)
{
    struct text json = {0};
    ptxfe_module *copy = NULL;
    ck_assert_int_eq(ptxfe_write_json(ptxfe_module_root(module), 0, text_writer, &json), PTXFE_OK);
    ck_assert_int_eq(ptxfe_read_json(json.bytes, json.length, NULL, &copy), PTXFE_OK);
    char *printed = ptxfe_to_string(ptxfe_module_root(copy), 0);
    ck_assert(strcmp(printed, expected) == 0);
    free(printed);
    ptxfe_module_free(copy);
    free(json.bytes);
}

START_TEST(printing_keeps_the_tree_and_every_comment_and_then_changes_nothing)
{
    ptxfe_module *original = everything();
    for (uint64_t round = 0, seed = 1; round < 200; round++) {
        char *text = respaced(original, _i, &seed);
        ptxfe_module *first = parsed(text);
        char *printed = ptxfe_to_string(ptxfe_module_root(first), 0);
        ptxfe_module *second = parsed(printed);
        assert_equal_trees(ptxfe_module_root(original), ptxfe_module_root(second));
        ck_assert_uint_eq(count_comments(printed), count_comments(text));
        ck_assert(_i || !strstr(printed, "\n\n\n"));
        assert_same_texts(origins_in(text), origins_in(printed));
        assert_json_prints(first, printed);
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

START_TEST(what_follows_an_insertion_keeps_its_line)
{
    ptxfe_module *module = parsed("#line 7 \"f\"\na:\nb:");
    ptxfe_node *root = ptxfe_module_root(module);
    ck_assert_int_eq(
        ptxfe_insert_after(module, ptxfe_next(ptxfe_first(root)), ptxfe_fragment(module, "ret;")),
        PTXFE_OK);
    assert_prints(root, "#line 7 \"f\"\na:\nret;\n#line 8 \"f\"\nb:");
    assert_json_prints(module, "#line 7 \"f\"\na:\nret;\n#line 8 \"f\"\nb:");
    ptxfe_module_free(module);
}
END_TEST

/* Each has a marker in what is removed, and a number that depends on it. */
static const char *const removals[] = {
    ".func f() {\n#line 50 \"g\"\nret; } // f\n\n.entry k() .maxnreg 32 {}",
    "#line 5 \"f\"\n.global .u8 t[] = {\n#line 50 \"g\"\n1};\n\n.entry k() .maxnreg 32 {}",
    ".section .debug_str {\n#line 50 \"g\"\n}\n\n.entry k() .maxnreg 32 {}",
};

START_TEST(a_marker_outlasts_the_statement_that_it_is_in)
{
    char text[200];
    snprintf(text, sizeof text, ".version 8.0 .target sm_80\n%s", removals[_i]);
    ptxfe_module *module = parsed(text);
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_OK);
    ck_assert_int_eq(ptxfe_keep_functions(module, (const char *[]){"k"}, 1), PTXFE_OK);
    ck_assert_int_eq(ptxfe_strip_debug(module), PTXFE_OK);
    char *printed = ptxfe_to_string(ptxfe_module_root(module), 0);
    char *origins = origins_in(printed);
    ck_assert_str_eq(origins, "32:52 ");
    ck_assert_ptr_null(strstr(printed, "//"));
    assert_json_prints(module, printed);
    free(origins);
    free(printed);
    ptxfe_module_free(module);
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
    tcase_add_loop_test(tests, printing_keeps_the_tree_and_every_comment_and_then_changes_nothing,
                        0, 2);
    tcase_add_test(tests, what_follows_an_insertion_keeps_its_line);
    tcase_add_loop_test(tests, a_marker_outlasts_the_statement_that_it_is_in, 0,
                        COUNT_OF(removals));
    tcase_add_test(tests, printing_never_reads_the_source);
    tcase_add_test(tests, the_tokens_of_one_line_keep_a_cr_in_its_comment);
    tcase_add_test(tests, a_writer_can_refuse);
    return suite;
}
