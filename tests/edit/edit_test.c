#include "support/arena.h"
#include "tests/edit/kit.h"

START_TEST(an_instruction_changes_in_place_or_not_at_all)
{
    ptxfe_module *module = parsed("ld.u32 a, [b];");
    ptxfe_node *load = ptxfe_first(ptxfe_module_root(module));
    ASSERT_DONE(ptxfe_set_modifier(module, load, "space", "global"));
    ASSERT_DONE(ptxfe_set_modifier(module, load, "type", "f32"));
    ASSERT_DONE(ptxfe_set_operand(module, load, 1, ptxfe_new_address(module, "c", -4)));
    ASSERT_DONE(ptxfe_set_guard(module, load, ptxfe_new_operand(module, "!p")));
    const char *expected = "@!p ld.global.f32       a, [c+-4];";
    assert_prints(load, expected);

    ck_assert_int_eq(ptxfe_set_modifier(module, load, "space", "globl"), PTXFE_INVALID);
    ck_assert_ptr_nonnull(strstr(ptxfe_edit_error(module), "'.global'"));
    ck_assert_int_eq(ptxfe_edit_status(module), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_set_modifier(module, load, "space", "volatile"), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_set_modifier(module, load, "type", NULL), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_set_operand(module, load, 1, ptxfe_new_f32(module, 1)), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_set_operand(module, load, 0, ptxfe_new_operand(module, "a; exit")),
                     PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_set_operand(module, load, 2, ptxfe_new_integer(module, 1)),
                     PTXFE_BAD_ARGUMENT);
    assert_prints(load, expected);
    ck_assert_uint_eq(ptxfe_diagnostic_count(module), 0);

    ASSERT_DONE(ptxfe_set_modifier(module, load, "space", NULL));
    ASSERT_DONE(ptxfe_set_guard(module, load, NULL));
    assert_prints(load, "ld.f32                  a, [c+-4];");
    ptxfe_module_free(module);
}
END_TEST

START_TEST(constants_keep_their_bits)
{
    ptxfe_module *module = parsed("ret;");
    assert_prints(ptxfe_new_f32(module, 1.5F), "0f3FC00000");
    assert_prints(ptxfe_new_f64(module, -0.0), "0d8000000000000000");
    ptxfe_constant value;
    ck_assert(ptxfe_evaluate(ptxfe_new_integer(module, INT64_MIN), &value));
    ck_assert_uint_eq(value.bits, (uint64_t)INT64_MIN);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_statement_that_cannot_go_there_is_refused)
{
    ptxfe_module *module = parsed(".entry k() { ret; }");
    ptxfe_node *kernel = ptxfe_first(ptxfe_module_root(module));
    ck_assert_int_eq(ptxfe_append(module, kernel, ptxfe_first(kernel)), PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_append(module, kernel, ptxfe_fragment(module, "a: .func f() {}")),
                     PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_append(module, kernel, ptxfe_fragment(module, "a: ret")), PTXFE_INVALID);
    ptxfe_node *block = ptxfe_fragment(module, "{ { } }");
    ck_assert_int_eq(ptxfe_append(module, ptxfe_first(block), block), PTXFE_BAD_ARGUMENT);
    assert_prints(kernel, ".entry k()\n{\n    ret;\n}");

    unsigned depth = 1;
    for (ptxfe_node *inner = kernel;
         ptxfe_append(module, inner, ptxfe_fragment(module, "{}")) == PTXFE_OK; depth++)
        inner = ptxfe_last(inner);
    ck_assert_uint_eq(depth, 200);
    ptxfe_module_free(module);
}
END_TEST

static ptxfe_step double_and_drop(ptxfe_node *instruction, void *context)
{
    ptxfe_module *module = context;
    if (ptxfe_opcode_of(instruction) == PTXFE_OP_TRAP) {
        ASSERT_DONE(ptxfe_remove(module, ptxfe_next(instruction)));
        ASSERT_DONE(ptxfe_replace(module, instruction, ptxfe_fragment(module, "a: b:")));
    } else {
        ASSERT_DONE(ptxfe_insert_after(module, instruction, ptxfe_clone(module, instruction)));
    }
    return PTXFE_CONTINUE;
}

