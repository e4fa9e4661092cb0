/* A fatbin is NVIDIA's container for GPU code: a header, then entries that each hold PTX, a cubin
 * or LTO IR for one target. */
#ifndef INPUT_FATBIN_H
#define INPUT_FATBIN_H

#include "input/scan.h"

#define FATBIN_MAGIC "\x50\xED\x55\xBA"

/* Reads the headers of the fatbins that fill the extent, with zeros between them. */
bool scan_fatbins(struct scan *scan, struct extent extent);

/* For a binary in which the scan found no PTX: what it has instead. */
const char *describe_other_code(const struct scan *scan);

#endif
