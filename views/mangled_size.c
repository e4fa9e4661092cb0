/* A mangled name refers back to its own parts, so each few bytes can double what it stands for, and
 * __cxa_demangle can be neither limited nor stopped. This reads the grammar of the Itanium C++ ABI
 * just far enough to number those parts, and adds up the length that the name would have with every
 * reference written out. Functions are named after the grammar's productions. */
#include "views/mangled_size.h"

#include "support/arena.h"

#include <stdint.h>
#include <string.h>

enum { MAX_GROWTH = 500 };

struct size {
    uint64_t bytes;
    uint64_t parameters; /* template parameters, which stand for more bytes in each new context */
};

struct reader {
    const char *at;
    struct size total; /* of what has been read */
    uint64_t limit;
    bool has_failed;
    bool has_old_scopes; /* `sr` is followed by a type, not by a list of names */

    struct size parts[LONGEST_MANGLED_NAME]; /* what S_, S0_, S1_... refer to */
    size_t part_count;
    bool ends_in_arguments;       /* the latest name is that of a template */
    struct size largest_argument; /* in the template arguments that ended last */
    struct size parameter;        /* the most that T_, T0_, T1_... stand for here */
    uint64_t longest_pack, longest_identifier;
};

typedef void production(struct reader *reader);
static production type, name, encoding, expression, template_argument;

/* ---- Reading and counting ---- */

/* Every loop ends at the end of the text. */
static void fail(struct reader *reader)
{
    reader->has_failed = true;
    reader->at = "";
}

static void grow(struct reader *reader, struct size size, uint64_t times)
{
    reader->total.bytes += size.bytes * times;
    reader->total.parameters += size.parameters * times;
    if (reader->total.bytes > reader->limit)
        fail(reader);
}

static struct size size_since(const struct reader *reader, struct size start)
{
    return (struct size){reader->total.bytes - start.bytes,
                         reader->total.parameters - start.parameters};
}

static void add_part(struct reader *reader, struct size start)
{
    if (reader->part_count < COUNT_OF(reader->parts))
        reader->parts[reader->part_count++] = size_since(reader, start);
    else
        fail(reader);
}

static void skip(struct reader *reader, size_t length)
{
    if (strnlen(reader->at, length) < length) {
        fail(reader);
        return;
    }
    reader->at += length;
    grow(reader, (struct size){length, 0}, 1);
}

static inline bool sees(const struct reader *reader, const char *text)
{
    return *reader->at == *text && strncmp(reader->at, text, strlen(text)) == 0;
}

static bool is_one_of(char letter, const char *letters)
{
    return letter && strchr(letters, letter);
}

static inline bool take(struct reader *reader, const char *text)
{
    bool is_here = sees(reader, text);
    if (is_here)
        skip(reader, strlen(text));
    return is_here;
}

static void expect(struct reader *reader, const char *text)
{
    if (!take(reader, text))
        fail(reader);
}

#define DIGITS "0123456789"
#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"
#define BASE_36 DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

static size_t number(struct reader *reader, const char *digits)
{
    size_t value = 0;
    for (; is_one_of(*reader->at, digits); skip(reader, 1))
        if (value <= LONGEST_MANGLED_NAME)
            value = value * strlen(digits) + (size_t)(strchr(digits, *reader->at) - digits);
    return value;
}

/* Returns how many items there were. */
static uint64_t list_until(struct reader *reader, production *item, const char *end)
{
    uint64_t count = 0;
    for (; !reader->has_failed && !take(reader, end); count++)
        item(reader);
    return count;
}

/* ---- References ---- */

static void substitution(struct reader *reader)
{
    expect(reader, "S");
    if (is_one_of(*reader->at, LOWER_CASE)) { /* such as Sa, for std::allocator */
        skip(reader, 1);
        return;
    }
    size_t index = sees(reader, "_") ? 0 : number(reader, BASE_36) + 1;
    expect(reader, "_");
    if (index < reader->part_count)
        grow(reader, reader->parts[index], 1);
    else
        fail(reader);
}

static void template_parameter(struct reader *reader)
{
    expect(reader, "T");
    number(reader, DIGITS);
    expect(reader, "_");
    grow(reader, (struct size){reader->parameter.bytes, 1}, 1);
}

