/* -Wf64 and -Wlocal-memory: a kernel that uses these, itself or through a call. */
#include "analysis/accesses.h"
#include "analysis/callees.h"
#include "analysis/types.h"
#include "ast/diagnostics.h"
#include "lint/lint.h"

struct gate {
    enum code code;
    const char *subject;
    bool (*is_tripped_by)(const ptxfe_node *instruction);
};

static bool uses_f64(const ptxfe_node *instruction)
{
    if (!strstr(ast_variant(instruction)->spelling->text, "f64"))
        return false;
    struct operand operands[AST_MAX_FLAT_OPERANDS];
    size_t count = ast_flat_operands(instruction, operands);
    for (size_t i = 0; i < count; i++) {
        ptxfe_type type = operand_type(instruction, operands[i]);
        if (type.kind == PTXFE_TYPE_FLOAT && type.bits == 64)
            return true;
    }
    return false;
}

static void find_local_name(void *is_found, ptxfe_node *name, unsigned role)
{
    (void)role;
    *(bool *)is_found |= names_a(name, ENTITY_VARIABLE) && entity_of(name)->space == WORD_LOCAL;
}

static bool uses_local_memory(const ptxfe_node *instruction)
{
    bool is_found = ast_variant(instruction)->opcode == PTXFE_OP_ALLOCA;
    ast_visit_roles(instruction, find_local_name, &is_found);
    ptxfe_memory_access accesses[PTXFE_MAX_ACCESSES];
    for (size_t i = find_accesses(instruction, accesses); i-- > 0;)
        is_found |= accesses[i].space == PTXFE_SPACE_LOCAL;
    return is_found;
}

static const struct gate gates[] = {{CODE_F64, "double precision", uses_f64},
                                    {CODE_LOCAL_MEMORY, "local memory", uses_local_memory}};

/* The first such instruction in a block, or NULL. */
static const ptxfe_node *find_use(const struct gate *gate, const ptxfe_node *block)
{
    AST_FOR_STATEMENTS (statement, block) {
        const ptxfe_node *use =
            statement->kind == PTXFE_NODE_BLOCK ? find_use(gate, statement) : NULL;
        if (statement->kind == PTXFE_NODE_INSTRUCTION && gate->is_tripped_by(statement))
            use = statement;
        if (use)
            return use;
    }
    return NULL;
}

bool lint_may_trip_gate(const ptxfe_module *module, const ptxfe_node *function)
{
    for (size_t i = 0; i < COUNT_OF(gates); i++)
        if (ast_wants_warning(module, gates[i].code) && find_use(&gates[i], ast_body(function)))
            return true;
    return false;
}

/* ---- Through calls ---- */

/* A function of the call graph, and its shortest way to a use. */
struct call_node {
    ptxfe_call_graph_entry entry;
    const ptxfe_node *use;          /* NULL if it reaches none */
    const struct call_node *callee; /* the next on the way; NULL if the use is its own */
    bool is_by_pointer;             /* it may call that one, but does not name it */
};

struct gate_run {
    ptxfe_module *module;
    struct arena *scratch;
    struct diagnostics *found;
    ptxfe_call_graph *graph;
    struct call_node *nodes;
    size_t count;
    VECTOR(struct call_node *) queue;
};

static void reach(struct gate_run *run, struct call_node *caller, const struct call_node *callee,
                  bool is_by_pointer)
{
    if (caller->use)
        return;
    *caller = (struct call_node){caller->entry, callee->use, callee, is_by_pointer};
    VECTOR_PUSH(run->scratch, &run->queue, caller);
}

static void spread_to_callers(struct gate_run *run)
{
    bool has_followed_pointers = false;
    for (size_t next = 0; next < run->queue.count; next++) {
        const struct call_node *callee = run->queue.items[next];
        for (size_t i = 0; i < callee->entry.caller_count; i++)
            reach(run, &run->nodes[callee->entry.callers[i]], callee, false);
        if (has_followed_pointers || !callee->entry.is_address_taken ||
            callee->entry.function->word == WORD_ENTRY)
            continue;
        has_followed_pointers = true;
        for (size_t i = 0; i < run->count; i++)
            if (run->nodes[i].entry.calls_unknown)
                reach(run, &run->nodes[i], callee, true);
    }
}

static const ptxfe_node *name_of(const struct call_node *node)
{
    return ast_name_in(node->entry.function);
}

static void report(const struct gate_run *run, const struct gate *gate,
                   const struct call_node *kernel)
{
    enum { MAX_NOTED_CALLS = 4 };
    ast_warning(run->found, gate->code, name_of(kernel), "kernel '%.80s' uses %s%s",
                ast_text(name_of(kernel)), gate->subject, kernel->callee ? " through a call" : "");
    const struct call_node *caller = kernel;
    for (int i = 0; i < MAX_NOTED_CALLS && caller->callee; i++, caller = caller->callee)
        ast_note(run->found, name_of(caller->callee), "'%.80s' %s '%.80s'",
                 ast_text(name_of(caller)),
                 caller->is_by_pointer ? "calls through a pointer, which may lead to" : "calls",
                 ast_text(name_of(caller->callee)));
    ast_note(run->found, kernel->use, "this is the first such instruction in '%.80s'",
             ast_text(ast_name_in(ast_unit_of(kernel->use)->function)));
}

static void run_gate(struct gate_run *run, const struct gate *gate)
{
    run->queue.count = 0;
    for (size_t i = 0; i < run->count; i++) {
        struct call_node *node = &run->nodes[i];
        *node = (struct call_node){0};
        ptxfe_call_graph_at(run->graph, i, &node->entry);
        if (ast_is_definition(node->entry.function))
            node->use = find_use(gate, ast_body(node->entry.function));
        if (node->use)
            VECTOR_PUSH(run->scratch, &run->queue, node);
    }
    spread_to_callers(run);
    for (size_t i = 0; i < run->count; i++)
        if (run->nodes[i].use && run->nodes[i].entry.function->word == WORD_ENTRY)
            report(run, gate, &run->nodes[i]);
}

static void run_gates(void *context)
{
    struct gate_run *run = context;
    ptxfe_call_graph_count(run->graph, &run->count);
    run->nodes = arena_calloc(run->scratch, run->count, sizeof *run->nodes);
    for (size_t i = 0; i < COUNT_OF(gates); i++)
        if (ast_wants_warning(run->module, gates[i].code))
            run_gate(run, &gates[i]);
}

void lint_gates(ptxfe_module *module, struct arena *scratch, struct diagnostics *found)
{
    if (!ast_wants_warning(module, CODE_F64) && !ast_wants_warning(module, CODE_LOCAL_MEMORY))
        return;
    struct gate_run run = {.module = module, .scratch = scratch, .found = found};
    bool finished = ptxfe_call_graph_new(module, &run.graph) == PTXFE_OK &&
                    arena_try(&module->arena, scratch, run_gates, &run);
    ptxfe_call_graph_free(run.graph);
    if (!finished)
        arena_out_of_memory(&module->arena);
}
