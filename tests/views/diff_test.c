#include "support/arena.h"
#include "tests/harness.h"

#include <stdio.h>
#include <stdlib.h>

static char *diff_of(const ptxfe_module *old, const ptxfe_module *new)
{
    ptxfe_diff *diff = NULL;
    struct text text = {0};
    bool differs = false;
    ck_assert_int_eq(ptxfe_diff_new(&diff), PTXFE_OK);
    ck_assert_int_eq(ptxfe_diff_add(diff, PTXFE_DIFF_OLD, old), PTXFE_OK);
    ck_assert_int_eq(ptxfe_diff_add(diff, PTXFE_DIFF_NEW, new), PTXFE_OK);
    ck_assert_int_eq(ptxfe_diff_write(diff, false, text_writer, &text, &differs), PTXFE_OK);
    ptxfe_diff_free(diff);
    ck_assert_int_eq(differs, text.length > 0);
    return text.bytes ? text.bytes : strdup("");
}

/* The diff without its headings and its context. */
static char *changes_between(const char *old_text, const char *new_text)
{
    ptxfe_module *old = parsed(old_text);
    ptxfe_module *new = parsed(new_text);
    char *text = diff_of(old, new);
    char *to = text;
    for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1)
        if (!strchr(" @", *line) && strncmp(line, "--- ", 4) != 0 && strncmp(line, "+++ ", 4) != 0)
            to = (char *)memmove(to, line, (size_t)(end + 1 - line)) + (end + 1 - line);
    *to = '\0';
    ptxfe_module_free(old);
    ptxfe_module_free(new);
    return text;
}

#define BODY(code) ".entry k() { .reg .b32 %r<9>; .reg .pred p; " code " }"
#define TWO "mov.b32 %r1, 1; mov.b32 %r2, 2; "

static const char *const cases[][3] = {
    {".target sm_80, debug .file 1 \"a\" .entry k(.param .u32 a) { .reg .b32 x, unused; .loc 1 2 3 "
     "tmp: ld.param.u32 x, [a]; l: bra l; } .section .debug_str {}",
     ".target sm_80 // c\n.entry k(.param .u32 b) { .reg .b32 %r<2>; ld.param.u32 %r1,[b]; m: bra "
     "m; }",
     ""},
    {".global .u32 a, b; .func f(); .func g() {} .func f() {}",
     ".func f() {} .global .u32 b; .global .u32 a; .func g() {}", ""},
    {BODY(TWO "sub.s32 %r3, %r1, %r2;"),
     BODY("mov.b32 %r5, 1; mov.b32 %r6, 2; sub.s32 %r7, %r6, %r5;"),
     "-    sub.s32 %r7, %r5, %r6;\n+    sub.s32 %r7, %r6, %r5;\n"},
    {BODY(TWO "sub.s32 %r3, %r1, %r1;"), BODY(TWO "sub.s32 %r3, %r1, %r2;"),
     "-    sub.s32 %r3, %r1, %r1;\n+    sub.s32 %r3, %r1, %r2;\n"},
    {BODY(TWO "add.s32 %r3, %r1, %r2;"),
     BODY("mov.b32 %r1, 0; mov.b32 %r2, 1; mov.b32 %r3, 2; add.s32 %r4, %r2, %r3;"),
     "+    mov.b32 %r1, 0;\n"},
    {BODY("a: ret; b: exit; @p bra a; @p bra b; bra a;"),
     BODY("a: ret; b: exit; @p bra a; @p bra b; bra b;"), "-    bra a;\n+    bra b;\n"},
    {BODY("mov.u32 %r1, %tid.x;"), BODY("mov.u32 %r1, %ctaid.x;"),
     "-    mov.u32 %r1, %tid.x;\n+    mov.u32 %r1, %ctaid.x;\n"},
    {".entry k() { .reg .b32 r; ld.u8 r, [0]; }", ".entry k() { .reg .b64 r; ld.u8 r, [0]; }",
     "-    ld.u8 r', [0]; // r' is .b32\n+    ld.u8 r, [0];\n"},
    {BODY("mov.b32 %r1, 1; { .reg .b32 %r1; st.b32 [0], %r1; }"),
     BODY("mov.b32 %r1, 1; { st.b32 [0], %r1; }"),
     "-    st.b32 [0], %r1';\n+    st.b32 [0], %r1;\n"},
    {BODY("t: .branchtargets L<2>; L0: ret; L1: exit;"),
     BODY("t: .branchtargets L<2>; L1: ret; L0: exit;"), "-L0:\n-    ret;\n+    ret;\n+L0:\n"},
    {".version 8.0 .const .u8 t[] = {1, 2};", ".version 8.1 .const .u8 t[] = {1, 3};",
     "-.version 8.0\n+.version 8.1\n-.const .u8 t[] = {1, 2};\n+.const .u8 t[] = {1, 3};\n"},
    {".pragma \"\033[0m\";", ".pragma \"a\";", "-.pragma \"\\x1b[0m\";\n+.pragma \"a\";\n"},
    {".func f() {}", ".global .u8 f;",
     "removed function f from <input>\nadded variable f in <input>\n"},
};

