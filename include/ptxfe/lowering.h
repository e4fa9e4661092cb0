/* ptxfe: what a back end needs to know of calls and of data. Include <ptxfe/ptxfe.h>.
 *
 * Each call binds the names that it needs. Results go to the last arguments, and only on PTXFE_OK.
 * Nodes and symbols are the module's. */
#ifndef PTXFE_LOWERING_H
#define PTXFE_LOWERING_H

#include <ptxfe/base.h>

/* ---- Call sites ---- */

/* An st.param that fills a part of an argument, or an ld.param that reads a part of a result. */
typedef struct ptxfe_call_piece {
    ptxfe_node *instruction;
    ptxfe_node *value; /* the operand that is stored or loaded, which may be a vector */
    uint64_t offset;   /* in bytes; PTXFE_UNKNOWN_OFFSET if a register gives it */
    unsigned size;
} ptxfe_call_piece;

#define PTXFE_UNKNOWN_OFFSET UINT64_MAX

/* An argument or a result. Only a .param variable has pieces, which are in source order: an
 * argument's are the stores since the last call that named it, and a result's are the loads up to
 * the next such call. */
typedef struct ptxfe_call_value {
    ptxfe_node *operand;  /* a .param variable, a register, a constant or `_` */
    ptxfe_node *formal;   /* its declaration in the signature, or NULL */
    uint64_t size, align; /* of the operand; for a constant or `_`, of the formal */
    const ptxfe_call_piece *pieces;
    size_t piece_count;
    bool is_constant; /* and one that the formal's type takes */
    uint64_t bits;    /* of that constant, as that type reads them */
} ptxfe_call_value;

typedef struct ptxfe_call_site {
    ptxfe_node *call;
    ptxfe_symbol *callee;  /* of a direct call, with an alias followed; else NULL */
    ptxfe_node *signature; /* the callee, the .callprototype or the first target; or NULL */
    const ptxfe_call_value *arguments, *results;
    size_t argument_count, result_count;
} ptxfe_call_site;

/* The calls in one function, as it was when they were listed. */
typedef struct ptxfe_call_sites ptxfe_call_sites;

/* PTXFE_BAD_ARGUMENT if the function has no body. *sites is the caller's to free, or NULL on
 * failure. */
PTXFE_API ptxfe_status ptxfe_call_sites_new(const ptxfe_module *module, const ptxfe_node *function,
                                            ptxfe_call_sites **sites);

/* NULL is fine. */
PTXFE_API void ptxfe_call_sites_free(ptxfe_call_sites *sites);

/* They are in source order. An index past the last gives NULL. */
PTXFE_API size_t ptxfe_call_site_count(const ptxfe_call_sites *sites);
PTXFE_API const ptxfe_call_site *ptxfe_call_site_at(const ptxfe_call_sites *sites, size_t index);

/* The site that an instruction is the call of, or a piece of; else NULL. */
PTXFE_API const ptxfe_call_site *ptxfe_call_site_of(const ptxfe_call_sites *sites,
                                                    const ptxfe_node *instruction);

/* ---- Initial values ---- */

/* Sets *count to the size of a variable, and fills in as many of its bytes as there is room for.
 * They are 0 where no value is given, and where a relocation goes.
 *
 * This call and the next give PTXFE_BAD_ARGUMENT for a symbol that is no variable or is a texture,
 * sampler or surface, and PTXFE_INVALID if the initialiser is faulty. */
PTXFE_API ptxfe_status ptxfe_initial_bytes(const ptxfe_symbol *variable, uint8_t *bytes,
                                           size_t capacity, size_t *count);

/* The `size` bytes at `offset` are those of an address, from its byte `first_byte` on. */
typedef struct ptxfe_relocation {
    uint64_t offset;
    unsigned size;       /* 4 or 8; or 1 under a mask */
    unsigned first_byte; /* 1 for 0xff00(a); 0 with no mask */
    ptxfe_symbol *symbol;
    int64_t addend;
    bool is_generic; /* else the address is one in the symbol's own state space */
} ptxfe_relocation;

/* Sets *count, and fills in as many as there is room for, by rising offset. Eight masks that give
 * the bytes of one address in order, as nvcc writes it in a packed structure, make one of
 * size 8. */
PTXFE_API ptxfe_status ptxfe_relocations(const ptxfe_symbol *variable,
                                         ptxfe_relocation *relocations, size_t capacity,
                                         size_t *count);

#endif
