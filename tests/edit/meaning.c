#include "tests/edit/meaning.h"

#include "tests/harness.h"

#include <stdlib.h>

/* Check's own assertions write to a pipe even when they hold, which is too slow here. */
#define MUST(call)                                                                                 \
    do {                                                                                           \
        ptxfe_status given = (call);                                                               \
        if (given != PTXFE_OK)                                                                     \
            ck_abort_msg("%s: %s", #call, ptxfe_status_text(given));                               \
    } while (0)

enum { MAX_ITEMS = 4096 };

/* The way to a node from the root, such as `4.3.0`. Comments do not count. */
static void write_path(FILE *out, const ptxfe_node *node)
{
    const ptxfe_node *parent = ptxfe_parent(node);
    size_t index = 0;
    if (!parent) {
        fputs(!node ? " none" : ptxfe_is_attached(node) ? " root" : " detached", out);
        return;
    }
    write_path(out, parent);
    if (ptxfe_statement_of(node) == node)
        while ((node = ptxfe_previous(node)))
            index += ptxfe_kind_of(node) != PTXFE_NODE_COMMENT &&
                     ptxfe_kind_of(node) != PTXFE_NODE_LINE_MARKER;
    else
        while (ptxfe_child_at(parent, PTXFE_FIELD_NONE, index) != node)
            index++;
    fprintf(out, ".%zu", index);
}

static void write_symbol(FILE *out, const ptxfe_symbol *symbol)
{
    ptxfe_symbol_info info = ptxfe_symbol_info_of(symbol);
    fprintf(out, " %s of", symbol ? info.name : "carry");
    write_path(out, info.declaration);
}

/* ---- Lines whose order means nothing ---- */

static FILE *open_text(struct text *text)
{
    return open_memstream(&text->bytes, &text->length);
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void write_sorted(FILE *out, FILE *stream, struct text *text)
{
    char *lines[MAX_ITEMS];
    char *rest = NULL;
    size_t count = 0;
    fclose(stream);
    while (count < MAX_ITEMS && (lines[count] = strtok_r(count ? NULL : text->bytes, "\n", &rest)))
        count++;
    qsort((void *)lines, count, sizeof *lines, compare_lines);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s\n", lines[i]);
    free(text->bytes);
}

/* ---- Analyses ---- */

static void write_live_registers(FILE *out, ptxfe_flow *flow, size_t block)
{
    const ptxfe_symbol *const *live = NULL;
    size_t count = 0;
    struct text text = {0};
    if (ptxfe_flow_live_registers(flow, block, PTXFE_BLOCK_START, &live, &count) != PTXFE_OK)
        return;
    FILE *lines = open_text(&text);
    for (size_t i = 0; i < count; i++) {
        bool is_live = false;
        MUST(ptxfe_flow_is_live(flow, block, PTXFE_BLOCK_START, live[i], &is_live));
        fprintf(lines, "live %d", is_live);
        write_symbol(lines, live[i]);
        fputc('\n', lines);
    }
    write_sorted(out, lines, &text);
}

static void write_flow(FILE *out, ptxfe_flow *flow)
{
    ptxfe_basic_block block;
    for (size_t i = 0; ptxfe_flow_block(flow, i, &block) == PTXFE_OK; i++) {
        size_t dominator = 0;
        MUST(ptxfe_flow_dominator(flow, PTXFE_DOMINATORS, i, &dominator));
        fprintf(out, "block %zu below %zu has %zu, to", i, dominator, block.instruction_count);
        for (size_t j = 0; j < block.successor_count; j++)
            fprintf(out, " %u/%d", (unsigned)block.successors[j].to, block.successors[j].kind);
        fputc('\n', out);
        write_live_registers(out, flow, i);
    }
    ptxfe_node *const *dead = NULL;
    size_t count = 0;
    fprintf(out, "dead %d", ptxfe_flow_dead_instructions(flow, &dead, &count));
    for (size_t i = 0; i < count; i++)
        write_path(out, dead[i]);
    fputc('\n', out);
}

char *describe_flow(ptxfe_flow *flow)
{
    struct text text = {0};
    FILE *out = open_text(&text);
    write_flow(out, flow);
    fclose(out);
    return text.bytes;
}

static void write_calls(FILE *out, const ptxfe_module *module)
{
    ptxfe_call_graph *graph = NULL;
    ptxfe_call_graph_entry entry;
    MUST(ptxfe_call_graph_new(module, &graph));
    for (size_t i = 0; ptxfe_call_graph_at(graph, i, &entry) == PTXFE_OK; i++) {
        fprintf(out, "%s %d%d%d calls", ptxfe_name(entry.function), entry.is_alias,
                entry.calls_unknown, entry.is_address_taken);
        for (size_t j = 0; j < entry.callee_count; j++)
            fprintf(out, " %zu", entry.callees[j]);
        fputc('\n', out);
    }
    ptxfe_call_graph_free(graph);
}

/* ---- Names ---- */

static void write_uses(FILE *out, const ptxfe_symbol *symbol)
{
    ptxfe_use uses[MAX_ITEMS];
    size_t count = 0;
    MUST(ptxfe_symbol_uses(symbol, uses, MAX_ITEMS, &count));
    for (size_t i = 0; i < count && i < MAX_ITEMS; i++) {
        write_path(out, uses[i].name);
        fprintf(out, ":%d%d", uses[i].is_read, uses[i].is_written);
    }
}

/* A member of a range or a special register is listed once it has been used, so those are
 * left out. */
static void write_symbols(FILE *out, const ptxfe_module *module, const ptxfe_node *function)
{
    ptxfe_symbol *symbols[MAX_ITEMS];
    size_t count = 0;
    struct text text = {0};
    FILE *lines = open_text(&text);
    MUST(ptxfe_symbols_of(module, function, symbols, MAX_ITEMS, &count));
    for (size_t i = 0; i < count && i < MAX_ITEMS; i++) {
        ptxfe_node *owner = NULL;
        size_t number = 0;
        const ptxfe_symbol *range = ptxfe_symbol_range(symbols[i]);
        ptxfe_status status = ptxfe_symbol_place(symbols[i], &owner, &number);
        if (status != PTXFE_OK || owner != function || number != i)
            fprintf(lines, "misplaced %p\n", (void *)symbols[i]);
        if ((range && range != symbols[i]) || !ptxfe_symbol_info_of(symbols[i]).declaration)
            continue;
        fputs("symbol", lines);
        write_symbol(lines, symbols[i]);
        fputc('\n', lines);
    }
    write_sorted(out, lines, &text);
}

static ptxfe_step write_name(ptxfe_node *name, void *out)
{
    ptxfe_symbol *symbol = NULL;
    ptxfe_status status = ptxfe_resolve(ptxfe_module_of(name), name, &symbol);
    ptxfe_symbol_info info = ptxfe_symbol_info_of(symbol);
    write_path(out, name);
    fprintf(out, " %s: %d", ptxfe_text(name), status);
    if (symbol) {
        write_symbol(out, symbol);
        fprintf(out, " %d %s %s %u %u %u %d, used at", info.kind, info.space ? info.space : "",
                info.type ? info.type : "", info.vector, (unsigned)info.size, (unsigned)info.align,
                info.is_parameter);
        write_uses(out, symbol);
    }
    fputc('\n', out);
    return PTXFE_CONTINUE;
}

static ptxfe_step write_function(ptxfe_node *function, void *out)
{
    ptxfe_flow *flow = NULL;
    if (!ptxfe_child(function, PTXFE_FIELD_BODY))
        return PTXFE_CONTINUE;
    MUST(ptxfe_flow_new(ptxfe_module_of(function), function, &flow));
    write_flow(out, flow);
    ptxfe_flow_free(flow);
    write_symbols(out, ptxfe_module_of(function), function);
    return PTXFE_CONTINUE;
}

static ptxfe_step write_source_lines(ptxfe_node *instruction, void *out)
{
    ptxfe_source_line lines[4];
    size_t count = 0;
    MUST(ptxfe_source_lines(ptxfe_module_of(instruction), instruction, lines, 4, &count));
    for (size_t i = 0; i < count && i < 4; i++)
        fprintf(out, "%s:%u in %s\n", lines[i].file ? lines[i].file : "", (unsigned)lines[i].line,
                lines[i].inlined_function ? lines[i].inlined_function : "");
    return PTXFE_CONTINUE;
}

/* ---- The whole ---- */

/* Notes are left out: code that has no place gets one more, which says where it is. */
static void write_diagnostics(FILE *out, ptxfe_module *module)
{
    ptxfe_requirements needs = {0};
    struct text text = {0};
    FILE *lines = open_text(&text);
    ptxfe_status status = ptxfe_check_requirements(module, NULL, &needs);
    for (size_t i = 0; i < ptxfe_diagnostic_count(module); i++) {
        ptxfe_diagnostic diagnostic = ptxfe_diagnostic_at(module, i);
        if (diagnostic.severity == PTXFE_NOTE)
            continue;
        write_path(lines, ptxfe_diagnostic_node(module, i));
        fprintf(lines, " %d %s\n", diagnostic.severity, diagnostic.message);
    }
    write_sorted(out, lines, &text);
    fprintf(out, "check %d, needs %s %u.%u\n", status, needs.target ? needs.target : "",
            needs.version_major, needs.version_minor);
}

static char *describe(ptxfe_module *module, bool checks)
{
    static const ptxfe_visitor visitor = {
        .name = write_name, .function = write_function, .instruction = write_source_lines};
    struct text text = {0};
    FILE *out = open_text(&text);
    ptxfe_walk(ptxfe_module_root(module), &visitor, out);
    write_symbols(out, module, NULL);
    write_calls(out, module);
    if (checks)
        write_diagnostics(out, module);
    fclose(out);
    return text.bytes;
}

static void disagree(const char *when, const char *text, const char *what, const char *edited,
                     const char *fresh)
{
    fprintf(stderr, "%s\n", text);
    ck_abort_msg("%s: %s\nedited: %.*s\nfresh:  %.*s", when, what, (int)strcspn(edited, "\n"),
                 edited, (int)strcspn(fresh, "\n"), fresh);
}

void assert_agrees_with_fresh_parse(ptxfe_module *module, bool checks, const char *when)
{
    char *text = ptxfe_to_string(ptxfe_module_root(module), 0);
    ptxfe_module *fresh = NULL;
    if (ptxfe_parse(text, strlen(text), NULL, &fresh) != PTXFE_OK)
        disagree(when, text, "it does not parse", "", ptxfe_diagnostic_at(fresh, 0).message);
    if (!ptxfe_equal(ptxfe_module_root(module), ptxfe_module_root(fresh)))
        disagree(when, text, "it parses to another tree", "", "");
    char *first = describe(module, checks);
    char *second = describe(fresh, checks);
    size_t line = 0;
    for (size_t i = 0; first[i] && first[i] == second[i]; i++)
        line = first[i] == '\n' ? i + 1 : line;
    if (strcmp(first, second) != 0)
        disagree(when, text, "it means something else", first + line, second + line);
    free(first);
    free(second);
    free(text);
    ptxfe_module_free(fresh);
}
