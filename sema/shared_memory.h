/* The limit on a kernel's static shared memory, which counts that of its callees too. Each verdict
 * keeps what its body uses, so this needs no body to be in memory. */
#ifndef SEMA_SHARED_MEMORY_H
#define SEMA_SHARED_MEMORY_H

#include "sema/checker.h"

/* Notes a function that the current body calls, or a .shared variable of the module that
 * it names. */
void sema_note_use(struct checker *checker, const ptxfe_node *name);

/* Notes all such variables in an operand. */
void sema_note_shared_variables(struct checker *checker, const ptxfe_node *operand);

/* What a body's share in the kernels' totals rests on. */
uint64_t sema_digest_of_uses(const struct verdict *verdict);

/* For all kernels, once all bodies have been judged. */
void sema_check_shared_memory(struct checker *checker);

#endif
