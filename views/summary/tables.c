/* A summary lists a function table's members among the callees of each function that calls through
 * it. For a long table with many callers that would be quadratic, so such a one is listed apart. */
#include "views/summary/summary.h"

enum { MAX_REPEATED_BYTES = 1000, MAX_REPEATS = 16 };

/* About what it takes to read and to write the members. */
static size_t bytes_of(const ptxfe_node *initializer)
{
    if (initializer->kind == PTXFE_NODE_NAME)
        return strlen(ast_text(initializer));
    size_t bytes = 1;
    if (ast_has_branch(initializer))
        AST_FOR_CHILDREN (child, initializer)
            bytes += bytes_of(child);
    return bytes;
}

/* The table at module scope that a statement calls through, if it is long; else NULL. */
static struct call_table *long_table_called_by(struct summary *summary, const ptxfe_node *statement)
{
    if (statement->kind != PTXFE_NODE_INSTRUCTION || !is_call(statement))
        return NULL;
    const ptxfe_node *operand = call_targets_operand(statement);
    if (!operand || !names_a(operand, ENTITY_VARIABLE) || entity_of(operand)->is_local)
        return NULL;
    const ptxfe_node *members = list_named_by(operand);
    if (!members)
        return NULL;
    struct call_tables *tables = &summary->tables;
    uint32_t *number = pointer_map_at(&summary->out->scratch, &tables->numbers, members);
    if (!*number) {
        struct call_table table = {ast_text(operand), members, .bytes = bytes_of(members)};
        VECTOR_PUSH(&summary->out->scratch, &tables->all, table);
        *number = (uint32_t)tables->all.count;
    }
    struct call_table *table = &tables->all.items[*number - 1];
    return table->bytes > MAX_REPEATED_BYTES ? table : NULL;
}

static void count_caller(struct summary *summary, const ptxfe_node *function,
                         const ptxfe_node *block)
{
    AST_FOR_STATEMENTS (statement, block) {
        if (statement->kind == PTXFE_NODE_BLOCK)
            count_caller(summary, function, statement);
        struct call_table *table = long_table_called_by(summary, statement);
        if (table && table->last_counted != function) {
            table->last_counted = function;
            table->caller_count++;
        }
    }
}

/* An outline lacks the other bodies. */
static void count_callers(struct summary *summary)
{
    struct body_loader *loader = summary->module->loader;
    if (loader && !loader->is_held)
        loader->is_abandoned = true;
    AST_FOR_STATEMENTS (function, &summary->module->root)
        if (ast_is_definition(function))
            count_caller(summary, function, ast_body(function));
}

bool is_listed_apart(const struct call_table *table)
{
    return table->caller_count > MAX_REPEATS;
}

void add_call(struct summary *summary, const ptxfe_node *call)
{
    struct function_facts *facts = &summary->function;
    struct call_table *table = long_table_called_by(summary, call);
    if (table && !table->caller_count) { /* the first call through any long table */
        count_callers(summary);
        table = long_table_called_by(summary, call);
    }
    if (!table || !is_listed_apart(table)) {
        callees_add_call(&facts->callees, call);
    } else if (table->last_listed != facts->node) {
        table->last_listed = facts->node;
        VECTOR_PUSH(&summary->out->scratch, &facts->tables, table->name);
        totals_add_callee(&summary->totals, totals_node(&summary->totals, table->members));
    }
}

const struct callees *members_of(struct summary *summary, const struct call_table *table)
{
    struct callees *members = &summary->function.callees;
    callees_clear(members);
    callees_add_list(members, table->members);
    return members;
}
