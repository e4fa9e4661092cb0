/* Lines of numbers in a section have no nodes at first. Every way in must find them all
 * the same. */
#include "support/arena.h"
#include "tests/harness.h"

#include <stdlib.h>

static const char source[] = ".version 8.0\n.target sm_80\n.file 1 \"k.cu\"\n"
                             ".entry k()\n{\n.loc 1 2 3\n"
                             ".loc 1 4 5, function_name $name, inlined_at 1 2 3\nret;\n}\n"
                             ".section .debug_str\n{\n"
                             ".b8 1\n$name:\n.b8 102,103\n.b8 0\n.b32 1234567\n}\n";

struct sample {
    ptxfe_module *module;
    ptxfe_node *ret, *section, *label;
};

/* It comes to the label by its symbol, and so has not been through the section. */
static struct sample sample(void)
{
    struct sample made = {.module = parsed(source)};
    ck_assert_int_eq(ptxfe_check(made.module, NULL), PTXFE_OK);
    made.ret = ptxfe_last(ptxfe_find_function(made.module, "k"));
    made.section = ptxfe_last(ptxfe_module_root(made.module));
    ptxfe_symbol *symbol = NULL;
    ptxfe_node *name = ptxfe_child(ptxfe_previous(made.ret), PTXFE_FIELD_FUNCTION_NAME);
    ck_assert_int_eq(ptxfe_resolve(made.module, name, &symbol), PTXFE_OK);
    made.label = ptxfe_symbol_info_of(symbol).declaration;
    return made;
}

static void read_first(struct sample s)
{
    assert_prints(ptxfe_first(s.section), ".b8 1");
}

static void read_last(struct sample s)
{
    assert_prints(ptxfe_last(s.section), ".b32 1234567");
}

static void read_next(struct sample s)
{
    ptxfe_node *line = ptxfe_next(s.label);
    assert_prints(line, ".b8 102, 103");
    ck_assert_ptr_eq(ptxfe_parent(ptxfe_child_at(line, PTXFE_FIELD_VALUES, 1)), line);
}

static void read_previous(struct sample s)
{
    assert_prints(ptxfe_previous(s.label), ".b8 1");
}

static void read_at_offset(struct sample s)
{
    ptxfe_node *node = NULL;
    uint32_t offset = (uint32_t)(strstr(source, "103") - source);
    ck_assert_int_eq(ptxfe_node_at(s.module, offset, &node), PTXFE_OK);
    ck_assert_pstr_eq(ptxfe_text(node), "103");
}

static void read_inlined_function(struct sample s)
{
    ptxfe_source_line line;
    size_t count = 0;
    ck_assert_int_eq(ptxfe_source_lines(s.module, s.ret, &line, 1, &count), PTXFE_OK);
    ck_assert_pstr_eq(line.inlined_function, "fg");
}

static void (*const readings[])(struct sample) = {
    read_first, read_last, read_next, read_previous, read_at_offset, read_inlined_function};

START_TEST(each_way_in_finds_the_lines)
{
    struct sample made = sample();
    readings[_i](made);
    ptxfe_module_free(made.module);
}
END_TEST

static ptxfe_status remove_label(ptxfe_module *module, ptxfe_node *label, ptxfe_node *unused)
{
    (void)unused;
    return ptxfe_remove(module, label);
}

static const struct {
    ptxfe_status (*edit)(ptxfe_module *, ptxfe_node *, ptxfe_node *);
    bool is_at_label;
    const char *order; /* of the statements afterwards: the first value of each, or `$` */
} edits[] = {{ptxfe_prepend, false, "9 1 $ 102 0 1234567 "},
             {ptxfe_append, false, "1 $ 102 0 1234567 9 "},
             {ptxfe_insert_before, true, "1 9 $ 102 0 1234567 "},
             {ptxfe_insert_after, true, "1 $ 9 102 0 1234567 "},
             {ptxfe_replace, true, "1 9 102 0 1234567 "},
             {remove_label, true, "1 102 0 1234567 "}};

START_TEST(an_edit_goes_where_it_is_told)
{
    struct sample made = sample();
    ptxfe_node *anchor = edits[_i].is_at_label ? made.label : made.section;
    ck_assert_int_eq(edits[_i].edit(made.module, anchor, ptxfe_fragment(made.module, ".b8 9")),
                     PTXFE_OK);
    struct text order = {0};
    for (ptxfe_node *line = ptxfe_first(made.section); line; line = ptxfe_next(line)) {
        const char *value = ptxfe_text(ptxfe_child(line, PTXFE_FIELD_VALUES));
        text_writer(&order, value ? value : "$", value ? strlen(value) : 1);
        text_writer(&order, " ", 1);
    }
    ck_assert_pstr_eq(order.bytes, edits[_i].order);
    free(order.bytes);
    ptxfe_module_free(made.module);
}
END_TEST

static ptxfe_step count_node(ptxfe_node *node, void *count)
{
    (void)node;
    ++*(int *)count;
    return PTXFE_CONTINUE;
}

START_TEST(a_walk_finds_code_that_stands_among_data)
{
    ptxfe_module *module = parsed(".section .debug_info {\n.b8 1\n.b8 2\nret;\n}\n");
    int count = 0;
    ptxfe_walk(ptxfe_module_root(module), &(ptxfe_visitor){.instruction = count_node}, &count);
    ck_assert_int_eq(count, 1);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("packed", &tests);
    tcase_add_loop_test(tests, each_way_in_finds_the_lines, 0, COUNT_OF(readings));
    tcase_add_loop_test(tests, an_edit_goes_where_it_is_told, 0, COUNT_OF(edits));
    tcase_add_test(tests, a_walk_finds_code_that_stands_among_data);
    return suite;
}
