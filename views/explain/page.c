#include "views/explain/page.h"

enum { LINE_WIDTH = 80, INDENT = 4, TEXT_COLUMN = 16, HANGING = 2 };

/* How much of the text goes on a line with this much room. */
static size_t line_length(const char *text, size_t room)
{
    size_t length = strcspn(text, "\n");
    if (length <= room)
        return length;
    for (size_t i = room; i > 0; i--)
        if (text[i] == ' ' && strcspn(text + i + 1, " \n") < LINE_WIDTH - TEXT_COLUMN - HANGING)
            return i;
    for (size_t i = room; i > 0; i--)
        if (text[i] == ' ' || text[i] == '{' || (text[i] == '.' && text[i - 1] != '{'))
            return i;
    return length;
}

/* The output stands at `margin`. */
static void write_lines(struct output *out, const char *text, size_t margin, size_t hanging)
{
    for (size_t column = margin;; output_spaces(out, column)) {
        size_t length = line_length(text, LINE_WIDTH - column);
        output_bytes(out, text, length);
        output_char(out, '\n');
        text += length;
        if (!*text)
            return;
        column = *text == '\n' ? margin : margin + hanging;
        text += *text == '\n' || *text == ' ';
    }
}

void write_paragraph(struct output *out, const char *label, const char *text)
{
    output_spaces(out, INDENT);
    output_text(out, label);
    size_t column = INDENT + strlen(label);
    if (column >= TEXT_COLUMN) {
        output_char(out, '\n');
        column = 0;
    }
    output_spaces(out, TEXT_COLUMN - column);
    write_lines(out, text, TEXT_COLUMN, HANGING);
}

void write_heading(struct output *out, const char *text)
{
    write_lines(out, text, 0, HANGING);
}
