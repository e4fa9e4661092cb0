/* The scanner as the grammar sees it: a dotted mnemonic is one token, and names come interned. */
#ifndef LEXER_SCANNER_H
#define LEXER_SCANNER_H

#include "support/atom.h"
#include "support/source.h"

/* clang-format off */
#define PUNCTUATION_TOKENS(X)                                                                      \
    X(COLON_COLON) X(DOT) X(COMMA) X(SEMICOLON) X(COLON) X(OPEN_PAREN) X(CLOSE_PAREN)              \
    X(OPEN_BRACKET) X(CLOSE_BRACKET) X(OPEN_BRACE) X(CLOSE_BRACE) X(PLUS) X(MINUS) X(STAR)         \
    X(SLASH) X(LESS) X(GREATER) X(ASSIGN) X(PERCENT) X(BANG) X(BAR) X(AMPERSAND) X(CARET) X(TILDE) \
    X(AT) X(QUESTION) X(SHIFT_LEFT) X(SHIFT_RIGHT) X(LESS_EQUAL) X(GREATER_EQUAL) X(EQUAL)         \
    X(NOT_EQUAL) X(AND) X(OR)

/* Those that the grammar takes. The ones from VERSION on are reserved words: see support/word.h. */
#define GRAMMAR_TOKENS(X)                                                                          \
    PUNCTUATION_TOKENS(X)                                                                          \
    X(INTEGER) X(FLOAT) X(STRING) X(RAW_SOURCE) X(DWARF) X(NAME) X(SINK) X(MNEMONIC) X(DOT_NAME)   \
    X(GUARD_RUN) X(LABEL_RUN) X(INSTRUCTION_RUN) X(LEADING_RUN) X(LOC_RUN) X(DATA_RUN)             \
    X(ADDRESS_RUN) X(DECLARATION_RUN)                                                              \
    X(VERSION) X(TARGET) X(ADDRESS_SIZE) X(FILE) X(LOC) X(PRAGMA) X(ALIAS) X(SECTION)              \
    X(IR_SECTION) X(ENTRY) X(FUNC) X(LINKAGE) X(SPACE) X(BRANCHTARGETS) X(CALLTARGETS)             \
    X(CALLPROTOTYPE) X(ATTRIBUTE) X(CODE_BLOCK) X(IR_NAME) X(SOURCE_FILE) X(FUNCTION_NAME)         \
    X(INLINED_AT) X(WARP_SZ) X(TYPE) X(VECTOR) X(ALIGN) X(PTR) X(MANAGED) X(UNIFIED)               \
    X(TUNING_COUNT) X(TUNING_SHAPE) X(TUNING_FLAG) X(LANGUAGE) X(DWARF_SIZE)
/* clang-format on */

#define TOKEN_ENUMERATOR(name) TOKEN_##name,
enum token {
    TOKEN_END,
    GRAMMAR_TOKENS(TOKEN_ENUMERATOR) TOKEN_COMMENT,
    TOKEN_LINE_MARKER,

    /* Text that is no PTX at all. */
    TOKEN_STRAY,
    TOKEN_BAD_NUMBER,
    TOKEN_OPEN_STRING,
    TOKEN_OPEN_COMMENT,
    TOKEN_OPEN_RAW_SOURCE,
    TOKEN_PREPROCESSOR,
    TOKEN_COUNT
};

struct lexeme {
    uint32_t start, end;
    struct atom *atom; /* of a name, mnemonic or dotted word; otherwise unset */
};

#define RAW_SOURCE_OPENER ".source_begin"
#define RAW_SOURCE_CLOSER ".source_end"

/* A run is one token for text that compilers write all the time, and that would be many. Each token
 * and each reduction costs the GLR parser about 100 instructions, so runs halve its work.
 *
 *   GUARD_RUN        `@%p1`, with the span and the atom of its name
 *   LABEL_RUN        `$L1:`, likewise
 *   INSTRUCTION_RUN  a mnemonic, plain operands and the `;`. Its atom is the mnemonic's
 *   LEADING_RUN      the same up to the `,` before the first operand that is not plain
 *   DECLARATION_RUN  `.reg .b32 %r<9>;` or `.param .b64 param0;`
 *   LOC_RUN          a .loc that ends its line. Its atom is its function_name, or NULL
 *   DATA_RUN         lines such as `.b8 1,2`: see ast/packed_data.h
 *   ADDRESS_RUN      a line such as `.b64 $label`
 */
struct plain_operand {
    enum token first_token; /* of `%r1`, `4`, `0f3F800000`, `-4`, `[%r1+4]` or `{%r1, %r2}` */
    uint32_t start, end;
};

enum { MAX_PLAIN_OPERANDS = 8 };

struct scanner {
    void *flex;
    char *text;
    uint32_t length; /* without trailing NULs */
    struct arena *arena;

    /* If NULL, the scanner allocates nothing, and a word is a NAME, MNEMONIC or DOT_NAME. */
    struct atom_table *atoms;

    /* Of the latest run that has a mnemonic. */
    struct plain_operand operands[MAX_PLAIN_OPERANDS];
    size_t operand_count;

    /* The inlinings of earlier LOC_RUNs, by their hash; and the entry for the one being read. */
    struct lexeme *inlinings, *latest_inlining;
};

/* `arena` and `atoms` must be set. While a scan is open, Flex keeps a NUL in the source text right
 * after the latest token; scanner_seek and scanner_restore put the byte back. */
void scanner_open(struct scanner *scanner, const struct source *source);
enum token scanner_next(struct lexeme *lexeme, void *flex);
void scanner_seek(struct scanner *scanner, uint32_t offset);
void scanner_restore(struct scanner *scanner);

/* A scanner that interns no names, and needs no memory but its own. Flex takes about 300 bytes. */
struct bare_scanner {
    struct scanner scanner;
    struct arena arena;
    _Alignas(ARENA_ALIGNMENT) char memory[1024];
};

/* Returns what scanner_next takes. */
void *bare_scanner_open(struct bare_scanner *bare, const struct source *source);

/* A scanner starts without runs. They need `atoms`. */
enum runs { NO_RUNS, RUNS_OF_CODE, RUNS_OF_DATA };
void scanner_allow_runs(struct scanner *scanner, enum runs runs);

/* For the scanner's rules: what a word is, worked out the first time that it is seen. */
enum token scanner_classify(struct atom *word);

#endif
