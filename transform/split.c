/* Places for new code: in a block, and on an edge. */
#include "analysis/cfg.h"
#include "ast/copy.h"
#include "bind/bind.h"
#include "edit/load_pragmas.h"
#include "transform/plan.h"

#include <ptxfe/transform.h>

/* ---- In a block ---- */

static bool ends_in_jump(const ptxfe_basic_block *block)
{
    return block->successor_count > 1 || block->successors[0].kind != PTXFE_EDGE_NEXT;
}

ptxfe_status ptxfe_block_point(const ptxfe_node *function, const ptxfe_basic_block *block,
                               ptxfe_block_side side, ptxfe_point *point)
{
    if (!function || !ast_is_definition(function))
        return PTXFE_BAD_ARGUMENT;
    if (!block->successor_count || (block->label && block->label->kind != PTXFE_NODE_LABEL))
        return PTXFE_INVALID;
    if (!block->instruction_count) { /* only the last block of the code can be empty */
        *point = (ptxfe_point){ast_body(function), NULL};
        return PTXFE_OK;
    }
    bool is_start = side == PTXFE_BLOCK_START;
    ptxfe_node *edge = block->instructions[is_start ? 0 : block->instruction_count - 1];
    if (!ast_is_within(edge, function))
        return PTXFE_STALE;
    ptxfe_node *before =
        is_start || ends_in_jump(block) ? edge : &edit_place_after(ast_statement(edge))->node;
    *point = (ptxfe_point){ast_container(edge), before->kind ? before : NULL};
    return PTXFE_OK;
}

ptxfe_status ptxfe_insert_at(ptxfe_module *module, ptxfe_point point, ptxfe_node *added)
{
    return point.before ? ptxfe_insert_before(module, point.before, added)
                        : ptxfe_append(module, point.container, added);
}

/* ---- New blocks. A label starts a block only if something jumps to it. ---- */

struct splitter {
    struct plan plan;
    ptxfe_node *from, *label;
    ptxfe_edge edge;
};

static ptxfe_status require_code(ptxfe_module *module, const ptxfe_node *node, uint64_t kinds)
{
    ptxfe_status status = edit_require(module, node, kinds, "the kind of statement that is needed");
    if (status == PTXFE_OK && (!ast_is_attached(node) || !ast_unit_of(node)->function))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node is not in a function");
    return status;
}

static struct atom *fresh_label(ptxfe_module *module)
{
    return edit_fresh_name(module, "$split", strlen("$split"), "");
}

static ptxfe_node *add_label(ptxfe_module *module, struct statement *place, struct atom *name)
{
    ptxfe_node *label = make_label(module, name);
    ast_link_before(place, label);
    return label;
}

static ptxfe_node *start_block(ptxfe_module *module, struct statement *place)
{
    struct atom *name = fresh_label(module);
    ast_link_before(place, make_branch(module, NULL, false, name));
    return add_label(module, place, name);
}

static ptxfe_status split_block(ptxfe_module *module, void *context)
{
    struct splitter *splitter = context;
    splitter->plan.keeps_names_bound = true;
    ptxfe_status status = require_code(module, splitter->from, KIND_BIT(INSTRUCTION));
    if (status != PTXFE_OK)
        return status;
    ptxfe_node *pragma = pragma_of_load(splitter->from);
    struct statement *first = ast_statement(pragma ? pragma : splitter->from);
    splitter->label = start_block(module, plan_insertion(&splitter->plan, first));
    return PTXFE_OK;
}

/* After a guarded jump, a block starts anyway. */
static void split_next(struct splitter *splitter)
{
    ptxfe_module *module = splitter->plan.module;
    const ptxfe_node *from = splitter->from;
    struct statement *place =
        plan_insertion(&splitter->plan, edit_place_after(ast_statement(from)));
    bool follows_jump = from->kind == PTXFE_NODE_INSTRUCTION && is_jump(from);
    splitter->label =
        follows_jump ? add_label(module, place, fresh_label(module)) : start_block(module, place);
    start_block(module, place);
}

