#include "cli/rewrite.h"

#include "cli/path.h"

#include <errno.h>
#include <stdlib.h>

bool is_rewritable(const struct job *job)
{
    struct stat facts;
    if (!is_stream(job->name) || (stat(job->name, &facts) == 0 && S_ISDIR(facts.st_mode)))
        return true; /* a directory has its own message, when it is read */
    complain_to(job->errors, "-i cannot rewrite %s, which is a stream; name a file", job->name);
    return false;
}

bool spares_container(const struct job *job)
{
    bool is_replaced =
        job->options->in_place || job->options->verify || job->destination->replaces_input;
    ptxfe_input_kind kind = ptxfe_input_kind_of(job->file->input);
    if (!is_replaced || (kind != PTXFE_INPUT_LISTING && kind != PTXFE_INPUT_BINARY))
        return true;
    complain_to(job->errors, "%s is %s; write its modules to files with --extract=DIR", job->name,
                kind == PTXFE_INPUT_BINARY
                    ? "a binary, which is never rewritten"
                    : "a cuobjdump listing, and a rewrite would drop its banners");
    return false;
}

ptxfe_status read_for_rewrite(FILE *stream, ptxfe_input **input)
{
    enter_critical_section();
    ptxfe_status status = ptxfe_input_read(stream, input);
    leave_critical_section();
    return status;
}

struct printed {
    char *text;
    size_t length;
};

static bool holds_text(const ptxfe_input *input, struct printed printed)
{
    size_t length = 0;
    const char *old = ptxfe_input_text(input, &length);
    return length == printed.length && memcmp(old, printed.text, length) == 0;
}

static ptxfe_status rewrite(const struct job *job, struct printed printed)
{
    struct replacement replacement;
    if (!replacement_open(&replacement, job->name))
        return PTXFE_IO_ERROR;
    fwrite(printed.text, 1, printed.length, replacement.stream);
    return replacement_commit(&replacement) ? PTXFE_OK : PTXFE_IO_ERROR;
}

static ptxfe_status list_as_untidy(const struct job *job)
{
    struct sink out = job->out;
    bool is_written =
        out.write(out.context, job->name, strlen(job->name)) && out.write(out.context, "\n", 1);
    return is_written ? PTXFE_INVALID : PTXFE_IO_ERROR;
}

ptxfe_status tidy(const struct job *job, const ptxfe_node *root)
{
    struct printed printed = {0};
    FILE *stream = open_memstream(&printed.text, &printed.length);
    if (!stream)
        return PTXFE_OUT_OF_MEMORY;
    ptxfe_status status =
        ptxfe_print(root, job->options->write_flags, ptxfe_write_to_stream, stream);
    if (fclose(stream) != 0 || !printed.text || status != PTXFE_OK)
        status = PTXFE_OUT_OF_MEMORY;
    else if (!holds_text(job->input, printed))
        status = job->options->in_place ? rewrite(job, printed) : list_as_untidy(job);
    int cause = errno;
    free(printed.text);
    errno = cause;
    return status;
}
