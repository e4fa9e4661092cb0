/* Which text an offset is in. A module's own comes first, and each text that code has been copied
 * from follows, so that a node's one offset also names its source. */
#ifndef AST_SOURCES_H
#define AST_SOURCES_H

#include "ast/module.h"

/* The source that has an offset, which becomes one within that source. NULL if none has it. */
const struct source *ast_source_at(const ptxfe_module *module, uint32_t *offset);

/* Turns offsets of one module into those of another. Only `to` and `from` need be set. */
struct offset_translator {
    ptxfe_module *to;
    const ptxfe_module *from;
    uint32_t first, count; /* the offsets in `from` of the source that was last asked about */
    uint32_t shift;        /* what to add to those */
};

uint32_t ast_translate_in_new_source(struct offset_translator *translator, uint32_t offset);

/* Imports the source if it must. Gives PTXFE_NO_OFFSET if the offsets of `to` have run out. */
static inline uint32_t ast_translate_offset(struct offset_translator *translator, uint32_t offset)
{
    if (offset == PTXFE_NO_OFFSET || translator->to == translator->from)
        return offset;
    return offset - translator->first < translator->count
               ? offset + translator->shift
               : ast_translate_in_new_source(translator, offset);
}

#endif
