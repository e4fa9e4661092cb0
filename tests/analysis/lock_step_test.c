/* Runs random integer programs on the threads of two small warps, and holds every claim about
 * origins and uniformity to what happens. Threads wait for each other wherever they can: the
 * hindmost go first, by the turns of the loops around them and then by the order of the blocks. */
#include "tests/analysis/kit.h"

enum { WARPS = 2, LANES = 4, THREADS = WARPS * LANES, MAX_STEPS = 64, FUEL = 100, ROUNDS = 2000 };
enum { REGISTERS = 5, WIDE_REGISTERS = 3, PREDICATES = 3, LIST_LENGTH = 3 };

/* Each as badly aligned as its declaration allows. */
enum { TILE = 0x130, ARGUMENT = 0x1357 };
#define WINDOW ((uint64_t)0x7F << 40)

/* In the text, D, E and P are results: of 32 bits, of 64, and a predicate. The operands a, b and c
 * are of 32 bits, x and y of 64, and q is a predicate. The table's first rows make things vary. */
#define OPERATIONS(X)                                                                              \
    X("mov.u32 D, %tid.x", (unsigned)(t / LANES * 32 + t % LANES))                                 \
    X("mov.u32 D, %warpid", (unsigned)(t / LANES))                                                 \
    X("ld.local.u32 D, [own]", (unsigned)t * 5)                                                    \
    X("atom.shared.add.u32 D, [tile], a", machine->counter++)                                      \
    X("vote.sync.ballot.b32 D, q, -1", ballot(machine, t))                                         \
    X("shfl.sync.idx.b32 D, a, b, 31, -1", lane(machine, t, b)->a)                                 \
    X("shfl.sync.bfly.b32 D, a, 1, 31, -1", lane(machine, t, (unsigned)t ^ 1)->a)                  \
    X("mbarrier.test_wait.shared.b64 P, [tile], x", random_below(&machine->luck, 2))               \
    X("mov.u32 D, %ntid.x", 64)                                                                    \
    X("ld.param.u32 D, [n]", ARGUMENT)                                                             \
    X("ld.global.u32 D, [x]", x * 0x9E3779B1 >> 7)                                                 \
    X("mov.u32 D, a", a)                                                                           \
    X("mov.u32 D, tile+4", TILE + 4)                                                               \
    X("mov.u64 E, tile", TILE)                                                                     \
    X("cvta.shared.u64 E, x", x + WINDOW)                                                          \
    X("cvta.to.shared.u64 E, x", x - WINDOW)                                                       \
    X("add.u32 D, a, b", a + b)                                                                    \
    X("add.s32 D, D, 1", d + 1)                                                                    \
    X("add.s32 D, D, 8", d + 8)                                                                    \
    X("add.cc.u32 D, a, b", (thread->carry = a + b < a, a + b))                                    \
    X("addc.u32 D, a, b", a + b + thread->carry)                                                   \
    X("sub.s32 D, a, b", a - b)                                                                    \
    X("neg.s32 D, a", -a)                                                                          \
    X("not.b32 D, a", ~a)                                                                          \
    X("mul.lo.s32 D, a, b", (a) * (b))                                                             \
    X("mul.hi.u32 D, a, b", (uint64_t)(a)*b >> 32)                                                 \
    X("mad.lo.u32 D, a, b, c", (a)*b + c)                                                          \
    X("mul.wide.s32 E, a, b", (uint64_t)((int64_t)(int32_t)(a) * (int32_t)b))                      \
    X("mad.wide.u32 E, a, b, x", (uint64_t)(a)*b + x)                                              \
    X("and.b32 D, a, b", (a) & (b))                                                                \
    X("or.b32 D, a, b", a | b)                                                                     \
    X("xor.b32 D, a, b", a ^ b)                                                                    \
    X("shl.b32 D, a, b", b < 32 ? a << b : 0)                                                      \
    X("shr.u32 D, a, b", b < 32 ? a >> b : 0)                                                      \
    X("shr.s32 D, a, b", (uint32_t)((int32_t)a >> (b < 32 ? b : 31)))                              \
    X("selp.b32 D, a, b, q", q ? a : b)                                                            \
    X("add.s64 E, x, y", x + y)                                                                    \
    X("and.b64 E, x, y", (x) & (y))                                                                \
    X("or.b64 E, x, y", x | y)                                                                     \
    X("shl.b64 E, x, a", a < 64 ? x << a : 0)                                                      \
    X("cvt.u64.u32 E, a", a)                                                                       \
    X("cvt.s64.s32 E, a", (uint64_t)(int32_t)a)                                                    \
    X("cvt.u32.u64 D, x", x)                                                                       \
    X("cvt.s32.s8 D, D", (uint32_t)(int8_t)d)                                                      \
    X("cvt.s8.s32 D, a", (uint32_t)(int8_t)a)                                                      \
    X("setp.lt.u32 P, a, b", a < b)                                                                \
    X("setp.lt.s32 P, a, 9", (int32_t)a < 9)                                                       \
    X("setp.ne.b32 P, a, b", a != b)                                                               \
    X("not.pred P, q", !q)

