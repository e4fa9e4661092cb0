/* Files as people really save them, and files that are not PTX. */
#include "support/arena.h"
#include "tests/harness.h"

#include <stdlib.h>

static const char clean[] =
    ".version 8.0\n.target sm_80 // a\n\n/* b\n c */\n.entry k()\n{\n\tret;\n}\n";

static char *dump_of(const char *text, size_t length)
{
    ptxfe_module *module = NULL;
    struct text dump = {0};
    ck_assert_int_eq(ptxfe_parse(text, length, NULL, &module), PTXFE_OK);
    ck_assert_int_eq(ptxfe_check(module, NULL) == PTXFE_OK, true);
    ck_assert_int_eq(
        ptxfe_dump(module, ptxfe_module_root(module), PTXFE_DUMP_TREE, 0, text_writer, &dump),
        PTXFE_OK);
    ck_assert_int_eq(ptxfe_print(ptxfe_module_root(module), 0, text_writer, &dump), PTXFE_OK);
    ptxfe_module_free(module);
    return dump.bytes;
}

static const struct {
    const char *start, *line_end;
    size_t cut, nuls;
} savings[] = {{"", "\r\n", 0, 0},
               {"", "\r", 0, 0},
               {"", "\n", 1, 0},
               {"", "\n", 0, 1},
               {"\xEF\xBB\xBF", "\r\n", 2, 3}};

START_TEST(the_way_a_file_is_saved_changes_no_tree_line_or_column)
{
    struct text saved = {0};
    text_writer(&saved, savings[_i].start, strlen(savings[_i].start));
    for (const char *at = clean; *at; at++)
        text_writer(&saved, *at == '\n' ? savings[_i].line_end : at,
                    *at == '\n' ? strlen(savings[_i].line_end) : 1);
    saved.length -= savings[_i].cut;
    text_writer(&saved, "\0\0\0", savings[_i].nuls);

    char *expected = dump_of(clean, strlen(clean));
    char *found = dump_of(saved.bytes, saved.length);
    ck_assert_str_eq(found, expected);
    free(found);
    free(expected);
    free(saved.bytes);
}
END_TEST

START_TEST(bytes_that_are_not_utf8_survive_printing)
{
    ptxfe_module *module = parsed("// caf\xE9 \xE2\x89\xA4");
    assert_prints(ptxfe_module_root(module), "// caf\xE9 \xE2\x89\xA4");
    ptxfe_module_free(module);
}
END_TEST

#define BYTES(text) text, sizeof(text) - 1
static const struct {
    const char *text;
    size_t length;
    const char *advice;
} foreign[] = {
    {BYTES(""), "empty"},
    {BYTES(" \r\n"), "empty"},
    {BYTES("\0\0\0"), "NUL"},
    {BYTES("\xFF\xFE/\0/\0"), "UTF-16"},
    {BYTES("\0.\0v\0e"), "UTF-16"},
    {BYTES("\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\2\0\xBE\0"), "cubin"},
    {BYTES("!<thin>\n"), "'ar t'"},
    {BYTES("MZ\x90\0"), "cuobjdump -ptx"},
    {BYTES("\x50\xED\x55\xBA\1\0"), "fatbin"},
    {BYTES("// k.cu\n#include <a.h>\n__global__ void k() {}\n"), "nvcc -ptx"},
    {BYTES("; ModuleID = 'k'\ndefine void @k() {\n}\n"), "llc"},
    {BYTES("{\"format\":\"ptxfe\",\"format_version\":1}"), "ptxfe_read_json"},
    {BYTES("\nFatbin elf code:\n================\narch = sm_80\n"), "has no PTX"},
};

