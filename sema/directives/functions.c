#include "sema/directives/functions.h"

#include "ast/order.h"
#include "bind/bind.h"
#include "bind/lookup.h"
#include "sema/directives/signature.h"
#include "sema/directives/tuning.h"
#include "sema/gates.h"
#include "sema/names.h"
#include "sema/report.h"

#include <string.h>

static bool check_linkage(struct checker *checker, const ptxfe_node *function)
{
    const ptxfe_node *linkage = ast_field(function, PTXFE_FIELD_LINKAGE);
    if (!linkage)
        return true;
    if (linkage->word == WORD_COMMON)
        return sema_error(checker, CODE_LINKAGE, linkage,
                          "a function cannot be .common; write .weak");
    if (linkage->word == WORD_EXTERN && ast_field(function, PTXFE_FIELD_BODY))
        return sema_error(checker, CODE_EXTERN_DEFINITION, linkage,
                          "an .extern function cannot have a body; write .visible to export it");
    return linkage->word != WORD_WEAK || sema_require(checker, linkage, FEATURE_WEAK);
}

static void check_attributes(struct checker *checker, const ptxfe_node *function)
{
    AST_FOR_FIELD (attribute, function, PTXFE_FIELD_ATTRIBUTES) {
        const ptxfe_node *first = ast_child(attribute, 0);
        if (function->word == WORD_ENTRY)
            sema_error(checker, CODE_ATTRIBUTE, attribute, "a kernel cannot have an .attribute");
        else if (first->word != WORD_UNIFIED || ast_child_count(attribute) > 1)
            sema_error(checker, CODE_ATTRIBUTE, attribute,
                       "the only attribute of a function is one .unified");
        else
            sema_require(checker, first, FEATURE_UNIFIED);
    }
}

static bool check_place(struct checker *checker, const ptxfe_node *function)
{
    const ptxfe_node *name = ast_field(function, PTXFE_FIELD_NAME);
    if (checker->depth == 0)
        return true;
    if (function->word == WORD_ENTRY)
        return sema_error(checker, CODE_NESTED_KERNEL, name,
                          "a kernel cannot be declared inside a function");
    if (function->flags & NODE_NO_SEMICOLON)
        sema_error(checker, CODE_MISSING_SEMICOLON, name,
                   "inside a function, the prototype of '%.80s' must end with ';'", ast_text(name));
    return true;
}

static bool have_other_uuids(const ptxfe_node *a, const ptxfe_node *b)
{
    a = ast_field(a, PTXFE_FIELD_ATTRIBUTES);
    b = ast_field(b, PTXFE_FIELD_ATTRIBUTES);
    if (!a || !b || ast_child_count(ast_child(a, 0)) != ast_child_count(ast_child(b, 0)))
        return false;
    struct nodes others = ast_children(ast_child(b, 0));
    AST_FOR_CHILDREN (half, ast_child(a, 0))
        if (ast_value_of(half) != ast_value_of(nodes_take(&others)))
            return true;
    return false;
}

/* A later declaration may leave out .visible or .weak, but not .extern. */
static const char *difference_of(struct checker *checker, const ptxfe_node *own,
                                 const ptxfe_node *earlier, enum word first_linkage)
{
    const ptxfe_node *linkage = ast_field(own, PTXFE_FIELD_LINKAGE);
    if (own->word != earlier->word)
        return own->word == WORD_ENTRY ? "it is an .entry instead of a .func"
                                       : "it is a .func instead of an .entry";
    if (first_linkage == WORD_EXTERN && (!linkage || linkage->word != WORD_EXTERN))
        return "that one is .extern, which is for functions that another module defines";
    if (linkage && linkage->word != first_linkage)
        return arena_format(&checker->scratch, "only this one is %s", word_spelling(linkage->word));
    if (have_other_uuids(own, earlier))
        return "their .unified identifiers differ";
    const char *difference = sema_signature_difference(checker, own, earlier);
    if (!difference)
        difference = sema_tuning_difference(checker, WORD_ABI_PRESERVE, own, earlier);
    return difference ? difference
                      : sema_tuning_difference(checker, WORD_ABI_PRESERVE_CONTROL, own, earlier);
}

