/* The classes Declaration, Signature and Function. */
#include "python/core.h"

static struct record parameter_record = {
    .name = "ptxfe.Parameter",
    .doc =
        "A parameter's layout in bytes. For a kernel, `offset` is that in the driver's buffer.\n\n"
        "A pickle leaves `declaration` out.",
    .fields = {"name", "type", "size", "align", "offset", "declaration"},
};

/* ---- Declaration ---- */

static PyObject *get_qualifier(PyObject *self, void *slot)
{
    HOLD(self);
    return py_string(ptxfe_qualifier(py_node_of(self), slot));
}

static int assign_qualifier(PyObject *self, PyObject *value, void *slot)
{
    const char *word = NULL;
    if (!py_optional_name(value, &word))
        return -1;
    HOLD(self);
    return py_assigned(self, ptxfe_set_qualifier(py_module_of(self), py_node_of(self), slot, word));
}

static PyObject *set_align(PyObject *self, PyObject *bytes)
{
    LOCAL_OBJECT *text = bytes == Py_None ? py_none() : PyNumber_ToBase(bytes, 10);
    return text && assign_qualifier(self, text, "align") == 0 ? py_none() : NULL;
}

typedef ptxfe_status text_edit(ptxfe_module *module, ptxfe_node *node, const char *text);

static PyObject *edit_with_text(PyObject *self, PyObject *argument, text_edit *edit)
{
    const char *text = py_name(argument);
    if (!text)
        return NULL;
    HOLD(self);
    return py_edited(self, edit(py_module_of(self), py_node_of(self), text));
}

static PyObject *set_qualifiers(PyObject *self, PyObject *text)
{
    return edit_with_text(self, text, ptxfe_set_qualifiers);
}

#define QUALIFIER(slot, example)                                                                   \
    {                                                                                              \
        slot, get_qualifier, assign_qualifier,                                                     \
            "Such as '" example "', or None. It can be assigned.", slot                            \
    }

static PyGetSetDef declaration_properties[] = {
    QUALIFIER("linkage", "visible"),
    QUALIFIER("space", "shared"),
    QUALIFIER("vector", "v4"),
    QUALIFIER("type", "f32"),
    {0},
};

static PyMethodDef declaration_methods[] = {
    METHOD("set_align", set_align, METH_O, "($self, bytes, /)",
           "Write or change its .align, or with None drop it."),
    METHOD("set_qualifiers", set_qualifiers, METH_O, "($self, text, /)",
           "Set all that comes before the names: '.param .u64 .ptr .global .align 16'."),
    {0},
};

/* ---- Signature ---- */

static PyObject *set_directive(PyObject *self, PyObject *args, PyObject *keywords)
{
    const char *name = NULL, *values = "";
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "s|z:set_directive",
                                     KEYWORDS("name", "values"), &name, &values))
        return NULL;
    HOLD(self);
    return py_edited(self, ptxfe_set_directive(py_module_of(self), py_node_of(self), name, values));
}

static PyObject *add_parameter(PyObject *self, PyObject *declaration)
{
    return edit_with_text(self, declaration, ptxfe_add_parameter);
}

static PyObject *insert_parameter(PyObject *self, PyObject *args)
{
    Py_ssize_t index = 0;
    const char *text = NULL;
    if (!PyArg_ParseTuple(args, "ns:insert_parameter", &index, &text))
        return NULL;
    if (index < 0)
        return py_fail(PTXFE_BAD_ARGUMENT, "the index counts from 0");
    HOLD(self);
    return py_edited(
        self, ptxfe_insert_parameter(py_module_of(self), py_node_of(self), (size_t)index, text));
}

static PyObject *add_result(PyObject *self, PyObject *declaration)
{
    return edit_with_text(self, declaration, ptxfe_add_result);
}

