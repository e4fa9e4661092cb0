/* Tokens back to text, and the token dump. */
#include "support/output.h"

#include <ptxfe/tokens.h>

struct token_list {
    const ptxfe_token *tokens;
    size_t count;
};

static bool runs_to_end_of_line(const ptxfe_token *token)
{
    return token->kind == PTXFE_TOKEN_LINE_MARKER ||
           (token->kind == PTXFE_TOKEN_COMMENT && token->length > 1 && token->text[1] == '/');
}

static void write_tokens(struct output *out, void *job)
{
    const struct token_list *list = job;
    bool at_line_start = true;
    for (const ptxfe_token *token = list->tokens; token < list->tokens + list->count; token++) {
        if (token->gap != PTXFE_GAP_NONE && !at_line_start)
            output_char(out, token->gap == PTXFE_GAP_NEWLINE ? '\n' : ' ');
        output_bytes(out, token->text, token->length);
        at_line_start = runs_to_end_of_line(token);
        if (at_line_start)
            output_char(out, '\n');
    }
}

ptxfe_status ptxfe_tokens_write(const ptxfe_token *tokens, size_t count, ptxfe_writer *writer,
                                void *context)
{
    struct token_list list = {tokens, count};
    return count ? output_run(writer, context, write_tokens, &list) : PTXFE_OK;
}

struct token_dump {
    ptxfe_lexer *lexer;
    bool has_invalid;
};

static void dump_tokens(struct output *out, void *job)
{
    struct token_dump *dump = job;
    ptxfe_token token;
    while (ptxfe_lexer_next(dump->lexer, &token)) {
        dump->has_invalid |= token.kind == PTXFE_TOKEN_INVALID;
        output_number(out, token.line);
        output_char(out, ':');
        output_number(out, token.column);
        output_char(out, '\t');
        output_text(out, ptxfe_token_kind_name(token.kind));
        output_char(out, '\t');
        output_escaped(out, token.text, token.length);
        output_char(out, '\n');
    }
}

ptxfe_status ptxfe_dump_tokens(const char *text, size_t length, ptxfe_writer *writer, void *context)
{
    struct token_dump dump = {0};
    ptxfe_status status = ptxfe_lexer_new(text, length, &dump.lexer);
    if (status == PTXFE_OK)
        status = output_run(writer, context, dump_tokens, &dump);
    ptxfe_lexer_free(dump.lexer);
    return status == PTXFE_OK && dump.has_invalid ? PTXFE_INVALID : status;
}
