#include "support/atom.h"
#include "support/output.h"
#include "support/source.h"
#include "support/suggest.h"
#include "support/word.h"
#include "tests/harness.h"

#include <stdlib.h>

static void intern_many(void *arena)
{
    enum { COUNT = 20000 };
    struct atom_table table = {.arena = arena};
    const char *formats[] = {"%%r%d", "$L__BB0_%d", "_Z%d_a_name_that_is_longer_than_two_words"};
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < COUNT; i++) {
            char text[80] = {0};
            size_t length = (size_t)snprintf(text, sizeof text, formats[i % 3], i);
            const struct atom *found = atom_find(&table, text, length);
            ck_assert_int_eq(found != NULL, round);
            const struct atom *atom = atom_intern_padded(&table, text, length);
            ck_assert_str_eq(atom->text, text);
            ck_assert_ptr_eq(atom_intern(&table, text, length), found ? found : atom);
        }
    }
    ck_assert_uint_eq(table.indexes[0].count + table.indexes[1].count, COUNT);
}

/* Each of 16 pairs of words either has three top bits flipped or not, which the hash of a long name
 * cancels out. So all these texts have one key. */
enum { PAIRS = 16, COLLIDING_LENGTH = 16 * PAIRS + 9 };

static void make_colliding_text(char *text, unsigned number)
{
    memset(text, 'a', COLLIDING_LENGTH);
    for (char *pair = text; number; number >>= 1, pair += 16) {
        if (!(number & 1))
            continue;
        pair[0] = pair[8] = (char)('a' ^ 0x80);
        pair[11] ^= 4;
    }
}

static void intern_colliding(void *arena)
{
    enum { COUNT = 1 << PAIRS };
    struct atom_table table = {.arena = arena};
    struct atom **atoms = arena_calloc(arena, COUNT, sizeof(void *));
    char text[COLLIDING_LENGTH];
    for (unsigned i = 0; i < COUNT; i++) {
        make_colliding_text(text, i);
        ck_assert_ptr_null(atom_find(&table, text, sizeof text));
        atoms[i] = atom_intern(&table, text, sizeof text);
    }
    ck_assert_uint_le(table.indexes[1].count, 64); /* no search is longer than that */

    for (unsigned i = 0; i < COUNT; i++) {
        /* Other names make the table grow meanwhile. */
        atom_intern(&table, text, (size_t)snprintf(text, sizeof text, "ordinary_%u", i));
        make_colliding_text(text, i);
        ck_assert(atom_find(&table, text, sizeof text) == atoms[i] &&
                  atom_intern(&table, text, sizeof text) == atoms[i] &&
                  memcmp(atoms[i]->text, text, sizeof text) == 0);
    }
}

START_TEST(equal_texts_are_one_atom)
{
    struct arena arena = {0};
    ck_assert(arena_try(&arena, NULL, _i ? intern_colliding : intern_many, &arena));
    arena_free(&arena);
}
END_TEST

static void ask_too_much(void *arena)
{
    arena_calloc(arena, SIZE_MAX / 4, 16);
}

START_TEST(a_size_that_overflows_is_out_of_memory)
{
    struct arena arena = {0};
    ck_assert(!arena_try(&arena, NULL, ask_too_much, &arena));
}
END_TEST

static const struct {
    const char *text;
    uint32_t offset, line, column;
} places[] = {
    {"\xEF\xBB\xBFxy\nb", 4, 1, 2}, {"a\r\nb\r\ncd", 7, 3, 2}, {"a\rb\rcd", 5, 3, 2},
    {"a\nb\rcd", 5, 2, 4},          {"a\rb\rcd\n", 5, 1, 6},
};

START_TEST(a_cr_ends_lines_only_where_there_is_no_lf)
{
    char text[32] = {0};
    size_t length = strlen(places[_i].text);
    struct source source = source_of("", memcpy(text, places[_i].text, length), length);
    struct source_cursor cursor = source_cursor_at_start(&source);
    source_cursor_move(&cursor, places[_i].offset);
    ck_assert_uint_eq(cursor.line, places[_i].line);
    ck_assert_uint_eq(source_cursor_column(&cursor), places[_i].column);
}
END_TEST

START_TEST(seeking_in_any_order_agrees_with_counting_from_the_start)
{
    enum { LENGTH = 20000 };
    static char text[LENGTH + SOURCE_PADDING];
    uint64_t seed = 1;
    for (size_t i = 0; i < LENGTH; i++)
        text[i] = random_below(&seed, i < LENGTH / 2 ? 10 : 2000) ? 'x' : '\n';
    struct source source = source_of("", text, LENGTH);
    struct source_cursor cursor = source_cursor_at_start(&source);
    for (int round = 0; round < 2000; round++) {
        uint32_t offset =
            (cursor.offset + LENGTH - 50 + random_below(&seed, round % 4 ? 99 : LENGTH)) % LENGTH;
        struct source_cursor counted = source_cursor_at_start(&source);
        source_cursor_move(&counted, offset);
        source_cursor_seek(&cursor, offset);
        ck_assert_uint_eq(cursor.line, counted.line);
        ck_assert_uint_eq(source_cursor_column(&cursor), source_cursor_column(&counted));
    }
    source_free_index(&source);
}
END_TEST

static void write_escaped(struct output *out, void *text)
{
    output_escaped(out, text, strlen(text));
}

START_TEST(escaping_keeps_utf8_and_hides_controls)
{
    char raw[] = "\xE2\x89\xA4 \x1B[2J \xE9 \xC2\x9B \xED\xA0\x80\n";
    struct text text = {0};
    ck_assert_int_eq(output_run(text_writer, &text, write_escaped, raw), PTXFE_OK);
    ck_assert_str_eq(text.bytes, "\xE2\x89\xA4 \\x1b[2J \\xe9 \\xc2\\x9b \\xed\\xa0\\x80\\n");
    free(text.bytes);
}
END_TEST

START_TEST(a_suggestion_is_near_or_absent)
{
    struct suggestion suggestion = suggestion_for("gloabl");
    suggestion_offer(&suggestion, "shared");
    ck_assert_ptr_null(suggestion.best);
    suggestion_offer(&suggestion, "global");
    suggestion_offer(&suggestion, "local");
    ck_assert_str_eq(suggestion.best, "global");
}
END_TEST

START_TEST(every_word_is_found_by_its_spelling)
{
    for (enum word word = WORD_NONE + 1; word < WORD_COUNT; word++)
        ck_assert_int_eq(word_find(word_spelling(word)), word);
    ck_assert_int_eq(word_find("global"), WORD_NONE);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_case("support", &tests);
    tcase_add_loop_test(tests, equal_texts_are_one_atom, 0, 2);
    tcase_add_test(tests, a_size_that_overflows_is_out_of_memory);
    tcase_add_loop_test(tests, a_cr_ends_lines_only_where_there_is_no_lf, 0, COUNT_OF(places));
    tcase_add_test(tests, seeking_in_any_order_agrees_with_counting_from_the_start);
    tcase_add_test(tests, escaping_keeps_utf8_and_hides_controls);
    tcase_add_test(tests, a_suggestion_is_near_or_absent);
    tcase_add_test(tests, every_word_is_found_by_its_spelling);
    return suite;
}
