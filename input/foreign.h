/* Recognises the files that people bring in place of PTX. Each answer names the cause and the next
 * step; it is NULL if the text is not recognised. */
#ifndef INPUT_FOREIGN_H
#define INPUT_FOREIGN_H

#include "support/source.h"

/* By the first bytes: what is not worth parsing. */
const char *describe_foreign_format(const struct source *source);

/* The part of that which any text shares, JSON too. */
const char *describe_foreign_encoding(const char *text, size_t length);

bool is_json_tree(const struct source *source);

/* By its words: for text whose very first statement did not parse. */
const char *describe_foreign_language(const struct source *source);

#endif
