/* ptxfe: what code reads, writes, reaches and calls. Include <ptxfe/ptxfe.h>.
 *
 * Each call binds the names that it needs, so none needs a check first, and a module with errors
 * will do: an analysis takes what it can. A flow gives PTXFE_STALE once its own function has been
 * edited, or something that the function names; a call graph does so after any edit.
 *
 * Results go to the last arguments, and only on PTXFE_OK. Nodes and symbols are the module's. */
#ifndef PTXFE_ANALYSIS_H
#define PTXFE_ANALYSIS_H

#include <ptxfe/base.h>

/* ---- Side effects ---- */

/* What an instruction may do besides reading and writing the function's registers. */
typedef enum ptxfe_effect {
    PTXFE_EFFECT_READS_MEMORY = 1 << 0,
    PTXFE_EFFECT_WRITES_MEMORY = 1 << 1,
    PTXFE_EFFECT_READS_CARRY = 1 << 2,
    PTXFE_EFFECT_WRITES_CARRY = 1 << 3,
    PTXFE_EFFECT_BRANCHES = 1 << 4,
    PTXFE_EFFECT_CALLS = 1 << 5,
    PTXFE_EFFECT_RETURNS = 1 << 6,
    PTXFE_EFFECT_EXITS = 1 << 7,
    PTXFE_EFFECT_TRAPS = 1 << 8,
    PTXFE_EFFECT_SYNCHRONIZES = 1 << 9,   /* waits for, orders or exchanges with other threads */
    PTXFE_EFFECT_ASYNCHRONOUS = 1 << 10,  /* goes on after the next instruction has begun */
    PTXFE_EFFECT_VOLATILE = 1 << 11,      /* such as ld.volatile, or a read of %clock */
    PTXFE_EFFECT_CHANGES_STATE = 1 << 12, /* anything else, such as writing a module's register */
    PTXFE_EFFECT_ALL = (1 << 13) - 1 /* of an unknown instruction, or with an undeclared name */
} ptxfe_effect;

/* The ptxfe_effect bits of an instruction. */
PTXFE_API ptxfe_status ptxfe_effects(const ptxfe_module *module, const ptxfe_node *instruction,
                                     unsigned *effects);

/* Whether an instruction with these effects may go when nothing reads its results. */
PTXFE_API bool ptxfe_is_removable(unsigned effects);

/* ---- Control flow ---- */

/* The analyses of one function. Each is worked out when it is first asked for, so a flow is for one
 * thread at a time. Arrays that it gives are its own, and last until it is freed unless noted. */
typedef struct ptxfe_flow ptxfe_flow;

/* Splits a function into basic blocks; PTXFE_BAD_ARGUMENT if it has no body. *flow is the caller's
 * to free, or NULL on failure. The module must outlive all questions to it. */
PTXFE_API ptxfe_status ptxfe_flow_new(const ptxfe_module *module, const ptxfe_node *function,
                                      ptxfe_flow **flow);

/* NULL is fine. */
PTXFE_API void ptxfe_flow_free(ptxfe_flow *flow);

typedef enum ptxfe_edge_kind {
    PTXFE_EDGE_NEXT,    /* on to the next block: no jump, or one whose guard was false */
    PTXFE_EDGE_BRANCH,  /* bra */
    PTXFE_EDGE_INDEXED, /* brx.idx */
    PTXFE_EDGE_RETURN,  /* ret; this and the next two lead to the exit block */
    PTXFE_EDGE_EXIT,
    PTXFE_EDGE_TRAP
} ptxfe_edge_kind;

typedef struct ptxfe_edge {
    uint32_t from, to; /* blocks */
    ptxfe_edge_kind kind;
    uint32_t index; /* of an indexed edge: its place in the .branchtargets list */
} ptxfe_edge;

/* Blocks are numbered in source order, from the entry at 0 to an empty exit block, which is last.
 * Braces, and labels that nothing jumps to, do not split a block.
 *
 * A .branchtargets list that several instructions use is an empty block just before the exit: they
 * branch to it, and it has the indexed edges. */
typedef struct ptxfe_basic_block {
    ptxfe_node *label; /* the first label that leads here, or such a list; else NULL */
    ptxfe_node *const *instructions;
    size_t instruction_count;
    const ptxfe_edge *successors, *predecessors;
    size_t successor_count, predecessor_count;
} ptxfe_basic_block;

/* At least 2: the entry and the exit. */
PTXFE_API ptxfe_status ptxfe_flow_block_count(const ptxfe_flow *flow, size_t *count);

/* Here and below, a block past the last gives PTXFE_BAD_ARGUMENT. */
PTXFE_API ptxfe_status ptxfe_flow_block(const ptxfe_flow *flow, size_t index,
                                        ptxfe_basic_block *block);

/* ---- Dominators ---- */

typedef enum ptxfe_dominance {
    PTXFE_DOMINATORS,     /* a dominates b if every path from the entry to b has a on it */
    PTXFE_POST_DOMINATORS /* the same for paths from b to the exit */
} ptxfe_dominance;

#define PTXFE_NO_BLOCK SIZE_MAX

/* The immediate dominator. PTXFE_NO_BLOCK for the root, and for a block with no such path. */
PTXFE_API ptxfe_status ptxfe_flow_dominator(ptxfe_flow *flow, ptxfe_dominance which, size_t block,
                                            size_t *dominator);

/* Takes constant time. A block dominates itself; one with no such path has no dominators at all. */
PTXFE_API ptxfe_status ptxfe_flow_dominates(ptxfe_flow *flow, ptxfe_dominance which, size_t a,
                                            size_t b, bool *dominates);

