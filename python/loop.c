/* The class Loop. */
#include "python/flow.h"

enum fact { HEADER, PARENT, DEPTH, IS_IRREDUCIBLE, BLOCKS };

static PyObject *get_fact(PyObject *self, void *fact)
{
    HOLD(self);
    ptxfe_loop loop;
    ptxfe_status status = ptxfe_flow_loop(py_flow_of(self), py_index_of(self), &loop);
    if (status != PTXFE_OK)
        return py_fail_to_answer(status);
    switch (*(const enum fact *)fact) {
    case HEADER:
        return py_item(py_flow_types.block, self, loop.header);
    case PARENT:
        return py_item(py_flow_types.loop, self, loop.parent);
    case DEPTH:
        return PyLong_FromUnsignedLong(loop.depth);
    case IS_IRREDUCIBLE:
        return PyBool_FromLong(loop.is_irreducible);
    default:
        return py_items(py_flow_types.block, self, loop.blocks, loop.block_count);
    }
}

typedef ptxfe_status edge_question(ptxfe_flow *flow, size_t loop, const ptxfe_edge **edges,
                                   size_t *count);

static PyObject *get_edges(PyObject *self, void *question)
{
    HOLD(self);
    const ptxfe_edge *edges = NULL;
    size_t count = 0;
    ptxfe_status status =
        ((edge_question *)question)(py_flow_of(self), py_index_of(self), &edges, &count);
    return status == PTXFE_OK ? py_edges(self, edges, count) : py_fail_to_answer(status);
}

static int contains(PyObject *self, PyObject *argument)
{
    HOLD(self);
    size_t block = 0;
    if (!py_own_item(self, argument, py_flow_types.block, &block))
        return -1;
    bool has = false;
    ptxfe_status status = ptxfe_flow_loop_has(py_flow_of(self), py_index_of(self), block, &has);
    if (status == PTXFE_OK)
        return has;
    py_fail_to_answer(status);
    return -1;
}

static PyObject *to_repr(PyObject *self)
{
    HOLD(self);
    ptxfe_loop loop;
    if (ptxfe_flow_loop(py_flow_of(self), py_index_of(self), &loop) != PTXFE_OK)
        return PyUnicode_FromFormat("<Loop %zu, stale>", py_index_of(self));
    return PyUnicode_FromFormat("<Loop %zu at block %zu, depth %u>", py_index_of(self), loop.header,
                                loop.depth);
}

static PyGetSetDef properties[] = {
    {"index", py_get_index, .doc = "Its place in Flow.loops."},
    FACT("header", HEADER, "The block at which it is entered."),
    FACT("parent", PARENT, "The loop around it, or None."),
    FACT("depth", DEPTH, "1 for an outermost loop."),
    FACT("is_irreducible", IS_IRREDUCIBLE, "Whether it can also be entered at other blocks."),
    FACT("blocks", BLOCKS, "Its blocks, the header first; those of inner loops too."),
    {"back_edges", get_edges, NULL, "From inside it to its header.", ptxfe_flow_loop_back_edges},
    {"exits", get_edges, NULL, "The edges that leave it.", ptxfe_flow_loop_exits},
    {0},
};

bool py_add_loop(PyObject *package)
{
    const struct class_spec spec = {
        .name = "ptxfe.Loop",
        .doc = "A loop of a Flow. `block in loop` takes constant time.",
        .properties = properties,
        .slots = {{Py_tp_repr, to_repr}, {Py_sq_contains, contains}},
    };
    py_flow_types.loop = py_add_item_class(package, spec);
    return py_flow_types.loop;
}
