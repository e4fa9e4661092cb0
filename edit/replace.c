/* Replacing one name or operand wherever it lies, or all the uses of a symbol. */
#include "ast/copy.h"
#include "ast/operand_syntax.h"
#include "bind/uses.h"
#include "edit/edit.h"

struct replacement {
    struct arena scratch;
    ptxfe_node *part;
    const ptxfe_symbol *symbol;
    const ptxfe_node *operand;

    VECTOR(struct substitution) substitutions;   /* those of one statement lie side by side */
    VECTOR(const struct isa_variant *) variants; /* by statement; NULL unless an instruction */
};

static void add_substitution(ptxfe_module *module, struct replacement *replacement,
                             ptxfe_node *part)
{
    VECTOR_PUSH(&replacement->scratch, &replacement->substitutions,
                (struct substitution){part, ast_copy_part(module, replacement->operand, 0)});
}

/* How many of the substitutions from `first` on are in its statement. */
static size_t group_size(const struct replacement *replacement, size_t first)
{
    const struct substitution *all = replacement->substitutions.items;
    const ptxfe_node *statement = ast_statement_of(all[first].part);
    size_t end = first + 1;
    while (end < replacement->substitutions.count && ast_statement_of(all[end].part) == statement)
        end++;
    return end - first;
}

/* Outside instructions, only a name can take the place of a name. */
static ptxfe_status try_group(ptxfe_module *module, struct replacement *replacement,
                              struct substitution *group, size_t count)
{
    ptxfe_node *statement = ast_statement_of(group->part);
    const struct isa_variant *variant = NULL;
    ptxfe_status status = PTXFE_OK;
    if (!(statement->flags & NODE_REMOVED))
        status = edit_check_meanings(module, replacement->operand, ast_statement(statement));
    if (status != PTXFE_OK)
        return status;
    if (statement->kind == PTXFE_NODE_INSTRUCTION)
        status = edit_try_substitutions(module, statement, group, count, &variant);
    else if (group->part->kind != PTXFE_NODE_NAME || group->value.kind != PTXFE_NODE_NAME)
        status = edit_fail(module, PTXFE_INVALID,
                           "outside an instruction, only a name can replace a name");
    VECTOR_PUSH(&replacement->scratch, &replacement->variants, variant);
    return status;
}

static ptxfe_status substitute(ptxfe_module *module, struct replacement *replacement)
{
    struct substitution *all = replacement->substitutions.items;
    size_t count = replacement->substitutions.count;
    for (size_t first = 0, size; first < count; first += size) {
        size = group_size(replacement, first);
        ptxfe_status status = try_group(module, replacement, all + first, size);
        if (status != PTXFE_OK)
            return status;
    }
    const struct isa_variant **variant = replacement->variants.items;
    for (size_t first = 0, size; first < count; first += size, variant++) {
        size = group_size(replacement, first);
        for (size_t i = first; i < first + size; i++)
            edit_overwrite(all[i].part, all[i].value);
        if (*variant)
            edit_set_variant(ast_statement_of(all[first].part), *variant);
    }
    return PTXFE_OK;
}

static ptxfe_status replace_part(ptxfe_module *module, void *context)
{
    struct replacement *replacement = context;
    ptxfe_node *part = replacement->part;
    ptxfe_status status = edit_require(module, part, AST_OPERAND_KINDS, "an operand or a name");
    if (status == PTXFE_OK)
        status = edit_require_operand(module, replacement->operand);
    if (status != PTXFE_OK)
        return status;
    if (is_declaring_name(part) || ast_statement_of(part)->kind == PTXFE_NODE_ERROR)
        return edit_fail(module, PTXFE_BAD_ARGUMENT,
                         "that name is being declared; rename its symbol instead");
    add_substitution(module, replacement, part);
    return substitute(module, replacement);
}

/* Debug data describes the symbol itself, so it keeps it. */
static ptxfe_status replace_uses(ptxfe_module *module, void *context)
{
    struct replacement *replacement = context;
    ptxfe_status status = edit_require_symbol(module, replacement->symbol);
    if (status == PTXFE_OK)
        status = edit_require_operand(module, replacement->operand);
    if (status != PTXFE_OK)
        return status;
    struct name_list uses = uses_of(replacement->symbol);
    for (size_t i = 0; i < uses.names.count && status == PTXFE_OK; i++) {
        ptxfe_node *name = uses.names.items[i];
        if (names_a(name, ENTITY_LABEL_RANGE))
            status = edit_fail(module, PTXFE_INVALID,
                               "a range in a .branchtargets list names it; set that list first");
        else if (!ast_is_one_of(ast_statement_of(name), KIND_BIT(DATA) | KIND_BIT(DWARF)))
            add_substitution(module, replacement, name);
    }
    VECTOR_RELEASE(&uses.names);
    return status == PTXFE_OK ? substitute(module, replacement) : status;
}

static ptxfe_status run(ptxfe_module *module, edit_work *work, struct replacement replacement)
{
    ptxfe_status status = edit_run(module, &replacement.scratch, work, &replacement);
    arena_free(&replacement.scratch);
    return status;
}

ptxfe_status ptxfe_replace_operand(ptxfe_module *module, ptxfe_node *part,
                                   const ptxfe_node *operand)
{
    return run(module, replace_part, (struct replacement){.part = part, .operand = operand});
}

ptxfe_status ptxfe_replace_uses(ptxfe_module *module, const ptxfe_symbol *symbol,
                                const ptxfe_node *operand)
{
    return run(module, replace_uses, (struct replacement){.symbol = symbol, .operand = operand});
}
