/* What the parts that propose candidates share. */
#ifndef FIXES_PROPOSE_H
#define FIXES_PROPOSE_H

#include "fixes/fixes.h"

struct proposer {
    struct arena *arena;
    const char *text; /* of the module */
    struct problem *problem;
    enum code code;
    ptxfe_span fault;
};

static inline const char *text_at(const struct proposer *proposer, ptxfe_span span)
{
    return arena_copy_text(proposer->arena, proposer->text + span.start, span.end - span.start);
}

/* Returns the candidate, which lasts until the next is proposed. */
static inline struct candidate *propose(const struct proposer *proposer, unsigned rank,
                                        ptxfe_span span, const char *text)
{
    struct problem *problem = proposer->problem;
    VECTOR_PUSH(proposer->arena, &problem->candidates,
                (struct candidate){.fix = {span, text}, .rank = rank});
    return &problem->candidates.items[problem->candidates.count - 1];
}

/* A word that people write, and the one that PTX has for it. */
struct synonym {
    char written[16], meant[16];
};

/* The text of an instruction, which has no tree if it matched no form. */
struct instruction_text {
    ptxfe_span mnemonic;
    ptxfe_span operands[16];
    size_t operand_count;
};

/* fixes/habits.c: what comes from C, CUDA and asm(), and slips of punctuation. */
void propose_for_syntax(const struct proposer *proposer);
void propose_for_name(const struct proposer *proposer);

/* fixes/mnemonics.c */
void propose_mnemonics(const struct proposer *proposer, ptxfe_span mnemonic);
void propose_vector_size(const struct proposer *proposer, ptxfe_span mnemonic, size_t length);

/* fixes/operands.c */

/* False if the statement is not plainly an instruction. */
bool split_instruction(const struct proposer *proposer, struct instruction_text *instruction);
void propose_operands(const struct proposer *proposer, const struct instruction_text *instruction);

#endif
