/* -Wout-of-bounds: an access that lies outside its variable, whatever its index is. */
#include "analysis/uniformity.h"
#include "lint/conditions.h"
#include "lint/ranges.h"

#include <inttypes.h>

/* 0 if the launch or the linker may make it larger than it is declared. */
static uint64_t sure_size(const struct entity *variable)
{
    bool is_dynamic = variable->space == WORD_SHARED && variable->linkage == WORD_EXTERN;
    return is_dynamic || variable->linkage == WORD_COMMON ? 0 : variable->size;
}

/* How many bytes it surely touches from its address on. */
static uint64_t sure_bytes(struct linter *linter, const struct addressed *address)
{
    const ptxfe_memory_access *access = &address->access;
    uint64_t bytes = 0;
    if (access->extent == PTXFE_EXTENT_EXACT)
        return access->bytes;
    /* Of those that may touch less, only cp.async has an operand that says just how much. */
    if (access->extent == PTXFE_EXTENT_AT_MOST &&
        (!access->size || lint_opcode(linter, address->step) != PTXFE_OP_CP_ASYNC))
        return 0;
    if (access->size)
        return lint_constant_of(linter, address->step, access->size, &bytes) ? bytes : 0;
    return 1;
}

/* Whether a value is a plain copy of a register such as %tid.x. */
static bool is_special(const struct linter *linter, uint32_t index)
{
    const struct value *value = &linter->flow->ssa->values.items[index];
    return value->name && lint_opcode(linter, value->place) == PTXFE_OP_MOV &&
           linter->flow->ssa->steps[value->place].names_others;
}

/* Unrolling leaves copies of a loop's body that its real bounds never let run. Their indexes are
 * out of range, and what keeps threads away is a condition that differs between them, and that is
 * too hard to follow. */
static bool may_be_kept_away(struct linter *linter, uint32_t step)
{
    struct conditions conditions = {0};
    assume_step(linter, &conditions, step, true);
    const struct divergence *divergences = flow_uniformity(linter->flow)->values;
    for (size_t i = 0; i < conditions.count; i++) {
        const struct comparison *comparison = &conditions.items[i];
        const uint32_t sides[] = {comparison->left, comparison->right};
        for (size_t side = 0; side < 2 && comparison->width > 1; side++)
            if (sides[side] != NO_VALUE && divergences[sides[side]].level != PTXFE_BLOCK_UNIFORM &&
                !is_special(linter, sides[side]))
                return true;
    }
    return false;
}

static const char *place_of(struct linter *linter, int64_t low, int64_t high)
{
    if (low == high)
        return arena_format(linter->scratch, "offset %" PRId64, low);
    return arena_format(linter->scratch, "an offset from %" PRId64 " to %" PRId64, low, high);
}

void lint_out_of_bounds(struct linter *linter, const struct addressed *address)
{
    if (address->origin.base != PTXFE_BASE_ADDRESS)
        return;
    int64_t low = (int64_t)address->origin.offset;
    int64_t high = low;
    if (!address->origin.has_offset) {
        struct range range = range_of_address(linter, address);
        if (!range.is_offset)
            return;
        low = range.low;
        high = range.high;
    }
    const struct entity *variable = address->origin.symbol->entity;
    uint64_t size = sure_size(variable);
    uint64_t bytes = sure_bytes(linter, address);
    bool overruns = size && low >= 0 && ((uint64_t)low >= size || bytes > size - (uint64_t)low);
    if (!bytes || (high >= 0 && !overruns) || !lint_can_run(linter, address->step) ||
        (low != high && may_be_kept_away(linter, address->step)))
        return;
    const char *name = address->origin.symbol->name->text;
    const char *verb = address->access.writes ? "writes" : "reads";
    if (overruns)
        ast_warning(linter->found, CODE_OUT_OF_BOUNDS, address->access.operand,
                    "this %s %" PRIu64 " byte%s at %s of '%.80s', which has only %" PRIu64, verb,
                    bytes, bytes == 1 ? "" : "s", place_of(linter, low, high), name, size);
    else
        ast_warning(linter->found, CODE_OUT_OF_BOUNDS, address->access.operand,
                    "this %s at %s of '%.80s', which is before its start", verb,
                    place_of(linter, low, high), name);
    lint_note_trail(linter, address->step, address->access.operand);
    ast_note(linter->found, variable->name, "'%.80s' is declared here", name);
}
