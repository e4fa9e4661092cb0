/* Hands the modules of an input to the grammar. */
#include "ast/build.h"
#include "grammar/parse.h"
#include "input/foreign.h"
#include "input/input.h"

#include <ptxfe/module.h>

struct parsing {
    ptxfe_input *input;
    ptxfe_module *module;
};

/* Leaves the module empty, with one message. */
static void refuse_whole(ptxfe_module *module, const char *reason)
{
    diagnostics_truncate(&module->diagnostics, 0);
    report_error(&module->diagnostics, CODE_NOT_PTX, NO_SPAN, "%s", reason);
    ast_list_init(&module->statements, &module->top, &module->root);
    module->root.start = PTXFE_NO_OFFSET;
    module->is_not_ptx = true;
}

void input_lend_text(const ptxfe_input *input, ptxfe_module *module)
{
    const char *file = module->source.name;
    const char *name =
        input->name_suffix ? arena_format(&module->arena, "%s%s", file, input->name_suffix) : file;
    module->source = source_of(name, input->source.text, input->source.length);
    module->source.first_line = input->source.first_line;
    module->source.enclosing_file = input->has_lines_of_file ? file : NULL;
}

ptxfe_module *input_new_module(const ptxfe_parse_options *options)
{
    ptxfe_module *module = module_new(options && options->name ? options->name : "<input>");
    if (module)
        module->allows_unknown = options && options->allow_unknown;
    return module;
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
    input_lend_text(input, module);
    arena_adopt(&module->arena, &input->text_arena);
    input->next++;
    const char *refusal = input->refusal;
    if (!refusal) {
        module->root.start = 0;
        module->statements.end = module->source.length;
        grammar_parse(module, &module->source, &module->root, &module->diagnostics);
        refusal =
            starts_with_error(&module->root) ? describe_foreign_language(&module->source) : NULL;
    }
    if (refusal)
        refuse_whole(module, refusal);
    module_finish_parse(module);
}

static ptxfe_status parse_lone(ptxfe_input *input, const ptxfe_parse_options *options,
                               ptxfe_module **module)
{
    struct parsing parsing = {input, input_new_module(options)};
    if (!parsing.module)
        return PTXFE_OUT_OF_MEMORY;
    if (!arena_try(&parsing.module->arena, NULL, parse_module, &parsing)) {
        ptxfe_module_free(parsing.module);
        return PTXFE_OUT_OF_MEMORY;
    }
    *module = parsing.module;
    return parsing.module->diagnostics.error_count ? PTXFE_INVALID : PTXFE_OK;
}

ptxfe_status ptxfe_input_parse(const ptxfe_input *input, size_t index,
                               const ptxfe_parse_options *options, ptxfe_module **module)
{
    *module = NULL;
    ptxfe_input *part = NULL;
    ptxfe_status status = ptxfe_input_extract(input, index, &part);
    if (part)
        status = parse_lone(part, options, module);
    ptxfe_input_free(part);
    return status;
}

ptxfe_status ptxfe_input_next(ptxfe_input *input, const ptxfe_parse_options *options,
                              ptxfe_module **module)
{
    *module = NULL;
    if (!ptxfe_input_has_next(input))
        return PTXFE_BAD_ARGUMENT;
    if (!input_is_container(input))
        return parse_lone(input, options, module);
    return ptxfe_input_parse(input, input->next++, options, module);
}

/* Parses the only module of an input, and frees the input. */
static ptxfe_status parse_only(ptxfe_input *input, const ptxfe_parse_options *options,
                               ptxfe_module **module)
{
    if (ptxfe_input_count(input) > 1) {
        input->refusal =
            input->kind == PTXFE_INPUT_LISTING
                ? "this cuobjdump listing has several modules; read them with ptxfe_input_next"
                : "this binary has several modules; read them with ptxfe_input_next";
        input->kind = PTXFE_INPUT_FOREIGN;
    }
    ptxfe_status status = ptxfe_input_next(input, options, module);
    ptxfe_input_free(input);
    return status;
}

ptxfe_status ptxfe_parse(const char *text, size_t length, const ptxfe_parse_options *options,
                         ptxfe_module **module)
{
    ptxfe_input *input = NULL;
    *module = NULL;
    ptxfe_status status = ptxfe_input_new(text, length, &input);
    return status == PTXFE_OK ? parse_only(input, options, module) : status;
}

ptxfe_status ptxfe_parse_file(const char *path, const ptxfe_parse_options *options,
                              ptxfe_module **module)
{
    ptxfe_parse_options named = options ? *options : (ptxfe_parse_options){0};
    if (!named.name)
        named.name = path;
    ptxfe_input *input = NULL;
    *module = NULL;
    ptxfe_status status = ptxfe_input_open(path, &input);
    return status == PTXFE_OK ? parse_only(input, &named, module) : status;
}
