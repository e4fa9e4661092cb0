/* The table of ast/kinds.h as data. */
#ifndef AST_SCHEMA_H
#define AST_SCHEMA_H

#include "ast/node.h"

#define ONE_MORE(...) +1
enum { KIND_COUNT = 1 AST_KINDS(ONE_MORE), FIELD_COUNT = 1 AST_FIELDS(ONE_MORE) };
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

/* A field of a kind of node. If the kind lacks it, the empty one that ends the kind's fields. */
const struct field_schema *ast_field_schema(ptxfe_kind kind, ptxfe_field field);

#endif
