/* Building and changing instructions. Each result is matched to a form as the parser's are. */
#include "ast/constant.h"
#include "ast/copy.h"
#include "ast/form.h"
#include "ast/operand_syntax.h"
#include "edit/edit.h"
#include "lexer/words.h"

/* ---- Matching ---- */

/* What matching needs to know of some operands. It holds no pointer to them. */
struct operand_shapes {
    struct isa_shape shapes[AST_MAX_SHAPES];
    size_t count;
    uint32_t constants; /* bit N: operand N is a constant, or has one as an element */
};

static bool has_constant(const ptxfe_node *operand)
{
    if (!ast_is_one_of(operand, KIND_BIT(VECTOR) | KIND_BIT(PAIR)))
        return ast_is_constant(operand);
    AST_FOR_CHILDREN (element, operand)
        if (has_constant(element))
            return true;
    return false;
}

static struct operand_shapes shapes_of(struct nodes operands)
{
    struct operand_shapes shaped = {0};
    shaped.count = ast_shapes_of(operands, shaped.shapes);
    for (size_t i = 0; i < shaped.count; i++)
        shaped.constants |= (uint32_t)has_constant(nodes_at(operands, i)) << i;
    return shaped;
}

/* The parser leaves this to the checker, so that faulty text can still be printed and mended. */
static ptxfe_status check_results(ptxfe_module *module, const struct isa_variant *variant,
                                  const struct operand_shapes *shaped)
{
    for (size_t i = 0; i < shaped->count; i++) {
        const struct isa_operand *operand = &variant->operands[i];
        bool is_written = operand->role & ISA_WRITE && operand->kind != ISA_OPERAND_ADDRESS;
        if (is_written && shaped->constants >> i & 1)
            return edit_fail(module, PTXFE_INVALID,
                             "operand '%s' of '%s' is written, so it cannot be a constant",
                             operand->name, variant->spelling->text);
    }
    return PTXFE_OK;
}

struct mismatch_request {
    struct arena scratch;
    ptxfe_module *module;
    const struct atom *mnemonic;
    const struct operand_shapes *shaped;
};

static void describe_mismatch(void *context)
{
    struct mismatch_request *request = context;
    struct isa_mismatch mismatch = isa_describe_mismatch(
        &request->scratch, request->mnemonic, request->shaped->shapes, request->shaped->count);
    edit_fail(request->module, PTXFE_INVALID, "%s", mismatch.message);
}

/* An instruction may stay unknown, where the parse allowed that, but may not become unknown. */
static ptxfe_status match(ptxfe_module *module, struct atom *mnemonic,
                          const struct operand_shapes *shaped, bool had_form,
                          const struct isa_variant **variant)
{
    *variant = isa_match_operands(isa_resolve_spelling(&module->arena, mnemonic), shaped->shapes,
                                  shaped->count);
    if (*variant)
        return check_results(module, *variant, shaped);
    if (module->allows_unknown && !had_form) {
        *variant = isa_unknown_variant(&module->arena, mnemonic);
        return PTXFE_OK;
    }
    struct mismatch_request request = {.module = module, .mnemonic = mnemonic, .shaped = shaped};
    bool is_described = arena_try(&module->arena, &request.scratch, describe_mismatch, &request);
    arena_free(&request.scratch);
    return is_described ? PTXFE_INVALID : PTXFE_OUT_OF_MEMORY;
}

static ptxfe_status match_again(ptxfe_module *module, const ptxfe_node *instruction,
                                const struct operand_shapes *shaped,
                                const struct isa_variant **variant)
{
    const struct isa_variant *old = ast_variant(instruction);
    struct atom *mnemonic = atom_intern(&module->atoms, old->spelling->text, old->spelling->length);
    return match(module, mnemonic, shaped, old->form, variant);
}

static ptxfe_status read_mnemonic(ptxfe_module *module, const char *text, struct atom **mnemonic)
{
    if (!text)
        return edit_earlier_failure(module);
    if (!is_mnemonic_text(&module->arena, text))
        return edit_fail(module, PTXFE_INVALID, "a mnemonic is an opcode and dotted modifiers");
    *mnemonic = atom_intern(&module->atoms, text, strlen(text));
    return PTXFE_OK;
}

