#include "tests/edit/random_edits.h"

#include "support/arena.h"
#include "tests/harness.h"

#include <stdlib.h>

#define ONE_OF(editor, array) ((array)[random_below(&(editor)->seed, COUNT_OF(array))])

static bool one_in(struct editor *editor, unsigned count)
{
    return random_below(&editor->seed, count) == 0;
}

/* ---- Picking nodes ---- */

enum { ANY_STATEMENT = -1, ANY_OPERAND = -2, ANY_CONTAINER = -3 };

struct lottery {
    struct editor *editor;
    int wanted; /* a kind, or one of the above */
    unsigned entrants;
    ptxfe_node *winner;
};

static bool is_wanted(const ptxfe_node *node, int wanted)
{
    switch (wanted) {
    case ANY_STATEMENT:
        return ptxfe_statement_of(node) == node;
    case ANY_OPERAND:
        return ptxfe_kind_of(ptxfe_statement_of(node)) == PTXFE_NODE_INSTRUCTION &&
               ptxfe_kind_of(node) >= PTXFE_NODE_NAME;
    case ANY_CONTAINER:
        return ptxfe_kind_of(node) == PTXFE_NODE_BLOCK || !ptxfe_parent(node);
    default:
        return (int)ptxfe_kind_of(node) == wanted;
    }
}

static ptxfe_step draw(ptxfe_node *node, void *context)
{
    struct lottery *lottery = context;
    if (is_wanted(node, lottery->wanted) && one_in(lottery->editor, ++lottery->entrants))
        lottery->winner = node;
    return PTXFE_CONTINUE;
}

/* With no such node it gives the root, which the edit will refuse. */
static ptxfe_node *pick_in(struct editor *editor, ptxfe_node *root, int wanted)
{
    struct lottery lottery = {editor, wanted, 0, root};
    ptxfe_walk(root, &(ptxfe_visitor){.enter = draw}, &lottery);
    return lottery.winner;
}

static ptxfe_node *pick(struct editor *editor, int wanted)
{
    return pick_in(editor, ptxfe_module_root(editor->module), wanted);
}

/* Mostly from the same function, so that modules stay valid for a while. */
static ptxfe_node *pick_near(struct editor *editor, const ptxfe_node *node, int wanted)
{
    ptxfe_node *body = ptxfe_child(ptxfe_function_of(node), PTXFE_FIELD_BODY);
    return body && !one_in(editor, 5) ? pick_in(editor, body, wanted) : pick(editor, wanted);
}

static ptxfe_node *pick_original(struct editor *editor, int wanted)
{
    return pick_in(editor, ptxfe_module_root(one_in(editor, 3) ? editor->donor : editor->module),
                   wanted);
}

static ptxfe_status resolve(struct editor *editor, const ptxfe_node *name, ptxfe_symbol **symbol)
{
    ptxfe_status status = ptxfe_resolve(editor->module, name, symbol);
    if (editor->old_symbol && one_in(editor, 8))
        *symbol = editor->old_symbol;
    else if (status == PTXFE_OK)
        editor->old_symbol = *symbol;
    return status;
}

/* ---- Statements ---- */

static const char *const names[] = {"a",  "x",  "g",    "f",    "r",   "r1",   "r7",    "p",
                                    "L0", "L2", "done", "data", "%r1", "%tid", "other", "$f"};

static ptxfe_node *new_fragment(struct editor *editor)
{
    static const char *const pieces[][2] = {{"", ": // a label"},
                                            {".reg .b32 ", ";"},
                                            {".reg .b32 ", "<2>;"},
                                            {".global .b32 ", ";"},
                                            {".extern .global .b32 ", ";"},
                                            {".const .b8 ", "[40000];"},
                                            {"mov.b32 x, ", "; /* why */"},
                                            {"ld.global.b32 r1, [", "];"},
                                            {"@p bra ", ";"},
                                            {"{ .reg .b32 ", "; add.s32 x, r1, a; }"},
                                            {"{ bra done; ", ": }"},
                                            {"bra other; ", ": ret;"},
                                            {"", ": .branchtargets L<2>;"},
                                            {".func (.reg .b32 out) ", "(.reg .b32 in);"},
                                            {".func ", "() { .reg .b32 x; mov.b32 x, g; }"},
                                            {".loc 1 2 1 // ", ""},
                                            {".section .debug_loc { .b64 ", " }"}};
    const char *const *piece = ONE_OF(editor, pieces);
    return ptxfe_fragmentf(editor->module, "%s%s%s", piece[0], ONE_OF(editor, names), piece[1]);
}

