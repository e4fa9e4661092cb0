#include "sema/undeclared.h"

#include "ast/order.h"
#include "ast/walk.h"
#include "bind/lookup.h"
#include "sema/names.h"
#include "sema/report.h"
#include "support/suggest.h"

#include <inttypes.h>
#include <string.h>

/* These keep the time for any number of errors linear. */
enum { MAX_SUGGESTIONS = 100, MAX_CANDIDATES = 1000 };

/* ---- A name that is nearly right ---- */

struct speller {
    struct checker *checker;
    struct suggestion suggestion;
    struct numbered_name parts;
    bool wants_label;
    size_t candidates;
};

static void offer(struct speller *speller, const ptxfe_node *declaration)
{
    const ptxfe_symbol *symbol = ast_symbol_in(declaration);
    if (!symbol || speller->candidates++ >= MAX_CANDIDATES)
        return;
    const struct entity *entity = symbol->entity;
    if (sema_is_faulty(speller->checker, entity) ||
        (entity->kind == ENTITY_LABEL) != speller->wants_label)
        return;
    if (!entity->is_range)
        suggestion_offer(&speller->suggestion, symbol->name->text);
    else if (speller->parts.index < entity->member_count && symbol->name->length <= 80)
        suggestion_offer(&speller->suggestion,
                         arena_format(&speller->checker->scratch, "%s%" PRIu32, symbol->name->text,
                                      speller->parts.index));
}

static void offer_last_first(struct speller *speller, struct nodes declarations)
{
    for (size_t i = declarations.count; i-- > 0;)
        offer(speller, nodes_at(declarations, i));
}

/* The nearest come first, as they win a tie. A label may come later than its use. */
static void offer_visible(struct speller *speller, const ptxfe_node *place)
{
    const uint64_t named = KIND_BIT(LABEL) | KIND_BIT(FUNCTION) | KIND_BIT(BRANCH_TARGETS) |
                           KIND_BIT(CALL_TARGETS) | KIND_BIT(CALL_PROTOTYPE);
    for (; place->kind; place = ast_statement_of(ast_container(place))) {
        if (place->kind == PTXFE_NODE_FUNCTION) {
            offer_last_first(speller, signature_list(place, PTXFE_FIELD_PARAMETERS));
            offer_last_first(speller, signature_list(place, PTXFE_FIELD_RESULTS));
            offer(speller, place);
        }
        const ptxfe_node *end =
            speller->wants_label ? &ast_container(place)->list->head.node : place;
        for (const ptxfe_node *each = ast_previous(end); each; each = ast_previous(each)) {
            if (each->kind == PTXFE_NODE_DECLARATION)
                offer_last_first(speller, ast_field_list(each, PTXFE_FIELD_DECLARATORS));
            else if (ast_is_one_of(each, named))
                offer(speller, each);
        }
    }
}

static struct suggestion suggest_name(struct checker *checker, const ptxfe_node *name,
                                      bool wants_label)
{
    const struct atom *atom = ast_atom(name);
    struct speller speller = {checker, suggestion_for(atom->text), split_name(atom), wants_label,
                              0};
    /* Any name of one or two letters is near to any other. */
    if (atom->length <= 2)
        speller.suggestion.distance = 1;
    offer_visible(&speller, ast_statement_of(name));
    for (size_t i = 0; i < isa_special_count && atom->length > 3 && !wants_label; i++)
        if (!isa_specials[i].range)
            suggestion_offer(&speller.suggestion, isa_string(isa_specials[i].name));
    return speller.suggestion;
}

/* ---- A declaration that is nearly right ---- */

/* The innermost range with this prefix that has been declared by the place of a name. */
static const ptxfe_symbol *visible_range(const ptxfe_node *name, const struct atom *prefix)
{
    const ptxfe_node *place = ast_statement_of(name);
    for (const ptxfe_node *scope = ast_container(place); scope; scope = outer_scope(scope)) {
        const ptxfe_symbol *range = scopes_find(scope->list->unit->scopes, scope, prefix, true);
        if (range && ast_is_before(ast_statement_of(range->entity->name), place))
            return range;
    }
    return NULL;
}

static void report_outside_range(struct checker *checker, const ptxfe_node *name,
                                 const ptxfe_symbol *range, uint32_t index)
{
    const char *prefix = range->name->text;
    uint32_t count = range->entity->member_count;
    if (count)
        sema_error(checker, CODE_OUTSIDE_RANGE, name,
                   "'%.80s' is not declared; '%.80s<%" PRIu32 ">' ends at '%.80s%" PRIu32 "'",
                   ast_text(name), prefix, count, prefix, count - 1);
    else
        sema_error(checker, CODE_OUTSIDE_RANGE, name,
                   "'%.80s' is not declared; '%.80s<0>' declares nothing", ast_text(name), prefix);
    sema_note(checker, range->entity->name, "raise the count here to at least %" PRIu64,
              (uint64_t)index + 1);
}

/* %r1<4> declares nothing that can be named, since %r12 is read as member 12 of %r. */
static const ptxfe_symbol *range_with_digits(const struct checker *checker, const ptxfe_node *name,
                                             size_t first_digit)
{
    const struct atom *atom = ast_atom(name);
    for (size_t length = first_digit + 1; length < atom->length && length < first_digit + 10;
         length++) {
        const struct atom *prefix = atom_find(&checker->module->atoms, atom->text, length);
        const ptxfe_symbol *range = prefix ? visible_range(name, prefix) : NULL;
        if (range && !sema_is_faulty(checker, range->entity))
            return range;
    }
    return NULL;
}

