/* Changing the parts of instructions, declarations and headers. */
#include "tests/edit/kit.h"

START_TEST(a_failed_predicate_does_not_drop_the_guard)
{
    ptxfe_module *module = parsed("@p ret;");
    ptxfe_node *ret = find(module, "@p");
    ASSERT_REFUSED(ptxfe_set_guard(module, ret, ptxfe_new_operand(module, "!")), PTXFE_INVALID,
                   "'!'");
    ASSERT_REFUSED(ptxfe_set_guard(module, ret, ptxfe_new_integer(module, 1)), PTXFE_BAD_ARGUMENT,
                   "predicate");
    assert_reads(ret, "@p ret;");
    ASSERT_DONE(ptxfe_set_guard(module, ret, NULL));
    assert_reads(ret, "ret;");
    ptxfe_module_free(module);
}
END_TEST

START_TEST(modifiers_that_need_each_other_change_together)
{
    static const ptxfe_modifier_change relax[] = {{"scope", "gpu"}, {"sem", "relaxed"}};
    static const ptxfe_modifier_change undo[] = {{"scope", NULL}, {"sem", NULL}};
    ptxfe_module *module = parsed("ld.global.u32 a, [b];");
    ptxfe_node *load = find(module, "ld");
    ASSERT_DONE(ptxfe_set_modifiers(module, load, relax, 2));
    ck_assert_str_eq(ptxfe_mnemonic(load), "ld.relaxed.gpu.global.u32");
    ck_assert_int_eq(ptxfe_set_modifiers(module, load, undo, 1), PTXFE_INVALID);
    ASSERT_DONE(ptxfe_set_modifiers(module, load, undo, 2));
    ck_assert_str_eq(ptxfe_mnemonic(load), "ld.global.u32");
    ASSERT_DONE(ptxfe_set_mnemonic(module, load, "ldu.global.f32"));
    ck_assert_int_eq(ptxfe_opcode_of(load), PTXFE_OP_LDU);
    ck_assert_int_eq(ptxfe_set_mnemonic(module, load, "add.s32"), PTXFE_INVALID);
    ASSERT_REFUSED(ptxfe_set_mnemonic(module, load, "ld a"), PTXFE_INVALID, "a mnemonic is");
    assert_reads(load, "ldu.global.f32 a, [b];");
    ptxfe_module_free(module);
}
END_TEST

