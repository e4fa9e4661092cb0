#include "tests/exercise.h"

#include <stdlib.h>
#include <string.h>

static bool digest(void *context, const char *bytes, size_t length)
{
    struct outcome *outcome = context;
    for (size_t i = 0; i < length; i++)
        outcome->digest = outcome->digest * 31 + (unsigned char)bytes[i];
    return true;
}

/* For one that holds even when memory has run out. */
static void firm_promise(struct outcome *outcome, bool is_kept, const char *what)
{
    if (!is_kept && !outcome->broken_promise)
        outcome->broken_promise = what;
}

static void promise(struct outcome *outcome, bool is_kept, const char *what)
{
    firm_promise(outcome, is_kept || outcome->ran_out_of_memory, what);
}

static bool worked(struct outcome *outcome, ptxfe_status status)
{
    outcome->ran_out_of_memory |= status == PTXFE_OUT_OF_MEMORY;
    return status == PTXFE_OK;
}

static void must_work(struct outcome *outcome, ptxfe_status status, const char *what)
{
    promise(outcome, worked(outcome, status), what);
}

static char *printed(struct outcome *outcome, const ptxfe_module *module)
{
    char *text = ptxfe_to_string(ptxfe_module_root(module), 0);
    outcome->ran_out_of_memory |= !text;
    return text;
}

/* `copy` was read back from some output of a module that prints as `text`. */
static void compare_copy(struct outcome *outcome, ptxfe_status status, ptxfe_module *copy,
                         const char *text, const char *what)
{
    must_work(outcome, status, what);
    char *again = status == PTXFE_OK ? printed(outcome, copy) : NULL;
    firm_promise(outcome, !again || strcmp(again, text) == 0, what);
    free(again);
    ptxfe_module_free(copy);
}

static void round_trips(struct outcome *outcome, const ptxfe_module *module)
{
    char *text = printed(outcome, module);
    ptxfe_module *copy = NULL;
    if (text && *text) {
        ptxfe_status status = ptxfe_parse(text, strlen(text), NULL, &copy);
        compare_copy(outcome, status, copy, text, "printed text parses and prints the same");
    }
    char *json = NULL;
    size_t length = 0;
    FILE *stream = text ? open_memstream(&json, &length) : NULL;
    if (stream) {
        must_work(outcome,
                  ptxfe_write_json(ptxfe_module_root(module), 0, ptxfe_write_to_stream, stream),
                  "JSON is written");
        fclose(stream);
    }
    if (stream && !outcome->ran_out_of_memory) {
        ptxfe_status status = ptxfe_read_json(json, length, NULL, &copy);
        compare_copy(outcome, status, copy, text, "JSON is read back and prints the same");
    }
    free(json);
    free(text);
}

static void compare(struct outcome *outcome, const ptxfe_module *module)
{
    static const char other_text[] = ".version 1.0 .entry k() { .reg .b32 a; mov.b32 a, 1; }";
    ptxfe_module *other = NULL;
    ptxfe_diff *diff = NULL;
    bool differs = false;
    if (worked(outcome, ptxfe_parse(other_text, sizeof other_text - 1, NULL, &other)) &&
        worked(outcome, ptxfe_diff_new(&diff)) &&
        worked(outcome, ptxfe_diff_add(diff, PTXFE_DIFF_OLD, module)) &&
        worked(outcome, ptxfe_diff_add(diff, PTXFE_DIFF_NEW, other)))
        worked(outcome, ptxfe_diff_write(diff, false, digest, outcome, &differs));
    ptxfe_diff_free(diff);
    ptxfe_module_free(other);
}

