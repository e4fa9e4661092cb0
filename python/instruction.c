/* The class Instruction. */
#include "python/core.h"

static struct record operand_info_record = {
    .name = "ptxfe.OperandInfo",
    .doc = "What an instruction's form says of an operand. An address is read, even by a store.",
    .fields = {"name", "is_read", "is_written", "type", "length"},
};

static struct record access_record = {
    .name = "ptxfe.Access",
    .doc =
        "An access to memory, at base + index_register * scale + offset.\n\n"
        "`extent` says what `bytes` means: 'exact', 'at_most', 'strided' or 'unknown'. `size`\n"
        "is the operand that gives the size, if one does. `threads` share one address, and only\n"
        "a warp's first `lanes` threads give one.",
    .fields = {"operand", "space", "reads", "writes", "bytes", "extent", "align", "base",
               "index_register", "scale", "offset", "addressing", "size", "threads", "lanes"},
};

/* ---- The mnemonic ---- */

static const char *opcode_name(const ptxfe_node *instruction)
{
    return ptxfe_opcode_of(instruction) ? ptxfe_opcode_name(ptxfe_opcode_of(instruction)) : NULL;
}

static PyObject *get_form(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    const ptxfe_form *form = ptxfe_form_of(py_node_of(self));
    return form ? py_form(form) : py_none();
}

static int set_mnemonic(PyObject *self, PyObject *value, UNUSED void *closure)
{
    const char *mnemonic = py_name(value ? value : Py_None);
    if (!mnemonic)
        return -1;
    HOLD(self);
    return py_assigned(self, ptxfe_set_mnemonic(py_module_of(self), py_node_of(self), mnemonic));
}

static PyObject *map_modifiers(const ptxfe_node *instruction)
{
    LOCAL_OBJECT *dict = PyDict_New();
    for (size_t i = 0; dict && i < ptxfe_modifier_count(instruction); i++) {
        const char *slot = NULL;
        LOCAL_OBJECT *value = py_string(ptxfe_modifier_at(instruction, i, &slot));
        if (!value || (slot && PyDict_SetItemString(dict, slot, value) < 0))
            return NULL;
    }
    return dict ? PyDictProxy_New(dict) : NULL;
}

/* A module has few mnemonics and many instructions, which share their mappings. */
static PyObject *get_modifiers(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    const ptxfe_node *instruction = py_node_of(self);
    const char *mnemonic = ptxfe_mnemonic(instruction);
    const ptxfe_form *form = ptxfe_form_of(instruction);
    struct cached_modifiers *cached =
        &py_owner(self)->modifier_cache[(uintptr_t)mnemonic / 8 % MODIFIER_CACHE_SIZE];
    if (!cached->mapping || cached->mnemonic != mnemonic || cached->form != form) {
        Py_XDECREF(cached->mapping);
        *cached = (struct cached_modifiers){mnemonic, form, map_modifiers(instruction)};
    }
    return Py_XNewRef(cached->mapping);
}

static PyObject *set_modifiers(PyObject *self, PyObject *args, PyObject *keywords)
{
    if (!PyArg_ParseTuple(args, ":set_modifiers"))
        return NULL;
    size_t count = 0;
    LOCAL_OBJECT *own_keywords = keywords ? PyDict_Copy(keywords) : PyDict_New();
    LOCAL_MEMORY ptxfe_modifier_change *changes =
        own_keywords ? py_modifiers_from(own_keywords, &count) : NULL;
    if (!changes)
        return NULL;
    HOLD(self);
    return py_edited(self,
                     ptxfe_set_modifiers(py_module_of(self), py_node_of(self), changes, count));
}

/* ---- Operands ---- */

static int set_guard(PyObject *self, PyObject *value, UNUSED void *closure)
{
    HOLD(self);
    bool drops = !value || value == Py_None;
    const ptxfe_node *predicate = drops ? NULL : py_operand_from(self, value);
    if (!drops && !predicate)
        return -1;
    return py_assigned(self, ptxfe_set_guard(py_module_of(self), py_node_of(self), predicate));
}

