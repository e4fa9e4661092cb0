/* ptxfe: changing a module. Include <ptxfe/ptxfe.h>.
 *
 * An edit that fails leaves the tree as it was, and ptxfe_edit_error says why. A function that
 * makes a node or a name gives NULL if it fails; passing that NULL on makes the next call fail with
 * the same status, so calls can be nested and tested once.
 *
 * Edits keep the syntax right and resolve every instruction to a form. For names and types, call
 * ptxfe_check again. Every node given to an edit must be this module's, unless it is only copied.
 */
#ifndef PTXFE_EDIT_H
#define PTXFE_EDIT_H

#include <ptxfe/base.h>

/* Why the latest edit that failed did so; NULL if none has. */
PTXFE_API const char *ptxfe_edit_error(const ptxfe_module *module);

/* Making statements. They belong to the module, but are in no list until they are inserted. */

/* Parses PTX of any length: an instruction, a declaration, a function, many statements. Several
 * come back inside a PTXFE_NODE_MODULE, and inserting that inserts them all. */
PTXFE_API ptxfe_node *ptxfe_fragment(ptxfe_module *module, const char *text);

/* The same with printf's formatting, so a register is written %%r1. */
PTXFE_API ptxfe_node *ptxfe_fragmentf(ptxfe_module *module, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* A copy of a statement, with all that is in it, from this module or any other. */
PTXFE_API ptxfe_node *ptxfe_clone(ptxfe_module *module, const ptxfe_node *statement);

/* An instruction from a mnemonic such as "add.s32" and copies of these operands. */
PTXFE_API ptxfe_node *ptxfe_new_instruction(ptxfe_module *module, const char *mnemonic,
                                            const ptxfe_node *const *operands, size_t count);

/* Making operands. They are copied when they are used, as is any operand already in a tree. */

/* Any operand, from its text: "%r1", "%tid.x", "{a, b}". */
PTXFE_API ptxfe_node *ptxfe_new_operand(ptxfe_module *module, const char *text);
PTXFE_API ptxfe_node *ptxfe_new_integer(ptxfe_module *module, int64_t value);
PTXFE_API ptxfe_node *ptxfe_new_f32(ptxfe_module *module, float value);
PTXFE_API ptxfe_node *ptxfe_new_f64(ptxfe_module *module, double value);
PTXFE_API ptxfe_node *ptxfe_new_address(ptxfe_module *module, const char *base, int64_t offset);

/* Placing statements. The time taken depends on `added` alone, never on the size of the module.
 * It must be new, or have been removed. */

PTXFE_API ptxfe_status ptxfe_insert_before(ptxfe_module *module, ptxfe_node *statement,
                                           ptxfe_node *added);
PTXFE_API ptxfe_status ptxfe_insert_after(ptxfe_module *module, ptxfe_node *statement,
                                          ptxfe_node *added);
PTXFE_API ptxfe_status ptxfe_replace(ptxfe_module *module, ptxfe_node *statement,
                                     ptxfe_node *added);

/* At the start or the end of the root, a block, a function's body or a section. */
PTXFE_API ptxfe_status ptxfe_prepend(ptxfe_module *module, ptxfe_node *container,
                                     ptxfe_node *added);
PTXFE_API ptxfe_status ptxfe_append(ptxfe_module *module, ptxfe_node *container, ptxfe_node *added);

/* Right after .version, .target and .address_size, where every function can see it: the place for
 * a new variable, prototype or helper function. */
PTXFE_API ptxfe_status ptxfe_add_global(ptxfe_module *module, ptxfe_node *added);

/* The statement stays valid, and may be inserted again. */
PTXFE_API ptxfe_status ptxfe_remove(ptxfe_module *module, ptxfe_node *statement);

/* Changing an instruction in place. Its form is resolved again, and PTXFE_INVALID means that none
 * fits. Read its operands again afterwards. */

PTXFE_API ptxfe_status ptxfe_set_operand(ptxfe_module *module, ptxfe_node *instruction,
                                         size_t index, const ptxfe_node *operand);

/* Writes, changes or, if `value` is NULL, drops the modifier in a slot. */
PTXFE_API ptxfe_status ptxfe_set_modifier(ptxfe_module *module, ptxfe_node *instruction,
                                          const char *slot, const char *value);

/* The predicate is `p` or `!p`. NULL, as ptxfe_guard gives where there is none, drops the guard. */
PTXFE_API ptxfe_status ptxfe_set_guard(ptxfe_module *module, ptxfe_node *instruction,
                                       const ptxfe_node *predicate);

/* Names. */

/* Declares a register of a type such as "u64" at the start of a function, and returns its name,
 * which nothing in the module has. */
PTXFE_API const char *ptxfe_fresh_register(ptxfe_module *module, ptxfe_node *function,
                                           const char *type);

/* A name that nothing in the module has, for a label or anything else. */
PTXFE_API const char *ptxfe_fresh_label(ptxfe_module *module);

/* Adds a last parameter, such as ".param .u64 log", to a function or a prototype. Other prototypes
 * of it, and its calls, are the caller's to change. */
PTXFE_API ptxfe_status ptxfe_add_parameter(ptxfe_module *module, ptxfe_node *function,
                                           const char *declaration);

/* Renames a symbol in its declarations and in all its uses. PTXFE_STALE unless the only edits since
 * the check are renames. PTXFE_INVALID if the name is taken, or the symbol is a special register or
 * a member of a range such as %r<8>. */
PTXFE_API ptxfe_status ptxfe_rename(ptxfe_module *module, const ptxfe_symbol *symbol,
                                    const char *name);

#endif
