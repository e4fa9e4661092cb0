/* ptxfe: modules. Include <ptxfe/ptxfe.h>. */
#ifndef PTXFE_MODULE_H
#define PTXFE_MODULE_H

#include <ptxfe/base.h>

/* The release of the library, such as "0.2.0". */
PTXFE_API const char *ptxfe_library_version(void);

/* A module with no statements, for the caller to fill and free. */
PTXFE_API ptxfe_status ptxfe_module_new(ptxfe_module **module);

/* Frees a module with all its nodes, symbols and strings. NULL is fine. */
PTXFE_API void ptxfe_module_free(ptxfe_module *module);

/* The PTXFE_NODE_MODULE at the top of the tree. */
PTXFE_API ptxfe_node *ptxfe_module_root(const ptxfe_module *module);

/* The name of its file, and for a module of a listing or a binary its place there too. */
PTXFE_API const char *ptxfe_module_name(const ptxfe_module *module);

/* The text that was parsed, which spans refer to. Edits do not change it. */
PTXFE_API const char *ptxfe_module_source(const ptxfe_module *module, size_t *length);

/* What .version, .target and .address_size say, whether or not a check would take them. */
typedef struct ptxfe_header {
    const char *ptx_version; /* such as "8.7"; NULL if it is missing */
    const char *target;      /* such as "sm_90a", without any options; likewise */
    unsigned address_size;   /* 32 if it is missing */
} ptxfe_header;

PTXFE_API ptxfe_header ptxfe_header_of(const ptxfe_module *module);

#endif
