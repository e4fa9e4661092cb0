/* The PTX scanner. It never backs up, which the build checks: every prefix of a token is itself
 * matched by some rule. No pattern runs across a NUL, since Flex takes quadratic time to do so. */

%top{
#include "lexer/scanner.h"
}

%{
#include "support/pointer_map.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define YY_DECL enum token scanner_next(struct lexeme *lexeme, yyscan_t yyscanner)
#define YY_INPUT(buffer, result, size) ((result) = 0)

/* Flex's fatal path, which only a failed allocation reaches, would print and exit. */
#undef fprintf
#define fprintf(...) ((void)0)
#define exit(status) arena_out_of_memory(yyextra->arena)

/* The values that actions return: a token that is the first so many bytes of the match, or all of
 * it; a word, which may turn out to be reserved; and the run that has been gathered. */
#define SPAN(length) (lexeme->start = yytext - yyextra->text, lexeme->end = lexeme->start + (length))
#define FIRST(length, kind) (SPAN(length), TOKEN_##kind)
#define WHOLE(kind) FIRST(yyleng, kind)
#define WORD(length, kind) (SPAN(length), word(yyextra, lexeme, TOKEN_##kind))
#define WHOLE_LINES(kind) (SPAN(yyleng), whole_lines(yyextra, lexeme, TOKEN_##kind))
#define ENDS_RUN(kind) add_to_run(yyextra, lexeme, TOKEN_##kind, yytext, yyleng)
#define RUN (BEGIN(RUNS), end_of_run(yyextra, lexeme))
#define LOC_KEYWORD (BEGIN(RUNS), loc_keyword(yyextra, lexeme))

static inline void intern(struct scanner *scanner, struct lexeme *lexeme)
{
    if (scanner->atoms)
        lexeme->atom = atom_intern_padded(scanner->atoms, scanner->text + lexeme->start,
                                          lexeme->end - lexeme->start);
}

static inline enum token word(struct scanner *scanner, struct lexeme *lexeme, enum token plain)
{
    if (!scanner->atoms)
        return plain;
    intern(scanner, lexeme);
    return lexeme->atom->token ? lexeme->atom->token : scanner_classify(lexeme->atom);
}

static inline int without_blanks(const char *text, int length)
{
    while (text[length - 1] <= ' ')
        length--;
    return length;
}

static inline int without_returns(const char *text, int length)
{
    while (text[length - 1] == '\r')
        length--;
    return length;
}

static int without_separator(const char *text, int length)
{
    while (text[length - 1] == ':' || text[length - 1] == '.')
        length--;
    return length;
}

/* Takes an operand with its `,` or `;` and the space after that. True if the run can take no more. */
static inline bool add_to_run(struct scanner *scanner, struct lexeme *run, enum token first_token,
                              const char *text, int length)
{
    uint32_t start = text - scanner->text;
    run->end = start + without_blanks(text, length);
    scanner->operands[scanner->operand_count++] =
        (struct plain_operand){first_token, start, run->end - 1};
    return scanner->text[run->end - 1] == ';' || scanner->operand_count == MAX_PLAIN_OPERANDS;
}

static inline enum token end_of_run(const struct scanner *scanner, const struct lexeme *run)
{
    if (!scanner->operand_count)
        return run->atom->token;
    return scanner->text[run->end - 1] == ';' ? TOKEN_INSTRUCTION_RUN : TOKEN_LEADING_RUN;
}

static bool skip_known_inlining(struct scanner *scanner, struct lexeme *run);
static void add_inlining(struct scanner *scanner, struct lexeme *run, int length);
static enum token loc_keyword(struct scanner *scanner, struct lexeme *lexeme);
static enum token whole_lines(struct scanner *scanner, struct lexeme *lexeme, enum token run);
static enum token dotted(struct scanner *scanner, struct lexeme *lexeme);
static enum token mangled_name(struct scanner *scanner, struct lexeme *lexeme);
static enum token line_comment(struct scanner *scanner, struct lexeme *lexeme);
static enum token raw_source(struct scanner *scanner, struct lexeme *lexeme);
static enum token nul_bytes(struct scanner *scanner, struct lexeme *lexeme);
%}

