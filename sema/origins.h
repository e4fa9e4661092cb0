/* Tells each error which line of the original source its PTX came from. */
#ifndef SEMA_ORIGINS_H
#define SEMA_ORIGINS_H

#include "sema/checker.h"

/* Adds to each error the place that a .loc or a line marker gives it. They must be sorted. */
void sema_note_origins(struct checker *checker);

#endif
