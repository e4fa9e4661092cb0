/* The summary for programs: one line of JSON, written a function at a time.
 *
 * Nothing here may jump out while it holds a Jansson value, so a failed allocation travels up as
 * NULL, which json_pack passes on and json_output reports. */
#include "support/json_glue.h"
#include "views/summary/summary.h"

static json_int_t as_integer(uint64_t number)
{
    return number > INT64_MAX ? INT64_MAX : (json_int_t)number;
}

static json_t *text_or_null(const char *text)
{
    return text ? json_from_text(text) : json_null();
}

static json_t *word_or_null(enum word word)
{
    return word ? json_string(word_name(word)) : json_null();
}

static json_t *needs_as_json(ptxfe_requirements needs)
{
    json_t *version = json_sprintf("%u.%u", needs.version_major, needs.version_minor);
    return json_pack("{so ss?}", "version", version, "target", needs.target);
}

static void write_module(struct summary *summary)
{
    const struct module_facts *whole = &summary->whole;
    output_char(summary->out, '{');
    json_t *options = json_array();
    for (size_t i = 0; i < whole->options.count; i++)
        options = json_with_item(options, json_from_text(whole->options.items[i]));
    /* clang-format off */
    json_t *members = json_pack("{so ss? ss? so si so sI sI sI sI}",
        "file", json_from_text(summary->module->source.name),
        "version", whole->version,
        "target", whole->target,
        "target_options", options,
        "address_size", (int)whole->address_size,
        "needs", needs_as_json(whole->needs),
        "errors", as_integer(whole->errors),
        "global_bytes", as_integer(whole->memory.global_bytes),
        "const_bytes", as_integer(whole->memory.const_bytes),
        "shared_bytes", as_integer(whole->memory.shared_bytes));
    /* clang-format on */
    json_output(summary->out, members, JSON_EMBED);
    output_text(summary->out, ",\"functions\":[");
}

static enum word qualifier_of(const ptxfe_node *declaration, enum word_class class)
{
    const ptxfe_node *qualifier = ast_qualifier(declaration, class);
    return qualifier ? qualifier->word : WORD_NONE;
}

static json_t *type_of(const ptxfe_node *declaration)
{
    enum word vector = qualifier_of(declaration, CLASS_VECTOR);
    enum word type = qualifier_of(declaration, CLASS_TYPE);
    if (vector && type)
        return json_sprintf("%s%s", word_name(vector), word_spelling(type));
    return word_or_null(type);
}

static json_t *parameters_of(const struct summary *summary, ptxfe_field field)
{
    json_t *array = json_array();
    struct layout_cursor cursor = layout_start(summary->target, summary->function.node, field);
    for (ptxfe_parameter_layout layout; layout_next(&cursor, &layout);) {
        /* clang-format off */
        array = json_with_item(array, json_pack("{ss so so sI sI sI}",
            "name", layout.name,
            "space", word_or_null(qualifier_of(layout.declaration, CLASS_SPACE)),
            "type", type_of(layout.declaration),
            "size", as_integer(layout.size),
            "align", as_integer(layout.align),
            "offset", as_integer(layout.offset)));
        /* clang-format on */
    }
    return array;
}

/* A flag is true, a count is a number, and a shape is a list. */
static json_t *value_of(const ptxfe_node *directive)
{
    if (!ast_child_count(directive))
        return json_true();
    if (directive->word != WORD_MAXNTID && directive->word != WORD_REQNTID &&
        directive->word != WORD_REQNCTAPERCLUSTER)
        return json_integer(as_integer(ast_value_of(ast_child(directive, 0))));
    json_t *extents = json_array();
    AST_FOR_CHILDREN (extent, directive)
        extents = json_with_item(extents, json_integer(as_integer(ast_value_of(extent))));
    return extents;
}

static bool bounds_launch(enum word word)
{
    return word_class(word) == CLASS_TUNING && word != WORD_NORETURN && word != WORD_LANGUAGE &&
           word != WORD_ABI_PRESERVE && word != WORD_ABI_PRESERVE_CONTROL;
}

static json_t *launch_bounds_of(const ptxfe_node *function)
{
    json_t *object = json_object();
    AST_FOR_FIELD (directive, function, PTXFE_FIELD_DIRECTIVES)
        if (bounds_launch(directive->word))
            object = json_with_member(object, word_name(directive->word), value_of(directive));
    return object;
}

