/* Changing declarations, the headers of functions, and lists of targets. */
#include "ast/constant.h"
#include "bind/entity.h"
#include "edit/edit.h"

#define HEADER_KINDS (KIND_BIT(FUNCTION) | KIND_BIT(CALL_PROTOTYPE))

struct header_request {
    ptxfe_node *node;
    const char *name, *text;
    ptxfe_field field;
    size_t index;
};

static ptxfe_status splice(ptxfe_node *node, size_t index, size_t count, ptxfe_field field,
                           struct nodes added)
{
    struct rearrangement changed = ast_splice(node, index, count, field, added.slots, added.count);
    edit_commit(&changed);
    return PTXFE_OK;
}

static ptxfe_status set_field(ptxfe_node *node, ptxfe_field field, struct nodes added)
{
    size_t count = ast_field_list(node, field).count;
    return splice(node, ast_field_end(node, field) - count, count, field, added);
}

static const char *without_dot(const char *word)
{
    return word + (word[0] == '.');
}

/* ---- Qualifiers ---- */

static ptxfe_status set_qualifiers(ptxfe_module *module, void *context)
{
    const struct header_request *request = context;
    struct nodes qualifiers;
    ptxfe_status status =
        edit_require(module, request->node, KIND_BIT(DECLARATION), "a declaration");
    if (status == PTXFE_OK && !request->text)
        status = edit_earlier_failure(module);
    if (status == PTXFE_OK)
        status = edit_parse_parts(module, PARTS_QUALIFIERS, "the qualifiers of a declaration",
                                  &qualifiers, "%s", request->text);
    return status == PTXFE_OK ? set_field(request->node, PTXFE_FIELD_QUALIFIERS, qualifiers)
                              : status;
}

ptxfe_status ptxfe_set_qualifiers(ptxfe_module *module, ptxfe_node *declaration, const char *text)
{
    return edit_run(module, NULL, set_qualifiers,
                    &(struct header_request){.node = declaration, .text = text});
}

/* In the order in which they are written. */
static const enum word_class qualifier_slots[] = {CLASS_LINKAGE, CLASS_SPACE, CLASS_ALIGN,
                                                  CLASS_VECTOR, CLASS_TYPE};

static size_t rank_of(enum word_class class)
{
    size_t rank = 0;
    while (rank < COUNT_OF(qualifier_slots) && qualifier_slots[rank] != class)
        rank++;
    return rank;
}

/* Any qualifier may follow `.reg`, though not every one may come first. */
static ptxfe_status read_qualifier(ptxfe_module *module, enum word_class class, const char *value,
                                   struct nodes *qualifier)
{
    ptxfe_status status =
        edit_parse_parts(module, PARTS_QUALIFIERS, "a list of qualifiers", qualifier, ".reg .%s%s",
                         class == CLASS_ALIGN ? "align " : "", without_dot(value));
    if (status != PTXFE_OK)
        return status;
    nodes_take(qualifier);
    if (qualifier->count == 1 && word_class(nodes_at(*qualifier, 0)->word) == class)
        return PTXFE_OK;
    return edit_fail(module, PTXFE_INVALID, "'%.80s' does not go in the slot '%s'", value,
                     word_class_name(class));
}

/* Keeps all but the qualifiers of this class, short of those that describe a pointee. */
static ptxfe_status set_in_declaration(ptxfe_module *module, ptxfe_node *declaration,
                                       enum word_class class, struct nodes added)
{
    struct rearrangement changed = ast_rearrange(declaration, ast_child_count(declaration) + 1);
    bool is_past_type = false;
    AST_FOR_CHILDREN (child, declaration) {
        bool is_own = !is_past_type && child->kind == PTXFE_NODE_QUALIFIER;
        enum word_class own = is_own ? word_class(child->word) : CLASS_NONE;
        bool is_later = class == CLASS_LINKAGE || child->field != PTXFE_FIELD_QUALIFIERS ||
                        (is_own && rank_of(own) >= rank_of(class));
        if (added.count && is_later)
            ast_add_child(&changed, PTXFE_FIELD_QUALIFIERS, *nodes_take(&added));
        if (own != class)
            ast_keep_child(&changed, child);
        is_past_type |= own == CLASS_TYPE;
    }
    if (added.count)
        ast_add_child(&changed, PTXFE_FIELD_QUALIFIERS, *nodes_take(&added));
    const ptxfe_node *first =
        ast_rearranged(&changed).count ? nodes_at(ast_rearranged(&changed), 0) : NULL;
    if (!first || first->field != PTXFE_FIELD_QUALIFIERS ||
        (first->word && rank_of(word_class(first->word)) > rank_of(CLASS_ALIGN)))
        return edit_fail(module, PTXFE_INVALID, "a declaration starts with a state space");
    edit_commit(&changed);
    return PTXFE_OK;
}