/* Not `fast`: those tables are read one entry past their end when the byte 0xFF follows a NUL. */
%option reentrant prefix="ptxfe_scanner_" extra-type="struct scanner *"
%option 8bit full never-interactive nodefault warn
%option noyywrap nounput noinput nounistd noyyalloc noyyrealloc noyyfree

/* For a text whose lines end in CR. See `line_end` in support/source.h. */
%s CR_LINES

/* RUNS and DATA are INITIAL with the rules for runs; the others are inside one. See scanner.h. */
%s RUNS DATA
%x OPERANDS INLINING LOC_END

space     [ \t\r\n\f\x1a]
blank     [ \t]
follow    [a-zA-Z0-9_$]
name      [a-zA-Z]{follow}*|_([a-zA-Y0-9_$]{follow}*)?
dotword   \.{follow}+(::{follow}+(:{digits})?)*
opcode    [a-z][a-z0-9_]*
digits    [0-9]+
exponent  [eE][+-]?{digits}
integer   (0[0-7]*|[1-9][0-9]*|0[xX][0-9a-fA-F]+|0[bB][01]+)U?
decimal   {digits}\.[0-9]*|\.{digits}
bits      0[fF][0-9a-fA-F]{8}|0[dD][0-9a-fA-F]{16}
marker    #{blank}*(line)?{blank}*{digits}{blank}+
comment   "/*"([^*\0]|\*+[^*/\0])*

/* What runs are made of. These names are never reserved, and are not C++ names. */
register   "%"{follow}+
private    "$"{follow}+|_[a-zA-Y0-9_$]{follow}*
plain_name {register}|{private}|[a-zA-Z]{follow}*[0-9]
delimiter  [,;]{space}*
place      {digits_0}{blank}{digits_0}{blank}{digits_0}
digits_0   0|[1-9][0-9]*
inlining   " function_name "{private}", inlined_at "{place}
byte       [1-9]?[0-9]|1[0-9][0-9]|2[0-4][0-9]|25[0-5]
small      0|[1-9][0-9]{0,6}
wide_type  ".b32 "|".b64 "
storage    (".reg"|".param"){blank}+\.(pred|[bus]8|[busf](16|32|64)){blank}+
line_end   \r?\n{space}*
data_line  (".b8 "{byte}(","" "?{byte})*|{wide_type}{small}(","" "?{small})*){line_end}

%%

    /* The commonest tokens take the white space after them, which saves a match each. */
","{space}*                      return FIRST(1, COMMA);
";"{space}*                      return FIRST(1, SEMICOLON);
":"{space}*                      return FIRST(1, COLON);
"{"{space}*                      return FIRST(1, OPEN_BRACE);
"}"{space}*                      return FIRST(1, CLOSE_BRACE);
{space}+                         ;

{integer}                        return WHOLE(INTEGER);
{decimal}{exponent}?             |
{digits}{exponent}               |
{bits}                           return WHOLE(FLOAT);
\.{digits}{exponent}?{blank}+    return FIRST(without_blanks(yytext, yyleng), FLOAT); /* or it is a dotword */
{digits}(\.[0-9]*)?{follow}*     |
({decimal}|{digits})[eE][+-]     return WHOLE(BAD_NUMBER);

    /* These are never reserved, and not looking into their atoms saves a cache miss. */
[%$]{follow}+                    return SPAN(yyleng), intern(yyextra, lexeme), TOKEN_NAME;
"_Z"                             return SPAN(2), mangled_name(yyextra, lexeme);
{name}                           return WORD(yyleng, NAME);
{opcode}{dotword}+{blank}*       {
                                     SPAN(without_blanks(yytext, yyleng));
                                     enum token token = dotted(yyextra, lexeme);
                                     if (token != TOKEN_MNEMONIC || YY_START != RUNS)
                                         return token;
                                     yyextra->operand_count = 0;
                                     BEGIN(OPERANDS);
                                 }
