/* The call graph and call sites. Both are copied out whole, so neither can go stale. */
#include "python/core.h"

static struct record calls_record = {
    .name = "ptxfe.Calls",
    .doc = "A function's place in the call graph.\n\n"
           "With `calls_unknown` it may also call any function whose address is taken.",
    .fields = {"callees", "callers", "is_alias", "calls_unknown", "is_address_taken"},
};

static struct record site_record = {
    .name = "ptxfe.CallSite",
    .doc = "A call. `callee` is the Symbol of a direct one. `signature` is that function, the\n"
           ".callprototype or the first target.",
    .fields = {"call", "callee", "signature", "arguments", "results"},
};

static struct record value_record = {
    .name = "ptxfe.CallValue",
    .doc = "An argument or a result, and its declaration `formal` in the signature.",
    .fields = {"operand", "formal", "size", "align", "pieces"},
};

static struct record piece_record = {
    .name = "ptxfe.CallPiece",
    .doc = "An st.param that fills a part of an argument, or an ld.param that reads one of a\n"
           "result. `offset` is None if a register gives it.",
    .fields = {"instruction", "value", "offset", "size"},
};

/* ---- The call graph ---- */

static PyObject *list_functions(PyObject *self, const ptxfe_call_graph_entry *entries,
                                const size_t *numbers, size_t count)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        py_push(&list, py_node(self, entries[numbers[i]].function));
    return list;
}

static PyObject *copy_graph(PyObject *self, const ptxfe_call_graph *graph)
{
    size_t count = 0;
    ptxfe_status status = ptxfe_call_graph_count(graph, &count);
    LOCAL_MEMORY ptxfe_call_graph_entry *entries = py_allocate(count, sizeof *entries);
    if (!entries)
        return NULL;
    for (size_t i = 0; status == PTXFE_OK && i < count; i++)
        status = ptxfe_call_graph_at(graph, i, &entries[i]);
    LOCAL_OBJECT *dict = status == PTXFE_OK ? PyDict_New() : py_fail(status, NULL);
    for (const ptxfe_call_graph_entry *each = entries; dict && each < entries + count; each++) {
        LOCAL_OBJECT *function = py_node(self, each->function);
        LOCAL_OBJECT *calls =
            py_record(&calls_record, "(NNNNN)",
                      list_functions(self, entries, each->callees, each->callee_count),
                      list_functions(self, entries, each->callers, each->caller_count),
                      PyBool_FromLong(each->is_alias), PyBool_FromLong(each->calls_unknown),
                      PyBool_FromLong(each->is_address_taken));
        if (!function || !calls || PyDict_SetItem(dict, function, calls) < 0)
            return NULL;
    }
    return Py_XNewRef(dict);
}

static PyObject *call_graph(PyObject *self, UNUSED PyObject *unused)
{
    HOLD(self);
    ptxfe_call_graph *graph = NULL;
    ptxfe_status status = PTXFE_OK;
    WITHOUT_GIL(status = ptxfe_call_graph_new(py_module_of(self), &graph));
    PyObject *dict = status == PTXFE_OK ? copy_graph(self, graph) : py_fail(status, NULL);
    ptxfe_call_graph_free(graph);
    return dict;
}

PyMethodDef py_call_graph_methods[] = {
    METHOD("call_graph", call_graph, METH_NOARGS, "($self, /)",
           "Who calls whom now: a dict from each Function to its Calls."),
    {0},
};

/* ---- Call sites ---- */

static PyObject *list_pieces(PyObject *self, const ptxfe_call_value *value)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < value->piece_count; i++) {
        const ptxfe_call_piece *piece = &value->pieces[i];
        bool is_known = piece->offset != PTXFE_UNKNOWN_OFFSET;
        py_push(&list, py_record(&piece_record, "(NNNI)", py_node(self, piece->instruction),
                                 py_node(self, piece->value),
                                 is_known ? PyLong_FromUnsignedLongLong(piece->offset) : py_none(),
                                 piece->size));
    }
    return list;
}

static PyObject *list_values(PyObject *self, const ptxfe_call_value *values, size_t count)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) {
        const ptxfe_call_value *value = &values[i];
        py_push(&list, py_record(&value_record, "(NNKKN)", py_node(self, value->operand),
                                 py_node(self, value->formal), (unsigned long long)value->size,
                                 (unsigned long long)value->align, list_pieces(self, value)));
    }
    return list;
}

PyObject *py_call_sites(PyObject *function, UNUSED PyObject *unused)
{
    HOLD(function);
    ptxfe_call_sites *sites = NULL;
    ptxfe_status status =
        ptxfe_call_sites_new(py_module_of(function), py_node_of(function), &sites);
    if (status != PTXFE_OK)
        return py_fail(status, NO_BODY);
    PyObject *list = PyList_New(0);
    const ptxfe_call_site *site = NULL;
    for (size_t i = 0; list && (site = ptxfe_call_site_at(sites, i)); i++)
        py_push(&list,
                py_record(&site_record, "(NNNNN)", py_node(function, site->call),
                          py_symbol(function, site->callee), py_node(function, site->signature),
                          list_values(function, site->arguments, site->argument_count),
                          list_values(function, site->results, site->result_count)));
    ptxfe_call_sites_free(sites);
    return list;
}

bool py_add_calls(PyObject *package)
{
    return py_add_record(package, &calls_record) && py_add_record(package, &site_record) &&
           py_add_record(package, &value_record) && py_add_record(package, &piece_record);
}
