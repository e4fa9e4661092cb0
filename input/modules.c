/* Hands the modules of an input to the grammar. */
#include "ast/build.h"
#include "grammar/parse.h"
#include "input/foreign.h"
#include "input/input.h"
#include "input/listing.h"

#include <ptxfe/module.h>

#include <errno.h>

struct parsing {
    ptxfe_input *input;
    ptxfe_module *module;
    bool wants_all; /* the caller will not ask for another module */
};

/* Leaves the module empty, with one message. */
static void refuse_whole(ptxfe_module *module, const char *reason)
{
    diagnostics_truncate(&module->diagnostics, 0);
    report_error(&module->diagnostics, NO_SPAN, "%s", reason);
    ast_list_init(&module->statements);
    module->root.start = PTXFE_NO_OFFSET;
    module->is_foreign = true;
}

static void take_text(ptxfe_input *input, ptxfe_module *module)
{
    module->source = source_of(module->source.name, input->source.text, input->source.length);
    arena_adopt(&module->arena, &input->arena);
    input->has_next = false;
}

static void take_listed_text(ptxfe_input *input, ptxfe_module *module)
{
    ptxfe_span span = input->next_listed;
    module->source = source_copy(&module->arena, module->source.name,
                                 input->source.text + span.start, span.end - span.start);
    source_cursor_move(&input->cursor, span.start);
    module->source.first_line = input->cursor.line;
    input->next_listed = next_listed_module(&input->source, &input->listing);
    input->has_next = input->next_listed.start != PTXFE_NO_OFFSET;
}

static bool starts_with_error(const ptxfe_node *container)
{
    const ptxfe_node *first = ast_first(container);
    while (first && first->kind == PTXFE_NODE_COMMENT)
        first = ast_next(first);
    if (first && first->kind == PTXFE_NODE_BLOCK)
        return starts_with_error(first);
    return first && first->kind == PTXFE_NODE_ERROR;
}

static void parse_module(void *context)
{
    const struct parsing *parsing = context;
    ptxfe_input *input = parsing->input;
    ptxfe_module *module = parsing->module;
    if (input->kind == PTXFE_INPUT_LISTING)
        take_listed_text(input, module);
    else
        take_text(input, module);

    const char *refusal = input->refusal;
    if (input->has_next && parsing->wants_all)
        refusal = "this cuobjdump listing has several modules; read them with ptxfe_input_next";
    if (!refusal) {
        module->root.start = 0;
        module->statements.end = module->source.length;
        grammar_parse(module, &module->source, &module->statements);
        refusal =
            starts_with_error(&module->root) ? describe_foreign_language(&module->source) : NULL;
    }
    if (refusal)
        refuse_whole(module, refusal);
    module->parse_diagnostic_count = module->diagnostics.list.count;
}

static ptxfe_status parse_next(ptxfe_input *input, const ptxfe_parse_options *options,
                               bool wants_all, ptxfe_module **module)
{
    *module = NULL;
    if (!input->has_next)
        return PTXFE_BAD_ARGUMENT;
    struct parsing parsing = {
        input, module_new(options && options->name ? options->name : "<input>"), wants_all};
    if (!parsing.module)
        return PTXFE_OUT_OF_MEMORY;
    parsing.module->allows_unknown = options && options->allow_unknown;
    if (!arena_try(&parsing.module->arena, NULL, parse_module, &parsing)) {
        ptxfe_module_free(parsing.module);
        return PTXFE_OUT_OF_MEMORY;
    }
    *module = parsing.module;
    return parsing.module->diagnostics.error_count ? PTXFE_INVALID : PTXFE_OK;
}

ptxfe_status ptxfe_input_next(ptxfe_input *input, const ptxfe_parse_options *options,
                              ptxfe_module **module)
{
    return parse_next(input, options, false, module);
}

ptxfe_status ptxfe_parse(const char *text, size_t length, const ptxfe_parse_options *options,
                         ptxfe_module **module)
{
    ptxfe_input *input = NULL;
    *module = NULL;
    ptxfe_status status = ptxfe_input_new(text, length, &input);
    if (status == PTXFE_OK)
        status = parse_next(input, options, true, module);
    ptxfe_input_free(input);
    return status;
}

ptxfe_status ptxfe_parse_file(const char *path, const ptxfe_parse_options *options,
                              ptxfe_module **module)
{
    *module = NULL;
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return errno == ENOMEM ? PTXFE_OUT_OF_MEMORY : PTXFE_IO_ERROR;
    ptxfe_input *input = NULL;
    ptxfe_status status = ptxfe_input_read(stream, &input);
    int cause = errno;
    fclose(stream);
    errno = cause;

    ptxfe_parse_options named = options ? *options : (ptxfe_parse_options){0};
    if (!named.name)
        named.name = path;
    if (status == PTXFE_OK)
        status = parse_next(input, &named, true, module);
    ptxfe_input_free(input);
    return status;
}
