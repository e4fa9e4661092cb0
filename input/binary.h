/* Lists the PTX in a program, library, object, static archive or fatbin. */
#ifndef INPUT_BINARY_H
#define INPUT_BINARY_H

#include "input/entry.h"
#include "input/storage.h"

/* Adds at least one entry, or else sets the reason why there is none. Returns false, with errno
 * set, if a read fails. `path` is NULL if the binary has none. */
bool find_binary_modules(struct arena *arena, const struct storage *storage, const char *path,
                         entry_list *entries, const char **refusal);

#endif
