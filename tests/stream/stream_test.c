/* Whatever is done a function at a time gives what the whole tree gives. */
#include "support/arena.h"
#include "tests/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Enough for several buffers of output to come before the last function. */
enum { FUNCTIONS = 600 };

static const struct {
    const char *statement; /* in the last function, or if it is data, in the last section */
    ptxfe_status parse, check;
    bool has_diagnostics; /* after a check */
} endings[] = {
    {"", PTXFE_OK, PTXFE_OK, false},
    {"// }\n", PTXFE_OK, PTXFE_OK, false},
    {"/* { */", PTXFE_OK, PTXFE_OK, false},
    {"/* { */ } .func late() { /* } */", PTXFE_OK, PTXFE_OK, false},
    {"\n#line 7 \"k.cu\"\n", PTXFE_OK, PTXFE_OK, false},
    {"{ .param .b32 a; .reg .f32 r; call (r), f7, (a); } .shared .b8 s[9];", PTXFE_OK, PTXFE_OK,
     false},
    {".extern .func late(); call late;", PTXFE_OK, PTXFE_OK, false},
    {".loc 1 3 0, function_name name, inlined_at 1 2 0\n", PTXFE_OK, PTXFE_OK, false},
    {".loc 1 3 0, function_name name, inlined_at 1 0 0\n", PTXFE_OK, PTXFE_INVALID, true},
    {".loc 9 1 0\n", PTXFE_OK, PTXFE_OK, true},
    {"mov.b32 nowhere, 1;", PTXFE_OK, PTXFE_INVALID, true},
    {"} .func undefined(); .func late() {", PTXFE_OK, PTXFE_INVALID, true},
    {"add.s32 1;", PTXFE_INVALID, PTXFE_INVALID, true},
    {".func inner() { }", PTXFE_INVALID, PTXFE_INVALID, true},
    {".b8 1 // }", PTXFE_OK, PTXFE_OK, false},
    {".b8 256", PTXFE_OK, PTXFE_INVALID, true},
    {".b8 1,", PTXFE_INVALID, PTXFE_INVALID, true},
    {"{ /* } */", PTXFE_INVALID, PTXFE_INVALID, true},
};

/* The functions are alike in size, so each reuses the very addresses of the one before. */
static ptxfe_input *input_ending_in(const char *statement)
{
    bool is_data = strncmp(statement, ".b", 2) == 0;
    struct text text = {0};
    FILE *stream = open_memstream(&text.bytes, &text.length);
    fputs(".version 8.0\n.target sm_80\n.address_size 64\n.global .b32 g;\n", stream);
    for (int i = 0; i < FUNCTIONS; i++)
        fprintf(stream,
                ".func (.reg .f32 r) f%d(.param .b32 a)\n{\n\t.reg .f32 %%f<3>;\n\t.loc 1 %d 0\n"
                "\tld.param.f32 %%f1, [a]; // number %d\nL%d:\n\t{ add.f32 r, %%f1, 0f3F80%04d; }\n"
                "\tst.global.f32 [g], r;\n}\n",
                i, i + 1, i, i, i);
    fprintf(stream, ".entry last() { %s ret; }\n.file 1 \"k.cu\"\n", is_data ? "" : statement);
    fputs(".section .debug_str {\nname:\n.b8 0\n.b64 L7\n}\n", stream);
    fputs(".section .debug_loc {\n", stream);
    for (int i = 0; i < 20 * FUNCTIONS; i++)
        fprintf(stream, i % 5000 ? ".b8 %d,1\n" : "// %d\n.b32 .debug_str\n", i % 200);
    fprintf(stream, "%s\n}\n", is_data ? statement : "");
    fclose(stream);
    ptxfe_input *input = NULL;
    ck_assert_int_eq(ptxfe_input_new(text.bytes, text.length, &input), PTXFE_OK);
    free(text.bytes);
    return input;
}

static char *report_of(const ptxfe_module *module)
{
    struct text text = {0};
    text_writer(&text, "", 0);
    if (module)
        ptxfe_report(module, NULL, text_writer, &text);
    return text.bytes;
}

