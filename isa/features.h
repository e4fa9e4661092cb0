/* The version and target that each directive, and each way to use one, needs. Those of instructions
 * are in the description. */
#ifndef ISA_FEATURES_H
#define ISA_FEATURES_H

#include "support/word.h"

#include <stdint.h>

enum feature {
    FEATURE_NONE,
    FEATURE_ADDRESS_SIZE,
    FEATURE_INDEPENDENT_TEXTURES,
    FEATURE_DEBUG_OPTION,
    FEATURE_WEAK,
    FEATURE_COMMON,
    FEATURE_ALIAS,
    FEATURE_B128,
    FEATURE_F16X2,
    FEATURE_TEXREF,
    FEATURE_SAMPLERREF,
    FEATURE_SURFREF,
    FEATURE_CHANNEL_DATA_TYPE,
    FEATURE_CHANNEL_ORDER,
    FEATURE_UNNORMALIZED_COORDS,
    FEATURE_HANDLE_IN_REGISTER,
    FEATURE_MANAGED,
    FEATURE_UNIFIED,
    FEATURE_ADDRESS_INITIALIZER,
    FEATURE_FUNCTION_INITIALIZER,
    FEATURE_KERNEL_INITIALIZER,
    FEATURE_GENERIC,
    FEATURE_MASK,
    FEATURE_CONSTANT_MASK,
    FEATURE_KERNEL_PARAMETERS,
    FEATURE_MEDIUM_PARAMETERS,
    FEATURE_LARGE_PARAMETERS,
    FEATURE_FUNC_PARAM,
    FEATURE_OPEN_PARAMETER,
    FEATURE_LOCAL_PARAM,
    FEATURE_PTR,
    FEATURE_OPAQUE_POINTER,
    FEATURE_BRANCHTARGETS,
    FEATURE_CALLTARGETS,
    FEATURE_CALLPROTOTYPE,
    FEATURE_MAXNREG,
    FEATURE_MAXNTID,
    FEATURE_REQNTID,
    FEATURE_MINNCTAPERSM,
    FEATURE_MAXNCTAPERSM,
    FEATURE_MINPERCTAMEMORY,
    FEATURE_REQNCTAPERCLUSTER,
    FEATURE_MAXCLUSTERRANK,
    FEATURE_EXPLICITCLUSTER,
    FEATURE_BLOCKSARECLUSTERS,
    FEATURE_NORETURN,
    FEATURE_ABI_PRESERVE,
    FEATURE_ABI_PRESERVE_CONTROL,
    FEATURE_LANGUAGE,
    FEATURE_PRAGMA,
    FEATURE_USED_BYTES_MASK,
    FEATURE_SMEM_SPILLING,
    FEATURE_FREQUENCY,
    FEATURE_FILE_TIMESTAMP,
    FEATURE_INLINED_AT,
    FEATURE_LOC_INTERMEDIATE,
    FEATURE_IR_SECTION,
    FEATURE_SECTION,
    FEATURE_DATA_OFFSET,
    FEATURE_SECTION_LABEL,
    FEATURE_NEGATIVE_DATA,
    FEATURE_LABEL_DIFFERENCE,
    FEATURE_DWARF_LINE,
    FEATURE_TEX,
    FEATURE_CONSTANT_BANK,
    FEATURE_MODULE_REG,
    FEATURE_MODULE_LOCAL,
    FEATURE_COUNT
};

struct isa_feature {
    uint8_t word;    /* the enum word that it belongs with */
    char usage[44];  /* empty if it is that word itself */
    uint8_t version; /* the first that has it */
    uint8_t sm;      /* the number of the first target that has it */
    uint8_t removed; /* the first version that lacks it again, or 0 */
    char advice[28]; /* what to do from then on */
};

extern const struct isa_feature isa_features[FEATURE_COUNT];

/* ".alias", "a label in a section" */
static inline const char *isa_feature_name(const struct isa_feature *feature)
{
    return feature->usage[0] ? feature->usage : word_spelling(feature->word);
}

#endif
