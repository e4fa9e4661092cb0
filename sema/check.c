/* The entry points of the checker. They judge the units that have changed since the last check. */
#include "sema/check.h"

#include "bind/bind.h"
#include "sema/directives/bytes.h"
#include "sema/directives/header.h"
#include "sema/publish.h"
#include "sema/requirements.h"
#include "sema/shared_memory.h"
#include "sema/units.h"

#include <string.h>

static bool has_parse_errors(const ptxfe_module *module)
{
    const struct diagnostics *syntax = &module->syntax_diagnostics;
    for (size_t i = 0; i < syntax->list.count; i++)
        if (syntax->list.items[i].severity == PTXFE_ERROR &&
            sema_still_applies(&syntax->list.items[i]))
            return true;
    return false;
}

static struct check_memory *memory_of(ptxfe_module *module)
{
    if (!module->checks) {
        module->checks = ARENA_NEW(&module->arena, struct check_memory);
        module->checks->has_lone_return = sema_has_lone_return(&module->source);
    }
    return module->checks;
}

static void judge_edited_bodies(struct checker *checker)
{
    struct check_memory *memory = checker->memory;
    for (struct unit *unit = checker->module->unchecked; unit; unit = unit->next_unchecked)
        if (unit->function && unit_is_attached(unit))
            sema_judge_body_again(checker, unit);
    for (size_t i = 0; i < memory->noted.count; i++)
        sema_judge_body_again(checker, memory->noted.items[i]);
    if (checker->has_new_uses)
        sema_check_shared_memory(checker);
}

/* A body that borrows locations rests on the .loc directives of all the functions before it. */
static void outdate_borrowers(const ptxfe_module *module, struct check_memory *memory)
{
    for (size_t i = 0; i < memory->noted.count; i++) {
        struct verdict *verdict = memory->noted.items[i]->verdict;
        if (verdict->borrows_locations && memory->judged_line_revision != module->line_revision)
            verdict->revision = 0;
    }
    memory->judged_line_revision = module->line_revision;
}

static void forget_edits(ptxfe_module *module)
{
    for (struct unit *unit = module->unchecked; unit; unit = unit->next_unchecked) {
        unit->is_unchecked = false;
        bind_drop_indexes(unit);
    }
    module->unchecked = NULL;
}

static void check_changes(void *context)
{
    struct checker *checker = context;
    ptxfe_module *module = checker->module;
    struct check_memory *memory = checker->memory = memory_of(module);
    bool is_afresh = !memory->is_valid ||
                     memory->forced_version != checker->header->forced_version ||
                     memory->forced_target != checker->header->forced_target;
    memory->is_valid = false;
    memory->forced_version = checker->header->forced_version;
    memory->forced_target = checker->header->forced_target;
    checker->dialect.has_parse_errors = has_parse_errors(module);

    /* A first check binds each body just before it judges it, while it is in the cache. */
    if (is_afresh)
        bind_module_scope(module);
    else
        bind_everything(module);
    outdate_borrowers(module, memory);
    if (is_afresh || !sema_is_judged(&module->top, checker->dialect))
        sema_judge_module(checker, is_afresh);
    else
        judge_edited_bodies(checker);
    sema_publish(checker);
    forget_edits(module);
    memory->is_valid = true;
}

ptxfe_status sema_check_and_visit(ptxfe_module *module, const ptxfe_check_options *options,
                                  node_visitor *visit, void *context)
{
    struct header header = {0};
    struct checker checker = {
        .module = module, .header = &header, .visit = visit, .visit_context = context};
    if (!module || (module->loader && module->loader->is_held) ||
        !sema_start_header(&checker, options))
        return PTXFE_BAD_ARGUMENT;
    if (module->is_not_ptx)
        return PTXFE_INVALID;
    bool finished = arena_try(&module->arena, &checker.scratch, check_changes, &checker);
    arena_free(&checker.scratch);
    if (!finished) {
        sema_publish_parse_only(module);
        return PTXFE_OUT_OF_MEMORY;
    }
    return module->diagnostics.error_count ? PTXFE_INVALID : PTXFE_OK;
}

ptxfe_status ptxfe_check(ptxfe_module *module, const ptxfe_check_options *options)
{
    return sema_check_and_visit(module, options, NULL, NULL);
}

ptxfe_status ptxfe_check_requirements(ptxfe_module *module, const ptxfe_check_options *options,
                                      ptxfe_requirements *requirements)
{
    ptxfe_status status = requirements ? ptxfe_check(module, options) : PTXFE_BAD_ARGUMENT;
    if (status == PTXFE_OK || status == PTXFE_INVALID)
        *requirements = sema_module_requirements(module);
    return status;
}
