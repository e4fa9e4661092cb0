/* Writes the result of a link: each input's statements in turn, less those that lose. */
#include "ast/constant.h"
#include "ast/copy.h"
#include "ast/walk.h"
#include "bind/bind.h"
#include "bind/lookup.h"
#include "transform/debug_data.h"
#include "transform/link/linker.h"

#include <ptxfe/transform.h>

/* How long a chain of initialisers that name each other may be, to move as one. */
enum { MAX_MOVED_CHAIN = 200 };

/* Where code of an input goes. */
struct writer {
    struct linker *linker;
    struct input *input;
    struct statement *place;
    unsigned depth;
};

/* ---- Turning a copy into code of the result ---- */

static void adopt_name(const struct writer *writer, ptxfe_node *name)
{
    const ptxfe_symbol *symbol = ast_symbol(name);
    if (!symbol)
        return;
    const struct global *global = global_of(writer->input, symbol);
    /* A range in a .branchtargets list would lose a label that is renamed. */
    if (!global && symbol->entity->kind == ENTITY_LABEL &&
        !symbol_unit(symbol)->scopes->is_irregular)
        ast_respell(name, label_name(writer->linker, writer->input, ast_atom(name)));
    else if (!global)
        ast_respell(name, result_atom(writer->linker, writer->input, ast_atom(name)));
    else if (symbol->is_member)
        ast_respell(name, member_name(writer->linker->plan.module, global->name,
                                      split_name(symbol->name).index, true));
    else
        ast_respell(name, global->name);
}

/* An index that no .file has must not come to mean another input's. */
static void adopt_file_index(const struct writer *writer, ptxfe_node *index)
{
    struct linker *linker = writer->linker;
    uint32_t old = (uint32_t)ast_value_of(index);
    uint32_t *number =
        location_map_at(&linker->plan.scratch, &writer->input->files, (struct location){old, 0, 0});
    if (!*number)
        *number = ++linker->next_file;
    if (*number - 1 != old)
        ast_overwrite(index, make_integer(linker->plan.module, *number - 1));
}

/* `function_name .debug_str+12` counts from the start of its own input's strings. */
static void adopt_string_offset(const struct writer *writer, ptxfe_node *function_name)
{
    ptxfe_node *base = ast_name_in(function_name);
    if (strcmp(ast_text(base), ".debug_str") == 0 && writer->input->strings_label)
        ast_overwrite(base, make_name(writer->input->strings_label));
}

static void adopt_node(void *writer, ptxfe_node *node)
{
    if (node->kind == PTXFE_NODE_NAME) {
        adopt_name(writer, node);
        return;
    }
    adopt_file_index(writer, ast_field(node, PTXFE_FIELD_FILE));
    if (ast_field(node, PTXFE_FIELD_FUNCTION_NAME))
        adopt_string_offset(writer, ast_field(node, PTXFE_FIELD_FUNCTION_NAME));
}

static void put(struct writer *writer, ptxfe_node *copy)
{
    ast_visit(copy, KIND_BIT(NAME) | KIND_BIT(LOC) | KIND_BIT(PLACE) | KIND_BIT(CODE_BLOCK),
              adopt_node, writer);
    ast_link_before(writer->place, copy);
}

static ptxfe_node *put_copy(struct writer *writer, const ptxfe_node *statement)
{
    ptxfe_node *copy = ast_copy_statement(writer->linker->plan.module, statement, COPY_ALL);
    put(writer, copy);
    return copy;
}

/* ---- Declarations before uses ---- */

