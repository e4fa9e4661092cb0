/* Copying code, within a module or from another, and the class SymbolMap. */
#include "python/core.h"

struct map_object {
    PyObject base;
    ptxfe_symbol_map *map;
    PyObject *modules; /* a list of all that the map has met, which must outlive it */
};

static PyTypeObject *map_class;

/* ---- SymbolMap ---- */

static void free_map(PyObject *self)
{
    struct map_object *object = (struct map_object *)self;
    ptxfe_symbol_map_free(object->map);
    Py_XDECREF(object->modules);
    py_free_object(self);
}

static PyObject *new_map(PyTypeObject *type, PyObject *args, PyObject *keywords)
{
    if (!PyArg_ParseTupleAndKeywords(args, keywords, ":SymbolMap", KEYWORDS(NULL)))
        return NULL;
    LOCAL_OBJECT *self = PyType_GenericAlloc(type, 0);
    struct map_object *object = (struct map_object *)self;
    if (!self)
        return NULL;
    object->modules = PyList_New(0);
    if (!object->modules || ptxfe_symbol_map_new(&object->map) != PTXFE_OK)
        return PyErr_NoMemory();
    return Py_NewRef(self);
}

/* Adds the module of a handle to a list, once. False if it has raised. */
static bool include(PyObject *modules, PyObject *handle)
{
    PyObject *module = (PyObject *)py_owner(handle);
    return PySequence_Contains(modules, module) == 1 || PyList_Append(modules, module) == 0;
}

static bool include_symbol(struct map_object *object, PyObject *symbol)
{
    if (!PyObject_TypeCheck(symbol, py_types.symbol))
        return PyErr_Format(PyExc_TypeError, "expected a Symbol, not %S", Py_TYPE(symbol));
    return include(object->modules, symbol);
}

/* The Module that a symbol of the map belongs to. */
static PyObject *module_of(const struct map_object *object, const ptxfe_symbol *symbol)
{
    Py_ssize_t index = 0;
    while (py_module_of(PyList_GetItem(object->modules, index)) != ptxfe_symbol_module(symbol))
        index++;
    return PyList_GetItem(object->modules, index);
}

static PyObject *get_item(PyObject *self, PyObject *key)
{
    struct map_object *object = (struct map_object *)self;
    if (!include_symbol(object, key))
        return NULL;
    HOLD(object->modules);
    ptxfe_symbol *found = NULL;
    ptxfe_status status = ptxfe_symbol_map_get(object->map, py_symbol_of(key), &found);
    if (status == PTXFE_OK)
        return py_symbol(module_of(object, found), found);
    if (status != PTXFE_INVALID)
        return py_fail(status, NULL);
    PyErr_SetObject(PyExc_KeyError, key);
    return NULL;
}

static int set_item(PyObject *self, PyObject *key, PyObject *value)
{
    struct map_object *object = (struct map_object *)self;
    if (!value)
        PyErr_SetString(PyExc_TypeError, "nothing can be deleted from a SymbolMap");
    if (!value || !include_symbol(object, key) || !include_symbol(object, value))
        return -1;
    HOLD(object->modules);
    ptxfe_status status = ptxfe_symbol_map_set(object->map, py_symbol_of(key), py_symbol_of(value));
    if (status == PTXFE_OK)
        return 0;
    py_fail(status, "a range maps only to a range");
    return -1;
}

/* ---- Copies ---- */

/* The list of modules that a copy must hold. `map` is a SymbolMap or None. */
static PyObject *modules_of_copy(PyObject *self, PyObject *original, PyObject *map)
{
    if (!PyObject_TypeCheck(original, py_types.node))
        return PyErr_Format(PyExc_TypeError, "expected a Node, not %S", Py_TYPE(original));
    if (map != Py_None && !PyObject_TypeCheck(map, map_class))
        return PyErr_Format(PyExc_TypeError, "expected a SymbolMap, not %S", Py_TYPE(map));
    LOCAL_OBJECT *modules =
        map == Py_None ? PyList_New(0) : Py_NewRef(((struct map_object *)map)->modules);
    return modules && include(modules, self) && include(modules, original) ? Py_NewRef(modules)
                                                                           : NULL;
}

static ptxfe_symbol_map *map_of(PyObject *map)
{
    return map == Py_None ? NULL : ((struct map_object *)map)->map;
}

static PyObject *clone(PyObject *self, PyObject *statement)
{
    LOCAL_OBJECT *modules = modules_of_copy(self, statement, Py_None);
    if (!modules)
        return NULL;
    HOLD(modules);
    return py_made(self, ptxfe_clone(py_module_of(self), py_node_of(statement)));
}

static PyObject *copy(PyObject *self, PyObject *args, PyObject *keywords)
{
    PyObject *first = NULL, *last = Py_None, *map = Py_None;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O|O$O:copy",
                                     KEYWORDS("first", "last", "symbols"), &first, &last, &map))
        return NULL;
    LOCAL_OBJECT *modules = modules_of_copy(self, first, map);
    const ptxfe_node *end = modules ? py_own_node(first, last == Py_None ? first : last) : NULL;
    if (!end)
        return NULL;
    HOLD(modules);
    return py_made(self, ptxfe_copy(py_module_of(self), py_node_of(first), end, map_of(map)));
}

static PyObject *copy_function(PyObject *self, PyObject *args, PyObject *keywords)
{
    PyObject *function = NULL, *map = Py_None;
    const char *name = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O|z$O:copy_function",
                                     KEYWORDS("function", "name", "symbols"), &function, &name,
                                     &map))
        return NULL;
    LOCAL_OBJECT *modules = modules_of_copy(self, function, map);
    if (!modules)
        return NULL;
    HOLD(modules);
    return py_made(
        self, ptxfe_copy_function(py_module_of(self), py_node_of(function), name, map_of(map)));
}

PyMethodDef py_copy_methods[] = {
    METHOD("clone", clone, METH_O, "($self, statement, /)",
           "The same text as a statement of any module, to insert later.\n\n"
           "Its names will mean whatever they mean where it is inserted."),
    METHOD("copy", copy, METH_NAMED, "($self, /, first, last=None, *, symbols=None)",
           "A copy of the statements from `first` to `last`, of any module, to insert later.\n\n"
           "Its names keep their meaning, unless the SymbolMap `symbols` changes it. What the\n"
           "statements declare in a function gets a new name, and is added to the map."),
    METHOD("copy_function", copy_function, METH_NAMED,
           "($self, /, function, name=None, *, symbols=None)",
           "A copy of a function of any module, perhaps under a new name, to insert later."),
    {0},
};

bool py_add_copy(PyObject *package)
{
    const struct class_spec spec = {
        .name = "ptxfe.SymbolMap",
        .doc = "SymbolMap()\n--\n\n"
               "What symbols become in copies: set `symbols[old] = new` before Module.copy(), and\n"
               "read `symbols[old]` once the copy of its declaration has been inserted.",
        .size = sizeof(struct map_object),
        .slots = {{Py_tp_new, new_map},
                  {Py_tp_dealloc, free_map},
                  {Py_mp_subscript, get_item},
                  {Py_mp_ass_subscript, set_item}},
    };
    map_class = py_add_class(package, &spec);
    return map_class;
}
