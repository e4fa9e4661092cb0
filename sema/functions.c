/* Kernels and device functions: their prototypes, definitions and linkage. */
#include "sema/declarations.h"

#include <string.h>

static bool check_linkage(struct checker *checker, const ptxfe_node *function)
{
    const ptxfe_node *linkage = ast_field(function, PTXFE_FIELD_LINKAGE);
    if (!linkage)
        return true;
    if (linkage->word == WORD_COMMON)
        return sema_error(checker, linkage, "a function cannot be .common; write .weak");
    if (linkage->word == WORD_EXTERN && ast_field(function, PTXFE_FIELD_BODY))
        return sema_error(checker, linkage,
                          "an .extern function cannot have a body; write .visible to export it");
    return linkage->word != WORD_WEAK || sema_require_word(checker, linkage, WORD_WEAK, 31, 10);
}

static void check_attributes(struct checker *checker, const ptxfe_node *function)
{
    AST_FOR_FIELD (attribute, function, PTXFE_FIELD_ATTRIBUTES) {
        const ptxfe_node *first = ast_children(attribute);
        if (function->word == WORD_ENTRY)
            sema_error(checker, attribute, "a kernel cannot have an .attribute");
        else if (first->word != WORD_UNIFIED || ast_child_count(attribute) > 1)
            sema_error(checker, attribute, "the only attribute of a function is one .unified");
        else
            sema_require_word(checker, first, WORD_UNIFIED, 80, 90);
    }
}

static bool check_place(struct checker *checker, const ptxfe_node *function)
{
    const ptxfe_node *name = ast_field(function, PTXFE_FIELD_NAME);
    if (checker->depth == 0)
        return true;
    if (ast_field(function, PTXFE_FIELD_BODY))
        return sema_error(checker, name, "a function cannot be defined inside another");
    if (function->word == WORD_ENTRY)
        return sema_error(checker, name, "a kernel cannot be declared inside a function");
    if (function->flags & NODE_NO_SEMICOLON)
        sema_error(checker, name, "inside a function, the prototype of '%.80s' must end with ';'",
                   ast_text(name));
    return true;
}

static bool have_other_uuids(const ptxfe_node *a, const ptxfe_node *b)
{
    if (!a || !b || ast_child_count(ast_children(a)) != ast_child_count(ast_children(b)))
        return false;
    const ptxfe_node *other = ast_children(ast_children(b));
    AST_FOR_CHILDREN (half, ast_children(a))
        if (sema_value_of(half) != sema_value_of(other++))
            return true;
    return false;
}

/* A later declaration may leave out .visible or .weak, but not .extern. */
static const char *difference_of(struct checker *checker, const struct entity *own,
                                 const struct entity *earlier)
{
    struct arena *scratch = &checker->scratch;
    if (own->declaration->word != earlier->declaration->word)
        return sema_is_kernel(own) ? "it is an .entry instead of a .func"
                                   : "it is a .func instead of an .entry";
    if (earlier->linkage == WORD_EXTERN && own->linkage != WORD_EXTERN)
        return "that one is .extern, which is for functions that another module defines";
    if (own->linkage && own->linkage != earlier->linkage)
        return arena_format(scratch, "only this one is %s", word_spelling(own->linkage));
    if (have_other_uuids(own->signature->attribute, earlier->signature->attribute))
        return "their .unified identifiers differ";
    const char *difference = sema_signature_difference(checker, own->signature, earlier->signature);
    for (enum word word = WORD_ABI_PRESERVE; !difference && word <= WORD_ABI_PRESERVE_CONTROL;
         word++)
        difference = sema_tuning_difference(checker, word, own->signature, earlier->signature);
    return difference;
}

