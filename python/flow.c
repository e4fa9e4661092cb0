/* The class Flow, and the items that it gives. */
#include "python/flow.h"

#include <string.h>

struct py_flow_types py_flow_types;
static PyTypeObject *flow_class;

static struct record register_use_record = {
    .name = "ptxfe.RegisterUse",
    .doc = "A mention of a register, or with `symbol` None of the carry flag.\n\n"
           "It is killed if all of it is surely written: with no guard, and not just v.x.",
    .fields = {"symbol", "is_read", "is_written", "is_killed"},
};

PyObject *py_fail_to_answer(ptxfe_status status)
{
    return py_fail(status, status == PTXFE_INVALID
                               ? "the function's paths are not known: it has a statement that did "
                                 "not parse, or a jump to an undeclared label"
                               : "that is no instruction of this function, or no operand of one");
}

/* ---- Items ---- */

struct flow_object *py_flow_object_of(PyObject *handle)
{
    return Py_TYPE(handle) == flow_class ? (struct flow_object *)handle
                                         : ((struct handle *)handle)->target;
}

PyObject *py_item(PyTypeObject *type, PyObject *sibling, size_t index)
{
    if (index == SIZE_MAX)
        return py_none();
    PyObject *flow = (PyObject *)py_flow_object_of(sibling);
    PyObject *item = py_new_handle(type, sibling, flow);
    if (item) {
        Py_INCREF(flow);
        ((struct flow_item *)item)->index = index;
    }
    return item;
}

PyObject *py_items(PyTypeObject *type, PyObject *sibling, const uint32_t *indexes, size_t count)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        py_push(&list, py_item(type, sibling, indexes[i]));
    return list;
}

PyObject *py_item_range(PyTypeObject *type, PyObject *sibling, size_t first, size_t count)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        py_push(&list, py_item(type, sibling, first + i));
    return list;
}

bool py_own_item(PyObject *sibling, PyObject *argument, PyTypeObject *type, size_t *index)
{
    const void *flow = py_own(sibling, argument, type);
    if (!flow)
        return false;
    *index = py_index_of(argument);
    return flow == py_flow_object_of(sibling) ||
           PyErr_Format(PyExc_ValueError, "%R belongs to another Flow", argument);
}

PyObject *py_get_index(PyObject *item, UNUSED void *closure)
{
    return PyLong_FromSize_t(py_index_of(item));
}

static void free_item(PyObject *self)
{
    PyObject *flow = (PyObject *)py_flow_object_of(self);
    py_free_handle(self);
    Py_DECREF(flow);
}

static PyObject *compare_items(PyObject *self, PyObject *other, int operation)
{
    if (Py_TYPE(self) != Py_TYPE(other) || (operation != Py_EQ && operation != Py_NE))
        return Py_NewRef(Py_NotImplemented);
    const struct flow_item *a = (struct flow_item *)self, *b = (struct flow_item *)other;
    bool is_same = a->handle.target == b->handle.target && a->index == b->index &&
                   memcmp(&a->edge, &b->edge, sizeof a->edge) == 0;
    return PyBool_FromLong(is_same == (operation == Py_EQ));
}

static Py_hash_t hash_item(PyObject *self)
{
    const struct flow_item *item = (struct flow_item *)self;
    size_t own = item->index + item->edge.from * (size_t)1000003 + item->edge.to;
    return (Py_hash_t)(((size_t)py_hash_handle(self) + own) & PY_SSIZE_T_MAX);
}

PyTypeObject *py_add_item_class(PyObject *package, struct class_spec spec)
{
    PyType_Slot *next = spec.slots;
    while (next->slot)
        next++;
    next[0] = (PyType_Slot){Py_tp_dealloc, free_item};
    next[1] = (PyType_Slot){Py_tp_richcompare, compare_items};
    next[2] = (PyType_Slot){Py_tp_hash, hash_item};
    spec.size = sizeof(struct flow_item);
    return py_add_class(package, &spec);
}

/* ---- Flow ---- */

static void free_flow(PyObject *self)
{
    ptxfe_flow_free(py_flow_of(self));
    PyMem_Free(py_flow_object_of(self)->blocks);
    py_free_handle(self);
}

PyObject *py_new_flow(PyObject *function, UNUSED PyObject *unused)
{
    HOLD(function);
    LOCAL_OBJECT *self = py_new_handle(flow_class, function, py_node_of(function));
    if (!self)
        return NULL;
    struct flow_object *object = py_flow_object_of(self);
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_flow_new(py_module_of(self), py_node_of(self), &object->flow));
    if (status == PTXFE_OK)
        status = ptxfe_flow_block_count(object->flow, &object->block_count);
    if (status != PTXFE_OK)
        return py_fail(status, NO_BODY);
    object->blocks = py_allocate(object->block_count, sizeof *object->blocks);
    if (!object->blocks)
        return NULL;
    for (size_t i = 0; status == PTXFE_OK && i < object->block_count; i++)
        status = ptxfe_flow_block(object->flow, i, &object->blocks[i]);
    return status == PTXFE_OK ? Py_NewRef(self) : py_fail(status, NULL);
}

