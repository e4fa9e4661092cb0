/* A page of explanation: labelled paragraphs that fit a terminal. */
#ifndef VIEWS_EXPLAIN_PAGE_H
#define VIEWS_EXPLAIN_PAGE_H

#include "support/output.h"

/* Each newline in the text starts a line. A longer one is broken at a space, or else before a
 * modifier, where PTX allows a gap. */
void write_paragraph(struct output *out, const char *label, const char *text);

/* The same from the left margin. */
void write_heading(struct output *out, const char *text);

#endif
