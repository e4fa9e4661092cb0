/* All that a file is besides its bytes. */
#ifndef CLI_ATTRIBUTES_H
#define CLI_ATTRIBUTES_H

#include <stdbool.h>

/* Gives one open file the owner, group, mode, access control list (ACL) and extended attributes of
 * another. False unless it now has them all. */
bool copy_attributes(int from, int to);

#endif
