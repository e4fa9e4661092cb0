/* Times each transform against a parse of its input, at two sizes. With files, it times those. */
#include <ptxfe/ptxfe.h>

#include <stdlib.h>
#include <time.h>

enum { RUNS = 3, SMALL = 4000, LARGE = 10 * SMALL, LINES_OF_WORK = 12 };

struct sample {
    char *text;
    size_t length;
};

/* Functions as nvcc writes them. In a chain each calls the one before; else a kernel calls each. */
static void write_function(FILE *out, unsigned index, const char *start, unsigned callee)
{
    fprintf(out,
            "%s function_%u(.param .b32 function_%u_param_0)\n{\n\t.reg .b32 \t%%r<20>;\n"
            "\tld.param.u32 \t%%r1, [function_%u_param_0];\n",
            start, index, index, index);
    for (unsigned i = 1; i <= LINES_OF_WORK; i++)
        fprintf(out, "\tmad.lo.s32 \t%%r%u, %%r%u, %%r1, %u;\n", i + 1, i, index);
    if (callee < index)
        fprintf(out,
                "\t{\n\t.param .b32 param0;\n\tst.param.b32 \t[param0+0], %%r13;\n"
                "\t.param .b32 retval0;\n\tcall.uni (retval0), function_%u, (param0);\n"
                "\tld.param.b32 \t%%r13, [retval0+0];\n\t}\n",
                callee);
    if (start[1] == 'f')
        fputs("\tst.param.b32 \t[func_retval0+0], %r13;\n", out);
    fputs("\tret;\n}\n", out);
}

static struct sample generate(unsigned count, bool is_chain)
{
    struct sample sample = {0};
    FILE *out = open_memstream(&sample.text, &sample.length);
    if (!out)
        return sample;
    fputs(".version 8.0\n.target sm_80\n.address_size 64\n", out);
    for (unsigned i = 0; i < count; i++) {
        bool is_kernel = is_chain ? i + 1 == count : i % 2;
        write_function(out, i, is_kernel ? ".entry" : ".func (.param .b32 func_retval0)",
                       is_chain || is_kernel ? i - 1 : i);
    }
    fclose(out);
    return sample;
}

enum transform { LINK, INLINE, RENUMBER, TRANSFORM_COUNT };
static const char *const names[] = {"link", "inline", "renumber"};

static ptxfe_status run(enum transform transform, ptxfe_module *module, ptxfe_module *empty)
{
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

static void time_shape(const char *name, bool is_chain)
{
    struct sample small = generate(SMALL, is_chain);
    struct sample large = generate(LARGE, is_chain);
    printf("%s, in parses (and growth for ten times the input):", name);
    for (enum transform i = LINK; i < TRANSFORM_COUNT; i++) {
        struct timing before = measure(small.text, small.length, i);
        struct timing after = measure(large.text, large.length, i);
        printf(" %s %.2f (%.1f);", names[i], after.transform / after.parse,
               after.transform / before.transform);
        if (i == RENUMBER)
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
    for (enum transform i = LINK; i < TRANSFORM_COUNT; i++) {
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
        time_shape("kernels with a call each", false);
        time_shape("one chain of calls", true);
    }
    for (int i = 1; i < argc; i++) {
        if (!time_file(argv[i])) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
