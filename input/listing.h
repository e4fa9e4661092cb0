/* The output of `cuobjdump -ptx`: sections, each with a banner, a few lines of facts and a body. */
#ifndef INPUT_LISTING_H
#define INPUT_LISTING_H

#include "support/source.h"

bool is_listing(const struct source *source);

/* A place in a listing. It starts zeroed. */
struct listing_cursor {
    uint32_t banner;        /* of the next section */
    uint32_t fatbin_banner; /* the first of that kind from there on, once it has been found */
};

/* The text of the next module. Its start is PTXFE_NO_OFFSET if there is none. */
ptxfe_span next_listed_module(const struct source *listing, struct listing_cursor *cursor);

#endif
