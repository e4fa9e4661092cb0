/* What the golden files cannot hold: long output, C++ names, and a writer that refuses. */
#include "tests/analysis/kit.h"

#include <dlfcn.h>

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (size_t length = strlen(part); *text; text++)
        count += strncmp(text, part, length) == 0;
    return count;
}

static ptxfe_module *long_kernel(size_t instructions)
{
    struct text text = {0};
    add(&text, HEADER ".entry _Z3sumIfEvPT_() {\n.reg .b32 a;\n");
    for (size_t i = 0; i < instructions; i++)
        add(&text, "mov.b32 a, 1;\n");
    add(&text, "}\n");
    ptxfe_module *module = checked(text.bytes);
    free(text.bytes);
    return module;
}

static ptxfe_status write_view(int view, ptxfe_module *module, ptxfe_writer *writer, void *context)
{
    ptxfe_requirements needs;
    ASSERT_OK(ptxfe_check_requirements(module, NULL, &needs));
    return view == 2 ? ptxfe_write_cfg(module, writer, context)
                     : ptxfe_write_summary(module, &needs, view == 1, writer, context);
}

START_TEST(names_are_demangled_where_the_system_can)
{
    ptxfe_module *module = long_kernel(1);
    struct text text = {0};
    ASSERT_OK(write_view(_i, module, text_writer, &text));
    const char *plain = _i == 2 ? "void sum&lt;float&gt;(float*)" : "void sum<float>(float*)";
    ck_assert_uint_eq(occurrences(text.bytes, "_Z3sumIfEvPT_"), 1);
    if (dlopen("libstdc++.so.6", RTLD_LAZY))
        ck_assert_uint_eq(occurrences(text.bytes, plain), 1);
    free(text.bytes);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(a_long_block_goes_on_in_other_boxes)
{
    ptxfe_module *module = long_kernel(4500);
    struct text text = {0};
    ASSERT_OK(ptxfe_write_cfg(module, text_writer, &text));
    ck_assert_uint_eq(occurrences(text.bytes, "mov.b32 a, 1;"), 4500);
    ck_assert_uint_eq(occurrences(text.bytes, "f0_b0 -> f0_b0_1 "), 1);
    ck_assert_uint_eq(occurrences(text.bytes, "f0_b0_1 -> f0_b0_2 "), 1);
    ck_assert_uint_eq(occurrences(text.bytes, "f0_b0_2 -> f0_b1;"), 1);
    free(text.bytes);
    ptxfe_module_free(module);
}
END_TEST

static bool refuse(void *calls, const char *bytes, size_t length)
{
    (void)bytes;
    (void)length;
    ++*(int *)calls;
    return false;
}

START_TEST(a_refused_write_ends_the_output)
{
    ptxfe_module *module = long_kernel(4500);
    int calls = 0;
    ck_assert_int_eq(write_view(_i, module, refuse, &calls), PTXFE_IO_ERROR);
    ck_assert_int_eq(calls, 1);
    ptxfe_module_free(module);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_case("views", &tests);
    tcase_add_loop_test(tests, names_are_demangled_where_the_system_can, 0, 3);
    tcase_add_test(tests, a_long_block_goes_on_in_other_boxes);
    tcase_add_loop_test(tests, a_refused_write_ends_the_output, 0, 3);
    return suite;
}
