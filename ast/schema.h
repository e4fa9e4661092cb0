/* The one description of each kind of node. The parser, the dump and JSON all follow it. */
#ifndef AST_SCHEMA_H
#define AST_SCHEMA_H

#include "ast/node.h"

enum { KIND_COUNT = PTXFE_NODE_CONDITIONAL + 1, FIELD_COUNT = PTXFE_FIELD_VALUES + 1 };
enum { MAX_FIELDS = 8 };

enum arity { ARITY_ONE, ARITY_OPTIONAL, ARITY_LIST };

struct field_schema {
    uint64_t kinds; /* the KIND_BITs of what may fill it */
    uint8_t field;  /* a ptxfe_field */
    uint8_t arity;
};

struct kind_schema {
    char name[16];
    char word_key[12];                          /* what its word is called; empty if it has none */
    struct field_schema fields[MAX_FIELDS + 1]; /* in source order, up to PTXFE_FIELD_NONE */
};

extern const struct kind_schema ast_schema[KIND_COUNT];
extern const char ast_field_names[FIELD_COUNT][16];

/* Everything from COMMENT to INSTRUCTION. */
#define AST_STATEMENT_KINDS (2 * KIND_BIT(INSTRUCTION) - KIND_BIT(COMMENT))
#define AST_COMMENT_KINDS (KIND_BIT(COMMENT) | KIND_BIT(LINE_MARKER))

/* Tags children, given in source order, with the fields that they fill in a node of this kind. */
void ast_assign_fields(ptxfe_kind kind, ptxfe_node *children, size_t count);

#endif
