/* What the files of the extension `ptxfe._core` share. Their names start with py_, since the
 * library's own are linked beside them. */
#ifndef PYTHON_CORE_H
#define PYTHON_CORE_H

/* Use no format with a # in it: built with the headers of 3.13, those fail on earlier versions. */
#define Py_LIMITED_API 0x030A0000
#include <Python.h>

#include <ptxfe/ptxfe.h>

#define CLEANUP(function) __attribute__((cleanup(function)))
#define UNUSED __attribute__((unused))
#define LENGTH(array) (sizeof(array) / sizeof *(array))

/* ---- Objects ---- */

/* The start of every object that points into a module. It keeps that module alive. */
struct handle {
    PyObject base;
    struct module_object *owner;
    void *target; /* a node, a symbol or a Flow */
};

enum { MODIFIER_CACHE_SIZE = 256 };

/* A Module is its own owner, and its target is the root, so many methods of Node serve it too. */
struct module_object {
    struct handle handle;
    ptxfe_module *module;

    /* See hold.c. */
    bool is_busy;
    size_t waiter_count;
    PyThread_type_lock lock;

    /* The settings that a pickle must carry, since the text does not. Both are tuples. */
    bool allows_unknown;
    PyObject *architectures, *warning_choices;

    struct cached_modifiers {
        const char *mnemonic;
        const ptxfe_form *form;
        PyObject *mapping;
    } modifier_cache[MODIFIER_CACHE_SIZE];
};

extern struct py_types {
    PyTypeObject *module, *node, *instruction, *signature, *function, *declaration, *symbol;
} py_types;

static inline struct module_object *py_owner(PyObject *handle)
{
    return ((struct handle *)handle)->owner;
}

static inline ptxfe_module *py_module_of(PyObject *handle)
{
    return py_owner(handle)->module;
}

static inline ptxfe_node *py_node_of(PyObject *handle)
{
    return ((struct handle *)handle)->target;
}

static inline ptxfe_symbol *py_symbol_of(PyObject *handle)
{
    return ((struct handle *)handle)->target;
}

/* Not Py_RETURN_NONE: with the headers of 3.12 that takes no reference, which 3.10 needs. */
static inline PyObject *py_none(void)
{
    return Py_NewRef(Py_None);
}

/* handle.c. `sibling` is any handle of the same module. A NULL node or symbol gives None. */

PyObject *py_new_handle(PyTypeObject *type, PyObject *sibling, const void *target);
PyObject *py_node(PyObject *sibling, const ptxfe_node *node);
PyObject *py_symbol(PyObject *sibling, const ptxfe_symbol *symbol);
PyObject *py_nodes(PyObject *sibling, ptxfe_node *const *nodes, size_t count);
PyObject *py_symbols(PyObject *sibling, const ptxfe_symbol *const *symbols, size_t count);

/* What an argument points to. They raise unless it has this type and is the same module's. */
void *py_own(PyObject *sibling, PyObject *argument, PyTypeObject *type);
ptxfe_node *py_own_node(PyObject *sibling, PyObject *argument);

/* Slots. Two handles are equal if they have the same target. */
void py_free_object(PyObject *self);
void py_free_handle(PyObject *self);
PyObject *py_compare_handles(PyObject *self, PyObject *other, int operation);
Py_hash_t py_hash_handle(PyObject *self);
PyObject *py_get_module(PyObject *self, void *closure);

/* ---- hold.c: sole use of a module ---- */

struct hold {
    PyObject *subject;
    bool collects_garbage;
    PyThreadState *thread;
};

struct hold py_hold(PyObject *subject);
void py_end_hold(struct hold *hold);
void py_release_gil(struct hold *hold);
void py_take_gil(struct hold *hold);

/* To the end of the block, nothing else touches the module of `subject`, which is a handle or a
 * list of them. The block must run no Python code before its last call of the library: so convert
 * arguments first, since __index__, __iter__ and the like may do anything. */
