/* What a comment is about, as far as its words tell. */
#ifndef TRANSFORM_COMMENTS_H
#define TRANSFORM_COMMENTS_H

#include "ast/node.h"

/* A run of the characters that make names. */
struct comment_word {
    const char *text;
    size_t length;
};

/* Moves on to the next word. Returns false if there is none. */
bool comment_next_word(struct comment_word *word);

/* Compilers write notes such as `// .globl f`, often some way from what they are about. This is the
 * name in such a note. For any other comment its length is 0. */
struct comment_word comment_compiler_subject(const ptxfe_node *comment);

/* Whether it speaks of copyright or a licence. */
bool comment_is_legal_notice(const ptxfe_node *comment);

#endif
