/* Decides what each name at module scope means in the result. */
#include "ast/sources.h"
#include "bind/bind.h"
#include "bind/clash.h"
#include "bind/lookup.h"
#include "transform/link/linker.h"

struct resolver {
    struct linker *linker;
    struct pointer_map numbers[2]; /* of the owners, from 1: by name, and by a range's prefix */
    VECTOR(struct global *) owners;
};

/* ---- Names and places ---- */

struct global *global_of(const struct input *input, const ptxfe_symbol *symbol)
{
    if (!symbol || symbol->entity->is_local || symbol->entity->kind == ENTITY_SPECIAL)
        return NULL;
    if (symbol->is_member)
        symbol = ast_symbol(symbol->entity->name);
    return (scopes_have(input->module->debug.scopes, symbol) ? input->labels : input->globals) +
           symbol->number;
}

struct atom *result_atom(struct linker *linker, struct input *input, const struct atom *atom)
{
    if (input == linker->inputs)
        return (struct atom *)atom;
    struct atom **known = &input->atoms[atom->number];
    if (!*known)
        *known = atom_intern(&linker->plan.module->atoms, atom->text, atom->length);
    return *known;
}

struct atom *unused_name(struct linker *linker, const char *text, bool is_prefix)
{
    for (;;) {
        struct atom *name = edit_derived_name(linker->plan.module, text, is_prefix);
        size_t i = 1;
        while (i < linker->input_count &&
               bind_is_name_new(linker->inputs[i].module, name->text, name->length))
            i++;
        if (i == linker->input_count)
            return name;
    }
}

static ptxfe_span span_in_result(struct linker *linker, const ptxfe_node *node)
{
    struct offset_translator offsets = {.to = linker->plan.module, .from = ast_module_of(node)};
    ptxfe_span span = ast_span(node);
    return (ptxfe_span){ast_translate_offset(&offsets, span.start),
                        ast_translate_offset(&offsets, span.end)};
}

void report_conflict(struct linker *linker, const ptxfe_node *node, const ptxfe_node *other,
                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(&linker->plan.scratch, format, arguments);
    va_end(arguments);
    linker->status =
        plan_refuse(&linker->plan, CODE_LINK_CONFLICT, span_in_result(linker, node), "%s", message);
    report_note(&linker->plan.module->diagnostics, span_in_result(linker, other),
                "the other one is here");
}

/* ---- Public names ---- */

enum strength { UNDEFINED, WEAK, COMMON, STRONG };

static enum strength strength_of(const ptxfe_symbol *symbol)
{
    const struct entity *entity = symbol->entity;
    bool lacks_body =
        entity->kind == ENTITY_FUNCTION && !entity_is_defined(entity) && !bind_alias_of(symbol);
    if (lacks_body || entity->linkage == WORD_EXTERN)
        return UNDEFINED;
    return entity->linkage == WORD_WEAK ? WEAK : entity->linkage == WORD_COMMON ? COMMON : STRONG;
}

/* Among equals the first wins, unless its size is not known or .common lets a larger one win. */
static bool beats(const ptxfe_symbol *later, const ptxfe_symbol *earlier)
{
    enum strength strength = strength_of(later);
    if (strength != strength_of(earlier))
        return strength > strength_of(earlier);
    return (strength == COMMON || strength == UNDEFINED) &&
           later->entity->size > earlier->entity->size;
}

static bool is_integer_against_float(enum word a, enum word b)
{
    return word_is_integer(a) && (word_is_float(b) || b == WORD_F16X2);
}

static bool lists_agree(const struct entity *left, const struct entity *right, ptxfe_field field)
{
    struct nodes ours = signature_list(entity_declaration(left), field);
    struct nodes theirs = signature_list(entity_declaration(right), field);
    for (size_t i = 0; ours.count == theirs.count && i < ours.count; i++) {
        struct entity a = entity_of_parameter(nodes_at(ours, i));
        struct entity b = entity_of_parameter(nodes_at(theirs, i));
        if (a.size != b.size || a.align != b.align || a.is_array != b.is_array ||
            is_integer_against_float(a.type, b.type) || is_integer_against_float(b.type, a.type))
            return false;
    }
    return ours.count == theirs.count;
}

/* How the code that was written for the loser would be wrong with the winner; or NULL. */
static const char *find_mismatch(const ptxfe_symbol *winning, const ptxfe_symbol *losing)
{
    const struct entity *winner = winning->entity;
    const struct entity *loser = losing->entity;
    if (strength_of(losing) == STRONG)
        return "is defined twice";
    if (winner->kind != loser->kind || entity_is_kernel(winner) != entity_is_kernel(loser) ||
        (loser->is_range && winner->member_count != loser->member_count))
        return "is declared as two different kinds of thing";
    if (winner->kind == ENTITY_FUNCTION)
        return lists_agree(winner, loser, PTXFE_FIELD_PARAMETERS) &&
                       lists_agree(winner, loser, PTXFE_FIELD_RESULTS)
                   ? NULL
                   : "is declared with different parameters or results";
    if (winner->space != loser->space)
        return "is declared in two state spaces";
    if (winner->type != loser->type && (entity_is_handle(winner) || entity_is_handle(loser)))
        return "is declared with two different types";
    bool fits = loser->size == winner->size || !loser->size ||
                (loser->linkage == WORD_COMMON && loser->size < winner->size);
    return fits ? NULL : "is declared with two different sizes";
}

static struct global **owner_of(struct resolver *resolver, const struct global *global)
{
    struct arena *scratch = &resolver->linker->plan.scratch;
    uint32_t *number =
        pointer_map_at(scratch, &resolver->numbers[global->symbol->entity->is_range], global->name);
    if (!*number) {
        VECTOR_PUSH(scratch, &resolver->owners, NULL);
        *number = (uint32_t)resolver->owners.count;
    }
    ASSUME(resolver->owners.items);
    return &resolver->owners.items[*number - 1];
}

