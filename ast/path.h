/* Places in a document, written as jq would: directives[3].body[7].operands[1]. */
#ifndef AST_PATH_H
#define AST_PATH_H

#include "ast/module.h"

/* The last step of a path. The path to the whole document is NULL. */
struct step {
    const struct step *outer;
    const char *key; /* or NULL */
    size_t index;    /* in the array under that key, or NO_INDEX */
};

#define NO_INDEX SIZE_MAX

struct step step_to_part(const struct step *outer, const ptxfe_node *node, const ptxfe_node *part);
struct step step_to_statement(const struct step *outer, const ptxfe_node *container, size_t index);

/* "PATH: MESSAGE". A very long path loses its middle. */
const char *path_message(struct atom_table *messages, const struct step *path, const char *message);

/* Starts each diagnostic but the first `from` reported with the path of the smallest node that
 * holds its span. It allocates in the module's arena. */
void path_label_diagnostics(ptxfe_module *module, size_t from);

#endif
