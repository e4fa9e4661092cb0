/* The calls of a function, each with the loads and stores that pass its values. */
#ifndef ANALYSIS_CALL_SITES_H
#define ANALYSIS_CALL_SITES_H

#include "bind/entity.h"

#include <ptxfe/lowering.h>

struct call_sites {
    VECTOR(ptxfe_call_site) all;
    struct pointer_map numbers; /* of the sites, from 1, by their calls and their pieces */
};

/* The function must have a body, and be bound. */
struct call_sites call_sites_of(struct arena *arena, const ptxfe_node *function);

/* The .param variable or parameter that an ld or st names, with the piece of it; else NULL. */
const ptxfe_symbol *parameter_piece_of(ptxfe_node *instruction, ptxfe_call_piece *piece);

#endif
