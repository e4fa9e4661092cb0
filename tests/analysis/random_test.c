/* Holds dominators, liveness and dead code to their definitions, on random functions. The
 * references search the generator's own record of each instruction, not the library's graph. */
#include "tests/analysis/kit.h"

enum { MAX_STEPS = 48, REGISTERS = 6, NONE = -1, ROUNDS = 150 };

struct step {
    int reads[2], writes; /* registers, or NONE */
    int next[4];          /* steps; the count of steps stands for the end */
    size_t next_count;
    bool is_guarded, is_removable;
};

struct program {
    struct step steps[MAX_STEPS + 1];
    int count;
    struct text text;
    struct subject subject;
    ptxfe_node *nodes[MAX_STEPS];
    int first[MAX_STEPS + 2], last[MAX_STEPS + 2]; /* the steps of each block */
};

static int pick(uint64_t *seed, int bound)
{
    return (int)random_below(seed, (unsigned)bound);
}

static void add_jump(struct program *program, uint64_t *seed, int at)
{
    struct step *step = &program->steps[at];
    int kind = pick(seed, 8);
    int targets = kind == 0 ? 0 : kind == 1 ? 3 : 1;
    while ((int)step->next_count < targets)
        step->next[step->next_count++] = pick(seed, program->count);
    if (kind == 1)
        add(&program->text, "t%d: .branchtargets L%d, L%d, L%d; ", at, step->next[0], step->next[1],
            step->next[2]);
    add(&program->text, "%s", step->is_guarded ? "@p " : "");
    if (kind == 0) {
        add(&program->text, "%s;\n", pick(seed, 2) ? "ret" : "trap");
        step->next[step->next_count++] = program->count;
    } else if (kind == 1) {
        add(&program->text, "brx.idx r%d, t%d;\n", step->reads[0] = pick(seed, REGISTERS), at);
    } else {
        add(&program->text, "bra L%d;\n", step->next[0]);
    }
}

static void add_step(struct program *program, uint64_t *seed, int at)
{
    struct step *step = &program->steps[at];
    int kind = pick(seed, 8);
    bool jumps = kind < 3;
    *step = (struct step){{NONE, NONE}, NONE, .is_guarded = pick(seed, 4) < (jumps ? 3 : 1)};
    add(&program->text, "L%d: ", at);
    if (jumps) {
        add_jump(program, seed, at);
    } else if (kind == 3) {
        step->reads[0] = pick(seed, REGISTERS);
        add(&program->text, "%sst.b32 [w], r%d;\n", step->is_guarded ? "@p " : "", step->reads[0]);
    } else {
        step->writes = pick(seed, REGISTERS);
        step->reads[0] = pick(seed, REGISTERS);
        step->reads[1] = pick(seed, REGISTERS);
        step->is_removable = true;
        add(&program->text, "%sadd.s32 r%d, r%d, r%d;\n", step->is_guarded ? "@p " : "",
            step->writes, step->reads[0], step->reads[1]);
    }
    if (!jumps || step->is_guarded)
        step->next[step->next_count++] = at + 1;
}

/* Unused registers between the real ones spread those over the pages of the library's sets. */
static void generate(struct program *program, uint64_t *seed, int padding)
{
    *program = (struct program){.count = 1 + pick(seed, MAX_STEPS)};
    add(&program->text, HEADER ".entry f() {\n.reg .pred p; .reg .b64 w;\n");
    for (int i = 0; i < REGISTERS; i++) {
        add(&program->text, ".reg .b32 r%d", i);
        for (int j = pick(seed, padding); j > 0; j--)
            add(&program->text, ", u%d_%d", i, j);
        add(&program->text, ";\n");
    }
    for (int at = 0; at < program->count; at++)
        add_step(program, seed, at);
    add(&program->text, "}\n");
    program->steps[program->count] = (struct step){{NONE, NONE}, NONE, .next_count = 0};
    program->subject = analyse(program->text.bytes, true);

    int at = 0;
    for (size_t i = 0; i < program->subject.block_count; i++) {
        ptxfe_basic_block block = block_at(&program->subject, i);
        program->first[i] = program->last[i] = at;
        for (size_t j = 0; j < block.instruction_count; j++)
            program->nodes[program->last[i] = at++] = block.instructions[j];
    }
    ck_assert_int_eq(at, program->count);
}

static void discard(struct program *program)
{
    subject_free(&program->subject);
    free(program->text.bytes);
}

/* Check's assertions each cost a system call, and there are millions of comparisons. */
static void expect(const struct program *program, bool holds, const char *what, size_t where)
{
    if (!holds)
        ck_abort_msg("%s is wrong at %zu in\n%s", what, where, strstr(program->text.bytes, "L0:"));
}

/* ---- Dominators ---- */

static bool has_path(const struct program *program, int from, int to, int avoided, uint64_t *seen)
{
    if (from == avoided || *seen >> from & 1)
        return false;
    *seen |= (uint64_t)1 << from;
    bool is_found = from == to;
    for (size_t i = 0; i < program->steps[from].next_count && !is_found; i++)
        is_found = has_path(program, program->steps[from].next[i], to, avoided, seen);
    return is_found;
}

