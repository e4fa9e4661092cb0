/* Builds the kernel y[i] = a * x[i] + y[i] from nothing, checks it and prints it.
 *
 *     cc emit_saxpy.c $(pkg-config --cflags --libs ptxfe) -o emit_saxpy
 */
#include <ptxfe/ptxfe.h>

#include <stdlib.h>

struct builder {
    ptxfe_module *module;
    ptxfe_node *kernel;
};

static void require(const struct builder *builder, bool has_worked)
{
    if (has_worked)
        return;
    fprintf(stderr, "emit_saxpy: %s\n", ptxfe_edit_error(builder->module));
    exit(1);
}

static void emit(const struct builder *builder, ptxfe_node *statement)
{
    require(builder, ptxfe_append(builder->module, builder->kernel, statement) == PTXFE_OK);
}

/* Emits `mnemonic result, a, b, c` for as many of the three as there are, and returns the result,
 * which is a fresh register. */
static const char *compute(const struct builder *builder, const char *type, const char *mnemonic,
                           const char *a, const char *b, const char *c)
{
    const char *result = ptxfe_fresh_register(builder->module, builder->kernel, type);
    require(builder, result);
    const char *texts[] = {result, a, b, c};
    const ptxfe_node *operands[4];
    size_t count = 0;
    for (; count < 4 && texts[count]; count++)
        operands[count] = ptxfe_new_operand(builder->module, texts[count]);
    emit(builder, ptxfe_new_instruction(builder->module, mnemonic, operands, count));
    return result;
}

static const char *element_address(const struct builder *builder, const char *parameter,
                                   const char *index)
{
    const char *generic = compute(builder, "u64", "ld.param.u64", parameter, NULL, NULL);
    const char *array = compute(builder, "u64", "cvta.to.global.u64", generic, NULL, NULL);
    return compute(builder, "u64", "mad.wide.u32", index, "4", array);
}

static const char *load(const struct builder *builder, const char *address)
{
    const char *value = ptxfe_fresh_register(builder->module, builder->kernel, "f32");
    require(builder, value);
    emit(builder, ptxfe_fragmentf(builder->module, "ld.global.f32 %s, [%s];", value, address));
    return value;
}

static void emit_body(const struct builder *builder)
{
    ptxfe_module *module = builder->module;
    const char *done = ptxfe_fresh_label(module);
    require(builder, done);

    const char *block = compute(builder, "u32", "mov.u32", "%ctaid.x", NULL, NULL);
    const char *width = compute(builder, "u32", "mov.u32", "%ntid.x", NULL, NULL);
    const char *thread = compute(builder, "u32", "mov.u32", "%tid.x", NULL, NULL);
    const char *i = compute(builder, "u32", "mad.lo.u32", block, width, thread);
    const char *n = compute(builder, "u32", "ld.param.u32", "[n]", NULL, NULL);
    const char *is_past = compute(builder, "pred", "setp.ge.u32", i, n, NULL);
    emit(builder, ptxfe_fragmentf(module, "@%s bra %s;", is_past, done));

    const char *a = compute(builder, "f32", "ld.param.f32", "[a]", NULL, NULL);
    const char *x = load(builder, element_address(builder, "[x]", i));
    const char *y_address = element_address(builder, "[y]", i);
    const char *sum = compute(builder, "f32", "fma.rn.f32", a, x, load(builder, y_address));
    emit(builder,
         ptxfe_fragmentf(module, "st.global.f32 [%s], %s; %s: ret;", y_address, sum, done));
}

int main(void)
{
    struct builder builder = {0};
    if (ptxfe_module_new(&builder.module) != PTXFE_OK)
        return 1;
    ptxfe_module *module = builder.module;
    ptxfe_node *root = ptxfe_module_root(module);
    ptxfe_node *header = ptxfe_fragment(module, ".version 7.0 .target sm_75 .address_size 64");
    builder.kernel =
        ptxfe_fragment(module, ".visible .entry saxpy(.param .u32 n, .param .f32 a,"
                               "                      .param .u64 x, .param .u64 y) {}");
    require(&builder, ptxfe_append(module, root, header) == PTXFE_OK &&
                          ptxfe_append(module, root, builder.kernel) == PTXFE_OK);
    emit_body(&builder);

    ptxfe_status status = ptxfe_check(module, NULL);
    ptxfe_report(module, NULL, ptxfe_write_to_stream, stderr);
    if (status == PTXFE_OK)
        status = ptxfe_print(root, 0, ptxfe_write_to_stream, stdout);
    ptxfe_module_free(module);
    return status == PTXFE_OK && fflush(stdout) == 0 ? 0 : 1;
}
