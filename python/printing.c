/* A node or a module as text. */
#include "python/core.h"

#include <stdlib.h>

static ptxfe_status print_into(struct buffer *text, PyObject *handle, unsigned flags)
{
    HOLD(handle);
    const ptxfe_node *node = py_node_of(handle);
    if (ptxfe_kind_of(node) != PTXFE_NODE_MODULE) {
        ptxfe_status status = ptxfe_print(node, flags, py_write, text);
        text->length -= text->length && text->bytes[text->length - 1] == '\n';
        return status;
    }
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_print(node, flags, py_write, text));
    return status;
}

PyObject *py_print(PyObject *handle, unsigned flags)
{
    struct buffer text = {0};
    ptxfe_status status = print_into(&text, handle, flags);
    return py_take_text(&text, status);
}

PyObject *py_module_bytes(PyObject *module, UNUSED PyObject *unused)
{
    struct buffer text = {0};
    ptxfe_status status = print_into(&text, module, PTXFE_KEEP_LAYOUT);
    PyObject *bytes = status == PTXFE_OK
                          ? PyBytes_FromStringAndSize(text.bytes, (Py_ssize_t)text.length)
                          : py_fail(status, NULL);
    free(text.bytes);
    return bytes;
}

static unsigned comment_flag(int keeps_comments)
{
    return keeps_comments ? 0 : PTXFE_STRIP_COMMENTS;
}

static PyObject *format(PyObject *self, PyObject *args, PyObject *keywords)
{
    int keeps_layout = 0, keeps_comments = 1;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|$pp:format",
                                     KEYWORDS("keep_layout", "comments"), &keeps_layout,
                                     &keeps_comments))
        return NULL;
    return py_print(self, (keeps_layout ? PTXFE_KEEP_LAYOUT : 0) | comment_flag(keeps_comments));
}

static PyObject *dump(PyObject *self, PyObject *args, PyObject *keywords)
{
    int is_compact = 0, keeps_comments = 1;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|$pp:dump", KEYWORDS("compact", "comments"),
                                     &is_compact, &keeps_comments))
        return NULL;
    HOLD(self);
    struct buffer text = {0};
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_dump(py_module_of(self), py_node_of(self),
                                    is_compact ? PTXFE_DUMP_COMPACT : PTXFE_DUMP_TREE,
                                    comment_flag(keeps_comments), py_write, &text));
    return py_take_text(&text, status);
}

static PyObject *to_json(PyObject *self, PyObject *args, PyObject *keywords)
{
    int keeps_comments = 1;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|$p:to_json", KEYWORDS("comments"),
                                     &keeps_comments))
        return NULL;
    HOLD(self);
    struct buffer text = {0};
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(
        status = ptxfe_write_json(py_node_of(self), comment_flag(keeps_comments), py_write, &text));
    return py_take_text(&text, status);
}

PyMethodDef py_print_methods[] = {
    METHOD("format", format, METH_NAMED, "($self, /, *, keep_layout=False, comments=True)",
           "As tidy PTX; or with `keep_layout`, with its own bytes where no edit has touched it."),
    METHOD("dump", dump, METH_NAMED, "($self, /, *, compact=False, comments=True)",
           "The tree for people to read: a node a line, or with `compact` a statement a line."),
    METHOD("to_json", to_json, METH_NAMED, "($self, /, *, comments=True)",
           "The tree as one line of JSON. A module gives a document that from_json() takes."),
    {0},
};
