/* What the parts that check an instruction share. They judge names that are already bound. */
#ifndef SEMA_INSTRUCTION_H
#define SEMA_INSTRUCTION_H

#include "isa/checks.h"
#include "sema/checker.h"

/* An operand, or one part of a pair or group, and what its variant wants of it. */
struct operand_use {
    struct checker *checker;
    const struct isa_variant *variant;
    const struct isa_operand *operand;
    bool is_guarded;
};

/* The row of isa_types for a declared type; the description lists them in the order of words. */
static inline unsigned sema_type_row(enum word type)
{
    return (unsigned)(type - WORD_PRED + 1) % 32;
}

/* The row of .b8, .b16 and so on. */
static inline unsigned sema_bits_row(unsigned bits)
{
    return sema_type_row(WORD_B8) + (unsigned)__builtin_ctz(bits / 8 | 16);
}

/* The type of a register or special register, as a row of isa_types. */
static inline unsigned sema_register_type(const struct entity *entity)
{
    return entity_special(entity) ? entity->special->type : sema_type_row(entity->type);
}

/* The same, except that ptxas takes a special register for untyped bits where it is only a part of
 * an operand. */
static inline unsigned sema_part_type(const struct entity *entity)
{
    unsigned row = sema_register_type(entity);
    return entity_special(entity) && isa_types[row].bits > 1 ? sema_bits_row(isa_types[row].bits)
                                                             : row;
}

/* 1 for a scalar. */
static inline unsigned sema_vector_length(const struct entity *entity)
{
    unsigned length = entity_special(entity) ? entity_special(entity)->length : entity->vector;
    return length ? length : 1;
}

static inline bool sema_is_scalar_register(const struct entity *entity, uint32_t types)
{
    return entity->kind == ENTITY_REGISTER && entity->vector == 1 &&
           (types >> sema_type_row(entity->type) & 1);
}

/* sema/instructions/operands.c. Each check returns false after reporting one error. */

/* Reports "operand 'a' of 'add.s32' " and then the message, with a note at the declaration of the
 * name in `node` if it has one. Returns false. */
bool sema_operand_error(const struct operand_use *use, enum code code, const ptxfe_node *node,
                        const char *format, ...) PRINTF_LIKE(4);

/* Warns of a name that makes no sense here, but that ptxas takes. Returns true. */
bool sema_operand_warning(const struct operand_use *use, const ptxfe_node *node,
                          const char *wanted);

bool sema_check_value(const struct operand_use *use, const ptxfe_node *node);
bool sema_check_constant(const struct operand_use *use, const ptxfe_node *node);
bool sema_check_integer(const struct operand_use *use, const ptxfe_node *node, const char *what);

/* That `node`, a name with or without a selector, is a single register; it may be a special one. */
bool sema_check_single(const struct operand_use *use, const ptxfe_node *node);
bool sema_wrong_type(const struct operand_use *use, const ptxfe_node *node);

/* sema/instructions/vectors.c */

/* Whether a vector whose elements have one of these types fits. */
bool sema_vector_fits(const struct isa_operand *operand, uint32_t types);

bool sema_check_braces(const struct operand_use *use, const ptxfe_node *vector);

/* sema/instructions/addresses.c */

bool sema_check_address(const struct operand_use *use, const ptxfe_node *node);
bool sema_check_address_value(const struct operand_use *use, const ptxfe_node *node);
bool sema_check_handle(const struct operand_use *use, const ptxfe_node *node);

/* sema/gates.c */

static inline bool sema_meets(const struct checker *checker, unsigned version, uint64_t targets)
{
    return checker->dialect.version >= version &&
           (targets & isa_target_bit(checker->dialect.target));
}

/* Records that the module needs this version and one of these targets, and says whether it has
 * them or must be given the benefit of the doubt. */
static inline bool sema_passes_gate(struct checker *checker, unsigned version, uint64_t targets)
{
    if (version > checker->verdict->needed_version)
        checker->verdict->needed_version = version;
    checker->verdict->fitting_targets &= targets;
    return sema_meets(checker, version, targets) || checker->dialect.header_is_broken;
}

/* Reports what an unmet `needs` asks of `what`. */
void sema_report_needs(struct checker *checker, const ptxfe_node *node, const char *what,
                       const struct isa_rule *rule);

/* Whether the module meets a test of the version or target; any other test passes. */
bool sema_module_passes(const struct checker *checker, const struct isa_test *test);

/* Whether this version and target have the special register that `name` is bound to. */
bool sema_check_special(struct checker *checker, const ptxfe_node *name);

/* sema/instructions/rules.c */

/* Applies the `needs`, `refuse` and `check` clauses. With unsound operands, only the `needs` that
 * do not look at them. */
void sema_apply_rules(struct checker *checker, const ptxfe_node *instruction,
                      bool operands_are_sound);

/* The rules that the description names with `check NAME`. They run when the operands are sound. */
#define DECLARE_RULE(name)                                                                         \
    void sema_rule_##name(struct checker *checker, const ptxfe_node *instruction);
ISA_CHECKS(DECLARE_RULE)

#endif
