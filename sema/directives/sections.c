#include "sema/directives/sections.h"

#include "ast/packed_data.h"
#include "bind/lookup.h"
#include "sema/directives/dwarf.h"
#include "sema/directives/header.h"
#include "sema/gates.h"
#include "sema/names.h"
#include "sema/report.h"

#include <inttypes.h>
#include <string.h>

/* ptxas does not check the top of the range of .b32. */
static bool check_number(struct checker *checker, const ptxfe_node *node, unsigned bits)
{
    bool is_negative = node->kind == PTXFE_NODE_UNARY;
    struct constant value;
    if (!ast_evaluate(checker->diagnostics, is_negative ? ast_child(node, 0) : node, &value))
        return false;
    uint64_t size = value.bits;
    if (is_negative && size <= INT64_MAX &&
        (value.type == CONSTANT_UNSIGNED || (!size && bits < 64)))
        return sema_error(checker, CODE_DATA_RANGE, node,
                          "in debug data, '-' cannot come before 0 or a U literal");
    uint64_t half = (uint64_t)1 << (bits - 1);
    uint64_t most = 2 * half - 1;
    if (is_negative && !sema_require(checker, node, FEATURE_NEGATIVE_DATA))
        return false;
    if (is_negative ? size > half - (bits == 64) : size > most && bits < 32)
        return sema_error(checker, CODE_DATA_RANGE, node,
                          "this value is out of range; .b%u holds -%" PRIu64 " to %" PRIu64, bits,
                          half - (bits == 64), most);
    if (size > most)
        sema_warning(checker, CODE_DATA_OVERFLOW, node,
                     "this does not fit in 32 bits; ptxas silently keeps the low ones");
    return true;
}

/* The name of the section that defines a label, or NULL. */
static const struct atom *section_of(const ptxfe_node *name)
{
    const ptxfe_symbol *label = find_debug_label(ast_module_of(name), ast_atom(name));
    if (!label)
        return NULL;
    return ast_atom(ast_name_in(ast_parent(ast_container(entity_declaration(label->entity)))));
}

/* ptxas works out a difference only when it keeps the debug data. */
static bool check_difference(struct checker *checker, const ptxfe_node *node)
{
    AST_FOR_CHILDREN (side, node)
        if (side->kind != PTXFE_NODE_NAME)
            return sema_error(checker, CODE_LABEL_DIFFERENCE, side,
                              "only two labels can be subtracted");
    const struct atom *section = section_of(ast_child(node, 0));
    if (checker->dialect.has_debug_target &&
        (!section || section != section_of(ast_child(node, 1))))
        return sema_error(checker, CODE_LABEL_DIFFERENCE, node,
                          "both labels of a difference must be defined in one .section");
    return sema_require(checker, node, FEATURE_LABEL_DIFFERENCE);
}

bool sema_check_debug_address(struct checker *checker, const ptxfe_node *node)
{
    if (node->kind != PTXFE_NODE_OFFSET)
        return true;
    const ptxfe_node *offset = ast_child(node, 1);
    uint64_t unused;
    if (offset->kind != PTXFE_NODE_INTEGER)
        return sema_error(checker, CODE_DATA_ADDRESS, offset,
                          "an offset in debug data cannot be negative");
    return sema_evaluate_integer(checker, offset, "an offset", &unused) &&
           sema_require(checker, node, FEATURE_DATA_OFFSET);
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
        return sema_error(checker, CODE_DATA_TYPE, data,
                          "debug data is .b8, .b16, .b32 or .b64, not %s",
                          word_spelling(data->word));
    const ptxfe_node *first = ast_child(data, 0);
    if (first->kind == PTXFE_NODE_INTEGER &&
        first->start - data->start ==
            (data->word == WORD_B8 ? strlen(".b8") : strlen(word_spelling(data->word))))
        return sema_error(checker, CODE_DATA_SPACING, data,
                          "ptxas needs a space between %s and its first value",
                          word_spelling(data->word));
    struct nodes values = ast_before_comments(data);
    AST_FOR_NODES (value, values) {
        uint32_t small;
        if (ast_is_small_decimal(value, &small) && !((uint64_t)small >> (bits - 1) >> 1))
            continue;
        if (value->kind == PTXFE_NODE_INTEGER || value->kind == PTXFE_NODE_UNARY) {
            if (!check_number(checker, value, bits))
                return false;
            continue;
        }
        if (values.count > 1)
            return sema_error(checker, CODE_DATA_ADDRESS, value,
                              "an address must stand alone; give it its own %s",
                              word_spelling(data->word));
        if (bits < 32)
            return sema_error(checker, CODE_DATA_ADDRESS, value,
                              "an address needs 32 or 64 bits, but %s has %u",
                              word_spelling(data->word), bits);
        return value->kind == PTXFE_NODE_BINARY ? check_difference(checker, value)
                                                : sema_check_debug_address(checker, value);
    }
    return true;
}

