/* Checking a module, and its diagnostics as records and as text. */
#include "python/core.h"

#include <string.h>

static struct record diagnostic_record = {
    .name = "ptxfe.Diagnostic",
    .doc = "An error, a warning, or a note that explains the one before it.\n\n"
           "`line` and `column` count from 1, and are 0 for code that an edit made: `node` is the\n"
           "way to that. A pickle leaves `node` out.",
    .fields = {"severity", "code", "message", "file", "line", "column", "span", "fixes", "node"},
};

static struct record fix_record = {
    .name = "ptxfe.Fix",
    .doc = "A change that mends a diagnostic: `text` for the bytes of `span` in Module.source.",
    .fields = {"span", "text"},
};

static struct record requirements_record = {
    .name = "ptxfe.Requirements",
    .doc = "The least that a module's header could say. `target` is None if no one target will do.",
    .fields = {"target", "ptx_version"},
};

static PyObject *new_diagnostic(PyObject *self, size_t index, const ptxfe_fixes *all_fixes)
{
    static const char *const severities[] = {
        [PTXFE_NOTE] = "note", [PTXFE_WARNING] = "warning", [PTXFE_ERROR] = "error"};
    const ptxfe_module *module = py_module_of(self);
    ptxfe_diagnostic found = ptxfe_diagnostic_at(module, index);
    const char *file = ptxfe_file_at(module, found.span.start);
    PyObject *fixes = PyList_New(0);
    const ptxfe_fix *fix = NULL;
    for (size_t i = 0; fixes && (fix = ptxfe_fix_at(all_fixes, index, i)); i++)
        py_push(&fixes, py_record(&fix_record, "(NN)", py_span(fix->span), py_string(fix->text)));
    return py_record(&diagnostic_record, "(szNNIINNN)", severities[found.severity],
                     ptxfe_diagnostic_code(module, index), py_string(found.message),
                     py_string(file ? file : ptxfe_module_name(module)), found.line, found.column,
                     py_span(found.span), fixes,
                     py_node(self, ptxfe_diagnostic_node(module, index)));
}

PyObject *py_get_diagnostics(PyObject *module, UNUSED void *closure)
{
    HOLD(module);
    size_t count = ptxfe_diagnostic_count(py_module_of(module));
    ptxfe_fixes *fixes = NULL;
    ptxfe_status status = count ? ptxfe_find_fixes(py_module_of(module), &fixes) : PTXFE_OK;
    if (status != PTXFE_OK)
        return py_fail(status, NULL);
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        py_push(&list, new_diagnostic(module, i, fixes));
    ptxfe_fixes_free(fixes);
    return list;
}

static PyObject *describe_diagnostic(PyObject *self, UNUSED PyObject *unused)
{
    enum { SEVERITY, CODE, MESSAGE, FILE_NAME, LINE, COLUMN };
    return PyUnicode_FromFormat("%S:%S:%S: %S: %S", PyTuple_GetItem(self, FILE_NAME),
                                PyTuple_GetItem(self, LINE), PyTuple_GetItem(self, COLUMN),
                                PyTuple_GetItem(self, SEVERITY), PyTuple_GetItem(self, MESSAGE));
}

/* ---- Checks ---- */

typedef ptxfe_status judge(ptxfe_module *module, const ptxfe_check_options *options);

static PyObject *run_judge(PyObject *self, PyObject *args, PyObject *keywords, judge *judge)
{
    ptxfe_check_options options = {0};
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|$zz", KEYWORDS("target", "ptx_version"),
                                     &options.target, &options.ptx_version))
        return NULL;
    HOLD(self);
    ptxfe_module *module = py_module_of(self);
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = judge(module, &options));
    if (status == PTXFE_INVALID)
        return py_fail_with_diagnostics(self);
    return status == PTXFE_OK ? py_get_diagnostics(self, NULL)
                              : py_fail(status, "unknown target or PTX version");
}

static PyObject *check(PyObject *self, PyObject *args, PyObject *keywords)
{
    return run_judge(self, args, keywords, ptxfe_check);
}

static PyObject *lint(PyObject *self, PyObject *args, PyObject *keywords)
{
    return run_judge(self, args, keywords, ptxfe_lint);
}

static PyObject *requirements(PyObject *self, UNUSED PyObject *unused)
{
    HOLD(self);
    ptxfe_requirements needs = {0};
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_check_requirements(py_module_of(self), NULL, &needs));
    if (status != PTXFE_OK && status != PTXFE_INVALID)
        return py_fail(status, NULL);
    return py_record(&requirements_record, "(zN)", needs.target,
                     PyUnicode_FromFormat("%u.%u", needs.version_major, needs.version_minor));
}

/* ---- Settings ---- */

/* The setting is made of plain strs, so that dropping it runs no __del__. */
static void replace_setting(PyObject **setting, PyObject *tuple)
{
    Py_DECREF(*setting);
    *setting = tuple;
}

static PyObject *plain_strings(const char *const *texts, size_t count)
{
    LOCAL_OBJECT *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        py_push(&list, py_string(texts[i]));
    return list ? PyList_AsTuple(list) : NULL;
}

