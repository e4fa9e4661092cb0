/* The output of `cuobjdump -ptx`: sections, each with a banner, a few lines of facts and a body. */
#ifndef INPUT_LISTING_H
#define INPUT_LISTING_H

#include "input/entry.h"
#include "support/source.h"

bool is_listing(const struct source *source);

void find_listed_modules(struct arena *arena, const struct source *listing, entry_list *entries);

#endif
