#include "transform/synthesis.h"

#include "ast/copy.h"
#include "ast/form.h"

#include <inttypes.h>
#include <stdio.h>

struct atom *make_atom(ptxfe_module *module, const char *text)
{
    return atom_intern(&module->atoms, text, strlen(text));
}

ptxfe_node make_integer(ptxfe_module *module, uint64_t value)
{
    char text[sizeof "18446744073709551615"];
    int length = snprintf(text, sizeof text, "%" PRIu64, value);
    return ast_text_leaf(&module->arena, PTXFE_NODE_INTEGER, NO_SPAN, text, (size_t)length);
}

ptxfe_node make_part(ptxfe_module *module, ptxfe_kind kind, enum word word,
                     const ptxfe_node *children, size_t count)
{
    ptxfe_node part = ast_branch(&module->arena, kind, NO_SPAN, children, count);
    part.word = (uint8_t)word;
    return part;
}

ptxfe_node *make_statement(ptxfe_module *module, ptxfe_kind kind, enum word word,
                           const ptxfe_node *children, size_t count)
{
    ptxfe_node *statement =
        ast_new_branch_statement(&module->arena, module, kind, NO_SPAN, children, count);
    statement->word = (uint8_t)word;
    return statement;
}

ptxfe_node *make_label(ptxfe_module *module, struct atom *name)
{
    ptxfe_node leaf = make_name(name);
    return make_statement(module, PTXFE_NODE_LABEL, WORD_NONE, &leaf, 1);
}

ptxfe_node *make_instruction(ptxfe_module *module, const ptxfe_node *guard, const char *mnemonic,
                             const ptxfe_node *operands, size_t count)
{
    struct atom *atom = make_atom(module, mnemonic);
    struct isa_shape shapes[AST_MAX_SHAPES];
    ast_shapes_of((struct nodes){(ptxfe_node *)operands, count}, shapes);
    const struct isa_variant *variant =
        isa_match_operands(isa_resolve_spelling(&module->arena, atom), shapes, count);

    ptxfe_node children[4];
    size_t used = 0;
    if (guard)
        children[used++] = *guard;
    children[used++] =
        (ptxfe_node){.kind = PTXFE_NODE_MNEMONIC,
                     .start = PTXFE_NO_OFFSET,
                     .variant = variant ? variant : isa_unknown_variant(&module->arena, atom)};
    memcpy(children + used, operands, count * sizeof *operands);
    return make_statement(module, PTXFE_NODE_INSTRUCTION, WORD_NONE, children, used + count);
}

ptxfe_node *make_branch(ptxfe_module *module, const ptxfe_node *guard, bool is_uniform,
                        struct atom *label)
{
    ptxfe_node target = make_name(label);
    return make_instruction(module, guard, is_uniform ? "bra.uni" : "bra", &target, 1);
}

static ptxfe_node make_declarator(ptxfe_module *module, struct variable_shape shape,
                                  struct atom *name)
{
    ptxfe_node parts[2] = {make_name(name)};
    if (shape.member_count) {
        parts[1] = make_integer(module, shape.member_count);
        parts[0] = make_part(module, PTXFE_NODE_RANGE, WORD_NONE, parts, 2);
        ast_note_range(module, name);
    }
    if (shape.length) {
        ptxfe_node length = make_integer(module, shape.length);
        parts[1] = make_part(module, PTXFE_NODE_DIMENSION, WORD_NONE, &length, 1);
    }
    return make_part(module, PTXFE_NODE_DECLARATOR, WORD_NONE, parts, shape.length ? 2 : 1);
}

ptxfe_node *make_variable(ptxfe_module *module, struct variable_shape shape, struct atom *name)
{
    ptxfe_node parts[5] = {make_part(module, PTXFE_NODE_QUALIFIER, shape.space, NULL, 0)};
    size_t count = 1;
    if (shape.align) {
        ptxfe_node align = make_integer(module, shape.align);
        parts[count++] = make_part(module, PTXFE_NODE_QUALIFIER, WORD_ALIGN, &align, 1);
    }
    if (shape.vector > 1)
        parts[count++] =
            make_part(module, PTXFE_NODE_QUALIFIER, shape.vector == 2 ? WORD_V2 : WORD_V4, NULL, 0);
    parts[count++] = make_part(module, PTXFE_NODE_QUALIFIER, shape.type, NULL, 0);
    parts[count++] = make_declarator(module, shape, name);
    return make_statement(module, PTXFE_NODE_DECLARATION, WORD_NONE, parts, count);
}

/* ptxas wants the directives of the calling convention in a prototype, and refuses the others. */
static bool belongs_in_prototype(const ptxfe_node *part)
{
    if (part->field == PTXFE_FIELD_DIRECTIVES)
        return part->word == WORD_NORETURN || part->word == WORD_ABI_PRESERVE ||
               part->word == WORD_ABI_PRESERVE_CONTROL;
    return part->field != PTXFE_FIELD_BODY && part->field != PTXFE_FIELD_COMMENTS;
}

ptxfe_node *make_prototype(ptxfe_module *module, const ptxfe_node *function)
{
    ptxfe_node *parts = arena_calloc(&module->arena, ast_child_count(function), sizeof *parts);
    size_t count = 0;
    AST_FOR_CHILDREN (part, function)
        if (belongs_in_prototype(part))
            parts[count++] = ast_copy_part(module, part, COPY_ALL);
    return make_statement(module, PTXFE_NODE_FUNCTION, function->word, parts, count);
}
