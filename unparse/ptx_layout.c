/* Lines, indentation and the places of comments in printed PTX.
 *
 * Below a line marker, every statement and part goes on the line that it had, so that messages
 * about the printed text name the same lines of the original source. */
#include "unparse/ptx.h"

enum { INDENT = 4 };

/* A longer way to the right line is bridged by a new marker, not by blank lines. */
enum { MAX_BLANK_LINES = 16 };

/* For `printer->line`, after a line that the original did not have. */
enum { LOST_COUNT = INT32_MAX };

static uint32_t wanted_line(const struct printer *printer, uint32_t offset)
{
    return printer->lines ? marked_line_at(printer->lines, offset) : 0;
}

static inline void end_line(struct printer *printer)
{
    if (printer->style)
        output_stretch(printer->out, printer->style->line_end);
    else
        output_char(printer->out, '\n');
}

static inline void indent(struct printer *printer, unsigned depth)
{
    if (!printer->style) {
        output_spaces(printer->out, (size_t)INDENT * depth);
        return;
    }
    output_stretch(printer->out, printer->style->margin);
    while (depth--)
        output_stretch(printer->out, printer->style->step);
}

void ptx_write_marker(struct output *out, const ptxfe_node *marker, uint32_t line)
{
    struct origin origin = ast_marker_origin(marker);
    output_text(out, "#line ");
    output_number(out, origin.line + line - 1);
    output_text(out, " \"");
    output_bytes(out, origin.file, origin.file_length);
    output_char(out, '"');
}

static void go_to_line(struct printer *printer, uint32_t line)
{
    if (line <= printer->line || line - printer->line > MAX_BLANK_LINES + 1) {
        end_line(printer);
        ptx_write_marker(printer->out, printer->marker, line);
        printer->line = line - 1;
    }
    for (; printer->line < line; printer->line++)
        end_line(printer);
}

static void go_to_next_line(struct printer *printer)
{
    if (printer->has_started)
        end_line(printer);
    if (printer->wants_blank && !printer->is_first)
        end_line(printer);
    printer->line = LOST_COUNT;
}

/* Returns false if what is at `offset` belongs on the current line. */
static inline bool start_line(struct printer *printer, unsigned depth, uint32_t offset)
{
    uint32_t line = wanted_line(printer, offset);
    bool stays = line && line == printer->line && !printer->must_break;
    if (!line)
        go_to_next_line(printer);
    else if (!stays)
        go_to_line(printer, line);
    printer->must_break = printer->wants_blank = printer->is_first = false;
    if (stays)
        return false;
    indent(printer, depth);
    printer->has_started = printer->has_space = true;
    return true;
}

void ptx_new_line(struct printer *printer, unsigned depth, uint32_t offset)
{
    if (printer->is_one_line || !start_line(printer, depth, offset))
        ptx_space(printer);
}

void ptx_comment(struct printer *printer, const ptxfe_node *comment, unsigned depth)
{
    bool is_marker = comment->kind == PTXFE_NODE_LINE_MARKER;
    if (!is_marker && printer->strips_comments)
        return;
    if (is_marker)
        ptx_new_line(printer, 0, PTXFE_NO_OFFSET);
    else if (comment->flags & NODE_TRAILING && printer->has_started && !printer->must_break)
        ptx_space(printer);
    else
        ptx_new_line(printer, depth, comment->start);
    ptx_comment_text(printer, comment);
}

void ptx_comment_text(struct printer *printer, const ptxfe_node *comment)
{
    bool is_marker = comment->kind == PTXFE_NODE_LINE_MARKER;
    const char *text = ast_text(comment);
    printer->must_break = is_marker || text[1] != '*';
    for (const char *end; printer->style && (end = strchr(text, '\n')); text = end + 1) {
        output_stretch(printer->out, (struct stretch){text, end});
        end_line(printer);
    }
    ptx_text(printer, text);
    if (is_marker) {
        printer->marker = comment;
        printer->lines = ast_lines_after(comment);
        printer->line = 0;
    }
}

void ptx_inner_comments(struct printer *printer, uint32_t offset, unsigned depth)
{
    struct nodes *inner = &printer->inner;
    while (inner->count && nodes_at(*inner, 0)->start <= offset)
        ptx_comment(printer, nodes_take(inner), depth);
}

void ptx_break(struct printer *printer, unsigned depth, uint32_t offset)
{
    if (offset != PTXFE_NO_OFFSET)
        ptx_inner_comments(printer, offset, printer->depth + 1);
    ptx_new_line(printer, depth, offset);
}

void ptx_break_at_bracket(struct printer *printer, unsigned depth, uint32_t offset)
{
    if (offset != PTXFE_NO_OFFSET)
        ptx_inner_comments(printer, offset, printer->depth + 1);
    start_line(printer, depth, offset);
}

void ptx_lay_out_gap(struct printer *printer, uint32_t offset)
{
    if (offset == PTXFE_NO_OFFSET)
        return;
    size_t waiting = printer->inner.count;
    ptx_inner_comments(printer, offset, printer->depth + 1);
    if (printer->must_break || wanted_line(printer, offset) > printer->line)
        ptx_new_line(printer, printer->depth + 1, offset);
    else if (printer->inner.count < waiting && !printer->strips_comments)
        ptx_space(printer);
}