#define TEXT_OF(text, result) text,
static const char *const texts[] = {OPERATIONS(TEXT_OF)};
enum { OPERATION_COUNT = sizeof texts / sizeof *texts };
enum { BRANCH = OPERATION_COUNT, INDEXED, SHARED_INDEXED, RETURN };

struct source {
    int reg; /* or -1 */
    uint64_t constant;
};

struct step {
    int operation, guard; /* the guard is -1 if there is none */
    char result;          /* 'D', 'E', 'P' or 0 */
    int destination, q;
    struct source a, b, c, x, y;
    int targets[LIST_LENGTH];
    ptxfe_node *node;
    size_t block;
};

struct thread {
    uint32_t r[REGISTERS];
    uint64_t w[WIDE_REGISTERS];
    bool p[PREDICATES], carry;
    uint32_t a; /* its operand and predicate in the present step, for other lanes to read */
    bool q;

    size_t block;
    int at;               /* in the block of a shared list: where it is going */
    int turns[MAX_STEPS]; /* by loop */
    int key[2 * MAX_STEPS + 2];
    bool is_done, is_active;
    bool has_run[MAX_STEPS + 3]; /* by block */
};

struct machine {
    struct step steps[MAX_STEPS + 1];
    int count, list[LIST_LENGTH];
    struct text text;
    struct subject subject;
    int order[MAX_STEPS + 3]; /* by block */
    struct thread threads[THREADS];
    uint32_t counter;
    uint64_t luck;
    bool is_about_paths;
};

/* How many claims were put to the test. */
struct tally {
    size_t warp, block, branches, bits, offsets, operands, phis;
};

/* ---- Programs ---- */

static int pick(uint64_t *seed, int bound)
{
    return (int)random_below(seed, (unsigned)bound);
}

static struct source pick_source(uint64_t *seed, int registers)
{
    static const int64_t constants[] = {0, 1, 2, 3, 4, 6, 8, 12, 16, 31, 40, 255, -1, -4, -16, -64};
    int reg = pick(seed, 3) ? pick(seed, registers) : -1;
    return (struct source){reg, (uint64_t)constants[pick(seed, 16)]};
}

static void add_source(struct text *text, char prefix, struct source source)
{
    if (source.reg < 0)
        add(text, "%d", (int)source.constant);
    else
        add(text, "%c%d", prefix, source.reg);
}

static void add_operation(struct text *text, struct step *step)
{
    const char *rest = strchr(texts[step->operation], ' ');
    add(text, "%.*s", (int)(rest - texts[step->operation]), texts[step->operation]);
    step->result = rest[1];
    step->destination %= step->result == 'D' ? REGISTERS : WIDE_REGISTERS;
    if (strchr(rest, '[') && step->x.reg < 0)
        step->x.reg = 0;
    for (; *rest; rest++) {
        bool is_letter = strchr(" [", rest[-1]) && strchr(",]", rest[1]);
        const char *abc = is_letter ? strchr("abc", *rest) : NULL;
        if (abc)
            add_source(text, 'r', *rest == 'a' ? step->a : *rest == 'b' ? step->b : step->c);
        else if (is_letter && strchr("xy", *rest))
            add_source(text, 'w', *rest == 'x' ? step->x : step->y);
        else if (is_letter && strchr("DEP", *rest))
            add(text, "%c%d", "rwp"[strcspn("DEP", (char[]){*rest, 0})], step -> destination);
        else if (is_letter && *rest == 'q')
            add(text, "p%d", step->q);
        else
            add(text, "%c", *rest);
    }
}

