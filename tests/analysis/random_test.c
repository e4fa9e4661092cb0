/* Holds the analyses to their definitions, on random functions. The
 * references search the generator's own record of each instruction, not the library's graph. */
#include "tests/analysis/random_function.h"

static bool is_reached(const struct program *program, int at)
{
    return has_path(program, 0, at, NONE, &(uint64_t){0});
}

static uint64_t bit(size_t number)
{
    return (uint64_t)1 << number;
}

/* ---- Dominators ---- */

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

static uint64_t true_frontier(const struct program *program, ptxfe_dominance which, size_t a)
{
    uint64_t frontier = 0;
    for (size_t from = 0; from < program->subject.block_count; from++) {
        ptxfe_basic_block block = block_at(&program->subject, from);
        for (size_t i = 0; i < block.successor_count; i++) {
            size_t near = which == PTXFE_DOMINATORS ? from : block.successors[i].to;
            size_t far = which == PTXFE_DOMINATORS ? block.successors[i].to : from;
            bool has_near = false;
            bool has_far = false;
            ptxfe_flow_dominates(program->subject.flow, which, a, near, &has_near);
            ptxfe_flow_dominates(program->subject.flow, which, a, far, &has_far);
            frontier |= has_near && (!has_far || far == a) ? bit(far) : 0;
        }
    }
    return frontier;
}

static void compare_frontiers(const struct program *program, ptxfe_dominance which, size_t block)
{
    ptxfe_flow *flow = program->subject.flow;
    const uint32_t *blocks = NULL;
    size_t count = 0;
    ptxfe_flow_frontier(flow, which, block, &blocks, &count);
    uint64_t truth = true_frontier(program, which, block);
    uint64_t answer = 0;
    for (size_t i = 0; i < count; i++)
        answer ^= bit(blocks[i]);
    expect(program, answer == truth && count == (size_t)__builtin_popcountll(truth), "the frontier",
           block);
    if (which == PTXFE_DOMINATORS)
        return;
    const ptxfe_edge *edges = NULL;
    ptxfe_flow_control_dependences(flow, block, &edges, &count);
    for (size_t i = 0; i < count; i++) {
        answer ^= bit(edges[i].from);
        expect(program, truly_dominates(program, which, block, edges[i].to), "the edge", block);
    }
    expect(program, !answer, "control dependence", block);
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
            compare_frontiers(&program, PTXFE_DOMINATORS, block);
            compare_frontiers(&program, PTXFE_POST_DOMINATORS, block);
        }
        discard(&program);
    }
}
END_TEST

/* ---- Loops. Sets of blocks are bits. ---- */

/* What a block reaches in one edge or more, without leaving `within`. */
static uint64_t reach_of(const struct program *program, size_t from, uint64_t within)
{
    uint64_t found = 0;
    for (uint64_t open = bit(from); open;) {
        ptxfe_basic_block block = block_at(&program->subject, (size_t)__builtin_ctzll(open));
        open &= open - 1;
        for (size_t i = 0; i < block.successor_count; i++) {
            uint64_t next = bit(block.successors[i].to) & within & ~found;
            found |= next;
            open |= next;
        }
    }
    return found;
}

static uint64_t cycles_through(const struct program *program, size_t block, uint64_t within)
{
    uint64_t cycles = 0;
    uint64_t onward = reach_of(program, block, within);
    for (size_t other = 0; other < program->subject.block_count; other++)
        if (onward & bit(other) && reach_of(program, other, within) & bit(block))
            cycles |= bit(other);
    return cycles;
}

/* The blocks among which the loops directly inside this one are to be found. */
static uint64_t inside_of(const struct program *program, size_t index)
{
    if (index == PTXFE_NO_LOOP)
        return reach_of(program, 0, UINT64_MAX) | bit(0);
    ptxfe_loop loop = {0};
    ptxfe_flow_loop(program->subject.flow, index, &loop);
    uint64_t blocks = 0;
    for (size_t i = 1; i < loop.block_count; i++)
        blocks |= bit(loop.blocks[i]);
    return blocks;
}

