/* The one table of the kinds of node. Their names, their sets and the schema that the parser, the
 * edits, the dump and JSON follow all come from it. <ptxfe/kinds.h> gives each its number. */
#ifndef AST_KINDS_H
#define AST_KINDS_H

#include <ptxfe/kinds.h>

#include <stdint.h>

/* A row has the kind, its name, its role, what its pointer leads to (see struct ptxfe_node), what
 * its word is called, and its fields in source order. ast/schema.c defines the words for those. */
/* clang-format off */
#define AST_KINDS(X)                                                                               \
    X(MODULE, "module", ROOT, LIST, "", LIST(DIRECTIVES, AST_STATEMENT_KINDS))                     \
    X(COMMENT, "comment", STATEMENT, TEXT, "", NO_FIELDS)                                          \
    X(LINE_MARKER, "line_marker", STATEMENT, TEXT, "", NO_FIELDS)                                  \
    X(ERROR, "error", STATEMENT, BRANCH, "", ONE(SOURCE, K(STRING)), LIST(NAMES, K(NAME)))         \
    X(VERSION, "version", STATEMENT, BRANCH, "", ONE(VALUE, K(FLOAT)))                             \
    X(TARGET, "target", STATEMENT, BRANCH, "", LIST(NAMES, K(IDENTIFIER)), COMMENTS)               \
    X(ADDRESS_SIZE, "address_size", STATEMENT, BRANCH, "", ONE(VALUE, NUMBER), COMMENTS)           \
    X(FILE, "file", STATEMENT, BRANCH, "", ONE(INDEX, NUMBER), OPTIONAL(DIRECTORY, K(STRING)),     \
      ONE(NAME, K(STRING)), OPTIONAL(TIMESTAMP, NUMBER), OPTIONAL(SIZE, NUMBER), COMMENTS)         \
    X(LOC, "loc", STATEMENT, BRANCH, "directive", PLACE, OPTIONAL(FUNCTION_NAME, SYMBOL),          \
      OPTIONAL(INLINED_AT, K(PLACE)), COMMENTS)                                                    \
    X(PRAGMA, "pragma", STATEMENT, BRANCH, "", LIST(VALUES, K(STRING)), COMMENTS)                  \
    X(ALIAS, "alias", STATEMENT, BRANCH, "", ONE(NAME, K(NAME)), ONE(ALIASEE, K(NAME)), COMMENTS)  \
    X(SECTION, "section", STATEMENT, BRANCH, "", ONE(NAME, K(IDENTIFIER)), ONE(BODY, K(BLOCK)),    \
      COMMENTS)                                                                                    \
    X(DATA, "data", STATEMENT, BRANCH, "type", LIST(VALUES, DATUM), COMMENTS)                      \
    X(DWARF, "dwarf", STATEMENT, BRANCH, "directive", LIST(VALUES, DATUM | K(STRING)), COMMENTS)   \
    X(IR_SECTION, "ir_section", STATEMENT, BRANCH, "", LIST(ELEMENTS, K(CODE_BLOCK)), COMMENTS)    \
    X(DECLARATION, "declaration", STATEMENT, BRANCH, "",                                           \
      LIST(QUALIFIERS, K(QUALIFIER) | K(ATTRIBUTE)), LIST(DECLARATORS, K(DECLARATOR)), COMMENTS)   \
    X(FUNCTION, "function", STATEMENT, BRANCH, "directive", OPTIONAL(LINKAGE, K(QUALIFIER)),       \
      LIST(ATTRIBUTES, K(ATTRIBUTE)), OPTIONAL(RESULTS, K(PARAMETERS)), ONE(NAME, K(NAME)),        \
      OPTIONAL(PARAMETERS, K(PARAMETERS)), TUNING, OPTIONAL(BODY, K(BLOCK)), COMMENTS)             \
    X(BLOCK, "block", STATEMENT, LIST, "", LIST(BODY, AST_STATEMENT_KINDS))                        \
    X(LABEL, "label", STATEMENT, BRANCH, "", ONE(NAME, K(NAME)), COMMENTS)                         \
    X(BRANCH_TARGETS, "branch_targets", STATEMENT, BRANCH, "", ONE(NAME, K(NAME)),                 \
      LIST(TARGETS, K(NAME) | K(RANGE)), COMMENTS)                                                 \
    X(CALL_TARGETS, "call_targets", STATEMENT, BRANCH, "", ONE(NAME, K(NAME)),                     \
      LIST(TARGETS, K(NAME)), COMMENTS)                                                            \
    X(CALL_PROTOTYPE, "call_prototype", STATEMENT, BRANCH, "", ONE(NAME, K(NAME)),                 \
      OPTIONAL(RESULTS, K(PARAMETERS)), ONE(CALLEE, K(SINK) | K(NAME)),                            \
      OPTIONAL(PARAMETERS, K(PARAMETERS)), TUNING, COMMENTS)                                       \
    X(INSTRUCTION, "instruction", STATEMENT, BRANCH, "", OPTIONAL(GUARD, K(NAME) | K(UNARY)),      \
      ONE(MNEMONIC, K(MNEMONIC)), LIST(OPERANDS, OPERAND), COMMENTS)                               \
    X(MNEMONIC, "mnemonic", PART, VARIANT, "", NO_FIELDS)                                          \
    X(QUALIFIER, "qualifier", PART, BRANCH, "name", LIST(VALUES, NUMBER | K(STRING)))              \
    X(ATTRIBUTE, "attribute", PART, BRANCH, "", LIST(QUALIFIERS, K(QUALIFIER)))                    \
    X(DECLARATOR, "declarator", PART, BRANCH, "", ONE(NAME, K(NAME) | K(RANGE) | K(SINK)),         \
      LIST(DIMENSIONS, K(DIMENSION)), OPTIONAL(INITIALIZER, INITIAL))                              \
    X(RANGE, "range", PART, BRANCH, "", ONE(NAME, K(NAME)), ONE(COUNT, NUMBER))                    \
    X(DIMENSION, "dimension", PART, BRANCH, "", OPTIONAL(SIZE, NUMBER))                            \
    X(PARAMETERS, "parameters", PART, BRANCH, "", LIST(DECLARATIONS, K(DECLARATION)))              \
    X(PLACE, "place", PART, BRANCH, "", PLACE)                                                     \
    X(CODE_BLOCK, "code_block", PART, BRANCH, "", ONE(NAME, K(STRING)), ONE(FILE, NUMBER),         \
      ONE(SOURCE, K(STRING)))                                                                      \
    X(INITIALIZER, "initializer", PART, BRANCH, "", LIST(ELEMENTS, INITIAL | K(PROPERTY)))         \
    X(PROPERTY, "property", PART, BRANCH, "", ONE(NAME, K(IDENTIFIER)),                            \
      ONE(VALUE, CONSTANT | K(IDENTIFIER)))                                                        \
    X(GENERIC, "generic", PART, BRANCH, "", ONE(VALUE, K(NAME)))                                   \
    X(MASK, "mask", PART, BRANCH, "", ONE(MASK, K(INTEGER)),                                       \
      ONE(VALUE, CONSTANT | SYMBOL | K(GENERIC)))                                                  \
    X(NAME, "name", OPERAND, ATOM, "", NO_FIELDS)                                                  \
    X(IDENTIFIER, "identifier", OPERAND, ATOM, "", NO_FIELDS)                                      \
    X(SINK, "sink", OPERAND, ATOM, "", NO_FIELDS)                                                  \
    X(SELECT, "select", OPERAND, BRANCH, "", ONE(BASE, K(NAME)), ONE(SELECTOR, K(IDENTIFIER)))     \
    X(OFFSET, "offset", OPERAND, BRANCH, "", ONE(BASE, REFERENCE | K(IDENTIFIER) | K(GENERIC)),    \
      ONE(OFFSET, CONSTANT))                                                                       \
    X(ADDRESS, "address", OPERAND, BRANCH, "suffix", OPTIONAL(BASE, REFERENCE),                    \
      OPTIONAL(OFFSET, CONSTANT))                                                                  \
    X(ELEMENT, "element", OPERAND, BRANCH, "", ONE(BASE, K(NAME)),                                 \
      ONE(INDEX, REFERENCE | K(OFFSET) | CONSTANT))                                                \
    X(GROUP, "group", OPERAND, BRANCH, "", LIST(ELEMENTS, VALUE | K(VECTOR)))                      \
    X(VECTOR, "vector", OPERAND, BRANCH, "", LIST(ELEMENTS, VALUE))                                \
    X(PAIR, "pair", OPERAND, BRANCH, "", ONE(LEFT, REFERENCE | K(SINK) | K(VECTOR)),               \
      ONE(RIGHT, REFERENCE | K(SINK)))                                                             \
    X(LIST, "list", OPERAND, BRANCH, "", LIST(ELEMENTS, VALUE))                                    \
    X(INTEGER, "integer", OPERAND, TEXT, "", NO_FIELDS)                                            \
    X(FLOAT, "float", OPERAND, TEXT, "", NO_FIELDS)                                                \
    X(STRING, "string", OPERAND, TEXT, "", NO_FIELDS)                                              \
    X(WARP_SIZE, "warp_size", OPERAND, ATOM, "", NO_FIELDS)                                        \
    X(UNARY, "unary", OPERAND, BRANCH, "operator", ONE(VALUE, CONSTANT | REFERENCE))               \
    X(BINARY, "binary", OPERAND, BRANCH, "operator", ONE(LEFT, CONSTANT | SYMBOL),                 \
      ONE(RIGHT, CONSTANT | SYMBOL))                                                               \
    X(CAST, "cast", OPERAND, BRANCH, "type", ONE(VALUE, CONSTANT))                                 \
    X(PAREN, "paren", OPERAND, BRANCH, "", ONE(VALUE, CONSTANT))                                   \
    X(CONDITIONAL, "conditional", OPERAND, BRANCH, "", ONE(CONDITION, CONSTANT),                   \
      ONE(LEFT, CONSTANT), ONE(RIGHT, CONSTANT))

