/* ptxfe: the release of these headers. Include <ptxfe/ptxfe.h>.
 *
 * ptxfe_library_version gives that of the library which a program runs with. */
#ifndef PTXFE_VERSION_H
#define PTXFE_VERSION_H

#define PTXFE_VERSION_MAJOR 0
#define PTXFE_VERSION_MINOR 2
#define PTXFE_VERSION_PATCH 0

#endif
