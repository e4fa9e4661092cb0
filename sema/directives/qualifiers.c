/* The words before the names of a declaration. They must come in this order:
 *
 *     linkage? (space | .align | .attribute)* vector? type (.ptr pointee?)? .align?
 *
 * What follows the type is for parameters alone, and describes what they point to. */
#include "sema/directives/qualifiers.h"

#include "sema/gates.h"
#include "sema/report.h"

enum { MAX_VECTOR_BYTES = 16 };

enum rank { LINKAGE, STORAGE, VECTOR_LENGTH, TYPE, POINTER, POINTEE, POINTEE_ALIGN };

static enum word word_of(const ptxfe_node *qualifier)
{
    return qualifier->kind == PTXFE_NODE_ATTRIBUTE ? WORD_ATTRIBUTE : qualifier->word;
}

static bool can_be_pointed_to(enum word word)
{
    return word == WORD_LOCAL || word == WORD_SHARED || word == WORD_GLOBAL || word == WORD_CONST ||
           is_opaque_type(word);
}

static enum rank rank_of(enum word word, enum rank last, bool is_parameter)
{
    if (is_parameter && last >= TYPE && word == WORD_ALIGN)
        return POINTEE_ALIGN;
    if (last >= POINTER && can_be_pointed_to(word))
        return POINTEE;
    switch (word_class(word)) {
    case CLASS_LINKAGE:
        return LINKAGE;
    case CLASS_VECTOR:
        return VECTOR_LENGTH;
    case CLASS_TYPE:
        return TYPE;
    case CLASS_POINTER:
        return POINTER;
    default:
        return STORAGE;
    }
}

static bool check_order(struct checker *checker, const ptxfe_node *qualifier, enum rank rank,
                        const ptxfe_node *before, enum rank last)
{
    const char *own = word_spelling(word_of(qualifier));
    const char *previous = word_spelling(word_of(before));
    bool is_space = word_class(qualifier->word) == CLASS_SPACE;
    if (last == POINTER && is_space && rank != POINTEE)
        return sema_error(checker, CODE_POINTER_QUALIFIER, qualifier,
                          ".ptr can point to .global, .shared, .const or .local, but not to %s",
                          own);
    if (last == TYPE && is_space && can_be_pointed_to(qualifier->word))
        return sema_error(checker, CODE_QUALIFIER_ORDER, qualifier,
                          "%s must come before the type, or after .ptr in a kernel parameter", own);
    if (rank < last)
        return sema_error(checker, CODE_QUALIFIER_ORDER, qualifier, "%s must come before %s", own,
                          previous);
    if (rank == last && rank != STORAGE)
        return sema_error(checker, CODE_REPEATED_QUALIFIER, qualifier,
                          "%s cannot follow %s; keep one of them", own, previous);
    if (rank == POINTER && last < TYPE)
        return sema_error(checker, CODE_QUALIFIER_ORDER, qualifier,
                          ".ptr must come after the type");
    return true;
}

static bool check_alignment(struct checker *checker, const ptxfe_node *qualifier)
{
    const ptxfe_node *value = ast_child(qualifier, 0);
    uint32_t bytes;
    if (!sema_evaluate_count(checker, value, &bytes))
        return false;
    return __builtin_popcount(bytes) == 1 ||
           sema_error(checker, CODE_ALIGNMENT, value,
                      "an alignment must be a power of two, but this is %.20s", ast_text(value));
}

static void read_attribute(struct checker *checker, const ptxfe_node *attribute,
                           struct qualifiers *qualifiers)
{
    AST_FOR_CHILDREN (entry, attribute) {
        struct constant unused;
        AST_FOR_CHILDREN (value, entry)
            ast_evaluate(checker->diagnostics, value, &unused);
        *(entry->word == WORD_MANAGED ? &qualifiers->managed : &qualifiers->unified) = entry;
    }
}

static bool read_storage(struct checker *checker, const ptxfe_node *qualifier,
                         struct qualifiers *qualifiers)
{
    if (qualifier->kind == PTXFE_NODE_ATTRIBUTE)
        read_attribute(checker, qualifier, qualifiers);
    else if (qualifier->word == WORD_ALIGN)
        return check_alignment(checker, qualifier);
    else if (qualifiers->space)
        return sema_error(checker, CODE_REPEATED_QUALIFIER, qualifier,
                          "a variable has one state space, and this one already has %s",
                          word_spelling(qualifiers->space->word));
    else
        qualifiers->space = qualifier;
    return true;
}

