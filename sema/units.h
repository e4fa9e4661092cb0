/* Judges module scope, the bodies and the sections, each only if what it rests on has changed. */
#ifndef SEMA_UNITS_H
#define SEMA_UNITS_H

#include "sema/checker.h"

/* Whether a unit's verdict is for the unit as it is, in this dialect. */
bool sema_is_judged(const struct unit *unit, struct dialect dialect);
void sema_judge_module(struct checker *checker, bool judges_all);
void sema_judge_body_again(struct checker *checker, struct unit *unit);

#endif