/* Mostly near, so that many loops and diamonds are well nested. */
static int pick_target(const struct machine *machine, uint64_t *seed, int at, int first)
{
    int target = pick(seed, 8) ? at - 5 + pick(seed, 14) : pick(seed, machine->count);
    return target < first ? first : target > machine->count ? machine->count : target;
}

static void add_jump(struct machine *machine, uint64_t *seed, int at, int first)
{
    struct step *step = &machine->steps[at];
    for (int i = 0; i < LIST_LENGTH; i++)
        step->targets[i] = step->operation == SHARED_INDEXED
                               ? machine->list[i]
                               : pick_target(machine, seed, at, first);
    step->a.reg = pick(seed, REGISTERS);
    if (step->operation == INDEXED)
        add(&machine->text, "t%d: .branchtargets L%d, L%d, L%d; ", at, step->targets[0],
            step->targets[1], step->targets[2]);
    if (step->guard >= 0)
        add(&machine->text, "@p%d ", step->guard);
    if (step->operation == BRANCH)
        add(&machine->text, "bra L%d", step->targets[0]);
    else if (step->operation == INDEXED)
        add(&machine->text, "brx.idx r%d, t%d", step->a.reg, at);
    else if (step->operation == SHARED_INDEXED)
        add(&machine->text, "brx.idx r%d, list", step->a.reg);
    else
        add(&machine->text, "ret");
}

static int find_operation(const char *text)
{
    int operation = 0;
    while (strcmp(texts[operation], text) != 0)
        operation++;
    return operation;
}

/* The first steps set most of the registers, and one of them to %tid.x. */
enum { SETUP_STEPS = REGISTERS + WIDE_REGISTERS + PREDICATES };
static void choose_setup(struct step *step, uint64_t *seed, int at)
{
    step->guard = pick(seed, 30) ? -1 : 0;
    step->destination = at < REGISTERS ? at : at - REGISTERS;
    step->a.reg = at < REGISTERS ? -1 : pick(seed, REGISTERS);
    step->operation = at == 0                           ? pick(seed, 2)
                      : at < REGISTERS                  ? find_operation("mov.u32 D, a")
                      : at < REGISTERS + WIDE_REGISTERS ? find_operation("mov.u64 E, tile")
                                                        : find_operation("setp.lt.u32 P, a, b");
}

/* Among all the operations, nearly everything soon varies. With just counters and constants, and
 * one predicate that is a toss of a coin, only the paths can make a value vary. */
static void choose_for_paths(struct step *step, uint64_t *seed, int at)
{
    static const char *const choices[] = {
        "mov.u32 D, a",    "mov.u32 D, a",  "add.s32 D, D, 1",
        "add.s32 D, D, 1", "not.pred P, q", "mbarrier.test_wait.shared.b64 P, [tile], x"};
    if (step->operation >= BRANCH) {
        step->guard = pick(seed, 5) ? pick(seed, PREDICATES) : -1;
        return;
    }
    int choice = at < REGISTERS ? 0 : at == SETUP_STEPS - 1 ? 5 : pick(seed, 6);
    step->guard = -1;
    if (at >= REGISTERS && at < SETUP_STEPS - 1)
        return;
    step->operation = find_operation(choices[choice]);
    if (choice >= 4)
        step->destination = step->q = choice == 5 ? 0 : 1 + pick(seed, 2);
}

