/* Which fixes are offered, and that each makes its module valid. */
#include "tests/harness.h"

#include <stdlib.h>

#define HEADER ".version 8.7\n.target sm_90a\n.address_size 64\n"
#define KERNEL                                                                                     \
    HEADER ".entry k() { .reg .pred p; .reg .b16 h; .reg .b32 r, %r<6>, left, loft; .reg .b64 d; " \
           ".reg .f32 f, %f<4>; .reg .f64 fd; .shared .b64 bar;\n"
#define FLOATS "{%f0, %f1, %f2, %f3}"
#define MMA_OPERANDS FLOATS ", {%r0, %r1, %r2, %r3}, {%r4, %r5}, " FLOATS ";"

/* In a kernel, unless it starts with '^'. */
static const struct {
    const char *written, *meant[3];
} cases[] = {
    {"mov.f32 f, 0xff800000;", {"mov.f32 f, 0fFF800000;"}},
    {"mov.f64 fd, 0x7ff0000000000000;", {"mov.f64 fd, 0d7FF0000000000000;"}},
    {"mov.f64 fd, 0x3f800000;", {NULL}},
    {"mov.f32 f, 0x10;", {"mov.f32 f, 16.0;"}},
    {"mov.f32 f, -3;", {"mov.f32 f, -3.0;"}},
    {"mov.f32 f, 16777217;", {NULL}},
    {"add.s32 r, r, 2.0;", {"add.s32 r, r, 2;"}},
    {"add.s32 r, r, 2.5;", {NULL}},
    {"add.s32 r, r, 1e10;", {NULL}},
    {"mov.b32 r, 1.5;", {"mov.b32 r, 0f3FC00000;"}},
    {"^.global .f32 a[2] = {1.0, 0x7f800000};", {".global .f32 a[2] = {1.0, 0f7F800000};"}},
    {"mov.f32 f, 2f;", {"mov.f32 f, 2.0;"}},
    {"mov.u64 d, 0xfULL;", {"mov.u64 d, 0xfU;"}},
    {"mov.f32 f, -inf;", {"mov.f32 f, 0fFF800000;"}},
    {"mov.f64 fd, INFINITY;", {"mov.f64 fd, 0d7FF0000000000000;"}},

    {"setp.gte.u32 p, r, r;", {"setp.ge.u32 p, r, r;"}},
    {"@!p ld.gloabl.u32 r, [d];", {"@!p ld.global.u32 r, [d];"}},
    {"ld.gloabl.u32 f, [d];", {NULL}},
    {"ld.shared.f16 h, [r];", {"ld.shared.b16 h, [r];"}},
    {"mul.wide.u64 d, r, 4;", {"mul.wide.u32 d, r, 4;"}},
    {"mul.s32 r, r, r;", {"mul.lo.s32 r, r, r;", "mul.hi.s32 r, r, r;"}},
    {"mul.s32 d, r, r;", {"mul.wide.s32 d, r, r;"}},
    {"div.f32 f, f, f;", {NULL}},
    {"add.rn.s32 r, r, r;", {"add.s32 r, r, r;"}},
    {"cvt.rn.s32.f32 r, f;", {"cvt.rni.s32.f32 r, f;"}},
    {"cvt.satfinite.sat.f64.f64 fd, fd;", {"cvt.sat.f64.f64 fd, fd;"}},
    {"redux.and.b32 r, r, -1;", {"redux.sync.and.b32 r, r, -1;"}},
    {"mad .lo.s32 r, r, r, r;", {"mad.lo.s32 r, r, r, r;"}},
    {"mbarrier.arrive.shared.b64.expect_tx d, [bar], r;",
     {"mbarrier.arrive.expect_tx.shared.b64 d, [bar], r;"}},
    {"cp.reduce.async.bulk.global.shared::cta.bulk_group.max.f32 [d], [r], r;", {NULL}},
    {"return;", {"ret;"}},
    {"mma.sync.aligned.m16n8k16.row.col.f32.tf32.tf32.f32 " MMA_OPERANDS,
     {"mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 " MMA_OPERANDS}},
    {"mbarrier.wait.parity.shared.b64 p, [bar], r;",
     {"mbarrier.test_wait.parity.shared.b64 p, [bar], r;",
      "mbarrier.try_wait.parity.shared.b64 p, [bar], r;"}},

    {"st.global.f32 [d], " FLOATS ";", {"st.global.v4.f32 [d], " FLOATS ";"}},
    {"ld.global.v2.f32 " FLOATS ", [d];", {"ld.global.v4.f32 " FLOATS ", [d];"}},
    {"selp.f32 f, p, %f1, %f2;", {"selp.f32 f, %f1, %f2, p;"}},
    {"st.global.f32 f, [d];", {"st.global.f32 [d], f;"}},
    {"ld.global.u32 r, d;", {"ld.global.u32 r, [d];"}},

    {"mov.u32 r, tid.x;", {"mov.u32 r, %tid.x;"}},
    {"mov.u32 r, blockIdx.y;", {"mov.u32 r, %ctaid.y;"}},
    {"mov.u32 r, lift;", {"mov.u32 r, loft;", "mov.u32 r, left;"}},
    {"mov.u64 d, lift;", {NULL}},
    {"mov.u32 %%r1, %%tid.x;", {"mov.u32 %r1, %tid.x;"}},
    {"ld.shared:cta.u32 r, [r];", {"ld.shared::cta.u32 r, [r];"}},
    {"!@p ret;", {"@!p ret;"}},
    {"ret; # done", {"ret; // done"}},
    {"#define N 4", {NULL}},
    {"^extern .shared .b8 s[];", {".extern .shared .b8 s[];"}},
    {"^.global .u33 a;", {".global .u32 a;"}},
    {"^.const .b8 text_%d[4];", {NULL}},
    {"ld.global.u32 r, [d-4];", {"ld.global.u32 r, [d+-4];"}},
    {"add.s32 r, r 1;", {"add.s32 r, r, 1;"}},
    {"add.s32 r, r, 1", {"add.s32 r, r, 1;"}},
    {"ret;;", {"ret;"}},
    {"for (r = 0; r < 8; r++) {\n add.u32 r, r, 1;\n}", {NULL}},
    {"^.entry a { ret; } .entry b; .alias b, a;", {NULL}},
};

