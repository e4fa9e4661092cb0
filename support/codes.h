/* The code of every error and warning. Users filter on the names, so a name never changes.
 *
 * To add a warning: give it a row here and a section in docs/warnings.md, and report it with
 * ast_warning, followed by any ast_note. If it is costly to find, ask ast_wants_warning first. */
#ifndef SUPPORT_CODES_H
#define SUPPORT_CODES_H

/* When a code is shown as a warning. An error is shown whatever its code. */
enum warning_level { ONLY_ERROR, WARN_ALWAYS, WARN_WITH_ALL, WARN_BY_NAME };

#define WARNING_CODES(X)                                                                           \
    X(BYTE_ORDER_MARK, "byte-order-mark", WARN_ALWAYS)                                             \
    X(DATA_OVERFLOW, "data-overflow", WARN_ALWAYS)                                                 \
    X(DWARF_DROPPED, "dwarf-dropped", WARN_ALWAYS)                                                 \
    X(FLOAT_BITS_ARITHMETIC, "float-bits-arithmetic", WARN_ALWAYS)                                 \
    X(IGNORED_SELECTOR, "ignored-selector", WARN_ALWAYS)                                           \
    X(INTEGER_OVERFLOW, "integer-overflow", WARN_ALWAYS)                                           \
    X(KERNEL_RENAMED, "kernel-renamed", WARN_ALWAYS)                                               \
    X(LONE_CR, "lone-cr", WARN_ALWAYS)                                                             \
    X(MISSING_FILE, "missing-file", WARN_ALWAYS)                                                   \
    X(MISSING_SYNC, "missing-sync", WARN_ALWAYS)                                                   \
    X(NARROW_ADDRESS, "narrow-address", WARN_ALWAYS)                                               \
    X(NARROW_PARAMETER, "narrow-parameter", WARN_ALWAYS)                                           \
    X(NOT_INLINED, "not-inlined", WARN_ALWAYS)                                                     \
    X(ODD_OPERAND, "odd-operand", WARN_ALWAYS)                                                     \
    X(SEVERAL_RESULTS, "several-results", WARN_ALWAYS)                                             \
    X(SHARED_MEMORY, "shared-memory", WARN_ALWAYS)                                                 \
    X(SHIFT_COUNT, "shift-count", WARN_ALWAYS)                                                     \
    X(TARGET_VERSION, "target-version", WARN_ALWAYS)                                               \
    X(TRAILING_NUL, "trailing-nul", WARN_ALWAYS)                                                   \
    X(TRUNCATED_ADDRESS, "truncated-address", WARN_ALWAYS)                                         \
    X(UNKNOWN_INSTRUCTION, "unknown-instruction", WARN_ALWAYS)                                     \
    X(UNKNOWN_TARGET, "unknown-target", WARN_ALWAYS)                                               \
    X(UNKNOWN_VERSION, "unknown-version", WARN_ALWAYS)                                             \
    X(VERSION_SPELLING, "version-spelling", WARN_ALWAYS)

/* Only ptxfe_lint gives these. */
#define LINT_CODES(X)                                                                              \
    X(ADDRESS_SPACE, "address-space", WARN_ALWAYS)                                                 \
    X(ASYNC_HAZARD, "async-hazard", WARN_ALWAYS)                                                   \
    X(BARRIER_COUNT, "barrier-count", WARN_ALWAYS)                                                 \
    X(DIVERGENT_BARRIER, "divergent-barrier", WARN_WITH_ALL)                                       \
    X(F64, "f64", WARN_BY_NAME)                                                                    \
    X(LOCAL_MEMORY, "local-memory", WARN_BY_NAME)                                                  \
    X(MAYBE_UNINITIALIZED, "maybe-uninitialized", WARN_WITH_ALL)                                   \
    X(MEMBER_MASK, "member-mask", WARN_ALWAYS)                                                     \
    X(MISALIGNED, "misaligned", WARN_ALWAYS)                                                       \
    X(MISSING_RESULT, "missing-result", WARN_ALWAYS)                                               \
    X(OUT_OF_BOUNDS, "out-of-bounds", WARN_ALWAYS)                                                 \
    X(UNINITIALIZED, "uninitialized", WARN_WITH_ALL)