const ptxfe_node *sema_header_of(const struct checker *checker, const struct entity *callee)
{
    return ast_owner(sema_declaring_name(checker, callee));
}

static void check_redeclaration(struct checker *checker, const ptxfe_node *function,
                                const ptxfe_symbol *symbol)
{
    const ptxfe_node *name = ast_name_in(function);
    const ptxfe_node *earlier = sema_header_of(checker, symbol->entity);
    const ptxfe_node *alias = bind_alias_of(symbol);
    bool is_defined = ast_is_definition(earlier) && earlier != checker->function;
    if (ast_is_definition(function) && (is_defined || (alias && ast_is_before(alias, function)))) {
        sema_error(checker, CODE_REDEFINITION, name,
                   "'%.80s' is already defined; rename or remove one of them", ast_text(name));
    } else if (is_defined) {
        sema_error(checker, CODE_LATE_PROTOTYPE, name,
                   "the prototype of '%.80s' must come before its definition; move or remove it",
                   ast_text(name));
    } else {
        const char *difference = difference_of(checker, function, earlier, symbol->entity->linkage);
        if (!difference || sema_is_faulty(checker, symbol->entity))
            return;
        sema_error(checker, CODE_DECLARATION_MISMATCH, name,
                   "'%.80s' does not match its earlier declaration: %s", ast_text(name),
                   difference);
        sema_mark_faulty(checker, symbol->entity);
    }
    sema_note(checker, ast_name_in(earlier), "the earlier one is here");
}

/* A prototype in a body is at module scope, but may not have the name of something beside it. */
static void check_name(struct checker *checker, const ptxfe_node *function)
{
    const ptxfe_node *name = ast_name_in(function);
    const ptxfe_symbol *own = ast_symbol(name);
    const ptxfe_symbol *beside =
        checker->depth ? declared_in(ast_container(function), own->name) : NULL;
    const ptxfe_symbol *first = declared_in(&checker->module->root, own->name);
    if (beside && !beside->entity->is_range && ast_node_is_before(beside->entity->name, name))
        sema_report_duplicate(checker, own, beside);
    else if (first->entity->kind == ENTITY_FUNCTION && first->entity->first_name != name)
        check_redeclaration(checker, function, first);
    else
        sema_check_unique(checker, name);
}

void sema_check_header(struct checker *checker, const ptxfe_node *function)
{
    bool is_sound = sema_check_signature(checker, function);
    check_attributes(checker, function);
    sema_check_tuning(checker, function);
    if (!is_sound && !ast_is_definition(function))
        sema_mark_faulty(checker, entity_of(ast_name_in(function)));
}

void sema_check_function(struct checker *checker, const ptxfe_node *function)
{
    const struct entity *entity = entity_of(ast_name_in(function));
    if (!check_place(checker, function)) {
        sema_mark_faulty(checker, entity);
        return;
    }
    if (!ast_is_definition(function))
        sema_check_header(checker, function);
    if (check_linkage(checker, function))
        check_name(checker, function);
    else
        sema_mark_faulty(checker, entity);
}

/* The driver supplies these, so their prototypes need no .extern. */
static bool is_system_call(const char *name)
{
    static const char names[][16] = {"vprintf", "vfprintf",     "malloc",
                                     "free",    "__assertfail", "__profile"};
    static const char prefixes[][16] = {"__cuda_syscall", "cnp"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

static void check_defined(struct checker *checker, const ptxfe_symbol *symbol)
{
    const struct entity *function = symbol->entity;
    if (!entity_is_defined(function) && function->linkage != WORD_EXTERN &&
        !function->is_duplicate && !bind_alias_of(symbol) && !sema_is_faulty(checker, function) &&
        !is_system_call(symbol->name->text))
        sema_error(
            checker, CODE_UNDEFINED_FUNCTION, function->name,
            "'%.80s' is declared but never defined; give it a body, or declare it .extern if "
            "another module does",
            symbol->name->text);
}

void sema_check_definitions_exist(struct checker *checker)
{
    const struct scopes *scopes = checker->module->top.scopes;
    for (size_t i = 0; i < scopes->symbols.count; i++)
        if (scopes->symbols.items[i]->entity->kind == ENTITY_FUNCTION)
            check_defined(checker, scopes->symbols.items[i]);
}
