#include "transform/debug_data.h"

#include "ast/constant.h"
#include "ast/locations.h"
#include "ast/walk.h"

bool is_string_section(const ptxfe_node *statement)
{
    return statement->kind == PTXFE_NODE_SECTION &&
           strcmp(ast_text(ast_name_in(statement)), ".debug_str") == 0;
}

bool is_dwarf(const ptxfe_node *statement)
{
    return ast_is_one_of(statement, KIND_BIT(SECTION) | KIND_BIT(DWARF)) &&
           !is_string_section(statement);
}

static bool says_something(const ptxfe_node *dwarf)
{
    return ast_find(dwarf, KIND_BIT(DATA) | KIND_BIT(DWARF)) != NULL;
}

bool has_dwarf(const ptxfe_module *module)
{
    AST_FOR_STATEMENTS (statement, &module->root)
        if (is_dwarf(statement) && says_something(statement))
            return true;
    return false;
}

bool plan_dwarf_removal(struct plan *plan)
{
    bool is_lost = false;
    AST_FOR_STATEMENTS (statement, &plan->module->root) {
        if (is_dwarf(statement)) {
            removal_add_line(&plan->removal, statement);
            is_lost = is_lost || says_something(statement);
        } else if (statement->kind == PTXFE_NODE_TARGET) {
            removal_add_debug_option(&plan->removal, statement);
        }
    }
    return is_lost;
}

void warn_of_lost_dwarf(struct plan *plan, const char *cause)
{
    report_warning(&plan->warnings, CODE_DWARF_DROPPED, NO_SPAN,
                   "the DWARF data would be wrong after %s, and is dropped; line information stays",
                   cause);
}

struct statement *plan_debug_strings(struct plan *plan)
{
    ptxfe_module *module = plan->module;
    if (plan->strings_end)
        return plan->strings_end;
    AST_FOR_STATEMENTS (statement, &module->root)
        if (is_string_section(statement))
            return plan->strings_end = plan_insertion(plan, &ast_body(statement)->list->head);
    ptxfe_node parts[] = {
        ast_atom_leaf(PTXFE_NODE_IDENTIFIER, PTXFE_NO_OFFSET, make_atom(module, ".debug_str")),
        ast_block(&module->arena, module, PTXFE_NO_OFFSET)};
    ptxfe_node *section = make_statement(module, PTXFE_NODE_SECTION, WORD_NONE, parts, 2);
    ast_link_before(plan_insertion(plan, &module->statements.head), section);
    return plan->strings_end = &ast_body(section)->list->head;
}

bool borrows_location(const ptxfe_node *loc)
{
    return ast_field(loc, PTXFE_FIELD_INLINED_AT) && !ast_inlining_loc(loc);
}

static void drop_borrowed_location(void *context, ptxfe_node *loc)
{
    struct plan *plan = context;
    if (borrows_location(loc))
        VECTOR_PUSH(&plan->scratch, &plan->removal.rearrangements, ast_without_inlining(loc));
}

void plan_own_locations(struct plan *plan, const ptxfe_node *function)
{
    ast_visit(function, KIND_BIT(LOC), drop_borrowed_location, plan);
}

/* Compilers write DW_OP_regx or DW_OP_bregx, and then the characters of the name as one LEB128
 * number, with the `%` in its highest byte. */
enum { DW_OP_REGX = 0x90, DW_OP_BREGX = 0x92 };

struct register_search {
    uint64_t number;
    unsigned shift;
    bool is_in_number, is_found;
};

static void read_byte(struct register_search *search, uint64_t byte)
{
    if (!search->is_in_number || search->shift >= 64) {
        *search =
            (struct register_search){.is_in_number = byte == DW_OP_REGX || byte == DW_OP_BREGX};
        return;
    }
    search->number |= (byte & 0x7F) << search->shift;
    search->shift += 7;
    search->is_in_number = byte & 0x80;
    for (uint64_t rest = search->number >> 8; !search->is_in_number && rest; rest >>= 8)
        search->is_found = rest == '%';
}

static void read_data(void *context, ptxfe_node *data)
{
    struct register_search *search = context;
    AST_FOR_FIELD (value, data, PTXFE_FIELD_VALUES)
        if (!search->is_found)
            read_byte(search, ast_value_of(value));
}

bool dwarf_names_registers(const ptxfe_module *module)
{
    struct register_search search = {0};
    AST_FOR_STATEMENTS (statement, &module->root)
        if (is_dwarf(statement) && !search.is_found)
            ast_visit(statement, KIND_BIT(DATA) | KIND_BIT(DWARF), read_data, &search);
    return search.is_found;
}