static PyObject *get_operands(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    size_t count = ptxfe_operand_count(py_node_of(self));
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++) {
        PyObject *operand = py_node(self, ptxfe_operand_at(py_node_of(self), i));
        if (!operand || PyTuple_SetItem(tuple, (Py_ssize_t)i, operand) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

static PyObject *operand(PyObject *self, PyObject *name)
{
    const char *text = py_name(name);
    if (!text)
        return NULL;
    HOLD(self);
    const ptxfe_node *found = ptxfe_operand(py_node_of(self), text);
    if (found)
        return py_node(self, found);
    PyErr_SetObject(PyExc_KeyError, name);
    return NULL;
}

static PyObject *set_operand(PyObject *self, PyObject *args)
{
    PyObject *key = NULL, *value = NULL;
    if (!PyArg_ParseTuple(args, "OO:set_operand", &key, &value))
        return NULL;
    const char *name = PyUnicode_Check(key) ? py_name(key) : NULL;
    Py_ssize_t index = PyUnicode_Check(key) ? 0 : PyNumber_AsSsize_t(key, PyExc_IndexError);
    if (PyErr_Occurred())
        return NULL;
    HOLD(self);
    ptxfe_module *module = py_module_of(self);
    ptxfe_node *instruction = py_node_of(self);
    const ptxfe_node *replacement = py_operand_from(self, value);
    if (!replacement)
        return NULL;
    if (name)
        return py_edited(self, ptxfe_set_named_operand(module, instruction, name, replacement));
    Py_ssize_t count = (Py_ssize_t)ptxfe_operand_count(instruction);
    if (index < -count || index >= count)
        return PyErr_Format(PyExc_IndexError, "the instruction has %zd operands", count);
    size_t position = (size_t)(index < 0 ? index + count : index);
    return py_edited(self, ptxfe_set_operand(module, instruction, position, replacement));
}

/* NULL if it has raised. */
static const ptxfe_node *own_part(PyObject *self, PyObject *argument)
{
    const ptxfe_node *part = py_own_node(self, argument);
    if (part && (argument == self || ptxfe_statement_of(part) != py_node_of(self)))
        return (void *)py_fail(PTXFE_BAD_ARGUMENT, "that node is no part of this instruction");
    return part;
}

static PyObject *operand_info(PyObject *self, PyObject *argument)
{
    HOLD(self);
    const ptxfe_node *part = own_part(self, argument);
    if (!part)
        return NULL;
    /* This call binds names, which the other may need. */
    const char *type = ptxfe_operand_type(py_node_of(self), part).name;
    ptxfe_operand_info info;
    if (!ptxfe_operand_info_of(py_node_of(self), part, &info))
        return py_none();
    return py_record(&operand_info_record, "(zNNzI)", info.name, PyBool_FromLong(info.is_read),
                     PyBool_FromLong(info.is_written), type, info.length);
}

static PyObject *immediate(PyObject *self, PyObject *argument)
{
    HOLD(self);
    const ptxfe_node *part = own_part(self, argument);
    if (!part)
        return NULL;
    uint64_t bits = 0;
    return ptxfe_immediate_of(py_node_of(self), part, &bits) ? PyLong_FromUnsignedLongLong(bits)
                                                             : py_none();
}

/* ---- What it does ---- */

static PyObject *new_access(PyObject *self, const ptxfe_memory_access *access)
{
    static const char *const addressings[] = {
        [PTXFE_BY_ADDRESS] = "address",       [PTXFE_BY_HANDLE] = "handle",
        [PTXFE_BY_TENSOR_MAP] = "tensor_map", [PTXFE_BY_DESCRIPTOR] = "descriptor",
        [PTXFE_BY_ENDPOINT] = "endpoint",
    };
    static const char *const extents[] = {
        [PTXFE_EXTENT_UNKNOWN] = "unknown",
        [PTXFE_EXTENT_EXACT] = "exact",
        [PTXFE_EXTENT_AT_MOST] = "at_most",
        [PTXFE_EXTENT_STRIDED] = "strided",
    };
    return py_record(&access_record, "(NzNNKsINNILsNII)", py_node(self, access->operand),
                     ptxfe_space_name(access->space), PyBool_FromLong(access->reads),
                     PyBool_FromLong(access->writes), (unsigned long long)access->bytes,
                     extents[access->extent], access->align, py_node(self, access->base),
                     py_node(self, access->index), access->scale, (long long)access->offset,
                     addressings[access->addressing], py_node(self, access->size), access->threads,
                     access->lanes);
}

static PyObject *get_accesses(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES];
    size_t count = 0;
    ptxfe_status status = ptxfe_accesses_of(py_node_of(self), accesses, &count);
    if (status != PTXFE_OK)
        return py_fail(status, NULL);
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        py_push(&list, new_access(self, &accesses[i]));
    return list;
}

static const struct {
    ptxfe_effect bit;
    const char *name;
} effect_names[] = {
    {PTXFE_EFFECT_READS_MEMORY, "reads_memory"},
    {PTXFE_EFFECT_WRITES_MEMORY, "writes_memory"},
    {PTXFE_EFFECT_READS_CARRY, "reads_carry"},
    {PTXFE_EFFECT_WRITES_CARRY, "writes_carry"},
    {PTXFE_EFFECT_BRANCHES, "branches"},
    {PTXFE_EFFECT_CALLS, "calls"},
    {PTXFE_EFFECT_RETURNS, "returns"},
    {PTXFE_EFFECT_EXITS, "exits"},
    {PTXFE_EFFECT_TRAPS, "traps"},
    {PTXFE_EFFECT_SYNCHRONIZES, "synchronizes"},
    {PTXFE_EFFECT_ASYNCHRONOUS, "asynchronous"},
    {PTXFE_EFFECT_VOLATILE, "volatile"},
    {PTXFE_EFFECT_CHANGES_STATE, "changes_state"},
};
_Static_assert(PTXFE_EFFECT_ALL + 1 == 1 << LENGTH(effect_names), "each effect needs a name");

static PyObject *get_effects(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    unsigned effects = 0;
    ptxfe_status status = ptxfe_effects(py_module_of(self), py_node_of(self), &effects);
    if (status != PTXFE_OK)
        return py_fail(status, NOT_IN_THE_TREE);
    LOCAL_OBJECT *names = PyList_New(0);
    for (size_t i = 0; names && i < LENGTH(effect_names); i++)
        if (effects & effect_names[i].bit)
            py_push(&names, py_string(effect_names[i].name));
    return names ? PyFrozenSet_New(names) : NULL;
}

static PyObject *get_is_removable(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    unsigned effects = 0;
    ptxfe_status status = ptxfe_effects(py_module_of(self), py_node_of(self), &effects);
    return status == PTXFE_OK ? PyBool_FromLong(ptxfe_is_removable(effects))
                              : py_fail(status, NOT_IN_THE_TREE);
}

/* ---- Transforms ---- */

static PyObject *inline_call(PyObject *self, UNUSED PyObject *unused)
{
    HOLD(self);
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_inline_call(py_module_of(self), py_node_of(self)));
    return py_transformed(self, status);
}

