/* Debug data that has no nodes yet.
 *
 * Half the lines of a module compiled with -G are such as `.b8 1,2`. Their nodes take nine times
 * the room of their text, and few programs look at them. So in a section the parser only notes
 * where such lines lie, between the statements that it does make. Whatever first goes through the
 * section's list *unpacks* them. That may be a call which only reads, and cannot fail: the memory
 * is set aside beforehand, untouched, and other threads wait until it is done.
 *
 * A packed line is .b8, .b32 or .b64 and decimal numbers, each in range and under eight digits. For
 * a pass that shows no data, an outline also packs such as `.b64 $label`, and never unpacks. */
#ifndef AST_PACKED_DATA_H
#define AST_PACKED_DATA_H

#include "ast/module.h"
#include "support/stretch.h"

/* The packed lines of one list lie from `start` to `end`, and take no more than `bytes` of that. */
struct packed_extent {
    uint32_t start, end;
    size_t bytes;
    bool stays_packed;
};

/* For a list that the parser has finished, in a module's own source. */
void ast_set_packed(struct arena *arena, struct statement_list *list, struct packed_extent extent);

/* Whether a list is still packed, and has only data, labels and comments. */
bool ast_has_only_packed_data(const struct statement_list *list);

/* ---- Reading without unpacking, for a pass that has the module to itself ---- */

/* AST_FOR_STATEMENTS, but for those alone that have nodes. */
#define AST_FOR_BUILT_STATEMENTS(statement, container)                                             \
    for (ptxfe_node *statement = ast_next(&(container)->list->head.node); statement;               \
         statement = ast_next(statement))

/* The packed lines right before a statement, or at the end of a list if given its head. */
struct stretch ast_packed_before(const struct statement *statement);

struct packed_value {
    enum word type;
    const char *line; /* where its line starts, if it is the first there; else NULL */
    struct stretch digits;
    uint32_t number; /* 0 for a name */
};

/* Takes the next value off packed lines. `value` must still hold the one before. */
static inline bool ast_take_packed(struct stretch *lines, struct packed_value *value)
{
    const char *at = lines->start;
    while (at < lines->end && *at < '.')
        at++;
    if (at == lines->end)
        return false;
    value->line = *at == '.' ? at : NULL;
    if (value->line) {
        value->type = at[2] == '8' ? WORD_B8 : at[2] == '3' ? WORD_B32 : WORD_B64;
        at += value->type == WORD_B8 ? strlen(".b8 ") : strlen(".b32 ");
    }
    value->digits.start = at;
    bool is_name = *at == '$' || *at == '_';
    for (value->number = 0; !is_name && *at >= '0'; at++)
        value->number = 10 * value->number + (uint32_t)(*at - '0');
    while (is_name && *at > ' ')
        at++;
    value->digits.end = lines->start = at;
    return true;
}

#endif
