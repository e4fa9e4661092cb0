/* The functions that the calls of one function may reach, each once, in order of appearance. */
#ifndef ANALYSIS_CALLEES_H
#define ANALYSIS_CALLEES_H

#include "bind/entity.h"
#include "support/pointer_map.h"

#include <ptxfe/analysis.h>

/* It starts zeroed but for the arena, and serves one caller after another. */
struct callees {
    struct arena *arena;
    VECTOR(const struct atom *) names;
    bool has_unknown;        /* there is a call through a .callprototype */
    struct pointer_map seen; /* for a name or a list: the last caller that used it */
    uint32_t caller;
};

void callees_clear(struct callees *callees);

/* Empties the list. Given the header of an alias, it then adds the function that it stands for, and
 * returns true. */
bool callees_start(struct callees *callees, const ptxfe_node *function);

void callees_add_call(struct callees *callees, const ptxfe_node *call);
void callees_add_list(struct callees *callees, const ptxfe_node *list);

/* The last operand of an indirect call, which says what it may reach; else NULL. */
const ptxfe_node *call_targets_operand(const ptxfe_node *call);

/* The .calltargets, or the initialiser of a table, that an operand names; else NULL. */
const ptxfe_node *list_named_by(const ptxfe_node *operand);

static inline bool is_call(const ptxfe_node *instruction)
{
    return ast_variant(instruction)->opcode == PTXFE_OP_CALL;
}

#endif
