/* .file, .loc and the other directives that say where code came from. */
#include "ast/schema.h"
#include "sema/declarations.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int by_index(const void *left, const void *right)
{
    const struct source_file *a = left;
    const struct source_file *b = right;
    return (a->index > b->index) - (a->index < b->index);
}

static int by_index_and_order(const void *left, const void *right)
{
    const struct source_file *a = left;
    const struct source_file *b = right;
    if (a->index != b->index)
        return by_index(a, b);
    return a->order < b->order ? -1 : 1;
}

void sema_collect_files(struct checker *checker)
{
    struct debug_data *debug = checker->debug;
    AST_FOR_STATEMENTS (statement, &checker->module->root) {
        struct source_file file = {.order = (uint32_t)debug->files.count, .directive = statement};
        if (statement->kind == PTXFE_NODE_FILE &&
            sema_evaluate_count(checker, ast_children(statement), &file.index))
            VECTOR_PUSH(&checker->scratch, &debug->files, file);
    }
    if (debug->files.count)
        qsort(debug->files.items, debug->files.count, sizeof *debug->files.items,
              by_index_and_order);
    for (size_t i = 1; i < debug->files.count; i++) {
        const struct source_file *file = &debug->files.items[i];
        if (file->index != file[-1].index)
            continue;
        sema_error(checker, ast_children(file->directive),
                   "file %" PRIu32 " is already declared; give this one another index",
                   file->index);
        report_note(checker->diagnostics, ast_span(file[-1].directive), "the earlier one is here");
    }
}

void sema_check_file(struct checker *checker, const ptxfe_node *file)
{
    const ptxfe_node *directory = ast_field(file, PTXFE_FIELD_DIRECTORY);
    const ptxfe_node *timestamp = ast_field(file, PTXFE_FIELD_TIMESTAMP);
    const ptxfe_node *size = ast_field(file, PTXFE_FIELD_SIZE);
    uint64_t unused;
    if (directory)
        sema_error(checker, directory,
                   "ptxas takes one string in .file; join the directory and the name");
    sema_check_string(checker, ast_field(file, PTXFE_FIELD_NAME));
    if (timestamp && sema_evaluate_integer(checker, timestamp, "a timestamp", &unused))
        sema_require(checker, ast_span(timestamp), "a timestamp in .file", 32, 10);
    if (size)
        sema_evaluate_integer(checker, size, "a size", &unused);
}

const ptxfe_node *sema_find_file(const struct checker *checker, uint64_t index)
{
    const struct debug_data *debug = checker->debug;
    if (!debug->files.count)
        return NULL;
    struct source_file key = {.index = (uint32_t)index};
    const struct source_file *file =
        bsearch(&key, debug->files.items, debug->files.count, sizeof key, by_index);
    return file ? file->directive : NULL;
}

struct place {
    uint32_t file, line, column;
};

static bool read_place(struct checker *checker, const ptxfe_node *node, struct place *place)
{
    const ptxfe_node *numbers = ast_children(node);
    return sema_evaluate_count(checker, &numbers[0], &place->file) &&
           sema_evaluate_count(checker, &numbers[1], &place->line) &&
           sema_evaluate_count(checker, &numbers[2], &place->column);
}

static void check_inlining(struct checker *checker, const ptxfe_node *loc,
                           const ptxfe_node *inlined_at)
{
    struct debug_data *debug = checker->debug;
    struct place place;
    if (!sema_require_word(checker, inlined_at, WORD_INLINED_AT, 70, 10) ||
        !read_place(checker, inlined_at, &place))
        return;
    VECTOR_PUSH(&checker->scratch, &debug->inlined_names,
                ast_field(loc, PTXFE_FIELD_FUNCTION_NAME));
    if (!atom_find(&debug->places, (const char *)&place, sizeof place))
        sema_error(checker, inlined_at,
                   "inlined_at must name the place of an earlier .loc; put '.loc %" PRIu32
                   " %" PRIu32 " %" PRIu32 "' before this one",
                   place.file, place.line, place.column);
}

static bool require_file(struct checker *checker, const ptxfe_node *index)
{
    return sema_find_file(checker, sema_value_of(index)) ||
           sema_error(checker, index, "no .file has the index %.20s", ast_text(index));
}

static void check_intermediate(struct checker *checker, const ptxfe_node *loc)
{
    const struct statement *previous = ast_statement(loc)->previous;
    while (ast_is_one_of(&previous->node, AST_COMMENT_KINDS))
        previous = previous->previous;
    const ptxfe_node *inlined_at = ast_field(loc, PTXFE_FIELD_INLINED_AT);
    if (!sema_require_word(checker, loc, WORD_LOC_INTERMEDIATE, 94, 10))
        return;
    if (previous->node.word != WORD_LOC && previous->node.kind != PTXFE_NODE_ERROR)
        sema_error(checker, loc, ".loc_intermediate must come right after a .loc");
    else if (inlined_at)
        sema_error(checker, inlined_at, "only .loc can have function_name and inlined_at");
    else
        require_file(checker, ast_children(loc));
}

void sema_check_loc(struct checker *checker, ptxfe_node *loc)
{
    struct debug_data *debug = checker->debug;
    struct place place;
    if (!read_place(checker, loc, &place))
        return;
    if (loc->word == WORD_LOC_INTERMEDIATE) {
        check_intermediate(checker, loc);
        return;
    }
    const ptxfe_node *inlined_at = ast_field(loc, PTXFE_FIELD_INLINED_AT);
    if (inlined_at)
        check_inlining(checker, loc, inlined_at);
    atom_intern(&debug->places, (const char *)&place, sizeof place);
    if (debug->has_warned_of_file || sema_find_file(checker, place.file))
        return;
    debug->has_warned_of_file = true;
    report_warning(checker->diagnostics, ast_span(ast_children(loc)),
                   "no .file has the index %" PRIu32 ", so its line information is lost",
                   place.file);
}

void sema_check_ir_section(struct checker *checker, const ptxfe_node *section)
{
    if (!sema_require(checker, ast_span(section), ".nv_intermediate_source_section", 94, 10))
        return;
    AST_FOR_FIELD (block, section, PTXFE_FIELD_ELEMENTS) {
        const ptxfe_node *name = ast_field(block, PTXFE_FIELD_NAME);
        if (strcmp(ast_text(name), "TileIR") != 0)
            sema_error(checker, name, "the only .ir_name is \"TileIR\"");
        require_file(checker, ast_field(block, PTXFE_FIELD_FILE));
    }
}