static void views(struct outcome *outcome, ptxfe_module *module)
{
    const ptxfe_node *root = ptxfe_module_root(module);
    worked(outcome, ptxfe_report(module, NULL, digest, outcome));
    worked(outcome, ptxfe_report(module, &(ptxfe_report_options){.json = true}, digest, outcome));
    must_work(outcome, ptxfe_print(root, PTXFE_STRIP_COMMENTS, digest, outcome), "it prints");
    must_work(outcome, ptxfe_dump(module, root, PTXFE_DUMP_TREE, 0, digest, outcome), "it dumps");
    must_work(outcome, ptxfe_dump(module, root, PTXFE_DUMP_COMPACT, 0, digest, outcome),
              "it dumps");
    must_work(outcome, ptxfe_print(root, PTXFE_KEEP_LAYOUT | PTXFE_STRIP_COMMENTS, digest, outcome),
              "it prints in its own layout");
    compare(outcome, module);
    worked(outcome, ptxfe_write_cfg(module, digest, outcome));
    worked(outcome, ptxfe_write_summary(module, &(ptxfe_requirements){0}, false, digest, outcome));
    worked(outcome, ptxfe_write_summary(module, &(ptxfe_requirements){0}, true, digest, outcome));
}

static void note(struct outcome *outcome, size_t number)
{
    digest(outcome, (const char *)&number, sizeof number);
}

static ptxfe_step analyse(ptxfe_node *function, void *outcome)
{
    ptxfe_flow *flow = NULL;
    const ptxfe_symbol *const *live = NULL;
    ptxfe_node *const *dead = NULL;
    size_t number = 0;
    if (!worked(outcome, ptxfe_flow_new(ptxfe_module_of(function), function, &flow)))
        return PTXFE_SKIP;
    if (worked(outcome, ptxfe_flow_dominator(flow, PTXFE_DOMINATORS, 1, &number)))
        note(outcome, number);
    if (worked(outcome, ptxfe_flow_dominator(flow, PTXFE_POST_DOMINATORS, 0, &number)))
        note(outcome, number);
    if (worked(outcome, ptxfe_flow_live_registers(flow, 0, PTXFE_BLOCK_END, &live, &number)))
        note(outcome, number);
    if (worked(outcome, ptxfe_flow_dead_instructions(flow, &dead, &number)))
        note(outcome, number);
    ptxfe_flow_free(flow);
    return PTXFE_SKIP;
}

static void analyses(struct outcome *outcome, const ptxfe_module *module)
{
    ptxfe_call_graph *graph = NULL;
    ptxfe_call_graph_entry entry;
    ptxfe_walk(ptxfe_module_root(module), &(ptxfe_visitor){.function = analyse}, outcome);
    must_work(outcome, ptxfe_call_graph_new(module, &graph), "any module has a call graph");
    for (size_t i = 0; graph && ptxfe_call_graph_at(graph, i, &entry) == PTXFE_OK; i++)
        note(outcome, entry.callee_count);
    ptxfe_call_graph_free(graph);
}

enum step { RENAME, COPY, KEEP, STRIP, ADD_PARAMETER, ADD_CODE, STEP_COUNT };

static ptxfe_status add_code(ptxfe_module *module, ptxfe_node *function)
{
    const ptxfe_node *operands[] = {ptxfe_new_operand(module, ptxfe_fresh_label(module)), NULL};
    operands[1] = operands[0];
    ptxfe_node *move = ptxfe_new_instruction(module, "mov.u32", operands, 2);
    ptxfe_status status = ptxfe_set_modifier(module, move, "type", "b32");
    return status == PTXFE_OK ? ptxfe_prepend(module, function, ptxfe_clone(module, move)) : status;
}

static ptxfe_status edit(ptxfe_module *module, ptxfe_node *function, enum step step)
{
    const char *name = ptxfe_name(function);
    ptxfe_symbol *symbol = NULL;
    ptxfe_status status = PTXFE_OK;
    switch (step) {
    case RENAME:
        status = ptxfe_resolve(module, function, &symbol);
        return status == PTXFE_OK ? ptxfe_rename(module, symbol, "renamed") : status;
    case COPY:
        return ptxfe_insert_after(module, function,
                                  ptxfe_copy_function(module, function, "copied", NULL));
    case KEEP:
        return ptxfe_keep_functions(module, &name, 1);
    case STRIP:
        return ptxfe_strip_debug(module);
    case ADD_PARAMETER:
        return ptxfe_add_parameter(module, function, ".param .u32 added");
    default:
        return add_code(module, function);
    }
}

