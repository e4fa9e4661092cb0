#include "bind/lookup.h"

#include "ast/form.h"
#include "ast/order.h"

#include <stdio.h>
#include <string.h>

/* ---- Numbered names ---- */

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Like ptxas, this stops counting at 64 bits and then keeps the low 32. */
struct numbered_name split_name(const struct atom *name)
{
    size_t length = name->length;
    while (length && is_digit(name->text[length - 1]))
        length--;
    uint64_t index = 0;
    for (const char *digit = name->text + length; *digit; digit++)
        index = index >= UINT64_MAX / 10 ? UINT64_MAX : 10 * index + (uint64_t)(*digit - '0');
    return (struct numbered_name){length, (uint32_t)index};
}

static struct atom *find_prefix(const ptxfe_module *module, const struct atom *name,
                                struct numbered_name parts)
{
    return parts.prefix_length < name->length
               ? atom_find(&module->atoms, name->text, parts.prefix_length)
               : NULL;
}

struct atom *prefix_of(const ptxfe_module *module, const struct atom *name)
{
    return find_prefix(module, name, split_name(name));
}

static size_t count_digits(uint32_t number)
{
    size_t digits = 1;
    for (; number >= 10; number /= 10)
        digits++;
    return digits;
}

struct atom *member_name(ptxfe_module *module, const struct atom *prefix, uint32_t index,
                         bool interns)
{
    char room[64]; /* inlining asks for a name for each register that it copies */
    size_t length = prefix->length + count_digits(index);
    char *text = length <= sizeof room ? room : arena_resize(&module->arena, NULL, length);
    memcpy(text, prefix->text, prefix->length);
    for (size_t i = length; i > prefix->length; index /= 10)
        text[--i] = (char)('0' + index % 10);
    struct atom *name = interns ? atom_intern(&module->atoms, text, length)
                                : atom_find(&module->atoms, text, length);
    if (text != room)
        arena_release(text);
    return name;
}

bool is_plainly_numbered(const struct atom *name, struct numbered_name parts)
{
    return name->length - parts.prefix_length == count_digits(parts.index);
}

/* ---- One scope ---- */

struct query {
    ptxfe_module *module;
    const struct atom *name, *prefix;
    struct numbered_name parts;
};

static struct query query_for(ptxfe_module *module, const struct atom *name)
{
    if (!ast_may_be_in_range(module, name))
        return (struct query){.module = module, .name = name};
    struct numbered_name parts = split_name(name);
    return (struct query){module, name, find_prefix(module, name, parts), parts};
}

static ptxfe_symbol *find_range(const ptxfe_node *scope, const struct query *query)
{
    const struct scopes *scopes = scope->list->unit->scopes;
    ptxfe_symbol *range = query->prefix ? scopes_find(scopes, scope, query->prefix, true) : NULL;
    return range && query->parts.index < range->entity->member_count ? range : NULL;
}

ptxfe_symbol *range_holding(const ptxfe_node *scope, const struct atom *name)
{
    struct query query = query_for(scope->list->unit->module, name);
    return find_range(scope, &query);
}

ptxfe_symbol *declared_in(const ptxfe_node *scope, const struct atom *name)
{
    ptxfe_symbol *named = scopes_find(scope->list->unit->scopes, scope, name, false);
    return named ? named : range_holding(scope, name);
}

ptxfe_symbol *find_debug_label(const ptxfe_module *module, const struct atom *name)
{
    return scopes_find(module->debug.scopes, &module->root, name, false);
}

/* ---- Symbols that are made at their first use ---- */

static ptxfe_symbol *member_symbol(const ptxfe_symbol *range, const struct query *query,
                                   ptxfe_symbol *former)
{
    struct entity *entity = range->entity;
    struct scopes *scopes = entity->scope->list->unit->scopes;
    struct atom *name = is_plainly_numbered(query->name, query->parts)
                            ? (struct atom *)query->name
                            : member_name(query->module, range->name, query->parts.index, true);
    ptxfe_symbol *member = scopes_find_member(scopes, entity, name);
    if (member && scopes_have(scopes, member))
        return member;
    if (!member && former && former->entity == entity && former->name == name)
        member = former; /* its range has left the tree and come back */
    if (!member)
        return scopes_add_member(scopes, entity, name);
    scopes_add(scopes, member);
    return member;
}

