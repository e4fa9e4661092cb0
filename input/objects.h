/* Finds the fatbins in an ELF file, or in the members of a static archive, through libelf. */
#ifndef INPUT_OBJECTS_H
#define INPUT_OBJECTS_H

#include "input/scan.h"

#define ELF_MAGIC "\177ELF"

bool scan_objects(struct scan *scan);

#endif
