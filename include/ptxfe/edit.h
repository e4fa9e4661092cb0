/* ptxfe: changing a module. Include <ptxfe/ptxfe.h>.
 *
 * An edit that fails leaves the tree as it was, and ptxfe_edit_error says why. A function that
 * makes a node or a name gives NULL if it fails; passing that NULL on makes the next call fail with
 * the same status, so calls can be nested and tested once.
 *
 * Edits keep the syntax right and resolve every instruction to a form. For names and types, call
 * ptxfe_check again. Every node given to an edit must be this module's, unless it is only copied.
 * Nodes that an edit does not touch keep their addresses, their spans and their symbols. */
#ifndef PTXFE_EDIT_H
#define PTXFE_EDIT_H

#include <ptxfe/base.h>

/* Why the latest edit that failed did so; NULL if none has. */
PTXFE_API const char *ptxfe_edit_error(const ptxfe_module *module);

/* Its status, for a caller that will not pass a NULL on; PTXFE_OK if none has failed. */
PTXFE_API ptxfe_status ptxfe_edit_status(const ptxfe_module *module);

/* Making statements. They belong to the module, but are in no list until they are inserted. */

/* Parses PTX of any length: an instruction, a declaration, a function, many statements. Several
 * come back inside a PTXFE_NODE_MODULE, and inserting that inserts them all. A comment after a lone
 * statement becomes a part of it. */
PTXFE_API ptxfe_node *ptxfe_fragment(ptxfe_module *module, const char *text);

