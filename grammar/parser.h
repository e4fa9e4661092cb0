/* The state of a parse, and what the grammar's actions call.
 *
 * Each part of a statement is pushed on `parts` as it is recognised. A rule with N parts replaces
 * the top N with their parent, and a finished statement takes all that are there. */
#ifndef GRAMMAR_PARSER_H
#define GRAMMAR_PARSER_H

#include "ast/build.h"
#include "ast/markers.h"
#include "ast/packed_data.h"
#include "grammar/parse.h"
#include "lexer/scanner.h"

struct open_block {
    struct statement_list *outer_list;
    ptxfe_node *owner; /* the block itself, its function or its section */
    uint32_t brace;
};

/* The variant that a mnemonic had with operands of these kinds. */
struct recent_match {
    const struct atom *mnemonic;
    uint64_t kinds;
    const struct isa_variant *variant;
};

enum { RECENT_MATCHES = 256 };

struct parser {
    ptxfe_module *module;
    const struct source *source;
    struct diagnostics *diagnostics;
    size_t attached_diagnostics; /* how many of those know their statement */
    struct arena *arena;         /* for nodes: the module's, but for a body of an outline */
    struct arena scratch;
    struct scanner scanner;

    VECTOR(ptxfe_node) parts; /* in the module's arena, so that a long list can keep the memory */
    VECTOR(ptxfe_node) comments; /* scanned, and placed from `first_comment` on */
    size_t first_comment;
    uint32_t comments_end;      /* of the latest that has been scanned */
    struct marked_lines *lines; /* NULL until the first line marker */
    VECTOR(char) mnemonic;      /* one that is written with gaps */
    uint32_t mnemonic_end;
    bool mnemonic_has_gap;

    enum { WHOLE_TEXT, OUTLINE, ONE_BODY } extent;
    struct outline_needs needs;
    uint32_t piece_end; /* a piece ends with the first run of data past this; or UINT32_MAX */
    struct lexeme rest_of_run; /* what such a piece left of a DATA_RUN; may be empty */

    struct nodes *wanted_parts; /* NULL if the text is statements */
    enum grammar_parts wanted_sort;

    struct statement_list *list; /* where statements go now */
    VECTOR(struct open_block) blocks;
    struct packed_extent packed; /* of the section that is open */
    uint32_t statement_end;      /* of the latest statement or brace */
    size_t nested_count;         /* how many parts of this statement have parts of their own */
    bool has_error;     /* this statement has had an error reported, and will be an ERROR */
    bool is_read_again; /* it had a syntax error, and is being read without runs */

    uint32_t lookahead; /* where the latest token starts */
    bool expected[TOKEN_COUNT];

    struct recent_match recent_matches[RECENT_MATCHES];
};

/* grammar/grammar.y: 0 at the end of the text, 2 if its stack or that of blocks is full. */
int ptxfe_grammar_parse(struct parser *parser);

/* grammar/parse.c: opens the scanner of a parser that has its module and its source. */
void start_parser(struct parser *parser);

/* grammar/parts.c */

static inline ptxfe_span span_of(struct lexeme first, struct lexeme last)
{
    return (ptxfe_span){first.start, last.end};
}

static inline void push_part(struct parser *parser, ptxfe_node node)
{
    VECTOR_PUSH(&parser->module->arena, &parser->parts, node);
}

static inline void push_atom(struct parser *parser, ptxfe_kind kind, struct lexeme token)
{
    push_part(parser, ast_atom_leaf(kind, token.start, token.atom));
}

static inline ptxfe_node *top_part(const struct parser *parser)
{
    return &parser->parts.items[parser->parts.count - 1];
}

static inline void push_number(struct parser *parser, ptxfe_kind kind, struct lexeme token)
{
    push_part(parser, ast_number_leaf(parser->arena, kind, span_of(token, token),
                                      parser->source->text + token.start));
}

void push_string(struct parser *parser, struct lexeme token);
void push_raw_source(struct parser *parser, struct lexeme token);
void push_section_type(struct parser *parser, struct lexeme at, struct lexeme name);
void push_selected(struct parser *parser, struct lexeme name, struct lexeme selector);
void push_selected_opcode(struct parser *parser, struct lexeme dotted);

/* Replaces the top `count` parts with their parent. AT_PARTS stands for an end that they give. */
#define AT_PARTS PTXFE_NO_OFFSET
ptxfe_node *wrap_parts(struct parser *parser, ptxfe_kind kind, size_t count, uint32_t start,
                       uint32_t end);