static PyObject *set_architectures(PyObject *self, PyObject *args)
{
    size_t count = (size_t)PyTuple_Size(args);
    LOCAL_MEMORY const char **names = py_names(args);
    LOCAL_OBJECT *setting = names ? plain_strings(names, count) : NULL;
    if (!setting)
        return NULL;
    HOLD(self);
    ptxfe_status status = ptxfe_set_architectures(py_module_of(self), names, count);
    if (status != PTXFE_OK)
        return py_fail(status, "unknown architecture; ptxfe.targets() lists them");
    replace_setting(&py_owner(self)->architectures, Py_NewRef(setting));
    return py_none();
}

static PyObject *choose_warnings(PyObject *self, PyObject *args)
{
    LOCAL_MEMORY const char **choices = py_names(args);
    if (!choices)
        return NULL;
    HOLD(self);
    PyObject **setting = &py_owner(self)->warning_choices;
    for (Py_ssize_t i = 0; i < PyTuple_Size(args); i++) {
        LOCAL_OBJECT *choice = plain_strings(&choices[i], 1);
        LOCAL_OBJECT *longer = choice ? PySequence_Concat(*setting, choice) : NULL;
        if (!longer)
            return NULL;
        ptxfe_status status = ptxfe_choose_warnings(py_module_of(self), choices[i]);
        if (status == PTXFE_BAD_ARGUMENT)
            return PyErr_Format(PyExc_ValueError, "there is no warning '%s'", choices[i]);
        if (status != PTXFE_OK)
            return py_fail(status, NULL);
        replace_setting(setting, Py_NewRef(longer));
    }
    return py_none();
}

/* ---- Reports ---- */

static bool choose_format(ptxfe_reporter *reporter, const char *format)
{
    if (strcmp(format, "sarif") == 0)
        reporter->format = PTXFE_REPORT_SARIF;
    else if (strcmp(format, "github") == 0)
        reporter->format = PTXFE_REPORT_GITHUB;
    else if (strcmp(format, "json") == 0)
        reporter->options.json = true;
    else
        return strcmp(format, "text") == 0;
    return true;
}

/* Puts the results that a reporter wrote into a log. */
static ptxfe_status wrap_in_sarif_log(struct buffer *text)
{
    struct buffer results = *text;
    *text = (struct buffer){0};
    ptxfe_status status = py_write(&results, "", 1)
                              ? ptxfe_write_sarif_log(results.bytes, py_write, text)
                              : PTXFE_OUT_OF_MEMORY;
    free(results.bytes);
    return status;
}

static PyObject *report(PyObject *self, PyObject *args, PyObject *keywords)
{
    const char *format = "text";
    int color = 0;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|s$p:report", KEYWORDS("format", "color"),
                                     &format, &color))
        return NULL;
    struct buffer text = {0};
    ptxfe_reporter reporter = {.options.color = color, .writer = py_write, .context = &text};
    if (!choose_format(&reporter, format))
        return py_fail(PTXFE_BAD_ARGUMENT, "the formats are 'text', 'json', 'sarif' and 'github'");
    HOLD(self);
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_report_module(&reporter, py_module_of(self)));
    if (status == PTXFE_INVALID)
        status = PTXFE_OK;
    if (status == PTXFE_OK && reporter.format == PTXFE_REPORT_SARIF)
        status = wrap_in_sarif_log(&text);
    return py_take_text(&text, status);
}

PyMethodDef py_check_methods[] = {
    METHOD("check", check, METH_NAMED, "($self, /, *, target=None, ptx_version=None)",
           "Check the module as ptxas would. Raise Error, or return the warnings.\n\n"
           "The arguments take the place of what the header says. After an edit, only what has\n"
           "changed is judged again."),
    METHOD("lint", lint, METH_NAMED, "($self, /, *, target=None, ptx_version=None)",
           "As check(), with warnings about likely bugs. choose_warnings() says which."),
    METHOD("requirements", requirements, METH_NOARGS, "($self, /)",
           "The lowest target and PTX version that the code needs. It checks the module."),
    METHOD("set_architectures", set_architectures, METH_VARARGS, "($self, /, *names)",
           "Name the GPUs to check for and to lay parameters out for, as `ptxas -arch` does."),
    METHOD("choose_warnings", choose_warnings, METH_VARARGS, "($self, /, *choices)",
           "Turn warnings on or off, as the command's -W does: 'all', 'CODE' or 'no-CODE'."),
    METHOD("report", report, METH_NAMED, "($self, /, format='text', *, color=False)",
           "The diagnostics as the command writes them: 'text', 'json', 'sarif' or 'github'."),
    {0},
};

bool py_add_diagnostics(PyObject *package)
{
    static PyMethodDef describe = METHOD("__str__", describe_diagnostic, METH_NOARGS, "($self, /)",
                                         "FILE:LINE:COLUMN: SEVERITY: MESSAGE");
    return py_add_record(package, &diagnostic_record) && py_add_record(package, &fix_record) &&
           py_add_record(package, &requirements_record) &&
           py_add_record_method(&diagnostic_record, &describe) &&
           py_add_record_method(&diagnostic_record, &py_pickle_without_node);
}
