#include "sema/origins.h"

#include "ast/diagnostics.h"
#include "ast/locations.h"
#include "ast/markers.h"
#include "ast/walk.h"
#include "support/search.h"

#include <inttypes.h>

struct origins {
    ptxfe_module *module;
    struct arena *scratch;
    struct diagnostics *all;
    VECTOR(const ptxfe_node *) markers; /* those that are where the source has them */
};

static void list_marker(void *context, ptxfe_node *marker)
{
    struct origins *origins = context;
    const ptxfe_node *latest =
        origins->markers.count ? origins->markers.items[origins->markers.count - 1] : NULL;
    if (marker->start < origins->module->source.length &&
        (!latest || latest->start < marker->start))
        VECTOR_PUSH(origins->scratch, &origins->markers, marker);
}

/* An error in a .loc is not in the code that it describes. */
static const ptxfe_node *loc_for(const struct diagnostic *error)
{
    const ptxfe_node *statement = error->node ? ast_statement_of(error->node) : NULL;
    return statement && statement->kind != PTXFE_NODE_LOC ? ast_loc_in_force(statement) : NULL;
}

static void note_loc(const struct origins *origins, const ptxfe_node *loc)
{
    struct location location = ast_location_of(loc);
    const ptxfe_node *file = ast_find_file(origins->module, location.file);
    if (file && location.line)
        ast_note(origins->all, loc, "this code was compiled from %.300s:%" PRIu32 ":%" PRIu32,
                 ast_text(ast_field(file, PTXFE_FIELD_NAME)), location.line, location.column);
}

static uint32_t line_at(const struct source *source, uint32_t offset)
{
    struct source_cursor cursor = source_cursor_at_start(source);
    source_cursor_seek(&cursor, offset);
    return cursor.line;
}

/* The marker gives the number of the line after its own. */
static void note_marker(const struct origins *origins, uint32_t offset)
{
    ptxfe_module *module = origins->module;
    size_t passed;
    COUNT_LEADING(passed, offset <= module->source.length ? origins->markers.count : 0,
                  origins->markers.items[passed]->start <= offset);
    if (!passed)
        return;
    const ptxfe_node *marker = origins->markers.items[passed - 1];
    struct origin origin = ast_marker_origin(marker);
    uint32_t below = line_at(&module->source, offset) - line_at(&module->source, marker->start);
    ast_note(origins->all, marker, "this code came from %.*s:%" PRIu64,
             origin.file_length < 300 ? (int)origin.file_length : 300, origin.file,
             origin.line + below - 1);
}

static bool is_same_place(const struct diagnostic *a, const struct diagnostic *b)
{
    return a->anchor == b->anchor && (a->anchor != PTXFE_NO_OFFSET || a->node == b->node) &&
           (!a->node || !b->node || ast_statement_of(a->node) == ast_statement_of(b->node));
}

void sema_note_origins(ptxfe_module *module, struct arena *scratch, struct diagnostics *all,
                       ptxfe_severity severity)
{
    struct origins origins = {.module = module, .scratch = scratch, .all = all};
    if (module->has_line_markers)
        ast_visit(&module->root, KIND_BIT(LINE_MARKER), list_marker, &origins);
    struct diagnostic noted = {.severity = PTXFE_NOTE};
    for (size_t i = 0, count = all->list.count; i < count; i++) {
        struct diagnostic diagnostic = all->list.items[i];
        if (diagnostic.severity != severity ||
            (noted.severity == severity && is_same_place(&noted, &diagnostic)))
            continue;
        noted = diagnostic;
        size_t earlier = all->list.count;
        const ptxfe_node *loc = loc_for(&diagnostic);
        if (loc)
            note_loc(&origins, loc);
        else
            note_marker(&origins, diagnostic.anchor);
        if (all->list.count == earlier)
            continue;
        diagnostics_last(all)->anchor = diagnostic.anchor;
        diagnostics_last(all)->anchor_node = diagnostic.anchor_node;
    }
}
