/* The public passes that work a function at a time. */
#include "stream/outline.h"
#include "views/summary/summary.h"

#include <ptxfe/json.h>
#include <ptxfe/stream.h>
#include <ptxfe/views.h>

#include <string.h>

/* ---- Parsing ---- */

struct function_pass {
    ptxfe_function_callback *callback;
    void *context;
    uint32_t seen_until; /* the end of the latest function that the callback has had */
};

static bool show_function(struct function_pass *pass, ptxfe_module *module, ptxfe_node *function)
{
    if (!pass->callback || function->start < pass->seen_until)
        return true;
    pass->seen_until = ast_span(function).end;
    if (module->loader)
        module->loader->is_held = true;
    bool goes_on = pass->callback(module, function, pass->context);
    if (module->loader)
        module->loader->is_held = false;
    return goes_on;
}

static ptxfe_status visit_functions(ptxfe_module *module, void *pass)
{
    if (module->diagnostics.error_count)
        return PTXFE_INVALID;
    AST_FOR_STATEMENTS (statement, &module->root) {
        const ptxfe_node *body = ast_body(statement);
        if (!body)
            continue;
        ast_open_list(body);
        if (stream_is_abandoned(module) ||
            (ast_is_definition(statement) && !show_function(pass, module, statement)))
            break;
        while (ast_next_piece(body))
            continue;
    }
    return PTXFE_OK;
}

ptxfe_status ptxfe_stream_parse(ptxfe_input *input, const ptxfe_parse_options *options,
                                ptxfe_function_callback *callback, void *context,
                                ptxfe_module **module)
{
    struct function_pass pass = {callback, context, 0};
    return stream_run(input, options,
                      (struct stream_pass){visit_functions, &pass, callback != NULL, false},
                      module);
}

/* ---- Checking ---- */

static ptxfe_status check(ptxfe_module *module, void *options)
{
    return ptxfe_check(module, options);
}

ptxfe_status ptxfe_stream_check(ptxfe_input *input, const ptxfe_parse_options *options,
                                const ptxfe_check_options *check_options, ptxfe_module **module)
{
    return stream_run(input, options,
                      (struct stream_pass){check, (void *)check_options, true, false}, module);
}

/* ---- Writing ---- */

struct write_pass {
    ptxfe_stream_format format;
    unsigned flags;
    ptxfe_writer *writer;
    void *context;
    const ptxfe_module *module;
    uint64_t produced, written; /* bytes: by this run of the visitor, and by either */
};

/* All that an outline gives before it is abandoned is right, so the whole tree adds the rest. */
static bool write_new_bytes(void *context, const char *bytes, size_t length)
{
    struct write_pass *pass = context;
    if (stream_is_abandoned(pass->module))
        return false;
    pass->produced += length;
    if (pass->produced <= pass->written)
        return true;
    size_t new_length = (size_t)(pass->produced - pass->written);
    pass->written = pass->produced;
    return pass->writer(pass->context, bytes + length - new_length, new_length);
}

static ptxfe_status print(ptxfe_module *module, struct write_pass *pass)
{
    /* That printer passes over what is untouched, and would not see an error in a body. */
    if (module->loader && pass->flags & PTXFE_KEEP_LAYOUT) {
        module->loader->is_abandoned = true;
        return PTXFE_OK;
    }
    return ptxfe_print(&module->root, pass->flags, write_new_bytes, pass);
}

static ptxfe_status summarize(ptxfe_module *module, struct write_pass *pass)
{
    bool json = pass->format == PTXFE_STREAM_SUMMARY_JSON;
    if (module->loader)
        return summarize_outline(module, json, write_new_bytes, pass);
    ptxfe_requirements needs;
    ptxfe_status status = ptxfe_check_requirements(module, NULL, &needs);
    if (status != PTXFE_OK && status != PTXFE_INVALID)
        return status;
    return ptxfe_write_summary(module, &needs, json, write_new_bytes, pass);
}

static ptxfe_status write_module(ptxfe_module *module, void *context)
{
    struct write_pass *pass = context;
    const ptxfe_node *root = &module->root;
    pass->module = module;
    pass->produced = 0;
    if (module->diagnostics.error_count)
        return PTXFE_INVALID;
    switch (pass->format) {
    case PTXFE_STREAM_PTX:
        return print(module, pass);
    case PTXFE_STREAM_JSON:
        return ptxfe_write_json(root, pass->flags, write_new_bytes, pass);
    case PTXFE_STREAM_TREE:
        return ptxfe_dump(module, root, PTXFE_DUMP_TREE, pass->flags, write_new_bytes, pass);
    case PTXFE_STREAM_COMPACT:
        return ptxfe_dump(module, root, PTXFE_DUMP_COMPACT, pass->flags, write_new_bytes, pass);
    case PTXFE_STREAM_CFG:
        return ptxfe_write_cfg(module, write_new_bytes, pass);
    default:
        return summarize(module, pass);
    }
}

ptxfe_status ptxfe_stream_write(ptxfe_input *input, const ptxfe_parse_options *options,
                                ptxfe_stream_format format, unsigned flags, ptxfe_writer *writer,
                                void *context, ptxfe_module **module)
{
    static const char notice[] = "\n<the output is cut short here: the input has errors>\n";
    *module = NULL;
    if (format > PTXFE_STREAM_SUMMARY_JSON)
        return PTXFE_BAD_ARGUMENT;
    struct write_pass pass = {format, flags, writer, context, NULL, 0, 0};
    bool binds_names = format == PTXFE_STREAM_CFG || format == PTXFE_STREAM_SUMMARY ||
                       format == PTXFE_STREAM_SUMMARY_JSON;
    ptxfe_status status =
        stream_run(input, options,
                   (struct stream_pass){write_module, &pass, binds_names, !binds_names}, module);
    if (status == PTXFE_INVALID && pass.written && !writer(context, notice, strlen(notice)))
        return PTXFE_IO_ERROR;
    return status;
}
