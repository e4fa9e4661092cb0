/* What a variant means, beyond what it accepts. Nothing here allocates, and no check needs it, so
 * it is worked out when asked. analysis/types.h and analysis/accesses.h add the real operands. */
#ifndef ISA_FACTS_H
#define ISA_FACTS_H

#include "isa/isa.h"

ptxfe_type isa_describe_type(size_t row);

/* The row of isa_types that an operand is read or written as; 0 unless it is a value. */
size_t isa_meant_type(const struct isa_variant *variant, const struct isa_operand *operand);

/* The clause in force for an operand after `previous`, which is NULL for the first; else NULL. */
const struct isa_access *isa_next_access(const struct isa_variant *variant,
                                         const struct isa_operand *operand,
                                         const struct isa_access *previous);

/* All that the mnemonic says of an access: no nodes, and no size that an operand gives. */
ptxfe_memory_access isa_describe_access(const struct isa_variant *variant,
                                        const struct isa_operand *operand,
                                        const struct isa_access *access);

#endif
