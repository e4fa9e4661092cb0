/* Candidates for operands that are in the wrong place or shape. */
#include "bind/entity.h"
#include "fixes/propose.h"

#include <ctype.h>
#include <string.h>

static const char *skip_space(const char *at)
{
    return at + strspn(at, " \t\r\n");
}

static const char *skip_word(const char *at)
{
    while (isalnum((unsigned char)*at) || (*at && strchr("_$%.:", *at)))
        at++;
    return at;
}

/* The comma or semicolon after an operand, or the end of the text. */
static const char *end_of_operand(const char *at)
{
    for (int depth = 0; *at && *at != ';' && (*at != ',' || depth); at++)
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
    return at;
}

bool split_instruction(const struct proposer *proposer, struct instruction_text *instruction)
{
    uint32_t base = proposer->problem->statement.start;
    const char *text = text_at(proposer, proposer->problem->statement);
    const char *start = *text == '@' ? skip_space(skip_word(text + strspn(text, "@! \t"))) : text;
    if (!isalpha((unsigned char)*start) || strstr(text, "//") || strstr(text, "/*"))
        return false;
    const char *end = skip_word(start);
    while (*skip_space(end) == '.')
        end = skip_word(skip_space(end));
    *instruction = (struct instruction_text){
        .mnemonic = {base + (uint32_t)(start - text), base + (uint32_t)(end - text)}};
    for (start = skip_space(end); *start && *start != ';';
         start = skip_space(end + (*end == ','))) {
        if (instruction->operand_count == COUNT_OF(instruction->operands))
            return false;
        const char *last = end = end_of_operand(start);
        while (last > start && isspace((unsigned char)last[-1]))
            last--;
        instruction->operands[instruction->operand_count++] =
            (ptxfe_span){base + (uint32_t)(start - text), base + (uint32_t)(last - text)};
    }
    return true;
}

/* The others keep their order, which is what a selp means by them. */
static void propose_move_to_end(const struct proposer *proposer,
                                const struct instruction_text *instruction, size_t moved,
                                const char *cause)
{
    const ptxfe_span *operands = instruction->operands;
    if (moved + 1 >= instruction->operand_count)
        return;
    uint32_t end = operands[instruction->operand_count - 1].end;
    propose(proposer, 0, (ptxfe_span){operands[moved].start, end},
            arena_format(proposer->arena, "%s, %s",
                         text_at(proposer, (ptxfe_span){operands[moved + 1].start, end}),
                         text_at(proposer, operands[moved])))
        ->cause = cause;
}

static void propose_shapes(const struct proposer *proposer,
                           const struct instruction_text *instruction, size_t faulty)
{
    const char *operand = text_at(proposer, instruction->operands[faulty]);
    if (operand[0] == '{') {
        size_t length = 1;
        for (const char *at = operand; *at; at++)
            length += *at == ',';
        propose_vector_size(proposer, instruction->mnemonic, length);
    } else if (operand[0] != '[') {
        propose(proposer, 1, instruction->operands[faulty],
                arena_format(proposer->arena, "[%s]", operand));
    }
    if (instruction->operand_count == 2 &&
        (proposer->text[instruction->operands[0].start] == '[') !=
            (proposer->text[instruction->operands[1].start] == '['))
        propose_move_to_end(proposer, instruction, 0, "the destination comes first");
}

void propose_operands(const struct proposer *proposer, const struct instruction_text *instruction)
{
    size_t faulty = 0;
    while (faulty < instruction->operand_count &&
           instruction->operands[faulty].end <= proposer->fault.start)
        faulty++;
    if (faulty == instruction->operand_count)
        return;
    const struct entity *entity = entity_of(proposer->problem->diagnostic->node);
    if (proposer->code != CODE_OPERAND_TYPE)
        propose_shapes(proposer, instruction, faulty);
    else if (faulty > 0 && entity && entity->type == WORD_PRED)
        propose_move_to_end(proposer, instruction, faulty, "the predicate goes last");
}
