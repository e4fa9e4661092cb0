/* The actions that build the parts of a statement. */
#include "grammar/parser.h"

static void push_text(struct parser *parser, ptxfe_kind kind, struct lexeme token, size_t opener,
                      size_t closer)
{
    push_part(parser, ast_text_leaf(parser->arena, kind, span_of(token, token),
                                    parser->source->text + token.start + opener,
                                    token.end - token.start - opener - closer));
}

void push_string(struct parser *parser, struct lexeme token)
{
    push_text(parser, PTXFE_NODE_STRING, token, 1, 1);
}

void push_raw_source(struct parser *parser, struct lexeme token)
{
    push_text(parser, PTXFE_NODE_STRING, token, strlen(RAW_SOURCE_OPENER),
              strlen(RAW_SOURCE_CLOSER));
}

static void push_interned(struct parser *parser, ptxfe_kind kind, uint32_t start, const char *text,
                          size_t length)
{
    push_part(parser,
              ast_atom_leaf(kind, start, atom_intern(&parser->module->atoms, text, length)));
}

void push_section_type(struct parser *parser, struct lexeme at, struct lexeme name)
{
    const char *text = arena_format(&parser->scratch, "@%s", name.atom->text);
    push_interned(parser, PTXFE_NODE_IDENTIFIER, at.start, text, strlen(text));
}

void push_selected(struct parser *parser, struct lexeme name, struct lexeme selector)
{
    push_atom(parser, PTXFE_NODE_NAME, name);
    push_interned(parser, PTXFE_NODE_IDENTIFIER, selector.start + 1, selector.atom->text + 1,
                  selector.atom->length - 1);
    wrap_parts(parser, PTXFE_NODE_SELECT, 2, name.start, selector.end);
}

void push_selected_opcode(struct parser *parser, struct lexeme dotted)
{
    const char *text = dotted.atom->text;
    uint32_t dot = (uint32_t)strcspn(text, ".");
    if (strpbrk(text + dot + 1, ".:"))
        statement_error(parser, CODE_MISSING_SEMICOLON, span_of(dotted, dotted),
                        "'%.80s' is an instruction, not an operand; is a ';' missing before it?",
                        text);
    push_interned(parser, PTXFE_NODE_NAME, dotted.start, text, dot);
    push_interned(parser, PTXFE_NODE_IDENTIFIER, dotted.start + dot + 1, text + dot + 1,
                  dotted.atom->length - dot - 1);
    wrap_parts(parser, PTXFE_NODE_SELECT, 2, dotted.start, dotted.end);
}

/* Copying a list this long would double the peak memory of the parse. */
enum { LONG_LIST = 1 << 16 };

/* Makes a branch of the top `count` parts where they lie, and moves the few below them instead. */
static struct branch *take_over_parts(struct parser *parser, size_t count)
{
    size_t below = parser->parts.count - count;
    ptxfe_node *old = parser->parts.items;
    struct arena *arena = &parser->module->arena;
    parser->parts.items =
        memcpy(arena_resize(arena, NULL, (below + 1) * sizeof *old), old, below * sizeof *old);
    parser->parts.capacity = below + 1;
    struct branch *branch = (struct branch *)old;
    memmove(branch->children, old + below, count * sizeof *old);
    *branch = (struct branch){.count = count & INT32_MAX};
    return arena_resize(arena, branch, ast_branch_size(count));
}

static ptxfe_node branch_of_parts(struct parser *parser, ptxfe_kind kind, ptxfe_span span,
                                  size_t count)
{
    size_t below = parser->parts.count - count;
    if (count < LONG_LIST || !below || below > count)
        return ast_branch(parser->arena, kind, span, count ? parser->parts.items + below : NULL,
                          count);
    struct branch *branch = take_over_parts(parser, count);
    branch->end = span.end;
    ast_fill_children(kind, branch->children, branch->children, count);
    return (ptxfe_node){.kind = (uint8_t)kind, .start = span.start, .branch = branch};
}

ptxfe_node *wrap_parts(struct parser *parser, ptxfe_kind kind, size_t count, uint32_t start,
                       uint32_t end)
{
    ptxfe_node *children = count ? top_part(parser) - (count - 1) : NULL;
    ptxfe_span span = {count && start == AT_PARTS ? children->start : start,
                       count && end == AT_PARTS ? ast_span(top_part(parser)).end : end};
    ptxfe_node parent = branch_of_parts(parser, kind, span, count);
    parser->parts.count -= count;
    parser->nested_count++;
    push_part(parser, parent);
    return top_part(parser);
}

void wrap_qualifier(struct parser *parser, struct lexeme keyword, size_t count, uint32_t end)
{
    wrap_parts(parser, PTXFE_NODE_QUALIFIER, count, keyword.start, end)->word = keyword.atom->word;
}

void wrap_unary(struct parser *parser, enum word operation, struct lexeme token)
{
    wrap_parts(parser, PTXFE_NODE_UNARY, 1, token.start, AT_PARTS)->word = (uint8_t)operation;
}

void wrap_binary(struct parser *parser, enum word operation)
{
    wrap_parts(parser, PTXFE_NODE_BINARY, 2, AT_PARTS, AT_PARTS)->word = (uint8_t)operation;
}

void wrap_address(struct parser *parser, ptxfe_span span, enum word suffix)
{
    ptxfe_node *address = top_part(parser);
    if (address->kind == PTXFE_NODE_OFFSET) { /* it has the very fields of an address */
        address->kind = PTXFE_NODE_ADDRESS;
        address->start = span.start;
        address->branch->end = span.end;
    } else {
        address = wrap_parts(parser, PTXFE_NODE_ADDRESS, 1, span.start, span.end);
    }
    address->word = (uint8_t)suffix;
}

void wrap_range(struct parser *parser, uint32_t end)
{
    const ptxfe_node *range = wrap_parts(parser, PTXFE_NODE_RANGE, 2, AT_PARTS, end);
    ast_note_range(parser->module, ast_atom(ast_child(range, 0)));
}

void wrap_generic(struct parser *parser, struct lexeme keyword, struct lexeme close)
{
    if (strcmp(keyword.atom->text, "generic") != 0)
        statement_error(
            parser, CODE_UNKNOWN_OPERATOR, span_of(keyword, keyword),
            "unknown operator '%.80s'; an initialiser has only generic(name) and masks such as "
            "0xff(name)",
            keyword.atom->text);
    wrap_parts(parser, PTXFE_NODE_GENERIC, 1, keyword.start, close.end);
}
