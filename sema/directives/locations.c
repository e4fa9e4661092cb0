#include "sema/directives/locations.h"

#include "ast/walk.h"
#include "sema/directives/bytes.h"
#include "sema/directives/sections.h"
#include "sema/gates.h"
#include "sema/report.h"

#include <inttypes.h>
#include <string.h>

static void check_file_index(struct checker *checker, const ptxfe_node *file)
{
    uint32_t index;
    if (!sema_evaluate_count(checker, ast_child(file, 0), &index))
        return;
    const ptxfe_node *first = ast_find_file(checker->module, index);
    if (first == file)
        return;
    sema_error(checker, CODE_DUPLICATE_FILE, ast_child(file, 0),
               "file %" PRIu32 " is already declared; give this one another index", index);
    sema_note(checker, first, "the earlier one is here");
}

void sema_survey_debug_data(struct checker *checker)
{
    struct check_memory *memory = checker->memory;
    uint64_t digest = 0;
    memory->has_debug_strings = false;
    AST_FOR_STATEMENTS (statement, &checker->module->root) {
        if (statement->kind == PTXFE_NODE_FILE) {
            check_file_index(checker, statement);
            digest = hash_step(digest, ast_value_of(ast_child(statement, 0)) + 1);
        } else if (statement->kind == PTXFE_NODE_SECTION) {
            memory->has_debug_strings |=
                strcmp(ast_text(ast_name_in(statement)), ".debug_str") == 0;
        }
    }
    memory->debug_digest = 2 * digest + memory->has_debug_strings;
}

void sema_check_file(struct checker *checker, const ptxfe_node *file)
{
    const ptxfe_node *directory = ast_field(file, PTXFE_FIELD_DIRECTORY);
    const ptxfe_node *timestamp = ast_field(file, PTXFE_FIELD_TIMESTAMP);
    const ptxfe_node *size = ast_field(file, PTXFE_FIELD_SIZE);
    uint64_t unused;
    if (directory)
        sema_error(checker, CODE_FILE_DIRECTORY, directory,
                   "ptxas takes one string in .file; join the directory and the name");
    sema_check_string(checker, ast_field(file, PTXFE_FIELD_NAME));
    if (timestamp && sema_evaluate_integer(checker, timestamp, "a timestamp", &unused))
        sema_require(checker, timestamp, FEATURE_FILE_TIMESTAMP);
    if (size)
        sema_evaluate_integer(checker, size, "a size", &unused);
}

static inline bool read_location(struct checker *checker, const ptxfe_node *node,
                                 struct location *location)
{
    struct nodes numbers = ast_children(node);
    return sema_evaluate_count(checker, nodes_at(numbers, 0), &location->file) &&
           sema_evaluate_count(checker, nodes_at(numbers, 1), &location->line) &&
           sema_evaluate_count(checker, nodes_at(numbers, 2), &location->column);
}

struct location_survey {
    ptxfe_module *module;
    uint32_t position;
};

static void survey_location(void *context, ptxfe_node *node)
{
    struct location_survey *survey = context;
    struct location_map *all = &survey->module->checks->locations;
    survey->position += ast_is_definition(node);
    if (node->word == WORD_LOC && !location_map_find(all, ast_location_of(node)))
        *location_map_at(&survey->module->arena, all, ast_location_of(node)) = survey->position + 1;
}

/* Compilers seldom rest on this, so the whole module is read only when one does. */
static bool is_in_earlier_function(struct checker *checker, struct location location)
{
    ptxfe_module *module = checker->module;
    struct check_memory *memory = checker->memory;
    if (memory->line_revision != module->line_revision + 1) {
        location_map_release(&memory->locations);
        ast_visit(&module->root, KIND_BIT(FUNCTION) | KIND_BIT(LOC), survey_location,
                  &(struct location_survey){module, 0});
        memory->line_revision = module->line_revision + 1;
    }
    checker->verdict->borrows_locations = true;
    uint32_t since = location_map_find(&memory->locations, location);
    return since && since <= checker->position;
}

