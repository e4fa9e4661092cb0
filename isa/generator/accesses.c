/* What an instruction does to memory, and the registers that it keeps in use after it is issued. */
#include "isa/generator/generator.h"

/* A row of isa_accesses in the making. */
struct access {
    const struct form *form;
    const struct clause *at;
    strings fields;
    const char *addressing;
    const char *extent;
};

static void set(struct access *access, const char *field, const char *value)
{
    PUSH(&access->fields, FORMAT(".%s = %s", field, value));
}

/* As a row keeps it: counted from 1, with 0 for one that this form lacks. */
static const char *place_number(const struct access *access, const char *name)
{
    require_known_name(access->form, access->at, name);
    return FORMAT("%d", find_place(access->form, name) + 1);
}

static void set_space(struct access *access, const char *name)
{
    int slot = find_slot(access->form, name);
    if (exact_space_of(name))
        set(access, "space", exact_space_of(name));
    else if (slot >= 0)
        set(access, "space_slot", FORMAT("%d", slot + 1));
    else
        fail(access->at, "'%s' is no state space, nor a slot of this form", name);
}

static void parse_detail(struct access *access, const char *name, const char *value)
{
    if (equal(name, "bytes") && !access->extent)
        access->extent = "exact";
    if (equal(name, "bytes") && find_place(access->form, value) >= 0)
        set(access, "size_place", place_number(access, value));
    else if (is_one_of(name, "bytes align lanes"))
        set(access, name, add_product(access->form, access->at, value));
    else if (is_one_of(name, "limit stride"))
        set(access, FORMAT("%s_place", name), place_number(access, value));
    else if (equal(name, "threads"))
        set(access, name, FORMAT("%lld", parse_number(access->at, value)));
    else if (equal(name, "space"))
        set_space(access, value);
    else if (equal(name, "by") && is_one_of(value, "handle tensor_map descriptor endpoint"))
        access->addressing = value;
    else
        fail(access->at, "'%s %s' is not a detail of an access", name, value);
}

/* access OPERAND...: DIRECTION [DETAIL]... */
static struct access parse_access(const struct form *form, const struct clause *clause)
{
    struct access access = {.form = form, .at = clause, .addressing = "address"};
    strings words = split(find_colon(clause->text) + 1, " ");
    int role = words.count ? position_in(split("none read write update", " "), words.items[0]) : -1;
    if (role < 0)
        fail(clause, "an access starts with read, write, update or none");
    set(&access, "role", FORMAT("%d", role)); /* those are in the order of enum isa_role's bits */
    for (size_t i = 1; i < words.count; i++) {
        const char *word = words.items[i];
        if (is_one_of(word, "partly strided"))
            access.extent = equal(word, "partly") ? "at_most" : word;
        else
            parse_detail(&access, word, ++i < words.count ? words.items[i] : "");
    }
    set(&access, "addressing", c_name("PTXFE_BY", access.addressing));
    set(&access, "extent", c_name("PTXFE_EXTENT", access.extent ? access.extent : "unknown"));
    return access;
}

/* Reads backwards, since the last clause wins. What an operand leads to comes before the operand's
 * own bytes: a tensor before its map. */
static void add_operand_accesses(const struct form *form, size_t place, strings *rows)
{
    const char *name = form->places.items[place].name;
    strings direct_rows = {0};
    strings settled = {0}; /* the addressings for which a clause always holds */
    for (size_t i = form->clauses.count; i-- > 0;) {
        const struct clause *clause = form->clauses.items[i];
        if (position_in(named_operands(clause, "access"), name) < 0)
            continue;
        struct condition condition = parse_condition(form, clause);
        if (condition.is_dynamic)
            fail(clause, "an access may depend only on slots and on which operands are present");
        if (condition.never)
            continue;
        struct access access = parse_access(form, clause);
        if (position_in(settled, access.addressing) >= 0)
            continue;
        if (condition.tests.count == 0)
            PUSH(&settled, access.addressing);
        set(&access, "place", FORMAT("%zu", place));
        set(&access, "condition", add_condition(&condition));
        strings *list = equal(access.addressing, "address") ? &direct_rows : rows;
        PUSH(list, FORMAT("{%s}", join(access.fields, ", ")));
    }
    if (settled.count == 0 && points_to_memory(form, name))
        fail(form->at, "no 'access' clause always says what is done at the operand '%s'", name);
    for (size_t i = 0; i < direct_rows.count; i++)
        PUSH(rows, direct_rows.items[i]);
}

const char *add_accesses(const struct form *form)
{
    for (size_t i = 0; i < form->clauses.count; i++) {
        strings names = named_operands(form->clauses.items[i], "access");
        for (size_t j = 0; j < names.count; j++)
            require_known_name(form, form->clauses.items[i], names.items[j]);
    }
    strings rows = {0};
    for (size_t place = 0; place < form->places.count; place++)
        add_operand_accesses(form, place, &rows);
    return add_rows(ACCESSES, rows);
}

/* holds OPERAND...: until OPCODE */
const char *held_registers(const struct form *form)
{
    const char *wait = "0";
    uint32_t places = 0;
    for (size_t i = 0; i < form->clauses.count; i++) {
        const struct clause *clause = form->clauses.items[i];
        strings names = named_operands(clause, "holds");
        if (names.count == 0)
            continue;
        strings words = split(find_colon(clause->text) + 1, " ");
        if (clause->condition || words.count != 2 || !equal(words.items[0], "until"))
            fail(clause, "expected 'holds OPERAND...: until OPCODE', with no condition");
        require_opcode(clause, words.items[1]);
        wait = c_name("PTXFE_OP", words.items[1]);
        for (size_t j = 0; j < names.count; j++) {
            require_known_name(form, clause, names.items[j]);
            int place = find_place(form, names.items[j]);
            places |= place < 0 ? 0 : 1U << place;
        }
    }
    return FORMAT("%s, %#x", wait, places);
}
