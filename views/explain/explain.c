/* Finds what a name stands for, and explains as much of it as a target and version have. */
#include "ast/header.h"
#include "views/explain/directives.h"
#include "views/explain/example.h"
#include "views/explain/forms.h"
#include "views/explain/page.h"

#include <ptxfe/isa.h>

#define FORMAT(...) arena_format(&out->scratch, __VA_ARGS__)

static const struct platforms all_platforms = {0, UINT16_MAX, UINT64_MAX};

static void write_summary(struct output *out, const struct isa_opcode *opcode)
{
    write_heading(out, FORMAT("%s: %s", isa_string(opcode->name), isa_string(opcode->summary)));
}

/* ---- Instructions ---- */

struct valid_form {
    struct subset subset;
    const char *example;
};

typedef VECTOR(struct valid_form) valid_forms;

/* The forms that have a valid instruction with these modifiers and, unless `is_whole`, others. */
static valid_forms find_forms(struct arena *arena, const struct mnemonic *mnemonic, bool is_whole,
                              struct platforms platforms)
{
    valid_forms found = {0};
    ISA_FOR_ROWS (struct isa_form, form, isa_forms, isa_opcodes[mnemonic->opcode].forms) {
        struct subset subset = {.platforms = platforms, .opcode = mnemonic->opcode, .form = form};
        const char *example =
            subset_of_form(&subset, mnemonic, is_whole) ? find_example(arena, &subset) : NULL;
        if (!example)
            continue;
        narrow_subset(&subset);
        VECTOR_PUSH(arena, &found, (struct valid_form){subset, example});
    }
    return found;
}

static ptxfe_status explain_instruction(struct output *out, const char *name,
                                        struct platforms platforms)
{
    struct arena *arena = &out->scratch;
    struct mnemonic mnemonic = isa_split_mnemonic(name, strlen(name));
    bool is_whole =
        mnemonic.count > 0 && find_forms(arena, &mnemonic, true, all_platforms).count > 0;
    valid_forms forms = find_forms(arena, &mnemonic, is_whole, platforms);
    bool is_lacking = forms.count == 0;
    if (is_lacking)
        forms = find_forms(arena, &mnemonic, is_whole, all_platforms);
    if (forms.count == 0)
        return PTXFE_BAD_ARGUMENT;
    write_summary(out, &isa_opcodes[mnemonic.opcode]);
    if (is_lacking) {
        write_needs(out, &forms.items[0].subset, forms.items[0].subset.form->rules);
        return PTXFE_INVALID;
    }
    for (size_t i = 0; i < forms.count; i++) {
        output_char(out, '\n');
        write_form(out, &forms.items[i].subset);
        write_paragraph(out, "example", forms.items[i].example);
    }
    return PTXFE_OK;
}

static bool has_opcode(const struct isa_opcode *opcode, struct platforms platforms)
{
    ISA_FOR_ROWS (struct isa_form, form, isa_forms, opcode->forms) {
        struct subset subset = {.platforms = platforms, .form = form};
        if (subset_of_form(&subset, &(struct mnemonic){0}, false) &&
            find_mnemonic(&subset, NULL, NULL))
            return true;
    }
    return false;
}

/* Lists the longer opcodes that start with the name. `status` is that of the name itself. */
static ptxfe_status list_family(struct output *out, const char *name, struct platforms platforms,
                                ptxfe_status status)
{
    const char *heading = status == PTXFE_BAD_ARGUMENT ? "" : "\nSee also:\n";
    size_t length = strlen(name);
    for (const struct isa_opcode *row = isa_opcodes; row < isa_opcodes + PTXFE_OPCODE_COUNT;
         row++) {
        const char *longer = isa_string(row->name);
        if (strncmp(longer, name, length) != 0 || longer[length] != '.')
            continue;
        if (!has_opcode(row, platforms)) {
            status = status == PTXFE_OK ? status : PTXFE_INVALID;
            continue;
        }
        output_text(out, heading);
        write_summary(out, row);
        heading = "";
        status = PTXFE_OK;
    }
    return status;
}

/* ---- Special registers ---- */

static ptxfe_status explain_special(struct output *out, const char *name,
                                    const struct isa_special *special, struct platforms platforms)
{
    struct subset subset = {.platforms = platforms};
    const char *vector = special->length ? FORMAT(".v%u ", special->length) : "";
    write_heading(out, FORMAT("%s: %s", name, isa_string(special->summary)));
    output_char(out, '\n');
    write_paragraph(out, "type",
                    FORMAT("%s.%s", vector, isa_string(isa_types[special->type].name)));
    write_rules(out, &subset, special->rules);
    return is_refused(&subset, special->rules) ? PTXFE_INVALID : PTXFE_OK;
}

/* ---- The public calls ---- */

struct question {
    const char *name;
    struct platforms platforms;
    ptxfe_status status;
};

static void explain(struct output *out, void *job)
{
    struct question *question = job;
    const char *name = question->name;
    const struct isa_special *special = isa_find_special(name);
    if (special) {
        question->status = explain_special(out, name, special, question->platforms);
        return;
    }
    ptxfe_status status = explain_instruction(out, name, question->platforms);
    status = list_family(out, name, question->platforms, status);
    if (status == PTXFE_BAD_ARGUMENT)
        status = explain_directive(out, name, question->platforms);
    question->status = status;
}

static bool read_platforms(const ptxfe_check_options *options, struct platforms *platforms)
{
    *platforms = all_platforms;
    if (options && options->target) {
        const struct isa_target *target = isa_find_target(options->target);
        if (!target)
            return false;
        platforms->targets = isa_target_bit(target);
        platforms->oldest = target->version;
    }
    if (options && options->ptx_version)
        platforms->oldest = platforms->newest = ast_read_version(options->ptx_version);
    for (const struct isa_target *row = isa_targets; row < isa_targets + isa_target_count; row++)
        if (row->version > platforms->newest)
            platforms->targets &= ~isa_target_bit(row);
    return platforms->newest && platforms->targets;
}

ptxfe_status ptxfe_explain_for(const char *name, const ptxfe_check_options *options,
                               ptxfe_writer *writer, void *context)
{
    struct question question = {.name = name};
    if (!name || !read_platforms(options, &question.platforms))
        return PTXFE_BAD_ARGUMENT;
    ptxfe_status status = output_run(writer, context, explain, &question);
    return status == PTXFE_OK ? question.status : status;
}

ptxfe_status ptxfe_explain(const char *name, ptxfe_writer *writer, void *context)
{
    return ptxfe_explain_for(name, NULL, writer, context);
}
