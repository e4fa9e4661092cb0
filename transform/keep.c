/* Cuts a module down to some of its functions. What is needed goes by name, so that a function's
 * prototypes come along, and so does one that is used before it is declared.
 *
 * All that allocates comes first, and the tree changes only after it. */
#include "ast/locations.h"
#include "ast/walk.h"
#include "bind/bind.h"
#include "transform/comments.h"
#include "transform/nearest.h"
#include "transform/removal.h"

#include <ptxfe/analysis.h>

/* Something at module scope that has a name: a function's header, an alias, a declarator, or a
 * section, which goes by its labels. */
struct item {
    const ptxfe_node *node;
    uint32_t same_name; /* the number of the item before it with this name, or 0 */
    bool is_wanted;     /* in the last item with a name: that name has been asked for */
};

struct keeper {
    ptxfe_module *module;
    struct arena scratch;
    const char *const *names;
    size_t name_count;
    size_t unknown_count;

    VECTOR(struct item) items;
    struct pointer_map by_name; /* the last item with a name; numbers count from 1 */
    struct pointer_map kept;    /* the nodes of the items that stay */
    struct pointer_map locals;  /* the names of the variables inside the functions that stay */
    VECTOR(const ptxfe_node *) unscanned;
    struct location_map locations; /* of the .loc directives that stay */
    VECTOR(ptxfe_node *) orphans;  /* those that are inlined at a place that goes */
    struct removal removal;
};

/* ---- What there is ---- */

static void add_item(struct keeper *keeper, const ptxfe_node *node, const ptxfe_node *name)
{
    uint32_t *last = pointer_map_at(&keeper->scratch, &keeper->by_name, ast_atom(name));
    VECTOR_PUSH(&keeper->scratch, &keeper->items, (struct item){node, *last, false});
    *last = (uint32_t)keeper->items.count;
}

static void add_items(struct keeper *keeper, const ptxfe_node *statement)
{
    if (ast_is_one_of(statement, KIND_BIT(FUNCTION) | KIND_BIT(ALIAS) | KIND_BIT(SECTION)))
        add_item(keeper, statement, ast_name_in(statement));
    if (statement->kind == PTXFE_NODE_DECLARATION)
        AST_FOR_FIELD (declarator, statement, PTXFE_FIELD_DECLARATORS)
            add_item(keeper, declarator, ast_name_in(declarator));
    if (statement->kind == PTXFE_NODE_SECTION)
        AST_FOR_STATEMENTS (inner, ast_field(statement, PTXFE_FIELD_BODY))
            if (inner->kind == PTXFE_NODE_LABEL)
                add_item(keeper, statement, ast_name_in(inner));
}

static struct item *item_at(const struct keeper *keeper, uint32_t number)
{
    return number ? &keeper->items.items[number - 1] : NULL;
}

/* NULL is a name that no item has. */
static struct item *last_item_named(const struct keeper *keeper, const struct atom *name)
{
    return name ? item_at(keeper, pointer_map_find(&keeper->by_name, name)) : NULL;
}

static bool is_kept(const struct keeper *keeper, const ptxfe_node *node)
{
    return pointer_map_find(&keeper->kept, node) != 0;
}

/* ---- What is needed ---- */

static void want(struct keeper *keeper, const struct atom *name)
{
    struct item *item = last_item_named(keeper, name);
    if (!item || item->is_wanted)
        return;
    item->is_wanted = true;
    for (; item; item = item_at(keeper, item->same_name)) {
        if (is_kept(keeper, item->node))
            continue;
        *pointer_map_at(&keeper->scratch, &keeper->kept, item->node) = 1;
        VECTOR_PUSH(&keeper->scratch, &keeper->unscanned, item->node);
    }
}

static void want_mentioned(void *context, ptxfe_node *name)
{
    struct keeper *keeper = context;
    const struct entity *entity = entity_of(name);
    if (entity && entity->is_local && entity->kind == ENTITY_VARIABLE)
        *pointer_map_at(&keeper->scratch, &keeper->locals, ast_atom(name)) = 1;
    if (entity && entity->is_local && entity->kind != ENTITY_FUNCTION)
        return;
    bool is_member = entity && entity->is_range && entity->name;
    want(keeper, ast_atom(is_member ? entity->name : name));
}

