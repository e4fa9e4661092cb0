#include "sema/requirements.h"

#include "sema/checker.h"

struct needs sema_needs_of(const struct unit *unit)
{
    const struct verdict *verdict = unit->verdict;
    return verdict ? (struct needs){verdict->needed_version, verdict->fitting_targets} : NO_NEEDS;
}

/* Targets are listed by number, and those of one number from the most portable to the least. */
ptxfe_requirements sema_requirements_for(struct needs needs)
{
    size_t first = needs.targets ? (size_t)__builtin_ctzll(needs.targets) : SIZE_MAX;
    const struct isa_target *lowest = first < isa_target_count ? &isa_targets[first] : NULL;
    unsigned version = lowest && lowest->version > needs.version ? lowest->version : needs.version;
    return (ptxfe_requirements){lowest ? isa_string(lowest->name) : NULL, version / 10,
                                version % 10};
}

ptxfe_requirements sema_module_requirements(const ptxfe_module *module)
{
    struct needs all = needs_of_both(sema_needs_of(&module->top), sema_needs_of(&module->debug));
    AST_FOR_STATEMENTS (statement, &module->root)
        if (ast_is_definition(statement))
            all = needs_of_both(all, sema_needs_of(ast_function_unit_of(statement)));
    return sema_requirements_for(all);
}
