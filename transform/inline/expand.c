/* Writes the copies that take the place of a root's calls. */
#include "ast/copy.h"
#include "transform/debug_data.h"
#include "transform/inline/inliner.h"

#include <stdio.h>

/* Deeper than this, a callee's braces are left out, so that no chain of calls is too long. */
enum { MAX_BRACE_DEPTH = 16 };

static ptxfe_node *emit_copy(struct inliner *inliner, struct copy *copy, const ptxfe_node *original,
                             struct statement *place)
{
    ptxfe_node *made = ast_copy_statement(inliner->plan.module, original, COPY_ALL);
    if (made->kind == PTXFE_NODE_BRANCH_TARGETS) {
        struct rearrangement spelt = edit_spell_out_ranges(made);
        ast_commit(&spelt);
    }
    rename_code(inliner, copy, made);
    if (!place->previous->node.kind)
        made->flags &= (uint8_t) ~(NODE_BLANK_BEFORE | NODE_TRAILING);
    ast_link_before(place, made);
    return made;
}

static struct statement *emit_block(ptxfe_module *module, struct statement *place)
{
    ptxfe_node *block = ast_new_statement(&module->arena, module,
                                          ast_block(&module->arena, module, PTXFE_NO_OFFSET));
    ast_link_before(place, block);
    return &block->list->head;
}

/* ---- Line information ---- */

static struct atom *name_label_of(struct inliner *inliner, struct function *function)
{
    if (function->name_label)
        return function->name_label;
    ptxfe_module *module = inliner->plan.module;
    const struct atom *name = ast_atom(ast_name_in(function->node));
    ptxfe_node *bytes = arena_calloc(&inliner->plan.scratch, name->length + 1, sizeof *bytes);
    for (size_t i = 0; i <= name->length; i++)
        bytes[i] = make_integer(module, (uint8_t)name->text[i]);
    struct statement *place = plan_debug_strings(&inliner->plan);
    function->name_label = edit_derived_name(module, "$L__info_string", false);
    ast_link_before(place, make_label(module, function->name_label));
    ast_link_before(place,
                    make_statement(module, PTXFE_NODE_DATA, WORD_B8, bytes, name->length + 1));
    return function->name_label;
}

/* A .loc that has an `inlined_at` keeps it: that names an earlier .loc, which gets the call's. */
static void emit_loc(struct inliner *inliner, struct copy *copy, const ptxfe_node *loc,
                     struct statement *place)
{
    if (loc->word != WORD_LOC ||
        (ast_field(loc, PTXFE_FIELD_INLINED_AT) && !borrows_location(loc))) {
        emit_copy(inliner, copy, loc, place);
        return;
    }
    ptxfe_module *module = inliner->plan.module;
    bool is_inlined = copy->loc && inliner->has_inlined_at;
    ptxfe_node parts[5];
    if (is_inlined) {
        for (size_t i = 0; i < 3; i++)
            parts[i] = ast_copy_part(module, ast_child(copy->loc, i), 0);
        parts[4] = make_part(module, PTXFE_NODE_PLACE, WORD_NONE, parts, 3);
        parts[3] = make_name(name_label_of(inliner, copy->function));
    }
    for (size_t i = 0; i < 3; i++)
        parts[i] = ast_copy_part(module, ast_child(loc, i), COPY_OFFSETS);
    ast_link_before(place,
                    make_statement(module, PTXFE_NODE_LOC, WORD_LOC, parts, is_inlined ? 5 : 3));
}

/* ---- The calls in a root or a copy ---- */

static void start_inner_copies(struct inliner *inliner, struct copy *copy)
{
    const struct function *function = copy->function;
    if (!function->has_inlined_sites)
        return;
    copy->inner = arena_calloc(&inliner->plan.scratch, function->site_count, sizeof *copy->inner);
    for (size_t i = 0; i < function->site_count; i++) {
        struct site *site = &function->sites[i];
        if (!site->is_inlined)
            continue;
        copy->inner[i] = (struct copy){.function = site->callee,
                                       .site = site,
                                       .parent = copy,
                                       .loc_owner = site->loc ? copy : copy->loc_owner,
                                       .loc = site->loc ? site->loc : copy->loc};
        open_channels(inliner, &copy->inner[i]);
    }
}

