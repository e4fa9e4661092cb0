/* What the classes of the analyses share. */
#ifndef PYTHON_FLOW_H
#define PYTHON_FLOW_H

#include "python/core.h"

/* Its handle's target is the function. The blocks are copied when it is made, since the library's
 * calls that edit by block and edge take them after the flow has gone stale. */
struct flow_object {
    struct handle handle;
    ptxfe_flow *flow;
    ptxfe_basic_block *blocks;
    size_t block_count;
};

/* A BasicBlock, Loop, Value or Edge. Its handle's target is its Flow, which it keeps alive. */
struct flow_item {
    struct handle handle;
    size_t index;
    ptxfe_edge edge; /* of an Edge alone, which has no index */
};

extern struct py_flow_types {
    PyTypeObject *block, *edge, *loop, *value;
} py_flow_types;

/* These take a Flow or any of its items. */

struct flow_object *py_flow_object_of(PyObject *handle);

static inline ptxfe_flow *py_flow_of(PyObject *handle)
{
    return py_flow_object_of(handle)->flow;
}

static inline size_t py_index_of(PyObject *item)
{
    return ((struct flow_item *)item)->index;
}

/* None for SIZE_MAX, which is PTXFE_NO_BLOCK, PTXFE_NO_LOOP and PTXFE_NO_VALUE. */
PyObject *py_item(PyTypeObject *type, PyObject *sibling, size_t index);

/* Lists of them, by their indexes or from `first` on. */
PyObject *py_items(PyTypeObject *type, PyObject *sibling, const uint32_t *indexes, size_t count);
PyObject *py_item_range(PyTypeObject *type, PyObject *sibling, size_t first, size_t count);

/* The index of an argument, if it has this type and is of the same Flow. False if it has raised. */
bool py_own_item(PyObject *sibling, PyObject *argument, PyTypeObject *type, size_t *index);

/* Raises for a question that failed. */
PyObject *py_fail_to_answer(ptxfe_status status);

/* A class of items. `spec` needs no size, and only the slots that are its own. */
PyTypeObject *py_add_item_class(PyObject *package, struct class_spec spec);
PyObject *py_get_index(PyObject *item, void *closure);

/* blocks.c */
PyObject *py_edges(PyObject *sibling, const ptxfe_edge *edges, size_t count);

/* values.c. The closure is the library's call. */
PyObject *py_get_uniformity(PyObject *item, void *question);
extern PyMethodDef py_value_methods_of_flow[];

#endif