START_TEST(these_are_the_changes)
{
    assert_same_texts(changes_between(cases[_i][0], cases[_i][1]), strdup(cases[_i][2]));
}
END_TEST

/* ---- Random changes to straight code, in which many lines have the same shape ---- */

enum { LENGTH = 300 };

struct instruction {
    unsigned opcode, sources[2]; /* it writes the register of its own number */
};

static char *code_of(const struct instruction *code, unsigned left_out, unsigned stride)
{
    static const char *const opcodes[] = {"sub.s32", "shl.b32", "div.s32"};
    struct text text = {0};
    char line[80] = ".entry k() { .reg .b32 r<307>;\n";
    text_writer(&text, line, strlen(line));
    for (unsigned i = 1; i < LENGTH; i++) {
        snprintf(line, sizeof line, "%s r%u, r%u, r%u;\n", opcodes[code[i].opcode],
                 i * stride % 307, code[i].sources[0] * stride % 307,
                 code[i].sources[1] * stride % 307);
        text_writer(&text, line, i == left_out ? 0 : strlen(line));
    }
    text_writer(&text, "}", 1);
    return text.bytes;
}

static size_t count_changed_lines(const char *old, char *new)
{
    char *changes = changes_between(old, new);
    size_t count = 0;
    for (const char *at = changes; *at; at++)
        count += *at == '\n';
    free(changes);
    free(new);
    return count;
}

START_TEST(one_changed_instruction_always_shows_and_seldom_as_more)
{
    uint64_t random = 1;
    unsigned long_diffs = 0;
    for (unsigned trial = 0; trial < 200; trial++) {
        struct instruction code[LENGTH];
        for (unsigned i = 1; i < LENGTH; i++)
            code[i] = (struct instruction){random_below(&random, 3),
                                           {i - 1, random_below(&random, i > 1 ? i - 1 : 1)}};
        char *old = code_of(code, 0, 1);
        unsigned stride = 2 + random_below(&random, 300); /* 307 is prime */
        ck_assert_uint_eq(count_changed_lines(old, code_of(code, 0, stride)), 0);

        unsigned victim = 2 + random_below(&random, LENGTH - 2);
        struct instruction was = code[victim];
        if (trial % 3 == 1)
            code[victim].opcode = (was.opcode + 1) % 3;
        else if (trial % 3 == 2)
            code[victim] = (struct instruction){was.opcode, {was.sources[1], was.sources[0]}};
        size_t count = count_changed_lines(old, code_of(code, trial % 3 ? 0 : victim, stride));
        ck_assert_uint_gt(count, 0);
        long_diffs += count > 4;
        free(old);
    }
    ck_assert_uint_le(long_diffs, 10); /* 5% */
}
END_TEST

/* More edits than one search for the shortest diff takes on. */
START_TEST(thousands_of_changes_are_all_shown)
{
    struct text sides[2] = {0};
    for (unsigned i = 0; i < 2 * 6000; i++) {
        char line[40];
        snprintf(line, sizeof line, "mov.b32 r, %s%u;", i % 8 == 1 ? "-" : "", i / 2);
        text_writer(&sides[i % 2], line, strlen(line));
    }
    ck_assert_uint_eq(count_changed_lines(sides[0].bytes, sides[1].bytes), 3000);
    free(sides[0].bytes);
}
END_TEST

START_TEST(a_module_is_the_same_as_its_stripped_text)
{
    ptxfe_module *module = everything();
    ptxfe_module *stripped = everything();
    ck_assert_int_eq(ptxfe_strip_debug(stripped), PTXFE_OK);
    assert_same_texts(diff_of(module, stripped), strdup(""));
    ptxfe_module_free(module);
    ptxfe_module_free(stripped);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("diff", &tests);
    tcase_add_loop_test(tests, these_are_the_changes, 0, COUNT_OF(cases));
    tcase_add_test(tests, one_changed_instruction_always_shows_and_seldom_as_more);
    tcase_add_test(tests, thousands_of_changes_are_all_shown);
    tcase_add_test(tests, a_module_is_the_same_as_its_stripped_text);
    return suite;
}
