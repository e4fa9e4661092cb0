/* Diagnostics and offsets, with their lines and columns. */
#include "ast/module.h"

#include <ptxfe/diagnostics.h>

/* A cursor is kept for every so many bytes, so any place is a short way past one of them. */
enum { LANDMARK_SPACING = 256 };

static void set_landmarks(void *context)
{
    ptxfe_module *module = context;
    size_t count = module->source.length / LANDMARK_SPACING + 1;
    struct source_cursor *landmarks = arena_calloc(&module->arena, count, sizeof *landmarks);
    struct source_cursor cursor = source_cursor_at_start(&module->source);
    for (size_t i = 0; i < count; i++) {
        source_cursor_move(&cursor, (uint32_t)(i * LANDMARK_SPACING));
        landmarks[i] = cursor;
    }
    module->landmarks = landmarks;
}

void ptxfe_locate(const ptxfe_module *module, uint32_t offset, uint32_t *line, uint32_t *column)
{
    *line = *column = 0;
    if (offset > module->source.length)
        return;
    ptxfe_module *indexed = (ptxfe_module *)module;
    if (!module->landmarks) /* without them the answer is the same, only slower */
        arena_try(&indexed->arena, NULL, set_landmarks, indexed);
    struct source_cursor cursor = module->landmarks ? module->landmarks[offset / LANDMARK_SPACING]
                                                    : source_cursor_at_start(&module->source);
    source_cursor_move(&cursor, offset);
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
