/* Lists of statements when the layout is kept.
 *
 * A statement is *original* if it stands where the source has it. Between two originals the source
 * has white space, and the text of any statements that have left. A *seam* is what is written there
 * now: that white space, and the statements that edits have placed in it. */
#include "unparse/kept.h"

#include <ptxfe/print.h>

struct list {
    const ptxfe_node *container;
    struct stretch rest;   /* of its source text, without the braces; empty if it has none */
    uint32_t rest_offset;  /* of the start of that */
    struct stretch margin; /* the indentation of its braces */
    struct stretch code_indent, label_indent; /* of the latest originals; at first, NULL */
    bool follows_code;                        /* the latest original is no label or comment */
    bool is_empty;                            /* so far */
};

/* White space: the end of a line, blank lines, and the start of a line. With no line break it is
 * all `indent`. */
struct gap {
    bool has_break;
    struct stretch tail, blank_lines, indent;
};

struct seam {
    struct keeper *keeper;
    struct list *list;
    const ptxfe_node *next; /* the original that follows; NULL at the end of the list */
    struct gap first, last; /* the same one, unless statements have left */
    bool has_lost, has_gained;
    bool has_ended_line; /* that of the original before */
    bool has_blank_line; /* directly above */
    bool had_blank_line; /* above a comment that is stripped */
};

static void print_statement(struct keeper *keeper, const ptxfe_node *statement);

/* ---- Reading the source ---- */

/* A text may end in NULs. */
static bool is_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r' || byte == '\f' ||
           byte == '\x1a' || !byte;
}

static bool is_root(const struct keeper *keeper, const struct list *list)
{
    return list->container == &keeper->module->root;
}

/* The start of a file is the start of a line. */
static struct gap gap_of(const struct keeper *keeper, struct stretch space, bool starts_file)
{
    const char *first_break = kept_find_break(keeper, space);
    const char *indent = first_break ? space.end : space.start;
    while (indent > space.start && indent[-1] != kept_line_break(keeper))
        indent--;
    const char *tail_end = first_break && !starts_file ? first_break + 1 : space.start;
    return (struct gap){first_break || starts_file,
                        {space.start, tail_end},
                        {tail_end, indent},
                        {indent, space.end}};
}

/* The white space before a statement on its line, if there is nothing else; or else NULL. */
static struct stretch indent_of(const struct keeper *keeper, const ptxfe_node *statement)
{
    const struct source *source = &keeper->module->source;
    const char *start = kept_source_of(keeper, statement).start;
    if (!start)
        return (struct stretch){0};
    const char *file_start = source->text + source_bom_length(source);
    const char *indent = start;
    bool is_own = statement->start <= source->length; /* if not, a brace comes before it */
    while (!(is_own && indent == file_start) && is_blank(indent[-1]))
        indent--;
    bool starts_line = (is_own && indent == file_start) || indent[-1] == kept_line_break(keeper);
    return starts_line ? (struct stretch){indent, start} : (struct stretch){0};
}

/* One level of indentation, as the first indented directive has it. */
static struct stretch find_step(const struct source *source)
{
    enum { MAX_SEARCHED = 1 << 16 };
    size_t length = source->length < MAX_SEARCHED ? source->length : MAX_SEARCHED;
    const char *end = source->text + length;
    for (const char *at = source->text; (at = memchr(at, source->line_end, (size_t)(end - at)));) {
        size_t width = strspn(++at, " \t");
        if (width && (at[width] == '.' || (at[width] >= 'a' && at[width] <= 'z')))
            return (struct stretch){at, at + width};
    }
    return stretch_of("    ");
}

static bool is_stripped(const struct keeper *keeper, const ptxfe_node *statement)
{
    return keeper->strips_comments && statement->kind == PTXFE_NODE_COMMENT;
}

static bool is_original(const struct keeper *keeper, const struct list *list,
                        const ptxfe_node *statement)
{
    return !(statement->flags & NODE_PLACED) && !is_stripped(keeper, statement) &&
           statement->start - list->rest_offset < stretch_length(list->rest) &&
           statement->start != PTXFE_NO_OFFSET;
}

