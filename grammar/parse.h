/* Text to nodes. Running out of memory jumps out through the module's arena. */
#ifndef GRAMMAR_PARSE_H
#define GRAMMAR_PARSE_H

#include "ast/module.h"

/* Appends the statements of a source to a MODULE node. */
void grammar_parse(ptxfe_module *module, const struct source *source, ptxfe_node *container,
                   struct diagnostics *diagnostics);

enum grammar_parts {
    PARTS_OPERAND,
    PARTS_QUALIFIERS,
    PARTS_PARAMETERS,
    PARTS_DIRECTIVES, /* of a function, between its parameters and its body */
    PARTS_BRANCH_TARGETS
};

/* Parses a source that holds only parts of one sort. They are values, as ast/build.h makes them,
 * and comments are dropped. Returns false if the text is anything else. */
bool grammar_parse_parts(ptxfe_module *module, const struct source *source, enum grammar_parts sort,
                         struct nodes *parts);

struct parser;

/* What a pass over an outline must be able to see. */
struct outline_needs {
    bool debug_labels; /* so the outline holds the sections that may have any */
    bool data;         /* the lines of the other sections, as nodes */
};

/* Makes an empty module the outline of its source: see struct body_loader. Both this and reading a
 * body jump to the escape of the module's arena at a diagnostic, and at anything else that one body
 * alone cannot settle. However they end, *opened must be closed before the module is freed. */
void grammar_parse_outline(ptxfe_module *module, struct outline_needs needs,
                           struct parser **opened);
void grammar_start_body(struct parser *parser, ptxfe_node *body, struct arena *arena);
bool grammar_parse_piece(struct parser *parser); /* false if the body has no more */
void grammar_close_outline(struct parser *parser);

#endif
