/* Inserting, removing and moving statements. */
#include "support/arena.h"
#include "tests/edit/kit.h"

#include <stdlib.h>

static ptxfe_node *body_of(const ptxfe_module *module, const char *function)
{
    return ptxfe_child(ptxfe_find_function(module, function), PTXFE_FIELD_BODY);
}

START_TEST(a_statement_moves_with_the_comments_on_its_line)
{
    ptxfe_module *module = parsed(HEADER ".entry k { brkpt; // why\n trap; { } exit; }");
    ptxfe_node *moved = find(module, "brkpt");
    ptxfe_span span = ptxfe_span_of(moved);
    ASSERT_DONE(ptxfe_move_after(module, find(module, "exit"), moved));
    assert_reads(body_of(module, "k"), "{ trap; { } exit; brkpt; // why }");
    ASSERT_DONE(ptxfe_move_to_end(module, find(module, "{ }"), moved));
    assert_reads(body_of(module, "k"), "{ trap; { brkpt; // why } exit; }");
    ASSERT_DONE(ptxfe_move_before(module, find(module, "trap"), moved));
    ASSERT_DONE(ptxfe_move_before(module, moved, moved));
    assert_reads(body_of(module, "k"), "{ brkpt; // why trap; { } exit; }");
    ck_assert_uint_eq(ptxfe_span_of(moved).start, span.start);
    ASSERT_REFUSED(ptxfe_move_to_end(module, find(module, "{ }"), find(module, "{ }")),
                   PTXFE_BAD_ARGUMENT, "into itself");
    ASSERT_REFUSED(ptxfe_move_after(module, moved, ptxfe_fragment(module, "ret;")),
                   PTXFE_BAD_ARGUMENT, "in a list");
    assert_valid_and_free(module);
}
END_TEST

/* The code, what is moved, and what it is to go before. */
static const char *const rebinding_moves[][3] = {
    {".entry k { .reg .b32 a; mov.b32 a, 1; { .reg .b32 a; ret; } }", "mov", "ret"},
    {".entry k { .reg .b32 a; { .reg .u32 a; mov.b32 a, 1; } ret; }", "mov", "ret"},
    {".entry k { .reg .b32 a; { .reg .u32 a; mov.b32 a, 1; ret; } }", ".reg .u32", "ret"},
    {".entry j { .reg .b32 a; mov.b32 a, 1; } .entry k { .reg .b32 a; ret; }", "mov", "ret"},
    {".global .b32 a; .entry k { .reg .b32 a; mov.b32 a, 1; ret; }", ".reg", "ret"},
    {".entry k { trap; { bra l; l: } l: ret; }", "{ bra", NULL},
    {".entry k { trap; { bra l; l: } bra l; exit; l: ret; }", NULL, "trap"},
    {".entry k { .reg .b32 r<2>; mov.b32 r1, 1; r1: .calltargets k; }", "r1:", "mov"},
    {".entry j { bra l; l: } .entry k { .shared .b8 l; }", ".shared", ".entry j"},
    {".entry j { bra l; l: } .global .b8 l; .entry k { }", ".global", ".entry j"},
    {".entry j { { bra l; l: } } .func l(); .entry k { }", ".func", ".entry j"},
    {".entry j { bra l; l: } .func l() { } .entry k { }", ".func", ".entry j"}};

