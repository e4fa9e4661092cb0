/* The notes that say how a value came about, from its latest write backward. */
#include "analysis/accesses.h"
#include "lint/linter.h"

#include <inttypes.h>

enum { MAX_NOTES = 4, MAX_LINKS = 32 };

const char *lint_space_name(ptxfe_space space)
{
    return ptxfe_space_name(space_as_written(space));
}

/* "'tile' + 8", "a generic address in 'tile'", "always 0". NULL if nothing is known. */
static const char *describe(struct arena *arena, const struct origin *origin)
{
    if (origin->is_constant)
        return arena_format(arena, "always %" PRIu64, origin->bits);
    const char *stride = "";
    if (origin->known && origin->known < 32 && !(origin->has_offset && origin->space))
        stride = origin->bits ? arena_format(arena, "%" PRIu64 " past a multiple of %u",
                                             origin->bits, 1U << origin->known)
                              : arena_format(arena, "a multiple of %u", 1U << origin->known);
    if (!origin->space)
        return *stride ? stride : NULL;
    const char *space = lint_space_name(origin->space);
    const char *kind = origin->is_generic ? "generic" : arena_format(arena, ".%s", space);
    const char *comma = *stride ? ", and " : "";
    if (origin->base != PTXFE_BASE_ADDRESS)
        return arena_format(arena, "a %s address%s%s%s%s", kind, origin->is_generic ? " in ." : "",
                            origin->is_generic ? space : "", comma, stride);
    const char *name = origin->symbol->name->text;
    if (!origin->has_offset)
        return arena_format(arena, "a %s address in '%.80s'%s%s", kind, name, comma, stride);
    return arena_format(arena, "the %s address of '%.80s'%s", kind, name,
                        origin->offset ? arena_format(arena, "%+" PRId64, (int64_t)origin->offset)
                                       : "");
}

/* An address says more than odd low bits, and those more than any that are merely known. */
static int interest_of(const struct origin *origin)
{
    return origin->space || origin->base == PTXFE_BASE_ADDRESS ? 3
           : origin->bits                                      ? 2
                                                               : origin->known > 0;
}

/* The value that has most to do with this one, or NO_VALUE. */
static uint32_t main_input(const struct ssa *ssa, const struct origin *origins, uint32_t index)
{
    const struct value *value = &ssa->values.items[index];
    if (value->kind != PTXFE_VALUE_WRITE)
        return value->input_count ? ssa->uses.items[value->inputs].value : NO_VALUE;
    uint32_t best = NO_VALUE;
    int best_interest = 0;
    for (uint32_t i = ssa->steps[value->place].uses; i < ssa->steps[value->place + 1].uses; i++) {
        uint32_t input = ssa->uses.items[i].value;
        if (interest_of(&origins[input]) > best_interest) {
            best = input;
            best_interest = interest_of(&origins[input]);
        }
    }
    return best;
}

static uint32_t value_in(const struct ssa *ssa, uint32_t step, const ptxfe_node *operand)
{
    for (uint32_t i = ssa->steps[step].uses; i < ssa->steps[step + 1].uses; i++) {
        const struct use *use = &ssa->uses.items[i];
        if (use->kind == PTXFE_USE_READ && use->name && ast_is_within(use->name, operand))
            return use->value;
    }
    return NO_VALUE;
}

void lint_note_trail(struct linter *linter, uint32_t step, const ptxfe_node *operand)
{
    const struct ssa *ssa = flow_ssa(linter->flow);
    if (!ssa)
        return;
    const struct origin *origins = flow_origins(linter->flow);
    uint32_t noted[MAX_NOTES];
    size_t count = 0;
    uint32_t index = value_in(ssa, step, operand);
    for (int links = 0; index != NO_VALUE && links < MAX_LINKS && count < MAX_NOTES; links++) {
        for (size_t i = 0; i < count; i++)
            if (noted[i] == index) /* round a loop */
                return;
        const ptxfe_node *name = ssa->values.items[index].name;
        const char *text = name ? describe(linter->scratch, &origins[index]) : NULL;
        if (text) {
            ast_note(linter->found, name, "here '%.80s' is %s", ast_text(name), text);
            noted[count++] = index;
        }
        index = main_input(ssa, origins, index);
    }
}