#define AST_FIELDS(X)                                                                              \
    X(ALIASEE, "aliasee") X(ATTRIBUTES, "attributes") X(BASE, "base") X(BODY, "body")              \
    X(CALLEE, "callee") X(COLUMN, "column") X(COMMENTS, "comments") X(CONDITION, "condition")      \
    X(COUNT, "count") X(DECLARATIONS, "declarations") X(DECLARATORS, "declarators")                \
    X(DIMENSIONS, "dimensions") X(DIRECTIVES, "directives") X(DIRECTORY, "directory")              \
    X(ELEMENTS, "elements") X(FILE, "file") X(FUNCTION_NAME, "function_name") X(GUARD, "guard")    \
    X(INDEX, "index") X(INITIALIZER, "initializer") X(INLINED_AT, "inlined_at") X(LEFT, "left")    \
    X(LINE, "line") X(LINKAGE, "linkage") X(MASK, "mask") X(MNEMONIC, "mnemonic") X(NAME, "name")  \
    X(NAMES, "names") X(OFFSET, "offset") X(OPERANDS, "operands") X(PARAMETERS, "parameters")      \
    X(QUALIFIERS, "qualifiers") X(RESULTS, "results") X(RIGHT, "right") X(SELECTOR, "selector")    \
    X(SIZE, "size") X(SOURCE, "source") X(TARGETS, "targets") X(TIMESTAMP, "timestamp")            \
    X(VALUE, "value") X(VALUES, "values")