void wrap_qualifier(struct parser *parser, struct lexeme keyword, size_t count, uint32_t end);
void wrap_unary(struct parser *parser, enum word operation, struct lexeme token);
void wrap_binary(struct parser *parser, enum word operation);
void wrap_address(struct parser *parser, ptxfe_span span, enum word suffix);
void wrap_range(struct parser *parser, uint32_t end);
void wrap_generic(struct parser *parser, struct lexeme keyword, struct lexeme close);

/* grammar/statements.c */

/* Lets the scanner make the runs that suit the block that is open. */
void allow_runs(struct parser *parser);

/* Jumps out of the parse of an outline or of one of its bodies. Else it does nothing. */
void abandon_outline(struct parser *parser);

void hold_comment(struct parser *parser, enum token token, struct lexeme lexeme);

/* Makes statements of the comments that start before an offset. */
void append_comments(struct parser *parser, uint32_t before);

/* Puts a statement, whose text ends at `end`, in the list that is open. */
ptxfe_node *append_statement(struct parser *parser, ptxfe_node *statement, uint32_t end);

/* Makes a statement of all the parts. Either end may be AT_PARTS. */
ptxfe_node *finish_statement(struct parser *parser, ptxfe_kind kind, uint32_t start, uint32_t end);
void finish_version(struct parser *parser, struct lexeme keyword, struct lexeme number);
void finish_with_word(struct parser *parser, ptxfe_kind kind, uint32_t start,
                      struct lexeme keyword);
ptxfe_node *finish_function(struct parser *parser, struct lexeme keyword, uint32_t end);
void finish_prototype(struct parser *parser, struct lexeme keyword, uint32_t semicolon_end);

/* Makes an ERROR statement of this text. The parts are the names that it may declare. */
ptxfe_node *finish_error(struct parser *parser, ptxfe_span span);

/* Reports an error and marks the statement, unless it has had one already. */
void statement_error(struct parser *parser, enum code code, ptxfe_span span, const char *format,
                     ...) PRINTF_LIKE(4);
void report_deep_nesting(struct parser *parser, ptxfe_span span);

/* Refuses the statement if its parts nest too deep. */
void check_nesting(struct parser *parser);

/* grammar/blocks.c */

/* Tells a section's list of its packed lines, once it or a piece of it has ended. */
void finish_packed_data(struct parser *parser);

/* These return false when blocks nest too deep. */
bool open_block(struct parser *parser, struct lexeme brace);
bool open_section(struct parser *parser, struct lexeme keyword, struct lexeme brace);
void open_function(struct parser *parser, struct lexeme keyword, struct lexeme brace);
void close_block(struct parser *parser, struct lexeme brace);
void close_source(struct parser *parser);

/* grammar/instruction.c */

/* A mnemonic's node holds its atom until the operands show which variant it is. */
static inline void push_mnemonic(struct parser *parser, struct lexeme token)
{
    push_atom(parser, PTXFE_NODE_MNEMONIC, token);
}

void start_spaced_mnemonic(struct parser *parser, struct lexeme opcode, struct lexeme modifier);
void add_modifier(struct parser *parser, struct lexeme modifier);
void end_spaced_mnemonic(struct parser *parser);
void finish_instruction(struct parser *parser, uint32_t start, uint32_t end);

/* grammar/runs.c */

/* Pushes the mnemonic and the operands of an INSTRUCTION_RUN or a LEADING_RUN. */
void push_run(struct parser *parser, struct lexeme run);
void finish_declaration_run(struct parser *parser, struct lexeme run);
void finish_loc_run(struct parser *parser, struct lexeme run);
void finish_address_run(struct parser *parser, struct lexeme run);
void pack_data_run(struct parser *parser, struct lexeme run);

static inline bool is_end_of_piece(const struct parser *parser)
{
    return parser->statement_end > parser->piece_end;
}

/* grammar/recover.c: each reports the statement that is being read, makes it an ERROR node and
 * moves the scanner to the next one. */

void recover_from_syntax_error(struct parser *parser);
void recover_from_deep_nesting(struct parser *parser);

/* grammar/messages.c */

struct scanned_token {
    enum token kind;
    struct lexeme lexeme;
};

struct syntax_error {
    struct scanned_token first, previous,
        found;            /* `previous` is TOKEN_END if `found` is the first */
    bool lacks_semicolon; /* the next statement starts right after `previous` */
    bool is_in_address;
    bool is_c_control; /* it starts like a loop or a condition of C */
};

void report_syntax_error(struct parser *parser, const struct syntax_error *error);

#endif
