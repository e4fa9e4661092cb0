/* Reading a tree through the public calls, and the walker. */
#include "tests/harness.h"

#include <stdlib.h>

static ptxfe_node *find_instruction(const ptxfe_module *module, const char *mnemonic)
{
    ptxfe_node *statement = ptxfe_first(ptxfe_find_function(module, "kernel"));
    while (statement &&
           !(ptxfe_mnemonic(statement) && strcmp(ptxfe_mnemonic(statement), mnemonic) == 0))
        statement = ptxfe_next(statement);
    ck_assert_ptr_nonnull(statement);
    return statement;
}

START_TEST(an_instruction_reads_by_slot_and_by_name)
{
    ptxfe_module *module = everything();
    const ptxfe_node *load = find_instruction(module, "ld.global.v2.u32");
    ck_assert_int_eq(ptxfe_opcode_of(load), PTXFE_OP_LD);
    ck_assert_str_eq(ptxfe_modifier(load, "space"), "global");
    ck_assert_ptr_null(ptxfe_modifier(load, "scope"));
    const char *slot = NULL;
    ck_assert_str_eq(ptxfe_modifier_at(load, 2, &slot), "u32");
    ck_assert_str_eq(slot, "type");

    ptxfe_operand_info info;
    ck_assert(ptxfe_operand_info_of(load, ptxfe_operand(load, "d"), &info));
    ck_assert(info.is_written && !info.is_read && info.length == 2);
    ck_assert_str_eq(info.type, "u32");

    ptxfe_access access;
    ptxfe_constant offset;
    ck_assert(ptxfe_access_of(load, &access) && access.reads && !access.writes &&
              access.bytes == 8);
    ck_assert_str_eq(access.space, "global");
    ck_assert(ptxfe_evaluate(ptxfe_child(access.address, PTXFE_FIELD_OFFSET), &offset));
    ck_assert_int_eq((int64_t)offset.bits, -8);

    const ptxfe_node *compare = find_instruction(module, "setp.lt.and.s32");
    ck_assert_str_eq(ptxfe_text(ptxfe_operand(compare, "q")), "%p2");
    ck_assert(!ptxfe_access_of(compare, &access));
    assert_prints(ptxfe_guard(find_instruction(module, "bra")), "!%p1");
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_use_leads_to_its_declaration)
{
    ptxfe_module *module = everything();
    const ptxfe_node *address = ptxfe_operand(find_instruction(module, "ld.param.u64"), "a");
    ptxfe_symbol *symbol = NULL;
    ck_assert_int_eq(ptxfe_resolve(module, address, &symbol), PTXFE_OK);

    ptxfe_symbol_info info = ptxfe_symbol_info_of(symbol);
    ck_assert(info.kind == PTXFE_SYMBOL_VARIABLE && info.is_parameter && info.size == 8);
    ck_assert_str_eq(ptxfe_name(info.declaration), "data");
    ck_assert_str_eq(ptxfe_qualifier(info.declaration, "space"), "param");

    ptxfe_node *kernel = ptxfe_find_function(module, "kernel");
    ck_assert_int_eq(ptxfe_prepend(module, kernel, ptxfe_fragment(module, "exit;")), PTXFE_OK);
    ck_assert_int_eq(ptxfe_resolve(module, address, &symbol), PTXFE_OK);
    ck_assert_int_eq(ptxfe_prepend(module, kernel, ptxfe_fragment(module, ".reg .b8 data;")),
                     PTXFE_OK);
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
    ptxfe_module_free(module);
}
END_TEST

static ptxfe_step check_parts(ptxfe_node *node, void *seen)
{
    ptxfe_span span = ptxfe_span_of(node);
    *(uint64_t *)seen |= (uint64_t)1 << ptxfe_kind_of(node);
    ck_assert_uint_le(span.start, span.end);
    for (size_t i = 0; i < ptxfe_child_count(node, PTXFE_FIELD_NONE); i++) {
        const ptxfe_node *part = ptxfe_child_at(node, PTXFE_FIELD_NONE, i);
        ck_assert_int_ne(ptxfe_field_of(part), PTXFE_FIELD_NONE);
        ck_assert(span.start <= ptxfe_span_of(part).start && ptxfe_span_of(part).end <= span.end);
    }
    return PTXFE_CONTINUE;
}

START_TEST(every_part_has_a_field_and_lies_inside_its_parent)
{
    ptxfe_module *module = everything();
    uint64_t seen = 0;
    ck_assert(ptxfe_walk(ptxfe_module_root(module), &(ptxfe_visitor){.enter = check_parts}, &seen));
    for (ptxfe_kind kind = PTXFE_NODE_MODULE; ptxfe_kind_name(kind); kind++) {
        bool is_elsewhere = kind == PTXFE_NODE_ERROR || kind == PTXFE_NODE_DWARF ||
                            kind == PTXFE_NODE_IR_SECTION || kind == PTXFE_NODE_CODE_BLOCK;
        ck_assert_msg((seen >> kind & 1) != is_elsewhere, "%s", ptxfe_kind_name(kind));
    }
    ptxfe_module_free(module);
}
END_TEST

static ptxfe_step note_name(ptxfe_node *node, void *names)
{
    const char *name = ptxfe_name(node);
    text_writer(names, name, 1);
    if (name[0] == 's')
        return PTXFE_SKIP;
    return name[0] == 'x' ? PTXFE_STOP : PTXFE_CONTINUE;
}

START_TEST(a_walk_can_skip_and_stop)
{
    ptxfe_module *module = parsed(".func f(.reg .b8 p) { a: { b: } } .func s() { c: } x: y:");
    struct text names = {0};
    ptxfe_visitor visitor = {.function = note_name, .declaration = note_name, .label = note_name};
    ck_assert(!ptxfe_walk(ptxfe_module_root(module), &visitor, &names));
    ck_assert_str_eq(names.bytes, "fpabsx");
    free(names.bytes);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(the_tables_can_be_listed)
{
    for (ptxfe_opcode opcode = PTXFE_OP_UNKNOWN + 1; opcode < PTXFE_OPCODE_COUNT; opcode++) {
        ck_assert_int_eq(ptxfe_find_opcode(ptxfe_opcode_name(opcode)), opcode);
        ck_assert_ptr_nonnull(ptxfe_form_name(ptxfe_form_at(opcode, 0)));
    }
    const ptxfe_form *form = ptxfe_form_at(PTXFE_OP_POPC, 0);
    ck_assert_str_eq(ptxfe_form_slot_at(form, 0), "type");
    ck_assert_str_eq(ptxfe_form_value_at(form, 0, 1), "b64");
    ck_assert_str_eq(ptxfe_form_operand_at(form, 1), "a");
    ck_assert_ptr_null(ptxfe_form_operand_at(form, 2));
    ck_assert_str_eq(ptxfe_target_at(0), "sm_10");
    ck_assert_ptr_null(ptxfe_opcode_name(PTXFE_OPCODE_COUNT));
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("query", &tests);
    tcase_add_test(tests, an_instruction_reads_by_slot_and_by_name);
    tcase_add_test(tests, a_use_leads_to_its_declaration);
    tcase_add_test(tests, every_part_has_a_field_and_lies_inside_its_parent);
    tcase_add_test(tests, a_walk_can_skip_and_stop);
    tcase_add_test(tests, the_tables_can_be_listed);
    return suite;
}
