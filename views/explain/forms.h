#ifndef VIEWS_EXPLAIN_FORMS_H
#define VIEWS_EXPLAIN_FORMS_H

#include "support/output.h"
#include "views/explain/subset.h"

/* Its syntax, modifiers, operands and rules. The subset must have been narrowed. */
void write_form(struct output *out, const struct subset *subset);

/* What it needs, what it does, and what it refuses. */
void write_rules(struct output *out, const struct subset *subset, struct isa_rows rules);
void write_needs(struct output *out, const struct subset *subset, struct isa_rows rules);

#endif