static void offer_public(struct resolver *resolver, struct global *global)
{
    if (!global->symbol->entity->linkage)
        return;
    struct global **owner = owner_of(resolver, global);
    if (!*owner || beats(global->symbol, (*owner)->symbol))
        *owner = global;
}

static void resolve_public(struct resolver *resolver, struct global *global, struct global *winner)
{
    ASSUME(winner); /* it has been offered itself */
    global->winner = winner;
    const char *mismatch = winner == global ? NULL : find_mismatch(winner->symbol, global->symbol);
    if (mismatch)
        report_conflict(resolver->linker, global->symbol->entity->name,
                        winner->symbol->entity->name, "'%.80s' %s", global->name->text, mismatch);
    if (winner->align < global->align)
        winner->align = global->align;
}

/* ---- Private names ---- */

static void rename_private(struct linker *linker, struct global *global)
{
    const struct entity *entity = global->symbol->entity;
    global->name = unused_name(linker, global->name->text, entity->is_range);
    if (global->input == linker->inputs)
        plan_rename(&linker->plan, global->symbol, global->name);
    if (entity_is_kernel(entity))
        report_warning(&linker->plan.warnings, CODE_KERNEL_RENAMED,
                       span_in_result(linker, entity->name),
                       "another input has the name of this private kernel, so it becomes '%.80s'",
                       global->name->text);
}

static void resolve(struct resolver *resolver, struct global *global)
{
    struct global **owner = owner_of(resolver, global);
    if (global->symbol->entity->linkage)
        resolve_public(resolver, global, *owner);
    else if (*owner && (*owner)->input != global->input)
        rename_private(resolver->linker, global);
    else
        *owner = global;
}

/* ---- A name of one input that a range of another holds, as g<4> holds g1 ---- */

static struct global *range_holding_name(const struct resolver *resolver,
                                         const struct global *global)
{
    const struct atom *prefix = prefix_of(resolver->linker->plan.module, global->name);
    uint32_t number = prefix ? pointer_map_find(&resolver->numbers[true], prefix) : 0;
    struct global *range = number ? resolver->owners.items[number - 1] : NULL;
    bool holds = range && range->name == prefix && range->input != global->input &&
                 split_name(global->name).index < range->symbol->entity->member_count;
    return holds ? range : NULL;
}

static void resolve_member(struct resolver *resolver, struct global *global)
{
    struct global *range =
        global->symbol->entity->is_range ? NULL : range_holding_name(resolver, global);
    if (!range)
        return;
    if (!global->symbol->entity->linkage)
        rename_private(resolver->linker, global);
    else if (!range->symbol->entity->linkage)
        rename_private(resolver->linker, range);
    else if (strength_of(global->symbol) == UNDEFINED)
        resolve_public(resolver, global, range);
    else
        report_conflict(resolver->linker, global->symbol->entity->name, range->symbol->entity->name,
                        "'%.80s' is defined alone, and is also in a range", global->name->text);
}

/* ---- Labels ---- */

struct atom *label_name(struct linker *linker, struct input *input, const struct atom *label)
{
    struct atom *name = result_atom(linker, input, label);
    if (input == linker->inputs || !pointer_map_find(&linker->global_names, name))
        return name;
    if (!input->label_atoms)
        input->label_atoms =
            arena_calloc(&linker->plan.scratch, input->module->atoms.count, sizeof(struct atom *));
    struct atom **renamed = &input->label_atoms[label->number];
    if (!*renamed)
        *renamed = unused_name(linker, name->text, false);
    return *renamed;
}

/* ---- All of them ---- */

static struct global *list_globals(struct linker *linker, struct input *input,
                                   const struct scopes *scopes)
{
    struct global *globals =
        arena_calloc(&linker->plan.scratch, scopes->symbols.count, sizeof *globals);
    for (size_t i = 0; i < scopes->symbols.count; i++) {
        ptxfe_symbol *symbol = scopes->symbols.items[i];
        const struct entity *entity = symbol->entity;
        if (!symbol->is_member && !entity->is_local && entity->kind != ENTITY_SPECIAL)
            globals[i] = (struct global){.symbol = symbol,
                                         .input = input,
                                         .name = result_atom(linker, input, symbol->name),
                                         .winner = &globals[i],
                                         .align = entity->align};
    }
    return globals;
}

static void for_all(struct resolver *resolver, void (*visit)(struct resolver *, struct global *))
{
    const struct linker *linker = resolver->linker;
    for (const struct input *input = linker->inputs; input < linker->inputs + linker->input_count;
         input++) {
        for (size_t i = 0; i < input->module->top.scopes->symbols.count; i++)
            if (input->globals[i].symbol)
                visit(resolver, &input->globals[i]);
        for (size_t i = 0; i < input->module->debug.scopes->symbols.count; i++)
            if (input->labels[i].symbol)
                visit(resolver, &input->labels[i]);
    }
}

void resolve_symbols(struct linker *linker)
{
    for (struct input *input = linker->inputs; input < linker->inputs + linker->input_count;
         input++) {
        size_t atom_count = input == linker->inputs ? 0 : input->module->atoms.count;
        input->atoms = arena_calloc(&linker->plan.scratch, atom_count, sizeof(struct atom *));
        input->globals = list_globals(linker, input, input->module->top.scopes);
        input->labels = list_globals(linker, input, input->module->debug.scopes);
    }
    struct resolver resolver = {.linker = linker};
    for_all(&resolver, offer_public);
    for_all(&resolver, resolve);
    if (resolver.numbers[true].count)
        for_all(&resolver, resolve_member);
    linker->global_names = resolver.numbers[false];
}
