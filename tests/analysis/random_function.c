#include "tests/analysis/random_function.h"

static int pick(uint64_t *seed, int bound)
{
    return (int)random_below(seed, (unsigned)bound);
}

static void add_jump(struct program *program, uint64_t *seed, int at)
{
    struct step *step = &program->steps[at];
    int kind = pick(seed, 8);
    int targets = kind == 0 ? 0 : kind == 1 ? 3 : 1;
    while ((int)step->next_count < targets)
        step->next[step->next_count++] = pick(seed, program->count);
    if (kind == 1)
        add(&program->text, "t%d: .branchtargets L%d, L%d, L%d; ", at, step->next[0], step->next[1],
            step->next[2]);
    add(&program->text, "%s", step->is_guarded ? "@p " : "");
    if (kind == 0) {
        add(&program->text, "%s;\n", pick(seed, 2) ? "ret" : "trap");
        step->next[step->next_count++] = program->count;
    } else if (kind == 1) {
        add(&program->text, "brx.idx r%d, t%d;\n", step->reads[0] = pick(seed, REGISTERS), at);
    } else {
        add(&program->text, "bra L%d;\n", step->next[0]);
    }
}

static void add_step(struct program *program, uint64_t *seed, int at)
{
    struct step *step = &program->steps[at];
    int kind = pick(seed, 8);
    bool jumps = kind < 3;
    *step = (struct step){{NONE, NONE}, NONE, .is_guarded = pick(seed, 4) < (jumps ? 3 : 1)};
    add(&program->text, "L%d: ", at);
    if (jumps) {
        add_jump(program, seed, at);
    } else if (kind == 3) {
        step->reads[0] = pick(seed, REGISTERS);
        add(&program->text, "%sst.b32 [w], r%d;\n", step->is_guarded ? "@p " : "", step->reads[0]);
    } else {
        step->writes = pick(seed, REGISTERS);
        step->reads[0] = pick(seed, REGISTERS);
        step->reads[1] = pick(seed, REGISTERS);
        step->is_removable = true;
        add(&program->text, "%sadd.s32 r%d, r%d, r%d;\n", step->is_guarded ? "@p " : "",
            step->writes, step->reads[0], step->reads[1]);
    }
    if (!jumps || step->is_guarded)
        step->next[step->next_count++] = at + 1;
}

void generate(struct program *program, uint64_t *seed, int padding)
{
    *program = (struct program){.count = 1 + pick(seed, MAX_STEPS)};
    add(&program->text, HEADER ".entry f() {\n.reg .pred p; .reg .b64 w;\n");
    for (int i = 0; i < REGISTERS; i++) {
        add(&program->text, ".reg .b32 r%d", i);
        for (int j = pick(seed, padding); j > 0; j--)
            add(&program->text, ", u%d_%d", i, j);
        add(&program->text, ";\n");
    }
    for (int at = 0; at < program->count; at++)
        add_step(program, seed, at);
    add(&program->text, "}\n");
    program->steps[program->count] = (struct step){{NONE, NONE}, NONE, .next_count = 0};
    program->subject = analyse(program->text.bytes, true);

    int at = 0;
    for (size_t i = 0; i < program->subject.block_count; i++) {
        ptxfe_basic_block block = block_at(&program->subject, i);
        program->first[i] = program->last[i] = at;
        for (size_t j = 0; j < block.instruction_count; j++)
            program->nodes[program->last[i] = at++] = block.instructions[j];
    }
    ck_assert_int_eq(at, program->count);
}

void discard(struct program *program)
{
    subject_free(&program->subject);
    free(program->text.bytes);
}

void expect(const struct program *program, bool holds, const char *what, size_t where)
{
    if (!holds)
        ck_abort_msg("%s is wrong at %zu in\n%s", what, where, strstr(program->text.bytes, "L0:"));
}

bool has_path(const struct program *program, int from, int to, int avoided, uint64_t *seen)
{
    if (from == avoided || *seen >> from & 1)
        return false;
    *seen |= (uint64_t)1 << from;
    bool is_found = from == to;
    for (size_t i = 0; i < program->steps[from].next_count && !is_found; i++)
        is_found = has_path(program, program->steps[from].next[i], to, avoided, seen);
    return is_found;
}
