/* C++ names, by the demangler of the system's C++ library. Linking that library would double the
 * time that every run takes to start, so it is loaded at the first name that needs it. */
#ifndef VIEWS_DEMANGLE_H
#define VIEWS_DEMANGLE_H

#include <stdbool.h>
#include <stddef.h>

/* It starts zeroed. */
struct demangler {
    void *library;
    char *(*demangle)(const char *name, char *buffer, size_t *length, int *status);
    bool has_looked;
    char *latest;
};

/* NULL if it is no C++ function's name, would grow too long, or there is no demangler. The text
 * lasts until the next call. */
const char *demangled(struct demangler *demangler, const char *name);

void demangler_free(struct demangler *demangler);

#endif
