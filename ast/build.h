/* Making nodes, and filling lists that nothing has seen yet. ast/change.h has the edits. */
#ifndef AST_BUILD_H
#define AST_BUILD_H

#include "ast/module.h"

#include <string.h>

/* A node that is made here is a value. It gets its address, and its children their way up, when it
 * is copied into its parent or made a statement. */

/* A NAME, IDENTIFIER, SINK or WARP_SIZE. */
static inline ptxfe_node ast_atom_leaf(ptxfe_kind kind, uint32_t start, struct atom *atom)
{
    return (ptxfe_node){.kind = (uint8_t)kind, .start = start, .atom = atom};
}

/* A NAME that is bound already, and has no place. */
static inline ptxfe_node ast_bound_name(ptxfe_symbol *symbol)
{
    return (ptxfe_node){
        .kind = PTXFE_NODE_NAME, .flags = NODE_BOUND, .start = PTXFE_NO_OFFSET, .symbol = symbol};
}

/* An INTEGER, FLOAT, STRING, COMMENT or LINE_MARKER. */
ptxfe_node ast_text_leaf(struct arena *arena, ptxfe_kind kind, ptxfe_span span, const char *text,
                         size_t length);

/* A number of under eight bytes in the source, whose padding lets this copy eight at once. */
static inline ptxfe_node ast_short_number(ptxfe_kind kind, ptxfe_span span, const char *text)
{
    static const int8_t ones_then_zeros[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
    uint64_t bytes;
    uint64_t mask;
    memcpy(&bytes, text, sizeof bytes);
    memcpy(&mask, ones_then_zeros + sizeof mask - (span.end - span.start), sizeof mask);
    bytes &= mask;
    ptxfe_node leaf = {.kind = (uint8_t)kind, .flags = NODE_COMPACT, .start = span.start};
    memcpy(leaf.short_text, &bytes, sizeof bytes);
    return leaf;
}

/* Any number in the source. */
static inline ptxfe_node ast_number_leaf(struct arena *arena, ptxfe_kind kind, ptxfe_span span,
                                         const char *text)
{
    size_t length = span.end - span.start;
    return length < sizeof(uint64_t) ? ast_short_number(kind, span, text)
                                     : ast_text_leaf(arena, kind, span, text, length);
}

/* NODE_BLANK_BEFORE if a blank line lies above this offset, NODE_TRAILING if other text is on its
 * line, or 0. */
uint8_t ast_layout_before(const struct source *source, uint32_t start);

static inline size_t ast_branch_size(size_t count)
{
    return sizeof(struct branch) + count * sizeof(ptxfe_node);
}

/* A node over copies of these children, whose fields it assigns. */
ptxfe_node ast_branch(struct arena *arena, ptxfe_kind kind, ptxfe_span span,
                      const ptxfe_node *children, size_t count);

/* Tells what lies below a node that the node is now at this address. */
static inline void ast_settle(ptxfe_node *node)
{
    if (ast_is_one_of(node, AST_LIST_KINDS)) {
        node->list->head.container = node;
        AST_FOR_STATEMENTS (statement, node)
            ast_statement(statement)->container = node;
    } else if (ast_has_branch(node) && !(node->flags & NODE_COMPACT)) {
        node->branch->owner = node;
    }
}

/* Copies children, given in source order, to their array in a node of this kind. The two may be the
 * same array. */
void ast_fill_children(ptxfe_kind kind, ptxfe_node *slots, const ptxfe_node *children,
                       size_t count);

static inline void ast_set_field(ptxfe_node *node, ptxfe_field field)
{
    node->field = field & 63U;
}

/* Where a node with a branch keeps the end of its span. */
static inline uint32_t *ast_end_of(ptxfe_node *node)
{
    return node->flags & NODE_COMPACT ? &node->compact.end : &node->branch->end;
}

void ast_list_init(struct statement_list *list, struct unit *unit, ptxfe_node *container);

/* An empty BLOCK, in no unit yet. */
ptxfe_node ast_block(struct arena *arena, ptxfe_module *module, uint32_t start);

/* An empty MODULE that is not the root, to hold statements until they are inserted. */
ptxfe_node *ast_new_fragment(ptxfe_module *module);

/* Makes any node a statement, in no list yet. */
ptxfe_node *ast_new_statement(struct arena *arena, ptxfe_module *module, ptxfe_node node);

/* The same as a statement of ast_branch, in less memory. */
ptxfe_node *ast_new_branch_statement(struct arena *arena, ptxfe_module *module, ptxfe_kind kind,
                                     ptxfe_span span, const ptxfe_node *children, size_t count);

/* Gives an address to a part that has no parent. */
ptxfe_node *ast_new_loose_part(ptxfe_module *module, ptxfe_node part);

/* Gives a definition the unit for its body, which may be empty as yet. */
void ast_give_unit(ptxfe_node *function, struct arena *arena);

/* Notes that a name is the prefix of a range, so that no fresh name will start with it. */
void ast_note_range(ptxfe_module *module, const struct atom *prefix);

/* Gives the lists in a statement the unit and the depth that its own list implies. */
void ast_settle_lists(ptxfe_node *statement);

/* Statements that matter outside the body that they stand in. */
#define AST_MODULE_SCOPE_KINDS (KIND_BIT(FUNCTION) | KIND_BIT(ALIAS) | KIND_BIT(TARGET))

/* `place` is a statement, or the head of a list to append to it. */
static inline void ast_link_before(struct statement *place, ptxfe_node *node)
{
    struct statement *statement = ast_statement(node);
    statement->previous = place->previous;
    statement->next = place;
    statement->container = place->container;
    place->previous->next = statement;
    place->previous = statement;
    node->flags &= (uint8_t)~NODE_REMOVED;
    if (ast_is_one_of(node, AST_MODULE_SCOPE_KINDS | KIND_BIT(BLOCK) | KIND_BIT(SECTION)))
        ast_settle_lists(node);
}

/* The statement keeps its own links, so that a loop that stands on it can go on. */
void ast_unlink(ptxfe_node *node);

/* Unlinks a statement from a fragment that is being given up, as if it had never been in a list. */
void ast_take_from_fragment(ptxfe_node *statement);

/* Whether the parts of a statement nest more than `limit` deep. Bodies do not count. */
bool ast_is_deeper_than(const ptxfe_node *node, unsigned limit);

#endif
