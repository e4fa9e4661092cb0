/* The grammar of PTX.
 *
 * It says what a statement looks like. Where one may stand, and what its names and modifiers mean,
 * is left to the checker and to isa/, so a fragment parses as well as a module does. */

%require "3.8"
%glr-parser
%define api.pure
%define api.prefix {ptxfe_grammar_}
%define api.token.prefix {GRAMMAR_}
%define api.token.raw
%define api.value.type union
%define parse.error custom
%param {struct parser *parser}

/* The one conflict: `(4)` among operands is an expression, or the argument list of a call. Both
 * readings are followed to the next token. If both survive the expression wins, and
 * finish_instruction makes it a list where the form wants one. */
%expect 1
%expect-rr 0

%code top {
#include "grammar/parser.h"
}

%code {
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"

/* A fixed stack, with room for AST_MAX_DEPTH levels of any construct. Lists recurse on the left. */
#define YYINITDEPTH 1200
#define YYSTACKEXPANDABLE 0

/* The stack comes from an arena, so a failed allocation can jump out of the parser and leak nothing.
 * Bison passes its allocator no context, and itself frees wild pointers if that returns NULL. */
static _Thread_local struct arena *stack_arena;
#define YYMALLOC(size) arena_resize(stack_arena, NULL, size)
#define YYREALLOC(memory, size) arena_resize(stack_arena, memory, size)
#define YYFREE(memory) arena_release(memory)

#define KIND(name) PTXFE_NODE_##name
#define WRAP(kind, count, start, end) wrap_parts(parser, KIND(kind), count, start, end)
#define JOIN(kind, count) WRAP(kind, count, AT_PARTS, AT_PARTS)
#define FINISH(kind, start, end) finish_statement(parser, KIND(kind), start, end)

/* Left to itself, GCC keeps the skeleton's inline helpers as three nested calls for each reduction. */
#undef inline
#define inline inline __attribute__((always_inline))

static inline int yylex(YYSTYPE *value, struct parser *parser);
static void yyerror(struct parser *parser, const char *message);
}

%initial-action {
    stack_arena = &parser->scratch;
    if (parser->wanted_parts)
        yychar = GRAMMAR_ONLY_OPERAND + (int)parser->wanted_sort;
}

%token <struct lexeme>
    COLON_COLON "::"  DOT "."  COMMA ","  SEMICOLON ";"  COLON ":"  OPEN_PAREN "("  CLOSE_PAREN ")"
    OPEN_BRACKET "["  CLOSE_BRACKET "]"  OPEN_BRACE "{"  CLOSE_BRACE "}"  PLUS "+"  MINUS "-"
    STAR "*"  SLASH "/"  LESS "<"  GREATER ">"  ASSIGN "="  PERCENT "%"  BANG "!"  BAR "|"
    AMPERSAND "&"  CARET "^"  TILDE "~"  AT "@"  QUESTION "?"  SHIFT_LEFT "<<"  SHIFT_RIGHT ">>"
    LESS_EQUAL "<="  GREATER_EQUAL ">="  EQUAL "=="  NOT_EQUAL "!="  AND "&&"  OR "||"

    INTEGER FLOAT STRING RAW_SOURCE DWARF NAME SINK
    MNEMONIC /* an opcode with its modifiers: ld.global.u32 */
    GUARD_RUN LABEL_RUN INSTRUCTION_RUN LEADING_RUN /* see lexer/scanner.h */
    DECLARATION_RUN LOC_RUN DATA_RUN ADDRESS_RUN
    DOT_NAME /* a dotted word that is not reserved: .x, .sat, .debug_info */

    VERSION TARGET ADDRESS_SIZE FILE LOC PRAGMA ALIAS SECTION IR_SECTION ENTRY FUNC LINKAGE SPACE
    BRANCHTARGETS CALLTARGETS CALLPROTOTYPE ATTRIBUTE CODE_BLOCK IR_NAME SOURCE_FILE FUNCTION_NAME
    INLINED_AT WARP_SZ TYPE VECTOR ALIGN PTR MANAGED UNIFIED TUNING_COUNT TUNING_SHAPE TUNING_FLAG
    LANGUAGE DWARF_SIZE

    INVALID

/* Never scanned: one of these comes first where an edit wants only parts. As in enum grammar_parts. */
%token ONLY_OPERAND ONLY_QUALIFIERS ONLY_PARAMETERS ONLY_DIRECTIVES ONLY_BRANCH_TARGETS

