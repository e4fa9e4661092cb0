/* The class Symbol. */
#include "python/core.h"

static struct record use_record = {
    .name = "ptxfe.Use",
    .doc = "A mention of a symbol. The definitions of a register are the uses that write it.",
    .fields = {"name", "statement", "is_read", "is_written"},
};

static struct record relocation_record = {
    .name = "ptxfe.Relocation",
    .doc = "The `size` bytes at `offset` are those of an address, from its byte `first_byte` on.",
    .fields = {"offset", "size", "first_byte", "symbol", "addend", "is_generic"},
};

static const char *const kind_names[] = {
    [PTXFE_SYMBOL_REGISTER] = "register",
    [PTXFE_SYMBOL_VARIABLE] = "variable",
    [PTXFE_SYMBOL_SPECIAL] = "special",
    [PTXFE_SYMBOL_FUNCTION] = "function",
    [PTXFE_SYMBOL_LABEL] = "label",
    [PTXFE_SYMBOL_BRANCH_TARGETS] = "branch_targets",
    [PTXFE_SYMBOL_CALL_TARGETS] = "call_targets",
    [PTXFE_SYMBOL_CALL_PROTOTYPE] = "call_prototype",
    [PTXFE_SYMBOL_DEAD] = "dead",
};

PyObject *py_get_symbols(PyObject *handle, UNUSED void *closure)
{
    HOLD(handle);
    const ptxfe_module *module = py_module_of(handle);
    const ptxfe_node *function = ptxfe_function_of(py_node_of(handle));
    size_t count = 0;
    ptxfe_status status = ptxfe_symbols_of(module, function, NULL, 0, &count);
    LOCAL_MEMORY ptxfe_symbol **symbols = py_allocate(count, sizeof *symbols);
    if (!symbols)
        return NULL;
    if (status == PTXFE_OK)
        status = ptxfe_symbols_of(module, function, symbols, count, &count);
    return status == PTXFE_OK ? py_symbols(handle, (const ptxfe_symbol *const *)symbols, count)
                              : py_fail(status, NO_BODY);
}

/* ---- Facts ---- */

/* A dead symbol has only those before DECLARATION. */
enum fact {
    NAME,
    KIND,
    IS_ALIVE,
    DECLARATION,
    SPACE,
    TYPE,
    VECTOR,
    SIZE,
    ALIGN,
    IS_PARAMETER,
    RANGE
};

static PyObject *fact_of(PyObject *self, enum fact fact)
{
    HOLD(self);
    const ptxfe_symbol *symbol = py_symbol_of(self);
    ptxfe_symbol_info info = ptxfe_symbol_info_of(symbol);
    if (info.kind == PTXFE_SYMBOL_DEAD && fact >= DECLARATION)
        return py_fail(PTXFE_STALE, NULL);
    switch (fact) {
    case NAME:
        return py_string(info.name);
    case KIND:
        return py_string(kind_names[info.kind]);
    case IS_ALIVE:
        return PyBool_FromLong(info.kind != PTXFE_SYMBOL_DEAD);
    case DECLARATION:
        return py_node(self, info.declaration);
    case SPACE:
        return py_string(ptxfe_space_name(ptxfe_symbol_space(symbol)));
    case TYPE:
        return py_string(info.type);
    case VECTOR:
        return PyLong_FromUnsignedLong(info.vector);
    case SIZE:
        return PyLong_FromUnsignedLongLong(info.size);
    case ALIGN:
        return PyLong_FromUnsignedLongLong(info.align);
    case IS_PARAMETER:
        return PyBool_FromLong(info.is_parameter);
    default:
        return py_symbol(self, ptxfe_symbol_range(symbol));
    }
}

static PyObject *get_fact(PyObject *self, void *fact)
{
    return fact_of(self, *(const enum fact *)fact);
}

static PyObject *get_function(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    ptxfe_node *function = NULL;
    size_t number = 0;
    ptxfe_status status = ptxfe_symbol_place(py_symbol_of(self), &function, &number);
    return status == PTXFE_OK ? py_node(self, function) : py_fail(status, NULL);
}

static PyObject *get_uses(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    size_t count = 0;
    ptxfe_status status = ptxfe_symbol_uses(py_symbol_of(self), NULL, 0, &count);
    LOCAL_MEMORY ptxfe_use *uses = py_allocate(count, sizeof *uses);
    if (!uses)
        return NULL;
    if (status == PTXFE_OK)
        status = ptxfe_symbol_uses(py_symbol_of(self), uses, count, &count);
    if (status != PTXFE_OK)
        return py_fail(status, NULL);
    PyObject *list = PyList_New(0);
    for (const ptxfe_use *use = uses; list && use < uses + count; use++)
        py_push(&list, py_record(&use_record, "(NNNN)", py_node(self, use->name),
                                 py_node(self, use->statement), PyBool_FromLong(use->is_read),
                                 PyBool_FromLong(use->is_written)));
    return list;
}

/* ---- Initial values ---- */

static PyObject *fail_for_data(ptxfe_status status)
{
    return py_fail(status, status == PTXFE_INVALID ? "the initialiser has errors"
                                                   : "that symbol is no variable with bytes");
}

