#include "ast/node.h"
#include "tests/exercise.h"
#include "tests/harness.h"

#include <stdlib.h>

/* Each is written as it prints, apart from the alignment of operands. */
static const char *const statements[] = {
    "vset4.u32.u32.lt r1.b10, r2.b3210, r3.b7654, r4;",
    "vadd4.u32.u32.u32 r1.b32, r2, r3, r4;",
    "txq.addr_mode_1.b32 r1, [s];",
    "match.all.sync.b64 r1|p, rd, 0xffffffff;",
    "ld.global.acquire.gpu.u32 r1, [rd+-8];",
    "ld.global.u32 r1, [rd].unified;",
    "ld.shared.u32 r1, s[r2+1];",
    "tex.1d.v4.f32.s32 {a, b, c, d}|p, [t, {x}];",
    "add.s32 add, mov, add.x;",
    "@!p call call;",
    "exit:",
    "mov.u32 r, 0 ? - -1 : (.u64)2 << 3 % 4;",
    ".target sm_100f, texmode_independent, debug, map_f64_to_f32",
    ".file 1 \"dir\" \"k.cl\"",
    ".file 1 \"dir\\\", 1700000000, 512",
    ".loc 1 5 2, function_name .debug_str+2, inlined_at 1 20 1",
    ".loc_intermediate 2 23 6",
    ".extern .const[2] .b32 c[], r<WARP_SZ>;",
    ".global .attribute(.managed, .unified(1, 2)) .u32;",
    ".global .u8 p[2] = {0xff(generic(a)+4), 0xff00(a)};",
    ".extern .func f()",
    "t: .branchtargets a, L<9>;",
    "p: .callprototype (.param .b32 _) _ (.reg .b32 _) .noreturn .abi_preserve 8;",
    "@@DWARF .section .debug_info, \"\", @progbits",
    "@@DWARF .section plain",
    "@@DWARF .b8 1",
    ".quad 1",
    "ld.const[2].u32 r, [c];",
    "@@DWARF .4byte .debug_info, 0x10",
};

static void squeeze(char *text, bool drops_all)
{
    char *to = text;
    for (const char *from = text; *from; from++)
        if (*from != ' ' || (!drops_all && from[1] != ' '))
            *to++ = *from;
    *to = '\0';
}

START_TEST(a_statement_parses_and_prints_back)
{
    char *expected = strdup(statements[_i]);
    ptxfe_module *module = parsed(expected);
    const ptxfe_node *root = ptxfe_module_root(module);
    ck_assert_ptr_eq(ptxfe_first(root), ptxfe_last(root));
    ptxfe_span span = ptxfe_span_of(ptxfe_first(root));
    ck_assert_uint_eq(span.start, 0);
    ck_assert_uint_eq(span.end, strlen(expected));

    ck_assert_pstr_eq(exercise_text(expected, span.end).broken_promise, NULL);

    char *printed = ptxfe_to_string(root, 0);
    bool has_spaced_sign = strstr(expected, "- -");
    squeeze(printed, has_spaced_sign);
    squeeze(expected, has_spaced_sign);
    ck_assert_str_eq(printed, expected);
    free(printed);
    free(expected);
    ptxfe_module_free(module);
}
END_TEST

static const char *const faults[][2] = {
    {"vset4.u32.u32.lt r1.b10.b2, r2, r3, r4;", "expected"},
    {"match.any.sync.b32 r1|p, r2, r3;", "match.any"},
    {"add.sta.s32 r1, r2, r3;", "'.sat'"},
    {"add.s32 r1, r2;", "operands"},
    {"mbarrier.arrive.expect_tx.sharde.b64 _, [a], 1;", "'.shared'"},
    {"frobnicate r1;", "frobnicate"},
    {"mad .lo.s32 a, b, c, d;", ".lo"},
    {"ld.u32 r, [a-4];", "'+-'"},
    {"mov.u32 r, 1", "expected ';'"},
    {"ret", "expected ';'"},
    {".reg .b32 a", "expected ';'"},
    {".global .u32 a.b;", "cannot contain '.'"},
    {".global .u32 a = foo(b);", "generic"},
    {".reg .bf16 h;", ".b16"},
    {".globl .u32 a;", "'.global'"},
    {".loc 1, 2, 3", "no commas"},
    {".version /* */ 8.0", "only spaces"},
    {".maxntid 64", "belongs"},
    {".file 1 \"k.cu", "never closed"},
    {"#include <a.h>", "no preprocessor"},
    {"mov.f32 f, 1.5f;", "no suffix"},
    {"mov.b64 d, {a, b;", "'}'"},
    {";", "extra ';'"},
    {"}", "closes nothing"},
    {"\xE2\x80\x9C", "not ASCII"},
};

