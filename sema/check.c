/* The entry points of the checker, and how its parts report. */
#include "sema/declarations.h"

bool sema_error(struct checker *checker, const ptxfe_node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report_list(checker->diagnostics, PTXFE_ERROR, ast_span(node), format, arguments);
    va_end(arguments);
    return false;
}

bool sema_refuse_name(struct checker *checker, const ptxfe_node *name, const char *rule)
{
    sema_error(checker, name, "%s, but '%.80s' is %s", rule, ast_text(name),
               sema_describe_symbol(checker, ast_symbol(name)));
    sema_note_declaration(checker, ast_symbol(name));
    return false;
}

void sema_note_for(struct checker *checker, uint32_t anchor, ptxfe_span span, const char *format,
                   ...)
{
    struct diagnostics *all = checker->diagnostics;
    va_list arguments;
    va_start(arguments, format);
    report_list(all, PTXFE_NOTE, span, format, arguments);
    va_end(arguments);
    all->list.items[all->list.count - 1].anchor = anchor;
}

bool sema_require_word(struct checker *checker, const ptxfe_node *node, enum word word,
                       unsigned version, unsigned sm)
{
    return sema_require(checker, ast_span(node), word_spelling(word), version, sm);
}

bool sema_require_before(struct checker *checker, const ptxfe_node *node, const char *what,
                         unsigned version, const char *advice)
{
    if (checker->version < version || checker->header_is_broken)
        return true;
    return sema_error(checker, node, "%s is not allowed from .version %u.%u on; %s", what,
                      version / 10, version % 10, advice);
}

void sema_visit(ptxfe_node *node, void (*visit)(ptxfe_node *node, void *context), void *context)
{
    visit(node, context);
    if (ast_is_one_of(node, AST_LIST_KINDS))
        AST_FOR_STATEMENTS (statement, node)
            sema_visit(statement, visit, context);
    else if (ast_has_branch(node))
        AST_FOR_CHILDREN (child, node)
            sema_visit(child, visit, context);
}

static void unbind(ptxfe_node *node, void *context)
{
    (void)context;
    if (node->flags & NODE_BOUND)
        ast_unbind(node);
    if (node->kind == PTXFE_NODE_NAME)
        node->atom->binding = NULL;
}

/* Sorting has mixed the diagnostics of the parse with the rest, but they were numbered first. */
static void forget_check(ptxfe_module *module)
{
    struct diagnostics *all = &module->diagnostics;
    size_t kept = 0;
    all->error_count = 0;
    for (size_t i = 0; i < all->list.count; i++) {
        if (all->list.items[i].serial >= module->parse_diagnostic_count)
            continue;
        all->error_count += all->list.items[i].severity == PTXFE_ERROR;
        all->list.items[kept++] = all->list.items[i];
    }
    all->list.count = kept;
    sema_visit(&module->root, unbind, NULL);
    module->checked_revision = 0;
}

static void check_everything(void *context)
{
    struct checker *checker = context;
    ptxfe_module *module = checker->module;
    if (module->is_foreign)
        return;
    checker->has_parse_errors = checker->diagnostics->error_count > 0;
    sema_check_bytes(checker);
    sema_collect_files(checker);
    sema_check_module(checker);
    sema_finish_functions(checker);
    sema_check_resources(checker);
    sema_check_sections(checker);
    sema_check_debug_info(checker);
    if (module->label_diagnostics)
        module->label_diagnostics(module, module->parse_diagnostic_count);
    if (checker->diagnostics->error_count) {
        diagnostics_sort(checker->diagnostics, 0);
        sema_note_origins(checker);
    }
    diagnostics_sort(checker->diagnostics, 0);
}

/* Targets are listed by number, and those of one number from the most portable to the least. */
static ptxfe_requirements requirements_of(const struct checker *checker)
{
    const struct isa_target *lowest = NULL;
    for (size_t i = isa_target_count; i-- > 0;)
        if (checker->fitting_targets & isa_target_bit(&isa_targets[i]))
            lowest = &isa_targets[i];
    unsigned version = checker->needed_version;
    if (lowest && lowest->version > version)
        version = lowest->version;
    return (ptxfe_requirements){lowest ? isa_string(lowest->name) : NULL, version / 10,
                                version % 10};
}

ptxfe_status ptxfe_check_requirements(ptxfe_module *module, const ptxfe_check_options *options,
                                      ptxfe_requirements *requirements)
{
    if (!module || !requirements)
        return PTXFE_BAD_ARGUMENT;
    struct scopes scopes = {0};
    struct header header = {0};
    struct debug_data debug = {0};
    struct checker checker = {.module = module,
                              .diagnostics = &module->diagnostics,
                              .needed_version = 10,
                              .fitting_targets = UINT64_MAX,
                              .scopes = &scopes,
                              .header = &header,
                              .debug = &debug};
    debug.places.arena = &checker.scratch;
    if (!sema_start_header(&checker, options))
        return PTXFE_BAD_ARGUMENT;
    if (module->checked_revision)
        forget_check(module);

    bool finished = arena_try(&module->arena, &checker.scratch, check_everything, &checker);
    sema_close_all_scopes(&checker);
    arena_free(&checker.scratch);
    if (!finished) {
        forget_check(module);
        return PTXFE_OUT_OF_MEMORY;
    }
    module->checked_revision = module->revision;
    *requirements = requirements_of(&checker);
    return module->diagnostics.error_count ? PTXFE_INVALID : PTXFE_OK;
}

ptxfe_status ptxfe_check(ptxfe_module *module, const ptxfe_check_options *options)
{
    ptxfe_requirements unwanted;
    return ptxfe_check_requirements(module, options, &unwanted);
}
