/* Fresh names, new parameters and renaming. */
#include "edit/edit.h"

#include <ptxfe/node.h>

#include <inttypes.h>
#include <stdlib.h>

struct naming {
    ptxfe_module *module;
    const char *text;
    struct atom *atom;
};

static bool is_interned(const ptxfe_module *module, const char *text)
{
    return atom_find(&module->atoms, text, strlen(text));
}

/* Every name that the module has ever held is an atom, and so is the prefix of every range. */
static void make_fresh_name(void *context)
{
    struct naming *naming = context;
    ptxfe_module *module = naming->module;
    const char *prefix = naming->text;
    while (is_interned(module, prefix))
        prefix = arena_format(&module->arena, "%s_", prefix);
    const char *name = NULL;
    do
        name = arena_format(&module->arena, "%s%" PRIu64, prefix, module->fresh_count++);
    while (is_interned(module, name));
    naming->atom = atom_intern(&module->atoms, name, strlen(name));
}

static const char *fresh_name(ptxfe_module *module, const char *prefix)
{
    struct naming naming = {module, prefix, NULL};
    return edit_try(module, make_fresh_name, &naming) == PTXFE_OK ? naming.atom->text : NULL;
}

const char *ptxfe_fresh_label(ptxfe_module *module)
{
    return fresh_name(module, "$new");
}

static ptxfe_status require_function(ptxfe_module *module, const ptxfe_node *node)
{
    if (!node)
        return edit_earlier_failure(module);
    if (node->kind != PTXFE_NODE_FUNCTION)
        return edit_fail(module, PTXFE_BAD_ARGUMENT, "that node is not a function");
    return PTXFE_OK;
}

const char *ptxfe_fresh_register(ptxfe_module *module, ptxfe_node *function, const char *type)
{
    const char *name =
        require_function(module, function) == PTXFE_OK ? fresh_name(module, "%new") : NULL;
    if (!name)
        return NULL;
    struct draft draft = {0};
    draft_format(&draft, ".reg .%s %s;", type + (type[0] == '.'), name);
    uint64_t scope_revision = module->scope_revision; /* a fresh name hides no other */
    ptxfe_status status = ptxfe_prepend(
        module, function, draft_parse_one(module, &draft, PTXFE_NODE_DECLARATION, false));
    module->scope_revision = scope_revision;
    return status == PTXFE_OK ? name : NULL;
}

struct extension {
    struct arena *arena;
    ptxfe_node *function;
    const ptxfe_node *added; /* a list of parameters */
};

/* A copy of `node`'s branch, with more children before the one at `index`. */
static struct branch *widened(struct arena *arena, const ptxfe_node *node, size_t index,
                              const ptxfe_node *added, size_t count)
{
    size_t old_count = ast_child_count(node);
    struct branch *branch = arena_alloc(arena, ast_branch_size(old_count + count));
    memcpy(branch, node->branch, ast_branch_size(index));
    memcpy(branch->children + index, added, count * sizeof *added);
    memcpy(branch->children + index + count, ast_children(node) + index,
           (old_count - index) * sizeof *added);
    branch->count += (uint32_t)count;
    return branch;
}

static void extend_parameters(void *context)
{
    const struct extension *extension = context;
    ptxfe_node *function = extension->function;
    ptxfe_node *old = ast_field(function, PTXFE_FIELD_PARAMETERS);
    if (old) {
        old->branch = widened(extension->arena, old, ast_child_count(old),
                              ast_children(extension->added), ast_child_count(extension->added));
        return;
    }
    size_t name_index = (size_t)(ast_field(function, PTXFE_FIELD_NAME) - ast_children(function));
    function->branch = widened(extension->arena, function, name_index + 1, extension->added, 1);
}

ptxfe_status ptxfe_add_parameter(ptxfe_module *module, ptxfe_node *function,
                                 const char *declaration)
{
    if (require_function(module, function) != PTXFE_OK)
        return module->edit_status;
    struct draft draft = {0};
    draft_format(&draft, ".func f(%s\n);", declaration);
    const ptxfe_node *holder = draft_parse_one(module, &draft, PTXFE_NODE_FUNCTION, false);
    if (!holder)
        return module->edit_status;
    struct extension extension = {&module->arena, function,
                                  ast_field(holder, PTXFE_FIELD_PARAMETERS)};
    ptxfe_status status = edit_try(module, extend_parameters, &extension);
    if (status == PTXFE_OK)
        module->scope_revision = ++module->revision;
    return status;
}

