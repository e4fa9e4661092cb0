/* The edits that any Node has, and those that a Module shares with it. */
#include "python/core.h"

PyObject *py_place(PyObject *anchor, PyObject *code, py_placer *place)
{
    LOCAL_OBJECT *prepared = py_prepare_code(code);
    if (!prepared)
        return NULL;
    HOLD(anchor);
    ptxfe_node *added = py_statements_from(anchor, prepared);
    LOCAL_OBJECT *statements = added ? py_list_code(anchor, added) : NULL;
    if (!statements)
        return NULL;
    ptxfe_status status = place(py_module_of(anchor), py_node_of(anchor), added);
    return status == PTXFE_OK ? Py_NewRef(statements) : py_edited(anchor, status);
}

static PyObject *insert_before(PyObject *self, PyObject *code)
{
    return py_place(self, code, ptxfe_insert_before);
}

static PyObject *insert_after(PyObject *self, PyObject *code)
{
    return py_place(self, code, ptxfe_insert_after);
}

static PyObject *replace(PyObject *self, PyObject *code)
{
    return py_place(self, code, ptxfe_replace);
}

static PyObject *prepend(PyObject *self, PyObject *code)
{
    return py_place(self, code, ptxfe_prepend);
}

static PyObject *append(PyObject *self, PyObject *code)
{
    return py_place(self, code, ptxfe_append);
}

static PyObject *remove_node(PyObject *self, UNUSED PyObject *unused)
{
    HOLD(self);
    ptxfe_node *node = py_node_of(self);
    bool is_parameter = ptxfe_field_of(node) == PTXFE_FIELD_DECLARATIONS;
    return py_edited(self, is_parameter ? ptxfe_remove_parameter(py_module_of(self), node)
                                        : ptxfe_remove(py_module_of(self), node));
}

static PyObject *move(PyObject *self, PyObject *anchor, py_placer *place)
{
    HOLD(self);
    ptxfe_node *node = py_own_node(self, anchor);
    return node ? py_edited(self, place(py_module_of(self), node, py_node_of(self))) : NULL;
}

static PyObject *move_before(PyObject *self, PyObject *statement)
{
    return move(self, statement, ptxfe_move_before);
}

static PyObject *move_after(PyObject *self, PyObject *statement)
{
    return move(self, statement, ptxfe_move_after);
}

static PyObject *move_to_end(PyObject *self, PyObject *container)
{
    return move(self, container, ptxfe_move_to_end);
}

static PyObject *replace_operand(PyObject *self, PyObject *value)
{
    HOLD(self);
    const ptxfe_node *operand = py_operand_from(self, value);
    if (!operand)
        return NULL;
    return py_edited(self, ptxfe_replace_operand(py_module_of(self), py_node_of(self), operand));
}

static PyObject *set_targets(PyObject *self, PyObject *names)
{
    const char *text = py_name(names);
    if (!text)
        return NULL;
    HOLD(self);
    return py_edited(self, ptxfe_set_targets(py_module_of(self), py_node_of(self), text));
}

static PyObject *address_to_register(PyObject *self, PyObject *args, PyObject *keywords)
{
    const char *space = NULL, *name = NULL;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|z:address_to_register", KEYWORDS("space"),
                                     &space))
        return NULL;
    HOLD(self);
    ptxfe_status status =
        ptxfe_address_to_register(py_module_of(self), py_node_of(self), space, &name);
    return status == PTXFE_OK ? py_string(name) : py_edited(self, status);
}

PyMethodDef py_container_methods[] = {
    METHOD("prepend", prepend, METH_O, "($self, code, /)",
           "Insert code at the start, but below any declarations there that it needs.\n\n"
           "`code` and the result are as for Node.insert_before()."),
    METHOD("append", append, METH_O, "($self, code, /)",
           "Insert code at the end. `code` and the result are as for Node.insert_before()."),
    {0},
};

PyMethodDef py_node_edit_methods[] = {
    METHOD("insert_before", insert_before, METH_O, "($self, code, /)",
           "Insert code before this statement, and return the list of its statements.\n\n"
           "`code` is PTX text of any length, or a statement that is new or has been removed."),
    METHOD("insert_after", insert_after, METH_O, "($self, code, /)",
           "Insert code after this statement, as insert_before() does."),
    METHOD("replace", replace, METH_O, "($self, code, /)",
           "Put code in the place of this statement, as insert_before() does."),
    METHOD("remove", remove_node, METH_NOARGS, "($self, /)",
           "Take this statement or parameter out. A statement may be inserted again."),
    METHOD("move_before", move_before, METH_O, "($self, statement, /)",
           "Move this statement before another. Its names must mean the same there."),
    METHOD("move_after", move_after, METH_O, "($self, statement, /)",
           "Move this statement after another."),
    METHOD("move_to_end", move_to_end, METH_O, "($self, container, /)",
           "Move this statement to the end of a function, block or section, or of the root."),
    METHOD("replace_operand", replace_operand, METH_O, "($self, operand, /)",
           "Turn this operand, or part of one such as `a` in `[a+4]`, into another."),
    METHOD("set_targets", set_targets, METH_O, "($self, names, /)",
           "Set all the targets of a .branchtargets or .calltargets list: 'a, b, c'."),
    METHOD("address_to_register", address_to_register, METH_NAMED, "($self, /, space=None)",
           "Insert code that puts this address operand in a new register, and return its name.\n\n"
           "Given the state space of the access, it is a generic address."),
    {0},
};