static ptxfe_status set_qualifier(ptxfe_module *module, void *context)
{
    const struct header_request *request = context;
    ptxfe_status status =
        edit_require(module, request->node, KIND_BIT(DECLARATION) | KIND_BIT(FUNCTION),
                     "a declaration or a function");
    if (status != PTXFE_OK)
        return status;
    bool is_function = request->node->kind == PTXFE_NODE_FUNCTION;
    enum word_class class = CLASS_NONE;
    for (size_t i = 0; request->name && i < (is_function ? 1 : COUNT_OF(qualifier_slots)); i++)
        if (strcmp(word_class_name(qualifier_slots[i]), request->name) == 0)
            class = qualifier_slots[i];
    if (!class)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node has no such slot");
    struct nodes added = {0};
    if (request->text)
        status = read_qualifier(module, class, request->text, &added);
    if (status != PTXFE_OK)
        return status;
    return is_function ? set_field(request->node, PTXFE_FIELD_LINKAGE, added)
                       : set_in_declaration(module, request->node, class, added);
}

ptxfe_status ptxfe_set_qualifier(ptxfe_module *module, ptxfe_node *node, const char *slot,
                                 const char *value)
{
    return edit_run(module, NULL, set_qualifier,
                    &(struct header_request){.node = node, .name = slot, .text = value});
}

/* ---- Directives ---- */

static bool is_directive(const ptxfe_node *node, const char *name)
{
    if (node->field != PTXFE_FIELD_DIRECTIVES && node->field != PTXFE_FIELD_NONE)
        return false;
    return strcmp(node->kind == PTXFE_NODE_PRAGMA ? "pragma" : word_name(node->word), name) == 0;
}

static ptxfe_status read_directive(ptxfe_module *module, const struct header_request *request,
                                   const char *name, struct nodes *directive)
{
    bool is_pragma = strcmp(name, "pragma") == 0;
    if (is_pragma && request->node->word != WORD_ENTRY)
        return edit_fail(module, PTXFE_INVALID, "only the header of a kernel can have a .pragma");
    ptxfe_status status = edit_parse_parts(module, PARTS_DIRECTIVES, "one directive", directive,
                                           ".%s %s%s", name, request->text, is_pragma ? ";" : "");
    if (status == PTXFE_OK && (directive->count != 1 || !is_directive(directive->slots, name)))
        return edit_fail(module, PTXFE_INVALID, "'%.80s' is not the value of one directive",
                         request->text);
    return status;
}

static ptxfe_status set_directive(ptxfe_module *module, void *context)
{
    const struct header_request *request = context;
    ptxfe_node *header = request->node;
    ptxfe_status status = edit_require(module, header, HEADER_KINDS, "a function");
    if (status != PTXFE_OK || !request->name)
        return status == PTXFE_OK ? edit_earlier_failure(module) : status;
    const char *name = without_dot(request->name);
    struct nodes added = {0};
    if (request->text && (status = read_directive(module, request, name, &added)) != PTXFE_OK)
        return status;

    struct nodes children = ast_children(header);
    size_t end = ast_field_end(header, PTXFE_FIELD_DIRECTIVES);
    struct rearrangement changed = ast_rearrange(header, children.count + 1);
    for (size_t i = 0; i <= children.count; i++) {
        bool is_old = i < end && is_directive(nodes_at(children, i), name);
        if (added.count && (is_old || i == end))
            ast_add_child(&changed, PTXFE_FIELD_DIRECTIVES, *nodes_take(&added));
        if (i < children.count && !is_old)
            ast_keep_child(&changed, nodes_at(children, i));
    }
    edit_commit(&changed);
    return PTXFE_OK;
}

ptxfe_status ptxfe_set_directive(ptxfe_module *module, ptxfe_node *function, const char *name,
                                 const char *values)
{
    return edit_run(module, NULL, set_directive,
                    &(struct header_request){.node = function, .name = name, .text = values});
}

/* ---- Parameters ---- */

static ptxfe_status insert_parameter(ptxfe_module *module, void *context)
{
    const struct header_request *request = context;
    ptxfe_node *header = request->node;
    ptxfe_status status = edit_require(module, header, HEADER_KINDS, "a function");
    if (status != PTXFE_OK || !request->text)
        return status == PTXFE_OK ? edit_earlier_failure(module) : status;
    if (request->field == PTXFE_FIELD_RESULTS && header->word == WORD_ENTRY)
        return edit_fail(module, PTXFE_INVALID, "a kernel has no result");
    size_t count = signature_list(header, request->field).count;
    size_t index = request->index == SIZE_MAX ? count : request->index;
    if (index > count)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that index is past the last parameter");
    struct nodes added;
    status = edit_parse_parts(module, PARTS_PARAMETERS, "a parameter", &added, "%s", request->text);
    if (status != PTXFE_OK)
        return status;

    ptxfe_node *list = ast_field(header, request->field);
    if (list && index == count && added.count == 1) {
        edit_append_child(list, PTXFE_FIELD_DECLARATIONS, *added.slots);
        return PTXFE_OK;
    }
    if (list)
        return splice(list, index, 0, PTXFE_FIELD_DECLARATIONS, added);
    ptxfe_node made =
        ast_branch(&module->arena, PTXFE_NODE_PARAMETERS, NO_SPAN, added.slots, added.count);
    return set_field(header, request->field, (struct nodes){&made, 1});
}