".source_begin"{blank}*          return SPAN(yyleng), raw_source(yyextra, lexeme);
".b8"{digits}{blank}*            yyless(3); return WORD(3, DOT_NAME); /* LLVM writes `.b84,255` */
{dotword}{blank}*                return WORD(without_blanks(yytext, yyleng), DOT_NAME);

    /* Before PTX 2.2 a load could name a bank of constant memory: ld.const[2].u32. */
{opcode}{dotword}*".const["{digits}?"]"? {
                                     if (!yyextra->atoms || yytext[yyleng - 1] != ']')
                                         yyless(strchr(yytext, '[') - yytext);
                                     return SPAN(yyleng), dotted(yyextra, lexeme);
                                 }

{opcode}"."                      yyless(yyleng - 1); return WORD(yyleng, NAME);
{opcode}{dotword}+("."|":"|"::") {
                                     yyless(without_separator(yytext, yyleng));
                                     return SPAN(yyleng), dotted(yyextra, lexeme);
                                 }
{dotword}(":"|"::")              yyless(without_separator(yytext, yyleng)); return WORD(yyleng, DOT_NAME);

    /* Runs. The last rule of each sort matches what only starts like one, and gives that back. */
<RUNS>"bra"{blank}+              {
                                     SPAN(3), word(yyextra, lexeme, TOKEN_NAME);
                                     BEGIN(OPERANDS);
                                     yyextra->operand_count = 0;
                                 }
<RUNS>"@"{register}{blank}*      {
                                     SPAN(without_blanks(yytext, yyleng));
                                     lexeme->start++, intern(yyextra, lexeme);
                                     return TOKEN_GUARD_RUN;
                                 }
<RUNS,DATA>"$"{follow}+":"{space}* {
                                     SPAN(without_blanks(yytext, yyleng) - 1), intern(yyextra, lexeme);
                                     return TOKEN_LABEL_RUN;
                                 }
<RUNS,DATA>"$"{follow}+"::"      yyless(yyleng - 2); return WORD(yyleng, NAME);
<RUNS>{storage}{plain_name}("<"{small}">")?";"{space}* {
                                     return FIRST(without_blanks(yytext, yyleng), DECLARATION_RUN);
                                 }
<RUNS>(".reg"|".param"){blank}+(\.[a-z0-9]*)? |
<RUNS>{storage}(([%$a-zA-Z]|_[a-zA-Y0-9_$])[a-zA-Z0-9_$<>]*|_)? {
                                     yyless(strcspn(yytext, " \t"));
                                     return WORD(yyleng, DOT_NAME);
                                 }
<RUNS>"@%"                       yyless(1); return WHOLE(AT);

<OPERANDS>{
{plain_name}{delimiter}          if (ENDS_RUN(NAME)) return RUN;
{integer}{delimiter}             if (ENDS_RUN(INTEGER)) return RUN;
{bits}{delimiter}                if (ENDS_RUN(FLOAT)) return RUN;
"-"{integer}{delimiter}          if (ENDS_RUN(MINUS)) return RUN;
"["{plain_name}("+""-"?{integer})?"]"{delimiter}     if (ENDS_RUN(OPEN_BRACKET)) return RUN;
"{"{register}(","" "?{register})*"}"{delimiter}      if (ENDS_RUN(OPEN_BRACE)) return RUN;
"["?([-%$a-zA-Z0-9]|_[a-zA-Y0-9_$])[-+\]a-zA-Z0-9_$]* |
"{"[%a-zA-Z0-9_$, ]*"}"?         |
"[_"|.|\n                        yyless(0); return RUN;
<<EOF>>                          {
                                     scanner_seek(yyextra, yyextra->length);
                                     return RUN;
                                 }
}

