/* Registers, effects, blocks and dead code, on examples whose answers are plain to see. */
#include "tests/analysis/kit.h"

static struct subject with_body(const char *body, bool is_valid)
{
    struct text text = {0};
    add(&text,
        HEADER ".func (.reg .b32 y) g(.reg .b32 x) { mov.b32 y, x; ret; }\n"
               ".global .b32 table[4];\n.global .texref image;\n"
               ".func (.reg .b32 result) f() {\n"
               ".reg .pred p, q; .reg .b32 a, b, c, d, r<4>; .reg .b64 w, z; .reg .v2 .b32 v;\n"
               "%s\n}",
        body);
    struct subject subject = analyse(text.bytes, is_valid);
    free(text.bytes);
    return subject;
}

/* Each use is a name and then r for read, w for written and k for killed. */
static const struct {
    const char *instruction, *uses;
    unsigned effects;
} instructions[] = {
    {"add.s32 a, a, b;", "a:wk a:r b:r ", 0},
    {"@!p mov.b32 a, 1;", "p:r a:w ", 0},
    {"mov.b32 v.x, v.y;", "v:w v:r ", 0},
    {"mov.b64 {a, _}, w;", "a:wk w:r ", 0},
    {"setp.lt.and.s32 p|q, a, b, !q;", "p:wk q:wk a:r b:r q:r ", 0},
    {"ld.global.v2.b32 {a, b}, [w+8];", "a:wk b:wk w:r ", PTXFE_EFFECT_READS_MEMORY},
    {"ld.global.v2.b32 v, [table];", "v:wk ", PTXFE_EFFECT_READS_MEMORY},
    {"ld.global.b32 a, table[b+1];", "a:wk b:r ", PTXFE_EFFECT_READS_MEMORY},
    {"ld.volatile.b32 a, [w];", "a:wk w:r ", PTXFE_EFFECT_READS_MEMORY | PTXFE_EFFECT_VOLATILE},
    {"st.b32 [w], a;", "w:r a:r ", PTXFE_EFFECT_WRITES_MEMORY},
    {"tex.1d.v4.s32.s32 {r0, r1, r2, r3}|p, [image, {a}];", "r0:wk r1:wk r2:wk r3:wk p:wk a:r ",
     PTXFE_EFFECT_READS_MEMORY},
    {"mov.u32 a, %tid.x;", "a:wk ", 0},
    {"mov.u32 a, %clock;", "a:wk ", PTXFE_EFFECT_VOLATILE},
    {"add.cc.u32 a, b, 1;", "a:wk b:r CC:wk ", PTXFE_EFFECT_WRITES_CARRY},
    {"@p addc.cc.u32 a, b, 1;", "p:r a:w b:r CC:rw ",
     PTXFE_EFFECT_READS_CARRY | PTXFE_EFFECT_WRITES_CARRY},
    {"call (a), g, (b);", "a:wk b:r ",
     PTXFE_EFFECT_CALLS | PTXFE_EFFECT_READS_MEMORY | PTXFE_EFFECT_WRITES_MEMORY},
    {"wgmma.mma_async.sync.aligned.m64n8k16.f16.f16.f16 {a, b}, w, z, p, 1, 1, 0, 0;",
     "a:rwk b:rwk w:r z:r p:r ",
     PTXFE_EFFECT_READS_MEMORY | PTXFE_EFFECT_SYNCHRONIZES | PTXFE_EFFECT_ASYNCHRONOUS},
    {"ret;", "result:r ", PTXFE_EFFECT_RETURNS},
    {"exit;", "", PTXFE_EFFECT_EXITS},
    {"novel.b32 a, [w];", "a:rw w:r CC:rw result:r ", PTXFE_EFFECT_ALL},
    {"mov.b32 undeclared, a;", "a:r ", PTXFE_EFFECT_ALL},
};

