/* The reserved words and operators of PTX. Opcodes and modifiers are not reserved: see isa/. */
#ifndef SUPPORT_WORD_H
#define SUPPORT_WORD_H

#include <stdbool.h>
#include <stddef.h>

/* Words of one class stand in the same places. */
enum word_class {
    CLASS_NONE,
    CLASS_DIRECTIVE, /* has grammar of its own */
    CLASS_FUNCTION,
    CLASS_LINKAGE,
    CLASS_SPACE,
    CLASS_TYPE,
    CLASS_VECTOR,
    CLASS_ALIGN,
    CLASS_POINTER,
    CLASS_ATTRIBUTE,
    CLASS_TUNING, /* follows a function's parameters */
    CLASS_DWARF,
    CLASS_OPERATOR
};

/* X(NAME, spelling, class, the scanner's token) */
#define WORDS(X)                                                                                   \
    X(VERSION, ".version", DIRECTIVE, VERSION)                                                     \
    X(TARGET, ".target", DIRECTIVE, TARGET)                                                        \
    X(ADDRESS_SIZE, ".address_size", DIRECTIVE, ADDRESS_SIZE)                                      \
    X(FILE, ".file", DIRECTIVE, FILE)                                                              \
    X(LOC, ".loc", DIRECTIVE, LOC)                                                                 \
    X(LOC_INTERMEDIATE, ".loc_intermediate", DIRECTIVE, LOC)                                       \
    X(PRAGMA, ".pragma", DIRECTIVE, PRAGMA)                                                        \
    X(ALIAS, ".alias", DIRECTIVE, ALIAS)                                                           \
    X(SECTION, ".section", DIRECTIVE, SECTION)                                                     \
    X(BRANCHTARGETS, ".branchtargets", DIRECTIVE, BRANCHTARGETS)                                   \
    X(CALLTARGETS, ".calltargets", DIRECTIVE, CALLTARGETS)                                         \
    X(CALLPROTOTYPE, ".callprototype", DIRECTIVE, CALLPROTOTYPE)                                   \
    X(ATTRIBUTE, ".attribute", DIRECTIVE, ATTRIBUTE)                                               \
    X(IR_SECTION, ".nv_intermediate_source_section", DIRECTIVE, IR_SECTION)                        \
    X(CODE_BLOCK, ".code_block", DIRECTIVE, CODE_BLOCK)                                            \
    X(IR_NAME, ".ir_name", DIRECTIVE, IR_NAME)                                                     \
    X(SOURCE_FILE, ".sourceFileName", DIRECTIVE, SOURCE_FILE)                                      \
    X(FUNCTION_NAME, "function_name", DIRECTIVE, FUNCTION_NAME)                                    \
    X(INLINED_AT, "inlined_at", DIRECTIVE, INLINED_AT)                                             \
    X(WARP_SZ, "WARP_SZ", DIRECTIVE, WARP_SZ)                                                      \
    X(ENTRY, ".entry", FUNCTION, ENTRY)                                                            \
    X(FUNC, ".func", FUNCTION, FUNC)                                                               \
    X(EXTERN, ".extern", LINKAGE, LINKAGE)                                                         \
    X(VISIBLE, ".visible", LINKAGE, LINKAGE)                                                       \
    X(WEAK, ".weak", LINKAGE, LINKAGE)                                                             \
    X(COMMON, ".common", LINKAGE, LINKAGE)                                                         \
    X(REG, ".reg", SPACE, SPACE)                                                                   \
    X(PARAM, ".param", SPACE, SPACE)                                                               \
    X(LOCAL, ".local", SPACE, SPACE)                                                               \
    X(SHARED, ".shared", SPACE, SPACE)                                                             \
    X(GLOBAL, ".global", SPACE, SPACE)                                                             \
    X(CONST, ".const", SPACE, SPACE)                                                               \
    X(TEX, ".tex", SPACE, SPACE)                                                                   \
    X(PRED, ".pred", TYPE, TYPE)                                                                   \
    X(B8, ".b8", TYPE, TYPE)                                                                       \
    X(B16, ".b16", TYPE, TYPE)                                                                     \
    X(B32, ".b32", TYPE, TYPE)                                                                     \
    X(B64, ".b64", TYPE, TYPE)                                                                     \
    X(B128, ".b128", TYPE, TYPE)                                                                   \
    X(U8, ".u8", TYPE, TYPE)                                                                       \
    X(U16, ".u16", TYPE, TYPE)                                                                     \
    X(U32, ".u32", TYPE, TYPE)                                                                     \
    X(U64, ".u64", TYPE, TYPE)                                                                     \
    X(S8, ".s8", TYPE, TYPE)                                                                       \
    X(S16, ".s16", TYPE, TYPE)                                                                     \
    X(S32, ".s32", TYPE, TYPE)                                                                     \
    X(S64, ".s64", TYPE, TYPE)                                                                     \
    X(F16, ".f16", TYPE, TYPE)                                                                     \
    X(F16X2, ".f16x2", TYPE, TYPE)                                                                 \
    X(F32, ".f32", TYPE, TYPE)                                                                     \
    X(F64, ".f64", TYPE, TYPE)                                                                     \
    X(TEXREF, ".texref", TYPE, TYPE)                                                               \
    X(SAMPLERREF, ".samplerref", TYPE, TYPE)                                                       \
    X(SURFREF, ".surfref", TYPE, TYPE)                                                             \
    X(V2, ".v2", VECTOR, VECTOR)                                                                   \
    X(V4, ".v4", VECTOR, VECTOR)                                                                   \
    X(ALIGN, ".align", ALIGN, ALIGN)                                                               \
    X(PTR, ".ptr", POINTER, PTR)                                                                   \
    X(MANAGED, ".managed", ATTRIBUTE, MANAGED)                                                     \
    X(UNIFIED, ".unified", ATTRIBUTE, UNIFIED)                                                     \
    X(MAXNREG, ".maxnreg", TUNING, TUNING_COUNT)                                                   \
    X(MAXNTID, ".maxntid", TUNING, TUNING_SHAPE)                                                   \
    X(REQNTID, ".reqntid", TUNING, TUNING_SHAPE)                                                   \
    X(MINNCTAPERSM, ".minnctapersm", TUNING, TUNING_COUNT)                                         \
    X(MAXNCTAPERSM, ".maxnctapersm", TUNING, TUNING_COUNT)                                         \
    X(MINPERCTAMEMORY, ".minperctamemory", TUNING, TUNING_COUNT)                                   \
    X(REQNCTAPERCLUSTER, ".reqnctapercluster", TUNING, TUNING_SHAPE)                               \
    X(MAXCLUSTERRANK, ".maxclusterrank", TUNING, TUNING_COUNT)                                     \
    X(EXPLICITCLUSTER, ".explicitcluster", TUNING, TUNING_FLAG)                                    \
    X(BLOCKSARECLUSTERS, ".blocksareclusters", TUNING, TUNING_FLAG)                                \
    X(NORETURN, ".noreturn", TUNING, TUNING_FLAG)                                                  \
    X(ABI_PRESERVE, ".abi_preserve", TUNING, TUNING_COUNT)                                         \
    X(ABI_PRESERVE_CONTROL, ".abi_preserve_control", TUNING, TUNING_COUNT)                         \
    X(LANGUAGE, ".language", TUNING, LANGUAGE)                                                     \
    X(BYTE, ".byte", DWARF, DWARF_SIZE)                                                            \
    X(BYTE2, ".2byte", DWARF, DWARF_SIZE)                                                          \
    X(BYTE4, ".4byte", DWARF, DWARF_SIZE)                                                          \
    X(QUAD, ".quad", DWARF, DWARF_SIZE)                                                            \
    X(PLUS, "+", OPERATOR, PLUS)                                                                   \
    X(MINUS, "-", OPERATOR, MINUS)                                                                 \
    X(STAR, "*", OPERATOR, STAR)                                                                   \
    X(SLASH, "/", OPERATOR, SLASH)                                                                 \
    X(PERCENT, "%", OPERATOR, PERCENT)                                                             \
    X(BANG, "!", OPERATOR, BANG)                                                                   \
    X(TILDE, "~", OPERATOR, TILDE)                                                                 \
    X(AMPERSAND, "&", OPERATOR, AMPERSAND)                                                         \
    X(BAR, "|", OPERATOR, BAR)                                                                     \
    X(CARET, "^", OPERATOR, CARET)                                                                 \
    X(SHIFT_LEFT, "<<", OPERATOR, SHIFT_LEFT)                                                      \
    X(SHIFT_RIGHT, ">>", OPERATOR, SHIFT_RIGHT)                                                    \
    X(LESS, "<", OPERATOR, LESS)                                                                   \
    X(GREATER, ">", OPERATOR, GREATER)                                                             \
    X(LESS_EQUAL, "<=", OPERATOR, LESS_EQUAL)                                                      \
    X(GREATER_EQUAL, ">=", OPERATOR, GREATER_EQUAL)                                                \
    X(EQUAL, "==", OPERATOR, EQUAL)                                                                \
    X(NOT_EQUAL, "!=", OPERATOR, NOT_EQUAL)                                                        \
    X(AND, "&&", OPERATOR, AND)                                                                    \
    X(OR, "||", OPERATOR, OR)

