/* What needs no module: the tables of the instruction set, types, and tokens. */
#include "python/core.h"

static struct record form_record = {
    .name = "ptxfe.Form",
    .doc = "One way to write an instruction. `slots` maps each slot to the modifiers that it may\n"
           "hold, and `operands` has the names that Instruction.operand() takes.",
    .fields = {"name", "modifier_syntax", "operand_syntax", "slots", "operands"},
};

static struct record type_record = {
    .name = "ptxfe.TypeInfo",
    .doc = "A type. 'f16x2' has the kind 'float', the format 'ieee', and 2 lanes of 16 bits.",
    .fields = {"name", "kind", "format", "bits", "lanes"},
};

static struct record token_record = {
    .name = "ptxfe.Token",
    .doc = "A token. `line` and `column` count from 1; `column` and `span` count bytes.",
    .fields = {"kind", "text", "line", "column", "span"},
};

/* ---- Instructions ---- */

ptxfe_opcode py_find_opcode(PyObject *name)
{
    const char *text = py_name(name);
    ptxfe_opcode opcode = text ? ptxfe_find_opcode(text) : PTXFE_OP_UNKNOWN;
    if (opcode || !text)
        return opcode;
    const char *nearest = ptxfe_suggest_opcode(text);
    if (nearest)
        PyErr_Format(PyExc_ValueError, "'%s' is no opcode; did you mean '%s'?", text, nearest);
    else
        PyErr_Format(PyExc_ValueError, "'%s' is no opcode, such as 'ld' with no modifiers", text);
    return PTXFE_OP_UNKNOWN;
}

static PyObject *map_slots(const ptxfe_form *form)
{
    LOCAL_OBJECT *slots = PyDict_New();
    for (size_t slot = 0; slots && ptxfe_form_slot_at(form, slot); slot++) {
        LOCAL_OBJECT *values = PyList_New(0);
        for (size_t i = 0; values && ptxfe_form_value_at(form, slot, i); i++)
            py_push(&values, py_string(ptxfe_form_value_at(form, slot, i)));
        if (!values || PyDict_SetItemString(slots, ptxfe_form_slot_at(form, slot), values) < 0)
            return NULL;
    }
    return Py_XNewRef(slots);
}

PyObject *py_form(const ptxfe_form *form)
{
    PyObject *operands = PyList_New(0);
    for (size_t i = 0; operands && ptxfe_form_operand_at(form, i); i++)
        py_push(&operands, py_string(ptxfe_form_operand_at(form, i)));
    return py_record(&form_record, "(zzzNN)", ptxfe_form_name(form),
                     ptxfe_form_modifier_syntax(form), ptxfe_form_operand_syntax(form),
                     map_slots(form), operands);
}

static PyObject *forms(UNUSED PyObject *package, PyObject *name)
{
    ptxfe_opcode opcode = py_find_opcode(name);
    PyObject *list = opcode ? PyList_New(0) : NULL;
    for (size_t i = 0; list && ptxfe_form_at(opcode, i); i++)
        py_push(&list, py_form(ptxfe_form_at(opcode, i)));
    return list;
}

static PyObject *opcodes(UNUSED PyObject *package, UNUSED PyObject *unused)
{
    LOCAL_OBJECT *dict = PyDict_New();
    for (ptxfe_opcode each = PTXFE_OP_UNKNOWN + 1; dict && each < PTXFE_OPCODE_COUNT; each++) {
        LOCAL_OBJECT *summary = py_string(ptxfe_opcode_summary(each));
        if (!summary || PyDict_SetItemString(dict, ptxfe_opcode_name(each), summary) < 0)
            return NULL;
    }
    return Py_XNewRef(dict);
}

static PyObject *list_table(const char *(*name_at)(size_t))
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && name_at(i); i++)
        py_push(&list, py_string(name_at(i)));
    return list;
}

static PyObject *targets(UNUSED PyObject *package, UNUSED PyObject *unused)
{
    return list_table(ptxfe_target_at);
}

static PyObject *special_registers(UNUSED PyObject *package, UNUSED PyObject *unused)
{
    return list_table(ptxfe_special_register_at);
}

