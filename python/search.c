/* Finding nodes and names below a Node or in a Module.
 *
 * A search lists its nodes at once, in C, and its iterator hands out those that are still there.
 * So the loop over it may make any edit. */
#include "python/core.h"

#include <stdlib.h>
#include <string.h>

/* ---- The iterator ---- */

struct iterator {
    struct handle handle; /* its target is the node that was searched */
    struct buffer found;  /* an array of nodes */
    size_t taken;         /* bytes of that */
};

static PyTypeObject *iterator_class;

static void free_iterator(PyObject *self)
{
    free(((struct iterator *)self)->found.bytes);
    py_free_handle(self);
}

static bool is_within(const ptxfe_node *node, const ptxfe_node *ancestor)
{
    while (node && node != ancestor)
        node = ptxfe_parent(node);
    return node;
}

static PyObject *next_node(PyObject *self)
{
    HOLD(self);
    struct iterator *iterator = (struct iterator *)self;
    while (iterator->taken < iterator->found.length) {
        const ptxfe_node *node = NULL;
        memcpy(&node, iterator->found.bytes + iterator->taken, sizeof node);
        iterator->taken += sizeof node;
        if (is_within(node, py_node_of(self)))
            return py_node(self, node);
    }
    return NULL;
}

/* ---- Searches ---- */

struct search {
    struct buffer found;
    uint64_t kinds; /* a bit for each */
    bool opcodes[PTXFE_OPCODE_COUNT];
    ptxfe_modifier_change *modifiers;
    size_t modifier_count;
};

static ptxfe_step keep(struct search *search, const ptxfe_node *node)
{
    return py_write(&search->found, (const char *)&node, sizeof node) ? PTXFE_CONTINUE : PTXFE_STOP;
}

static PyObject *run_search(PyObject *self, struct search *search, const ptxfe_visitor *visitor)
{
    HOLD(self);
    const ptxfe_node *scope = py_node_of(self);
    bool is_whole = false;
    if (ptxfe_kind_of(scope) == PTXFE_NODE_MODULE)
        WITHOUT_GIL(is_whole = ptxfe_walk(scope, visitor, search));
    else
        is_whole = ptxfe_walk(scope, visitor, search);
    PyObject *iterator = is_whole ? py_new_handle(iterator_class, self, scope) : PyErr_NoMemory();
    if (iterator)
        ((struct iterator *)iterator)->found = search->found;
    else
        free(search->found.bytes);
    return iterator;
}

static ptxfe_step keep_if_of_kind(ptxfe_node *node, void *context)
{
    struct search *search = context;
    return search->kinds >> ptxfe_kind_of(node) & 1 ? keep(search, node) : PTXFE_CONTINUE;
}

/* PTXFE_NODE_NONE if it has raised. */
static ptxfe_kind find_kind(PyObject *name)
{
    const char *text = py_name(name);
    if (!text)
        return PTXFE_NODE_NONE;
    for (ptxfe_kind kind = PTXFE_NODE_NONE + 1; ptxfe_kind_name(kind); kind++)
        if (strcmp(ptxfe_kind_name(kind), text) == 0)
            return kind;
    PyErr_Format(PyExc_ValueError, "there is no kind of node '%s'", text);
    return PTXFE_NODE_NONE;
}

static PyObject *walk(PyObject *self, PyObject *args)
{
    struct search search = {.kinds = PyTuple_Size(args) ? 0 : UINT64_MAX};
    for (Py_ssize_t i = 0; i < PyTuple_Size(args); i++) {
        ptxfe_kind kind = find_kind(PyTuple_GetItem(args, i));
        if (!kind)
            return NULL;
        search.kinds |= (uint64_t)1 << kind;
    }
    return run_search(self, &search, &(ptxfe_visitor){.enter = keep_if_of_kind});
}

