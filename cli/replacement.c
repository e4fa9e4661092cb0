/* The new text goes into a temporary file, which is then renamed over the target. Where that would
 * change who may use the file, or part it from its other names, the text is copied into it. */
#include "cli/replacement.h"

#include "cli/attributes.h"
#include "cli/message.h"
#include "cli/path.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

bool replacement_open(struct replacement *replacement, const char *path)
{
    *replacement = (struct replacement){0};
    bool exists = access(path, W_OK) == 0;
    if (!exists && errno != ENOENT)
        return false;
    struct temporary *temporary = &replacement->temporary;
    replacement->target = follow_links(path);
    enter_critical_section();
    if (replacement->target &&
        temporary_open(temporary, replacement->target, exists ? 0600 : 0666)) {
        replacement->stream = fdopen(temporary->descriptor, "wb");
        if (!replacement->stream)
            close(temporary->descriptor);
    }
    leave_critical_section();
    if (replacement->stream)
        return true;
    replacement_abandon(replacement);
    return false;
}

static bool rename_over(struct replacement *replacement)
{
    if (rename(replacement->temporary.path, replacement->target) != 0)
        return false;
    temporary_forget(&replacement->temporary);
    return true;
}

static bool copy_range(int from, int to, off_t at, off_t end)
{
    char block[32 << 10];
    while (at < end) {
        size_t wanted = end - at < (off_t)sizeof block ? (size_t)(end - at) : sizeof block;
        ssize_t count = pread(from, block, wanted, at);
        if (count <= 0 || (count = pwrite(to, block, (size_t)count, at)) <= 0)
            return false;
        at += count;
    }
    return fsync(to) == 0;
}

/* What lies past the old end goes first, so that a full disk is met while the old text is whole. */
static bool copy_into(struct replacement *replacement, int target, off_t old_size)
{
    int source = replacement->temporary.descriptor;
    off_t size = lseek(source, 0, SEEK_END);
    bool has_room = size >= 0 && copy_range(source, target, old_size, size);
    if (has_room && copy_range(source, target, 0, size < old_size ? size : old_size) &&
        ftruncate(target, size) == 0)
        return true;
    int cause = errno;
    if (has_room || ftruncate(target, old_size) != 0) {
        complain("%s is only partly written; all of its new text is in %s", replacement->target,
                 replacement->temporary.path);
        temporary_forget(&replacement->temporary);
    }
    errno = cause;
    return false;
}

static bool replace_existing(struct replacement *replacement, int target)
{
    struct stat old;
    if (fstat(target, &old) != 0)
        return false;
    if (old.st_nlink == 1 && copy_attributes(target, replacement->temporary.descriptor))
        return rename_over(replacement);
    return copy_into(replacement, target, old.st_size);
}

static bool put_in_place(struct replacement *replacement)
{
    if (!temporary_give_name(&replacement->temporary, replacement->target))
        return false;
    int target = open(replacement->target, O_WRONLY);
    if (target < 0)
        return errno == ENOENT && rename_over(replacement);
    bool is_done = replace_existing(replacement, target);
    int cause = errno;
    close(target);
    errno = cause;
    return is_done;
}

bool replacement_commit(struct replacement *replacement)
{
    FILE *stream = replacement->stream;
    bool is_done = fflush(stream) == 0 && !ferror(stream) && fsync(fileno(stream)) == 0;
    enter_critical_section();
    is_done = is_done && put_in_place(replacement);
    leave_critical_section();
    replacement_abandon(replacement);
    return is_done;
}

void replacement_abandon(struct replacement *replacement)
{
    int cause = errno;
    if (replacement->stream)
        fclose(replacement->stream);
    enter_critical_section();
    temporary_remove(&replacement->temporary);
    leave_critical_section();
    free(replacement->target);
    errno = cause;
}