#define HOLD(subject) CLEANUP(py_end_hold) UNUSED struct hold hold = py_hold(subject)

/* Within a HOLD, lets other threads run during a long call, which must not use Python's API. */
#define WITHOUT_GIL(call) (py_release_gil(&hold), (call), py_take_gil(&hold))

/* ---- convert.c ---- */

/* Variables that are given back at the end of their block. */
void py_drop_object(PyObject **object);
void py_drop_memory(void *address_of_pointer);
#define LOCAL_OBJECT CLEANUP(py_drop_object) PyObject
#define LOCAL_MEMORY CLEANUP(py_drop_memory)

/* Zeroed memory for LOCAL_MEMORY, or else it raises. */
void *py_allocate(size_t count, size_t size);

/* Bytes that are no UTF-8 become lone surrogates, and back. A NULL text gives None. */
PyObject *py_string(const char *text);
PyObject *py_decode(const char *text, size_t length);

/* A new reference to the bytes of a str, bytes, bytearray or memoryview. */
PyObject *py_encode(PyObject *text);

/* The text of a str that has no NUL, which lasts as long as the str. */
const char *py_name(PyObject *name);

/* The same for each item of a tuple, as an array for LOCAL_MEMORY. */
const char **py_names(PyObject *tuple);

/* A str, None or, from a `del`, NULL. The last two give NULL. False if it has raised. */
bool py_optional_name(PyObject *value, const char **name);

/* A pair of offsets, or None. */
PyObject *py_span(ptxfe_span span);

/* Appends an item, and takes its reference. On failure, or for a NULL item, *list becomes NULL. */
void py_push(PyObject **list, PyObject *item);

/* Text that the library writes. It needs no GIL. */
struct buffer {
    char *bytes;
    size_t length, capacity;
};
bool py_write(void *buffer, const char *bytes, size_t length);

/* Frees the buffer, and gives its text if the call that wrote it gave PTXFE_OK. */
PyObject *py_take_text(struct buffer *buffer, ptxfe_status status);

/* ---- errors.c: each of these raises and gives NULL, unless the status is PTXFE_OK ---- */

/* `reason` is the message for PTXFE_INVALID and PTXFE_BAD_ARGUMENT; it may be NULL. */
PyObject *py_fail(ptxfe_status status, const char *reason);

/* None, or what ptxfe_edit_error says. */
PyObject *py_edited(PyObject *handle, ptxfe_status status);

/* After an edit has given NULL. */
PyObject *py_fail_to_make(PyObject *handle);

/* The node that an edit gave. */
PyObject *py_made(PyObject *handle, const ptxfe_node *node);

/* As py_edited, for a setter: 0 or -1. */
int py_assigned(PyObject *handle, ptxfe_status status);

/* As py_edited, for a transform that gives its reasons as diagnostics. */
PyObject *py_transformed(PyObject *handle, ptxfe_status status);

/* An Error with a module's diagnostics. Its message is their report. */
PyObject *py_fail_with_diagnostics(PyObject *module);

#define NOT_IN_THE_TREE "that node is not in the tree"
#define NO_BODY "that function has no body, or is not in the tree"

/* ---- types.c: classes and records ---- */

struct class_spec {
    const char *name, *doc;
    size_t size;
    PyTypeObject *base;
    bool has_subclasses;
    PyMethodDef *methods[10]; /* the tables of several files */
    PyGetSetDef *properties;
    PyType_Slot slots[8];
};

/* No instance can be made from Python unless the slots have Py_tp_new. NULL on failure. */
PyTypeObject *py_add_class(PyObject *package, const struct class_spec *spec);

/* A named tuple. */
struct record {
    const char *name, *doc;
    const char *fields[16];
    PyTypeObject *type;
};

bool py_add_record(PyObject *package, struct record *record);
bool py_add_record_method(const struct record *record, PyMethodDef *method);

/* `format` is that of Py_BuildValue, in parentheses. */
PyObject *py_record(const struct record *record, const char *format, ...);

