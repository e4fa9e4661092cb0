/* The methods of Module that make nodes and names, and that change the whole of it. */
#include "python/core.h"

/* ---- Making nodes ---- */

static PyObject *fragment(PyObject *self, PyObject *text)
{
    LOCAL_OBJECT *prepared = py_prepare_code(text);
    if (!prepared)
        return NULL;
    HOLD(self);
    const ptxfe_node *node = py_statements_from(self, prepared);
    return node ? py_node(self, node) : NULL;
}

static PyObject *new_instruction(PyObject *self, PyObject *args)
{
    if (!PyTuple_Size(args))
        return PyErr_Format(PyExc_TypeError, "new_instruction() needs a mnemonic");
    size_t count = (size_t)PyTuple_Size(args) - 1;
    const char *mnemonic = py_name(PyTuple_GetItem(args, 0));
    LOCAL_MEMORY const ptxfe_node **operands =
        mnemonic ? py_allocate(count, sizeof *operands) : NULL;
    if (!operands)
        return NULL;
    HOLD(self);
    for (size_t i = 0; i < count; i++) {
        operands[i] = py_operand_from(self, PyTuple_GetItem(args, (Py_ssize_t)i + 1));
        if (!operands[i])
            return NULL;
    }
    return py_made(self, ptxfe_new_instruction(py_module_of(self), mnemonic, operands, count));
}

static PyObject *new_operand(PyObject *self, PyObject *value)
{
    HOLD(self);
    const ptxfe_node *operand = py_operand_from(self, value);
    return operand ? py_node(self, operand) : NULL;
}

static PyObject *new_f32(PyObject *self, PyObject *args)
{
    float value = 0;
    if (!PyArg_ParseTuple(args, "f:new_f32", &value))
        return NULL;
    HOLD(self);
    return py_made(self, ptxfe_new_f32(py_module_of(self), value));
}

static PyObject *new_address(PyObject *self, PyObject *args, PyObject *keywords)
{
    const char *base = NULL;
    long long offset = 0;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "s|L:new_address", KEYWORDS("base", "offset"),
                                     &base, &offset))
        return NULL;
    HOLD(self);
    return py_made(self, ptxfe_new_address(py_module_of(self), base, offset));
}

static PyObject *fresh_name(PyObject *self, PyObject *args, PyObject *keywords)
{
    const char *stem = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|z:fresh_name", KEYWORDS("stem"), &stem))
        return NULL;
    HOLD(self);
    ptxfe_module *module = py_module_of(self);
    const char *name = stem ? ptxfe_fresh_name(module, stem) : ptxfe_fresh_label(module);
    return name ? py_string(name) : py_fail_to_make(self);
}

static ptxfe_status place_global(ptxfe_module *module, UNUSED ptxfe_node *root, ptxfe_node *added)
{
    return ptxfe_add_global(module, added);
}

static PyObject *add_global(PyObject *self, PyObject *code)
{
    return py_place(self, code, place_global);
}

/* ---- Transforms ---- */

static PyObject *run_transform(PyObject *self, ptxfe_status (*transform)(ptxfe_module *))
{
    HOLD(self);
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = transform(py_module_of(self)));
    return py_edited(self, status);
}

static PyObject *renumber(PyObject *self, UNUSED PyObject *unused)
{
    return run_transform(self, ptxfe_renumber);
}

static PyObject *strip_debug(PyObject *self, UNUSED PyObject *unused)
{
    return run_transform(self, ptxfe_strip_debug);
}

static PyObject *link_modules(PyObject *self, PyObject *args)
{
    size_t count = (size_t)PyTuple_Size(args);
    LOCAL_MEMORY const ptxfe_module **others = py_allocate(count, sizeof *others);
    LOCAL_OBJECT *all = others ? Py_BuildValue("[O]", self) : NULL;
    for (size_t i = 0; all && i < count; i++) {
        PyObject *other = PyTuple_GetItem(args, (Py_ssize_t)i);
        if (!PyObject_TypeCheck(other, py_types.module))
            return PyErr_Format(PyExc_TypeError, "expected a Module, not %S", Py_TYPE(other));
        others[i] = py_module_of(other);
        py_push(&all, Py_NewRef(other));
    }
    if (!all)
        return NULL;
    HOLD(all);
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_link(py_module_of(self), others, count));
    return py_transformed(self, status);
}