static void add_step(struct machine *machine, uint64_t *seed, int at)
{
    static const int jumps[] = {BRANCH, BRANCH, BRANCH,  BRANCH,         BRANCH,        BRANCH,
                                BRANCH, RETURN, INDEXED, SHARED_INDEXED, SHARED_INDEXED};
    struct step *step = &machine->steps[at];
    struct source *sources[] = {&step->a, &step->b, &step->c, &step->x, &step->y};
    for (int i = 0; i < 5; i++)
        *sources[i] = pick_source(seed, i < 3 ? REGISTERS : WIDE_REGISTERS);
    step->destination = pick(seed, REGISTERS * WIDE_REGISTERS);
    step->q = pick(seed, PREDICATES);
    int kind = pick(seed, machine->is_about_paths ? 8 : 12);
    step->guard = pick(seed, 8) < (kind < 3 ? 7 : 1) ? pick(seed, PREDICATES) : -1;
    step->operation = kind < 3    ? jumps[pick(seed, machine->count % 2 ? 11 : 8)]
                      : kind == 3 ? OPERATION_COUNT - 1 - pick(seed, 4)
                      : kind == 4 ? find_operation("add.s32 D, D, 1")
                      : kind == 5 ? find_operation("mov.u32 D, a")
                                  : pick(seed, OPERATION_COUNT);
    if (at < SETUP_STEPS)
        choose_setup(step, seed, at);
    if (machine->is_about_paths)
        choose_for_paths(step, seed, at);
    add(&machine->text, "L%d: ", at);
    if (step->operation >= BRANCH) {
        add_jump(machine, seed, at, SETUP_STEPS);
    } else {
        if (step->guard >= 0)
            add(&machine->text, "@p%d ", step->guard);
        add_operation(&machine->text, step);
    }
    add(&machine->text, ";\n");
}

static void generate(struct machine *machine, uint64_t *seed)
{
    *machine = (struct machine){.count = SETUP_STEPS + 4 + pick(seed, MAX_STEPS - SETUP_STEPS - 4)};
    machine->is_about_paths = pick(seed, 4);
    if (machine->is_about_paths)
        machine->count = SETUP_STEPS + 6 + pick(seed, 20);
    machine->luck = *seed;
    for (int i = 0; i < LIST_LENGTH; i++)
        machine->list[i] = SETUP_STEPS + pick(seed, machine->count - SETUP_STEPS);
    add(&machine->text,
        HEADER ".shared .align 16 .b8 tile[64];\n.entry f(.param .u32 n) {\n"
               ".local .u32 own; .reg .b32 r<%d>; .reg .b64 w<%d>; .reg .pred p<%d>;\n"
               "list: .branchtargets L%d, L%d, L%d;\n",
        REGISTERS, WIDE_REGISTERS, PREDICATES, machine->list[0], machine->list[1],
        machine->list[2]);
    for (int at = 0; at < machine->count; at++)
        add_step(machine, seed, at);
    add(&machine->text, "L%d: ret;\n}\n", machine->count);
    machine->steps[machine->count] = (struct step){.operation = RETURN, .guard = -1};
    machine->subject = analyse(machine->text.bytes, true);

    struct step *step = machine->steps;
    for (size_t i = 0; i < machine->subject.block_count; i++) {
        ptxfe_basic_block block = block_at(&machine->subject, i);
        for (size_t j = 0; j < block.instruction_count; j++, step++) {
            step->node = block.instructions[j];
            step->block = i;
        }
    }
    const uint32_t *order = NULL;
    size_t count = 0;
    ASSERT_OK(ptxfe_flow_reverse_postorder(machine->subject.flow, &order, &count));
    for (size_t i = 0; i < count; i++)
        machine->order[order[i]] = (int)i;
}

/* ---- One thread ---- */

static const struct thread *lane(const struct machine *machine, int t, unsigned number)
{
    return &machine->threads[t / LANES * LANES + (int)(number % LANES)];
}

static unsigned ballot(const struct machine *machine, int t)
{
    unsigned bits = 0;
    for (unsigned i = 0; i < LANES; i++)
        bits |= (unsigned)(lane(machine, t, i)->is_active && lane(machine, t, i)->q) << i;
    return bits;
}

static uint32_t narrow(const struct thread *thread, struct source source)
{
    return source.reg < 0 ? (uint32_t)source.constant : thread->r[source.reg];
}

static uint64_t wide(const struct thread *thread, struct source source)
{
    return source.reg < 0 ? source.constant : thread->w[source.reg];
}