START_TEST(the_check_is_the_same)
{
    ptxfe_input *input = input_ending_in(endings[_i].statement);
    ptxfe_module *whole = NULL;
    ptxfe_module *faulty = NULL;
    ck_assert_int_eq(ptxfe_input_parse(input, 0, NULL, &whole), endings[_i].parse);
    ck_assert_int_eq(ptxfe_check(whole, NULL), endings[_i].check);
    ck_assert_int_eq(ptxfe_stream_check(input, NULL, NULL, &faulty), endings[_i].check);
    ck_assert_int_eq(faulty != NULL, endings[_i].has_diagnostics);
    assert_same_texts(report_of(whole), report_of(faulty));
    ck_assert(!ptxfe_input_has_next(input));
    ptxfe_module_free(whole);
    ptxfe_module_free(faulty);
    ptxfe_input_free(input);
}
END_TEST

static char *written_whole(ptxfe_module *module, ptxfe_stream_format format, unsigned flags)
{
    struct text text = {0};
    const ptxfe_node *root = ptxfe_module_root(module);
    ptxfe_requirements needs;
    if (format == PTXFE_STREAM_SUMMARY || format == PTXFE_STREAM_SUMMARY_JSON) {
        ptxfe_check_requirements(module, NULL, &needs);
        ptxfe_write_summary(module, &needs, format != PTXFE_STREAM_SUMMARY, text_writer, &text);
    } else if (format == PTXFE_STREAM_CFG)
        ptxfe_write_cfg(module, text_writer, &text);
    else if (format == PTXFE_STREAM_PTX)
        ptxfe_print(root, flags, text_writer, &text);
    else if (format == PTXFE_STREAM_JSON)
        ptxfe_write_json(root, flags, text_writer, &text);
    else
        ptxfe_dump(module, root, format == PTXFE_STREAM_TREE ? PTXFE_DUMP_TREE : PTXFE_DUMP_COMPACT,
                   flags, text_writer, &text);
    return text.bytes;
}

static void assert_writes_the_same(int ending, ptxfe_stream_format format, unsigned flags)
{
    ptxfe_input *input = input_ending_in(endings[ending].statement);
    ptxfe_module *whole = NULL;
    ptxfe_module *faulty = NULL;
    struct text text = {0};
    ptxfe_input_parse(input, 0, NULL, &whole);
    ck_assert_int_eq(ptxfe_stream_write(input, NULL, format, flags, text_writer, &text, &faulty),
                     endings[ending].parse);
    if (endings[ending].parse != PTXFE_OK) {
        ck_assert(!text.bytes || strstr(text.bytes, "\n<the output is cut short"));
        free(text.bytes);
    } else {
        assert_same_texts(written_whole(whole, format, flags), text.bytes);
    }
    assert_same_texts(report_of(whole), report_of(faulty));
    ptxfe_module_free(whole);
    ptxfe_module_free(faulty);
    ptxfe_input_free(input);
}

START_TEST(the_output_is_the_same)
{
    for (int format = PTXFE_STREAM_PTX; format <= PTXFE_STREAM_SUMMARY_JSON; format++)
        assert_writes_the_same(_i, format, 0);
    assert_writes_the_same(_i, PTXFE_STREAM_PTX, PTXFE_STRIP_COMMENTS);
    assert_writes_the_same(_i, PTXFE_STREAM_PTX, PTXFE_KEEP_LAYOUT);
}
END_TEST

/* Whether a long table is listed apart rests on how many functions call through it. */
START_TEST(a_summary_sees_all_the_callers_of_a_table)
{
    struct text source = {0};
    FILE *stream = open_memstream(&source.bytes, &source.length);
    fputs(".version 8.0\n.target sm_80\n.address_size 64\n.func member() { ret; }\n"
          ".global .u64 table[] = {member",
          stream);
    for (int i = 0; i < 200; i++)
        fputs(", member", stream);
    fputs("};\n", stream);
    for (int i = 0; i < 20; i++)
        fprintf(stream, ".entry k%d() { .reg .u64 p; call p, table; }\n", i);
    fclose(stream);
    ptxfe_input *input = NULL;
    ptxfe_module *whole = NULL;
    ptxfe_module *faulty = NULL;
    struct text text = {0};
    ck_assert_int_eq(ptxfe_input_new(source.bytes, source.length, &input), PTXFE_OK);
    ck_assert_int_eq(ptxfe_input_parse(input, 0, NULL, &whole), PTXFE_OK);
    ck_assert_int_eq(
        ptxfe_stream_write(input, NULL, PTXFE_STREAM_SUMMARY, 0, text_writer, &text, &faulty),
        PTXFE_OK);
    ck_assert_ptr_null(faulty);
    ck_assert_ptr_nonnull(strstr(text.bytes, "\ncall table table\n"));
    assert_same_texts(written_whole(whole, PTXFE_STREAM_SUMMARY, 0), text.bytes);
    free(source.bytes);
    ptxfe_module_free(whole);
    ptxfe_input_free(input);
}
END_TEST