START_TEST(uses_and_effects)
{
    struct subject subject =
        with_body(instructions[_i].instruction, instructions[_i].effects != PTXFE_EFFECT_ALL);
    const ptxfe_node *instruction = block_at(&subject, 0).instructions[0];
    const ptxfe_register_use *uses;
    size_t count;
    ASSERT_OK(ptxfe_flow_register_uses(subject.flow, instruction, &uses, &count));
    struct text text = {0};
    for (size_t i = 0; i < count; i++)
        add(&text, "%s:%s%s%s ", register_name(uses[i].symbol), uses[i].is_read ? "r" : "",
            uses[i].is_written ? "w" : "", uses[i].is_killed ? "k" : "");
    assert_text(&text, instructions[_i].uses);
    unsigned effects;
    ASSERT_OK(ptxfe_effects(subject.module, instruction, &effects));
    ck_assert_uint_eq(effects, instructions[_i].effects);
    subject_free(&subject);
}
END_TEST

/* Each block is its label, its number of instructions and its edges. */
static const struct {
    const char *body, *blocks;
} graphs[] = {
    {"", "(0 next1) (0) "},
    {"unused: mov.b32 a, 1; { mov.b32 b, 1; also: ret; }", "(3 ret1) (0) "},
    {"@p bra L; mov.b32 a, 1; L: ret;", "(1 bra2 next1) (1 next2) L(1 ret3) (0) "},
    {"@p ret; @q exit; @p trap; trap; ret;",
     "(1 ret5 next1) (1 exit5 next2) (1 trap5 next3) (1 trap5) (1 ret5) (0) "},
    {"L: M: @p bra M; @q bra L;", "L(1 bra0 next1) (1 bra0 next2) (0) "},
    {"bra L; L:", "(1 bra1) L(0 next2) (0) "},
    {"{ L: @p bra L; } { L: @q bra L; } { bra M; } M: ret;",
     "L(1 bra0 next1) L(1 bra1 next2) (1 bra3) M(1 ret4) (0) "},
    {"t: .branchtargets M, L<2>, M; @p brx.idx a, t; L0: exit; L1: trap; M: ret;",
     "(1 idx3/0 idx1/1 idx2/2 idx3/3 next1) L0(1 exit4) L1(1 trap4) M(1 ret4) (0) "},
    {"t: .branchtargets L, M; L: brx.idx a, t; M: @p brx.idx b, t;",
     "L(1 bra2) M(1 bra2 next3) t(0 idx0/0 idx1/1) (0) "},
    {"novel L; exit; L: ret;", "(1 bra2 next1) (1 exit3) L(1 ret3) (0) "},
};

START_TEST(blocks_and_edges)
{
    static const char *const kinds[] = {"next", "bra", "idx", "ret", "exit", "trap"};
    struct subject subject = with_body(graphs[_i].body, !strstr(graphs[_i].body, "novel"));
    struct text text = {0};
    for (size_t i = 0; i < subject.block_count; i++) {
        ptxfe_basic_block block = block_at(&subject, i);
        add(&text, "%s(%zu", block.label ? ptxfe_name(block.label) : "", block.instruction_count);
        for (size_t j = 0; j < block.successor_count; j++) {
            add(&text, " %s%u", kinds[block.successors[j].kind], block.successors[j].to);
            if (block.successors[j].kind == PTXFE_EDGE_INDEXED)
                add(&text, "/%u", block.successors[j].index);
        }
        add(&text, ") ");
    }
    assert_text(&text, graphs[_i].blocks);
    subject_free(&subject);
}
END_TEST

/* The dead instructions are those with the constant 7. */
static const char *const programs[] = {
    "mov.b32 a, 7; add.s32 b, a, 7; @p bra L; add.s32 c, b, 7; L: add.s32 d, c, 7;",
    "mov.b32 result, 7; mov.b32 result, 1; @p mov.b32 result, 2;",
    "@p bra L; mov.b32 result, 7; exit; L: mov.b32 result, 1; ret;",
    "mov.b32 a, 7; L: add.s32 a, a, 7; add.s32 b, b, 1; setp.lt.s32 p, b, 9; @p bra L;",
    "mov.b32 v.x, 1; mov.b32 v.y, 2; st.v2.b32 [w], v; mov.b32 v.x, 7;",
    "add.cc.u32 a, b, 7; add.cc.u32 a, b, 1; addc.u32 result, c, 0; addc.u32 d, c, 7;",
    "ld.b32 a, [w+7]; ld.volatile.b32 b, [w]; atom.add.u32 c, [w], 1; mov.u32 d, %clock;",
    "setp.eq.s32 p|q, a, 1; @q exit; setp.eq.s32 p|q, a, 7;",
    "mov.b32 a, 1; { .reg .b32 a; mov.b32 a, 7; } st.b32 [w], a;",
    "mov.b32 r01, 1; st.b32 [w], r1; mov.b32 r2, 7;",
    "mov.b32 b, 1; call (a), g, (b); mov.b32 b, 7;",
};