ptxfe_status edit_try_mnemonic(ptxfe_module *module, const ptxfe_node *instruction,
                               const char *mnemonic, const struct isa_variant **variant)
{
    struct atom *atom = NULL;
    struct operand_shapes shaped = shapes_of(ast_operands(instruction));
    ptxfe_status status = read_mnemonic(module, mnemonic, &atom);
    return status == PTXFE_OK
               ? match(module, atom, &shaped, ast_variant(instruction)->form, variant)
               : status;
}

static void swap_values(struct substitution *substitutions, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ptxfe_node old = *substitutions[i].part;
        *substitutions[i].part = substitutions[i].value;
        ast_set_field(substitutions[i].part, old.field);
        substitutions[i].part->hop = old.hop;
        substitutions[i].value = old;
    }
}

ptxfe_status edit_try_substitutions(ptxfe_module *module, ptxfe_node *instruction,
                                    struct substitution *substitutions, size_t count,
                                    const struct isa_variant **variant)
{
    for (size_t i = 0; i < count; i++)
        if (ast_is_one_of(ast_owner(substitutions[i].part), AST_OPERATOR_KINDS) &&
            ast_is_one_of(&substitutions[i].value, AST_OPERATOR_KINDS))
            return edit_fail(module, PTXFE_INVALID,
                             "an expression inside another needs parentheses");

    /* Nothing between the two swaps can fail. */
    swap_values(substitutions, count);
    bool is_syntax = ast_has_instruction_syntax(instruction);
    struct operand_shapes shaped = shapes_of(ast_operands(instruction));
    swap_values(substitutions, count);
    if (!is_syntax)
        return edit_fail(module, PTXFE_INVALID, "PTX has no way to write that operand there");
    return match_again(module, instruction, &shaped, variant);
}

/* The mnemonic keeps its place in the source for as long as it keeps its text. */
void edit_set_variant(ptxfe_node *instruction, const struct isa_variant *variant)
{
    ptxfe_node *mnemonic = ast_mnemonic(instruction);
    ptxfe_node changed = *mnemonic;
    ASSUME(variant);
    if (strcmp(variant->spelling->text, ast_text(mnemonic)) != 0)
        changed.start = PTXFE_NO_OFFSET;
    ast_set_variant(&changed, ast_operands(instruction), variant);
    if (variant != mnemonic->variant)
        edit_overwrite(mnemonic, changed);
}

/* ---- New instructions ---- */

struct instruction_request {
    ptxfe_node *instruction;
    const char *text; /* a mnemonic, or the name of an operand */
    const ptxfe_node *const *operands;
    size_t count, index;
    bool null_is_failure;
};

ptxfe_status edit_require_operand(ptxfe_module *module, const ptxfe_node *operand)
{
    if (!operand)
        return edit_earlier_failure(module);
    return ast_is_operand(operand)
               ? PTXFE_OK
               : edit_fail(module, PTXFE_BAD_ARGUMENT, "that node cannot be an operand");
}

static ptxfe_status build(ptxfe_module *module, void *context)
{
    struct instruction_request *request = context;
    struct atom *mnemonic = NULL;
    ptxfe_status status = read_mnemonic(module, request->text, &mnemonic);
    for (size_t i = 0; status == PTXFE_OK && i < request->count; i++)
        status = edit_require_operand(module, request->operands[i]);
    if (status != PTXFE_OK)
        return status;

    ptxfe_node *parts = arena_resize(&module->arena, NULL, (request->count + 1) * sizeof *parts);
    struct nodes operands = {parts + 1, request->count};
    parts[0] = ast_atom_leaf(PTXFE_NODE_MNEMONIC, PTXFE_NO_OFFSET, mnemonic);
    for (size_t i = 0; i < request->count; i++)
        parts[1 + i] = ast_copy_part(module, request->operands[i], 0);
    struct operand_shapes shaped = shapes_of(operands);
    const struct isa_variant *variant = NULL;
    status = match(module, mnemonic, &shaped, false, &variant);
    if (status == PTXFE_OK) {
        ast_set_variant(parts, operands, variant);
        request->instruction = ast_new_branch_statement(
            &module->arena, module, PTXFE_NODE_INSTRUCTION, NO_SPAN, parts, request->count + 1);
    }
    arena_release(parts);
    return status;
}

ptxfe_node *ptxfe_new_instruction(ptxfe_module *module, const char *mnemonic,
                                  const ptxfe_node *const *operands, size_t count)
{
    struct instruction_request request = {.text = mnemonic, .operands = operands, .count = count};
    edit_make(module, NULL, build, &request);
    return request.instruction;
}

/* ---- Operands and guards ---- */

