/* Keeps a bound function bound through the common edits, so that a pass which asks a question after
 * each edit takes linear time. None of these calls fails: where one cannot be sure, or has no
 * memory, it leaves the function out of date, and the next question binds it again. */
#ifndef BIND_UPDATE_H
#define BIND_UPDATE_H

#include "bind/scopes.h"

/* How things stood before an edit. */
struct binding_state {
    struct unit *unit;
    bool was_current, was_complete;
};

struct binding_state bind_state_of(struct unit *unit);

/* For a statement that is about to be changed or removed: what uses the names that it declares at
 * module scope must be looked at again. */
void bind_note_declarations_change(const ptxfe_node *statement);

void bind_follow_insertion(struct binding_state state, ptxfe_node *statement);
void bind_follow_removal(struct binding_state state, ptxfe_node *statement);

/* For a statement whose parts have changed. */
void bind_follow_change(struct binding_state state, ptxfe_node *statement);

/* The same if only this part is new. Binding all of a wide instruction again for each of its
 * operands would take quadratic time, and list each use as many times. */
void bind_follow_overwrite(struct binding_state state, ptxfe_node *part);

/* For an edit that has itself left every name and symbol right. */
void bind_keep_current(struct binding_state state);

#endif
