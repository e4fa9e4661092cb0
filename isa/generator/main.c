/* Usage: generate TABLES.c OPCODES.h CHECKS.h DESCRIPTION.isa... */
#include "isa/generator/generator.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct opcode {
    const char *name, *summary;
    unsigned version;
    VECTOR(struct form) forms;
};

static VECTOR(struct opcode) opcodes;
static strings late_opcodes;

/* Some `instruction` or `special` lines in a row, and the clauses that follow them. */
struct section {
    clauses heads, body;
};

static void learn(strings *names, const char *name)
{
    if (position_in(*names, name) < 0)
        PUSH(names, name);
}

static void learn_names(strings *names, const struct form *form)
{
    learn(names, form->opcode);
    for (size_t i = 0; i < form->places.count; i++)
        learn(names, form->places.items[i].name);
    for (size_t i = 0; i < form->slots.count; i++) {
        const struct slot *slot = &form->slots.items[i];
        learn(names, slot->name);
        for (size_t j = 0; j < slot->values.count; j++)
            learn(names, slot->values.items[j]);
    }
}

/* Appends the clauses from `next` up to a `form` line, and gives the position of that line. */
static size_t take_clauses(clauses *taken, const clauses *body, size_t next)
{
    for (; next < body->count && !has_keyword(body->items[next], "form"); next++) {
        const struct clause *clause = body->items[next];
        bool may_be_conditional = is_rule(clause) || find_colon(clause->text);
        if (!may_be_conditional && !defines_slot(clause) && !has_keyword(clause, "attached"))
            fail(clause, "cannot read the clause '%s'", clause->text);
        if (!may_be_conditional && clause->condition)
            fail(clause, "this clause cannot have a condition");
        PUSH(taken, clause);
    }
    return next;
}

static void read_opcode(const struct clause *head, const clauses *body, strings *known_names)
{
    struct opcode opcode = {.name = head->words.items[1], .summary = head->quoted};
    for (size_t i = 0; i < opcodes.count; i++)
        if (equal(opcodes.items[i].name, opcode.name))
            fail(head, "'%s' is already described in %s", opcode.name,
                 opcodes.items[i].forms.items[0].at->file);
    clauses shared = {0};
    for (size_t next = take_clauses(&shared, body, 0); next < body->count;) {
        struct form form = {
            .at = body->items[next], .opcode = opcode.name, .known_names = known_names};
        take_clauses(&form.clauses, &shared, 0);
        next = take_clauses(&form.clauses, body, next + 1);
        parse_form(&form);
        learn_names(known_names, &form);
        PUSH(&opcode.forms, form);
    }
    if (opcode.forms.count == 0)
        fail(head, "'%s' has no form", opcode.name);
    PUSH(&opcodes, opcode);
}

/* special %NAME<RANGE> TYPE|TYPE[LENGTH] "Summary" */
static void read_special(const struct clause *head, const clauses *body, const strings *known_names)
{
    strings name = split(head->words.items[1], "<>");
    strings type = split(head->words.items[2], "[]");
    strings types = split(type.items[0], "|");
    struct form form = {.at = head, .opcode = name.items[0], .known_names = known_names};
    if (take_clauses(&form.clauses, body, 0) < body->count)
        fail(head, "a special register has no forms");
    const char *rules = add_rules(&form);
    size_t summary = add_text(head->quoted);
    add_row(SPECIALS, FORMAT("{%zu, %zu, %s, %#x, %zu, %lld, %lld}", add_text(name.items[0]),
                             summary, rules, register_mask(head, types), type_index(types.items[0]),
                             type.count > 1 ? parse_number(head, type.items[1]) : 0,
                             name.count > 1 ? parse_number(head, name.items[1]) : 0));
}

static void read_section(const struct section *section)
{
    strings *known_names = ARENA_NEW(&arena, strings);
    for (size_t i = 0; i < section->heads.count; i++) {
        const struct clause *head = section->heads.items[i];
        bool is_special = has_keyword(head, "special");
        if (!head->quoted || head->words.count != (is_special ? 3 : 2))
            fail(head, "expected a name%s and a quoted summary", is_special ? ", a type" : "");
        if (is_special)
            read_special(head, &section->body, known_names);
        else
            read_opcode(head, &section->body, known_names);
    }
}

static void read_sections(const clauses *all)
{
    struct section section = {0};
    for (size_t i = 0; i < all->count; i++) {
        const struct clause *clause = all->items[i];
        bool is_head = starts_section(clause);
        bool starts_file = section.heads.count > 0 && !clause->is_in_group &&
                           clause->file != section.heads.items[0]->file;
        if (starts_file || (is_head && section.body.count > 0)) {
            read_section(&section);
            section = (struct section){0};
        }
        if (!is_head && section.heads.count == 0)
            fail(clause, "this clause belongs to no instruction");
        clauses *list = is_head ? &section.heads : &section.body;
        PUSH(list, clause);
    }
    read_section(&section);
}

