/* Holds the tree that the grammar made of a draft's text against the draft itself. */
#include "json/reader.h"

#include "ast/build.h"
#include "ast/change.h"
#include "ast/equal.h"
#include "unparse/ptx.h"

enum { EXCERPT_BYTES = 79 };

static _Noreturn void refuse_node(struct reader *reader, const ptxfe_node *draft,
                                  const ptxfe_node *parsed, const struct step *path)
{
    const char *error = diagnostics_first_error(&reader->parsed->diagnostics);
    const char *excerpt = ptx_excerpt(reader->arena, draft, EXCERPT_BYTES);
    if (error && (!parsed || parsed->kind == PTXFE_NODE_ERROR))
        reader_refuse(reader, path, "'%s' is not PTX here: %s", excerpt, error);
    if (ast_is_one_of(draft,
                      KIND_BIT(BINARY) | KIND_BIT(UNARY) | KIND_BIT(CAST) | KIND_BIT(CONDITIONAL)))
        reader->note =
            "where operators group against their precedence, add a node of the kind 'paren'";
    reader_refuse(reader, path, "this '%s' prints as '%s', which PTX reads as something else",
                  ast_schema[draft->kind].name, excerpt);
}

/* The last comments inside a statement are printed after it. This puts them back, so that each
 * statement has the index that it has in the document. */
static void take_back_comments(const ptxfe_node *draft, ptxfe_node *parsed)
{
    size_t count = ast_child_count(draft);
    if (ast_child_count(parsed) >= count)
        return;
    struct rearrangement whole = ast_rearrange(parsed, count);
    ast_keep_children(&whole, ast_children(parsed));
    for (ptxfe_node *next = ast_next(parsed);
         ast_rearranged(&whole).count < count && next && ast_is_one_of(next, AST_COMMENT_KINDS);
         next = ast_next(parsed)) {
        ptxfe_node comment = *next;
        comment.flags &= NODE_TRAILING;
        ast_add_child(&whole, PTXFE_FIELD_COMMENTS, comment);
        ast_unlink(next);
    }
    ast_commit(&whole);
    parsed->flags &= (uint8_t)~NODE_EDITED;
}

static void compare_nodes(struct reader *reader, const ptxfe_node *draft, ptxfe_node *parsed,
                          const struct step *path);

/* The scanner has passed each comment of the draft, so they need no second look. Any beyond the
 * `expected` ones are markers that the printer has added, and paths must not count those. */
static ptxfe_node *skip_comments(ptxfe_node *statement, size_t expected)
{
    for (size_t count = 1; statement && ast_is_one_of(statement, AST_COMMENT_KINDS); count++) {
        if (count > expected)
            statement->flags |= NODE_NOT_IN_JSON;
        statement = ast_next(statement);
    }
    return statement;
}

static void note_place(struct reader *reader, const ptxfe_node *draft, const ptxfe_node *parsed)
{
    uint32_t offset = pointer_map_find(&reader->offsets, draft);
    if (!offset)
        return;
    reader->place = reader->loader.text + offset;
    source_cursor_move(&reader->cursor, offset);
    if (parsed)
        VECTOR_PUSH(&reader->parsed->arena, &reader->places,
                    (struct document_place){parsed->start, reader->cursor.line,
                                            source_cursor_column(&reader->cursor)});
}

static void compare_statements(struct reader *reader, const ptxfe_node *draft, ptxfe_node *parsed,
                               const struct step *path)
{
    ptxfe_node *next = ast_first(parsed);
    size_t index = 0;
    size_t comments = 0;
    AST_FOR_STATEMENTS (statement, draft) {
        struct step step = step_to_statement(path, draft, index++);
        if (ast_is_one_of(statement, AST_COMMENT_KINDS)) {
            comments++;
            continue;
        }
        next = skip_comments(next, comments);
        comments = 0;
        note_place(reader, statement, next);
        compare_nodes(reader, statement, next, &step);
        if (ast_has_branch(statement))
            take_back_comments(statement, next);
        next = ast_next(next);
    }
    next = skip_comments(next, comments);
    if (next)
        refuse_node(reader, draft, next, path);
}

static void compare_nodes(struct reader *reader, const ptxfe_node *draft, ptxfe_node *parsed,
                          const struct step *path)
{
    if (!parsed || draft->field != parsed->field || !ast_is_alike(draft, parsed))
        refuse_node(reader, draft, parsed, path);
    if (ast_is_one_of(draft, AST_LIST_KINDS))
        compare_statements(reader, draft, parsed, path);
    if (!ast_has_branch(draft))
        return;
    for (size_t i = 0; i < ast_child_count(draft) - ast_comments(draft).count; i++) {
        const ptxfe_node *part = ast_child(draft, i);
        struct step step = step_to_part(path, draft, part);
        compare_nodes(reader, part, ast_child(parsed, i), &step);
    }
}

void compare_with_draft(struct reader *reader)
{
    const struct loader *loader = &reader->loader;
    reader->document = source_of("", (char *)loader->text, (size_t)(loader->end - loader->text));
    reader->cursor = source_cursor_at_start(&reader->document);
    compare_statements(reader, &reader->draft->root, &reader->parsed->root, NULL);
    reader->place = NULL;
    reader->parsed->source.places = reader->places.items;
    reader->parsed->source.place_count = reader->places.count;
    const char *error = diagnostics_first_error(&reader->parsed->diagnostics);
    if (error)
        reader_refuse(reader, NULL, "%s", error);
}