static PyObject *initial_bytes(PyObject *self, UNUSED PyObject *unused)
{
    HOLD(self);
    size_t count = 0;
    ptxfe_status status = ptxfe_initial_bytes(py_symbol_of(self), NULL, 0, &count);
    if (status != PTXFE_OK)
        return fail_for_data(status);
    LOCAL_OBJECT *bytes = count > PY_SSIZE_T_MAX
                              ? PyErr_NoMemory()
                              : PyBytes_FromStringAndSize(NULL, (Py_ssize_t)count);
    if (!bytes)
        return NULL;
    status =
        ptxfe_initial_bytes(py_symbol_of(self), (uint8_t *)PyBytes_AsString(bytes), count, &count);
    return status == PTXFE_OK ? Py_NewRef(bytes) : fail_for_data(status);
}

static PyObject *relocations(PyObject *self, UNUSED PyObject *unused)
{
    HOLD(self);
    size_t count = 0;
    ptxfe_status status = ptxfe_relocations(py_symbol_of(self), NULL, 0, &count);
    LOCAL_MEMORY ptxfe_relocation *all = py_allocate(count, sizeof *all);
    if (!all)
        return NULL;
    if (status == PTXFE_OK)
        status = ptxfe_relocations(py_symbol_of(self), all, count, &count);
    if (status != PTXFE_OK)
        return fail_for_data(status);
    PyObject *list = PyList_New(0);
    for (const ptxfe_relocation *each = all; list && each < all + count; each++)
        py_push(&list, py_record(&relocation_record, "(KIINLN)", (unsigned long long)each->offset,
                                 each->size, each->first_byte, py_symbol(self, each->symbol),
                                 (long long)each->addend, PyBool_FromLong(each->is_generic)));
    return list;
}

/* ---- Edits ---- */

static PyObject *rename_symbol(PyObject *self, PyObject *name)
{
    const char *text = py_name(name);
    if (!text)
        return NULL;
    HOLD(self);
    return py_edited(self, ptxfe_rename(py_module_of(self), py_symbol_of(self), text));
}

static PyObject *replace_uses(PyObject *self, PyObject *value)
{
    HOLD(self);
    const ptxfe_node *operand = py_operand_from(self, value);
    if (!operand)
        return NULL;
    return py_edited(self, ptxfe_replace_uses(py_module_of(self), py_symbol_of(self), operand));
}

/* ---- The class ---- */

static PyObject *to_str(PyObject *self)
{
    return fact_of(self, NAME);
}

static PyObject *to_repr(PyObject *self)
{
    HOLD(self);
    ptxfe_symbol_info info = ptxfe_symbol_info_of(py_symbol_of(self));
    return PyUnicode_FromFormat("<Symbol %s, %s%s%s>", info.name, kind_names[info.kind],
                                info.type ? " ." : "", info.type ? info.type : "");
}

static PyGetSetDef properties[] = {
    FACT("name", NAME, "Its name now."),
    FACT("kind", KIND, "Such as 'register', 'variable', 'special', 'function', 'label' or 'dead'."),
    FACT("is_alive", IS_ALIVE, "Whether its declaration is still in the tree."),
    FACT("declaration", DECLARATION, "The statement or parameter; None for a special register."),
    FACT("space", SPACE, "Its state space, such as 'reg', 'shared' or 'param::entry'; or None."),
    FACT("type", TYPE, "Such as 'f32', or None."),
    FACT("vector", VECTOR, "The length of its vector type, or else 1."),
    FACT("size", SIZE, "In bytes; 0 if it is not known."),
    FACT("align", ALIGN, "In bytes; 0 if it is not known."),
    FACT("is_parameter", IS_PARAMETER, "Whether it is a parameter."),
    FACT("range", RANGE, "For %r1, the symbol of %r<9>. None if it is in no range."),
    {"function", get_function, .doc = "The function that declares it; None at module scope."},
    {"module", py_get_module, .doc = "The module that owns it."},
    {"uses", get_uses, .doc = "Every mention of it but its declarations, in source order."},
    {0},
};

static PyMethodDef methods[] = {
    METHOD("rename", rename_symbol, METH_O, "($self, name, /)",
           "Rename it in its declarations and all its uses."),
    METHOD("replace_uses", replace_uses, METH_O, "($self, operand, /)",
           "Turn all its uses, those that write it included, into another operand."),
    METHOD("initial_bytes", initial_bytes, METH_NOARGS, "($self, /)",
           "The bytes that a variable starts with: 0 where none is given or an address goes."),
    METHOD("relocations", relocations, METH_NOARGS, "($self, /)",
           "Where addresses go in those bytes."),
    {0},
};

bool py_add_symbol(PyObject *package)
{
    const struct class_spec spec = {
        .name = "ptxfe.Symbol",
        .doc = "What a name stands for: a register, variable, label or function.\n\n"
               "str() gives its name. Once its declaration has been removed it is dead, and all\n"
               "but its name and kind raise StaleError.",
        .size = sizeof(struct handle),
        .methods = {methods},
        .properties = properties,
        .slots = {{Py_tp_dealloc, py_free_handle},
                  {Py_tp_richcompare, py_compare_handles},
                  {Py_tp_hash, py_hash_handle},
                  {Py_tp_str, to_str},
                  {Py_tp_repr, to_repr}},
    };
    py_types.symbol = py_add_class(package, &spec);
    return py_types.symbol && py_add_record(package, &use_record) &&
           py_add_record(package, &relocation_record);
}