#define WORD_ENUMERATOR(name, spelling, class, token) WORD_##name,
enum word { WORD_NONE, WORDS(WORD_ENUMERATOR) WORD_COUNT };

/* As it is written: ".global". */
const char *word_spelling(enum word word);

/* Without a leading dot: "global". */
const char *word_name(enum word word);

enum word_class word_class(enum word word);

/* What the dump and JSON call a word of this class: "space". */
const char *word_class_name(enum word_class class);

/* The word with this spelling, or WORD_NONE. */
enum word word_find(const char *spelling);

/* The bytes of a type; 0 for a predicate, an opaque type or any other word. */
unsigned word_type_size(enum word type);

static inline bool word_is_bits(enum word type)
{
    return type == WORD_B8 || type == WORD_B16 || type == WORD_B32 || type == WORD_B64 ||
           type == WORD_B128;
}

static inline bool word_is_integer(enum word type)
{
    return type == WORD_U8 || type == WORD_U16 || type == WORD_U32 || type == WORD_U64 ||
           type == WORD_S8 || type == WORD_S16 || type == WORD_S32 || type == WORD_S64;
}

/* A single float, so not .f16x2. */
static inline bool word_is_float(enum word type)
{
    return type == WORD_F16 || type == WORD_F32 || type == WORD_F64;
}

#endif