/* The same with printf's formatting, so a register is written %%r1. */
PTXFE_API ptxfe_node *ptxfe_fragmentf(ptxfe_module *module, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The same text as a statement, with all that is in it, from this module or any other. Its names
 * will mean whatever they mean where it is inserted; ptxfe_copy keeps their meanings. */
PTXFE_API ptxfe_node *ptxfe_clone(ptxfe_module *module, const ptxfe_node *statement);

/* What the symbols of some code become in its copies. It must not outlive their modules. */
typedef struct ptxfe_symbol_map ptxfe_symbol_map;

/* On PTXFE_OK, *map is the caller's to free. NULL is fine to free. */
PTXFE_API ptxfe_status ptxfe_symbol_map_new(ptxfe_symbol_map **map);
PTXFE_API void ptxfe_symbol_map_free(ptxfe_symbol_map *map);

/* Copies will use `to` wherever the original uses `from`. A range maps only to a range. */
PTXFE_API ptxfe_status ptxfe_symbol_map_set(ptxfe_symbol_map *map, const ptxfe_symbol *from,
                                            ptxfe_symbol *to);

/* What `from` was mapped to, or has become in the latest copy of its declaration. PTXFE_STALE until
 * that copy is inserted, and PTXFE_INVALID if the map has nothing for it. */
PTXFE_API ptxfe_status ptxfe_symbol_map_get(const ptxfe_symbol_map *map, const ptxfe_symbol *from,
                                            ptxfe_symbol **to);

/* Copies the statements from `first` to `last` of one list, in this module or another. `map` may be
 * NULL.
 *
 * What they declare is added to the map. If it is a function's, and that function is not copied
 * too, it gets a new name such as `tmp$7`. Any other name means what the map says, or else what it
 * did. From another module, only special registers and symbols with a linkage such as .visible may
 * be left out of the map, and a .loc is kept only if this module has a .file of the same name. */
PTXFE_API ptxfe_node *ptxfe_copy(ptxfe_module *module, const ptxfe_node *first,
                                 const ptxfe_node *last, ptxfe_symbol_map *map);

/* The same for one function. Given a `name`, the copy has it, and calls itself by it. */
PTXFE_API ptxfe_node *ptxfe_copy_function(ptxfe_module *module, const ptxfe_node *function,
                                          const char *name, ptxfe_symbol_map *map);

/* An instruction from a mnemonic such as "add.s32" and copies of these operands. */
PTXFE_API ptxfe_node *ptxfe_new_instruction(ptxfe_module *module, const char *mnemonic,
                                            const ptxfe_node *const *operands, size_t count);

/* Making operands. They are copied when they are used, as is any operand already in a tree. */

/* Any operand, from its text: "%r1", "%tid.x", "{a, b}". */
PTXFE_API ptxfe_node *ptxfe_new_operand(ptxfe_module *module, const char *text);
PTXFE_API ptxfe_node *ptxfe_new_name(ptxfe_module *module, const ptxfe_symbol *symbol);
PTXFE_API ptxfe_node *ptxfe_new_integer(ptxfe_module *module, int64_t value);
PTXFE_API ptxfe_node *ptxfe_new_f32(ptxfe_module *module, float value);
PTXFE_API ptxfe_node *ptxfe_new_f64(ptxfe_module *module, double value);
PTXFE_API ptxfe_node *ptxfe_new_address(ptxfe_module *module, const char *base, int64_t offset);

/* Placing statements. `added` must be new, or have been removed. The time taken depends on it
 * alone, but that the first removal in a function binds the function's names.
 *
 * Code that has been in the tree keeps its symbols. It gives PTXFE_INVALID at a place where one of
 * its names would mean another symbol, or where its declaration would hide or uncover one. A load
 * and the `.pragma "used_bytes_mask"` that describes it stay together. */

PTXFE_API ptxfe_status ptxfe_insert_before(ptxfe_module *module, ptxfe_node *statement,
                                           ptxfe_node *added);
PTXFE_API ptxfe_status ptxfe_insert_after(ptxfe_module *module, ptxfe_node *statement,
                                          ptxfe_node *added);
PTXFE_API ptxfe_status ptxfe_replace(ptxfe_module *module, ptxfe_node *statement,
                                     ptxfe_node *added);

/* At the start or the end of the root, a block, a function's body or a section. In a function, code
 * goes below the fresh registers, and below the declarations at the start if it uses one
 * of them. */
PTXFE_API ptxfe_status ptxfe_prepend(ptxfe_module *module, ptxfe_node *container,
                                     ptxfe_node *added);
PTXFE_API ptxfe_status ptxfe_append(ptxfe_module *module, ptxfe_node *container, ptxfe_node *added);

/* Right after .version, .target and .address_size, where every function can see it: the place for
 * a new variable, prototype or helper function. */
PTXFE_API ptxfe_status ptxfe_add_global(ptxfe_module *module, ptxfe_node *added);

/* The statement stays valid, and may be inserted again. */
PTXFE_API ptxfe_status ptxfe_remove(ptxfe_module *module, ptxfe_node *statement);

/* Moves a statement of a list, with the comments on its line. If it fails, nothing moves. */
PTXFE_API ptxfe_status ptxfe_move_before(ptxfe_module *module, ptxfe_node *statement,
                                         ptxfe_node *moved);
PTXFE_API ptxfe_status ptxfe_move_after(ptxfe_module *module, ptxfe_node *statement,
                                        ptxfe_node *moved);
PTXFE_API ptxfe_status ptxfe_move_to_end(ptxfe_module *module, ptxfe_node *container,
                                         ptxfe_node *moved);

/* Changing an instruction in place. Its form is resolved again, and PTXFE_INVALID means that none
 * fits, or that a result would be a constant. */

/* By its index, or by the name that ptxfe_operand takes. The old operand stays readable. */
PTXFE_API ptxfe_status ptxfe_set_operand(ptxfe_module *module, ptxfe_node *instruction,
                                         size_t index, const ptxfe_node *operand);
PTXFE_API ptxfe_status ptxfe_set_named_operand(ptxfe_module *module, ptxfe_node *instruction,
                                               const char *name, const ptxfe_node *operand);

/* Turns an operand, or a part of one such as `a` in `[a+4]` or `{a, b}`, into a copy of another. It
 * also turns a name that any other statement uses into another name. As with code that moves, a
 * name that has a symbol must not mean another one there. */
PTXFE_API ptxfe_status ptxfe_replace_operand(ptxfe_module *module, ptxfe_node *part,
                                             const ptxfe_node *operand);

/* The same for all the uses of a symbol, those that write it included, but not for debug data. */
PTXFE_API ptxfe_status ptxfe_replace_uses(ptxfe_module *module, const ptxfe_symbol *symbol,
                                          const ptxfe_node *operand);

/* Writes, changes or, if `value` is NULL, drops the modifier in a slot. */
PTXFE_API ptxfe_status ptxfe_set_modifier(ptxfe_module *module, ptxfe_node *instruction,
                                          const char *slot, const char *value);

typedef struct ptxfe_modifier_change {
    const char *slot, *value;
} ptxfe_modifier_change;

/* Several at once, such as "sem" and "scope", which need each other. After more than one change the
 * modifiers are in the order of the manual. */
PTXFE_API ptxfe_status ptxfe_set_modifiers(ptxfe_module *module, ptxfe_node *instruction,
                                           const ptxfe_modifier_change *changes, size_t count);

/* The opcode and all the modifiers: "sub.s32". */
PTXFE_API ptxfe_status ptxfe_set_mnemonic(ptxfe_module *module, ptxfe_node *instruction,
                                          const char *mnemonic);

/* The predicate is `p` or `!p`. NULL, as ptxfe_guard gives where there is none, drops the guard.
 * But if the latest call failed to make something, and ptxfe_edit_error has not been asked why,
 * NULL is that failure. */
PTXFE_API ptxfe_status ptxfe_set_guard(ptxfe_module *module, ptxfe_node *instruction,
                                       const ptxfe_node *predicate);

/* Changing declarations and headers. The symbols stay, and take on what is changed. */

/* Writes, changes or, if `value` is NULL, drops a declaration's "linkage", "space", "align",
 * "vector" or "type", or a function's "linkage". */
PTXFE_API ptxfe_status ptxfe_set_qualifier(ptxfe_module *module, ptxfe_node *node, const char *slot,
                                           const char *value);

/* All that comes before the names: ".param .u64 .ptr .global .align 16". */
PTXFE_API ptxfe_status ptxfe_set_qualifiers(ptxfe_module *module, ptxfe_node *declaration,
                                            const char *text);

/* Writes, changes or, if `values` is NULL, drops a directive of a function or a .callprototype:
 * "maxntid" with "256, 1, 1", or "noreturn" with "". */
PTXFE_API ptxfe_status ptxfe_set_directive(ptxfe_module *module, ptxfe_node *function,
                                           const char *name, const char *values);

/* Adds a parameter, such as ".param .u64 log", to a function or a prototype: last, or at an index.
 * Other prototypes of it, and its calls, are the caller's to change. */
PTXFE_API ptxfe_status ptxfe_add_parameter(ptxfe_module *module, ptxfe_node *function,
                                           const char *declaration);
PTXFE_API ptxfe_status ptxfe_insert_parameter(ptxfe_module *module, ptxfe_node *function,
                                              size_t index, const char *declaration);
PTXFE_API ptxfe_status ptxfe_add_result(ptxfe_module *module, ptxfe_node *function,
                                        const char *declaration);

/* The declaration of a parameter or a result. */
PTXFE_API ptxfe_status ptxfe_remove_parameter(ptxfe_module *module, ptxfe_node *parameter);

/* All the targets of a .branchtargets or .calltargets list: "a, b, c". */
PTXFE_API ptxfe_status ptxfe_set_targets(ptxfe_module *module, ptxfe_node *list, const char *names);

/* Names. */

/* Declares a register of a type such as "u64" at the start of a function, and returns its name,
 * which nothing in the module has. */
PTXFE_API const char *ptxfe_fresh_register(ptxfe_module *module, ptxfe_node *function,
                                           const char *type);

/* A name that nothing in the module has, for a label or anything else. */
PTXFE_API const char *ptxfe_fresh_label(ptxfe_module *module);

/* The same, but it starts with `stem`, which must be a name. */
PTXFE_API const char *ptxfe_fresh_name(ptxfe_module *module, const char *stem);

/* Renames a symbol in its declarations and in all its uses, in constant time on average. A member
 * of a range such as %r<8> gets a declaration of its own; the range's own symbol takes a new
 * prefix, and all its members along. PTXFE_INVALID if the name is taken, or the symbol is a special
 * register. */
PTXFE_API ptxfe_status ptxfe_rename(ptxfe_module *module, const ptxfe_symbol *symbol,
                                    const char *name);

#endif