%type <struct lexeme> opcode modifier selector data_type func_header entry_header
%type <uint32_t> head long_head guard other_mnemonic spaced_mnemonic /* where each starts */

/* The value of a list is how many parts it has pushed. */
%type <size_t> strings qualifiers attributes dimensions initial_values parameter_list extents
               languages values group_parts

/* A brace after a .func header opens its body, not a block after a prototype. */
%precedence PROTOTYPE
%precedence "{"

%right "?" ":"
%left "||"
%left "&&"
%left "|"
%left "^"
%left "&"
%left "==" "!="
%left "<" ">" "<=" ">="
%left "<<" ">>"
%left "+" "-"
%left "*" "/" "%"
%precedence PREFIX

%%

source
    : statements                        { close_source(parser); }
    | ONLY_OPERAND operands
    | ONLY_QUALIFIERS qualifiers
    | ONLY_PARAMETERS parameter_list
    | ONLY_DIRECTIVES function_directives
    | ONLY_BRANCH_TARGETS branch_targets
    ;

/* Braces open and close blocks on a stack of our own. That gives nesting its own limit, and lets a
 * missing brace be one error instead of the rest of the file. */
statements
    : %empty
    | statements head ";"               { finish_instruction(parser, $2, $3.end); }
    | statements head operands ";"      { finish_instruction(parser, $2, $4.end); }
    | statements long_head operands ";" { finish_instruction(parser, $2, $4.end); }
    | statements INSTRUCTION_RUN        { push_run(parser, $2); finish_instruction(parser, $2.start, $2.end); }
    | statements guard INSTRUCTION_RUN  { push_run(parser, $3); finish_instruction(parser, $2, $3.end); }
    | statements DECLARATION_RUN        { finish_declaration_run(parser, $2); }
    | statements LOC_RUN                { finish_loc_run(parser, $2); }
    | statements DATA_RUN               { pack_data_run(parser, $2); if (is_end_of_piece(parser)) YYACCEPT; }
    | statements ADDRESS_RUN            { finish_address_run(parser, $2); if (is_end_of_piece(parser)) YYACCEPT; }
    | statements LABEL_RUN              { push_atom(parser, KIND(NAME), $2); FINISH(LABEL, $2.start, $2.end + 1); }
    | statements directive
    | statements debug_directive
    | statements NAME ":"               { push_atom(parser, KIND(NAME), $2); FINISH(LABEL, $2.start, $3.end); }
    | statements target_list
    | statements function
    | statements declaration ";"        { FINISH(DECLARATION, AT_PARTS, $3.end); }
    | statements "{"                    { if (!open_block(parser, $2)) YYNOMEM; }
    | statements "}"                    { close_block(parser, $2);
                                          if (parser->extent == ONE_BODY && !parser->blocks.count) YYACCEPT; }
    | statements error                  { recover_from_syntax_error(parser); yyclearin; yyerrok; }
    ;

/* ---- Instructions ---- */

/* An instruction is its head, its operands and a semicolon. */
head
    : MNEMONIC                          { push_mnemonic(parser, $1); $$ = $1.start; }
    | other_mnemonic
    | guard MNEMONIC                    { push_mnemonic(parser, $2); $$ = $1; }
    | guard other_mnemonic
    ;

/* A head with its first operands and their commas. */
long_head
    : LEADING_RUN                       { push_run(parser, $1); $$ = $1.start; }
    | guard LEADING_RUN                 { push_run(parser, $2); $$ = $1; }
    ;

guard
    : "@" NAME                          { push_atom(parser, KIND(NAME), $2); $$ = $1.start; }
    | GUARD_RUN                         { push_atom(parser, KIND(NAME), $1); $$ = $1.start - 1; }
    | "@" "!" name                      { wrap_unary(parser, WORD_BANG, $2); $$ = $1.start; }
    ;

/* Opcodes are not reserved, and white space may come before a modifier's dot. */
other_mnemonic
    : NAME                              { push_mnemonic(parser, $1); $$ = $1.start; }
    | spaced_mnemonic                   { end_spaced_mnemonic(parser); $$ = $1; }
    ;

spaced_mnemonic
    : opcode modifier                   { start_spaced_mnemonic(parser, $1, $2); $$ = $1.start; }
    | spaced_mnemonic modifier          { add_modifier(parser, $2); $$ = $1; }
    ;

