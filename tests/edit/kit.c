#include "tests/edit/kit.h"

#include "tests/edit/meaning.h"

#include <ctype.h>
#include <stdlib.h>

static char *on_one_line(const ptxfe_node *node)
{
    char *text = ptxfe_to_string(node, 0);
    size_t length = 0;
    ck_assert_ptr_nonnull(text);
    for (const char *byte = text; *byte; byte++)
        if (!isspace((unsigned char)*byte))
            text[length++] = *byte;
        else if (length && text[length - 1] != ' ')
            text[length++] = ' ';
    text[length] = '\0';
    return text;
}

struct search {
    const char *start;
    ptxfe_node *found;
};

static ptxfe_step try_node(ptxfe_node *node, void *context)
{
    struct search *search = context;
    if (ptxfe_statement_of(node) != node && ptxfe_kind_of(node) != PTXFE_NODE_DECLARATION)
        return PTXFE_CONTINUE;
    char *text = on_one_line(node);
    if (strncmp(text, search->start, strlen(search->start)) == 0)
        search->found = node;
    free(text);
    return search->found ? PTXFE_STOP : PTXFE_CONTINUE;
}

ptxfe_node *find(const ptxfe_module *module, const char *start)
{
    struct search search = {start, NULL};
    ptxfe_walk(ptxfe_module_root(module), &(ptxfe_visitor){.enter = try_node}, &search);
    ck_assert_msg(search.found, "nothing starts with '%s'", start);
    return search.found;
}

ptxfe_symbol *symbol_named(ptxfe_module *module, const char *function, const char *name)
{
    ptxfe_symbol *symbol = NULL;
    const ptxfe_node *place =
        function ? ptxfe_find_function(module, function) : ptxfe_module_root(module);
    ck_assert_msg(ptxfe_lookup(module, place, name, &symbol) == PTXFE_OK, "no '%s'", name);
    return symbol;
}

void assert_reads(const ptxfe_node *node, const char *expected)
{
    char *text = on_one_line(node);
    ck_assert_str_eq(text, expected);
    free(text);
}

void assert_valid_and_free(ptxfe_module *module)
{
    ck_assert_msg(ptxfe_check(module, NULL) == PTXFE_OK, "%s",
                  ptxfe_diagnostic_at(module, 0).message);
    assert_agrees_with_fresh_parse(module, true, "at the end");
    ptxfe_module_free(module);
}
