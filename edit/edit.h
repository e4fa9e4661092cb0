/* What the edits share.
 *
 * Whatever an edit makes, it first writes as PTX and then parses. So the grammar stays the one
 * judge of what a tree may hold, and every tree prints to text that parses back to it.
 */
#ifndef EDIT_EDIT_H
#define EDIT_EDIT_H

#include "ast/build.h"
#include "ast/module.h"

#include <ptxfe/edit.h>

#include <stdio.h>

/* Text that is put together for the grammar. It starts zeroed. */
struct draft {
    FILE *stream;
    char *text;
    size_t length;
    bool has_failed;
};

void draft_format(struct draft *draft, const char *format, ...) PRINTF_LIKE(2);
void draft_format_list(struct draft *draft, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
void draft_node(struct draft *draft, const ptxfe_node *node);

/* Parses the draft and frees it. The result is a MODULE node of its own, or NULL. */
ptxfe_node *draft_parse(ptxfe_module *module, struct draft *draft, bool allows_unknown);

/* The same, for text that must be one statement of this kind. The statement is in no list. */
ptxfe_node *draft_parse_one(ptxfe_module *module, struct draft *draft, ptxfe_kind kind,
                            bool allows_unknown);

/* Records why an edit fails, and returns the status. */
ptxfe_status edit_fail(ptxfe_module *module, ptxfe_status status, const char *reason);

/* For a NULL argument: the status of the call that gave it. */
ptxfe_status edit_earlier_failure(ptxfe_module *module);

/* Runs the part of an edit that allocates. */
ptxfe_status edit_try(ptxfe_module *module, void (*work)(void *context), void *context);

#endif