static PyObject *inline_calls(PyObject *self, PyObject *args, PyObject *keywords)
{
    PyObject *keep = NULL;
    LOCAL_OBJECT *nothing = PyTuple_New(0);
    if (!PyArg_ParseTupleAndKeywords(nothing, keywords, "|$O:inline", KEYWORDS("keep"), &keep))
        return NULL;
    if (keep && PyUnicode_Check(keep))
        return PyErr_Format(PyExc_TypeError, "`keep` takes a list of names, not one");
    LOCAL_OBJECT *kept_tuple = PySequence_Tuple(keep ? keep : nothing);
    LOCAL_MEMORY const char **kept = kept_tuple ? py_names(kept_tuple) : NULL;
    LOCAL_MEMORY const char **names = kept ? py_names(args) : NULL;
    if (!names)
        return NULL;
    ptxfe_inline_options options = {names, (size_t)PyTuple_Size(args), kept,
                                    (size_t)PyTuple_Size(kept_tuple)};
    HOLD(self);
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_inline(py_module_of(self), &options));
    return py_transformed(self, status);
}

static PyObject *keep_functions(PyObject *self, PyObject *args)
{
    size_t count = (size_t)PyTuple_Size(args);
    LOCAL_MEMORY const char **names = py_names(args);
    if (!names)
        return NULL;
    HOLD(self);
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_keep_functions(py_module_of(self), names, count));
    return py_transformed(self, status);
}

static PyObject *add_source_comments(PyObject *self, PyObject *args, PyObject *keywords)
{
    PyObject *directory = Py_None;
    LOCAL_OBJECT *encoded = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|O:add_source_comments",
                                     KEYWORDS("directory"), &directory) ||
        (directory != Py_None && !PyUnicode_FSConverter(directory, &encoded)))
        return NULL;
    const char *path = encoded ? PyBytes_AsString(encoded) : NULL;
    HOLD(self);
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_add_source_comments(py_module_of(self), path));
    return py_edited(self, status);
}

PyMethodDef py_module_edit_methods[] = {
    METHOD("fragment", fragment, METH_O, "($self, text, /)",
           "Parse statements, to insert later. Several come inside a node of kind 'module'."),
    METHOD("new_instruction", new_instruction, METH_VARARGS, "($self, mnemonic, /, *operands)",
           "An instruction to insert later: new_instruction('add.s32', d, '%r1', 4)."),
    METHOD("new_operand", new_operand, METH_O, "($self, value, /)",
           "An operand from its text, an int, a Symbol, or a float, which is written as an f64."),
    METHOD("new_f32", new_f32, METH_VARARGS, "($self, value, /)",
           "The nearest f32 as an operand: 0f3FC00000."),
    METHOD("new_address", new_address, METH_NAMED, "($self, /, base, offset=0)",
           "The operand [base+offset]."),
    METHOD("fresh_name", fresh_name, METH_NAMED, "($self, /, stem=None)",
           "A name that nothing in the module has, for a label or anything else."),
    METHOD("add_global", add_global, METH_O, "($self, code, /)",
           "Insert code right after the header, where every function can see it.\n\n"
           "`code` and the result are as for Node.insert_before()."),
    METHOD("link", link_modules, METH_VARARGS, "($self, /, *others)",
           "Add copies of other modules, with .extern, .weak and .common resolved."),
    METHOD("inline", inline_calls, METH_NAMED, "($self, /, *names, keep=())",
           "Inline the direct calls of these functions, or of all that can be inlined.\n\n"
           "A private function with no use left is removed, unless `keep` names it."),
    METHOD("renumber", renumber, METH_NOARGS, "($self, /)",
           "Number each function's registers and labels in order of first use."),
    METHOD("keep_functions", keep_functions, METH_VARARGS, "($self, /, *names)",
           "Cut the module down to these functions and what they need."),
    METHOD("strip_debug", strip_debug, METH_NOARGS, "($self, /)",
           "Remove .loc, .file, sections and the target option `debug`."),
    METHOD("add_source_comments", add_source_comments, METH_NAMED, "($self, /, directory=None)",
           "Put each source line that a .loc names above its code, as a comment.\n\n"
           "It reads the files that .file names: a relative path as it is, then from `directory`."),
    {0},
};
