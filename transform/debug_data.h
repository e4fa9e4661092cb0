/* What becomes of debug sections when code changes. DWARF describes a module by offsets, labels and
 * the names of registers, so it goes. Line information is .file, .loc and the names of inlined
 * functions in .debug_str, and stays. */
#ifndef TRANSFORM_DEBUG_DATA_H
#define TRANSFORM_DEBUG_DATA_H

#include "transform/plan.h"

bool is_string_section(const ptxfe_node *statement);
bool is_dwarf(const ptxfe_node *statement);

/* Empty sections do not count. */
bool has_dwarf(const ptxfe_module *module);

/* Removes the module's DWARF and its target option `debug`. Returns whether it has DWARF. */
bool plan_dwarf_removal(struct plan *plan);

/* `cause` is a noun, such as "linking". */
void warn_of_lost_dwarf(struct plan *plan, const char *cause);

/* Where to link in new strings. ptxas reads only one .debug_str, which is made if there is none. */
struct statement *plan_debug_strings(struct plan *plan);

/* `inlined_at` may name the place of a .loc in an earlier function. Where that function may go or
 * move, such a .loc can only lose it. */
bool borrows_location(const ptxfe_node *loc);
void plan_own_locations(struct plan *plan, const ptxfe_node *function);

/* Whether the module's DWARF gives the place of a variable as the name of a register. */
bool dwarf_names_registers(const ptxfe_module *module);

#endif
