/* The classes BasicBlock and Edge. */
#include "python/flow.h"

static const ptxfe_basic_block *block_at(PyObject *item, size_t index)
{
    return &py_flow_object_of(item)->blocks[index];
}

static const ptxfe_basic_block *block_of(PyObject *self)
{
    return block_at(self, py_index_of(self));
}

static PyObject *new_block(PyObject *sibling, size_t index)
{
    return py_item(py_flow_types.block, sibling, index);
}

/* ---- Edge ---- */

static const char *const edge_kinds[] = {
    [PTXFE_EDGE_NEXT] = "next",       [PTXFE_EDGE_BRANCH] = "branch",
    [PTXFE_EDGE_INDEXED] = "indexed", [PTXFE_EDGE_RETURN] = "return",
    [PTXFE_EDGE_EXIT] = "exit",       [PTXFE_EDGE_TRAP] = "trap",
};

static ptxfe_edge *edge_of(PyObject *self)
{
    return &((struct flow_item *)self)->edge;
}

PyObject *py_edges(PyObject *sibling, const ptxfe_edge *edges, size_t count)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *edge = py_item(py_flow_types.edge, sibling, 0);
        if (edge)
            *edge_of(edge) = edges[i];
        py_push(&list, edge);
    }
    return list;
}

static PyObject *get_source(PyObject *self, UNUSED void *closure)
{
    return new_block(self, edge_of(self)->from);
}

static PyObject *get_target(PyObject *self, UNUSED void *closure)
{
    return new_block(self, edge_of(self)->to);
}

static PyObject *get_kind(PyObject *self, UNUSED void *closure)
{
    return py_string(edge_kinds[edge_of(self)->kind]);
}

static PyObject *get_edge_index(PyObject *self, UNUSED void *closure)
{
    const ptxfe_edge *edge = edge_of(self);
    return edge->kind == PTXFE_EDGE_INDEXED ? PyLong_FromUnsignedLong(edge->index) : py_none();
}

static PyObject *split_edge(PyObject *self, UNUSED PyObject *unused)
{
    HOLD(self);
    const ptxfe_basic_block *source = block_at(self, edge_of(self)->from);
    size_t count = source->instruction_count;
    ptxfe_node *from = count ? source->instructions[count - 1] : source->label;
    if (!from)
        return py_fail(PTXFE_BAD_ARGUMENT, "the edge leaves an empty block: insert code into that");
    ptxfe_node *label = NULL;
    ptxfe_status status = ptxfe_split_edge(py_module_of(self), from, *edge_of(self), &label);
    return status == PTXFE_OK ? py_node(self, label) : py_edited(self, status);
}

static PyObject *edge_repr(PyObject *self)
{
    const ptxfe_edge *edge = edge_of(self);
    return PyUnicode_FromFormat("<Edge %u -> %u, %s>", edge->from, edge->to,
                                edge_kinds[edge->kind]);
}

static PyGetSetDef edge_properties[] = {
    {"source", get_source, .doc = "The block that it leaves."},
    {"target", get_target, .doc = "The block that it leads to."},
    {"kind", get_kind, .doc = "'next', 'branch', 'indexed', 'return', 'exit' or 'trap'."},
    {"index", get_edge_index, .doc = "Its place in a .branchtargets list, or None."},
    {0},
};

static PyMethodDef edge_methods[] = {
    METHOD(
        "split", split_edge, METH_NOARGS, "($self, /)",
        "Put a new block on it, and return its label: code after that runs on this edge alone.\n\n"
        "Split a block's 'next' edge, if at all, before its others."),
    {0},
};

/* ---- What a block holds. These outlast edits. ---- */

static PyObject *get_label(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    return py_node(self, block_of(self)->label);
}

static PyObject *get_instructions(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    return py_nodes(self, block_of(self)->instructions, block_of(self)->instruction_count);
}

static PyObject *get_out_edges(PyObject *self, UNUSED void *closure)
{
    return py_edges(self, block_of(self)->successors, block_of(self)->successor_count);
}

static PyObject *get_in_edges(PyObject *self, UNUSED void *closure)
{
    return py_edges(self, block_of(self)->predecessors, block_of(self)->predecessor_count);
}

static PyObject *get_successors(PyObject *self, UNUSED void *closure)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < block_of(self)->successor_count; i++)
        py_push(&list, new_block(self, block_of(self)->successors[i].to));
    return list;
}

static PyObject *get_predecessors(PyObject *self, UNUSED void *closure)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < block_of(self)->predecessor_count; i++)
        py_push(&list, new_block(self, block_of(self)->predecessors[i].from));
    return list;
}

