/* Candidates for what comes from C, CUDA and asm(), and for slips of punctuation. */
#include "fixes/propose.h"
#include "support/suggest.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define NAME_BYTES "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"

static ptxfe_span span_from(uint32_t start, size_t length)
{
    return (ptxfe_span){start, start + (uint32_t)length};
}

/* ---- Names ---- */

static void propose_special_float(const struct proposer *proposer, const char *name)
{
    bool is_nan = strcasecmp(name, "nan") == 0;
    if (!is_nan && strcasecmp(name, "inf") != 0 && strcasecmp(name, "infinity") != 0)
        return;
    ptxfe_span span = proposer->fault;
    const char *before =
        text_at(proposer, (ptxfe_span){proposer->problem->statement.start, span.start});
    bool is_negative = span.start && proposer->text[span.start - 1] == '-';
    span.start -= is_negative;
    char sign = is_negative ? 'F' : '7';
    const char *bits = NULL;
    if (strstr(before, ".f32") || strstr(before, ".b32"))
        bits = arena_format(proposer->arena, "0f%cF%s", sign, is_nan ? "FFFFFF" : "800000");
    else if (strstr(before, ".f64") || strstr(before, ".b64"))
        bits = arena_format(proposer->arena, "0d%cFF%c000000000000", sign, is_nan ? '8' : '0');
    if (bits)
        propose(proposer, 0, span, bits)->cause = "PTX writes an infinity or a NaN by its bits";
}

void propose_for_name(const struct proposer *proposer)
{
    static const struct synonym of_cuda[] = {{"threadIdx", "%tid"},   {"blockDim", "%ntid"},
                                             {"blockIdx", "%ctaid"},  {"gridDim", "%nctaid"},
                                             {"warpSize", "WARP_SZ"}, {"true", "1"},
                                             {"false", "0"}};
    const char *name = text_at(proposer, proposer->fault);
    const char *bare = name + (name[0] == '%');
    for (size_t i = 0; i < COUNT_OF(of_cuda); i++)
        if (strcasecmp(bare, of_cuda[i].written) == 0)
            propose(proposer, 0, proposer->fault, of_cuda[i].meant);
    propose_special_float(proposer, name);
    if (bare == name)
        propose(proposer, 0, proposer->fault, arena_format(proposer->arena, "%%%s", name));
    else if (isalpha((unsigned char)bare[0]))
        propose(proposer, 0, proposer->fault, bare);
}

/* ---- Syntax ---- */

/* 1.0f, 2f, 1UL */
static void propose_without_suffix(const struct proposer *proposer)
{
    const char *number = text_at(proposer, proposer->fault);
    bool is_hex = strncasecmp(number, "0x", 2) == 0;
    size_t length = strspn(number, is_hex ? "0123456789abcdefABCDEFxX" : "0123456789.eE+-");
    const char *suffix = number + length;
    const char *rest = NULL;
    if (strcasecmp(suffix, "f") == 0)
        rest = strpbrk(number, ".eE") ? "" : ".0";
    else if (!suffix[strspn(suffix, "uUlL")])
        rest = strpbrk(suffix, "uU") ? "U" : "";
    if (rest)
        propose(proposer, 0, proposer->fault,
                arena_format(proposer->arena, "%.*s%s", (int)length, number, rest));
}

static void propose_directives(const struct proposer *proposer)
{
    static const struct synonym of_c[] = {{".int", ".s32"},        {".uint", ".u32"},
                                          {".float", ".f32"},      {".double", ".f64"},
                                          {".half", ".f16"},       {".bool", ".pred"},
                                          {".kernel", ".entry"},   {".function", ".func"},
                                          {".constant", ".const"}, {".register", ".reg"}};
    const char *written = text_at(proposer, proposer->fault);
    for (size_t i = 0; i < COUNT_OF(of_c); i++)
        if (strcmp(written, of_c[i].written) == 0)
            propose(proposer, 0, proposer->fault, of_c[i].meant);
    /* Of a type or size that only instructions have, the message says more than a spelling can. */
    if (!strstr(proposer->problem->diagnostic->message, GUESS_OPENER))
        return;
    size_t too_far = suggestion_for(written).distance;
    for (enum word word = WORD_NONE + 1; word < WORD_COUNT; word++) {
        size_t distance = edit_distance(written, word_spelling(word));
        if (word_spelling(word)[0] == '.' && distance < too_far)
            propose(proposer, (unsigned)distance + 1, proposer->fault, word_spelling(word));
    }
}

