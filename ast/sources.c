#include "ast/sources.h"

#include "support/search.h"

#include <ptxfe/diagnostics.h>
#include <ptxfe/node.h>

#include <stdatomic.h>
#include <string.h>

static const struct imported_source *import_at(const ptxfe_module *module, uint32_t offset)
{
    size_t passed;
    COUNT_LEADING(passed, module->imports.count, module->imports.items[passed].base <= offset);
    return passed ? &module->imports.items[passed - 1] : NULL;
}

const struct source *ast_source_at(const ptxfe_module *module, uint32_t *offset)
{
    const struct imported_source *import = import_at(module, *offset);
    const struct source *source = import ? &import->source : &module->source;
    *offset -= import ? import->base : 0;
    return *offset <= source->length ? source : NULL;
}

/* Where the text of `origin` starts in a module. It is copied, as `origin` may be freed first. */
static uint32_t base_for(ptxfe_module *module, ptxfe_module *origin, const struct source *source)
{
    if (origin == module)
        return 0;
    uint64_t base = module->source.length + 1;
    for (size_t i = 0; i < module->imports.count; i++) {
        const struct imported_source *import = &module->imports.items[i];
        if (import->origin == origin)
            return import->base;
        base += import->source.length + 1;
    }
    if (base + source->length >= PTXFE_NO_OFFSET)
        return PTXFE_NO_OFFSET;
    const char *name = arena_copy_text(&module->arena, source->name, strlen(source->name));
    struct imported_source import = {
        (uint32_t)base, source_copy(&module->arena, name, source->text, source->length), origin};
    import.source.first_line = source->first_line;
    if (source->place_count) {
        size_t size = source->place_count * sizeof *source->places;
        import.source.places = memcpy(arena_alloc(&module->arena, size), source->places, size);
        import.source.place_count = source->place_count;
    }
    VECTOR_PUSH(&module->arena, &module->imports, import);
    atomic_fetch_add(&origin->references, 1);
    return import.base;
}

uint32_t ast_translate_in_new_source(struct offset_translator *translator, uint32_t offset)
{
    const ptxfe_module *from = translator->from;
    const struct imported_source *import = import_at(from, offset);
    const struct source *source = import ? &import->source : &from->source;
    uint32_t base =
        base_for(translator->to, import ? import->origin : (ptxfe_module *)from, source);
    if (base == PTXFE_NO_OFFSET)
        return base;
    translator->first = import ? import->base : 0;
    translator->count = source->length + 1;
    translator->shift = base - translator->first;
    return offset + translator->shift;
}

void ptxfe_locate(const ptxfe_module *module, uint32_t offset, uint32_t *line, uint32_t *column)
{
    *line = *column = 0;
    const struct source *source = ast_source_at(module, &offset);
    if (!source)
        return;
    struct source_cursor cursor = source_cursor_at_start(source);
    source_cursor_seek(&cursor, offset);
    *line = cursor.line;
    *column = source_cursor_column(&cursor);
}

const char *ptxfe_file_at(const ptxfe_module *module, uint32_t offset)
{
    const struct source *source = ast_source_at(module, &offset);
    return source ? source->name : NULL;
}