/* Whether inlining takes a marked statement away, for other code or for none. */
static bool is_replaced(const struct copy *copy, const struct mark *mark)
{
    if (mark->kind == MARK_OF_SITE)
        return copy->function->sites[mark->index].is_inlined;
    if (mark->kind == MARK_OF_VARIABLE)
        return mark->variable->inlined && mark->variable->inlined == mark->variable->mentions;
    return mark->kind == MARK_OF_FORMAL && copy->parent;
}

/* The copy is written later, above a placeholder. */
static void defer(struct inliner *inliner, struct copy *inner, struct statement *place,
                  unsigned depth)
{
    struct arena *scratch = &inliner->plan.scratch;
    /* The binder can follow the insertion of a block, whatever that declares. */
    if (inliner->only_call && depth < MAX_BRACE_DEPTH) {
        place = emit_block(inliner->plan.module, place);
        depth++;
    }
    ptxfe_node *placeholder =
        ast_new_statement(scratch, inliner->plan.module, (ptxfe_node){.kind = PTXFE_NODE_COMMENT});
    ast_link_before(place, placeholder);
    inner->place = ast_statement(placeholder);
    inner->depth = depth;
    VECTOR_PUSH(scratch, &inliner->waiting, inner);
}

static void emit_part_of_call(struct inliner *inliner, struct copy *inner, ptxfe_node *instruction,
                              struct statement *place, unsigned depth)
{
    ptxfe_call_piece piece;
    const ptxfe_symbol *variable = parameter_piece_of(instruction, &piece);
    if (!variable) {
        defer(inliner, inner, place, depth);
        return;
    }
    bool is_load = ast_variant(instruction)->opcode == PTXFE_OP_LD;
    size_t first = is_load ? 0 : inner->function->result_count;
    size_t end = is_load ? inner->function->result_count : inner->function->formal_count;
    for (size_t i = first; i < end && site_value(inner->site, i); i++)
        if (ast_symbol(site_value(inner->site, i)->operand) == variable)
            emit_piece(inliner, inner, i, piece, inner->parent, place);
}

static void emit_replacement(struct inliner *inliner, struct copy *copy, const struct mark *mark,
                             struct statement *place, unsigned depth)
{
    ptxfe_call_piece piece;
    if (mark->statement->kind != PTXFE_NODE_INSTRUCTION)
        return;
    ASSUME(mark->kind != MARK_OF_SITE || copy->inner);
    if (mark->kind == MARK_OF_SITE)
        emit_part_of_call(inliner, &copy->inner[mark->index], mark->statement, place, depth);
    else if (parameter_piece_of(mark->statement, &piece))
        emit_piece(inliner, copy, mark->index, piece, copy, place);
}

/* ---- A callee's statements ---- */

static void emit_jump(struct inliner *inliner, struct copy *owner, ptxfe_node *guard,
                      const ptxfe_node *original, struct atom *label, struct statement *place)
{
    ptxfe_node *jump = make_branch(inliner->plan.module, guard,
                                   isa_has_modifier(ast_variant(original), "uni"), label);
    rename_code(inliner, owner, jump);
    ast_link_before(place, jump);
}

static void emit_return(struct inliner *inliner, struct copy *copy, const ptxfe_node *ret,
                        struct statement *place)
{
    ptxfe_module *module = inliner->plan.module;
    if (ret == copy->function->final_return)
        return;
    if (!copy->return_label)
        copy->return_label = local_name(inliner, make_atom(module, "$return"), false);
    ptxfe_node guard = {0};
    if (ast_guard(ret))
        guard = ast_copy_part(module, ast_guard(ret), COPY_ALL);
    emit_jump(inliner, copy, guard.kind ? &guard : NULL, ret, copy->return_label, place);
}