static struct entity special_entity(const struct isa_special *special)
{
    char spelling[16];
    (void)snprintf(spelling, sizeof spelling, ".%s", isa_string(isa_types[special->type].name));
    struct entity entity = {.kind = ENTITY_SPECIAL,
                            .special = special,
                            .type = (uint8_t)word_find(spelling),
                            .vector = special->length ? special->length : 1};
    entity.size = entity.align = entity.vector * word_type_size(entity.type);
    return entity;
}

/* They are filed under the module's limbo, which is no scope of any declaration. */
static ptxfe_symbol *special_symbol(ptxfe_module *module, struct atom *name)
{
    if (name->text[0] != '%')
        return NULL;
    struct scopes *scopes = module->top.scopes;
    ptxfe_symbol *symbol = scopes_find(scopes, &module->limbo, name, false);
    if (!symbol)
        symbol = scopes_find_unmet(scopes, &module->limbo, name);
    const struct isa_special *special = symbol ? NULL : isa_find_special(name->text);
    if (!special)
        return symbol;
    struct entity *entity = arena_alloc(&module->arena, sizeof *entity);
    *entity = special_entity(special);
    entity->scope = &module->limbo;
    entity->pass = scopes->pass;
    symbol = arena_alloc(&module->arena, sizeof *symbol);
    *symbol = (ptxfe_symbol){.name = name, .entity = entity};
    scopes_add(scopes, symbol);
    return symbol;
}

/* ---- From a place outward ---- */

/* With no place, wherever it is declared. A name is visible only after its whole statement. */
static bool is_visible(const ptxfe_symbol *symbol, const ptxfe_node *place)
{
    return symbol && (!place || ast_is_before(ast_statement_of(symbol->entity->first_name), place));
}

/* A copy of a function has the name of its original until it is renamed, and means itself by it. */
static ptxfe_symbol *own_duplicate(const struct unit *unit, const struct atom *name)
{
    ptxfe_symbol *own = unit->function ? ast_symbol_in(unit->function) : NULL;
    return own && own->entity->is_duplicate && own->name == name ? own : NULL;
}

ptxfe_symbol *lookup_name(const ptxfe_node *place, struct atom *name, enum visibility visibility,
                          ptxfe_symbol *former)
{
    const struct unit *unit = ast_container(place)->list->unit;
    struct query query = query_for(unit->module, name);
    for (const ptxfe_node *scope = ast_container(place); scope; scope = outer_scope(scope)) {
        bool is_own = scope->list->unit == unit;
        if (!is_own && own_duplicate(unit, name))
            return own_duplicate(unit, name);
        const ptxfe_node *limit = is_own && visibility == DECLARED_ANYWHERE ? NULL : place;
        ptxfe_symbol *named = scopes_find(scope->list->unit->scopes, scope, name, false);
        if (is_visible(named, limit))
            return named;
        const ptxfe_symbol *range = find_range(scope, &query);
        if (is_visible(range, limit))
            return member_symbol(range, &query, former);
    }
    return special_symbol(unit->module, name);
}

/* An unknown instruction's names may be labels or anything else. */
bool may_precede_declaration(const ptxfe_node *name)
{
    const ptxfe_node *statement = ast_statement_of(name);
    if (statement->kind != PTXFE_NODE_INSTRUCTION)
        return statement->kind == PTXFE_NODE_BRANCH_TARGETS;
    if (!ast_variant(statement)->form)
        return true;
    struct operand operand = ast_operand_holding(statement, name);
    return operand.node == name && operand.isa->kind == ISA_OPERAND_LABEL;
}

/* As in ptxas, what is visible already wins over a label later in the same block. */
ptxfe_symbol *lookup_use(const ptxfe_node *place, const ptxfe_node *name)
{
    if (ast_statement_of(name)->kind == PTXFE_NODE_LOC)
        return find_debug_label(ast_module_of(place), ast_atom(name));
    ptxfe_symbol *symbol = lookup_name(place, ast_atom(name), DECLARED_BEFORE, ast_symbol(name));
    if (symbol || !may_precede_declaration(name))
        return symbol;
    return lookup_name(place, ast_atom(name), DECLARED_ANYWHERE, NULL);
}