/* One declarator as a statement of its own, with the alignment that every input expects. */
static void put_variable(struct writer *writer, const ptxfe_node *declarator, bool is_extern)
{
    ptxfe_module *module = writer->linker->plan.module;
    const ptxfe_node *declaration = ast_owner(declarator);
    const struct global *global = global_of(writer->input, ast_symbol_in(declarator));
    bool is_realigned = global && global->align > global->symbol->entity->align;
    ptxfe_node *parts =
        arena_calloc(&writer->linker->plan.scratch,
                     ast_field_list(declaration, PTXFE_FIELD_QUALIFIERS).count + 2, sizeof *parts);
    size_t count = 0;
    AST_FOR_FIELD (qualifier, declaration, PTXFE_FIELD_QUALIFIERS) {
        if (is_realigned && qualifier->word == WORD_ALIGN)
            continue;
        parts[count++] = is_extern && word_class(qualifier->word) == CLASS_LINKAGE
                             ? make_part(module, PTXFE_NODE_QUALIFIER, WORD_EXTERN, NULL, 0)
                             : ast_copy_part(module, qualifier, COPY_ALL);
        if (is_realigned && qualifier == ast_qualifier(declaration, CLASS_SPACE)) {
            ptxfe_node align = make_integer(module, global->align);
            parts[count++] = make_part(module, PTXFE_NODE_QUALIFIER, WORD_ALIGN, &align, 1);
        }
    }
    parts[count++] = ast_copy_part(module, declarator, COPY_ALL);
    ptxfe_node *copy = make_statement(module, PTXFE_NODE_DECLARATION, WORD_NONE, parts, count);
    ptxfe_node *own = ast_child(copy, count - 1);
    if (is_extern && ast_field(own, PTXFE_FIELD_INITIALIZER)) {
        struct rearrangement bare =
            ast_splice(own, ast_child_count(own) - 1, 1, PTXFE_FIELD_NONE, NULL, 0);
        ast_commit(&bare);
    }
    put(writer, copy);
}

static void declare(const struct writer *user, struct global *global);

static void declare_named(void *context, ptxfe_node *name)
{
    const struct writer *writer = context;
    const struct global *global = global_of(writer->input, ast_symbol(name));
    if (global && name->field != PTXFE_FIELD_NAME)
        declare(writer, global->winner);
}

/* ptxas warns of an .extern variable even if its definition follows. So the definition moves up,
 * with all that it names, and only a cycle of them needs .extern. */
static void declare(const struct writer *user, struct global *global)
{
    if (global->is_declared)
        return;
    struct writer writer = {user->linker, global->input, user->place, user->depth + 1};
    const struct entity *entity = global->symbol->entity;
    if (entity->kind == ENTITY_FUNCTION) {
        put(&writer, make_prototype(user->linker->plan.module, ast_owner(entity->first_name)));
    } else if (!global->is_moving && writer.depth < MAX_MOVED_CHAIN) {
        global->is_moving = global->is_moved = true;
        ast_visit(entity_declarator(entity), KIND_BIT(NAME), declare_named, &writer);
        put_variable(&writer, entity_declarator(entity), false);
    } else if (entity->linkage) {
        put_variable(&writer, entity_declarator(entity), true);
    } else {
        report_conflict(user->linker, entity->name, entity->first_name,
                        "the private '%.80s' cannot be declared before the initial values that "
                        "name it; make it .visible",
                        global->name->text);
    }
    global->is_declared = true;
}

/* ---- The statements of an input ---- */

static bool is_first(const struct writer *writer)
{
    return writer->input == writer->linker->inputs;
}

/* In the first input, the statement is removed, and what is written next takes its place. */
static void replace(struct writer *writer, ptxfe_node *statement)
{
    if (!is_first(writer))
        return;
    writer->place = plan_insertion(&writer->linker->plan, ast_statement(statement));
    removal_add_line(&writer->linker->plan.removal, statement);
}

static void keep(struct writer *writer, const ptxfe_node *statement)
{
    if (!is_first(writer))
        statement = put_copy(writer, statement);
    if (writer->input->has_lost_a_body && ast_is_definition(statement))
        plan_own_locations(&writer->linker->plan, statement);
}

static bool loses(const struct global *global)
{
    return global && (global->winner != global || global->is_moved);
}