opcode: NAME | MNEMONIC ;

modifier: DOT_NAME | SPACE | TYPE | VECTOR | LINKAGE | UNIFIED | ALIAS ;

/* Here and in `value`, a plain name has rules of its own. It is by far the commonest case, and
 * every reduction costs time. */
operands
    : NAME                              { push_atom(parser, KIND(NAME), $1); }
    | operands "," NAME                 { push_atom(parser, KIND(NAME), $3); }
    | other_operand
    | operands "," other_operand
    ;

other_operand
    : other_value %dprec 2
    | "(" values ")" %dprec 1           { WRAP(LIST, $2, $1.start, $3.end); }
    | "(" ")"                           { WRAP(LIST, 0, $1.start, $2.end); }
    | vector
    | vector "|" destination            { JOIN(PAIR, 2); }
    | destination "|" destination       { JOIN(PAIR, 2); }
    | "[" location "]"                  { wrap_address(parser, span_of($1, $3), WORD_NONE); }
    | "[" location "]" UNIFIED          { wrap_address(parser, span_of($1, $4), WORD_UNIFIED); }
    | "[" location "," group_parts "]"  { WRAP(GROUP, 1 + $4, $1.start, $5.end); }
    ;

value
    : NAME                              { push_atom(parser, KIND(NAME), $1); }
    | other_value
    ;

other_value
    : selected
    | sink
    | expression
    | reference "+" expression          { JOIN(OFFSET, 2); }
    | "!" reference                     { wrap_unary(parser, WORD_BANG, $1); }
    | "-" reference                     { wrap_unary(parser, WORD_MINUS, $1); }
    | name "[" location "]"             { WRAP(ELEMENT, 2, AT_PARTS, $4.end); }
    ;

values
    : value                             { $$ = 1; }
    | values "," value                  { $$ = $1 + 1; }
    ;

vector: "{" values "}"                  { WRAP(VECTOR, $2, $1.start, $3.end); } ;

group_parts
    : group_part                        { $$ = 1; }
    | group_parts "," group_part        { $$ = $1 + 1; }
    ;

group_part: value | vector ;

location
    : reference
    | reference "+" expression          { JOIN(OFFSET, 2); }
    | expression
    ;

destination: reference | sink ;

reference
    : NAME                              { push_atom(parser, KIND(NAME), $1); }
    | selected
    ;

/* `add.x` is a component of a register named add, and `.b32` is also a mask of two byte lanes. */
selected
    : NAME selector                     { push_selected(parser, $1, $2); }
    | MNEMONIC                          { push_selected_opcode(parser, $1); }
    ;

selector: DOT_NAME | TYPE ;

/* ---- Constant expressions ---- */

expression
    : INTEGER                           { push_number(parser, KIND(INTEGER), $1); }
    | FLOAT                             { push_number(parser, KIND(FLOAT), $1); }
    | WARP_SZ                           { push_atom(parser, KIND(WARP_SIZE), $1); }
    | "(" expression ")"                { WRAP(PAREN, 1, $1.start, $3.end); }
    | "(" TYPE ")" expression %prec PREFIX
                                        { WRAP(CAST, 1, $1.start, AT_PARTS)->word = $2.atom->word; }
    | "+" expression %prec PREFIX       { wrap_unary(parser, WORD_PLUS, $1); }
    | "-" expression %prec PREFIX       { wrap_unary(parser, WORD_MINUS, $1); }
    | "!" expression %prec PREFIX       { wrap_unary(parser, WORD_BANG, $1); }
    | "~" expression %prec PREFIX       { wrap_unary(parser, WORD_TILDE, $1); }
    | expression "*" expression         { wrap_binary(parser, WORD_STAR); }
    | expression "/" expression         { wrap_binary(parser, WORD_SLASH); }
    | expression "%" expression         { wrap_binary(parser, WORD_PERCENT); }
    | expression "+" expression         { wrap_binary(parser, WORD_PLUS); }
    | expression "-" expression         { wrap_binary(parser, WORD_MINUS); }
    | expression "<<" expression        { wrap_binary(parser, WORD_SHIFT_LEFT); }
    | expression ">>" expression        { wrap_binary(parser, WORD_SHIFT_RIGHT); }
    | expression "<" expression         { wrap_binary(parser, WORD_LESS); }
    | expression ">" expression         { wrap_binary(parser, WORD_GREATER); }
    | expression "<=" expression        { wrap_binary(parser, WORD_LESS_EQUAL); }
    | expression ">=" expression        { wrap_binary(parser, WORD_GREATER_EQUAL); }
    | expression "==" expression        { wrap_binary(parser, WORD_EQUAL); }
    | expression "!=" expression        { wrap_binary(parser, WORD_NOT_EQUAL); }
    | expression "&" expression         { wrap_binary(parser, WORD_AMPERSAND); }
    | expression "^" expression         { wrap_binary(parser, WORD_CARET); }
    | expression "|" expression         { wrap_binary(parser, WORD_BAR); }
    | expression "&&" expression        { wrap_binary(parser, WORD_AND); }
    | expression "||" expression        { wrap_binary(parser, WORD_OR); }
    | expression "?" expression ":" expression
                                        { JOIN(CONDITIONAL, 3); }
    ;