static bool check_section_name(struct checker *checker, const ptxfe_node *name)
{
    return ast_text(name)[0] == '.' ||
           sema_error(checker, CODE_SECTION_NAME, name,
                      "the name of a section starts with a dot, as in '.%.80s'", ast_text(name));
}

static void check_dwarf_section(struct checker *checker, const ptxfe_node *line)
{
    struct nodes values = ast_field_list(line, PTXFE_FIELD_VALUES);
    if (check_section_name(checker, nodes_at(values, 0)) &&
        (values.count != 3 || !strstr(ast_text(nodes_at(values, 2)), "progbits")))
        sema_error(checker, CODE_DWARF_LINE, line, "this line must end with ', \"\", @progbits'");
}

static void check_dwarf(struct checker *checker, const ptxfe_node *line, bool is_first)
{
    if (is_first && !sema_require(checker, line, FEATURE_DWARF_LINE))
        return;
    if (line->word == WORD_SECTION)
        check_dwarf_section(checker, line);
    else if (is_first)
        sema_error(checker, CODE_DWARF_LINE, line,
                   "this data is in no section; put '@@DWARF .section' before it");
    else
        check_data(checker, line);
}

/* No packed line can have a fault. */
static void check_contents(struct checker *checker, const ptxfe_node *body)
{
    AST_FOR_BUILT_STATEMENTS (statement, body) {
        if (statement->kind == PTXFE_NODE_DATA) {
            check_data(checker, statement);
        } else if (statement->kind == PTXFE_NODE_LABEL) {
            sema_require(checker, statement, FEATURE_SECTION_LABEL);
            sema_check_unique(checker, ast_child(statement, 0));
        } else if (!ast_is_one_of(statement, AST_COMMENT_KINDS | KIND_BIT(ERROR))) {
            sema_error(checker, CODE_SECTION_CONTENT, statement,
                       "a section holds only data and labels");
        }
    }
}

/* Adds its bytes to `bytes`, unless that is NULL. */
static void check_section(struct checker *checker, const ptxfe_node *section,
                          struct debug_bytes *bytes)
{
    const ptxfe_node *name = ast_child(section, 0);
    const ptxfe_node *body = ast_body(section);
    if (check_section_name(checker, name))
        sema_require(checker, name, FEATURE_SECTION);
    ast_open_list(body);
    do {
        check_contents(checker, body);
        if (bytes && checker->dialect.has_debug_target)
            sema_add_debug_bytes(checker, bytes, body);
    } while (ast_next_piece(body));
}

void sema_check_debug_data(struct checker *checker)
{
    bool has_dwarf = false;
    struct debug_bytes info = {0};
    struct debug_bytes table = {0};
    AST_FOR_STATEMENTS (statement, &checker->module->root) {
        checker->diagnostics->subject = statement;
        if (statement->kind == PTXFE_NODE_SECTION) {
            const char *name = ast_text(ast_name_in(statement));
            check_section(checker, statement,
                          strcmp(name, ".debug_info") == 0     ? &info
                          : strcmp(name, ".debug_abbrev") == 0 ? &table
                                                               : NULL);
        } else if (statement->kind == PTXFE_NODE_DWARF) {
            check_dwarf(checker, statement, !has_dwarf);
            has_dwarf = true;
        }
    }
    sema_check_debug_info(checker, info, table);
}

/* A section that seems to be missing may be in what did not parse. */
void sema_check_debug_option(struct checker *checker)
{
    if (!checker->header->debug || checker->dialect.has_parse_errors)
        return;
    AST_FOR_STATEMENTS (statement, &checker->module->root)
        if (ast_is_one_of(statement, KIND_BIT(SECTION) | KIND_BIT(DWARF)))
            return;
    sema_error(checker, CODE_MISSING_DEBUG_DATA, checker->header->debug,
               "the debug option needs debug information, but the module has no .section; remove "
               "the option");
}
