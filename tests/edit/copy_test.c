/* Clones, and copies with a map of symbols. */
#include "tests/edit/kit.h"

#include <stdlib.h>

static ptxfe_symbol_map *new_map(void)
{
    ptxfe_symbol_map *map = NULL;
    ck_assert_int_eq(ptxfe_symbol_map_new(&map), PTXFE_OK);
    return map;
}

static ptxfe_status append_to_module(ptxfe_module *module, ptxfe_node *added)
{
    return ptxfe_append(module, ptxfe_module_root(module), added);
}

START_TEST(a_statement_with_a_comment_stays_one_statement)
{
    ptxfe_module *module = parsed("mov.b32 a, b /* why */;");
    const ptxfe_node *clone = ptxfe_clone(module, find(module, "mov"));
    const ptxfe_node *made = ptxfe_fragment(module, "exit; // why");
    ck_assert_int_eq(ptxfe_opcode_of(clone), PTXFE_OP_MOV);
    assert_reads(clone, "mov.b32 a, b; /* why */");
    ck_assert_int_eq(ptxfe_opcode_of(made), PTXFE_OP_EXIT);
    assert_reads(made, "exit; // why");
    ptxfe_module_free(module);
}
END_TEST

START_TEST(renaming_a_cloned_function_leaves_the_original)
{
    ptxfe_module *module = parsed(HEADER ".func f { call f; } .entry k { call f; }");
    ptxfe_node *clone = ptxfe_clone(module, find(module, ".func"));
    ptxfe_symbol *symbol = NULL;
    ASSERT_DONE(append_to_module(module, clone));
    ASSERT_DONE(ptxfe_resolve(module, clone, &symbol));
    ASSERT_DONE(ptxfe_rename(module, symbol, "g"));
    assert_reads(clone, ".func g { call g; }");
    assert_reads(find(module, ".func"), ".func f { call f; }");
    assert_reads(find(module, ".entry"), ".entry k { call f; }");
    assert_valid_and_free(module);
}
END_TEST

START_TEST(copied_statements_get_their_own_declarations_and_mapped_uses)
{
    ptxfe_module *module =
        parsed(HEADER ".func f(.reg .b32 in) { .reg .b32 t, r<2>; l: add.s32 t, in, r1; bra l; }"
                      ".entry k { .reg .b32 t; }");
    ptxfe_node *function = find(module, ".func");
    ptxfe_node *kernel = find(module, ".entry");
    ptxfe_symbol_map *map = new_map();
    ptxfe_symbol *t = symbol_named(module, "k", "t");
    ptxfe_symbol *r1 = symbol_named(module, "f", "r1");
    ptxfe_symbol *to = NULL;
    ck_assert_int_eq(ptxfe_symbol_map_get(map, r1, &to), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_symbol_map_set(map, ptxfe_symbol_range(r1), t), PTXFE_BAD_ARGUMENT);
    ASSERT_DONE(ptxfe_symbol_map_set(map, symbol_named(module, "f", "in"), t));
    ptxfe_node *copy = ptxfe_copy(module, ptxfe_first(function), ptxfe_last(function), map);
    ck_assert_int_eq(ptxfe_symbol_map_get(map, r1, &to), PTXFE_STALE);
    ASSERT_DONE(ptxfe_append(module, kernel, copy));
    assert_reads(kernel, ".entry k { .reg .b32 t; .reg .b32 t$0, r$1_<2>; "
                         "l$2: add.s32 t$0, t, r$1_1; bra l$2; }");
    ASSERT_DONE(ptxfe_symbol_map_get(map, r1, &to));
    ck_assert_ptr_eq(to, symbol_named(module, "k", "r$1_1"));

    ASSERT_DONE(ptxfe_append(module, kernel,
                             ptxfe_copy(module, ptxfe_first(function), ptxfe_last(function), map)));
    assert_reads(ptxfe_last(kernel), "bra l$5;");
    ck_assert_ptr_null(ptxfe_copy(module, ptxfe_last(function), ptxfe_first(function), map));
    ck_assert_ptr_null(ptxfe_copy(module, ptxfe_first(function), ptxfe_last(kernel), map));
    ptxfe_symbol_map_free(map);
    assert_valid_and_free(module);
}
END_TEST

