#include "ast/schema.h"

#define K KIND_BIT
#define NUMBER (K(INTEGER) | K(WARP_SIZE))
#define CONSTANT (NUMBER | K(FLOAT) | K(UNARY) | K(BINARY) | K(CAST) | K(PAREN) | K(CONDITIONAL))
#define REFERENCE (K(NAME) | K(SELECT))
#define VALUE (REFERENCE | K(SINK) | K(OFFSET) | K(ELEMENT) | CONSTANT)
#define OPERAND (VALUE | K(ADDRESS) | K(GROUP) | K(VECTOR) | K(PAIR) | K(LIST))
#define SYMBOL (K(NAME) | K(IDENTIFIER) | K(OFFSET))
#define INITIAL (CONSTANT | SYMBOL | K(GENERIC) | K(MASK) | K(INITIALIZER))
#define DATUM (K(INTEGER) | K(UNARY) | K(BINARY) | SYMBOL)

/* clang-format off */
#define ONE(field, kinds) {kinds, PTXFE_FIELD_##field, ARITY_ONE}
#define OPTIONAL(field, kinds) {kinds, PTXFE_FIELD_##field, ARITY_OPTIONAL}
#define LIST(field, kinds) {kinds, PTXFE_FIELD_##field, ARITY_LIST}
#define COMMENTS LIST(COMMENTS, AST_COMMENT_KINDS)
#define PLACE ONE(FILE, NUMBER), ONE(LINE, NUMBER), ONE(COLUMN, NUMBER)
#define TUNING LIST(DIRECTIVES, K(QUALIFIER) | K(PRAGMA))
#define NO_FIELDS {0}

#define KIND_ROW(kind, name, role, payload, word_key, ...)                                         \
    [PTXFE_NODE_##kind] = {name, word_key, {__VA_ARGS__}},
const struct kind_schema ast_schema[KIND_COUNT] = {{"none", "", {NO_FIELDS}}, AST_KINDS(KIND_ROW)};

#define FIELD_ROW(field, name) [PTXFE_FIELD_##field] = name,
const char ast_field_names[FIELD_COUNT][16] = {"", AST_FIELDS(FIELD_ROW)};
/* clang-format on */

const struct field_schema *ast_field_schema(ptxfe_kind kind, ptxfe_field field)
{
    const struct field_schema *found = ast_schema[kind].fields;
    while (found->field && found->field != field)
        found++;
    return found;
}
