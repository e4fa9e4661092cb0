#include "sema/publish.h"

#include "ast/diagnostics.h"
#include "ast/path.h"
#include "sema/origins.h"

bool sema_still_applies(const struct diagnostic *diagnostic)
{
    return !diagnostic->anchor_node || ast_is_attached(diagnostic->anchor_node);
}

/* The module's list has held all of these before, so it needs no memory for them. */
void sema_publish_parse_only(ptxfe_module *module)
{
    const struct diagnostics *syntax = &module->syntax_diagnostics;
    diagnostics_truncate(&module->diagnostics, 0);
    for (size_t i = 0; i < syntax->list.count; i++)
        if (sema_still_applies(&syntax->list.items[i]))
            diagnostics_add(&module->diagnostics, syntax->list.items[i]);
}

static void add_all(struct diagnostics *all, const struct diagnostics *own)
{
    for (size_t i = 0; i < own->list.count; i++)
        diagnostics_add(all, own->list.items[i]);
}

/* A body that has been mended leaves the list. */
static void add_noted_bodies(struct diagnostics *all, struct check_memory *memory)
{
    size_t kept = 0;
    for (size_t i = 0; i < memory->noted.count; i++) {
        struct unit *unit = memory->noted.items[i];
        add_all(all, &unit->verdict->diagnostics);
        if (verdict_is_noted(unit->verdict))
            memory->noted.items[kept++] = unit;
    }
    memory->noted.count = kept;
}

static void drop_repeated_topics(struct checker *checker, struct diagnostics *all)
{
    struct pointer_map seen = {0};
    size_t count = all->list.count;
    bool is_repeated = false;
    diagnostics_truncate(all, 0);
    for (size_t i = 0; i < count; i++) {
        struct diagnostic diagnostic = all->list.items[i];
        if (diagnostic.severity != PTXFE_NOTE)
            is_repeated =
                diagnostic.topic && (*pointer_map_at(&checker->scratch, &seen, diagnostic.topic))++;
        if (!is_repeated)
            diagnostics_add(all, diagnostic);
    }
}

void sema_publish(struct checker *checker)
{
    ptxfe_module *module = checker->module;
    struct diagnostics *all = &module->diagnostics;
    sema_publish_parse_only(module);
    size_t of_parse = all->list.count;
    add_all(all, &module->top.verdict->diagnostics);
    add_noted_bodies(all, checker->memory);
    add_all(all, &checker->memory->of_shared_memory);
    add_all(all, &module->debug.verdict->diagnostics);
    if (module->is_from_json)
        path_label_diagnostics(module, of_parse);
    ast_sort_diagnostics(all);
    ast_drop_unwanted_warnings(module);
    drop_repeated_topics(checker, all);
    if (!all->error_count)
        return;
    sema_note_origins(module, &checker->scratch, all, PTXFE_ERROR);
    ast_sort_diagnostics(all);
}