static bool read_qualifier(struct checker *checker, const ptxfe_node *qualifier, enum rank rank,
                           struct qualifiers *qualifiers)
{
    switch (rank) {
    case LINKAGE:
        qualifiers->linkage = qualifier;
        return true;
    case STORAGE:
        return read_storage(checker, qualifier, qualifiers);
    case VECTOR_LENGTH:
        qualifiers->vector = qualifier;
        return true;
    case TYPE:
        qualifiers->type = qualifier;
        return true;
    default:
        if (!qualifiers->pointer)
            qualifiers->pointer = qualifier;
        if (rank == POINTEE && qualifier->word != WORD_CONST && ast_child_count(qualifier))
            return sema_error(checker, CODE_CONSTANT_BANK, qualifier, "only .const has banks");
        if (word_class(qualifier->word) == CLASS_TYPE)
            sema_require(checker, qualifier, FEATURE_OPAQUE_POINTER);
        return rank != POINTEE_ALIGN || check_alignment(checker, qualifier);
    }
}

static bool check_vector(struct checker *checker, const struct qualifiers *qualifiers)
{
    enum word type = qualifiers->type->word;
    unsigned bytes = (qualifiers->vector->word == WORD_V2 ? 2 : 4) * word_type_size(type);
    if (bytes == 0)
        return sema_error(checker, CODE_VECTOR_TYPE, qualifiers->vector,
                          "there are no vectors of %s", word_spelling(type));
    if (bytes > MAX_VECTOR_BYTES)
        return sema_error(checker, CODE_VECTOR_TYPE, qualifiers->vector,
                          "a vector holds at most 128 bits, but %s %s has %u; use an array",
                          word_spelling(qualifiers->vector->word), word_spelling(type), 8 * bytes);
    return true;
}

static bool check_linkage(struct checker *checker, const struct qualifiers *qualifiers,
                          bool is_parameter)
{
    const ptxfe_node *linkage = qualifiers->linkage;
    const char *name = word_spelling(linkage->word);
    if (is_parameter)
        return sema_error(checker, CODE_LINKAGE, linkage, "a parameter cannot be %s", name);
    if (checker->depth)
        return sema_error(checker, CODE_LINKAGE, linkage,
                          "a variable inside a function cannot be %s; move it to module scope",
                          name);
    if (linkage->word == WORD_WEAK)
        return sema_require(checker, linkage, FEATURE_WEAK);
    if (linkage->word != WORD_COMMON)
        return true;
    if (qualifiers->space->word != WORD_GLOBAL || is_opaque_type(qualifiers->type->word))
        return sema_error(checker, CODE_LINKAGE, linkage,
                          "only a .global variable of a plain type can be .common");
    return sema_require(checker, linkage, FEATURE_COMMON);
}

bool sema_read_qualifiers(struct checker *checker, const ptxfe_node *declaration, bool is_parameter,
                          struct qualifiers *qualifiers)
{
    *qualifiers = (struct qualifiers){0};
    const ptxfe_node *before = NULL;
    enum rank last = LINKAGE;
    AST_FOR_FIELD (qualifier, declaration, PTXFE_FIELD_QUALIFIERS) {
        enum rank rank = rank_of(word_of(qualifier), last, is_parameter);
        if (rank == POINTER && !is_parameter)
            return sema_error(checker, CODE_POINTER_QUALIFIER, qualifier,
                              "only a kernel parameter can have .ptr");
        if (before && !check_order(checker, qualifier, rank, before, last))
            return false;
        if (!read_qualifier(checker, qualifier, rank, qualifiers))
            return false;
        before = qualifier;
        last = rank;
    }
    if (!qualifiers->type)
        return sema_error(checker, CODE_MISSING_TYPE, declaration,
                          "this declaration needs a type, such as .b32");
    if (!qualifiers->space)
        return sema_error(checker, CODE_MISSING_SPACE, qualifiers->type,
                          "a state space, such as %s, must come first",
                          is_parameter ? ".param" : ".global");
    return (!qualifiers->vector || check_vector(checker, qualifiers)) &&
           (!qualifiers->linkage || check_linkage(checker, qualifiers, is_parameter));
}
