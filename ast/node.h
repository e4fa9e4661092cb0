/* How the tree is stored. ast/kinds.h lists the kinds and their fields.
 *
 * A node's children lie side by side in source order, each tagged with the field that it fills. A
 * node never moves: after an edit, a slot among the children may be a link to one that lies
 * elsewhere. So reach children through the functions here, and never by adding to a pointer. */
#ifndef AST_NODE_H
#define AST_NODE_H

#include "ast/kinds.h"
#include "isa/isa.h"
#include "support/atom.h"
#include "support/word.h"

#include <ptxfe/base.h>

enum node_flag {
    NODE_BLANK_BEFORE = 1, /* a statement with a blank line above it */
    NODE_TRAILING = 2,     /* a comment on the line of what precedes it */
    NODE_NO_SEMICOLON = 4, /* a .func prototype written without one */
    NODE_NOT_IN_JSON = 4,  /* a comment or marker that the document read does not have here */
    NODE_COMPACT = 8,      /* it uses `short_text` or `compact`, and so needs no pointer */
    NODE_BOUND = 16,       /* a name that points to its symbol */
    NODE_REMOVED = 32,     /* it is in no list, or no longer among its owner's children */
    NODE_PLACED = 64,      /* a statement that an edit put where it is */
    NODE_EDITED = 128      /* the source text at its span no longer says what it does */
};

struct ptxfe_node {
    uint8_t kind;      /* a ptxfe_kind; PTXFE_NODE_NONE in a link and in the head of a list */
    uint8_t word;      /* an enum word */
    uint8_t field : 6; /* a ptxfe_field; PTXFE_FIELD_NONE in a statement */
    uint8_t hop : 2;   /* the way back to the first child: see ast_hop_at */
    uint8_t flags;
    uint32_t start; /* or PTXFE_NO_OFFSET */
    union {
        struct branch *branch; /* any kind not named below */
        struct {
            uint32_t end, count;
        } compact; /* the same, if it has no children or they directly follow its statement */
        struct statement_list *list;       /* MODULE, BLOCK */
        const struct isa_variant *variant; /* MNEMONIC */
        struct atom *atom;                 /* NAME until bound, IDENTIFIER, SINK, WARP_SIZE */
        ptxfe_symbol *symbol;              /* NAME once bound */
        const struct long_text *long_text; /* INTEGER, FLOAT, STRING, COMMENT, LINE_MARKER */
        char short_text[8];                /* a number, when it fits */
        ptxfe_node *link;
    };
};

struct branch {
    uint32_t end;
    uint32_t count : 31;
    uint32_t has_room : 1; /* for more children: see ast_append_child */
    ptxfe_node *owner;
    ptxfe_node children[];
};

struct long_text {
    uint32_t source_length; /* with any quotes and CRs, which `text` lacks */
    char text[];
};

struct statement {
    ptxfe_node node;
    struct statement *previous, *next;
    ptxfe_node *container; /* a MODULE or BLOCK; the module's `limbo` if it is in no list */
};

/* A ring through `head`. */
struct statement_list {
    struct statement head;
    struct unit *unit;
    struct packed_data *packed; /* NULL unless it is a section: see ast/packed_data.h */
    uint32_t end;
    uint8_t depth;    /* how many blocks are around its statements */
    bool is_deferred; /* a body of an outline: see ast_open_list */
};

/* The tree needs only a symbol's name. bind/ gives the rest its meaning. */
struct ptxfe_symbol {
    struct atom *name;
    struct entity *entity;
    uint32_t number;
    bool is_member; /* of a range such as %r<9> */
    bool is_renamed;
    bool is_respelling; /* it is the start of a struct respelling */
};

/* %r01 means %r1, but must print as it was written. */
struct respelling {
    ptxfe_symbol written;
    ptxfe_symbol *meant;
};

/* The deepest that blocks nest, and separately the parts of one statement. Visitors may recurse. */
enum { AST_MAX_DEPTH = 200 };

#define NO_SPAN ((ptxfe_span){PTXFE_NO_OFFSET, PTXFE_NO_OFFSET})

/* ---- Kinds ---- */

static inline bool ast_is_one_of(const ptxfe_node *node, uint64_t kinds)
{
    return kinds >> node->kind & 1;
}

/* Whether a node is of a kind that has children. Statements in a list are not children. */
static inline bool ast_has_branch(const ptxfe_node *node)
{
    return !ast_is_one_of(node, AST_LEAF_KINDS | AST_LIST_KINDS | KIND_BIT(NONE));
}

static inline bool ast_is_statement(const ptxfe_node *node)
{
    return node->field == PTXFE_FIELD_NONE && node->kind != PTXFE_NODE_MODULE;
}

/* ---- Children. These need a node with a branch. ---- */

struct nodes {
    ptxfe_node *slots;
    size_t count;
};