/* clang-format on */

enum node_role { NODE_IS_ROOT, NODE_IS_STATEMENT, NODE_IS_PART, NODE_IS_OPERAND };
enum node_data { NODE_HAS_BRANCH, NODE_HAS_LIST, NODE_HAS_ATOM, NODE_HAS_TEXT, NODE_HAS_VARIANT };

/* ---- Sets of kinds ---- */

#define KIND_BIT(kind) ((uint64_t)1 << PTXFE_NODE_##kind)

#define BIT_IF(condition, kind) | (uint64_t)(condition) << (kind)
#define IF_STATEMENT(kind, name, role, ...)                                                        \
    BIT_IF(NODE_IS_##role == NODE_IS_STATEMENT, PTXFE_NODE_##kind)
#define IF_PART(kind, name, role, ...) BIT_IF(NODE_IS_##role == NODE_IS_PART, PTXFE_NODE_##kind)
#define IF_OPERAND(kind, name, role, ...)                                                          \
    BIT_IF(NODE_IS_##role == NODE_IS_OPERAND, PTXFE_NODE_##kind)
#define IF_LIST(kind, name, role, data, ...)                                                       \
    BIT_IF(NODE_HAS_##data == NODE_HAS_LIST, PTXFE_NODE_##kind)
#define IF_ATOM(kind, name, role, data, ...)                                                       \
    BIT_IF(NODE_HAS_##data == NODE_HAS_ATOM, PTXFE_NODE_##kind)
#define IF_TEXT(kind, name, role, data, ...)                                                       \
    BIT_IF(NODE_HAS_##data == NODE_HAS_TEXT, PTXFE_NODE_##kind)

static const uint64_t AST_STATEMENT_KINDS = 0 AST_KINDS(IF_STATEMENT);
static const uint64_t AST_PART_KINDS = 0 AST_KINDS(IF_PART);
static const uint64_t AST_OPERAND_ROLE_KINDS = 0 AST_KINDS(IF_OPERAND);
static const uint64_t AST_LIST_KINDS = 0 AST_KINDS(IF_LIST);
static const uint64_t AST_ATOM_KINDS = 0 AST_KINDS(IF_ATOM);
static const uint64_t AST_TEXT_KINDS = 0 AST_KINDS(IF_TEXT);

#define AST_LEAF_KINDS (AST_ATOM_KINDS | AST_TEXT_KINDS | KIND_BIT(MNEMONIC))
#define AST_COMMENT_KINDS (KIND_BIT(COMMENT) | KIND_BIT(LINE_MARKER))
#define AST_DEBUG_KINDS                                                                            \
    (KIND_BIT(LOC) | KIND_BIT(FILE) | KIND_BIT(SECTION) | KIND_BIT(DWARF) | KIND_BIT(IR_SECTION))
#define AST_HEADER_KINDS (KIND_BIT(VERSION) | KIND_BIT(TARGET) | KIND_BIT(ADDRESS_SIZE))

#endif