START_TEST(a_file_that_is_not_ptx_gets_one_line_of_advice)
{
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_parse(foreign[_i].text, foreign[_i].length, NULL, &module),
                     PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
    struct text report = {0};
    ck_assert_int_eq(ptxfe_report(module, NULL, text_writer, &report), PTXFE_INVALID);
    ck_assert_msg(strstr(report.bytes, foreign[_i].advice), "%s", report.bytes);
    ck_assert_ptr_eq(strchr(report.bytes, '\n'), report.bytes + report.length - 1);
    free(report.bytes);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_listing_gives_each_module_with_its_own_lines)
{
    const char text[] = "\nFatbin ptx code:\n====\narch = sm_80\n\n.version 8.0\n\n"
                        "member a.a:b.o:\n\nFatbin elf code:\n====\narch = sm_90\n\n"
                        "Fatbin ptx code:\n====\nptxasOptions = \n\n.version 8.0 ;\n";
    ptxfe_input *input = NULL;
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_input_new(text, strlen(text), &input), PTXFE_OK);
    ck_assert_int_eq(ptxfe_input_next(input, NULL, &module), PTXFE_OK);
    assert_prints(ptxfe_module_root(module), ".version 8.0");
    ptxfe_module_free(module);
    ck_assert_int_eq(ptxfe_input_next(input, NULL, &module), PTXFE_INVALID);
    ck_assert(!ptxfe_input_has_next(input));
    ptxfe_input_free(input);
    ck_assert_uint_eq(ptxfe_diagnostic_at(module, 0).line, 18);
    ptxfe_module_free(module);

    ck_assert_int_eq(ptxfe_parse(text, strlen(text), NULL, &module), PTXFE_INVALID);
    ck_assert_ptr_nonnull(strstr(ptxfe_diagnostic_at(module, 0).message, "several modules"));
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_listing_says_where_each_module_came_from)
{
    const char text[] = "member /lib/a.a:b.o:\n\nFatbin ptx code:\n====\narch = sm_90a\n"
                        "code version = [8,7]\n\n.version 8.7 ;\n"
                        "Fatbin elf code:\n====\narch = sm_80\n\n.version 8.0\n";
    ptxfe_input *input = NULL;
    ck_assert_int_eq(ptxfe_input_new(text, strlen(text), &input), PTXFE_OK);
    ck_assert_uint_eq(ptxfe_input_count(input), 2);
    const ptxfe_input_entry *entry = ptxfe_input_entry_at(input, 0);
    ck_assert_str_eq(entry->ptx_version, "8.7");
    ck_assert_uint_eq(entry->first_line, 7);

    ptxfe_parse_options options = {.name = "l.txt"};
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_input_parse(input, 1, &options, &module), PTXFE_OK);
    ck_assert_str_eq(ptxfe_module_name(module), "l.txt#2");
    ptxfe_module_free(module);
    ck_assert_int_eq(ptxfe_input_parse(input, 0, &options, &module), PTXFE_INVALID);
    ptxfe_input_free(input);
    struct text report = {0};
    ptxfe_report(module, NULL, text_writer, &report);
    ptxfe_report(module, &(ptxfe_report_options){.json = true}, text_writer, &report);
    ck_assert_ptr_eq(strstr(report.bytes, "In module l.txt(b.o)#1@sm_90a:\nl.txt:8:"),
                     report.bytes);
    ck_assert_ptr_nonnull(strstr(report.bytes, "{\"file\":\"l.txt\",\"line\":8,"));
    ck_assert_ptr_nonnull(strstr(report.bytes, "\"module\":\"l.txt(b.o)#1@sm_90a\""));
    free(report.bytes);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_lone_module_is_entry_0_until_its_text_is_taken_over)
{
    ptxfe_input *input = NULL;
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_input_new(clean, strlen(clean), &input), PTXFE_OK);
    ck_assert_int_eq(ptxfe_input_parse(input, 0, NULL, &module), PTXFE_OK);
    ck_assert_str_eq(ptxfe_module_name(module), "<input>");
    ptxfe_module_free(module);
    ck_assert_int_eq(ptxfe_input_next(input, NULL, &module), PTXFE_OK);
    ptxfe_module_free(module);
    ck_assert_int_eq(ptxfe_input_parse(input, 0, NULL, &module), PTXFE_BAD_ARGUMENT);
    ck_assert_uint_eq(ptxfe_input_count(input), 1);
    ck_assert_ptr_null(ptxfe_input_entry_at(input, 0)->target);
    ptxfe_input_free(input);
}
END_TEST

