/* The class Node: reading the tree. */
#include "python/core.h"

#include <string.h>

static struct record source_line_record = {
    .name = "ptxfe.SourceLine",
    .doc = "A line of the program that some code was compiled from, as the directive `loc` says.",
    .fields = {"file", "line", "column", "inlined_function", "loc"},
};

/* ---- Properties that are one call of the library, which is their closure ---- */

typedef ptxfe_node *relation(const ptxfe_node *node);

PyObject *py_get_related_node(PyObject *node, void *call)
{
    HOLD(node);
    return py_node(node, ((relation *)call)(py_node_of(node)));
}

PyObject *py_get_node_text(PyObject *node, void *call)
{
    HOLD(node);
    return py_string(((const char *(*)(const ptxfe_node *))call)(py_node_of(node)));
}

PyObject *py_get_node_flag(PyObject *node, void *call)
{
    HOLD(node);
    return PyBool_FromLong(((bool (*)(const ptxfe_node *))call)(py_node_of(node)));
}

static const char *kind_name(const ptxfe_node *node)
{
    return ptxfe_kind_name(ptxfe_kind_of(node));
}

static const char *field_name(const ptxfe_node *node)
{
    return ptxfe_field_of(node) ? ptxfe_field_name(ptxfe_field_of(node)) : NULL;
}

static const char *file_name(const ptxfe_node *node)
{
    return ptxfe_file_at(ptxfe_module_of(node), ptxfe_span_of(node).start);
}

/* ---- Places ---- */

struct position {
    uint32_t line, column;
};

static struct position position_of(PyObject *self)
{
    HOLD(self);
    struct position position = {0};
    ptxfe_locate(py_module_of(self), ptxfe_span_of(py_node_of(self)).start, &position.line,
                 &position.column);
    return position;
}

static PyObject *get_line(PyObject *self, UNUSED void *closure)
{
    return PyLong_FromUnsignedLong(position_of(self).line);
}

static PyObject *get_column(PyObject *self, UNUSED void *closure)
{
    return PyLong_FromUnsignedLong(position_of(self).column);
}

static PyObject *get_span(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    return py_span(ptxfe_span_of(py_node_of(self)));
}

static PyObject *get_source_lines(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    size_t count = 0;
    ptxfe_status status = ptxfe_source_lines(py_module_of(self), py_node_of(self), NULL, 0, &count);
    LOCAL_MEMORY ptxfe_source_line *lines = py_allocate(count, sizeof *lines);
    if (!lines)
        return NULL;
    if (status == PTXFE_OK)
        status = ptxfe_source_lines(py_module_of(self), py_node_of(self), lines, count, &count);
    if (status != PTXFE_OK)
        return py_fail(status, NOT_IN_THE_TREE);
    PyObject *list = PyList_New(0);
    for (const ptxfe_source_line *each = lines; list && each < lines + count; each++)
        py_push(&list, py_record(&source_line_record, "(NIINN)", py_string(each->file), each->line,
                                 each->column, py_string(each->inlined_function),
                                 py_node(self, each->loc)));
    return list;
}

/* ---- Parts ---- */

static PyObject *list_children(PyObject *self, ptxfe_field field)
{
    HOLD(self);
    PyObject *list = PyList_New(0);
    size_t count = ptxfe_child_count(py_node_of(self), field);
    for (size_t i = 0; list && i < count; i++)
        py_push(&list, py_node(self, ptxfe_child_at(py_node_of(self), field, i)));
    return list;
}

static PyObject *get_children(PyObject *self, UNUSED void *closure)
{
    return list_children(self, PTXFE_FIELD_NONE);
}

PyObject *py_get_statements(PyObject *handle, UNUSED void *closure)
{
    HOLD(handle);
    PyObject *list = PyList_New(0);
    for (ptxfe_node *each = ptxfe_first(py_node_of(handle)); list && each; each = ptxfe_next(each))
        py_push(&list, py_node(handle, each));
    return list;
}

/* PTXFE_FIELD_NONE if it has raised. */
static ptxfe_field find_field(PyObject *name)
{
    const char *text = py_name(name);
    if (!text)
        return PTXFE_FIELD_NONE;
    for (ptxfe_field field = PTXFE_FIELD_NONE + 1; ptxfe_field_name(field); field++)
        if (strcmp(ptxfe_field_name(field), text) == 0)
            return field;
    PyErr_Format(PyExc_ValueError, "no node has a field '%s'", text);
    return PTXFE_FIELD_NONE;
}

static PyObject *child(PyObject *self, PyObject *name)
{
    ptxfe_field field = find_field(name);
    if (!field)
        return NULL;
    HOLD(self);
    return py_node(self, ptxfe_child(py_node_of(self), field));
}

static PyObject *children_in(PyObject *self, PyObject *name)
{
    ptxfe_field field = find_field(name);
    return field ? list_children(self, field) : NULL;
}

/* ---- Meaning ---- */

static PyObject *get_symbol(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    ptxfe_symbol *symbol = NULL;
    ptxfe_status status = ptxfe_resolve(py_module_of(self), py_node_of(self), &symbol);
    if (status == PTXFE_OUT_OF_MEMORY)
        return PyErr_NoMemory();
    return py_symbol(self, status == PTXFE_OK ? symbol : NULL);
}

static PyObject *get_value(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    ptxfe_constant value;
    if (!ptxfe_evaluate(py_node_of(self), &value))
        return py_none();
    if (value.type == PTXFE_CONSTANT_S64)
        return PyLong_FromLongLong((int64_t)value.bits);
    return value.type == PTXFE_CONSTANT_U64 ? PyLong_FromUnsignedLongLong(value.bits)
                                            : PyFloat_FromDouble(value.real);
}

