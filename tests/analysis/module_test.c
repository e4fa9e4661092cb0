/* The call graph, parameter layouts, and cutting a module down. */
#include "tests/analysis/kit.h"

#include <inttypes.h>

static const char calls[] =
    HEADER ".func leaf() { ret; }\n"
           ".func twin();\n.alias twin, leaf;\n"
           ".func odd();\n"
           ".func even() { call odd; call odd; ret; }\n"
           ".func odd() { call even; call twin; ret; }\n"
           ".func listed() { ret; }\n"
           ".func tabled() { ret; }\n"
           ".func taken() { ret; }\n"
           ".global .u64 table[1] = {tabled}, spare = 1;\n"
           ".global .u64 to_table = table, cells<4>;\n"
           ".entry direct() { .reg .b64 spare; mov.u64 spare, cells2; call even; ret; }\n"
           ".entry indirect() {\n.reg .b64 w;\n"
           "list: .calltargets listed;\nshape: .callprototype _ ();\n"
           "call w, list; call w, table; mov.u64 w, taken; call w, shape; ret; }\n"
           ".entry launcher() { .reg .b64 w; mov.u64 w, direct; ld.global.u64 w, [to_table]; }\n";

static ptxfe_call_graph_entry entry_at(const ptxfe_call_graph *graph, size_t index)
{
    ptxfe_call_graph_entry entry;
    ASSERT_OK(ptxfe_call_graph_at(graph, index, &entry));
    return entry;
}