static void redeclare(struct checker *checker, const struct entity *own, struct ptxfe_symbol *rival)
{
    struct entity *earlier = rival->entity;
    const char *name = rival->name->text;
    const char *difference = difference_of(checker, own, earlier);
    bool is_late = (sema_is_defined(earlier) && earlier->declaration != checker->function) ||
                   (earlier->signature->alias && sema_is_defined(own));
    ast_bind(own->name, rival);
    if (is_late && sema_is_defined(own))
        sema_error(checker, own->name, "'%.80s' is already defined; rename or remove one of them",
                   name);
    else if (is_late)
        sema_error(checker, own->name,
                   "the prototype of '%.80s' must come before its definition; move or remove it",
                   name);
    else if (difference)
        sema_error(checker, own->name, "'%.80s' does not match its earlier declaration: %s", name,
                   difference);
    if (is_late || difference) {
        report_note(checker->diagnostics, ast_span(earlier->name), "the earlier one is here");
        earlier->signature->is_broken |= difference != NULL;
    }
    if (!is_late && sema_is_defined(own)) {
        own->signature->is_broken |= difference != NULL;
        earlier->declaration = own->declaration;
        earlier->name = own->name;
        earlier->signature = own->signature;
    }
}

/* A prototype in a body declares its function for the rest of the module. */
static void declare_function(struct checker *checker, ptxfe_node *function,
                             struct signature *signature)
{
    struct ptxfe_symbol *symbol =
        sema_new_symbol(checker, ENTITY_FUNCTION, function, ast_field(function, PTXFE_FIELD_NAME));
    struct entity *entity = symbol->entity;
    const ptxfe_node *linkage = ast_field(function, PTXFE_FIELD_LINKAGE);
    entity->signature = signature;
    entity->is_unified = signature->attribute != NULL;
    if (check_linkage(checker, function) && linkage)
        entity->linkage = linkage->word;
    struct ptxfe_symbol *rival = checker->depth ? sema_find_rival(checker, symbol) : NULL;
    entity->depth = 0;
    if (!rival)
        rival = sema_find_rival(checker, symbol);
    if (rival && rival->entity->kind == ENTITY_FUNCTION) {
        redeclare(checker, entity, rival);
    } else if (rival) {
        sema_report_duplicate(checker, symbol, rival);
        entity->kind = ENTITY_BROKEN;
        entity->depth = checker->depth;
        sema_add_symbol(checker, symbol);
    } else {
        sema_add_symbol(checker, symbol);
        VECTOR_PUSH(&checker->scratch, &checker->functions, symbol);
    }
}

static void declare_parameters(struct checker *checker, struct symbol_list parameters)
{
    for (size_t i = 0; i < parameters.count; i++)
        if (parameters.items[i]->entity->name->kind == PTXFE_NODE_NAME)
            sema_declare(checker, parameters.items[i]);
}

void sema_check_function(struct checker *checker, ptxfe_node *function)
{
    if (!check_place(checker, function)) {
        ptxfe_node *name = ast_field(function, PTXFE_FIELD_NAME);
        sema_declare_broken(checker, name, ast_atom(name), false);
        return;
    }
    struct signature *signature = sema_read_signature(checker, function);
    check_attributes(checker, function);
    sema_check_tuning(checker, signature);
    declare_function(checker, function, signature);

    ptxfe_node *body = ast_field(function, PTXFE_FIELD_BODY);
    if (!body)
        return;
    checker->function = function;
    sema_open_scope(checker);
    declare_parameters(checker, signature->results);
    declare_parameters(checker, signature->parameters);
    sema_check_statements(checker, body);
    sema_close_scope(checker);
    checker->function = NULL;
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

void sema_finish_functions(struct checker *checker)
{
    for (size_t i = 0; i < checker->functions.count; i++) {
        const struct entity *function = checker->functions.items[i]->entity;
        const struct signature *signature = function->signature;
        const struct ptxfe_symbol *aliasee = signature->aliasee;
        if (aliasee && aliasee->entity->signature->aliasee)
            sema_error(checker, ast_field(signature->alias, PTXFE_FIELD_ALIASEE),
                       "'%.80s' is itself an alias; name '%.80s' instead", aliasee->name->text,
                       aliasee->entity->signature->aliasee->name->text);
        else if (!signature->alias && !signature->is_broken && !sema_is_defined(function) &&
                 function->linkage != WORD_EXTERN && !is_system_call(ast_text(function->name)))
            sema_error(checker, function->name,
                       "'%.80s' is declared but never defined; give it a body, or declare it "
                       ".extern if another module does",
                       ast_text(function->name));
    }
}
