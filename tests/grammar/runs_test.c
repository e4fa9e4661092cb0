/* The scanner joins common text into runs, but never in a file whose lines end in CR. So such a
 * file shows what the grammar's own rules make of the same text, at the same offsets. */
#include "support/arena.h"
#include "tests/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char compiled[] =
    ".version 8.0\n"
    ".target sm_80\n"
    ".entry k(.param .b64 _a)\n{\n"
    "\t.reg .b32 \t%r<12>;\n\t.reg .pred p1;\n\t.param .b64 param0;\n\t.reg .b8 _x<0>, y;\n"
    "\t.loc\t1 4 0\n"
    "\tld.param.u64 \t%rd1, [param0];\n"
    "\t.loc\t1 5 7, function_name $L__s, inlined_at 1 4 0\n"
    "\tld.global.v2.f32 \t{%f1, %f2}, [%rd1+-8];\n"
    "\t.loc\t2 6 1, function_name $L__s, inlined_at 1 4 0\n"
    "\tadd.s32 \t%r1, %r2, -4;\n"
    "\tand.b32 %r1,0x10,123456789U;\n"
    "\t@%p1 bra \t$L__BB0_2;\n\n"
    "\tmov.f32 %f3, 0f3F800000; // why\n"
    "\tmov.u32 %r3, %tid.x;\n"
    "\tvmin.s32.s32.s32 a1, 2, 3, 4, 5, 6, 7, 8, 9;\n"
    "$L__BB0_2:\n"
    "\t@!%p1 st.global.f32 [%rd1+4], %f3;\n}\n"
    ".section .debug_str\n{\n"
    "$L__s:\n"
    ".b8 95,90, 1\n.b8 0\n\n.b32 77\n.b64 $L__BB0_2\n.b64 __x\n.b16 3\n"
    ".b8 255\n.b8 256\n.b64 1234567,12345678\n.b32 1\n.b32 _y\n$L__t: .b8 2\n}\n";

static const char *const pieces[] = {
    ",",   ";",   "\n",   " ",        "\t",    ".",       "-",
    "+",   "[",   "]",    "{",        "}",     "%",       "$",
    "_",   "0",   "9",    "x",        "@",     ":",       "(",
    "U",   "_Z",  ".b8 ", ".b32 4\n", "/*c*/", "WARP_SZ", ".loc 1 2 3\n",
    "\n,", "\n+", "bra ", "//c\n"};

static ptxfe_step describe(ptxfe_node *node, void *stream)
{
    ptxfe_span span = ptxfe_span_of(node);
    fprintf(stream, "%d %d %u-%u %s %p\n", ptxfe_kind_of(node), ptxfe_field_of(node), span.start,
            span.end, ptxfe_word(node) ? ptxfe_word(node) : "", (const void *)ptxfe_form_of(node));
    return PTXFE_CONTINUE;
}

static char *outcome_of(const char *source)
{
    struct text text = {0};
    FILE *stream = open_memstream(&text.bytes, &text.length);
    ptxfe_module *module = NULL;
    ptxfe_parse(source, strlen(source), NULL, &module);
    ptxfe_walk(ptxfe_module_root(module), &(ptxfe_visitor){.enter = describe}, stream);
    for (size_t i = 0; i < ptxfe_diagnostic_count(module); i++) {
        ptxfe_diagnostic diagnostic = ptxfe_diagnostic_at(module, i);
        fprintf(stream, "%u %s\n", diagnostic.span.start, diagnostic.message);
    }
    char *printed = ptxfe_to_string(ptxfe_module_root(module), 0);
    fputs(printed, stream);
    free(printed);
    ptxfe_module_free(module);
    fclose(stream);
    return text.bytes;
}

static void assert_runs_change_nothing(char *source)
{
    char *with_runs = outcome_of(source);
    for (char *end = source; (end = strchr(end, '\n'));)
        *end = '\r';
    assert_same_texts(with_runs, outcome_of(source));
}

START_TEST(text_that_is_cut_anywhere)
{
    for (size_t length = sizeof ".version 8.0\n"; length < sizeof compiled; length++) {
        char *source = strndup(compiled, length);
        assert_runs_change_nothing(source);
        free(source);
    }
}
END_TEST

START_TEST(text_that_is_damaged_anywhere)
{
    uint64_t state = 1;
    for (int round = 0; round < 5000; round++) {
        char source[sizeof compiled + 16];
        int at = (int)random_below(&state, sizeof compiled - 3);
        const char *piece = pieces[random_below(&state, COUNT_OF(pieces))];
        snprintf(source, sizeof source, "%.*s%s%s", at, compiled, piece,
                 compiled + at + random_below(&state, 3));
        assert_runs_change_nothing(source);
    }
}
END_TEST

/* The scanner remembers the ends of .loc lines. These share entries, and start like each other. */
START_TEST(inlinings_that_are_alike)
{
    uint64_t state = 1;
    struct text text = {0};
    FILE *stream = open_memstream(&text.bytes, &text.length);
    for (int line = 0; line < 5000; line++)
        fprintf(stream, ".loc 1 2 3, function_name $%c%.*s, inlined_at 1 2 %d\n",
                "ab"[random_below(&state, 2)], 30 * (int)random_below(&state, 4),
                "_a_name_so_long_that_its_first_letter_is_not_hashed_and_its_line_is_never_known",
                (int)random_below(&state, 200));
    fclose(stream);
    assert_runs_change_nothing(text.bytes);
    free(text.bytes);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("runs", &tests);
    tcase_add_test(tests, text_that_is_cut_anywhere);
    tcase_add_test(tests, text_that_is_damaged_anywhere);
    tcase_add_test(tests, inlinings_that_are_alike);
    return suite;
}