static bool is_code(const ptxfe_node *statement)
{
    return !ast_is_one_of(statement, KIND_BIT(LABEL) | AST_COMMENT_KINDS);
}

/* ---- Indentation ---- */

/* For a list whose originals so far have had none to show. */
static struct stretch find_code_indent(const struct seam *seam)
{
    struct keeper *keeper = seam->keeper;
    const struct list *list = seam->list;
    for (const ptxfe_node *each = seam->next; each; each = ast_next(each))
        if (is_code(each) && is_original(keeper, list, each) && indent_of(keeper, each).start)
            return indent_of(keeper, each);
    if (list->container->kind == PTXFE_NODE_MODULE)
        return list->margin;
    struct stretch step = keeper->style.step;
    return stretch_of(arena_format(&keeper->out->scratch, "%.*s%.*s",
                                   (int)stretch_length(list->margin), list->margin.start,
                                   (int)stretch_length(step), step.start));
}

static struct stretch indent_for(const struct seam *seam, const ptxfe_node *statement)
{
    struct list *list = seam->list;
    if (!statement)
        return list->margin;
    if (statement->kind == PTXFE_NODE_LINE_MARKER)
        return stretch_of("");
    if (statement->kind == PTXFE_NODE_LABEL)
        return list->label_indent.start ? list->label_indent : list->margin;
    if (seam->has_lost && seam->first.has_break && stretch_length(seam->first.indent))
        return seam->first.indent;
    if (!list->follows_code && seam->next && is_code(seam->next) && seam->last.has_break)
        return seam->last.indent;
    if (!list->code_indent.start)
        list->code_indent = find_code_indent(seam);
    return list->code_indent;
}

/* ---- Seams ---- */

static void put_blank_lines(struct seam *seam, struct stretch lines)
{
    kept_put(seam->keeper, lines);
    seam->has_blank_line |= stretch_length(lines) > 0;
}

static void end_line(struct seam *seam)
{
    bool is_old = !seam->has_ended_line && seam->first.has_break;
    kept_put(seam->keeper, is_old ? seam->first.tail : seam->keeper->style.line_end);
    seam->has_blank_line = seam->keeper->must_break = false;
    if (is_old && seam->has_lost)
        put_blank_lines(seam, seam->first.blank_lines);
    seam->has_ended_line = true;
}

static void ensure_blank_line(struct seam *seam)
{
    if (!seam->has_blank_line && !seam->list->is_empty)
        put_blank_lines(seam, seam->keeper->style.line_end);
}

static void place(struct seam *seam, const ptxfe_node *statement)
{
    struct keeper *keeper = seam->keeper;
    bool takes_old_place = !seam->has_gained && seam->has_lost && !seam->first.has_break;
    bool is_trailing = statement->flags & NODE_TRAILING && seam->has_gained;
    struct stretch indent = indent_for(seam, statement);
    if ((takes_old_place || is_trailing) && !keeper->must_break &&
        statement->kind != PTXFE_NODE_LINE_MARKER) {
        bool has_old_gap = takes_old_place && stretch_length(seam->first.indent);
        kept_put(keeper, has_old_gap ? seam->first.indent : stretch_of(" "));
    } else {
        end_line(seam);
        /* The blank line above code that has moved has stayed behind. */
        if (statement->flags & NODE_BLANK_BEFORE &&
            (seam->has_gained || statement->start == PTXFE_NO_OFFSET || ast_body(statement)))
            ensure_blank_line(seam);
        kept_put(keeper, indent);
    }
    bool was_in_placed_code = keeper->is_in_placed_code;
    keeper->is_in_placed_code = seam->has_gained = true;
    keeper->style.margin = indent;
    print_statement(keeper, statement);
    keeper->is_in_placed_code = was_in_placed_code;
    seam->list->is_empty = false;
}

/* Below a line marker, an original keeps the line number that messages give it. */
static void restate_marker(struct keeper *keeper, const ptxfe_node *next)
{
    const struct marked_lines *lines = keeper->marker ? ast_lines_after(keeper->marker) : NULL;
    uint32_t line = lines && next ? marked_line_at(lines, next->start) : 0;
    if (!line || line == keeper->line || ast_is_one_of(next, AST_COMMENT_KINDS))
        return;
    ptx_write_marker(keeper->out, keeper->marker, line);
    kept_put(keeper, keeper->style.line_end);
    keeper->line = line;
}

