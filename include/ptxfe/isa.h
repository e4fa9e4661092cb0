/* ptxfe: the tables of the instruction set. Include <ptxfe/ptxfe.h>.
 *
 * Everything here is constant, lasts as long as the program, and may be read from any thread. An
 * index past the last, or a NULL form, gives NULL or 0. */
#ifndef PTXFE_ISA_H
#define PTXFE_ISA_H

#include <ptxfe/check.h>
#include <ptxfe/opcodes.h>

/* One way to write an instruction: its modifier slots and its operands. */
typedef struct ptxfe_form ptxfe_form;

/* Opcodes run from PTXFE_OP_UNKNOWN + 1 up to PTXFE_OPCODE_COUNT. */
PTXFE_API const char *ptxfe_opcode_name(ptxfe_opcode opcode);
PTXFE_API const char *ptxfe_opcode_summary(ptxfe_opcode opcode);

/* The opcode with this name, such as "cp.async", or PTXFE_OP_UNKNOWN. */
PTXFE_API ptxfe_opcode ptxfe_find_opcode(const char *name);

/* The name of the opcode nearest to a misspelt one, or NULL. */
PTXFE_API const char *ptxfe_suggest_opcode(const char *name);

PTXFE_API const ptxfe_form *ptxfe_form_at(ptxfe_opcode opcode, size_t index);
PTXFE_API const char *ptxfe_form_name(const ptxfe_form *form);

/* In the manual's notation: "{.sat}.type" and "d, a, b". */
PTXFE_API const char *ptxfe_form_modifier_syntax(const ptxfe_form *form);
PTXFE_API const char *ptxfe_form_operand_syntax(const ptxfe_form *form);

/* The names of a form's slots, the values that each may hold, and the names of its operands. */
PTXFE_API const char *ptxfe_form_slot_at(const ptxfe_form *form, size_t slot);
PTXFE_API const char *ptxfe_form_value_at(const ptxfe_form *form, size_t slot, size_t index);
PTXFE_API const char *ptxfe_form_operand_at(const ptxfe_form *form, size_t index);

/* The architectures ("sm_90a") and the special registers ("%tid"). */
PTXFE_API const char *ptxfe_target_at(size_t index);
PTXFE_API const char *ptxfe_special_register_at(size_t index);

/* Describes an opcode ("ld"), a mnemonic ("ld.global.u32"), a family ("tcgen05"), a special
 * register or a directive, with its versions and targets. PTXFE_BAD_ARGUMENT for any other name. */
PTXFE_API ptxfe_status ptxfe_explain(const char *name, ptxfe_writer *writer, void *context);

/* The same, but only what the target and version in `options` have. If that is nothing, it says
 * what is needed and gives PTXFE_INVALID. */
PTXFE_API ptxfe_status ptxfe_explain_for(const char *name, const ptxfe_check_options *options,
                                         ptxfe_writer *writer, void *context);

#endif
