/* The words of the description that stand for bits, for the generator and the library alike.
 * docs/isa-notation.md says what each means. */
#ifndef ISA_KEYWORDS_H
#define ISA_KEYWORDS_H

/* X(NAME, word, what it says of an instruction). Each is also a ptxfe_effect. */
#define ISA_EFFECTS(X)                                                                             \
    X(READS_MEMORY, "reads_memory", "reads memory")                                                \
    X(WRITES_MEMORY, "writes_memory", "writes memory")                                             \
    X(READS_CARRY, "reads_carry", "reads the carry flag")                                          \
    X(WRITES_CARRY, "writes_carry", "sets the carry flag")                                         \
    X(BRANCHES, "branches", "branches")                                                            \
    X(CALLS, "calls", "calls")                                                                     \
    X(RETURNS, "returns", "returns")                                                               \
    X(EXITS, "exits", "ends the thread")                                                           \
    X(TRAPS, "traps", "may abort the kernel")                                                      \
    X(SYNCHRONIZES, "synchronizes", "synchronizes")                                                \
    X(ASYNCHRONOUS, "asynchronous", "is asynchronous")                                             \
    X(VOLATILE, "volatile", "is volatile")                                                         \
    X(CHANGES_STATE, "changes_state", "has a side effect")

/* X(NAME, word) */
#define ISA_TRAITS(X)                                                                              \
    X(CONSTANT, "constant")                                                                        \
    X(REGISTER, "register")                                                                        \
    X(VARIABLE, "variable")                                                                        \
    X(FUNCTION, "function")                                                                        \
    X(SPECIAL, "special")                                                                          \
    X(SINK, "sink")                                                                                \
    X(VECTOR, "vector")                                                                            \
    X(BRACED, "braced")                                                                            \
    X(NEGATED, "negated")                                                                          \
    X(SELECTED, "selected")                                                                        \
    X(OFFSET, "offset")                                                                            \
    X(UNIFIED, "unified")                                                                          \
    X(16_BIT, "16-bit")                                                                            \
    X(32_BIT, "32-bit")                                                                            \
    X(64_BIT, "64-bit")                                                                            \
    X(ELEMENT, "element")                                                                          \
    X(HANDLE, "handle")                                                                            \
    X(KERNEL, "kernel")                                                                            \
    X(PARTIAL, "partial")                                                                          \
    X(GLOBAL, "global")                                                                            \
    X(SHARED, "shared")                                                                            \
    X(LOCAL, "local")                                                                              \
    X(SIGNED, "signed")                                                                            \
    X(PREDICATE, "predicate")                                                                      \
    X(UNSIGNED, "unsigned")

/* X(NAME, word) */
#define ISA_OPTIONS(X)                                                                             \
    X(WIDER, "wider")                                                                              \
    X(REGISTER, "register")                                                                        \
    X(CONSTANT, "constant")                                                                        \
    X(SINK, "sink")                                                                                \
    X(SPECIAL, "special")                                                                          \
    X(SYMBOL, "symbol")                                                                            \
    X(BRACES, "braces")                                                                            \
    X(NEGATE, "negate")                                                                            \
    X(UNIFIED, "unified")                                                                          \
    X(PACKED, "packed")                                                                            \
    X(SPLAT, "splat")                                                                              \
    X(UNTYPED, "untyped")                                                                          \
    X(PLAIN, "plain")                                                                              \
    X(PADDED, "padded")                                                                            \
    X(INDEXED, "indexed")                                                                          \
    X(ARRAY, "array")                                                                              \
    X(NO_INTEGER, "no_integer")                                                                    \
    X(DISCARD, "discard")                                                                          \
    X(LAX, "lax")

#endif