static void want_function(struct keeper *keeper, const char *text)
{
    const struct atom *name = atom_find(&keeper->module->atoms, text, strlen(text));
    const struct item *item = last_item_named(keeper, name);
    if (item && ast_is_one_of(item->node, KIND_BIT(FUNCTION) | KIND_BIT(ALIAS))) {
        want(keeper, name);
        return;
    }
    report_unknown_function(keeper->module, &keeper->scratch, text, keeper->unknown_count++);
}

/* `inlined_at` must name the place of an earlier .loc, which may be in a function that goes. */
static void follow_locations(struct keeper *keeper, const ptxfe_node *container)
{
    AST_FOR_STATEMENTS (statement, container) {
        if (statement->kind == PTXFE_NODE_BLOCK)
            follow_locations(keeper, statement);
        else if (ast_is_definition(statement) && is_kept(keeper, statement))
            follow_locations(keeper, ast_body(statement));
        if (statement->kind != PTXFE_NODE_LOC)
            continue;
        const ptxfe_node *inlined_at = ast_field(statement, PTXFE_FIELD_INLINED_AT);
        const ptxfe_node *name = ast_field(statement, PTXFE_FIELD_FUNCTION_NAME);
        if (name && name->kind == PTXFE_NODE_OFFSET)
            name = ast_child(name, 0);
        if (inlined_at && !location_map_find(&keeper->locations, ast_location_of(inlined_at)))
            VECTOR_PUSH(&keeper->scratch, &keeper->orphans, statement);
        else if (name)
            want(keeper, ast_atom(name));
        *location_map_at(&keeper->scratch, &keeper->locations, ast_location_of(statement)) = 1;
    }
}

static void scan_wanted(struct keeper *keeper)
{
    while (keeper->unscanned.count)
        ast_visit(keeper->unscanned.items[--keeper->unscanned.count], KIND_BIT(NAME),
                  want_mentioned, keeper);
}

static void find_needs(struct keeper *keeper)
{
    AST_FOR_STATEMENTS (statement, &keeper->module->root)
        add_items(keeper, statement);
    for (size_t i = 0; i < keeper->name_count; i++)
        want_function(keeper, keeper->names[i]);
    scan_wanted(keeper);
    follow_locations(keeper, &keeper->module->root);
    scan_wanted(keeper);
}

/* ---- Removing the rest ---- */

static bool is_unneeded_declarator(const void *keeper, const ptxfe_node *child)
{
    return child->field == PTXFE_FIELD_DECLARATORS && !is_kept(keeper, child);
}

static bool loses_code_or_data(const struct keeper *keeper)
{
    for (size_t i = 0; i < keeper->items.count; i++) {
        const ptxfe_node *node = keeper->items.items[i].node;
        if (node->kind != PTXFE_NODE_SECTION && !is_kept(keeper, node))
            return true;
    }
    return false;
}

static bool is_needed(const struct keeper *keeper, const ptxfe_node *statement)
{
    if (statement->kind != PTXFE_NODE_DECLARATION)
        return is_kept(keeper, statement) ||
               !ast_is_one_of(statement, KIND_BIT(FUNCTION) | KIND_BIT(ALIAS) | KIND_BIT(SECTION));
    AST_FOR_FIELD (declarator, statement, PTXFE_FIELD_DECLARATORS)
        if (is_kept(keeper, declarator))
            return true;
    return false;
}

static const struct atom *find_name(const struct keeper *keeper, struct comment_word word)
{
    return atom_find(&keeper->module->atoms, word.text, word.length);
}

static bool is_removed_name(const struct keeper *keeper, const struct atom *name)
{
    const struct item *item = last_item_named(keeper, name);
    return item ? !item->is_wanted : name && !pointer_map_find(&keeper->locals, name);
}

