/* Parses and checks a module's text with candidates applied, one for each problem at a time. */
#ifndef FIXES_TRIAL_H
#define FIXES_TRIAL_H

#include "fixes/fixes.h"

/* More equally near fixes than this are no advice. */
enum { MAX_FIXES = 3 };

/* Tries each problem's candidates in order, until the rank that has one that passes is done. */
void try_candidates(struct fixes *fixes);

#endif
