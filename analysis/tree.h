/* Small questions about a checked tree, which several analyses ask. */
#ifndef ANALYSIS_TREE_H
#define ANALYSIS_TREE_H

#include "ast/module.h"

#include <ptxfe/analysis.h>

static inline bool is_checked(const ptxfe_module *module)
{
    return module->checked_revision == module->revision;
}

/* PTXFE_OK if the module is checked and the node is of this kind. */
static inline ptxfe_status admit_node(const ptxfe_module *module, const ptxfe_node *node,
                                      ptxfe_kind kind)
{
    if (!node || node->kind != kind)
        return PTXFE_BAD_ARGUMENT;
    return is_checked(module) ? PTXFE_OK : PTXFE_STALE;
}

/* What a node names, if it is a bound name; else NULL. */
static inline const struct entity *entity_of(const ptxfe_node *node)
{
    return node->kind == PTXFE_NODE_NAME && ast_symbol(node) ? node->symbol->entity : NULL;
}

static inline bool names_a(const ptxfe_node *node, enum entity_kind kind)
{
    const struct entity *entity = entity_of(node);
    return entity && entity->kind == kind;
}

/* A register of a function, not of the module. */
static inline bool is_own_register(const struct entity *entity)
{
    return entity->kind == ENTITY_REGISTER && entity->depth;
}

/* The name that a function, label, list or declarator declares: `%r` in %r<9>. */
static inline ptxfe_node *declared_name(const ptxfe_node *node)
{
    ptxfe_node *name = ast_field(node, PTXFE_FIELD_NAME);
    return name->kind == PTXFE_NODE_RANGE ? ast_children(name) : name;
}

/* NULL for a prototype, and for anything but a function. */
static inline ptxfe_node *function_body(const ptxfe_node *node)
{
    return node->kind == PTXFE_NODE_FUNCTION ? ast_field(node, PTXFE_FIELD_BODY) : NULL;
}

static inline const struct isa_variant *variant_of(const ptxfe_node *instruction)
{
    return ast_mnemonic(instruction)->variant;
}

/* Calls `visit` on every NAME below a node, in source order. Bodies count. */
typedef void name_visitor(void *context, const ptxfe_node *name);
void visit_names(const ptxfe_node *node, name_visitor *visit, void *context);

/* The architecture in the module's header, or the oldest if it has none. */
const struct isa_target *target_of(const ptxfe_module *module);

/* Lays out parameters one after the other. */
struct layout_cursor {
    struct nodes rest;
    uint64_t base; /* the address of the first, which alignment counts from */
    uint64_t end;  /* of those so far, as an address */
};

/* `field` is that of the parameters or that of the results. */
struct layout_cursor layout_start(const struct isa_target *target, const ptxfe_node *function,
                                  ptxfe_field field);
bool layout_next(struct layout_cursor *cursor, ptxfe_parameter_layout *layout);

static inline uint64_t round_up(uint64_t offset, uint64_t align)
{
    return align ? (offset + align - 1) / align * align : offset;
}

/* Removes from a statement the children that `is_unwanted` picks. */
void drop_children(ptxfe_node *statement,
                   bool (*is_unwanted)(const void *context, const ptxfe_node *child),
                   const void *context);

/* Removes a statement with any comment at the end of its line. A walk that stands on it can go on,
 * but may still meet that comment. */
void remove_line(ptxfe_node *statement);

/* A line marker holds for what follows it, even past the end of its statement. This copies the last
 * one inside each statement that will go to just after it. If memory runs out it changes nothing,
 * and returns false. */
typedef bool statement_test(const void *context, const ptxfe_node *statement);
bool save_line_markers(ptxfe_module *module, statement_test *will_go, const void *context);

/* Removes statements of these kinds, and the target option `debug`, at any depth. */
void remove_debug_data(ptxfe_node *container, uint64_t kinds);

#endif