/* NOLINTNEXTLINE(readability-function-cognitive-complexity): a row for each operation */
static uint64_t compute(struct machine *machine, const struct step *step, int t)
{
    struct thread *thread = &machine->threads[t];
    uint32_t a = thread->a;
    uint32_t b = narrow(thread, step->b);
    uint32_t c = narrow(thread, step->c);
    uint32_t d = thread->r[step->destination];
    uint64_t x = wide(thread, step->x);
    uint64_t y = wide(thread, step->y);
    bool q = thread->q;
    int row = 0;
#define RESULT_OF(text, result)                                                                    \
    if (step->operation == row++)                                                                  \
        return (uint64_t)(result);
    OPERATIONS(RESULT_OF)
    return (uint64_t)row;
}

static void execute(struct machine *machine, const struct step *step, int t)
{
    struct thread *thread = &machine->threads[t];
    if (step->guard >= 0 && !thread->p[step->guard])
        return;
    uint64_t result = compute(machine, step, t);
    if (step->result == 'D')
        thread->r[step->destination] = (uint32_t)result;
    else if (step->result == 'E')
        thread->w[step->destination] = result;
    else
        thread->p[step->destination] = result;
}

/* Counts the turn if this is a back edge, and works out how far along the thread is. */
static void enter(const struct machine *machine, struct thread *thread, size_t block)
{
    ptxfe_flow *flow = machine->subject.flow;
    size_t index = PTXFE_NO_LOOP;
    ptxfe_loop loop = {0};
    ptxfe_flow_loop_of(flow, block, &index);
    ptxfe_flow_loop(flow, index, &loop);
    memset(thread->key, 0, sizeof thread->key);
    thread->key[(size_t)2 * loop.depth] = machine->order[block];
    for (; ptxfe_flow_loop(flow, index, &loop) == PTXFE_OK; index = loop.parent) {
        bool was_inside = false;
        ptxfe_flow_loop_has(flow, index, thread->block, &was_inside);
        thread->turns[index] = was_inside ? thread->turns[index] + (block == loop.header) : 0;
        thread->key[2 * loop.depth - 2] = machine->order[loop.header];
        thread->key[2 * loop.depth - 1] = thread->turns[index];
    }
    thread->block = block;
    thread->has_run[block] = true;
}

/* Takes a thread from the end of a block to the next. */
static void leave(const struct machine *machine, struct thread *thread)
{
    ptxfe_basic_block block = block_at(&machine->subject, thread->block);
    const struct step *step = &machine->steps[thread->at];
    if (!block.instruction_count) {
        enter(machine, thread, step->block);
        return;
    }
    bool jumps = step->operation >= BRANCH && (step->guard < 0 || thread->p[step->guard]);
    if (jumps && step->operation == RETURN) {
        thread->is_done = true;
        thread->block = machine->subject.block_count - 1;
        return;
    }
    unsigned index = step->operation == BRANCH ? 0 : narrow(thread, step->a) % LIST_LENGTH;
    thread->at = jumps ? step->targets[index] : thread->at + 1;
    bool has_list_block = jumps && block.successors[0].kind == PTXFE_EDGE_BRANCH;
    enter(machine, thread,
          has_list_block ? block.successors[0].to : machine->steps[thread->at].block);
}

/* ---- All threads ---- */

static void expect(const struct machine *machine, bool holds, const char *what, size_t where)
{
    if (!holds)
        ck_abort_msg("%s is wrong at %zu in\n%s", what, where, strstr(machine->text.bytes, "list"));
}

static void expect_agreement(const struct machine *machine, ptxfe_uniformity claim,
                             const uint64_t *values, const char *what, size_t where)
{
    for (int t = 0; t < THREADS && claim != PTXFE_VARYING; t++)
        for (int u = claim == PTXFE_BLOCK_UNIFORM ? 0 : t / LANES * LANES; u < t; u++)
            expect(machine,
                   !machine->threads[t].is_active || !machine->threads[u].is_active ||
                       values[t] == values[u],
                   what, where);
}

static void expect_origin(const struct machine *machine, const ptxfe_origin *origin, uint64_t value,
                          size_t at)
{
    uint64_t mask = origin->known_bits < 64 ? ((uint64_t)1 << origin->known_bits) - 1 : UINT64_MAX;
    expect(machine, (value & mask) == origin->bits, "a known bit", at);
    expect(machine, !origin->is_constant || value == origin->bits, "a constant", at);
    uint32_t base = origin->base == PTXFE_BASE_ADDRESS ? TILE : ARGUMENT;
    expect(machine, !origin->has_offset || (uint32_t)value == base + (uint32_t)origin->offset,
           "an offset", at);
}