ptxfe_status ptxfe_insert_parameter(ptxfe_module *module, ptxfe_node *function, size_t index,
                                    const char *declaration)
{
    return edit_run(
        module, NULL, insert_parameter,
        &(struct header_request){function, NULL, declaration, PTXFE_FIELD_PARAMETERS, index});
}

ptxfe_status ptxfe_add_parameter(ptxfe_module *module, ptxfe_node *function,
                                 const char *declaration)
{
    return ptxfe_insert_parameter(module, function, SIZE_MAX, declaration);
}

ptxfe_status ptxfe_add_result(ptxfe_module *module, ptxfe_node *function, const char *declaration)
{
    return edit_run(
        module, NULL, insert_parameter,
        &(struct header_request){function, NULL, declaration, PTXFE_FIELD_RESULTS, SIZE_MAX});
}

static ptxfe_status remove_parameter(ptxfe_module *module, void *context)
{
    ptxfe_node *parameter = context;
    ptxfe_status status = edit_require(module, parameter, KIND_BIT(DECLARATION), "a parameter");
    if (status != PTXFE_OK)
        return status;
    if (ast_is_statement(parameter))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node is not a parameter");
    ptxfe_node *list = ast_owner(parameter);
    if (list->field == PTXFE_FIELD_RESULTS && ast_child_count(list) == 1)
        return set_field(ast_owner(list), PTXFE_FIELD_RESULTS, (struct nodes){0});
    return splice(list, nodes_index_of(ast_children(list), parameter), 1, PTXFE_FIELD_DECLARATIONS,
                  (struct nodes){0});
}

ptxfe_status ptxfe_remove_parameter(ptxfe_module *module, ptxfe_node *parameter)
{
    return edit_run(module, NULL, remove_parameter, parameter);
}

/* ---- Targets ---- */

static ptxfe_status set_targets(ptxfe_module *module, void *context)
{
    const struct header_request *request = context;
    struct nodes targets;
    ptxfe_status status =
        edit_require(module, request->node, KIND_BIT(BRANCH_TARGETS) | KIND_BIT(CALL_TARGETS),
                     "a list of targets");
    if (status != PTXFE_OK || !request->text)
        return status == PTXFE_OK ? edit_earlier_failure(module) : status;
    status = edit_parse_parts(module, PARTS_BRANCH_TARGETS, "a list of names", &targets, "%s",
                              request->text);
    if (status != PTXFE_OK)
        return status;
    AST_FOR_NODES (target, targets)
        if (target->kind == PTXFE_NODE_RANGE && request->node->kind == PTXFE_NODE_CALL_TARGETS)
            return edit_fail(module, PTXFE_INVALID, "a .calltargets list cannot have a range");
    return set_field(request->node, PTXFE_FIELD_TARGETS, targets);
}

ptxfe_status ptxfe_set_targets(ptxfe_module *module, ptxfe_node *list, const char *names)
{
    return edit_run(module, NULL, set_targets,
                    &(struct header_request){.node = list, .text = names});
}

/* NULL unless the node is a range all of whose labels exist. */
static const struct label_list *labels_of(const ptxfe_node *target)
{
    const struct entity *range =
        target->kind == PTXFE_NODE_RANGE ? entity_of(ast_child(target, 0)) : NULL;
    size_t count = range ? range->range->labels.count : 0;
    return count && count == ast_value_of(ast_child(target, 1)) ? range->range : NULL;
}

struct rearrangement edit_spell_out_ranges(ptxfe_node *list)
{
    size_t count = 0;
    AST_FOR_CHILDREN (child, list)
        count += labels_of(child) ? labels_of(child)->labels.count : 1;
    struct rearrangement spelt = ast_rearrange(list, count);
    AST_FOR_CHILDREN (child, list) {
        const struct label_list *range = labels_of(child);
        if (!range)
            ast_keep_child(&spelt, child);
        for (size_t i = 0; range && i < range->labels.count; i++)
            ast_add_child(&spelt, PTXFE_FIELD_TARGETS, ast_bound_name(range->labels.items[i]));
    }
    return spelt;
}