/* ---- Registers and liveness ---- */

/* In this part a NULL symbol is the carry flag. Special registers, and registers declared outside
 * any function, are not followed: they show in an instruction's effects. */
typedef struct ptxfe_register_use {
    const ptxfe_symbol *symbol;
    bool is_read, is_written;
    bool is_killed; /* surely written, and all of it: no guard, and not just v.x */
} ptxfe_register_use;

/* The registers that an instruction of this function uses, one entry for each mention, in written
 * order; then the carry flag, and the function's .reg results at a `ret`. An unknown instruction
 * may read and write all of these. The array lasts until the next call of this function. */
PTXFE_API ptxfe_status ptxfe_flow_register_uses(ptxfe_flow *flow, const ptxfe_node *instruction,
                                                const ptxfe_register_use **uses, size_t *count);

typedef enum ptxfe_block_side { PTXFE_BLOCK_START, PTXFE_BLOCK_END } ptxfe_block_side;

/* Whether some path from here reads the register before it is killed.
 *
 * This call and the next two give PTXFE_INVALID if the function has a statement that did not parse,
 * or a jump to an undeclared label, since its paths are then not known. */
PTXFE_API ptxfe_status ptxfe_flow_is_live(ptxfe_flow *flow, size_t block, ptxfe_block_side side,
                                          const ptxfe_symbol *symbol, bool *is_live);

/* All the registers that are live here. The array lasts until the next call of this function. */
PTXFE_API ptxfe_status ptxfe_flow_live_registers(ptxfe_flow *flow, size_t block,
                                                 ptxfe_block_side side,
                                                 const ptxfe_symbol *const **symbols,
                                                 size_t *count);

/* In source order, the removable instructions whose results only other such instructions read. So
 * it has whole dead chains and cycles, and removing them all leaves none. */
PTXFE_API ptxfe_status ptxfe_flow_dead_instructions(ptxfe_flow *flow,
                                                    ptxfe_node *const **instructions,
                                                    size_t *count);

/* ---- Calls ---- */

/* Who calls whom in a module. Threads may share one. */
typedef struct ptxfe_call_graph ptxfe_call_graph;

/* *graph is the caller's to free, or NULL on failure. The module must outlive all questions. */
PTXFE_API ptxfe_status ptxfe_call_graph_new(const ptxfe_module *module, ptxfe_call_graph **graph);

/* NULL is fine. */
PTXFE_API void ptxfe_call_graph_free(ptxfe_call_graph *graph);

/* Functions are numbered in the order of their first declarations. The arrays are the graph's, and
 * hold each number once. A call through a .calltargets list or a table calls all that it names, and
 * an alias calls the function that it stands for. */
typedef struct ptxfe_call_graph_entry {
    ptxfe_node *function; /* its definition, or else its first prototype */
    const size_t *callees, *callers;
    size_t callee_count, caller_count;
    bool is_alias;
    bool calls_unknown;    /* through a .callprototype: any function whose address is taken */
    bool is_address_taken; /* by an instruction or an initialiser */
} ptxfe_call_graph_entry;

/* How many functions are declared. */
PTXFE_API ptxfe_status ptxfe_call_graph_count(const ptxfe_call_graph *graph, size_t *count);

/* One of them; PTXFE_BAD_ARGUMENT past the last. */
PTXFE_API ptxfe_status ptxfe_call_graph_at(const ptxfe_call_graph *graph, size_t index,
                                           ptxfe_call_graph_entry *entry);

/* ---- Parameters ---- */

/* The offset, here as in a cubin, of a .texref, .samplerref or .surfref. It takes no bytes. */
#define PTXFE_HANDLE_OFFSET 0xFFFF

/* In bytes. For a kernel, the offset is that in the buffer that the driver passes. With an
 * alignment over 16 it depends on the target, and need not be a multiple of the alignment. */
typedef struct ptxfe_parameter_layout {
    ptxfe_node *declaration;
    const char *name; /* the module's */
    uint64_t size, align, offset;
} ptxfe_parameter_layout;

/* Sets *count to the number of a function's parameters, and fills in as many as there is room for.
 * `layouts` may be NULL if `capacity` is 0. */
PTXFE_API ptxfe_status ptxfe_parameter_layouts(const ptxfe_module *module,
                                               const ptxfe_node *function,
                                               ptxfe_parameter_layout *layouts, size_t capacity,
                                               size_t *count);

/* ---- Cutting a module down. Both are edits. ---- */

/* Keeps only these functions and what they need, as a module that stands alone. If that removes
 * anything, DWARF data goes too, as it describes the whole module; line information stays.
 *
 * An unknown name gives PTXFE_INVALID, changes nothing, and adds a diagnostic with the nearest. */
PTXFE_API ptxfe_status ptxfe_keep_functions(ptxfe_module *module, const char *const *names,
                                            size_t count);

#define PTXFE_MAX_NEAREST 5

/* Fills `nearest`, which has room for PTXFE_MAX_NEAREST, with those of `names` that a user most
 * likely meant by `wanted`, the likeliest first. Returns how many. */
PTXFE_API size_t ptxfe_nearest_names(const char *wanted, const char *const *names, size_t count,
                                     const char **nearest);

/* Removes .loc, .file, sections, @@DWARF and the target option `debug`. It needs no check first. */
PTXFE_API ptxfe_status ptxfe_strip_debug(ptxfe_module *module);

#endif
