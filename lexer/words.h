/* Whether text that a caller gives is one word of PTX, as the scanner reads it. `arena` is for
 * memory that is given back before the call returns. */
#ifndef LEXER_WORDS_H
#define LEXER_WORDS_H

#include "support/arena.h"

/* A name that a declaration may have. */
bool is_name_text(struct arena *arena, const char *text);

/* An opcode and its dotted modifiers, known or not. */
bool is_mnemonic_text(struct arena *arena, const char *text);

#endif