<RUNS>".loc"{blank}{place}       SPAN(yyleng), lexeme->atom = NULL; BEGIN(LOC_END);
<RUNS>".loc"{blank}{place}","    SPAN(yyleng); BEGIN(skip_known_inlining(yyextra, lexeme) ? LOC_END : INLINING);
<INLINING>{inlining}             add_inlining(yyextra, lexeme, yyleng); BEGIN(LOC_END);
<LOC_END>{line_end}              {
                                     bool may_go_on = strchr(",/#", yyg->yy_hold_char);
                                     return may_go_on ? LOC_KEYWORD : (BEGIN(RUNS), TOKEN_LOC_RUN);
                                 }
<RUNS>".loc"{blank}+[0-9][ \t0-9]*  return SPAN(yyleng), LOC_KEYWORD;
<INLINING>[ \ta-zA-Z0-9_$,]+     |
<INLINING,LOC_END>.|\n           return LOC_KEYWORD;
<INLINING,LOC_END><<EOF>>        return LOC_KEYWORD;

<DATA>{data_line}*(".b8 "|{wide_type})[0-9][0-9, ]*\r? |
<DATA>{data_line}+(\.(b[0-9]*" "?)?)?                   return WHOLE_LINES(DATA_RUN);
<DATA>{wide_type}{private}{line_end}                    |
<DATA>{wide_type}("$"|_|{private})\r?                   return WHOLE_LINES(ADDRESS_RUN);

"::"                             return WHOLE(COLON_COLON);
"."                              return WHOLE(DOT);
"("                              return WHOLE(OPEN_PAREN);
")"                              return WHOLE(CLOSE_PAREN);
"["                              return WHOLE(OPEN_BRACKET);
"]"                              return WHOLE(CLOSE_BRACKET);
"+"                              return WHOLE(PLUS);
"-"                              return WHOLE(MINUS);
"*"                              return WHOLE(STAR);
"/"                              return WHOLE(SLASH);
"<"                              return WHOLE(LESS);
">"                              return WHOLE(GREATER);
"="                              return WHOLE(ASSIGN);
"%"                              return WHOLE(PERCENT);
"!"                              return WHOLE(BANG);
"|"                              return WHOLE(BAR);
"&"                              return WHOLE(AMPERSAND);
"^"                              return WHOLE(CARET);
"~"                              return WHOLE(TILDE);
"@"                              return WHOLE(AT);
"?"                              return WHOLE(QUESTION);
"<<"                             return WHOLE(SHIFT_LEFT);
">>"                             return WHOLE(SHIFT_RIGHT);
"<="                             return WHOLE(LESS_EQUAL);
">="                             return WHOLE(GREATER_EQUAL);
"=="                             return WHOLE(EQUAL);
"!="                             return WHOLE(NOT_EQUAL);
"&&"                             return WHOLE(AND);
"||"                             return WHOLE(OR);

"@@DWARF"                        return WHOLE(DWARF);
"@@"[A-Z]*                       return WHOLE(STRAY);

    /* A string has no escapes and may span lines. One that never ends is cut at its first. */
\"[^"\0]*\"                      return WHOLE(STRING);
\"[^"\0]*                        yyless(strcspn(yytext, "\r\n")); return WHOLE(OPEN_STRING);

<INITIAL,RUNS,DATA>"//"          return SPAN(2), line_comment(yyextra, lexeme);
<CR_LINES>"//"[^\r\0]*           |
{comment}\*+"/"                  return WHOLE(COMMENT);
{comment}\**                     return WHOLE(OPEN_COMMENT);

<INITIAL,RUNS,DATA>{marker}\"[^"\n\0]*\"[ \t\r0-9]*  return FIRST(without_returns(yytext, yyleng), LINE_MARKER);
<CR_LINES>{marker}\"[^"\r\0]*\"[ \t0-9]*   return WHOLE(LINE_MARKER);
<INITIAL,RUNS,DATA>#[^\n\0]*               return FIRST(without_returns(yytext, yyleng), PREPROCESSOR);
<CR_LINES>#[^\r\0]*              return WHOLE(PREPROCESSOR);

