#include "sema/statements.h"

#include "ast/schema.h"
#include "sema/directives/aliases.h"
#include "sema/directives/functions.h"
#include "sema/directives/header.h"
#include "sema/directives/labels.h"
#include "sema/directives/locations.h"
#include "sema/directives/pragmas.h"
#include "sema/directives/variables.h"
#include "sema/instructions/calls.h"
#include "sema/instructions/instruction.h"
#include "sema/names.h"
#include "sema/report.h"
#include "sema/resources.h"

#define ANYWHERE                                                                                   \
    (AST_COMMENT_KINDS | KIND_BIT(ERROR) | KIND_BIT(TARGET) | KIND_BIT(PRAGMA) | KIND_BIT(ALIAS) | \
     KIND_BIT(DECLARATION) | KIND_BIT(FUNCTION))
#define IN_MODULE                                                                                  \
    (ANYWHERE | AST_HEADER_KINDS | KIND_BIT(FILE) | KIND_BIT(SECTION) | KIND_BIT(IR_SECTION) |     \
     KIND_BIT(DWARF))
#define IN_BODY ((AST_STATEMENT_KINDS & ~IN_MODULE & ~KIND_BIT(DATA)) | ANYWHERE)

static const char *name_of(const ptxfe_node *statement)
{
    static const char names[KIND_COUNT][32] = {[PTXFE_NODE_VERSION] = ".version",
                                               [PTXFE_NODE_ADDRESS_SIZE] = ".address_size",
                                               [PTXFE_NODE_FILE] = ".file",
                                               [PTXFE_NODE_LOC] = ".loc",
                                               [PTXFE_NODE_SECTION] = ".section",
                                               [PTXFE_NODE_IR_SECTION] =
                                                   ".nv_intermediate_source_section",
                                               [PTXFE_NODE_DWARF] = "@@DWARF",
                                               [PTXFE_NODE_BLOCK] = "a block",
                                               [PTXFE_NODE_LABEL] = "a label",
                                               [PTXFE_NODE_BRANCH_TARGETS] = ".branchtargets",
                                               [PTXFE_NODE_CALL_TARGETS] = ".calltargets",
                                               [PTXFE_NODE_CALL_PROTOTYPE] = ".callprototype",
                                               [PTXFE_NODE_INSTRUCTION] = "an instruction"};
    return names[statement->kind];
}

/* `.u32 count;` reads as data, but is more likely a declaration without its state space. */
static void report_stray_data(struct checker *checker, const ptxfe_node *data)
{
    ptxfe_node *first = ast_child(data, 0);
    if (first->kind != PTXFE_NODE_NAME) {
        sema_error(checker, CODE_MISPLACED_DATA, data, "data can stand only inside a .section");
        return;
    }
    sema_error(checker, CODE_MISSING_SPACE, data,
               "a declaration starts with a state space, as in '%s %s %.80s;'",
               checker->depth ? ".reg" : ".global", word_spelling(data->word), ast_text(first));
    sema_silence_names(checker, data);
}

static void report_misplaced(struct checker *checker, const ptxfe_node *statement)
{
    if (statement->kind == PTXFE_NODE_DATA)
        report_stray_data(checker, statement);
    else if (checker->depth == 0)
        sema_error(checker, CODE_OUTSIDE_FUNCTION, statement,
                   "%s can stand only in the body of an .entry or .func", name_of(statement));
    else if (ast_is_one_of(statement, AST_HEADER_KINDS))
        sema_error(checker, CODE_HEADER_ORDER, statement,
                   "%s can stand only at the start of the module", name_of(statement));
    else
        sema_error(checker, CODE_INSIDE_FUNCTION, statement,
                   "%s cannot stand inside a function; move it outside", name_of(statement));
}

static void check_statements(struct checker *checker, const ptxfe_node *block);

