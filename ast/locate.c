/* Diagnostics and offsets, with their lines and columns. */
#include "ast/module.h"

#include <ptxfe/diagnostics.h>

void ptxfe_locate(const ptxfe_module *module, uint32_t offset, uint32_t *line, uint32_t *column)
{
    *line = *column = 0;
    if (offset > module->source.length)
        return;
    struct source_cursor cursor = source_cursor_at_start(&module->source);
    source_cursor_seek(&cursor, offset);
    *line = cursor.line;
    *column = source_cursor_column(&cursor);
}

size_t ptxfe_diagnostic_count(const ptxfe_module *module)
{
    return module->diagnostics.list.count;
}

size_t ptxfe_error_count(const ptxfe_module *module)
{
    return module->diagnostics.error_count;
}

ptxfe_diagnostic ptxfe_diagnostic_at(const ptxfe_module *module, size_t index)
{
    if (index >= module->diagnostics.list.count)
        return (ptxfe_diagnostic){0};
    const struct diagnostic *stored = &module->diagnostics.list.items[index];
    ptxfe_diagnostic diagnostic = {stored->severity, stored->span, 0, 0, stored->message};
    ptxfe_locate(module, stored->span.start, &diagnostic.line, &diagnostic.column);
    return diagnostic;
}
