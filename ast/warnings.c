/* Which warnings a module shows: those that its user has chosen, and that no comment allows. */
#include "ast/diagnostics.h"

#include <ptxfe/diagnostics.h>

#include <string.h>

bool ast_wants_warning(const ptxfe_module *module, enum code code)
{
    const struct warning_choice *choice = &module->warnings;
    if (choice->is_named[code])
        return choice->is_on[code];
    return code_level(code) == WARN_ALWAYS ||
           (code_level(code) == WARN_WITH_ALL && choice->has_all);
}

/* "// ptxfe-allow: CODE, CODE", and then any reason. */
static bool comment_allows(const ptxfe_node *comment, const char *code)
{
    static const char opener[] = "ptxfe-allow:";
    const char *at = ast_text(comment);
    at += strspn(at, "/* \t");
    if (strncmp(at, opener, sizeof opener - 1) != 0)
        return false;
    at += sizeof opener - 1;
    do {
        at += strspn(at, " \t");
        size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789-");
        if (length == strlen(code) && memcmp(at, code, length) == 0)
            return true;
        at += length + strspn(at + length, " \t");
    } while (*at++ == ',');
    return false;
}

static bool is_comment(const ptxfe_node *node, bool is_trailing)
{
    return node && node->kind == PTXFE_NODE_COMMENT &&
           (bool)(node->flags & NODE_TRAILING) == is_trailing;
}

/* By a comment on the line above its statement, or right after it. */
static bool is_allowed(const struct diagnostic *warning)
{
    if (!warning->node || warning->node->kind == PTXFE_NODE_MODULE)
        return false;
    const ptxfe_node *statement = ast_statement_of(warning->node);
    ast_unpack(ast_container(statement));
    const ptxfe_node *above = ast_previous(statement);
    const ptxfe_node *after = ast_next(statement);
    const char *code = code_name(warning->code);
    return (is_comment(above, false) && comment_allows(above, code)) ||
           (is_comment(after, true) && comment_allows(after, code));
}

void ast_drop_unwanted_warnings(ptxfe_module *module)
{
    struct diagnostics *all = &module->diagnostics;
    size_t kept = 0;
    bool is_unwanted = false;
    for (size_t i = 0; i < all->list.count; i++) {
        struct diagnostic diagnostic = all->list.items[i];
        if (diagnostic.severity != PTXFE_NOTE)
            is_unwanted = diagnostic.severity == PTXFE_WARNING &&
                          (!ast_wants_warning(module, diagnostic.code) || is_allowed(&diagnostic));
        diagnostic.serial = (uint32_t)kept;
        if (!is_unwanted)
            all->list.items[kept++] = diagnostic;
    }
    all->list.count = kept;
}

ptxfe_status ptxfe_choose_warnings(ptxfe_module *module, const char *choice)
{
    if (!module || !choice)
        return PTXFE_BAD_ARGUMENT;
    if (strcmp(choice, "all") == 0) {
        module->warnings.has_all = true;
        return PTXFE_OK;
    }
    bool is_on = strncmp(choice, "no-", 3) != 0;
    enum code code = code_find(is_on ? choice : choice + 3);
    if (code_level(code) == ONLY_ERROR)
        return PTXFE_BAD_ARGUMENT;
    module->warnings.is_named[code] = true;
    module->warnings.is_on[code] = is_on;
    ast_drop_unwanted_warnings(module);
    return PTXFE_OK;
}
