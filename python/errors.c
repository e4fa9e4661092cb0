/* From a status to an exception. */
#include "python/core.h"

enum { MAX_ERRORS_IN_MESSAGE = 10 };

static PyObject *error_class, *stale_class, *too_large_class;

static PyObject *class_for(ptxfe_status status)
{
    switch (status) {
    case PTXFE_BAD_ARGUMENT:
        return PyExc_ValueError;
    case PTXFE_STALE:
        return stale_class;
    case PTXFE_TOO_LARGE:
        return too_large_class;
    default:
        return error_class;
    }
}

/* Files are read in input.c alone. Anywhere else an I/O error is py_write running out of memory. */
static PyObject *raise_status(ptxfe_status status, const char *reason)
{
    if (status == PTXFE_OUT_OF_MEMORY || status == PTXFE_IO_ERROR)
        return PyErr_NoMemory();
    LOCAL_OBJECT *message = py_string(reason ? reason : ptxfe_status_text(status));
    if (message)
        PyErr_SetObject(class_for(status), message);
    return NULL;
}

PyObject *py_fail(ptxfe_status status, const char *reason)
{
    return raise_status(status,
                        status == PTXFE_INVALID || status == PTXFE_BAD_ARGUMENT ? reason : NULL);
}

PyObject *py_edited(PyObject *handle, ptxfe_status status)
{
    if (status == PTXFE_OK)
        return py_none();
    const ptxfe_module *module = py_module_of(handle);
    const char *reason = ptxfe_edit_error(module);
    return raise_status(status, ptxfe_edit_status(module) == status ? reason : NULL);
}

PyObject *py_fail_to_make(PyObject *handle)
{
    const ptxfe_module *module = py_module_of(handle);
    return raise_status(ptxfe_edit_status(module), ptxfe_edit_error(module));
}

PyObject *py_made(PyObject *handle, const ptxfe_node *node)
{
    return node ? py_node(handle, node) : py_fail_to_make(handle);
}

int py_assigned(PyObject *handle, ptxfe_status status)
{
    LOCAL_OBJECT *result = py_edited(handle, status);
    return result ? 0 : -1;
}

PyObject *py_transformed(PyObject *handle, ptxfe_status status)
{
    if (status == PTXFE_INVALID && ptxfe_error_count(py_module_of(handle)))
        return py_fail_with_diagnostics((PyObject *)py_owner(handle));
    return py_edited(handle, status);
}

static PyObject *report_errors(const ptxfe_module *module)
{
    struct buffer text = {0};
    ptxfe_report_options options = {.max_errors = MAX_ERRORS_IN_MESSAGE, .hide_warnings = true};
    ptxfe_status status = ptxfe_report(module, &options, py_write, &text);
    text.length -= text.length > 0; /* the last newline */
    return py_take_text(&text, status == PTXFE_INVALID ? PTXFE_OK : status);
}

PyObject *py_fail_with_diagnostics(PyObject *module)
{
    HOLD(module);
    LOCAL_OBJECT *diagnostics = py_get_diagnostics(module, NULL);
    if (!diagnostics)
        return NULL;
    LOCAL_OBJECT *message = report_errors(py_module_of(module));
    LOCAL_OBJECT *error = message ? PyObject_CallFunctionObjArgs(error_class, message, NULL) : NULL;
    if (error && PyObject_SetAttrString(error, "diagnostics", diagnostics) == 0)
        PyErr_SetObject(error_class, error);
    return NULL;
}

static PyObject *add_exception(PyObject *package, const char *name, PyObject *base,
                               PyObject *attributes, const char *doc)
{
    PyObject *made = PyErr_NewExceptionWithDoc(name, doc, base, attributes);
    return made && PyModule_AddType(package, (PyTypeObject *)made) == 0 ? made : NULL;
}

bool py_add_errors(PyObject *package)
{
    LOCAL_OBJECT *attributes = Py_BuildValue("{s()}", "diagnostics");
    return attributes &&
           (error_class = add_exception(
                package, "ptxfe.Error", NULL, attributes,
                "The PTX has errors, or an edit would give it some.\n\n"
                "`diagnostics` holds those of the module. It is empty for a refused edit.")) &&
           (stale_class =
                add_exception(package, "ptxfe.StaleError", error_class, NULL,
                              "An edit has removed the symbol, or changed what was analysed.")) &&
           (too_large_class =
                add_exception(package, "ptxfe.TooLargeError", error_class, NULL,
                              "The answer would be out of all proportion to the input."));
}