static ptxfe_node *new_copy(struct editor *editor, const ptxfe_node *place)
{
    const ptxfe_node *first = one_in(editor, 2) ? pick_near(editor, place, ANY_STATEMENT)
                                                : pick_original(editor, ANY_STATEMENT);
    const ptxfe_node *last = first;
    while (ptxfe_next(last) && !one_in(editor, 3))
        last = ptxfe_next(last);
    return ptxfe_copy(editor->module, first, last, one_in(editor, 2) ? editor->map : NULL);
}

static ptxfe_node *new_code(struct editor *editor, const ptxfe_node *place)
{
    ptxfe_node *removed = ONE_OF(editor, editor->removed);
    const ptxfe_node *operands[] = {pick_near(editor, place, ANY_OPERAND),
                                    pick_near(editor, place, ANY_OPERAND)};
    switch (random_below(&editor->seed, 8)) {
    case 0:
        return ptxfe_clone(editor->module, pick_original(editor, ANY_STATEMENT));
    case 1:
        return ptxfe_new_instruction(editor->module, "mov.b32", operands, 2);
    case 2:
    case 3:
        return new_copy(editor, place);
    case 4:
    case 5:
        return removed ? removed : new_fragment(editor);
    default:
        return new_fragment(editor);
    }
}

static ptxfe_status insert(struct editor *editor)
{
    ptxfe_node *place = pick(editor, ANY_STATEMENT);
    ptxfe_node *added = new_code(editor, place);
    return one_in(editor, 2) ? ptxfe_insert_before(editor->module, place, added)
                             : ptxfe_insert_after(editor->module, place, added);
}

static ptxfe_status insert_at_an_end(struct editor *editor)
{
    ptxfe_node *container = pick(editor, ANY_CONTAINER);
    ptxfe_node *added = new_code(editor, container);
    if (one_in(editor, 5))
        return ptxfe_add_global(editor->module, added);
    return one_in(editor, 2) ? ptxfe_prepend(editor->module, container, added)
                             : ptxfe_append(editor->module, container, added);
}

static ptxfe_status replace(struct editor *editor)
{
    ptxfe_node *old = pick(editor, ANY_STATEMENT);
    ptxfe_node *added = new_code(editor, old);
    ONE_OF(editor, editor->removed) = old;
    return ptxfe_replace(editor->module, old, added);
}

static ptxfe_status remove_one(struct editor *editor)
{
    ptxfe_node *old = pick(editor, ANY_STATEMENT);
    ONE_OF(editor, editor->removed) = old;
    return ptxfe_remove(editor->module, old);
}

static ptxfe_status move_one(struct editor *editor, ptxfe_node *moved)
{
    ptxfe_node *place = pick_near(editor, moved, ANY_STATEMENT);
    if (one_in(editor, 4))
        return ptxfe_move_to_end(editor->module, pick_near(editor, moved, ANY_CONTAINER), moved);
    return one_in(editor, 2) ? ptxfe_move_before(editor->module, place, moved)
                             : ptxfe_move_after(editor->module, place, moved);
}

static ptxfe_status move(struct editor *editor)
{
    return move_one(editor, pick(editor, ANY_STATEMENT));
}

static ptxfe_status copy_function(struct editor *editor)
{
    const ptxfe_node *function = pick_original(editor, PTXFE_NODE_FUNCTION);
    const char *name = one_in(editor, 3) ? NULL : ONE_OF(editor, names);
    return ptxfe_append(editor->module, ptxfe_module_root(editor->module),
                        ptxfe_copy_function(editor->module, function, name, editor->map));
}

static ptxfe_status map_a_symbol(struct editor *editor)
{
    const ptxfe_node *name = pick_original(editor, PTXFE_NODE_NAME);
    ptxfe_symbol *from = NULL;
    ptxfe_symbol *to = NULL;
    ptxfe_status status = ptxfe_resolve(ptxfe_module_of(name), name, &from);
    if (status == PTXFE_OK)
        status = ptxfe_symbol_map_get(editor->map, from, &to);
    if (status == PTXFE_INVALID)
        status = resolve(editor, pick(editor, PTXFE_NODE_NAME), &to);
    return status == PTXFE_OK ? ptxfe_symbol_map_set(editor->map, from, to) : status;
}

/* ---- Walks that move statements ---- */

struct tour {
    struct editor *editor;
    ptxfe_node *moved[4], *visited[4096];
    size_t moved_count, visited_count;
    ptxfe_status status;
};

