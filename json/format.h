/* What the writer and the reader agree on, beyond ast/kinds.h. */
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
    /* Stored documents have this for `.b32%x`. It sets no flag: the space is always printed. */
    {KIND_BIT(INSTRUCTION) | KIND_BIT(DECLARATION) | KIND_BIT(DATA), 0, "joined"},
};

/* The kinds that may have the key "closing_line". */
#define BRACED_KINDS                                                                               \
    (KIND_BIT(BLOCK) | KIND_BIT(FUNCTION) | KIND_BIT(SECTION) | KIND_BIT(IR_SECTION))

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

/* Whether a list needs at least one item. */
static inline bool needs_items(ptxfe_kind kind, const struct field_schema *field)
{
    const uint64_t kinds = KIND_BIT(TARGET) | KIND_BIT(PRAGMA) | KIND_BIT(DATA) | KIND_BIT(DWARF) |
                           KIND_BIT(DECLARATION) | KIND_BIT(BRANCH_TARGETS) |
                           KIND_BIT(CALL_TARGETS) | KIND_BIT(ATTRIBUTE) | KIND_BIT(GROUP) |
                           KIND_BIT(VECTOR);
    return kinds >> kind & 1 && field->arity == ARITY_LIST &&
           field->field != PTXFE_FIELD_DECLARATORS && field->field != PTXFE_FIELD_COMMENTS;
}

/* Whether a node of this kind may have this word. */
static inline bool takes_word(ptxfe_kind kind, enum word word)
{
    enum word_class class = word_class(word);
    bool is_only_unary = word == WORD_BANG || word == WORD_TILDE;
    switch (kind) {
    case PTXFE_NODE_LOC:
        return word == WORD_LOC || word == WORD_LOC_INTERMEDIATE;
    case PTXFE_NODE_CAST:
        return class == CLASS_TYPE;
    case PTXFE_NODE_DATA:
        return class == CLASS_TYPE || class == CLASS_DWARF;
    case PTXFE_NODE_DWARF:
        return class == CLASS_TYPE || class == CLASS_DWARF || word == WORD_SECTION;
    case PTXFE_NODE_FUNCTION:
        return class == CLASS_FUNCTION;
    case PTXFE_NODE_QUALIFIER:
        return class >= CLASS_LINKAGE && class <= CLASS_TUNING;
    case PTXFE_NODE_ADDRESS:
        return word == WORD_UNIFIED;
    case PTXFE_NODE_UNARY:
        return is_only_unary || word == WORD_PLUS || word == WORD_MINUS;
    case PTXFE_NODE_BINARY:
        return class == CLASS_OPERATOR && !is_only_unary;
    default:
        return false;
    }
}

#endif