START_TEST(a_move_that_would_rebind_a_name_is_refused)
{
    const char *const *row = rebinding_moves[_i];
    ptxfe_module *module = parsed(row[0]);
    ptxfe_node *last = ptxfe_last(ptxfe_find_function(module, "k"));
    ptxfe_node *moved = row[1] ? find(module, row[1]) : ptxfe_previous(last);
    ASSERT_REFUSED(ptxfe_move_before(module, row[2] ? find(module, row[2]) : last, moved),
                   PTXFE_INVALID, "rename it");
    ptxfe_module *untouched = parsed(row[0]);
    assert_equal_trees(ptxfe_module_root(module), ptxfe_module_root(untouched));
    ptxfe_module_free(untouched);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(removed_code_keeps_its_symbols_and_a_clone_does_not)
{
    ptxfe_module *module =
        parsed(HEADER ".entry j { .reg .b32 a; mov.b32 a, 1; } .entry k { .reg .b32 a; }");
    ptxfe_node *move = find(module, "mov");
    ASSERT_DONE(ptxfe_remove(module, move));
    ASSERT_REFUSED(ptxfe_append(module, body_of(module, "k"), move), PTXFE_INVALID, "'a'");
    ASSERT_DONE(ptxfe_append(module, body_of(module, "k"), ptxfe_clone(module, move)));
    ASSERT_DONE(ptxfe_append(module, body_of(module, "j"), move));
    assert_valid_and_free(module);
}
END_TEST

START_TEST(a_prepended_use_goes_below_its_declaration)
{
    ptxfe_module *module = parsed(HEADER ".entry k { .reg .b32 a; ret; }");
    ptxfe_node *kernel = find(module, ".entry");
    const char *fresh = ptxfe_fresh_register(module, kernel, "b32");
    ASSERT_DONE(ptxfe_prepend(module, kernel, ptxfe_fragmentf(module, "mov.b32 %s, 1;", fresh)));
    fresh = ptxfe_fresh_register(module, kernel, ".b32");
    ASSERT_DONE(ptxfe_prepend(module, kernel, ptxfe_fragmentf(module, "mov.b32 %s, 2;", fresh)));
    ASSERT_DONE(ptxfe_add_global(module, ptxfe_fragment(module, ".global .b32 g;")));
    ck_assert_ptr_eq(ptxfe_next(find(module, ".address_size")), find(module, ".global"));
    assert_valid_and_free(module);

    module = parsed(HEADER ".entry k { .reg .b32 a; ret; }");
    ASSERT_DONE(
        ptxfe_prepend(module, body_of(module, "k"), ptxfe_fragment(module, "mov.b32 a, 3;")));
    assert_reads(body_of(module, "k"), "{ .reg .b32 a; mov.b32 a, 3; ret; }");
    assert_valid_and_free(module);
}
END_TEST

#define MASK ".pragma \"used_bytes_mask 0xf\";"

START_TEST(a_byte_mask_stays_with_its_load)
{
    ptxfe_module *module = parsed(".entry k { " MASK " ld.b64 a, [p]; ld.b64 b, [p]; ret; }");
    const ptxfe_node *body = body_of(module, "k");
    ptxfe_node *load = find(module, "ld.b64 a");
    ASSERT_DONE(ptxfe_remove(module, load));
    assert_reads(body, "{ ld.b64 b, [p]; ret; }");
    ASSERT_DONE(ptxfe_insert_before(module, find(module, "ret"), load));
    assert_reads(body, "{ ld.b64 b, [p]; " MASK " ld.b64 a, [p]; ret; }");
    ASSERT_DONE(ptxfe_move_before(module, find(module, "ld.b64 b"), load));
    ASSERT_DONE(ptxfe_insert_before(module, load, ptxfe_fragment(module, "ld.b8 c, [p];")));
    assert_reads(body, "{ ld.b8 c, [p]; " MASK " ld.b64 a, [p]; ld.b64 b, [p]; ret; }");
    ASSERT_DONE(ptxfe_replace(module, load, ptxfe_fragment(module, "mov.b64 a, 0;")));
    assert_reads(body, "{ ld.b8 c, [p]; mov.b64 a, 0; ld.b64 b, [p]; ret; }");
    ptxfe_module_free(module);
}
END_TEST

struct tour {
    ptxfe_module *module;
    ptxfe_node *destination;
    struct text visited;
};

static ptxfe_step move_the_next(ptxfe_node *label, void *context)
{
    struct tour *tour = context;
    ptxfe_module *module = tour->module;
    text_writer(&tour->visited, ptxfe_name(label), 1);
    if (strcmp(ptxfe_name(label), "b") == 0)
        ASSERT_DONE(ptxfe_move_after(module, tour->destination, ptxfe_next(label)));
    return PTXFE_CONTINUE;
}

START_TEST(a_walk_visits_once_each_statement_that_stays)
{
    static const char *const destinations[] = {"a:", "d:", "e:", "x:", "y:"};
    ptxfe_module *module = parsed(".entry j { x: } .entry k { a: b: c: d: e: } .entry l { y: z: }");
    struct tour tour = {module, find(module, destinations[_i]), {0}};
    ptxfe_walk(body_of(module, "k"), &(ptxfe_visitor){.label = move_the_next}, &tour);
    ck_assert_str_eq(tour.visited.bytes, "abde");
    free(tour.visited.bytes);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(nodes_and_symbols_of_another_module_are_refused)
{
    ptxfe_module *module = parsed(".entry k { .reg .b32 a; mov.b32 a, 1; }");
    ptxfe_module *other = parsed(".entry k(.param .b8 p) { .reg .b32 a; mov.b32 a, 1; }");
    ptxfe_node *own = find(module, "mov");
    ptxfe_node *foreign = find(other, "mov");
    ptxfe_node *kernel = find(other, ".entry");
    ptxfe_symbol *symbol = symbol_named(other, "k", "a");
    const ptxfe_node *one = ptxfe_new_integer(module, 1);
    const ptxfe_status statuses[] = {
        ptxfe_insert_after(module, own, ptxfe_fragment(other, "ret;")),
        ptxfe_insert_before(module, foreign, ptxfe_fragment(module, "ret;")),
        ptxfe_remove(module, foreign),
        ptxfe_move_before(module, own, foreign),
        ptxfe_move_to_end(module, kernel, own),
        ptxfe_set_operand(module, foreign, 1, one),
        ptxfe_replace_operand(module, ptxfe_operand_at(foreign, 1), one),
        ptxfe_replace_uses(module, symbol, one),
        ptxfe_set_guard(module, foreign, NULL),
        ptxfe_set_mnemonic(module, foreign, "mov.u32"),
        ptxfe_set_modifier(module, foreign, "type", "u32"),
        ptxfe_set_qualifier(module, kernel, "linkage", "visible"),
        ptxfe_set_directive(module, kernel, "maxntid", "1"),
        ptxfe_add_parameter(module, kernel, ".param .b8 q"),
        ptxfe_remove_parameter(module, find(other, ".param")),
        ptxfe_rename(module, symbol, "b"),
        ptxfe_set_operand(module, own, 0, ptxfe_new_name(module, symbol)),
        ptxfe_resolve(module, ptxfe_operand_at(foreign, 0), &symbol),
        ptxfe_lookup(module, foreign, "a", &symbol)};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        ck_assert_msg(statuses[i] == PTXFE_BAD_ARGUMENT, "call %zu gives %d", i, statuses[i]);
    assert_reads(kernel, ".entry k( .param .b8 p ) { .reg .b32 a; mov.b32 a, 1; }");
    ptxfe_module_free(other);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(an_error_in_new_code_has_its_function_text_and_node)
{
    ptxfe_module *module = parsed(".version 8.0\n.target sm_80\n.entry kernel { ret; }");
    ptxfe_node *added = ptxfe_fragment(module, "mov.b32 nowhere, 1;");
    struct text report = {0};
    ASSERT_DONE(ptxfe_prepend(module, find(module, ".entry"), added));
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
    ck_assert_ptr_eq(ptxfe_statement_of(ptxfe_diagnostic_node(module, 0)), added);
    ck_assert_ptr_null(ptxfe_diagnostic_node(module, ptxfe_diagnostic_count(module)));
    ck_assert_uint_eq(ptxfe_diagnostic_at(module, 0).line, 0);
    ptxfe_report(module, NULL, text_writer, &report);
    ck_assert_str_eq(report.bytes, "<input>:3:8: error: 'nowhere' is not declared\n"
                                   "  edited code in 'kernel': mov.b32 nowhere, 1;\n");
    free(report.bytes);
    ASSERT_DONE(ptxfe_remove(module, added));
    assert_valid_and_free(module);
}
END_TEST

START_TEST(a_caller_reports_on_a_node)
{
    ptxfe_module *module = parsed(".entry kernel {\n  ret; }");
    ptxfe_node *added = ptxfe_fragment(module, "trap;");
    struct text report = {0};
    ptxfe_reporter reporter = {.writer = text_writer, .context = &report};
    ck_assert_int_eq(ptxfe_report_node(&reporter, find(module, "ret"), "no"), PTXFE_INVALID);
    ck_assert_str_eq(report.bytes, "<input>:2:3: error: no\n    ret; }\n    ^~~~\n");
    ASSERT_DONE(ptxfe_prepend(module, find(module, ".entry"), added));
    ck_assert_int_eq(ptxfe_report_node(&reporter, added, "never"), PTXFE_INVALID);
    ck_assert_ptr_nonnull(strstr(report.bytes, "trap;"));
    ck_assert_int_eq(ptxfe_report_node(&reporter, NULL, "no"), PTXFE_BAD_ARGUMENT);
    ck_assert(reporter.error_count == 2 && ptxfe_diagnostic_count(module) == 0);
    free(report.bytes);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("place", &tests);
    tcase_add_test(tests, a_statement_moves_with_the_comments_on_its_line);
    tcase_add_loop_test(tests, a_move_that_would_rebind_a_name_is_refused, 0,
                        COUNT_OF(rebinding_moves));
    tcase_add_test(tests, removed_code_keeps_its_symbols_and_a_clone_does_not);
    tcase_add_test(tests, a_prepended_use_goes_below_its_declaration);
    tcase_add_test(tests, a_byte_mask_stays_with_its_load);
    tcase_add_loop_test(tests, a_walk_visits_once_each_statement_that_stays, 0, 5);
    tcase_add_test(tests, nodes_and_symbols_of_another_module_are_refused);
    tcase_add_test(tests, an_error_in_new_code_has_its_function_text_and_node);
    tcase_add_test(tests, a_caller_reports_on_a_node);
    return suite;
}
