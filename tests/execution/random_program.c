/* Prints random kernels with guards, loops and calls: in PTX, or their twins in C, which owe
 * nothing to the library.
 *
 *     random_program SEED whole|first|second|c
 *
 * `first` and `second` are the whole in two modules that call each other, and whose private names
 * clash. */
#include "launch.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (unsigned)(sizeof(array) / sizeof *(array))

enum { PROGRAMS = 8, FUNCTIONS = 4, STEPS = 12, REGISTERS = 5, PREDICATES = 3, MAX_PARAMETERS = 3 };

static enum part { FIRST, SECOND, WHOLE, TWIN } wanted;
static bool is_shown; /* whether the present function is in that part */
static uint64_t state;

static unsigned pick(unsigned bound)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(state >> 33) % bound;
}

/* ---- Writing in both languages ---- */

/* What $a, $b and so on stand for. */
static char words[128][32];

__attribute__((format(printf, 2, 3))) static void let(int letter, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words[letter], sizeof *words, format, arguments);
    va_end(arguments);
}

static void say(const char *ptx, const char *c)
{
    if (!is_shown)
        return;
    for (const char *at = wanted == TWIN ? c : ptx; *at; at++)
        if (*at == '$')
            fputs(words[(unsigned char)*++at], stdout);
        else
            putchar(*at);
}

/* $d and $r are registers, $a and $b registers or constants, $p and $q predicates, and $o an offset
 * into 16 bytes. $@ is the guard, if there is one. */
static void choose_operands(void)
{
    static const unsigned constants[] = {0, 1, 2, 3, 7, 32, 255, 0x80000000, 0xFFFFFFFF};
    let('d', "r%u", pick(REGISTERS));
    let('r', "r%u", pick(REGISTERS));
    for (int letter = 'a'; letter <= 'b'; letter++)
        if (pick(4))
            let(letter, "r%u", pick(REGISTERS));
        else
            let(letter, "%uU", constants[pick(COUNT_OF(constants))]);
    let('p', "p%u", pick(PREDICATES));
    let('q', "%s", pick(2) ? "!" : "");
    snprintf(strchr(words['q'], 0), 4, "p%u", pick(PREDICATES));
    let('o', "%u", 4 * pick(4));
    let('@', wanted == TWIN ? "if (%s) " : "@%s ", words['q']);
    if (pick(3))
        let('@', "%s", "");
}

static const struct {
    const char *ptx, *c;
} operations[] = {
    {"$@add.u32 $d, $a, $b;", "$@$d = $a + $b;"},
    {"$@mad.lo.u32 $d, $r, 33, $a;", "$@$d = $r * 33 + $a;"},
    {"$@xor.b32 $d, $d, $a;", "$@$d ^= $a;"},
    {"$@mov.b32 $d, $a;", "$@$d = $a;"},
    {"$@shr.u32 $d, $r, 3;", "$@$d = $r >> 3;"},
    {"$@selp.b32 $d, $a, $b, $p;", "$@$d = $p ? $a : $b;"},
    {"$@setp.lt.u32 $p, $r, $b;", "$@$p = $r < $b;"},
    {"and.b32 t, $r, 4; $@setp.ne.and.u32 $p, t, 0, $q;", "$@$p = $r & 4 && $q;"},
    {"add.cc.u32 t, $r, $a; $@add.cc.u32 t, $d, $b; addc.u32 $d, $d, 0;",
     "t = $r + $a < $a; $@t = $d + $b < $b; $d += t;"},
    {"mov.b32 t, $a; { .reg .b32 $d; mov.b32 $d, 5; add.u32 t, t, $d; } $@mov.b32 $d, t;",
     "$@$d = $a + 5;"},
    {"$@st.local.u32 [own+$o], $a;", "$@own[$o / 4] = $a;"},
    {"$@ld.local.u32 $d, [own+$o];", "$@$d = own[$o / 4];"},
    {"cvta.local.u64 w, own; $@ld.u32 $d, [w+$o];", "$@$d = own[$o / 4];"},
    {"$@atom.global.add.u32 $d, [$T+$o], $r;", "$@t = $T[$o / 4], $T[$o / 4] += $r, $d = t;"},
    {"ld.global.u32 t, [trace]; mad.lo.u32 t, t, 31, $r; $@st.global.u32 [trace], t;",
     "$@trace = trace * 31 + $r;"},
};

