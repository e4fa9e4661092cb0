/* How the parts of the checker report. */
#ifndef SEMA_REPORT_H
#define SEMA_REPORT_H

#include "sema/checker.h"

/* Reports an error at a node, and returns false. */
bool sema_error(struct checker *checker, enum code code, const ptxfe_node *node, const char *format,
                ...) PRINTF_LIKE(4);
void sema_warning(struct checker *checker, enum code code, const ptxfe_node *node,
                  const char *format, ...) PRINTF_LIKE(4);
void sema_note(struct checker *checker, const ptxfe_node *node, const char *format, ...)
    PRINTF_LIKE(3);

/* Narrows the latest diagnostic to a part of its node, unless that part has no place. */
void sema_narrow(struct checker *checker, ptxfe_span span);

/* The name in the declaration that holds at the current statement: the definition if that has been
 * passed, and else the first. */
const ptxfe_node *sema_declaring_name(const struct checker *checker, const struct entity *entity);

/* Adds a note that points at the declaration, if there is one. */
void sema_note_declaration(struct checker *checker, const ptxfe_symbol *symbol);

/* "a .f32 register", "a .shared variable", "a label" */
const char *sema_describe_symbol(struct checker *checker, const ptxfe_symbol *symbol);

/* Reports "RULE, but 'x' is a label" at a bound NAME, notes its declaration, and returns false. */
bool sema_wrong_kind(struct checker *checker, enum code code, const ptxfe_node *name,
                     const char *rule);

/* sema_evaluate_integer names the expression by `what`; a count must fit in 32 bits. */
bool sema_evaluate_integer(struct checker *checker, const ptxfe_node *node, const char *what,
                           uint64_t *value);
bool sema_evaluate_any_count(struct checker *checker, const ptxfe_node *node, uint32_t *value);

static inline bool sema_evaluate_count(struct checker *checker, const ptxfe_node *node,
                                       uint32_t *value)
{
    return ast_is_small_decimal(node, value) || sema_evaluate_any_count(checker, node, value);
}

#endif
