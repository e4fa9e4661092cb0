/* The summary for people: a paragraph for the module, and one for each function. */
#include "unparse/ptx.h"
#include "views/summary/summary.h"

enum { VALUE_COLUMN = 16, LINE_WIDTH = 100, LONGEST_REPEATED_NAME = 32 };

/* A heading and its items, with commas between them, folded to the width of a line. */
struct row {
    struct output *out;
    const char *heading;
    size_t column; /* 0 until the first item */
};

static void write_heading(struct output *out, const char *heading)
{
    output_spaces(out, 2);
    output_text(out, heading);
    output_spaces(out, VALUE_COLUMN - 2 - strlen(heading));
}

/* Gets ready for an item this wide. */
static void row_next(struct row *row, size_t width)
{
    if (!row->column) {
        write_heading(row->out, row->heading);
        row->column = VALUE_COLUMN;
    } else if (row->column + width + 3 > LINE_WIDTH) {
        output_text(row->out, ",\n");
        output_spaces(row->out, row->column = VALUE_COLUMN);
    } else {
        output_text(row->out, ", ");
        row->column += 2;
    }
    row->column += width;
}

static void row_text(struct row *row, const char *text)
{
    row_next(row, strlen(text));
    output_text(row->out, text);
}

static size_t digits_of(uint64_t number)
{
    size_t digits = 1;
    while (number /= 10)
        digits++;
    return digits;
}

static void row_count(struct row *row, uint64_t count, const char *noun)
{
    if (!count)
        return;
    row_next(row, digits_of(count) + 1 + strlen(noun));
    output_number(row->out, count);
    output_char(row->out, ' ');
    output_text(row->out, noun);
}

static void row_end(const struct row *row)
{
    if (row->column)
        output_char(row->out, '\n');
}

static void write_tallies(struct output *out, const char *heading, const tallies *list)
{
    struct row row = {out, heading, 0};
    for (size_t i = 0; i < list->count; i++)
        row_count(&row, list->items[i].count, list->items[i].name);
    row_end(&row);
}

static void write_memory(struct output *out, const struct memory_facts *memory)
{
    struct row row = {out, "memory", 0};
    row_count(&row, memory->global_bytes, "bytes global");
    row_count(&row, memory->const_bytes, "bytes const");
    row_count(&row, memory->shared_bytes, "bytes shared");
    if (memory->has_dynamic_shared)
        row_text(&row, "dynamic shared");
    row_count(&row, memory->local_bytes, "bytes local");
    row_end(&row);
}

static void write_module(struct summary *summary)
{
    struct output *out = summary->out;
    const struct module_facts *whole = &summary->whole;
    const char *name = summary->module->source.name;
    output_text(out, "module ");
    output_escaped(out, name, strlen(name));
    output_char(out, '\n');
    write_heading(out, "version");
    output_format(out, "%s (needs %u.%u)\n", whole->version ? whole->version : "not given",
                  whole->needs.version_major, whole->needs.version_minor);
    write_heading(out, "target");
    output_text(out, whole->target ? whole->target : "not given");
    for (size_t i = 0; i < whole->options.count; i++)
        output_format(out, ", %s", whole->options.items[i]);
    if (whole->needs.target)
        output_format(out, " (needs %s)\n", whole->needs.target);
    else
        output_text(out, " (no one target has all that it uses)\n");
    write_heading(out, "address size");
    output_format(out, "%u\n", whole->address_size);

    struct row row = {out, "defines", 0};
    row_count(&row, whole->kernels, whole->kernels == 1 ? "kernel" : "kernels");
    row_count(&row, whole->functions, whole->functions == 1 ? "function" : "functions");
    row_end(&row);
    write_memory(out, &whole->memory);
    if (whole->errors) {
        write_heading(out, "errors");
        output_format(out, "%zu, so these figures may be incomplete\n", whole->errors);
    }
}

static void write_column(struct output *out, uint64_t number, size_t width)
{
    output_spaces(out, digits_of(number) < width ? width - digits_of(number) : 1);
    output_number(out, number);
}

/* nvcc starts each parameter's name with that of its function, which may fill several lines. */
static bool write_short_name(void *context, const ptxfe_node *name)
{
    const struct summary *summary = context;
    const struct atom *function = ast_atom(ast_name_in(summary->function.node));
    const char *text = ast_text(name);
    if (function->length <= LONGEST_REPEATED_NAME ||
        strncmp(text, function->text, function->length) != 0)
        return false;
    output_text(summary->out, "...");
    output_text(summary->out, text + function->length);
    return true;
}