/* ---- Variables ---- */

declaration
    : qualifiers
    | qualifiers declarators
    ;

qualifiers
    : first_qualifier                   { $$ = 1; }
    | qualifiers qualifier              { $$ = $1 + 1; }
    ;

/* A type cannot come first: there it starts the data of a section. */
first_qualifier
    : linkage
    | attribute
    | SPACE                             { wrap_qualifier(parser, $1, 0, $1.end); }
    | SPACE "[" number "]"              { wrap_qualifier(parser, $1, 1, $4.end); }
    | ALIGN number                      { wrap_qualifier(parser, $1, 1, AT_PARTS); }
    ;

qualifier
    : first_qualifier
    | TYPE                              { wrap_qualifier(parser, $1, 0, $1.end); }
    | VECTOR                            { wrap_qualifier(parser, $1, 0, $1.end); }
    | PTR                               { wrap_qualifier(parser, $1, 0, $1.end); }
    ;

linkage: LINKAGE                        { wrap_qualifier(parser, $1, 0, $1.end); } ;

attribute: ATTRIBUTE "(" attributes ")" { WRAP(ATTRIBUTE, $3, $1.start, $4.end); } ;

attributes
    : one_attribute                     { $$ = 1; }
    | attributes "," one_attribute      { $$ = $1 + 1; }
    ;

one_attribute
    : MANAGED                           { wrap_qualifier(parser, $1, 0, $1.end); }
    | UNIFIED "(" number "," number ")" { wrap_qualifier(parser, $1, 2, $6.end); }
    ;

declarators
    : declarator
    | declarators "," declarator
    ;

declarator
    : declared dimensions               { JOIN(DECLARATOR, 1 + $2); }
    | declared dimensions "=" initial_value
                                        { JOIN(DECLARATOR, 2 + $2); }
    ;

declared: name | range | sink ;

range: name "<" number ">"              { wrap_range(parser, $4.end); } ;

dimensions
    : %empty                            { $$ = 0; }
    | dimensions "[" "]"                { $$ = $1 + 1; WRAP(DIMENSION, 0, $2.start, $3.end); }
    | dimensions "[" number "]"         { $$ = $1 + 1; WRAP(DIMENSION, 1, $2.start, $4.end); }
    ;

initial_value
    : expression
    | address_of
    | integer "(" masked ")"            { WRAP(MASK, 2, AT_PARTS, $4.end); }
    | "{" "}"                           { WRAP(INITIALIZER, 0, $1.start, $2.end); }
    | "{" initial_values "}"            { WRAP(INITIALIZER, $2, $1.start, $3.end); }
    ;

initial_values
    : initial_value                     { $$ = 1; }
    | property                          { $$ = 1; }
    | initial_values "," initial_value  { $$ = $1 + 1; }
    | initial_values "," property       { $$ = $1 + 1; }
    ;

property
    : identifier "=" expression         { JOIN(PROPERTY, 2); }
    | identifier "=" identifier         { JOIN(PROPERTY, 2); }
    ;

masked: expression | address_of ;

address_of
    : initial_symbol
    | initial_symbol "+" expression     { JOIN(OFFSET, 2); }
    ;

/* `generic` is not reserved. */
initial_symbol
    : name
    | NAME "(" name ")"                 { wrap_generic(parser, $1, $4); }
    ;

