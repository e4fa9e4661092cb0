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
        symbol = sema_closed_symbol(checker, ast_atom(name));
    if (symbol && symbol->entity->kind != ENTITY_BROKEN)
        ast_bind(name, symbol);
}

/* ptxas does not check the top of the range of .b32. */
static bool check_number(struct checker *checker, const ptxfe_node *node, unsigned bits)
{
    bool is_negative = node->kind == PTXFE_NODE_UNARY;
    uint64_t size;
    if (!sema_evaluate_integer(checker, is_negative ? ast_children(node) : node, "data", &size))
        return false;
    uint64_t half = (uint64_t)1 << (bits - 1);
    uint64_t most = 2 * half - 1;
    if (is_negative && !sema_require(checker, ast_span(node), "negative debug data", 75, 10))
        return false;
    if (is_negative ? size > half - (bits == 64) : size > most && bits < 32)
        return sema_error(checker, node, "%u bits hold values from -%" PRIu64 " to %" PRIu64, bits,
                          half - (bits == 64), most);
    if (size > most)
        report_warning(checker->diagnostics, ast_span(node),
                       "this does not fit in 32 bits; ptxas silently keeps the low ones");
    return true;
}

static bool check_difference(struct checker *checker, ptxfe_node *node)
{
    AST_FOR_CHILDREN (side, node) {
        if (side->kind != PTXFE_NODE_NAME)
            return sema_error(checker, side, "only two labels can be subtracted");
        bind_reference(checker, side);
    }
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

static bool check_values(struct checker *checker, const ptxfe_node *data, unsigned bits)
{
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

void sema_check_dwarf(struct checker *checker, ptxfe_node *line)
{
    bool is_first = !checker->debug->has_dwarf;
    checker->debug->has_dwarf = true;
    if (is_first && (!sema_require_before(checker, line, "@@DWARF", 20, "write a .section") ||
                     !sema_require(checker, ast_span(line), "@@DWARF", 12, 10)))
        return;
    if (line->word == WORD_SECTION)
        check_section_name(checker, ast_children(line));
    else if (is_first)
        sema_error(checker, line, "this data is in no section; put '@@DWARF .section' before it");
    else if (line->word == WORD_BYTE2)
        sema_error(checker, line, "@@DWARF has no .2byte; write two values of .byte");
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
        sema_declare_label(checker, ENTITY_LABEL, statement);
    }
}

static void check_section(struct checker *checker, const ptxfe_node *section)
{
    const ptxfe_node *name = ast_children(section);
    if (check_section_name(checker, name))
        sema_require_word(checker, name, WORD_SECTION, 20, 10);
    AST_FOR_STATEMENTS (statement, ast_field(section, PTXFE_FIELD_BODY)) {
        if (statement->kind != PTXFE_NODE_DATA) {
            if (!ast_is_one_of(statement, AST_COMMENT_KINDS | KIND_BIT(LABEL) | KIND_BIT(ERROR)))
                sema_error(checker, statement, "a section holds only data and labels");
        } else if (statement->word < WORD_B8 || statement->word > WORD_B64) {
            sema_error(checker, statement, "debug data is .b8, .b16, .b32 or .b64, not %s",
                       word_spelling(statement->word));
        } else {
            check_values(checker, statement, 8 * word_type_size(statement->word));
        }
    }
}

static void check_inlined_name(struct checker *checker, ptxfe_node *node, bool has_strings)
{
    ptxfe_node *name = node->kind == PTXFE_NODE_OFFSET ? ast_children(node) : node;
    if (!check_address(checker, node))
        return;
    const struct ptxfe_symbol *symbol = ast_atom(name)->binding;
    bool is_label = symbol && !symbol->entity->is_closed && symbol->entity->depth == 1;
    if (is_label && symbol->entity->kind == ENTITY_BROKEN)
        return;
    if (has_strings && (is_label || strcmp(ast_text(name), ".debug_str") == 0))
        return;
    sema_error(checker, name,
               "function_name must point into a '.section .debug_str', but none defines '%.80s'",
               ast_text(name));
    sema_declare_broken(checker, name, ast_atom(name), false);
}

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
            check_values(checker, item,
                         item->word == WORD_BYTE ? 8 : 32 << (item->word == WORD_QUAD));
    }
    for (size_t i = 0; i < debug->inlined_names.count; i++)
        check_inlined_name(checker, debug->inlined_names.items[i], has_strings);
    sema_close_scope(checker);
    if (checker->header->debug && !debug->sections.count)
        sema_error(checker, checker->header->debug,
                   "the debug option needs debug information, but the module has no .section; "
                   "remove the option");
}
