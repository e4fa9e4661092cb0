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

/* A field of a kind of node. If the kind lacks it, the empty one that ends the kind's fields. */
const struct field_schema *ast_field_schema(ptxfe_kind kind, ptxfe_field field);

#endif