static void link_declaration(struct writer *writer, ptxfe_node *declaration)
{
    bool is_changed = false;
    AST_FOR_FIELD (declarator, declaration, PTXFE_FIELD_DECLARATORS) {
        const struct global *global = global_of(writer->input, ast_symbol_in(declarator));
        is_changed |= loses(global) || (global && global->align > global->symbol->entity->align);
    }
    if (is_changed)
        replace(writer, declaration);
    else
        keep(writer, declaration);
    AST_FOR_FIELD (declarator, declaration, PTXFE_FIELD_DECLARATORS) {
        struct global *global = global_of(writer->input, ast_symbol_in(declarator));
        if (loses(global))
            declare(writer, global->winner);
        else if (is_changed)
            put_variable(writer, declarator, false);
        if (global)
            global->is_declared = true;
    }
}

static void declare_from_body(void *context, ptxfe_node *prototype)
{
    struct writer *writer = context;
    struct global *global = global_of(writer->input, ast_symbol_in(prototype));
    if (loses(global))
        declare(writer, global->winner);
    if (loses(global) && is_first(writer))
        removal_add_line(&writer->linker->plan.removal, prototype);
}

static void drop_from_copy(void *context, ptxfe_node *prototype)
{
    const struct writer *writer = context;
    if (loses(global_of(writer->input, ast_symbol_in(prototype))))
        removal_add_line(&writer->linker->plan.removal, prototype);
}

/* The prototypes in its body may lose, as those at module scope do. */
static void keep_with_prototypes(struct writer *writer, ptxfe_node *function)
{
    if (is_first(writer))
        writer->place = plan_insertion(&writer->linker->plan, ast_statement(function));
    ast_visit(ast_body(function), KIND_BIT(FUNCTION), declare_from_body, writer);
    if (is_first(writer))
        return;
    ptxfe_node *copy = ast_copy_statement(writer->linker->plan.module, function, COPY_ALL);
    ast_visit(ast_body(copy), KIND_BIT(FUNCTION), drop_from_copy, writer);
    put(writer, copy);
}

/* A function's header, or an .alias. */
static void link_function(struct writer *writer, ptxfe_node *statement)
{
    struct global *global = global_of(writer->input, ast_symbol_in(statement));
    if (loses(global)) {
        writer->input->has_lost_a_body |= ast_is_definition(statement);
        replace(writer, statement);
        declare(writer, global->winner);
        return;
    }
    if (ast_is_definition(statement) && ast_function_unit_of(statement)->reaches_module_scope)
        keep_with_prototypes(writer, statement);
    else
        keep(writer, statement);
    if (global)
        global->is_declared = true;
}

static bool is_copied_as_it_is(const ptxfe_node *statement)
{
    const uint64_t merged = AST_HEADER_KINDS | KIND_BIT(FILE) | KIND_BIT(SECTION) | KIND_BIT(DWARF);
    bool follows_merged = statement->flags & NODE_TRAILING && ast_previous(statement) &&
                          ast_is_one_of(ast_previous(statement), merged);
    return !ast_is_one_of(statement, merged) && !follows_merged;
}

static void link_statements(struct writer *writer)
{
    AST_FOR_STATEMENTS (statement, &writer->input->module->root) {
        if (statement->kind == PTXFE_NODE_DECLARATION)
            link_declaration(writer, statement);
        else if (ast_is_one_of(statement, KIND_BIT(FUNCTION) | KIND_BIT(ALIAS)))
            link_function(writer, statement);
        else if (is_copied_as_it_is(statement))
            keep(writer, statement);
    }
}

/* ---- Line information ---- */

