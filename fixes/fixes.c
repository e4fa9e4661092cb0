#include "fixes/fixes.h"

#include "fixes/propose.h"
#include "fixes/trial.h"
#include "isa/phrase.h"

#include <stdlib.h>
#include <string.h>

/* These keep the time for any number of errors linear. */
enum { MAX_DIAGNOSTICS = 100, MAX_CANDIDATES = 48, MAX_STATEMENT_BYTES = 8192 };

/* After an edit, and in JSON, the source does not say what the module is. */
static bool has_own_text(const ptxfe_module *module)
{
    return module->revision == 1 && !module->is_from_json && !module->is_not_ptx;
}

static void propose_for_instruction(const struct proposer *proposer)
{
    struct instruction_text instruction;
    if (!split_instruction(proposer, &instruction))
        return;
    if (proposer->fault.start < instruction.mnemonic.end)
        propose_mnemonics(proposer, instruction.mnemonic);
    else
        propose_operands(proposer, &instruction);
}

static void propose_all(const struct proposer *proposer)
{
    const struct diagnostic *diagnostic = proposer->problem->diagnostic;
    for (size_t i = 0; i < COUNT_OF(diagnostic->guesses) && diagnostic->guesses[i]; i++)
        propose(proposer, 1, proposer->fault, diagnostic->guesses[i]);
    switch (proposer->code) {
    case CODE_UNDECLARED:
        propose_for_name(proposer);
        break;
    case CODE_UNKNOWN_INSTRUCTION:
        propose_for_syntax(proposer);
        propose_for_instruction(proposer);
        break;
    case CODE_UNKNOWN_MODIFIER:
    case CODE_MISSING_MODIFIER:
    case CODE_MODIFIER_CONFLICT:
    case CODE_MODIFIER_ORDER:
    case CODE_OPERAND_SHAPE:
    case CODE_OPERAND_TYPE:
        propose_for_instruction(proposer);
        break;
    case CODE_SYNTAX:
    case CODE_MISSING_SEMICOLON:
    case CODE_INVALID_NUMBER:
    case CODE_INVALID_TOKEN:
    case CODE_PREPROCESSOR:
    case CODE_UNKNOWN_DIRECTIVE:
        propose_for_syntax(proposer);
        break;
    default:
        break;
    }
}

static bool is_same_fix(ptxfe_fix a, ptxfe_fix b)
{
    return a.span.start == b.span.start && a.span.end == b.span.end && strcmp(a.text, b.text) == 0;
}

/* Sorts by rank, and otherwise keeps the order. A rank is kept whole or not at all, since a part of
 * it could pass for the only answer. */
static void shortlist(struct problem *problem)
{
    struct candidate *all = problem->candidates.items;
    size_t count = 0;
    for (size_t i = 0; i < problem->candidates.count; i++) {
        struct candidate next = all[i];
        size_t at = 0;
        while (at < count && !is_same_fix(all[at].fix, next.fix))
            at++;
        if (at < count && all[at].rank <= next.rank)
            continue;
        count += at == count;
        for (; at && all[at - 1].rank > next.rank; at--)
            all[at] = all[at - 1];
        all[at] = next;
    }
    if (count > MAX_CANDIDATES)
        for (count = MAX_CANDIDATES; count && all[count - 1].rank == all[MAX_CANDIDATES].rank;)
            count--;
    problem->candidates.count = count;
}

static void add_problem(struct fixes *fixes, size_t index)
{
    const struct diagnostic *diagnostic = &fixes->module->diagnostics.list.items[index];
    if (!diagnostic->node || diagnostic->node->kind == PTXFE_NODE_MODULE)
        return;
    const ptxfe_node *statement = ast_statement_of(diagnostic->node);
    struct problem problem = {
        .index = index, .diagnostic = diagnostic, .statement = ast_span(statement)};
    if (statement->kind == PTXFE_NODE_FUNCTION && ast_body(statement))
        problem.statement.end = ast_body(statement)->start;
    if (problem.statement.end - problem.statement.start > MAX_STATEMENT_BYTES ||
        diagnostic->span.start < problem.statement.start ||
        diagnostic->span.end > problem.statement.end)
        return;
    propose_all(&(struct proposer){fixes->arena, fixes->module->source.text, &problem,
                                   diagnostic->code, diagnostic->span});
    shortlist(&problem);
    for (size_t i = 0; i < problem.candidates.count; i++) { /* fixes may outlive the module */
        ptxfe_fix *fix = &problem.candidates.items[i].fix;
        fix->text = arena_copy_text(fixes->arena, fix->text, strlen(fix->text));
    }
    if (problem.candidates.count)
        VECTOR_PUSH(fixes->arena, &fixes->problems, problem);
}

