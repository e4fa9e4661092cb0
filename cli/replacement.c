#include "cli/replacement.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A path to `name` from the directory of `path`, for the caller to free. */
static char *beside(const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    int directory = slash && name[0] != '/' ? (int)(slash + 1 - path) : 0;
    char *joined = NULL;
    return asprintf(&joined, "%.*s%s", directory, path, name) < 0 ? NULL : joined;
}

/* Unlike realpath, this also follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    char *target = strdup(path);
    char link[PATH_MAX];
    for (ssize_t length; target && (length = readlink(target, link, sizeof link - 1)) >= 0;) {
        link[length] = '\0';
        char *next = beside(target, link);
        free(target);
        target = next;
    }
    return target;
}

static mode_t default_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool open_temporary(struct replacement *replacement, const struct stat *old)
{
    char *name = beside(replacement->target, ".ptxfe-XXXXXX");
    int descriptor = name ? mkstemp(name) : -1;
    if (descriptor < 0) {
        free(name);
        return false;
    }
    replacement->temporary = name;
    replacement->stream = fdopen(descriptor, "wb");
    if (!replacement->stream) {
        close(descriptor);
        return false;
    }
    /* Only root may give a file away, so for others the new file is their own. */
    if (old && fchown(descriptor, old->st_uid, old->st_gid) != 0 && errno != EPERM && errno != EINVAL)
        return false;
    return fchmod(descriptor, old ? old->st_mode & 07777 : default_mode()) == 0;
}

bool replacement_open(struct replacement *replacement, const char *path)
{
    *replacement = (struct replacement){0};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return false;
    if (exists && !S_ISREG(old.st_mode)) {
        replacement->stream = fopen(path, "wb");
        return replacement->stream;
    }
    replacement->target = follow_links(path);
    if (replacement->target && open_temporary(replacement, exists ? &old : NULL))
        return true;
    replacement_abandon(replacement);
    return false;
}

bool replacement_commit(struct replacement *replacement)
{
    FILE *stream = replacement->stream;
    bool is_done = fflush(stream) == 0 && !ferror(stream);
    if (is_done && replacement->temporary)
        is_done = fsync(fileno(stream)) == 0 && rename(replacement->temporary, replacement->target) == 0;
    if (is_done) {
        free(replacement->temporary);
        replacement->temporary = NULL;
    }
    replacement_abandon(replacement);
    return is_done;
}

void replacement_abandon(struct replacement *replacement)
{
    int cause = errno;
    if (replacement->stream)
        fclose(replacement->stream);
    if (replacement->temporary)
        unlink(replacement->temporary);
    free(replacement->temporary);
    free(replacement->target);
    errno = cause;
}