/* ---- Parameters and results. In C, each is a `bytes`. ---- */

struct shape {
    unsigned size; /* 0 for no result */
    bool is_register;
};

static struct signature {
    struct shape result, parameters[MAX_PARAMETERS];
    unsigned count;
    enum part home;
} signatures[PROGRAMS * FUNCTIONS];

static struct shape pick_shape(void)
{
    static const struct shape shapes[] = {{4, true}, {4, false}, {8, false}, {16, false}};
    return shapes[pick(COUNT_OF(shapes))];
}

/* Declares $n. */
static void declare(struct shape shape)
{
    say(shape.is_register ? ".reg .b32 $n"
        : shape.size == 4 ? ".param .b32 $n"
        : shape.size == 8 ? ".param .b64 $n"
                          : ".param .align 8 .b8 $n[16]",
        "bytes $n");
}

/* Fills $n, or mixes it into registers. The pieces are mostly words, so both sides often agree. */
static void transfer(struct shape shape, bool is_load)
{
    bool is_in_words = pick(3) || shape.is_register;
    for (unsigned offset = 0, size = 0; offset < shape.size; offset += size) {
        size = is_in_words ? 4 : 1U << pick(4);
        while (offset % size || offset + size > shape.size)
            size /= 2;
        let('d', "r%u", pick(REGISTERS));
        let('r', "r%u", pick(REGISTERS));
        let('o', "%u", offset);
        let('s', "%u", 8 * size);
        if (size == 8 && is_load)
            say("ld.param.v2.b32 {t, u}, [$n+$o]; add.u32 t, t, u; $@xor.b32 $d, $d, t;\n",
                "$@$d ^= get($n, $o, 32) + get($n, $o + 4, 32);\n");
        else if (size == 8)
            say("mov.b64 w, {$d, $r}; st.param.b64 [$n+$o], w;\n",
                "put(&$n, $o, 32, $d); put(&$n, $o + 4, 32, $r);\n");
        else if (is_load)
            say(shape.is_register ? "$@xor.b32 $d, $d, $n;\n"
                                  : "ld.param.s$s t, [$n+$o]; $@xor.b32 $d, $d, t;\n",
                "$@$d ^= get($n, $o, $s);\n");
        else
            say(shape.is_register ? "mov.b32 $n, $r;\n" : "st.param.b$s [$n+$o], $r;\n",
                "put(&$n, $o, $s, $r);\n");
    }
}

static void write_header(unsigned function)
{
    const struct signature *signature = &signatures[function];
    let('f', "%u", function);
    say(wanted == WHOLE || wanted == signature->home ? ".visible .func " : ".extern .func ",
        "bytes ");
    if (signature->result.size && wanted != TWIN) {
        let('n', "result");
        say("(", "");
        declare(signature->result);
        say(") ", "");
    }
    say("f$f(", "f$f(");
    for (unsigned i = 0; i < signature->count; i++) {
        let('n', "x%u", i);
        say(i ? ", " : "", i ? ", " : "");
        declare(signature->parameters[i]);
    }
    say(")", ")");
}

/* ---- Steps ---- */

/* A register parameter gets a register of the caller's, or a constant, with no copy between. */
static void write_call(unsigned callee)
{
    const struct signature *signature = &signatures[callee];
    say("{\n", "{\n");
    for (unsigned i = 0; i < signature->count; i++) {
        let('n', "y%u", i);
        let('0' + (int)i, "%s",
            signature->parameters[i].is_register && wanted != TWIN ? words[i % 2 ? 'a' : 'b']
                                                                   : words['n']);
        if (signature->parameters[i].is_register) {
            say("",
                i % 2 ? "bytes $n; put(&$n, 0, 32, $a);\n" : "bytes $n; put(&$n, 0, 32, $b);\n");
            continue;
        }
        declare(signature->parameters[i]);
        say(";\n", ";\n");
        transfer(signature->parameters[i], false);
    }
    let('f', "%u", callee);
    let('n', "answer");
    if (signature->result.is_register) {
        say("$@call ($d), f$f, (", "$@$d = get(f$f(");
    } else if (signature->result.size) {
        declare(signature->result);
        say("; $@call ($n), f$f, (", "; $@$n = (f$f(");
    } else {
        say("$@call f$f, (", "$@(f$f(");
    }
    const char *lists[] = {"", "$0", "$0, $1", "$0, $1, $2"};
    say(lists[signature->count], lists[signature->count]);
    say(");\n", signature->result.is_register ? "), 0, 32);\n" : "));\n");
    if (!signature->result.is_register)
        transfer(signature->result, true);
    say("}\n", "}\n");
}

