/* The totals in the summary. */
#include "support/arena.h"
#include "tests/harness.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#define HEADER ".version 8.0\n.target sm_80\n.address_size 64\n"

static json_t *summary_of(const char *source)
{
    ptxfe_module *module = parsed(source);
    ptxfe_requirements needs;
    struct text text = {0};
    ck_assert_int_le(ptxfe_check_requirements(module, NULL, &needs), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_write_summary(module, &needs, true, text_writer, &text), PTXFE_OK);
    json_t *summary = json_loads(text.bytes, 0, NULL);
    ck_assert_ptr_nonnull(summary);
    free(text.bytes);
    ptxfe_module_free(module);
    return summary;
}

static json_t *member_of(const json_t *summary, size_t function, const char *name)
{
    const json_t *object = json_array_get(json_object_get(summary, "functions"), function);
    json_t *member = json_object_get(object, name);
    return member ? member : json_object_get(json_object_get(object, "total"), name);
}

static json_int_t total_of(const json_t *summary, size_t function, const char *name)
{
    return json_integer_value(json_object_get(member_of(summary, function, "total"), name));
}

#define LEAF ".func leaf() { .reg .f64 d; .reg .b32 r; .local .align 4 .b8 l[256]; "

/* Each asks about the first function. */
static const char *const cases[][3] = {
    {".func leaf(); .entry k() { call leaf; call leaf; }" LEAF
     "cvt.rn.f64.s32 d, r; add.f64 d, d, d; st.local.f64 [l], d; }",
     "types", "{\"f64\":3,\"s32\":1}"},
    {".entry k(.param .u64 p) { .reg .b64 a; .reg .b32 r; ld.param.u64 a, [p]; ld.u32 r, [a]; "
     "cp.async.ca.shared.global [r], [a], 4; cvta.to.global.u64 a, a; }",
     "spaces", "{\"generic\":1,\"global\":1,\"param\":1,\"shared\":1}"},
    {".entry k() { .reg .f64 d; mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {d,d}, {d}, {d}, "
     "{d,d}; }",
     "tensor", "1"},
    {".func leaf(); .entry k() { call leaf; }" LEAF "redux.sync.add.u32 r, r, -1; }", "needs",
     "{\"version\":\"7.0\",\"target\":\"sm_80\"}"},
    {".func leaf(); .entry k() { call leaf; }" LEAF "}", "open", "[]"},
    {".func leaf(); .entry k() { call leaf; }" LEAF "call leaf; }", "open", "[\"recursion\"]"},
    {".entry k() { .reg .b64 a; p: .callprototype _ (); call a, p; }", "open",
     "[\"indirect_call\"]"},
    {".entry k() { .extern .func g(); call g; }", "open", "[\"external_call\"]"},
    {".extern .func g();", "total", "null"},
    {".func leaf(); .entry k() { .reg .b64 a; t: .calltargets leaf; call a, t; }" LEAF "ret; }",
     "open", "[]"},
    {".func other();" LEAF "neg.f64 d, d; } .alias other, leaf;", "types", "{\"f64\":1}"},
};

START_TEST(a_total_takes_in_the_callees)
{
    char source[1000];
    snprintf(source, sizeof source, HEADER "%s", cases[_i][0]);
    json_t *summary = summary_of(source);
    assert_same_texts(
        json_dumps(member_of(summary, 0, cases[_i][1]), JSON_COMPACT | JSON_ENCODE_ANY),
        strdup(cases[_i][2]));
    json_decref(summary);
}
END_TEST

/* For kernels that use these variables, ptxas 13.2 reports the same. */
START_TEST(memory_is_laid_out_as_by_ptxas)
{
    json_t *summary = summary_of(
        HEADER ".func leaf() { .local .align 16 .b8 l[256]; .shared .align 8 .b8 s[40]; }"
               ".func small() { .local .b8 l[13]; .shared .align 2 .b8 s[14]; }"
               ".func mid() { .local .align 4 .b8 l[36]; .shared .b8 s[3]; call leaf; }"
               ".visible .entry one() { .local .b8 l[5]; }"
               ".visible .entry deep() { .local .align 8 .b8 l[40]; .shared .b8 s[5]; call mid; "
               "call small; call leaf; }");
    ck_assert_int_eq(total_of(summary, 3, "local_bytes"), 8);
    ck_assert_int_eq(total_of(summary, 4, "local_bytes"), 336);
    ck_assert_int_eq(total_of(summary, 4, "shared_bytes"), 65);
    json_decref(summary);
}
END_TEST

enum { FUNCTIONS = 12 };

/* Bit N of `reach[f]`: f calls N, directly or not. */
static void close_over_calls(unsigned reach[FUNCTIONS])
{
    for (unsigned via = 0; via < FUNCTIONS; via++)
        for (unsigned f = 0; f < FUNCTIONS; f++)
            reach[f] |= reach[f] >> via & 1 ? reach[via] : 0;
}

/* Function N has 2^N bytes of shared memory, so a total shows just which ones it took in. */
START_TEST(each_function_that_is_reached_counts_once)
{
    uint64_t random = (uint64_t)_i + 1;
    unsigned reach[FUNCTIONS] = {0};
    char source[8000] = HEADER;
    char *end = source + strlen(source);
    for (unsigned f = 0; f < FUNCTIONS; f++)
        end += sprintf(end, ".func f%u();", f);
    for (unsigned f = 0; f < FUNCTIONS; f++) {
        end += sprintf(end, ".func f%u() { .shared .b8 s[%u];", f, 1U << f);
        for (unsigned calls = random_below(&random, 3); calls; calls--) {
            unsigned callee = random_below(&random, FUNCTIONS);
            reach[f] |= 1U << callee;
            end += sprintf(end, "call f%u;", callee);
        }
        end += sprintf(end, "}");
    }
    close_over_calls(reach);
    unsigned recursive = 0;
    for (unsigned f = 0; f < FUNCTIONS; f++)
        recursive |= reach[f] & 1U << f;
    json_t *summary = summary_of(source);
    for (unsigned f = 0; f < FUNCTIONS; f++) {
        ck_assert_int_eq(total_of(summary, f, "shared_bytes"), reach[f] | 1U << f);
        ck_assert_uint_eq(json_array_size(member_of(summary, f, "open")),
                          (reach[f] & recursive) != 0);
    }
    json_decref(summary);
}
END_TEST

START_TEST(a_long_chain_needs_no_deep_stack)
{
    enum { LENGTH = 5000 };
    struct text source = {0};
    for (unsigned f = 0; f < LENGTH; f++) {
        char line[100];
        snprintf(line, sizeof line, ".func f%u() { .local .b8 l[8]; call f%u; call f%u; }\n", f,
                 f + 1, f + 2);
        text_writer(&source, line, strlen(line));
    }
    json_t *summary = summary_of(source.bytes);
    ck_assert_int_eq(total_of(summary, 0, "local_bytes"), (json_int_t)8 * LENGTH);
    ck_assert_int_eq(total_of(summary, 0, "instructions"), (json_int_t)2 * LENGTH);
    json_decref(summary);
    free(source.bytes);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("totals", &tests);
    tcase_add_loop_test(tests, a_total_takes_in_the_callees, 0, COUNT_OF(cases));
    tcase_add_test(tests, memory_is_laid_out_as_by_ptxas);
    tcase_add_loop_test(tests, each_function_that_is_reached_counts_once, 0, 50);
    tcase_add_test(tests, a_long_chain_needs_no_deep_stack);
    return suite;
}
