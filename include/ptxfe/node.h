/* ptxfe: reading the tree. Include <ptxfe/ptxfe.h>.
 *
 * Nodes and strings belong to their module, and last until it is freed; a node keeps its address
 * through every edit. Each function here takes NULL, or a node of another kind than it is meant
 * for, and then gives NULL, 0 or false. */
#ifndef PTXFE_NODE_H
#define PTXFE_NODE_H

#include <ptxfe/base.h>
#include <ptxfe/kinds.h>
#include <ptxfe/symbol.h>

PTXFE_API ptxfe_kind ptxfe_kind_of(const ptxfe_node *node);

/* The field of its parent that a node fills. */
PTXFE_API ptxfe_field ptxfe_field_of(const ptxfe_node *node);

/* The names that the dump and JSON use, such as "instruction" and "operands". */
PTXFE_API const char *ptxfe_kind_name(ptxfe_kind kind);
PTXFE_API const char *ptxfe_field_name(ptxfe_field field);

/* Where a node stands in the source; a copy has the span of its original. Both ends are
 * PTXFE_NO_OFFSET for a node that an edit made, and for a name that has been renamed. */
PTXFE_API ptxfe_span ptxfe_span_of(const ptxfe_node *node);

/* The text of a leaf, as it was spelt: "%r1", "0x10". */
PTXFE_API const char *ptxfe_text(const ptxfe_node *node);

/* A node's keyword without its dot, or its operator: "global", "entry", "<<". */
PTXFE_API const char *ptxfe_word(const ptxfe_node *node);

/* The parts of a node, by field; PTXFE_FIELD_NONE means all of them, in source order. The
 * statements of a body are reached with ptxfe_first instead. */
PTXFE_API size_t ptxfe_child_count(const ptxfe_node *node, ptxfe_field field);
PTXFE_API ptxfe_node *ptxfe_child_at(const ptxfe_node *node, ptxfe_field field, size_t index);

/* The first part in a field. */
PTXFE_API ptxfe_node *ptxfe_child(const ptxfe_node *node, ptxfe_field field);

/* The first and the last statement of a module, block, function or section. */
PTXFE_API ptxfe_node *ptxfe_first(const ptxfe_node *container);
PTXFE_API ptxfe_node *ptxfe_last(const ptxfe_node *container);

/* A statement's neighbours in its block. One that was just removed still knows what followed it. */
PTXFE_API ptxfe_node *ptxfe_next(const ptxfe_node *statement);
PTXFE_API ptxfe_node *ptxfe_previous(const ptxfe_node *statement);

/* The node that has this one as a child or a statement. A function's statements have its body, a
 * PTXFE_NODE_BLOCK. NULL for the root, and for a node that is new or has been removed. */
PTXFE_API ptxfe_node *ptxfe_parent(const ptxfe_node *node);

/* The nearest statement, and the nearest function, that is the node or lies above it. */
PTXFE_API ptxfe_node *ptxfe_statement_of(const ptxfe_node *node);
PTXFE_API ptxfe_node *ptxfe_function_of(const ptxfe_node *node);

/* The module that owns a node, and whether the node is in its tree. */
PTXFE_API ptxfe_module *ptxfe_module_of(const ptxfe_node *node);
PTXFE_API bool ptxfe_is_attached(const ptxfe_node *node);

/* The innermost node whose span has this offset; NULL between two statements at module scope. A
 * statement that has been moved out of its block, or that is in a new block, is not found. */
PTXFE_API ptxfe_status ptxfe_node_at(ptxfe_module *module, uint32_t offset, ptxfe_node **node);

/* Whether two nodes, of any modules, say the same. Layout and comments do not count. */
PTXFE_API bool ptxfe_equal(const ptxfe_node *a, const ptxfe_node *b);

/* The name of a function, label, section, declarator or name. For a declaration it is the first
 * that it declares, and for a range such as %r<8> the prefix. */
PTXFE_API const char *ptxfe_name(const ptxfe_node *node);

/* A declaration's "space", "type", "vector" or "linkage", such as "global"; or a function's
 * "linkage". */
PTXFE_API const char *ptxfe_qualifier(const ptxfe_node *node, const char *slot);

/* Whether a node is an .entry. */
PTXFE_API bool ptxfe_is_kernel(const ptxfe_node *node);

/* The function with this name: its definition, or else its prototype. */
PTXFE_API ptxfe_node *ptxfe_find_function(const ptxfe_module *module, const char *name);

/* Constants. */

typedef enum ptxfe_constant_type {
    PTXFE_CONSTANT_S64,
    PTXFE_CONSTANT_U64,
    PTXFE_CONSTANT_F64,
    PTXFE_CONSTANT_F32 /* a 0f literal */
} ptxfe_constant_type;

typedef struct ptxfe_constant {
    ptxfe_constant_type type;
    uint64_t bits; /* the exact value: two's complement, or IEEE 754 */
    double real;   /* the same as a number, rounded if it must be */
} ptxfe_constant;

/* The value of a literal or a constant expression. False for anything else, such as 1/0. */
PTXFE_API bool ptxfe_evaluate(const ptxfe_node *node, ptxfe_constant *value);

/* Source lines. */

typedef struct ptxfe_source_line {
    const char *file; /* NULL if no .file has its index */
    uint32_t line, column;
    const char *inlined_function; /* the one that the line is in, if it was inlined; else NULL */
    ptxfe_node *loc;              /* the directive that says so */
} ptxfe_source_line;

/* The line that the code at a node was compiled from, as the .loc before it in its function says;
 * then the line at which that was inlined, and so on outward. Sets *count, which is 0 with no .loc,
 * and fills in as many as there is room for. */
PTXFE_API ptxfe_status ptxfe_source_lines(ptxfe_module *module, const ptxfe_node *node,
                                          ptxfe_source_line *lines, size_t capacity, size_t *count);

/* Walking. */

typedef enum ptxfe_step {
    PTXFE_CONTINUE,
    PTXFE_SKIP, /* do not go into this node, nor call `leave` for it */
    PTXFE_STOP
} ptxfe_step;

typedef ptxfe_step ptxfe_callback(ptxfe_node *node, void *context);

/* Any of these may be NULL. A walk goes only as deep as its callbacks need. */
typedef struct ptxfe_visitor {
    ptxfe_callback *enter; /* every node, before the callback for its kind */
    ptxfe_callback *function, *declaration, *label, *instruction, *name;
    ptxfe_callback *leave; /* every node, after its children */
} ptxfe_visitor;

/* Visits a node and all below it, in source order. Returns false if a callback stopped it.
 *
 * A callback may make any edit, and each statement that no edit touches is still visited once. One
 * that is removed or moved is not visited afterwards, nor is one that is inserted directly before
 * or after the statement being visited, or in its place. */
PTXFE_API bool ptxfe_walk(const ptxfe_node *node, const ptxfe_visitor *visitor, void *context);

#endif
