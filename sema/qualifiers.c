/* The words before the names of a declaration. They must come in this order:
 *
 *     linkage? (space | .align | .attribute)* vector? type (.ptr pointee?)? .align?
 *
 * What follows the type is for parameters alone, and describes what they point to. */
#include "sema/declarations.h"

enum rank { LINKAGE, STORAGE, VECTOR_LENGTH, TYPE, POINTER, POINTEE, POINTEE_ALIGN };

static enum word word_of(const ptxfe_node *qualifier)
{
    return qualifier->kind == PTXFE_NODE_ATTRIBUTE ? WORD_ATTRIBUTE : qualifier->word;
}

static bool can_be_pointed_to(enum word word)
{
    return (word >= WORD_LOCAL && word <= WORD_CONST) ||
           (word >= WORD_TEXREF && word <= WORD_SURFREF);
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
                        enum rank last)
{
    const char *own = word_spelling(word_of(qualifier));
    const char *previous = word_spelling(word_of(qualifier - 1));
    bool is_space = word_class(qualifier->word) == CLASS_SPACE;
    if (last == POINTER && is_space && rank != POINTEE)
        return sema_error(checker, qualifier,
                          ".ptr can point to .global, .shared, .const or .local, but not to %s",
                          own);
    if (last == TYPE && is_space && can_be_pointed_to(qualifier->word))
        return sema_error(checker, qualifier,
                          "%s must come before the type, or after .ptr in a kernel parameter", own);
    if (rank < last)
        return sema_error(checker, qualifier, "%s must come before %s", own, previous);
    if (rank == last && rank != STORAGE)
        return sema_error(checker, qualifier, "%s cannot follow %s; keep one of them", own,
                          previous);
    if (rank == POINTER && last < TYPE)
        return sema_error(checker, qualifier, ".ptr must come after the type");
    return true;
}

static bool read_alignment(struct checker *checker, const ptxfe_node *qualifier, uint32_t *align)
{
    const ptxfe_node *value = ast_children(qualifier);
    uint32_t bytes;
    if (!sema_evaluate_count(checker, value, &bytes))
        return false;
    if (__builtin_popcount(bytes) != 1)
        return sema_error(checker, value, "an alignment must be a power of two, but this is %.20s",
                          ast_text(value));
    *align = bytes;
    return true;
}

static void read_attribute(struct checker *checker, const ptxfe_node *attribute,
                           struct qualifiers *qualifiers)
{
    AST_FOR_CHILDREN (entry, attribute) {
        struct constant unused;
        AST_FOR_CHILDREN (value, entry)
            sema_evaluate(checker->diagnostics, value, &unused);
        *(entry->word == WORD_MANAGED ? &qualifiers->managed : &qualifiers->unified) = entry;
    }
}

static bool read_storage(struct checker *checker, const ptxfe_node *qualifier,
                         struct qualifiers *qualifiers)
{
    if (qualifier->kind == PTXFE_NODE_ATTRIBUTE)
        read_attribute(checker, qualifier, qualifiers);
    else if (qualifier->word == WORD_ALIGN)
        return read_alignment(checker, qualifier, &qualifiers->align);
    else if (qualifiers->space)
        return sema_error(checker, qualifier,
                          "a variable has one state space, and this one already has %s",
                          word_spelling(qualifiers->space->word));
    else
        qualifiers->space = qualifier;
    return true;
}

static bool read_qualifier(struct checker *checker, const ptxfe_node *qualifier, enum rank rank,
                           struct qualifiers *qualifiers)
{
    uint32_t pointee_align;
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
        return rank != POINTEE_ALIGN || read_alignment(checker, qualifier, &pointee_align);
    }
}

bool sema_read_qualifiers(struct checker *checker, const ptxfe_node *declaration, bool is_parameter,
                          struct qualifiers *qualifiers)
{
    *qualifiers = (struct qualifiers){0};
    enum rank last = LINKAGE;
    AST_FOR_FIELD (qualifier, declaration, PTXFE_FIELD_QUALIFIERS) {
        enum rank rank = rank_of(word_of(qualifier), last, is_parameter);
        if (rank == POINTER && !is_parameter)
            return sema_error(checker, qualifier, "only a kernel parameter can have .ptr");
        if (qualifier != ast_children(declaration) && !check_order(checker, qualifier, rank, last))
            return false;
        if (!read_qualifier(checker, qualifier, rank, qualifiers))
            return false;
        last = rank;
    }
    if (!qualifiers->type)
        return sema_error(checker, declaration, "this declaration needs a type, such as .b32");
    if (!qualifiers->space)
        return sema_error(checker, qualifiers->type, "a state space, such as %s, must come first",
                          is_parameter ? ".param" : ".global");
    return true;
}
