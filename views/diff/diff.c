/* Pairs the items of two sides, and writes what differs as a unified diff. */
#include "views/diff/diff.h"

#include "bind/bind.h"

#include <ptxfe/views.h>

#include <stdlib.h>

enum { CONTEXT_LINES = 3 };

struct ptxfe_diff {
    struct arena arena;
    item_list sides[2];
};

ptxfe_status ptxfe_diff_new(ptxfe_diff **diff)
{
    *diff = calloc(1, sizeof **diff);
    return *diff ? PTXFE_OK : PTXFE_OUT_OF_MEMORY;
}

void ptxfe_diff_free(ptxfe_diff *diff)
{
    if (diff)
        arena_free(&diff->arena);
    free(diff);
}

struct addition {
    struct arena scratch;
    ptxfe_diff *diff;
    const ptxfe_module *module;
    item_list *items;
};

static void add(void *context)
{
    struct addition *addition = context;
    digest_module(&addition->diff->arena, &addition->scratch, addition->module, addition->items);
}

ptxfe_status ptxfe_diff_add(ptxfe_diff *diff, ptxfe_diff_side side, const ptxfe_module *module)
{
    if (!diff || !module || (side != PTXFE_DIFF_OLD && side != PTXFE_DIFF_NEW))
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = bind_try(module, NULL);
    if (status != PTXFE_OK)
        return status;
    struct addition addition = {.diff = diff, .module = module, .items = &diff->sides[side]};
    size_t count = addition.items->count;
    if (!arena_try(&diff->arena, &addition.scratch, add, &addition)) {
        addition.items->count = count;
        status = PTXFE_OUT_OF_MEMORY;
    }
    arena_free(&addition.scratch);
    return status;
}

struct move {
    ptxfe_diff *to, *from;
};

static void move_items(void *context)
{
    const struct move *move = context;
    for (size_t side = 0; side < COUNT_OF(move->to->sides); side++)
        VECTOR_RESERVE(&move->to->arena, &move->to->sides[side], move->from->sides[side].count);
    for (size_t side = 0; side < COUNT_OF(move->to->sides); side++) {
        item_list *items = &move->from->sides[side];
        for (size_t i = 0; i < items->count; i++)
            VECTOR_PUSH(&move->to->arena, &move->to->sides[side], items->items[i]);
        VECTOR_RELEASE(items);
    }
    arena_adopt(&move->to->arena, &move->from->arena);
}

ptxfe_status ptxfe_diff_take(ptxfe_diff *diff, ptxfe_diff *other)
{
    if (!diff || !other || diff == other)
        return PTXFE_BAD_ARGUMENT;
    return arena_try(&diff->arena, NULL, move_items, &(struct move){diff, other})
               ? PTXFE_OK
               : PTXFE_OUT_OF_MEMORY;
}

/* ---- Pairing ---- */

/* A binary has a name once for each target, and may have it in several modules. So the closest
 * matches are made first. */
enum closeness { SAME_NAME, SAME_TARGET, SAME_CONTENT };

static int compare_as(const struct item *a, const struct item *b, enum closeness closeness)
{
    int order = a->kind == b->kind ? strcmp(a->name, b->name) : (int)a->kind - (int)b->kind;
    if (!order && closeness != SAME_NAME)
        order = strcmp(a->target, b->target);
    if (!order && closeness == SAME_CONTENT)
        order = a->hash < b->hash ? -1 : a->hash > b->hash;
    return order;
}

static int compare_in_order(const void *left, const void *right, enum closeness closeness)
{
    const struct item *a = *(struct item *const *)left;
    const struct item *b = *(struct item *const *)right;
    int order = compare_as(a, b, closeness);
    return order ? order : a < b ? -1 : a > b;
}

static int by_content(const void *left, const void *right)
{
    return compare_in_order(left, right, SAME_CONTENT);
}

static int by_target(const void *left, const void *right)
{
    return compare_in_order(left, right, SAME_TARGET);
}

struct unpaired {
    struct item **next, **end;
};

static struct unpaired sort_unpaired(struct arena *scratch, const item_list *items,
                                     enum closeness closeness)
{
    struct item **sorted = arena_calloc(scratch, items->count + 1, sizeof(void *));
    size_t count = 0;
    for (size_t i = 0; i < items->count; i++)
        if (!items->items[i].partner && !items->items[i].is_repeat)
            sorted[count++] = &items->items[i];
    qsort(sorted, count, sizeof(void *), closeness == SAME_CONTENT ? by_content : by_target);
    return (struct unpaired){sorted, sorted + count};
}

static void find_repeats(struct arena *scratch, const item_list *items)
{
    for (size_t i = 0; i < items->count; i++) {
        items->items[i].partner = NULL;
        items->items[i].is_repeat = false;
    }
    struct unpaired all = sort_unpaired(scratch, items, SAME_CONTENT);
    for (; all.next + 1 < all.end; all.next++)
        all.next[1]->is_repeat = compare_as(all.next[0], all.next[1], SAME_CONTENT) == 0;
}

