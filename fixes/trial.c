#include "fixes/trial.h"

#include "sema/checker.h"

#include <ptxfe/ptxfe.h>

#include <string.h>

struct trial {
    struct fixes *fixes;
    VECTOR(ptxfe_span) omitted; /* in order: what no problem depends on */
    size_t next_problem;        /* while those are listed */
    VECTOR(ptxfe_fix) splices;  /* of this round, in order */
    VECTOR(char) text;
    bool *is_applied; /* by problem, in this round */
};

/* ---- Leaving out most of the module, so that a round costs little ---- */

/* Spans must come in the order of their starts. */
static bool holds_problem(struct trial *trial, ptxfe_span span)
{
    const struct problem *problems = trial->fixes->problems.items;
    size_t count = trial->fixes->problems.count;
    while (trial->next_problem < count && problems[trial->next_problem].statement.end <= span.start)
        trial->next_problem++;
    return trial->next_problem < count && problems[trial->next_problem].statement.start < span.end;
}

/* An error's children are its text and the names that it may declare. All the instructions of a
 * function must agree on .cta_group. */
static bool affects_others(const ptxfe_node *statement)
{
    if (statement->kind == PTXFE_NODE_INSTRUCTION)
        return ast_variant(statement)->form && isa_slot_value(ast_variant(statement), "cta_group");
    if (statement->kind == PTXFE_NODE_ERROR)
        return ast_child_count(statement) > 1;
    return !ast_is_one_of(statement, KIND_BIT(COMMENT) | KIND_BIT(DATA));
}

static void list_omitted(struct trial *trial, const ptxfe_node *container)
{
    bool follows_omitted = false;
    AST_FOR_STATEMENTS (statement, container) {
        const ptxfe_node *body =
            statement->kind == PTXFE_NODE_BLOCK ? statement : ast_body(statement);
        ptxfe_span span = ast_span(statement);
        bool is_omitted = !affects_others(statement) && !holds_problem(trial, span);
        if (is_omitted && follows_omitted)
            trial->omitted.items[trial->omitted.count - 1].end = span.end;
        else if (is_omitted)
            VECTOR_PUSH(trial->fixes->arena, &trial->omitted, span);
        else if (body && holds_problem(trial, ast_span(body)))
            list_omitted(trial, body);
        else if (body && ast_first(body))
            VECTOR_PUSH(trial->fixes->arena, &trial->omitted,
                        (ptxfe_span){ast_first(body)->start,
                                     ast_span(ast_previous(&body->list->head.node)).end});
        follows_omitted = is_omitted;
    }
}

/* ---- A round ---- */

static bool is_open(const struct problem *problem)
{
    const struct candidate *candidates = problem->candidates.items;
    return problem->tried < problem->candidates.count && problem->passed <= MAX_FIXES &&
           (!problem->passed || candidates[problem->tried].rank == candidates[0].rank);
}

/* False if it starts before the end of the last one. */
static bool add_splice(struct trial *trial, ptxfe_fix splice)
{
    size_t count = trial->splices.count;
    if (count && splice.span.start < trial->splices.items[count - 1].span.end)
        return false;
    VECTOR_PUSH(trial->fixes->arena, &trial->splices, splice);
    return true;
}

static void omit_before(struct trial *trial, size_t *next, uint32_t offset)
{
    for (; *next < trial->omitted.count && trial->omitted.items[*next].start < offset; ++*next)
        add_splice(trial, (ptxfe_fix){trial->omitted.items[*next], " "});
}

/* A problem that is settled keeps its fix, for the sake of others in its statement. Returns whether
 * any is open. */
static bool list_splices(struct trial *trial)
{
    bool has_open = false;
    size_t next = 0;
    trial->splices.count = 0;
    for (size_t i = 0; i < trial->fixes->problems.count; i++) {
        const struct problem *problem = &trial->fixes->problems.items[i];
        has_open |= is_open(problem);
        if (!is_open(problem) && !problem->passed)
            continue;
        omit_before(trial, &next, problem->statement.start);
        trial->is_applied[i] =
            add_splice(trial, problem->candidates.items[is_open(problem) ? problem->tried : 0].fix);
    }
    omit_before(trial, &next, UINT32_MAX);
    return has_open;
}