static PyMethodDef signature_methods[] = {
    METHOD("set_directive", set_directive, METH_NAMED, "($self, /, name, values='')",
           "Write or change a directive: set_directive('maxntid', '256, 1, 1'). None drops it."),
    METHOD("add_parameter", add_parameter, METH_O, "($self, declaration, /)",
           "Add a last parameter: '.param .u64 log'. Calls and other prototypes do not change."),
    METHOD("insert_parameter", insert_parameter, METH_VARARGS, "($self, index, declaration, /)",
           "Add a parameter before the one at an index."),
    METHOD("add_result", add_result, METH_O, "($self, declaration, /)", "Add a last result."),
    {0},
};

/* ---- Function ---- */

static bool has_body(const ptxfe_node *function)
{
    return ptxfe_child(function, PTXFE_FIELD_BODY);
}

static PyObject *get_parameters(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    const ptxfe_node *function = py_node_of(self);
    size_t count =
        ptxfe_child_count(ptxfe_child(function, PTXFE_FIELD_PARAMETERS), PTXFE_FIELD_DECLARATIONS);
    LOCAL_MEMORY ptxfe_parameter_layout *layouts = py_allocate(count, sizeof *layouts);
    if (!layouts)
        return NULL;
    size_t total = 0;
    ptxfe_status status =
        ptxfe_parameter_layouts(py_module_of(self), function, layouts, count, &total);
    if (status != PTXFE_OK)
        return py_fail(status, NOT_IN_THE_TREE);
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count && i < total; i++) {
        const ptxfe_parameter_layout *each = &layouts[i];
        py_push(&list,
                py_record(&parameter_record, "(szKKKN)", each->name,
                          ptxfe_declaration_type(each->declaration).name,
                          (unsigned long long)each->size, (unsigned long long)each->align,
                          (unsigned long long)each->offset, py_node(self, each->declaration)));
    }
    return list;
}

static PyObject *fresh_register(PyObject *self, PyObject *type)
{
    const char *text = py_name(type);
    if (!text)
        return NULL;
    HOLD(self);
    const char *name = ptxfe_fresh_register(py_module_of(self), py_node_of(self), text);
    return name ? py_string(name) : py_fail_to_make(self);
}

static PyGetSetDef function_properties[] = {
    {"is_kernel", py_get_node_flag, NULL, "Whether it is an .entry.", ptxfe_is_kernel},
    {"has_body", py_get_node_flag, NULL, "False for a prototype.", has_body},
    QUALIFIER("linkage", "visible"),
    {"parameters", get_parameters, .doc = "Its parameters, with their layout."},
    {"symbols", py_get_symbols,
     .doc = "Those that it declares. A member of a range is among them once it has been used."},
    {0},
};

static PyMethodDef function_methods[] = {
    METHOD("fresh_register", fresh_register, METH_O, "($self, type, /)",
           "Declare a register of a type such as 'u64', and return its new name."),
    METHOD("flow", py_new_flow, METH_NOARGS, "($self, /)",
           "The analyses of its body as it is now."),
    METHOD("call_sites", py_call_sites, METH_NOARGS, "($self, /)",
           "Its calls in source order, with their arguments and results."),
    {0},
};

bool py_add_declarations(PyObject *package)
{
    const struct class_spec declaration = {
        .name = "ptxfe.Declaration",
        .doc = "A declaration of registers or variables, or a parameter.",
        .base = py_types.node,
        .methods = {declaration_methods},
        .properties = declaration_properties,
    };
    const struct class_spec signature = {
        .name = "ptxfe.Signature",
        .doc = "A .callprototype, or what a Function has in common with one.",
        .base = py_types.node,
        .has_subclasses = true,
        .methods = {signature_methods},
    };
    py_types.declaration = py_add_class(package, &declaration);
    py_types.signature = py_types.declaration ? py_add_class(package, &signature) : NULL;
    const struct class_spec function = {
        .name = "ptxfe.Function",
        .doc = "An .entry or a .func, with or without a body.",
        .base = py_types.signature,
        .methods = {function_methods},
        .properties = function_properties,
    };
    py_types.function = py_types.signature ? py_add_class(package, &function) : NULL;
    return py_types.function && py_add_record(package, &parameter_record) &&
           py_add_record_method(&parameter_record, &py_pickle_without_node);
}
