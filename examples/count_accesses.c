/* Prints a module that counts its accesses to global memory in the variable ptxfe_accesses: loads,
 * stores, atomics, copies, textures and all.
 *
 *     cc count_accesses.c $(pkg-config --cflags --libs ptxfe) -o count_accesses
 */
#include <ptxfe/ptxfe.h>

static bool count_before(ptxfe_module *module, ptxfe_node *instruction, const char *amount)
{
    ptxfe_node *count = ptxfe_fragmentf(module, "red.global.add.u64 [ptxfe_accesses], %s;", amount);
    return ptxfe_set_guard(module, count, ptxfe_guard(instruction)) == PTXFE_OK &&
           ptxfe_insert_before(module, instruction, count) == PTXFE_OK;
}

/* Only the running kernel knows where the generic address in a register points. */
static bool count_if_global(ptxfe_module *module, ptxfe_node *instruction, const char *address)
{
    ptxfe_node *function = ptxfe_function_of(instruction);
    const char *is_global = ptxfe_fresh_register(module, function, "pred");
    const char *amount = ptxfe_fresh_register(module, function, "u64");
    if (!is_global || !amount)
        return false;
    ptxfe_node *test = ptxfe_fragmentf(module, "isspacep.global %s, %s; selp.u64 %s, 1, 0, %s;",
                                       is_global, address, amount, is_global);
    return ptxfe_insert_before(module, instruction, test) == PTXFE_OK &&
           count_before(module, instruction, amount);
}

static bool count_access(ptxfe_module *module, ptxfe_node *instruction,
                         const ptxfe_memory_access *access)
{
    ptxfe_space space = access->space;
    ptxfe_symbol *base = NULL;
    if (space == PTXFE_SPACE_GENERIC && ptxfe_resolve(module, access->base, &base) == PTXFE_OK)
        space = ptxfe_symbol_space(base);
    if (space == PTXFE_SPACE_REG)
        return count_if_global(module, instruction, ptxfe_text(access->base));
    return space != PTXFE_SPACE_GLOBAL || count_before(module, instruction, "1");
}

static ptxfe_step count_accesses(ptxfe_node *instruction, void *module)
{
    ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES];
    size_t count = 0;
    if (ptxfe_accesses_of(instruction, accesses, &count) != PTXFE_OK)
        return PTXFE_STOP;
    for (size_t i = 0; i < count; i++)
        if (!count_access(module, instruction, &accesses[i]))
            return PTXFE_STOP;
    return PTXFE_CONTINUE;
}

static bool instrument(ptxfe_module *module)
{
    ptxfe_node *counter = ptxfe_fragment(module, ".visible .global .u64 ptxfe_accesses;");
    ptxfe_visitor visitor = {.instruction = count_accesses};
    if (ptxfe_add_global(module, counter) == PTXFE_OK &&
        ptxfe_walk(ptxfe_module_root(module), &visitor, module))
        return true;
    fprintf(stderr, "count_accesses: %s\n", ptxfe_edit_error(module));
    return false;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: count_accesses FILE\n", stderr);
        return 2;
    }
    ptxfe_module *module = NULL;
    ptxfe_status status = ptxfe_parse_file(argv[1], NULL, &module);
    if (!module) {
        perror(argv[1]);
        return 2;
    }
    ptxfe_report(module, NULL, ptxfe_write_to_stream, stderr);
    bool is_done =
        status == PTXFE_OK && instrument(module) &&
        ptxfe_print(ptxfe_module_root(module), 0, ptxfe_write_to_stream, stdout) == PTXFE_OK;
    ptxfe_module_free(module);
    return is_done && fflush(stdout) == 0 ? 0 : 1;
}
