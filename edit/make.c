/* New statements and operands. */
#include "edit/edit.h"

#include <ptxfe/instruction.h>

#include <inttypes.h>

static ptxfe_node *finish_fragment(ptxfe_module *module, struct draft *draft)
{
    ptxfe_node *root = draft_parse(module, draft, false);
    ptxfe_node *first = root ? ast_first(root) : NULL;
    if (!first || ast_next(first))
        return root;
    ast_unlink(first);
    return first;
}

ptxfe_node *ptxfe_fragmentf(ptxfe_module *module, const char *format, ...)
{
    struct draft draft = {0};
    va_list arguments;
    va_start(arguments, format);
    draft_format_list(&draft, format, arguments);
    va_end(arguments);
    return finish_fragment(module, &draft);
}

ptxfe_node *ptxfe_fragment(ptxfe_module *module, const char *text)
{
    if (text)
        return ptxfe_fragmentf(module, "%s", text);
    edit_earlier_failure(module);
    return NULL;
}

ptxfe_node *ptxfe_clone(ptxfe_module *module, const ptxfe_node *statement)
{
    if (!statement) {
        edit_earlier_failure(module);
        return NULL;
    }
    if (!(statement->flags & NODE_LINKED) && !ast_is_one_of(statement, AST_LIST_KINDS)) {
        edit_fail(module, PTXFE_BAD_ARGUMENT, "only a statement can be cloned");
        return NULL;
    }
    struct draft draft = {0};
    draft_node(&draft, statement);
    return finish_fragment(module, &draft);
}

/* An operand is parsed as that of an instruction which has no forms to object to it. */
PRINTF_LIKE(2) static ptxfe_node *new_operand(ptxfe_module *module, const char *format, ...)
{
    struct draft draft = {0};
    draft_format(&draft, "OPERAND ");
    va_list arguments;
    va_start(arguments, format);
    draft_format_list(&draft, format, arguments);
    va_end(arguments);
    draft_format(&draft, "\n;");
    const ptxfe_node *holder = draft_parse_one(module, &draft, PTXFE_NODE_INSTRUCTION, true);
    if (holder && (ptxfe_operand_count(holder) != 1 || ptxfe_modifier_count(holder))) {
        edit_fail(module, PTXFE_INVALID, "the text is not one operand");
        return NULL;
    }
    return ptxfe_operand_at(holder, 0);
}

ptxfe_node *ptxfe_new_operand(ptxfe_module *module, const char *text)
{
    if (text)
        return new_operand(module, "%s", text);
    edit_earlier_failure(module);
    return NULL;
}

ptxfe_node *ptxfe_new_integer(ptxfe_module *module, int64_t value)
{
    return new_operand(module, "%" PRId64, value);
}

ptxfe_node *ptxfe_new_f32(ptxfe_module *module, float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return new_operand(module, "0f%08" PRIX32, bits);
}

ptxfe_node *ptxfe_new_f64(ptxfe_module *module, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return new_operand(module, "0d%016" PRIX64, bits);
}

ptxfe_node *ptxfe_new_address(ptxfe_module *module, const char *base, int64_t offset)
{
    if (!base) {
        edit_earlier_failure(module);
        return NULL;
    }
    return offset ? new_operand(module, "[%s+%" PRId64 "]", base, offset)
                  : new_operand(module, "[%s]", base);
}
