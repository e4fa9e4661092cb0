/* The checker gives the verdict that ptxas 13.2 gave on each row of instructions.tsv. */
#include "support/arena.h"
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

/* Reports a wrong verdict without stopping, so that one run shows them all. */
static bool gets_verdict(struct arena *arena, const char *frame, char *row)
{
    const char *cells[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++)
        cells[i] = strsep(&row, "\t");
    ck_assert_ptr_nonnull(cells[NOTE]);
    const char *text = fill(arena, frame, "@VERSION@", cells[PTX_VERSION]);
    text = fill(arena, text, "@TARGET@", cells[TARGET]);
    text = fill(arena, text, "@INSTRUCTION@", cells[INSTRUCTION]);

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

static void try_rows(void *arena)
{
    size_t length = 0;
    char *frame = source_file("tests/differential/frame.ptx", &length);
    char *table = source_file("tests/differential/instructions.tsv", &length);
    char *rest = strchr(table, '\n') + 1; /* after the headings */
    size_t rows = 0;
    size_t agreed = 0;
    for (; rest && *rest; rows++)
        agreed += gets_verdict(arena, frame, strsep(&rest, "\n"));
    free(table);
    free(frame);
    ck_assert_uint_gt(rows, 0);
    ck_assert_uint_eq(agreed, rows);
}

START_TEST(stored_cases_get_the_verdict_of_ptxas)
{
    struct arena arena = {0};
    ck_assert(arena_try(&arena, NULL, try_rows, &arena));
    arena_free(&arena);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("verdicts", &tests);
    tcase_add_test(tests, stored_cases_get_the_verdict_of_ptxas);
    return suite;
}
