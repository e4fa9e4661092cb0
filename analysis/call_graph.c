/* Who calls whom. Functions go by name: prototypes in different bodies mean one function. */
#include "analysis/callees.h"
#include "ast/walk.h"
#include "bind/bind.h"

#include <stdlib.h>

struct ptxfe_call_graph {
    struct arena arena;
    const ptxfe_module *module;
    uint64_t revision;
    VECTOR(ptxfe_call_graph_entry) entries;
    struct pointer_map numbers; /* by name: 1 + its place among the entries */
    struct callees callees;
};

static ptxfe_call_graph_entry *entry_named(const ptxfe_call_graph *graph, const struct atom *name)
{
    uint32_t number = pointer_map_find(&graph->numbers, name);
    return number ? &graph->entries.items[number - 1] : NULL;
}

static void add_functions(ptxfe_call_graph *graph, const ptxfe_node *container)
{
    AST_FOR_STATEMENTS (statement, container) {
        if (statement->kind == PTXFE_NODE_BLOCK)
            add_functions(graph, statement);
        if (statement->kind != PTXFE_NODE_FUNCTION)
            continue;
        const struct atom *name = ast_atom(ast_name_in(statement));
        if (!entry_named(graph, name)) {
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): items follow capacity */
            VECTOR_PUSH(&graph->arena, &graph->entries,
                        (ptxfe_call_graph_entry){.function = statement});
            *pointer_map_at(&graph->arena, &graph->numbers, name) = (uint32_t)graph->entries.count;
        }
        if (ast_is_definition(statement)) {
            entry_named(graph, name)->function = statement;
            add_functions(graph, ast_body(statement));
        }
    }
}

static void take_address(void *graph, ptxfe_node *name)
{
    if (ast_symbol(name) && !names_a(name, ENTITY_FUNCTION))
        return;
    ptxfe_call_graph_entry *entry = entry_named(graph, ast_atom(name));
    if (entry)
        entry->is_address_taken = true;
}

/* Does not enter functions. */
static void scan(ptxfe_call_graph *graph, const ptxfe_node *container)
{
    AST_FOR_STATEMENTS (statement, container) {
        if (statement->kind == PTXFE_NODE_BLOCK)
            scan(graph, statement);
        else if (statement->kind == PTXFE_NODE_INSTRUCTION && is_call(statement))
            callees_add_call(&graph->callees, statement);
        else if (ast_is_one_of(statement, KIND_BIT(INSTRUCTION) | KIND_BIT(DECLARATION)))
            ast_visit(statement, KIND_BIT(NAME), take_address, graph);
    }
}

static void find_callees(ptxfe_call_graph *graph, ptxfe_call_graph_entry *caller)
{
    struct callees *callees = &graph->callees;
    caller->is_alias = callees_start(callees, caller->function);
    if (ast_is_definition(caller->function))
        scan(graph, ast_body(caller->function));
    size_t *numbers = arena_calloc(&graph->arena, callees->names.count, sizeof *numbers);
    for (size_t i = 0; i < callees->names.count; i++) {
        ptxfe_call_graph_entry *callee = entry_named(graph, callees->names.items[i]);
        if (!callee)
            continue;
        numbers[caller->callee_count++] = (size_t)(callee - graph->entries.items);
        callee->caller_count++;
    }
    caller->callees = numbers;
    caller->calls_unknown = callees->has_unknown;
}

static void find_callers(ptxfe_call_graph *graph)
{
    ptxfe_call_graph_entry *entries = graph->entries.items;
    size_t **next = arena_calloc(&graph->arena, graph->entries.count, sizeof *next);
    for (size_t i = 0; i < graph->entries.count; i++)
        entries[i].callers = next[i] =
            arena_calloc(&graph->arena, entries[i].caller_count, sizeof(size_t));
    for (size_t i = 0; i < graph->entries.count; i++)
        for (size_t j = 0; j < entries[i].callee_count; j++)
            *next[entries[i].callees[j]]++ = i;
}

static void build(void *context)
{
    ptxfe_call_graph *graph = context;
    add_functions(graph, &graph->module->root);
    scan(graph, &graph->module->root);
    for (size_t i = 0; i < graph->entries.count; i++)
        find_callees(graph, &graph->entries.items[i]);
    find_callers(graph);
}

ptxfe_status ptxfe_call_graph_new(const ptxfe_module *module, ptxfe_call_graph **graph)
{
    *graph = NULL;
    ptxfe_status status = bind_try(module, NULL);
    if (status != PTXFE_OK)
        return status;
    ptxfe_call_graph *made = malloc(sizeof *made);
    if (!made)
        return PTXFE_OUT_OF_MEMORY;
    *made = (ptxfe_call_graph){
        .module = module, .revision = module->revision, .callees.arena = &made->arena};
    if (!arena_try(&made->arena, NULL, build, made)) {
        ptxfe_call_graph_free(made);
        return PTXFE_OUT_OF_MEMORY;
    }
    *graph = made;
    return PTXFE_OK;
}

void ptxfe_call_graph_free(ptxfe_call_graph *graph)
{
    if (graph)
        arena_free(&graph->arena);
    free(graph);
}

ptxfe_status ptxfe_call_graph_count(const ptxfe_call_graph *graph, size_t *count)
{
    if (graph->revision != graph->module->revision)
        return PTXFE_STALE;
    *count = graph->entries.count;
    return PTXFE_OK;
}

ptxfe_status ptxfe_call_graph_at(const ptxfe_call_graph *graph, size_t index,
                                 ptxfe_call_graph_entry *entry)
{
    if (graph->revision != graph->module->revision)
        return PTXFE_STALE;
    if (index >= graph->entries.count)
        return PTXFE_BAD_ARGUMENT;
    *entry = graph->entries.items[index];
    return PTXFE_OK;
}
