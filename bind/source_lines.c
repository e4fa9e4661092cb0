/* The lines of a program's source that a statement was compiled from. */
#include "ast/constant.h"
#include "ast/locations.h"
#include "bind/bind.h"

#include <ptxfe/node.h>

#include <string.h>

struct line_question {
    ptxfe_module *module;
    const ptxfe_node *statement;
    ptxfe_source_line *lines;
    size_t capacity, count;
};

/* The first statement of what `function_name` points into, or NULL. */
static const ptxfe_node *start_of_string(const ptxfe_module *module, const ptxfe_node *name)
{
    if (ast_symbol(name)) {
        const ptxfe_node *label = entity_declaration(entity_of(name));
        ast_unpack(ast_container(label));
        return label;
    }
    AST_FOR_STATEMENTS (section, &module->root)
        if (section->kind == PTXFE_NODE_SECTION && ast_atom(ast_name_in(section)) == ast_atom(name))
            return ast_first(ast_body(section));
    return NULL;
}

/* Compilers write the name as bytes in .debug_str, up to a zero. */
static const char *read_function_name(ptxfe_module *module, const ptxfe_node *address)
{
    uint64_t skipped = address->kind == PTXFE_NODE_OFFSET ? ast_value_of(ast_child(address, 1)) : 0;
    VECTOR(char) text = {0};
    bool has_ended = false;
    for (const ptxfe_node *data = start_of_string(module, ast_name_in(address)); data && !has_ended;
         data = ast_next(data)) {
        struct nodes bytes = {0};
        if (data->kind == PTXFE_NODE_DATA && data->word == WORD_B8)
            bytes = ast_field_list(data, PTXFE_FIELD_VALUES);
        size_t first = skipped < bytes.count ? skipped : bytes.count;
        skipped -= first;
        for (size_t i = first; i < bytes.count && !has_ended; i++) {
            VECTOR_PUSH(&module->arena, &text, (char)ast_value_of(nodes_at(bytes, i)));
            has_ended = !text.items[text.count - 1];
        }
    }
    const char *name =
        has_ended ? atom_intern(&module->messages, text.items, text.count - 1)->text : NULL;
    VECTOR_RELEASE(&text);
    return name;
}

/* `place` is a .loc, or the place after the `inlined_at` of one. */
static void add_line(struct line_question *question, const ptxfe_node *place)
{
    if (question->count++ >= question->capacity)
        return;
    struct location location = ast_location_of(place);
    const ptxfe_node *file = ast_find_file(question->module, location.file);
    const ptxfe_node *function = ast_field(place, PTXFE_FIELD_FUNCTION_NAME);
    question->lines[question->count - 1] = (ptxfe_source_line){
        .file = file ? ast_text(ast_field(file, PTXFE_FIELD_NAME)) : NULL,
        .line = location.line,
        .column = location.column,
        .inlined_function = function ? read_function_name(question->module, function) : NULL,
        .loc = ast_statement_of(place)};
}

static void follow_chain(void *context)
{
    struct line_question *question = context;
    for (const ptxfe_node *loc = ast_loc_in_force(question->statement); loc;) {
        add_line(question, loc);
        const ptxfe_node *inlined_at = ast_field(loc, PTXFE_FIELD_INLINED_AT);
        loc = ast_inlining_loc(loc);
        if (inlined_at && !loc) /* its .loc is in another function, so the chain ends here */
            add_line(question, inlined_at);
    }
}

ptxfe_status ptxfe_source_lines(ptxfe_module *module, const ptxfe_node *node,
                                ptxfe_source_line *lines, size_t capacity, size_t *count)
{
    ptxfe_status status = bind_try_at(module, node);
    if (status != PTXFE_OK)
        return status;
    struct line_question question = {module, ast_statement_of(node), lines, capacity, 0};
    if (!arena_try(&module->arena, NULL, follow_chain, &question))
        return PTXFE_OUT_OF_MEMORY;
    *count = question.count;
    return PTXFE_OK;
}
