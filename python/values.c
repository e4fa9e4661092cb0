/* The class Value, and the methods of Flow that ask about values. */
#include "python/flow.h"

static struct record value_use_record = {
    .name = "ptxfe.ValueUse",
    .doc = "A use of a Value. `kind` is 'read', 'phi', or 'kept' for a write that may leave it.\n\n"
           "`into` is that phi or write. For a phi, `block` is the predecessor, or None on entry.",
    .fields = {"kind", "value", "into", "block", "instruction", "name"},
};

static struct record origin_record = {
    .name = "ptxfe.Origin",
    .doc =
        "What holds of an integer or an address on every path; None where nothing is known.\n\n"
        "`base` is 'address', that of `symbol`; or 'parameter', what the caller passed at byte\n"
        "`field` of `symbol`. It points into `space`, as `source` made it. Its low `known_bits`\n"
        "are `bits`.",
    .fields = {"base", "symbol", "field", "offset", "space", "is_generic", "source", "known_bits",
               "bits", "is_constant"},
};

static const char *const value_kinds[] = {
    [PTXFE_VALUE_WRITE] = "write",
    [PTXFE_VALUE_PHI] = "phi",
    [PTXFE_VALUE_PARAMETER] = "parameter",
    [PTXFE_VALUE_UNWRITTEN] = "unwritten",
};

/* ---- Answers ---- */

static PyObject *new_value(PyObject *sibling, size_t index)
{
    return py_item(py_flow_types.value, sibling, index);
}

static PyObject *list_uses(PyObject *sibling, const ptxfe_value_use *uses, size_t count)
{
    static const char *const kinds[] = {
        [PTXFE_USE_READ] = "read", [PTXFE_USE_KEPT] = "kept", [PTXFE_USE_PHI] = "phi"};
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) {
        const ptxfe_value_use *use = &uses[i];
        py_push(&list, py_record(&value_use_record, "(sNNNNN)", kinds[use->kind],
                                 new_value(sibling, use->value), new_value(sibling, use->into),
                                 py_item(py_flow_types.block, sibling, use->block),
                                 py_node(sibling, use->instruction), py_node(sibling, use->name)));
    }
    return list;
}

static PyObject *new_origin(PyObject *sibling, const ptxfe_origin *origin)
{
    static const char *const bases[] = {
        [PTXFE_BASE_ADDRESS] = "address", [PTXFE_BASE_PARAMETER] = "parameter"};
    return py_record(&origin_record, "(zNKNzNNIKN)", bases[origin->base],
                     py_symbol(sibling, origin->symbol), (unsigned long long)origin->field,
                     origin->has_offset ? PyLong_FromLongLong(origin->offset) : py_none(),
                     ptxfe_space_name(origin->space), PyBool_FromLong(origin->is_generic),
                     py_node(sibling, origin->source), origin->known_bits,
                     (unsigned long long)origin->bits, PyBool_FromLong(origin->is_constant));
}

static PyObject *name_uniformity(ptxfe_uniformity uniformity)
{
    static const char *const names[] = {[PTXFE_VARYING] = "varying",
                                        [PTXFE_WARP_UNIFORM] = "warp",
                                        [PTXFE_BLOCK_UNIFORM] = "block"};
    return py_string(names[uniformity]);
}

typedef ptxfe_status uniformity_question(ptxfe_flow *flow, size_t index, ptxfe_uniformity *answer);

PyObject *py_get_uniformity(PyObject *item, void *question)
{
    HOLD(item);
    ptxfe_uniformity answer = PTXFE_VARYING;
    ptxfe_status status =
        ((uniformity_question *)question)(py_flow_of(item), py_index_of(item), &answer);
    return status == PTXFE_OK ? name_uniformity(answer) : py_fail_to_answer(status);
}

/* ---- Value ---- */

enum fact { KIND, SYMBOL, BLOCK, INSTRUCTION, NAME };

static PyObject *get_fact(PyObject *self, void *fact)
{
    HOLD(self);
    ptxfe_value value;
    ptxfe_status status = ptxfe_flow_value(py_flow_of(self), py_index_of(self), &value);
    if (status != PTXFE_OK)
        return py_fail_to_answer(status);
    switch (*(const enum fact *)fact) {
    case KIND:
        return py_string(value_kinds[value.kind]);
    case SYMBOL:
        return py_symbol(self, value.symbol);
    case BLOCK:
        return py_item(py_flow_types.block, self, value.block);
    case INSTRUCTION:
        return py_node(self, value.instruction);
    default:
        return py_node(self, value.name);
    }
}

typedef ptxfe_status use_question(ptxfe_flow *flow, size_t value, const ptxfe_value_use **uses,
                                  size_t *count);

static PyObject *get_uses(PyObject *self, void *question)
{
    HOLD(self);
    const ptxfe_value_use *uses = NULL;
    size_t count = 0;
    ptxfe_status status =
        ((use_question *)question)(py_flow_of(self), py_index_of(self), &uses, &count);
    return status == PTXFE_OK ? list_uses(self, uses, count) : py_fail_to_answer(status);
}

static PyObject *get_origin(PyObject *self, UNUSED void *closure)
{
    HOLD(self);
    ptxfe_origin origin;
    ptxfe_status status = ptxfe_flow_value_origin(py_flow_of(self), py_index_of(self), &origin);
    return status == PTXFE_OK ? new_origin(self, &origin) : py_fail_to_answer(status);
}

