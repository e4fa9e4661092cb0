/* From files and text to modules. */
#include "python/core.h"

#include <errno.h>

/* One call that reads. The part that needs no GIL leaves its results here. */
struct reading {
    PyObject *file; /* as the caller named it, for an OSError */
    int allows_unknown, recovers;
    ptxfe_status status;
    int error;
    ptxfe_module *module;
};

/* No module exists yet, so there is none to hold. */
#define READ(reading, call)                                                                        \
    do {                                                                                           \
        PyThreadState *thread = PyEval_SaveThread();                                               \
        (reading).status = (call);                                                                 \
        (reading).error = errno;                                                                   \
        PyEval_RestoreThread(thread);                                                              \
    } while (0)

static PyObject *fail_to_read(const struct reading *reading)
{
    if (reading->status != PTXFE_IO_ERROR)
        return py_fail(reading->status, NULL);
    errno = reading->error;
    return PyErr_SetFromErrnoWithFilenameObject(PyExc_OSError, reading->file);
}

static PyObject *finish(const struct reading *reading)
{
    if (!reading->module)
        return fail_to_read(reading);
    LOCAL_OBJECT *module = py_adopt_module(reading->module, reading->allows_unknown);
    if (module && reading->status == PTXFE_INVALID && !reading->recovers)
        return py_fail_with_diagnostics(module);
    return Py_XNewRef(module);
}

static ptxfe_parse_options options_of(const struct reading *reading, PyObject *encoded_name)
{
    return (ptxfe_parse_options){encoded_name ? PyBytes_AsString(encoded_name) : NULL,
                                 reading->allows_unknown};
}

/* ---- Opening. Both give NULL if they have raised. ---- */

static ptxfe_input *open_file(struct reading *reading, PyObject *encoded_path)
{
    const char *path = PyBytes_AsString(encoded_path);
    ptxfe_input *input = NULL;
    READ(*reading, ptxfe_input_open(path, &input));
    return reading->status == PTXFE_OK ? input : (void *)fail_to_read(reading);
}

static ptxfe_input *copy_text(struct reading *reading, PyObject *text)
{
    LOCAL_OBJECT *encoded = py_encode(text);
    if (!encoded)
        return NULL;
    const char *bytes = PyBytes_AsString(encoded);
    size_t length = (size_t)PyBytes_Size(encoded);
    ptxfe_input *input = NULL;
    READ(*reading, ptxfe_input_new(bytes, length, &input));
    return reading->status == PTXFE_OK ? input : (void *)fail_to_read(reading);
}

/* ---- One module ---- */

/* Frees the input, which may be NULL. */
static PyObject *parse_only_module(struct reading *reading, ptxfe_input *input, PyObject *name)
{
    if (!input)
        return NULL;
    ptxfe_parse_options options = options_of(reading, name);
    /* The library's own advice for these two names its C functions. */
    const char *advice =
        ptxfe_input_count(input) > 1 ? "holds several modules; read them with ptxfe.modules()"
        : ptxfe_input_kind_of(input) == PTXFE_INPUT_JSON ? "is JSON; read it with ptxfe.from_json()"
                                                         : NULL;
    if (!advice)
        READ(*reading, ptxfe_input_next(input, &options, &reading->module));
    ptxfe_input_free(input);
    if (!advice)
        return finish(reading);
    return PyErr_Format(PyExc_ValueError, "%s %s", options.name ? options.name : "this text",
                        advice);
}

static PyObject *load(UNUSED PyObject *package, PyObject *args, PyObject *keywords)
{
    struct reading reading = {0};
    LOCAL_OBJECT *path = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O|$pp:load",
                                     KEYWORDS("path", "allow_unknown", "recover"), &reading.file,
                                     &reading.allows_unknown, &reading.recovers) ||
        !PyUnicode_FSConverter(reading.file, &path))
        return NULL;
    return parse_only_module(&reading, open_file(&reading, path), path);
}

static PyObject *parse(UNUSED PyObject *package, PyObject *args, PyObject *keywords)
{
    struct reading reading = {0};
    PyObject *text = NULL;
    LOCAL_OBJECT *name = NULL;
    if (!PyArg_ParseTupleAndKeywords(
            args, keywords, "O|$O&pp:parse", KEYWORDS("text", "name", "allow_unknown", "recover"),
            &text, PyUnicode_FSConverter, &name, &reading.allows_unknown, &reading.recovers))
        return NULL;
    return parse_only_module(&reading, copy_text(&reading, text), name);
}

static PyObject *from_json(UNUSED PyObject *package, PyObject *args, PyObject *keywords)
{
    struct reading reading = {0};
    PyObject *text = NULL;
    LOCAL_OBJECT *name = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O|$O&p:from_json",
                                     KEYWORDS("text", "name", "allow_unknown"), &text,
                                     PyUnicode_FSConverter, &name, &reading.allows_unknown))
        return NULL;
    LOCAL_OBJECT *encoded = py_encode(text);
    if (!encoded)
        return NULL;
    const char *bytes = PyBytes_AsString(encoded);
    size_t length = (size_t)PyBytes_Size(encoded);
    ptxfe_parse_options options = options_of(&reading, name);
    READ(reading, ptxfe_read_json(bytes, length, &options, &reading.module));
    return finish(&reading);
}

