/* The checker gives the verdict that ptxas 13.2 gave on each row of instructions.tsv, and nothing
 * crashes on a row whose function has a faulty header. */
#include "support/arena.h"
#include "tests/exercise.h"
#include "tests/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VERDICT, PTX_VERSION, TARGET, FAMILY, KIND, INSTRUCTION, NOTE, COLUMN_COUNT };

static const char *fill(struct arena *arena, const char *text, const char *blank, const char *value)
{
    const char *place = strstr(text, blank);
    ck_assert_ptr_nonnull(place);
    return arena_format(arena, "%.*s%s%s", (int)(place - text), text, value, place + strlen(blank));
}

struct stored_cases {
    struct arena arena;
    char *frame, *table;
    char *rest; /* of the table */
    size_t count;
};

static struct stored_cases open_cases(void)
{
    size_t length = 0;
    struct stored_cases cases = {.frame = source_file("tests/differential/frame.ptx", &length),
                                 .table =
                                     source_file("tests/differential/instructions.tsv", &length)};
    cases.rest = strchr(cases.table, '\n') + 1; /* after the headings */
    return cases;
}

static bool next_case(struct stored_cases *cases, const char **cells)
{
    if (!cases->rest || !*cases->rest)
        return false;
    char *row = strsep(&cases->rest, "\n");
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        cells[i] = strsep(&row, "\t");
    ck_assert_ptr_nonnull(cells[NOTE]);
    cases->count++;
    return true;
}

static void run_on_cases(void (*test)(void *cases))
{
    struct stored_cases cases = open_cases();
    ck_assert(arena_try(&cases.arena, NULL, test, &cases));
    ck_assert_uint_gt(cases.count, 10000);
    arena_free(&cases.arena);
    free(cases.table);
    free(cases.frame);
}

static const char *framed(struct stored_cases *cases, const char *version, const char *target,
                          const char *body)
{
    const char *text = fill(&cases->arena, cases->frame, "@VERSION@", version);
    text = fill(&cases->arena, text, "@TARGET@", target);
    return fill(&cases->arena, text, "@INSTRUCTION@", body);
}

/* Reports a wrong verdict without stopping, so that one run shows them all. */
static bool gets_verdict(struct stored_cases *cases, const char *const *cells)
{
    const char *text = framed(cases, cells[PTX_VERSION], cells[TARGET], cells[INSTRUCTION]);
    ptxfe_module *module = NULL;
    ptxfe_parse(text, strlen(text), NULL, &module);
    ck_assert_ptr_nonnull(module);
    ptxfe_status wanted = strcmp(cells[VERDICT], "accept") == 0 ? PTXFE_OK : PTXFE_INVALID;
    bool agrees = ptxfe_check(module, NULL) == wanted;
    if (!agrees) {
        fprintf(stderr, "should %s in %s for %s: %s\n", cells[VERDICT], cells[PTX_VERSION],
                cells[TARGET], cells[INSTRUCTION]);
        ptxfe_report(module, NULL, ptxfe_write_to_stream, stderr);
    }
    ptxfe_module_free(module);
    return agrees;
}

static void judge_rows(void *context)
{
    struct stored_cases *cases = context;
    const char *cells[COLUMN_COUNT];
    size_t agreed = 0;
    while (next_case(cases, cells))
        agreed += gets_verdict(cases, cells);
    ck_assert_uint_eq(agreed, cases->count);
}

START_TEST(stored_cases_get_the_verdict_of_ptxas)
{
    run_on_cases(judge_rows);
}
END_TEST

/* Each replaces a piece of the frame. Some do not parse, and the others fail the check. */
static const struct {
    const char *sound, *faulty;
} header_faults[] = {
    {"kpbuf[128])", "kpbuf[128]);"},
    {"kpbuf[128])", "kpbuf[128]"},
    {"kpbuf[128])", "kpbuf[128]) .maxntid"},
    {"kpbuf[128])", "kpbuf[128]) .maxnreg 0 .reqntid 99999999999, 0"},
    {".entry kern(", ".entry ("},
    {".entry kern(", ".entyr kern("},
    {".entry kern(", ".entry callee("},
    {".entry kern(", ".entry gvar("},
    {".entry kern(", ".entry (.param .b32 result) kern("},
    {".visible .entry", ".extern .func"},
    {".param .u64 kp64", ".param kp64"},
    {".param .u64 kp64", ".shared .pred kp64<2>"},
    {".visible .entry", ".func outer() { .entry"},
};

static void exercise_body(struct stored_cases *cases, const char *body)
{
    const char *sound = framed(cases, "9.2", "sm_100a", body);
    for (size_t i = 0; i < COUNT_OF(header_faults); i++) {
        const char *text =
            fill(&cases->arena, sound, header_faults[i].sound, header_faults[i].faulty);
        struct outcome outcome = exercise_text(text, strlen(text));
        ck_assert_int_eq(outcome.check, PTXFE_INVALID);
        ck_assert_msg(!outcome.broken_promise, "with '%s': %s", header_faults[i].faulty,
                      outcome.broken_promise);
    }
}

static bool parses(const char *text)
{
    ptxfe_module *module = NULL;
    ptxfe_status status = ptxfe_parse(text, strlen(text), NULL, &module);
    ptxfe_module_free(module);
    return status == PTXFE_OK;
}

/* Many cases share a body, to be quick. Those that do not parse are kept apart, as they would keep
 * the others from JSON and from edits. */
static void exercise_rows(void *context)
{
    enum { BODY_BYTES = 8192 };
    struct stored_cases *cases = context;
    const char *bodies[2] = {"", ""};
    const char *cells[COLUMN_COUNT];
    while (next_case(cases, cells)) {
        const char **body = &bodies[parses(cells[INSTRUCTION])];
        *body = arena_format(&cases->arena, "%s%s\n", *body, cells[INSTRUCTION]);
        if (strlen(*body) >= BODY_BYTES) {
            exercise_body(cases, *body);
            *body = "";
        }
    }
    exercise_body(cases, bodies[0]);
    exercise_body(cases, bodies[1]);
}

START_TEST(every_mode_survives_each_case_under_a_faulty_header)
{
    run_on_cases(exercise_rows);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("verdicts", &tests);
    tcase_add_test(tests, stored_cases_get_the_verdict_of_ptxas);
    tcase_add_test(tests, every_mode_survives_each_case_under_a_faulty_header);
    return suite;
}
