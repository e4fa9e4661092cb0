/* Times each transform against a parse of its input, at two sizes. With files, it times those. */
#include <ptxfe/ptxfe.h>

#include <stdlib.h>
#include <time.h>

enum { RUNS = 3, SMALL = 4000, LARGE = 10 * SMALL, LINES_OF_WORK = 12 };

struct sample {
    char *text;
    size_t length;
};

enum shape { KERNELS, CHAIN, ONE_CALLER };

static void write_call(FILE *out, unsigned callee)
{
    fprintf(out,
            "\t{\n\t.param .b32 param0;\n\tst.param.b32 \t[param0+0], %%r13;\n"
            "\t.param .b32 retval0;\n\tcall.uni (retval0), function_%u, (param0);\n"
            "\tld.param.b32 \t%%r13, [retval0+0];\n\t}\n",
            callee);
}

/* A function as nvcc writes it, which calls the one before so many times. */
static void write_function(FILE *out, unsigned index, bool is_kernel, unsigned calls)
{
    fprintf(out,
            "%s function_%u(.param .b32 function_%u_param_0)\n{\n\t.reg .b32 \t%%r<20>;\n"
            "\tld.param.u32 \t%%r1, [function_%u_param_0];\n",
            is_kernel ? ".entry" : ".func (.param .b32 func_retval0)", index, index, index);
    for (unsigned i = 1; i <= LINES_OF_WORK; i++)
        fprintf(out, "\tmad.lo.s32 \t%%r%u, %%r%u, %%r1, %u;\n", i + 1, i, index);
    for (unsigned i = 0; i < calls; i++)
        write_call(out, index - 1);
    if (!is_kernel)
        fputs("\tst.param.b32 \t[func_retval0+0], %r13;\n", out);
    fputs("\tret;\n}\n", out);
}

static struct sample generate(unsigned count, enum shape shape)
{
    struct sample sample = {0};
    FILE *out = open_memstream(&sample.text, &sample.length);
    if (!out)
        return sample;
    fputs(".version 8.0\n.target sm_80\n.address_size 64\n", out);
    write_function(out, 0, false, 0);
    if (shape == ONE_CALLER)
        write_function(out, 1, true, count);
    for (unsigned i = 1; shape == KERNELS && i < count; i++)
        write_function(out, i, i % 2, i % 2);
    for (unsigned i = 1; shape == CHAIN && i < count; i++)
        write_function(out, i, i + 1 == count, 1);
    fclose(out);
    return sample;
}

enum transform { LINK, INLINE, RENUMBER, INLINE_EACH };
static const char *const names[] = {"link", "inline", "renumber", "inline each call"};

struct pass {
    ptxfe_module *module;
    ptxfe_status status;
};

static ptxfe_step inline_if_call(ptxfe_node *instruction, void *context)
{
    struct pass *pass = context;
    if (ptxfe_opcode_of(instruction) == PTXFE_OP_CALL)
        pass->status = ptxfe_inline_call(pass->module, instruction);
    return pass->status == PTXFE_OK ? PTXFE_SKIP : PTXFE_STOP;
}

static ptxfe_status run(enum transform transform, ptxfe_module *module, ptxfe_module *empty)
{
    struct pass pass = {module, PTXFE_OK};
    if (transform == INLINE_EACH) {
        ptxfe_walk(ptxfe_module_root(module), &(ptxfe_visitor){.instruction = inline_if_call},
                   &pass);
        return pass.status;
    }
    if (transform == LINK)
        return ptxfe_link(empty, (const ptxfe_module *const *)&module, 1);
    return transform == INLINE ? ptxfe_inline(module, NULL) : ptxfe_renumber(module);
}

/* The least CPU time of some runs. Names are bound first, as any use of a module binds them. */
struct timing {
    double parse, transform;
};

static void keep_least(double *least, clock_t start)
{
    double elapsed = (double)(clock() - start + 1);
    *least = *least > 0 && *least < elapsed ? *least : elapsed;
}

static struct timing measure(const char *text, size_t length, enum transform transform)
{
    struct timing timing = {0};
    for (unsigned i = 0; i < RUNS; i++) {
        ptxfe_module *module = NULL;
        ptxfe_module *empty = NULL;
        clock_t start = clock();
        ptxfe_status status = ptxfe_parse(text, length, NULL, &module);
        keep_least(&timing.parse, start);
        if (status == PTXFE_OK)
            status = ptxfe_bind(module);
        if (status == PTXFE_OK)
            status = ptxfe_module_new(&empty);
        start = clock();
        if (status == PTXFE_OK)
            status = run(transform, module, empty);
        keep_least(&timing.transform, start);
        ptxfe_module_free(empty);
        ptxfe_module_free(module);
        if (status != PTXFE_OK) {
            fprintf(stderr, "%s: %s\n", names[transform], ptxfe_status_text(status));
            exit(EXIT_FAILURE);
        }
    }
    return timing;
}

static void time_shape(const char *name, enum shape shape)
{
    struct sample small = generate(SMALL, shape);
    struct sample large = generate(LARGE, shape);
    printf("%s, in parses (and growth for ten times the input):", name);
    enum transform last = shape == ONE_CALLER ? INLINE_EACH : RENUMBER;
    for (enum transform i = LINK; i <= last; i++) {
        struct timing before = measure(small.text, small.length, i);
        struct timing after = measure(large.text, large.length, i);
        printf(" %s %.2f (%.1f);", names[i], after.transform / after.parse,
               after.transform / before.transform);
        if (i == last)
            printf(" the parse itself 1 (%.1f)", after.parse / before.parse);
    }
    putchar('\n');
    free(small.text);
    free(large.text);
}

static bool time_file(const char *path)
{
    ptxfe_input *input = NULL;
    size_t length = 0;
    if (ptxfe_input_open(path, &input) != PTXFE_OK)
        return false;
    const char *text = ptxfe_input_text(input, &length);
    printf("%s, in parses:", path);
    for (enum transform i = LINK; i <= RENUMBER; i++) {
        struct timing timing = measure(text, length, i);
        printf(" %s %.2f;", names[i], timing.transform / timing.parse);
    }
    putchar('\n');
    ptxfe_input_free(input);
    return true;
}

int main(int argc, char **argv)
{
    if (argc == 1) {
        time_shape("kernels with a call each", KERNELS);
        time_shape("one chain of calls", CHAIN);
        time_shape("one kernel with all the calls", ONE_CALLER);
    }
    for (int i = 1; i < argc; i++) {
        if (!time_file(argv[i])) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
