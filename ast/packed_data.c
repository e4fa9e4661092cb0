#include "ast/packed_data.h"

#include "ast/build.h"

#include <sched.h>
#include <stdatomic.h>

enum packed_state { PACKED, UNPACKING, UNPACKED };

struct packed_data {
    _Atomic enum packed_state state;
    struct packed_extent extent;
    bool has_code; /* a statement that is no data, label or comment */
    char *room;    /* for the nodes */
};

/* The densest line, ".b8 1\n", becomes a statement and a number. */
enum { ROOM_PER_BYTE = (sizeof(struct statement) + sizeof(ptxfe_node)) / 6 + 1 };

void ast_set_packed(struct arena *arena, struct statement_list *list, struct packed_extent extent)
{
    if (extent.bytes > SIZE_MAX / ROOM_PER_BYTE)
        arena_out_of_memory(arena);
    struct packed_data *packed = ARENA_NEW(arena, struct packed_data);
    packed->extent = extent;
    if (!extent.stays_packed) /* arena_alloc would touch the pages */
        packed->room = arena_resize(arena, NULL, extent.bytes * ROOM_PER_BYTE);
    AST_FOR_BUILT_STATEMENTS (statement, list->head.container)
        packed->has_code |=
            !ast_is_one_of(statement, KIND_BIT(DATA) | KIND_BIT(LABEL) | AST_COMMENT_KINDS);
    list->packed = packed;
}

static bool is_packed(const struct statement_list *list)
{
    return list->packed && atomic_load(&list->packed->state) != UNPACKED;
}

bool ast_has_only_packed_data(const struct statement_list *list)
{
    return is_packed(list) && !list->packed->has_code;
}

/* Nothing but packed lines and white space lies between two statements. */
struct stretch ast_packed_before(const struct statement *statement)
{
    const struct statement_list *list = statement->container->list;
    if (!is_packed(list))
        return (struct stretch){0};
    struct packed_extent extent = list->packed->extent;
    uint32_t start = statement->previous->node.kind ? ast_span(&statement->previous->node).end : 0;
    uint32_t end = statement->node.kind ? statement->node.start : UINT32_MAX;
    start = start > extent.start ? start : extent.start;
    end = end < extent.end ? end : extent.end;
    const char *text = list->unit->module->source.text;
    return start < end ? (struct stretch){text + start, text + end} : (struct stretch){0};
}

static ptxfe_node *start_line(const struct source *source, struct statement *place, char *room,
                              const struct packed_value *first)
{
    struct statement *line = (struct statement *)room;
    uint32_t start = (uint32_t)(first->line - source->text);
    bool follows_text = first->line[-1] == '\n' && first->line[-2] > ' ';
    uint8_t layout = follows_text ? 0 : ast_layout_before(source, start) & NODE_BLANK_BEFORE;
    line->node = (ptxfe_node){.kind = PTXFE_NODE_DATA,
                              .word = (uint8_t)first->type,
                              .flags = NODE_COMPACT | layout,
                              .start = start};
    ast_link_before(place, &line->node);
    return &line->node;
}

/* Returns the room that is left. */
static char *unpack_before(const struct source *source, struct statement *place, char *room)
{
    struct stretch lines = ast_packed_before(place);
    ptxfe_node *line = NULL;
    for (struct packed_value value = {0}; ast_take_packed(&lines, &value);) {
        if (value.line) {
            line = start_line(source, place, room, &value);
            room += sizeof(struct statement);
        }
        ASSUME(line);
        ptxfe_span span = {(uint32_t)(value.digits.start - source->text),
                           (uint32_t)(value.digits.end - source->text)};
        ptxfe_node number = ast_short_number(PTXFE_NODE_INTEGER, span, value.digits.start);
        ast_set_field(&number, PTXFE_FIELD_VALUES);
        number.hop = ast_hop_at(line->compact.count++) & 3U;
        line->compact.end = span.end;
        *(ptxfe_node *)room = number;
        room += sizeof number;
    }
    return room;
}

void ast_unpack_data(struct statement_list *list)
{
    struct packed_data *packed = list->packed;
    if (packed->extent.stays_packed)
        return;
    enum packed_state expected = PACKED;
    if (is_packed(list) && atomic_compare_exchange_strong(&packed->state, &expected, UNPACKING)) {
        struct statement *place = &list->head;
        do {
            place = place->next;
            packed->room = unpack_before(&list->unit->module->source, place, packed->room);
        } while (place != &list->head);
        atomic_store(&packed->state, UNPACKED);
    }
    while (is_packed(list))
        sched_yield();
}