START_TEST(callers_of_one_table_share_their_arrays)
{
    ptxfe_module *module = checked(
        HEADER
        ".func a() { ret; } .func b() { ret; } .global .u64 t[] = {a, b};"
        ".entry j() { .reg .b64 w; call w, t; } .entry k() { .reg .b64 w; call a; call w, t; }"
        ".entry l() { .reg .b64 w; call w, t; }");
    ptxfe_call_graph *graph;
    ASSERT_OK(ptxfe_call_graph_new(module, &graph));
    ck_assert_uint_eq(entry_at(graph, 4).callee_count, 2);
    ck_assert_ptr_eq(entry_at(graph, 2).callees, entry_at(graph, 4).callees);
    ck_assert_ptr_eq(entry_at(graph, 0).callers, entry_at(graph, 1).callers);
    ck_assert_uint_eq(entry_at(graph, 1).caller_count, 3);
    for (size_t i = 0; i < 3; i++)
        ck_assert_uint_eq(entry_at(graph, 1).callers[i], 2 + i);
    ptxfe_call_graph_free(graph);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(call_graph)
{
    ptxfe_module *module = checked(calls);
    ptxfe_call_graph *graph;
    size_t count;
    ASSERT_OK(ptxfe_call_graph_new(module, &graph));
    ASSERT_OK(ptxfe_call_graph_count(graph, &count));
    struct text text = {0};
    for (size_t i = 0; i < count; i++) {
        ptxfe_call_graph_entry entry = entry_at(graph, i);
        add(&text, "%s%s", entry.is_address_taken ? "&" : "", ptxfe_name(entry.function));
        for (size_t j = 0; j < entry.callee_count; j++)
            add(&text, " %c%s", entry.is_alias ? '=' : '>',
                ptxfe_name(entry_at(graph, entry.callees[j]).function));
        for (size_t j = 0; j < entry.caller_count; j++)
            add(&text, " <%s", ptxfe_name(entry_at(graph, entry.callers[j]).function));
        add(&text, "%s\n", entry.calls_unknown ? " >?" : "");
    }
    assert_text(&text, "leaf <twin\n"
                       "twin =leaf <odd\n"
                       "odd >even >twin <even\n"
                       "even >odd <odd <direct\n"
                       "listed <indirect\n"
                       "&tabled <indirect\n"
                       "&taken\n"
                       "&direct >even\n"
                       "indirect >listed >tabled >?\n"
                       "launcher\n");
    ck_assert_ptr_nonnull(ptxfe_child(entry_at(graph, 2).function, PTXFE_FIELD_BODY));
    ptxfe_call_graph_free(graph);
    ptxfe_module_free(module);
}
END_TEST

/* Each is offset+size, as in the cubin that ptxas makes. */
static const struct {
    const char *target, *parameters, *layout;
} layouts[] = {
    {"sm_80", ".param .u8 a, .param .u64 b, .param .u16 c, .param .f32 d", "0+1 8+8 16+2 20+4 "},
    {"sm_80", ".param .u8 a, .param .align 16 .b8 b[20], .param .u8 c", "0+1 16+20 36+1 "},
    {"sm_80", ".param .u8 a, .param .u64 .ptr .global .align 32 b", "0+1 8+8 "},
    {"sm_80", ".param .u8 a, .param .align 1 .u64 b", "0+1 8+8 "},
    {"sm_80", ".param .u8 a, .param .v4 .f32 b[2]", "0+1 16+32 "},
    {"sm_80", ".param .u8 a, .param .align 64 .b8 b[64], .param .u8 c", "0+1 32+64 96+1 "},
    {"sm_90a", ".param .u8 a, .param .align 64 .b8 b[64], .param .u8 c", "0+1 48+64 112+1 "},
    {"sm_90a", ".param .align 128 .b8 a[1024]", "112+1024 "},
    {"sm_80", ".param .u8 a, .param .texref b, .param .u8 c", "0+1 65535+0 4+1 "},
    {"sm_100", ".param .u8 a, .param .align 256 .b8 b[256]", "0+1 256+256 "},
    {"sm_50", ".param .u8 a, .param .align 64 .b8 b[64]", "0+1 64+64 "},
    {"sm_62", ".param .u8 a, .param .align 256 .b8 b[64]", "0+1 256+64 "},
    {"sm_70", ".param .u8 a, .param .align 64 .b8 b[4288]", "0+1 32+4288 "},
    {"sm_70", ".param .u8 a, .param .align 64 .b8 b[4289]", "0+1 64+4289 "},
    {"sm_89", ".param .u8 a, .param .align 256 .b8 b[8], .param .b8 c[5000]",
     "0+1 256+8 264+5000 "},
    {"sm_80", ".param .align 64 .b8 b[4352]", "32+4352 "},
    {"sm_90", ".param .u8 a, .param .align 64 .b8 b[4289]", "0+1 48+4289 "},
};

START_TEST(parameter_layouts)
{
    struct text text = {0};
    add(&text, ".version 8.7\n.target %s\n.address_size 64\n.entry f(%s) { ret; }",
        layouts[_i].target, layouts[_i].parameters);
    ptxfe_module *module = checked(text.bytes);
    free(text.bytes);
    text = (struct text){0};
    ptxfe_parameter_layout found[4];
    size_t count;
    ASSERT_OK(ptxfe_parameter_layouts(module, ptxfe_find_function(module, "f"), found, 4, &count));
    for (size_t i = 0; i < count; i++)
        add(&text, "%" PRIu64 "+%" PRIu64 " ", found[i].offset, found[i].size);
    assert_text(&text, layouts[_i].layout);
    ptxfe_module_free(module);
}
END_TEST

/* What the module declares, once its text has been parsed and checked again. */
static void assert_declares(const ptxfe_module *module, const char *expected)
{
    char *printed = ptxfe_to_string(ptxfe_module_root(module), 0);
    ptxfe_module *again = checked(printed);
    struct text text = {0};
    for (ptxfe_node *node = ptxfe_first(ptxfe_module_root(again)); node; node = ptxfe_next(node)) {
        if (ptxfe_kind_of(node) == PTXFE_NODE_FUNCTION)
            add(&text, "%s ", ptxfe_name(node));
        for (size_t i = 0; i < ptxfe_child_count(node, PTXFE_FIELD_DECLARATORS); i++)
            add(&text, "%s ", ptxfe_name(ptxfe_child_at(node, PTXFE_FIELD_DECLARATORS, i)));
    }
    assert_text(&text, expected);
    ptxfe_module_free(again);
    free(printed);
}

static const struct {
    const char *names[2], *left;
} cuts[] = {
    {{"leaf"}, "leaf "},
    {{"twin", "taken"}, "leaf twin taken "},
    {{"direct"}, "leaf twin odd even odd cells direct "},
    {{"indirect"}, "listed tabled taken table indirect "},
    {{"launcher"}, "leaf twin odd even odd tabled table to_table cells direct launcher "},
};

START_TEST(keep_functions)
{
    ptxfe_module *module = checked(calls);
    ASSERT_OK(ptxfe_keep_functions(module, cuts[_i].names, cuts[_i].names[1] ? 2 : 1));
    assert_declares(module, cuts[_i].left);
    ASSERT_OK(ptxfe_check(module, NULL));
    ptxfe_module_free(module);
}
END_TEST

#define HELPER ".func helper() {}\n"
#define KERNEL ".entry k() { .shared .u8 tile; }\n"

/* When only k is kept, the comments that say "stays" stay, and no others. */
static const char *const commented[] = {
    HELPER "// Unlike helper this stays\n// and stays whole\n" KERNEL,
    "// stays: it touches the header\n" HELPER KERNEL,
    "// stays: a blank line is below it\n\n// about\n// it\n" HELPER KERNEL,
    "// Two lines\n// on helper.\n" HELPER KERNEL,
    "\n// Copyright stays\n// stays with it\n" HELPER KERNEL,
    KERNEL "\n// stays: a heading\n\n" HELPER "// stays after helper\n",
    KERNEL "/* a */ /* b */\n.func helper() { /* c */ } // d\n",
    ".entry k() {} // stays, unlike helper\n// about\n" HELPER,
    "\n// .globl helper\n// stays\n" KERNEL HELPER,
    "\n// .globl\tk // -- Begin function stays\n" HELPER KERNEL,
    "\n// tile has been demoted, and stays\n// own has been demoted\n"
    ".func helper() { .shared .u8 own; }\n" KERNEL,
    "// END stays\n// BEGIN FUNCTION DEF: helper\n" HELPER "//:FUNC_MAP \"helper\", 0\n" KERNEL,
    HELPER "// @helper is named here, but this stays\n" KERNEL,
};

static size_t count_of(const char *text, const char *piece)
{
    size_t count = 0;
    for (; (text = strstr(text, piece)); text++)
        count++;
    return count;
}

START_TEST(only_the_comments_of_what_is_removed_go)
{
    struct text text = {0};
    add(&text, HEADER "%s", commented[_i]);
    ptxfe_module *module = checked(text.bytes);
    ASSERT_OK(ptxfe_keep_functions(module, (const char *[]){"k"}, 1));
    size_t left = 0;
    for (ptxfe_node *node = ptxfe_first(ptxfe_module_root(module)); node; node = ptxfe_next(node)) {
        if (ptxfe_kind_of(node) != PTXFE_NODE_COMMENT)
            continue;
        ck_assert_msg(strstr(ptxfe_text(node), "stays"), "left: %s", ptxfe_text(node));
        left++;
    }
    ck_assert_uint_eq(left, count_of(text.bytes, "stays"));
    ptxfe_module_free(module);
    free(text.bytes);
}
END_TEST

START_TEST(a_declarator_that_comes_first_gets_its_space)
{
    ptxfe_module *module =
        checked(HEADER ".global .b32%a, b;\n.entry k() { st.global.b32 [b], 1; }");
    ASSERT_OK(ptxfe_keep_functions(module, (const char *[]){"k"}, 1));
    assert_declares(module, "b k ");
    ptxfe_module_free(module);
}
END_TEST

START_TEST(an_unknown_name_changes_nothing)
{
    ptxfe_module *module = checked(calls);
    char *before = ptxfe_to_string(ptxfe_module_root(module), 0);
    ck_assert_int_eq(ptxfe_keep_functions(module, (const char *[]){"leaf", "table"}, 2),
                     PTXFE_INVALID);
    ck_assert_str_eq(ptxfe_diagnostic_at(module, 0).message,
                     "the module has no function 'table'; the nearest: 'tabled'");
    assert_prints(ptxfe_module_root(module), before);
    free(before);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_function_used_before_it_is_declared_is_kept)
{
    ptxfe_module *module =
        parsed(HEADER ".entry f() { call later; }\n.func other() { ret; }\n.func later() { ret; }");
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_keep_functions(module, (const char *[]){"g"}, 1), PTXFE_INVALID);
    ck_assert_ptr_nonnull(strstr(ptxfe_diagnostic_at(module, 0).message, "no function 'g'"));
    ASSERT_OK(ptxfe_keep_functions(module, (const char *[]){"f"}, 1));
    ck_assert_ptr_nonnull(ptxfe_find_function(module, "later"));
    ck_assert_ptr_null(ptxfe_find_function(module, "other"));
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_case("whole modules", &tests);
    tcase_add_test(tests, call_graph);
    tcase_add_test(tests, callers_of_one_table_share_their_arrays);
    tcase_add_loop_test(tests, parameter_layouts, 0, sizeof layouts / sizeof layouts[0]);
    tcase_add_loop_test(tests, keep_functions, 0, sizeof cuts / sizeof cuts[0]);
    tcase_add_loop_test(tests, only_the_comments_of_what_is_removed_go, 0,
                        sizeof commented / sizeof commented[0]);
    tcase_add_test(tests, a_declarator_that_comes_first_gets_its_space);
    tcase_add_test(tests, an_unknown_name_changes_nothing);
    tcase_add_test(tests, a_function_used_before_it_is_declared_is_kept);
    return suite;
}
