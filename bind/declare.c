/* Gives declarations their symbols. A declaration that has had one gets the same one again. */
#include "bind/binder.h"

/* A function may have any number of prototypes, and a variable any number of .extern declarations.
 * Whether they agree is for the checker to say. */
static bool is_redeclaration(const struct entity *later, const struct entity *earlier)
{
    if (later->is_local || later->kind != earlier->kind || later->is_range != earlier->is_range)
        return false;
    if (later->kind == ENTITY_FUNCTION)
        return !entity_is_defined(later) || !entity_is_defined(earlier);
    return later->kind == ENTITY_VARIABLE &&
           (later->linkage == WORD_EXTERN || earlier->linkage == WORD_EXTERN);
}

static void bind_declaring_name(const struct binder *binder, ptxfe_node *name, ptxfe_symbol *symbol)
{
    if (ast_symbol(name) == symbol)
        return;
    symbol->entity->changed_in = binder->scopes->pass;
    ast_bind(name, symbol);
}

/* The definition speaks for the symbol, except where ptxas keeps to the first declaration: for a
 * function's linkage, a variable's state space and a range's count. */
static void redeclare(const struct binder *binder, ptxfe_symbol *symbol, struct entity facts)
{
    struct entity *entity = symbol->entity;
    bind_declaring_name(binder, facts.name, symbol);
    if (facts.kind == ENTITY_FUNCTION && entity_is_defined(&facts)) {
        entity->name = facts.name;
    } else if (facts.kind == ENTITY_VARIABLE && facts.linkage != WORD_EXTERN) {
        facts.first_name = entity->first_name;
        facts.space = entity->space;
        facts.member_count = entity->member_count;
        facts.changed_in = entity->changed_in;
        *entity = facts;
    }
}

/* The symbol that the declaration had, unless another declaration has it now; or NULL. */
static ptxfe_symbol *former_symbol(const struct binder *binder, const struct entity *facts)
{
    const struct scopes *scopes = binder->scopes;
    ptxfe_symbol *own = ast_symbol(facts->name);
    if (own && own->entity->pass == scopes->pass)
        return NULL;
    if (own && own->entity->is_local != facts->is_local)
        return NULL;
    if (own || facts->is_local || facts->is_range)
        return own;
    /* A new prototype above a definition joins the definition's symbol. */
    ptxfe_symbol *later = scopes_find_unmet(scopes, facts->scope, ast_atom(facts->name));
    bool joins =
        later && ast_is_attached(later->entity->name) && is_redeclaration(facts, later->entity);
    return joins ? later : NULL;
}

static ptxfe_symbol *new_symbol(struct arena *arena, struct atom *name)
{
    struct declared {
        ptxfe_symbol symbol;
        struct entity entity;
    } *both = arena_alloc(arena, sizeof *both);
    *both = (struct declared){.symbol = {.name = name, .entity = &both->entity}};
    return &both->symbol;
}

/* ptxas lets a label have the name of a member of a range, and the member wins. */
static bool is_hidden_by_range(const struct entity *facts, const struct atom *name)
{
    return facts->kind == ENTITY_LABEL && facts->is_local && range_holding(facts->scope, name);
}

static ptxfe_symbol *declare(struct binder *binder, struct entity facts)
{
    struct scopes *scopes = binder->scopes;
    ASSUME(facts.name);
    struct atom *name = ast_atom(facts.name);
    ptxfe_symbol *earlier =
        facts.scope ? scopes_find(scopes, facts.scope, name, facts.is_range) : NULL;
    facts.pass = scopes->pass;
    if (earlier && is_redeclaration(&facts, earlier->entity)) {
        redeclare(binder, earlier, facts);
        return earlier;
    }
    ptxfe_symbol *symbol = former_symbol(binder, &facts);
    if (!symbol)
        symbol = new_symbol(scopes->unit->arena, name);
    scopes_reserve(scopes, 1);

    if (facts.kind != ENTITY_LABEL_RANGE)
        facts.first_name = facts.name;
    facts.changed_in = symbol->entity->changed_in;
    facts.is_duplicate = earlier || is_hidden_by_range(&facts, name);
    scopes->is_irregular |= facts.is_duplicate;
    *symbol->entity = facts;
    bind_declaring_name(binder, facts.name, symbol);
    scopes_add(scopes, symbol);
    binder_note_declaration(binder, symbol);
    return symbol;
}

void declare_variables(struct binder *binder, ptxfe_node *declaration)
{
    const ptxfe_node *function = binder->scopes->unit->function;
    struct entity common = entity_of_qualifiers(declaration);
    common.scope = ast_container(declaration);
    common.is_local = common.scope != &binder->module->root;
    /* Until PTX 1.4, kernels declared their parameters in the body. */
    if (binder->all->has_old_kernel_parameters && common.space == WORD_PARAM && function &&
        function->word == WORD_ENTRY)
        common.parameter = KERNEL_PARAMETER;
    AST_FOR_FIELD (declarator, declaration, PTXFE_FIELD_DECLARATORS)
        if (ast_child(declarator, 0)->kind != PTXFE_NODE_SINK)
            declare(binder, entity_of_declarator(common, declarator));
}

void declare_label(struct binder *binder, enum entity_kind kind, ptxfe_node *statement,
                   const ptxfe_node *scope)
{
    declare(binder, (struct entity){.kind = (uint8_t)kind,
                                    .name = ast_child(statement, 0),
                                    .scope = scope,
                                    .vector = 1,
                                    .is_local = scope != &binder->module->root});
}

void declare_label_range(struct binder *binder, ptxfe_node *range)
{
    struct arena *arena = binder->scopes->unit->arena;
    ptxfe_node *prefix = ast_child(range, 0);
    const struct entity *former = entity_of(prefix);
    declare(binder,
            (struct entity){.kind = ENTITY_LABEL_RANGE,
                            .name = prefix,
                            .range = former ? former->range : ARENA_NEW(arena, struct label_list),
                            .vector = 1,
                            .is_range = true,
                            .is_local = true});
    binder->scopes->is_irregular = true;
    VECTOR_PUSH(arena, &binder->label_ranges, range);
}

static void declare_list(struct binder *binder, struct nodes list, const ptxfe_node *scope)
{
    AST_FOR_NODES (declaration, list) {
        struct entity facts = entity_of_parameter(declaration);
        facts.scope = scope;
        if (facts.name && facts.name->kind == PTXFE_NODE_NAME)
            declare(binder, facts);
    }
}

void declare_parameters(struct binder *binder, const ptxfe_node *header, const ptxfe_node *scope)
{
    declare_list(binder, signature_list(header, PTXFE_FIELD_RESULTS), scope);
    declare_list(binder, signature_list(header, PTXFE_FIELD_PARAMETERS), scope);
}

void declare_function(struct binder *binder, ptxfe_node *function)
{
    const ptxfe_node *linkage = ast_field(function, PTXFE_FIELD_LINKAGE);
    declare(binder,
            (struct entity){.kind = ENTITY_FUNCTION,
                            .name = ast_field(function, PTXFE_FIELD_NAME),
                            .scope = &binder->module->root,
                            .linkage = linkage ? linkage->word : WORD_NONE,
                            .vector = 1,
                            .is_unified = ast_field(function, PTXFE_FIELD_ATTRIBUTES) != NULL});
}
