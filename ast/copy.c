#include "ast/copy.h"

#include "ast/build.h"
#include "ast/sources.h"
#include "ast/walk.h"

struct copier {
    ptxfe_module *module;
    unsigned flags;
    struct offset_translator offsets;
};

static struct copier copier_for(ptxfe_module *module, const ptxfe_node *original, unsigned flags)
{
    return (struct copier){module, flags, {.to = module, .from = ast_module_of(original)}};
}

static uint32_t copy_offset(struct copier *copier, uint32_t offset)
{
    return copier->flags & COPY_OFFSETS ? ast_translate_offset(&copier->offsets, offset)
                                        : PTXFE_NO_OFFSET;
}

static struct atom *copy_atom(const struct copier *copier, struct atom *atom)
{
    if (copier->offsets.from == copier->module)
        return atom;
    return atom_intern(&copier->module->atoms, atom->text, atom->length);
}

/* Every module works out the same variants for a mnemonic, in the same order. */
static const struct isa_variant *copy_variant(const struct copier *copier,
                                              const struct isa_variant *variant)
{
    ptxfe_module *module = copier->module;
    const struct isa_spelling *spelling = variant->spelling;
    if (copier->offsets.from == module)
        return variant;
    struct atom *mnemonic = atom_intern(&module->atoms, spelling->text, spelling->length);
    if (!variant->form)
        return isa_unknown_variant(&module->arena, mnemonic);
    return isa_resolve_spelling(&module->arena, mnemonic)->variants +
           (variant - spelling->variants);
}

static void copy_leaf(struct copier *copier, ptxfe_node *copy, const ptxfe_node *leaf)
{
    if (leaf->kind == PTXFE_NODE_MNEMONIC) {
        copy->variant = copy_variant(copier, leaf->variant);
    } else if (ast_is_one_of(leaf, AST_ATOM_KINDS)) {
        if (copy->flags & NODE_BOUND && copier->flags & COPY_SYMBOLS)
            return;
        ast_unbind(copy);
        copy->atom = copy_atom(copier, copy->atom);
    } else if (!(leaf->flags & NODE_COMPACT)) {
        const char *text = leaf->long_text->text;
        ptxfe_span span = {0, leaf->long_text->source_length};
        copy->long_text =
            ast_text_leaf(&copier->module->arena, leaf->kind, span, text, strlen(text)).long_text;
        copier->module->has_line_markers |= leaf->kind == PTXFE_NODE_LINE_MARKER;
    }
}

static ptxfe_node *copy_statement(struct copier *copier, const ptxfe_node *original);
static void copy_into(struct copier *copier, ptxfe_node *copy, const ptxfe_node *original);

static void copy_list(struct copier *copier, ptxfe_node *copy, const ptxfe_node *original)
{
    copy->list = ast_block(&copier->module->arena, copier->module, 0).list;
    copy->list->end = copy_offset(copier, original->list->end);
    ast_settle(copy);
    AST_FOR_STATEMENTS (statement, original) {
        ptxfe_node *inner = copy_statement(copier, statement);
        inner->flags |= statement->flags & NODE_PLACED;
        ast_link_before(&copy->list->head, inner);
    }
}

/* `slots` is where the children go. */
static void copy_children(struct copier *copier, ptxfe_node *slots, const ptxfe_node *original)
{
    struct nodes children = ast_children(original);
    for (size_t i = 0; i < children.count; i++) {
        copy_into(copier, &slots[i], nodes_at(children, i));
        slots[i].hop = ast_hop_at(i) & 3U;
    }
}

static void copy_header(struct copier *copier, ptxfe_node *copy, const ptxfe_node *original)
{
    *copy = *original;
    copy->flags &= (uint8_t) ~(NODE_REMOVED | NODE_PLACED);
    copy->start = copy_offset(copier, original->start);
}

static void copy_into(struct copier *copier, ptxfe_node *copy, const ptxfe_node *original)
{
    copy_header(copier, copy, original);
    if (ast_is_one_of(original, AST_LEAF_KINDS)) {
        copy_leaf(copier, copy, original);
        return;
    }
    if (ast_is_one_of(original, AST_LIST_KINDS)) {
        copy_list(copier, copy, original);
        return;
    }
    size_t count = ast_child_count(original);
    uint32_t end = copy_offset(copier, ast_span(original).end);
    copy->flags |= NODE_COMPACT;
    copy->compact.count = 0;
    copy->compact.end = end;
    if (!count)
        return;
    copy->flags &= (uint8_t)~NODE_COMPACT;
    copy->branch = arena_alloc(&copier->module->arena, ast_branch_size(count));
    *copy->branch = (struct branch){.end = end, .count = count & INT32_MAX, .owner = copy};
    copy_children(copier, copy->branch->children, original);
    if (copy->kind == PTXFE_NODE_RANGE)
        ast_note_range(copier->module, copy_atom(copier, ast_atom(ast_child(original, 0))));
}

static ptxfe_node *copy_statement(struct copier *copier, const ptxfe_node *original)
{
    ptxfe_module *module = copier->module;
    size_t count = ast_has_branch(original) ? ast_child_count(original) : 0;
    struct statement *links = arena_alloc(&module->arena, sizeof *links + count * sizeof *original);
    *links = (struct statement){.container = &module->limbo};
    ptxfe_node *copy = &links->node;
    if (count) {
        copy_header(copier, copy, original);
        copy->flags |= NODE_COMPACT;
        copy->compact.count = (uint32_t)count;
        copy->compact.end = copy_offset(copier, ast_span(original).end);
        copy_children(copier, (ptxfe_node *)(links + 1), original);
    } else {
        copy_into(copier, copy, original);
    }
    ast_set_field(copy, PTXFE_FIELD_NONE);
    copy->flags |= NODE_REMOVED;
    if (ast_is_definition(copy)) {
        ast_give_unit(copy, &module->arena);
        ast_function_unit_of(copy)->has_placed_statements = true;
    }
    return copy;
}

ptxfe_node *ast_copy_statement(ptxfe_module *module, const ptxfe_node *statement, unsigned flags)
{
    struct copier copier = copier_for(module, statement, flags);
    return copy_statement(&copier, statement);
}

ptxfe_node ast_copy_part(ptxfe_module *module, const ptxfe_node *part, unsigned flags)
{
    struct copier copier = copier_for(module, part, flags);
    ptxfe_node copy;
    copy_into(&copier, &copy, part);
    return copy;
}

void ast_respell(ptxfe_node *name, struct atom *text)
{
    const struct atom *old = ast_atom(name); /* perhaps another module's */
    if (old->length != text->length || memcmp(old->text, text->text, text->length) != 0)
        name->flags |= NODE_EDITED;
    ast_unbind(name);
    name->atom = text;
}

static void forget_offset(void *context, ptxfe_node *node)
{
    (void)context;
    node->start = PTXFE_NO_OFFSET;
    if (ast_is_definition(node))
        ast_function_unit_of(node)->has_placed_statements = true;
}

void ast_forget_offsets(ptxfe_node *node)
{
    ast_visit(node, UINT64_MAX, forget_offset, NULL);
}