static PyObject *split_block(PyObject *self, UNUSED PyObject *unused)
{
    HOLD(self);
    ptxfe_node *label = NULL;
    ptxfe_status status = ptxfe_split_block(py_module_of(self), py_node_of(self), &label);
    return status == PTXFE_OK ? py_node(self, label) : py_edited(self, status);
}

static PyGetSetDef properties[] = {
    {"opcode", py_get_node_text, NULL, "Such as 'ld'; None if it is unknown.", opcode_name},
    {"mnemonic", py_get_node_text, set_mnemonic,
     "The opcode with its modifiers: 'ld.global.u32'. It can be assigned.", ptxfe_mnemonic},
    {"form", get_form, .doc = "The Form that it matches; None if it is unknown."},
    {"modifiers", get_modifiers,
     .doc = "A read-only mapping from slot to modifier: {'space': 'global', 'type': 'u32'}."},
    {"guard", py_get_related_node, set_guard,
     "The predicate `p` or `!p`, or None. It can be assigned.", ptxfe_guard},
    {"operands", get_operands, .doc = "The operands, as commas separate them."},
    {"accesses", get_accesses, .doc = "Its accesses to memory; a copy's destination comes first."},
    {"effects", get_effects, .doc = "What it may do besides using registers, as a set of names."},
    {"is_removable", get_is_removable, .doc = "Whether it may go if nothing reads its results."},
    {0},
};

static PyMethodDef methods[] = {
    METHOD("operand", operand, METH_O, "($self, name, /)",
           "The operand that the form calls 'd', 'a' and so on. KeyError if there is none."),
    METHOD("set_operand", set_operand, METH_VARARGS, "($self, key, operand, /)",
           "Change the operand with this index or name to a str, int, float, Node or Symbol."),
    METHOD("set_modifiers", set_modifiers, METH_NAMED, "($self, /, **modifiers)",
           "Write, change or drop modifiers by slot: set_modifiers(sem='relaxed', scope='gpu').\n\n"
           "None drops one."),
    METHOD("operand_info", operand_info, METH_O, "($self, operand, /)",
           "What the form says of one of its operands, or None."),
    METHOD("immediate", immediate, METH_O, "($self, operand, /)",
           "The bits of a constant operand, as the instruction's type reads them; or None."),
    METHOD("inline", inline_call, METH_NOARGS, "($self, /)", "Inline this call."),
    METHOD("split_block", split_block, METH_NOARGS, "($self, /)",
           "Make it the first of a basic block, and return that block's new label."),
    {0},
};

bool py_add_instruction(PyObject *package)
{
    const struct class_spec spec = {
        .name = "ptxfe.Instruction",
        .doc = "An instruction. A change after which it would match no form raises Error.",
        .base = py_types.node,
        .methods = {methods},
        .properties = properties,
    };
    py_types.instruction = py_add_class(package, &spec);
    return py_types.instruction && py_add_record(package, &operand_info_record) &&
           py_add_record(package, &access_record);
}