START_TEST(a_walk_passes_over_what_it_inserts_and_removes)
{
    ptxfe_module *module = parsed("ret; // why\ntrap; brkpt; exit;");
    ptxfe_walk(ptxfe_module_root(module), &(ptxfe_visitor){.instruction = double_and_drop}, module);
    assert_prints(ptxfe_module_root(module), "ret; // why\nret;\na:\nb:\nexit;\nexit;");
    ptxfe_module_free(module);
}
END_TEST

START_TEST(fresh_names_avoid_names_and_ranges)
{
    ptxfe_module *module =
        parsed(".version 8.0 .target sm_80 .entry k { .reg .b8 %new<9>, %new_0; $new2: ret; }");
    ptxfe_node *kernel = ptxfe_find_function(module, "k");
    ck_assert_str_eq(ptxfe_fresh_register(module, kernel, "u64"), "%new_1");
    ck_assert_str_eq(ptxfe_fresh_label(module), "$new3");
    ck_assert_ptr_null(ptxfe_fresh_register(module, kernel, "u65"));
    ASSERT_DONE(ptxfe_add_parameter(module, kernel, ".param .u32 n"));
    ASSERT_DONE(ptxfe_add_parameter(module, kernel, ".param .u64 log"));
    assert_prints(ptxfe_child(kernel, PTXFE_FIELD_PARAMETERS), "(.param .u32 n, .param .u64 log)");
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_OK);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(renaming_follows_scopes)
{
    ptxfe_module *module =
        parsed(".version 8.0 .target sm_80 .global .b32 g;\n"
               ".entry k { .reg .b32 r<2>; ld.b32 r0, [g]; { .reg .b32 g; mov.b32 g, 1; } }");
    ptxfe_node *load = ptxfe_next(ptxfe_first(ptxfe_find_function(module, "k")));
    ptxfe_symbol *global = NULL;
    ptxfe_symbol *member = NULL;
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_OK);
    ASSERT_DONE(ptxfe_resolve(module, ptxfe_operand(load, "a"), &global));
    ASSERT_DONE(ptxfe_resolve(module, ptxfe_operand(load, "d"), &member));
    const char *refused[] = {"k", "r1", "%tid", "a b", "7", "WARP_SZ", ""};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        ck_assert_int_eq(ptxfe_rename(module, global, refused[i]), PTXFE_INVALID);
    ASSERT_DONE(ptxfe_rename(module, member, "x"));
    ASSERT_DONE(ptxfe_rename(module, global, "r2"));
    ASSERT_DONE(ptxfe_rename(module, global, "h"));

    ptxfe_module *expected = parsed(
        ".version 8.0 .target sm_80 .global .b32 h;\n"
        ".entry k { .reg .b32 r<2>; .reg .b32 x; ld.b32 x, [h]; { .reg .b32 g; mov.b32 g, 1; } }");
    assert_equal_trees(ptxfe_module_root(module), ptxfe_module_root(expected));
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_OK);
    ASSERT_DONE(ptxfe_remove(module, load));
    ASSERT_DONE(ptxfe_rename(module, global, "i"));
    assert_prints(load, "ld.b32                  x, [i];");
    ptxfe_module_free(expected);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("edit", &tests);
    tcase_add_test(tests, an_instruction_changes_in_place_or_not_at_all);
    tcase_add_test(tests, constants_keep_their_bits);
    tcase_add_test(tests, a_statement_that_cannot_go_there_is_refused);
    tcase_add_test(tests, a_walk_passes_over_what_it_inserts_and_removes);
    tcase_add_test(tests, fresh_names_avoid_names_and_ranges);
    tcase_add_test(tests, renaming_follows_scopes);
    return suite;
}
