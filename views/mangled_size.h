/* How long a C++ name grows when it is demangled. */
#ifndef VIEWS_MANGLED_SIZE_H
#define VIEWS_MANGLED_SIZE_H

#include <stdbool.h>

/* A demangler takes stack in proportion to the name. GNU's refuses longer ones anyway. */
enum { LONGEST_MANGLED_NAME = 1024 };

/* Whether a name that starts with _Z can be demangled at a cost in proportion to its length. */
bool is_cheap_to_demangle(const char *name);

#endif
