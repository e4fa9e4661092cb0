/* Text and lists, between Python and C. */
#include "python/core.h"

#include <stdlib.h>
#include <string.h>

void py_drop_object(PyObject **object)
{
    Py_XDECREF(*object);
}

void py_drop_memory(void *address_of_pointer)
{
    void *memory = NULL;
    memcpy(&memory, address_of_pointer, sizeof memory);
    PyMem_Free(memory);
}

void *py_allocate(size_t count, size_t size)
{
    void *memory = PyMem_Calloc(count, size);
    return memory ? memory : PyErr_NoMemory();
}

PyObject *py_decode(const char *text, size_t length)
{
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)length, "surrogateescape");
}

PyObject *py_string(const char *text)
{
    return text ? py_decode(text, strlen(text)) : py_none();
}

PyObject *py_encode(PyObject *text)
{
    if (PyUnicode_Check(text))
        return PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape");
    if (PyBytes_Check(text) || PyByteArray_Check(text) || PyMemoryView_Check(text))
        return PyBytes_FromObject(text);
    return PyErr_Format(PyExc_TypeError, "expected PTX as str or bytes, not %S", Py_TYPE(text));
}

const char *py_name(PyObject *name)
{
    if (!PyUnicode_Check(name)) {
        PyErr_Format(PyExc_TypeError, "expected a str, not %S", Py_TYPE(name));
        return NULL;
    }
    Py_ssize_t length = 0;
    const char *text = PyUnicode_AsUTF8AndSize(name, &length);
    if (text && strlen(text) != (size_t)length) {
        PyErr_SetString(PyExc_ValueError, "embedded null character");
        return NULL;
    }
    return text;
}

const char **py_names(PyObject *tuple)
{
    const char **names = py_allocate((size_t)PyTuple_Size(tuple), sizeof *names);
    for (Py_ssize_t i = 0; names && i < PyTuple_Size(tuple); i++) {
        names[i] = py_name(PyTuple_GetItem(tuple, i));
        if (!names[i]) {
            PyMem_Free(names);
            return NULL;
        }
    }
    return names;
}

bool py_optional_name(PyObject *value, const char **name)
{
    bool is_given = value && value != Py_None;
    *name = is_given ? py_name(value) : NULL;
    return *name || !is_given;
}

PyObject *py_span(ptxfe_span span)
{
    return span.start == PTXFE_NO_OFFSET ? py_none() : Py_BuildValue("(II)", span.start, span.end);
}

void py_push(PyObject **list, PyObject *item)
{
    if (*list && (!item || PyList_Append(*list, item) < 0))
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

bool py_write(void *buffer, const char *bytes, size_t length)
{
    struct buffer *text = buffer;
    if (length >= text->capacity - text->length) {
        size_t capacity = 2 * text->capacity + length + 1;
        char *larger = realloc(text->bytes, capacity);
        if (!larger)
            return false;
        text->bytes = larger;
        text->capacity = capacity;
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    return true;
}

PyObject *py_take_text(struct buffer *buffer, ptxfe_status status)
{
    PyObject *text =
        status == PTXFE_OK ? py_decode(buffer->bytes, buffer->length) : py_fail(status, NULL);
    free(buffer->bytes);
    return text;
}