static inline ptxfe_node *ast_follow(ptxfe_node *slot)
{
    return __builtin_expect(slot->kind != PTXFE_NODE_NONE, 1) ? slot : slot->link;
}

static inline ptxfe_node *nodes_at(struct nodes nodes, size_t index)
{
    return ast_follow(nodes.slots + index);
}

static inline struct nodes nodes_slice(struct nodes nodes, size_t first, size_t count)
{
    return (struct nodes){nodes.slots + first, count};
}

/* Takes the first one off, and returns it. */
static inline ptxfe_node *nodes_take(struct nodes *nodes)
{
    nodes->count--;
    return ast_follow(nodes->slots++);
}

static inline struct statement *ast_statement(const ptxfe_node *node)
{
    return (struct statement *)node;
}

static inline struct nodes ast_children(const ptxfe_node *node)
{
    if (!(node->flags & NODE_COMPACT))
        return (struct nodes){node->branch->children, node->branch->count};
    size_t count = node->compact.count;
    return (struct nodes){count ? (ptxfe_node *)(ast_statement(node) + 1) : (ptxfe_node *)node,
                          count};
}

static inline size_t ast_child_count(const ptxfe_node *node)
{
    return ast_children(node).count;
}

static inline ptxfe_node *ast_child(const ptxfe_node *node, size_t index)
{
    return nodes_at(ast_children(node), index);
}

/* The first child in this field, or NULL. */
static inline ptxfe_node *ast_field(const ptxfe_node *node, ptxfe_field field)
{
    struct nodes children = ast_children(node);
    for (size_t i = 0; i < children.count; i++)
        if (children.slots[i].field == field)
            return nodes_at(children, i);
    return NULL;
}

/* The children in one field, which lie side by side. */
struct nodes ast_field_list(const ptxfe_node *node, ptxfe_field field) __attribute__((pure));

/* The position after the last child in a field, or that which its first child would have. */
size_t ast_field_end(const ptxfe_node *node, ptxfe_field field);

/* The comments written inside a node. They come last, so seeing none is quick. */
static inline struct nodes ast_comments(const ptxfe_node *node)
{
    struct nodes children = ast_children(node);
    if (!children.count || children.slots[children.count - 1].field != PTXFE_FIELD_COMMENTS)
        return nodes_slice(children, children.count, 0);
    return ast_field_list(node, PTXFE_FIELD_COMMENTS);
}

/* All the other children. */
static inline struct nodes ast_before_comments(const ptxfe_node *node)
{
    struct nodes children = ast_children(node);
    while (children.count && children.slots[children.count - 1].field == PTXFE_FIELD_COMMENTS)
        children.count--;
    return children;
}

/* The first qualifier of this class, or NULL. Those after .ptr do not count. */
ptxfe_node *ast_qualifier(const ptxfe_node *node, enum word_class class);

/* The position of a node among these, or their count if it is not one of them. */
size_t nodes_index_of(struct nodes nodes, const ptxfe_node *node);