static const char *form_row(const struct form *form)
{
    strings slot_rows = {0};
    uint64_t filter = 0;
    uint32_t required = 0;
    bool has_attached = false;
    for (size_t i = 0; i < form->slots.count; i++) {
        const struct slot *slot = &form->slots.items[i];
        uint64_t own_filter = 0;
        for (size_t j = 0; j < slot->values.count; j++)
            own_filter |= isa_filter_bit(word_index(slot->values.items[j]));
        filter |= own_filter;
        required |= (uint32_t)!slot->optional << i;
        has_attached |= slot->attached > 0;
        PUSH(&slot_rows, FORMAT("{%#" PRIx64 ", %zu, %s, %zu}", own_filter, add_text(slot->name),
                                add_word_list(slot->values), slot->attached));
    }
    /* One by one, since the order of evaluation decides the layout of the text. */
    size_t name = add_text(form->name);
    size_t modifiers = add_text(form->modifier_syntax);
    size_t operands = add_text(tidy_operand_syntax(form));
    const char *places = add_places(form);
    const char *accesses = add_accesses(form);
    return FORMAT("{%#" PRIx64 ", %zu, %zu, %zu, %s, %s, %s, %s, %#x, %u, %d, %s}", filter, name,
                  modifiers, operands, add_rows(SLOTS, slot_rows), places, add_rules(form),
                  accesses, required, form->optional_groups, has_attached, held_registers(form));
}

static int compare_opcodes(const void *left, const void *right)
{
    const struct opcode *a = left;
    const struct opcode *b = right;
    if (a->version != b->version)
        return (int)a->version - (int)b->version;
    int lateness = position_in(late_opcodes, a->name) - position_in(late_opcodes, b->name);
    return lateness ? lateness : strcmp(a->name, b->name);
}

static void sort_opcodes(void)
{
    for (size_t i = 0; i < opcodes.count; i++) {
        struct opcode *opcode = &opcodes.items[i];
        for (size_t j = 0; j < opcode->forms.count; j++) {
            unsigned version = first_version(&opcode->forms.items[j]);
            if (j == 0 || version < opcode->version)
                opcode->version = version;
        }
    }
    if (opcodes.count > 0)
        qsort(opcodes.items, opcodes.count, sizeof *opcodes.items, compare_opcodes);
}

static void add_opcode_rows(strings *names, strings *summaries)
{
    for (size_t i = 0; i < opcodes.count; i++)
        declare_opcode(opcodes.items[i].name, i + 1);
    add_row(OPCODES, "{0}");
    for (size_t i = 0; i < opcodes.count; i++) {
        const struct opcode *opcode = &opcodes.items[i];
        strings rows = {0};
        for (size_t j = 0; j < opcode->forms.count; j++)
            PUSH(&rows, form_row(&opcode->forms.items[j]));
        size_t name = add_text(opcode->name);
        add_row(OPCODES, FORMAT("{%zu, %zu, %s, %u}", name, add_text(opcode->summary),
                                add_rows(FORMS, rows), opcode->version));
        PUSH(names, opcode->name);
        PUSH(summaries, opcode->summary);
    }
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static void read_description(char **paths, size_t count)
{
    qsort((void *)paths, count, sizeof *paths, compare_paths);
    clauses all = {0};
    for (size_t i = 0; i < count; i++)
        read_clauses(paths[i], &all);
    clauses rest = {0};
    for (size_t i = 0; i < all.count; i++) {
        const struct clause *clause = all.items[i];
        if (has_keyword(clause, "late") && clause->words.count == 2)
            PUSH(&late_opcodes, clause->words.items[1]);
        else if (!declare_vocabulary(clause) && !declare_targets(clause))
            PUSH(&rest, clause);
    }
    settle_vocabulary();
    clauses pasted = paste_groups(&rest);
    read_sections(&pasted);
}

static FILE *open_output(const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file)
        fail(&(struct clause){.file = path}, "%s", strerror(errno));
    return file;
}

static void close_output(FILE *file, const char *path)
{
    if (ferror(file) || fclose(file) != 0)
        fail(&(struct clause){.file = path}, "cannot write the file");
}

int main(int argc, char **argv)
{
    static sigjmp_buf escape;
    arena.escape = &escape;
    if (sigsetjmp(escape, 0)) {
        (void)fputs("out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    if (argc < 5) {
        (void)fputs("usage: generate TABLES.c OPCODES.h CHECKS.h DESCRIPTION.isa...\n", stderr);
        return EXIT_FAILURE;
    }
    read_description(argv + 4, (size_t)argc - 4);
    sort_opcodes();
    strings names = {0};
    strings summaries = {0};
    add_opcode_rows(&names, &summaries);
    add_word_rows();

    FILE *file = open_output(argv[1]);
    write_tables(file);
    close_output(file, argv[1]);
    file = open_output(argv[2]);
    write_opcodes(file, names, summaries);
    close_output(file, argv[2]);
    file = open_output(argv[3]);
    write_checks(file, check_names);
    close_output(file, argv[3]);
    return EXIT_SUCCESS;
}
