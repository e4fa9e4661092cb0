#include "sema/units.h"

#include "bind/bind.h"
#include "bind/scopes.h"
#include "sema/directives/bytes.h"
#include "sema/directives/functions.h"
#include "sema/directives/locations.h"
#include "sema/directives/sections.h"
#include "sema/resources.h"
#include "sema/shared_memory.h"
#include "sema/statements.h"

static bool is_same_dialect(struct dialect a, struct dialect b)
{
    return a.target == b.target && a.version == b.version && a.address_size == b.address_size &&
           a.independent_textures == b.independent_textures &&
           a.has_debug_target == b.has_debug_target && a.header_is_broken == b.header_is_broken &&
           a.has_parse_errors == b.has_parse_errors;
}

bool sema_is_judged(const struct unit *unit, struct dialect dialect)
{
    const struct verdict *verdict = unit->verdict;
    return verdict && verdict->revision == unit->revision && verdict->pass == unit->scopes->pass &&
           is_same_dialect(verdict->dialect, dialect);
}

/* Makes a unit's verdict the current one, and empties it. */
static void start_unit(struct checker *checker, struct unit *unit)
{
    if (!unit->verdict)
        unit->verdict = ARENA_NEW(&checker->module->arena, struct verdict);
    struct verdict *verdict = unit->verdict;
    VECTOR_RELEASE(&verdict->diagnostics.list);
    VECTOR_RELEASE(&verdict->uses);
    *verdict = (struct verdict){.diagnostics.messages = &checker->module->messages,
                                .needed_version = ISA_VERSION(1, 0),
                                .fitting_targets = UINT64_MAX,
                                .pass = unit->scopes->pass,
                                .dialect = checker->dialect,
                                .position = checker->position};
    checker->verdict = verdict;
    checker->diagnostics = &verdict->diagnostics;
}

static void judge_body(struct checker *checker, struct unit *unit)
{
    struct verdict *outer = checker->verdict;
    sema_end_body(checker);
    start_unit(checker, unit);
    checker->function = unit->function;
    sema_check_definition(checker, unit->function);
    checker->function = NULL;
    sema_end_body(checker);
    unit->verdict->revision = unit->revision;
    checker->verdict = outer;
    checker->diagnostics = outer ? &outer->diagnostics : NULL;
}

/* With module scope as it was, the body's place and dialect are too. */
void sema_judge_body_again(struct checker *checker, struct unit *unit)
{
    if (sema_is_judged(unit, unit->verdict->dialect))
        return;
    bool was_noted = verdict_is_noted(unit->verdict);
    checker->dialect = unit->verdict->dialect;
    checker->position = unit->verdict->position;
    uint64_t uses = sema_digest_of_uses(unit->verdict);
    judge_body(checker, unit);
    checker->has_new_uses |= uses != sema_digest_of_uses(unit->verdict);
    if (verdict_is_noted(unit->verdict) && !was_noted)
        VECTOR_PUSH(&checker->module->arena, &checker->memory->noted, unit);
}

/* ---- A pass over module scope ---- */

struct module_pass {
    struct checker *checker;
    bool judges_all, has_new_debug_data;
};

/* The binder has seen to the symbols that a body uses. Its diagnostics may also speak of others. */
static bool rests_on_changes(const struct module_pass *pass, const struct unit *unit)
{
    const struct verdict *verdict = unit->verdict;
    return pass->judges_all || pass->checker->memory->faults.count || unit->reaches_module_scope ||
           !sema_is_judged(unit, pass->checker->dialect) || verdict_is_noted(verdict) ||
           verdict->has_constant_memory || (verdict->has_locations && pass->has_new_debug_data);
}

static void reach_body(void *context, ptxfe_node *function)
{
    const struct module_pass *pass = context;
    struct checker *checker = pass->checker;
    struct unit *unit = ast_function_unit_of(function);
    checker->position++;
    ast_open_list(ast_body(function));
    bind_unit(unit);
    if (rests_on_changes(pass, unit))
        judge_body(checker, unit);
    unit->verdict->position = checker->position;
    if (verdict_is_noted(unit->verdict))
        VECTOR_PUSH(&checker->module->arena, &checker->memory->noted, unit);
    if (checker->visit)
        checker->visit(checker->visit_context, function);
    ast_next_piece(ast_body(function)); /* a function has no second one */
}

static void judge_sections(const struct module_pass *pass)
{
    struct checker *checker = pass->checker;
    struct unit *unit = &checker->module->debug;
    if (!pass->judges_all && sema_is_judged(unit, checker->dialect) &&
        !verdict_is_noted(unit->verdict))
        return;
    start_unit(checker, unit);
    sema_check_debug_data(checker);
    unit->verdict->revision = unit->revision;
}

void sema_judge_module(struct checker *checker, bool judges_all)
{
    ptxfe_module *module = checker->module;
    struct check_memory *memory = checker->memory;
    struct module_pass pass = {checker, judges_all || memory->faults.count, false};
    pointer_map_release(&memory->faults);
    memory->noted.count = 0;
    memory->line_revision = 0;
    start_unit(checker, &module->top);

    uint64_t debug_digest = memory->debug_digest;
    sema_check_bytes(checker);
    sema_survey_debug_data(checker);
    pass.has_new_debug_data = debug_digest != memory->debug_digest;
    sema_check_constant_bank(checker);
    sema_check_module_scope(checker, reach_body, &pass);
    bind_everything(module);
    sema_check_definitions_exist(checker);
    sema_check_debug_option(checker);
    module->top.verdict->revision = module->top.revision;
    judge_sections(&pass);
    sema_check_shared_memory(checker);
}
