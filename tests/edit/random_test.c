/* Random sequences of edits, compared with a fresh parse. EDIT_TRACE=1 prints each step. */
#include "bind/entity.h"
#include "tests/edit/meaning.h"
#include "tests/edit/random_edits.h"
#include "tests/harness.h"

#include <stdlib.h>

enum { SEEDS = 60, STEPS = 30 };

/* What the names meant before an edit, and the flows of that time. */
struct snapshot {
    struct {
        const ptxfe_node *name;
        const ptxfe_symbol *symbol;
    } names[2048];
    struct {
        const ptxfe_node *function;
        ptxfe_flow *flow;
    } flows[32];
    size_t name_count, flow_count;
    bool has_faulty_declaration; /* a duplicate, or one in a section: moving it may mend it */
};

/* Debug data goes by name alone, whatever function that is in. */
static ptxfe_step note_name(ptxfe_node *name, void *context)
{
    struct snapshot *snapshot = context;
    ptxfe_symbol *symbol = NULL;
    if (snapshot->name_count < COUNT_OF(snapshot->names) &&
        ptxfe_kind_of(ptxfe_statement_of(name)) != PTXFE_NODE_DATA &&
        ptxfe_resolve(ptxfe_module_of(name), name, &symbol) == PTXFE_OK) {
        snapshot->names[snapshot->name_count].name = name;
        snapshot->names[snapshot->name_count++].symbol = symbol;
        snapshot->has_faulty_declaration |= symbol->entity->is_duplicate;
    }
    snapshot->has_faulty_declaration |= !symbol && is_declaring_name(name);
    return PTXFE_CONTINUE;
}

static ptxfe_step note_flow(ptxfe_node *function, void *context)
{
    struct snapshot *snapshot = context;
    ptxfe_flow *flow = NULL;
    if (snapshot->flow_count < COUNT_OF(snapshot->flows) &&
        ptxfe_flow_new(ptxfe_module_of(function), function, &flow) == PTXFE_OK) {
        free(describe_flow(flow));
        snapshot->flows[snapshot->flow_count].function = function;
        snapshot->flows[snapshot->flow_count++].flow = flow;
    }
    return PTXFE_CONTINUE;
}

/* A declaration that enters or leaves module scope declares a new symbol. */
static bool is_successor(const struct snapshot *snapshot, const ptxfe_symbol *old,
                         const ptxfe_symbol *symbol)
{
    const ptxfe_node *declaration = ptxfe_statement_of(ptxfe_symbol_info_of(symbol).declaration);
    for (size_t i = 0; i < snapshot->name_count; i++)
        if (snapshot->names[i].symbol->entity == old->entity &&
            ptxfe_statement_of(snapshot->names[i].name) == declaration)
            return true;
    return false;
}

/* A name may come to mean nothing, which a check reports. It may not come to mean another thing. */
static void assert_same_meanings(const struct snapshot *snapshot, const char *when)
{
    for (size_t i = 0; i < snapshot->name_count; i++) {
        const ptxfe_node *name = snapshot->names[i].name;
        const ptxfe_symbol *old = snapshot->names[i].symbol;
        ptxfe_symbol *symbol = NULL;
        if (ptxfe_is_attached(name) &&
            ptxfe_resolve(ptxfe_module_of(name), name, &symbol) == PTXFE_OK && symbol != old &&
            !is_successor(snapshot, old, symbol))
            ck_abort_msg("%s: '%s' has another symbol in %.200s", when, ptxfe_text(name),
                         ptxfe_to_string(ptxfe_statement_of(name), 0));
    }
}

static void assert_flows_are_stale_or_right(const struct snapshot *snapshot)
{
    for (size_t i = 0; i < snapshot->flow_count; i++) {
        const ptxfe_node *function = snapshot->flows[i].function;
        ptxfe_flow *old = snapshot->flows[i].flow;
        ptxfe_flow *fresh = NULL;
        size_t count = 0;
        if (ptxfe_flow_block_count(old, &count) != PTXFE_STALE) {
            ck_assert_int_eq(ptxfe_flow_new(ptxfe_module_of(function), function, &fresh), PTXFE_OK);
            assert_same_texts(describe_flow(old), describe_flow(fresh));
        }
        ptxfe_flow_free(fresh);
        ptxfe_flow_free(old);
    }
}

/* Asking binds the names, so some steps ask nothing, and leave the next edit unbound code. */
static void take_step(struct editor *editor, bool asks_first, bool compares, const char *when)
{
    const ptxfe_node *root = ptxfe_module_root(editor->module);
    struct snapshot snapshot = {.name_count = 0};
    if (asks_first)
        ptxfe_walk(root, &(ptxfe_visitor){.name = note_name, .function = note_flow}, &snapshot);
    char *before = ptxfe_to_string(root, 0);
    ptxfe_status status = edit_at_random(editor);
    char step[128];
    snprintf(step, sizeof step, "%s, %s", when, editor->latest->name);
    char *after = ptxfe_to_string(root, 0);
    if (getenv("EDIT_TRACE"))
        fprintf(stderr, "%s\n==== %s: %d\n%s\n==== end\n", before, step, status, after);
    if (status != PTXFE_OK && strcmp(before, after) != 0)
        ck_abort_msg("%s: it failed, but changed the module", step);
    free(before);
    free(after);
    if ((editor->latest->keeps_meanings && !snapshot.has_faulty_declaration) || status != PTXFE_OK)
        assert_same_meanings(&snapshot, step);
    assert_flows_are_stale_or_right(&snapshot);
    if (compares)
        assert_agrees_with_fresh_parse(editor->module, editor->seed >> 40 & 3, step);
}

START_TEST(edits_agree_with_a_fresh_parse)
{
    struct editor editor = editor_new((uint64_t)_i);
    int stride = _i % 3 ? 1 : 5;
    for (int step = 1; step <= STEPS; step++) {
        char when[64];
        snprintf(when, sizeof when, "step %d", step);
        take_step(&editor, stride == 1, step % stride == 0, when);
    }
    editor_free(&editor);
}
END_TEST

START_TEST(every_kind_of_edit_is_made)
{
    uint64_t made = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct editor editor = editor_new(seed);
        for (int step = 0; step < STEPS; step++)
            if (edit_at_random(&editor) == PTXFE_OK)
                made |= (uint64_t)1 << (editor.latest - random_edits);
        editor_free(&editor);
    }
    ck_assert_uint_eq(made, ((uint64_t)1 << random_edit_count) - 1);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("random edits", &tests);
    add_seeded_test(tests, edits_agree_with_a_fresh_parse, SEEDS);
    tcase_add_test(tests, every_kind_of_edit_is_made);
    return suite;
}
