#include "sema/directives/aliases.h"

#include "bind/bind.h"
#include "sema/directives/functions.h"
#include "sema/directives/signature.h"
#include "sema/gates.h"
#include "sema/names.h"
#include "sema/report.h"

static const ptxfe_symbol *resolve_function(struct checker *checker, const ptxfe_node *name)
{
    const ptxfe_symbol *symbol = sema_resolve(checker, name);
    if (!symbol || (symbol->entity->kind == ENTITY_FUNCTION && !entity_is_kernel(symbol->entity)))
        return symbol;
    sema_wrong_kind(checker, CODE_ALIAS_KIND, name, ".alias joins two .func functions");
    if (symbol->entity->kind == ENTITY_FUNCTION)
        sema_mark_faulty(checker, symbol->entity);
    return NULL;
}

static void check_aliasee(struct checker *checker, const ptxfe_node *node,
                          const ptxfe_symbol *alias, const ptxfe_symbol *aliasee)
{
    const struct entity *function = aliasee->entity;
    const char *name = aliasee->name->text;
    if (alias == aliasee) {
        sema_error(checker, CODE_ALIAS_CYCLE, node, "'%.80s' cannot be an alias of itself", name);
        return;
    }
    const char *difference = sema_signature_difference(
        checker, sema_header_of(checker, alias->entity), sema_header_of(checker, function));
    const ptxfe_node *onward = bind_alias_of(aliasee);
    if (function->linkage == WORD_EXTERN || function->linkage == WORD_WEAK) {
        sema_error(checker, CODE_ALIAS_LINKAGE, node, "'%.80s' is %s, so it cannot have an alias",
                   name, word_spelling(function->linkage));
        sema_note_declaration(checker, aliasee);
    } else if (difference) {
        sema_error(checker, CODE_ALIAS_MISMATCH, node, "alias '%.80s' does not match '%.80s': %s",
                   alias->name->text, name, difference);
        sema_note_declaration(checker, aliasee);
    } else if (onward && !entity_is_defined(function)) {
        sema_error(checker, CODE_ALIAS_CYCLE, node,
                   "'%.80s' is itself an alias; name '%.80s' instead", name,
                   ast_text(ast_child(onward, 1)));
    }
}

void sema_check_alias(struct checker *checker, const ptxfe_node *alias)
{
    sema_require(checker, alias, FEATURE_ALIAS);
    const ptxfe_symbol *own = resolve_function(checker, ast_child(alias, 0));
    if (!own)
        return;
    const ptxfe_symbol *aliasee = resolve_function(checker, ast_child(alias, 1));
    const ptxfe_node *header = sema_header_of(checker, own->entity);
    const ptxfe_node *first = bind_alias_of(own);
    const ptxfe_node *definition = ast_is_definition(header) ? ast_name_in(header) : first;
    if (definition && definition != alias) {
        sema_error(checker, CODE_REDEFINITION, ast_child(alias, 0),
                   "'%.80s' is already defined; an alias must be a prototype", own->name->text);
        sema_note(checker, definition, "it is defined here");
    } else if (aliasee) {
        check_aliasee(checker, ast_child(alias, 1), own, aliasee);
    }
}
