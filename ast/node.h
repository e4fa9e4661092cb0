/* How the tree is stored. <ptxfe/kinds.h> lists the kinds, and ast/schema.c their fields.
 *
 * Every node is 16 bytes. A node's children lie side by side in source order, each tagged with the
 * field that it fills. Statements also carry links, so that inserting one takes constant time.
 */
#ifndef AST_NODE_H
#define AST_NODE_H

#include "ast/symbol.h"
#include "isa/isa.h"
#include "support/atom.h"
#include "support/word.h"

#include <ptxfe/base.h>
#include <ptxfe/kinds.h>

enum node_flag {
    NODE_LINKED = 1,       /* it is the start of a struct statement */
    NODE_BLANK_BEFORE = 2, /* a statement with a blank line above it */
    NODE_TRAILING = 4,     /* a comment on the line of what precedes it */
    NODE_NO_SEMICOLON = 8, /* a .func prototype written without one */
    NODE_NOT_IN_JSON = 8,  /* a comment or marker that the document read does not have here */
    NODE_REMOVED = 16,     /* a statement that is in no list */
    NODE_SHORT = 32,       /* a leaf whose text is in `short_text` */
    NODE_BOUND = 64        /* a name that the checker has bound */
};

struct ptxfe_node {
    uint8_t kind; /* a ptxfe_kind */
    union {
        uint8_t field; /* of a part: a ptxfe_field */
        uint8_t depth; /* of a statement: how many blocks are around it */
    };
    uint8_t word; /* an enum word */
    uint8_t flags;
    uint32_t start; /* or PTXFE_NO_OFFSET */
    union {
        struct branch *branch;             /* any kind not named below */
        struct statement_list *list;       /* MODULE, BLOCK */
        const struct isa_variant *variant; /* MNEMONIC */
        struct atom *atom;                 /* NAME until bound, IDENTIFIER, SINK, WARP_SIZE */
        struct ptxfe_symbol *symbol;       /* NAME once bound */
        const struct long_text *long_text; /* INTEGER, FLOAT, STRING, COMMENT, LINE_MARKER */
        char short_text[8];                /* the same, when it fits */
    };
};

struct branch {
    uint32_t end, count;
    ptxfe_node children[];
};

struct long_text {
    uint32_t source_length; /* with any quotes and CRs, which `text` lacks */
    char text[];
};

struct statement {
    ptxfe_node node;
    struct statement *previous, *next;
};

/* A ring through `head`, whose node has the kind PTXFE_NODE_NONE. */
struct statement_list {
    struct statement head;
    uint32_t end;
};

/* The deepest that blocks nest, and separately the parts of one statement. Visitors may recurse. */
enum { AST_MAX_DEPTH = 200 };

#define NO_SPAN ((ptxfe_span){PTXFE_NO_OFFSET, PTXFE_NO_OFFSET})
#define KIND_BIT(kind) ((uint64_t)1 << PTXFE_NODE_##kind)

static inline bool ast_is_one_of(const ptxfe_node *node, uint64_t kinds)
{
    return kinds >> node->kind & 1;
}

#define AST_LIST_KINDS (KIND_BIT(MODULE) | KIND_BIT(BLOCK))
#define AST_ATOM_KINDS                                                                             \
    (KIND_BIT(NAME) | KIND_BIT(IDENTIFIER) | KIND_BIT(SINK) | KIND_BIT(WARP_SIZE))
#define AST_TEXT_KINDS                                                                             \
    (KIND_BIT(INTEGER) | KIND_BIT(FLOAT) | KIND_BIT(STRING) | KIND_BIT(COMMENT) |                  \
     KIND_BIT(LINE_MARKER))
#define AST_LEAF_KINDS (AST_ATOM_KINDS | AST_TEXT_KINDS | KIND_BIT(MNEMONIC))

static inline bool ast_has_branch(const ptxfe_node *node)
{
    return !ast_is_one_of(node, AST_LEAF_KINDS | AST_LIST_KINDS | KIND_BIT(NONE));
}

/* These two need a node with a branch. */
static inline ptxfe_node *ast_children(const ptxfe_node *node)
{
    return node->branch->children;
}

static inline size_t ast_child_count(const ptxfe_node *node)
{
    return node->branch->count;
}

/* The first child in this field, or NULL. */
static inline ptxfe_node *ast_field(const ptxfe_node *node, ptxfe_field field)
{
    for (uint32_t i = 0; i < node->branch->count; i++)
        if (node->branch->children[i].field == field)
            return &node->branch->children[i];
    return NULL;
}