static ptxfe_step move_another(ptxfe_node *instruction, void *context)
{
    struct tour *tour = context;
    struct editor *editor = tour->editor;
    if (tour->visited_count == COUNT_OF(tour->visited))
        return PTXFE_STOP;
    tour->visited[tour->visited_count++] = instruction;
    if (tour->moved_count == COUNT_OF(tour->moved) || !one_in(editor, 4))
        return PTXFE_CONTINUE;
    ptxfe_node *nearby[] = {instruction, ptxfe_next(instruction),
                            ptxfe_statement_of(ptxfe_parent(instruction)),
                            pick_near(editor, instruction, ANY_STATEMENT)};
    ptxfe_node *moved = ONE_OF(editor, nearby);
    ptxfe_status status = moved ? move_one(editor, moved) : PTXFE_INVALID;
    if (status == PTXFE_OK)
        tour->moved[tour->moved_count++] = moved;
    if (status == PTXFE_OUT_OF_MEMORY)
        tour->status = status;
    return PTXFE_CONTINUE;
}

static ptxfe_step assert_one_visit(ptxfe_node *node, void *context)
{
    const struct tour *tour = context;
    size_t visits = 0;
    for (size_t i = 0; i < tour->moved_count; i++)
        if (tour->moved[i] == node)
            return PTXFE_SKIP;
    if (ptxfe_kind_of(node) != PTXFE_NODE_INSTRUCTION)
        return PTXFE_CONTINUE;
    for (size_t i = 0; i < tour->visited_count; i++)
        visits += tour->visited[i] == node;
    /* It may have been in a block that moved, and have been moved out of it. */
    if (visits != 1)
        ck_abort_msg("%zu visits to %s", visits, ptxfe_to_string(node, 0));
    return PTXFE_SKIP;
}

static ptxfe_status walk_and_move(struct editor *editor)
{
    struct tour tour = {.editor = editor};
    const ptxfe_node *root = ptxfe_module_root(editor->module);
    if (!ptxfe_walk(root, &(ptxfe_visitor){.instruction = move_another}, &tour))
        ck_abort_msg("the walk does not end");
    ptxfe_walk(root, &(ptxfe_visitor){.enter = assert_one_visit}, &tour);
    return tour.status;
}

/* ---- Instructions ---- */

static ptxfe_node *new_operand(struct editor *editor, const ptxfe_node *place)
{
    ptxfe_symbol *symbol = NULL;
    switch (random_below(&editor->seed, 6)) {
    case 0:
        return ptxfe_new_operand(editor->module, ONE_OF(editor, names));
    case 1:
        return ptxfe_new_address(editor->module, ONE_OF(editor, names), 4);
    case 2:
        return resolve(editor, pick_near(editor, place, PTXFE_NODE_NAME), &symbol) == PTXFE_OK
                   ? ptxfe_new_name(editor->module, symbol)
                   : ptxfe_new_integer(editor->module, -1);
    case 3:
        return pick_original(editor, ANY_OPERAND);
    default:
        return pick_near(editor, place, ANY_OPERAND);
    }
}

static ptxfe_status set_operand(struct editor *editor)
{
    static const char *const operands[] = {"d", "a", "b", "p"};
    ptxfe_node *instruction = pick(editor, PTXFE_NODE_INSTRUCTION);
    const ptxfe_node *operand = new_operand(editor, instruction);
    if (one_in(editor, 2))
        return ptxfe_set_named_operand(editor->module, instruction, ONE_OF(editor, operands),
                                       operand);
    return ptxfe_set_operand(editor->module, instruction, random_below(&editor->seed, 3), operand);
}

static ptxfe_status replace_operand(struct editor *editor)
{
    ptxfe_node *part = pick(editor, one_in(editor, 2) ? ANY_OPERAND : PTXFE_NODE_NAME);
    return ptxfe_replace_operand(editor->module, part, new_operand(editor, part));
}

static ptxfe_status replace_uses(struct editor *editor)
{
    const ptxfe_node *name = pick(editor, PTXFE_NODE_NAME);
    ptxfe_symbol *symbol = NULL;
    ptxfe_status status = resolve(editor, name, &symbol);
    return status == PTXFE_OK
               ? ptxfe_replace_uses(editor->module, symbol, new_operand(editor, name))
               : status;
}

static ptxfe_status set_guard(struct editor *editor)
{
    ptxfe_node *instruction = pick(editor, PTXFE_NODE_INSTRUCTION);
    return ptxfe_set_guard(editor->module, instruction,
                           one_in(editor, 3) ? NULL : new_operand(editor, instruction));
}