struct renaming {
    const ptxfe_symbol *symbol;
    const struct atom *name;
    bool is_used, is_taken, is_in_range;
};

static bool range_holds(const ptxfe_node *range, const struct atom *name)
{
    const struct atom *prefix = ast_atom(ast_children(range));
    if (strncmp(name->text, prefix->text, prefix->length) != 0)
        return false;
    const char *digits = name->text + prefix->length;
    ptxfe_constant count;
    return *digits && !digits[strspn(digits, "0123456789")] &&
           ptxfe_evaluate(ast_children(range) + 1, &count) &&
           (uint32_t)strtoull(digits, NULL, 10) < count.bits;
}

static ptxfe_step look_for_clash(ptxfe_node *node, void *context)
{
    struct renaming *renaming = context;
    if (node->kind == PTXFE_NODE_RANGE) {
        renaming->is_taken |= range_holds(node, renaming->name);
        renaming->is_in_range |= range_holds(node, renaming->symbol->name) &&
                                 (ast_children(node) == renaming->symbol->entity->name ||
                                  node->field == PTXFE_FIELD_TARGETS);
        return PTXFE_SKIP;
    }
    if (node->kind == PTXFE_NODE_NAME && ast_symbol(node) == renaming->symbol)
        renaming->is_used = true;
    else if (node->kind == PTXFE_NODE_NAME && ast_atom(node) == renaming->name)
        renaming->is_taken = true;
    return PTXFE_CONTINUE;
}

/* A local symbol can clash only within the functions and sections that use it. */
static struct renaming survey(ptxfe_module *module, const ptxfe_symbol *symbol,
                              const struct atom *name)
{
    struct renaming all = {.symbol = symbol, .name = name};
    AST_FOR_STATEMENTS (statement, &module->root) {
        struct renaming here = {.symbol = symbol, .name = name};
        ptxfe_walk(statement, &(ptxfe_visitor){.enter = look_for_clash}, &here);
        all.is_used |= here.is_used;
        all.is_in_range |= here.is_in_range && (here.is_used || !symbol->entity->depth);
        all.is_taken |= here.is_taken && (here.is_used || !symbol->entity->depth);
    }
    return all;
}

/* A leaf's span ends where its text does, so it cannot keep one under another name. */
static ptxfe_step drop_span(ptxfe_node *name, void *symbol)
{
    if (ast_symbol(name) == symbol)
        name->start = PTXFE_NO_OFFSET;
    return PTXFE_CONTINUE;
}

ptxfe_status ptxfe_rename(ptxfe_module *module, const ptxfe_symbol *renamed, const char *name)
{
    ptxfe_symbol *symbol = (ptxfe_symbol *)renamed; /* it is the module's, which may be changed */
    if (!symbol || !name)
        return edit_earlier_failure(module);
    if (module->checked_revision != module->revision)
        return edit_fail(module, PTXFE_STALE, NULL);
    const ptxfe_node *parsed = ptxfe_new_operand(module, name);
    if (!parsed)
        return module->edit_status;
    if (parsed->kind != PTXFE_NODE_NAME || strcmp(ast_text(parsed), name) != 0)
        return edit_fail(module, PTXFE_INVALID, "that is not a name");

    struct renaming found = survey(module, symbol, ast_atom(parsed));
    if (symbol->entity->kind == ENTITY_SPECIAL || found.is_in_range)
        return edit_fail(module, PTXFE_INVALID,
                         "a special register or a member of a range cannot be renamed");
    if (!found.is_used)
        return edit_fail(module, PTXFE_STALE, "the symbol is from an earlier check");
    if (found.is_taken || isa_find_special(name))
        return edit_fail(module, PTXFE_INVALID, "that name is taken");
    ptxfe_walk(&module->root, &(ptxfe_visitor){.name = drop_span}, symbol);
    symbol->name = ast_atom(parsed); /* every use reads its name from here */
    module->checked_revision = ++module->revision;
    return PTXFE_OK;
}
