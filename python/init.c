/* The entry point of the extension. */
#include "python/core.h"

struct py_types py_types;

/* A base class comes before its subclasses. */
static bool (*const parts[])(PyObject *package) = {
    py_add_errors, py_add_diagnostics, py_add_module,       py_add_input,  py_add_node,
    py_add_search, py_add_instruction, py_add_declarations, py_add_symbol, py_add_copy,
    py_add_flow,   py_add_blocks,      py_add_loop,         py_add_values, py_add_calls,
    py_add_views,  py_add_isa,
};

/* The classes are global, so it is made once for the process, which is what a size of -1 says. */
static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "ptxfe._core",
    .m_doc = "The C part of ptxfe. Import ptxfe instead.",
    .m_size = -1,
};

__attribute__((visibility("default"))) PyObject *PyInit__core(void)
{
    LOCAL_OBJECT *package = PyModule_Create(&definition);
    if (!package || PyModule_AddStringConstant(package, "__version__", ptxfe_library_version()) < 0)
        return NULL;
    for (size_t i = 0; i < LENGTH(parts); i++)
        if (!parts[i](package))
            return NULL;
    return Py_NewRef(package);
}
