/* Declarations of registers and variables. */
#ifndef SEMA_DIRECTIVES_VARIABLES_H
#define SEMA_DIRECTIVES_VARIABLES_H

#include "sema/directives/qualifiers.h"

/* That the sizes of an array, or the count of a range, are sound. */
bool sema_check_shape(struct checker *checker, const ptxfe_node *declarator);

/* That a variable's state space can hold its type. */
bool sema_check_storage(struct checker *checker, const struct qualifiers *qualifiers,
                        const struct entity *variable);

/* Whether two variables have one type and shape. `[]` matches any length if `open_ended`. */
bool sema_have_same_type(const struct entity *a, const struct entity *b, bool open_ended);

/* ".v2 .f32", ".b8[16]" */
const char *sema_type_text(struct checker *checker, const struct entity *variable);
void sema_check_declaration(struct checker *checker, const ptxfe_node *declaration);

#endif
