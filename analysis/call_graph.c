/* Who calls whom. Functions go by name: prototypes in different bodies mean one function.
 *
 * With a table of m functions that n others call through, the edges are m times n. So functions
 * whose calls name the same things form a *group*, and share one array of callees; and functions
 * that the same groups call share one array of callers. */
#include "analysis/callees.h"
#include "ast/form.h"
#include "ast/walk.h"
#include "bind/bind.h"

#include <stdlib.h>

struct ptxfe_call_graph {
    struct arena arena;
    const ptxfe_module *module;
    uint64_t revision;
    VECTOR(ptxfe_call_graph_entry) entries;
    struct pointer_map numbers; /* by name: 1 + its place among the entries */
};

struct indices {
    size_t *items;
    size_t count, capacity;
};

struct group {
    struct indices members;
    const size_t *callees;
    size_t callee_count;
    bool calls_unknown;
};

struct builder {
    ptxfe_call_graph *graph;
    struct arena scratch;
    struct callees callees;
    VECTOR(struct group) groups;
    struct atom_table group_keys; /* numbers the groups, by the bytes of `targets` */

    /* Of the function that is being read. */
    VECTOR(const ptxfe_node *) calls;
    VECTOR(const void *) targets; /* for each: the callee's name, or its list of targets */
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

static const void *target_of(const ptxfe_node *call)
{
    const ptxfe_node *operand = call_targets_operand(call);
    if (operand)
        return list_named_by(operand);
    operand = ast_operand(call, "callee");
    return operand && names_a(operand, ENTITY_FUNCTION) ? (const void *)ast_atom(operand) : call;
}

/* Does not enter functions. */
static void scan(struct builder *builder, const ptxfe_node *container)
{
    AST_FOR_STATEMENTS (statement, container) {
        if (statement->kind == PTXFE_NODE_BLOCK) {
            scan(builder, statement);
        } else if (statement->kind == PTXFE_NODE_INSTRUCTION && is_call(statement)) {
            VECTOR_PUSH(&builder->scratch, &builder->calls, statement);
            VECTOR_PUSH(&builder->scratch, &builder->targets, target_of(statement));
        } else if (ast_is_one_of(statement, KIND_BIT(INSTRUCTION) | KIND_BIT(DECLARATION))) {
            ast_visit(statement, KIND_BIT(NAME), take_address, builder->graph);
        }
    }
}

/* Of the calls that have been scanned, after any callee that the list has already. */
static void add_group(struct builder *builder)
{
    ptxfe_call_graph *graph = builder->graph;
    struct callees *callees = &builder->callees;
    for (size_t i = 0; i < builder->calls.count; i++)
        callees_add_call(callees, builder->calls.items[i]);
    size_t *numbers = arena_calloc(&graph->arena, callees->names.count, sizeof *numbers);
    size_t count = 0;
    for (size_t i = 0; i < callees->names.count; i++) {
        const ptxfe_call_graph_entry *callee = entry_named(graph, callees->names.items[i]);
        if (callee)
            numbers[count++] = (size_t)(callee - graph->entries.items);
    }
    VECTOR_PUSH(&builder->scratch, &builder->groups,
                (struct group){{0}, numbers, count, callees->has_unknown});
}

static void find_callees(struct builder *builder, size_t index)
{
    ptxfe_call_graph_entry *caller = &builder->graph->entries.items[index];
    builder->calls.count = builder->targets.count = 0;
    caller->is_alias = callees_start(&builder->callees, caller->function);
    /* An alias is a group of its own. */
    VECTOR_PUSH(&builder->scratch, &builder->targets, caller->is_alias ? caller : NULL);
    if (ast_is_definition(caller->function))
        scan(builder, ast_body(caller->function));
    size_t number = atom_intern(&builder->group_keys, (const char *)builder->targets.items,
                                builder->targets.count * sizeof(void *))
                        ->number;
    if (number == builder->groups.count)
        add_group(builder);
    ASSUME(builder->groups.items);
    struct group *group = &builder->groups.items[number];
    VECTOR_PUSH(&builder->scratch, &group->members, index);
    caller->callees = group->callees;
    caller->callee_count = group->callee_count;
    caller->calls_unknown = group->calls_unknown;
}

static int compare_indices(const void *a, const void *b)
{
    size_t left = *(const size_t *)a;
    size_t right = *(const size_t *)b;
    return (left > right) - (left < right);
}

static void list_callers(struct builder *builder, const struct indices *groups,
                         ptxfe_call_graph_entry *callee)
{
    for (size_t i = 0; i < groups->count; i++)
        callee->caller_count += builder->groups.items[groups->items[i]].members.count;
    size_t *callers = arena_calloc(&builder->graph->arena, callee->caller_count, sizeof *callers);
    for (size_t i = 0, count = 0; i < groups->count; i++) {
        const struct indices *members = &builder->groups.items[groups->items[i]].members;
        memcpy(callers + count, members->items, members->count * sizeof *callers);
        count += members->count;
    }
    qsort(callers, callee->caller_count, sizeof *callers, compare_indices);
    callee->callers = callers;
}

static void find_callers(struct builder *builder)
{
    ptxfe_call_graph_entry *entries = builder->graph->entries.items;
    size_t count = builder->graph->entries.count;
    struct indices *calling_groups = arena_calloc(&builder->scratch, count, sizeof *calling_groups);
    for (size_t i = 0; i < builder->groups.count; i++)
        for (size_t j = 0; j < builder->groups.items[i].callee_count; j++)
            VECTOR_PUSH(&builder->scratch, &calling_groups[builder->groups.items[i].callees[j]], i);

    struct atom_table keys = {.arena = &builder->scratch};
    for (size_t i = 0; i < count; i++) {
        const struct indices *groups = &calling_groups[i];
        struct atom *key = groups->count ? atom_intern(&keys, (const char *)groups->items,
                                                       groups->count * sizeof(size_t))
                                         : NULL;
        const ptxfe_call_graph_entry *earlier = key ? key->meaning : NULL;
        if (earlier) {
            entries[i].callers = earlier->callers;
            entries[i].caller_count = earlier->caller_count;
            continue;
        }
        list_callers(builder, groups, &entries[i]);
        if (key)
            key->meaning = &entries[i];
    }
}

static void build(void *context)
{
    struct builder *builder = context;
    ptxfe_call_graph *graph = builder->graph;
    add_functions(graph, &graph->module->root);
    scan(builder, &graph->module->root);
    for (size_t i = 0; i < graph->entries.count; i++)
        find_callees(builder, i);
    find_callers(builder);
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
    *made = (ptxfe_call_graph){.module = module, .revision = module->revision};
    struct builder builder = {
        .graph = made, .callees.arena = &builder.scratch, .group_keys.arena = &builder.scratch};
    bool is_built = arena_try(&made->arena, &builder.scratch, build, &builder);
    arena_free(&builder.scratch);
    if (!is_built) {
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
