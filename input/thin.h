/* A thin archive holds the paths of its members, and not their bytes. libelf does not read one. */
#ifndef INPUT_THIN_H
#define INPUT_THIN_H

#include "input/scan.h"

/* `path` is the archive's own, from whose directory the others count. */
bool scan_thin_archive(struct scan *scan, const char *path);

#endif