struct block_search {
    const ptxfe_node *name;
    bool looks_ahead;
    const ptxfe_symbol *found;
};

static void search_block(void *context, ptxfe_node *block)
{
    struct block_search *search = context;
    bool is_candidate = ast_is_statement(block) && !ast_is_within(search->name, block) &&
                        (search->looks_ahead || ast_node_is_before(block, search->name));
    const ptxfe_symbol *symbol = is_candidate ? declared_in(block, ast_atom(search->name)) : NULL;
    if (symbol)
        search->found = symbol;
}

/* One that another block of this function declares. */
static const ptxfe_symbol *symbol_out_of_scope(const struct checker *checker,
                                               const ptxfe_node *name, bool is_label)
{
    struct block_search search = {name, is_label, NULL};
    if (checker->function)
        ast_visit(ast_body(checker->function), KIND_BIT(BLOCK), search_block, &search);
    return search.found && !sema_is_faulty(checker, search.found->entity) ? search.found : NULL;
}

static void note_late_declaration(struct checker *checker, const ptxfe_node *name)
{
    const ptxfe_node *place = ast_statement_of(name);
    const ptxfe_symbol *late = NULL;
    for (const ptxfe_node *scope = ast_container(place); scope && !late; scope = outer_scope(scope))
        late = scopes_find(scope->list->unit->scopes, scope, ast_atom(name), false);
    if (!late || late->entity->kind == ENTITY_UNTYPED)
        return;
    const char *advice = "move the declaration up";
    if (late->entity->kind == ENTITY_FUNCTION)
        advice = "move it up, or put a prototype before the use";
    else if (ast_statement_of(late->entity->first_name) == place)
        advice = "a variable is visible only after its statement, so declare it .extern before";
    else if (late->entity->kind == ENTITY_LABEL)
        advice = "a label can only be branched to";
    sema_note(checker, late->entity->first_name,
              "'%.80s' is declared here, too late for that use; %s", ast_text(name), advice);
}

static void report_unknown(struct checker *checker, const ptxfe_node *name, bool is_label,
                           const struct atom *prefix, struct suggestion meant)
{
    const char *text = ast_text(name);
    const char *subject = is_label ? "label " : "";
    const char *verdict = is_label ? "defined in this function" : "declared";
    if (text[0] == '%' && !text[1 + strspn(text + 1, "0123456789")])
        sema_error(
            checker, CODE_UNDECLARED, name,
            "'%.80s' is not declared; only in the string of an asm() does it stand for an operand",
            text);
    else if (meant.best)
        sema_error(checker, CODE_UNDECLARED, name, "%s'%.80s' is not %s; did you mean '%.80s'?",
                   subject, text, verdict, meant.best);
    else if (prefix && text[0] == '%' && !is_label)
        sema_error(checker, CODE_UNDECLARED, name,
                   "'%.80s' is not declared; declare it first, as in '.reg .TYPE %.80s<%" PRIu64
                   ">;'",
                   text, prefix->text, (uint64_t)split_name(ast_atom(name)).index + 1);
    else
        sema_error(checker, CODE_UNDECLARED, name, "%s'%.80s' is not %s", subject, text, verdict);
    diagnostics_guess(checker->diagnostics, meant.best, meant.tied);
}

const struct atom *sema_report_undeclared(struct checker *checker, const ptxfe_node *name,
                                          bool is_label)
{
    const struct atom *atom = ast_atom(name);
    struct numbered_name parts = split_name(atom);
    const struct atom *prefix = NULL;
    if (parts.prefix_length < atom->length)
        prefix = atom_intern(&checker->module->atoms, atom->text, parts.prefix_length);
    bool can_search = checker->suggestions_made < MAX_SUGGESTIONS;
    checker->suggestions_made += can_search;

    const ptxfe_symbol *range = prefix ? visible_range(name, prefix) : NULL;
    const ptxfe_symbol *hidden = can_search ? symbol_out_of_scope(checker, name, is_label) : NULL;
    const ptxfe_symbol *unusable = range_with_digits(checker, name, parts.prefix_length);
    if (hidden) {
        sema_error(checker, CODE_OUT_OF_SCOPE, name,
                   "'%.80s' is visible only inside the block that declares it", atom->text);
        sema_note(checker, hidden->entity->name, "'%.80s' is declared here", atom->text);
    } else if (unusable && !is_label) {
        sema_error(checker, CODE_RANGE_PREFIX, name,
                   "'%.80s' is not declared, since the prefix of a range cannot end in a digit",
                   atom->text);
        sema_note(checker, unusable->entity->name, "rename this to '%.80s_'", unusable->name->text);
    } else if (range && !is_label) {
        report_outside_range(checker, name, range, parts.index);
    } else {
        report_unknown(checker, name, is_label, prefix,
                       can_search ? suggest_name(checker, name, is_label) : (struct suggestion){0});
    }
    note_late_declaration(checker, name);
    return !range && !hidden && atom->text[0] == '%' ? prefix : NULL;
}
