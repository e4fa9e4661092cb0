/* Debug data: .section, and the @@DWARF lines that it replaced.
 *
 * The labels of all sections share one scope. Data may also name anything that the module declares
 * anywhere, such as a label inside a function, and a name that means nothing is no error. */
#include "ast/schema.h"
#include "sema/declarations.h"

#include <inttypes.h>
#include <string.h>

static void bind_reference(struct checker *checker, ptxfe_node *name)
{
    if (name->kind != PTXFE_NODE_NAME)
        return;
    struct ptxfe_symbol *symbol = sema_lookup(checker, ast_atom(name));
    if (!symbol)
        symbol = sema_closed_symbol(ast_atom(name));
    if (symbol && symbol->entity->kind != ENTITY_BROKEN)
        ast_bind(name, symbol);
}

/* ptxas does not check the top of the range of .b32. */
static bool check_number(struct checker *checker, const ptxfe_node *node, unsigned bits)
{
    bool is_negative = node->kind == PTXFE_NODE_UNARY;
    struct constant value;
    if (!sema_evaluate(checker->diagnostics, is_negative ? ast_children(node) : node, &value))
        return false;
    uint64_t size = value.bits;
    if (is_negative && size <= INT64_MAX &&
        (value.type == CONSTANT_UNSIGNED || (!size && bits < 64)))
        return sema_error(checker, node, "in debug data, '-' cannot come before 0 or a U literal");
    uint64_t half = (uint64_t)1 << (bits - 1);
    uint64_t most = 2 * half - 1;
    if (is_negative && !sema_require(checker, ast_span(node), "negative debug data", 75, 10))
        return false;
    if (is_negative ? size > half - (bits == 64) : size > most && bits < 32)
        return sema_error(checker, node,
                          "this value is out of range; .b%u holds -%" PRIu64 " to %" PRIu64, bits,
                          half - (bits == 64), most);
    if (size > most)
        report_warning(checker->diagnostics, ast_span(node),
                       "this does not fit in 32 bits; ptxas silently keeps the low ones");
    return true;
}

/* The name of the section that defines a label, or NULL. */
static const struct atom *section_of(const ptxfe_node *name)
{
    const struct ptxfe_symbol *symbol = ast_symbol(name);
    if (!symbol || symbol->entity->kind != ENTITY_LABEL || !symbol->entity->section)
        return NULL;
    return ast_atom(ast_children(symbol->entity->section));
}

/* ptxas works out a difference only when it keeps the debug data. */
static bool check_difference(struct checker *checker, ptxfe_node *node)
{
    AST_FOR_CHILDREN (side, node) {
        if (side->kind != PTXFE_NODE_NAME)
            return sema_error(checker, side, "only two labels can be subtracted");
        bind_reference(checker, side);
    }
    const ptxfe_node *sides = ast_children(node);
    if (checker->has_debug_target &&
        (!section_of(sides) || section_of(sides) != section_of(sides + 1)))
        return sema_error(checker, node,
                          "both labels of a difference must be defined in one .section");
    return sema_require(checker, ast_span(node), "a difference of labels", 75, 10);
}

/* A label or a section, with or without an offset. */
static bool check_address(struct checker *checker, ptxfe_node *node)
{
    if (node->kind != PTXFE_NODE_OFFSET) {
        bind_reference(checker, node);
        return true;
    }
    ptxfe_node *parts = ast_children(node);
    uint64_t offset;
    bind_reference(checker, &parts[0]);
    if (parts[1].kind != PTXFE_NODE_INTEGER)
        return sema_error(checker, &parts[1], "an offset in debug data cannot be negative");
    return sema_evaluate_integer(checker, &parts[1], "an offset", &offset) &&
           sema_require(checker, ast_span(node), "an offset in debug data", 32, 10);
}

/* 0 for a word that data cannot have. */
static unsigned bits_of(enum word word)
{
    static const uint8_t bits[WORD_COUNT] = {
        [WORD_B8] = 8,   [WORD_B16] = 16,   [WORD_B32] = 32, [WORD_B64] = 64,
        [WORD_BYTE] = 8, [WORD_BYTE4] = 32, [WORD_QUAD] = 64};
    return bits[word];
}

static bool check_data(struct checker *checker, const ptxfe_node *data)
{
    unsigned bits = bits_of(data->word);
    if (!bits)
        return sema_error(checker, data, "debug data is .b8, .b16, .b32 or .b64, not %s",
                          word_spelling(data->word));
    const ptxfe_node *first = ast_children(data);
    if (first->kind == PTXFE_NODE_INTEGER &&
        first->start - data->start == strlen(word_spelling(data->word)))
        return sema_error(checker, data, "ptxas needs a space between %s and its first value",
                          word_spelling(data->word));
    struct nodes values = ast_field_list(data, PTXFE_FIELD_VALUES);
    for (ptxfe_node *value = values.items; value < values.items + values.count; value++) {
        if (value->kind == PTXFE_NODE_INTEGER || value->kind == PTXFE_NODE_UNARY) {
            if (!check_number(checker, value, bits))
                return false;
            continue;
        }
        if (values.count > 1)
            return sema_error(checker, value, "an address must stand alone; give it its own %s",
                              word_spelling(data->word));
        if (bits < 32)
            return sema_error(checker, value, "an address needs 32 or 64 bits, but %s has %u",
                              word_spelling(data->word), bits);
        return value->kind == PTXFE_NODE_BINARY ? check_difference(checker, value)
                                                : check_address(checker, value);
    }
    return true;
}