static bool truly_dominates(const struct program *program, ptxfe_dominance which, size_t a,
                            size_t b)
{
    int from = which == PTXFE_DOMINATORS ? 0 : program->first[b];
    int to = which == PTXFE_DOMINATORS ? program->first[b] : program->count;
    return has_path(program, from, to, NONE, &(uint64_t){0}) &&
           !has_path(program, from, to, program->first[a], &(uint64_t){0});
}

/* The immediate dominator has just the block's other dominators as its own. */
static void compare_dominators(const struct program *program, ptxfe_dominance which, size_t b)
{
    ptxfe_flow *flow = program->subject.flow;
    size_t parent = 0;
    expect(program, ptxfe_flow_dominator(flow, which, b, &parent) == PTXFE_OK, "the status", b);
    for (size_t a = 0; a < program->subject.block_count; a++) {
        bool truth = truly_dominates(program, which, a, b);
        bool answer = !truth;
        ptxfe_flow_dominates(flow, which, a, b, &answer);
        expect(program, answer == truth, "dominance", b);
        bool is_above = parent != PTXFE_NO_BLOCK && truly_dominates(program, which, a, parent);
        expect(program, is_above == (truth && a != b), "the immediate dominator", b);
    }
}

START_TEST(dominators)
{
    uint64_t seed = (uint64_t)_i;
    for (int round = 0; round < ROUNDS; round++) {
        struct program program;
        generate(&program, &seed, 1);
        for (size_t block = 0; block < program.subject.block_count; block++) {
            compare_dominators(&program, PTXFE_DOMINATORS, block);
            compare_dominators(&program, PTXFE_POST_DOMINATORS, block);
        }
        discard(&program);
    }
}
END_TEST

/* ---- Liveness ---- */

/* Whether a step among the `readers` reads the register on some path from the start of this one. */
static bool is_read_from(const struct program *program, int at, int reg, uint64_t readers,
                         uint64_t *seen)
{
    const struct step *step = &program->steps[at];
    if (*seen >> at & 1)
        return false;
    *seen |= (uint64_t)1 << at;
    if (readers >> at & 1 && (step->reads[0] == reg || step->reads[1] == reg))
        return true;
    bool is_killed = step->writes == reg && !step->is_guarded;
    for (size_t i = 0; i < step->next_count && !is_killed; i++)
        if (is_read_from(program, step->next[i], reg, readers, seen))
            return true;
    return false;
}

static bool is_read_after(const struct program *program, int at, int reg, uint64_t readers)
{
    for (size_t i = 0; i < program->steps[at].next_count; i++)
        if (is_read_from(program, program->steps[at].next[i], reg, readers, &(uint64_t){0}))
            return true;
    return false;
}

static void compare_liveness(const struct program *program, size_t block, ptxfe_block_side side)
{
    ptxfe_flow *flow = program->subject.flow;
    const ptxfe_symbol *const *symbols = NULL;
    size_t count = 0;
    expect(program, ptxfe_flow_live_registers(flow, block, side, &symbols, &count) == PTXFE_OK,
           "the status", block);
    unsigned answer = 0;
    for (size_t i = 0; i < count; i++) {
        const char *name = register_name(symbols[i]);
        bool is_live = false;
        ptxfe_flow_is_live(flow, block, side, symbols[i], &is_live);
        expect(program, is_live, "ptxfe_flow_is_live", block);
        answer |= name[0] == 'r' ? 1U << (name[1] - '0') : 0;
    }
    for (int reg = 0; reg < REGISTERS; reg++) {
        bool truth =
            side == PTXFE_BLOCK_END
                ? is_read_after(program, program->last[block], reg, UINT64_MAX)
                : is_read_from(program, program->first[block], reg, UINT64_MAX, &(uint64_t){0});
        expect(program, truth == (answer >> reg & 1), "liveness", block);
    }
}

static void compare_dead_code(const struct program *program)
{
    uint64_t needed = 0;
    for (int round = 0; round <= program->count; round++)
        for (int at = 0; at < program->count; at++)
            if (!(needed >> at & 1) &&
                (!program->steps[at].is_removable ||
                 is_read_after(program, at, program->steps[at].writes, needed)))
                needed |= (uint64_t)1 << at;
    ptxfe_node *const *dead;
    size_t count;
    ASSERT_OK(ptxfe_flow_dead_instructions(program->subject.flow, &dead, &count));
    size_t found = 0;
    for (int at = 0; at < program->count; at++)
        if (!(needed >> at & 1))
            expect(program, found < count && dead[found++] == program->nodes[at], "dead code",
                   (size_t)at);
    expect(program, found == count, "the number of dead instructions", count);
}

START_TEST(liveness)
{
    uint64_t seed = 100 + (uint64_t)_i;
    for (int round = 0; round < ROUNDS; round++) {
        struct program program;
        generate(&program, &seed, round % 10 == 0 ? 1500 : round % 2 ? 200 : 1);
        for (size_t block = 0; block < program.subject.block_count; block++) {
            compare_liveness(&program, block, PTXFE_BLOCK_START);
            compare_liveness(&program, block, PTXFE_BLOCK_END);
        }
        compare_dead_code(&program);
        discard(&program);
    }
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_case("random functions", &tests);
    tcase_add_loop_test(tests, dominators, 0, 4);
    tcase_add_loop_test(tests, liveness, 0, 4);
    return suite;
}
