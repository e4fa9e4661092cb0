#include "bind/clash.h"

#include "bind/bind.h"
#include "bind/debug.h"
#include "bind/lookup.h"
#include "bind/use_index.h"

#include <string.h>

/* A name that is to be declared, or the prefix and the count of a range. */
struct claim {
    const struct entity *entity;
    const struct atom *name;
    bool is_range;
    const struct atom *prefix; /* of a new name, if it may be a member of a range */
};

static struct claim claim_of(const ptxfe_symbol *symbol, const struct atom *name)
{
    return (struct claim){symbol->entity, name, symbol_is_range(symbol), NULL};
}

static bool covers(const struct claim *claim, const struct atom *name)
{
    if (!claim->is_range)
        return name == claim->name;
    struct numbered_name parts = split_name(name);
    return parts.prefix_length == claim->name->length && parts.prefix_length < name->length &&
           parts.index < claim->entity->member_count &&
           memcmp(name->text, claim->name->text, parts.prefix_length) == 0;
}

static bool overlaps_range(const struct claim *range, const ptxfe_symbol *other)
{
    if (other->entity == range->entity)
        return false;
    return symbol_is_range(other) ? other->name == range->name : covers(range, other->name);
}

/* A symbol that a unit declares or uses, and that a range would overlap. With a scope, only one
 * that is declared there or further out. */
static const ptxfe_symbol *find_overlap(const struct scopes *scopes, const struct claim *range,
                                        const ptxfe_node *scope)
{
    for (size_t i = 0; i < scopes->symbols.count; i++) {
        const ptxfe_symbol *other = scopes->symbols.items[i];
        const ptxfe_node *home = other->entity->scope;
        if (overlaps_range(range, other) && (!scope || (home && ast_is_within(scope, home))))
            return other;
    }
    for (size_t i = 0; i < scopes->imports.capacity; i++)
        if (scopes->imports.slots[i].key && overlaps_range(range, scopes->imports.slots[i].key))
            return scopes->imports.slots[i].key;
    return NULL;
}

/* A register or variable may hide a symbol of the module that its function does not use. A label
 * may not, as a jump from above it would find the other. */
static const ptxfe_symbol *find_hidden(const ptxfe_node *scope, const struct claim *claim)
{
    const struct scopes *scopes = scope->list->unit->scopes;
    if (claim->is_range)
        return find_overlap(scopes, claim, scope);
    for (; scope; scope = outer_scope(scope)) {
        const ptxfe_symbol *other = declared_in(scope, claim->name);
        bool is_used =
            other && (scope->list->unit == scopes->unit || other->entity->is_range ||
                      !entity_is_data(claim->entity) || pointer_map_find(&scopes->imports, other));
        if (is_used)
            return other;
    }
    return NULL;
}

/* A jump to a label further down a block finds first whatever is declared above the block. */
const ptxfe_symbol *bind_find_inner_label(const ptxfe_node *scope, const ptxfe_symbol *symbol)
{
    struct scopes *scopes = scope->list->unit->scopes;
    struct claim claim = claim_of(symbol, symbol->name);
    if (!claim.is_range && !scopes_have_inner(scopes, symbol->name, false))
        return NULL;
    for (size_t i = 0; i < scopes->symbols.count; i++) {
        const ptxfe_symbol *other = scopes->symbols.items[i];
        if (other != symbol && other->entity->kind == ENTITY_LABEL && covers(&claim, other->name) &&
            ast_is_within(other->entity->scope, scope))
            return other;
    }
    return NULL;
}

const ptxfe_symbol *bind_find_hidden(const ptxfe_node *scope, const ptxfe_symbol *symbol)
{
    struct claim claim = claim_of(symbol, symbol->name);
    const ptxfe_symbol *hidden = find_hidden(scope, &claim);
    return hidden && hidden->entity != symbol->entity ? hidden : NULL;
}

/* As declared_in, for a caller that has found the prefix: most names have none. */
static bool has_name(const ptxfe_node *scope, const struct claim *claim)
{
    return scopes_find(scope->list->unit->scopes, scope, claim->name, false) ||
           (claim->prefix && range_holding(scope, claim->name));
}

/* Whether any scope of a unit declares what the claim covers. */
static bool declares(struct scopes *scopes, const struct claim *claim)
{
    if (claim->is_range)
        return find_overlap(scopes, claim, NULL);
    return has_name(scopes_outermost(scopes), claim) ||
           scopes_have_inner(scopes, claim->name, false) ||
           (claim->prefix && scopes_have_inner(scopes, claim->prefix, true));
}

static bool has_unresolved(const struct scopes *scopes, const struct claim *claim)
{
    for (size_t i = 0; i < scopes->unresolved.count; i++) {
        const ptxfe_node *name = scopes->unresolved.items[i];
        if (is_unresolved_in(scopes, name) && covers(claim, ast_atom(name)))
            return true;
    }
    return false;
}

static bool is_taken_in(struct scopes *scopes, const struct claim *claim)
{
    return declares(scopes, claim) || has_unresolved(scopes, claim);
}

/* Whether a range of labels ends just before this name, and so might take it in. */
static bool has_range_for(const struct scopes *scopes, const struct claim *claim)
{
    for (size_t i = 0; scopes->is_irregular && i < scopes->symbols.count; i++) {
        const ptxfe_symbol *range = scopes->symbols.items[i];
        if (range->entity->kind == ENTITY_LABEL_RANGE && range->name == claim->prefix &&
            range->entity->range->labels.count == split_name(claim->name).index)
            return true;
    }
    return false;
}

static bool is_taken_anywhere(ptxfe_module *module, const struct claim *claim)
{
    if (is_taken_in(module->top.scopes, claim) || find_debug_label(module, claim->name))
        return true;
    AST_FOR_STATEMENTS (statement, &module->root) {
        struct unit *body = ast_is_definition(statement) ? ast_function_unit_of(statement) : NULL;
        if (body && (is_taken_in(body->scopes, claim) || has_range_for(body->scopes, claim)))
            return true;
    }
    return false;
}

/* A symbol that debug data names must have a name that no other function has. */
bool bind_is_name_taken(const ptxfe_symbol *symbol, struct atom *name)
{
    struct unit *unit = symbol_unit(symbol);
    struct claim claim = claim_of(symbol, name);
    claim.prefix = prefix_of(unit->module, name);
    if (isa_find_special(name->text) || is_named_by_debug_data(unit->module, name))
        return true;
    if (unit->function && !is_named_by_debug_data(unit->module, symbol->name))
        return is_taken_in(unit->scopes, &claim) ||
               (!claim.is_range && has_name(&unit->module->root, &claim));
    bind_everything(unit->module);
    return is_taken_anywhere(unit->module, &claim);
}

bool bind_is_range_prefix(const ptxfe_module *module, const char *text, size_t length)
{
    const struct atom *prefix = atom_find(&module->atoms, text, length);
    return prefix && pointer_map_find(&module->range_prefixes, prefix);
}

bool bind_is_name_new(const ptxfe_module *module, const char *text, size_t length)
{
    size_t prefix_length = length;
    while (prefix_length && strchr("0123456789", text[prefix_length - 1]))
        prefix_length--;
    return !atom_find(&module->atoms, text, length) &&
           !(prefix_length < length && bind_is_range_prefix(module, text, prefix_length));
}
