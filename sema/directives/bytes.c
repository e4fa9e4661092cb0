#include "sema/directives/bytes.h"

#include "ast/walk.h"
#include "sema/report.h"

#include <string.h>

bool sema_has_lone_return(const struct source *source)
{
    const char *end = source->text + source->length;
    for (const char *at = source->text; (at = memchr(at, '\r', (size_t)(end - at))); at++)
        if (at[1] != '\n')
            return true;
    return false;
}

struct search {
    const struct source *source;
    const ptxfe_node *found;
};

/* A // comment that an editor may show as ending at a CR, while ptxas reads on to the next LF. */
static void find_runaway_comment(void *context, ptxfe_node *node)
{
    struct search *search = context;
    if (search->found || node->start >= search->source->length || ast_text(node)[1] != '/')
        return;
    const char *after = search->source->text + node->start;
    after += strcspn(after, "\r\n");
    after += strspn(after, "\r \t");
    if (*after && *after != '\n')
        search->found = node;
}

void sema_check_bytes(struct checker *checker)
{
    const struct source *source = &checker->module->source;
    if (source->length == 0)
        return;
    checker->diagnostics->subject = &checker->module->root;
    if (source_bom_length(source))
        report_warning(checker->diagnostics, CODE_BYTE_ORDER_MARK, (ptxfe_span){0, 0},
                       "ptxas refuses a byte-order mark; save the file as UTF-8 without one");
    checker->diagnostics->subject = NULL;
    uint32_t end = source->length;
    while (end && source->text[end - 1] == '\0')
        end--;
    if (end < source->length)
        report_warning(checker->diagnostics, CODE_TRAILING_NUL, (ptxfe_span){end, end},
                       "the text ends in a NUL byte, which ptxas refuses in a file; leave it out "
                       "when writing one");
    struct search search = {source, NULL};
    if (checker->memory->has_lone_return)
        ast_visit(&checker->module->root, KIND_BIT(COMMENT), find_runaway_comment, &search);
    if (search.found)
        sema_warning(checker, CODE_LONE_CR, search.found,
                     "a lone CR does not end a comment for ptxas, which reads what follows as "
                     "part of it; end lines with LF or CRLF");
}

bool sema_check_string(struct checker *checker, const ptxfe_node *string)
{
    for (const char *at = ast_text(string); *at; at++)
        if ((unsigned char)*at > 0x7f)
            return sema_error(checker, CODE_NON_ASCII_STRING, string,
                              "ptxas takes only ASCII in a string, but this has the byte 0x%02X",
                              (unsigned char)*at);
    return true;
}
