/* Parses module scope alone, and then the bodies of functions and sections a piece at a time. */
#include "grammar/parser.h"

/* The tree of this much data stays in the cache. */
enum { PIECE_BYTES = 8 << 10 };

static void run(struct parser *parser)
{
    if (ptxfe_grammar_parse(parser) != 0 || parser->diagnostics->list.count)
        abandon_outline(parser);
    scanner_restore(&parser->scanner);
}

void grammar_parse_outline(ptxfe_module *module, struct outline_needs needs, struct parser **opened)
{
    struct parser *parser = *opened = arena_alloc(&module->arena, sizeof *parser);
    *parser = (struct parser){.module = module,
                              .source = &module->source,
                              .diagnostics = &module->diagnostics,
                              .scratch.parent = &module->arena,
                              .extent = OUTLINE,
                              .needs = needs,
                              .list = &module->statements};
    start_parser(parser);
    run(parser);
}

void grammar_start_body(struct parser *parser, ptxfe_node *body, struct arena *arena)
{
    parser->extent = ONE_BODY;
    parser->arena = arena;
    parser->list = body->list;
    parser->comments_end = parser->statement_end = body->start + 1;
    parser->blocks.count = 0;
    VECTOR_PUSH(&parser->scratch, &parser->blocks,
                (struct open_block){&parser->module->statements, ast_parent(body), body->start});
    parser->rest_of_run = (struct lexeme){0};
    parser->packed = (struct packed_extent){.stays_packed = !parser->needs.data};
    allow_runs(parser);
}

bool grammar_parse_piece(struct parser *parser)
{
    if (!parser->blocks.count)
        return false;
    const struct statement_list *list = parser->list;
    uint32_t guessed_end = list->end;
    parser->piece_end = list->unit->function ? UINT32_MAX : parser->statement_end + PIECE_BYTES;
    struct lexeme rest = parser->rest_of_run;
    parser->rest_of_run = (struct lexeme){0};
    if (rest.end)
        pack_data_run(parser, rest);
    if (!is_end_of_piece(parser)) {
        scanner_seek(&parser->scanner, parser->statement_end);
        run(parser);
    }
    finish_packed_data(parser);
    if (list->end != guessed_end || list->unit->reaches_module_scope)
        abandon_outline(parser);
    return true;
}

void grammar_close_outline(struct parser *parser)
{
    if (!parser)
        return;
    scanner_restore(&parser->scanner);
    arena_free(&parser->scratch);
}
