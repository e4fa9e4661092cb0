/* Prints a module after a transform that the command has no option for.
 *
 *     rewrite edges|blocks|addresses FILE
 *     rewrite probe FILE PROBE
 */
#include <ptxfe/ptxfe.h>

#include <stdlib.h>
#include <string.h>

#include "tests/execution/probe_guide.h"

static void require(ptxfe_module *module, ptxfe_status status)
{
    if (status == PTXFE_OK)
        return;
    const char *reason = ptxfe_edit_error(module);
    fprintf(stderr, "rewrite: %s\n", reason ? reason : ptxfe_status_text(status));
    exit(1);
}

/* What a flow said of a block before the first edit. */
struct block {
    ptxfe_basic_block shape;
    ptxfe_point start;
    bool has_start;
};

/* Code on the new edge notes where it leads. */
static void split_edge(ptxfe_module *module, const ptxfe_basic_block *block, ptxfe_edge edge,
                       const char *note)
{
    size_t count = block->instruction_count;
    ptxfe_node *label = NULL;
    require(module, ptxfe_split_edge(module, count ? block->instructions[count - 1] : block->label,
                                     edge, &label));
    require(module, ptxfe_insert_after(module, label,
                                       ptxfe_fragmentf(module, "mov.u32 %s, %u;", note, edge.to)));
}

/* Splits every edge. Each block then traps unless it was entered by code on one of its own. */
static ptxfe_step split_edges(ptxfe_node *function, void *module)
{
    ptxfe_flow *flow = NULL;
    size_t count = 0;
    if (!ptxfe_child(function, PTXFE_FIELD_BODY))
        return PTXFE_SKIP;
    require(module, ptxfe_flow_new(module, function, &flow));
    require(module, ptxfe_flow_block_count(flow, &count));
    struct block *blocks = calloc(count, sizeof *blocks);
    require(module, blocks ? PTXFE_OK : PTXFE_OUT_OF_MEMORY);
    for (size_t i = 0; i < count; i++) {
        require(module, ptxfe_flow_block(flow, i, &blocks[i].shape));
        blocks[i].has_start = i && blocks[i].shape.instruction_count &&
                              ptxfe_block_point(function, &blocks[i].shape, PTXFE_BLOCK_START,
                                                &blocks[i].start) == PTXFE_OK;
    }
    const char *note = ptxfe_fresh_register(module, function, "u32");
    const char *is_lost = ptxfe_fresh_register(module, function, "pred");
    for (size_t i = 0; i < count; i++) {
        const ptxfe_basic_block *block = &blocks[i].shape;
        if (blocks[i].has_start)
            require(module,
                    ptxfe_insert_at(
                        module, blocks[i].start,
                        ptxfe_fragmentf(module, "setp.ne.u32 %s, %s, %zu; @%s trap; mov.u32 %s, 0;",
                                        is_lost, note, i, is_lost, note)));
        for (int is_jump = 0; is_jump < 2; is_jump++)
            for (size_t j = 0; j < block->successor_count; j++)
                if ((block->successors[j].kind != PTXFE_EDGE_NEXT) == is_jump)
                    split_edge(module, block, block->successors[j], note);
    }
    free(blocks);
    ptxfe_flow_free(flow);
    return PTXFE_SKIP;
}

static ptxfe_step split_block(ptxfe_node *instruction, void *module)
{
    ptxfe_node *label = NULL;
    require(module, ptxfe_split_block(module, instruction, &label));
    return PTXFE_SKIP;
}

/* Every other access also becomes a generic one. */
static ptxfe_step address_to_register(ptxfe_node *instruction, void *module)
{
    static unsigned count;
    ptxfe_access access;
    if (!ptxfe_access_of(instruction, &access) || strcmp(access.space, "param") == 0)
        return PTXFE_SKIP;
    bool goes_generic = count++ % 2 && !ptxfe_has_modifier(instruction, "nc");
    const char *name = NULL;
    require(module, ptxfe_address_to_register(module, access.address,
                                              goes_generic ? access.space : NULL, &name));
    require(module,
            ptxfe_replace_operand(module, access.address, ptxfe_new_address(module, name, 0)));
    if (goes_generic)
        require(module, ptxfe_set_modifier(module, instruction, "space", NULL));
    return PTXFE_SKIP;
}

static ptxfe_module *parse(const char *path)
{
    ptxfe_module *module = NULL;
    if (ptxfe_parse_file(path, NULL, &module) == PTXFE_OK)
        return module;
    fprintf(stderr, "rewrite: %s does not parse\n", path);
    exit(1);
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    ptxfe_module *module = parse(argv[2]);
    ptxfe_visitor visitor = {0};
    if (argc == 4 && strcmp(argv[1], "probe") == 0) {
        ptxfe_module *probe = parse(argv[3]);
        require(module, instrument(module, probe) ? PTXFE_OK : PTXFE_INVALID);
        ptxfe_module_free(probe);
    } else if (strcmp(argv[1], "edges") == 0) {
        visitor.function = split_edges;
    } else if (strcmp(argv[1], "blocks") == 0) {
        visitor.instruction = split_block;
    } else if (strcmp(argv[1], "addresses") == 0) {
        visitor.instruction = address_to_register;
    } else {
        require(module, PTXFE_BAD_ARGUMENT);
    }
    ptxfe_walk(ptxfe_module_root(module), &visitor, module);
    require(module, ptxfe_print(ptxfe_module_root(module), 0, ptxfe_write_to_stream, stdout));
    ptxfe_module_free(module);
    return 0;
}
