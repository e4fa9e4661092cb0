#include "ast/change.h"

#include "ast/build.h"
#include "ast/order.h"
#include "ast/schema.h"
#include "ast/walk.h"

static void mark_unit(struct unit *unit)
{
    ptxfe_module *module = unit->module;
    if (unit == &module->detached)
        return;
    unit->revision = ++module->revision;
    if (!unit->is_unchecked) {
        unit->is_unchecked = true;
        unit->next_unchecked = module->unchecked;
        module->unchecked = unit;
    }
    if (unit->reaches_module_scope || unit == &module->debug)
        mark_unit(&module->top);
}

/* For a statement that has arrived, has changed or is about to leave. */
static void mark_statement(ptxfe_node *statement)
{
    struct unit *unit = ast_unit_of(statement);
    ptxfe_module *module = unit->module;
    mark_unit(unit);
    if (unit == &module->top && ast_is_one_of(statement, KIND_BIT(SECTION) | KIND_BIT(DWARF)))
        mark_unit(&module->debug);
    if (statement->kind == PTXFE_NODE_FUNCTION) {
        module->line_revision = module->revision;
    } else if (unit != &module->detached && ast_find(statement, KIND_BIT(LOC))) {
        module->line_revision = module->revision;
        arena_release(unit->line_table);
        unit->line_table = NULL;
    }
}

/* A definition's parameters are in the scope of its body. */
static void mark_part(ptxfe_node *part)
{
    ptxfe_node *statement = ast_statement_of(part);
    statement->flags |= NODE_EDITED;
    mark_statement(statement);
    if (ast_is_definition(statement))
        mark_unit(ast_function_unit_of(statement));
}

/* ---- Statements ---- */

void ast_reserve_changes(ptxfe_module *module, size_t removals, size_t returns)
{
    VECTOR_RESERVE(&module->arena, &module->departures, removals);
    if (returns)
        pointer_map_reserve(&module->arena, &module->returns, returns);
}

void ast_insert(struct statement *place, ptxfe_node *statement)
{
    struct unit *unit = place->container->list->unit;
    ptxfe_module *module = unit->module;
    ast_unpack(place->container);
    if (ast_statement(statement)->next)
        *pointer_map_at(&module->arena, &module->returns, statement) =
            (uint32_t)module->departures.count;
    ast_link_before(place, statement);
    statement->flags |= NODE_PLACED;
    unit->has_placed_statements = true;
    if (statement->kind == PTXFE_NODE_SECTION)
        module->debug.has_placed_statements = true;
    mark_statement(statement);
}

void ast_remove(ptxfe_node *statement)
{
    ptxfe_module *module = ast_module_of(statement);
    struct statement *links = ast_statement(statement);
    ast_unpack(links->container);
    VECTOR_PUSH(&module->arena, &module->departures, (struct departure){links, links->next});
    mark_statement(statement);
    ast_forget_order(statement);
    ast_unlink(statement);
}

/* ---- Children ---- */

struct rearrangement ast_rearrange(ptxfe_node *node, size_t capacity)
{
    struct branch *branch = arena_alloc(&ast_module_of(node)->arena, ast_branch_size(capacity));
    *branch = (struct branch){.end = ast_span(node).end, .owner = node};
    return (struct rearrangement){node, branch};
}

static ptxfe_node *push_slot(struct branch *branch, ptxfe_field field, ptxfe_node slot)
{
    size_t index = branch->count;
    ast_set_field(&slot, field);
    slot.hop = ast_hop_at(index) & 3U;
    branch->children[index] = slot;
    branch->count = (index + 1) & INT32_MAX;
    return &branch->children[index];
}

void ast_keep_child(struct rearrangement *rearrangement, ptxfe_node *child)
{
    push_slot(rearrangement->branch, child->field, (ptxfe_node){.link = child});
}

void ast_keep_children(struct rearrangement *rearrangement, struct nodes children)
{
    AST_FOR_NODES (child, children)
        ast_keep_child(rearrangement, child);
}

void ast_add_child(struct rearrangement *rearrangement, ptxfe_field field, ptxfe_node child)
{
    ast_settle(push_slot(rearrangement->branch, field, child));
}

static struct rearrangement splice_with_room(ptxfe_node *node, size_t index, size_t count,
                                             ptxfe_field field, const ptxfe_node *added,
                                             size_t added_count, size_t capacity)
{
    struct nodes old = ast_children(node);
    struct rearrangement spliced = ast_rearrange(node, capacity);
    ast_keep_children(&spliced, nodes_slice(old, 0, index));
    for (size_t i = 0; i < added_count; i++)
        ast_add_child(&spliced, field, added[i]);
    ast_keep_children(&spliced, nodes_slice(old, index + count, old.count - index - count));
    return spliced;
}

struct rearrangement ast_splice(ptxfe_node *node, size_t index, size_t count, ptxfe_field field,
                                const ptxfe_node *added, size_t added_count)
{
    return splice_with_room(node, index, count, field, added, added_count,
                            ast_child_count(node) - count + added_count);
}

void ast_commit(const struct rearrangement *rearrangement)
{
    ptxfe_node *node = rearrangement->node;
    AST_FOR_CHILDREN (child, node)
        child->flags |= NODE_REMOVED;
    node->flags = (uint8_t)((node->flags & ~NODE_COMPACT) | NODE_EDITED);
    node->branch = rearrangement->branch;
    AST_FOR_CHILDREN (child, node)
        child->flags &= (uint8_t)~NODE_REMOVED;
    mark_part(node);
}

/* How many children fit in an array that has room and holds this many. */
static size_t capacity_for(size_t count)
{
    size_t capacity = 16;
    while (capacity < count)
        capacity *= 2;
    return capacity;
}

void ast_append_child(ptxfe_node *node, ptxfe_field field, ptxfe_node child)
{
    size_t count = ast_child_count(node);
    size_t index = ast_field_end(node, field);
    bool has_room =
        !(node->flags & NODE_COMPACT) && node->branch->has_room && count < capacity_for(count);
    if (has_room && index == count) {
        ast_settle(push_slot(node->branch, field, child));
        mark_part(node);
        return;
    }
    struct rearrangement longer =
        splice_with_room(node, index, 0, field, &child, 1, capacity_for(count + 1));
    longer.branch->has_room = true;
    ast_commit(&longer);
}

void ast_overwrite(ptxfe_node *part, ptxfe_node replacement)
{
    if (ast_has_branch(part))
        AST_FOR_CHILDREN (child, part)
            child->flags |= NODE_REMOVED;
    replacement.field = part->field;
    replacement.hop = part->hop;
    replacement.flags |= part->flags & NODE_REMOVED;
    *part = replacement;
    ast_settle(part);
    ast_owner(part)->flags |= NODE_EDITED;
    mark_part(part);
}

void ast_rename(struct unit *unit, ptxfe_symbol *symbol, struct atom *name)
{
    symbol->name = name;
    symbol->is_renamed = true;
    unit->module->has_renames = true;
    unit->module->has_renamed_globals |= !unit->function || unit->reaches_module_scope;
    mark_unit(unit);
}
