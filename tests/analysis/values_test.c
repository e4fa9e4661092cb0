/* What the analyses of values find in particular code. The random tests show that their claims are
 * true; these show that they make the claims that users need. */
#include "tests/analysis/kit.h"

#define VARIABLES ".shared .align 16 .b8 tile[256]; .global .u32 table[8]; .reg .b32 outer;\n"
#define REGISTERS                                                                                  \
    ".reg .b32 t, n, a, b, c; .reg .b64 w, x, y; .reg .pred p, q; .reg .v2 .b32 v;\n"              \
    ".local .align 8 .b8 frame[32];\n"

/* In a body, t is the thread's index, n and w are arguments, p varies and q does not. */
static struct subject kernel_with(const char *body)
{
    struct text text = {0};
    add(&text, HEADER VARIABLES ".func (.reg .b32 r) g();\n"
                                ".entry f(.param .u64 data, .param .u32 size, .param .u64 other,\n"
                                "         .param .u64 .ptr .global .align 8 typed) {\n" REGISTERS);
    add(&text,
        "mov.u32 t, %%tid.x; ld.param.u32 n, [size]; ld.param.u64 w, [data];\n"
        "setp.lt.u32 p, t, 5; setp.lt.u32 q, n, 5;\n%s }\n",
        body);
    struct subject subject = analyse(text.bytes, false);
    free(text.bytes);
    return subject;
}

static ptxfe_node *last_instruction(const struct subject *subject)
{
    return ptxfe_last(ptxfe_child(ptxfe_find_function(subject->module, "f"), PTXFE_FIELD_BODY));
}

/* ---- Origins ---- */

static void describe_origin(struct text *text, const ptxfe_origin *origin)
{
    if (origin->space)
        add(text, "%s%s ", origin->is_generic ? "generic " : "", ptxfe_space_name(origin->space));
    if (origin->base)
        add(text, "%s%s", origin->base == PTXFE_BASE_ADDRESS ? "&" : "",
            register_name(origin->symbol));
    if (origin->base)
        add(text, origin->has_offset ? "%+d " : "+? ", (int)origin->offset);
    if (origin->is_constant)
        add(text, "= %lld", (long long)origin->bits);
    else
        add(text, "%llu mod %llu", (unsigned long long)origin->bits, 1ULL << origin->known_bits);
}

/* Of the last instruction's second operand. */
static const struct {
    const char *body, *expected;
} origins[] = {
    {"ld.shared.u32 a, [tile+97];", "shared &tile+97 1 mod 16"},
    {"ld.global.u32 a, table[3];", "global &table+12 0 mod 4"},
    {"mov.u32 a, tile; add.u32 a, a, 6; ld.shared.u32 a, [a+-8];", "shared &tile-2 14 mod 16"},
    {"mov.u32 a, tile; add.u32 a, n, a; ld.shared.u32 a, [a+1];", "shared &tile+? 0 mod 1"},
    {"mov.u32 a, tile; mad.lo.u32 a, t, 8, a; ld.shared.u32 a, [a+4];", "shared &tile+? 4 mod 8"},
    {"mov.u32 a, tile; cvt.u64.u32 x, a; cvta.shared.u64 x, x; ld.u32 a, [x+4];",
     "generic shared &tile+4 4 mod 16"},
    {"cvta.shared.u64 x, tile; cvta.to.shared.u64 x, x; ld.u32 a, [x];", "shared &tile+0 0 mod 16"},
    {"cvta.shared.u64 x, tile; cvta.to.global.u64 x, x; ld.u32 a, [x];", "global 0 mod 16"},
    {"mov.u64 x, frame; or.b64 x, x, 4; ld.local.u32 a, [x];", "local &frame+4 4 mod 8"},
    {"mov.u64 x, frame+13; and.b64 x, x, -4; ld.local.u32 a, [x];", "local &frame+12 4 mod 8"},
    {"cvta.to.global.u64 x, w; mul.wide.u32 y, t, 4; add.s64 x, y, x; ld.global.u32 a, [x];",
     "global data+? 0 mod 1"},
    {"ld.param.u64 x, [typed]; ld.global.u32 a, [x+4];", "global typed+4 4 mod 8"},
    {"ld.param.u64 x, [size];", "param::entry &size+0 0 mod 4"},
    /* Either parameter may be the pointer; and a difference of addresses is none. */
    {"ld.param.u64 x, [other]; add.s64 x, x, w; ld.u32 a, [x];", "0 mod 1"},
    {"cvta.shared.u64 x, tile; sub.s64 x, x, w; ld.u32 a, [x];", "0 mod 1"},
    {"mov.u32 a, tile+2; L: add.u32 a, a, 8; @p bra L; ld.shared.u32 a, [a];",
     "shared &tile+? 2 mod 8"},
    {"mov.u32 a, tile; mov.u32 b, tile+4; selp.b32 a, a, b, p; mov.b32 a, a;",
     "shared &tile+? 0 mod 4"},
    {"mov.u64 x, tile; @p mov.u64 x, frame; mov.b64 x, x;", "0 mod 8"},
    {"@p mov.u32 a, tile; mov.b32 a, a;", "0 mod 1"},
    {"mov.u32 a, 1; shl.b32 a, a, 5; sub.s32 a, a, 32; mov.b32 a, a;", "= 0"},
    {"mov.s32 a, -3; mul.wide.s32 x, a, 4; mov.b64 x, x;", "= -12"},
    {"mov.b32 v.x, 4; mov.b32 a, v.x;", "0 mod 1"},
    {"mov.u32 a, 4; mystery a; mov.b32 a, a;", "0 mod 1"},
    {"mov.u32 outer, 4; mov.b32 a, outer;", "0 mod 1"},
    {"mov.u32 a, 0x3F80; cvt.rzi.s32.bf16 a, a; mov.b32 a, a;", "0 mod 1"},
};