/* A parameter is read again, changed, or read through its address. */
static void write_parameter_use(const struct signature *signature)
{
    unsigned index = pick(signature->count);
    struct shape shape = signature->parameters[index];
    let('n', "x%u", index);
    let('o', "%u", 4 * pick(shape.size / 4));
    if (pick(3))
        transfer(shape, true);
    else if (shape.is_register)
        transfer(shape, false);
    else
        say("mov.u64 w, $n; $@ld.local.u32 $d, [w+$o];\n", "$@$d = get($n, $o, 32);\n");
}

static void write_return(const struct signature *signature, bool is_last)
{
    let('n', "result");
    bool has_stores = signature->result.size && !signature->result.is_register;
    if (has_stores && !is_last)
        say("{ @$p bra stay;\n", "if (!$p) {\n");
    transfer(signature->result, false);
    if (is_last)
        say(pick(4) ? "ret;\n" : "", "return result;\n");
    else if (has_stores)
        say("ret; stay: }\n", "return result; }\n");
    else
        say("@$q ret;\n", "if ($q) return result;\n");
}

/* A jump may lead anywhere, so loops can be irreducible. Those that may go back use up fuel. */
static void write_jump(unsigned step)
{
    unsigned kind = pick(4);
    for (int letter = 'x'; letter <= 'z'; letter++)
        let(letter, "L%u", kind ? pick(STEPS + 1) : step + 1 + pick(STEPS - step));
    if (kind == 0)
        say("$@bra $x;\n", "$@goto $x;\n");
    else if (kind == 1)
        say("sub.s32 fuel, fuel, 1; setp.gt.s32 go, fuel, 0; rem.u32 t, $r, 3;\n"
            "{ list: .branchtargets $x, $y, $z; @go brx.idx t, list; }\n",
            "if (--fuel > 0) switch ($r % 3) { case 0: goto $x; case 1: goto $y; case 2: goto $z; "
            "}\n");
    else
        say("sub.s32 fuel, fuel, 1; setp.gt.and.s32 go, fuel, 0, $q; @go bra $x;\n",
            "if (--fuel > 0 && $q) goto $x;\n");
}

/* A function calls only later ones of its program, whose first is the kernel. */
static void write_step(unsigned function, unsigned step)
{
    unsigned later = FUNCTIONS - 1 - function % FUNCTIONS;
    bool is_kernel = function % FUNCTIONS == 0;
    unsigned kind = pick(14);
    choose_operands();
    if (kind < 2U + is_kernel && later) {
        write_call(function + 1 + pick(later));
    } else if (kind == 3 || kind == 4) {
        write_jump(step);
    } else if (kind == 5 && !is_kernel) {
        write_return(&signatures[function], false);
    } else if (kind == 6 && !is_kernel && signatures[function].count) {
        write_parameter_use(&signatures[function]);
    } else {
        unsigned operation = pick(COUNT_OF(operations));
        say(operations[operation].ptx, operations[operation].c);
        say("\n", "\n");
    }
}

/* ---- Functions ---- */

