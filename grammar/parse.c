/* Runs the grammar over a source text. */
#include "grammar/parser.h"

static void parse_all(void *context)
{
    struct parser *parser = context;
    scanner_open(&parser->scanner, parser->source);
    while (ptxfe_grammar_parse(parser) != 0)
        recover_from_deep_nesting(parser);
}

void grammar_parse(ptxfe_module *module, const struct source *source, struct statement_list *list)
{
    struct parser parser = {.module = module,
                            .source = source,
                            .diagnostics = &module->diagnostics,
                            .arena = &module->arena,
                            .list = list,
                            .statement_end = source_bom_length(source)};
    parser.scanner = (struct scanner){.arena = &parser.scratch,
                                      .atoms = &module->atoms,
                                      .starts_opcode = isa_starts_opcode,
                                      .joins_operands = true};
    bool finished = arena_try(parser.arena, &parser.scratch, parse_all, &parser);
    scanner_restore(&parser.scanner);
    arena_release(parser.parts.items);
    arena_free(&parser.scratch);
    if (!finished)
        arena_out_of_memory(&module->arena);
}
