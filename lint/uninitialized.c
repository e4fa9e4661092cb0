/* -Wuninitialized and -Wmaybe-uninitialized: a read that no write reaches, and whose value matters.
 *
 * A value matters if it gets to an instruction that has an effect, on a path that a thread can take
 * all the way from the function's start. So `@p ld a; add b, a, 1; @p st b` is fine. */
#include "analysis/accesses.h"
#include "analysis/liveness.h"
#include "lint/good_bits.h"
#include "lint/unwritten.h"

/* A needed value that has got this far is taken to matter. */
enum { MAX_LENGTH = 16, MAX_TRIES = 64 };

struct pursuit {
    struct linter *linter;
    const struct ssa *ssa;
    struct needed needed;
    const struct use *path[MAX_LENGTH]; /* from the read on */
    int tries_left;
};

static bool is_shuffled(const struct linter *linter, const struct use *use)
{
    return use->kind == PTXFE_USE_READ && use->user < linter->flow->ssa->end_step &&
           lint_opcode(linter, use->user) == PTXFE_OP_SHFL &&
           use->name == lint_operand(linter, use->user, 1);
}

/* C++ gives a class with no members one byte, which compilers copy about the stack unwritten. */
static bool may_store_empty_class(struct linter *linter, const struct use *use)
{
    ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES];
    if (!use->name || lint_opcode(linter, use->user) != PTXFE_OP_ST ||
        use->name != lint_operand(linter, use->user, 1) ||
        !find_accesses(lint_instruction(linter, use->user), accesses) || accesses->bytes != 1)
        return false;
    return accesses->space == PTXFE_SPACE_PARAM_FUNC ||
           flow_operand_origin(linter->flow, use->user, accesses->operand).space ==
               PTXFE_SPACE_LOCAL;
}

static enum certainty judge_path(struct pursuit *pursuit, int length)
{
    struct conditions conditions = {0};
    bool crosses_lanes = false;
    while (length-- > 0 && !conditions.is_impossible) {
        if (conditions.count > MAX_CONDITIONS / 2) /* leave room for those nearer to the read */
            conditions.count = MAX_CONDITIONS / 2;
        assume_use(pursuit->linter, &conditions, pursuit->path[length]);
        crosses_lanes |= is_shuffled(pursuit->linter, pursuit->path[length]);
    }
    enum certainty certainty = lint_find_unwritten(pursuit->linter, &conditions, pursuit->path[0]);
    /* A shuffle may well pick only the lanes that have written. */
    return crosses_lanes && certainty == MAYBE_UNWRITTEN ? WRITTEN : certainty;
}

/* ---- From a read to an effect ---- */

static enum certainty follow_use(struct pursuit *pursuit, const struct use *use, unsigned good_bits,
                                 int length);

static enum certainty follow_value(struct pursuit *pursuit, uint32_t value, unsigned good_bits,
                                   int length)
{
    const struct ssa *ssa = pursuit->ssa;
    enum certainty found = WRITTEN;
    for (uint32_t use = ssa->values.items[value].first_use;
         use != NO_USE && !found && pursuit->tries_left > 0 && lint_spend(pursuit->linter, 1);
         use = ssa->uses.items[use].next)
        found = follow_use(pursuit, &ssa->uses.items[use], good_bits, length);
    return found;
}

static enum certainty follow_results(struct pursuit *pursuit, const struct use *read,
                                     unsigned good_bits, int length)
{
    const struct step *step = &pursuit->ssa->steps[read->user];
    enum certainty found = WRITTEN;
    for (uint32_t value = step->values; value < step[1].values && !found; value++) {
        unsigned kept = good_bits_of_result(pursuit->linter, read, good_bits, value);
        if (kept != ALL_BITS_GOOD)
            found = follow_value(pursuit, value, kept, length);
    }
    return found;
}

static enum certainty follow_use(struct pursuit *pursuit, const struct use *use, unsigned good_bits,
                                 int length)
{
    bool is_read = use->kind == PTXFE_USE_READ;
    if (!(is_read ? pursuit->needed.steps : pursuit->needed.values)[use->user] ||
        (is_read && (reads_only_good_bits(pursuit->linter, use, good_bits) ||
                     may_store_empty_class(pursuit->linter, use))))
        return WRITTEN;
    for (int i = 0; i < length; i++)
        if (pursuit->path[i] == use)
            return WRITTEN;
    pursuit->path[length++] = use;
    bool has_effect = is_read && !ptxfe_is_removable(pursuit->ssa->steps[use->user].effects) &&
                      !is_shuffled(pursuit->linter, use);
    if (has_effect || length == MAX_LENGTH) {
        pursuit->tries_left--;
        return judge_path(pursuit, length);
    }
    return is_read ? follow_results(pursuit, use, good_bits, length)
                   : follow_value(pursuit, use->user, good_bits, length);
}

/* ---- Reports ---- */

static void report(struct linter *linter, const struct use *read, enum certainty certainty)
{
    const char *what = read->name ? arena_format(linter->scratch, "'%.80s'", ast_text(read->name))
                                  : "the carry flag";
    const ptxfe_node *place = read->name ? read->name : lint_instruction(linter, read->user);
    if (certainty == UNWRITTEN)
        ast_warning(linter->found, CODE_UNINITIALIZED, place, "%s is read before it is written",
                    what);
    else
        ast_warning(linter->found, CODE_MAYBE_UNINITIALIZED, place,
                    "%s may be read before it is written", what);
    lint_note_write(linter, linter->flow->ssa->registers[read->reg],
                    lint_first_write(linter, read->reg), certainty);
}

/* Each register is reported once, and so is each instruction. */
void lint_uninitialized(struct linter *linter)
{
    if (!lint_wants(linter, CODE_UNINITIALIZED) && !lint_wants(linter, CODE_MAYBE_UNINITIALIZED))
        return;
    const struct ssa *ssa = flow_ssa(linter->flow);
    if (!ssa)
        return;
    const bool *is_unwritten = lint_unwritten_values(linter);
    bool *is_reported = arena_calloc(linter->scratch, ssa->register_count, sizeof(bool));
    struct pursuit pursuit = {.linter = linter, .ssa = ssa};
    uint32_t reported_step = ssa->end_step;
    for (uint32_t i = 0; i < ssa->steps[ssa->end_step].uses; i++) {
        const struct use *read = &ssa->uses.items[i];
        bool is_result = read->reg && !read->name;
        if (!is_unwritten[read->value] || read->kind != PTXFE_USE_READ || is_result ||
            is_reported[read->reg])
            continue;
        if (!pursuit.needed.steps)
            pursuit.needed = find_needed(linter->flow, ssa, false);
        pursuit.tries_left = MAX_TRIES;
        pursuit.path[0] = read;
        enum certainty certainty =
            judge_path(&pursuit, 1) ? follow_use(&pursuit, read, 0, 0) : WRITTEN;
        if (!certainty || !lint_wants(linter, certainty == UNWRITTEN ? CODE_UNINITIALIZED
                                                                     : CODE_MAYBE_UNINITIALIZED))
            continue;
        is_reported[read->reg] = true;
        if (read->user != reported_step)
            report(linter, read, certainty);
        reported_step = read->user;
    }
}
