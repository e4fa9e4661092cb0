/* The words before the names of a declaration. */
#ifndef SEMA_DIRECTIVES_QUALIFIERS_H
#define SEMA_DIRECTIVES_QUALIFIERS_H

#include "sema/checker.h"

/* Those of one declaration; each is NULL if it is not written. */
struct qualifiers {
    const ptxfe_node *linkage, *space, *vector, *type;
    const ptxfe_node *managed, *unified;
    const ptxfe_node *pointer; /* the first of those after a parameter's type */
};

/* False if they are too faulty to give the names a type. */
bool sema_read_qualifiers(struct checker *checker, const ptxfe_node *declaration, bool is_parameter,
                          struct qualifiers *qualifiers);

#endif
