/* What ptxfe_explain writes. */
#include "support/word.h"
#include "tests/harness.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (int)(sizeof(array) / sizeof *(array))

enum { LINE_WIDTH = 80 };

static char *explained(const char *name, const char *target, ptxfe_status expected)
{
    struct text text = {0};
    text_writer(&text, "", 0);
    ptxfe_status status =
        ptxfe_explain_for(name, &(ptxfe_check_options){.target = target}, text_writer, &text);
    ck_assert_msg(status == expected, "%s: %s", name, ptxfe_status_text(status));
    for (const char *line = text.bytes; *line; line = strchr(line, '\n') + 1)
        ck_assert_msg(strcspn(line, "\n") <= LINE_WIDTH, "too long: %.200s", line);
    return text.bytes;
}

/* Cuts out the next example, which ends its paragraph, and moves past it. NULL after the last. */
static char *take_example(char **rest)
{
    static const char label[] = "\n    example ";
    char *example = *rest ? strstr(*rest, label) : NULL;
    if (!example)
        return NULL;
    *rest = strstr(example, "\n\n");
    if (*rest)
        *(*rest)++ = '\0';
    return example + strlen(label);
}

static ptxfe_step note_form(ptxfe_node *instruction, void *form)
{
    *(const ptxfe_form **)form = ptxfe_form_of(instruction);
    return PTXFE_STOP;
}

/* The form of the first instruction, as a user would paste the example: below a header, unless it
 * has its own, and an instruction into a kernel. */
static bool passes_check(const char *example, bool is_instruction, const char *target,
                         const ptxfe_form **form)
{
    const char *body =
        is_instruction ? strstr(example, "// In a function:") : strchr(example, '\0');
    body = body ? body : example;
    char header[64] = "";
    if (!strstr(example, ".version"))
        (void)snprintf(header, sizeof header, ".version 9.5\n.target %s\n.address_size 64", target);
    char source[4096];
    (void)snprintf(source, sizeof source, "%s\n%.*s\n.entry pasted {\n%s\n}\n", header,
                   (int)(body - example), example, body);
    ptxfe_module *module = parsed(source);
    bool is_valid = ptxfe_check(module, NULL) == PTXFE_OK;
    ptxfe_walk(ptxfe_module_root(module), &(ptxfe_visitor){.instruction = note_form}, (void *)form);
    ptxfe_module_free(module);
    return is_valid;
}

START_TEST(every_form_has_a_valid_example)
{
    static const char *const targets[] = {"sm_90a", "sm_100a", "sm_107a", "sm_120a"};
    char *text = explained(ptxfe_opcode_name(_i), NULL, PTXFE_OK);
    char *rest = text;
    for (size_t i = 0; ptxfe_form_at(_i, i); i++) {
        const char *example = take_example(&rest);
        ck_assert_msg(example, "%s has too few examples", ptxfe_opcode_name(_i));
        const ptxfe_form *form = NULL;
        bool is_valid = false;
        for (int j = 0; j < COUNT(targets) && !is_valid; j++)
            is_valid = passes_check(example, true, targets[j], &form);
        ck_assert_msg(is_valid, "not valid: %.400s", example);
        ck_assert_msg(form == ptxfe_form_at(_i, i), "not of the form %s: %.400s",
                      ptxfe_form_name(ptxfe_form_at(_i, i)), example);
    }
    free(text);
}
END_TEST

START_TEST(examples_for_a_target_are_valid_there)
{
    static const char *const targets[] = {"sm_61", "sm_80", "sm_100a"};
    for (int i = 0; i < COUNT(targets); i++) {
        struct text text = {0};
        ptxfe_status status =
            ptxfe_explain_for(ptxfe_opcode_name(_i), &(ptxfe_check_options){.target = targets[i]},
                              text_writer, &text);
        ck_assert(status == PTXFE_OK || status == PTXFE_INVALID);
        const ptxfe_form *form = NULL;
        char *rest = text.bytes;
        for (const char *example; (example = take_example(&rest));)
            ck_assert_msg(passes_check(example, true, targets[i], &form), "not valid on %s: %.400s",
                          targets[i], example);
        free(text.bytes);
    }
}
END_TEST

