/* Binds each name that a statement uses. */
#include "bind/binder.h"

#include "ast/constant.h"
#include "ast/walk.h"
#include "bind/bind.h"
#include "bind/use_index.h"

#include <string.h>

/* ---- One name ---- */

static ptxfe_symbol *spelt_as(const struct binder *binder, struct atom *name, ptxfe_symbol *meant)
{
    if (meant->name == name)
        return meant;
    struct respelling *respelling = arena_alloc(binder->scopes->unit->arena, sizeof *respelling);
    *respelling = (struct respelling){{.name = name, .is_respelling = true}, meant};
    return &respelling->written;
}

static void note_use(const struct binder *binder, ptxfe_node *name, ptxfe_symbol *symbol)
{
    struct scopes *scopes = binder->scopes;
    if (!symbol->entity->is_local)
        *pointer_map_at(scopes->unit->arena, &scopes->imports, symbol) = 1;
    if (ast_symbol(name) != symbol)
        ast_bind(name, spelt_as(binder, ast_atom(name), symbol));
    if (scopes->uses)
        use_index_add(scopes, name, symbol);
}

static void bind_or_defer(const struct binder *binder, ptxfe_node *name, ptxfe_symbol *symbol)
{
    if (symbol) {
        note_use(binder, name, symbol);
        return;
    }
    ast_unbind(name);
    VECTOR_PUSH(binder->scopes->unit->arena, &binder->scopes->unresolved, name);
}

static struct recent_meaning *recent_meaning_of(const struct binder *binder,
                                                const struct atom *name)
{
    return name->number < binder->all->recent.count ? &binder->all->recent.items[name->number]
                                                    : NULL;
}

/* Room for all the members at once spares the table from growing. A use takes several bytes, which
 * bounds what a wild count can claim. */
static void expect_members(struct binder *binder, const struct entity *range)
{
    ptxfe_span span = ast_span(binder->outermost);
    size_t most = binder->scopes->unit->function ? (span.end - span.start) / 32 : 0;
    binder->expected_members += range->member_count;
    scopes_reserve(binder->scopes,
                   binder->expected_members < most ? binder->expected_members : most);
}

void binder_note_declaration(struct binder *binder, const ptxfe_symbol *symbol)
{
    struct recent_meaning *recent = recent_meaning_of(binder, symbol->name);
    if (recent) {
        recent->epoch = 0;
        recent->pass = binder->scopes->pass;
    }
    if (!symbol->entity->is_range)
        return;
    binder->all->epoch++;
    size_t slot = symbol->name->number % PLAIN_RANGES;
    bool is_plain = binder->is_whole_pass && symbol->entity->scope == binder->outermost &&
                    !(binder->spent_ranges >> slot & 1);
    binder->spent_ranges |= 1U << slot;
    binder->plain_ranges[slot] = is_plain ? symbol : NULL;
    if (is_plain)
        expect_members(binder, symbol->entity);
}

/* The new symbol of a name that this pass has not met, if it is of a plain range; else NULL. */
static ptxfe_symbol *make_plain_member(const struct binder *binder, struct atom *name,
                                       struct recent_meaning *recent)
{
    if (!recent->prefix) {
        struct numbered_name parts = split_name(name);
        const struct atom *prefix = prefix_of(binder->module, name);
        if (!prefix || !is_plainly_numbered(name, parts))
            return NULL;
        recent->prefix = prefix->number + 1;
        recent->index = parts.index;
    }
    const ptxfe_symbol *range = binder->plain_ranges[(recent->prefix - 1) % PLAIN_RANGES];
    if (!range || range->name->number + 1 != recent->prefix ||
        recent->index >= range->entity->member_count)
        return NULL;
    return scopes_add_member(binder->scopes, range->entity, name);
}

/* What an inner block declares is not remembered, so the end of a block outdates nothing. */
static void look_up_in_pass(const struct binder *binder, const ptxfe_node *statement,
                            ptxfe_node *name)
{
    struct atom *atom = ast_atom(name);
    struct recent_meaning *recent = &binder->all->recent.items[atom->number];
    uint32_t pass = binder->scopes->pass;
    bool is_new = recent->pass != pass && !ast_symbol(name);
    ptxfe_symbol *symbol = is_new && ast_may_be_in_range(binder->module, atom)
                               ? make_plain_member(binder, atom, recent)
                               : NULL;
    if (symbol && symbol->entity->is_local) {
        ast_bind(name, symbol);
    } else {
        symbol = lookup_name(statement, atom, DECLARED_ANYWHERE, ast_symbol(name));
        bind_or_defer(binder, name, symbol);
    }
    recent->pass = pass;
    if (!symbol)
        return;
    if (symbol->name != atom && recent_meaning_of(binder, symbol->name))
        recent_meaning_of(binder, symbol->name)->pass = pass;
    if (symbol->name == atom &&
        (symbol->entity->scope == binder->outermost || !symbol->entity->is_local)) {
        recent->symbol = symbol;
        recent->epoch = binder->all->epoch;
    }
}

