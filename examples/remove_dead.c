/* Prints a module without the instructions that have no effect and whose results are never used.
 *
 *     cc remove_dead.c $(pkg-config --cflags --libs ptxfe) -o remove_dead
 */
#include <ptxfe/ptxfe.h>

/* The first removal makes the flow stale, but its list lasts until it is freed. */
static ptxfe_status clean_function(ptxfe_module *module, const ptxfe_node *function)
{
    ptxfe_flow *flow = NULL;
    ptxfe_node *const *dead = NULL;
    size_t count = 0;
    ptxfe_status status = ptxfe_flow_new(module, function, &flow);
    if (status == PTXFE_OK)
        status = ptxfe_flow_dead_instructions(flow, &dead, &count);
    for (size_t i = 0; i < count && status == PTXFE_OK; i++)
        status = ptxfe_remove(module, dead[i]);
    ptxfe_flow_free(flow);
    return status;
}

static ptxfe_status remove_dead(ptxfe_module *module)
{
    ptxfe_status status = PTXFE_OK;
    ptxfe_node *node = ptxfe_first(ptxfe_module_root(module));
    for (; node && status == PTXFE_OK; node = ptxfe_next(node))
        if (ptxfe_kind_of(node) == PTXFE_NODE_FUNCTION && ptxfe_child(node, PTXFE_FIELD_BODY))
            status = clean_function(module, node);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: remove_dead FILE\n", stderr);
        return 2;
    }
    ptxfe_module *module = NULL;
    ptxfe_status status = ptxfe_parse_file(argv[1], NULL, &module);
    if (!module) {
        perror(argv[1]);
        return 2;
    }
    if (status == PTXFE_OK)
        status = ptxfe_check(module, NULL);
    ptxfe_report(module, NULL, ptxfe_write_to_stream, stderr);
    if (status == PTXFE_OK)
        status = remove_dead(module);
    if (status == PTXFE_OK)
        status = ptxfe_print(ptxfe_module_root(module), 0, ptxfe_write_to_stream, stdout);
    if (status != PTXFE_OK)
        fprintf(stderr, "remove_dead: %s\n", ptxfe_status_text(status));
    ptxfe_module_free(module);
    return status == PTXFE_OK && fflush(stdout) == 0 ? 0 : 1;
}