static PyObject *insert(PyObject *self, PyObject *code, ptxfe_block_side side)
{
    LOCAL_OBJECT *prepared = py_prepare_code(code);
    if (!prepared)
        return NULL;
    HOLD(self);
    ptxfe_point point;
    ptxfe_status status =
        ptxfe_block_point(py_flow_object_of(self)->handle.target, block_of(self), side, &point);
    if (status != PTXFE_OK)
        return py_fail(status, "this block can hold no code: split its edges");
    ptxfe_node *added = py_statements_from(self, prepared);
    LOCAL_OBJECT *statements = added ? py_list_code(self, added) : NULL;
    if (!statements)
        return NULL;
    status = ptxfe_insert_at(py_module_of(self), point, added);
    return status == PTXFE_OK ? Py_NewRef(statements) : py_edited(self, status);
}

static PyObject *insert_at_start(PyObject *self, PyObject *code)
{
    return insert(self, code, PTXFE_BLOCK_START);
}

static PyObject *insert_at_end(PyObject *self, PyObject *code)
{
    return insert(self, code, PTXFE_BLOCK_END);
}

/* ---- Questions. The closure says which dominance, or which side of the block. ---- */

static ptxfe_dominance forward = PTXFE_DOMINATORS, backward = PTXFE_POST_DOMINATORS;
static ptxfe_block_side start = PTXFE_BLOCK_START, end = PTXFE_BLOCK_END;

static PyObject *get_dominator(PyObject *self, void *which)
{
    HOLD(self);
    size_t dominator = 0;
    ptxfe_status status = ptxfe_flow_dominator(py_flow_of(self), *(ptxfe_dominance *)which,
                                               py_index_of(self), &dominator);
    return status == PTXFE_OK ? new_block(self, dominator) : py_fail_to_answer(status);
}

static PyObject *get_frontier(PyObject *self, void *which)
{
    HOLD(self);
    const uint32_t *blocks = NULL;
    size_t count = 0;
    ptxfe_status status = ptxfe_flow_frontier(py_flow_of(self), *(ptxfe_dominance *)which,
                                              py_index_of(self), &blocks, &count);
    return status == PTXFE_OK ? py_items(py_flow_types.block, self, blocks, count)
                              : py_fail_to_answer(status);
}

static PyObject *ask_dominance(PyObject *self, PyObject *other, ptxfe_dominance which)
{
    HOLD(self);
    size_t index = 0;
    if (!py_own_item(self, other, py_flow_types.block, &index))
        return NULL;
    bool does = false;
    ptxfe_status status =
        ptxfe_flow_dominates(py_flow_of(self), which, py_index_of(self), index, &does);
    return status == PTXFE_OK ? PyBool_FromLong(does) : py_fail_to_answer(status);
}

static PyObject *dominates(PyObject *self, PyObject *other)
{
    return ask_dominance(self, other, PTXFE_DOMINATORS);
}

static PyObject *post_dominates(PyObject *self, PyObject *other)
{
    return ask_dominance(self, other, PTXFE_POST_DOMINATORS);
}

static PyObject *get_control_dependences(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    const ptxfe_edge *edges = NULL;
    size_t count = 0;
    ptxfe_status status =
        ptxfe_flow_control_dependences(py_flow_of(self), py_index_of(self), &edges, &count);
    return status == PTXFE_OK ? py_edges(self, edges, count) : py_fail_to_answer(status);
}

static PyObject *get_loop(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    size_t loop = 0;
    ptxfe_status status = ptxfe_flow_loop_of(py_flow_of(self), py_index_of(self), &loop);
    return status == PTXFE_OK ? py_item(py_flow_types.loop, self, loop) : py_fail_to_answer(status);
}

static PyObject *get_live(PyObject *self, void *side)
{
    HOLD(self);
    const ptxfe_symbol *const *symbols = NULL;
    size_t count = 0;
    ptxfe_status status = ptxfe_flow_live_registers(py_flow_of(self), py_index_of(self),
                                                    *(ptxfe_block_side *)side, &symbols, &count);
    return status == PTXFE_OK ? py_symbols(self, symbols, count) : py_fail_to_answer(status);
}

static PyObject *ask_liveness(PyObject *self, PyObject *argument, ptxfe_block_side side)
{
    HOLD(self);
    bool is_carry = argument == Py_None, is_live = false;
    const ptxfe_symbol *symbol = is_carry ? NULL : py_own(self, argument, py_types.symbol);
    if (!is_carry && !symbol)
        return NULL;
    ptxfe_status status =
        ptxfe_flow_is_live(py_flow_of(self), py_index_of(self), side, symbol, &is_live);
    return status == PTXFE_OK ? PyBool_FromLong(is_live) : py_fail_to_answer(status);
}