static void check_statement(struct checker *checker, const ptxfe_node *statement)
{
    switch (statement->kind) {
    case PTXFE_NODE_ERROR:
        sema_silence_names(checker, statement);
        break;
    case PTXFE_NODE_TARGET:
        sema_check_target(checker, statement);
        break;
    case PTXFE_NODE_FILE:
        sema_check_file(checker, statement);
        break;
    case PTXFE_NODE_LOC:
        sema_check_loc(checker, statement);
        break;
    case PTXFE_NODE_PRAGMA:
        sema_check_pragma(checker, statement);
        break;
    case PTXFE_NODE_ALIAS:
        sema_check_alias(checker, statement);
        break;
    case PTXFE_NODE_IR_SECTION:
        sema_check_ir_section(checker, statement);
        break;
    case PTXFE_NODE_DECLARATION:
        sema_check_declaration(checker, statement);
        break;
    case PTXFE_NODE_FUNCTION:
        sema_check_function(checker, statement);
        break;
    case PTXFE_NODE_BLOCK:
        check_statements(checker, statement);
        break;
    case PTXFE_NODE_LABEL:
        sema_check_unique(checker, ast_child(statement, 0));
        break;
    case PTXFE_NODE_BRANCH_TARGETS:
        sema_check_branch_targets(checker, statement);
        break;
    case PTXFE_NODE_CALL_TARGETS:
        sema_check_call_targets(checker, statement);
        break;
    case PTXFE_NODE_CALL_PROTOTYPE:
        sema_check_call_prototype(checker, statement);
        break;
    default:
        break;
    }
}

static void check_statements(struct checker *checker, const ptxfe_node *block)
{
    checker->depth++;
    AST_FOR_STATEMENTS (statement, block) {
        checker->diagnostics->subject = statement;
        if (statement->kind == PTXFE_NODE_INSTRUCTION)
            sema_check_instruction(checker, statement);
        else if (ast_is_one_of(statement, IN_BODY))
            check_statement(checker, statement);
        else
            report_misplaced(checker, statement);
    }
    checker->depth--;
}

void sema_check_definition(struct checker *checker, const ptxfe_node *function)
{
    checker->diagnostics->subject = function;
    sema_check_header(checker, function);
    check_statements(checker, ast_body(function));
    checker->diagnostics->subject = function;
    sema_check_resources(checker, function);
}

static bool has_only_header(const ptxfe_node *module)
{
    AST_FOR_STATEMENTS (statement, module)
        if (!ast_is_one_of(statement, AST_HEADER_KINDS | AST_COMMENT_KINDS))
            return false;
    return true;
}

/* The block after a prototype, which was meant to be its body; or NULL. */
static ptxfe_node *detached_body(const ptxfe_node *statement)
{
    if (statement->kind != PTXFE_NODE_FUNCTION || ast_field(statement, PTXFE_FIELD_BODY))
        return NULL;
    ptxfe_node *next = ast_next(statement);
    while (next && ast_is_one_of(next, AST_COMMENT_KINDS | KIND_BIT(PRAGMA)))
        next = ast_next(next);
    return next && next->kind == PTXFE_NODE_BLOCK ? next : NULL;
}

static void report_detached_body(struct checker *checker, const ptxfe_node *function)
{
    uint32_t end = ast_span(function).end;
    sema_error(checker, CODE_DETACHED_BODY, function, "%s",
               function->flags & NODE_NO_SEMICOLON
                   ? "the header of a .func cannot have a .pragma; move it into the body"
                   : "this ';' cuts the function off from its body; remove it");
    sema_narrow(checker, (ptxfe_span){end == PTXFE_NO_OFFSET ? end : end - 1, end});
    sema_silence_names(checker, function);
}

/* A run of misplaced statements has one cause, such as a brace that ends a body too early. */
void sema_check_module_scope(struct checker *checker, node_visitor *reach_body, void *context)
{
    const ptxfe_node *orphan = NULL; /* if it is a block, the body of a faulty header */
    bool follows_fault = false;
    checker->header->is_alone = has_only_header(&checker->module->root);
    AST_FOR_STATEMENTS (statement, &checker->module->root) {
        if (ast_is_one_of(statement, AST_COMMENT_KINDS)) {
            orphan = orphan == statement ? ast_next(statement) : orphan;
            continue;
        }
        checker->diagnostics->subject = statement;
        sema_follow_header(checker, statement);
        bool is_error = statement->kind == PTXFE_NODE_ERROR;
        bool is_in_place = ast_is_one_of(statement, IN_MODULE) ||
                           (statement == orphan && statement->kind == PTXFE_NODE_BLOCK);
        const ptxfe_node *body = detached_body(statement);
        if (body)
            report_detached_body(checker, statement);
        else if (is_in_place)
            check_statement(checker, statement);
        else if (!follows_fault)
            report_misplaced(checker, statement);
        if (ast_is_definition(statement))
            reach_body(context, statement);
        else if (checker->body.faults.count)
            sema_end_body(checker);
        if (body || is_error)
            orphan = body ? body : ast_next(statement);
        follows_fault = !is_in_place || (is_error && follows_fault);
    }
    checker->diagnostics->subject = NULL;
    sema_follow_header(checker, NULL);
}
