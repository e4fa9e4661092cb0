/* The changes of a transform. They are gathered first, which allocates and may fail, and then made
 * all at once, which cannot. Names are bound again when the next question needs them. */
#ifndef TRANSFORM_PLAN_H
#define TRANSFORM_PLAN_H

#include "transform/removal.h"
#include "transform/synthesis.h"

struct plan {
    ptxfe_module *module;
    struct arena scratch;
    struct removal removal;
    VECTOR(struct planned_name) names;
    VECTOR(struct planned_place) insertions, moves;
    struct diagnostics warnings;
    bool keeps_names_bound;        /* for a small edit, of which a pass may make many */
    struct statement *strings_end; /* see transform/debug_data.h */
};

/* Runs `work` as an edit, and makes the changes that it has planned if it gives PTXFE_OK. */
ptxfe_status plan_run(struct plan *plan, ptxfe_module *module, edit_work *work, void *request);

/* Code that is linked in before the result will be inserted before `place`. */
struct statement *plan_insertion(struct plan *plan, struct statement *place);
void plan_move(struct plan *plan, ptxfe_node *statement, struct statement *place);

/* A range takes its members along. The name is not checked. */
void plan_rename(struct plan *plan, ptxfe_symbol *symbol, struct atom *name);

/* An error for both ptxfe_edit_error and the module's diagnostics. Returns PTXFE_INVALID. */
ptxfe_status plan_refuse(struct plan *plan, enum code code, ptxfe_span span, const char *format,
                         ...) PRINTF_LIKE(4);

/* Whether all of `input` has parsed. If not, that is why the edit of `module` fails. */
bool plan_require_syntax(ptxfe_module *module, const ptxfe_module *input);

#endif
