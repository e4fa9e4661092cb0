/* Makes classes and records from their descriptions. Both last as long as the process, and so do
 * the tables that are made for them here. */
#include "python/core.h"

#include <string.h>

static size_t count_methods(const PyMethodDef *table)
{
    size_t count = 0;
    while (table && table[count].ml_name)
        count++;
    return count;
}

static PyMethodDef *join_methods(const struct class_spec *spec)
{
    size_t count = 0;
    for (size_t i = 0; i < LENGTH(spec->methods); i++)
        count += count_methods(spec->methods[i]);
    PyMethodDef *all = py_allocate(count + 1, sizeof *all);
    PyMethodDef *next = all;
    for (size_t i = 0; all && i < LENGTH(spec->methods); i++)
        for (size_t j = 0; j < count_methods(spec->methods[i]); j++)
            *next++ = spec->methods[i][j];
    return all;
}

PyTypeObject *py_add_class(PyObject *package, const struct class_spec *spec)
{
    PyType_Slot slots[LENGTH(spec->slots) + 4] = {{Py_tp_doc, (void *)spec->doc},
                                                  {Py_tp_methods, join_methods(spec)}};
    if (!slots[1].pfunc)
        return NULL;
    size_t count = 2;
    if (spec->properties)
        slots[count++] = (PyType_Slot){Py_tp_getset, spec->properties};
    memcpy(slots + count, spec->slots, sizeof spec->slots);

    /* Were a class mutable, assigning to __class__ could turn one kind of handle into another. */
    unsigned long flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE |
                          Py_TPFLAGS_DISALLOW_INSTANTIATION |
                          (spec->has_subclasses ? Py_TPFLAGS_BASETYPE : 0);
    for (size_t i = 0; i < LENGTH(spec->slots); i++)
        if (spec->slots[i].slot == Py_tp_new)
            flags &= ~(unsigned long)Py_TPFLAGS_DISALLOW_INSTANTIATION;

    PyType_Spec type_spec = {spec->name, (int)spec->size, 0, (unsigned)flags, slots};
    PyTypeObject *type =
        (PyTypeObject *)PyType_FromSpecWithBases(&type_spec, (PyObject *)spec->base);
    return type && PyModule_AddType(package, type) == 0 ? type : NULL;
}

bool py_add_record(PyObject *package, struct record *record)
{
    PyStructSequence_Field fields[LENGTH(record->fields) + 1] = {0};
    int count = 0;
    for (; record->fields[count]; count++)
        fields[count].name = record->fields[count];
    record->type = PyStructSequence_NewType(
        &(PyStructSequence_Desc){record->name, record->doc, fields, count});
    return record->type && PyModule_AddType(package, record->type) == 0;
}

bool py_add_record_method(const struct record *record, PyMethodDef *method)
{
    LOCAL_OBJECT *descriptor = PyDescr_NewMethod(record->type, method);
    return descriptor &&
           PyObject_SetAttrString((PyObject *)record->type, method->ml_name, descriptor) == 0;
}

PyObject *py_record(const struct record *record, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    LOCAL_OBJECT *values = Py_VaBuildValue(format, arguments);
    va_end(arguments);
    PyObject *made = values ? PyStructSequence_New(record->type) : NULL;
    for (Py_ssize_t i = 0; made && record->fields[i]; i++)
        PyStructSequence_SetItem(made, i, Py_NewRef(PyTuple_GetItem(values, i)));
    return made;
}

static PyObject *reduce_without_node(PyObject *self, UNUSED PyObject *unused)
{
    LOCAL_OBJECT *values = PySequence_List(self);
    if (!values || PyList_SetItem(values, PyList_Size(values) - 1, py_none()) < 0)
        return NULL;
    return Py_BuildValue("(O(O))", Py_TYPE(self), values);
}

PyMethodDef py_pickle_without_node =
    METHOD("__reduce__", reduce_without_node, METH_NOARGS, "($self, /)",
           "A node cannot be pickled: it is left out.");