static void edits(struct outcome *outcome, ptxfe_module *module, ptxfe_node *function)
{
    char *before = printed(outcome, module);
    for (enum step step = RENAME; step < STEP_COUNT && !outcome->ran_out_of_memory; step++) {
        bool is_made = worked(outcome, edit(module, function, step));
        char *after = printed(outcome, module);
        firm_promise(outcome, is_made || !before || !after || strcmp(before, after) == 0,
                     "an edit that fails changes nothing");
        free(before);
        before = after;
    }
    free(before);
    worked(outcome, ptxfe_check(module, NULL));
    analyses(outcome, module);
}

enum { WARNING_COUNT = 3 };
static const char *const all_warnings[WARNING_COUNT] = {"all", "f64", "local-memory"};

static ptxfe_status lint_for_all(ptxfe_module *module)
{
    for (size_t i = 0; i < WARNING_COUNT; i++)
        ptxfe_choose_warnings(module, all_warnings[i]);
    return ptxfe_lint(module, NULL);
}

static void lint(struct outcome *outcome, ptxfe_module *module, size_t of_check)
{
    ptxfe_status status = lint_for_all(module);
    worked(outcome, status);
    promise(outcome, status == outcome->check, "lint gives the verdict of the check");
    promise(outcome, ptxfe_diagnostic_count(module) >= of_check, "lint only adds diagnostics");
}

static void exercise_module(struct outcome *outcome, ptxfe_module *module)
{
    worked(outcome, outcome->parse);
    if (!module)
        return;
    outcome->check = ptxfe_check(module, NULL);
    worked(outcome, outcome->check);
    size_t count = ptxfe_diagnostic_count(module);
    worked(outcome, ptxfe_check(module, NULL));
    promise(outcome, ptxfe_diagnostic_count(module) == count, "a second check finds the same");
    lint(outcome, module, count);
    views(outcome, module);
    analyses(outcome, module);
    exercise_flows(outcome, module);
    if (outcome->parse == PTXFE_OK) {
        round_trips(outcome, module);
        ptxfe_node *function = ptxfe_last(ptxfe_module_root(module));
        while (function && ptxfe_kind_of(function) != PTXFE_NODE_FUNCTION)
            function = ptxfe_previous(function);
        if (function && !outcome->ran_out_of_memory)
            edits(outcome, module, function);
    }
    ptxfe_module_free(module);
}

/* The JSON and the verdict of the first module, from its whole tree or a function at a time. */
static struct outcome first_module(const char *text, size_t length, bool is_streamed, bool checks)
{
    struct outcome outcome = {0};
    ptxfe_input *input = NULL;
    ptxfe_module *module = NULL;
    if (!worked(&outcome, ptxfe_input_new(text, length, &input)))
        return outcome;
    ptxfe_status status;
    if (is_streamed)
        status = checks ? ptxfe_stream_check(input, NULL, NULL, &module)
                        : ptxfe_stream_write(input, NULL, PTXFE_STREAM_JSON, 0, digest, &outcome,
                                             &module);
    else if ((status = ptxfe_input_next(input, NULL, &module)) == PTXFE_OK)
        status = checks ? ptxfe_check(module, NULL)
                        : ptxfe_write_json(ptxfe_module_root(module), 0, digest, &outcome);
    if (!worked(&outcome, status))
        outcome.digest = status;
    ptxfe_module_free(module);
    ptxfe_input_free(input);
    return outcome;
}

static void exercise_stream(struct outcome *outcome, const char *text, size_t length, bool checks)
{
    struct outcome whole = first_module(text, length, false, checks);
    struct outcome streamed = first_module(text, length, true, checks);
    outcome->ran_out_of_memory |= whole.ran_out_of_memory || streamed.ran_out_of_memory;
    promise(outcome, whole.digest == streamed.digest, "streaming gives the whole tree's result");
}

