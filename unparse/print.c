/* The public ways to print: to a writer, a string or tokens. */
#include "unparse/kept.h"

#include <ptxfe/print.h>

#include <stdio.h>
#include <stdlib.h>

struct print_job {
    const ptxfe_node *node;
    unsigned flags;
    bool ends_line;
};

static bool keeps_layout(const struct print_job *job)
{
    if (!(job->flags & PTXFE_KEEP_LAYOUT))
        return false;
    const ptxfe_module *module = ast_module_of(job->node);
    return (job->node->kind == PTXFE_NODE_MODULE || ast_is_statement(job->node)) &&
           module->source.length && !module->is_from_json;
}

static void print_job(struct output *out, void *context)
{
    const struct print_job *job = context;
    if (keeps_layout(job)) {
        print_with_layout(out, job->node, job->flags, job->ends_line);
        return;
    }
    struct printer printer = {.out = out, .strips_comments = job->flags & PTXFE_STRIP_COMMENTS};
    ptx_print_node(&printer, job->node);
    if (printer.has_started && job->ends_line)
        output_char(out, '\n');
}

ptxfe_status ptxfe_print(const ptxfe_node *node, unsigned flags, ptxfe_writer *writer,
                         void *context)
{
    if (!node)
        return PTXFE_BAD_ARGUMENT;
    return output_run(writer, context, print_job, &(struct print_job){node, flags, true});
}

bool ptxfe_write_to_stream(void *stream, const char *bytes, size_t length)
{
    return fwrite(bytes, 1, length, stream) == length;
}

/* Unlike a memory stream, it can be given its likely size, and then copies each byte once. */
struct string {
    char *text;
    size_t length, capacity, expected;
};

static bool append(void *context, const char *bytes, size_t length)
{
    struct string *string = context;
    if (string->capacity - string->length <= length) {
        size_t capacity = string->capacity + string->length + length + string->expected + 1;
        char *larger = realloc(string->text, capacity);
        if (!larger)
            return false;
        *string = (struct string){larger, string->length, capacity, 0};
    }
    memcpy(string->text + string->length, bytes, length);
    string->length += length;
    string->text[string->length] = '\0';
    return true;
}

static char *print_to_string(struct print_job job)
{
    if (!job.node)
        return NULL;
    const ptxfe_module *module = ast_module_of(job.node);
    struct string string = {0};
    if (job.node == &module->root && keeps_layout(&job))
        string.expected = module->source.length + module->source.length / 16;
    if (append(&string, "", 0) && output_run(append, &string, print_job, &job) == PTXFE_OK)
        return string.text;
    free(string.text);
    return NULL;
}

/* In a text with no LF a CR ends a line, so the rest of a comment would be read back as code. */
static bool needs_final_lf(const struct print_job *job, const char *text)
{
    bool has_cr_lines = keeps_layout(job) && ast_module_of(job->node)->source.line_end == '\r';
    return !has_cr_lines && !strchr(text, '\n') && strchr(text, '\r');
}

char *ptxfe_to_string(const ptxfe_node *node, unsigned flags)
{
    struct print_job job = {node, flags, false};
    char *text = print_to_string(job);
    if (!text || !needs_final_lf(&job, text))
        return text;
    free(text);
    return ptx_file_text(node, flags);
}

char *ptx_file_text(const ptxfe_node *node, unsigned flags)
{
    return print_to_string((struct print_job){node, flags, true});
}

ptxfe_status ptxfe_to_tokens(const ptxfe_node *node, unsigned flags, ptxfe_lexer **lexer)
{
    *lexer = NULL;
    if (!node)
        return PTXFE_BAD_ARGUMENT;
    char *text = ptx_file_text(node, flags);
    ptxfe_status status = text ? ptxfe_lexer_new(text, strlen(text), lexer) : PTXFE_OUT_OF_MEMORY;
    free(text);
    return status;
}