static ptxfe_status require_instruction(ptxfe_module *module, const ptxfe_node *node)
{
    return edit_require(module, node, KIND_BIT(INSTRUCTION), "an instruction");
}

/* The old operand stays as it was, at its own address, so that two can be swapped. */
static ptxfe_status set_part(ptxfe_module *module, ptxfe_node *instruction, ptxfe_node *old,
                             const ptxfe_node *operand)
{
    ptxfe_status status = edit_require_operand(module, operand);
    if (status != PTXFE_OK)
        return status;
    struct substitution substitution = {old, ast_copy_part(module, operand, 0)};
    const struct isa_variant *variant = NULL;
    status = edit_try_substitutions(module, instruction, &substitution, 1, &variant);
    if (status != PTXFE_OK)
        return status;
    ptxfe_node *owner = ast_owner(old);
    struct rearrangement changed = ast_splice(owner, nodes_index_of(ast_children(owner), old), 1,
                                              old->field, &substitution.value, 1);
    edit_commit(&changed);
    edit_set_variant(instruction, variant);
    return PTXFE_OK;
}

static ptxfe_status set_operand(ptxfe_module *module, void *context)
{
    const struct instruction_request *request = context;
    ptxfe_node *instruction = request->instruction;
    ptxfe_status status = require_instruction(module, instruction);
    if (status != PTXFE_OK)
        return status;
    struct nodes operands = ast_operands(instruction);
    ptxfe_node *old = request->index < operands.count ? nodes_at(operands, request->index) : NULL;
    if (request->text)
        old = ast_operand(instruction, request->text);
    if (old)
        return set_part(module, instruction, old, *request->operands);
    return edit_fail(module, PTXFE_BAD_ARGUMENT, "the instruction has no such operand");
}

ptxfe_status ptxfe_set_operand(ptxfe_module *module, ptxfe_node *instruction, size_t index,
                               const ptxfe_node *operand)
{
    return edit_run(module, NULL, set_operand,
                    &(struct instruction_request){
                        .instruction = instruction, .operands = &operand, .index = index});
}

ptxfe_status ptxfe_set_named_operand(ptxfe_module *module, ptxfe_node *instruction,
                                     const char *name, const ptxfe_node *operand)
{
    return edit_run(
        module, NULL, set_operand,
        &(struct instruction_request){
            .instruction = instruction, .text = name, .operands = &operand, .index = SIZE_MAX});
}

static ptxfe_status set_guard(ptxfe_module *module, void *context)
{
    const struct instruction_request *request = context;
    ptxfe_node *instruction = request->instruction;
    const ptxfe_node *predicate = *request->operands;
    ptxfe_status status = require_instruction(module, instruction);
    if (status != PTXFE_OK)
        return status;
    if (!predicate && request->null_is_failure)
        return edit_earlier_failure(module);
    if (predicate && !ast_is_guard(predicate))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "a guard is a predicate, perhaps negated");
    if (!predicate && !ast_has_guard(instruction))
        return PTXFE_OK;
    ptxfe_node guard = predicate ? ast_copy_part(module, predicate, 0) : (ptxfe_node){0};
    struct rearrangement changed = ast_splice(instruction, 0, ast_has_guard(instruction),
                                              PTXFE_FIELD_GUARD, &guard, predicate != NULL);
    edit_commit(&changed);
    return PTXFE_OK;
}

ptxfe_status ptxfe_set_guard(ptxfe_module *module, ptxfe_node *instruction,
                             const ptxfe_node *predicate)
{
    return edit_run(module, NULL, set_guard,
                    &(struct instruction_request){.instruction = instruction,
                                                  .operands = &predicate,
                                                  .null_is_failure = module->edits.gave_null});
}

static ptxfe_status set_mnemonic(ptxfe_module *module, void *context)
{
    const struct instruction_request *request = context;
    const struct isa_variant *variant = NULL;
    ptxfe_status status = require_instruction(module, request->instruction);
    if (status == PTXFE_OK)
        status = edit_try_mnemonic(module, request->instruction, request->text, &variant);
    if (status == PTXFE_OK)
        edit_set_variant(request->instruction, variant);
    return status;
}

ptxfe_status ptxfe_set_mnemonic(ptxfe_module *module, ptxfe_node *instruction, const char *mnemonic)
{
    return edit_run(module, NULL, set_mnemonic,
                    &(struct instruction_request){.instruction = instruction, .text = mnemonic});
}