\0                               return SPAN(1), nul_bytes(yyextra, lexeme);
[\x80-\xff]+                     |
.                                return WHOLE(STRAY);

<<EOF>>                          lexeme->start = lexeme->end = yyextra->length; return TOKEN_END;

%%

/* An inlining is the `function_name` and `inlined_at` of a .loc. These are a third of -lineinfo
 * output, and most repeat one that Flex has matched. Comparing saves an eighth of the parse. */
static bool skip_known_inlining(struct scanner *scanner, struct lexeme *run)
{
    enum { ENTRIES = 256, LONGEST = 96, HASHED = 32 };
    if (!scanner->inlinings)
        scanner->inlinings = arena_calloc(scanner->arena, ENTRIES, sizeof *scanner->inlinings);
    scanner_restore(scanner);
    const char *rest = scanner->text + run->end;
    size_t room = scanner->length - run->end;
    const char *line_end = memchr(rest, '\n', room < LONGEST ? room : LONGEST);
    size_t length = line_end ? line_end - rest : 0;
    uint64_t hash = length < HASHED ? 0 : hash_bytes(0, line_end - HASHED, HASHED);

    const struct lexeme *known = scanner->latest_inlining = &scanner->inlinings[hash % ENTRIES];
    if (!known->atom || known->end - known->start > length ||
        memcmp(rest, scanner->text + known->start, known->end - known->start) != 0)
        return false;
    run->end += known->end - known->start;
    run->atom = known->atom;
    scanner_seek(scanner, run->end);
    return true;
}

static void add_inlining(struct scanner *scanner, struct lexeme *run, int length)
{
    const char *name = scanner->text + run->end + strlen(" function_name ");
    run->atom = atom_intern(scanner->atoms, name, strcspn(name, ","));
    *scanner->latest_inlining = (struct lexeme){run->end, run->end + length, run->atom};
    run->end += length;
}

/* Gives back all that follows `.loc`, for the grammar's own rules to read. */
static enum token loc_keyword(struct scanner *scanner, struct lexeme *lexeme)
{
    lexeme->end = lexeme->start + strlen(".loc");
    scanner_seek(scanner, lexeme->end);
    return word(scanner, lexeme, TOKEN_DOT_NAME);
}

/* Keeps the lines of data that are surely whole statements: the next line could go on with `,`. If
 * there is none, the token is the type at the start. */
static enum token whole_lines(struct scanner *scanner, struct lexeme *lexeme, enum token run)
{
    scanner_restore(scanner);
    const char *text = scanner->text + lexeme->start;
    int length = lexeme->end - lexeme->start;
    for (char next = text[length]; length; length--) {
        if (text[length - 1] == '\n' && (next == '.' || next == '$' || next == '}'))
            break;
        next = text[length - 1] > ' ' ? text[length - 1] : next;
    }
    lexeme->end = lexeme->start + (length ? without_blanks(text, length) : (int)strcspn(text, " "));
    scanner_seek(scanner, length ? lexeme->start + length : lexeme->end);
    return length ? run : word(scanner, lexeme, TOKEN_DOT_NAME);
}

/* Only an opcode keeps its dotted words: in `v.x` or `k.maxntid` they are tokens of their own. */
static enum token dotted(struct scanner *scanner, struct lexeme *lexeme)
{
    enum token token = word(scanner, lexeme, TOKEN_MNEMONIC);
    if (token == TOKEN_MNEMONIC)
        return token;
    lexeme->end = lexeme->start + strcspn(lexeme->atom->text, ".");
    scanner_seek(scanner, lexeme->end);
    return word(scanner, lexeme, TOKEN_NAME);
}

