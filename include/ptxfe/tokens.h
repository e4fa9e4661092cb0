/* ptxfe: tokens, without a parse. Include <ptxfe/ptxfe.h>. */
#ifndef PTXFE_TOKENS_H
#define PTXFE_TOKENS_H

#include <ptxfe/base.h>

/* `ld.shared::cta` is five tokens: identifier, dot, identifier, colon_colon, identifier. */
typedef enum ptxfe_token_kind {
    PTXFE_TOKEN_INVALID,       /* text that is no PTX */
    PTXFE_TOKEN_COLON_COLON,   /* :: */
    PTXFE_TOKEN_DOT,           /* . */
    PTXFE_TOKEN_COMMA,         /* , */
    PTXFE_TOKEN_SEMICOLON,     /* ; */
    PTXFE_TOKEN_COLON,         /* : */
    PTXFE_TOKEN_OPEN_PAREN,    /* ( */
    PTXFE_TOKEN_CLOSE_PAREN,   /* ) */
    PTXFE_TOKEN_OPEN_BRACKET,  /* [ */
    PTXFE_TOKEN_CLOSE_BRACKET, /* ] */
    PTXFE_TOKEN_OPEN_BRACE,    /* { */
    PTXFE_TOKEN_CLOSE_BRACE,   /* } */
    PTXFE_TOKEN_PLUS,          /* + */
    PTXFE_TOKEN_MINUS,         /* - */
    PTXFE_TOKEN_STAR,          /* * */
    PTXFE_TOKEN_SLASH,         /* / */
    PTXFE_TOKEN_LESS,          /* < */
    PTXFE_TOKEN_GREATER,       /* > */
    PTXFE_TOKEN_ASSIGN,        /* = */
    PTXFE_TOKEN_PERCENT,       /* % */
    PTXFE_TOKEN_BANG,          /* ! */
    PTXFE_TOKEN_BAR,           /* | */
    PTXFE_TOKEN_AMPERSAND,     /* & */
    PTXFE_TOKEN_CARET,         /* ^ */
    PTXFE_TOKEN_TILDE,         /* ~ */
    PTXFE_TOKEN_AT,            /* @ */
    PTXFE_TOKEN_QUESTION,      /* ? */
    PTXFE_TOKEN_SHIFT_LEFT,    /* << */
    PTXFE_TOKEN_SHIFT_RIGHT,   /* >> */
    PTXFE_TOKEN_LESS_EQUAL,    /* <= */
    PTXFE_TOKEN_GREATER_EQUAL, /* >= */
    PTXFE_TOKEN_EQUAL,         /* == */
    PTXFE_TOKEN_NOT_EQUAL,     /* != */
    PTXFE_TOKEN_AND,           /* && */
    PTXFE_TOKEN_OR,            /* || */
    PTXFE_TOKEN_IDENTIFIER,    /* add, $L0, and the 1d of tex.1d */
    PTXFE_TOKEN_REGISTER,      /* %r1 */
    PTXFE_TOKEN_STRING,        /* "k.cu" */
    PTXFE_TOKEN_DECIMAL,       /* 19 */
    PTXFE_TOKEN_HEXADECIMAL,   /* 0x13 */
    PTXFE_TOKEN_OCTAL,         /* 023 */
    PTXFE_TOKEN_BINARY,        /* 0b10011 */
    PTXFE_TOKEN_FLOAT,         /* 1.5 */
    PTXFE_TOKEN_EXPONENT,      /* 15e-1 */
    PTXFE_TOKEN_FLOAT_BITS,    /* 0f3FC00000 */
    PTXFE_TOKEN_DOUBLE_BITS,   /* 0d3FF8000000000000 */
    PTXFE_TOKEN_DWARF,         /* @@DWARF */
    PTXFE_TOKEN_RAW_SOURCE,    /* from .source_begin to .source_end */
    PTXFE_TOKEN_COMMENT,       /* either kind */
    PTXFE_TOKEN_LINE_MARKER    /* #line 4 "k.cu" */
} ptxfe_token_kind;

/* The white space before a token. */
typedef enum ptxfe_gap { PTXFE_GAP_NONE, PTXFE_GAP_SPACE, PTXFE_GAP_NEWLINE } ptxfe_gap;

typedef struct ptxfe_token {
    ptxfe_token_kind kind;
    ptxfe_gap gap;
    ptxfe_span span;
    uint32_t line, column; /* from 1; a column counts bytes */
    const char *text;      /* not NUL-terminated; it lives as long as the lexer */
    size_t length;
} ptxfe_token;

/* A stream of tokens over its own copy of some text. */
typedef struct ptxfe_lexer ptxfe_lexer;

/* PTXFE_BAD_ARGUMENT if the text is longer than PTXFE_MAX_INPUT. */
PTXFE_API ptxfe_status ptxfe_lexer_new(const char *text, size_t length, ptxfe_lexer **lexer);

/* Returns false at the end of the text. It allocates nothing, and cannot fail. */
PTXFE_API bool ptxfe_lexer_next(ptxfe_lexer *lexer, ptxfe_token *token);

/* NULL is fine. */
PTXFE_API void ptxfe_lexer_free(ptxfe_lexer *lexer);

/* "register" for PTXFE_TOKEN_REGISTER, and so on. */
PTXFE_API const char *ptxfe_token_kind_name(ptxfe_token_kind kind);

/* Tokens back to text: each one's gap, then its text. A line comment always ends its line. */
PTXFE_API ptxfe_status ptxfe_tokens_write(const ptxfe_token *tokens, size_t count,
                                          ptxfe_writer *writer, void *context);

/* Writes a token a line: position, kind and text. PTXFE_INVALID if any of them is invalid. */
PTXFE_API ptxfe_status ptxfe_dump_tokens(const char *text, size_t length, ptxfe_writer *writer,
                                         void *context);

#endif