/* The method __reduce__ for a record whose last field is a node, which becomes None. */
extern PyMethodDef py_pickle_without_node;

/* clang-format off */

/* The signature is in the form that `inspect` reads. */
#define METHOD(name, function, flags, signature, doc) \
    {name, (PyCFunction)(void (*)(void))function, flags, name signature "\n--\n\n" doc}

/* A property in a file whose `get_fact` serves several, which its `enum fact` tells apart. */
#define FACT(name, which, doc) {name, get_fact, NULL, doc, (enum fact[]){which}}

/* clang-format on */

#define METH_NAMED (METH_VARARGS | METH_KEYWORDS)
#define KEYWORDS(...) ((char *[]){__VA_ARGS__, NULL})

/* ---- What each of the other files offers ---- */

/* module.c. It takes over the module, even if it fails. */
PyObject *py_adopt_module(ptxfe_module *module, bool allows_unknown);

/* diagnostics.c */
PyObject *py_get_diagnostics(PyObject *module, void *closure);

/* printing.c: a node's text as str, and a module's as bytes. */
PyObject *py_print(PyObject *handle, unsigned flags);
PyObject *py_module_bytes(PyObject *module, PyObject *unused);

/* code.c. Code is prepared before a HOLD, and becomes statements within it. */
PyObject *py_prepare_code(PyObject *code);
ptxfe_node *py_statements_from(PyObject *sibling, PyObject *prepared);
PyObject *py_list_code(PyObject *sibling, ptxfe_node *code);
ptxfe_node *py_operand_from(PyObject *sibling, PyObject *value);

/* An array for LOCAL_MEMORY. It borrows its texts, so nothing else may have the dict. */
ptxfe_modifier_change *py_modifiers_from(PyObject *dict, size_t *count);

/* node.c. The closure of the first three is a function of the node, which gives their result. */
PyObject *py_get_related_node(PyObject *node, void *call);
PyObject *py_get_node_text(PyObject *node, void *call);
PyObject *py_get_node_flag(PyObject *node, void *call);
PyObject *py_get_statements(PyObject *handle, void *closure);

/* node_edit.c: inserts code, and gives the list of its statements. */
typedef ptxfe_status py_placer(ptxfe_module *module, ptxfe_node *anchor, ptxfe_node *added);
PyObject *py_place(PyObject *anchor, PyObject *code, py_placer *place);

/* isa.c. PTXFE_OP_UNKNOWN means that it has raised. */
ptxfe_opcode py_find_opcode(PyObject *name);
PyObject *py_form(const ptxfe_form *form);

/* symbol.c: the symbols of a Function or a Module. */
PyObject *py_get_symbols(PyObject *handle, void *closure);

/* flow.c, calls.c */
PyObject *py_new_flow(PyObject *function, PyObject *unused);
PyObject *py_call_sites(PyObject *function, PyObject *unused);

extern PyMethodDef py_search_methods[], py_print_methods[], py_container_methods[],
    py_node_edit_methods[], py_check_methods[], py_module_edit_methods[], py_copy_methods[],
    py_view_methods[], py_call_graph_methods[];

/* Each adds its classes and functions to the package, and gives false if it has raised. */
bool py_add_errors(PyObject *package);
bool py_add_diagnostics(PyObject *package);
bool py_add_module(PyObject *package);
bool py_add_input(PyObject *package);
bool py_add_node(PyObject *package);
bool py_add_search(PyObject *package);
bool py_add_instruction(PyObject *package);
bool py_add_declarations(PyObject *package);
bool py_add_symbol(PyObject *package);
bool py_add_copy(PyObject *package);
bool py_add_flow(PyObject *package);
bool py_add_blocks(PyObject *package);
bool py_add_loop(PyObject *package);
bool py_add_values(PyObject *package);
bool py_add_calls(PyObject *package);
bool py_add_views(PyObject *package);
bool py_add_isa(PyObject *package);

#endif