START_TEST(origin_of_an_operand)
{
    struct subject subject = kernel_with(origins[_i].body);
    ptxfe_origin origin;
    ASSERT_OK(ptxfe_flow_operand_origin(subject.flow,
                                        ptxfe_operand_at(last_instruction(&subject), 1), &origin));
    struct text text = {0};
    describe_origin(&text, &origin);
    assert_text(&text, origins[_i].expected);
    ck_assert_int_eq(origin.source != NULL, origin.base || origin.space);
    subject_free(&subject);
}
END_TEST

/* ---- Uniformity ---- */

#define COUNT_TO(limit) "mov.u32 a, 0; L: add.u32 a, a, 1; setp.lt.u32 q, a, " limit "; @q bra L;"

/* Of `a` after the body, and of whether that place is reached. */
static const struct {
    const char *body;
    ptxfe_uniformity value, block;
} uniformities[] = {
#define V PTXFE_VARYING
#define W PTXFE_WARP_UNIFORM
#define B PTXFE_BLOCK_UNIFORM
    {"mov.u32 a, %ctaid.x; add.u32 a, a, n;", B, B},
    {"mov.u32 a, %laneid;", V, B},
    {"mov.u32 a, %warpid;", W, B},
    {"mov.u32 a, outer;", V, B},
    {"", V, B},
    {"mov.u32 a, 1; @q mov.u32 a, 2;", B, B},
    {"mov.u32 a, 1; @p mov.u32 a, 2;", V, B},
    {"add.cc.u32 b, t, 1; addc.u32 a, 0, 0;", V, B},
    {"ld.global.u32 a, [w];", B, B},
    {"ld.u32 a, [w+4];", B, B},
    {"ld.global.u64 x, [w]; ld.u32 a, [x];", V, B},
    {"ld.volatile.global.u32 a, [w];", V, B},
    {"ld.local.u32 a, [frame];", V, B},
    {"atom.global.add.u32 a, [w], 1;", V, B},
    {"call (a), g;", V, B},
    {"vote.sync.ballot.b32 a, p, -1;", W, B},
    {"vote.sync.ballot.b32 a, q, t;", V, B},
    {"redux.sync.add.u32 a, t, -1;", W, B},
    {"bar.red.popc.u32 a, 0, p;", B, B},
    {"shfl.sync.idx.b32 a, t, 0, 31, -1;", W, B},
    {"shfl.sync.idx.b32 a, t, 0, 0x101F, -1;", V, B},
    {"shfl.sync.down.b32 a, t, 1, 31, -1;", V, B},
    {"mov.u32 a, 1; @p bra J; mov.u32 a, 2; J:", V, B},
    {"mov.u32 a, 1; @q bra J; mov.u32 a, 2; J:", B, B},
    {"mov.u32 a, 1; @q bra J; @p bra I; mov.u32 b, 0; I: mov.u32 a, 2; J:", B, B},
    {"mov.u32 a, 1; @q bra J; @p ret; mov.u32 a, 2; J:", B, V},
    {"mov.u32 a, %warpid; setp.eq.u32 q, a, 0; @q exit; mov.u32 a, 1;", B, W},
    {"T: .branchtargets X, Y; mov.u32 a, 1; @p bra K; brx.idx n, T; K: brx.idx a, T;"
     "X: mov.u32 a, 2; Y:",
     V, B},
    {"L: not.pred q, q; @p bra L; @q bra M; @q ret; bra L; M: mov.u32 a, 1;", B, V},
    {"mov.u32 a, 1; bra J; @p ret; J:", B, B},
    {COUNT_TO("n"), B, B},
    {COUNT_TO("t"), V, B},
    {COUNT_TO("t") "mov.u32 a, n;", B, B},
    {"mov.u32 a, 0; L: @p bra J; mov.u32 b, 1; J: add.u32 a, a, 1; @q bra L;", B, B},
    {"mov.u32 a, 0; L: @p bra J; @q bra E; J: add.u32 a, a, 1; bra L; E:", V, B},
    {"mov.u32 a, 0; @q bra J; L: add.u32 a, a, 1; J: @q bra L;", B, B},
    {"mov.u32 a, 0; @p bra J; L: add.u32 a, a, 1; J: @q bra L;", V, B},
};