static ptxfe_status set_modifiers(struct editor *editor)
{
    static const ptxfe_modifier_change changes[] = {
        {"type", "u32"},    {"type", "u64"},  {"space", "shared"}, {"space", NULL},
        {"sem", "relaxed"}, {"scope", "gpu"}, {"sat", "sat"}};
    static const char *const mnemonics[] = {"sub.s32", "mov.u32", "exit", "ld.shared.b32",
                                            "bra.uni"};
    ptxfe_node *instruction = pick(editor, PTXFE_NODE_INSTRUCTION);
    if (one_in(editor, 3))
        return ptxfe_set_mnemonic(editor->module, instruction, ONE_OF(editor, mnemonics));
    unsigned first = random_below(&editor->seed, COUNT_OF(changes) - 1);
    return ptxfe_set_modifiers(editor->module, instruction, changes + first,
                               1 + random_below(&editor->seed, 2));
}

/* ---- Declarations and headers ---- */

static ptxfe_status set_qualifier(struct editor *editor)
{
    static const char *const slots[][2] = {
        {"type", "b64"},       {"type", "b32"},        {"type", NULL},    {"space", "shared"},
        {"space", "reg"},      {"space", "const"},     {"align", "16"},   {"vector", "v2"},
        {"linkage", "extern"}, {"linkage", "visible"}, {"linkage", NULL}, {"space", NULL}};
    static const char *const texts[] = {".param .u64 .ptr .global .align 16", ".reg .pred",
                                        ".extern .global .b32"};
    const char *const *slot = ONE_OF(editor, slots);
    ptxfe_node *node =
        pick(editor, one_in(editor, 4) ? PTXFE_NODE_FUNCTION : PTXFE_NODE_DECLARATION);
    return one_in(editor, 4) ? ptxfe_set_qualifiers(editor->module, node, ONE_OF(editor, texts))
                             : ptxfe_set_qualifier(editor->module, node, slot[0], slot[1]);
}

static ptxfe_node *pick_header(struct editor *editor)
{
    return pick(editor, one_in(editor, 4) ? PTXFE_NODE_CALL_PROTOTYPE : PTXFE_NODE_FUNCTION);
}

static ptxfe_status set_directive(struct editor *editor)
{
    static const char *const directives[][2] = {{"maxntid", "64, 2"}, {"maxntid", NULL},
                                                {"noreturn", ""},     {"noreturn", NULL},
                                                {"reqntid", "32"},    {"pragma", "\"nounroll\""}};
    const char *const *directive = ONE_OF(editor, directives);
    return ptxfe_set_directive(editor->module, pick_header(editor), directive[0], directive[1]);
}

static ptxfe_status add_parameter(struct editor *editor)
{
    char text[32];
    snprintf(text, sizeof text, ".param .b32 %s", ONE_OF(editor, names));
    ptxfe_node *header = pick_header(editor);
    if (one_in(editor, 3))
        return ptxfe_add_result(editor->module, header, text);
    return one_in(editor, 2) ? ptxfe_add_parameter(editor->module, header, text)
                             : ptxfe_insert_parameter(editor->module, header, 0, text);
}

static ptxfe_status remove_parameter(struct editor *editor)
{
    ptxfe_node *list = pick(editor, PTXFE_NODE_PARAMETERS);
    return ptxfe_remove_parameter(editor->module, pick_in(editor, list, PTXFE_NODE_DECLARATION));
}

static ptxfe_status set_targets(struct editor *editor)
{
    static const char *const lists[] = {"done, L0", "L<2>", "f, h", "twice", "$done"};
    ptxfe_node *list =
        pick(editor, one_in(editor, 2) ? PTXFE_NODE_BRANCH_TARGETS : PTXFE_NODE_CALL_TARGETS);
    return ptxfe_set_targets(editor->module, list, ONE_OF(editor, lists));
}

/* ---- Names, and whole modules ---- */

static ptxfe_status rename_one(struct editor *editor)
{
    ptxfe_symbol *symbol = NULL;
    ptxfe_status status = resolve(editor, pick(editor, PTXFE_NODE_NAME), &symbol);
    if (status != PTXFE_OK)
        return status;
    return ptxfe_rename(editor->module, symbol,
                        one_in(editor, 3) ? ptxfe_fresh_name(editor->module, "r")
                                          : ONE_OF(editor, names));
}

static ptxfe_status add_register(struct editor *editor)
{
    if (ptxfe_fresh_register(editor->module, pick(editor, PTXFE_NODE_FUNCTION), "b32"))
        return PTXFE_OK;
    return ptxfe_remove(editor->module, NULL); /* gives the status of that failure */
}