static void write_parameters(struct summary *summary, const char *heading, ptxfe_field field)
{
    struct output *out = summary->out;
    struct layout_cursor cursor = layout_start(summary->target, summary->function.node, field);
    if (!cursor.rest.count)
        return;
    write_heading(out, heading);
    output_text(out, "offset   size  align\n");
    for (ptxfe_parameter_layout layout; layout_next(&cursor, &layout);) {
        if (layout.offset == PTXFE_HANDLE_OFFSET && !layout.size)
            output_format(out, "%*s", VALUE_COLUMN + 6, "-");
        else
            write_column(out, layout.offset, VALUE_COLUMN + 6);
        write_column(out, layout.size, 7);
        write_column(out, layout.align, 7);
        output_spaces(out, 2);
        struct printer printer = {
            .out = out, .is_one_line = true, .writes_name = write_short_name, .context = summary};
        ptx_print_node(&printer, layout.declaration);
        output_char(out, '\n');
    }
}

static void write_directives(struct output *out, const ptxfe_node *function)
{
    const char *heading = function->word == WORD_ENTRY ? "launch" : "directives";
    AST_FOR_FIELD (directive, function, PTXFE_FIELD_DIRECTIVES) {
        write_heading(out, heading);
        ptx_print_line(out, directive);
        output_char(out, '\n');
        heading = "";
    }
}

static void write_callees(struct output *out, const char *heading, const struct callees *callees)
{
    struct row row = {out, heading, 0};
    for (size_t i = 0; i < callees->names.count; i++)
        row_text(&row, callees->names.items[i]->text);
    if (callees->has_unknown)
        row_text(&row, "through a pointer");
    row_end(&row);
}

static void write_calls(struct output *out, const struct function_facts *facts)
{
    write_callees(out, facts->is_alias ? "alias of" : "calls", &facts->callees);
    struct row row = {out, "call tables", 0};
    for (size_t i = 0; i < facts->tables.count; i++)
        row_text(&row, facts->tables.items[i]);
    row_end(&row);
}

static void write_function(struct summary *summary)
{
    struct output *out = summary->out;
    const struct function_facts *facts = &summary->function;
    const ptxfe_node *linkage = ast_field(facts->node, PTXFE_FIELD_LINKAGE);
    output_char(out, '\n');
    if (linkage) {
        output_text(out, word_name(linkage->word));
        output_char(out, ' ');
    }
    output_text(out, facts->node->word == WORD_ENTRY ? "entry " : "func ");
    output_text(out, facts->name);
    output_char(out, '\n');
    if (facts->demangled) {
        write_heading(out, "demangled");
        output_escaped(out, facts->demangled, strlen(facts->demangled));
        output_char(out, '\n');
    }
    write_directives(out, facts->node);
    write_parameters(summary, "results", PTXFE_FIELD_RESULTS);
    write_parameters(summary, "parameters", PTXFE_FIELD_PARAMETERS);
    write_tallies(out, "registers", &facts->registers);
    write_memory(out, &facts->memory);
    write_calls(out, facts);
    if (ast_is_definition(facts->node)) {
        write_heading(out, "instructions");
        output_number(out, facts->instruction_count);
        output_char(out, '\n');
    }
    write_tallies(out, "opcodes", &facts->opcodes);
}

static void write_open_ends(struct output *out, struct counts counts)
{
    struct row row = {out, "left open by", 0};
    if (counted(counts, COUNT_RECURSION))
        row_text(&row, "recursion");
    if (counted(counts, COUNT_INDIRECT_CALLS))
        row_text(&row, "a call through a pointer");
    if (counted(counts, COUNT_EXTERNAL_CALLS))
        row_text(&row, "a call of a function defined elsewhere");
    row_end(&row);
}

static void write_total(struct summary *summary, const struct total_facts *total)
{
    struct output *out = summary->out;
    if (!total)
        return;
    struct counts counts = total->call_node->total;
    write_heading(out, "needs");
    output_format(out, "PTX %u.%u, %s\n", total->needs.version_major, total->needs.version_minor,
                  total->needs.target ? total->needs.target : "more than any one target has");
    struct row row = {out, "total", 0};
    uint64_t instructions = counted(counts, COUNT_INSTRUCTIONS);
    row_count(&row, instructions, instructions == 1 ? "instruction" : "instructions");
    row_count(&row, counted(counts, COUNT_TENSOR), "tensor");
    row_count(&row, counted(counts, COUNT_SHARED_BYTES), "bytes shared");
    if (counted(counts, COUNT_DYNAMIC_SHARED))
        row_text(&row, "dynamic shared");
    row_count(&row, stack_bytes(total->call_node), "bytes local");
    row_end(&row);
    write_tallies(out, "total types", &total->types);
    write_tallies(out, "total spaces", &total->spaces);
    write_open_ends(out, counts);
}

static void write_tables(struct summary *summary)
{
    for (size_t i = 0; i < summary->tables.all.count; i++) {
        const struct call_table *table = &summary->tables.all.items[i];
        if (!is_listed_apart(table))
            continue;
        output_text(summary->out, "\ncall table ");
        output_text(summary->out, table->name);
        output_char(summary->out, '\n');
        write_callees(summary->out, "holds", members_of(summary, table));
    }
}

const struct summary_format summary_as_text = {write_module, write_function, write_total,
                                               write_tables};
