/* Printing with the layout kept: what no edit has touched is copied from the source. */
#ifndef UNPARSE_KEPT_H
#define UNPARSE_KEPT_H

#include "ast/module.h"
#include "support/alignment.h"
#include "unparse/ptx.h"

/* A text and its tokens. Comments count as part of the gaps between those. */
struct token_list {
    const char *text;
    VECTOR(ptxfe_span) spans;
    VECTOR(uint64_t) hashes;
};

struct keeper {
    struct output *out;
    const ptxfe_module *module;
    bool strips_comments;
    struct line_style style; /* its margin is that of the current statement */
    bool must_break;         /* a // comment or a line marker has closed this line */
    bool is_in_placed_code;  /* a copy may have new names, though nothing was renamed */

    const ptxfe_node *marker; /* the latest line marker */
    uint32_t line;            /* the current one, counted from that marker */

    struct nodes inner; /* the comments inside the statement that are still to be passed */
    struct capture fresh;
    struct token_list old_tokens, new_tokens;
    VECTOR(char) scanned;
    struct aligner aligner;
};

/* unparse/kept_lists.c */

/* A module, a fragment or a statement. A module ends as it did, whatever `ends_line` says. */
void print_with_layout(struct output *out, const ptxfe_node *node, unsigned flags, bool ends_line);

/* unparse/kept_text.c */

void kept_put(struct keeper *keeper, struct stretch text);

/* A node's source text. Its start is NULL if it has none that can stand in this module. */
struct stretch kept_source_of(const struct keeper *keeper, const ptxfe_node *node);

/* The first line ending of a source. */
struct stretch kept_line_end_of(const struct source *source);

/* A statement up to its body, if it has one. */
void kept_statement_text(struct keeper *keeper, const ptxfe_node *statement);

/* Copies some of the current statement's text, less the comments if those are stripped. */
void kept_copy(struct keeper *keeper, struct stretch text);

/* unparse/kept_splice.c */

/* Writes the tokens of `new`, with the gaps that they had in `old`. */
void kept_splice(struct keeper *keeper, struct stretch old, struct stretch new);

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

/* The character that ends the module's lines: see support/source.h. */
static inline char kept_line_break(const struct keeper *keeper)
{
    return keeper->module->source.line_end;
}

static inline const char *kept_find_break(const struct keeper *keeper, struct stretch text)
{
    return memchr(text.start, kept_line_break(keeper), stretch_length(text));
}

#endif
