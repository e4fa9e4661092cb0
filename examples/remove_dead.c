/* Prints a module without the instructions that have no effect and whose results are never used.
 *
 *     cc remove_dead.c $(pkg-config --cflags --libs ptxfe) -o remove_dead
 */
#include <ptxfe/ptxfe.h>

#include <stdlib.h>

struct nodes {
    ptxfe_node **items;
    size_t count, capacity;
};

static ptxfe_status append(struct nodes *list, ptxfe_node *node)
{
    if (list->count == list->capacity) {
        size_t capacity = 2 * list->capacity + 64;
        ptxfe_node **items = realloc(list->items, capacity * sizeof(ptxfe_node *));
        if (!items)
            return PTXFE_OUT_OF_MEMORY;
        *list = (struct nodes){items, list->count, capacity};
    }
    list->items[list->count++] = node;
    return PTXFE_OK;
}

static ptxfe_status find_dead(const ptxfe_module *module, ptxfe_node *function, struct nodes *dead)
{
    ptxfe_flow *flow = NULL;
    ptxfe_node *const *instructions = NULL;
    size_t count = 0;
    ptxfe_status status = ptxfe_flow_new(module, function, &flow);
    if (status == PTXFE_OK)
        status = ptxfe_flow_dead_instructions(flow, &instructions, &count);
    for (size_t i = 0; i < count && status == PTXFE_OK; i++)
        status = append(dead, instructions[i]);
    ptxfe_flow_free(flow);
    return status;
}

/* The first edit makes every analysis stale, so it finds all before it removes any. */
static ptxfe_status remove_dead(ptxfe_module *module)
{
    struct nodes dead = {0};
    ptxfe_status status = PTXFE_OK;
    ptxfe_node *node = ptxfe_first(ptxfe_module_root(module));
    for (; node && status == PTXFE_OK; node = ptxfe_next(node))
        if (ptxfe_kind_of(node) == PTXFE_NODE_FUNCTION && ptxfe_child(node, PTXFE_FIELD_BODY))
            status = find_dead(module, node, &dead);
    for (size_t i = 0; i < dead.count && status == PTXFE_OK; i++)
        status = ptxfe_remove(module, dead.items[i]);
    free(dead.items);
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