START_TEST(one_fault_is_one_error_and_its_neighbours_survive)
{
    char text[200];
    snprintf(text, sizeof text, "exit;\n%s // why\nneg.s32 a, b;\n", faults[_i][0]);
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_parse(text, strlen(text), NULL, &module), PTXFE_INVALID);
    ptxfe_diagnostic first = ptxfe_diagnostic_at(module, 0);
    ck_assert_msg(ptxfe_error_count(module) == 1, "%s", text);
    ck_assert_msg(strstr(first.message, faults[_i][1]), "%s", first.message);
    ck_assert_uint_eq(first.line, 2);

    const ptxfe_node *root = ptxfe_module_root(module);
    ck_assert_int_eq(ptxfe_opcode_of(ptxfe_first(root)), PTXFE_OP_EXIT);
    ck_assert_int_eq(ptxfe_kind_of(ptxfe_next(ptxfe_first(root))), PTXFE_NODE_ERROR);
    ck_assert_int_eq(ptxfe_opcode_of(ptxfe_last(root)), PTXFE_OP_NEG);
    char *printed = ptxfe_to_string(root, 0);
    ck_assert(strstr(printed, faults[_i][0]) && strstr(printed, "// why"));
    free(printed);
    ptxfe_module_free(module);
}
END_TEST

/* The grammar's one conflict. */
static const struct {
    const char *text;
    ptxfe_kind last_operand;
} parentheses[] = {
    {"call f, (4);", PTXFE_NODE_LIST},          {"call f, (4 /* a */ + 1, 5);", PTXFE_NODE_LIST},
    {"call f, ((4));", PTXFE_NODE_LIST},        {"mov.u32 r, (4) /* a */;", PTXFE_NODE_PAREN},
    {"mov.u32 r, (4) + 1;", PTXFE_NODE_BINARY}, {"mov.u32 r, (.u64)4;", PTXFE_NODE_CAST}};

START_TEST(parentheses_are_a_list_only_in_a_call)
{
    ptxfe_module *module = parsed(parentheses[_i].text);
    const ptxfe_node *instruction = ptxfe_first(ptxfe_module_root(module));
    ck_assert_int_eq(ptxfe_kind_of(ptxfe_operand_at(instruction, 1)), parentheses[_i].last_operand);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_missing_brace_does_not_swallow_the_next_function)
{
    const char text[] = ".entry a() { ret;\n.entry b() { ret; }";
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_parse(text, strlen(text), NULL, &module), PTXFE_INVALID);
    ck_assert_uint_eq(ptxfe_error_count(module), 1);
    ck_assert_ptr_nonnull(ptxfe_find_function(module, "b"));
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_very_long_initializer_keeps_its_elements_and_its_neighbours)
{
    enum { COUNT = 70000 };
    struct text text = {0};
    FILE *stream = open_memstream(&text.bytes, &text.length);
    fputs(".global .u32 a, b[] = {0", stream);
    for (int i = 1; i < COUNT; i++)
        fprintf(stream, ",%d", i);
    fputs("}, c;", stream);
    fclose(stream);
    ptxfe_module *module = parsed(text.bytes);
    const ptxfe_node *declaration = ptxfe_first(ptxfe_module_root(module));
    const ptxfe_node *list = ptxfe_child(ptxfe_child_at(declaration, PTXFE_FIELD_DECLARATORS, 1),
                                         PTXFE_FIELD_INITIALIZER);
    ck_assert_uint_eq(ptxfe_child_count(list, PTXFE_FIELD_ELEMENTS), COUNT);
    ck_assert_str_eq(ptxfe_text(ptxfe_child_at(list, PTXFE_FIELD_ELEMENTS, 0)), "0");
    ck_assert_str_eq(ptxfe_text(ptxfe_child_at(list, PTXFE_FIELD_ELEMENTS, COUNT - 1)), "69999");
    ck_assert_str_eq(ptxfe_name(declaration), "a");
    ck_assert_str_eq(ptxfe_name(ptxfe_child_at(declaration, PTXFE_FIELD_DECLARATORS, 2)), "c");
    ptxfe_module_free(module);
    free(text.bytes);
}
END_TEST

START_TEST(an_unknown_instruction_can_be_kept)
{
    const char text[] = "frobnicate.fast r1, [r2];";
    ptxfe_module *module = NULL;
    ptxfe_parse_options options = {.allow_unknown = true};
    ck_assert_int_eq(ptxfe_parse(text, strlen(text), &options, &module), PTXFE_OK);
    ck_assert_int_eq(ptxfe_diagnostic_at(module, 0).severity, PTXFE_WARNING);
    assert_prints(ptxfe_module_root(module), "frobnicate.fast         r1, [r2];");
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("grammar", &tests);
    tcase_add_loop_test(tests, a_statement_parses_and_prints_back, 0, COUNT_OF(statements));
    tcase_add_loop_test(tests, one_fault_is_one_error_and_its_neighbours_survive, 0,
                        COUNT_OF(faults));
    tcase_add_loop_test(tests, parentheses_are_a_list_only_in_a_call, 0, COUNT_OF(parentheses));
    tcase_add_test(tests, a_missing_brace_does_not_swallow_the_next_function);
    tcase_add_test(tests, an_unknown_instruction_can_be_kept);
    tcase_add_test(tests, a_very_long_initializer_keeps_its_elements_and_its_neighbours);
    return suite;
}