/* ---- Functions ---- */

function
    : entry_header "{"                  { open_function(parser, $1, $2); }
    | entry_header ";"                  { finish_prototype(parser, $1, $2.end); }
    | func_header "{"                   { open_function(parser, $1, $2); }
    | func_header ";"                   { finish_prototype(parser, $1, $2.end); }
    | func_header %prec PROTOTYPE       { finish_prototype(parser, $1, AT_PARTS); }
    ;

/* A .pragma belongs to the header of an .entry, but ends the prototype of a .func. */
entry_header
    : maybe_linkage ENTRY maybe_attribute name maybe_parameters
                                        { $$ = $2; }
    | entry_header tuning
    | entry_header header_pragma
    ;

header_pragma: PRAGMA strings ";"       { WRAP(PRAGMA, $2, $1.start, $3.end); } ;

function_directives: %empty | function_directives tuning | function_directives header_pragma ;

func_header
    : maybe_linkage FUNC maybe_attribute maybe_parameters name maybe_parameters
                                        { $$ = $2; }
    | func_header tuning
    ;

maybe_linkage: %empty | linkage ;

maybe_attribute: %empty | attribute ;

maybe_parameters
    : %empty
    | "(" ")"                           { WRAP(PARAMETERS, 0, $1.start, $2.end); }
    | "(" parameter_list ")"            { WRAP(PARAMETERS, $2, $1.start, $3.end); }
    ;

parameter_list
    : parameter                         { $$ = 1; }
    | parameter_list "," parameter      { $$ = $1 + 1; }
    ;

parameter
    : qualifiers                        { JOIN(DECLARATION, $1); }
    | qualifiers declarator             { JOIN(DECLARATION, $1 + 1); }
    ;

tuning
    : TUNING_FLAG                       { wrap_qualifier(parser, $1, 0, $1.end); }
    | TUNING_COUNT number               { wrap_qualifier(parser, $1, 1, AT_PARTS); }
    | TUNING_SHAPE extents              { wrap_qualifier(parser, $1, $2, AT_PARTS); }
    | LANGUAGE languages                { wrap_qualifier(parser, $1, $2, AT_PARTS); }
    ;

extents
    : number                            { $$ = 1; }
    | number "," number                 { $$ = 2; }
    | number "," number "," number      { $$ = 3; }
    ;

languages
    : language                          { $$ = 1; }
    | languages "," language            { $$ = $1 + 1; }
    ;

language: string | number ;

/* ---- Lists of targets ---- */

list_name
    : NAME ":"                          { push_atom(parser, KIND(NAME), $1); }
    | LABEL_RUN                         { push_atom(parser, KIND(NAME), $1); }
    ;

target_list
    : list_name BRANCHTARGETS branch_targets ";"
                                        { FINISH(BRANCH_TARGETS, AT_PARTS, $4.end); }
    | list_name CALLTARGETS names ";"   { FINISH(CALL_TARGETS, AT_PARTS, $4.end); }
    | list_name CALLPROTOTYPE maybe_parameters callee maybe_parameters tunings ";"
                                        { FINISH(CALL_PROTOTYPE, AT_PARTS, $7.end); }
    ;

branch_targets: branch_target | branch_targets "," branch_target ;

branch_target: name | range ;

callee: sink | name ;

tunings: %empty | tunings tuning ;

/* ---- Directives ---- */

directive
    : VERSION FLOAT                     { finish_version(parser, $1, $2); }
    | TARGET identifiers                { FINISH(TARGET, $1.start, AT_PARTS); }
    | ADDRESS_SIZE number               { FINISH(ADDRESS_SIZE, $1.start, AT_PARTS); }
    | PRAGMA strings ";"                { FINISH(PRAGMA, $1.start, $3.end); }
    | ALIAS name "," name ";"           { FINISH(ALIAS, $1.start, $5.end); }
    ;

debug_directive
    : LOC position inlining             { finish_with_word(parser, KIND(LOC), $1.start, $1); }
    | FILE number path file_details     { FINISH(FILE, $1.start, AT_PARTS); }
    | SECTION section_name "{"          { if (!open_section(parser, $1, $3)) YYNOMEM; }
    | data_type data                    { finish_with_word(parser, KIND(DATA), $1.start, $1); }
    | DWARF data_type data              { finish_with_word(parser, KIND(DWARF), $1.start, $2); }
    | DWARF SECTION debug_symbol section_flags
                                        { finish_with_word(parser, KIND(DWARF), $1.start, $2); }
    | IR_SECTION "{" code_blocks "}"    { FINISH(IR_SECTION, $1.start, $4.end); }
    ;