__attribute__((always_inline)) static inline void
bind_name(const struct binder *binder, const ptxfe_node *statement, ptxfe_node *name)
{
    if (!binder->is_whole_pass) {
        /* A jump ahead waits, as its label may be among the statements that are still to come. */
        bind_or_defer(binder, name,
                      lookup_name(statement, ast_atom(name), DECLARED_BEFORE, ast_symbol(name)));
        return;
    }
    const struct recent_meaning *recent = &binder->all->recent.items[ast_atom(name)->number];
    if (recent->epoch != binder->all->epoch)
        look_up_in_pass(binder, statement, name);
    else if (ast_symbol(name) != recent->symbol)
        ast_bind(name, recent->symbol);
}

/* This is the binder's inner loop. Going through the walker would double its time. */
static void bind_children(const struct binder *binder, const ptxfe_node *statement,
                          const ptxfe_node *node)
{
    AST_FOR_CHILDREN (child, node) {
        if (child->kind == PTXFE_NODE_NAME)
            bind_name(binder, statement, child);
        else if (ast_has_branch(child))
            bind_children(binder, statement, child);
    }
}

/* ---- Statements ---- */

void bind_part(const struct binder *binder, const ptxfe_node *statement, ptxfe_node *part)
{
    if (part->kind == PTXFE_NODE_NAME)
        bind_name(binder, statement, part);
    else if (ast_has_branch(part))
        bind_children(binder, statement, part);
}

/* The names become visible after the whole statement, so no initialiser in it can use them. */
static void bind_declaration(struct binder *binder, ptxfe_node *declaration)
{
    AST_FOR_FIELD (declarator, declaration, PTXFE_FIELD_DECLARATORS)
        AST_FOR_FIELD (value, declarator, PTXFE_FIELD_INITIALIZER)
            bind_part(binder, declaration, value);
    declare_variables(binder, declaration);
}

static void bind_targets(struct binder *binder, ptxfe_node *list)
{
    AST_FOR_FIELD (target, list, PTXFE_FIELD_TARGETS) {
        if (target->kind == PTXFE_NODE_RANGE)
            declare_label_range(binder, target);
        else
            bind_name(binder, list, target);
    }
}

static void bind_loc(const struct binder *binder, const ptxfe_node *loc)
{
    const ptxfe_node *address =
        ast_child_count(loc) > 3 ? ast_field(loc, PTXFE_FIELD_FUNCTION_NAME) : NULL;
    ptxfe_node *name = address ? ast_name_in(address) : NULL;
    if (name && name->kind == PTXFE_NODE_NAME)
        bind_or_defer(binder, name, find_debug_label(binder->module, ast_atom(name)));
}

static void unbind(void *context, ptxfe_node *name)
{
    (void)context;
    ast_unbind(name);
}

void bind_forget_names(const ptxfe_node *node)
{
    ast_visit(node, KIND_BIT(NAME), unbind, NULL);
}

/* Debug data at module scope is bound last, as it may name anything. Elsewhere it means nothing. */
static void bind_other(const struct binder *binder, const ptxfe_node *statement)
{
    bool is_debug_data = ast_is_one_of(statement, KIND_BIT(SECTION) | KIND_BIT(DWARF)) &&
                         ast_container(statement) == &binder->module->root;
    if (!is_debug_data && ast_has_branch(statement))
        bind_forget_names(statement);
}

