/* Whether a tree that an edit has put together prints as text that parses back to it. The schema
 * says which kinds may fill a field; these are the grammar's further limits on operands. */
#ifndef AST_OPERAND_SYNTAX_H
#define AST_OPERAND_SYNTAX_H

#include "ast/node.h"

/* Those that can stand in an instruction. */
#define AST_OPERAND_KINDS (AST_OPERAND_ROLE_KINDS & ~(KIND_BIT(IDENTIFIER) | KIND_BIT(STRING)))

#define AST_OPERATOR_KINDS                                                                         \
    (KIND_BIT(UNARY) | KIND_BIT(BINARY) | KIND_BIT(CAST) | KIND_BIT(CONDITIONAL))

bool ast_is_operand(const ptxfe_node *node);

/* `p` or `!p` */
bool ast_is_guard(const ptxfe_node *node);

/* Its guard and all its operands. */
bool ast_has_instruction_syntax(const ptxfe_node *instruction);

#endif