position: number number number ;

inlining
    : %empty
    | "," FUNCTION_NAME debug_address "," INLINED_AT position
                                        { WRAP(PLACE, 3, $5.start, AT_PARTS); }
    ;

/* LLVM writes the directory as a string of its own. */
path: string | string string ;

file_details: %empty | "," number | "," number "," number ;

section_name
    : identifier
    | DOT_NAME                          { push_atom(parser, KIND(IDENTIFIER), $1); }
    ;

section_flags
    : %empty
    | "," string
    | "," string "," "@" NAME           { push_section_type(parser, $4, $5); }
    ;

data_type: TYPE | DWARF_SIZE ;

data: datum | data "," datum ;

datum
    : INTEGER                           { push_number(parser, KIND(INTEGER), $1); }
    | "-" integer                       { wrap_unary(parser, WORD_MINUS, $1); }
    | debug_address
    | debug_symbol "-" debug_symbol     { wrap_binary(parser, WORD_MINUS); }
    ;

debug_address
    : debug_symbol
    | debug_symbol "+" signed_integer   { JOIN(OFFSET, 2); }
    ;

debug_symbol
    : name
    | DOT_NAME                          { push_atom(parser, KIND(IDENTIFIER), $1); }
    ;

signed_integer
    : integer
    | "-" integer                       { wrap_unary(parser, WORD_MINUS, $1); }
    ;

code_blocks: %empty | code_blocks code_block ;

code_block
    : CODE_BLOCK "{" IR_NAME ":" string SOURCE_FILE ":" number RAW_SOURCE "}"
                                        { push_raw_source(parser, $9);
                                          WRAP(CODE_BLOCK, 3, $1.start, $10.end); }
    ;

/* ---- Leaves ---- */

name: NAME                              { push_atom(parser, KIND(NAME), $1); } ;
identifier: NAME                        { push_atom(parser, KIND(IDENTIFIER), $1); } ;
sink: SINK                              { push_atom(parser, KIND(SINK), $1); } ;
integer: INTEGER                        { push_number(parser, KIND(INTEGER), $1); } ;
string: STRING                          { push_string(parser, $1); } ;

number
    : INTEGER                           { push_number(parser, KIND(INTEGER), $1); }
    | WARP_SZ                           { push_atom(parser, KIND(WARP_SIZE), $1); }
    ;

names: name | names "," name ;

identifiers: identifier | identifiers "," identifier ;

strings
    : string                            { $$ = 1; }
    | strings "," string                { $$ = $1 + 1; }
    ;

%%

#define SYMBOL_OF_TOKEN(name) [TOKEN_##name] = GRAMMAR_##name,
static const uint8_t symbol_of[TOKEN_COMMENT] = {GRAMMAR_TOKENS(SYMBOL_OF_TOKEN)};

/* Comments may stand between any two tokens, so they go round the grammar. */
static inline int yylex(YYSTYPE *value, struct parser *parser)
{
    struct lexeme *lexeme = &value->GRAMMAR_NAME;
    for (;;) {
        enum token token = scanner_next(lexeme, parser->scanner.flex);
        parser->lookahead = lexeme->start;
        if (token < TOKEN_COMMENT)
            return symbol_of[token];
        if (token > TOKEN_LINE_MARKER)
            return GRAMMAR_INVALID;
        hold_comment(parser, token, *lexeme);
    }
}

/* The message waits for recovery, which reads the whole statement again. */
static int yyreport_syntax_error(const yypcontext_t *context, struct parser *parser)
{
    yysymbol_kind_t symbols[YYNTOKENS];
    bool expected[YYNTOKENS] = {false};
    for (int i = yypcontext_expected_tokens(context, symbols, YYNTOKENS); i-- > 0;)
        expected[symbols[i]] = true;
    for (enum token token = TOKEN_END; token < TOKEN_COMMENT; token++)
        parser->expected[token] = expected[symbol_of[token]];
    return 0;
}

/* Only a full stack gets here, and the caller deals with that. */
static void yyerror(struct parser *parser, const char *message)
{
    (void)parser;
    (void)message;
}
