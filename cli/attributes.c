#include "cli/attributes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__linux__)
#include <sys/xattr.h>

/* The kernel's limit, both on the list of names and on one value. */
enum { MAX_ATTRIBUTE_SIZE = 64 << 10 };

/* The ACL is one of the attributes. A new file may have inherited one from its directory. */
static bool copy_extended_attributes(int from, int to)
{
    if (fremovexattr(to, "system.posix_acl_access") != 0 && errno != ENODATA && errno != ENOTSUP)
        return false;
    char *names = malloc((size_t)2 * MAX_ATTRIBUTE_SIZE);
    if (!names)
        return false;
    char *value = names + MAX_ATTRIBUTE_SIZE;
    ssize_t length = flistxattr(from, names, MAX_ATTRIBUTE_SIZE);
    bool is_copied = length >= 0 || errno == ENOTSUP;
    for (ssize_t at = 0; is_copied && at < length; at += (ssize_t)strlen(names + at) + 1) {
        ssize_t size = fgetxattr(from, names + at, value, MAX_ATTRIBUTE_SIZE);
        is_copied = size >= 0 && fsetxattr(to, names + at, value, (size_t)size, 0) == 0;
    }
    free(names);
    return is_copied;
}

#elif defined(__APPLE__)
#include <copyfile.h>

static bool copy_extended_attributes(int from, int to)
{
    return fcopyfile(from, to, NULL, COPYFILE_ACL | COPYFILE_XATTR) == 0;
}

#else

static bool copy_extended_attributes(int from, int to)
{
    (void)from;
    (void)to;
    return false;
}

#endif

/* The mode comes last, since the other two change it. Some file systems ignore what they cannot
 * store, so the result is read back. */
bool copy_attributes(int from, int to)
{
    struct stat wanted;
    struct stat got;
    return fstat(from, &wanted) == 0 && fchown(to, wanted.st_uid, wanted.st_gid) == 0 &&
           copy_extended_attributes(from, to) && fchmod(to, wanted.st_mode & 07777) == 0 &&
           fstat(to, &got) == 0 && got.st_uid == wanted.st_uid && got.st_gid == wanted.st_gid &&
           got.st_mode == wanted.st_mode;
}