/* The address of a function's own parameter is one in local memory. */
static bool reaches_formal_by_address(const struct function *function, ptxfe_node *instruction)
{
    const struct isa_variant *variant = ast_variant(instruction);
    if (!function->takes_formal_address ||
        !(isa_has_modifier(variant, "param") || isa_has_modifier(variant, "param::func")))
        return false;
    const ptxfe_symbol *variable = parameter_piece_of(instruction, &(ptxfe_call_piece){0});
    return !variable || variable->entity->parameter;
}

static void emit_instruction(struct inliner *inliner, struct copy *copy, ptxfe_node *instruction,
                             struct statement *place)
{
    if (ast_variant(instruction)->opcode == PTXFE_OP_RET)
        emit_return(inliner, copy, instruction, place);
    else if (reaches_formal_by_address(copy->function, instruction))
        move_to_local_space(inliner, copy, emit_copy(inliner, copy, instruction, place));
    else
        emit_copy(inliner, copy, instruction, place);
}

/* It is one object for the function and all its copies, so it moves to module scope. */
static void hoist_static(struct inliner *inliner, struct copy *copy, ptxfe_node *declaration)
{
    struct plan *plan = &inliner->plan;
    const struct function *function = copy->function;
    emit_copy(inliner, copy, declaration, plan_insertion(plan, ast_statement(function->node)));
    if (function->is_removed)
        return;
    removal_add_line(&plan->removal, declaration);
    AST_FOR_FIELD (declarator, declaration, PTXFE_FIELD_DECLARATORS) {
        ptxfe_symbol *symbol = ast_symbol_in(declarator);
        if (!symbol)
            continue;
        *pointer_map_at(&plan->scratch, &inliner->renamed, symbol) = 1;
        plan_rename(plan, symbol, function->static_names[symbol->number]);
    }
}

static void emit_declaration(struct inliner *inliner, struct copy *copy, ptxfe_node *declaration,
                             struct statement *place)
{
    struct entity common = entity_of_qualifiers(declaration);
    if (is_static(&common)) {
        if (copy->declares_statics)
            hoist_static(inliner, copy, declaration);
    } else if (common.space != WORD_LOCAL) {
        emit_copy(inliner, copy, declaration, place);
    } else if (copy->declares_locals) {
        emit_copy(inliner, copy, declaration, inliner->prologue);
    }
}

/* The mark of a copy's next statement, or NULL. */
static const struct mark *take_mark(struct copy *copy, const ptxfe_node *statement)
{
    const struct function *function = copy->function;
    bool is_marked = copy->next_mark < function->mark_count &&
                     function->marks[copy->next_mark].statement == statement;
    return is_marked ? &function->marks[copy->next_mark++] : NULL;
}

/* Comments and line markers speak of the original, and stay with it. */
static void emit_statements(struct inliner *inliner, struct copy *copy, const ptxfe_node *container,
                            struct statement *place, unsigned depth)
{
    AST_FOR_STATEMENTS (statement, container) {
        const struct mark *mark = take_mark(copy, statement);
        if (mark && is_replaced(copy, mark))
            emit_replacement(inliner, copy, mark, place, depth);
        else if (statement->kind == PTXFE_NODE_INSTRUCTION)
            emit_instruction(inliner, copy, statement, place);
        else if (ast_is_one_of(statement, AST_COMMENT_KINDS))
            continue;
        else if (statement->kind == PTXFE_NODE_BLOCK && depth < MAX_BRACE_DEPTH)
            emit_statements(inliner, copy, statement, emit_block(inliner->plan.module, place),
                            depth + 1);
        else if (statement->kind == PTXFE_NODE_BLOCK)
            emit_statements(inliner, copy, statement, place, depth);
        else if (statement->kind == PTXFE_NODE_DECLARATION)
            emit_declaration(inliner, copy, statement, place);
        else if (statement->kind == PTXFE_NODE_LOC)
            emit_loc(inliner, copy, statement, place);
        else
            emit_copy(inliner, copy, statement, place);
    }
}

/* ---- One copy ---- */