static bool check_section_name(struct checker *checker, const ptxfe_node *name)
{
    return ast_text(name)[0] == '.' ||
           sema_error(checker, name, "the name of a section starts with a dot, as in '.%.80s'",
                      ast_text(name));
}

static void check_dwarf_section(struct checker *checker, const ptxfe_node *line)
{
    struct nodes values = ast_field_list(line, PTXFE_FIELD_VALUES);
    if (check_section_name(checker, values.items) &&
        (values.count != 3 || !strstr(ast_text(&values.items[2]), "progbits")))
        sema_error(checker, line, "this line must end with ', \"\", @progbits'");
}

void sema_check_dwarf(struct checker *checker, ptxfe_node *line)
{
    bool is_first = !checker->debug->has_dwarf;
    checker->debug->has_dwarf = true;
    if (is_first && !sema_require_before(checker, line, "@@DWARF", 20, "write a .section"))
        return;
    if (line->word == WORD_SECTION)
        check_dwarf_section(checker, line);
    else if (is_first)
        sema_error(checker, line, "this data is in no section; put '@@DWARF .section' before it");
    else
        VECTOR_PUSH(&checker->scratch, &checker->debug->sections, line);
}

static void declare_labels(struct checker *checker, const ptxfe_node *section)
{
    AST_FOR_STATEMENTS (statement, ast_field(section, PTXFE_FIELD_BODY)) {
        if (statement->kind == PTXFE_NODE_ERROR)
            sema_excuse_names(checker, statement);
        if (statement->kind != PTXFE_NODE_LABEL)
            continue;
        sema_require(checker, ast_span(statement), "a label in a section", 70, 10);
        sema_declare_label(checker, ENTITY_LABEL, statement)->section = section;
    }
}

static void check_section(struct checker *checker, const ptxfe_node *section)
{
    const ptxfe_node *name = ast_children(section);
    if (check_section_name(checker, name))
        sema_require_word(checker, name, WORD_SECTION, 20, 10);
    AST_FOR_STATEMENTS (statement, ast_field(section, PTXFE_FIELD_BODY)) {
        if (statement->kind == PTXFE_NODE_DATA)
            check_data(checker, statement);
        else if (!ast_is_one_of(statement, AST_COMMENT_KINDS | KIND_BIT(LABEL) | KIND_BIT(ERROR)))
            sema_error(checker, statement, "a section holds only data and labels");
    }
}

static void check_inlined_name(struct checker *checker, ptxfe_node *node, bool has_strings)
{
    ptxfe_node *name = node->kind == PTXFE_NODE_OFFSET ? ast_children(node) : node;
    if (!check_address(checker, node))
        return;
    const struct ptxfe_symbol *symbol = ast_atom(name)->binding;
    bool is_label = symbol && !symbol->entity->is_closed && symbol->entity->depth == 1;
    if (checker->has_parse_errors || (is_label && symbol->entity->kind == ENTITY_BROKEN))
        return;
    if (has_strings && (is_label || strcmp(ast_text(name), ".debug_str") == 0))
        return;
    sema_error(checker, name,
               "function_name must point into a '.section .debug_str', but none defines '%.80s'",
               ast_text(name));
    sema_declare_broken(checker, name, ast_atom(name), false);
}

/* A section that seems to be missing may be in what did not parse. */
void sema_check_sections(struct checker *checker)
{
    struct debug_data *debug = checker->debug;
    bool has_strings = false;
    sema_open_scope(checker);
    for (size_t i = 0; i < debug->sections.count; i++) {
        const ptxfe_node *section = debug->sections.items[i];
        if (section->kind != PTXFE_NODE_SECTION)
            continue;
        has_strings |= strcmp(ast_text(ast_children(section)), ".debug_str") == 0;
        declare_labels(checker, section);
    }
    for (size_t i = 0; i < debug->sections.count; i++) {
        const ptxfe_node *item = debug->sections.items[i];
        if (item->kind == PTXFE_NODE_SECTION)
            check_section(checker, item);
        else
            check_data(checker, item);
    }
    for (size_t i = 0; i < debug->inlined_names.count; i++)
        check_inlined_name(checker, debug->inlined_names.items[i], has_strings);
    sema_close_scope(checker);
    if (checker->header->debug && !debug->sections.count && !checker->has_parse_errors)
        sema_error(checker, checker->header->debug,
                   "the debug option needs debug information, but the module has no .section; "
                   "remove the option");
}
