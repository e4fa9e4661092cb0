/* What the golden files cannot hold: long output, C++ names, and a writer that refuses. */
#include "tests/analysis/kit.h"
#include "views/mangled_size.h"

#include <dlfcn.h>
#include <jansson.h>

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
    if (dlopen("libstdc++.so.6", RTLD_LAZY) || dlopen("libc++abi.dylib", RTLD_LAZY))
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

/* Each template takes the one before it twice, so the plain name has 2^depth parts. */
static void add_doubling_types(struct text *text)
{
    add(text, "_Z1f1AIiiE");
    for (int depth = 0; depth < 34; depth++) {
        char previous = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[depth];
        add(text, "S_IS%c_S%c_E", previous, previous);
    }
}

/* The same with no substitution: each local type's function names its template parameter twice. */
static void add_doubling_parameters(struct text *text)
{
    add(text, "_Z1f");
    for (int depth = 0; depth < 40; depth++)
        add(text, "Z1gI");
    add(text, "i");
    for (int depth = 0; depth < 40; depth++)
        add(text, "EvT_T_E1x");
}

static void add_nested_expansions(struct text *text)
{
    add(text, "_Z1fIJiiiiiiiiEEv");
    for (int depth = 0; depth < 20; depth++)
        add(text, "Dp1AIT_");
    for (int depth = 0; depth < 20; depth++)
        add(text, "E");
}

static void (*const explosive_names[])(struct text *) = {
    add_doubling_types, add_doubling_parameters, add_nested_expansions};

/* Frees the source. */
static struct text view_of(int view, struct text source)
{
    ptxfe_module *module = checked(source.bytes);
    struct text text = {0};
    ASSERT_OK(write_view(view, module, text_writer, &text));
    ptxfe_module_free(module);
    free(source.bytes);
    return text;
}

START_TEST(a_name_that_would_explode_stays_mangled)
{
    struct text source = {0};
    add(&source, HEADER ".entry ");
    explosive_names[_i / 3](&source);
    add(&source, "() { ret; }");
    struct text text = view_of(_i % 3, source);
    ck_assert_uint_eq(occurrences(text.bytes, "_Z1f"), 1);
    ck_assert_uint_lt(text.length, 3000);
    free(text.bytes);
}
END_TEST

/* As compilers write them, with each kind of part that a substitution can refer to. */
static const char *const ordinary_names[] = {
    "_ZL4stepPKfPA4_fRVi",
    "_ZN2ns3BoxIdLi3EEC1ERKS1_",
    "_ZNK2ns3BoxIdLi3EEcvPS1_Ev",
    "_Z3runIZ4mainEUlifE0_JifEEvT_DpT0_",
    "_ZZ2goIfEvRT_ENKUlS0_E_clES0_",
    "_Z4pickIiENSt9enable_ifIXsrSt7is_sameIT_iE5valueES2_E4typeES2_",
    "_Z4pickIiENSt9enable_ifIXsr3std7is_sameIT_iEE5valueES1_E4typeES1_",
    "_Z3sumIfEDTplfp_clL_Z3onevEEET_",
    "_Z4callPFviEM3BoxKFivES1_",
    "_ZThn8_N3Box4nameB5cxx11Ev",
};

START_TEST(an_ordinary_name_is_within_the_bound)
{
    ck_assert(is_cheap_to_demangle(ordinary_names[_i]));
}
END_TEST

START_TEST(a_variable_counts_once_however_often_it_is_declared)
{
    struct text source = {0};
    add(&source, HEADER ".extern .global .b32 g[256];\n.visible .global .b32 g[256];\n"
                        ".visible .const .b8 c[10];\n.extern .const .b8 c[];\n"
                        ".extern .shared .b8 s[];\n.visible .shared .b8 s[48];\n"
                        ".extern .shared .b8 s[48];\n"
                        ".extern .func e();\n.extern .func e();\n"
                        ".func f();\n.func f();\n.func f() { .reg .b32 a; mov.u32 a, s; }\n");
    struct text text = view_of(0, source);
    ck_assert_ptr_nonnull(
        strstr(text.bytes, " 1024 bytes global, 10 bytes const, 48 bytes shared\n"));
    ck_assert_uint_eq(occurrences(text.bytes, " 48 bytes shared\n"), 3);
    ck_assert_uint_eq(occurrences(text.bytes, " 1 function\n"), 1);
    ck_assert_uint_eq(occurrences(text.bytes, "func e\n"), 1);
    ck_assert_uint_eq(occurrences(text.bytes, "func f\n"), 1);
    free(text.bytes);
}
END_TEST

static const struct {
    size_t members, callers;
    bool is_listed_apart;
} tables[] = {{200, 17, true}, {200, 16, false}, {5, 200, false}};

START_TEST(a_long_table_with_many_callers_is_listed_once)
{
    size_t members = tables[_i / 2].members;
    size_t callers = tables[_i / 2].callers;
    struct text source = {0};
    add(&source, HEADER ".func direct() { ret; }\n");
    for (size_t i = 0; i < members; i++)
        add(&source, ".func member%zu() { ret; }\n", i);
    add(&source, ".global .u64 jumps[] = {member0");
    for (size_t i = 0; i < members; i++)
        add(&source, ", member%zu", i);
    add(&source, "};\n");
    for (size_t i = 0; i < callers; i++)
        add(&source,
            ".entry k%zu() { .reg .b64 w; call w, jumps; call direct; { call w, jumps; } }", i);
    struct text text = view_of(_i % 2, source);
    bool is_apart = tables[_i / 2].is_listed_apart;
    ck_assert_uint_eq(occurrences(text.bytes, "member0"), 1 + (is_apart ? 1 : callers));
    ck_assert_uint_eq(occurrences(text.bytes, "jumps"), is_apart ? callers + 1 : 0);
    ck_assert_uint_eq(occurrences(text.bytes, "direct"), 1 + callers);
    json_t *document = _i % 2 ? json_loads(text.bytes, 0, NULL) : NULL;
    json_t *listed = json_array_get(json_object_get(document, "call_tables"), 0);
    ck_assert_uint_eq(json_array_size(json_object_get(listed, "callees")),
                      _i % 2 && is_apart ? members : 0);
    json_decref(document);
    free(text.bytes);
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
    tcase_add_loop_test(tests, a_name_that_would_explode_stays_mangled, 0, 3 * 3);
    tcase_add_loop_test(tests, an_ordinary_name_is_within_the_bound, 0,
                        sizeof ordinary_names / sizeof *ordinary_names);
    tcase_add_test(tests, a_variable_counts_once_however_often_it_is_declared);
    tcase_add_loop_test(tests, a_long_table_with_many_callers_is_listed_once, 0, 3 * 2);
    tcase_add_test(tests, a_long_block_goes_on_in_other_boxes);
    tcase_add_loop_test(tests, a_refused_write_ends_the_output, 0, 3);
    return suite;
}
