/* Another spelling for a constant of the wrong type. It keeps what the author wrote: the value, or
 * the bits of a full-width hex literal. Each gives NULL if no spelling does. */
#ifndef SEMA_RESPELL_H
#define SEMA_RESPELL_H

#include "sema/checker.h"

/* An integer as a float of 32 or 64 bits. */
const char *sema_respell_as_float(struct checker *checker, const ptxfe_node *node,
                                  struct constant value, unsigned bits);

/* A float as an integer of this many bits. */
const char *sema_respell_as_integer(struct checker *checker, struct constant value, unsigned bits);

/* A 64-bit float as the bits of the nearest 32-bit one. */
const char *sema_respell_as_single(struct checker *checker, struct constant value);

/* "; write SPELLING", or `otherwise`. */
const char *sema_respelling_advice(struct checker *checker, const char *spelling,
                                   const char *otherwise);

#endif
