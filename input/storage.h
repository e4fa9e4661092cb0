/* The bytes of a binary, to be read in any order and by any thread. Most of a library is machine
 * code, which thus never comes into memory. */
#ifndef INPUT_STORAGE_H
#define INPUT_STORAGE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct storage {
    int descriptor; /* or -1, and then: */
    char *memory;
    uint64_t size;
};

/* These three return false with errno set. */

/* Takes over a stream of which `head` has been read, and leaves it at its end. What cannot be read
 * in any order, such as a pipe, is copied to a temporary file with no name. */
bool storage_open(struct storage *storage, FILE *stream, const char *head, size_t head_length);

/* For a path that an input names, so only a regular file will do. */
bool storage_open_file(struct storage *storage, const char *path);

/* The bytes must lie within the storage. */
bool storage_read(const struct storage *storage, uint64_t offset, void *bytes, size_t length);

void storage_close(struct storage *storage);

#endif