static void start_line_of_next(struct seam *seam, struct stretch indent)
{
    end_line(seam);
    put_blank_lines(seam, seam->last.blank_lines);
    if (seam->next && seam->has_lost &&
        (seam->had_blank_line || seam->next->flags & NODE_BLANK_BEFORE))
        ensure_blank_line(seam);
    restate_marker(seam->keeper, seam->next);
    kept_put(seam->keeper, indent);
}

static void close_seam(struct seam *seam)
{
    struct keeper *keeper = seam->keeper;
    bool ends_file = !seam->next && seam->list->container->kind == PTXFE_NODE_MODULE;
    struct stretch space = seam->last.indent;
    if (seam->last.has_break) {
        start_line_of_next(seam, space);
    } else if (seam->first.has_break && !seam->has_gained) {
        start_line_of_next(seam, ends_file ? space : seam->first.indent);
    } else if (!ends_file && (keeper->must_break || (seam->has_gained && !seam->has_lost))) {
        start_line_of_next(seam, indent_for(seam, seam->next));
    } else {
        if (seam->next && !seam->has_gained && stretch_length(seam->first.indent))
            space = seam->first.indent;
        bool needs_space = seam->next && seam->has_lost && !stretch_length(space);
        kept_put(keeper, needs_space ? stretch_of(" ") : space);
    }
}

static void adopt_line_end(struct keeper *keeper, struct gap gap)
{
    size_t length = stretch_length(gap.tail);
    bool is_crlf = length > 1 && gap.tail.end[-2] == '\r';
    if (length)
        keeper->style.line_end = (struct stretch){gap.tail.end - 1 - is_crlf, gap.tail.end};
}

/* `old` is the source's text there. `first` is the first statement to place, or `next`. */
static void print_seam(struct keeper *keeper, struct list *list, struct stretch old,
                       const ptxfe_node *first, const ptxfe_node *next)
{
    struct stretch first_space = {old.start, old.start};
    while (first_space.end < old.end && is_space(*first_space.end))
        first_space.end++;
    bool has_lost = first_space.end < old.end;
    if (!has_lost && first == next && !keeper->marker) {
        kept_put(keeper, old);
        return;
    }
    struct stretch last_space = {old.end, old.end};
    while (last_space.start > old.start && is_space(last_space.start[-1]))
        last_space.start--;
    bool starts_file = list->is_empty && list->container->kind == PTXFE_NODE_MODULE;
    struct seam seam = {keeper,
                        list,
                        next,
                        gap_of(keeper, first_space, starts_file),
                        gap_of(keeper, last_space, starts_file && !has_lost),
                        .has_lost = has_lost};
    adopt_line_end(keeper, seam.first.has_break ? seam.first : seam.last);
    for (const ptxfe_node *each = first; each != next; each = ast_next(each)) {
        if (is_stripped(keeper, each))
            seam.had_blank_line |= (each->flags & NODE_BLANK_BEFORE) != 0;
        else
            place(&seam, each);
    }
    if (is_root(keeper, list) || list->container->kind == PTXFE_NODE_BLOCK)
        close_seam(&seam);
}

/* ---- Statements ---- */

static void print_original(struct keeper *keeper, struct list *list, const ptxfe_node *statement)
{
    struct stretch indent = indent_of(keeper, statement);
    if (indent.start && is_code(statement))
        list->code_indent = indent;
    else if (indent.start && statement->kind == PTXFE_NODE_LABEL)
        list->label_indent = indent;
    if (!(statement->flags & NODE_TRAILING))
        list->follows_code = is_code(statement);
    keeper->style.margin = list->code_indent.start ? list->code_indent : list->margin;
    print_statement(keeper, statement);
    list->is_empty = false;

    uint32_t end = ast_span(statement).end;
    list->rest.start += end - list->rest_offset;
    list->rest_offset = end;
}

