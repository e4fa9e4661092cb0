/* Structural copies, from any module. */
#ifndef AST_COPY_H
#define AST_COPY_H

#include "ast/module.h"

enum copy_flag {
    /* The copy keeps the spans of the original. */
    COPY_OFFSETS = 1,
    /* Its names stay bound, even to another module's symbols, for the caller to mend. */
    COPY_SYMBOLS = 2
};

/* A value, as ast/build.h makes them. */
ptxfe_node ast_copy_part(ptxfe_module *module, const ptxfe_node *part, unsigned flags);

/* A statement in no list. The original may also be the body of a function or a section. */
ptxfe_node *ast_copy_statement(ptxfe_module *module, const ptxfe_node *statement, unsigned flags);

/* Unbinds a name in a copy, and gives it this text. */
void ast_respell(ptxfe_node *name, struct atom *text);

/* Takes their places from a node and from all below it. */
void ast_forget_offsets(ptxfe_node *node);

#endif
