/* Making nodes and linking statements. */
#ifndef AST_BUILD_H
#define AST_BUILD_H

#include "ast/node.h"

#include <string.h>

/* A NAME, IDENTIFIER, SINK or WARP_SIZE. */
static inline ptxfe_node ast_atom_leaf(ptxfe_kind kind, uint32_t start, struct atom *atom)
{
    return (ptxfe_node){.kind = (uint8_t)kind, .start = start, .atom = atom};
}

/* An INTEGER, FLOAT, STRING, COMMENT or LINE_MARKER. */
ptxfe_node ast_text_leaf(struct arena *arena, ptxfe_kind kind, ptxfe_span span, const char *text,
                         size_t length);

static inline size_t ast_branch_size(size_t count)
{
    return sizeof(struct branch) + count * sizeof(ptxfe_node);
}

/* A node over copies of these children, whose fields it assigns. */
ptxfe_node ast_branch(struct arena *arena, ptxfe_kind kind, ptxfe_span span,
                      const ptxfe_node *children, size_t count);

/* An empty BLOCK. */
ptxfe_node ast_block(struct arena *arena, uint32_t start);

void ast_list_init(struct statement_list *list);

/* Makes a node a statement, in no list yet. */
static inline ptxfe_node *ast_new_statement(struct arena *arena, ptxfe_node node)
{
    struct statement *statement = arena_alloc(arena, sizeof *statement);
    *statement = (struct statement){.node = node};
    statement->node.flags |= NODE_LINKED | NODE_REMOVED;
    return &statement->node;
}

/* `place` is a statement, or the head of a list to append to it. */
static inline void ast_link_before(struct statement *place, ptxfe_node *node)
{
    struct statement *statement = ast_statement(node);
    statement->previous = place->previous;
    statement->next = place;
    place->previous->next = statement;
    place->previous = statement;
    node->flags &= (uint8_t)~NODE_REMOVED;
    node->depth = place->node.depth;
}

/* The statement keeps its own links, so that a walk standing on it can go on. */
void ast_unlink(ptxfe_node *node);

/* Whether the parts of a statement nest more than `limit` deep. Bodies do not count. */
bool ast_is_deeper_than(const ptxfe_node *node, unsigned limit);

/* One more than any form has, so that too many operands match none. */
enum { AST_MAX_SHAPES = ISA_MAX_OPERANDS + 1 };

/* Describes operands for isa_match_operands, and returns how many it has described. */
size_t ast_shapes_of(struct nodes operands, struct isa_shape shapes[AST_MAX_SHAPES]);

/* Gives a mnemonic the variant that its operands matched. */
void ast_set_variant(ptxfe_node *mnemonic, struct nodes operands,
                     const struct isa_variant *variant);

#endif