static void pair_items(struct arena *scratch, const ptxfe_diff *diff, enum closeness closeness)
{
    struct unpaired old = sort_unpaired(scratch, &diff->sides[PTXFE_DIFF_OLD], closeness);
    struct unpaired new = sort_unpaired(scratch, &diff->sides[PTXFE_DIFF_NEW], closeness);
    while (old.next < old.end && new.next < new.end) {
        int order = compare_as(*old.next, *new.next, closeness);
        if (!order) {
            (*old.next)->partner = *new.next;
            (*new.next)->partner = *old.next;
        }
        old.next += order <= 0;
        new.next += order >= 0;
    }
}

/* ---- Writing ---- */

struct writer {
    ptxfe_diff *diff;
    bool color, differs;
    struct output *out;
    const char *old_module, *new_module; /* that the latest heading named */
    struct comparison comparison;
    struct atom_table names;
    struct pointer_map new_locals; /* by name, of the current item: 1 + its index */
};

#define BOLD "\033[1m"
#define RED "\033[31m"
#define GREEN "\033[32m"
#define CYAN "\033[36m"

static void start_line(const struct writer *writer, const char *color, const char *text)
{
    output_text(writer->out, writer->color ? color : "");
    output_text(writer->out, text);
}

static void end_line(const struct writer *writer, const char *users_text, bool has_color)
{
    output_escaped(writer->out, users_text, strlen(users_text));
    output_text(writer->out, writer->color && has_color ? "\033[0m\n" : "\n");
}

static void write_title(const struct writer *writer, const struct item *item)
{
    static const char kinds[][10] = {[ITEM_HEADER] = "header",
                                     [ITEM_VARIABLE] = "variable ",
                                     [ITEM_FUNCTION] = "function ",
                                     [ITEM_ALIAS] = "alias "};
    output_text(writer->out, kinds[item->kind]);
    output_text(writer->out, item->name);
}

static uint32_t *new_local_named(struct writer *writer, const char *name)
{
    return pointer_map_at(&writer->out->scratch, &writer->new_locals,
                          atom_intern(&writer->names, name, strlen(name)));
}

/* Old lines are shown with the new names, so that a hunk reads as one piece of code. A local that
 * has no counterpart keeps its own, with a prime if a new one has that too. Returns whether their
 * types differ. */
static bool write_old_name(struct writer *writer, uint32_t index)
{
    const struct comparison *comparison = &writer->comparison;
    const struct local *new_locals = comparison->new.item->locals;
    uint32_t counterpart = comparison->old.counterparts.items[index];
    if (counterpart != NO_PARTNER) {
        output_text(writer->out, new_locals[counterpart].name);
        return false;
    }
    for (uint32_t i = 0, count = writer->new_locals.count ? 0 : comparison->new.item->local_count;
         i < count; i++)
        *new_local_named(writer, new_locals[i].name) = i + 1;
    const struct local *local = &comparison->old.item->locals[index];
    uint32_t namesake = *new_local_named(writer, local->name);
    output_text(writer->out, local->name);
    output_text(writer->out, namesake ? "'" : "");
    return namesake && *local->type && strcmp(local->type, new_locals[namesake - 1].type) != 0;
}

static void write_line(struct writer *writer, const char *sign, const struct item *item,
                       size_t index)
{
    const struct line *line = &item->lines[index];
    const char *text = line->text;
    const struct local *retyped = NULL;
    start_line(writer, *sign == '-' ? RED : *sign == '+' ? GREEN : "", sign);
    for (uint32_t slot = 0; slot < line->slot_count; slot++, text += strlen(text) + 1) {
        uint32_t local = item->slots[line->first_slot + slot];
        output_escaped(writer->out, text, strlen(text));
        if (*sign != '-')
            output_text(writer->out, item->locals[local].name);
        else if (write_old_name(writer, local))
            retyped = &item->locals[local];
    }
    output_escaped(writer->out, text, strlen(text));
    if (retyped)
        output_format(writer->out, " // %s' is %s", retyped->name, retyped->type);
    end_line(writer, "", *sign != ' ');
}

/* So many lines of each item have been passed. */
struct place {
    uint32_t old, new;
};

static bool is_pair_at(const struct comparison *comparison, struct place at)
{
    return at.new < comparison->new.item->line_count && comparison->partners[at.new] == at.old;
}

static bool is_end(const struct comparison *comparison, struct place at)
{
    return at.old == comparison->old.item->line_count && at.new == comparison->new.item->line_count;
}