static ptxfe_step keep_if_it_matches(ptxfe_node *instruction, void *context)
{
    struct search *search = context;
    if (!search->opcodes[ptxfe_opcode_of(instruction)])
        return PTXFE_CONTINUE;
    for (size_t i = 0; i < search->modifier_count; i++) {
        const char *wanted = search->modifiers[i].value;
        const char *written = ptxfe_modifier(instruction, search->modifiers[i].slot);
        if (wanted && written ? strcmp(wanted, written) != 0 : wanted != written)
            return PTXFE_CONTINUE;
    }
    return keep(search, instruction);
}

static bool form_has_slot(const ptxfe_form *form, const char *slot)
{
    for (size_t i = 0; ptxfe_form_slot_at(form, i); i++)
        if (strcmp(ptxfe_form_slot_at(form, i), slot) == 0)
            return true;
    return false;
}

static bool some_opcode_has_slot(const bool *opcodes, const char *slot)
{
    for (ptxfe_opcode opcode = PTXFE_OP_UNKNOWN + 1; opcode < PTXFE_OPCODE_COUNT; opcode++)
        for (size_t i = 0; opcodes[opcode] && ptxfe_form_at(opcode, i); i++)
            if (form_has_slot(ptxfe_form_at(opcode, i), slot))
                return true;
    return false;
}

/* A misspelt opcode or slot would otherwise just find nothing. */
static PyObject *instructions(PyObject *self, PyObject *args, PyObject *keywords)
{
    struct search search = {0};
    memset(search.opcodes, !PyTuple_Size(args), sizeof search.opcodes);
    for (Py_ssize_t i = 0; i < PyTuple_Size(args); i++) {
        ptxfe_opcode opcode = py_find_opcode(PyTuple_GetItem(args, i));
        if (!opcode)
            return NULL;
        search.opcodes[opcode] = true;
    }
    LOCAL_OBJECT *own_keywords = keywords ? PyDict_Copy(keywords) : PyDict_New();
    LOCAL_MEMORY ptxfe_modifier_change *modifiers =
        own_keywords ? py_modifiers_from(own_keywords, &search.modifier_count) : NULL;
    if (!modifiers)
        return NULL;
    search.modifiers = modifiers;
    for (size_t i = 0; i < search.modifier_count; i++)
        if (!some_opcode_has_slot(search.opcodes, modifiers[i].slot))
            return PyErr_Format(PyExc_ValueError, "none of these instructions has a slot '%s'",
                                modifiers[i].slot);
    return run_search(self, &search, &(ptxfe_visitor){.instruction = keep_if_it_matches});
}

static PyObject *lookup(PyObject *self, PyObject *name)
{
    const char *text = py_name(name);
    if (!text)
        return NULL;
    HOLD(self);
    ptxfe_symbol *symbol = NULL;
    ptxfe_status status = ptxfe_lookup(py_module_of(self), py_node_of(self), text, &symbol);
    if (status == PTXFE_INVALID)
        return py_none();
    return status == PTXFE_OK ? py_symbol(self, symbol) : py_fail(status, NOT_IN_THE_TREE);
}

PyMethodDef py_search_methods[] = {
    METHOD("instructions", instructions, METH_NAMED, "($self, /, *opcodes, **modifiers)",
           "Iterate over the instructions in it, in source order.\n\n"
           "instructions('ld', 'st', space='global') takes only those opcodes, and only with\n"
           "that modifier in that slot; None stands for an empty slot. The loop may make any\n"
           "edit: it meets nothing that it has added or removed."),
    METHOD("walk", walk, METH_VARARGS, "($self, /, *kinds)",
           "Iterate over it and every node below it, or only over those of some kinds.\n\n"
           "The loop may make any edit, as with instructions()."),
    METHOD("lookup", lookup, METH_O, "($self, name, /)",
           "What a name would mean here, or at the end of a module, function or block; or None."),
    {0},
};

bool py_add_search(PyObject *package)
{
    const struct class_spec spec = {
        .name = "ptxfe._core._NodeIterator",
        .doc = "The nodes that a search found.",
        .size = sizeof(struct iterator),
        .slots = {{Py_tp_dealloc, free_iterator},
                  {Py_tp_iter, PyObject_SelfIter},
                  {Py_tp_iternext, next_node}},
    };
    iterator_class = py_add_class(package, &spec);
    return iterator_class;
}
