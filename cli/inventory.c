#include "cli/inventory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The header comes first, after any comments. */
enum { HEADER_TOKENS = 16 };

static bool starts_with(ptxfe_token token, const char *prefix)
{
    return token.length >= strlen(prefix) && memcmp(token.text, prefix, strlen(prefix)) == 0;
}

static void read_header_tokens(ptxfe_lexer *lexer, struct module_header *header)
{
    ptxfe_token previous = {0};
    ptxfe_token token;
    for (int count = 0; count < HEADER_TOKENS && ptxfe_lexer_next(lexer, &token);) {
        if (token.kind == PTXFE_TOKEN_COMMENT || token.kind == PTXFE_TOKEN_LINE_MARKER)
            continue;
        bool is_architecture = starts_with(token, "sm_") || starts_with(token, "compute_");
        if (token.kind == PTXFE_TOKEN_FLOAT && starts_with(previous, "version"))
            snprintf(header->version, sizeof header->version, "%.*s", (int)token.length,
                     token.text);
        else if (token.kind == PTXFE_TOKEN_IDENTIFIER && is_architecture && !*header->target)
            snprintf(header->target, sizeof header->target, "%.*s", (int)token.length, token.text);
        previous = token;
        count++;
    }
}

static const ptxfe_input_entry *entry_of(const struct job *job)
{
    return ptxfe_input_entry_at(job->file->input, job->module_index);
}

bool read_module_header(const struct job *job, struct module_header *header)
{
    const ptxfe_input_entry *entry = entry_of(job);
    *header = (struct module_header){0};
    if (entry->target && entry->ptx_version) {
        snprintf(header->target, sizeof header->target, "%s", entry->target);
        snprintf(header->version, sizeof header->version, "%s", entry->ptx_version);
        return true;
    }
    size_t length = 0;
    const char *text = ptxfe_input_text(job->input, &length);
    ptxfe_lexer *lexer = NULL;
    if (ptxfe_lexer_new(text, length, &lexer) != PTXFE_OK)
        return false;
    read_header_tokens(lexer, header);
    ptxfe_lexer_free(lexer);
    return true;
}

/* A buffer that was saved whole ends in a NUL, which ptxas refuses. */
static const char *text_of(const struct job *job, size_t *length)
{
    const char *text = ptxfe_input_text(job->input, length);
    while (*length && !text[*length - 1])
        --*length;
    return text;
}

ptxfe_status list_module(const struct job *job, const struct module_header *header)
{
    size_t size = 0;
    text_of(job, &size);
    const char *member = entry_of(job)->member;
    char place[8192] = "";
    if (job->options->file_count > 1)
        snprintf(place, sizeof place, member ? "  %s(%s)" : "  %s", job->name, member);
    else if (member)
        snprintf(place, sizeof place, "  %s", member);
    mask_control_bytes(place);
    char line[sizeof place + 128];
    int length = snprintf(line, sizeof line, "%-4zu %-8s %-4s %9zu%s\n", job->module_index + 1,
                          *header->target ? header->target : "-",
                          *header->version ? header->version : "-", size, place);
    return job->out.write(job->out.context, line, (size_t)length) ? PTXFE_OK : PTXFE_IO_ERROR;
}

ptxfe_status extract_module(struct job *job, const struct module_header *header)
{
    char *path = directory_path_for(&job->destination->directory, job->file->index,
                                    job->module_index + 1, header->target);
    if (!path)
        return PTXFE_OUT_OF_MEMORY;
    size_t length = 0;
    const char *text = text_of(job, &length);
    bool is_written = write_new_file(path, text, length);
    if (!is_written && job_is_first_in_trouble(job))
        complain_to(job->errors, "cannot write %s: %s%s", path, strerror(errno),
                    errno == EEXIST ? "; --extract replaces nothing, so name a new directory" : "");
    free(path);
    return is_written ? PTXFE_OK : PTXFE_IO_ERROR;
}