/* A section that seems to be missing may be in what did not parse. */
static void check_function_name(struct checker *checker, const ptxfe_node *address)
{
    const ptxfe_node *name = ast_name_in(address);
    if (!sema_check_debug_address(checker, address) || checker->dialect.has_parse_errors)
        return;
    if (checker->memory->has_debug_strings &&
        (ast_symbol(name) || strcmp(ast_text(name), ".debug_str") == 0))
        return;
    sema_error(checker, CODE_FUNCTION_NAME, name,
               "function_name must point into a '.section .debug_str', but none defines '%.80s'",
               ast_text(name));
    diagnostics_last(checker->diagnostics)->topic = ast_atom(name);
}

static void check_inlining(struct checker *checker, const ptxfe_node *loc,
                           const ptxfe_node *inlined_at)
{
    struct location location;
    if (!sema_require(checker, inlined_at, FEATURE_INLINED_AT) ||
        !read_location(checker, inlined_at, &location))
        return;
    check_function_name(checker, ast_field(loc, PTXFE_FIELD_FUNCTION_NAME));
    if (!location_map_find(&checker->body.locations, location) &&
        !is_in_earlier_function(checker, location))
        sema_error(checker, CODE_INLINED_AT, inlined_at,
                   "inlined_at must name the place of an earlier .loc; put '.loc %" PRIu32
                   " %" PRIu32 " %" PRIu32 "' before this one",
                   location.file, location.line, location.column);
}

static bool require_file(struct checker *checker, const ptxfe_node *index)
{
    return ast_find_file(checker->module, (uint32_t)ast_value_of(index)) ||
           sema_error(checker, CODE_MISSING_FILE, index, "no .file has the index %.20s",
                      ast_text(index));
}

static void check_intermediate(struct checker *checker, const ptxfe_node *loc)
{
    const struct statement *previous = ast_statement(loc)->previous;
    while (ast_is_one_of(&previous->node, AST_COMMENT_KINDS))
        previous = previous->previous;
    const ptxfe_node *inlined_at = ast_field(loc, PTXFE_FIELD_INLINED_AT);
    if (!sema_require(checker, loc, FEATURE_LOC_INTERMEDIATE))
        return;
    if (previous->node.word != WORD_LOC && previous->node.kind != PTXFE_NODE_ERROR)
        sema_error(checker, CODE_INTERMEDIATE_SOURCE, loc,
                   ".loc_intermediate must come right after a .loc");
    else if (inlined_at)
        sema_error(checker, CODE_INTERMEDIATE_SOURCE, inlined_at,
                   "only .loc can have function_name and inlined_at");
    else
        require_file(checker, ast_child(loc, 0));
}

void sema_check_loc(struct checker *checker, const ptxfe_node *loc)
{
    struct location location;
    checker->verdict->has_locations = true;
    if (!read_location(checker, loc, &location))
        return;
    if (loc->word == WORD_LOC_INTERMEDIATE) {
        check_intermediate(checker, loc);
        return;
    }
    const ptxfe_node *inlined_at = ast_field(loc, PTXFE_FIELD_INLINED_AT);
    if (inlined_at)
        check_inlining(checker, loc, inlined_at);
    uint32_t *is_known = location_map_at(&checker->scratch, &checker->body.locations, location);
    bool was_known = *is_known;
    *is_known = true;
    if (was_known || checker->body.has_warned_of_file ||
        ast_find_file(checker->module, location.file))
        return;
    checker->body.has_warned_of_file = true;
    sema_warning(checker, CODE_MISSING_FILE, ast_child(loc, 0),
                 "no .file has the index %" PRIu32 ", so its line information is lost",
                 location.file);
    diagnostics_last(checker->diagnostics)->topic = &checker->module->file_table;
}

void sema_check_ir_section(struct checker *checker, const ptxfe_node *section)
{
    if (!sema_require(checker, section, FEATURE_IR_SECTION))
        return;
    AST_FOR_FIELD (block, section, PTXFE_FIELD_ELEMENTS) {
        const ptxfe_node *name = ast_field(block, PTXFE_FIELD_NAME);
        if (strcmp(ast_text(name), "TileIR") != 0)
            sema_error(checker, CODE_INTERMEDIATE_SOURCE, name, "the only .ir_name is \"TileIR\"");
        require_file(checker, ast_field(block, PTXFE_FIELD_FILE));
    }
}
