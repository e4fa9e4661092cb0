/* The types of registers, as rows of isa_types. */
#ifndef SEMA_TYPES_H
#define SEMA_TYPES_H

#include "sema/checker.h"

/* The row of isa_types for a declared type. The description lists its first types in the order of
 * their words, from row 1, and tests/sema/instruction_test.c holds it to that. */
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

#endif