static void append(struct trial *trial, const char *bytes, size_t length)
{
    VECTOR_RESERVE(trial->fixes->arena, &trial->text, length + 1);
    memcpy(trial->text.items + trial->text.count, bytes, length);
    trial->text.count += length;
}

static void write_text(struct trial *trial)
{
    const struct source *source = &trial->fixes->module->source;
    uint32_t done = 0;
    trial->text.count = 0;
    for (size_t i = 0; i < trial->splices.count; i++) {
        ptxfe_fix splice = trial->splices.items[i];
        append(trial, source->text + done, splice.span.start - done);
        append(trial, splice.text, strlen(splice.text));
        done = splice.span.end;
    }
    append(trial, source->text + done, source->length - done);
}

/* Where a statement is in the changed text. */
static ptxfe_span moved(const struct trial *trial, ptxfe_span statement)
{
    ptxfe_span span = statement;
    for (size_t i = 0; i < trial->splices.count; i++) {
        ptxfe_fix splice = trial->splices.items[i];
        if (splice.span.start >= statement.end && splice.span.end > statement.end)
            break;
        uint32_t growth = (uint32_t)strlen(splice.text) - (splice.span.end - splice.span.start);
        span.start += splice.span.start < statement.start ? growth : 0;
        span.end += growth;
    }
    return span;
}

/* A fragment has no header and no function whatever is done to it, and a fix is not to rest on what
 * is merely tolerated. */
static bool spoils(const struct diagnostic *diagnostic)
{
    enum code code = diagnostic->code;
    if (diagnostic->severity == PTXFE_ERROR)
        return code != CODE_MISSING_HEADER && code != CODE_OUTSIDE_FUNCTION;
    return code == CODE_UNKNOWN_INSTRUCTION || code == CODE_ODD_OPERAND;
}

static bool checks(const ptxfe_module *changed, ptxfe_span statement)
{
    for (size_t i = 0; i < changed->diagnostics.list.count; i++) {
        const struct diagnostic *diagnostic = &changed->diagnostics.list.items[i];
        ptxfe_span span = diagnostic->span;
        if (span.start >= statement.start && spoils(diagnostic) &&
            (span.start < statement.end || span.end == statement.end))
            return false;
    }
    return !changed->is_not_ptx;
}

/* The changed text goes as far as the module has: through the check, with its options, or only
 * through the parse. NULL if it has grown too large. */
static ptxfe_module *read_changed(const struct trial *trial)
{
    const ptxfe_module *module = trial->fixes->module;
    const struct check_memory *check = module->checks;
    ptxfe_check_options options = {0};
    if (check && check->forced_target)
        options.target = isa_string(check->forced_target->name);
    if (check && check->forced_version)
        options.ptx_version = arena_format(trial->fixes->arena, "%u.%u", check->forced_version / 10,
                                           check->forced_version % 10);
    ptxfe_module *changed = NULL;
    ptxfe_status status =
        ptxfe_parse(trial->text.items, trial->text.count,
                    &(ptxfe_parse_options){.allow_unknown = module->allows_unknown}, &changed);
    if (changed && check)
        status = ptxfe_check(changed, &options);
    if (status != PTXFE_OUT_OF_MEMORY)
        return changed;
    ptxfe_module_free(changed);
    arena_out_of_memory(trial->fixes->arena);
}

void try_candidates(struct fixes *fixes)
{
    struct trial trial = {.fixes = fixes,
                          .is_applied =
                              arena_calloc(fixes->arena, fixes->problems.count, sizeof(bool))};
    list_omitted(&trial, &fixes->module->root);
    while (list_splices(&trial)) {
        write_text(&trial);
        ptxfe_module *changed = read_changed(&trial);
        for (size_t i = 0; i < fixes->problems.count; i++) {
            struct problem *problem = &fixes->problems.items[i];
            if (!is_open(problem))
                continue;
            struct candidate candidate = problem->candidates.items[problem->tried++];
            if (changed && trial.is_applied[i] &&
                checks(changed, moved(&trial, problem->statement)))
                problem->candidates.items[problem->passed++] = candidate;
        }
        ptxfe_module_free(changed);
    }
    VECTOR_RELEASE(&trial.text);
    VECTOR_RELEASE(&trial.splices);
    VECTOR_RELEASE(&trial.omitted);
}
