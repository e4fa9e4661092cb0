/* Reads the keys "lines" and "closing_line".
 *
 * The printer finds a line by an offset, and a draft has no text for offsets to point into. So each
 * place that has a line is given an offset of its own, above all that other statements use. */
#include "json/places.h"
#include "json/reader.h"

static uint32_t new_offset(struct reader *reader, uint32_t line)
{
    struct marked_lines *lines = &reader->lines;
    lines->end = lines->end ? lines->end + 1 : PTXFE_MAX_INPUT + 1U;
    if (!lines->list.count || lines->list.items[lines->list.count - 1].number != line)
        VECTOR_PUSH(reader->arena, &lines->list, (struct marked_line){lines->end, line});
    return lines->end;
}

struct line_list {
    struct reader *reader;
    const json_t *array;
    struct step next;
    uint32_t line; /* the last in the array holds for all further places */
};

static void take_line(void *context, uint32_t *offset, const ptxfe_node *comment)
{
    struct line_list *list = context;
    const json_t *item = json_array_get(list->array, list->next.index);
    (void)comment;
    if (item)
        list->line = read_count(list->reader, item, &list->next);
    list->next.index++;
    *offset = new_offset(list->reader, list->line);
}

void read_lines(struct reader *reader, const json_t *object, ptxfe_node *statement,
                const struct step *path)
{
    struct line_list list = {reader, json_object_get(object, "lines"), {path, "lines", 0}, 0};
    if (list.array) {
        expect_array(reader, list.array, &(struct step){path, "lines", NO_INDEX});
        take_line(&list, &statement->start, NULL);
        visit_places(statement, take_line, &list);
    }
    struct step step = {path, "closing_line", NO_INDEX};
    const json_t *closing =
        ast_is_one_of(statement, BRACED_KINDS) ? json_object_get(object, step.key) : NULL;
    uint32_t line = closing ? read_count(reader, closing, &step) : 0;
    const ptxfe_node *body = ast_body(statement);
    if (body && closing)
        body->list->end = new_offset(reader, line);
    else if (list.array && statement->kind == PTXFE_NODE_IR_SECTION)
        statement->branch->end = new_offset(reader, line);
}
