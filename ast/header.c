#include "ast/header.h"

#include "ast/constant.h"

#include <ptxfe/module.h>

#include <string.h>

/* Returns what follows the digits, or NULL if there are none. A huge number stays huge. */
static const char *read_number(const char *text, unsigned *number)
{
    size_t length = strspn(text, "0123456789");
    *number = 0;
    for (size_t i = 0; i < length && *number < 1000; i++)
        *number = 10 * *number + (unsigned)(text[i] - '0');
    return length ? text + length : NULL;
}

unsigned ast_read_version(const char *text)
{
    unsigned major = 0;
    unsigned minor = 0;
    text = read_number(text, &major);
    text = text && *text == '.' ? read_number(text + 1, &minor) : NULL;
    return text && !*text ? ISA_VERSION(major, minor) : 0;
}

bool ast_is_architecture(const char *name)
{
    return strncmp(name, "sm_", 3) == 0 || isa_find_target(name);
}

static void read_target(struct ast_header *header, const ptxfe_node *directive)
{
    AST_FOR_FIELD (name, directive, PTXFE_FIELD_NAMES) {
        const struct isa_target *target = isa_find_target(ast_text(name));
        if (target)
            header->target = target;
        if (ast_is_architecture(ast_text(name)))
            header->target_name = ast_text(name);
    }
}

struct ast_header ast_read_header(const ptxfe_module *module)
{
    struct ast_header header = {.target = isa_targets, .address_size = 32};
    AST_FOR_STATEMENTS (statement, &module->root) {
        if (ast_is_one_of(statement, KIND_BIT(FUNCTION) | KIND_BIT(DECLARATION)))
            break;
        if (statement->kind == PTXFE_NODE_VERSION)
            header.version = ast_text(ast_child(statement, 0));
        else if (statement->kind == PTXFE_NODE_TARGET)
            read_target(&header, statement);
        else if (statement->kind == PTXFE_NODE_ADDRESS_SIZE)
            header.address_size = (unsigned)ast_value_of(ast_child(statement, 0));
    }
    return header;
}

ptxfe_header ptxfe_header_of(const ptxfe_module *module)
{
    struct ast_header header = ast_read_header(module);
    return (ptxfe_header){header.version, header.target_name, header.address_size};
}
