/* .file, .loc and the other directives that say where code came from. */
#ifndef SEMA_DIRECTIVES_LOCATIONS_H
#define SEMA_DIRECTIVES_LOCATIONS_H

#include "sema/checker.h"

/* Checks that no two .file directives have one index, and notes what a .loc may rest on. */
void sema_survey_debug_data(struct checker *checker);
void sema_check_file(struct checker *checker, const ptxfe_node *file);
void sema_check_loc(struct checker *checker, const ptxfe_node *loc);
void sema_check_ir_section(struct checker *checker, const ptxfe_node *section);

#endif
