/* Objects that point into a module. They are made as they are asked for, and compared by target.
 *
 * The library keeps the memory of every node and symbol until the module is freed, so a handle
 * cannot dangle. */
#include "python/core.h"

PyObject *py_new_handle(PyTypeObject *type, PyObject *sibling, const void *target)
{
    struct handle *handle = (struct handle *)PyType_GenericAlloc(type, 0);
    if (!handle)
        return NULL;
    handle->owner = py_owner(sibling);
    handle->target = (void *)target;
    Py_INCREF((PyObject *)handle->owner);
    return &handle->base;
}

static PyTypeObject *class_of(const ptxfe_node *node)
{
    switch (ptxfe_kind_of(node)) {
    case PTXFE_NODE_INSTRUCTION:
        return py_types.instruction;
    case PTXFE_NODE_FUNCTION:
        return py_types.function;
    case PTXFE_NODE_CALL_PROTOTYPE:
        return py_types.signature;
    case PTXFE_NODE_DECLARATION:
        return py_types.declaration;
    default:
        return py_types.node;
    }
}

PyObject *py_node(PyObject *sibling, const ptxfe_node *node)
{
    return node ? py_new_handle(class_of(node), sibling, node) : py_none();
}

PyObject *py_symbol(PyObject *sibling, const ptxfe_symbol *symbol)
{
    return symbol ? py_new_handle(py_types.symbol, sibling, symbol) : py_none();
}

PyObject *py_nodes(PyObject *sibling, ptxfe_node *const *nodes, size_t count)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        py_push(&list, py_node(sibling, nodes[i]));
    return list;
}

PyObject *py_symbols(PyObject *sibling, const ptxfe_symbol *const *symbols, size_t count)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        py_push(&list, py_symbol(sibling, symbols[i]));
    return list;
}

void *py_own(PyObject *sibling, PyObject *argument, PyTypeObject *type)
{
    if (!PyObject_TypeCheck(argument, type))
        return PyErr_Format(PyExc_TypeError, "expected %S, not %S", type, Py_TYPE(argument));
    if (py_owner(argument) != py_owner(sibling))
        return PyErr_Format(PyExc_ValueError, "%R belongs to another module", argument);
    return ((struct handle *)argument)->target;
}

ptxfe_node *py_own_node(PyObject *sibling, PyObject *argument)
{
    return py_own(sibling, argument, py_types.node);
}

void py_free_object(PyObject *self)
{
    PyTypeObject *type = Py_TYPE(self);
    PyObject_Free(self);
    Py_DECREF((PyObject *)type);
}

void py_free_handle(PyObject *self)
{
    PyObject *owner = (PyObject *)py_owner(self);
    py_free_object(self);
    Py_DECREF(owner);
}

PyObject *py_compare_handles(PyObject *self, PyObject *other, int operation)
{
    if (Py_TYPE(self) != Py_TYPE(other) || (operation != Py_EQ && operation != Py_NE))
        return Py_NewRef(Py_NotImplemented);
    bool is_same = ((struct handle *)self)->target == ((struct handle *)other)->target;
    return PyBool_FromLong(is_same == (operation == Py_EQ));
}

Py_hash_t py_hash_handle(PyObject *self)
{
    return (Py_hash_t)((uintptr_t)((struct handle *)self)->target >> 3);
}

PyObject *py_get_module(PyObject *self, UNUSED void *closure)
{
    return Py_NewRef((PyObject *)py_owner(self));
}