/* What a register holds; NULL is the carry flag. */
static uint64_t contents(const struct thread *thread, const ptxfe_symbol *symbol)
{
    if (!symbol)
        return thread->carry;
    const char *name = register_name(symbol);
    int number = name[1] - '0';
    return *name == 'r' ? thread->r[number] : *name == 'w' ? thread->w[number] : thread->p[number];
}

/* Holds a value's register, in the active threads, to its origin and to a claim of uniformity. */
static ptxfe_origin expect_value(const struct machine *machine, size_t index,
                                 ptxfe_uniformity claim, const char *what, size_t at)
{
    ptxfe_flow *flow = machine->subject.flow;
    ptxfe_value value = {0};
    ptxfe_origin origin = {0};
    expect(machine,
           ptxfe_flow_value(flow, index, &value) == PTXFE_OK &&
               ptxfe_flow_value_origin(flow, index, &origin) == PTXFE_OK,
           "the status", at);
    uint64_t values[THREADS] = {0};
    for (int t = 0; t < THREADS; t++) {
        values[t] = contents(&machine->threads[t], value.symbol);
        if (machine->threads[t].is_active)
            expect_origin(machine, &origin, values[t], at);
    }
    expect_agreement(machine, claim, values, what, at);
    return origin;
}

/* A write or a phi, where it is made. */
static void expect_new_value(const struct machine *machine, size_t index, size_t at,
                             struct tally *tally)
{
    ptxfe_uniformity claim = PTXFE_VARYING;
    expect(machine, ptxfe_flow_value_uniformity(machine->subject.flow, index, &claim) == PTXFE_OK,
           "the status", at);
    ptxfe_origin origin = expect_value(machine, index, claim, "the uniformity of a value", at);
    tally->warp += claim == PTXFE_WARP_UNIFORM;
    tally->block += claim == PTXFE_BLOCK_UNIFORM;
    tally->bits += origin.known_bits && !origin.is_constant;
    tally->offsets += origin.has_offset;
}

/* A value may be less uniform where it is read, after a loop, than where it was made. */
static void expect_operands(const struct machine *machine, size_t at, struct tally *tally)
{
    ptxfe_flow *flow = machine->subject.flow;
    const ptxfe_value_use *uses = NULL;
    size_t count = 0;
    expect(machine,
           ptxfe_flow_values_used(flow, machine->steps[at].node, &uses, &count) == PTXFE_OK,
           "the status", at);
    for (size_t i = 0; i < count; i++) {
        ptxfe_uniformity claim = PTXFE_VARYING;
        if (uses[i].kind == PTXFE_USE_READ && uses[i].name)
            ptxfe_flow_operand_uniformity(flow, uses[i].name, &claim);
        expect_value(machine, uses[i].value, claim, "the uniformity of an operand", at);
        tally->operands += claim != PTXFE_VARYING;
    }
}

static void run_step(struct machine *machine, size_t at, struct tally *tally)
{
    const struct step *step = &machine->steps[at];
    expect_operands(machine, at, tally);
    for (int t = 0; t < THREADS; t++) {
        machine->threads[t].a = narrow(&machine->threads[t], step->a);
        machine->threads[t].q = machine->threads[t].p[step->q];
    }
    for (int t = 0; t < THREADS; t++)
        if (machine->threads[t].is_active && step->result)
            execute(machine, step, t);
    size_t first = 0;
    size_t count = 0;
    ptxfe_flow_values_written(machine->subject.flow, step->node, &first, &count);
    expect(machine, count || !step->result, "the count of writes", at);
    for (size_t i = first; i < first + count; i++)
        expect_new_value(machine, i, at, tally);
}

