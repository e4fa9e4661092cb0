/* No result depends on the locale. tests/Makefile.am builds these two. */
#include "support/arena.h"
#include "tests/harness.h"

#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

static const struct {
    const char *name, *number;
} locales[] = {{"de_DE.UTF-8", "1,5"}, {"ps_AF.UTF-8", "1\u066B5"}};

static void assert_locale_holds(int index)
{
    char number[8];
    snprintf(number, sizeof number, "%.1f", 1.5);
    ck_assert_str_eq(number, locales[index].number);
}

static void enter_locale(int index)
{
    ck_assert_ptr_nonnull(setlocale(LC_ALL, locales[index].name));
    assert_locale_holds(index);
}

static const struct {
    const char *ptx;
    uint64_t bits;
} floats[] = {
    {"mov.f64 d, 1.5;", 0x3FF8000000000000},
    {"mov.f64 d, 0.1;", 0x3FB999999999999A},
    {"mov.f64 d, 00150.e-2;", 0x3FF8000000000000},
    {"mov.f64 d, .0025E+2 * 2.0;", 0x3FE0000000000000},
    {"mov.f64 d, 9007199254740993.0000000001;", 0x4340000000000001},
};

START_TEST(floats_have_their_values)
{
    enter_locale(_i);
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        ptxfe_module *module = parsed(floats[i].ptx);
        ptxfe_constant value;
        const ptxfe_node *instruction = ptxfe_first(ptxfe_module_root(module));
        ck_assert(ptxfe_evaluate(ptxfe_operand(instruction, "a"), &value));
        ck_assert_uint_eq(value.bits, floats[i].bits);
        ptxfe_module_free(module);
    }
}
END_TEST

/* A module's JSON, and then the PTX that this reads back as. */
static char *through_json(void)
{
    ptxfe_module *module = everything();
    ptxfe_module *copy = NULL;
    struct text text = {0};
    ck_assert_int_eq(ptxfe_write_json(ptxfe_module_root(module), 0, text_writer, &text), PTXFE_OK);
    ck_assert_int_eq(ptxfe_read_json(text.bytes, text.length, NULL, &copy), PTXFE_OK);
    ck_assert_int_eq(ptxfe_check(copy, NULL), PTXFE_OK);
    ck_assert_int_eq(ptxfe_print(ptxfe_module_root(copy), 0, text_writer, &text), PTXFE_OK);
    ptxfe_module_free(copy);
    ptxfe_module_free(module);
    return text.bytes;
}

START_TEST(json_is_written_and_read_alike)
{
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "C"));
    char *expected = through_json();
    enter_locale(_i);
    char *found = through_json();
    ck_assert(strcmp(found, expected) == 0);
    free(found);
    free(expected);
}
END_TEST

START_TEST(a_fraction_in_json_is_refused_and_the_locale_stays)
{
    const char json[] = "{\"kind\":\"module\",\"format_version\":1,\"directives\":"
                        "[{\"kind\":\"version\",\"value\":8.5}]}";
    ptxfe_module *module = NULL;
    enter_locale(_i);
    ck_assert_int_eq(ptxfe_read_json(json, strlen(json), NULL, &module), PTXFE_INVALID);
    ck_assert_ptr_nonnull(strstr(ptxfe_diagnostic_at(module, 0).message, "number as a string"));
    assert_locale_holds(_i);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    enum { SKIPPED = 77 };
    if (access("tests/locales/ps_AF.UTF-8", F_OK) == 0)
        setenv("LOCPATH", "tests/locales", 1);
    for (size_t i = 0; i < COUNT_OF(locales); i++) {
        /* musl takes any name, but its decimal point is always a dot. */
        if (setlocale(LC_ALL, locales[i].name) && *localeconv()->decimal_point != '.')
            continue;
        printf("SKIPPED: there is no locale %s; on Debian, install locales\n", locales[i].name);
        exit(SKIPPED);
    }
    TCase *tests = NULL;
    Suite *suite = suite_with_case("locale", &tests);
    tcase_add_loop_test(tests, floats_have_their_values, 0, COUNT_OF(locales));
    tcase_add_loop_test(tests, json_is_written_and_read_alike, 0, COUNT_OF(locales));
    tcase_add_loop_test(tests, a_fraction_in_json_is_refused_and_the_locale_stays, 0,
                        COUNT_OF(locales));
    return suite;
}
