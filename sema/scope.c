#include "sema/declarations.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void sema_open_scope(struct checker *checker)
{
    struct scopes *scopes = checker->scopes;
    VECTOR_PUSH(&checker->scratch, &scopes->open,
                (struct scope){scopes->local_symbols.count, scopes->ranges.count,
                               scopes->forward_uses.count, checker->range_depth});
    if (checker->depth++ == 0) {
        scopes->register_count = scopes->module_register_count;
        scopes->label_count = 0;
    }
}

static void drop_scope(struct scopes *scopes, struct scope scope)
{
    while (scopes->local_symbols.count > scope.first_symbol)
        scopes->local_symbols.items[--scopes->local_symbols.count]->entity->is_closed = true;
    while (scopes->ranges.count > scope.first_range) {
        struct name_range *range = scopes->ranges.items[--scopes->ranges.count];
        range->prefix->range = range->outer;
    }
}

void sema_close_scope(struct checker *checker)
{
    struct scopes *scopes = checker->scopes;
    struct scope scope = scopes->open.items[--scopes->open.count];
    sema_settle_forward_uses(checker, scope.first_forward_use);
    drop_scope(scopes, scope);
    checker->range_depth = scope.outer_range_depth;
    checker->depth--;
}

void sema_close_all_scopes(struct checker *checker)
{
    struct scopes *scopes = checker->scopes;
    drop_scope(scopes, (struct scope){0});
    for (size_t i = 0; i < scopes->module_symbols.count; i++)
        scopes->module_symbols.items[i]->entity->is_closed = true;
}

static struct ptxfe_symbol *first_open(struct ptxfe_symbol *symbol)
{
    while (symbol && symbol->entity->is_closed)
        symbol = symbol->shadowed;
    return symbol;
}

/* The place in a name's chain where the symbols of the scope at this depth start. */
static struct ptxfe_symbol **chain_at(struct atom *name, uint16_t depth)
{
    name->binding = first_open(name->binding);
    struct ptxfe_symbol **link = &name->binding;
    while (*link && (*link)->entity->depth > depth)
        link = &(*link)->shadowed;
    return link;
}

/* It displaces any other of its scope, so a chain is never longer than the nesting is deep. */
static void put_in_chain(struct ptxfe_symbol *symbol)
{
    struct ptxfe_symbol **link = chain_at(symbol->name, symbol->entity->depth);
    bool displaces = *link && (*link)->entity->depth == symbol->entity->depth;
    symbol->shadowed = displaces ? (*link)->shadowed : *link;
    *link = symbol;
}

/* A register at module scope, as PTX 2 allows, takes a number that no later function reuses. */
static void give_number(struct checker *checker, struct ptxfe_symbol *symbol)
{
    struct scopes *scopes = checker->scopes;
    if (symbol->entity->kind == ENTITY_LABEL)
        symbol->number = scopes->label_count++;
    if (symbol->entity->kind != ENTITY_REGISTER)
        return;
    symbol->number = scopes->register_count++;
    if (symbol->entity->depth == 0)
        scopes->module_register_count = scopes->register_count;
}

static struct ptxfe_symbol *new_symbol(struct checker *checker, enum entity_kind kind,
                                       struct atom *name)
{
    struct declared {
        struct ptxfe_symbol symbol;
        struct entity entity;
    } *both = arena_alloc(&checker->module->arena, sizeof *both);
    both->symbol = (struct ptxfe_symbol){.name = name, .entity = &both->entity};
    both->entity = (struct entity){.kind = (uint8_t)kind, .vector = 1, .depth = checker->depth};
    return &both->symbol;
}

