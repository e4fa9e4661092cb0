#include "sema/names.h"

#include "ast/order.h"
#include "ast/walk.h"
#include "bind/lookup.h"
#include "sema/report.h"
#include "sema/undeclared.h"

#include <inttypes.h>

/* ---- Faults ----
 *
 * A fault is filed under its entity, under an undeclared name, or under the text of a prefix for
 * all the names that start with it. One at module scope holds from the next function on. */

/* Only a body that is judged whenever module scope is may leave a fault there. */
static bool keeps_faults_to_itself(const struct checker *checker)
{
    return checker->function && !ast_function_unit_of(checker->function)->reaches_module_scope;
}

static void add_fault(struct checker *checker, const void *key, bool is_local)
{
    uint32_t *since = is_local
                          ? pointer_map_at(&checker->scratch, &checker->body.faults, key)
                          : pointer_map_at(&checker->module->arena, &checker->memory->faults, key);
    if (!*since)
        *since = checker->position + 1;
    checker->has_faults = true;
}

static bool has_fault(const struct checker *checker, const void *key)
{
    uint32_t since = pointer_map_find(&checker->memory->faults, key);
    uint32_t now = checker->position + !keeps_faults_to_itself(checker);
    return pointer_map_find(&checker->body.faults, key) || (since && since <= now);
}

void sema_mark_faulty(struct checker *checker, const struct entity *entity)
{
    add_fault(checker, entity, entity->is_local || keeps_faults_to_itself(checker));
}

bool sema_is_faulty(const struct checker *checker, const struct entity *entity)
{
    return entity->kind == ENTITY_UNTYPED || (checker->has_faults && has_fault(checker, entity));
}

static bool is_in_block(const struct checker *checker)
{
    return checker->depth || checker->function;
}

/* The statement may have been the definition of a function that has a prototype. */
static void silence_name(void *context, ptxfe_node *name)
{
    struct checker *checker = context;
    const struct atom *atom = ast_atom(name);
    add_fault(checker, atom, is_in_block(checker));
    add_fault(checker, atom->text, is_in_block(checker));
    const ptxfe_symbol *known =
        is_in_block(checker) ? NULL : declared_in(&checker->module->root, atom);
    if (known && known->entity->kind == ENTITY_FUNCTION)
        sema_mark_faulty(checker, known->entity);
}

void sema_silence_names(struct checker *checker, const ptxfe_node *statement)
{
    ast_visit(statement, KIND_BIT(NAME), silence_name, checker);
}

/* ---- Uses ---- */

/* One missing declaration is one fault, so later uses of the name, and of its like, pass. */
static void check_undeclared(struct checker *checker, const ptxfe_node *name, bool is_label)
{
    const struct atom *atom = ast_atom(name);
    const struct atom *prefix = prefix_of(checker->module, atom);
    if (has_fault(checker, atom) || (prefix && has_fault(checker, prefix->text)))
        return;
    prefix = sema_report_undeclared(checker, name, is_label);
    add_fault(checker, atom, is_in_block(checker));
    if (prefix)
        add_fault(checker, prefix->text, is_in_block(checker));
}

const ptxfe_symbol *sema_resolve_slowly(struct checker *checker, const ptxfe_node *name)
{
    const ptxfe_symbol *symbol = ast_symbol(name);
    if (!symbol)
        check_undeclared(checker, name, false);
    return symbol && !sema_is_faulty(checker, symbol->entity) ? symbol : NULL;
}

bool sema_resolve_all(struct checker *checker, const ptxfe_node *node)
{
    if (node->kind == PTXFE_NODE_NAME)
        return sema_resolve(checker, node) != NULL;
    bool all_resolve = true;
    if (ast_has_branch(node))
        AST_FOR_CHILDREN (child, node)
            all_resolve &= sema_resolve_all(checker, child);
    return all_resolve;
}

void sema_check_label_use(struct checker *checker, const ptxfe_node *name)
{
    const struct entity *entity = entity_of(name);
    if (!entity)
        check_undeclared(checker, name, true);
    else if (entity->kind != ENTITY_LABEL && !sema_is_faulty(checker, entity))
        sema_wrong_kind(checker, CODE_NOT_A_LABEL, name, "a branch needs a label");
}

/* ---- Declarations ---- */

static const char *quote(struct checker *checker, const ptxfe_symbol *symbol)
{
    if (!symbol->entity->is_range)
        return arena_format(&checker->scratch, "'%.80s'", symbol->name->text);
    return arena_format(&checker->scratch, "'%.80s<%" PRIu32 ">'", symbol->name->text,
                        symbol->entity->member_count);
}

/* Uses may mean either of the two, so unless they are alike no use is judged. */
void sema_report_duplicate(struct checker *checker, const ptxfe_symbol *symbol,
                           const ptxfe_symbol *earlier)
{
    const struct entity *own = symbol->entity;
    const struct entity *other = earlier->entity;
    if (sema_is_faulty(checker, own) || sema_is_faulty(checker, other))
        return;
    if (own->is_range || other->is_range)
        sema_error(checker, CODE_OVERLAPPING_RANGE, own->first_name,
                   "%s overlaps %s in the same scope; rename one of them", quote(checker, symbol),
                   quote(checker, earlier));
    else
        sema_error(checker, CODE_DUPLICATE_NAME, own->first_name,
                   "%s is already declared in this scope, as %s; rename one of them",
                   quote(checker, symbol), sema_describe_symbol(checker, earlier));
    if (own->is_range)
        diagnostics_last(checker->diagnostics)->topic = own;
    sema_note(checker, other->first_name, "the earlier declaration is here");
    if (own->kind == other->kind && own->type == other->type && !own->is_range)
        return;
    sema_mark_faulty(checker, other);
    if (!own->is_range || own->is_duplicate)
        sema_mark_faulty(checker, own);
}

static void check_beside_range(struct checker *checker, const ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    const ptxfe_symbol *range = range_holding(entity->scope, symbol->name);
    if (!range)
        return;
    if (ast_node_is_before(entity->first_name, range->entity->name)) {
        if (is_plainly_numbered(symbol->name, split_name(symbol->name)))
            sema_report_duplicate(checker, range, symbol);
    } else if (entity->linkage != WORD_EXTERN && range->entity->linkage != WORD_EXTERN) {
        sema_report_duplicate(checker, symbol, range);
    }
}

void sema_check_unique(struct checker *checker, const ptxfe_node *name)
{
    const ptxfe_symbol *symbol = ast_symbol(name);
    if (!symbol || !symbol->entity->scope || symbol->entity->first_name != name)
        return;
    const struct entity *entity = symbol->entity;
    if (entity->is_duplicate) {
        const ptxfe_symbol *earlier =
            scopes_find(symbol_unit(symbol)->scopes, entity->scope, symbol->name, entity->is_range);
        if (earlier)
            sema_report_duplicate(checker, symbol, earlier);
    } else if (!entity->is_local && !entity->is_range && entity->kind != ENTITY_LABEL &&
               symbol->name->text[0] == '%' && isa_find_special(symbol->name->text)) {
        sema_error(checker, CODE_RESERVED_NAME, name,
                   "%s is a special register; choose another name", quote(checker, symbol));
        sema_mark_faulty(checker, entity);
    } else if (entity_is_data(entity) && !entity->is_range) {
        check_beside_range(checker, symbol);
    }
}