START_TEST(uniformity_of_an_operand)
{
    struct text body = {0};
    add(&body, "%s mov.b32 c, a;", uniformities[_i].body);
    struct subject subject = kernel_with(body.bytes);
    ptxfe_uniformity level;
    ASSERT_OK(ptxfe_flow_operand_uniformity(
        subject.flow, ptxfe_operand_at(last_instruction(&subject), 1), &level));
    ck_assert_int_eq(level, uniformities[_i].value);
    ASSERT_OK(ptxfe_flow_block_uniformity(subject.flow, subject.block_count - 2, &level));
    ck_assert_int_eq(level, uniformities[_i].block);
    subject_free(&subject);
    free(body.bytes);
}
END_TEST

START_TEST(a_counter_is_uniform_inside_a_divergent_loop)
{
    struct subject subject = kernel_with(COUNT_TO("t"));
    const uint32_t *phis;
    size_t count;
    ptxfe_uniformity level;
    ASSERT_OK(ptxfe_flow_phis(subject.flow, 1, &phis, &count));
    ck_assert_uint_eq(count, 1);
    ASSERT_OK(ptxfe_flow_value_uniformity(subject.flow, phis[0], &level));
    ck_assert_int_eq(level, PTXFE_BLOCK_UNIFORM);
    ASSERT_OK(ptxfe_flow_branch_uniformity(subject.flow, 1, &level));
    ck_assert_int_eq(level, PTXFE_VARYING);
    subject_free(&subject);
}
END_TEST

/* ---- Values ---- */

/* Each value as its register, its kind, its inputs in brackets, and how many uses it has. */
static const struct {
    const char *function, *expected;
} chains[] = {
    {".func (.reg .b32 r) f(.reg .b32 a) { add.cc.u32 r, a, a; addc.u32 r, r, 0; }",
     "r write 1, CC write 1, r write 1, a parameter 2, "},
    {".func (.reg .b32 r) f(.reg .pred p) { @p ret; mov.b32 r, 1; ret; }",
     "r write 1, p parameter 1, r unwritten 1, "},
    {".func f() { .reg .v2 .b32 v; mov.b32 v.x, 1; mov.b32 v.y, v.x; }",
     "v write [2] 2, v write [0] 0, v unwritten 1, "},
    {".func f(.reg .b32 a) { L: add.u32 a, a, 1; bra L; }",
     "a write 1, a phi [2] [0] 1, a parameter 1, "},
    {".func f(.reg .pred p) { .reg .b32 a; mov.b32 a, 0; @p bra L; mov.b32 a, 1; L: ret; }",
     "a write 0, a write 0, p parameter 1, "},
};

START_TEST(chains_of_values)
{
    static const char *const kinds[] = {"write", "phi", "parameter", "unwritten"};
    struct text source = {0};
    struct text text = {0};
    add(&source, HEADER "%s", chains[_i].function);
    struct subject subject = analyse(source.bytes, false);
    ptxfe_value value;
    for (size_t i = 0; ptxfe_flow_value(subject.flow, i, &value) == PTXFE_OK; i++) {
        const ptxfe_value_use *uses;
        size_t count;
        add(&text, "%s %s", register_name(value.symbol), kinds[value.kind]);
        ASSERT_OK(ptxfe_flow_value_inputs(subject.flow, i, &uses, &count));
        for (size_t j = 0; j < count; j++)
            add(&text, " [%zu]", uses[j].value);
        ASSERT_OK(ptxfe_flow_value_uses(subject.flow, i, &uses, &count));
        add(&text, " %zu, ", count);
    }
    assert_text(&text, chains[_i].expected);
    subject_free(&subject);
    free(source.bytes);
}
END_TEST

START_TEST(refusals)
{
    struct subject subject = kernel_with("bra nowhere;");
    size_t number;
    ck_assert_int_eq(ptxfe_flow_value_count(subject.flow, &number), PTXFE_INVALID);
    subject_free(&subject);

    subject = kernel_with("ret;");
    ptxfe_node *function = ptxfe_find_function(subject.module, "f");
    ptxfe_loop loop;
    ck_assert_int_eq(ptxfe_flow_loop(subject.flow, 0, &loop), PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_flow_value_of(subject.flow, function, &number), PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_flow_value_of(subject.flow, NULL, &number), PTXFE_BAD_ARGUMENT);
    ASSERT_OK(ptxfe_remove(subject.module, last_instruction(&subject)));
    ck_assert_int_eq(ptxfe_flow_value_count(subject.flow, &number), PTXFE_STALE);
    subject_free(&subject);
}
END_TEST