#define ERROR_CODES(X)                                                                             \
    X(ADDRESS_BASE, "address-base", ONLY_ERROR)                                                    \
    X(ADDRESS_REGISTER, "address-register", ONLY_ERROR)                                            \
    X(ADDRESS_SIZE, "address-size", ONLY_ERROR)                                                    \
    X(ALIAS_CYCLE, "alias-cycle", ONLY_ERROR)                                                      \
    X(ALIAS_KIND, "alias-kind", ONLY_ERROR)                                                        \
    X(ALIAS_LINKAGE, "alias-linkage", ONLY_ERROR)                                                  \
    X(ALIAS_MISMATCH, "alias-mismatch", ONLY_ERROR)                                                \
    X(ALIGNMENT, "alignment", ONLY_ERROR)                                                          \
    X(ARCHITECTURE, "architecture", ONLY_ERROR)                                                    \
    X(ARGUMENT_ALIGNMENT, "argument-alignment", ONLY_ERROR)                                        \
    X(ARGUMENT_COUNT, "argument-count", ONLY_ERROR)                                                \
    X(ARGUMENT_KIND, "argument-kind", ONLY_ERROR)                                                  \
    X(ARGUMENT_TYPE, "argument-type", ONLY_ERROR)                                                  \
    X(ARRAY_INDEX, "array-index", ONLY_ERROR)                                                      \
    X(ARRAY_SIZE, "array-size", ONLY_ERROR)                                                        \
    X(ATTRIBUTE, "attribute", ONLY_ERROR)                                                          \
    X(C_STATEMENT, "c-statement", ONLY_ERROR)                                                      \
    X(CALL_PROTOTYPE, "call-prototype", ONLY_ERROR)                                                \
    X(CALL_SYNTAX, "call-syntax", ONLY_ERROR)                                                      \
    X(CALLEE, "callee", ONLY_ERROR)                                                                \
    X(CANNOT_INLINE, "cannot-inline", ONLY_ERROR)                                                  \
    X(CONSTANT_BANK, "constant-bank", ONLY_ERROR)                                                  \
    X(CONSTANT_CAST, "constant-cast", ONLY_ERROR)                                                  \
    X(CONSTANT_MEMORY, "constant-memory", ONLY_ERROR)                                              \
    X(CONSTANT_OPERAND, "constant-operand", ONLY_ERROR)                                            \
    X(CONSTANT_TYPE, "constant-type", ONLY_ERROR)                                                  \
    X(COUNT_TOO_LARGE, "count-too-large", ONLY_ERROR)                                              \
    X(CTA_GROUP, "cta-group", ONLY_ERROR)                                                          \
    X(DATA_ADDRESS, "data-address", ONLY_ERROR)                                                    \
    X(DATA_RANGE, "data-range", ONLY_ERROR)                                                        \
    X(DATA_SPACING, "data-spacing", ONLY_ERROR)                                                    \
    X(DATA_TYPE, "data-type", ONLY_ERROR)                                                          \
    X(DEBUG_INFO, "debug-info", ONLY_ERROR)                                                        \
    X(DECLARATION_MISMATCH, "declaration-mismatch", ONLY_ERROR)                                    \
    X(DETACHED_BODY, "detached-body", ONLY_ERROR)                                                  \
    X(DIVISION_BY_ZERO, "division-by-zero", ONLY_ERROR)                                            \
    X(DUPLICATE_FILE, "duplicate-file", ONLY_ERROR)                                                \
    X(DUPLICATE_NAME, "duplicate-name", ONLY_ERROR)                                                \
    X(DWARF_LINE, "dwarf-line", ONLY_ERROR)                                                        \
    X(EXTERN_DEFINITION, "extern-definition", ONLY_ERROR)                                          \
    X(FILE_DIRECTORY, "file-directory", ONLY_ERROR)                                                \
    X(FLOAT_RANGE, "float-range", ONLY_ERROR)                                                      \
    X(FUNCTION_NAME, "function-name", ONLY_ERROR)                                                  \
    X(GUARD, "guard", ONLY_ERROR)                                                                  \
    X(HANDLE, "handle", ONLY_ERROR)                                                                \
    X(HEADER_ORDER, "header-order", ONLY_ERROR)                                                    \
    X(INITIALIZER_ADDRESS, "initializer-address", ONLY_ERROR)                                      \
    X(INITIALIZER_FIELD, "initializer-field", ONLY_ERROR)                                          \
    X(INITIALIZER_LENGTH, "initializer-length", ONLY_ERROR)                                        \
    X(INITIALIZER_MASK, "initializer-mask", ONLY_ERROR)                                            \
    X(INITIALIZER_SHAPE, "initializer-shape", ONLY_ERROR)                                          \
    X(INITIALIZER_SPACE, "initializer-space", ONLY_ERROR)                                          \
    X(INITIALIZER_TYPE, "initializer-type", ONLY_ERROR)                                            \
    X(INLINED_AT, "inlined-at", ONLY_ERROR)                                                        \
    X(INSIDE_FUNCTION, "inside-function", ONLY_ERROR)                                              \
    X(INSTRUCTION_RULE, "instruction-rule", ONLY_ERROR)                                            \
    X(INTEGER_TOO_LARGE, "integer-too-large", ONLY_ERROR)                                          \
    X(INTERMEDIATE_SOURCE, "intermediate-source", ONLY_ERROR)                                      \
    X(INVALID_JSON, "invalid-json", ONLY_ERROR)                                                    \
    X(INVALID_NUMBER, "invalid-number", ONLY_ERROR)                                                \
    X(INVALID_TOKEN, "invalid-token", ONLY_ERROR)                                                  \
    X(LABEL_DIFFERENCE, "label-difference", ONLY_ERROR)                                            \
    X(LABEL_RANGE, "label-range", ONLY_ERROR)                                                      \
    X(LATE_PROTOTYPE, "late-prototype", ONLY_ERROR)                                                \
    X(LINKAGE, "linkage", ONLY_ERROR)                                                              \
    X(LINK_CONFLICT, "link-conflict", ONLY_ERROR)                                                  \
    X(MISPLACED_DATA, "misplaced-data", ONLY_ERROR)                                                \
    X(MISPLACED_PRAGMA, "misplaced-pragma", ONLY_ERROR)                                            \
    X(MISPLACED_TUNING, "misplaced-tuning", ONLY_ERROR)                                            \
    X(MISSING_DEBUG_DATA, "missing-debug-data", ONLY_ERROR)                                        \
    X(MISSING_HEADER, "missing-header", ONLY_ERROR)                                                \
    X(MISSING_MODIFIER, "missing-modifier", ONLY_ERROR)                                            \
    X(MISSING_NAME, "missing-name", ONLY_ERROR)                                                    \
    X(MISSING_SEMICOLON, "missing-semicolon", ONLY_ERROR)                                          \
    X(MISSING_SPACE, "missing-space", ONLY_ERROR)                                                  \
    X(MISSING_TYPE, "missing-type", ONLY_ERROR)                                                    \
    X(MIXED_VECTOR, "mixed-vector", ONLY_ERROR)                                                    \
    X(MODIFIER_CONFLICT, "modifier-conflict", ONLY_ERROR)                                          \
    X(MODIFIER_ORDER, "modifier-order", ONLY_ERROR)                                                \
    X(NEEDS_CONSTANT, "needs-constant", ONLY_ERROR)                                                \
    X(NEEDS_REGISTER, "needs-register", ONLY_ERROR)                                                \
    X(NEEDS_TARGET, "needs-target", ONLY_ERROR)                                                    \
    X(NEEDS_VERSION, "needs-version", ONLY_ERROR)                                                  \
    X(NEGATION, "negation", ONLY_ERROR)                                                            \
    X(NESTED_KERNEL, "nested-kernel", ONLY_ERROR)                                                  \
    X(NON_ASCII_STRING, "non-ascii-string", ONLY_ERROR)                                            \
    X(NOT_A_LABEL, "not-a-label", ONLY_ERROR)                                                      \
    X(NOT_CONSTANT, "not-constant", ONLY_ERROR)                                                    \
    X(NOT_INTEGER, "not-integer", ONLY_ERROR)                                                      \
    X(NOT_PTX, "not-ptx", ONLY_ERROR)                                                              \
    X(OPAQUE_TYPE, "opaque-type", ONLY_ERROR)                                                      \
    X(OPERAND_COUNT, "operand-count", ONLY_ERROR)                                                  \
    X(OPERAND_OFFSET, "operand-offset", ONLY_ERROR)                                                \
    X(OPERAND_RANGE, "operand-range", ONLY_ERROR)                                                  \
    X(OPERAND_SHAPE, "operand-shape", ONLY_ERROR)                                                  \
    X(OPERAND_TYPE, "operand-type", ONLY_ERROR)                                                    \
    X(OUT_OF_SCOPE, "out-of-scope", ONLY_ERROR)                                                    \
    X(OUTSIDE_FUNCTION, "outside-function", ONLY_ERROR)                                            \
    X(OUTSIDE_RANGE, "outside-range", ONLY_ERROR)                                                  \
    X(OVERLAPPING_RANGE, "overlapping-range", ONLY_ERROR)                                          \
    X(PARAMETER_ACCESS, "parameter-access", ONLY_ERROR)                                            \
    X(PARAMETER_ALIGNMENT, "parameter-alignment", ONLY_ERROR)                                      \
    X(PARAMETER_LIMIT, "parameter-limit", ONLY_ERROR)                                              \
    X(PARAMETER_SHAPE, "parameter-shape", ONLY_ERROR)                                              \
    X(PARAMETER_SPACE, "parameter-space", ONLY_ERROR)                                              \
    X(PARAMETER_TYPE, "parameter-type", ONLY_ERROR)                                                \
    X(POINTER_QUALIFIER, "pointer-qualifier", ONLY_ERROR)                                          \
    X(PRAGMA_ARGUMENT, "pragma-argument", ONLY_ERROR)                                              \
    X(PREDICATE_SPACE, "predicate-space", ONLY_ERROR)                                              \
    X(PREPROCESSOR, "preprocessor", ONLY_ERROR)                                                    \
    X(PROTOTYPE_NAME, "prototype-name", ONLY_ERROR)                                                \
    X(QUALIFIER_ORDER, "qualifier-order", ONLY_ERROR)                                              \
    X(RANGE_PREFIX, "range-prefix", ONLY_ERROR)                                                    \
    X(RANGE_SHAPE, "range-shape", ONLY_ERROR)                                                      \
    X(REDEFINITION, "redefinition", ONLY_ERROR)                                                    \
    X(REFUSED_INPUT, "refused-input", ONLY_ERROR)                                                  \
    X(REGISTER_ARRAY, "register-array", ONLY_ERROR)                                                \
    X(REGISTER_COUNT, "register-count", ONLY_ERROR)                                                \
    X(REMOVED_FEATURE, "removed-feature", ONLY_ERROR)                                              \
    X(REPEATED_HEADER, "repeated-header", ONLY_ERROR)                                              \
    X(REPEATED_QUALIFIER, "repeated-qualifier", ONLY_ERROR)                                        \
    X(REPEATED_RESULT, "repeated-result", ONLY_ERROR)                                              \
    X(RESERVED_NAME, "reserved-name", ONLY_ERROR)                                                  \
    X(RESULT_COUNT, "result-count", ONLY_ERROR)                                                    \
    X(SAMPLER_MODE, "sampler-mode", ONLY_ERROR)                                                    \
    X(SECTION_CONTENT, "section-content", ONLY_ERROR)                                              \
    X(SECTION_NAME, "section-name", ONLY_ERROR)                                                    \
    X(SELECTOR, "selector", ONLY_ERROR)                                                            \
    X(SINK, "sink", ONLY_ERROR)                                                                    \
    X(SPECIAL_REGISTER, "special-register", ONLY_ERROR)                                            \
    X(SYNTAX, "syntax", ONLY_ERROR)                                                                \
    X(TARGET_OPTION, "target-option", ONLY_ERROR)                                                  \
    X(TEXTURE_MODE, "texture-mode", ONLY_ERROR)                                                    \
    X(TOO_DEEP, "too-deep", ONLY_ERROR)                                                            \
    X(TOO_MANY_LABELS, "too-many-labels", ONLY_ERROR)                                              \
    X(TUNING_CONFLICT, "tuning-conflict", ONLY_ERROR)                                              \
    X(TUNING_ORDER, "tuning-order", ONLY_ERROR)                                                    \
    X(TUNING_VALUE, "tuning-value", ONLY_ERROR)                                                    \
    X(UNBALANCED_BRACE, "unbalanced-brace", ONLY_ERROR)                                            \
    X(UNCLOSED_TOKEN, "unclosed-token", ONLY_ERROR)                                                \
    X(UNDECLARED, "undeclared", ONLY_ERROR)                                                        \
    X(UNDEFINED_FUNCTION, "undefined-function", ONLY_ERROR)                                        \
    X(UNIFIED_ADDRESS, "unified-address", ONLY_ERROR)                                              \
    X(UNKNOWN_DIRECTIVE, "unknown-directive", ONLY_ERROR)                                          \
    X(UNKNOWN_FUNCTION, "unknown-function", ONLY_ERROR)                                            \
    X(UNKNOWN_LANGUAGE, "unknown-language", ONLY_ERROR)                                            \
    X(UNKNOWN_MODIFIER, "unknown-modifier", ONLY_ERROR)                                            \
    X(UNKNOWN_OPERATOR, "unknown-operator", ONLY_ERROR)                                            \
    X(VARIABLE_SCOPE, "variable-scope", ONLY_ERROR)                                                \
    X(VARIABLE_SPACE, "variable-space", ONLY_ERROR)                                                \
    X(VECTOR_TYPE, "vector-type", ONLY_ERROR)                                                      \
    X(VERSION_SPACING, "version-spacing", ONLY_ERROR)

#define ALL_CODES(X) WARNING_CODES(X) LINT_CODES(X) ERROR_CODES(X)

#define CODE_ENUMERATOR(id, name, level) CODE_##id,
enum code { CODE_NONE, ALL_CODES(CODE_ENUMERATOR) CODE_COUNT };

/* NULL for CODE_NONE, which is what a note has. */
const char *code_name(enum code code);
enum warning_level code_level(enum code code);

/* CODE_NONE if there is no such name. */
enum code code_find(const char *name);

#endif