static void compare_loop(const struct program *program, size_t index)
{
    ptxfe_flow *flow = program->subject.flow;
    ptxfe_loop loop = {0};
    ptxfe_flow_loop(flow, index, &loop);
    uint64_t blocks = inside_of(program, index) | bit(loop.header);
    expect(program, blocks == cycles_through(program, loop.header, inside_of(program, loop.parent)),
           "the loop", loop.header);

    uint64_t reached = inside_of(program, PTXFE_NO_LOOP);
    size_t exit_count = 0;
    size_t back_count = 0;
    bool has_side_entry = false;
    for (size_t from = 0; from < program->subject.block_count; from++) {
        ptxfe_basic_block block = block_at(&program->subject, from);
        bool is_inside = false;
        ptxfe_flow_loop_has(flow, index, from, &is_inside);
        expect(program, is_inside == (blocks >> from & 1), "ptxfe_flow_loop_has", from);
        for (size_t i = 0; i < block.successor_count && reached & bit(from); i++) {
            size_t to = block.successors[i].to;
            exit_count += is_inside && !(blocks & bit(to));
            back_count += is_inside && to == loop.header;
            has_side_entry |= !is_inside && blocks & bit(to) && to != loop.header &&
                              !truly_dominates(program, PTXFE_DOMINATORS, loop.header, from);
        }
    }
    expect(program, loop.is_irreducible == has_side_entry, "irreducibility", loop.header);
    const ptxfe_edge *edges = NULL;
    size_t count = 0;
    ptxfe_flow_loop_back_edges(flow, index, &edges, &count);
    expect(program, count == back_count, "the back edges", loop.header);
    ptxfe_flow_loop_exits(flow, index, &edges, &count);
    expect(program, count == exit_count, "the exits", loop.header);
    for (size_t i = 0; i < count; i++)
        expect(program, blocks & bit(edges[i].from) && !(blocks & bit(edges[i].to)), "an exit", i);
}

/* No cycle is left over, and only back edges go against the order. */
static void compare_order(const struct program *program)
{
    ptxfe_flow *flow = program->subject.flow;
    const uint32_t *order = NULL;
    size_t count = 0;
    uint64_t seen = 0;
    ptxfe_flow_reverse_postorder(flow, &order, &count);
    for (size_t i = 0; i < count; i++) {
        ptxfe_basic_block block = block_at(&program->subject, order[i]);
        seen |= bit(order[i]);
        for (size_t j = 0; j < block.successor_count; j++) {
            size_t index = PTXFE_NO_LOOP;
            ptxfe_loop loop = {.header = PTXFE_NO_BLOCK};
            bool is_inside = false;
            ptxfe_flow_loop_of(flow, block.successors[j].to, &index);
            ptxfe_flow_loop(flow, index, &loop);
            ptxfe_flow_loop_has(flow, index, order[i], &is_inside);
            bool is_back_edge = is_inside && loop.header == block.successors[j].to;
            expect(program, is_back_edge == (seen >> block.successors[j].to & 1), "the order", i);
        }
    }
    expect(program, seen == inside_of(program, PTXFE_NO_LOOP), "what is in the order", count);
}

START_TEST(loops)
{
    uint64_t seed = 200 + (uint64_t)_i;
    for (int round = 0; round < ROUNDS; round++) {
        struct program program;
        generate(&program, &seed, 1);
        size_t count = 0;
        ASSERT_OK(ptxfe_flow_loop_count(program.subject.flow, &count));
        for (size_t loop = 0; loop < count; loop++)
            compare_loop(&program, loop);
        compare_order(&program);
        discard(&program);
    }
}
END_TEST

/* ---- Values. Sets of writes are bits of steps, and one more stands for no write. ---- */

enum { UNWRITTEN = 63 };

/* Adds this write to each step that it reaches, from the start of `at` on. */
static void spread_write(const struct program *program, int at, int reg, uint64_t write,
                         uint64_t *reaching)
{
    const struct step *step = &program->steps[at];
    if (reaching[at] & write)
        return;
    reaching[at] |= write;
    for (size_t i = 0; i < step->next_count && (step->writes != reg || step->is_guarded); i++)
        spread_write(program, step->next[i], reg, write, reaching);
}

