/* Renaming. Uses read their name from their symbol, so none of them has to be found. */
#include "ast/copy.h"
#include "bind/bind.h"
#include "bind/clash.h"
#include "bind/debug.h"
#include "bind/lookup.h"
#include "bind/update.h"
#include "bind/uses.h"
#include "edit/edit.h"

#include <ptxfe/node.h>

/* The children of a declaration that renamed members are added to: as many as suit one line. */
enum { MAX_DECLARATION_PARTS = 16 };

struct renaming {
    struct arena scratch;
    ptxfe_symbol *symbol;
    const char *text;
    struct atom *name;
    struct unit *unit;
};

static void give_name(struct unit *unit, ptxfe_symbol *symbol, struct atom *name)
{
    scopes_forget_name(unit->scopes, symbol);
    ast_rename(unit, symbol, name);
    scopes_add_name(unit->scopes, symbol);
}

/* ---- A member of a range, which needs a declarator of its own ---- */

/* The declaration after that of a range, if an earlier rename made it and it has room. */
static ptxfe_node *companion_of(const ptxfe_node *declaration)
{
    ptxfe_node *next = &edit_place_after(ast_statement(declaration))->node;
    if (next->kind != PTXFE_NODE_DECLARATION || next->start != PTXFE_NO_OFFSET ||
        !(next->flags & NODE_EDITED) || ast_child_count(next) >= MAX_DECLARATION_PARTS)
        return NULL;
    struct nodes own = ast_field_list(declaration, PTXFE_FIELD_QUALIFIERS);
    struct nodes others = ast_field_list(next, PTXFE_FIELD_QUALIFIERS);
    for (size_t i = 0; own.count == others.count && i < own.count; i++)
        if (!ptxfe_equal(nodes_at(own, i), nodes_at(others, i)))
            return NULL;
    return own.count == others.count ? next : NULL;
}

static ptxfe_node *new_companion(ptxfe_module *module, const ptxfe_node *declaration)
{
    ptxfe_node *companion =
        ast_new_branch_statement(&module->arena, module, PTXFE_NODE_DECLARATION, NO_SPAN, NULL, 0);
    AST_FOR_FIELD (qualifier, declaration, PTXFE_FIELD_QUALIFIERS)
        ast_append_child(companion, PTXFE_FIELD_QUALIFIERS, ast_copy_part(module, qualifier, 0));
    return companion;
}

static void rename_member(ptxfe_module *module, const struct renaming *renaming)
{
    ptxfe_symbol *symbol = renaming->symbol;
    struct unit *unit = renaming->unit;
    const ptxfe_node *declaration = entity_declaration(symbol->entity);
    struct entity *entity = arena_alloc(unit->arena, sizeof *entity);
    ptxfe_node name = ast_bound_name(symbol);
    ptxfe_node declarator = ast_branch(&module->arena, PTXFE_NODE_DECLARATOR, NO_SPAN, &name, 1);
    ptxfe_node *companion = companion_of(declaration);
    if (!companion)
        companion = new_companion(module, declaration);
    ast_append_child(companion, PTXFE_FIELD_DECLARATORS, declarator);
    if (companion->flags & NODE_REMOVED)
        ast_insert(edit_place_after(ast_statement(declaration)), companion);

    *entity = *symbol->entity;
    entity->first_name = entity->name = ast_child(&declarator, 0);
    entity->is_range = false;
    entity->member_count = 0;
    symbol->entity = entity;
    symbol->is_member = false;
    ast_rename(unit, symbol, renaming->name);
    scopes_add_name(unit->scopes, symbol);
}

/* ---- A whole range ---- */

struct member_name {
    ptxfe_symbol *member;
    struct atom *name;
};

static void rename_range(ptxfe_module *module, struct renaming *renaming)
{
    struct scopes *scopes = renaming->unit->scopes;
    VECTOR(struct member_name) members = {0};
    for (size_t i = 0; i < scopes->symbols.count; i++) {
        ptxfe_symbol *member = scopes->symbols.items[i];
        if (member->is_member && member->entity == renaming->symbol->entity)
            VECTOR_PUSH(
                &renaming->scratch, &members,
                (struct member_name){member, member_name(module, renaming->name,
                                                         split_name(member->name).index, true)});
    }
    ast_note_range(module, renaming->name);
    scopes_reserve(scopes, members.count + 1);
    give_name(renaming->unit, renaming->symbol, renaming->name);
    for (size_t i = 0; i < members.count; i++)
        give_name(renaming->unit, members.items[i].member, members.items[i].name);
}