static PyObject *is_live_in(PyObject *self, PyObject *symbol)
{
    return ask_liveness(self, symbol, PTXFE_BLOCK_START);
}

static PyObject *is_live_out(PyObject *self, PyObject *symbol)
{
    return ask_liveness(self, symbol, PTXFE_BLOCK_END);
}

static PyObject *get_phis(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    const uint32_t *values = NULL;
    size_t count = 0;
    ptxfe_status status = ptxfe_flow_phis(py_flow_of(self), py_index_of(self), &values, &count);
    return status == PTXFE_OK ? py_items(py_flow_types.value, self, values, count)
                              : py_fail_to_answer(status);
}

static PyObject *block_repr(PyObject *self)
{
    HOLD(self);
    const char *label = ptxfe_name(block_of(self)->label);
    size_t count = block_of(self)->instruction_count;
    return PyUnicode_FromFormat("<BasicBlock %zu%s%s, %zu instruction%s>", py_index_of(self),
                                label ? " at " : "", label ? label : "", count,
                                count == 1 ? "" : "s");
}

static PyGetSetDef block_properties[] = {
    {"index", py_get_index, .doc = "Its place in Flow.blocks."},
    {"label", get_label, .doc = "The first label that leads here, or None."},
    {"instructions", get_instructions, .doc = "Its instructions."},
    {"successors", get_successors, .doc = "The targets of `out_edges`."},
    {"predecessors", get_predecessors, .doc = "The sources of `in_edges`."},
    {"out_edges", get_out_edges, .doc = "The edges that leave it."},
    {"in_edges", get_in_edges, .doc = "The edges that lead to it."},
    {"dominator", get_dominator, NULL, "Its immediate dominator, or None.", &forward},
    {"post_dominator", get_dominator, NULL, "Its immediate post-dominator, or None.", &backward},
    {"frontier", get_frontier, NULL, "The blocks at which its dominance ends.", &forward},
    {"post_frontier", get_frontier, NULL, "The same for post-dominance.", &backward},
    {"control_dependences", get_control_dependences, .doc = "The edges that decide if it runs."},
    {"loop", get_loop, .doc = "The innermost loop that has it, or None."},
    {"live_in", get_live, NULL, "The registers live at its start; None is the carry flag.", &start},
    {"live_out", get_live, NULL, "The same at its end.", &end},
    {"phis", get_phis, .doc = "The values that are its phis."},
    {"uniformity", py_get_uniformity, NULL,
     "Which threads agree on whether it runs: 'block', 'warp' or 'varying'.",
     ptxfe_flow_block_uniformity},
    {"branch_uniformity", py_get_uniformity, NULL, "The same for the choice of its successor.",
     ptxfe_flow_branch_uniformity},
    {0},
};

static PyMethodDef block_methods[] = {
    METHOD("dominates", dominates, METH_O, "($self, other, /)",
           "Whether it is on every path from the entry to the other block."),
    METHOD("post_dominates", post_dominates, METH_O, "($self, other, /)",
           "Whether it is on every path from the other block to the exit."),
    METHOD("is_live_in", is_live_in, METH_O, "($self, register, /)",
           "Whether some path from its start reads a register, or with None the carry flag."),
    METHOD("is_live_out", is_live_out, METH_O, "($self, register, /)", "The same from its end."),
    METHOD("insert_at_start", insert_at_start, METH_O, "($self, code, /)",
           "Insert code before its first instruction, as Node.insert_before() does."),
    METHOD("insert_at_end", insert_at_end, METH_O, "($self, code, /)",
           "Insert code after its last instruction, or before the jump that ends it."),
    {0},
};

bool py_add_blocks(PyObject *package)
{
    const struct class_spec edge = {
        .name = "ptxfe.Edge",
        .doc = "A way from one basic block to another. It can be split after other edits.",
        .methods = {edge_methods},
        .properties = edge_properties,
        .slots = {{Py_tp_repr, edge_repr}},
    };
    const struct class_spec block = {
        .name = "ptxfe.BasicBlock",
        .doc =
            "A run of instructions that is entered only at its start.\n\n"
            "After an edit it still has the label, instructions and edges that it had, and still\n"
            "takes code, so a loop over blocks can edit each. All else raises StaleError.",
        .methods = {block_methods},
        .properties = block_properties,
        .slots = {{Py_tp_repr, block_repr}},
    };
    return (py_flow_types.edge = py_add_item_class(package, edge)) &&
           (py_flow_types.block = py_add_item_class(package, block));
}