/* ---- Several modules: the private class under ptxfe.Entry ----
 *
 * Its methods only read the input, so threads share it with no lock. */

struct input_object {
    PyObject base;
    ptxfe_input *input;
};

static const ptxfe_input *input_of(PyObject *self)
{
    return ((struct input_object *)self)->input;
}

static PyObject *new_input(PyTypeObject *type, PyObject *args, UNUSED PyObject *keywords)
{
    PyObject *content = NULL;
    struct reading reading = {0};
    LOCAL_OBJECT *name = NULL;
    if (!PyArg_ParseTuple(args, "OO:_Input", &reading.file, &content) ||
        !PyUnicode_FSConverter(reading.file, &name))
        return NULL;
    ptxfe_input *input =
        content == Py_None ? open_file(&reading, name) : copy_text(&reading, content);
    if (!input || !ptxfe_input_count(input))
        return parse_only_module(&reading, input, name); /* which raises, and says why */
    struct input_object *object = (struct input_object *)PyType_GenericAlloc(type, 0);
    if (object)
        object->input = input;
    else
        ptxfe_input_free(input);
    return (PyObject *)object;
}

static void free_input(PyObject *self)
{
    ptxfe_input_free(((struct input_object *)self)->input);
    py_free_object(self);
}

static PyObject *list_entries(PyObject *self, UNUSED PyObject *unused)
{
    PyObject *list = PyList_New(0);
    const ptxfe_input_entry *entry = NULL;
    for (size_t i = 0; list && (entry = ptxfe_input_entry_at(input_of(self), i)); i++)
        py_push(&list, Py_BuildValue("(NNN)", py_string(entry->target),
                                     py_string(entry->ptx_version), py_string(entry->member)));
    return list;
}

static PyObject *parse_entry(PyObject *self, PyObject *args)
{
    struct reading reading = {0};
    Py_ssize_t index = 0;
    LOCAL_OBJECT *name = NULL;
    if (!PyArg_ParseTuple(args, "nOpp", &index, &reading.file, &reading.allows_unknown,
                          &reading.recovers) ||
        !PyUnicode_FSConverter(reading.file, &name))
        return NULL;
    ptxfe_parse_options options = options_of(&reading, name);
    READ(reading, ptxfe_input_parse(input_of(self), (size_t)index, &options, &reading.module));
    return finish(&reading);
}

static PyObject *extract_entry(PyObject *self, PyObject *args)
{
    struct reading reading = {0};
    Py_ssize_t index = 0;
    LOCAL_OBJECT *name = NULL;
    if (!PyArg_ParseTuple(args, "nO", &index, &reading.file) ||
        !PyUnicode_FSConverter(reading.file, &name))
        return NULL;
    ptxfe_input *part = NULL;
    READ(reading, ptxfe_input_extract(input_of(self), (size_t)index, &part));
    if (!part)
        return fail_to_read(&reading);
    if (reading.status == PTXFE_INVALID)
        return parse_only_module(&reading, part, name); /* which raises, and says why */
    size_t length = 0;
    const char *text = ptxfe_input_text(part, &length);
    PyObject *result = Py_BuildValue("(NN)", PyBytes_FromStringAndSize(text, (Py_ssize_t)length),
                                     py_string(ptxfe_input_name_suffix(part)));
    ptxfe_input_free(part);
    return result;
}

static PyMethodDef input_methods[] = {
    METHOD("entries", list_entries, METH_NOARGS, "($self, /)",
           "The target, PTX version and archive member of each module."),
    METHOD("parse", parse_entry, METH_VARARGS, "($self, index, file, allow_unknown, recover, /)",
           "One of the modules."),
    METHOD("extract", extract_entry, METH_VARARGS, "($self, index, file, /)",
           "A module's text, and what follows the file's name in its own."),
    {0},
};

static PyMethodDef functions[] = {
    METHOD("load", load, METH_NAMED, "(path, *, allow_unknown=False, recover=False)",
           "Parse a file that holds one module. See parse() for the options."),
    METHOD("parse", parse, METH_NAMED,
           "(text, *, name='<input>', allow_unknown=False, recover=False)",
           "Parse a module, or any statements, from str or bytes.\n\n"
           "Bad syntax raises Error. With `recover` it gives error nodes and Module.diagnostics\n"
           "instead. With `allow_unknown` an unknown instruction, version or target is only a\n"
           "warning. Names and types are for Module.check()."),
    METHOD("from_json", from_json, METH_NAMED, "(text, *, name='<input>', allow_unknown=False)",
           "The module of a JSON document such as Module.to_json() gives."),
    {0},
};

bool py_add_input(PyObject *package)
{
    const struct class_spec spec = {
        .name = "ptxfe._core._Input",
        .doc = "_Input(file, content, /)\n--\n\nThe modules of a file, or of `content` if given.",
        .size = sizeof(struct input_object),
        .methods = {input_methods},
        .slots = {{Py_tp_new, new_input}, {Py_tp_dealloc, free_input}},
    };
    return py_add_class(package, &spec) && PyModule_AddFunctions(package, functions) == 0;
}
