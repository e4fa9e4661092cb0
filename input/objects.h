/* Finds the fatbins in an ELF file, or in the members of a static archive, through libelf. */
#ifndef INPUT_OBJECTS_H
#define INPUT_OBJECTS_H

#include "input/scan.h"

bool scan_objects(struct scan *scan);

#endif