/* The pattern is written once for each element of a pack. */
static void pack_expansion(struct reader *reader, production *pattern)
{
    struct size start = reader->total;
    pattern(reader);
    grow(reader, size_since(reader, start), reader->longest_pack);
}

/* ---- Templates ---- */

static void literal(struct reader *reader)
{
    if (take(reader, "_Z") || take(reader, "Z")) {
        encoding(reader);
    } else {
        type(reader);
        skip(reader, strcspn(reader->at, "E"));
    }
    expect(reader, "E");
}

static void template_argument(struct reader *reader)
{
    if (take(reader, "X")) {
        expression(reader);
        expect(reader, "E");
    } else if (take(reader, "L")) {
        literal(reader);
    } else if (take(reader, "J") || take(reader, "I")) {
        uint64_t length = list_until(reader, template_argument, "E");
        if (length > reader->longest_pack)
            reader->longest_pack = length;
    } else {
        type(reader);
    }
}

static void optional_template_arguments(struct reader *reader)
{
    if (!take(reader, "I"))
        return;
    struct size largest = {0};
    while (!reader->has_failed && !take(reader, "E")) {
        struct size start = reader->total;
        template_argument(reader);
        struct size size = size_since(reader, start);
        if (size.bytes > largest.bytes)
            largest.bytes = size.bytes;
        if (size.parameters > largest.parameters)
            largest.parameters = size.parameters;
    }
    reader->largest_argument = largest;
    reader->ends_in_arguments = true;
}

/* ---- Names ---- */

static void source_name(struct reader *reader)
{
    size_t length = number(reader, DIGITS);
    if (!length)
        fail(reader);
    if (length > reader->longest_identifier)
        reader->longest_identifier = length;
    skip(reader, length);
}

static void optional_discriminator(struct reader *reader)
{
    bool is_long = take(reader, "__");
    if ((is_long || take(reader, "_")) && number(reader, DIGITS) >= 10 && is_long)
        expect(reader, "_");
}

static void unqualified_name(struct reader *reader)
{
    struct size start = reader->total;
    take(reader, "on");
    if (take(reader, "cv") || take(reader, "CI1") || take(reader, "CI2")) {
        type(reader);
    } else if (take(reader, "li") || is_one_of(*reader->at, DIGITS)) {
        source_name(reader);
    } else if (take(reader, "L")) {
        source_name(reader);
        optional_discriminator(reader);
    } else if (take(reader, "Ul")) { /* a lambda */
        list_until(reader, type, "E");
        number(reader, DIGITS);
        expect(reader, "_");
    } else if (take(reader, "Ut")) {
        number(reader, DIGITS);
        expect(reader, "_");
        add_part(reader, start);
    } else if (is_one_of(*reader->at, "CD") && is_one_of(reader->at[1], DIGITS)) {
        skip(reader, 2); /* a constructor or destructor, which repeats its class's name */
        grow(reader, (struct size){reader->longest_identifier, 0}, 1);
    } else if (is_one_of(*reader->at, LOWER_CASE)) {
        skip(reader, 2); /* an operator */
    } else {
        fail(reader);
    }
    while (take(reader, "B"))
        source_name(reader);
    reader->ends_in_arguments = false;
}

/* The components of a qualified name, up to its E. */
static void prefix(struct reader *reader, bool has_parts)
{
    struct size start = reader->total;
    while (!reader->has_failed && !take(reader, "E")) {
        bool is_new = has_parts && !sees(reader, "S");
        if (take(reader, "M"))
            continue;
        if (sees(reader, "S"))
            substitution(reader);
        else if (sees(reader, "T"))
            template_parameter(reader);
        else if (sees(reader, "I"))
            optional_template_arguments(reader);
        else if (sees(reader, "Dt") || sees(reader, "DT"))
            type(reader);
        else
            unqualified_name(reader);
        if (is_new && !sees(reader, "E"))
            add_part(reader, start);
    }
}

static void local_name(struct reader *reader)
{
    encoding(reader);
    expect(reader, "E");
    if (take(reader, "d")) {
        number(reader, DIGITS);
        expect(reader, "_");
    }
    if (!take(reader, "s"))
        name(reader);
    optional_discriminator(reader);
}

