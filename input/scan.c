#include "input/scan.h"

#include <ar.h>
#include <inttypes.h>

bool read_member_size(const struct scan *scan, uint64_t header_start, uint64_t *size)
{
    struct ar_hdr header;
    if (!storage_read(scan->storage, header_start, &header, sizeof header))
        return false;
    header.ar_fmag[0] = '\0';
    *size = strtoumax((const char *)&header + offsetof(struct ar_hdr, ar_size), NULL, 10);
    return true;
}

bool scan_refuse(struct scan *scan, const char *reason)
{
    scan->refusal = reason;
    return false;
}

bool scan_found_damage(struct scan *scan, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *fault = arena_format_list(scan->arena, format, arguments);
    va_end(arguments);
    const char *subject =
        scan->member ? arena_format(scan->arena, "the member '%s'", scan->member) : "this binary";
    return scan_refuse(scan,
                       arena_format(scan->arena, "%s is cut short or corrupt: %s", subject, fault));
}