static PyObject *equals(PyObject *self, PyObject *other)
{
    if (!PyObject_TypeCheck(other, py_types.node))
        return PyErr_Format(PyExc_TypeError, "expected a Node, not %S", Py_TYPE(other));
    LOCAL_OBJECT *both = Py_BuildValue("[OO]", self, other);
    if (!both)
        return NULL;
    HOLD(both);
    return PyBool_FromLong(ptxfe_equal(py_node_of(self), py_node_of(other)));
}

/* ---- The class ---- */

static PyObject *to_str(PyObject *self)
{
    return py_print(self, 0);
}

/* A function goes by its name, and another holder of statements by its kind alone. */
static PyObject *brief_text(PyObject *self)
{
    const ptxfe_node *node = py_node_of(self);
    if (ptxfe_kind_of(node) == PTXFE_NODE_FUNCTION)
        return PyUnicode_FromFormat(".%s %s", ptxfe_word(node), ptxfe_name(node));
    if (ptxfe_first(node))
        return PyUnicode_FromString("{ ... }");
    LOCAL_OBJECT *text = py_print(self, PTXFE_STRIP_COMMENTS * !ptxfe_text(node));
    LOCAL_OBJECT *words = text ? PyUnicode_Split(text, NULL, -1) : NULL;
    return words ? PyUnicode_Join(NULL, words) : NULL;
}

static PyObject *to_repr(PyObject *self)
{
    HOLD(self);
    LOCAL_OBJECT *text = brief_text(self);
    if (!text)
        return NULL;
    const char *kind = kind_name(py_node_of(self));
    uint32_t line = position_of(self).line;
    return line ? PyUnicode_FromFormat("<%s %.100R at line %u>", kind, text, line)
                : PyUnicode_FromFormat("<%s %.100R>", kind, text);
}

static PyGetSetDef properties[] = {
    {"kind", py_get_node_text, NULL, "Such as 'instruction' or 'address', as in JSON.", kind_name},
    {"field", py_get_node_text, NULL, "The field of its parent that it fills, or None.",
     field_name},
    {"text", py_get_node_text, NULL, "The spelling of a leaf, such as '0x10'; or None.",
     ptxfe_text},
    {"word", py_get_node_text, NULL, "Its keyword with no dot, its operator, or None.", ptxfe_word},
    {"name", py_get_node_text, NULL, "The name that it is or declares, or None.", ptxfe_name},
    {"value", get_value, .doc = "The value of a literal or a constant expression, or None."},
    {"symbol", get_symbol,
     .doc = "What the name in it means, such as `a` in `[a+4]`; or what it declares. None if it\n"
            "has no name, the name is undeclared, or it is new and not yet inserted."},
    {"module", py_get_module, .doc = "The module that owns it."},
    {"parent", py_get_related_node, NULL, "None for the root, and if it is new or removed.",
     ptxfe_parent},
    {"next", py_get_related_node, NULL, "The statement after this one, or None.", ptxfe_next},
    {"previous", py_get_related_node, NULL, "The statement before this one, or None.",
     ptxfe_previous},
    {"statement", py_get_related_node, NULL, "The statement that it is or is in.",
     ptxfe_statement_of},
    {"function", py_get_related_node, NULL, "The function that it is or is in.", ptxfe_function_of},
    {"is_attached", py_get_node_flag, NULL, "Whether it is in the tree.", ptxfe_is_attached},
    {"children", get_children, .doc = "Its parts, in source order. Statements are no parts."},
    {"statements", py_get_statements, .doc = "Those directly in a function, block or section."},
    {"file", py_get_node_text, NULL, "The file that it was read from, or None.", file_name},
    {"line", get_line, .doc = "The line that it was read from, from 1; 0 if an edit made it."},
    {"column", get_column, .doc = "Its column there, in bytes from 1; 0 if an edit made it."},
    {"span", get_span, .doc = "Its start and end in Module.source; None if an edit made it."},
    {"source_lines", get_source_lines,
     .doc = "The line that it was compiled from, then where that was inlined, and so on."},
    {0},
};

static PyMethodDef methods[] = {
    METHOD("child", child, METH_O, "($self, field, /)",
           "Its first part in a field such as 'base', or None."),
    METHOD("children_in", children_in, METH_O, "($self, field, /)",
           "All its parts in a field such as 'elements'."),
    METHOD("equals", equals, METH_O, "($self, other, /)",
           "Whether two nodes, of any modules, say the same. Layout and comments do not count."),
    {0},
};

bool py_add_node(PyObject *package)
{
    const struct class_spec spec = {
        .name = "ptxfe.Node",
        .doc = "A statement or a part of one. It keeps its module alive.\n\n"
               "`==` asks whether two are the same node. str() gives tidy PTX.",
        .size = sizeof(struct handle),
        .has_subclasses = true,
        .methods = {methods, py_search_methods, py_print_methods, py_container_methods,
                    py_node_edit_methods},
        .properties = properties,
        .slots = {{Py_tp_dealloc, py_free_handle},
                  {Py_tp_richcompare, py_compare_handles},
                  {Py_tp_hash, py_hash_handle},
                  {Py_tp_str, to_str},
                  {Py_tp_repr, to_repr}},
    };
    py_types.node = py_add_class(package, &spec);
    return py_types.node && py_add_record(package, &source_line_record);
}
