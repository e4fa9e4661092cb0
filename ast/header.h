/* What a module's .version, .target and .address_size say. The checker judges whether they may. */
#ifndef AST_HEADER_H
#define AST_HEADER_H

#include "ast/module.h"

struct ast_header {
    const char *version;             /* as it is written, or NULL */
    const char *target_name;         /* likewise; of several architectures, the last */
    const struct isa_target *target; /* the last that is known, or else the oldest */
    unsigned address_size;
};

/* Reads no further than the first function or variable. */
struct ast_header ast_read_header(const ptxfe_module *module);

/* 10 * major + minor, so that "7.10" is 8.0 as in ptxas; 0 if the text is no version. */
unsigned ast_read_version(const char *text);

/* Whether a name in .target is an architecture, known or not, rather than an option. */
bool ast_is_architecture(const char *name);

#endif
