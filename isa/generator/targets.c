#include "isa/generator/generator.h"
#include "support/phrase.h"

#include <stdlib.h>

enum { USUAL_SHARED_KB = 48 };

struct target {
    unsigned long number;
    char suffix;
};

static VECTOR(struct target) targets;
static strings target_names;
static clauses named_sets, renamings;

static struct target parse_target(const struct clause *at, const char *name)
{
    if (!starts_with(name, "sm_"))
        fail(at, "'%s' is not a target such as sm_80", name);
    char *suffix = NULL;
    unsigned long number = strtoul(name + 3, &suffix, 10);
    return (struct target){number, *suffix};
}

static unsigned long present_number(struct target target)
{
    for (size_t i = 0; i < renamings.count; i++) {
        const struct clause *clause = renamings.items[i];
        if (parse_target(clause, clause->words.items[1]).number == target.number)
            return parse_target(clause, clause->words.items[2]).number;
    }
    return target.number;
}

static void declare_target(const struct clause *clause)
{
    bool has_limit = clause->words.count == 5 && equal(clause->words.items[3], "shared");
    if (clause->words.count != 3 && !has_limit)
        fail(clause, "expected 'target NAME VERSION', and perhaps 'shared KILOBYTES'");
    unsigned long shared = has_limit ? strtoul(clause->words.items[4], NULL, 10) : USUAL_SHARED_KB;
    if (targets.count == 64)
        fail(clause, "a set of targets has room for only 64");
    const char *name = clause->words.items[1];
    struct target target = parse_target(clause, name);
    PUSH(&targets, target);
    PUSH(&target_names, name);
    add_row(TARGETS, FORMAT("{%zu, %lu, %lu, %u, %lu, %d}", add_text(name), target.number,
                            present_number(target), parse_version(clause, clause->words.items[2]),
                            shared, target.suffix));
}

bool declare_targets(const struct clause *clause)
{
    if (has_keyword(clause, "target"))
        declare_target(clause);
    else if (has_keyword(clause, "targets") && position_in(clause->words, "=") == 2)
        PUSH(&named_sets, clause);
    else if (has_keyword(clause, "renamed") && clause->words.count == 3)
        PUSH(&renamings, clause);
    else
        return false;
    return true;
}

static bool satisfies(struct target target, struct target wanted)
{
    if (!wanted.suffix)
        return target.number >= wanted.number;
    unsigned long number = present_number(target);
    unsigned long first = present_number(wanted);
    if (wanted.suffix == 'a')
        return target.suffix == 'a' && number == first;
    return target.suffix && number / 10 == first / 10 && number >= first;
}

static const struct clause *find_named_set(const struct clause *at, const char *name)
{
    const struct clause *found = NULL;
    for (size_t i = 0; i < named_sets.count; i++) {
        const struct clause *set = named_sets.items[i];
        if (equal(set->words.items[1], name) && (!found || set->file == at->file))
            found = set;
    }
    if (!found)
        fail(at, "there is no set of targets '$%s'", name);
    return found;
}

static void expand_into(strings *all, const struct clause *at, strings names, int depth)
{
    if (depth > 16)
        fail(at, "a set of targets contains itself");
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (name[0] == '$') {
            const struct clause *set = find_named_set(at, name + 1);
            expand_into(all, set, strings_from(set->words, 3), depth + 1);
        } else if (position_in(target_names, name) < 0) {
            fail(at, "there is no target '%s'", name);
        } else if (position_in(*all, name) < 0) {
            PUSH(all, name);
        }
    }
}

struct target_set parse_targets(const struct clause *at, strings names)
{
    strings all = {0};
    expand_into(&all, at, names, 0);
    struct target_set set = {all.count ? 0 : UINT64_MAX, ""};
    for (size_t i = 0; i < all.count; i++) {
        struct target wanted = parse_target(at, all.items[i]);
        for (size_t j = 0; j < targets.count; j++)
            if (satisfies(targets.items[j], wanted))
                set.members |= (uint64_t)1 << j;
        set.text = FORMAT("%s%s%s%s", set.text, choice_separator(i, all.count), all.items[i],
                          wanted.suffix ? "" : " or later");
    }
    return set;
}