START_TEST(dead_code)
{
    struct subject subject = with_body(programs[_i], true);
    ptxfe_node *const *dead;
    size_t count;
    ASSERT_OK(ptxfe_flow_dead_instructions(subject.flow, &dead, &count));
    size_t planted = 0;
    for (const char *at = programs[_i]; *at; at++)
        planted += *at == '7';
    ck_assert_uint_eq(count, planted);
    for (size_t i = 0; i < count; i++) {
        char *text = ptxfe_to_string(dead[i], 0);
        ck_assert_msg(strchr(text, '7'), "'%s' is not dead", text);
        free(text);
    }
    subject_free(&subject);
}
END_TEST

START_TEST(a_register_of_the_module_is_never_dead)
{
    struct subject subject = analyse(
        ".version 2.0\n.target sm_20\n.reg .b32 shared;\n.func f() { mov.b32 shared, 1; ret; }",
        true);
    unsigned effects;
    ASSERT_OK(ptxfe_effects(subject.module, block_at(&subject, 0).instructions[0], &effects));
    ck_assert(!ptxfe_is_removable(effects));
    subject_free(&subject);
}
END_TEST

START_TEST(unknown_paths_give_no_liveness)
{
    struct subject subject =
        with_body(_i ? "mov.b32 a, 1; bra nowhere;" : "mov.b32 a, 1; st.b32 [w, a;", false);
    ptxfe_node *const *dead;
    size_t count;
    bool is_live;
    ck_assert_int_eq(ptxfe_flow_dead_instructions(subject.flow, &dead, &count), PTXFE_INVALID);
    ck_assert_int_eq(ptxfe_flow_is_live(subject.flow, 0, PTXFE_BLOCK_END, NULL, &is_live),
                     PTXFE_INVALID);
    subject_free(&subject);
}
END_TEST

START_TEST(a_second_check_leaves_a_flow_usable)
{
    struct subject subject = with_body("st.b32 [w], a;", true);
    bool is_live;
    ASSERT_OK(ptxfe_flow_is_live(subject.flow, 0, PTXFE_BLOCK_START, NULL, &is_live));
    ASSERT_OK(ptxfe_check(subject.module, NULL));
    ptxfe_symbol *a;
    const ptxfe_node *store = block_at(&subject, 0).instructions[0];
    ASSERT_OK(ptxfe_resolve(subject.module, ptxfe_child_at(store, PTXFE_FIELD_OPERANDS, 1), &a));
    ASSERT_OK(ptxfe_flow_is_live(subject.flow, 0, PTXFE_BLOCK_START, a, &is_live));
    ck_assert(is_live);
    subject_free(&subject);
}
END_TEST

#define ASSERT_STALE(call) ck_assert_int_eq(call, PTXFE_STALE)

static void assert_flow_is_stale(ptxfe_flow *flow, const ptxfe_node *instruction)
{
    ptxfe_basic_block block;
    const ptxfe_register_use *uses;
    const ptxfe_symbol *const *symbols;
    ptxfe_node *const *dead;
    size_t number;
    bool answer;
    ASSERT_STALE(ptxfe_flow_block_count(flow, &number));
    ASSERT_STALE(ptxfe_flow_block(flow, 0, &block));
    ASSERT_STALE(ptxfe_flow_dominator(flow, PTXFE_DOMINATORS, 0, &number));
    ASSERT_STALE(ptxfe_flow_dominates(flow, PTXFE_POST_DOMINATORS, 0, 0, &answer));
    ASSERT_STALE(ptxfe_flow_register_uses(flow, instruction, &uses, &number));
    ASSERT_STALE(ptxfe_flow_is_live(flow, 0, PTXFE_BLOCK_END, NULL, &answer));
    ASSERT_STALE(ptxfe_flow_live_registers(flow, 0, PTXFE_BLOCK_END, &symbols, &number));
    ASSERT_STALE(ptxfe_flow_dead_instructions(flow, &dead, &number));
}