static uint64_t writes_behind(const struct program *program, size_t index, bool *is_seen)
{
    if (is_seen[index])
        return 0;
    is_seen[index] = true;
    ptxfe_value value = {0};
    ptxfe_flow_value(program->subject.flow, index, &value);
    uint64_t writes = value.kind == PTXFE_VALUE_UNWRITTEN ? bit(UNWRITTEN) : 0;
    for (int at = 0; at < program->count; at++)
        writes |= value.instruction == program->nodes[at] ? bit((size_t)at) : 0;
    const ptxfe_value_use *inputs = NULL;
    size_t count = 0;
    for (size_t i = 0;; i++) {
        ptxfe_flow_value_inputs(program->subject.flow, index, &inputs, &count);
        if (i >= count)
            return writes;
        writes |= writes_behind(program, inputs[i].value, is_seen);
    }
}

static void compare_reaching_writes(const struct program *program, int reg)
{
    uint64_t reaching[MAX_STEPS + 1] = {0};
    spread_write(program, 0, reg, bit(UNWRITTEN), reaching);
    for (int at = 0; at < program->count; at++)
        if (program->steps[at].writes == reg && is_reached(program, at))
            spread_write(program, at + 1, reg, bit((size_t)at), reaching);
    for (int at = 0; at < program->count; at++) {
        const ptxfe_value_use *uses = NULL;
        size_t count = 0;
        ptxfe_flow_values_used(program->subject.flow, program->nodes[at], &uses, &count);
        const struct step *step = &program->steps[at];
        int mentions = (step->reads[0] == reg) + (step->reads[1] == reg) +
                       (step->writes == reg && step->is_guarded);
        for (size_t i = 0; i < count; i++) {
            const char *name = ptxfe_name(uses[i].name);
            if (name[0] != 'r' || name[1] - '0' != reg)
                continue;
            mentions--;
            bool is_seen[(REGISTERS + 1) * (MAX_STEPS + 2)] = {0};
            expect(program,
                   !reaching[at] || writes_behind(program, uses[i].value, is_seen) == reaching[at],
                   "what reaches a use", (size_t)at);
        }
        expect(program, mentions == 0, "the number of uses", (size_t)at);
    }
}

/* Each use is dominated by its value, and each value that is no write has one. */
static void compare_uses(const struct program *program, size_t index)
{
    ptxfe_flow *flow = program->subject.flow;
    ptxfe_value value = {0};
    const ptxfe_value_use *uses = NULL;
    size_t count = 0;
    ptxfe_flow_value(flow, index, &value);
    ptxfe_flow_value_uses(flow, index, &uses, &count);
    expect(program, count || value.kind == PTXFE_VALUE_WRITE, "an unused value", index);
    for (size_t i = 0; i < count; i++) {
        size_t named = index;
        if (uses[i].kind == PTXFE_USE_READ)
            ptxfe_flow_value_of(flow, uses[i].name, &named);
        expect(program, uses[i].value == index && named == index, "the chain of uses", index);
        if (value.kind != PTXFE_VALUE_UNWRITTEN && uses[i].block != value.block)
            expect(program, truly_dominates(program, PTXFE_DOMINATORS, value.block, uses[i].block),
                   "the place of a value", index);
    }
}

START_TEST(values)
{
    uint64_t seed = 300 + (uint64_t)_i;
    for (int round = 0; round < ROUNDS; round++) {
        struct program program;
        generate(&program, &seed, 1);
        size_t count = 0;
        ASSERT_OK(ptxfe_flow_value_count(program.subject.flow, &count));
        for (int reg = 0; reg < REGISTERS; reg++)
            compare_reaching_writes(&program, reg);
        for (size_t value = 0; value < count; value++)
            compare_uses(&program, value);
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
            if (!(needed >> at & 1) && is_reached(program, at) &&
                (!program->steps[at].is_removable ||
                 is_read_after(program, at, program->steps[at].writes, needed)))
                needed |= (uint64_t)1 << at;
    ptxfe_node *const *dead;
    size_t count;
    ASSERT_OK(ptxfe_flow_dead_instructions(program->subject.flow, &dead, &count));
    size_t found = 0;
    for (int at = 0; at < program->count; at++)
        if (!(needed >> at & 1) && program->steps[at].is_removable)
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
    tcase_add_loop_test(tests, loops, 0, 4);
    tcase_add_loop_test(tests, values, 0, 4);
    tcase_add_loop_test(tests, liveness, 0, 4);
    return suite;
}
