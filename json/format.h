/* What the writer and the reader agree on, beyond ast/schema.c. */
#ifndef JSON_FORMAT_H
#define JSON_FORMAT_H

#include "ast/schema.h"

/* The flags that a node keeps about its layout. Each is a key that is true, or absent. */
struct layout_key {
    uint64_t kinds; /* that may have it */
    uint8_t flag;
    char key[15];
};

static const struct layout_key layout_keys[] = {
    {AST_STATEMENT_KINDS, NODE_BLANK_BEFORE, "blank_before"},
    {KIND_BIT(COMMENT), NODE_TRAILING, "trailing"},
    {KIND_BIT(FUNCTION), NODE_NO_SEMICOLON, "no_semicolon"},
    {KIND_BIT(INSTRUCTION) | KIND_BIT(DECLARATION) | KIND_BIT(DATA), NODE_JOINED, "joined"},
};

/* A body and a parameter list are nothing but their items, so each is written as a bare array. */
static inline bool is_bare_array(const struct field_schema *field)
{
    return field->kinds == KIND_BIT(BLOCK) || field->kinds == KIND_BIT(PARAMETERS);
}

/* The kinds of leaf that a bare string may stand for in a field. Its spelling tells which, but the
 * contents of a PTX string could spell anything. */
static inline uint64_t bare_string_kinds(const struct field_schema *field)
{
    if (field->kinds == KIND_BIT(STRING))
        return field->kinds;
    return field->kinds & AST_LEAF_KINDS & ~(AST_COMMENT_KINDS | KIND_BIT(STRING));
}

#endif