/* extern .shared ... */
static void propose_missing_dot(const struct proposer *proposer)
{
    uint32_t start = proposer->problem->statement.start;
    ptxfe_span first = span_from(start, strspn(proposer->text + start, NAME_BYTES));
    const char *dotted = arena_format(proposer->arena, ".%.40s", text_at(proposer, first));
    if (word_find(dotted))
        propose(proposer, 0, first, dotted)->cause = "a directive starts with a dot";
}

/* Every "%%" of the statement at once. */
static void propose_single_percent(const struct proposer *proposer)
{
    ptxfe_span statement = proposer->problem->statement;
    const char *text = text_at(proposer, statement);
    const char *first = strstr(text, "%%");
    if (!first)
        return;
    const char *end = first;
    for (const char *at = first; at; at = strstr(end, "%%"))
        end = at + 2 + strspn(at + 2, NAME_BYTES ".");
    char *single = arena_calloc(proposer->arena, (size_t)(end - first) + 1, 1);
    for (size_t from = 0, to = 0; first + from < end; from++)
        if (first[from] != '%' || first[from + 1] != '%')
            single[to++] = first[from];
    propose(proposer, 0,
            span_from(statement.start + (uint32_t)(first - text), (size_t)(end - first)), single)
        ->cause = "'%%' stands for '%' only in the string of an asm()";
}

/* A '#' at the start of a line, with a word right after it, is for the preprocessor. */
static void propose_comment(const struct proposer *proposer)
{
    const char *hash = proposer->text + proposer->fault.start;
    const char *before = hash;
    while (before > proposer->text && (before[-1] == ' ' || before[-1] == '\t'))
        before--;
    if (before > proposer->text && before[-1] == ';' && !isalpha((unsigned char)hash[1]))
        propose(proposer, 0, span_from(proposer->fault.start, 1), "//")->cause =
            "'#' starts no comment in PTX";
}

static void propose_punctuation(const struct proposer *proposer)
{
    uint32_t at = proposer->fault.start;
    const char *found = proposer->text + at;
    uint32_t start = proposer->problem->statement.start;
    uint32_t gap = at; /* where the token before it ends */
    while (gap > start && isspace((unsigned char)proposer->text[gap - 1]))
        gap--;
    bool follows_comma = gap > start && proposer->text[gap - 1] == ',';
    if (strncmp(found, "!@", 2) == 0) {
        propose(proposer, 0, span_from(at, 2), "@!")->cause = "a guard starts with '@'";
    } else if (strncmp(found, "\\n", 2) == 0 || strncmp(found, "\\t", 2) == 0) {
        struct candidate *removal =
            propose(proposer, 0, span_from(at, strncmp(found, "\\n\\t", 4) ? 2 : 4), "");
        removal->cause = "this escape belongs to the string of an asm(); remove it";
        removal->is_in_message = true;
    } else if (found[0] == ':' && gap == at && isalnum((unsigned char)found[1])) {
        propose(proposer, 0, span_from(at, 1), "::")->cause =
            "the parts of a modifier have two colons between them";
    } else if (found[0] == '-') {
        propose(proposer, 0, span_from(at, 1), "+-")->is_in_message = true;
    } else if (follows_comma && strchr(")};", found[0])) {
        struct candidate *removal = propose(proposer, 0, span_from(gap - 1, 1), "");
        removal->cause = arena_format(proposer->arena, "remove the ',' before '%c'", found[0]);
        removal->is_in_message = true;
    } else if (found[0] == ';' &&
               (at == start || strncmp(proposer->text + start, ".loc", 4) == 0)) {
        propose(proposer, 0, span_from(at, 1), "")->is_in_message = true;
    } else if (gap < at && found[0] != ';') {
        propose(proposer, 1, span_from(gap, 0), ",")->is_in_message = true;
    }
}

void propose_for_syntax(const struct proposer *proposer)
{
    propose_missing_dot(proposer);
    propose_single_percent(proposer);
    if (proposer->code == CODE_MISSING_SEMICOLON && proposer->fault.start == proposer->fault.end)
        propose(proposer, 1, proposer->fault, ";")->is_in_message = true;
    else if (proposer->code == CODE_INVALID_NUMBER)
        propose_without_suffix(proposer);
    else if (proposer->code == CODE_UNKNOWN_DIRECTIVE)
        propose_directives(proposer);
    else if (proposer->code == CODE_PREPROCESSOR)
        propose_comment(proposer);
    else if (proposer->code == CODE_SYNTAX || proposer->code == CODE_INVALID_TOKEN)
        propose_punctuation(proposer);
}
