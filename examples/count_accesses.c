/* Prints a module that counts its global loads and stores in the variable ptxfe_accesses.
 *
 *     cc count_accesses.c $(pkg-config --cflags --libs ptxfe) -o count_accesses
 */
#include <ptxfe/ptxfe.h>

static ptxfe_step count_access(ptxfe_node *instruction, void *module)
{
    ptxfe_opcode opcode = ptxfe_opcode_of(instruction);
    if ((opcode != PTXFE_OP_LD && opcode != PTXFE_OP_ST) ||
        !ptxfe_has_modifier(instruction, "global"))
        return PTXFE_CONTINUE;

    ptxfe_node *count = ptxfe_fragment(module, "red.global.add.u64 [ptxfe_accesses], 1;");
    if (ptxfe_set_guard(module, count, ptxfe_guard(instruction)) != PTXFE_OK ||
        ptxfe_insert_before(module, instruction, count) != PTXFE_OK)
        return PTXFE_STOP;
    return PTXFE_CONTINUE;
}

static bool instrument(ptxfe_module *module)
{
    ptxfe_node *counter = ptxfe_fragment(module, ".visible .global .u64 ptxfe_accesses;");
    ptxfe_visitor visitor = {.instruction = count_access};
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