static void name(struct reader *reader)
{
    struct size start = reader->total;
    if (take(reader, "N")) {
        skip(reader, strspn(reader->at, "rVKRO"));
        prefix(reader, true);
    } else if (take(reader, "Z")) {
        local_name(reader);
    } else if (take(reader, "St") || !sees(reader, "S")) {
        unqualified_name(reader);
        if (sees(reader, "I"))
            add_part(reader, start);
        optional_template_arguments(reader);
    } else {
        substitution(reader);
        optional_template_arguments(reader);
    }
}

/* ---- Types ---- */

static void function_type(struct reader *reader)
{
    take(reader, "Y");
    while (!reader->has_failed && !take(reader, "E") && !take(reader, "RE") && !take(reader, "OE"))
        type(reader);
}

static bool qualifier(struct reader *reader)
{
    if (take(reader, "DO")) {
        expression(reader);
        expect(reader, "E");
        return true;
    }
    return take(reader, "r") || take(reader, "V") || take(reader, "K") || take(reader, "Do") ||
           take(reader, "Dx");
}

static void array_type(struct reader *reader)
{
    if (is_one_of(*reader->at, DIGITS "_"))
        number(reader, DIGITS);
    else
        expression(reader);
    expect(reader, "_");
    type(reader);
}

/* One that no substitution may refer to. */
static bool builtin_type(struct reader *reader)
{
    if (take(reader, "DF")) {
        number(reader, DIGITS);
        skip(reader, 1);
    } else if (sees(reader, "D") && is_one_of(reader->at[1], "acdefhinsu")) {
        skip(reader, 2);
    } else if (is_one_of(*reader->at, "abcdefghijlmnostvwxyz")) {
        skip(reader, 1);
    } else {
        return false;
    }
    return true;
}

static void compound_type(struct reader *reader)
{
    if (take(reader, "F")) {
        function_type(reader);
    } else if (take(reader, "A") || take(reader, "Dv")) {
        array_type(reader);
    } else if (take(reader, "M")) {
        struct size start = reader->total;
        type(reader);
        grow(reader, size_since(reader, start), 1); /* GNU's demangler may write the class twice */
        type(reader);
    } else if (is_one_of(*reader->at, "PROCG")) {
        skip(reader, 1);
        type(reader);
    } else if (take(reader, "Dp")) {
        pack_expansion(reader, type);
    } else if (take(reader, "Dt") || take(reader, "DT")) {
        expression(reader);
        expect(reader, "E");
    } else if (take(reader, "u")) {
        source_name(reader);
    } else if (take(reader, "U")) {
        source_name(reader);
        optional_template_arguments(reader);
        type(reader);
    } else if (is_one_of(*reader->at, DIGITS "NZS")) {
        name(reader);
    } else {
        fail(reader);
    }
}

static void type(struct reader *reader)
{
    struct size start = reader->total;
    if (qualifier(reader)) {
        while (qualifier(reader))
            continue;
        (take(reader, "F") ? function_type : type)(reader);
    } else if (sees(reader, "T") || (sees(reader, "S") && !sees(reader, "St"))) {
        bool is_parameter = sees(reader, "T");
        (is_parameter ? template_parameter : substitution)(reader);
        if (is_parameter)
            add_part(reader, start);
        if (!sees(reader, "I"))
            return;
        optional_template_arguments(reader);
    } else if (builtin_type(reader)) {
        return;
    } else {
        compound_type(reader);
    }
    add_part(reader, start);
}

/* ---- Expressions ---- */

/* What follows each operator: an expression, a type, a member's name, a scope, an operator, a pack
 * expansion, expressions up to E or up to _, template arguments up to E, or an initialiser. */
static const char *operands_of(const char *code)
{
    static const struct {
        const char *codes, *operands;
    } operators[] = {
        {"ad at aw az co da de dl gs mm ng nt nx pp ps sZ sz te tw", "e"},
        {"aN aS aa an cm dV ds dv eO eo eq ge gt ix lS le ls lt mI mL mi ml ne oR oo or pL pl pm "
         "rM rS rm rs ss",
         "ee"},
        {"qu", "eee"},
        {"st ti", "t"},
        {"cc dc rc sc", "te"},
        {"dt pt", "em"},
        {"sr", "sm"},
        {"cl il", "E"},
        {"tl", "tE"},
        {"nw na", "_ti"},
        {"sp", "p"},
        {"sP", "A"},
        {"fl fr", "op"},
        {"fL fR", "opp"},
        {"tr", ""},
    };
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        for (size_t at = 0; at < strlen(operators[i].codes); at += 3)
            if (strncmp(operators[i].codes + at, code, 2) == 0)
                return operators[i].operands;
    return NULL;
}

