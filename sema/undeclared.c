/* Explains a name that means nothing where it is used. */
#include "sema/declarations.h"
#include "support/suggest.h"

#include <inttypes.h>
#include <string.h>

/* These keep the time for any number of errors linear. */
enum { MAX_SUGGESTIONS = 100, MAX_CANDIDATES = 1000 };

static void offer_symbols(struct checker *checker, struct suggestion *suggestion,
                          struct ptxfe_symbol *const *symbols, size_t count,
                          const struct atom *name, bool wants_label)
{
    struct numbered_name parts = sema_split_name(name);
    size_t first = count > MAX_CANDIDATES ? count - MAX_CANDIDATES : 0;
    for (size_t i = count; i-- > first;) {
        const struct entity *entity = symbols[i]->entity;
        const struct atom *candidate = symbols[i]->name;
        if (entity->kind == ENTITY_BROKEN || (entity->kind == ENTITY_LABEL) != wants_label)
            continue;
        if (!entity->is_range)
            suggestion_offer(suggestion, candidate->text);
        else if (parts.index < entity->member_count && candidate->length <= 80)
            suggestion_offer(suggestion, sema_member_name(checker, candidate, parts.index));
    }
}

static const char *suggest_name(struct checker *checker, const struct atom *name, bool wants_label)
{
    struct scopes *scopes = checker->scopes;
    if (scopes->suggestions_made == MAX_SUGGESTIONS)
        return NULL;
    scopes->suggestions_made++;
    struct suggestion suggestion = suggestion_for(name->text);
    /* Any name of one or two letters is near to any other. */
    if (name->length <= 2)
        suggestion.distance = 1;
    offer_symbols(checker, &suggestion, scopes->local_symbols.items, scopes->local_symbols.count,
                  name, wants_label);
    if (wants_label)
        return suggestion.best;
    offer_symbols(checker, &suggestion, scopes->module_symbols.items, scopes->module_symbols.count,
                  name, false);
    for (size_t i = 0; i < isa_special_count && name->length > 3; i++)
        if (!isa_specials[i].range)
            suggestion_offer(&suggestion, isa_string(isa_specials[i].name));
    return suggestion.best;
}

static const struct ptxfe_symbol *visible_range(const struct atom *prefix)
{
    for (const struct name_range *at = prefix->range; at; at = at->outer)
        if (at->range)
            return at->range;
    return NULL;
}

static void report_outside_range(struct checker *checker, const ptxfe_node *name,
                                 const struct ptxfe_symbol *range, uint32_t index)
{
    const char *prefix = range->name->text;
    uint32_t count = range->entity->member_count;
    if (count)
        sema_error(checker, name,
                   "'%.80s' is not declared; '%.80s<%" PRIu32 ">' ends at '%.80s%" PRIu32 "'",
                   ast_text(name), prefix, count, prefix, count - 1);
    else
        sema_error(checker, name, "'%.80s' is not declared; '%.80s<0>' declares nothing",
                   ast_text(name), prefix);
    report_note(checker->diagnostics, ast_span(range->entity->name),
                "raise the count here to at least %" PRIu64, (uint64_t)index + 1);
}

/* %r1<4> declares nothing that can be named, since %r12 is read as member 12 of %r. */
static const struct ptxfe_symbol *range_with_digits(const struct checker *checker,
                                                    const struct atom *name, size_t first_digit)
{
    for (size_t length = first_digit + 1; length < name->length && length < first_digit + 10;
         length++) {
        const struct atom *prefix = atom_find(&checker->module->atoms, name->text, length);
        const struct ptxfe_symbol *range = prefix ? visible_range(prefix) : NULL;
        if (range && range->entity->kind != ENTITY_BROKEN)
            return range;
    }
    return NULL;
}

/* One that was declared in a block of this function. */
static const struct ptxfe_symbol *symbol_out_of_scope(const struct checker *checker,
                                                      const struct atom *name)
{
    const struct ptxfe_symbol *closed = sema_closed_symbol(name);
    if (!closed || !checker->function || closed->entity->kind == ENTITY_BROKEN ||
        closed->entity->depth < 2)
        return NULL;
    return closed->entity->name->start > checker->function->start ? closed : NULL;
}

static void report_unknown(struct checker *checker, ptxfe_node *name, const char *what,
                           struct atom *prefix)
{
    const char *text = ast_text(name);
    const char *subject = what ? "label " : "";
    const char *verdict = what ? "defined in this function" : "declared";
    const char *meant = suggest_name(checker, ast_atom(name), what != NULL);
    if (meant)
        sema_error(checker, name, "%s'%.80s' is not %s; did you mean '%.80s'?", subject, text,
                   verdict, meant);
    else if (prefix && text[0] == '%' && !what)
        sema_error(checker, name,
                   "'%.80s' is not declared; declare it first, as in '.reg .TYPE %.80s<%" PRIu64
                   ">;'",
                   text, prefix->text, (uint64_t)sema_split_name(ast_atom(name)).index + 1);
    else
        sema_error(checker, name, "%s'%.80s' is not %s", subject, text, verdict);
}

/* One missing declaration is one fault, so later uses of the name, and of its like, pass. */
void sema_report_undeclared(struct checker *checker, ptxfe_node *name, const char *what)
{
    struct atom *atom = ast_atom(name);
    struct numbered_name parts = sema_split_name(atom);
    struct atom *prefix = NULL;
    if (parts.prefix_length < atom->length)
        prefix = atom_intern(&checker->module->atoms, atom->text, parts.prefix_length);
    const struct ptxfe_symbol *range = prefix ? visible_range(prefix) : NULL;
    const struct ptxfe_symbol *hidden = symbol_out_of_scope(checker, atom);
    const struct ptxfe_symbol *unusable = range_with_digits(checker, atom, parts.prefix_length);
    if (hidden) {
        sema_error(checker, name, "'%.80s' is visible only inside the block that declares it",
                   atom->text);
        sema_note_declaration(checker, hidden);
    } else if (unusable && !what) {
        sema_error(checker, name,
                   "'%.80s' is not declared, since the prefix of a range cannot end in a digit",
                   atom->text);
        report_note(checker->diagnostics, ast_span(unusable->entity->name),
                    "rename this to '%.80s_'", unusable->name->text);
    } else if (range && !what) {
        report_outside_range(checker, name, range, parts.index);
    } else {
        report_unknown(checker, name, what, prefix);
    }
    sema_declare_broken(checker, name, atom, false)->was_undeclared = true;
    if (prefix && !range && !hidden && atom->text[0] == '%')
        sema_declare_broken(checker, name, prefix, true);
}

void sema_note_late_declaration(struct checker *checker, const struct ptxfe_symbol *symbol)
{
    const struct entity *late = symbol->entity;
    const struct entity *early = symbol->name->binding ? symbol->name->binding->entity : NULL;
    if (!early || !early->was_undeclared || late->kind == ENTITY_BROKEN)
        return;
    /* A local of another function is not what the use meant. */
    if (late->depth && (!checker->function || early->name->start < checker->function->start))
        return;
    const char *advice = "move the declaration up";
    if (late->kind == ENTITY_FUNCTION)
        advice = "move it up, or put a prototype before the use";
    else if (early->name->start > late->declaration->start)
        advice = "a variable is visible only after its statement, so declare it .extern before";
    else if (late->kind == ENTITY_LABEL)
        advice = "a label can only be branched to";
    sema_note_for(checker, early->name->start, ast_span(late->name),
                  "'%.80s' is declared here, too late for that use; %s", symbol->name->text,
                  advice);
}