static void write_start(unsigned function)
{
    const struct signature *signature = &signatures[function];
    let('f', "%u", function);
    if (function % FUNCTIONS)
        write_header(function);
    else
        say(".visible .entry kernel$f(.param .u64 inputs, .param .u64 outputs)",
            "void kernel$f(const struct thread_input *inputs, struct thread_output *outputs)");
    say("\n{\n.reg .b32 r<5>, t, u, fuel; .reg .b64 w; .reg .pred p<3>, go;\n"
        ".local .align 16 .b8 own[16];\n.loc 1 $f 1\nst.local.v4.u32 [own], {1, 2, 3, $f};\n"
        "mov.b32 r0, 1; mov.b32 r1, 20; mov.b32 r2, $f; mov.b32 r3, -4; mov.b32 fuel, 5;\n"
        "mov.u32 r4, %tid.x;\n",
        "\n{\nuint32_t r0 = 1, r1 = 20, r2 = $f, r3 = -4, r4 = ptx_tid_x, t, own[] = {1, 2, 3, "
        "$f};\n"
        "int fuel = 5, p0, p1, p2; bytes result = {0};\n");
    if (function % FUNCTIONS == 0)
        say("ld.param.u64 w, [inputs]; mad.wide.u32 w, r4, $I, w; ld.v4.u32 {r0, r1, r2, r3}, "
            "[w+16];\n"
            "mov.b32 r3, 0;\n",
            "r0 = inputs[r4].a, r1 = inputs[r4].b, r2 = inputs[r4].c, r3 = 0;\n");
    let('@', "%s", "");
    for (unsigned i = 0; i < signature->count; i++) {
        let('n', "x%u", i);
        transfer(signature->parameters[i], true);
    }
    say("setp.lt.u32 p0, r0, r1; setp.lt.s32 p1, r2, r3; setp.gt.u32 p2, r4, 30;\n",
        "p0 = r0 < r1, p1 = (int)r2 < (int)r3, p2 = r4 > 30;\n");
}

static void write_function(unsigned function)
{
    enum part home = signatures[function].home;
    is_shown = wanted >= WHOLE || wanted == home;
    let('T', wanted >= WHOLE ? "table%d" : "table", home);
    write_start(function);
    for (unsigned step = 0; step <= STEPS; step++) {
        let('l', "%u", step);
        say("L$l:\n", "L$l:;\n");
        if (step < STEPS)
            write_step(function, step);
    }
    if (function % FUNCTIONS)
        write_return(&signatures[function], true);
    else
        say("ld.param.u64 w, [outputs]; mov.u32 t, %tid.x; mov.u32 u, %ctaid.x; mad.lo.u32 t, u, "
            "64, t;\n"
            "mad.wide.u32 w, t, $O, w; ld.global.u32 t, [trace]; st.v4.u32 [w], {r0, r1, r2, t};\n",
            "memcpy(&outputs[ptx_ctaid_x * 64 + ptx_tid_x], (uint32_t[]){r0, r1, r2, trace}, "
            "16);\n");
    say("}\n", "}\n");
}

static void write_prologue(void)
{
    is_shown = true;
    say(".version 8.0\n.target sm_80\n.address_size 64\n.file 1 \"random\"\n",
        "#include \"launch.h\"\n#include <string.h>\ntypedef struct { char at[16]; } bytes;\n"
        "static void put(bytes *b, int at, int bits, uint32_t x) { memcpy(b->at + at, &x, bits / "
        "8); }\n"
        "static uint32_t get(bytes b, int at, int bits) { uint32_t x = 0;\n"
        "memcpy(&x, b.at + at, bits / 8); return (int32_t)(x << (32 - bits)) >> (32 - bits); }\n");
    say(wanted == SECOND ? ".extern .global .u32 trace;\n" : ".visible .global .u32 trace;\n",
        "uint32_t trace;\n");
    for (enum part home = FIRST; home <= SECOND; home++) {
        let('T', wanted >= WHOLE ? "table%d" : "table", home);
        let('h', "%d", home);
        if (wanted >= WHOLE || wanted == home)
            say(".global .u32 $T[4] = {$h, 5, 6};\n", "uint32_t $T[4] = {$h, 5, 6};\n");
    }
    for (unsigned function = 0; function < COUNT_OF(signatures); function++) {
        struct signature *signature = &signatures[function];
        signature->home = pick(2) ? FIRST : SECOND;
        if (function % FUNCTIONS == 0)
            continue;
        signature->result = pick(5) ? pick_shape() : (struct shape){0};
        signature->count = pick(MAX_PARAMETERS + 1);
        for (unsigned i = 0; i < signature->count; i++)
            signature->parameters[i] = pick_shape();
        write_header(function);
        say(";\n", ";\n");
    }
}

int main(int argc, char **argv)
{
    static const char *const parts[] = {"first", "second", "whole", "c"};
    if (argc != 3)
        return 2;
    state = strtoull(argv[1], NULL, 10);
    while (wanted < TWIN && strcmp(argv[2], parts[wanted]) != 0)
        wanted++;
    let('I', "%zu", sizeof(struct thread_input));
    let('O', "%zu", sizeof(struct thread_output));
    write_prologue();
    for (unsigned function = 0; function < COUNT_OF(signatures); function++)
        write_function(function);
    return 0;
}