START_TEST(output_that_is_cut_short_is_no_module)
{
    ptxfe_input *input = input_ending_in("add.s32 1;");
    ptxfe_module *faulty = NULL;
    ptxfe_module *again = NULL;
    struct text text = {0};
    ptxfe_stream_write(input, NULL, PTXFE_STREAM_PTX, 0, text_writer, &text, &faulty);
    ck_assert_uint_gt(text.length, 0);
    ck_assert_int_eq(ptxfe_parse(text.bytes, text.length, NULL, &again), PTXFE_INVALID);
    free(text.bytes);
    ptxfe_module_free(again);
    ptxfe_module_free(faulty);
    ptxfe_input_free(input);
}
END_TEST

/* Asks for all that keeps anything about a function. */
static bool study(ptxfe_module *module, ptxfe_node *function, void *count)
{
    int number = (*(int *)count)++;
    if (number >= FUNCTIONS)
        return true;
    ck_assert_int_eq(strtol(ptxfe_name(function) + 1, NULL, 10), number);
    ptxfe_node *store = ptxfe_last(function);
    ptxfe_node *inner = ptxfe_first(ptxfe_previous(store));
    ptxfe_node *found = NULL;
    ptxfe_symbol *symbol = NULL;
    ptxfe_flow *flow = NULL;
    ptxfe_call_graph *graph = NULL;
    ptxfe_source_line line;
    size_t lines = 0;
    ck_assert_int_eq(ptxfe_resolve(module, ptxfe_operand_at(store, 1), &symbol), PTXFE_OK);
    ck_assert_ptr_eq(ptxfe_function_of(ptxfe_symbol_info_of(symbol).declaration), function);
    ck_assert_int_eq(ptxfe_node_at(module, ptxfe_span_of(inner).start, &found), PTXFE_OK);
    ck_assert_ptr_eq(ptxfe_statement_of(found), inner);
    ck_assert_int_eq(ptxfe_source_lines(module, store, &line, 1, &lines), PTXFE_OK);
    ck_assert_uint_eq(line.line, number + 1);
    ck_assert_int_eq(ptxfe_flow_new(module, function, &flow), PTXFE_OK);
    ptxfe_flow_free(flow);
    if (number % 100 == 7)
        ck_assert_int_eq(ptxfe_call_graph_new(module, &graph), PTXFE_OK);
    ptxfe_call_graph_free(graph);
    char *printed = ptxfe_to_string(function, 0);
    ck_assert_ptr_nonnull(strstr(printed, "st.global.f32"));
    free(printed);
    return true;
}

START_TEST(a_callback_has_each_function_once)
{
    ptxfe_input *input = input_ending_in(endings[_i].statement);
    ptxfe_module *faulty = NULL;
    int count = 0;
    ck_assert_int_eq(ptxfe_stream_parse(input, NULL, study, &count, &faulty), endings[_i].parse);
    if (!faulty)
        ck_assert_int_eq(count, FUNCTIONS + 1 + !!strstr(endings[_i].statement, "late() {"));
    ptxfe_module_free(faulty);
    ptxfe_input_free(input);
}
END_TEST

static bool try_to_change(ptxfe_module *module, ptxfe_node *function, void *count)
{
    ck_assert_int_eq(ptxfe_remove(module, ptxfe_last(function)), PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_BAD_ARGUMENT);
    ck_assert_ptr_null(ptxfe_first(ptxfe_find_function(module, "last")));
    return ++*(int *)count < 3;
}

START_TEST(a_callback_can_stop_but_not_edit)
{
    ptxfe_input *input = input_ending_in("");
    ptxfe_module *faulty = NULL;
    int count = 0;
    ck_assert_int_eq(ptxfe_stream_parse(input, NULL, try_to_change, &count, &faulty), PTXFE_OK);
    ck_assert_int_eq(count, 3);
    ptxfe_input_free(input);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("stream", &tests);
    tcase_add_loop_test(tests, the_check_is_the_same, 0, COUNT_OF(endings));
    tcase_add_loop_test(tests, the_output_is_the_same, 0, COUNT_OF(endings));
    tcase_add_test(tests, a_summary_sees_all_the_callers_of_a_table);
    tcase_add_test(tests, output_that_is_cut_short_is_no_module);
    tcase_add_loop_test(tests, a_callback_has_each_function_once, 0, COUNT_OF(endings));
    tcase_add_test(tests, a_callback_can_stop_but_not_edit);
    return suite;
}