static ptxfe_status keep_function(struct editor *editor)
{
    const char *name = ptxfe_name(pick(editor, PTXFE_NODE_FUNCTION));
    return name ? ptxfe_keep_functions(editor->module, &name, 1) : PTXFE_INVALID;
}

static ptxfe_status strip_debug(struct editor *editor)
{
    return ptxfe_strip_debug(editor->module);
}

static ptxfe_status check(struct editor *editor)
{
    ptxfe_status status = ptxfe_check(editor->module, NULL);
    return status == PTXFE_INVALID ? PTXFE_OK : status;
}

/* Questions leave indexes behind, which later edits must keep right. */
static ptxfe_status ask(struct editor *editor)
{
    const ptxfe_node *name = pick(editor, PTXFE_NODE_NAME);
    ptxfe_symbol *symbol = NULL;
    ptxfe_source_line lines[4];
    size_t count = 0;
    ptxfe_status status = ptxfe_lookup(editor->module, name, ONE_OF(editor, names), &symbol);
    if (status == PTXFE_OK)
        status = ptxfe_symbol_uses(symbol, NULL, 0, &count);
    if (status == PTXFE_OK)
        status = ptxfe_source_lines(editor->module, name, lines, COUNT_OF(lines), &count);
    return status;
}

#define EDIT(function, ...)                                                                        \
    {                                                                                              \
        .name = #function, .make = function, __VA_ARGS__                                           \
    }

const struct edit random_edits[] = {EDIT(insert, .weight = 12),
                                    EDIT(insert_at_an_end, .weight = 6),
                                    EDIT(replace, .weight = 4),
                                    EDIT(remove_one, .weight = 8),
                                    EDIT(move, .weight = 10, .keeps_meanings = true),
                                    EDIT(copy_function, .weight = 2),
                                    EDIT(map_a_symbol, .weight = 3, .keeps_meanings = true),
                                    EDIT(walk_and_move, .weight = 2, .is_several = true),
                                    EDIT(set_operand, .weight = 5, .keeps_meanings = true),
                                    EDIT(replace_operand, .weight = 5),
                                    EDIT(replace_uses, .weight = 4),
                                    EDIT(set_guard, .weight = 2, .keeps_meanings = true),
                                    EDIT(set_modifiers, .weight = 4, .keeps_meanings = true),
                                    EDIT(set_qualifier, .weight = 4),
                                    EDIT(set_directive, .weight = 2, .keeps_meanings = true),
                                    EDIT(add_parameter, .weight = 2),
                                    EDIT(remove_parameter, .weight = 2),
                                    EDIT(set_targets, .weight = 2, .keeps_meanings = true),
                                    EDIT(rename_one, .weight = 12, .keeps_meanings = true),
                                    EDIT(add_register, .weight = 2, .keeps_meanings = true),
                                    EDIT(keep_function, .weight = 1, .keeps_meanings = true),
                                    EDIT(strip_debug, .weight = 1, .keeps_meanings = true),
                                    EDIT(check, .weight = 3, .keeps_meanings = true),
                                    EDIT(ask, .weight = 5, .keeps_meanings = true)};

const size_t random_edit_count = COUNT_OF(random_edits);

ptxfe_status edit_at_random(struct editor *editor)
{
    unsigned total = 0;
    for (size_t i = 0; i < random_edit_count; i++) {
        total += random_edits[i].weight;
        if (random_below(&editor->seed, total) < random_edits[i].weight)
            editor->latest = &random_edits[i];
    }
    return editor->latest->make(editor);
}

struct editor editor_new(uint64_t seed)
{
    struct editor editor = {.seed = seed};
    editor.module = one_in(&editor, 5) ? everything() : parsed_file("tests/data/scopes.ptx");
    editor.donor = parsed_file("tests/data/scopes.ptx");
    ck_assert_int_eq(ptxfe_symbol_map_new(&editor.map), PTXFE_OK);
    return editor;
}

void editor_free(struct editor *editor)
{
    ptxfe_symbol_map_free(editor->map);
    ptxfe_module_free(editor->donor);
    ptxfe_module_free(editor->module);
}

static int setting(const char *name, int otherwise)
{
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : otherwise;
}

void add_seeded_test(TCase *tests, const TTest *test, int count)
{
    int first = setting("EDIT_FIRST_SEED", 0);
    tcase_add_loop_test(tests, test, first, first + setting("EDIT_SEEDS", count));
}