static PyObject *explain(UNUSED PyObject *package, PyObject *args, PyObject *keywords)
{
    const char *name = NULL;
    ptxfe_check_options options = {0};
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "s|$zz:explain",
                                     KEYWORDS("name", "target", "ptx_version"), &name,
                                     &options.target, &options.ptx_version))
        return NULL;
    struct buffer text = {0};
    ptxfe_status status = ptxfe_explain_for(name, &options, py_write, &text);
    if (status != PTXFE_BAD_ARGUMENT)
        return py_take_text(&text, status == PTXFE_INVALID ? PTXFE_OK : status);
    free(text.bytes);
    return PyErr_Format(PyExc_ValueError, "there is nothing named '%s'%s", name,
                        options.target || options.ptx_version ? ", or no such target or version"
                                                              : "");
}

/* ---- Types ---- */

static PyObject *type_info(UNUSED PyObject *package, PyObject *name)
{
    static const char *const kinds[] = {
        [PTXFE_TYPE_PREDICATE] = "predicate", [PTXFE_TYPE_BITS] = "bits",
        [PTXFE_TYPE_UNSIGNED] = "unsigned",   [PTXFE_TYPE_SIGNED] = "signed",
        [PTXFE_TYPE_FLOAT] = "float",         [PTXFE_TYPE_FIXED] = "fixed",
        [PTXFE_TYPE_TEXTURE] = "texture",     [PTXFE_TYPE_SAMPLER] = "sampler",
        [PTXFE_TYPE_SURFACE] = "surface",
    };
    static const char *const formats[] = {
        [PTXFE_FLOAT_IEEE] = "ieee",   [PTXFE_FLOAT_BF16] = "bf16",   [PTXFE_FLOAT_TF32] = "tf32",
        [PTXFE_FLOAT_E4M3] = "e4m3",   [PTXFE_FLOAT_E5M2] = "e5m2",   [PTXFE_FLOAT_E3M2] = "e3m2",
        [PTXFE_FLOAT_E2M3] = "e2m3",   [PTXFE_FLOAT_E2M1] = "e2m1",   [PTXFE_FLOAT_UE8M0] = "ue8m0",
        [PTXFE_FLOAT_UE4M3] = "ue4m3", [PTXFE_FLOAT_UE5M3] = "ue5m3",
    };
    const char *text = py_name(name);
    if (!text)
        return NULL;
    ptxfe_type type = ptxfe_find_type(text);
    if (!type.name)
        return PyErr_Format(PyExc_ValueError, "there is no type '%s'", text);
    return py_record(&type_record, "(szzII)", type.name, kinds[type.kind], formats[type.format],
                     type.bits, type.lanes);
}

/* ---- Tokens ---- */

static PyObject *tokens(UNUSED PyObject *package, PyObject *text)
{
    LOCAL_OBJECT *encoded = py_encode(text);
    if (!encoded)
        return NULL;
    ptxfe_lexer *lexer = NULL;
    ptxfe_status status =
        ptxfe_lexer_new(PyBytes_AsString(encoded), (size_t)PyBytes_Size(encoded), &lexer);
    if (status != PTXFE_OK)
        return py_fail(status, "the text is longer than 2 GB");
    PyObject *list = PyList_New(0);
    for (ptxfe_token token; list && ptxfe_lexer_next(lexer, &token);)
        py_push(&list, py_record(&token_record, "(sNIIN)", ptxfe_token_kind_name(token.kind),
                                 py_decode(token.text, token.length), token.line, token.column,
                                 py_span(token.span)));
    ptxfe_lexer_free(lexer);
    return list;
}

static PyMethodDef functions[] = {
    METHOD("opcodes", opcodes, METH_NOARGS, "()", "A dict from each opcode to what it does."),
    METHOD("forms", forms, METH_O, "(opcode, /)", "The forms of an opcode such as 'ld'."),
    METHOD("targets", targets, METH_NOARGS, "()", "The architectures, such as 'sm_90a'."),
    METHOD("special_registers", special_registers, METH_NOARGS, "()", "Such as '%tid'."),
    METHOD("explain", explain, METH_NAMED, "(name, *, target=None, ptx_version=None)",
           "Describe an opcode, mnemonic, special register or directive, as `--explain` does."),
    METHOD("type_info", type_info, METH_O, "(name, /)", "What a type such as 'bf16x2' is."),
    METHOD("tokens", tokens, METH_O, "(text, /)", "The tokens of some text, with no parse."),
    {0},
};

bool py_add_isa(PyObject *package)
{
    return py_add_record(package, &form_record) && py_add_record(package, &type_record) &&
           py_add_record(package, &token_record) && PyModule_AddFunctions(package, functions) == 0;
}
