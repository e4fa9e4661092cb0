/* The output of `cuobjdump -ptx`: modules between banners. */
#ifndef INPUT_LISTING_H
#define INPUT_LISTING_H

#include "support/source.h"

bool is_listing(const struct source *source);

/* The text of the first module at or after this offset. Its start is PTXFE_NO_OFFSET if none is. */
ptxfe_span find_listed_module(const struct source *listing, uint32_t from);

#endif
