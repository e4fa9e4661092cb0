/* -Wmissing-result: a return that no write of the function's result reaches. If only some paths
 * lack one, that is -Wmaybe-uninitialized. */
#include "analysis/callees.h"
#include "lint/unwritten.h"

enum { MAX_LENGTH = 32, MAX_TRIES = 256 };

/* A result in .param space. Those in registers have SSA values. */
struct stored_result {
    struct linter *linter;
    const ptxfe_symbol *symbol;
    bool is_mentioned;
    const ptxfe_node *first_store;
    bool *stores, *may_be_set, *may_be_unset; /* by block; the last two at its end */

    uint32_t path[MAX_LENGTH]; /* blocks */
    int tries_left;
};

/* The `ret` of an edge, or the step after the last; NO_BLOCK if the edge is no return. */
static uint32_t returning_step(const struct cfg *cfg, const ptxfe_edge *edge)
{
    uint32_t count = (uint32_t)cfg->instructions.count;
    /* Older compilers write nothing at all after a call that they know does not return. */
    if (cfg_runs_off(cfg, edge))
        return count && is_call(cfg->instructions.items[count - 1]) ? NO_BLOCK : count;
    return edge->kind == PTXFE_EDGE_RETURN ? cfg->blocks.items[edge->from + 1].instructions - 1
                                           : NO_BLOCK;
}

static void report(struct linter *linter, uint32_t step, const ptxfe_symbol *result,
                   const ptxfe_node *write, enum certainty certainty)
{
    bool runs_off = step == linter->flow->cfg.instructions.count;
    ast_warning(linter->found,
                certainty == UNWRITTEN ? CODE_MISSING_RESULT : CODE_MAYBE_UNINITIALIZED,
                runs_off ? ast_name_in(linter->function) : lint_instruction(linter, step),
                "%s %s its result '%.80s'", runs_off ? "the function ends here" : "this returns",
                certainty == UNWRITTEN ? "without writing" : "on some paths without writing",
                result->name->text);
    ptxfe_span body = ast_span(ast_body(linter->function));
    if (runs_off && body.start != PTXFE_NO_OFFSET)
        diagnostics_last(linter->found)->span = (ptxfe_span){body.end - 1, body.end};
    lint_note_write(linter, result, write, certainty);
}

static struct conditions conditions_of(struct linter *linter, const ptxfe_edge *edge)
{
    struct conditions conditions = {0};
    assume_edge(linter, &conditions, edge->from, edge->to);
    return conditions;
}

/* ---- In registers ---- */

static void judge_registers(struct linter *linter, const ptxfe_edge *edge, uint32_t step)
{
    const struct ssa *ssa = linter->flow->ssa;
    struct conditions conditions = conditions_of(linter, edge);
    for (uint32_t i = ssa->steps[step].uses; i < ssa->steps[step + 1].uses; i++) {
        const struct use *use = &ssa->uses.items[i];
        enum certainty certainty =
            use->name ? WRITTEN : lint_find_unwritten(linter, &conditions, use);
        if (certainty)
            report(linter, step, ssa->registers[use->reg], lint_first_write(linter, use->reg),
                   certainty);
    }
}

/* ---- In .param space ---- */

static void note_mention(void *context, ptxfe_node *name, unsigned role)
{
    struct stored_result *result = context;
    (void)role;
    result->is_mentioned |= ast_symbol(name) == result->symbol;
}

/* Whatever names it may store to it, or may take its address for that. */
static void find_stores(struct stored_result *result)
{
    const struct ssa *ssa = result->linter->flow->ssa;
    for (uint32_t step = ssa->end_step; step-- > 0;) {
        result->is_mentioned = false;
        if (ssa->steps[step].names_others)
            ast_visit_roles(lint_instruction(result->linter, step), note_mention, result);
        if (!result->is_mentioned)
            continue;
        result->stores[ssa->steps[step].block] = true;
        result->first_store = lint_instruction(result->linter, step);
    }
}

static void follow_paths(struct stored_result *result)
{
    struct linter *linter = result->linter;
    size_t count = linter->flow->cfg.blocks.count;
    result->stores = arena_calloc(linter->scratch, count, sizeof(bool));
    find_stores(result);
    result->may_be_set = memcpy(arena_alloc(linter->scratch, count), result->stores, count);
    lint_flood(linter, result->may_be_set, false, NULL);
    result->may_be_unset = arena_calloc(linter->scratch, count, sizeof(bool));
    result->may_be_unset[0] = !result->stores[0];
    lint_flood(linter, result->may_be_unset, false, result->stores);
}

/* Whether a thread can get to the end of a block with no store, and meet these conditions. */
static bool has_path_without_store(struct stored_result *result, const struct conditions *after,
                                   uint32_t block, int length)
{
    if (after->is_impossible || block == 0 || length == MAX_LENGTH)
        return !after->is_impossible;
    for (int i = 0; i < length; i++)
        if (result->path[i] == block)
            return false;
    result->path[length] = block;
    struct neighbours sources = cfg_neighbours(&result->linter->flow->cfg, block, true);
    for (uint32_t i = 0; i < sources.count && lint_spend(result->linter, 1); i++) {
        uint32_t from = neighbour_at(sources, i);
        if (!result->may_be_unset[from] || result->tries_left-- <= 0)
            continue;
        struct conditions before = *after;
        assume_edge(result->linter, &before, from, block);
        if (has_path_without_store(result, &before, from, length + 1))
            return true;
    }
    return false;
}

static void judge_stored(struct stored_result *result, const ptxfe_edge *edge, uint32_t step)
{
    struct linter *linter = result->linter;
    if (!result->may_be_unset[edge->from])
        return;
    struct conditions conditions = conditions_of(linter, edge);
    result->tries_left = MAX_TRIES;
    if (!has_path_without_store(result, &conditions, edge->from, 0))
        return;
    report(linter, step, result->symbol, result->first_store,
           result->may_be_set[edge->from] ? MAYBE_UNWRITTEN : UNWRITTEN);
}

/* With no result, those in registers. */
static void judge_returns(struct linter *linter, struct stored_result *result)
{
    const struct cfg *cfg = &linter->flow->cfg;
    struct neighbours ends = cfg_neighbours(cfg, cfg_exit(cfg), true);
    for (uint32_t i = 0; i < ends.count; i++) {
        uint32_t step = returning_step(cfg, &ends.edges[i]);
        if (step != NO_BLOCK && result)
            judge_stored(result, &ends.edges[i], step);
        else if (step != NO_BLOCK)
            judge_registers(linter, &ends.edges[i], step);
    }
}

void lint_missing_results(struct linter *linter)
{
    struct nodes results = signature_list(linter->function, PTXFE_FIELD_RESULTS);
    if (!results.count ||
        !(lint_wants(linter, CODE_MISSING_RESULT) ||
          lint_wants(linter, CODE_MAYBE_UNINITIALIZED)) ||
        !flow_ssa(linter->flow))
        return;
    bool has_registers = false;
    AST_FOR_NODES (declaration, results) {
        struct stored_result result = {.linter = linter, .symbol = ast_symbol_in(declaration)};
        if (!result.symbol || lint_may_be_empty(result.symbol->entity))
            continue;
        has_registers |= result.symbol->entity->kind == ENTITY_REGISTER;
        if (result.symbol->entity->kind == ENTITY_REGISTER ||
            !lint_spend(linter, linter->flow->cfg.instructions.count))
            continue;
        follow_paths(&result);
        judge_returns(linter, &result);
    }
    if (has_registers)
        judge_returns(linter, NULL);
}
