/* The class Module: its life, its properties, and pickling. */
#include "python/core.h"

static void free_module(PyObject *self)
{
    struct module_object *object = (struct module_object *)self;
    ptxfe_module_free(object->module);
    if (object->lock)
        PyThread_free_lock(object->lock);
    Py_XDECREF(object->architectures);
    Py_XDECREF(object->warning_choices);
    for (size_t i = 0; i < MODIFIER_CACHE_SIZE; i++)
        Py_XDECREF(object->modifier_cache[i].mapping);
    py_free_object(self);
}

PyObject *py_adopt_module(ptxfe_module *module, bool allows_unknown)
{
    LOCAL_OBJECT *self = PyType_GenericAlloc(py_types.module, 0);
    if (!self) {
        ptxfe_module_free(module);
        return NULL;
    }
    struct module_object *object = (struct module_object *)self;
    object->handle.owner = object;
    object->handle.target = ptxfe_module_root(module);
    object->module = module;
    object->allows_unknown = allows_unknown;
    object->architectures = PyTuple_New(0);
    object->warning_choices = PyTuple_New(0);
    object->lock = PyThread_allocate_lock();
    return object->lock ? Py_NewRef(self) : PyErr_NoMemory();
}

static PyObject *new_module(UNUSED PyTypeObject *type, PyObject *args, PyObject *keywords)
{
    if (!PyArg_ParseTupleAndKeywords(args, keywords, ":Module", KEYWORDS(NULL)))
        return NULL;
    ptxfe_module *module = NULL;
    ptxfe_status status = ptxfe_module_new(&module);
    return status == PTXFE_OK ? py_adopt_module(module, false) : py_fail(status, NULL);
}

/* ---- Properties ---- */

static PyObject *get_name(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    return py_string(ptxfe_module_name(py_module_of(self)));
}

static PyObject *get_source(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    size_t length = 0;
    const char *text = ptxfe_module_source(py_module_of(self), &length);
    return PyBytes_FromStringAndSize(text, (Py_ssize_t)length);
}

static PyObject *get_root(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    return py_node(self, py_node_of(self));
}

static PyObject *get_target(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    return py_string(ptxfe_header_of(py_module_of(self)).target);
}

static PyObject *get_ptx_version(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    return py_string(ptxfe_header_of(py_module_of(self)).ptx_version);
}

static PyObject *get_address_size(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    return PyLong_FromUnsignedLong(ptxfe_header_of(py_module_of(self)).address_size);
}

static PyObject *list_definitions(PyObject *self, bool wants_kernels)
{
    HOLD(self);
    PyObject *list = PyList_New(0);
    for (ptxfe_node *each = ptxfe_first(py_node_of(self)); list && each; each = ptxfe_next(each))
        if (ptxfe_kind_of(each) == PTXFE_NODE_FUNCTION && ptxfe_child(each, PTXFE_FIELD_BODY) &&
            (!wants_kernels || ptxfe_is_kernel(each)))
            py_push(&list, py_node(self, each));
    return list;
}

static PyObject *get_kernels(PyObject *self, UNUSED void *closure)
{
    return list_definitions(self, true);
}

static PyObject *get_functions(PyObject *self, UNUSED void *closure)
{
    return list_definitions(self, false);
}

static PyGetSetDef properties[] = {
    {"name", get_name, .doc = "The name of its file, and its place in a binary or a listing."},
    {"source", get_source, .doc = "The bytes that were parsed, which spans refer to."},
    {"root", get_root, .doc = "The node at the top of the tree."},
    {"target", get_target, .doc = "The architecture in .target, such as 'sm_90a'; or None."},
    {"ptx_version", get_ptx_version, .doc = "What .version says, such as '8.7'; or None."},
    {"address_size", get_address_size, .doc = "What .address_size says, or else 32."},
    {"kernels", get_kernels, .doc = "Each .entry that has a body."},
    {"functions", get_functions, .doc = "Each .entry and .func that has a body."},
    {"statements", py_get_statements, .doc = "The statements at module scope."},
    {"symbols", py_get_symbols, .doc = "The symbols of module scope."},
    {"diagnostics", py_get_diagnostics, .doc = "Those of the parse and of the latest check."},
    {0},
};