/* How many diagnostics lint gives the first module; 0 if it has an error. */
static size_t count_findings(struct outcome *outcome, const char *text, size_t length,
                             bool is_streamed)
{
    ptxfe_input *input = NULL;
    ptxfe_module *module = NULL;
    ptxfe_status status = ptxfe_input_new(text, length, &input);
    if (status == PTXFE_OK && is_streamed)
        status = ptxfe_stream_lint(input, NULL, NULL, all_warnings, WARNING_COUNT, &module);
    else if (status == PTXFE_OK && (status = ptxfe_input_next(input, NULL, &module)) == PTXFE_OK)
        status = lint_for_all(module);
    size_t count = worked(outcome, status) && module ? ptxfe_diagnostic_count(module) : 0;
    ptxfe_module_free(module);
    ptxfe_input_free(input);
    return count;
}

struct outcome exercise_lint(const char *text, size_t length)
{
    struct outcome outcome = {0};
    outcome.digest = count_findings(&outcome, text, length, false);
    size_t streamed = count_findings(&outcome, text, length, true);
    promise(&outcome, streamed == outcome.digest, "streaming gives the whole tree's warnings");
    return outcome;
}

struct outcome exercise_text(const char *text, size_t length)
{
    struct outcome outcome = {0};
    ptxfe_module *module = NULL;
    worked(&outcome, ptxfe_dump_tokens(text, length, digest, &outcome));
    outcome.parse = ptxfe_parse(text, length, NULL, &module);
    exercise_module(&outcome, module);
    exercise_stream(&outcome, text, length, false);
    exercise_stream(&outcome, text, length, true);
    struct outcome linted = exercise_lint(text, length);
    outcome.ran_out_of_memory |= linted.ran_out_of_memory;
    promise(&outcome, !linted.broken_promise, linted.broken_promise);
    return outcome;
}

struct outcome exercise_json(const char *text, size_t length)
{
    struct outcome outcome = {0};
    ptxfe_module *module = NULL;
    outcome.parse = ptxfe_read_json(text, length, NULL, &module);
    exercise_module(&outcome, module);
    return outcome;
}

static void exercise_entry(struct outcome *outcome, const ptxfe_input *input, size_t index)
{
    const ptxfe_input_entry *entry = ptxfe_input_entry_at(input, index);
    promise(outcome, !entry->member || !strpbrk(entry->member, "\n\033"), "names are printable");
    ptxfe_input *part = NULL;
    ptxfe_status status = ptxfe_input_extract(input, index, &part);
    worked(outcome, status);
    promise(outcome, part && (status == PTXFE_OK) == !ptxfe_input_error(part),
            "an entry gives its text or an error");
    size_t length = 0;
    const char *text = part ? ptxfe_input_text(part, &length) : "";
    digest(outcome, text, length < 4096 ? length : 4096);
    ptxfe_module *module = NULL;
    if (part && length < 8) /* enough for its name and errors; exercise_text is for the parser */
        worked(outcome, ptxfe_input_next(part, NULL, &module));
    ptxfe_input_free(part);
    if (module)
        worked(outcome, ptxfe_report(module, NULL, digest, outcome));
    ptxfe_module_free(module);
}

static void exercise_input(struct outcome *outcome, ptxfe_status status, ptxfe_input *input)
{
    must_work(outcome, status, "any bytes make an input");
    if (!input)
        return;
    size_t count = ptxfe_input_count(input);
    promise(outcome, !count != !ptxfe_input_error(input), "an input has modules or an error");
    for (size_t i = 0; i < count; i++)
        exercise_entry(outcome, input, i);
    ptxfe_input_free(input);
}

/* libelf reads memory and files in different ways. */
struct outcome exercise_binary(const char *bytes, size_t length)
{
    struct outcome outcome = {0};
    ptxfe_input *input = NULL;
    ptxfe_status status = ptxfe_input_new(bytes, length, &input);
    exercise_input(&outcome, status, input);

    FILE *file = tmpfile();
    promise(&outcome, file && fwrite(bytes, 1, length, file) == length, "there is a file to read");
    if (!file)
        return outcome;
    rewind(file);
    uint64_t from_memory = outcome.digest;
    outcome.digest = 0;
    status = ptxfe_input_read(file, &input);
    fclose(file);
    exercise_input(&outcome, status, input);
    promise(&outcome, outcome.digest == from_memory, "a file gives what its bytes do");
    return outcome;
}