static void print_list(struct keeper *keeper, const ptxfe_node *container, struct stretch text,
                       uint32_t offset)
{
    struct list list = {container, text, offset, keeper->style.margin, .is_empty = true};
    for (const ptxfe_node *first = ast_first(container);;) {
        const ptxfe_node *next = first;
        while (next && !is_original(keeper, &list, next))
            next = ast_next(next);
        struct stretch old = list.rest;
        if (next)
            old.end = old.start + (next->start - list.rest_offset);
        print_seam(keeper, &list, old, first, next);
        if (!next)
            return;
        print_original(keeper, &list, next);
        first = ast_next(next);
    }
}

/* A syntax error may leave a block open, and a brace at its end is then its last statement's. */
static bool has_closing_brace(const ptxfe_node *block, struct stretch text)
{
    AST_FOR_STATEMENTS (statement, block)
        if (ast_span(statement).end == block->list->end)
            return false;
    return text.end[-1] == '}';
}

/* `has_text` is false in a statement that is printed afresh. */
static void print_block(struct keeper *keeper, const ptxfe_node *block, bool has_text)
{
    struct stretch text = has_text ? kept_source_of(keeper, block) : (struct stretch){0};
    bool is_closed = !text.start || has_closing_brace(block, text);
    kept_put(keeper, stretch_of("{"));
    keeper->must_break = false;
    if (text.start)
        print_list(keeper, block, (struct stretch){text.start + 1, text.end - is_closed},
                   block->start + 1);
    else
        print_list(keeper, block, stretch_of(""), 0);
    kept_put(keeper, stretch_of(is_closed ? "}" : ""));
}

/* Whether the text of a function or a section can be copied whole. */
static bool is_untouched(const struct keeper *keeper, const ptxfe_node *statement)
{
    const ptxfe_module *module = keeper->module;
    const struct unit *unit = ast_body(statement)->list->unit;
    bool has_new_names = unit->function ? module->has_renamed_globals : module->has_renames;
    return statement->kind != PTXFE_NODE_BLOCK && unit->revision == 1 && !has_new_names &&
           (unit->function || (unit == &module->debug && !keeper->is_in_placed_code)) &&
           !unit->has_placed_statements && !(statement->flags & NODE_EDITED) &&
           !keeper->strips_comments && !module->has_line_markers;
}

static void print_statement(struct keeper *keeper, const ptxfe_node *statement)
{
    const ptxfe_node *body = ast_body(statement);
    struct stretch text = body ? kept_source_of(keeper, statement) : (struct stretch){0};
    keeper->must_break = false;
    if (text.start && is_untouched(keeper, statement)) {
        kept_put(keeper, text);
        return;
    }
    if (body != statement)
        kept_statement_text(keeper, statement);
    if (body && body != statement && !text.start) {
        kept_put(keeper, keeper->style.line_end);
        kept_put(keeper, keeper->style.margin);
    }
    if (body)
        print_block(keeper, body, text.start);
}

void print_with_layout(struct output *out, const ptxfe_node *node, unsigned flags, bool ends_line)
{
    const ptxfe_module *module = ast_module_of(node);
    const struct source *source = &module->source;
    struct keeper keeper = {.out = out,
                            .module = module,
                            .strips_comments = flags & PTXFE_STRIP_COMMENTS,
                            .style = {kept_line_end_of(source), stretch_of(""), find_step(source)},
                            .is_in_placed_code = node != &module->root,
                            .aligner.arena = &out->scratch};
    if (node == &module->root) {
        bool is_same = module->revision == 1 && !keeper.strips_comments;
        uint32_t copied = is_same ? source->length : source_bom_length(source);
        kept_put(&keeper, (struct stretch){source->text, source->text + copied});
        if (!is_same)
            print_list(&keeper, node,
                       (struct stretch){source->text + copied, source->text + source->length},
                       copied);
        return;
    }
    if (is_stripped(&keeper, node))
        return;
    if (node->kind == PTXFE_NODE_MODULE)
        print_list(&keeper, node, stretch_of(""), 0);
    else
        print_statement(&keeper, node);
    if (ends_line)
        kept_put(&keeper, keeper.style.line_end);
}