static ptxfe_module *checked(const char *text, const ptxfe_check_options *options)
{
    ptxfe_module *module = NULL;
    (void)ptxfe_parse(text, strlen(text), NULL, &module);
    (void)ptxfe_check(module, options);
    return module;
}

static ptxfe_fixes *fixes_of(const ptxfe_module *module)
{
    ptxfe_fixes *fixes = NULL;
    ck_assert_int_eq(ptxfe_find_fixes(module, &fixes), PTXFE_OK);
    return fixes;
}

enum { TEXT_SIZE = 1000 };

static void frame(char *text, const char *statement, bool is_in_kernel)
{
    (void)snprintf(text, TEXT_SIZE, is_in_kernel ? "%s%s\n}\n" : "%s%s\n",
                   is_in_kernel ? KERNEL : HEADER, statement);
}

START_TEST(a_slip_is_one_error_whose_fixes_give_what_was_meant)
{
    bool is_in_kernel = cases[_i].written[0] != '^';
    char text[TEXT_SIZE];
    frame(text, cases[_i].written + !is_in_kernel, is_in_kernel);
    ptxfe_module *module = checked(text, NULL);
    ck_assert_msg(ptxfe_error_count(module) == 1, "%s", cases[_i].written);
    ptxfe_fixes *fixes = fixes_of(module);
    ptxfe_module_free(module);

    size_t count = 0;
    for (const ptxfe_fix *fix; (fix = ptxfe_fix_at(fixes, 0, count)); count++) {
        char mended[TEXT_SIZE];
        char meant[TEXT_SIZE];
        (void)snprintf(mended, sizeof mended, "%.*s%s%s", (int)fix->span.start, text, fix->text,
                       text + fix->span.end);
        ck_assert_msg(cases[_i].meant[count], "%s: %s", cases[_i].written, fix->text);
        frame(meant, cases[_i].meant[count], is_in_kernel);
        ck_assert_str_eq(mended, meant);
        module = checked(mended, NULL);
        ck_assert_uint_eq(ptxfe_error_count(module), 0);
        ptxfe_module_free(module);
    }
    ck_assert_msg(!cases[_i].meant[count], "%s lacks a fix", cases[_i].written);
    ptxfe_fixes_free(fixes);
}
END_TEST

static size_t count_fixed(ptxfe_module *module)
{
    ptxfe_fixes *fixes = fixes_of(module);
    size_t count = 0;
    for (size_t i = 0; i < ptxfe_diagnostic_count(module); i++)
        count += ptxfe_fix_at(fixes, i, 0) != NULL;
    ptxfe_fixes_free(fixes);
    ptxfe_module_free(module);
    return count;
}

START_TEST(a_trial_has_the_options_of_the_check)
{
    const char *text = KERNEL "redux.sync.ad.u32 r, r, -1; }";
    ck_assert_uint_eq(count_fixed(checked(text, NULL)), 1);
    ck_assert_uint_eq(count_fixed(checked(text, &(ptxfe_check_options){.target = "sm_75"})), 0);
}
END_TEST

START_TEST(errors_of_one_statement_are_mended_together)
{
    ck_assert_uint_eq(count_fixed(checked(KERNEL "add.u32 r1, r2, r3; }", NULL)), 3);
    ck_assert_uint_eq(count_fixed(checked(KERNEL "add.u32 r1, nowhere, r3; }", NULL)), 0);
}
END_TEST

START_TEST(the_first_hundred_errors_get_fixes_among_other_code)
{
    struct text text = {0};
    const char *function = "{ add.u32 r, r, 1; // sound\n setp.gte.u32 p, r, r; nonsense; }\n";
    ck_assert(text_writer(&text, KERNEL, strlen(KERNEL)));
    for (int i = 0; i < 300; i++)
        ck_assert(text_writer(&text, function, strlen(function)));
    ck_assert(text_writer(&text, "} .entry j { ret; }", 19));
    ck_assert_uint_eq(count_fixed(checked(text.bytes, NULL)), 50);
    free(text.bytes);
}
END_TEST

START_TEST(an_edited_module_has_no_fixes)
{
    ptxfe_module *module = checked(KERNEL "mov.f32 f, 1; }", NULL);
    ck_assert_int_eq(
        ptxfe_append(module, ptxfe_module_root(module), ptxfe_fragment(module, ".global .u32 a;")),
        PTXFE_OK);
    ck_assert_int_eq(ptxfe_check(module, NULL), PTXFE_INVALID);
    ck_assert_uint_eq(count_fixed(module), 0);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("fixes", &tests);
    tcase_add_loop_test(tests, a_slip_is_one_error_whose_fixes_give_what_was_meant, 0,
                        sizeof cases / sizeof cases[0]);
    tcase_add_test(tests, a_trial_has_the_options_of_the_check);
    tcase_add_test(tests, errors_of_one_statement_are_mended_together);
    tcase_add_test(tests, the_first_hundred_errors_get_fixes_among_other_code);
    tcase_add_test(tests, an_edited_module_has_no_fixes);
    return suite;
}
