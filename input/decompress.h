/* The text of one module of a binary. */
#ifndef INPUT_DECOMPRESS_H
#define INPUT_DECOMPRESS_H

#include "input/entry.h"
#include "input/storage.h"
#include "support/source.h"

/* Sets the source, without the NULs at its end, or else the reason why not. Returns false, with
 * errno set, if a read fails. */
bool decompress_module(struct arena *arena, const struct storage *storage,
                       const struct entry *entry, struct source *source, const char **refusal);

#endif
