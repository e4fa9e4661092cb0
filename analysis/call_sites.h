/* The calls of a function, each with the loads and stores that pass its values. */
#ifndef ANALYSIS_CALL_SITES_H
#define ANALYSIS_CALL_SITES_H

#include "bind/entity.h"

#include <ptxfe/lowering.h>

/* A call, or a load or store that passes one of its values. */
struct call_part {
    const ptxfe_node *instruction;
    uint32_t site;
};

/* Both arrays are in source order. */
struct call_sites {
    ptxfe_call_site *sites;
    struct call_part *parts;
    size_t site_count, part_count;
};

/* Of a block or an instruction, which must be bound. */
struct call_sites call_sites_in(struct arena *arena, ptxfe_node *code);

/* The .param variable or parameter that an ld or st names, with the piece of it; else NULL. */
const ptxfe_symbol *parameter_piece_of(ptxfe_node *instruction, ptxfe_call_piece *piece);

#endif