struct fixes fixes_find(struct arena *arena, const ptxfe_module *module, size_t max_errors)
{
    struct fixes fixes = {.arena = arena, .module = module};
    const struct diagnostics *all = &module->diagnostics;
    size_t count = has_own_text(module) ? all->list.count : 0;
    for (size_t i = 0, seen = 0, errors = 0; i < count && seen < MAX_DIAGNOSTICS; i++) {
        ptxfe_severity severity = all->list.items[i].severity;
        errors += severity == PTXFE_ERROR;
        if (max_errors && errors > max_errors)
            break;
        if (severity == PTXFE_NOTE)
            continue;
        seen++;
        add_problem(&fixes, i);
    }
    if (fixes.problems.count)
        try_candidates(&fixes);
    return fixes;
}

/* NULL unless it has fixes. */
static const struct problem *solved_problem(const struct fixes *fixes, size_t diagnostic)
{
    size_t count = fixes->problems.count;
    if (!count || diagnostic > fixes->problems.items[count - 1].index)
        return NULL;
    const struct problem *problem = fixes->problems.items;
    while (problem->index < diagnostic)
        problem++;
    return problem->index == diagnostic && problem->passed && problem->passed <= MAX_FIXES ? problem
                                                                                           : NULL;
}

const ptxfe_fix *fixes_at(const struct fixes *fixes, size_t diagnostic, size_t number)
{
    const struct problem *problem = solved_problem(fixes, diagnostic);
    return problem && number < problem->passed ? &problem->candidates.items[number].fix : NULL;
}

const char *fixes_message(const struct fixes *fixes, size_t diagnostic)
{
    const char *message = fixes->module->diagnostics.list.items[diagnostic].message;
    const struct problem *problem = solved_problem(fixes, diagnostic);
    if (!problem) {
        const char *guess = has_own_text(fixes->module) ? strstr(message, GUESS_OPENER) : NULL;
        return guess ? arena_copy_text(fixes->arena, message, (size_t)(guess - message)) : message;
    }
    const struct candidate *found = problem->candidates.items;
    if (found->cause)
        message = found->cause;
    if (found->is_in_message)
        return message;
    struct isa_choices texts = {0};
    for (size_t i = 0; i < problem->passed; i++)
        isa_add_choice(&texts, arena_format(fixes->arena, "'%.200s'", found[i].fix.text));
    const char *advice = strstr(message, "; ");
    return arena_format(fixes->arena, "%.*s" GUESS_OPENER "%s?",
                        (int)(advice ? (size_t)(advice - message) : strlen(message)), message,
                        isa_join_choices(fixes->arena, &texts, ""));
}

/* ---- The public calls ---- */

struct ptxfe_fixes {
    struct arena arena;
    struct fixes found;
};

static void find_all(void *context)
{
    ptxfe_fixes *fixes = context;
    fixes->found = fixes_find(&fixes->arena, fixes->found.module, 0);
}

ptxfe_status ptxfe_find_fixes(const ptxfe_module *module, ptxfe_fixes **fixes)
{
    if (!module || !fixes)
        return PTXFE_BAD_ARGUMENT;
    *fixes = calloc(1, sizeof **fixes);
    if (!*fixes)
        return PTXFE_OUT_OF_MEMORY;
    (*fixes)->found.module = module;
    if (arena_try(&(*fixes)->arena, NULL, find_all, *fixes))
        return PTXFE_OK;
    ptxfe_fixes_free(*fixes);
    *fixes = NULL;
    return PTXFE_OUT_OF_MEMORY;
}

const ptxfe_fix *ptxfe_fix_at(const ptxfe_fixes *fixes, size_t diagnostic, size_t number)
{
    return fixes ? fixes_at(&fixes->found, diagnostic, number) : NULL;
}

void ptxfe_fixes_free(ptxfe_fixes *fixes)
{
    if (fixes)
        arena_free(&fixes->arena);
    free(fixes);
}