static json_t *object_of(const tallies *list)
{
    json_t *object = json_object();
    for (size_t i = 0; i < list->count; i++)
        object = json_with_member(object, list->items[i].name,
                                  json_integer(as_integer(list->items[i].count)));
    return object;
}

static json_t *names_of(const struct callees *callees)
{
    json_t *array = json_array();
    for (size_t i = 0; i < callees->names.count; i++)
        array = json_with_item(array, json_string(callees->names.items[i]->text));
    return array;
}

static json_t *tables_of(const struct function_facts *facts)
{
    json_t *array = json_array();
    for (size_t i = 0; i < facts->tables.count; i++)
        array = json_with_item(array, json_string(facts->tables.items[i]));
    return array;
}

static void write_function(struct summary *summary)
{
    const struct function_facts *facts = &summary->function;
    const ptxfe_node *linkage = ast_field(facts->node, PTXFE_FIELD_LINKAGE);
    output_text(summary->out, summary->functions_written ? ",{" : "{");
    /* clang-format off */
    json_t *object = json_pack("{ss so ss so sb sb so so so so sI sb sI so sb sI so}",
        "name", facts->name,
        "demangled", text_or_null(facts->demangled),
        "kind", word_name(facts->node->word),
        "linkage", word_or_null(linkage ? linkage->word : WORD_NONE),
        "defined", ast_is_definition(facts->node),
        "alias", facts->is_alias,
        "launch_bounds", launch_bounds_of(facts->node),
        "results", parameters_of(summary, PTXFE_FIELD_RESULTS),
        "params", parameters_of(summary, PTXFE_FIELD_PARAMETERS),
        "registers", object_of(&facts->registers),
        "shared_bytes", as_integer(facts->memory.shared_bytes),
        "dynamic_shared", facts->memory.has_dynamic_shared,
        "local_bytes", as_integer(facts->memory.local_bytes),
        "callees", names_of(&facts->callees),
        "calls_unknown", facts->callees.has_unknown,
        "instructions", as_integer(facts->instruction_count),
        "opcodes", object_of(&facts->opcodes));
    /* clang-format on */
    if (facts->tables.count)
        object = json_with_member(object, "call_tables", tables_of(facts));
    json_output(summary->out, object, JSON_EMBED);
}

static json_t *reasons_to_be_open(struct counts counts)
{
    json_t *array = json_array();
    if (counted(counts, COUNT_RECURSION))
        array = json_with_item(array, json_string("recursion"));
    if (counted(counts, COUNT_INDIRECT_CALLS))
        array = json_with_item(array, json_string("indirect_call"));
    if (counted(counts, COUNT_EXTERNAL_CALLS))
        array = json_with_item(array, json_string("external_call"));
    return array;
}

static void write_total(struct summary *summary, const struct total_facts *total)
{
    output_char(summary->out, ',');
    if (!total) {
        json_output(summary->out, json_pack("{sn sn}", "needs", "total"), JSON_EMBED);
        output_char(summary->out, '}');
        return;
    }
    struct counts counts = total->call_node->total;
    /* clang-format off */
    json_t *members = json_pack("{so s{sI sI sb sI so so sI so}}",
        "needs", needs_as_json(total->needs),
        "total",
            "local_bytes", as_integer(stack_bytes(total->call_node)),
            "shared_bytes", as_integer(counted(counts, COUNT_SHARED_BYTES)),
            "dynamic_shared", counted(counts, COUNT_DYNAMIC_SHARED) > 0,
            "instructions", as_integer(counted(counts, COUNT_INSTRUCTIONS)),
            "types", object_of(&total->types),
            "spaces", object_of(&total->spaces),
            "tensor", as_integer(counted(counts, COUNT_TENSOR)),
            "open", reasons_to_be_open(counts));
    /* clang-format on */
    json_output(summary->out, members, JSON_EMBED);
    output_char(summary->out, '}');
}

static void write_tables(struct summary *summary)
{
    size_t written = 0;
    for (size_t i = 0; i < summary->tables.all.count; i++) {
        const struct call_table *table = &summary->tables.all.items[i];
        if (!is_listed_apart(table))
            continue;
        output_text(summary->out, written++ ? "," : "],\"call_tables\":[");
        json_t *members = names_of(members_of(summary, table));
        json_output(summary->out, json_pack("{ss so}", "name", table->name, "callees", members), 0);
    }
    output_text(summary->out, "]}\n");
}

const struct summary_format summary_as_json = {write_module, write_function, write_total,
                                               write_tables};