START_TEST(operands_that_fit_no_form_are_refused_even_where_unknown_ones_are_allowed)
{
    const char text[] = "add.u32 d, a, b;";
    ptxfe_module *module = NULL;
    ptxfe_parse(text, strlen(text), &(ptxfe_parse_options){.allow_unknown = _i}, &module);
    ptxfe_node *add = find(module, "add");
    ASSERT_REFUSED(ptxfe_set_operand(module, add, 0, ptxfe_new_integer(module, 3)), PTXFE_INVALID,
                   "constant");
    ck_assert_int_eq(ptxfe_set_operand(module, add, 1, ptxfe_new_address(module, "a", 0)),
                     PTXFE_INVALID);
    ASSERT_REFUSED(ptxfe_set_named_operand(module, add, "z", ptxfe_operand(add, "a")),
                   PTXFE_BAD_ARGUMENT, "no such operand");
    assert_reads(add, text);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(operands_swap_and_the_others_keep_their_addresses)
{
    ptxfe_module *module = parsed("sub.u32 d, a, b;");
    ptxfe_node *sub = find(module, "sub");
    const ptxfe_node *d = ptxfe_operand(sub, "d");
    const ptxfe_node *a = ptxfe_operand(sub, "a");
    ASSERT_DONE(ptxfe_set_named_operand(module, sub, "a", ptxfe_operand(sub, "b")));
    ASSERT_DONE(ptxfe_set_named_operand(module, sub, "b", a));
    ASSERT_DONE(ptxfe_set_guard(module, sub, ptxfe_new_operand(module, "p")));
    assert_reads(sub, "@p sub.u32 d, b, a;");
    ck_assert_ptr_eq(ptxfe_operand(sub, "d"), d);
    ck_assert_ptr_eq(ptxfe_parent(d), sub);
    ck_assert_uint_eq(ptxfe_span_of(d).start, 8);
    ck_assert(!ptxfe_is_attached(a));
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_name_is_replaced_at_any_depth)
{
    ptxfe_module *module = parsed(HEADER ".entry k { .reg .b64 a, b; .reg .b32 x, y;"
                                         "ld.v2.b32 {x, y}, [a+4]; st.b32 [a], x; }");
    ptxfe_node *load = find(module, "ld");
    ptxfe_symbol *a = symbol_named(module, "k", "a");
    ptxfe_node *b = ptxfe_new_name(module, symbol_named(module, "k", "b"));
    ptxfe_node *y = ptxfe_child_at(ptxfe_operand(load, "d"), PTXFE_FIELD_ELEMENTS, 1);
    ptxfe_node *base = ptxfe_child(ptxfe_operand(load, "a"), PTXFE_FIELD_BASE);
    ASSERT_DONE(ptxfe_replace_operand(module, y, ptxfe_new_operand(module, "_")));
    ASSERT_DONE(ptxfe_replace_operand(module, base, b));
    assert_reads(load, "ld.v2.b32 {x, _}, [b+4];");
    ck_assert_int_eq(ptxfe_replace_operand(module, base, ptxfe_new_address(module, "a", 0)),
                     PTXFE_INVALID);
    ASSERT_REFUSED(
        ptxfe_replace_operand(module, ptxfe_child(find(module, ".entry"), PTXFE_FIELD_NAME), b),
        PTXFE_BAD_ARGUMENT, "rename");

    size_t count = 0;
    ASSERT_DONE(ptxfe_symbol_uses(a, NULL, 0, &count));
    ck_assert_uint_eq(count, 1);
    ASSERT_DONE(ptxfe_replace_operand(module, ptxfe_operand(find(module, "st"), "a"),
                                      ptxfe_new_address(module, "b", 8)));
    ASSERT_DONE(ptxfe_symbol_uses(a, NULL, 0, &count));
    ck_assert_uint_eq(count, 0);
    assert_valid_and_free(module);
}
END_TEST

START_TEST(all_uses_are_replaced_or_none)
{
    ptxfe_module *module =
        parsed(HEADER ".entry k { .reg .b32 a, b, c; add.s32 b, a, a; mov.b32 a, 1;"
                      "{ .reg .b32 c; mov.b32 c, b; } }");
    const ptxfe_node *kernel = find(module, ".entry");
    ptxfe_symbol *a = symbol_named(module, "k", "a");
    const ptxfe_node *c = ptxfe_new_name(module, symbol_named(module, "k", "c"));
    ASSERT_REFUSED(ptxfe_replace_uses(module, a, ptxfe_new_integer(module, 7)), PTXFE_INVALID,
                   "constant");
    ASSERT_REFUSED(ptxfe_replace_uses(module, symbol_named(module, "k", "b"), c), PTXFE_INVALID,
                   "something else");
    assert_reads(find(module, "add"), "add.s32 b, a, a;");
    ASSERT_DONE(ptxfe_replace_uses(module, a, c));
    assert_reads(kernel, ".entry k { .reg .b32 a, b, c; add.s32 b, c, c; mov.b32 c, 1; "
                         "{ .reg .b32 c; mov.b32 c, b; } }");
    assert_valid_and_free(module);
}
END_TEST

START_TEST(a_symbol_takes_on_new_qualifiers)
{
    ptxfe_module *module = parsed(HEADER ".global .b8 g[4]; .entry k(.param .u64 p) { }");
    ptxfe_node *variable = find(module, ".global");
    const ptxfe_symbol *g = symbol_named(module, NULL, "g");
    ASSERT_DONE(ptxfe_set_qualifier(module, variable, "type", "f32"));
    ASSERT_DONE(ptxfe_set_qualifier(module, variable, "vector", "v2"));
    ASSERT_DONE(ptxfe_set_qualifier(module, variable, "align", "32"));
    ASSERT_DONE(ptxfe_set_qualifier(module, variable, "linkage", ".visible"));
    ASSERT_DONE(ptxfe_set_qualifier(module, variable, "space", "const"));
    ASSERT_REFUSED(ptxfe_set_qualifier(module, variable, "type", "shared"), PTXFE_INVALID, "slot");
    ASSERT_REFUSED(ptxfe_set_qualifier(module, variable, "size", "1"), PTXFE_BAD_ARGUMENT, "slot");
    assert_reads(variable, ".visible .const .align 32 .v2 .f32 g[4];");
    ptxfe_symbol_info info = ptxfe_symbol_info_of(g);
    ck_assert(info.size == 32 && info.align == 32 && info.vector == 2);
    ck_assert_str_eq(info.space, "const");
    ASSERT_DONE(ptxfe_set_qualifier(module, variable, "linkage", NULL));
    ck_assert_ptr_null(ptxfe_qualifier(variable, "linkage"));

    ptxfe_node *parameter = find(module, ".param");
    ASSERT_DONE(ptxfe_set_qualifiers(module, parameter, ".param .u64 .ptr .global .align 16"));
    ck_assert_int_eq(ptxfe_set_qualifiers(module, parameter, ".param .u64 q"), PTXFE_INVALID);
    ASSERT_DONE(ptxfe_set_qualifier(module, find(module, ".entry"), "linkage", "visible"));
    assert_reads(find(module, ".visible"),
                 ".visible .entry k( .param .u64 .ptr .global .align 16 p ) { }");
    assert_valid_and_free(module);
}
END_TEST

START_TEST(a_header_gains_and_loses_directives_and_parameters)
{
    ptxfe_module *module = parsed(HEADER ".func f { } .entry k(.param .u32 n) .maxnreg 32 { }");
    ptxfe_node *kernel = find(module, ".entry");
    ptxfe_node *function = find(module, ".func");
    const ptxfe_symbol *n = symbol_named(module, "k", "n");
    ASSERT_DONE(ptxfe_set_directive(module, kernel, "maxntid", "64"));
    ASSERT_DONE(ptxfe_set_directive(module, kernel, ".maxntid", "256, 1, 1"));
    ASSERT_DONE(ptxfe_set_directive(module, kernel, "maxnreg", NULL));
    ck_assert_int_eq(ptxfe_set_directive(module, kernel, "maxntid", "1 .maxnreg 2"), PTXFE_INVALID);
    ASSERT_DONE(ptxfe_insert_parameter(module, kernel, 0, ".param .u64 first"));
    ASSERT_REFUSED(ptxfe_insert_parameter(module, kernel, 3, ".param .u8 x"), PTXFE_BAD_ARGUMENT,
                   "past the last");
    ASSERT_REFUSED(ptxfe_add_result(module, kernel, ".reg .b32 r"), PTXFE_INVALID, "no result");
    assert_reads(kernel, ".entry k( .param .u64 first, .param .u32 n ) .maxntid 256, 1, 1 { }");
    ck_assert_ptr_eq(symbol_named(module, "k", "n"), n);
    ASSERT_DONE(ptxfe_remove_parameter(module, find(module, ".param .u32")));
    ck_assert(!ptxfe_symbol_is_alive(n));

    ASSERT_DONE(ptxfe_add_result(module, function, ".reg .b32 r"));
    ck_assert(ptxfe_symbol_info_of(symbol_named(module, "f", "r")).is_parameter);
    ASSERT_DONE(ptxfe_remove_parameter(module, find(module, ".reg")));
    ASSERT_DONE(ptxfe_set_directive(module, function, "noreturn", ""));
    assert_reads(function, ".func f .noreturn { }");
    assert_valid_and_free(module);
}
END_TEST

START_TEST(a_list_of_targets_is_set_whole)
{
    ptxfe_module *module = parsed(HEADER ".func f { } .entry k { t: .branchtargets L0; "
                                         "c: .calltargets f; L0: L1: ret; }");
    ptxfe_node *list = find(module, "t:");
    ASSERT_DONE(ptxfe_set_targets(module, list, "L1, L<2>"));
    ASSERT_REFUSED(ptxfe_set_targets(module, find(module, "c:"), "f<2>"), PTXFE_INVALID, "range");
    ASSERT_REFUSED(ptxfe_set_targets(module, list, "1"), PTXFE_INVALID, "list of names");
    ASSERT_DONE(ptxfe_rename(module, symbol_named(module, "k", "L0"), "first"));
    assert_reads(list, "t: .branchtargets L1, first, L1;");
    assert_valid_and_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("parts", &tests);
    tcase_add_test(tests, a_failed_predicate_does_not_drop_the_guard);
    tcase_add_test(tests, modifiers_that_need_each_other_change_together);
    tcase_add_loop_test(
        tests, operands_that_fit_no_form_are_refused_even_where_unknown_ones_are_allowed, 0, 2);
    tcase_add_test(tests, operands_swap_and_the_others_keep_their_addresses);
    tcase_add_test(tests, a_name_is_replaced_at_any_depth);
    tcase_add_test(tests, all_uses_are_replaced_or_none);
    tcase_add_test(tests, a_symbol_takes_on_new_qualifiers);
    tcase_add_test(tests, a_header_gains_and_loses_directives_and_parameters);
    tcase_add_test(tests, a_list_of_targets_is_set_whole);
    return suite;
}
