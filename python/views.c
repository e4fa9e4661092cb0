/* Summaries, graphs and diffs. */
#include "python/core.h"

static ptxfe_status write_summary(ptxfe_module *module, bool json, struct buffer *text)
{
    ptxfe_requirements needs = {0};
    ptxfe_status status = ptxfe_check_requirements(module, NULL, &needs);
    if (status != PTXFE_OK && status != PTXFE_INVALID)
        return status;
    return ptxfe_write_summary(module, &needs, json, py_write, text);
}

static PyObject *summarize(PyObject *self, bool json)
{
    HOLD(self);
    struct buffer text = {0};
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = write_summary(py_module_of(self), json, &text));
    return py_take_text(&text, status);
}

static PyObject *summary(PyObject *self, UNUSED PyObject *unused)
{
    LOCAL_OBJECT *json = PyImport_ImportModule("json");
    LOCAL_OBJECT *text = json ? summarize(self, true) : NULL;
    return text ? PyObject_CallMethod(json, "loads", "O", text) : NULL;
}

static PyObject *summary_text(PyObject *self, UNUSED PyObject *unused)
{
    return summarize(self, false);
}

static PyObject *to_dot(PyObject *self, UNUSED PyObject *unused)
{
    HOLD(self);
    struct buffer text = {0};
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_write_cfg(py_module_of(self), py_write, &text));
    return py_take_text(&text, status);
}

/* The names are the keys of a dict, which keeps their order and has each once. */
static void note_match(void *context, UNUSED size_t pattern, const char *name)
{
    PyObject **found = context;
    if (*found && PyDict_SetItemString(*found, name, Py_None) < 0)
        Py_CLEAR(*found);
}

static PyObject *match_functions(PyObject *self, PyObject *args)
{
    LOCAL_MEMORY const char **patterns = py_names(args);
    LOCAL_OBJECT *found = patterns ? PyDict_New() : NULL;
    if (!found)
        return NULL;
    HOLD(self);
    ptxfe_status status = ptxfe_match_functions(py_module_of(self), patterns,
                                                (size_t)PyTuple_Size(args), note_match, &found);
    if (status != PTXFE_OK)
        return py_fail(status, NULL);
    return found ? PyDict_Keys(found) : NULL;
}

PyMethodDef py_view_methods[] = {
    METHOD(
        "summary", summary, METH_NOARGS, "($self, /)",
        "What `ptxfe --summary=json` says, as a dict. It checks the module, but raises no Error."),
    METHOD("summary_text", summary_text, METH_NOARGS, "($self, /)", "What `ptxfe --summary` says."),
    METHOD("to_dot", to_dot, METH_NOARGS, "($self, /)",
           "A Graphviz graph of the basic blocks of each function."),
    METHOD("match_functions", match_functions, METH_VARARGS, "($self, /, *patterns)",
           "The names of the functions that match: each pattern is a name, a C++ name or a glob."),
    {0},
};

/* ---- Diffs. Each gives false if it has raised. ---- */

static bool add_module(ptxfe_diff *diff, ptxfe_diff_side side, PyObject *module)
{
    if (!PyObject_TypeCheck(module, py_types.module))
        return PyErr_Format(PyExc_TypeError, "expected a Module, not %S", Py_TYPE(module));
    HOLD(module);
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_diff_add(diff, side, py_module_of(module)));
    return status == PTXFE_OK || py_fail(status, NULL);
}

/* It takes the modules one at a time, so those of a whole library are never in memory together. */
static bool add_side(ptxfe_diff *diff, ptxfe_diff_side side, PyObject *modules)
{
    if (PyObject_TypeCheck(modules, py_types.module))
        return add_module(diff, side, modules);
    LOCAL_OBJECT *iterator = PyObject_GetIter(modules);
    while (iterator) {
        LOCAL_OBJECT *module = PyIter_Next(iterator);
        if (!module || !add_module(diff, side, module))
            break;
    }
    return !PyErr_Occurred();
}

static PyObject *write_diff(ptxfe_diff *diff, bool color)
{
    struct buffer text = {0};
    bool differs = false;
    PyThreadState *thread = PyEval_SaveThread();
    ptxfe_status status = ptxfe_diff_write(diff, color, py_write, &text, &differs);
    PyEval_RestoreThread(thread);
    return py_take_text(&text, status);
}

static PyObject *diff(UNUSED PyObject *package, PyObject *args, PyObject *keywords)
{
    PyObject *old = NULL, *new = NULL;
    int color = 0;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "OO|$p:diff", KEYWORDS("old", "new", "color"),
                                     &old, &new, &color))
        return NULL;
    ptxfe_diff *sides = NULL;
    ptxfe_status status = ptxfe_diff_new(&sides);
    if (status != PTXFE_OK)
        return py_fail(status, NULL);
    PyObject *text = add_side(sides, PTXFE_DIFF_OLD, old) && add_side(sides, PTXFE_DIFF_NEW, new)
                         ? write_diff(sides, color)
                         : NULL;
    ptxfe_diff_free(sides);
    return text;
}

bool py_add_views(PyObject *package)
{
    static PyMethodDef functions[] = {
        METHOD("diff", diff, METH_NAMED, "(old, new, *, color=False)",
               "What changed, function by function, as `ptxfe --diff` says; '' if nothing did.\n\n"
               "Each side is a Module or an iterable of them."),
        {0},
    };
    return PyModule_AddFunctions(package, functions) == 0;
}
