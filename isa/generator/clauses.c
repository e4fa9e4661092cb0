#include "isa/generator/generator.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

_Noreturn void fail(const struct clause *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(&arena, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "%s:%d: error: %s\n", at->file, at->line, message);
    exit(EXIT_FAILURE);
}

long long parse_number(const struct clause *at, const char *text)
{
    char *end = NULL;
    long long number = strtoll(text, &end, 0);
    if (end == text || *end)
        fail(at, "'%s' is not a number", text);
    return number;
}

unsigned parse_version(const struct clause *at, const char *text)
{
    strings parts = split(text, ".");
    if (parts.count != 2)
        fail(at, "'%s' is not a version such as 7.8", text);
    return (unsigned)(parse_number(at, parts.items[0]) * 10 + parse_number(at, parts.items[1]));
}

bool defines_slot(const struct clause *clause)
{
    return clause->words.count > 2 && equal(clause->words.items[1], "=");
}

bool has_keyword(const struct clause *clause, const char *keyword)
{
    return equal(clause->words.items[0], keyword) && !defines_slot(clause);
}

bool starts_section(const struct clause *clause)
{
    return has_keyword(clause, "instruction") || has_keyword(clause, "special");
}

const char *find_colon(const char *text)
{
    const char *colon = strchr(text, ':');
    while (colon && colon[1] == ':')
        colon = strchr(colon + 2, ':');
    return colon;
}

static const struct clause *parse_clause(struct clause at, const char *text)
{
    struct clause *clause = ARENA_NEW(&arena, struct clause);
    *clause = at;
    const char *quote = strchr(text, '"');
    if (quote) {
        const char *last = text + strlen(text) - 1;
        if (last == quote || *last != '"')
            fail(clause, "a quoted string must end its clause");
        clause->quoted = trimmed(quote + 1, (size_t)(last - quote - 1));
        text = trimmed(text, (size_t)(quote - text));
    }
    if (starts_with(text, "if ")) {
        const char *colon = find_colon(text);
        if (!colon)
            fail(clause, "a colon must follow the condition");
        clause->condition = trimmed(text + 2, (size_t)(colon - text - 2));
        text = colon + 1;
    }
    clause->words = split(text, " \t");
    clause->text = join(clause->words, " ");
    if (clause->words.count == 0)
        fail(clause, "the clause is empty");
    return clause;
}

/* Where the comment starts, or the end. `in_quotes` carries over to a continued line. */
static size_t length_before_comment(const char *line, bool *in_quotes)
{
    size_t length = 0;
    for (; line[length] && (*in_quotes || line[length] != '#'); length++)
        if (line[length] == '"')
            *in_quotes = !*in_quotes;
    return length;
}

void read_clauses(const char *path, clauses *all)
{
    struct clause at = {.file = path};
    FILE *file = fopen(path, "r");
    if (!file)
        fail(&at, "%s", strerror(errno));
    char line[1024];
    const char *pending = "";
    bool in_quotes = false;
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        if (!*pending)
            at.line = number;
        if (strlen(line) == sizeof line - 1)
            fail(&at, "the line is too long; continue it with \\");
        const char *text = trimmed(line, length_before_comment(line, &in_quotes));
        size_t length = strlen(text);
        if (length > 0 && text[length - 1] == '\\') {
            pending = FORMAT("%s%s ", pending, trimmed(text, length - 1));
            continue;
        }
        if (*pending || *text)
            PUSH(all, parse_clause(at, FORMAT("%s%s", pending, text)));
        pending = "";
    }
    if (*pending)
        fail(&at, "the last line ends with \\");
    (void)fclose(file);
}