/* ---- Any other symbol ---- */

/* A range in a .branchtargets list names labels by number, so it must be written out first. */
static void spell_out_ranges(struct renaming *renaming)
{
    VECTOR(struct rearrangement) lists = {0};
    struct name_list uses = {0};
    if (renaming->unit->function && renaming->unit->scopes->is_irregular)
        uses = uses_of(renaming->symbol);
    for (size_t i = 0; i < uses.names.count; i++) {
        ptxfe_node *list = ast_statement_of(uses.names.items[i]);
        if (names_a(uses.names.items[i], ENTITY_LABEL_RANGE) &&
            (!lists.count || lists.items[lists.count - 1].node != list))
            VECTOR_PUSH(&renaming->scratch, &lists, edit_spell_out_ranges(list));
    }
    VECTOR_RELEASE(&uses.names);
    for (size_t i = 0; i < lists.count; i++)
        edit_commit(&lists.items[i]);
}

/* ---- The rules ---- */

static ptxfe_status check_request(ptxfe_module *module, struct renaming *renaming)
{
    const ptxfe_symbol *symbol = renaming->symbol;
    const struct entity *entity = symbol->entity;
    if (entity->kind == ENTITY_SPECIAL)
        return edit_fail(module, PTXFE_INVALID, "a special register cannot be renamed");
    if (entity->kind == ENTITY_LABEL_RANGE)
        return edit_fail(module, PTXFE_INVALID, "a range of labels declares nothing; rename each");
    if (symbol->is_member && !ast_is_statement(entity_declaration(entity)))
        return edit_fail(module, PTXFE_INVALID, "a parameter cannot be a range");

    bool is_range = symbol_is_range(symbol);
    /* For a symbol of the module, a name that is new saves a look into every function. */
    bool is_new = renaming->text && !is_range &&
                  (!entity->is_local || is_named_by_debug_data(module, symbol->name)) &&
                  bind_is_name_new(module, renaming->text, strlen(renaming->text));
    ptxfe_status status = edit_read_name(module, renaming->text, &renaming->name);
    if (status != PTXFE_OK || renaming->name == symbol->name)
        return status;
    if (is_range && split_name(renaming->name).prefix_length < renaming->name->length)
        return edit_fail(module, PTXFE_INVALID, "the prefix of a range cannot end in a digit");
    if (is_new ? isa_find_special(renaming->text) != NULL
               : bind_is_name_taken(symbol, renaming->name))
        return edit_fail(module, PTXFE_INVALID, "the name '%.80s' is taken", renaming->text);
    return PTXFE_OK;
}

static ptxfe_status rename_symbol(ptxfe_module *module, void *context)
{
    struct renaming *renaming = context;
    ptxfe_symbol *symbol = renaming->symbol;
    ptxfe_status status = edit_require_symbol(module, symbol);
    if (status == PTXFE_OK)
        status = check_request(module, renaming);
    if (status != PTXFE_OK || renaming->name == symbol->name)
        return status;

    /* Only the names that are bound to the symbol will follow it. */
    struct unit *unit = renaming->unit = symbol_unit(symbol);
    bool is_debugged = is_named_by_debug_data(module, symbol->name);
    if (!unit->function || is_debugged)
        bind_everything(module);
    if (is_debugged)
        note_debug_name(module, renaming->name);
    scopes_reserve(unit->scopes, 1);

    struct binding_state state = bind_state_of(unit);
    state.was_current &= !unit->scopes->is_irregular;
    if (symbol->is_member) {
        rename_member(module, renaming);
    } else if (symbol->entity->is_range) {
        rename_range(module, renaming);
    } else {
        spell_out_ranges(renaming);
        give_name(unit, symbol, renaming->name);
    }
    bind_keep_current(state);
    return PTXFE_OK;
}

ptxfe_status ptxfe_rename(ptxfe_module *module, const ptxfe_symbol *symbol, const char *name)
{
    /* The symbol is the module's, which may be changed. */
    struct renaming renaming = {.symbol = (ptxfe_symbol *)symbol, .text = name};
    ptxfe_status status = edit_run(module, &renaming.scratch, rename_symbol, &renaming);
    arena_free(&renaming.scratch);
    return status;
}
