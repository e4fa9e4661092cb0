/* What the edits share. An edit runs inside edit_run: it allocates first, which may jump out, and
 * changes the tree last, through the calls of edit/change.c, which cannot fail. */
#ifndef EDIT_EDIT_H
#define EDIT_EDIT_H

#include "ast/build.h"
#include "ast/change.h"
#include "grammar/parse.h"

#include <ptxfe/edit.h>

/* edit/status.c */

/* `scratch`, which may be NULL, is another arena that the work allocates from. */
typedef ptxfe_status edit_work(ptxfe_module *module, void *request);
ptxfe_status edit_run(ptxfe_module *module, struct arena *scratch, edit_work *work, void *request);

/* The same for a call that gives NULL if it fails. Returns whether it has not. */
bool edit_make(ptxfe_module *module, struct arena *scratch, edit_work *work, void *request);

/* Records why an edit fails, and returns the status. */
ptxfe_status edit_fail(ptxfe_module *module, ptxfe_status status, const char *format, ...)
    PRINTF_LIKE(3);

/* For a NULL argument: the status of the call that gave it. */
ptxfe_status edit_earlier_failure(ptxfe_module *module);

/* That a node is this module's, is of one of these kinds, and has not been replaced. `what` names
 * the kinds: "an instruction". */
ptxfe_status edit_require(ptxfe_module *module, const ptxfe_node *node, uint64_t kinds,
                          const char *what);

/* That a symbol is this module's, and is alive. */
ptxfe_status edit_require_symbol(ptxfe_module *module, const ptxfe_symbol *symbol);

/* edit/change.c: the primitives of ast/change.h, with the binder told of each. */

void edit_insert(struct statement *place, ptxfe_node *statement);
void edit_remove(ptxfe_node *statement);
void edit_commit(const struct rearrangement *rearrangement);
void edit_overwrite(ptxfe_node *part, ptxfe_node replacement);

/* This one allocates, before it changes anything. */
void edit_append_child(ptxfe_node *node, ptxfe_field field, ptxfe_node child);

/* edit/text.c: from text to parts with no place. `what` names the sort for an error. */

ptxfe_status edit_parse_parts(ptxfe_module *module, enum grammar_parts sort, const char *what,
                              struct nodes *parts, const char *format, ...) PRINTF_LIKE(5);

/* edit/place.c */

/* What follows a statement or the head of a list, leaving the comments on its line with it. */
struct statement *edit_place_after(const struct statement *statement);

/* edit/meaning.c */

/* That each bound name in `code` would mean the same, or nothing, if the code stood before `place`;
 * and that no declaration that it takes there would hide another. */
ptxfe_status edit_check_meanings(ptxfe_module *module, const ptxfe_node *code,
                                 const struct statement *place);

/* edit/instruction.c */

/* That a node, of any module, can be an operand. */
ptxfe_status edit_require_operand(ptxfe_module *module, const ptxfe_node *operand);

/* An operand, or a part of one, and the value that is to take its address. */
struct substitution {
    ptxfe_node *part;
    ptxfe_node value;
};

/* The variant that an instruction would have after these, or why it would be no instruction. */
ptxfe_status edit_try_substitutions(ptxfe_module *module, ptxfe_node *instruction,
                                    struct substitution *substitutions, size_t count,
                                    const struct isa_variant **variant);

/* Gives an instruction the variant that its operands now have. */
void edit_set_variant(ptxfe_node *instruction, const struct isa_variant *variant);

/* The variant that an instruction would have under another mnemonic. */
ptxfe_status edit_try_mnemonic(ptxfe_module *module, const ptxfe_node *instruction,
                               const char *mnemonic, const struct isa_variant **variant);

/* edit/names.c */

/* A name that nothing in the module has: the stem, a number and the suffix. */
struct atom *edit_fresh_name(ptxfe_module *module, const char *stem, size_t stem_length,
                             const char *suffix);

/* A fresh name after the pattern of an old one: `tmp$7` for `tmp` or `tmp$3`, and `%r$7_` for the
 * prefix of a range. */
struct atom *edit_derived_name(ptxfe_module *module, const char *text, bool is_prefix);

/* That text is a name, which is then interned. */
ptxfe_status edit_read_name(ptxfe_module *module, const char *text, struct atom **name);

/* edit/headers.c */

/* A .branchtargets list with each of its ranges written out, as names that are bound. */
struct rearrangement edit_spell_out_ranges(ptxfe_node *list);

#endif
