/* The values of integer and floating-point literals. Both calls work as ast_evaluate does. */
#ifndef AST_LITERAL_H
#define AST_LITERAL_H

#include "ast/constant.h"

bool ast_read_integer(struct diagnostics *diagnostics, const ptxfe_node *literal,
                      struct constant *value);
bool ast_read_float(struct diagnostics *diagnostics, const ptxfe_node *literal,
                    struct constant *value);

#endif