static PyObject *to_repr(PyObject *self)
{
    HOLD(self);
    ptxfe_value value;
    if (ptxfe_flow_value(py_flow_of(self), py_index_of(self), &value) != PTXFE_OK)
        return PyUnicode_FromFormat("<Value %zu, stale>", py_index_of(self));
    const char *name = value.symbol ? ptxfe_symbol_info_of(value.symbol).name : "the carry flag";
    return PyUnicode_FromFormat("<Value %zu of %s, %s in block %zu>", py_index_of(self), name,
                                value_kinds[value.kind], value.block);
}

static PyGetSetDef properties[] = {
    {"index", py_get_index, .doc = "Its place in Flow.values."},
    FACT("kind", KIND, "'write', 'phi', or what a register starts with: 'parameter', 'unwritten'."),
    FACT("symbol", SYMBOL, "Its register; None for the carry flag."),
    FACT("block", BLOCK, "The block in which it is made."),
    FACT("instruction", INSTRUCTION, "The instruction that writes it, or None."),
    FACT("name", NAME, "The register's name in that instruction, or None."),
    {"inputs", get_uses, NULL, "A phi's inputs, one for each edge; or what a write keeps.",
     ptxfe_flow_value_inputs},
    {"uses", get_uses, NULL, "By instructions in source order, then by phis.",
     ptxfe_flow_value_uses},
    {"origin", get_origin, .doc = "What it is an offset from, and which of its bits are known."},
    {"uniformity", py_get_uniformity, NULL,
     "Which threads surely agree on it: 'block', 'warp' or 'varying'.",
     ptxfe_flow_value_uniformity},
    {0},
};

/* ---- Methods of Flow ---- */

static PyObject *value_of(PyObject *self, PyObject *argument)
{
    HOLD(self);
    const ptxfe_node *operand = py_own_node(self, argument);
    if (!operand)
        return NULL;
    size_t value = 0;
    ptxfe_status status = ptxfe_flow_value_of(py_flow_of(self), operand, &value);
    return status == PTXFE_OK ? new_value(self, value) : py_fail_to_answer(status);
}

static PyObject *values_written(PyObject *self, PyObject *argument)
{
    HOLD(self);
    const ptxfe_node *instruction = py_own(self, argument, py_types.instruction);
    if (!instruction)
        return NULL;
    size_t first = 0, count = 0;
    ptxfe_status status = ptxfe_flow_values_written(py_flow_of(self), instruction, &first, &count);
    return status == PTXFE_OK ? py_item_range(py_flow_types.value, self, first, count)
                              : py_fail_to_answer(status);
}

static PyObject *values_used(PyObject *self, PyObject *argument)
{
    HOLD(self);
    const ptxfe_node *instruction = py_own(self, argument, py_types.instruction);
    if (!instruction)
        return NULL;
    const ptxfe_value_use *uses = NULL;
    size_t count = 0;
    ptxfe_status status = ptxfe_flow_values_used(py_flow_of(self), instruction, &uses, &count);
    return status == PTXFE_OK ? list_uses(self, uses, count) : py_fail_to_answer(status);
}

static PyObject *origin_of(PyObject *self, PyObject *argument)
{
    HOLD(self);
    const ptxfe_node *operand = py_own_node(self, argument);
    if (!operand)
        return NULL;
    ptxfe_origin origin;
    ptxfe_status status = ptxfe_flow_operand_origin(py_flow_of(self), operand, &origin);
    return status == PTXFE_OK ? new_origin(self, &origin) : py_fail_to_answer(status);
}

static PyObject *uniformity_of(PyObject *self, PyObject *argument)
{
    HOLD(self);
    const ptxfe_node *operand = py_own_node(self, argument);
    if (!operand)
        return NULL;
    ptxfe_uniformity answer = PTXFE_VARYING;
    ptxfe_status status = ptxfe_flow_operand_uniformity(py_flow_of(self), operand, &answer);
    return status == PTXFE_OK ? name_uniformity(answer) : py_fail_to_answer(status);
}

PyMethodDef py_value_methods_of_flow[] = {
    METHOD("value_of", value_of, METH_O, "($self, operand, /)",
           "The Value that an operand such as `a` or `[a+4]` reads, or else writes; or None."),
    METHOD("values_written", values_written, METH_O, "($self, instruction, /)",
           "The values that an instruction writes, the carry flag last."),
    METHOD("values_used", values_used, METH_O, "($self, instruction, /)",
           "What an instruction reads or keeps, in written order."),
    METHOD("origin_of", origin_of, METH_O, "($self, operand, /)",
           "The Origin of a scalar operand that is read. For `[a+4]`, that of the address."),
    METHOD("uniformity_of", uniformity_of, METH_O, "($self, operand, /)",
           "Which threads surely agree on all that an operand reads: 'block', 'warp', 'varying'."),
    {0},
};

bool py_add_values(PyObject *package)
{
    const struct class_spec spec = {
        .name = "ptxfe.Value",
        .doc = "A value in static single assignment form: each read of a register has just one.",
        .properties = properties,
        .slots = {{Py_tp_repr, to_repr}},
    };
    py_flow_types.value = py_add_item_class(package, spec);
    return py_flow_types.value && py_add_record(package, &value_use_record) &&
           py_add_record(package, &origin_record);
}
