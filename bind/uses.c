#include "bind/uses.h"

#include "ast/form.h"
#include "ast/order.h"
#include "bind/bind.h"
#include "bind/debug.h"

#include <stdlib.h>

/* The way up from a name in a wide vector is long, so its statement is found only once. */
struct placed_name {
    const ptxfe_node *statement;
    ptxfe_node *name;
};

static int compare_names(const void *left, const void *right)
{
    const struct placed_name *a = left;
    const struct placed_name *b = right;
    if (a->name == b->name)
        return 0;
    if (a->statement == b->statement)
        return ast_node_is_before(a->name, b->name) ? -1 : 1;
    return ast_is_before(a->statement, b->statement) ? -1 : 1;
}

static void sort_names(struct arena *arena, struct name_list *list)
{
    ptxfe_node **names = list->names.items;
    size_t count = list->names.count;
    if (count < 2)
        return;
    struct placed_name *placed = arena_resize(arena, NULL, count * sizeof *placed);
    for (size_t i = 0; i < count; i++) {
        placed[i] = (struct placed_name){ast_statement_of(names[i]), names[i]};
        /* A comparison may allocate, and a failure must not jump out of qsort. */
        ast_prepare_order(placed[i].statement);
    }
    qsort(placed, count, sizeof *placed, compare_names);
    list->names.count = 0;
    for (size_t i = 0; i < count; i++)
        if (!i || placed[i].name != placed[i - 1].name)
            names[list->names.count++] = placed[i].name;
    arena_release(placed);
}

struct name_list uses_of(const ptxfe_symbol *symbol)
{
    struct unit *own = symbol_unit(symbol);
    ptxfe_module *module = own->module;
    struct name_list found = {0};
    if (!own->function || is_named_by_debug_data(module, symbol->name)) {
        bind_everything(module);
        uses_in_unit(&module->debug, symbol, &found);
    }
    uses_in_unit(own->function ? own : &module->top, symbol, &found);
    for (ptxfe_node *each = own->function ? NULL : ast_first(&module->root); each;
         each = ast_next(each)) {
        struct unit *body = ast_is_definition(each) ? ast_function_unit_of(each) : NULL;
        if (body && pointer_map_find(&body->scopes->imports, symbol))
            uses_in_unit(body, symbol, &found);
    }
    sort_names(&module->arena, &found);
    return found;
}

/* ---- The public call ---- */

struct use_question {
    const ptxfe_symbol *symbol;
    struct name_list found;
};

static void find_uses(void *context)
{
    struct use_question *question = context;
    question->found = uses_of(question->symbol);
}

static void take_role(void *context, ptxfe_node *name, unsigned role)
{
    ptxfe_use *use = context;
    if (name != use->name)
        return;
    use->is_read = role & ISA_READ;
    use->is_written = role & ISA_WRITE;
}

ptxfe_status ptxfe_symbol_uses(const ptxfe_symbol *symbol, ptxfe_use *uses, size_t capacity,
                               size_t *count)
{
    ptxfe_status status = symbol ? bind_try_symbol(symbol) : PTXFE_BAD_ARGUMENT;
    if (status != PTXFE_OK)
        return status;
    struct use_question question = {.symbol = symbol};
    if (!arena_try(&symbol_unit(symbol)->module->arena, NULL, find_uses, &question))
        return PTXFE_OUT_OF_MEMORY;
    *count = question.found.names.count;
    for (size_t i = 0; i < *count && i < capacity; i++) {
        ptxfe_node *name = question.found.names.items[i];
        uses[i] = (ptxfe_use){name, ast_statement_of(name), true, false};
        if (uses[i].statement->kind == PTXFE_NODE_INSTRUCTION)
            ast_visit_roles(uses[i].statement, take_role, &uses[i]);
    }
    VECTOR_RELEASE(&question.found.names);
    return PTXFE_OK;
}