/* Jumps over the copy if the call's guard is false, and gives the label for that. */
static struct atom *emit_guard(struct inliner *inliner, struct copy *copy)
{
    ptxfe_module *module = inliner->plan.module;
    const ptxfe_node *call = copy->site->call->call;
    const ptxfe_node *guard = ast_guard(call);
    if (!guard)
        return NULL;
    ptxfe_node opposite = ast_copy_part(module, ast_name_in(guard), COPY_ALL);
    if (guard->kind == PTXFE_NODE_NAME)
        opposite = make_part(module, PTXFE_NODE_UNARY, WORD_BANG, &opposite, 1);
    struct atom *label = local_name(inliner, make_atom(module, "$skip"), false);
    emit_jump(inliner, copy->parent, &opposite, call, label, copy->place);
    return label;
}

static void emit_stack_instruction(ptxfe_module *module, const struct copy *copy,
                                   const char *opcode, struct atom *saved)
{
    char mnemonic[32];
    ptxfe_node operand = make_name(saved);
    (void)snprintf(mnemonic, sizeof mnemonic, "%s.%s", opcode, copy->function->stack_type);
    ast_link_before(copy->place, make_instruction(module, NULL, mnemonic, &operand, 1));
}

/* A return would have freed what alloca took. */
static struct atom *save_stack(ptxfe_module *module, const struct copy *copy)
{
    const char *type = copy->function->stack_type;
    if (!type)
        return NULL;
    struct atom *saved = edit_derived_name(module, "%stack", false);
    struct variable_shape shape = {.space = WORD_REG, .type = type[1] == '3' ? WORD_U32 : WORD_U64};
    ast_link_before(copy->place, make_variable(module, shape, saved));
    emit_stack_instruction(module, copy, "stacksave", saved);
    return saved;
}

static void expand(struct inliner *inliner, struct copy *copy)
{
    ptxfe_module *module = inliner->plan.module;
    const struct function *callee = copy->function;
    start_names(inliner, copy);
    start_inner_copies(inliner, copy);
    for (size_t i = 0; i < callee->formal_count; i++)
        if (callee->formals[i].symbol && callee->formals[i].shape.space == WORD_REG)
            emit_copy(inliner, copy, entity_declaration(&callee->formals[i].shape), copy->place);

    struct atom *skip = emit_guard(inliner, copy);
    emit_whole_values(inliner, copy, false);
    struct atom *stack = save_stack(module, copy);
    emit_statements(inliner, copy, ast_body(callee->node), copy->place, copy->depth);
    if (copy->return_label)
        ast_link_before(copy->place, make_label(module, copy->return_label));
    if (callee->has_locs && copy->loc)
        emit_loc(inliner, copy->loc_owner, copy->loc, copy->place);
    if (stack)
        emit_stack_instruction(module, copy, "stackrestore", stack);
    emit_whole_values(inliner, copy, true);
    if (skip)
        ast_link_before(copy->place, make_label(module, skip));
    ast_unlink(&copy->place->node);
}

/* ---- A root, which is changed in place ---- */

static void replace_calls(struct inliner *inliner, struct copy *root)
{
    struct plan *plan = &inliner->plan;
    for (size_t i = 0; i < root->function->mark_count; i++) {
        const struct mark *mark = &root->function->marks[i];
        ptxfe_node *statement = mark->statement;
        if (!is_replaced(root, mark))
            continue;
        if (statement->kind == PTXFE_NODE_INSTRUCTION)
            emit_replacement(inliner, root, mark, plan_insertion(plan, ast_statement(statement)),
                             ast_container(statement)->list->depth);
        removal_add_line(&plan->removal, statement);
    }
}

void expand_root(struct inliner *inliner, struct function *root)
{
    const ptxfe_node *body = ast_body(root->node);
    struct copy original = {.function = root};
    inliner->root = root;
    inliner->needs_later_declaration = false;
    inliner->waiting.count = 0;
    inliner->prologue = plan_insertion(&inliner->plan, edit_place_after(&body->list->head));
    start_inner_copies(inliner, &original);
    replace_calls(inliner, &original);
    for (size_t i = 0; i < inliner->waiting.count; i++)
        expand(inliner, inliner->waiting.items[i]);
}