/* `@p JUMP;` becomes `@p bra new; bra on; new: JUMP; on:`, all in the scope of its names. */
static void split_jump(struct splitter *splitter)
{
    struct plan *plan = &splitter->plan;
    ptxfe_module *module = plan->module;
    ptxfe_node *jump = splitter->from;
    struct statement *place = plan_insertion(plan, ast_statement(jump));
    if (!ast_guard(jump)) {
        splitter->label = start_block(module, place);
        return;
    }
    struct atom *taken = fresh_label(module);
    struct atom *on = fresh_label(module);
    bool is_uniform = isa_has_modifier(ast_variant(jump), "uni");
    ptxfe_node guard = ast_copy_part(module, ast_guard(jump), COPY_OFFSETS);
    ast_link_before(place, make_branch(module, &guard, is_uniform, taken));
    ast_link_before(place, make_branch(module, NULL, is_uniform, on));
    splitter->label = add_label(module, place, taken);
    add_label(module, plan_insertion(plan, edit_place_after(ast_statement(jump))), on);
    VECTOR_PUSH(&plan->scratch, &plan->removal.rearrangements,
                ast_splice(jump, 0, 1, PTXFE_FIELD_GUARD, NULL, 0));
}

static ptxfe_node *list_of(ptxfe_node *from)
{
    if (from->kind == PTXFE_NODE_BRANCH_TARGETS)
        return from;
    AST_FOR_CHILDREN (operand, from)
        if (operand->field == PTXFE_FIELD_OPERANDS && names_a(operand, ENTITY_BRANCH_TARGETS))
            return entity_declaration(entity_of(operand));
    return NULL;
}

/* The new block lies right above the target, where the list can see it too. */
static ptxfe_status split_indexed(struct splitter *splitter)
{
    struct plan *plan = &splitter->plan;
    ptxfe_module *module = plan->module;
    bind_unit(ast_unit_of(splitter->from));
    ptxfe_node *list = list_of(splitter->from);
    if (!list)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that statement has no indexed edge");
    struct rearrangement spelt = edit_spell_out_ranges(list);
    struct nodes old = ast_rearranged(&spelt);
    size_t index = (size_t)splitter->edge.index + 1; /* after the list's own name */
    if (index >= old.count || !names_a(nodes_at(old, index), ENTITY_LABEL))
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "the list has no label at that index");

    const ptxfe_symbol *target = ast_symbol(nodes_at(old, index));
    struct statement *place =
        plan_insertion(plan, ast_statement(entity_declaration(target->entity)));
    struct atom *name = fresh_label(module);
    ast_link_before(place, make_branch(module, NULL, false, target->name));
    splitter->label = add_label(module, place, name);
    ast_link_before(place, make_branch(module, NULL, false, target->name));

    struct rearrangement changed = ast_rearrange(list, old.count);
    for (size_t i = 0; i < old.count; i++) {
        if (i == index)
            ast_add_child(&changed, PTXFE_FIELD_TARGETS, make_name(name));
        else
            ast_keep_child(&changed, nodes_at(old, i));
    }
    VECTOR_PUSH(&plan->scratch, &plan->removal.rearrangements, changed);
    return PTXFE_OK;
}

static ptxfe_status split_edge(ptxfe_module *module, void *context)
{
    struct splitter *splitter = context;
    ptxfe_edge_kind kind = splitter->edge.kind;
    uint64_t other = kind == PTXFE_EDGE_NEXT      ? KIND_BIT(LABEL)
                     : kind == PTXFE_EDGE_INDEXED ? KIND_BIT(BRANCH_TARGETS)
                                                  : 0;
    splitter->plan.keeps_names_bound = true;
    ptxfe_status status = require_code(module, splitter->from, KIND_BIT(INSTRUCTION) | other);
    if (status != PTXFE_OK)
        return status;
    if (kind == PTXFE_EDGE_INDEXED)
        return split_indexed(splitter);
    if (kind == PTXFE_EDGE_NEXT)
        split_next(splitter);
    else if (is_jump(splitter->from))
        split_jump(splitter);
    else
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that instruction is no jump");
    return PTXFE_OK;
}

static ptxfe_status split(ptxfe_module *module, edit_work *work, struct splitter splitter,
                          ptxfe_node **label)
{
    ptxfe_status status = plan_run(&splitter.plan, module, work, &splitter);
    if (status == PTXFE_OK)
        *label = splitter.label;
    return status;
}

ptxfe_status ptxfe_split_block(ptxfe_module *module, ptxfe_node *instruction, ptxfe_node **label)
{
    return split(module, split_block, (struct splitter){.from = instruction}, label);
}

ptxfe_status ptxfe_split_edge(ptxfe_module *module, ptxfe_node *from, ptxfe_edge edge,
                              ptxfe_node **label)
{
    return split(module, split_edge, (struct splitter){.from = from, .edge = edge}, label);
}
