/* Symbols: what names mean, how long that lasts, and renaming. */
#include "support/arena.h"
#include "tests/edit/kit.h"

START_TEST(a_name_means_what_is_visible_at_a_place)
{
    ptxfe_module *module = parsed(".global .b32 a; .entry k { trap; .reg .b32 a, r<2>;"
                                  "{ .reg .b64 a; exit; } later: mov.b32 q, 1; }");
    const char *const rows[][3] = {{"trap", "a", ".global .b32 a;"},
                                   {"mov", "a", ".reg .b32 a, r<2>;"},
                                   {"exit", "a", ".reg .b64 a;"},
                                   {"exit", "r1", ".reg .b32 a, r<2>;"},
                                   {"trap", "later", "later:"},
                                   {"trap", "r1", NULL},
                                   {"exit", "r2", NULL}};
    ptxfe_symbol *symbol = NULL;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        ck_assert_int_eq(ptxfe_lookup(module, find(module, rows[i][0]), rows[i][1], &symbol),
                         rows[i][2] ? PTXFE_OK : PTXFE_INVALID);
        if (rows[i][2])
            assert_reads(ptxfe_symbol_info_of(symbol).declaration, rows[i][2]);
    }
    const ptxfe_node *move = find(module, "mov");
    ck_assert_int_eq(ptxfe_resolve(module, ptxfe_operand(move, "d"), &symbol), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_resolve(module, ptxfe_operand(move, "a"), &symbol), PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_resolve(module, ptxfe_new_operand(module, "a"), &symbol), PTXFE_STALE);
    ck_assert_int_eq(ptxfe_symbol_info_of(symbol_named(module, "k", "%tid")).kind,
                     PTXFE_SYMBOL_SPECIAL);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(symbols_are_numbered_densely_in_their_function)
{
    ptxfe_module *module = parsed(".global .b32 g; .entry k(.param .b8 p) { .reg .b32 a; .reg .b32 "
                                  "r<9>; l: mov.b32 r7, g; }");
    const ptxfe_node *kernel = find(module, ".entry");
    ASSERT_DONE(ptxfe_bind(module));
    for (size_t expected = 5; expected >= 4; expected--) {
        ptxfe_symbol *symbols[5];
        size_t count = 0;
        ASSERT_DONE(ptxfe_symbols_of(module, kernel, symbols, COUNT_OF(symbols), &count));
        ck_assert_uint_eq(count, expected);
        for (size_t i = 0; i < count; i++) {
            ptxfe_node *function = NULL;
            size_t number = 0;
            ASSERT_DONE(ptxfe_symbol_place(symbols[i], &function, &number));
            ck_assert(function == kernel && number == i);
            ck_assert_ptr_eq(ptxfe_symbol_at(module, kernel, i), symbols[i]);
        }
        ck_assert_ptr_null(ptxfe_symbol_at(module, kernel, count));
        ASSERT_DONE(ptxfe_remove(module, find(module, ".reg")));
    }
    size_t count = 0;
    ASSERT_DONE(ptxfe_symbols_of(module, NULL, NULL, 0, &count));
    ck_assert_uint_eq(count, 2);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(the_brief_calls_give_a_symbol_or_null)
{
    ptxfe_module *module = parsed(".global .b32 g, h; .func f(); .entry k { ld.b32 none, [h+4]; }"
                                  ".section .debug_str { l: }");
    const ptxfe_node *load = find(module, "ld.b32");
    ck_assert_ptr_eq(ptxfe_symbol_of(ptxfe_operand_at(load, 1)), symbol_named(module, "k", "h"));
    ck_assert_ptr_eq(ptxfe_symbol_of(find(module, ".global")), symbol_named(module, "k", "g"));
    ck_assert_ptr_null(ptxfe_symbol_of(ptxfe_operand_at(load, 0)));
    ck_assert_ptr_null(ptxfe_symbol_of(NULL));
    ck_assert_str_eq(ptxfe_symbol_info_of(ptxfe_symbol_at(module, NULL, 4)).name, "l");
    ck_assert_ptr_null(ptxfe_symbol_at(module, NULL, 5));
    ck_assert_ptr_null(ptxfe_symbol_at(module, find(module, ".func"), 0));
    ptxfe_module_free(module);
}
END_TEST

START_TEST(uses_come_in_order_with_their_roles)
{
    ptxfe_module *module = parsed(".entry k { .reg .b64 a; add.s64 a, a, 1; st.b64 [a], 0; }");
    const ptxfe_symbol *a = symbol_named(module, "k", "a");
    ptxfe_use uses[4];
    size_t count = 0;
    ASSERT_DONE(ptxfe_symbol_uses(a, uses, 1, &count));
    ck_assert_uint_eq(count, 3);
    ASSERT_DONE(
        ptxfe_insert_after(module, find(module, ".reg"), ptxfe_fragment(module, "mov.b64 a, 0;")));
    ASSERT_DONE(ptxfe_symbol_uses(a, uses, COUNT_OF(uses), &count));
    ck_assert_uint_eq(count, 4);
    const char *const statements[] = {"mov", "add", "add", "st"};
    for (size_t i = 0; i < count; i++) {
        ck_assert_ptr_eq(uses[i].statement, find(module, statements[i]));
        ck_assert(uses[i].is_written == (i < 2) && uses[i].is_read == (i >= 2));
    }
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_dead_symbol_is_an_error_until_its_declaration_returns)
{
    static const char *const rows[][2] = {
        {".reg .b32 a", "a"}, {".reg .b32 r<", "r1"}, {".global", "g"}, {".entry", "a"}};
    ptxfe_module *module = parsed(HEADER ".global .b32 g; .entry k { .reg .b32 a; .reg .b32 r<2>;"
                                         "ld.global.b32 a, [g]; mov.b32 r1, a; } .file 1 \"k\"");
    ptxfe_node *declaration = find(module, rows[_i][0]);
    ptxfe_node *next = ptxfe_next(declaration);
    ptxfe_symbol *symbol = symbol_named(module, "k", rows[_i][1]);
    ptxfe_symbol_map *map = NULL;
    ptxfe_node *function = NULL;
    size_t number = 0;
    ASSERT_DONE(ptxfe_symbol_map_new(&map));
    ASSERT_DONE(ptxfe_remove(module, declaration));
    for (int round = 0; round < 2; round++, ptxfe_check(module, NULL)) {
        ck_assert_int_eq(ptxfe_symbol_info_of(symbol).kind, PTXFE_SYMBOL_DEAD);
        ck_assert_str_eq(ptxfe_symbol_info_of(symbol).name, rows[_i][1]);
        ck_assert(!ptxfe_symbol_is_alive(symbol) && !ptxfe_symbol_range(symbol));
        ck_assert_ptr_eq(ptxfe_symbol_module(symbol), module);
        ck_assert_int_eq(ptxfe_symbol_place(symbol, &function, &number), PTXFE_STALE);
        ck_assert_int_eq(ptxfe_symbol_uses(symbol, NULL, 0, &number), PTXFE_STALE);
        ck_assert_int_eq(ptxfe_symbol_map_set(map, symbol, symbol), PTXFE_STALE);
        ck_assert_ptr_null(ptxfe_new_name(module, symbol));
        ASSERT_REFUSED(ptxfe_rename(module, symbol, "b"), PTXFE_STALE, "has been removed");
        ASSERT_REFUSED(ptxfe_replace_uses(module, symbol, ptxfe_new_integer(module, 1)),
                       PTXFE_STALE, "has been removed");
    }
    ASSERT_DONE(ptxfe_insert_before(module, next, declaration));
    if (_i != 1) /* a member that nothing has used in between is made anew */
        ck_assert_ptr_eq(symbol_named(module, "k", rows[_i][1]), symbol);
    ptxfe_symbol_map_free(map);
    assert_valid_and_free(module);
}
END_TEST

START_TEST(a_flow_lasts_until_its_own_function_changes)
{
    ptxfe_module *module = parsed(HEADER ".global .b32 g; .entry j { trap; }"
                                         ".entry k { .reg .b32 a, b; st.global.b32 [g], a; }");
    const ptxfe_symbol *a = symbol_named(module, "k", "a");
    const ptxfe_symbol *b = symbol_named(module, "k", "b");
    ptxfe_flow *flow = NULL;
    bool is_live = false;
    ASSERT_DONE(ptxfe_check(module, NULL));
    ASSERT_DONE(ptxfe_flow_new(module, find(module, ".entry k"), &flow));
    ASSERT_DONE(ptxfe_replace(module, find(module, "trap"), ptxfe_fragment(module, "l: ret;")));
    ASSERT_DONE(ptxfe_add_global(module, ptxfe_fragment(module, ".global .b32 h;")));
    ASSERT_DONE(ptxfe_check(module, NULL));
    ASSERT_DONE(ptxfe_flow_is_live(flow, 0, PTXFE_BLOCK_START, a, &is_live));
    ck_assert(is_live);
    ASSERT_DONE(ptxfe_flow_is_live(flow, 0, PTXFE_BLOCK_START, b, &is_live));
    ck_assert(!is_live);
    ASSERT_DONE(ptxfe_set_qualifier(module, find(module, ".global .b32 g"), "type", "u32"));
    ck_assert_int_eq(ptxfe_flow_is_live(flow, 0, PTXFE_BLOCK_START, a, &is_live), PTXFE_STALE);
    ptxfe_flow_free(flow);

    ASSERT_DONE(ptxfe_flow_new(module, find(module, ".entry k"), &flow));
    ASSERT_DONE(ptxfe_remove(module, find(module, "st")));
    ck_assert_int_eq(ptxfe_flow_is_live(flow, 0, PTXFE_BLOCK_START, a, &is_live), PTXFE_STALE);
    ptxfe_flow_free(flow);
    assert_valid_and_free(module);
}
END_TEST

START_TEST(a_range_and_its_members_can_be_renamed)
{
    ptxfe_module *module = parsed(HEADER ".entry k { .reg .b32 %r<4>; add.s32 %r1, %r2, %r03; }");
    ptxfe_symbol *first = symbol_named(module, "k", "%r1");
    ptxfe_symbol *second = symbol_named(module, "k", "%r2");
    ptxfe_symbol *range = ptxfe_symbol_range(first);
    ASSERT_DONE(ptxfe_check(module, NULL));
    ck_assert_ptr_eq(ptxfe_symbol_range(range), range);
    ASSERT_REFUSED(ptxfe_rename(module, first, "%r3"), PTXFE_INVALID, "taken");
    ASSERT_DONE(ptxfe_rename(module, first, "%s2"));
    ASSERT_REFUSED(ptxfe_rename(module, range, "%s"), PTXFE_INVALID, "taken");
    ASSERT_REFUSED(ptxfe_rename(module, range, "%t1"), PTXFE_INVALID, "digit");
    ASSERT_DONE(ptxfe_rename(module, range, "%t"));
    assert_reads(find(module, ".entry"),
                 ".entry k { .reg .b32 %t<4>; .reg .b32 %s2; add.s32 %s2, %t2, %t3; }");
    ck_assert(!ptxfe_symbol_range(first) && ptxfe_symbol_range(second) == range);
    ck_assert_ptr_eq(symbol_named(module, "k", "%t2"), second);
    assert_valid_and_free(module);
}
END_TEST

START_TEST(a_label_cannot_take_a_name_that_a_jump_would_find_first)
{
    ptxfe_module *module = parsed(HEADER ".func f { } .entry k { bra l; l: ret; }");
    ASSERT_REFUSED(ptxfe_rename(module, symbol_named(module, "k", "l"), "f"), PTXFE_INVALID,
                   "taken");
    ASSERT_DONE(ptxfe_check(module, NULL));
    ASSERT_DONE(ptxfe_add_global(module, ptxfe_fragment(module, ".global .b32 l;")));
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(fresh_names_stay_short)
{
    ptxfe_module *module = parsed(HEADER ".entry k { }");
    ptxfe_node *kernel = find(module, ".entry");
    for (int round = 0; round < 200; round++) {
        ck_assert_uint_le(strlen(ptxfe_fresh_register(module, kernel, "b32")), strlen("%new199"));
        ASSERT_DONE(ptxfe_check(module, NULL));
    }
    ck_assert_str_eq(ptxfe_fresh_name(module, "sum"), "sum200");
    ck_assert_ptr_null(ptxfe_fresh_name(module, "7up"));
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("symbol", &tests);
    tcase_add_test(tests, a_name_means_what_is_visible_at_a_place);
    tcase_add_test(tests, symbols_are_numbered_densely_in_their_function);
    tcase_add_test(tests, the_brief_calls_give_a_symbol_or_null);
    tcase_add_test(tests, uses_come_in_order_with_their_roles);
    tcase_add_loop_test(tests, a_dead_symbol_is_an_error_until_its_declaration_returns, 0, 4);
    tcase_add_test(tests, a_flow_lasts_until_its_own_function_changes);
    tcase_add_test(tests, a_range_and_its_members_can_be_renamed);
    tcase_add_test(tests, a_label_cannot_take_a_name_that_a_jump_would_find_first);
    tcase_add_test(tests, fresh_names_stay_short);
    return suite;
}
