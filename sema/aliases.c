/* .alias, which makes a prototype stand for a function of this module. */
#include "sema/declarations.h"

static struct ptxfe_symbol *resolve_function(struct checker *checker, ptxfe_node *name)
{
    struct ptxfe_symbol *symbol = sema_resolve(checker, name);
    if (!symbol || (symbol->entity->kind == ENTITY_FUNCTION && !sema_is_kernel(symbol->entity)))
        return symbol;
    sema_refuse_name(checker, name, ".alias joins two .func functions");
    if (symbol->entity->kind == ENTITY_FUNCTION)
        symbol->entity->signature->is_broken = true;
    return NULL;
}

static bool check_aliasee(struct checker *checker, const ptxfe_node *node,
                          const struct ptxfe_symbol *alias, const struct ptxfe_symbol *aliasee)
{
    const struct entity *function = aliasee->entity;
    const char *name = aliasee->name->text;
    if (alias == aliasee)
        return sema_error(checker, node, "'%.80s' cannot be an alias of itself", name);
    const char *difference =
        sema_signature_difference(checker, alias->entity->signature, function->signature);
    if (function->linkage == WORD_EXTERN || function->linkage == WORD_WEAK)
        sema_error(checker, node, "'%.80s' is %s, so it cannot have an alias", name,
                   word_spelling(function->linkage));
    else if (difference)
        sema_error(checker, node, "alias '%.80s' does not match '%.80s': %s", alias->name->text,
                   name, difference);
    else
        return true;
    sema_note_declaration(checker, aliasee);
    return false;
}

void sema_check_alias(struct checker *checker, ptxfe_node *alias)
{
    ptxfe_node *names = ast_children(alias);
    sema_require_word(checker, alias, WORD_ALIAS, 63, 30);
    struct ptxfe_symbol *own = resolve_function(checker, &names[0]);
    struct ptxfe_symbol *aliasee = resolve_function(checker, &names[1]);
    if (!own)
        return;
    struct signature *signature = own->entity->signature;
    if (signature->alias || sema_is_defined(own->entity)) {
        sema_error(checker, &names[0], "'%.80s' is already defined; an alias must be a prototype",
                   own->name->text);
        report_note(checker->diagnostics,
                    ast_span(signature->alias ? signature->alias : own->entity->name),
                    "it is defined here");
        return;
    }
    signature->alias = alias;
    if (aliasee && check_aliasee(checker, &names[1], own, aliasee))
        signature->aliasee = aliasee;
}
