#include "input/scan.h"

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
