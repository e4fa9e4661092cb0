/* Named groups of clauses, which `use` pastes into an instruction, a form or another group. */
#include "isa/generator/generator.h"

struct group {
    const char *name;
    clauses body;
};

static VECTOR(struct group) groups;

static const struct group *find_group(const char *name)
{
    for (size_t i = 0; i < groups.count; i++)
        if (equal(groups.items[i].name, name))
            return &groups.items[i];
    return NULL;
}

/* Keeps the groups, and gives all the other clauses. */
static clauses collect_groups(const clauses *all)
{
    clauses rest = {0};
    const char *group_file = NULL; /* while a group is open */
    for (size_t i = 0; i < all->count; i++) {
        const struct clause *clause = all->items[i];
        if (has_keyword(clause, "group")) {
            if (clause->words.count != 2 || find_group(clause->words.items[1]))
                fail(clause, "a group needs one name, and one of its own");
            /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a vector with room has items */
            PUSH(&groups, (struct group){.name = clause->words.items[1]});
            group_file = clause->file;
        } else if (clause->file == group_file && !starts_section(clause)) {
            struct clause *member = ARENA_NEW(&arena, struct clause);
            *member = *clause;
            member->is_in_group = true;
            PUSH(&groups.items[groups.count - 1].body, member);
        } else {
            group_file = NULL;
            PUSH(&rest, clause);
        }
    }
    return rest;
}

static void paste_into(clauses *pasted, const clauses *source, int depth)
{
    for (size_t i = 0; i < source->count; i++) {
        const struct clause *clause = source->items[i];
        if (!has_keyword(clause, "use")) {
            PUSH(pasted, clause);
            continue;
        }
        if (depth > 16 || clause->condition)
            fail(clause, "'use' takes no condition, and a group cannot use itself");
        for (size_t j = 1; j < clause->words.count; j++) {
            const struct group *group = find_group(clause->words.items[j]);
            if (!group)
                fail(clause, "there is no group '%s'", clause->words.items[j]);
            paste_into(pasted, &group->body, depth + 1);
        }
    }
}

clauses paste_groups(const clauses *all)
{
    clauses rest = collect_groups(all);
    clauses pasted = {0};
    paste_into(&pasted, &rest, 0);
    return pasted;
}
