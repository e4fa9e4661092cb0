/* The actions that resolve an instruction to its form. */
#include "ast/form.h"
#include "grammar/parser.h"

static void append_to_mnemonic(struct parser *parser, struct lexeme word)
{
    for (uint32_t i = 0; i < word.atom->length; i++)
        VECTOR_PUSH(&parser->scratch, &parser->mnemonic, word.atom->text[i]);
    parser->mnemonic_end = word.end;
}

void start_spaced_mnemonic(struct parser *parser, struct lexeme opcode, struct lexeme modifier)
{
    push_mnemonic(parser, opcode);
    parser->mnemonic.count = 0;
    parser->mnemonic_has_gap = false;
    append_to_mnemonic(parser, opcode);
    add_modifier(parser, modifier);
}

/* The first gap is kept, since it may not fall inside a name such as `mul.lo`. */
void add_modifier(struct parser *parser, struct lexeme modifier)
{
    if (modifier.start != parser->mnemonic_end && !parser->mnemonic_has_gap) {
        VECTOR_PUSH(&parser->scratch, &parser->mnemonic, ' ');
        parser->mnemonic_has_gap = true;
    }
    append_to_mnemonic(parser, modifier);
}

void end_spaced_mnemonic(struct parser *parser)
{
    top_part(parser)->atom =
        atom_intern(&parser->module->atoms, parser->mnemonic.items, parser->mnemonic.count);
}

/* The place of some of a mnemonic's dot-separated words. Gaps in it only shorten the span. */
static ptxfe_span span_of_words(const ptxfe_node *mnemonic, int first, int last)
{
    const char *text = mnemonic->atom->text;
    ptxfe_span span = {mnemonic->start, mnemonic->start + mnemonic->atom->length};
    int word = 0;
    for (uint32_t at = 0; text[at]; at++) {
        if (text[at] != '.')
            continue;
        if (++word == first)
            span.start = mnemonic->start + at;
        if (word == last + 1)
            span.end = mnemonic->start + at;
    }
    return span;
}

/* Reports an instruction that matches no form, and returns its variant if it is to be kept. */
static const struct isa_variant *report_mismatch(struct parser *parser, const ptxfe_node *mnemonic,
                                                 const struct isa_shape *shapes, size_t count,
                                                 uint32_t end)
{
    struct isa_mismatch mismatch =
        isa_describe_mismatch(&parser->scratch, mnemonic->atom, shapes, count);
    ptxfe_span span = {end - 1, end};
    if (mismatch.operand == ISA_AT_MNEMONIC)
        span = span_of_words(mnemonic, mismatch.first_word, mismatch.last_word);
    else if ((size_t)mismatch.operand < count)
        span = ast_span(mnemonic + 1 + mismatch.operand);

    bool is_kept = parser->module->allows_unknown;
    if (is_kept)
        report_warning(parser->diagnostics, CODE_UNKNOWN_INSTRUCTION, span, "%s", mismatch.message);
    else
        statement_error(parser, mismatch.code, span, "%s", mismatch.message);
    if (mismatch.note)
        report_note(parser->diagnostics, span, "%s", mismatch.note);
    return is_kept ? isa_unknown_variant(parser->arena, mnemonic->atom) : NULL;
}

static const struct isa_variant *match(struct parser *parser, const ptxfe_node *mnemonic,
                                       struct nodes operands, uint32_t end)
{
    struct isa_shape shapes[AST_MAX_SHAPES];
    size_t count = ast_shapes_of(operands, shapes);
    const struct isa_variant *variant = isa_match_operands(
        isa_resolve_spelling(&parser->module->arena, mnemonic->atom), shapes, count);
    if (!variant && !parser->has_error)
        variant = report_mismatch(parser, mnemonic, shapes, count, end);
    return variant;
}

/* A byte for each operand, if their kinds alone give their shapes; else 0. */
static uint64_t simple_kinds(struct nodes operands)
{
    const uint64_t simple =
        KIND_BIT(NAME) | KIND_BIT(INTEGER) | KIND_BIT(FLOAT) | KIND_BIT(ADDRESS);
    uint64_t kinds = 0;
    uint64_t seen = 0;
    for (size_t i = 0; i < operands.count; i++) {
        kinds = kinds << 8 | operands.slots[i].kind;
        seen |= (uint64_t)1 << operands.slots[i].kind;
    }
    return operands.count <= sizeof kinds && !(seen & ~simple) ? kinds : 0;
}

/* Nine instructions in ten repeat a recent match, which spares them a tenth of their parse. */
void finish_instruction(struct parser *parser, uint32_t start, uint32_t end)
{
    ptxfe_node *mnemonic = parser->parts.items + (parser->parts.items->kind != PTXFE_NODE_MNEMONIC);
    struct nodes operands = {mnemonic + 1, (size_t)(top_part(parser) - mnemonic)};
    uint64_t kinds = simple_kinds(operands);
    struct recent_match *recent =
        &parser->recent_matches[hash_step(kinds, (uintptr_t)mnemonic->atom) % RECENT_MATCHES];
    if (recent->mnemonic == mnemonic->atom && recent->kinds == kinds) {
        mnemonic->variant = recent->variant;
        finish_statement(parser, PTXFE_NODE_INSTRUCTION, start, end);
        return;
    }
    const struct isa_variant *variant = match(parser, mnemonic, operands, end);
    if (kinds && variant && variant->form)
        *recent = (struct recent_match){mnemonic->atom, kinds, variant};
    if (variant)
        ast_set_variant(mnemonic, operands, variant);
    else
        parser->parts.count = 0;
    finish_statement(parser, PTXFE_NODE_INSTRUCTION, start, end);
}