#define AST_FOR_NODES(node, list)                                                                  \
    for (ptxfe_node *node##_slot = (list).slots, *node##_end = node##_slot + (list).count, *node;  \
         node##_slot < node##_end && (node = ast_follow(node##_slot), true); node##_slot++)

#define AST_FOR_CHILDREN(child, node) AST_FOR_NODES (child, ast_children(node))

#define AST_FOR_FIELD(child, node, field) AST_FOR_NODES (child, ast_field_list(node, field))

/* ---- Statements ---- */

/* The statement after this one, or NULL. */
static inline ptxfe_node *ast_next(const ptxfe_node *statement)
{
    ptxfe_node *next = &ast_statement(statement)->next->node;
    return next->kind ? next : NULL;
}

static inline ptxfe_node *ast_previous(const ptxfe_node *statement)
{
    ptxfe_node *previous = &ast_statement(statement)->previous->node;
    return previous->kind ? previous : NULL;
}

void ast_unpack_data(struct statement_list *list);

/* Gives nodes to all the lines of a list. ast_first does this, so only code that has come to a
 * statement in another way, and goes on to its neighbours, needs to. */
static inline void ast_unpack(const ptxfe_node *container)
{
    if (container->list->packed)
        ast_unpack_data(container->list);
}

/* The first statement of a module or block, or NULL. */
static inline ptxfe_node *ast_first(const ptxfe_node *container)
{
    ast_unpack(container);
    return ast_next(&container->list->head.node);
}

static inline ptxfe_node *ast_container(const ptxfe_node *statement)
{
    return ast_statement(statement)->container;
}

#define AST_FOR_STATEMENTS(statement, container)                                                   \
    for (ptxfe_node *statement = ast_first(container); statement; statement = ast_next(statement))

/* The MODULE or BLOCK that holds the statements of a module, block, function or section. NULL for
 * any other node, for a prototype, and for NULL. */
ptxfe_node *ast_body(const ptxfe_node *node);

static inline bool ast_is_definition(const ptxfe_node *node)
{
    return node->kind == PTXFE_NODE_FUNCTION && ast_body(node);
}

/* ---- The way up ---- */

/* Going back from the child at this index by the distance that its hop stands for, again and again,
 * leads to the first child in a few hundred steps, even in a list of millions. */
enum { HOP_SHIFT = 7 };
static inline unsigned ast_hop_at(size_t index)
{
    return (unsigned)((index > 0) + (index >> HOP_SHIFT > 0) + (index >> 2 * HOP_SHIFT > 0));
}

/* The node that has or once had this part among its children. */
ptxfe_node *ast_owner(const ptxfe_node *part);

/* A part's owner, or a statement's container. NULL for a MODULE, and for what has been removed. */
ptxfe_node *ast_parent(const ptxfe_node *node);

/* The statement that a node is or is a part of. A MODULE gives the head of its list. */
ptxfe_node *ast_statement_of(const ptxfe_node *node);

/* Whether a node is `ancestor` or lies anywhere below it. */
bool ast_is_within(const ptxfe_node *node, const ptxfe_node *ancestor);

/* ---- Names and text ---- */

/* The symbol of a NAME that is bound; NULL for any other node. */
static inline ptxfe_symbol *ast_symbol(const ptxfe_node *node)
{
    if (!(node->flags & NODE_BOUND))
        return NULL;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a bound name has a symbol */
    return node->symbol->is_respelling ? ((struct respelling *)node->symbol)->meant : node->symbol;
}

/* Of a NAME, IDENTIFIER, SINK or WARP_SIZE. */
static inline struct atom *ast_atom(const ptxfe_node *node)
{
    const ptxfe_symbol *symbol = ast_symbol(node);
    if (!symbol)
        return node->atom;
    return symbol->is_renamed ? symbol->name : node->symbol->name;
}

static inline bool ast_is_renamed(const ptxfe_node *node)
{
    const ptxfe_symbol *symbol = ast_symbol(node);
    return node->kind == PTXFE_NODE_NAME &&
           (node->flags & NODE_EDITED || (symbol && symbol->is_renamed));
}

static inline void ast_unbind(ptxfe_node *name)
{
    if (!(name->flags & NODE_BOUND))
        return;
    uint8_t edited = ast_is_renamed(name) ? NODE_EDITED : 0;
    name->atom = ast_atom(name);
    name->flags = (uint8_t)((name->flags & ~NODE_BOUND) | edited);
}

/* The symbol must be spelt as the name is. */
static inline void ast_bind(ptxfe_node *name, ptxfe_symbol *symbol)
{
    ast_unbind(name);
    name->symbol = symbol;
    name->flags |= NODE_BOUND;
}

/* The text of a leaf. */
static inline const char *ast_text(const ptxfe_node *leaf)
{
    if (ast_is_one_of(leaf, AST_ATOM_KINDS))
        return ast_atom(leaf)->text;
    if (leaf->kind == PTXFE_NODE_MNEMONIC)
        return leaf->variant->spelling->text;
    return leaf->flags & NODE_COMPACT ? leaf->short_text : leaf->long_text->text;
}

/* The leaf that a node is named by or built on: `f` of a function, `%r` of `.reg .b32 %r<9>`, and
 * `a` of `-a.x` or `[a+4]`. NULL if it has none. */
ptxfe_node *ast_name_in(const ptxfe_node *node);

/* The symbol that such a name is bound to, or NULL. */
static inline ptxfe_symbol *ast_symbol_in(const ptxfe_node *node)
{
    const ptxfe_node *name = ast_name_in(node);
    return name ? ast_symbol(name) : NULL;
}

/* NO_SPAN for what an edit made, and for a name that has been renamed. */
ptxfe_span ast_span(const ptxfe_node *node);

/* ---- Instructions: a guard if there is one, the mnemonic, the operands, any comments ---- */

static inline bool ast_has_guard(const ptxfe_node *instruction)
{
    return ast_children(instruction).slots->field == PTXFE_FIELD_GUARD;
}

static inline ptxfe_node *ast_guard(const ptxfe_node *instruction)
{
    return ast_has_guard(instruction) ? ast_child(instruction, 0) : NULL;
}

static inline ptxfe_node *ast_mnemonic(const ptxfe_node *instruction)
{
    return ast_child(instruction, ast_has_guard(instruction));
}

static inline const struct isa_variant *ast_variant(const ptxfe_node *instruction)
{
    return ast_mnemonic(instruction)->variant;
}

static inline struct nodes ast_operands(const ptxfe_node *instruction)
{
    struct nodes children = ast_before_comments(instruction);
    size_t first = 1U + ast_has_guard(instruction);
    return nodes_slice(children, first, children.count - first);
}

#endif
