/* Runs the grammar over a source text. */
#include "grammar/parser.h"

void start_parser(struct parser *parser)
{
    parser->arena = &parser->module->arena;
    parser->statement_end = source_bom_length(parser->source);
    parser->scanner.arena = &parser->scratch;
    parser->scanner.atoms = &parser->module->atoms;
    scanner_open(&parser->scanner, parser->source);
    parser->piece_end = UINT32_MAX;
    if (!parser->wanted_parts)
        allow_runs(parser);
}

static void parse_all(void *context)
{
    struct parser *parser = context;
    start_parser(parser);
    while (ptxfe_grammar_parse(parser) != 0)
        recover_from_deep_nesting(parser);
}

static void parse_parts(void *context)
{
    struct parser *parser = context;
    start_parser(parser);
    if (ptxfe_grammar_parse(parser) != 0)
        return;
    check_nesting(parser);
    size_t size = parser->parts.count * sizeof *parser->parts.items;
    if (parser->has_error)
        return;
    *parser->wanted_parts = (struct nodes){arena_alloc(parser->arena, size), parser->parts.count};
    if (size)
        memcpy(parser->wanted_parts->slots, parser->parts.items, size);
}

static void run(struct parser *parser, void (*work)(void *parser))
{
    ptxfe_module *module = parser->module;
    bool finished = arena_try(&module->arena, &parser->scratch, work, parser);
    scanner_restore(&parser->scanner);
    arena_release(parser->parts.items);
    arena_free(&parser->scratch);
    if (!finished)
        arena_out_of_memory(&module->arena);
}

void grammar_parse(ptxfe_module *module, const struct source *source, ptxfe_node *container,
                   struct diagnostics *diagnostics)
{
    struct parser parser = {.module = module,
                            .source = source,
                            .diagnostics = diagnostics,
                            .attached_diagnostics = diagnostics->list.count,
                            .list = container->list};
    run(&parser, parse_all);
}

bool grammar_parse_parts(ptxfe_module *module, const struct source *source, enum grammar_parts sort,
                         struct nodes *parts)
{
    struct diagnostics unwanted = {.messages = &module->messages};
    *parts = (struct nodes){0};
    struct parser parser = {.module = module,
                            .source = source,
                            .diagnostics = &unwanted,
                            .wanted_parts = parts,
                            .wanted_sort = sort};
    run(&parser, parse_parts);
    VECTOR_RELEASE(&unwanted.list);
    return parts->slots != NULL;
}
