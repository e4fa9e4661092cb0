#include "sema/shared_memory.h"

#include "bind/bind.h"
#include "sema/directives/architectures.h"
#include "sema/report.h"

#include <inttypes.h>

/* Many kernels that share many callees take quadratic time. After so many steps, callees are left
 * out. */
enum { MAX_STEPS = 1 << 22 };

void sema_note_use(struct checker *checker, const ptxfe_node *name)
{
    const ptxfe_symbol *symbol = ast_symbol(name);
    if (checker->function && !(*pointer_map_at(&checker->scratch, &checker->body.used, symbol))++)
        VECTOR_PUSH(&checker->module->arena, &checker->verdict->uses, symbol);
}

static void note_if_shared(void *checker, ptxfe_node *name)
{
    const struct entity *entity = entity_of(name);
    if (entity && entity->space == WORD_SHARED && !entity->is_local && entity->size)
        sema_note_use(checker, name);
}

void sema_note_shared_variables(struct checker *checker, const ptxfe_node *operand)
{
    if (checker->memory->has_shared_variables)
        ast_visit(operand, KIND_BIT(NAME), note_if_shared, checker);
}

uint64_t sema_digest_of_uses(const struct verdict *verdict)
{
    uint64_t digest = verdict->shared_bytes;
    for (size_t i = 0; i < verdict->uses.count; i++)
        digest = hash_step(digest, (uintptr_t)verdict->uses.items[i]);
    return digest;
}

struct search {
    struct checker *checker;
    struct pointer_map seen; /* by variable or verdict: the latest kernel to reach it */
    uint32_t kernel;         /* from 1 */
    VECTOR(const struct verdict *) pending;
    size_t steps;
};

static bool is_new(struct search *search, const void *key)
{
    uint32_t *latest = pointer_map_at(&search->checker->scratch, &search->seen, key);
    bool was_seen = *latest == search->kernel;
    *latest = search->kernel;
    return !was_seen;
}

static void reach_function(struct search *search, const ptxfe_symbol *function)
{
    const ptxfe_node *alias = bind_alias_of(function);
    const struct entity *entity =
        alias ? entity_of(ast_field(alias, PTXFE_FIELD_ALIASEE)) : function->entity;
    if (!entity || entity->kind != ENTITY_FUNCTION || !entity_is_defined(entity))
        return;
    const struct verdict *verdict = ast_function_unit_of(entity_declaration(entity))->verdict;
    if (verdict && is_new(search, verdict))
        VECTOR_PUSH(&search->checker->scratch, &search->pending, verdict);
}

static uint64_t shared_bytes_from(struct search *search, const struct verdict *kernel)
{
    uint64_t bytes = 0;
    search->kernel++;
    is_new(search, kernel);
    VECTOR_PUSH(&search->checker->scratch, &search->pending, kernel);
    while (search->pending.count) {
        const struct verdict *verdict = search->pending.items[--search->pending.count];
        bytes = saturating_add(bytes, verdict->shared_bytes);
        for (size_t i = 0; i < verdict->uses.count; i++, search->steps++) {
            const ptxfe_symbol *used = verdict->uses.items[i];
            if (used->entity->kind == ENTITY_FUNCTION && search->steps < MAX_STEPS)
                reach_function(search, used);
            else if (used->entity->space == WORD_SHARED && is_new(search, used))
                bytes = saturating_add(bytes, used->entity->size);
        }
    }
    return bytes;
}

/* Only a warning: ptxas -c leaves the limit to the linker. */
static void check_kernel(struct search *search, const ptxfe_node *kernel)
{
    struct checker *checker = search->checker;
    const struct verdict *verdict = ast_function_unit_of(kernel)->verdict;
    checker->dialect = verdict->dialect;
    const struct isa_target *target = sema_tightest_architecture(checker);
    uint64_t limit = target->shared_kilobytes * (uint64_t)1024;
    uint64_t bytes = shared_bytes_from(search, verdict);
    const ptxfe_node *name = ast_field(kernel, PTXFE_FIELD_NAME);
    if (bytes > limit && !checker->dialect.header_is_broken)
        sema_warning(checker, CODE_SHARED_MEMORY, name,
                     "'%.80s' has %" PRIu64 " bytes of static shared memory, but %s allows %" PRIu64
                     "; use an .extern .shared array, whose size is given at launch",
                     ast_text(name), bytes, isa_string(target->name), limit);
}

void sema_check_shared_memory(struct checker *checker)
{
    struct check_memory *memory = checker->memory;
    struct search search = {.checker = checker};
    checker->diagnostics = &memory->of_shared_memory;
    checker->diagnostics->messages = &checker->module->messages;
    diagnostics_truncate(checker->diagnostics, 0);
    if (!memory->has_shared_variables && !memory->has_shared_in_bodies)
        return;
    AST_FOR_STATEMENTS (statement, &checker->module->root)
        if (ast_is_definition(statement) && statement->word == WORD_ENTRY)
            check_kernel(&search, statement);
}
