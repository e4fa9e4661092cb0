/* Lines, indentation and the places of comments in printed PTX. */
#include "unparse/ptx.h"

enum { INDENT = 4 };

void ptx_new_line(struct printer *printer, unsigned depth)
{
    if (printer->is_one_line) {
        ptx_space(printer);
        return;
    }
    if (printer->has_started)
        output_char(printer->out, '\n');
    if (printer->wants_blank && !printer->is_first)
        output_char(printer->out, '\n');
    output_spaces(printer->out, (size_t)INDENT * depth);
    printer->has_started = printer->has_space = true;
    printer->must_break = printer->wants_blank = printer->is_first = false;
}

void ptx_comment(struct printer *printer, const ptxfe_node *comment, unsigned depth)
{
    if (comment->kind == PTXFE_NODE_COMMENT && printer->strips_comments)
        return;
    if (comment->flags & NODE_TRAILING && printer->has_started && !printer->must_break)
        ptx_space(printer);
    else
        ptx_new_line(printer, comment->kind == PTXFE_NODE_COMMENT ? depth : 0);
    const char *text = ast_text(comment);
    ptx_text(printer, text);
    printer->must_break = text[1] != '*' || text[0] == '#';
}

void ptx_inner_comments(struct printer *printer, uint32_t offset, unsigned depth)
{
    struct nodes *inner = &printer->inner;
    for (; inner->count && inner->items->start <= offset; inner->items++, inner->count--)
        ptx_comment(printer, inner->items, depth);
}

void ptx_break(struct printer *printer, unsigned depth, uint32_t offset)
{
    if (offset != PTXFE_NO_OFFSET)
        ptx_inner_comments(printer, offset, printer->depth + 1);
    ptx_new_line(printer, depth);
}

void ptx_make_way(struct printer *printer, uint32_t offset)
{
    if (offset == PTXFE_NO_OFFSET)
        return;
    size_t waiting = printer->inner.count;
    ptx_inner_comments(printer, offset, printer->depth + 1);
    if (printer->must_break)
        ptx_new_line(printer, printer->depth + 1);
    else if (printer->inner.count < waiting && !printer->strips_comments)
        ptx_space(printer);
}