/* The children in one field, which lie side by side. */
struct nodes {
    ptxfe_node *items;
    size_t count;
};

struct nodes ast_field_list(const ptxfe_node *node, ptxfe_field field);

/* The comments written inside a node with a branch. They come last, so seeing none is quick. */
static inline struct nodes ast_comments(const ptxfe_node *node)
{
    size_t count = ast_child_count(node);
    if (!count || ast_children(node)[count - 1].field != PTXFE_FIELD_COMMENTS)
        return (struct nodes){0};
    return ast_field_list(node, PTXFE_FIELD_COMMENTS);
}

/* Whether a node is a pair or group whose children are the parts of `operand`. */
static inline bool ast_has_parts_of(const ptxfe_node *node, const struct isa_operand *operand)
{
    return ast_is_one_of(node, KIND_BIT(PAIR) | KIND_BIT(GROUP)) &&
           operand->part_count == ast_child_count(node);
}

#define AST_FOR_CHILDREN(child, node)                                                              \
    for (ptxfe_node *child = ast_children(node), *child##_end = child + ast_child_count(node);     \
         child < child##_end; child++)

#define AST_FOR_FIELD(child, node, field_id)                                                       \
    for (ptxfe_node *child = ast_field(node, field_id),                                            \
                    *child##_end = ast_children(node) + ast_child_count(node);                     \
         child && child < child##_end && child->field == (field_id); child++)

static inline struct statement *ast_statement(const ptxfe_node *node)
{
    return (struct statement *)node;
}

/* The statement after this one, or NULL. */
static inline ptxfe_node *ast_next(const ptxfe_node *statement)
{
    ptxfe_node *next = &ast_statement(statement)->next->node;
    return next->kind ? next : NULL;
}

/* The first statement of a module or block, or NULL. */
static inline ptxfe_node *ast_first(const ptxfe_node *container)
{
    return ast_next(&container->list->head.node);
}

#define AST_FOR_STATEMENTS(statement, container)                                                   \
    for (ptxfe_node *statement = ast_first(container); statement; statement = ast_next(statement))

/* The statements of a module, block, function or section. NULL for any other node, and for NULL. */
struct statement_list *ast_list_of(const ptxfe_node *container);

/* Of a NAME, IDENTIFIER, SINK or WARP_SIZE. */
static inline struct atom *ast_atom(const ptxfe_node *node)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a bound name has a symbol */
    return node->flags & NODE_BOUND ? node->symbol->name : node->atom;
}

/* The symbol of a NAME that the checker has bound, else NULL. */
static inline struct ptxfe_symbol *ast_symbol(const ptxfe_node *node)
{
    return node->flags & NODE_BOUND ? node->symbol : NULL;
}

static inline void ast_bind(ptxfe_node *name, struct ptxfe_symbol *symbol)
{
    name->symbol = symbol;
    name->flags |= NODE_BOUND;
}

static inline void ast_unbind(ptxfe_node *name)
{
    name->atom = ast_atom(name);
    name->flags &= (uint8_t)~NODE_BOUND;
}

/* The text of a leaf. */
static inline const char *ast_text(const ptxfe_node *leaf)
{
    if (ast_is_one_of(leaf, AST_ATOM_KINDS))
        return ast_atom(leaf)->text;
    if (leaf->kind == PTXFE_NODE_MNEMONIC)
        return leaf->variant->spelling->text;
    return leaf->flags & NODE_SHORT ? leaf->short_text : leaf->long_text->text;
}

ptxfe_span ast_span(const ptxfe_node *node);

/* An instruction's children are its guard if it has one, its mnemonic, its operands, and then any
 * comments. */
static inline ptxfe_node *ast_guard(const ptxfe_node *instruction)
{
    ptxfe_node *first = ast_children(instruction);
    return first->kind == PTXFE_NODE_MNEMONIC ? NULL : first;
}

static inline ptxfe_node *ast_mnemonic(const ptxfe_node *instruction)
{
    ptxfe_node *first = ast_children(instruction);
    return first + (first->kind != PTXFE_NODE_MNEMONIC);
}

static inline struct nodes ast_operands(const ptxfe_node *instruction)
{
    ptxfe_node *mnemonic = ast_mnemonic(instruction);
    size_t count =
        ast_child_count(instruction) - (size_t)(mnemonic + 1 - ast_children(instruction));
    while (count && mnemonic[count].field == PTXFE_FIELD_COMMENTS)
        count--;
    return (struct nodes){mnemonic + 1, count};
}

#endif
