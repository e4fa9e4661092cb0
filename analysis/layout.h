/* Where parameters lie. */
#ifndef ANALYSIS_LAYOUT_H
#define ANALYSIS_LAYOUT_H

#include "bind/entity.h"

#include <ptxfe/analysis.h>

/* What decides the layout: the lowest GPU that the module is to be compiled for, or its target. */
const struct isa_target *architecture_of(const ptxfe_module *module);

/* Lays out parameters one after the other. */
struct layout_cursor {
    struct nodes rest;
    uint64_t base; /* the address of the first, which alignment counts from */
    uint64_t end;  /* of those so far, as an address */
};

/* `field` is that of the parameters or that of the results. */
struct layout_cursor layout_start(const struct isa_target *target, const ptxfe_node *function,
                                  ptxfe_field field);
bool layout_next(struct layout_cursor *cursor, ptxfe_parameter_layout *layout);

static inline uint64_t round_up(uint64_t offset, uint64_t align)
{
    return align ? (offset + align - 1) / align * align : offset;
}

#endif
