/* From text to nodes that are in no list yet. */
#include "edit/edit.h"
#include "grammar/parse.h"

#include <ptxfe/node.h>
#include <ptxfe/print.h>

#include <stdlib.h>

ptxfe_status edit_fail(ptxfe_module *module, ptxfe_status status, const char *reason)
{
    module->edit_status = status;
    module->edit_error = reason ? reason : ptxfe_status_text(status);
    return status;
}

ptxfe_status edit_earlier_failure(ptxfe_module *module)
{
    return module->edit_status ? module->edit_status
                               : edit_fail(module, PTXFE_BAD_ARGUMENT, "an argument is NULL");
}

const char *ptxfe_edit_error(const ptxfe_module *module)
{
    return module->edit_error;
}

ptxfe_status edit_try(ptxfe_module *module, void (*work)(void *context), void *context)
{
    return arena_try(&module->arena, NULL, work, context)
               ? PTXFE_OK
               : edit_fail(module, PTXFE_OUT_OF_MEMORY, NULL);
}

static FILE *stream_of(struct draft *draft)
{
    if (!draft->stream && !draft->has_failed)
        draft->stream = open_memstream(&draft->text, &draft->length);
    return draft->stream;
}

void draft_format_list(struct draft *draft, const char *format, va_list arguments)
{
    if (!stream_of(draft) || vfprintf(draft->stream, format, arguments) < 0)
        draft->has_failed = true;
}

void draft_format(struct draft *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    draft_format_list(draft, format, arguments);
    va_end(arguments);
}

void draft_node(struct draft *draft, const ptxfe_node *node)
{
    if (!stream_of(draft) || ptxfe_print(node, 0, ptxfe_write_to_stream, draft->stream) != PTXFE_OK)
        draft->has_failed = true;
}

struct parsing {
    ptxfe_module *module;
    struct source source;
    ptxfe_node *root;
};

static ptxfe_step forget_place(ptxfe_node *node, void *context)
{
    (void)context;
    node->start = PTXFE_NO_OFFSET;
    return PTXFE_CONTINUE;
}

static void parse_draft(void *context)
{
    struct parsing *parsing = context;
    ptxfe_module *module = parsing->module;
    struct diagnostics *diagnostics = &module->diagnostics;
    size_t earlier = diagnostics->list.count;
    ptxfe_node *root = ARENA_NEW(&module->arena, ptxfe_node);
    *root = ast_block(&module->arena, PTXFE_NO_OFFSET);
    root->kind = PTXFE_NODE_MODULE;
    grammar_parse(module, &parsing->source, root->list);

    for (size_t i = earlier; i < diagnostics->list.count; i++) {
        if (diagnostics->list.items[i].severity == PTXFE_ERROR) {
            edit_fail(module, PTXFE_INVALID, diagnostics->list.items[i].message);
            return;
        }
    }
    ptxfe_walk(root, &(ptxfe_visitor){.enter = forget_place}, NULL);
    parsing->root = root;
}

ptxfe_node *draft_parse(ptxfe_module *module, struct draft *draft, bool allows_unknown)
{
    static const char padding[SOURCE_PADDING];
    if (!stream_of(draft) || fwrite(padding, sizeof padding, 1, draft->stream) != 1)
        draft->has_failed = true;
    if (draft->stream && fclose(draft->stream) != 0)
        draft->has_failed = true;

    struct parsing parsing = {.module = module};
    if (draft->has_failed || !draft->text) {
        edit_fail(module, PTXFE_OUT_OF_MEMORY, NULL);
    } else if (draft->length > PTXFE_MAX_INPUT) {
        edit_fail(module, PTXFE_INVALID, "the text is longer than PTXFE_MAX_INPUT");
    } else {
        size_t diagnostic_count = module->diagnostics.list.count;
        bool allowed_unknown = module->allows_unknown;
        parsing.source = source_of("", draft->text, draft->length - sizeof padding);
        module->allows_unknown |= allows_unknown;
        edit_try(module, parse_draft, &parsing);
        module->allows_unknown = allowed_unknown;
        diagnostics_truncate(&module->diagnostics, diagnostic_count);
    }
    free(draft->text);
    return parsing.root;
}

ptxfe_node *draft_parse_one(ptxfe_module *module, struct draft *draft, ptxfe_kind kind,
                            bool allows_unknown)
{
    ptxfe_node *root = draft_parse(module, draft, allows_unknown);
    if (!root)
        return NULL;
    ptxfe_node *statement = ast_first(root);
    if (!statement || statement->kind != kind || ast_next(statement)) {
        edit_fail(module, PTXFE_INVALID, "the text holds more or less than was asked for");
        return NULL;
    }
    ast_unlink(statement);
    return statement;
}
