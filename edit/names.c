/* New names, and the operands and registers that have them. */
#include "bind/clash.h"
#include "edit/edit.h"
#include "lexer/words.h"

#include <inttypes.h>
#include <stdio.h>

struct name_request {
    ptxfe_node *node;
    const ptxfe_symbol *symbol;
    const char *text;
    const struct atom *name;
};

ptxfe_status edit_read_name(ptxfe_module *module, const char *text, struct atom **name)
{
    if (!text)
        return edit_earlier_failure(module);
    if (!is_name_text(&module->arena, text))
        return edit_fail(module, PTXFE_INVALID, "'%.80s' is not a name", text);
    *name = atom_intern(&module->atoms, text, strlen(text));
    return PTXFE_OK;
}

struct atom *edit_fresh_name(ptxfe_module *module, const char *stem, size_t stem_length,
                             const char *suffix)
{
    size_t tail = sizeof "18446744073709551615" + strlen(suffix);
    char *text = memcpy(arena_resize(&module->arena, NULL, stem_length + tail), stem, stem_length);
    /* A range may hold every number after its prefix. */
    while (bind_is_range_prefix(module, text, stem_length) ||
           strchr("0123456789", text[stem_length - 1])) {
        text = arena_resize(&module->arena, text, stem_length + 1 + tail);
        text[stem_length++] = '_';
    }
    size_t length = 0;
    do
        length = stem_length + (size_t)snprintf(text + stem_length, tail, "%" PRIu64 "%s",
                                                module->edits.fresh_count++, suffix);
    while (!bind_is_name_new(module, text, length) || isa_find_special(text));
    struct atom *name = atom_intern(&module->atoms, text, length);
    arena_release(text);
    return name;
}

struct atom *edit_derived_name(ptxfe_module *module, const char *text, bool is_prefix)
{
    const char *mark = strrchr(text + 1, '$');
    bool is_derived = mark && mark[1] && !mark[1 + strspn(mark + 1, "0123456789_")];
    size_t length = is_derived ? (size_t)(mark - text) : strlen(text);
    char *stem = memcpy(arena_resize(&module->arena, NULL, length + 1), text, length);
    stem[length] = '$';
    struct atom *name = edit_fresh_name(module, stem, length + 1, is_prefix ? "_" : "");
    arena_release(stem);
    if (is_prefix)
        ast_note_range(module, name);
    return name;
}

static ptxfe_status make_name(ptxfe_module *module, void *context)
{
    struct name_request *request = context;
    struct atom *stem = NULL;
    ptxfe_status status = edit_read_name(module, request->text, &stem);
    if (stem)
        request->name = edit_fresh_name(module, stem->text, stem->length, "");
    return status;
}

const char *ptxfe_fresh_name(ptxfe_module *module, const char *stem)
{
    struct name_request request = {.text = stem};
    return edit_make(module, NULL, make_name, &request) ? request.name->text : NULL;
}

const char *ptxfe_fresh_label(ptxfe_module *module)
{
    return ptxfe_fresh_name(module, "$new");
}

static ptxfe_status declare_register(ptxfe_module *module, void *context)
{
    struct name_request *request = context;
    ptxfe_status status = edit_require(module, request->node, KIND_BIT(FUNCTION), "a function");
    if (status != PTXFE_OK || !request->text)
        return status == PTXFE_OK ? edit_earlier_failure(module) : status;
    const ptxfe_node *body = ast_body(request->node);
    if (!body)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node has no body");
    struct nodes parts;
    request->name = edit_fresh_name(module, "%new", strlen("%new"), "");
    status = edit_parse_parts(module, PARTS_PARAMETERS, "a declaration", &parts, ".reg .%s %s",
                              request->text + (request->text[0] == '.'), request->name->text);
    if (status != PTXFE_OK)
        return status;
    if (parts.count != 1)
        return edit_fail(module, PTXFE_INVALID, "'%.80s' is not a type", request->text);
    ptxfe_node *declaration = ast_new_statement(&module->arena, module, *parts.slots);
    struct unit *unit = body->list->unit;
    edit_insert(edit_place_after(&body->list->head), declaration);
    if (!unit->last_fresh_register || ast_parent(unit->last_fresh_register) != body)
        unit->last_fresh_register = declaration;
    return PTXFE_OK;
}

const char *ptxfe_fresh_register(ptxfe_module *module, ptxfe_node *function, const char *type)
{
    struct name_request request = {.node = function, .text = type};
    return edit_make(module, NULL, declare_register, &request) ? request.name->text : NULL;
}

static ptxfe_status make_operand(ptxfe_module *module, void *context)
{
    struct name_request *request = context;
    const ptxfe_symbol *symbol = request->symbol;
    ptxfe_status status = edit_require_symbol(module, symbol);
    if (status != PTXFE_OK)
        return status;
    if (symbol_is_range(symbol))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "a range is no operand, but its members are");
    request->node = ast_new_loose_part(module, ast_bound_name((ptxfe_symbol *)symbol));
    return PTXFE_OK;
}

ptxfe_node *ptxfe_new_name(ptxfe_module *module, const ptxfe_symbol *symbol)
{
    struct name_request request = {.symbol = symbol};
    edit_make(module, NULL, make_operand, &request);
    return request.node;
}