static void run_block(struct machine *machine, const struct thread *leader, struct tally *tally)
{
    size_t index = leader->block;
    ptxfe_basic_block block = block_at(&machine->subject, index);
    size_t first = (size_t)leader->at;
    const uint32_t *phis = NULL;
    size_t phi_count = 0;
    ptxfe_flow_phis(machine->subject.flow, index, &phis, &phi_count);
    for (size_t i = 0; i < phi_count; i++)
        expect_new_value(machine, phis[i], first, tally);
    tally->phis += phi_count;
    for (size_t at = first; at < first + block.instruction_count; at++)
        run_step(machine, at, tally);

    uint64_t successors[THREADS] = {0};
    for (int t = 0; t < THREADS; t++) {
        struct thread *thread = &machine->threads[t];
        if (!thread->is_active)
            continue;
        thread->at += block.instruction_count ? (int)block.instruction_count - 1 : 0;
        leave(machine, thread);
        successors[t] = thread->block;
    }
    ptxfe_uniformity claim = PTXFE_VARYING;
    ptxfe_flow_branch_uniformity(machine->subject.flow, index, &claim);
    expect_agreement(machine, claim, successors, "the uniformity of a branch", index);
    tally->branches += claim != PTXFE_VARYING && block.successor_count > 1;
}

static int compare_progress(const struct thread *a, const struct thread *b)
{
    for (size_t i = 0; i < sizeof a->key / sizeof *a->key; i++)
        if (a->key[i] != b->key[i])
            return a->key[i] - b->key[i];
    return 0;
}

/* Makes the hindmost threads active, and returns one; NULL if all are done. */
static const struct thread *choose_threads(struct machine *machine)
{
    struct thread *threads = machine->threads;
    const struct thread *leader = NULL;
    for (int t = 0; t < THREADS; t++)
        if (!threads[t].is_done && (!leader || compare_progress(&threads[t], leader) < 0))
            leader = &threads[t];
    for (int t = 0; t < THREADS; t++)
        threads[t].is_active =
            !leader || (!threads[t].is_done && !compare_progress(&threads[t], leader));
    return leader;
}

static void expect_block_uniformity(const struct machine *machine)
{
    for (size_t block = 0; block < machine->subject.block_count; block++) {
        uint64_t has_run[THREADS];
        for (int t = 0; t < THREADS; t++)
            has_run[t] = machine->threads[t].has_run[block];
        ptxfe_uniformity claim = PTXFE_VARYING;
        ptxfe_flow_block_uniformity(machine->subject.flow, block, &claim);
        expect_agreement(machine, claim, has_run, "the uniformity of a block", block);
    }
}

static void run(struct machine *machine, uint64_t *seed, struct tally *tally)
{
    for (int t = 0; t < THREADS; t++) {
        struct thread *thread = &machine->threads[t];
        for (int i = 0; i < REGISTERS; i++) /* what an unwritten register holds */
            thread->w[i % WIDE_REGISTERS] = thread->r[i] = random_below(seed, 1000);
        thread->carry = thread->p[0] = pick(seed, 2);
        enter(machine, thread, 0);
    }
    for (int fuel = FUEL; fuel; fuel--) {
        const struct thread *leader = choose_threads(machine);
        if (!leader) {
            expect_block_uniformity(machine);
            return;
        }
        run_block(machine, leader, tally);
    }
}

START_TEST(claims_hold)
{
    uint64_t seed = (uint64_t)_i;
    struct tally tally = {0};
    struct machine *machine = malloc(sizeof *machine);
    ck_assert_ptr_nonnull(machine);
    for (int round = 0; round < ROUNDS; round++) {
        generate(machine, &seed);
        run(machine, &seed, &tally);
        subject_free(&machine->subject);
        free(machine->text.bytes);
    }
    free(machine);
    /* An analysis that claimed nothing would pass the rest. */
    ck_assert_uint_gt(tally.warp, 1000);
    ck_assert_uint_gt(tally.block, 1000);
    ck_assert_uint_gt(tally.branches, 1000);
    ck_assert_uint_gt(tally.bits, 1000);
    ck_assert_uint_gt(tally.offsets, 1000);
    ck_assert_uint_gt(tally.operands, 1000);
    ck_assert_uint_gt(tally.phis, 1000);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests;
    Suite *suite = suite_with_case("threads in lock step", &tests);
    tcase_add_loop_test(tests, claims_hold, 0, 4);
    return suite;
}
