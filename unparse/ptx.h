/* The PTX printer, for the visitors that show PTX inside their own output. */
#ifndef UNPARSE_PTX_H
#define UNPARSE_PTX_H

#include "ast/markers.h"
#include "support/output.h"

/* How lines end and start, to match those around. */
struct line_style {
    struct stretch line_end;
    struct stretch margin, step; /* the indentation at depth 0, and that of each further level */
};

struct printer {
    struct output *out;
    const struct line_style *style; /* NULL for tidy text */
    bool strips_comments;
    bool omits_bodies;
    bool is_one_line;   /* no alignment, comments or bodies, and control bytes escaped */
    unsigned depth;     /* of the blocks around the statement */
    struct nodes inner; /* the comments inside the statement that are still to be printed */
    bool has_space;     /* the output ends in white space, or is empty */
    bool has_started;   /* there is a line to end before the next one */
    bool must_break;    /* a // comment has closed this line */
    bool wants_blank;   /* before the next line, unless that is the first or last of a block */
    bool is_first;      /* nothing has been printed in this block yet */

    /* If there is one, it is offered each name, and returns whether it has written it. */
    bool (*writes_name)(void *context, const ptxfe_node *name);
    void *context;

    const ptxfe_node *marker;         /* the latest line marker */
    const struct marked_lines *lines; /* those below it; or NULL, and the layout is free */
    uint32_t line;                    /* the current one, counted from that marker */
};

void ptx_print_node(struct printer *printer, const ptxfe_node *node);

/* A statement other than a block, without its body, on a line that has been started. */
void ptx_print_head(struct printer *printer, const ptxfe_node *statement, bool with_comments);

/* An edit can put a block after a prototype with no `;`, where it would read as the body. */
bool ptx_precedes_block(const ptxfe_node *statement);

/* A statement without its body, or any part of one, on one line and safe for a terminal. */
void ptx_print_line(struct output *out, const ptxfe_node *node);

/* The same, cut to so many bytes. */
const char *ptx_excerpt(struct arena *arena, const ptxfe_node *node, size_t most);

/* Like ptxfe_to_string, but always with the final newline. */
char *ptx_file_text(const ptxfe_node *node, unsigned flags);

/* unparse/ptx_layout.c */

static inline void ptx_put(struct printer *printer, const char *text)
{
    output_word(printer->out, text);
    printer->has_space = false;
}

static inline void ptx_write_number(struct output *out, const ptxfe_node *number)
{
    if (!(number->flags & NODE_COMPACT)) {
        output_text(out, ast_text(number));
        return;
    }
    size_t length = 1;
    while (number->short_text[length])
        length++;
    output_start_of(out, number->short_text, sizeof number->short_text, length);
}

static inline void ptx_space(struct printer *printer)
{
    if (!printer->has_space)
        output_char(printer->out, ' ');
    printer->has_space = true;
}

/* Starts a line for what is at `offset`. It is only a space in one-line output, and below a line
 * marker where the original had no line break. */
void ptx_new_line(struct printer *printer, unsigned depth, uint32_t offset);

/* The same, after the comments that come before `offset`. Beside a bracket there is no space. */
void ptx_break(struct printer *printer, unsigned depth, uint32_t offset);
void ptx_break_at_bracket(struct printer *printer, unsigned depth, uint32_t offset);

void ptx_comment(struct printer *printer, const ptxfe_node *comment, unsigned depth);

/* The same, right where the line has got to. */
void ptx_comment_text(struct printer *printer, const ptxfe_node *comment);

/* A marker that gives the next line the number of the one that is `line` below `marker`. */
void ptx_write_marker(struct output *out, const ptxfe_node *marker, uint32_t line);

/* Prints the statement's own comments that come before `offset`. */
void ptx_inner_comments(struct printer *printer, uint32_t offset, unsigned depth);

void ptx_lay_out_gap(struct printer *printer, uint32_t offset);

/* Prints the comments and line breaks that must come before the part at `offset`. */
static inline void ptx_gap_before(struct printer *printer, uint32_t offset)
{
    if (printer->inner.count || printer->lines)
        ptx_lay_out_gap(printer, offset);
}

/* unparse/ptx_parts.c */

static inline void ptx_name(struct printer *printer, const ptxfe_node *name)
{
    const struct atom *atom = ast_atom(name);
    if (!printer->writes_name || !printer->writes_name(printer->context, name))
        output_bytes(printer->out, atom->text, atom->length);
    printer->has_space = false;
}

void ptx_part(struct printer *printer, const ptxfe_node *node);
void ptx_parts(struct printer *printer, struct nodes nodes, const char *separator);
void ptx_declaration(struct printer *printer, const ptxfe_node *declaration);

/* Text that came from the user, and may hold anything. */
void ptx_text(struct printer *printer, const char *text);

#endif
