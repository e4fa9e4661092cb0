#include "ast/path.h"

#include "ast/schema.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A node in a field that has the form of a bare array has had its key from that field. */
static const char *key_in(const ptxfe_node *node, ptxfe_field field)
{
    bool is_bare = node->kind == PTXFE_NODE_PARAMETERS ||
                   (node->kind == PTXFE_NODE_BLOCK && !ast_is_statement(node));
    return is_bare || field == PTXFE_FIELD_MNEMONIC ? NULL : ast_field_names[field];
}

struct step step_to_part(const struct step *outer, const ptxfe_node *node, const ptxfe_node *part)
{
    const struct field_schema *field = ast_field_schema(node->kind, part->field);
    struct step step = {outer, key_in(node, part->field), NO_INDEX};
    if (field->arity == ARITY_LIST)
        step.index = nodes_index_of(ast_field_list(node, part->field), part);
    return step;
}

struct step step_to_statement(const struct step *outer, const ptxfe_node *container, size_t index)
{
    return (struct step){outer, key_in(container, ast_schema[container->kind].fields->field),
                         index};
}

PRINTF_LIKE(2)
static const char *intern_format(struct atom_table *messages, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = intern_message(messages, format, arguments);
    va_end(arguments);
    return message;
}

const char *path_message(struct atom_table *messages, const struct step *path, const char *message)
{
    enum { STEPS_AT_EACH_END = 10, LONGEST_STEP = 48 };
    char text[2 * STEPS_AT_EACH_END * LONGEST_STEP];
    char *first = text + sizeof text - 1;
    *first = '\0';
    size_t count = 0;
    for (const struct step *step = path; step; step = step->outer)
        count++;

    /* From the last step back to the first. */
    for (size_t done = 0; path; path = path->outer, done++) {
        char piece[LONGEST_STEP] = "..";
        int length = done == STEPS_AT_EACH_END ? 2 : 0;
        if (done < STEPS_AT_EACH_END || count - done <= STEPS_AT_EACH_END) {
            length = path->key ? snprintf(piece, sizeof piece, ".%s", path->key) : 0;
            if (path->index != NO_INDEX)
                length +=
                    snprintf(piece + length, sizeof piece - (size_t)length, "[%zu]", path->index);
        }
        first = memcpy(first - length, piece, (size_t)length);
    }
    return intern_format(messages, "%s%s%s", *first ? first + 1 : "", *first ? ": " : "", message);
}

/* One walk of the tree meets the diagnostics in the order of their spans. */
struct labeller {
    struct atom_table *messages;
    struct diagnostic **next, **end;
};

static bool starts_before(const struct labeller *labeller, uint32_t offset)
{
    return labeller->next < labeller->end && (*labeller->next)->span.start < offset;
}

static void label_next(struct labeller *labeller, const struct step *path)
{
    struct diagnostic *diagnostic = *labeller->next++;
    diagnostic->message = path_message(labeller->messages, path, diagnostic->message);
}

static void label_within(struct labeller *labeller, const ptxfe_node *node,
                         const struct step *path);

static void label_up_to_end_of(struct labeller *labeller, const ptxfe_node *child, struct step step)
{
    ptxfe_span span = ast_span(child);
    while (starts_before(labeller, span.start) ||
           (starts_before(labeller, span.start + 1) && (*labeller->next)->span.end > span.end))
        label_next(labeller, step.outer);
    if (!starts_before(labeller, span.end))
        return;
    label_within(labeller, child, &step);
    while (starts_before(labeller, span.end))
        label_next(labeller, &step);
}

static void label_within(struct labeller *labeller, const ptxfe_node *node, const struct step *path)
{
    size_t index = 0;
    if (ast_is_one_of(node, AST_LIST_KINDS)) {
        AST_FOR_STATEMENTS (statement, node)
            if (!ast_is_one_of(statement, AST_COMMENT_KINDS) ||
                !(statement->flags & NODE_NOT_IN_JSON))
                label_up_to_end_of(labeller, statement, step_to_statement(path, node, index++));
    } else if (ast_has_branch(node)) {
        AST_FOR_CHILDREN (part, node)
            label_up_to_end_of(labeller, part, step_to_part(path, node, part));
    }
}

/* Of two spans with one start, the longer belongs to the outer node and comes first. */
static int compare_spans(const void *left, const void *right)
{
    ptxfe_span a = (*(struct diagnostic *const *)left)->span;
    ptxfe_span b = (*(struct diagnostic *const *)right)->span;
    if (a.start != b.start)
        return a.start < b.start ? -1 : 1;
    return (a.end < b.end) - (a.end > b.end);
}

void path_label_diagnostics(ptxfe_module *module, size_t from)
{
    const struct diagnostics *all = &module->diagnostics;
    if (all->list.count == from)
        return;
    struct diagnostic **sorted =
        arena_resize(&module->arena, NULL, all->list.count * sizeof(void *));
    size_t count = 0;
    for (size_t i = 0; i < all->list.count; i++)
        if (all->list.items[i].serial >= from)
            sorted[count++] = &all->list.items[i];
    qsort(sorted, count, sizeof(void *), compare_spans);
    label_within(&(struct labeller){&module->messages, sorted, sorted + count}, &module->root,
                 NULL);
    arena_release(sorted);
}