void bind_statement(struct binder *binder, ptxfe_node *statement)
{
    const ptxfe_node *scope = ast_container(statement);
    switch (statement->kind) {
    case PTXFE_NODE_INSTRUCTION:
    case PTXFE_NODE_ALIAS:
        bind_children(binder, statement, statement);
        break;
    case PTXFE_NODE_DECLARATION:
        bind_declaration(binder, statement);
        break;
    case PTXFE_NODE_LABEL:
        declare_label(binder, ENTITY_LABEL, statement, scope);
        break;
    case PTXFE_NODE_BRANCH_TARGETS:
        declare_label(binder, ENTITY_BRANCH_TARGETS, statement, scope);
        bind_targets(binder, statement);
        break;
    case PTXFE_NODE_CALL_TARGETS:
        bind_targets(binder, statement);
        declare_label(binder, ENTITY_CALL_TARGETS, statement, scope);
        break;
    case PTXFE_NODE_CALL_PROTOTYPE:
        declare_parameters(binder, statement, NULL);
        declare_label(binder, ENTITY_CALL_PROTOTYPE, statement, scope);
        break;
    case PTXFE_NODE_FUNCTION:
        if (!binder->scopes->unit->function)
            declare_function(binder, statement);
        if (!ast_body(statement))
            declare_parameters(binder, statement, NULL);
        break;
    case PTXFE_NODE_BLOCK:
        AST_FOR_STATEMENTS (inner, statement)
            bind_statement(binder, inner);
        break;
    case PTXFE_NODE_COMMENT:
        break;
    case PTXFE_NODE_LOC:
        bind_loc(binder, statement);
        break;
    default:
        bind_other(binder, statement);
    }
}

/* ---- What had to wait ---- */

static ptxfe_symbol *look_up_again(const struct binder *binder, const ptxfe_node *name)
{
    const ptxfe_node *statement = ast_statement_of(name);
    if (!binder->is_whole_pass)
        return lookup_use(statement, name);
    return may_precede_declaration(name)
               ? lookup_name(statement, ast_atom(name), DECLARED_ANYWHERE, NULL)
               : NULL;
}

void bind_unresolved(struct binder *binder, size_t first)
{
    struct scopes *scopes = binder->scopes;
    size_t kept = first;
    for (size_t i = first; i < scopes->unresolved.count; i++) {
        ptxfe_node *name = scopes->unresolved.items[i];
        if (!binder->is_whole_pass && !is_unresolved_in(scopes, name))
            continue;
        ptxfe_symbol *symbol = look_up_again(binder, name);
        if (symbol)
            note_use(binder, name, symbol);
        else
            scopes->unresolved.items[kept++] = name;
    }
    scopes->unresolved.count = kept;
}

/* It stops at a label that does not exist, so a huge count costs nothing. */
static void fill_label_range(struct binder *binder, const ptxfe_node *range, size_t *budget)
{
    const ptxfe_node *statement = ast_statement_of(range);
    const ptxfe_symbol *prefix = ast_symbol_in(range);
    struct label_list *list = prefix->entity->range;
    uint64_t count = ast_value_of(ast_child(range, 1));
    for (list->labels.count = 0; list->labels.count < count && *budget; --*budget) {
        struct atom *name =
            member_name(binder->module, prefix->name, (uint32_t)list->labels.count, false);
        ptxfe_symbol *label = name ? lookup_name(statement, name, DECLARED_BEFORE, NULL) : NULL;
        if (name && !label)
            label = lookup_name(statement, name, DECLARED_ANYWHERE, NULL);
        if (!label)
            return;
        VECTOR_PUSH(binder->scopes->unit->arena, &list->labels, label);
    }
}

/* ---- Passes ---- */

struct binder binder_for(struct unit *unit)
{
    struct module_scopes *all = module_scopes_of(unit->module);
    struct scopes *scopes = scopes_of(unit);
    return (struct binder){.module = unit->module,
                           .all = all,
                           .scopes = scopes,
                           .outermost = scopes_outermost(scopes)};
}

struct binder binder_start_pass(struct unit *unit)
{
    struct binder binder = binder_for(unit);
    struct module_scopes *all = binder.all;
    size_t new_atoms = binder.module->atoms.count - all->recent.count;
    if (new_atoms) {
        VECTOR_RESERVE(&binder.module->arena, &all->recent, new_atoms);
        memset(all->recent.items + all->recent.count, 0, new_atoms * sizeof *all->recent.items);
        all->recent.count += new_atoms;
    }
    all->epoch++;
    binder.is_whole_pass = true;
    binder.spent_ranges = binder.scopes->symbols.count ? UINT32_MAX : 0;
    use_index_release(binder.scopes);
    scopes_start_pass(binder.scopes);
    return binder;
}

void binder_finish_pass(struct binder *binder)
{
    size_t budget = BIND_MAX_RANGED_LABELS;
    bind_unresolved(binder, 0);
    for (size_t i = 0; i < binder->label_ranges.count; i++)
        fill_label_range(binder, binder->label_ranges.items[i], &budget);
    VECTOR_RELEASE(&binder->label_ranges);
    if (!binder->scopes->unresolved.count)
        VECTOR_RELEASE(&binder->scopes->unresolved);
    scopes_finish_pass(binder->scopes);
}
