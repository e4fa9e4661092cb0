#include "cli/path.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

char *path_beside(const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    int directory = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;
    char *joined = NULL;
    return asprintf(&joined, "%.*s%s", directory, path, name) < 0 ? NULL : joined;
}

/* A number on the file system that holds /dev/fd, which on Linux takes in /proc/PID/fd. Else -1. */
static int descriptor_named(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    if (!*name || name[strspn(name, "0123456789")])
        return -1;
    char *directory = path_beside(path, ".");
    struct stat own;
    struct stat descriptors;
    bool is_descriptor = directory && stat(directory, &own) == 0 &&
                         stat("/dev/fd", &descriptors) == 0 && own.st_dev == descriptors.st_dev;
    free(directory);
    return is_descriptor ? (int)strtol(name, NULL, 10) : -1;
}

char *follow_links(const char *path)
{
    char *target = strdup(path);
    char link[PATH_MAX];
    for (int count = 0; target && descriptor_named(target) < 0; count++) {
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = '\0';
        char *next = count < MAX_LINKS ? path_beside(target, link) : NULL;
        free(target);
        target = next;
        errno = count < MAX_LINKS ? errno : ELOOP;
    }
    return target;
}

static int descriptor_behind(const char *path)
{
    char *target = follow_links(path);
    int descriptor = target ? descriptor_named(target) : -1;
    free(target);
    return descriptor;
}

bool is_stream(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && (!S_ISREG(facts.st_mode) || descriptor_behind(path) >= 0);
}

/* Opening a descriptor's name again would give it a position of its own, and fails for a socket. */
FILE *open_stream(const char *path)
{
    int descriptor = descriptor_behind(path);
    struct stat named;
    struct stat own;
    if (descriptor < 0 || stat(path, &named) != 0 || fstat(descriptor, &own) != 0 ||
        !is_same_file(&named, &own))
        return fopen(path, "ab");
    if ((fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) {
        errno = EBADF;
        return NULL;
    }
    int copy = dup(descriptor);
    FILE *stream = copy < 0 ? NULL : fdopen(copy, "wb");
    if (copy >= 0 && !stream)
        close(copy);
    return stream;
}
