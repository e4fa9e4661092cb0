/* ptxfe: the transforms that most compilers need. Include <ptxfe/ptxfe.h>.
 *
 * Each is an edit: if it fails, the tree is as it was, and ptxfe_edit_error says why. None needs a
 * check first. Linking and inlining also add their errors to the module's diagnostics, with their
 * places, until the next check. The warnings of a transform stay there. */
#ifndef PTXFE_TRANSFORM_H
#define PTXFE_TRANSFORM_H

#include <ptxfe/analysis.h>

/* ---- Whole modules ---- */

/* Adds copies of other modules to this one, with .extern, .weak and .common resolved. A private
 * name that clashes gets a new one. PTXFE_INVALID if two definitions or two headers conflict. */
PTXFE_API ptxfe_status ptxfe_link(ptxfe_module *module, const ptxfe_module *const *others,
                                  size_t count);

/* The most statements and names that one request may copy. */
#define PTXFE_MAX_INLINED 20000000

typedef struct ptxfe_inline_options {
    const char *const *names; /* the functions to inline; with none, all that can be */
    size_t name_count;
    const char *const *kept; /* functions that stay even if no call of them is left */
    size_t kept_count;
} ptxfe_inline_options;

/* Inlines direct calls, and removes each private function whose every use has been inlined.
 * `options` may be NULL. PTXFE_INVALID if a function that is named cannot be inlined. */
PTXFE_API ptxfe_status ptxfe_inline(ptxfe_module *module, const ptxfe_inline_options *options);

/* Inlines one call, and removes no function. It reads the scope of the call's .param variables and
 * the functions that the call reaches, but no other code, so a pass may inline many calls
 * in turn. */
PTXFE_API ptxfe_status ptxfe_inline_call(ptxfe_module *module, ptxfe_node *call);

/* Numbers each function's registers and labels in order of first use. The registers of a type are
 * declared anew as one range, so their old symbols die. DWARF that names registers is dropped. */
PTXFE_API ptxfe_status ptxfe_renumber(ptxfe_module *module);

/* ---- Places for new code ----
 *
 * These take nodes and copies of blocks and edges, not a flow. So gather them all from a flow
 * first, and then make the edits. */

/* Before a statement of a container, or at its end if `before` is NULL. */
typedef struct ptxfe_point {
    ptxfe_node *container, *before;
} ptxfe_point;

/* Where code runs first in a block, or last before any jump that ends it. PTXFE_INVALID for the
 * exit block and that of a .branchtargets list, which hold no code: split their edges. PTXFE_STALE
 * if the instruction at that end has left the function. */
PTXFE_API ptxfe_status ptxfe_block_point(const ptxfe_node *function, const ptxfe_basic_block *block,
                                         ptxfe_block_side side, ptxfe_point *point);

/* As ptxfe_insert_before, or ptxfe_append. */
PTXFE_API ptxfe_status ptxfe_insert_at(ptxfe_module *module, ptxfe_point point, ptxfe_node *added);

/* Makes an instruction the first of a block, and gives that block's new label. */
PTXFE_API ptxfe_status ptxfe_split_block(ptxfe_module *module, ptxfe_node *instruction,
                                         ptxfe_node **label);

/* Puts a new block on an edge, and gives its label: code inserted after that runs on this edge
 * alone. `from` is the last instruction of the block that the edge leaves, or its label if it has
 * none. Split a block's PTXFE_EDGE_NEXT, if at all, before its other edges. */
PTXFE_API ptxfe_status ptxfe_split_edge(ptxfe_module *module, ptxfe_node *from, ptxfe_edge edge,
                                        ptxfe_node **label);

/* Inserts code before the instruction that has this address operand, such as `[a+4]` or `a[i]`, to
 * put the address in a new 64-bit register, and gives the register's name. `space` is that of the
 * access, to get a generic address; or NULL, to get the address as the instruction takes it. */
PTXFE_API ptxfe_status ptxfe_address_to_register(ptxfe_module *module, ptxfe_node *address,
                                                 const char *space, const char **name);

#endif