static PyObject *get_function(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    return py_node(self, py_node_of(self));
}

static PyObject *get_is_stale(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    size_t count = 0;
    return PyBool_FromLong(ptxfe_flow_block_count(py_flow_of(self), &count) == PTXFE_STALE);
}

typedef ptxfe_status counter(ptxfe_flow *flow, size_t *count);

static PyObject *list_all(PyObject *self, PyTypeObject *type, counter *count_them)
{
    HOLD(self);
    size_t count = 0;
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = count_them(py_flow_of(self), &count));
    return status == PTXFE_OK ? py_item_range(type, self, 0, count) : py_fail_to_answer(status);
}

static ptxfe_status count_blocks(ptxfe_flow *flow, size_t *count)
{
    return ptxfe_flow_block_count(flow, count);
}

static PyObject *get_blocks(PyObject *self, UNUSED void *closure)
{
    return list_all(self, py_flow_types.block, count_blocks);
}

static PyObject *get_loops(PyObject *self, UNUSED void *closure)
{
    return list_all(self, py_flow_types.loop, ptxfe_flow_loop_count);
}

static PyObject *get_values(PyObject *self, UNUSED void *closure)
{
    return list_all(self, py_flow_types.value, ptxfe_flow_value_count);
}

static PyObject *get_reverse_postorder(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    const uint32_t *blocks = NULL;
    size_t count = 0;
    ptxfe_status status = ptxfe_flow_reverse_postorder(py_flow_of(self), &blocks, &count);
    return status == PTXFE_OK ? py_items(py_flow_types.block, self, blocks, count)
                              : py_fail_to_answer(status);
}

static PyObject *get_dead_instructions(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    ptxfe_node *const *dead = NULL;
    size_t count = 0;
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_flow_dead_instructions(py_flow_of(self), &dead, &count));
    return status == PTXFE_OK ? py_nodes(self, dead, count) : py_fail_to_answer(status);
}

static PyObject *register_uses(PyObject *self, PyObject *argument)
{
    HOLD(self);
    const ptxfe_node *instruction = py_own(self, argument, py_types.instruction);
    if (!instruction)
        return NULL;
    const ptxfe_register_use *uses = NULL;
    size_t count = 0;
    ptxfe_status status = ptxfe_flow_register_uses(py_flow_of(self), instruction, &uses, &count);
    if (status != PTXFE_OK)
        return py_fail_to_answer(status);
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        py_push(&list,
                py_record(&register_use_record, "(NNNN)", py_symbol(self, uses[i].symbol),
                          PyBool_FromLong(uses[i].is_read), PyBool_FromLong(uses[i].is_written),
                          PyBool_FromLong(uses[i].is_killed)));
    return list;
}

static PyObject *to_repr(PyObject *self)
{
    HOLD(self);
    return PyUnicode_FromFormat("<Flow of %s, %zu blocks>", ptxfe_name(py_node_of(self)),
                                py_flow_object_of(self)->block_count);
}

static PyGetSetDef properties[] = {
    {"function", get_function, .doc = "The function that it describes."},
    {"is_stale", get_is_stale, .doc = "Whether an edit has outdated it."},
    {"blocks", get_blocks,
     .doc = "The basic blocks in source order: the entry first, and an empty exit block last."},
    {"reverse_postorder", get_reverse_postorder,
     .doc = "The blocks that the entry reaches, each before its successors but for back edges."},
    {"loops", get_loops, .doc = "Every loop, each directly before those that are inside it."},
    {"values", get_values, .doc = "The SSA values: the writes in source order, then the rest."},
    {"dead_instructions", get_dead_instructions,
     .doc = "The removable instructions whose results only other such instructions read."},
    {0},
};

static PyMethodDef methods[] = {
    METHOD("register_uses", register_uses, METH_O, "($self, instruction, /)",
           "The registers that an instruction reads and writes, in written order."),
    {0},
};

bool py_add_flow(PyObject *package)
{
    const struct class_spec spec = {
        .name = "ptxfe.Flow",
        .doc = "The analyses of one function. Each is worked out when it is first asked for.\n\n"
               "Once the function has been edited, questions raise StaleError.",
        .size = sizeof(struct flow_object),
        .methods = {methods, py_value_methods_of_flow},
        .properties = properties,
        .slots = {{Py_tp_dealloc, free_flow}, {Py_tp_repr, to_repr}},
    };
    flow_class = py_add_class(package, &spec);
    return flow_class && py_add_record(package, &register_use_record);
}