static struct place after_change(const struct comparison *comparison, struct place at)
{
    uint32_t count = comparison->new.item->line_count;
    while (at.new < count && comparison->partners[at.new] == NO_PARTNER)
        at.new ++;
    at.old = at.new < count ? comparison->partners[at.new] : comparison->old.item->line_count;
    return at;
}

static struct place moved(struct place at, int lines)
{
    return (struct place){at.old + (uint32_t)lines, at.new + (uint32_t)lines};
}

static int count_pairs(const struct comparison *comparison, struct place at)
{
    int count = 0;
    while (is_pair_at(comparison, moved(at, count)))
        count++;
    return count;
}

static uint32_t source_line(const struct item *item, uint32_t index)
{
    return index < item->line_count ? item->lines[index].number : 0;
}

static void write_hunk(struct writer *writer, struct place at, struct place end)
{
    const struct item *old = writer->comparison.old.item;
    const struct item *new = writer->comparison.new.item;
    start_line(writer, CYAN, "@@ ");
    output_format(writer->out, "-%u,%u +%u,%u @@ ", source_line(old, at.old), end.old - at.old,
                  source_line(new, at.new), end.new - at.new);
    write_title(writer, new);
    end_line(writer, "", true);
    while (at.old < end.old || at.new < end.new) {
        if (is_pair_at(&writer->comparison, at)) {
            write_line(writer, " ", new, at.new);
            at = moved(at, 1);
            continue;
        }
        struct place next = after_change(&writer->comparison, at);
        while (at.old < next.old)
            write_line(writer, "-", old, at.old++);
        while (at.new < next.new)
            write_line(writer, "+", new, at.new ++);
    }
}

static int at_most_context(int lines)
{
    return lines < CONTEXT_LINES ? lines : CONTEXT_LINES;
}

static void write_changes(struct writer *writer, const struct item *old, const struct item *new)
{
    if (writer->old_module != old->module || writer->new_module != new->module) {
        start_line(writer, BOLD, "--- ");
        end_line(writer, writer->old_module = old->module, true);
        start_line(writer, BOLD, "+++ ");
        end_line(writer, writer->new_module = new->module, true);
    }
    struct comparison *comparison = &writer->comparison;
    compare_items(comparison, old, new);
    pointer_map_release(&writer->new_locals);
    int same = count_pairs(comparison, (struct place){0, 0});
    for (struct place at = moved((struct place){0, 0}, same); !is_end(comparison, at);) {
        struct place start = moved(at, -at_most_context(same));
        struct place end;
        do {
            end = after_change(comparison, at);
            same = count_pairs(comparison, end);
            at = moved(end, same);
        } while (same <= 2 * CONTEXT_LINES && !is_end(comparison, at));
        write_hunk(writer, start, moved(end, at_most_context(same)));
    }
}

static void list_unpaired(struct writer *writer, ptxfe_diff_side side)
{
    const item_list *items = &writer->diff->sides[side];
    for (size_t i = 0; i < items->count; i++) {
        const struct item *item = &items->items[i];
        if (item->partner || item->is_repeat)
            continue;
        writer->differs = true;
        start_line(writer, side == PTXFE_DIFF_OLD ? RED : GREEN,
                   side == PTXFE_DIFF_OLD ? "removed " : "added ");
        write_title(writer, item);
        output_text(writer->out, side == PTXFE_DIFF_OLD ? " from " : " in ");
        end_line(writer, item->module, true);
    }
}

static void write_diff(struct output *out, void *job)
{
    struct writer *writer = job;
    const item_list *sides = writer->diff->sides;
    writer->out = out;
    writer->names.arena = writer->comparison.aligner.arena = &out->scratch;
    find_repeats(&out->scratch, &sides[PTXFE_DIFF_OLD]);
    find_repeats(&out->scratch, &sides[PTXFE_DIFF_NEW]);
    pair_items(&out->scratch, writer->diff, SAME_CONTENT);
    pair_items(&out->scratch, writer->diff, SAME_TARGET);
    pair_items(&out->scratch, writer->diff, SAME_NAME);
    list_unpaired(writer, PTXFE_DIFF_OLD);
    list_unpaired(writer, PTXFE_DIFF_NEW);
    for (size_t i = 0; i < sides[PTXFE_DIFF_NEW].count; i++) {
        const struct item *new = &sides[PTXFE_DIFF_NEW].items[i];
        if (!new->partner || new->partner->hash == new->hash)
            continue;
        writer->differs = true;
        write_changes(writer, new->partner, new);
    }
}

ptxfe_status ptxfe_diff_write(ptxfe_diff *diff, bool color, ptxfe_writer *writer, void *context,
                              bool *differs)
{
    if (!diff || !differs)
        return PTXFE_BAD_ARGUMENT;
    struct writer job = {.diff = diff, .color = color};
    ptxfe_status status = output_run(writer, context, write_diff, &job);
    *differs = job.differs;
    return status;
}