static void operand(struct reader *reader, char kind)
{
    switch (kind) {
    case 's':
        if (!reader->has_old_scopes && is_one_of(*reader->at, DIGITS LOWER_CASE "CUL"))
            prefix(reader, false);
        else
            type(reader);
        break;
    case 'm':
        (sees(reader, "sr") || sees(reader, "gs") ? expression : unqualified_name)(reader);
        optional_template_arguments(reader);
        break;
    case 'o':
        skip(reader, 2);
        break;
    case 'p':
        pack_expansion(reader, expression);
        break;
    case 'i':
        if (take(reader, "pi") || take(reader, "il") || sees(reader, "E"))
            list_until(reader, expression, "E");
        break;
    case 'A':
        list_until(reader, template_argument, "E");
        break;
    case 'E':
    case '_':
        list_until(reader, expression, kind == 'E' ? "E" : "_");
        break;
    default:
        (kind == 't' ? type : expression)(reader);
    }
}

static void expression(struct reader *reader)
{
    const char *operands = operands_of(reader->at);
    if (operands) {
        skip(reader, sees(reader, "pp_") || sees(reader, "mm_") ? 3 : 2);
        while (*operands)
            operand(reader, *operands++);
    } else if (take(reader, "L")) {
        literal(reader);
    } else if (sees(reader, "T")) {
        template_parameter(reader);
    } else if (take(reader, "fp")) { /* a function's parameter, or `this` */
        number(reader, DIGITS);
        expect(reader, sees(reader, "T") ? "T" : "_");
    } else if (take(reader, "cv")) {
        type(reader);
        operand(reader, take(reader, "_") ? 'E' : 'e');
    } else if (sees(reader, "on") || is_one_of(*reader->at, DIGITS)) {
        operand(reader, 'm');
    } else {
        fail(reader);
    }
}

/* ---- Whole names ---- */

static void signature(struct reader *reader)
{
    while (*reader->at && !sees(reader, "E"))
        type(reader);
}

static void call_offset(struct reader *reader)
{
    for (int numbers = sees(reader, "v") ? 2 : 1; numbers; numbers--)
        skip(reader, strcspn(reader->at, "_") + 1);
}

static void thunk(struct reader *reader)
{
    if (take(reader, "c"))
        call_offset(reader);
    call_offset(reader);
    encoding(reader);
}

/* Its parameters that came by a substitution were counted for the template where they first stood,
 * but GNU's demangler reads them as this template's. */
static void template_signature(struct reader *reader)
{
    struct size outer = reader->parameter;
    struct size start = reader->total;
    reader->parameter = reader->largest_argument;
    signature(reader);
    uint64_t parameters = size_since(reader, start).parameters;
    reader->total.parameters = start.parameters;
    grow(reader, reader->parameter, parameters);
    reader->parameter = outer;
}

static void encoding(struct reader *reader)
{
    if (take(reader, "T")) {
        thunk(reader);
        return;
    }
    name(reader);
    (reader->ends_in_arguments ? template_signature : signature)(reader);
}

static bool fits(struct reader *reader, const char *text)
{
    reader->at = text + strlen("_Z");
    reader->total = reader->parameter = (struct size){0};
    reader->part_count = 0;
    reader->has_failed = false;
    encoding(reader);
    return !reader->has_failed && !*reader->at;
}

bool is_cheap_to_demangle(const char *text)
{
    size_t length = strnlen(text, LONGEST_MANGLED_NAME + 1);
    if (length > LONGEST_MANGLED_NAME)
        return false;
    struct reader reader = {.limit = MAX_GROWTH * length};
    if (!fits(&reader, text)) {
        reader.has_old_scopes = true;
        if (reader.total.bytes > reader.limit || !fits(&reader, text))
            return false;
    }
    /* An expansion can come before the longest pack, which is known only now. */
    return !reader.longest_pack || fits(&reader, text);
}
