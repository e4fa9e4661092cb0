/* Times all the analyses of every function against the parse. With files, it also says how much
 * they find out; with none, how the time grows on generated functions of awkward shapes. */
#include <ptxfe/ptxfe.h>

#include <stdlib.h>
#include <time.h>

enum { RUNS = 5, SMALL = 10000 };

/* ---- Analyses. Each call makes the flow work out its answers for the whole function. ---- */

static ptxfe_status blocks(ptxfe_flow *flow)
{
    const uint32_t *order = NULL;
    size_t count = 0;
    return ptxfe_flow_reverse_postorder(flow, &order, &count);
}

static ptxfe_status control(ptxfe_flow *flow)
{
    const uint32_t *frontier = NULL;
    const ptxfe_edge *edges = NULL;
    size_t count = 0;
    ptxfe_flow_frontier(flow, PTXFE_DOMINATORS, 0, &frontier, &count);
    ptxfe_flow_control_dependences(flow, 0, &edges, &count);
    ptxfe_flow_loop_exits(flow, 0, &edges, &count);
    return ptxfe_flow_loop_count(flow, &count);
}

static ptxfe_status ssa(ptxfe_flow *flow)
{
    size_t count = 0;
    return ptxfe_flow_value_count(flow, &count);
}

static ptxfe_status origins(ptxfe_flow *flow)
{
    ptxfe_origin origin;
    ptxfe_status status = ptxfe_flow_value_origin(flow, 0, &origin);
    return status == PTXFE_BAD_ARGUMENT ? PTXFE_OK : status; /* it has no values */
}

static ptxfe_status uniformity(ptxfe_flow *flow)
{
    ptxfe_uniformity level;
    return ptxfe_flow_block_uniformity(flow, 0, &level);
}

static ptxfe_status liveness(ptxfe_flow *flow)
{
    bool is_live = false;
    return ptxfe_flow_is_live(flow, 0, PTXFE_BLOCK_START, NULL, &is_live);
}

static ptxfe_status dead_code(ptxfe_flow *flow)
{
    ptxfe_node *const *dead = NULL;
    size_t count = 0;
    return ptxfe_flow_dead_instructions(flow, &dead, &count);
}

static ptxfe_status (*const analyses[])(ptxfe_flow *flow) = {
    blocks, control, ssa, origins, uniformity, liveness, dead_code};

/* ---- What they find ---- */

struct findings {
    size_t branches, warp_uniform, block_uniform;
    size_t accesses, generic, generic_resolved, based;
};

static void note_accesses(struct findings *findings, ptxfe_flow *flow,
                          const ptxfe_node *instruction)
{
    ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES];
    size_t count = 0;
    ptxfe_accesses_of(instruction, accesses, &count);
    for (size_t i = 0; i < count; i++) {
        ptxfe_origin origin;
        if (accesses[i].addressing != PTXFE_BY_ADDRESS ||
            ptxfe_flow_operand_origin(flow, accesses[i].operand, &origin) != PTXFE_OK)
            continue;
        findings->accesses++;
        findings->generic += accesses[i].space == PTXFE_SPACE_GENERIC;
        findings->generic_resolved += accesses[i].space == PTXFE_SPACE_GENERIC && origin.space;
        findings->based += origin.base != PTXFE_BASE_NONE;
    }
}

static void note_findings(struct findings *findings, ptxfe_flow *flow)
{
    ptxfe_basic_block block;
    for (size_t i = 0; ptxfe_flow_block(flow, i, &block) == PTXFE_OK; i++) {
        ptxfe_uniformity level = PTXFE_VARYING;
        ptxfe_flow_branch_uniformity(flow, i, &level);
        if (block.successor_count > 1) {
            findings->branches++;
            findings->warp_uniform += level >= PTXFE_WARP_UNIFORM;
            findings->block_uniform += level == PTXFE_BLOCK_UNIFORM;
        }
        for (size_t j = 0; j < block.instruction_count; j++)
            note_accesses(findings, flow, block.instructions[j]);
    }
}

