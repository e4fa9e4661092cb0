/* The arguments of edits: statements, operands and modifiers from Python's values. */
#include "python/core.h"

#include <inttypes.h>
#include <string.h>

PyObject *py_prepare_code(PyObject *code)
{
    if (PyObject_TypeCheck(code, py_types.node))
        return Py_NewRef(code);
    LOCAL_OBJECT *text = py_encode(code);
    char *bytes = NULL; /* asking for no length is what refuses a NUL */
    return text && PyBytes_AsStringAndSize(text, &bytes, NULL) == 0 ? Py_NewRef(text) : NULL;
}

static ptxfe_node *made(PyObject *sibling, ptxfe_node *node)
{
    return node ? node : (void *)py_fail_to_make(sibling);
}

ptxfe_node *py_statements_from(PyObject *sibling, PyObject *prepared)
{
    if (!PyBytes_Check(prepared))
        return py_own_node(sibling, prepared);
    return made(sibling, ptxfe_fragment(py_module_of(sibling), PyBytes_AsString(prepared)));
}

PyObject *py_list_code(PyObject *sibling, ptxfe_node *code)
{
    if (ptxfe_kind_of(code) != PTXFE_NODE_MODULE)
        return py_nodes(sibling, &code, 1);
    PyObject *list = PyList_New(0);
    for (ptxfe_node *each = ptxfe_first(code); list && each; each = ptxfe_next(each))
        py_push(&list, py_node(sibling, each));
    return list;
}

static ptxfe_node *integer_from(PyObject *sibling, PyObject *value)
{
    int overflow = 0;
    int64_t number = PyLong_AsLongLongAndOverflow(value, &overflow);
    if (!overflow)
        return made(sibling, ptxfe_new_integer(py_module_of(sibling), number));
    uint64_t bits = PyLong_AsUnsignedLongLong(value);
    if (PyErr_Occurred())
        return (void *)PyErr_Format(PyExc_OverflowError, "an integer operand has at most 64 bits");
    char text[sizeof "0x0123456789ABCDEF"];
    snprintf(text, sizeof text, "0x%" PRIX64, bits);
    return made(sibling, ptxfe_new_operand(py_module_of(sibling), text));
}

/* Only what is built in is taken, since anything else could run Python code. */
ptxfe_node *py_operand_from(PyObject *sibling, PyObject *value)
{
    ptxfe_module *module = py_module_of(sibling);
    if (PyObject_TypeCheck(value, py_types.node))
        return py_own_node(sibling, value);
    if (PyObject_TypeCheck(value, py_types.symbol)) {
        const ptxfe_symbol *symbol = py_own(sibling, value, py_types.symbol);
        return symbol ? made(sibling, ptxfe_new_name(module, symbol)) : NULL;
    }
    if (PyUnicode_Check(value)) {
        const char *text = py_name(value);
        return text ? made(sibling, ptxfe_new_operand(module, text)) : NULL;
    }
    if (PyLong_Check(value))
        return integer_from(sibling, value);
    if (PyFloat_Check(value))
        return made(sibling, ptxfe_new_f64(module, PyFloat_AsDouble(value)));
    return (void *)PyErr_Format(
        PyExc_TypeError, "an operand is a str, int, float, Node or Symbol, not %S", Py_TYPE(value));
}

ptxfe_modifier_change *py_modifiers_from(PyObject *dict, size_t *count)
{
    ptxfe_modifier_change *all = py_allocate((size_t)PyDict_Size(dict), sizeof *all);
    PyObject *slot = NULL, *value = NULL;
    *count = 0;
    for (Py_ssize_t position = 0; all && PyDict_Next(dict, &position, &slot, &value);) {
        ptxfe_modifier_change *each = &all[(*count)++];
        each->slot = py_name(slot);
        if (!each->slot || !py_optional_name(value, &each->value)) {
            PyMem_Free(all);
            return NULL;
        }
    }
    return all;
}