/* A C++ name often has hundreds of characters, and strspn passes them faster than Flex does. */
static enum token mangled_name(struct scanner *scanner, struct lexeme *lexeme)
{
    scanner_restore(scanner);
    lexeme->end += strspn(scanner->text + lexeme->end,
                          "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$");
    scanner_seek(scanner, lexeme->end);
    intern(scanner, lexeme);
    return TOKEN_NAME;
}

/* The same goes for a comment. */
static enum token line_comment(struct scanner *scanner, struct lexeme *lexeme)
{
    scanner_restore(scanner);
    const char *text = scanner->text + lexeme->start;
    int length = strcspn(text, "\n");
    scanner_seek(scanner, lexeme->start + length);
    lexeme->end = lexeme->start + without_returns(text, length);
    return TOKEN_COMMENT;
}

static enum token raw_source(struct scanner *scanner, struct lexeme *lexeme)
{
    scanner_seek(scanner, lexeme->end);
    const char *rest = scanner->text + lexeme->end;
    const char *closer = strstr(rest, RAW_SOURCE_CLOSER);
    lexeme->end += closer ? closer - rest + strlen(RAW_SOURCE_CLOSER) : strlen(rest);
    scanner_seek(scanner, lexeme->end);
    return closer ? TOKEN_RAW_SOURCE : TOKEN_OPEN_RAW_SOURCE;
}

static enum token nul_bytes(struct scanner *scanner, struct lexeme *lexeme)
{
    scanner_seek(scanner, lexeme->end);
    while (!scanner->text[lexeme->end]) /* this ends, as trailing NULs are not scanned */
        lexeme->end++;
    scanner_seek(scanner, lexeme->end);
    return TOKEN_STRAY;
}

void scanner_open(struct scanner *scanner, const struct source *source)
{
    scanner->text = source->text;
    scanner->length = source->length;
    while (scanner->length && !scanner->text[scanner->length - 1])
        scanner->length--;
    yyscan_t flex;
    yylex_init_extra(scanner, &flex);
    yy_scan_buffer(scanner->text, scanner->length + 2, flex);
    scanner->flex = flex;
    struct yyguts_t *yyg = flex;
    BEGIN(source->line_end == '\r' ? CR_LINES : INITIAL);
    scanner_seek(scanner, source_bom_length(source));
}

void *bare_scanner_open(struct bare_scanner *bare, const struct source *source)
{
    bare->arena = (struct arena){.next = bare->memory, .limit = bare->memory + sizeof bare->memory};
    bare->scanner = (struct scanner){.arena = &bare->arena};
    scanner_open(&bare->scanner, source);
    return bare->scanner.flex;
}

void scanner_seek(struct scanner *scanner, uint32_t offset)
{
    struct yyguts_t *yyg = scanner->flex;
    scanner_restore(scanner);
    yyg->yy_c_buf_p = scanner->text + offset;
    yyg->yy_hold_char = *yyg->yy_c_buf_p;

    /* The first scan loads its position from the buffer's state, and the last one changes that. */
    YY_CURRENT_BUFFER_LVALUE->yy_buf_pos = yyg->yy_c_buf_p;
}

void scanner_allow_runs(struct scanner *scanner, enum runs runs)
{
    struct yyguts_t *yyg = scanner->flex;
    if (YY_START != CR_LINES)
        BEGIN(runs == RUNS_OF_CODE ? RUNS : runs == RUNS_OF_DATA ? DATA : INITIAL);
}

void scanner_restore(struct scanner *scanner)
{
    struct yyguts_t *yyg = scanner->flex;
    if (yyg)
        *yyg->yy_c_buf_p = yyg->yy_hold_char;
}

void *yyalloc(yy_size_t size, yyscan_t flex)
{
    return arena_alloc(yyget_extra(flex)->arena, size);
}

/* Flex resizes only buffers that it fills itself, and its stack of them. We have neither. */
void *yyrealloc(void *memory, yy_size_t size, yyscan_t flex)
{
    return NULL;
}

void yyfree(void *memory, yyscan_t flex)
{
}