static double percent(size_t part, size_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static void print_findings(const struct findings *found)
{
    printf("%zu branches: %.1f%% uniform across a warp, %.1f%% across a block\n", found->branches,
           percent(found->warp_uniform, found->branches),
           percent(found->block_uniform, found->branches));
    printf("%zu accesses: the state space is known of %.1f%%, and the base of %.1f%%\n",
           found->accesses,
           percent(found->accesses - found->generic + found->generic_resolved, found->accesses),
           percent(found->based, found->accesses));
    printf("%zu of them generic: the state space is found of %.1f%%\n", found->generic,
           percent(found->generic_resolved, found->generic));
}

/* ---- Timing ---- */

struct job {
    ptxfe_module *module;
    struct findings *findings; /* or NULL */
    size_t refusals;
};

static ptxfe_step analyse_function(ptxfe_node *function, void *context)
{
    struct job *job = context;
    ptxfe_flow *flow = NULL;
    if (!ptxfe_child(function, PTXFE_FIELD_BODY))
        return PTXFE_SKIP;
    ptxfe_status status = ptxfe_flow_new(job->module, function, &flow);
    for (size_t i = 0; i < sizeof analyses / sizeof *analyses && status == PTXFE_OK; i++)
        status = analyses[i](flow);
    job->refusals += status != PTXFE_OK;
    if (status == PTXFE_OK && job->findings)
        note_findings(job->findings, flow);
    ptxfe_flow_free(flow);
    return PTXFE_SKIP;
}

struct times {
    double parse, bind, analyses;
};

/* Lowers *least to the time since *start, and starts again. */
static void lap(clock_t *start, double *least)
{
    clock_t now = clock();
    double seconds = (double)(now - *start + 1) / CLOCKS_PER_SEC;
    *least = *least == 0 || seconds < *least ? seconds : *least;
    *start = now;
}

/* The best of a few runs. */
static struct times measure(const char *name, const char *text, size_t length,
                            struct findings *findings)
{
    const ptxfe_visitor visitor = {.function = analyse_function};
    struct times best = {0};
    for (int run = 0; run < RUNS; run++) {
        struct job job = {0};
        clock_t start = clock();
        ptxfe_parse(text, length, NULL, &job.module);
        lap(&start, &best.parse);
        if (!job.module || ptxfe_bind(job.module) != PTXFE_OK)
            exit(1);
        lap(&start, &best.bind);
        ptxfe_walk(ptxfe_module_root(job.module), &visitor, &job);
        lap(&start, &best.analyses);
        if (run == 0 && job.refusals)
            printf("%s: %zu functions could not be analysed\n", name, job.refusals);
        job.findings = findings;
        if (run == 0 && findings)
            ptxfe_walk(ptxfe_module_root(job.module), &visitor, &job);
        ptxfe_module_free(job.module);
    }
    return best;
}

static int measure_files(char **paths, int count)
{
    struct findings findings = {0};
    struct times total = {0};
    for (int i = 0; i < count; i++) {
        ptxfe_module *module = NULL;
        size_t length = 0;
        ptxfe_parse_file(paths[i], NULL, &module);
        const char *text = module ? ptxfe_module_source(module, &length) : NULL;
        if (!text) {
            fprintf(stderr, "cannot read %s\n", paths[i]);
            ptxfe_module_free(module);
            return 1;
        }
        struct times times = measure(paths[i], text, length, &findings);
        total.parse += times.parse;
        total.bind += times.bind;
        total.analyses += times.analyses;
        ptxfe_module_free(module);
    }
    printf("all analyses take %.2f times a parse, after binding, which takes %.2f\n",
           total.analyses / total.parse, total.bind / total.parse);
    print_findings(&findings);
    return 0;
}

/* ---- Shapes. Each writes a body of about n parts, with registers below n + 1. ---- */

static void strided_loops(FILE *out, int n)
{
    for (int i = 0; i < n; i++)
        fprintf(out,
                "\tmov.u32 \t%%r%d, %%tid.x;\n$L__BB%d:\n\tmul.wide.u32 \t%%rd%d, %%r%d, 4;\n"
                "\tadd.s64 \t%%rd%d, %%rd%d, %%w;\n\tld.global.u32 \t%%s%d, [%%rd%d+8];\n"
                "\tadd.s32 \t%%n, %%n, %%s%d;\n\tadd.s32 \t%%r%d, %%r%d, 32;\n"
                "\tsetp.lt.u32 \t%%p%d, %%r%d, 4096;\n\t@%%p%d bra \t$L__BB%d;\n",
                i, i, i, i, i, i, i, i, i, i, i, i, i, i, i);
}

/* Each loop tests its own counter at its end. */
static void nested_loops(FILE *out, int n)
{
    for (int i = 0; i < n; i++)
        fprintf(out, "\tmov.u32 \t%%r%d, %%tid.x;\n$L__BB%d:\n", i, i);
    for (int i = n; i-- > 0;)
        fprintf(out,
                "\tadd.s32 \t%%n, %%n, %%r%d;\n\tadd.s32 \t%%r%d, %%r%d, 4;\n"
                "\tsetp.lt.u32 \t%%p%d, %%r%d, 64;\n\t@%%p%d bra \t$L__BB%d;\n",
                i, i, i, i, i, i, i);
}

/* Each tests at its start, and has a diamond. */
static void nested_while_loops(FILE *out, int n)
{
    for (int i = 0; i < n; i++)
        fprintf(out,
                "\tmov.u32 \t%%r%d, %%tid.x;\n$L__BB%d:\n\tsetp.ge.u32 \t%%p%d, %%r%d, 64;\n"
                "\t@%%p%d bra \t$L__end%d;\n",
                i, i, i, i, i, i);
    for (int i = n; i-- > 0;)
        fprintf(out,
                "\t@%%p%d bra \t$L__skip%d;\n\tadd.s32 \t%%n, %%n, %%r%d;\n$L__skip%d:\n"
                "\tadd.s32 \t%%r%d, %%r%d, 4;\n\tbra.uni \t$L__BB%d;\n$L__end%d:\n",
                i, i, i, i, i, i, i, i);
}

static void nested_branches(FILE *out, int n)
{
    for (int i = 0; i < n; i++)
        fprintf(out,
                "\tmov.u32 \t%%r%d, %%tid.x;\n\tsetp.lt.u32 \t%%p%d, %%r%d, 9;\n"
                "\t@%%p%d bra \t$L__BB%d;\n\tmov.u32 \t%%r%d, %%n;\n",
                i, i, i, i, i, i);
    for (int i = n; i-- > 0;)
        fprintf(out, "$L__BB%d:\n\tadd.s32 \t%%n, %%n, %%r%d;\n", i, i);
}

/* One value takes an iteration of the loop for each register that it passes through. */
static void shift_register(FILE *out, int n)
{
    fprintf(out, "\tsetp.lt.u32 \t%%p0, %%n, 9;\n$L__BB0:\n\tadd.s32 \t%%n, %%n, %%r0;\n");
    for (int i = 0; i < n; i++)
        fprintf(out, "\tmov.u32 \t%%r%d, %%r%d;\n", i, i + 1);
    fprintf(out, "\t@%%p0 bra \t$L__BB0;\n");
}

/* Each block may jump two back or two ahead. */
static void irreducible_loops(FILE *out, int n)
{
    for (int i = 0; i < n; i++)
        fprintf(out,
                "$L__BB%d:\n\tmov.u32 \t%%r%d, %%tid.x;\n\tadd.s32 \t%%n, %%n, %%r%d;\n"
                "\tsetp.lt.u32 \t%%p%d, %%n, 9;\n\t@%%p%d bra \t$L__BB%d;\n",
                i, i, i, i, i, i % 2 ? (i < 2 ? 0 : i - 2) : (i + 2 < n ? i + 2 : i));
}

/* The innermost of the nested loops has n ways out of them all, each to a place of its own that is
 * also reached from before the loops. */
static void far_exits(FILE *out, int n)
{
    fputs("\tmov.u32 \t%r0, %tid.x;\n\tsetp.lt.u32 \t%p0, %r0, 9;\n\t@%p0 bra \t$L__end0;\n", out);
    for (int i = 0; i < n; i++)
        fprintf(out, "$L__BB%d:\n\tadd.s32 \t%%n, %%n, 1;\n", i);
    for (int i = 0; i < n; i++)
        fprintf(out, "\t@%%p0 bra \t$L__end%d;\n", i);
    for (int i = n; i-- > 0;)
        fprintf(out, "\t@%%p0 bra \t$L__BB%d;\n", i);
    for (int i = 0; i < n; i++)
        fprintf(out, "$L__end%d:\n\tadd.s32 \t%%n, %%n, 2;\n", i);
}

static struct times measure_shape(const char *name, void (*write_body)(FILE *out, int n), int n)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        exit(1);
    fprintf(out,
            ".version 8.0\n.target sm_80\n.address_size 64\n.entry k(.param .u64 data) {\n"
            ".reg .b32 %%n, %%r<%d>, %%s<%d>; .reg .b64 %%w, %%rd<%d>; .reg .pred %%p<%d>;\n"
            "ld.param.u64 %%w, [data]; ld.global.u32 %%n, [%%w];\n",
            n + 1, n, n, n);
    write_body(out, n);
    fputs("st.global.u32 [%w], %n;\n}\n", out);
    if (fclose(out) != 0)
        exit(1);
    struct times times = measure(name, text, length, NULL);
    free(text);
    return times;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*write_body)(FILE *out, int n);
    } shapes[] = {{"strided loops", strided_loops},
                  {"nested loops", nested_loops},
                  {"nested while loops", nested_while_loops},
                  {"nested branches", nested_branches},
                  {"shift register", shift_register},
                  {"irreducible loops", irreducible_loops},
                  {"far exits", far_exits}};
    if (argc > 1)
        return measure_files(argv + 1, argc - 1);
    printf("all analyses of one function of %d parts, and of ten times as many\n", SMALL);
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        struct times small = measure_shape(shapes[i].name, shapes[i].write_body, SMALL);
        struct times large = measure_shape(shapes[i].name, shapes[i].write_body, 10 * SMALL);
        printf("  %-20s %5.2f and %5.2f times a parse; growth %4.1f (the parse: %4.1f)\n",
               shapes[i].name, small.analyses / small.parse, large.analyses / large.parse,
               large.analyses / small.analyses, large.parse / small.parse);
        fflush(stdout);
    }
    return 0;
}