static void merge_file(struct writer *writer, const ptxfe_node *file)
{
    struct linker *linker = writer->linker;
    struct plan *plan = &linker->plan;
    uint32_t index = (uint32_t)ast_value_of(ast_child(file, 0));
    const ptxfe_node *directory = ast_field(file, PTXFE_FIELD_DIRECTORY);
    const struct atom *path = make_atom(
        plan->module, arena_format(&plan->scratch, "%s/%s", directory ? ast_text(directory) : "",
                                   ast_text(ast_field(file, PTXFE_FIELD_NAME))));
    uint32_t *number = pointer_map_at(&plan->scratch, &linker->file_numbers, path);
    if (is_first(writer)) {
        *number = index + 1;
        linker->next_file = linker->next_file > index ? linker->next_file : index + 1;
        return;
    }
    if (!*number) {
        *number = ++linker->next_file;
        ast_overwrite(ast_child(put_copy(writer, file), 0),
                      make_integer(plan->module, *number - 1));
    }
    *location_map_at(&plan->scratch, &writer->input->files, (struct location){index, 0, 0}) =
        *number;
}

static void merge_strings(struct writer writer, const ptxfe_node *section)
{
    struct plan *plan = &writer.linker->plan;
    writer.place = plan_debug_strings(plan);
    if (!writer.input->strings_label) {
        writer.input->strings_label = unused_name(writer.linker, "$L__strings", false);
        ast_link_before(writer.place, make_label(plan->module, writer.input->strings_label));
    }
    AST_FOR_STATEMENTS (statement, ast_body(section))
        put_copy(&writer, statement);
}

static void merge_line_information(struct writer *writer)
{
    AST_FOR_STATEMENTS (statement, &writer->input->module->root) {
        if (statement->kind == PTXFE_NODE_FILE)
            merge_file(writer, statement);
        else if (is_string_section(statement) && !is_first(writer))
            merge_strings(*writer, statement);
    }
}

/* ---- The whole ---- */

static ptxfe_status read_inputs(struct linker *linker)
{
    ptxfe_module *module = linker->plan.module;
    linker->inputs = arena_calloc(&linker->plan.scratch, linker->input_count, sizeof(struct input));
    for (size_t i = 0; i < linker->input_count; i++) {
        const ptxfe_module *input = i ? linker->others[i - 1] : module;
        if (i && (!input || input == module))
            return edit_fail(module, PTXFE_BAD_ARGUMENT, "only other modules can be linked in");
        if (!plan_require_syntax(module, input))
            return PTXFE_INVALID;
        if (input->allows_unknown && !module->allows_unknown)
            return edit_fail(module, PTXFE_INVALID, "this module allows no unknown instruction");
        if (bind_try(input, NULL) != PTXFE_OK)
            return PTXFE_OUT_OF_MEMORY;
        linker->inputs[i].module = (ptxfe_module *)input;
    }
    return PTXFE_OK;
}

static ptxfe_status link_modules(ptxfe_module *module, void *context)
{
    struct linker *linker = context;
    linker->status = read_inputs(linker);
    if (linker->status != PTXFE_OK || linker->input_count == 1)
        return linker->status;
    merge_headers(linker);
    resolve_symbols(linker);
    if (linker->status != PTXFE_OK)
        return linker->status;

    struct statement *code = plan_insertion(&linker->plan, &module->statements.head);
    struct statement *files = plan_insertion(&linker->plan, &module->statements.head);
    bool loses_dwarf = false;
    for (size_t i = 0; i < linker->input_count; i++) {
        merge_line_information(&(struct writer){linker, &linker->inputs[i], files, 0});
        link_statements(&(struct writer){linker, &linker->inputs[i], code, 0});
        loses_dwarf |= has_dwarf(linker->inputs[i].module);
    }
    plan_dwarf_removal(&linker->plan);
    if (loses_dwarf)
        warn_of_lost_dwarf(&linker->plan, "linking");
    return linker->status;
}

ptxfe_status ptxfe_link(ptxfe_module *module, const ptxfe_module *const *others, size_t count)
{
    struct linker linker = {.others = others, .input_count = count + 1, .next_file = 1};
    return plan_run(&linker.plan, module, link_modules, &linker);
}