#define PTX_SECTION "Fatbin ptx code:\n====\narch = sm_80\n\n.version 8.0\n\n"
#define ELF_SECTION "Fatbin elf code:\n====\narch = sm_80\nhas debug info\n"
#define SASS "\n\tcode for sm_80\n\t.target\tsm_80\n\t/*0000*/ EXIT ;\n"
#define ELF_DUMP "\n64-bit ELF: type=ET_EXEC\n.section .nv_debug_ptx_txt\n\n.version 7.0\n"
static const struct {
    const char *text, *modules;
} listings[] = {
    {PTX_SECTION ELF_SECTION "\n", ".version 8.0|"},
    {PTX_SECTION ELF_SECTION "\n// mine\n.version 8.1\n", ".version 8.0|// mine\n.version 8.1|"},
    {PTX_SECTION ELF_SECTION ".version 8.1", ".version 8.0|.version 8.1|"},
    {ELF_SECTION "\nret;\n" PTX_SECTION, "ret;|.version 8.0|"},
    {PTX_SECTION "member a.a:b.o:\n.version 8.1\n", ".version 8.0|.version 8.1|"},
    {"Fatbin ptx code:\n====\ncompressed\n.version 8.1\n" PTX_SECTION,
     ".version 8.1|.version 8.0|"},
    {ELF_SECTION SASS PTX_SECTION ELF_SECTION ELF_DUMP, ".version 8.0|"},
    {"member a.a:b.o: \r\n\r\n" PTX_SECTION "member a.a:c.o: \r\n", ".version 8.0|"},
    {ELF_SECTION SASS ".version 8.1\n", ".version 8.1|"},
    {ELF_SECTION ELF_DUMP ".version 8.1\n", ".version 8.1|"},
    {PTX_SECTION "// Fatbin ptx code:\n", ".version 8.0\n\n// Fatbin ptx code:|"},
};

START_TEST(no_ptx_in_a_listing_goes_unread)
{
    ptxfe_input *input = NULL;
    struct text modules = {0};
    ck_assert_int_eq(ptxfe_input_new(listings[_i].text, strlen(listings[_i].text), &input),
                     PTXFE_OK);
    while (ptxfe_input_has_next(input)) {
        ptxfe_module *module = NULL;
        ck_assert_int_eq(ptxfe_input_next(input, NULL, &module), PTXFE_OK);
        ptxfe_print(ptxfe_module_root(module), 0, text_writer, &modules);
        modules.bytes[modules.length - 1] = '|';
        ptxfe_module_free(module);
    }
    ck_assert_str_eq(modules.bytes, listings[_i].modules);
    free(modules.bytes);
    ptxfe_input_free(input);
}
END_TEST

START_TEST(a_text_past_the_limit_is_refused_unread)
{
    ptxfe_module *module = NULL;
    ck_assert_int_eq(ptxfe_parse("", PTXFE_MAX_INPUT + (size_t)1, NULL, &module), PTXFE_INVALID);
    ck_assert_ptr_nonnull(strstr(ptxfe_diagnostic_at(module, 0).message, "limit is 2,000,000,000"));
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_diagnostic_clips_its_line_and_hides_control_bytes)
{
    char text[5000];
    snprintf(text, sizeof text, "/* \x1B[2J %02000d \a\x9B */ \x1B /* %02000d */", 0, 0);
    ptxfe_module *module = NULL;
    ck_assert_int_eq(
        ptxfe_parse(text, strlen(text), &(ptxfe_parse_options){.name = "\x1B.ptx"}, &module),
        PTXFE_INVALID);
    struct text report = {0};
    ck_assert_int_eq(ptxfe_report(module, NULL, text_writer, &report), PTXFE_INVALID);
    ck_assert_ptr_null(strpbrk(report.bytes, "\x1B\a\x9B"));
    ck_assert_ptr_nonnull(strstr(report.bytes, ":1:2016: error: stray control byte 0x1b"));
    ck_assert_uint_lt(report.length, 400);
    free(report.bytes);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("input", &tests);
    tcase_add_loop_test(tests, the_way_a_file_is_saved_changes_no_tree_line_or_column, 0,
                        COUNT_OF(savings));
    tcase_add_test(tests, bytes_that_are_not_utf8_survive_printing);
    tcase_add_loop_test(tests, a_file_that_is_not_ptx_gets_one_line_of_advice, 0,
                        COUNT_OF(foreign));
    tcase_add_test(tests, a_listing_gives_each_module_with_its_own_lines);
    tcase_add_test(tests, a_listing_says_where_each_module_came_from);
    tcase_add_test(tests, a_lone_module_is_entry_0_until_its_text_is_taken_over);
    tcase_add_loop_test(tests, no_ptx_in_a_listing_goes_unread, 0,
                        sizeof listings / sizeof *listings);
    tcase_add_test(tests, a_text_past_the_limit_is_refused_unread);
    tcase_add_test(tests, a_diagnostic_clips_its_line_and_hides_control_bytes);
    return suite;
}