/* The comment lines that stand together, directly above the current statement. */
struct paragraph {
    ptxfe_node *first;
    bool adjoins_header; /* no blank line parts it from .version, .target or .address_size */
    bool is_notice;      /* it is at the top of the file, or speaks of a licence */
};

static bool mentions_removed_item(const struct keeper *keeper, const ptxfe_node *comment)
{
    struct comment_word word = {ast_text(comment), 0};
    while (comment_next_word(&word)) {
        const struct item *item = last_item_named(keeper, find_name(keeper, word));
        if (item && !item->is_wanted)
            return true;
    }
    return false;
}

/* A paragraph that touches both the header and the statement could be about either. */
static bool describes(const struct keeper *keeper, const struct paragraph *paragraph,
                      const ptxfe_node *statement)
{
    if (!paragraph->first || paragraph->is_notice)
        return false;
    if (!paragraph->adjoins_header)
        return true;
    for (const ptxfe_node *line = paragraph->first; line != statement; line = ast_next(line))
        if (mentions_removed_item(keeper, line))
            return true;
    return false;
}

static void remove_with_paragraph(struct keeper *keeper, const struct paragraph *paragraph,
                                  ptxfe_node *statement)
{
    if (describes(keeper, paragraph, statement))
        for (ptxfe_node *line = paragraph->first; line != statement; line = ast_next(line))
            removal_add_line(&keeper->removal, line);
    removal_add_line(&keeper->removal, statement);
}

static void take_comment(struct keeper *keeper, struct paragraph *paragraph, ptxfe_node *comment)
{
    struct comment_word subject = comment_compiler_subject(comment);
    if (subject.length) {
        *paragraph = (struct paragraph){0};
        if (is_removed_name(keeper, find_name(keeper, subject)))
            removal_add_line(&keeper->removal, comment);
    } else if (paragraph->first || !(comment->flags & NODE_TRAILING)) {
        paragraph->first = paragraph->first ? paragraph->first : comment;
        paragraph->is_notice |= comment_is_legal_notice(comment);
    }
}

static void remove_unneeded(struct keeper *keeper)
{
    bool follows_removed = false;
    struct paragraph paragraph = {.is_notice = true};
    AST_FOR_STATEMENTS (statement, &keeper->module->root) {
        if (statement->flags & NODE_TRAILING && follows_removed)
            continue;
        if (statement->flags & NODE_BLANK_BEFORE)
            paragraph = (struct paragraph){0};
        if (statement->kind == PTXFE_NODE_COMMENT) {
            take_comment(keeper, &paragraph, statement);
            continue;
        }
        follows_removed = !is_needed(keeper, statement);
        if (follows_removed)
            remove_with_paragraph(keeper, &paragraph, statement);
        else if (statement->kind == PTXFE_NODE_DECLARATION)
            removal_add_children(&keeper->removal, statement, is_unneeded_declarator, keeper);
        paragraph =
            (struct paragraph){.adjoins_header = ast_is_one_of(statement, AST_HEADER_KINDS)};
    }
}

static ptxfe_status keep(ptxfe_module *module, void *context)
{
    struct keeper *keeper = context;
    bind_everything(module);
    find_needs(keeper);
    if (keeper->unknown_count)
        return PTXFE_INVALID;
    if (!loses_code_or_data(keeper))
        return PTXFE_OK;
    keeper->removal = (struct removal){.module = module, .scratch = &keeper->scratch};
    remove_unneeded(keeper);
    removal_add_debug_data(&keeper->removal, &module->root, KIND_BIT(DWARF));
    for (size_t i = 0; i < keeper->orphans.count; i++)
        VECTOR_PUSH(&keeper->scratch, &keeper->removal.rearrangements,
                    ast_without_inlining(keeper->orphans.items[i]));
    removal_commit(&keeper->removal);
    return PTXFE_OK;
}

ptxfe_status ptxfe_keep_functions(ptxfe_module *module, const char *const *names, size_t count)
{
    struct keeper keeper = {.module = module, .names = names, .name_count = count};
    ptxfe_status status = edit_run(module, &keeper.scratch, keep, &keeper);
    arena_free(&keeper.scratch);
    return status;
}