static void assert_module_answers(ptxfe_module *module)
{
    ptxfe_node *function = ptxfe_find_function(module, "f");
    ptxfe_flow *flow;
    ptxfe_call_graph *graph;
    unsigned effects;
    size_t count;
    ASSERT_OK(ptxfe_flow_new(module, function, &flow));
    ASSERT_OK(ptxfe_call_graph_new(module, &graph));
    ASSERT_OK(ptxfe_effects(module, ptxfe_last(function), &effects));
    ASSERT_OK(ptxfe_parameter_layouts(module, function, NULL, 0, &count));
    ptxfe_flow_free(flow);
    ptxfe_call_graph_free(graph);
}

START_TEST(analyses_need_no_check)
{
    ptxfe_module *module = parsed(HEADER ".func f() { ret; }");
    assert_module_answers(module);
    ptxfe_module_free(module);
}
END_TEST

START_TEST(an_edit_makes_earlier_analyses_stale)
{
    struct subject subject = with_body("mov.b32 a, 1; ret;", true);
    ptxfe_basic_block block = block_at(&subject, 0);
    ptxfe_call_graph *graph;
    ASSERT_OK(ptxfe_call_graph_new(subject.module, &graph));
    ASSERT_OK(ptxfe_remove(subject.module, block.instructions[0]));
    assert_module_answers(subject.module);
    assert_flow_is_stale(subject.flow, block.instructions[1]);

    ASSERT_OK(ptxfe_check(subject.module, NULL));
    assert_flow_is_stale(subject.flow, block.instructions[1]);
    size_t count;
    ptxfe_call_graph_entry entry;
    ASSERT_STALE(ptxfe_call_graph_count(graph, &count));
    ASSERT_STALE(ptxfe_call_graph_at(graph, 0, &entry));
    ptxfe_call_graph_free(graph);
    subject_free(&subject);
}
END_TEST

START_TEST(bad_arguments)
{
    struct subject subject = analyse(HEADER ".extern .func g();\n.func f() { ret; }", true);
    ptxfe_flow *flow;
    ptxfe_basic_block block;
    size_t dominator;
    ck_assert_int_eq(ptxfe_flow_new(subject.module, NULL, &flow), PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(
        ptxfe_flow_new(subject.module, ptxfe_find_function(subject.module, "g"), &flow),
        PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_flow_block(subject.flow, 2, &block), PTXFE_BAD_ARGUMENT);
    ck_assert_int_eq(ptxfe_flow_dominator(subject.flow, PTXFE_DOMINATORS, 2, &dominator),
                     PTXFE_BAD_ARGUMENT);
    subject_free(&subject);
}
END_TEST

#define ADD_TABLE(tests, test, table)                                                              \
    tcase_add_loop_test(tests, test, 0, sizeof(table) / sizeof((table)[0]))

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_case("flow", &tests);
    ADD_TABLE(tests, uses_and_effects, instructions);
    ADD_TABLE(tests, blocks_and_edges, graphs);
    ADD_TABLE(tests, dead_code, programs);
    tcase_add_test(tests, a_register_of_the_module_is_never_dead);
    tcase_add_loop_test(tests, unknown_paths_give_no_liveness, 0, 2);
    tcase_add_test(tests, a_second_check_leaves_a_flow_usable);
    tcase_add_test(tests, analyses_need_no_check);
    tcase_add_test(tests, an_edit_makes_earlier_analyses_stale);
    tcase_add_test(tests, bad_arguments);
    return suite;
}