/* Each of n registers has a phi with n inputs. Liveness and dead code do without them. */
START_TEST(too_many_phis)
{
    enum { CASES = 2500 };
    struct text text = {0};
    add(&text, HEADER ".entry f() { .reg .pred p; .reg .b64 w; .reg .b32 r<%d>;\n", CASES + 1);
    for (int i = 0; i <= CASES; i++)
        add(&text, "mov.b32 r%d, 1; @p bra done;\n", i);
    add(&text, "done:\n");
    for (int i = 0; i < CASES; i++)
        add(&text, "st.b32 [w], r%d;\n", i);
    add(&text, "}\n");
    struct subject subject = analyse(text.bytes, true);
    size_t count;
    ptxfe_node *const *dead;
    ck_assert_int_eq(ptxfe_flow_value_count(subject.flow, &count), PTXFE_TOO_LARGE);
    ASSERT_OK(ptxfe_flow_dead_instructions(subject.flow, &dead, &count));
    ck_assert_uint_eq(count, 1);
    ck_assert_ptr_eq(dead[0], block_at(&subject, CASES).instructions[0]);
    subject_free(&subject);
    free(text.bytes);
}
END_TEST

/* Each of n nested loops writes the register, and has all n ends in its frontier. */
START_TEST(one_large_frontier)
{
    enum { DEPTH = 4000 };
    struct text text = {0};
    add(&text, HEADER ".entry f() { .reg .pred p; .reg .b64 w; .reg .b32 r;\n");
    for (int i = 0; i < DEPTH; i++)
        add(&text, "@p bra end%d;\n", i);
    for (int i = 0; i < DEPTH; i++)
        add(&text, "loop%d: mov.b32 r, 1;\n", i);
    for (int i = 0; i < DEPTH; i++)
        add(&text, "@p bra end%d;\n", i);
    for (int i = DEPTH; i-- > 0;)
        add(&text, "@p bra loop%d;\n", i);
    add(&text, "ret;\n");
    for (int i = 0; i < DEPTH; i++)
        add(&text, "end%d: st.b32 [w], r; ret;\n", i);
    add(&text, "}\n");
    struct subject subject = analyse(text.bytes, true);
    for (size_t i = 0; i < DEPTH; i++) {
        const uint32_t *phis;
        size_t count;
        ASSERT_OK(ptxfe_flow_phis(subject.flow, subject.block_count - 2 - i, &phis, &count));
        ck_assert_uint_eq(count, 1);
    }
    subject_free(&subject);
    free(text.bytes);
}
END_TEST

/* At the header of loop i, the counters up to r(i) are live. */
START_TEST(liveness_in_deep_loops)
{
    enum { DEPTH = 300 };
    struct text text = {0};
    add(&text, HEADER ".entry f() { .reg .pred p; .reg .b32 r<%d>;\n", DEPTH);
    for (int i = 0; i < DEPTH; i++)
        add(&text, "mov.b32 r%d, 0; L%d: setp.lt.u32 p, r%d, 9; @p bra E%d;\n", i, i, i, i);
    for (int i = DEPTH; i-- > 0;)
        add(&text, "add.u32 r%d, r%d, 1; bra L%d; E%d:\n", i, i, i, i);
    add(&text, "}\n");
    struct subject subject = analyse(text.bytes, true);
    for (size_t i = 0; i < DEPTH; i++) {
        ptxfe_loop loop;
        const ptxfe_symbol *const *live;
        size_t count;
        ASSERT_OK(ptxfe_flow_loop(subject.flow, i, &loop));
        ck_assert_uint_eq(loop.depth, i + 1);
        ASSERT_OK(
            ptxfe_flow_live_registers(subject.flow, loop.header, PTXFE_BLOCK_START, &live, &count));
        ck_assert_uint_eq(count, i + 1);
    }
    subject_free(&subject);
    free(text.bytes);
}
END_TEST

#define ADD_ROWS(test, rows) tcase_add_loop_test(tests, test, 0, sizeof(rows) / sizeof *(rows))

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_case("values", &tests);
    ADD_ROWS(origin_of_an_operand, origins);
    ADD_ROWS(uniformity_of_an_operand, uniformities);
    ADD_ROWS(chains_of_values, chains);
    tcase_add_test(tests, a_counter_is_uniform_inside_a_divergent_loop);
    tcase_add_test(tests, refusals);
    tcase_add_test(tests, too_many_phis);
    tcase_add_test(tests, one_large_frontier);
    tcase_add_test(tests, liveness_in_deep_loops);
    return suite;
}
