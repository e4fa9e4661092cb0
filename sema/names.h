/* Names that mean nothing, names that are declared twice, and keeping one fault to one error. */
#ifndef SEMA_NAMES_H
#define SEMA_NAMES_H

#include "sema/checker.h"

const ptxfe_symbol *sema_resolve_slowly(struct checker *checker, const ptxfe_node *name);

/* The symbol of a NAME. NULL if it is undeclared, which is reported, or if its declaration has had
 * an error. */
static inline const ptxfe_symbol *sema_resolve(struct checker *checker, const ptxfe_node *name)
{
    const ptxfe_symbol *symbol = ast_symbol(name);
    return symbol && !checker->has_faults ? symbol : sema_resolve_slowly(checker, name);
}

/* Resolves every NAME in an operand. False if one of them gives NULL. */
bool sema_resolve_all(struct checker *checker, const ptxfe_node *node);

/* For a NAME that must be a label. */
void sema_check_label_use(struct checker *checker, const ptxfe_node *name);

/* One fault is one error. After these, nothing is said of the uses of an entity, of a name that is
 * undeclared, or of any name in a statement. */
void sema_mark_faulty(struct checker *checker, const struct entity *entity);
void sema_silence_names(struct checker *checker, const ptxfe_node *statement);
bool sema_is_faulty(const struct checker *checker, const struct entity *entity);

/* Reports a declaring NAME if its scope has that name already. */
void sema_check_unique(struct checker *checker, const ptxfe_node *name);
void sema_report_duplicate(struct checker *checker, const ptxfe_symbol *symbol,
                           const ptxfe_symbol *earlier);

#endif