struct ptxfe_symbol *sema_new_symbol(struct checker *checker, enum entity_kind kind,
                                     ptxfe_node *declaration, ptxfe_node *name)
{
    struct ptxfe_symbol *symbol = new_symbol(checker, kind, ast_atom(name));
    symbol->entity->declaration = declaration;
    symbol->entity->name = name;
    if (name->kind == PTXFE_NODE_NAME)
        ast_bind(name, symbol);
    return symbol;
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* Like ptxas, this stops counting at 64 bits and then keeps the low 32. */
struct numbered_name sema_split_name(const struct atom *name)
{
    size_t length = name->length;
    while (length && is_digit(name->text[length - 1]))
        length--;
    uint64_t index = 0;
    for (const char *digit = name->text + length; *digit; digit++)
        index = index >= UINT64_MAX / 10 ? UINT64_MAX : 10 * index + (uint64_t)(*digit - '0');
    return (struct numbered_name){length, (uint32_t)index};
}

const char *sema_member_name(struct checker *checker, const struct atom *prefix, uint32_t index)
{
    return arena_format(&checker->scratch, "%s%" PRIu32, prefix->text, index);
}

/* Whether the number is written the one usual way: not as in %r01 or %r4294967297. */
static bool is_plainly_numbered(const struct atom *name, struct numbered_name parts)
{
    size_t digits = 1;
    for (uint32_t rest = parts.index; rest >= 10; rest /= 10)
        digits++;
    return name->length - parts.prefix_length == digits;
}

/* What the current scope declares with this prefix. */
static struct name_range *own_range(struct checker *checker, struct atom *prefix)
{
    if (prefix->range && prefix->range->depth == checker->depth)
        return prefix->range;
    struct name_range *range = arena_alloc(&checker->scratch, sizeof *range);
    *range = (struct name_range){.prefix = prefix, .depth = checker->depth, .outer = prefix->range};
    VECTOR_PUSH(&checker->scratch, &checker->scopes->ranges, range);
    prefix->range = range;
    return range;
}

/* The innermost range that has this member. */
static struct ptxfe_symbol *range_holding(const struct checker *checker, const struct atom *name,
                                          struct numbered_name parts)
{
    if (parts.prefix_length == name->length)
        return NULL;
    const struct atom *prefix = atom_find(&checker->module->atoms, name->text, parts.prefix_length);
    for (const struct name_range *at = prefix ? prefix->range : NULL; at; at = at->outer)
        if (at->range && parts.index < at->range->entity->member_count)
            return at->range;
    return NULL;
}

static struct ptxfe_symbol *member_symbol(struct checker *checker, const struct ptxfe_symbol *range,
                                          struct atom *name)
{
    struct ptxfe_symbol *known = *chain_at(name, range->entity->depth);
    if (known && known->entity == range->entity)
        return known;
    struct ptxfe_symbol *member = arena_alloc(&checker->module->arena, sizeof *member);
    *member = (struct ptxfe_symbol){.name = name, .entity = range->entity};
    give_number(checker, member);
    put_in_chain(member);
    return member;
}

/* %r01 is %r1. It needs a symbol of its own to keep its spelling, but it has the same number. */
static struct ptxfe_symbol *odd_member_symbol(struct checker *checker,
                                              const struct ptxfe_symbol *range, struct atom *name,
                                              uint32_t index)
{
    const char *text = sema_member_name(checker, range->name, index);
    struct atom *usual = atom_intern(&checker->module->atoms, text, strlen(text));
    struct ptxfe_symbol *member = arena_alloc(&checker->module->arena, sizeof *member);
    *member = *member_symbol(checker, range, usual);
    member->name = name;
    put_in_chain(member);
    return member;
}

static void remember(struct checker *checker, struct ptxfe_symbol *symbol)
{
    if (symbol->entity->depth)
        VECTOR_PUSH(&checker->scratch, &checker->scopes->local_symbols, symbol);
    else
        VECTOR_PUSH(&checker->scratch, &checker->scopes->module_symbols, symbol);
}

static struct ptxfe_symbol *special_symbol(struct checker *checker, struct atom *name)
{
    const struct isa_special *special = name->text[0] == '%' ? isa_find_special(name->text) : NULL;
    if (!special)
        return NULL;
    const struct isa_type *type = &isa_types[special->type];
    char spelling[16];
    (void)snprintf(spelling, sizeof spelling, ".%s", isa_string(type->name));
    struct ptxfe_symbol *symbol = new_symbol(checker, ENTITY_SPECIAL, name);
    struct entity *entity = symbol->entity;
    entity->special = special;
    entity->depth = 0;
    entity->type = (uint8_t)word_find(spelling);
    entity->vector = special->length ? special->length : 1;
    entity->size = entity->align = (uint64_t)entity->vector * word_type_size(entity->type);
    remember(checker, symbol);
    put_in_chain(symbol);
    return symbol;
}

/* In one scope a sound declaration beats a broken one, and otherwise a name beats a range. */
static bool hides(const struct entity *range, const struct entity *named)
{
    if (range->depth != named->depth)
        return range->depth > named->depth;
    return named->kind == ENTITY_BROKEN && range->kind != ENTITY_BROKEN;
}

struct ptxfe_symbol *sema_lookup(struct checker *checker, struct atom *name)
{
    struct ptxfe_symbol *named = first_open(name->binding);
    struct numbered_name parts = sema_split_name(name);
    struct ptxfe_symbol *range = range_holding(checker, name, parts);
    if (range && (!named || hides(range->entity, named->entity))) {
        if (range->entity->kind == ENTITY_BROKEN)
            return range;
        return is_plainly_numbered(name, parts)
                   ? member_symbol(checker, range, name)
                   : odd_member_symbol(checker, range, name, parts.index);
    }
    if (!named)
        return special_symbol(checker, name);
    name->binding = named;
    return named;
}

struct ptxfe_symbol *sema_resolve_slowly(struct checker *checker, ptxfe_node *name)
{
    struct ptxfe_symbol *symbol = sema_lookup(checker, ast_atom(name));
    if (!symbol)
        sema_report_undeclared(checker, name, NULL);
    if (!symbol || symbol->entity->kind == ENTITY_BROKEN)
        return NULL;
    ast_bind(name, symbol);
    return symbol;
}

bool sema_bind_names(struct checker *checker, ptxfe_node *node)
{
    if (node->kind == PTXFE_NODE_NAME)
        return sema_resolve(checker, node) != NULL;
    bool is_bound = true;
    if (ast_has_branch(node))
        AST_FOR_CHILDREN (child, node)
            is_bound &= sema_bind_names(checker, child);
    return is_bound;
}

struct ptxfe_symbol *sema_closed_symbol(const struct atom *name)
{
    struct ptxfe_symbol *symbol = name->binding;
    return symbol && symbol->entity->is_closed ? symbol : NULL;
}

static struct ptxfe_symbol *if_rival(struct ptxfe_symbol *other, const struct entity *entity)
{
    bool is_rival =
        other && other->entity->depth == entity->depth && other->entity->kind != ENTITY_BROKEN;
    return is_rival ? other : NULL;
}

static struct ptxfe_symbol *find_rival_of_range(const struct ptxfe_symbol *symbol)
{
    const struct name_range *own = symbol->name->range;
    if (!own)
        return NULL;
    if (if_rival(own->range, symbol->entity))
        return own->range;
    bool overlaps = own->lowest_index < symbol->entity->member_count;
    return overlaps ? if_rival(own->lowest, symbol->entity) : NULL;
}

/* The range in a symbol's own scope that has a member of its name. */
static struct ptxfe_symbol *range_beside(const struct checker *checker,
                                         const struct ptxfe_symbol *symbol)
{
    return if_rival(range_holding(checker, symbol->name, sema_split_name(symbol->name)),
                    symbol->entity);
}

static bool is_data(const struct entity *entity)
{
    return entity->kind == ENTITY_REGISTER || entity->kind == ENTITY_VARIABLE;
}

struct ptxfe_symbol *sema_find_rival(struct checker *checker, const struct ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    struct atom *name = symbol->name;
    if (entity->is_range)
        return find_rival_of_range(symbol);
    struct ptxfe_symbol *named = first_open(name->binding);
    while (named && named->entity->depth > entity->depth)
        named = named->shadowed;
    if (if_rival(named, entity))
        return named->entity->is_range && !is_data(entity) ? NULL : named;
    if (entity->depth == 0 && !named && special_symbol(checker, name))
        return *chain_at(name, 0);
    return is_data(entity) ? range_beside(checker, symbol) : NULL;
}

/* Lets a range that is declared later find this name among its members. */
static void note_numbered_name(struct checker *checker, struct ptxfe_symbol *symbol)
{
    struct numbered_name parts = sema_split_name(symbol->name);
    if (!is_plainly_numbered(symbol->name, parts))
        return;
    struct atom *prefix =
        atom_intern(&checker->module->atoms, symbol->name->text, parts.prefix_length);
    struct name_range *own = own_range(checker, prefix);
    if (!own->lowest || parts.index < own->lowest_index) {
        own->lowest = symbol;
        own->lowest_index = parts.index;
    }
}

void sema_add_symbol(struct checker *checker, struct ptxfe_symbol *symbol)
{
    remember(checker, symbol);
    if (symbol->entity->is_range) {
        own_range(checker, symbol->name)->range = symbol;
        checker->range_depth = checker->depth;
        return;
    }
    if (checker->diagnostics->error_count)
        sema_note_late_declaration(checker, symbol);
    give_number(checker, symbol);
    /* ptxas lets a label have the name of a member of a range, and the member wins. */
    if (symbol->entity->kind == ENTITY_LABEL && range_beside(checker, symbol))
        return;
    put_in_chain(symbol);
    if (is_data(symbol->entity))
        note_numbered_name(checker, symbol);
}

void sema_note_declaration(struct checker *checker, const struct ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    if (entity->name && entity->name->start != PTXFE_NO_OFFSET)
        report_note(checker->diagnostics, ast_span(entity->name), "'%.80s' is declared here",
                    symbol->name->text);
}

static const char *quote(struct checker *checker, const struct ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    if (!entity->is_range)
        return arena_format(&checker->scratch, "'%.80s'", symbol->name->text);
    return arena_format(&checker->scratch, "'%.80s<%" PRIu32 ">'", ast_text(entity->name),
                        entity->member_count);
}

void sema_report_duplicate(struct checker *checker, const struct ptxfe_symbol *symbol,
                           const struct ptxfe_symbol *rival)
{
    const ptxfe_node *name = symbol->entity->name;
    if (rival->entity->kind == ENTITY_SPECIAL) {
        sema_error(checker, name, "%s is a special register; choose another name",
                   quote(checker, symbol));
        return;
    }
    if (symbol->entity->is_range || rival->entity->is_range)
        sema_error(checker, name, "%s overlaps %s in the same scope; rename one of them",
                   quote(checker, symbol), quote(checker, rival));
    else
        sema_error(checker, name, "%s is already declared in this scope, as %s; rename one of them",
                   quote(checker, symbol), sema_describe_symbol(checker, rival));
    report_note(checker->diagnostics, ast_span(rival->entity->name),
                "the earlier declaration is here");
}

/* Uses may mean either of two rivals, so unless the two are alike no use is judged. */
void sema_declare(struct checker *checker, struct ptxfe_symbol *symbol)
{
    struct entity *entity = symbol->entity;
    struct ptxfe_symbol *rival = sema_find_rival(checker, symbol);
    if (rival && entity->kind == ENTITY_BROKEN)
        return;
    if (rival) {
        sema_report_duplicate(checker, symbol, rival);
        if (rival->entity->kind == ENTITY_SPECIAL)
            return;
        if (entity->kind != rival->entity->kind || entity->type != rival->entity->type)
            entity->kind = ENTITY_BROKEN;
    }
    sema_add_symbol(checker, symbol);
}

struct entity *sema_declare_broken(struct checker *checker, ptxfe_node *name, struct atom *atom,
                                   bool as_prefix)
{
    struct ptxfe_symbol *symbol = new_symbol(checker, ENTITY_BROKEN, atom);
    symbol->entity->name = name;
    symbol->entity->is_range = as_prefix;
    symbol->entity->member_count = UINT32_MAX;
    struct ptxfe_symbol *rival = sema_find_rival(checker, symbol);
    if (!rival)
        sema_add_symbol(checker, symbol);
    else if (rival->entity->kind == ENTITY_FUNCTION)
        rival->entity->signature->is_broken = true; /* the faulty statement may have defined it */
    return symbol->entity;
}
