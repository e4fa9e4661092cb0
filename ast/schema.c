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
#define LEAF {{0}}

const struct kind_schema ast_schema[KIND_COUNT] = {
    [PTXFE_NODE_NONE] = {"none", "", LEAF},
    [PTXFE_NODE_MODULE] = {"module", "", {LIST(DIRECTIVES, AST_STATEMENT_KINDS)}},

    [PTXFE_NODE_COMMENT] = {"comment", "", LEAF},
    [PTXFE_NODE_LINE_MARKER] = {"line_marker", "", LEAF},
    [PTXFE_NODE_ERROR] = {"error", "", {ONE(SOURCE, K(STRING)), LIST(NAMES, K(NAME))}},
    [PTXFE_NODE_VERSION] = {"version", "", {ONE(VALUE, K(FLOAT))}},
    [PTXFE_NODE_TARGET] = {"target", "", {LIST(NAMES, K(IDENTIFIER)), COMMENTS}},
    [PTXFE_NODE_ADDRESS_SIZE] = {"address_size", "", {ONE(VALUE, NUMBER), COMMENTS}},
    [PTXFE_NODE_FILE] = {"file", "", {ONE(INDEX, NUMBER), OPTIONAL(DIRECTORY, K(STRING)),
        ONE(NAME, K(STRING)), OPTIONAL(TIMESTAMP, NUMBER), OPTIONAL(SIZE, NUMBER), COMMENTS}},
    [PTXFE_NODE_LOC] = {"loc", "directive", {PLACE, OPTIONAL(FUNCTION_NAME, SYMBOL),
        OPTIONAL(INLINED_AT, K(PLACE)), COMMENTS}},
    [PTXFE_NODE_PRAGMA] = {"pragma", "", {LIST(VALUES, K(STRING)), COMMENTS}},
    [PTXFE_NODE_ALIAS] = {"alias", "", {ONE(NAME, K(NAME)), ONE(ALIASEE, K(NAME)), COMMENTS}},
    [PTXFE_NODE_SECTION] = {"section", "", {ONE(NAME, K(IDENTIFIER)), ONE(BODY, K(BLOCK)),
        COMMENTS}},
    [PTXFE_NODE_DATA] = {"data", "type", {LIST(VALUES, DATUM), COMMENTS}},
    [PTXFE_NODE_DWARF] = {"dwarf", "directive", {LIST(VALUES, DATUM | K(STRING)), COMMENTS}},
    [PTXFE_NODE_IR_SECTION] = {"ir_section", "", {LIST(ELEMENTS, K(CODE_BLOCK)), COMMENTS}},
    [PTXFE_NODE_DECLARATION] = {"declaration", "", {LIST(QUALIFIERS, K(QUALIFIER) | K(ATTRIBUTE)),
        LIST(DECLARATORS, K(DECLARATOR)), COMMENTS}},
    [PTXFE_NODE_FUNCTION] = {"function", "directive", {OPTIONAL(LINKAGE, K(QUALIFIER)),
        LIST(ATTRIBUTES, K(ATTRIBUTE)), OPTIONAL(RESULTS, K(PARAMETERS)), ONE(NAME, K(NAME)),
        OPTIONAL(PARAMETERS, K(PARAMETERS)), TUNING, OPTIONAL(BODY, K(BLOCK)), COMMENTS}},
    [PTXFE_NODE_BLOCK] = {"block", "", {LIST(BODY, AST_STATEMENT_KINDS)}},
    [PTXFE_NODE_LABEL] = {"label", "", {ONE(NAME, K(NAME)), COMMENTS}},
    [PTXFE_NODE_BRANCH_TARGETS] = {"branch_targets", "", {ONE(NAME, K(NAME)),
        LIST(TARGETS, K(NAME) | K(RANGE)), COMMENTS}},
    [PTXFE_NODE_CALL_TARGETS] = {"call_targets", "", {ONE(NAME, K(NAME)), LIST(TARGETS, K(NAME)),
        COMMENTS}},
    [PTXFE_NODE_CALL_PROTOTYPE] = {"call_prototype", "", {ONE(NAME, K(NAME)),
        OPTIONAL(RESULTS, K(PARAMETERS)), ONE(CALLEE, K(SINK) | K(NAME)),
        OPTIONAL(PARAMETERS, K(PARAMETERS)), TUNING, COMMENTS}},
    [PTXFE_NODE_INSTRUCTION] = {"instruction", "", {OPTIONAL(GUARD, K(NAME) | K(UNARY)),
        ONE(MNEMONIC, K(MNEMONIC)), LIST(OPERANDS, OPERAND), COMMENTS}},

    [PTXFE_NODE_MNEMONIC] = {"mnemonic", "", LEAF},
    [PTXFE_NODE_QUALIFIER] = {"qualifier", "name", {LIST(VALUES, NUMBER | K(STRING))}},
    [PTXFE_NODE_ATTRIBUTE] = {"attribute", "", {LIST(QUALIFIERS, K(QUALIFIER))}},
    [PTXFE_NODE_DECLARATOR] = {"declarator", "", {ONE(NAME, K(NAME) | K(RANGE) | K(SINK)),
        LIST(DIMENSIONS, K(DIMENSION)), OPTIONAL(INITIALIZER, INITIAL)}},
    [PTXFE_NODE_RANGE] = {"range", "", {ONE(NAME, K(NAME)), ONE(COUNT, NUMBER)}},
    [PTXFE_NODE_DIMENSION] = {"dimension", "", {OPTIONAL(SIZE, NUMBER)}},
    [PTXFE_NODE_PARAMETERS] = {"parameters", "", {LIST(DECLARATIONS, K(DECLARATION))}},
    [PTXFE_NODE_PLACE] = {"place", "", {PLACE}},
    [PTXFE_NODE_CODE_BLOCK] = {"code_block", "", {ONE(NAME, K(STRING)), ONE(FILE, NUMBER),
        ONE(SOURCE, K(STRING))}},
    [PTXFE_NODE_INITIALIZER] = {"initializer", "", {LIST(ELEMENTS, INITIAL | K(PROPERTY))}},
    [PTXFE_NODE_PROPERTY] = {"property", "", {ONE(NAME, K(IDENTIFIER)),
        ONE(VALUE, CONSTANT | K(IDENTIFIER))}},
    [PTXFE_NODE_GENERIC] = {"generic", "", {ONE(VALUE, K(NAME))}},
    [PTXFE_NODE_MASK] = {"mask", "", {ONE(MASK, K(INTEGER)),
        ONE(VALUE, CONSTANT | SYMBOL | K(GENERIC))}},

    [PTXFE_NODE_NAME] = {"name", "", LEAF},
    [PTXFE_NODE_IDENTIFIER] = {"identifier", "", LEAF},
    [PTXFE_NODE_SINK] = {"sink", "", LEAF},
    [PTXFE_NODE_SELECT] = {"select", "", {ONE(BASE, K(NAME)), ONE(SELECTOR, K(IDENTIFIER))}},
    [PTXFE_NODE_OFFSET] = {"offset", "", {ONE(BASE, REFERENCE | K(IDENTIFIER) | K(GENERIC)),
        ONE(OFFSET, CONSTANT)}},
    [PTXFE_NODE_ADDRESS] = {"address", "suffix", {OPTIONAL(BASE, REFERENCE),
        OPTIONAL(OFFSET, CONSTANT)}},
    [PTXFE_NODE_ELEMENT] = {"element", "", {ONE(BASE, K(NAME)),
        ONE(INDEX, REFERENCE | K(OFFSET) | CONSTANT)}},
    [PTXFE_NODE_GROUP] = {"group", "", {LIST(ELEMENTS, VALUE | K(VECTOR))}},
    [PTXFE_NODE_VECTOR] = {"vector", "", {LIST(ELEMENTS, VALUE)}},
    [PTXFE_NODE_PAIR] = {"pair", "", {ONE(LEFT, REFERENCE | K(SINK) | K(VECTOR)),
        ONE(RIGHT, REFERENCE | K(SINK))}},
    [PTXFE_NODE_LIST] = {"list", "", {LIST(ELEMENTS, VALUE)}},

    [PTXFE_NODE_INTEGER] = {"integer", "", LEAF},
    [PTXFE_NODE_FLOAT] = {"float", "", LEAF},
    [PTXFE_NODE_STRING] = {"string", "", LEAF},
    [PTXFE_NODE_WARP_SIZE] = {"warp_size", "", LEAF},
    [PTXFE_NODE_UNARY] = {"unary", "operator", {ONE(VALUE, CONSTANT | REFERENCE)}},
    [PTXFE_NODE_BINARY] = {"binary", "operator", {ONE(LEFT, CONSTANT | SYMBOL),
        ONE(RIGHT, CONSTANT | SYMBOL)}},
    [PTXFE_NODE_CAST] = {"cast", "type", {ONE(VALUE, CONSTANT)}},
    [PTXFE_NODE_PAREN] = {"paren", "", {ONE(VALUE, CONSTANT)}},
    [PTXFE_NODE_CONDITIONAL] = {"conditional", "", {ONE(CONDITION, CONSTANT), ONE(LEFT, CONSTANT),
        ONE(RIGHT, CONSTANT)}},
};

/* In the order of ptxfe_field. */
const char ast_field_names[FIELD_COUNT][16] = {
    "", "aliasee", "attributes", "base", "body", "callee", "column", "comments", "condition",
    "count", "declarations", "declarators", "dimensions", "directives", "directory", "elements",
    "file", "function_name", "guard", "index", "initializer", "inlined_at", "left", "line",
    "linkage", "mask",
    "mnemonic", "name", "names", "offset", "operands", "parameters", "qualifiers",
    "results", "right", "selector", "size", "source", "targets", "timestamp", "value", "values"};
/* clang-format on */

const struct field_schema *ast_field_schema(ptxfe_kind kind, ptxfe_field field)
{
    const struct field_schema *found = ast_schema[kind].fields;
    while (found->field && found->field != field)
        found++;
    return found;
}