/* The other words of these classes are parts of a directive. */
START_TEST(every_directive_has_a_valid_example)
{
    enum word_class class = word_class(_i);
    bool is_part = _i == WORD_CODE_BLOCK || _i == WORD_IR_NAME || _i == WORD_SOURCE_FILE ||
                   word_spelling(_i)[0] != '.' || class == CLASS_VECTOR || class == CLASS_DWARF ||
                   (class == CLASS_TYPE && (_i == WORD_PRED || word_type_size(_i)));
    char *text = explained(word_spelling(_i), NULL, is_part ? PTXFE_BAD_ARGUMENT : PTXFE_OK);
    char *rest = text;
    const char *example = take_example(&rest);
    const ptxfe_form *form = NULL;
    ck_assert_msg(is_part || (example && passes_check(example, false, "sm_100", &form)),
                  "not valid: %.400s", text);
    free(text);
}
END_TEST

static const struct {
    const char *name, *target;
    ptxfe_status status;
    const char *present, *absent;
} pages[] = {
    {"add", NULL, PTXFE_OK, "\nadd{.sat}{.cc}.type d, a, b;\n", "write"},
    {"add", "sm_70", PTXFE_OK, ".f16x2", "bf16"},
    {"add.s32", NULL, PTXFE_OK, "\nadd.s32 d, a, b;\n    d           result: .s32\n", ".sat"},
    {"ld", NULL, PTXFE_OK, "d, [a]{, cache_policy};", " lax"},
    {"ld", "sm_80", PTXFE_OK, ".shared::cta", "cluster"},
    {"ld.global", NULL, PTXFE_OK, "an address in .global", ".local"},
    {"ld.global.v4.f32", NULL, PTXFE_OK, "result: a vector of 4 .f32", "cache_policy"},
    {"shfl", NULL, PTXFE_OK, " d{|p}, a, b, c{, membermask};", "[a]"},
    {"shfl", "sm_80", PTXFE_OK, "\nshfl.sync.mode.b32 d{|p}, a, b, c, membermask;", "{.sync}"},
    {"tex", NULL, PTXFE_OK, " d{|p}, [a{, b}, c]{, f/e};", "splat"},
    {"call", NULL, PTXFE_OK, " {(results), }callee{, (arguments)};", "write list"},
    {"mma.sync.aligned.m16n8k32.row.col.s32.s8.u8.s32", NULL, PTXFE_OK, "a vector of 2 .u8x4",
     ".shape"},
    {"elect", "sm_80", PTXFE_INVALID, "PTX 8.0 and sm_90 or later\n", "example"},
    {"redux", NULL, PTXFE_OK, "PTX 8.6 and the family of sm_100f\n", "sm_103"},
    {"cvta", NULL, PTXFE_OK, "cvta.const.u64 %rd0, %rd1;", ".u32 %r"},
    {"cp", "sm_80", PTXFE_OK, "\ncp.async.wait_all: ", "bulk"},
    {"tcgen05", NULL, PTXFE_OK, "\ntcgen05.ld: ", "example"},
    {"tcgen05", "sm_90", PTXFE_INVALID, "", "tcgen05.ld"},
    {"%tid", NULL, PTXFE_OK, ".v4 .u32\n", "example"},
    {"%clusterid", "sm_80", PTXFE_INVALID, "sm_90 or later", "example"},
    {"maxntid", NULL, PTXFE_OK, "PTX 1.3\n", "sm_10"},
    {".maxclusterrank", "sm_80", PTXFE_INVALID, "PTX 7.8 and sm_90 or later\n", "example"},
    {"add.sta", NULL, PTXFE_BAD_ARGUMENT, "", "add"},
    {"", NULL, PTXFE_BAD_ARGUMENT, "", ":"},
    {"add", "sm_1", PTXFE_BAD_ARGUMENT, "", "add"},
};

START_TEST(a_page_says_what_was_asked_and_no_more)
{
    char *text = explained(pages[_i].name, pages[_i].target, pages[_i].status);
    ck_assert_msg(strstr(text, pages[_i].present) && !strstr(text, pages[_i].absent),
                  "got: %.1000s", text);
    free(text);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("explain", &tests);
    tcase_add_loop_test(tests, every_form_has_a_valid_example, 1, PTXFE_OPCODE_COUNT);
    tcase_add_loop_test(tests, examples_for_a_target_are_valid_there, 1, PTXFE_OPCODE_COUNT);
    tcase_add_loop_test(tests, every_directive_has_a_valid_example, 1, WORD_COUNT);
    tcase_add_loop_test(tests, a_page_says_what_was_asked_and_no_more, 0, COUNT(pages));
    return suite;
}