/* ---- Methods ---- */

static PyObject *find_function(PyObject *self, PyObject *name)
{
    const char *text = py_name(name);
    if (!text)
        return NULL;
    HOLD(self);
    ptxfe_node *function = ptxfe_find_function(py_module_of(self), text);
    if (function)
        return py_node(self, function);
    PyErr_SetObject(PyExc_KeyError, name);
    return NULL;
}

static PyObject *node_at(PyObject *self, PyObject *argument)
{
    Py_ssize_t offset = PyNumber_AsSsize_t(argument, NULL);
    if (offset < 0 || offset > PTXFE_MAX_INPUT)
        return PyErr_Occurred() ? NULL : py_none();
    HOLD(self);
    ptxfe_node *node = NULL;
    ptxfe_status status = ptxfe_node_at(py_module_of(self), (uint32_t)offset, &node);
    return status == PTXFE_OK ? py_node(self, node) : py_fail(status, NULL);
}

static PyObject *reduce(PyObject *self, UNUSED PyObject *unused)
{
    LOCAL_OBJECT *package = PyImport_ImportModule("ptxfe");
    LOCAL_OBJECT *restore = package ? PyObject_GetAttrString(package, "_restore_module") : NULL;
    LOCAL_OBJECT *text = restore ? py_module_bytes(self, NULL) : NULL;
    if (!text)
        return NULL;
    HOLD(self);
    const struct module_object *object = py_owner(self);
    return Py_BuildValue("(O(ONNOO))", restore, text, get_name(self, NULL),
                         PyBool_FromLong(object->allows_unknown), object->architectures,
                         object->warning_choices);
}

static PyObject *to_str(PyObject *self)
{
    return py_print(self, PTXFE_KEEP_LAYOUT);
}

static PyObject *to_repr(PyObject *self)
{
    HOLD(self);
    const char *target = ptxfe_header_of(py_module_of(self)).target;
    LOCAL_OBJECT *name = get_name(self, NULL);
    LOCAL_OBJECT *kernels = name ? list_definitions(self, true) : NULL;
    if (!kernels)
        return NULL;
    Py_ssize_t count = PyList_Size(kernels);
    return PyUnicode_FromFormat("<Module %R, %s, %zd kernel%s>", name,
                                target ? target : "no target", count, count == 1 ? "" : "s");
}

static PyMethodDef methods[] = {
    METHOD("function", find_function, METH_O, "($self, name, /)",
           "The function of this name: its definition, or else its prototype. KeyError if none."),
    METHOD("node_at", node_at, METH_O, "($self, offset, /)",
           "The innermost node at a byte offset of `source`, or None."),
    METHOD("__bytes__", py_module_bytes, METH_NOARGS, "($self, /)",
           "The module's text. What no edit touched keeps its bytes."),
    METHOD("__reduce__", reduce, METH_NOARGS, "($self, /)",
           "A module is pickled, and copied, as its text and its settings."),
    {0},
};

bool py_add_module(PyObject *package)
{
    const struct class_spec spec = {
        .name = "ptxfe.Module",
        .doc = "Module()\n--\n\n"
               "A PTX module. load() and parse() give one, and Module() an empty one.\n\n"
               "str() and bytes() give its text, in which what no edit touched keeps its bytes.",
        .size = sizeof(struct module_object),
        .methods = {methods, py_search_methods, py_print_methods, py_container_methods,
                    py_check_methods, py_module_edit_methods, py_copy_methods, py_view_methods,
                    py_call_graph_methods},
        .properties = properties,
        .slots = {{Py_tp_new, new_module},
                  {Py_tp_dealloc, free_module},
                  {Py_tp_str, to_str},
                  {Py_tp_repr, to_repr}},
    };
    py_types.module = py_add_class(package, &spec);
    return py_types.module;
}
