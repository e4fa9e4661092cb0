#include "stream/outline.h"

#include "ast/build.h"
#include "bind/bind.h"
#include "grammar/parse.h"
#include "input/input.h"
#include "sema/checker.h"

#include <ptxfe/module.h>

#include <errno.h>

struct outline {
    struct body_loader loader;
    const ptxfe_input *input;
    ptxfe_module *module;
    struct parser *parser;
    struct outline_needs needs;
    struct arena body_arena; /* for the statements and symbols of one piece */
    ptxfe_node *body;        /* the one to start on, or NULL to go on with the latest */
    bool has_piece;
};

/* Empties a body. Of all that was worked out about a function, only its verdict stays. */
static void reset_body(ptxfe_node *body, struct arena *arena)
{
    struct unit *unit = body->list->unit;
    ptxfe_module *module = unit->module;
    ptxfe_node *function = unit->function;
    body->list->head.next = body->list->head.previous = &body->list->head;
    body->list->packed = NULL;
    if (!function)
        return;
    if (unit->scopes)
        AST_FOR_CHILDREN (part, function)
            if (part->kind == PTXFE_NODE_PARAMETERS)
                bind_forget_names(part);
    *unit = (struct unit){.module = module,
                          .function = function,
                          .arena = arena,
                          .revision = ++module->revision,
                          .verdict = unit->verdict};
}

static void parse_piece(void *context)
{
    struct outline *outline = context;
    if (outline->body)
        grammar_start_body(outline->parser, outline->body, &outline->body_arena);
    outline->has_piece = grammar_parse_piece(outline->parser);
}

static bool load_piece(struct outline *outline, ptxfe_node *body, bool is_first)
{
    outline->body = is_first ? body : NULL;
    if (arena_try(&outline->module->arena, NULL, parse_piece, outline))
        return outline->has_piece;
    reset_body(body, &outline->module->arena);
    diagnostics_truncate(&outline->module->diagnostics, 0);
    outline->loader.is_abandoned = true;
    return false;
}

static void load_first(struct body_loader *loader, ptxfe_node *body)
{
    struct outline *outline = (struct outline *)loader;
    if (loader->is_abandoned || loader->is_held)
        return;
    reset_body(body, &outline->body_arena);
    load_piece(outline, body, true);
}

static bool load_next(struct body_loader *loader, ptxfe_node *body)
{
    struct outline *outline = (struct outline *)loader;
    loader->is_abandoned |= verdict_is_noted(body->list->unit->verdict); /* it points into it */
    if (loader->is_abandoned || loader->is_held)
        return false;
    reset_body(body, &outline->module->arena);
    arena_rewind(&outline->body_arena);
    return load_piece(outline, body, false);
}

static void parse_outline(void *context)
{
    struct outline *outline = context;
    ptxfe_module *module = outline->module;
    input_lend_text(outline->input, module);
    module->loader = &outline->loader;
    module->root.start = 0;
    module->statements.end = module->source.length;
    grammar_parse_outline(module, outline->needs, &outline->parser);
}

/* False if the outline had to be abandoned. Running out of memory is one such cause. */
static bool run_on_outline(const ptxfe_input *input, const ptxfe_parse_options *options,
                           struct stream_pass pass, ptxfe_status *status)
{
    ptxfe_module *module = input->refusal ? NULL : input_new_module(options);
    if (!module)
        return false;
    struct outline outline = {.loader = {.load_first = load_first, .load_next = load_next},
                              .needs = {pass.binds_names, pass.shows_data},
                              .input = input,
                              .module = module,
                              .body_arena.parent = &module->arena};
    bool is_parsed = arena_try(&module->arena, NULL, parse_outline, &outline);
    if (is_parsed)
        *status = pass.run(module, pass.context);
    bool is_done = is_parsed && !outline.loader.is_abandoned && !module->diagnostics.list.count;
    int cause = errno;
    grammar_close_outline(outline.parser);
    arena_free(&outline.body_arena);
    ptxfe_module_free(module);
    errno = cause;
    return is_done;
}

static ptxfe_status run_on_lone(ptxfe_input *input, const ptxfe_parse_options *options,
                                struct stream_pass pass, ptxfe_module **faulty)
{
    ptxfe_status status = PTXFE_OK;
    if (run_on_outline(input, options, pass, &status)) {
        input->next++;
        return status;
    }
    ptxfe_module *module = NULL;
    status = ptxfe_input_next(input, options, &module);
    if (!module)
        return status;
    status = pass.run(module, pass.context);
    int cause = errno;
    if (module->diagnostics.list.count)
        *faulty = module;
    else
        ptxfe_module_free(module);
    errno = cause;
    return status;
}

ptxfe_status stream_run(ptxfe_input *input, const ptxfe_parse_options *options,
                        struct stream_pass pass, ptxfe_module **faulty)
{
    *faulty = NULL;
    if (!ptxfe_input_has_next(input))
        return PTXFE_BAD_ARGUMENT;
    if (!input_is_container(input))
        return run_on_lone(input, options, pass, faulty);
    ptxfe_input *part = NULL;
    ptxfe_status status = ptxfe_input_extract(input, input->next++, &part);
    if (part)
        status = run_on_lone(part, options, pass, faulty);
    int cause = errno;
    ptxfe_input_free(part);
    errno = cause;
    return status;
}
