/* The ways around a tree: up, by offset, and to the program's source. */
#include "tests/edit/kit.h"

START_TEST(a_node_knows_what_lies_above_it)
{
    ptxfe_module *module = parsed(".entry k(.param .b8 p) { { ld.b8 a, [b+1]; } }");
    const ptxfe_node *kernel = find(module, ".entry");
    ptxfe_node *block = ptxfe_first(kernel);
    const ptxfe_node *load = ptxfe_first(block);
    const ptxfe_node *base = ptxfe_child(ptxfe_operand(load, "a"), PTXFE_FIELD_BASE);
    ck_assert_ptr_eq(ptxfe_parent(base), ptxfe_operand(load, "a"));
    ck_assert_ptr_eq(ptxfe_parent(block), ptxfe_child(kernel, PTXFE_FIELD_BODY));
    ck_assert_ptr_eq(ptxfe_parent(kernel), ptxfe_module_root(module));
    ck_assert_ptr_null(ptxfe_parent(ptxfe_module_root(module)));
    ck_assert(ptxfe_statement_of(base) == load && ptxfe_function_of(base) == kernel);
    ck_assert_ptr_eq(ptxfe_statement_of(find(module, ".param")), kernel);
    ck_assert(ptxfe_is_attached(base) && ptxfe_module_of(base) == module);

    ASSERT_DONE(ptxfe_remove(module, block));
    ck_assert(!ptxfe_parent(block) && !ptxfe_function_of(base) && !ptxfe_is_attached(base));
    ck_assert(ptxfe_statement_of(base) == load && ptxfe_module_of(base) == module);
    ck_assert_ptr_eq(ptxfe_module_of(ptxfe_new_integer(module, 1)), module);
    ck_assert(!ptxfe_parent(NULL) && !ptxfe_module_of(NULL) && !ptxfe_is_attached(NULL));
    ptxfe_module_free(module);
}
END_TEST

static ptxfe_step assert_found_at_its_start(ptxfe_node *name, void *module)
{
    ptxfe_node *found = NULL;
    ASSERT_DONE(ptxfe_node_at(module, ptxfe_span_of(name).start, &found));
    ck_assert_ptr_eq(found, name);
    return PTXFE_CONTINUE;
}

START_TEST(each_name_is_found_at_its_offset_before_and_after_edits)
{
    static const ptxfe_visitor visitor = {.name = assert_found_at_its_start};
    ptxfe_module *module = everything();
    ptxfe_node *found = NULL;
    ptxfe_walk(ptxfe_module_root(module), &visitor, module);
    ASSERT_DONE(ptxfe_move_after(module, find(module, "fma"), find(module, "mov.u32")));
    ASSERT_DONE(ptxfe_insert_after(module, find(module, "fma"), ptxfe_fragment(module, "brkpt;")));
    ptxfe_walk(ptxfe_module_root(module), &visitor, module);

    ptxfe_node *fma = find(module, "fma");
    ASSERT_DONE(ptxfe_remove(module, fma));
    ASSERT_DONE(ptxfe_node_at(module, ptxfe_span_of(fma).start, &found));
    ck_assert_int_eq(ptxfe_kind_of(found), PTXFE_NODE_BLOCK);
    ASSERT_DONE(ptxfe_node_at(module, ptxfe_span_of(find(module, ".version")).end, &found));
    ck_assert_ptr_null(found);
    ASSERT_DONE(ptxfe_node_at(module, PTXFE_NO_OFFSET, &found));
    ck_assert_ptr_null(found);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(equality_ignores_only_layout_and_comments)
{
    static const char *const others[] = {"{ add.s32 a, b, 0x1; }", "{ add.u32 a, b, 1; }",
                                         "{ add.s32 a, b, 1; ret; }", "{ @p add.s32 a, b, 1; }"};
    ptxfe_module *module = parsed("{ add.s32 a, b, 1; }");
    ptxfe_module *same = parsed("{ // a\n add .s32 a,b /* b */,1; }");
    const ptxfe_node *block = find(module, "{");
    ck_assert(ptxfe_equal(block, find(same, "{")) && !ptxfe_equal(block, NULL));
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        ck_assert(!ptxfe_equal(block, ptxfe_fragment(module, others[i])));
    ptxfe_module_free(same);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(source_lines_follow_the_chain_of_inlining)
{
    ptxfe_module *module = everything();
    const ptxfe_node *move = find(module, "mov.u32");
    ptxfe_source_line lines[2];
    size_t count = 0;
    ASSERT_DONE(ptxfe_source_lines(module, move, lines, 2, &count));
    ck_assert(count == 2 && lines[0].line == 9 && lines[0].column == 2 && lines[1].line == 3);
    ck_assert_str_eq(lines[0].file, "everything.cu");
    ck_assert_str_eq(lines[0].inlined_function, "k");
    ck_assert(!lines[1].inlined_function && lines[1].loc == find(module, ".loc 1 3"));
    ASSERT_DONE(ptxfe_remove(module, lines[0].loc));
    ASSERT_DONE(ptxfe_source_lines(module, move, lines, 2, &count));
    ck_assert(count == 1 && lines[0].line == 3);
    ASSERT_DONE(ptxfe_source_lines(module, find(module, "add"), NULL, 0, &count));
    ck_assert_uint_eq(count, 0);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(the_header_is_read_as_it_is_written)
{
    ptxfe_module *module = parsed(".version 8.7 .target sm_90a, debug .address_size 64");
    ptxfe_header header = ptxfe_header_of(module);
    ck_assert_str_eq(header.ptx_version, "8.7");
    ck_assert_str_eq(header.target, "sm_90a");
    ck_assert_uint_eq(header.address_size, 64);
    ptxfe_module_free(module);

    module = parsed("ret;");
    header = ptxfe_header_of(module);
    ck_assert(!header.ptx_version && !header.target && header.address_size == 32);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("navigate", &tests);
    tcase_add_test(tests, a_node_knows_what_lies_above_it);
    tcase_add_test(tests, each_name_is_found_at_its_offset_before_and_after_edits);
    tcase_add_test(tests, equality_ignores_only_layout_and_comments);
    tcase_add_test(tests, source_lines_follow_the_chain_of_inlining);
    tcase_add_test(tests, the_header_is_read_as_it_is_written);
    return suite;
}