START_TEST(a_copy_is_refused_where_an_unmapped_name_means_something_else)
{
    ptxfe_module *module =
        parsed(".entry j { .reg .b32 a; mov.b32 a, 1; } .entry k { .reg .b32 a; }");
    const ptxfe_node *move = find(module, "mov");
    ASSERT_REFUSED(
        ptxfe_append(module, find(module, ".entry k"), ptxfe_copy(module, move, move, NULL)),
        PTXFE_INVALID, "'a' means something else");
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_copy_of_a_function_calls_itself_and_hides_nothing_that_it_uses)
{
    ptxfe_module *module = parsed(HEADER ".func f { .reg .b32 g, x; mov.b32 g, x; call f; }");
    ptxfe_node *copy = ptxfe_copy_function(module, find(module, ".func"), "g", NULL);
    ASSERT_DONE(append_to_module(module, copy));
    assert_reads(copy, ".func g { .reg .b32 g$0, x; mov.b32 g$0, x; call g; }");
    ASSERT_REFUSED(append_to_module(module, ptxfe_copy_function(module, copy, "a b", NULL)),
                   PTXFE_INVALID, "not a name");
    ASSERT_REFUSED(append_to_module(module, ptxfe_copy_function(module, find(module, "mov"), 0, 0)),
                   PTXFE_BAD_ARGUMENT, "not a function");
    assert_valid_and_free(module);
}
END_TEST

static ptxfe_module *library(void)
{
    const char text[] = HEADER ".file 1 \"a.cu\" .file 2 \"b.cu\"\n"
                               ".global .b32 own; .visible .global .b32 shared;\n"
                               ".func f { .reg .b32 r;\n"
                               "  .loc 1 5 1\n"
                               "  ld.global.b32 r, [own];\n"
                               "  .loc 2 6 1\n"
                               "  st.global.b32 [shared], r; }";
    ptxfe_module *module = NULL;
    ck_assert_int_eq(
        ptxfe_parse(text, strlen(text), &(ptxfe_parse_options){.name = "library.ptx"}, &module),
        PTXFE_OK);
    return module;
}

START_TEST(a_copy_from_another_module_keeps_its_place_when_that_is_freed)
{
    ptxfe_module *module = parsed(HEADER ".file 7 \"b.cu\"");
    ptxfe_module *origin = library();
    ptxfe_symbol_map *map = new_map();
    const ptxfe_node *function = find(origin, ".func");
    const ptxfe_node *own = find(origin, ".global");
    ASSERT_REFUSED(append_to_module(module, ptxfe_copy_function(module, function, NULL, map)),
                   PTXFE_INVALID, "'own' is private");
    ASSERT_DONE(append_to_module(module, ptxfe_copy(module, own, own, map)));
    ASSERT_DONE(append_to_module(module, ptxfe_copy_function(module, function, NULL, map)));
    ptxfe_symbol_map_free(map);
    ptxfe_module_free(origin);
    assert_reads(find(module, ".func"), ".func f { .reg .b32 r; ld.global.b32 r, [own]; "
                                        ".loc 7 6 1 st.global.b32 [shared], r; }");

    struct text report = {0};
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
    ptxfe_diagnostic error = ptxfe_diagnostic_at(module, 0);
    ck_assert(error.line == 8 && error.column == 18);
    ck_assert_str_eq(ptxfe_file_at(module, error.span.start), "library.ptx");
    ck_assert_str_eq(ptxfe_file_at(module, 0), ptxfe_module_name(module));
    ck_assert_ptr_null(ptxfe_file_at(module, PTXFE_NO_OFFSET));
    ptxfe_report(module, NULL, text_writer, &report);
    ck_assert_msg(strstr(report.bytes, "library.ptx:8:18") &&
                      strstr(report.bytes, "[shared], r; }"),
                  "%s", report.bytes);
    free(report.bytes);
    ASSERT_DONE(ptxfe_add_global(module, ptxfe_fragment(module, ".extern .global .b32 shared;")));
    assert_valid_and_free(module);
}
END_TEST

START_TEST(a_clone_of_a_clone_keeps_the_first_place)
{
    ptxfe_module *origin = library();
    ptxfe_module *middle = parsed("ret;");
    ptxfe_module *module = parsed("exit; exit;");
    const ptxfe_node *clone = ptxfe_clone(middle, find(origin, "ld"));
    ptxfe_module_free(origin);
    clone = ptxfe_clone(module, clone);
    ptxfe_module_free(middle);
    uint32_t line = 0;
    uint32_t column = 0;
    ptxfe_locate(module, ptxfe_span_of(clone).start, &line, &column);
    ck_assert(line == 6 && column == 3);
    ck_assert_str_eq(ptxfe_file_at(module, ptxfe_span_of(clone).start), "library.ptx");
    assert_reads(clone, "ld.global.b32 r, [own];");
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("copy", &tests);
    tcase_add_test(tests, a_statement_with_a_comment_stays_one_statement);
    tcase_add_test(tests, renaming_a_cloned_function_leaves_the_original);
    tcase_add_test(tests, copied_statements_get_their_own_declarations_and_mapped_uses);
    tcase_add_test(tests, a_copy_is_refused_where_an_unmapped_name_means_something_else);
    tcase_add_test(tests, a_copy_of_a_function_calls_itself_and_hides_nothing_that_it_uses);
    tcase_add_test(tests, a_copy_from_another_module_keeps_its_place_when_that_is_freed);
    tcase_add_test(tests, a_clone_of_a_clone_keeps_the_first_place);
    return suite;
}
