/* A back end: prints a module as LLVM IR, which clang 16 and later compile for the host.
 *
 *     cc to_llvm.c $(pkg-config --cflags --libs ptxfe) -o to_llvm
 *
 * A kernel becomes a function that runs one thread, and %tid.x is read from the variable ptx_tid_x.
 * Registers become stack slots, which LLVM turns into SSA values. What needs other threads or
 * special hardware, such as shared memory, is refused by name. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for open_memstream */
#include <ptxfe/ptxfe.h>

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* ---- What the instructions compute ---- */

/* Each rule gives the result of the instructions that it names, as a formula. That calls the
 * functions below, and %s is the one that the name ends in. Operands are named as by `ptxfe
 * --explain`, and look_up has a few more names. Integers are extended to 128 bits, by their sign if
 * they have one, so that nothing overflows before the result is cut to its type. */
static const struct rule {
    const char *names, *formula;
} rules[] = {
    {"mov cvt", "a"},
    {"neg abs popc sqrt sin cos ex2 lg2 tanh cvt.rni cvt.rzi cvt.rmi cvt.rpi", "%s(a)"},
    {"add sub mul div rem and or xor min max", "%s(a, b)"},
    {"rcp", "div(1, a)"},
    {"rsqrt", "div(1, sqrt(a))"},
    {"mul.lo mul.wide", "mul(a, b)"},
    {"mul.hi", "high(a, b)"},
    {"mad.lo mad.wide", "add(mul(a, b), c)"},
    {"mad.hi", "add(high(a, b), c)"},
    {"mad fma", "fma(a, b, c)"},
    {"mul24.lo", "mul(extend(a, 24), extend(b, 24))"},
    {"sad", "add(abs(sub(a, b)), c)"},
    {"copysign", "copysign(b, a)"},
    {"dp4a", "add(add(add(mul(a0, b0), mul(a1, b1)), add(mul(a2, b2), mul(a3, b3))), c)"},
    {"dp2a.lo", "add(add(mul(a0, b0), mul(a1, b1)), c)"},
    {"dp2a.hi", "add(add(mul(a0, b2), mul(a1, b3)), c)"},
    /* A subtraction carries unless it borrows. The manual does not say so, but nvcc's division of
     * 128 bits relies on it. */
    {"add.cc addc addc.cc", "add(add(low(a), low(b)), carry)"},
    {"sub.cc subc subc.cc", "add(add(low(a), low(xor(b, -1))), carry)"},
    {"mad.lo.cc madc.lo madc.lo.cc", "add(add(low(mul(a, b)), low(c)), carry)"},
    {"mad.hi.cc madc.hi madc.hi.cc", "add(add(low(high(a, b)), low(c)), carry)"},
    {"not", "xor(a, -1)"},
    {"shl shr", "%s(a, min(b, 64))"},
    {"shf.l", "shr(shl(pair(a, b), limit(c)), 32)"},
    {"shf.r", "shr(pair(a, b), limit(c))"},
    {"clz", "sub(bits, length(a))"},
    {"brev", "shr(bitreverse(a), sub(128, bits))"},
    {"bfind", "sub(length(a), 1)"},
    {"bfind.shiftamt", "select(length(a), sub(bits, length(a)), -1)"},
    {"bfe", "extend(shr(a, count(b)), count(c))"},
    {"bfi", "blend(shl(ones(count(d)), count(c)), shl(a, count(c)), b)"},
    {"szext", "extend(a, limit(b))"},
    {"bmsk", "shl(ones(limit(b)), limit(a))"},
    {"prmt", "or(or(pick(0), shl(pick(4), 8)), or(shl(pick(8), 16), shl(pick(12), 24)))"},
    {"lop3", "blend(a, blend(b, rows(6), rows(4)), blend(b, rows(2), rows(0)))"},
    {"selp", "select(c, a, b)"},
    {"set", "select(cmp(a, b), true, 0)"},
    {"setp", "cmp(a, b)"},
    {"setp.and setp.or setp.xor", "%s(cmp(a, b), c)"},
    {"testp.finite", "num(sub(a, a), 0)"},
    {"testp.infinite", "and(num(a, a), nan(sub(a, a), 0))"},
    {"testp.notanumber", "nan(a, a)"},
    /* A generic address is the host's, with its state space in the top byte. */
    {"cvta", "add(a, window)"},
    {"cvta.to", "sub(a, window)"},
    {"isspacep", "eq(shr(a, 56), shr(window, 56))"},
    /* What to store, where x is what memory holds. These serve red too. */
    {"atom.add atom.min atom.max atom.and atom.or atom.xor", "%s(x, b)"},
    {"atom.inc", "select(ge(x, b), 0, add(x, 1))"},
    {"atom.dec", "select(or(eq(x, 0), gt(x, b)), b, sub(x, 1))"},
    {"atom.exch", "b"},
    {"atom.cas", "select(eq(x, b), c, x)"},
};

/* The slots and modifiers that are no part of a rule's name. Any other is refused without one. */
static const char common[] =
    "type dtype atype btype cmp space sem scope rn rz rm rp ftz sat approx full wrap clamp NaN";

/* What formulas call. Each has a meaning for integers and one for floats: a formula of x, y and z,
 * an LLVM instruction, or a function, whose final dot takes the type. */
static const struct function {
    const char *names, *integer, *real;
} functions[] = {
    {"add sub mul sdiv srem and or xor shl", "%s", "f%s"},
    {"div rem", "s%s(x, select(y, y, 1))", "f%s"}, /* by 0, any result will do, but no trap */
    {"shr", "ashr", NULL},
    {"neg", "sub(0, x)", "fneg"},
    {"abs", "max(x, neg(x))", "@llvm.fabs."},
    {"min", "@llvm.smin.", "choose(x, y, below(x, y))"},
    {"max", "@llvm.smax.", "choose(x, y, below(y, x))"},
    {"eq ne", "icmp %s", "fcmp o%s"},
    {"lt le gt ge", "icmp s%s", "fcmp o%s"},
    {"equ neu ltu leu gtu geu", NULL, "fcmp u%.2s"},
    {"lo", "icmp ult", NULL},
    {"ls", "icmp ule", NULL},
    {"hi", "icmp ugt", NULL},
    {"hs", "icmp uge", NULL},
    {"num", NULL, "fcmp ord"},
    {"nan", NULL, "fcmp uno"},
    {"bitreverse fma sqrt sin cos copysign", "@llvm.%s.", "@llvm.%s."},
    {"popc", "@llvm.ctpop.", NULL},
    {"ex2", NULL, "@llvm.exp2."},
    {"lg2", NULL, "@llvm.log2."},
    {"tanh", NULL, "@tanhf"},
    {"rni", NULL, "@llvm.rint."},
    {"rzi", NULL, "@llvm.trunc."},
    {"rmi", NULL, "@llvm.floor."},
    {"rpi", NULL, "@llvm.ceil."},
    {"ones", "sub(shl(1, x), 1)", NULL},
    {"low", "and(x, ones(bits))", NULL},
    {"high", "shr(mul(x, y), bits)", NULL},
    {"pair", "or(x, shl(y, 32))", NULL},
    {"limit", "select(wrap, and(x, 31), min(x, 32))", NULL},
    {"count", "min(and(x, 255), 64)", NULL},
    {"length", "popc(smear(bitreverse(xor(x, shr(x, 127)))))", NULL}, /* less the sign's copies */
    {"smear", "or(x, neg(x))", NULL}, /* ones from the lowest one upwards */
    {"extend", "sub(and(x, ones(y)), and(shl(x, 1), shl(signed, y)))", NULL}, /* the low y bits */
    {"blend", "xor(z, and(x, xor(y, z)))", NULL}, /* y where x has ones, and z elsewhere */
    {"pick", "spread(and(shr(pair(a, b), mul(and(shr(c, x), 7), 8)), 255), shr(c, x))", NULL},
    {"spread", "select(and(y, 8), mul(shr(x, 7), 255), x)", NULL}, /* a byte, or its sign */
    {"rows", "blend(c, neg(and(shr(immLut, add(x, 1)), 1)), neg(and(shr(immLut, x), 1)))", NULL},
    {"below", NULL, "or(lt(x, y), and(eq(x, y), lt(copysign(1, x), 0)))"}, /* -0 is below +0 */
    {"choose", NULL, "select(or(z, select(NaN, nan(x, x), nan(y, y))), x, y)"},
    {"clamp", "min(max(x, neg(shl(y, z))), ones(z))", "select(gt(x, 0), min(x, 1), 0)"},
    {"flush", NULL, "select(lt(abs(x), y), mul(x, 0), x)"},
};

/* The functions of CUDA's own that a module may call. Results come first, as pointers. */
static const char runtime_names[] = "malloc free __assertfail";
static const char runtime[] =
    "declare ptr @malloc(i64)\ndeclare void @free(ptr)\ndeclare void @llvm.trap()\n"
    "declare void @llvm.set.rounding(i32)\ndeclare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)\n"
    "define internal void @ptx.malloc(ptr %result, ptr %size) {\n  %n = load i64, ptr %size\n"
    "  %p = call ptr @malloc(i64 %n)\n  store ptr %p, ptr %result\n  ret void\n}\n"
    "define internal void @ptx.free(ptr %block) {\n  %p = load ptr, ptr %block\n"
    "  call void @free(ptr %p)\n  ret void\n}\n"
    "define internal void @ptx.__assertfail(ptr, ptr, ptr, ptr, ptr) {\n"
    "  call void @llvm.trap()\n  unreachable\n}\n";

/* ---- Text ---- */

typedef const char *string;

static ptxfe_module *module;
static const ptxfe_node *statement; /* the one that is being lowered */
static ptxfe_reporter reporter = {.options.max_errors = 20, .writer = ptxfe_write_to_stream};

/* The output has three parts, which are held back until nothing has been refused. */
static struct part {
    FILE *stream;
    char *text;
    size_t length;
} types, declarations, code;

static void *require(void *memory)
{
    if (memory)
        return memory;
    fputs("to_llvm: out of memory\n", stderr);
    exit(2);
}

/* Memory that lasts until forget(). Each block starts with a link to the one before. */
static void **blocks;

static void *allocate(size_t size)
{
    void **block = require(calloc(1, sizeof *block + size));
    *block = blocks;
    return (blocks = block) + 1;
}

static void forget(void)
{
    for (void **block; (block = blocks); free(block))
        blocks = *block;
}

__attribute__((format(printf, 1, 2))) static string text(string format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *result = allocate(size);
    vsnprintf(result, size, format, again);
    va_end(again);
    va_end(arguments);
    return result;
}

#define EMIT(...) fprintf(code.stream, __VA_ARGS__)

static void declare(string line)
{
    if (fflush(declarations.stream) != 0 || !strstr(declarations.text, line))
        fputs(line, declarations.stream);
}

/* Whether a word, which may be NULL, is in a list with spaces between. */
static bool is_among(string word, string words)
{
    for (string at = words; word && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && strcspn(at, " ") == strlen(word))
            return true;
    return false;
}

/* Lowering goes on, to find what else there is to refuse. NULL refuses the instruction. */
static void refuse(string what)
{
    static const ptxfe_node *latest;
    string message = text("to_llvm cannot lower '%s'", what ? what : ptxfe_mnemonic(statement));
    if (statement != latest)
        ptxfe_report_node(&reporter, latest = statement, message);
}

/* ---- Values ---- */

/* An operand in LLVM. A number has no type until it meets a value that has. */
typedef struct value {
    string type, text;
} value;

static size_t name_count; /* for fresh names of values and blocks */

static value compute(string *formula, const value *xyz);
#define COMPUTE(formula, ...) compute(&(string){formula}, (value[3]){__VA_ARGS__})

#define IS_REAL(type) is_among(type, "float double")
#define BITS(count) text("i%u", (unsigned)(count))
#define EXTENSION(type) ((type).kind == PTXFE_TYPE_SIGNED ? "sext" : "zext")

static value number(long long integer)
{
    return (value){NULL, text("%lld", integer)};
}

static value define(string type, string operation)
{
    value result = {type, text("%%v%zu", name_count++)};
    EMIT("  %s = %s\n", result.text, operation);
    return result;
}

static value cast(string opcode, value from, string type)
{
    if (!from.type || strcmp(from.type, type) == 0)
        return (value){type, from.text};
    return define(type, text("%s %s %s to %s", opcode, from.type, from.text, type));
}

static value load(string type, string pointer)
{
    return define(type, text("load %s, ptr %s, align 1", type, pointer));
}

static void store(value stored, string pointer)
{
    EMIT("  store %s %s, ptr %s, align 1\n", stored.type, stored.text, pointer);
}

/* Calls a function of LLVM or of the C library, whose arguments all have one type. */
static value call(string type, string name, const value *arguments, size_t count)
{
    string from = arguments->type, list = text("%s %s", from, arguments->text), signature = from;
    for (size_t i = 1; i < count; i++) {
        signature = text("%s, %s", signature, from);
        list = text("%s, %s %s", list, from, arguments[i].text);
    }
    if (name[strlen(name) - 1] == '.')
        name = text("%s%s", name, !IS_REAL(from) ? from : is_among(from, "float") ? "f32" : "f64");
    declare(text("declare %s %s(%s)\n", type, name, signature));
    return define(type, text("call %s %s(%s)", type, name, list));
}

static string llvm_type(ptxfe_type type)
{
    bool is_float = type.kind == PTXFE_TYPE_FLOAT;
    if (type.lanes != 1 || (is_float && !is_among(type.name, "f32 f64")))
        refuse(NULL);
    return !is_float ? BITS(type.bits) : type.bits == 32 ? "float" : "double";
}

/* ---- Operands ---- */

#define OPCODE ptxfe_opcode_name(ptxfe_opcode_of(statement))
#define OPERAND(index) ptxfe_operand_at(statement, index)
#define TYPE_AT(index) ptxfe_operand_type(statement, OPERAND(index))
#define IS_VECTOR(index) (ptxfe_kind_of(OPERAND(index)) == PTXFE_NODE_VECTOR)
#define HAS(modifier) ptxfe_has_modifier(statement, modifier)
#define PLACE(node) place_of(ptxfe_symbol_of(node))

/* The name in LLVM of a label or a function, or of the memory that holds a register or variable. */
static string place_of(const ptxfe_symbol *symbol)
{
    ptxfe_symbol_info info = ptxfe_symbol_info_of(symbol);
    ptxfe_node *function = NULL;
    size_t index = 0;
    if (ptxfe_symbol_place(symbol, &function, &index) != PTXFE_OK) {
        refuse(NULL);
        return "null";
    }
    if (info.kind == PTXFE_SYMBOL_FUNCTION) {
        if (!ptxfe_child(info.declaration, PTXFE_FIELD_BODY) && !is_among(info.name, runtime_names))
            refuse(info.name);
        return text("@\"%s%s\"", ptxfe_is_kernel(info.declaration) ? "" : "ptx.", info.name);
    }
    if (function && is_among(info.space, "global const"))
        return text("@\"%s.%s.%zu\"", ptxfe_name(function), info.name, index);
    return function ? text("%%\"%s.%zu\"", info.name, index) : text("@\"%s\"", info.name);
}

/* What makes an address in a state space generic. */
static long long window_of(ptxfe_space space)
{
    return space == PTXFE_SPACE_NONE || space == PTXFE_SPACE_GLOBAL ? 0 : (long long)space << 56;
}

/* A scalar operand, as an integer of so many bits. */
static value read_bits(const ptxfe_node *operand, unsigned width)
{
    uint64_t bits = 0;
    if (ptxfe_immediate_of(statement, operand, &bits))
        return (value){BITS(width), number((long long)bits).text};
    ptxfe_symbol *symbol = ptxfe_symbol_of(operand);
    ptxfe_symbol_info info = ptxfe_symbol_info_of(symbol);
    bool is_special = info.kind == PTXFE_SYMBOL_SPECIAL;
    value whole;
    if (info.kind == PTXFE_SYMBOL_REGISTER) {
        whole = load(BITS(width), place_of(symbol));
    } else if (is_special && ptxfe_symbol_type(symbol).bits == 32) {
        string part = ptxfe_text(ptxfe_child(operand, PTXFE_FIELD_SELECTOR));
        string place = text("@ptx_%s%s%s", info.name + 1, part ? "_" : "", part ? part : "");
        declare(text("%s = external global i32\n", place));
        whole = cast(width < 32 ? "trunc" : "zext", load("i32", place), BITS(width));
    } else {
        if (is_special || width != 64 || ptxfe_kind_of(operand) == PTXFE_NODE_ELEMENT)
            refuse(info.name);
        whole = cast("ptrtoint", (value){"ptr", place_of(symbol)}, "i64");
    }
    ptxfe_constant offset;
    if (ptxfe_evaluate(ptxfe_child(operand, PTXFE_FIELD_OFFSET), &offset))
        return COMPUTE("add(x, y)", whole, number((long long)offset.bits));
    return ptxfe_kind_of(operand) == PTXFE_NODE_UNARY ? COMPUTE("xor(x, 1)", whole) : whole;
}

/* A register that is wider than the type gets the bits extended. */
static void write_bits(const ptxfe_node *operand, ptxfe_type type, value bits)
{
    ptxfe_symbol *symbol = ptxfe_symbol_of(operand);
    if (ptxfe_kind_of(operand) == PTXFE_NODE_PAIR || ptxfe_symbol_space(symbol) == PTXFE_SPACE_SREG)
        refuse(NULL);
    else if (ptxfe_kind_of(operand) != PTXFE_NODE_SINK)
        store(cast(EXTENSION(type), bits, BITS(ptxfe_symbol_type(symbol).bits)), place_of(symbol));
}

/* Loads or stores an operand, or each of its elements. */
static void transfer(const ptxfe_node *operand, string pointer, bool is_load)
{
    size_t count = ptxfe_child_count(operand, PTXFE_FIELD_ELEMENTS);
    for (size_t i = 0; i < count || i == 0; i++) {
        const ptxfe_node *part = count ? ptxfe_child_at(operand, PTXFE_FIELD_ELEMENTS, i) : operand;
        ptxfe_type type = ptxfe_operand_type(statement, part);
        value at = define("ptr", text("getelementptr i%u, ptr %s, i64 %zu", type.bits, pointer, i));
        if (is_load)
            write_bits(part, type, load(BITS(type.bits), at.text));
        else if (ptxfe_kind_of(part) != PTXFE_NODE_SINK)
            store(read_bits(part, type.bits), at.text);
    }
}

/* Where the instruction accesses memory. */
static string address(void)
{
    ptxfe_memory_access access[PTXFE_MAX_ACCESSES] = {0};
    ptxfe_accesses_of(statement, access, &(size_t){0});
    ptxfe_symbol *symbol = ptxfe_symbol_of(access->base);
    string base = place_of(symbol);
    bool is_register = ptxfe_symbol_space(symbol) == PTXFE_SPACE_REG;
    if (access->index || (is_register && ptxfe_symbol_type(symbol).bits != 64))
        refuse(NULL);
    if (is_register) { /* without the state space in its top byte */
        value bits = COMPUTE("and(x, y)", load("i64", base), number(INT64_MAX >> 7));
        base = cast("inttoptr", bits, "ptr").text;
    }
    long long offset = access->offset;
    return define("ptr", text("getelementptr i8, ptr %s, i64 %lld", base, offset)).text;
}

/* ---- Formulas ---- */

/* LLVM assumes that the rounding mode never changes. Passing through volatile memory keeps an
 * operation from being folded, or moved away from its mode. */
static value pinned(value loose)
{
    if (!is_among(ptxfe_modifier(statement, "rnd"), "rz rp rm"))
        return loose;
    EMIT("  store volatile %s %s, ptr %%pin\n", loose.type, loose.text);
    return define(loose.type, text("load volatile %s, ptr %%pin", loose.type));
}

/* With .ftz, a subnormal number becomes a zero of its sign. A cvt does that to .f32 alone. */
static value flushed(value real)
{
    bool is_single = strcmp(real.type, "float") == 0;
    value least_normal = {real.type, is_single ? "0x3810000000000000" : "0x0010000000000000"};
    bool flushes = HAS("ftz") && (is_single || !is_among(OPCODE, "cvt"));
    return flushes ? COMPUTE("flush(x, y)", real, least_normal) : real;
}

/* From bits to what formulas compute with: a float, or an integer of 128 bits. */
static value decode(value bits, ptxfe_type type)
{
    string llvm = llvm_type(type);
    return pinned(IS_REAL(llvm) ? flushed(cast("bitcast", bits, llvm))
                                : cast(EXTENSION(type), bits, "i128"));
}

/* And back, converted to the type if need be. */
static value encode(value result, ptxfe_type type)
{
    string llvm = llvm_type(type);
    bool is_signed = type.kind == PTXFE_TYPE_SIGNED;
    if (!IS_REAL(llvm) && IS_REAL(result.type)) {
        /* A NaN gives 0, or just the top bit if either side has 64 bits. */
        uint64_t for_nan = (uint64_t)(type.bits == 64 || TYPE_AT(1).bits == 64) << (type.bits - 1);
        string convert = text("@llvm.fpto%ci.sat.%s.", is_signed ? 's' : 'u', llvm);
        return COMPUTE("select(nan(x, x), y, z)", result, number((long long)for_nan),
                       call(llvm, convert, &result, 1));
    }
    if (IS_REAL(llvm) && !IS_REAL(result.type)) {
        bool has_sign = TYPE_AT(1).kind == PTXFE_TYPE_SIGNED;
        result = cast("trunc", result, BITS(TYPE_AT(1).bits));
        result = cast(has_sign ? "sitofp" : "uitofp", result, llvm);
        result = has_sign ? result : COMPUTE("abs(x)", pinned(result)); /* 0 may round to -0 */
    }
    if (IS_REAL(llvm))
        result = flushed(pinned(cast(type.bits == 32 ? "fptrunc" : "fpext", result, llvm)));
    if (HAS("sat"))
        result = COMPUTE("clamp(x, y, sub(z, y))", result, number(is_signed), number(type.bits));
    return cast(IS_REAL(llvm) ? "bitcast" : "trunc", result, BITS(type.bits));
}

/* The first argument that has a type gives it to the numbers. select's condition stands apart. */
static value apply(string name, value *xyz, size_t count)
{
    bool is_select = strcmp(name, "select") == 0;
    string type = "i128";
    for (size_t i = count; i-- > is_select;)
        type = xyz[i].type ? xyz[i].type : type;
    for (size_t i = is_select; i < count; i++)
        if (!xyz[i].type)
            xyz[i] = (value){type, text("%s%s", xyz[i].text, IS_REAL(type) ? ".0" : "")};
    string x = xyz[0].text, y = xyz[1].text, z = xyz[2].text;
    if (is_select) {
        string test = define("i1", text("icmp ne i128 %s, 0", x)).text;
        return define(type, text("select i1 %s, %s %s, %s %s", test, type, y, type, z));
    }
    const struct function *function = functions;
    while (!is_among(name, function->names))
        function++;
    string meaning = text(IS_REAL(type) ? function->real : function->integer, name);
    if (strchr(meaning, '('))
        return compute(&meaning, xyz);
    if (*meaning == '@')
        return call(type, meaning, xyz, count);
    value result = define(type, text("%s %s %s", meaning, type, y ? text("%s, %s", x, y) : x));
    return strstr(meaning, "cmp") ? cast("zext", (value){"i1", result.text}, "i128") : result;
}

static value look_up(string name, const value *xyz)
{
    if (is_among(name, "x y z"))
        return xyz[*name - 'x'];
    if (strchr("-0123456789", *name))
        return (value){NULL, name};
    if (is_among(name, "wrap NaN")) /* whether the modifier is written */
        return number(HAS(name));
    if (is_among(name, "bits signed")) /* of the first source */
        return number(*name == 'b' ? TYPE_AT(1).bits : TYPE_AT(1).kind == PTXFE_TYPE_SIGNED);
    if (is_among(name, "true"))
        return number(TYPE_AT(0).kind == PTXFE_TYPE_FLOAT ? 1 : -1);
    if (is_among(name, "window"))
        return number(window_of(ptxfe_modifier_space(statement, "space")));
    if (is_among(name, "carry") && is_among(OPCODE, "addc subc madc"))
        return cast("zext", load("i1", "%carry"), "i128");
    if (is_among(name, "carry")) /* at the start of a chain */
        return number(is_among(OPCODE, "sub"));
    bool is_lane = isdigit(name[1]); /* a1 is the second lane of a packed operand */
    ptxfe_node *operand = ptxfe_operand(statement, is_lane ? text("%c", *name) : name);
    ptxfe_type type = ptxfe_operand_type(statement, operand);
    value bits = read_bits(operand, type.bits * type.lanes);
    if (is_lane)
        bits = COMPUTE("shr(x, y)", bits, number((name[1] - '0') * (long long)type.bits));
    type.lanes = is_lane ? 1 : type.lanes;
    return decode(cast("trunc", bits, BITS(type.bits)), type);
}

/* Lowers the term at *formula, and moves past it. */
static value compute(string *formula, const value *xyz)
{
    *formula += strspn(*formula, "(, ");
    string name = text("%.*s", (int)strcspn(*formula, "(,)"), *formula);
    *formula += strlen(name);
    if (**formula != '(')
        return look_up(name, xyz);
    value arguments[3] = {{0}};
    size_t count = 0;
    while (count < 3 && **formula != ')')
        arguments[count++] = compute(formula, xyz);
    ++*formula;
    return apply(is_among(name, "cmp") ? ptxfe_modifier(statement, name) : name, arguments, count);
}

/* ---- Instructions ---- */

static string find_formula(string opcode)
{
    string name = is_among(opcode, "red") ? "atom" : opcode, last = name, slot = NULL, word = NULL;
    for (size_t i = 0; (word = ptxfe_modifier_at(statement, i, &slot)); i++)
        if (!is_among(slot, common) && !is_among(word, common))
            name = text("%s.%s", name, last = word);
    if (is_among(name, "min max") && ptxfe_operand(statement, "c"))
        return text("%s(%s(a, b), c)", name, name);
    if (HAS("sat") && is_among(opcode, "addc subc madc"))
        return NULL;
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        if (is_among(name, rules[i].names))
            return text(rules[i].formula, last);
    return NULL;
}

/* Threads run one after another, so an atomic needs no lock. */
static void lower_atomic(string formula)
{
    ptxfe_type type = ptxfe_modifier_type(statement, "type");
    string pointer = address();
    value old = load(BITS(type.bits), pointer);
    store(encode(COMPUTE(formula, decode(old, type)), type), pointer);
    if (is_among(OPCODE, "atom"))
        write_bits(OPERAND(0), type, old);
}

static void lower_arithmetic(string formula)
{
    enum { TO_ZERO, TO_NEAREST, UP, DOWN }; /* as LLVM numbers them */
    int mode = HAS("rz") ? TO_ZERO : HAS("rp") ? UP : HAS("rm") ? DOWN : TO_NEAREST;
    if (mode != TO_NEAREST)
        EMIT("  call void @llvm.set.rounding(i32 %d)\n", mode);
    value result = COMPUTE(formula, number(0));
    write_bits(OPERAND(0), TYPE_AT(0), encode(result, TYPE_AT(0)));
    if (mode != TO_NEAREST)
        EMIT("  call void @llvm.set.rounding(i32 %d)\n", TO_NEAREST);
    if (HAS("cc")) /* the carry is the bit above the result */
        store(cast("trunc", COMPUTE("shr(x, bits)", result), "i1"), "%carry");
}

static string pointer_to(const ptxfe_call_value *passed)
{
    if (!passed->is_constant)
        return PLACE(passed->operand);
    string place = text("@.constant%zu", name_count++);
    fprintf(types.stream, "%s = private constant i64 %lld\n", place, (long long)passed->bits);
    return place;
}

/* A device function takes a pointer to each result, and then to each argument. */
static void lower_call(const ptxfe_call_site *site)
{
    ptxfe_node *via = ptxfe_operand(statement, "callee");
    EMIT("  call void %s(", site->callee ? place_of(site->callee) : load("ptr", PLACE(via)).text);
    for (size_t i = 0; i < site->result_count; i++)
        EMIT("%sptr %s", i ? ", " : "", pointer_to(&site->results[i]));
    for (size_t i = 0; i < site->argument_count; i++)
        EMIT("%sptr %s", i + site->result_count ? ", " : "", pointer_to(&site->arguments[i]));
    EMIT(")\n");
}

static void lower_indexed_branch(void)
{
    ptxfe_node *list = ptxfe_symbol_info_of(ptxfe_symbol_of(OPERAND(1))).declaration, *target;
    EMIT("  switch i32 %s, label %%out_of_range [\n", read_bits(OPERAND(0), 32).text);
    for (size_t i = 0; (target = ptxfe_child_at(list, PTXFE_FIELD_TARGETS, i)); i++)
        EMIT("    i32 %zu, label %s\n", i, PLACE(target));
    EMIT("  ]\nv%zu:\n", name_count++);
}

/* Every jump is followed by a new block, since LLVM wants all code to be in one. */
static void lower_unguarded(string opcode, const ptxfe_call_sites *sites)
{
    string formula = find_formula(opcode);
    bool is_in_kernel = ptxfe_is_kernel(ptxfe_function_of(statement));
    if (is_among(opcode, "ld ldu st")) {
        transfer(OPERAND(*opcode == 's'), address(), *opcode == 'l');
    } else if (is_among(opcode, "mov") && formula && (IS_VECTOR(0) || IS_VECTOR(1))) {
        transfer(OPERAND(1), "%packed", false);
        transfer(OPERAND(0), "%packed", true);
    } else if (formula) {
        (is_among(opcode, "atom red") ? lower_atomic : lower_arithmetic)(formula);
    } else if (is_among(opcode, "call")) {
        lower_call(ptxfe_call_site_of(sites, statement));
    } else if (is_among(opcode, "bra")) {
        EMIT("  br label %s\nv%zu:\n", PLACE(OPERAND(0)), name_count++);
    } else if (is_among(opcode, "brx.idx")) {
        lower_indexed_branch();
    } else if (is_among(opcode, is_in_kernel ? "ret exit" : "ret")) {
        EMIT("  ret void\nv%zu:\n", name_count++);
    } else if (is_among(opcode, "trap")) {
        EMIT("  call void @llvm.trap()\n");
    } else if (!is_among(opcode, "membar fence")) { /* which a lone thread cannot observe */
        refuse(NULL);
    }
}

static ptxfe_step lower_statement(ptxfe_node *node, void *sites)
{
    statement = node;
    if (ptxfe_kind_of(node) == PTXFE_NODE_LABEL) {
        string place = PLACE(node);
        EMIT("  br label %s\n%s:\n", place, place + 1);
        return PTXFE_SKIP;
    }
    if (strstr(ptxfe_mnemonic(node), ".shared"))
        refuse(NULL);
    size_t id = name_count++;
    if (ptxfe_guard(node)) {
        string test = read_bits(ptxfe_guard(node), 1).text;
        EMIT("  br i1 %s, label %%if%zu, label %%end%zu\nif%zu:\n", test, id, id, id);
    }
    lower_unguarded(OPCODE, sites);
    if (ptxfe_guard(node))
        EMIT("  br label %%end%zu\nend%zu:\n", id, id);
    forget();
    return PTXFE_SKIP;
}

/* ---- Variables and functions ---- */

/* A variable's value is a packed structure, with bytes and addresses in turn. */
static void lower_initial_value(const ptxfe_symbol *variable, size_t size)
{
    size_t count = 0, at = 0;
    uint8_t *bytes = allocate(size);
    ptxfe_initial_bytes(variable, bytes, size, &size);
    ptxfe_relocations(variable, NULL, 0, &count);
    ptxfe_relocation *next = allocate((count + 1) * sizeof *next);
    ptxfe_relocations(variable, next, count, &count);
    fprintf(types.stream, "%%t%zu = type <{", name_count);
    EMIT("%%t%zu <{", name_count++);
    for (next[count].offset = size;; at = next++->offset + 8) {
        size_t length = next->offset - at;
        fprintf(types.stream, "[%zu x i8]%s", length, next->symbol ? ", ptr, " : "}>\n");
        bool is_zero = !length || (!bytes[at] && !memcmp(&bytes[at], &bytes[at + 1], length - 1));
        EMIT("[%zu x i8] %s", length, is_zero ? "zeroinitializer" : "c\"");
        for (size_t i = 0; i < length && !is_zero; i++)
            EMIT("\\%02X%s", bytes[at + i], i + 1 < length ? "" : "\"");
        if (next->symbol && next->size != 8)
            refuse("a part of an address");
        if (next->size != 8)
            break;
        long long window = next->is_generic ? window_of(ptxfe_symbol_space(next->symbol)) : 0;
        EMIT(", ptr getelementptr (i8, ptr %s, i64 %lld), ", place_of(next->symbol),
             next->addend + window);
    }
    EMIT("}>");
}

/* Defines those variables of a function, or with NULL of the module, that are not on the stack. */
static void lower_variables(const ptxfe_node *function)
{
    ptxfe_symbol *symbol = NULL;
    for (size_t i = 0; (symbol = ptxfe_symbol_at(module, function, i)); i++, forget()) {
        ptxfe_symbol_info info = ptxfe_symbol_info_of(symbol);
        statement = info.declaration;
        bool is_scalar = info.vector * ptxfe_symbol_type(symbol).lanes == 1;
        bool is_on_stack = is_among(info.space, is_scalar ? "local param reg" : "local param");
        if (!statement || !info.space || (is_on_stack && (function || info.is_parameter)))
            continue;
        string linkage = ptxfe_qualifier(statement, "linkage");
        if (!is_among(info.space, "global const") || !ptxfe_symbol_type(symbol).bits) {
            refuse(text(".%s %s", info.space, info.name));
        } else if (is_among(linkage, "extern")) {
            EMIT("%s = external global i8\n", place_of(symbol));
        } else {
            linkage = !linkage ? "internal " : is_among(linkage, "visible") ? "" : "weak ";
            EMIT("%s = %sglobal ", place_of(symbol), linkage);
            lower_initial_value(symbol, info.size);
            EMIT(", align %zu\n", (size_t)info.align);
        }
    }
}

/* The type of a kernel's parameter. An array goes as a C structure of its bytes does on x86-64: in
 * one or two integer registers while those last, and else as a copy on the stack. */
static string host_type(const ptxfe_symbol *symbol, size_t *free_registers)
{
    ptxfe_symbol_info info = ptxfe_symbol_info_of(symbol);
    size_t size = info.size, align = info.align < 8 ? 8 : info.align, words = (size + 7) / 8;
    if (is_among(info.type, "f32 f64") && 8 * size == ptxfe_symbol_type(symbol).bits)
        return llvm_type(ptxfe_symbol_type(symbol));
    if (words > 2 || (words == 2 && *free_registers < 2))
        return text("ptr byval([%zu x i8]) align %zu", size, align);
    *free_registers -= *free_registers ? words : 0;
    return BITS(8 * size);
}

static string stack_slot(const ptxfe_symbol *symbol)
{
    size_t size = ptxfe_symbol_info_of(symbol).size, align = ptxfe_symbol_info_of(symbol).align;
    return text("  %s = alloca [%zu x i8], align %zu\n", place_of(symbol), size ? size : 1,
                align ? align : 1);
}

/* Writes a function's parameters, and gives the code that copies them to their slots. */
static string lower_signature(const ptxfe_node *function)
{
    ptxfe_node *results = ptxfe_child(function, PTXFE_FIELD_RESULTS);
    ptxfe_node *parameters = ptxfe_child(function, PTXFE_FIELD_PARAMETERS);
    size_t result_count = ptxfe_child_count(results, PTXFE_FIELD_NONE), free_registers = 6;
    for (size_t i = 0; i < result_count; i++)
        EMIT("%sptr %s", i ? ", " : "", PLACE(ptxfe_child_at(results, PTXFE_FIELD_NONE, i)));
    string copies = "";
    for (size_t i = 0; i < ptxfe_child_count(parameters, PTXFE_FIELD_NONE); i++) {
        ptxfe_symbol *symbol = ptxfe_symbol_of(ptxfe_child_at(parameters, PTXFE_FIELD_NONE, i));
        string type = ptxfe_is_kernel(function) ? host_type(symbol, &free_registers) : "ptr";
        string copy = text("store %s %%p%zu, ptr %s, align 1", type, i, place_of(symbol));
        if (*type == 'p')
            copy = text("call void @llvm.memcpy.p0.p0.i64(ptr %s, ptr %%p%zu, i64 %zu, i1 false)",
                        place_of(symbol), i, (size_t)ptxfe_symbol_info_of(symbol).size);
        EMIT("%s%s %%p%zu", i + result_count ? ", " : "", type, i);
        copies = text("%s%s  %s\n", copies, stack_slot(symbol), copy);
    }
    return copies;
}

static void lower_function(const ptxfe_node *function)
{
    lower_variables(function);
    EMIT("\ndefine %svoid %s(", ptxfe_is_kernel(function) ? "" : "internal ", PLACE(function));
    EMIT(") {\n%s", lower_signature(function));
    EMIT("  %%carry = alloca i1\n  %%pin = alloca i128\n  %%packed = alloca i128\n");
    ptxfe_symbol *symbol = NULL;
    for (size_t i = 0; (symbol = ptxfe_symbol_at(module, function, i)); i++) {
        ptxfe_symbol_info info = ptxfe_symbol_info_of(symbol);
        if (is_among(info.space, "reg local param") && !info.is_parameter)
            EMIT("%s", stack_slot(symbol));
        if (is_among(info.space, "reg") && !info.is_parameter) /* nvcc reads some unwritten */
            store((value){BITS(ptxfe_symbol_type(symbol).bits), "0"}, place_of(symbol));
    }
    ptxfe_call_sites *sites = NULL;
    ptxfe_call_sites_new(module, function, &sites);
    ptxfe_visitor visitor = {.label = lower_statement, .instruction = lower_statement};
    ptxfe_walk(function, &visitor, require(sites));
    ptxfe_call_sites_free(sites);
    EMIT("  ret void\nout_of_range:\n  call void @llvm.trap()\n  unreachable\n}\n");
}

/* False if something was refused, or the output could not be written. */
static bool lower_module(void)
{
    struct part *parts[] = {&types, &declarations, &code, NULL};
    for (struct part **part = parts; *part; part++)
        (*part)->stream = require(open_memstream(&(*part)->text, &(*part)->length));
    fputs(runtime, types.stream);
    lower_variables(NULL);
    for (ptxfe_node *node = ptxfe_first(ptxfe_module_root(module)); node; node = ptxfe_next(node))
        if (ptxfe_kind_of(node) == PTXFE_NODE_FUNCTION && ptxfe_child(node, PTXFE_FIELD_BODY))
            lower_function(node);
    for (struct part **part = parts; *part; part++)
        require(ferror((*part)->stream) || fclose((*part)->stream) ? NULL : (*part)->text);
    return !reporter.error_count && printf("%s%s%s", types.text, declarations.text, code.text) > 0;
}

int main(int argc, char **argv)
{
    if (argc != 2)
        fputs("usage: to_llvm FILE\n", stderr);
    else if (ptxfe_parse_file(argv[1], NULL, &module) != PTXFE_OK && !module)
        perror(argv[1]);
    if (!module)
        return 2;
    reporter.context = stderr;
    bool is_valid = ptxfe_check(module, NULL) == PTXFE_OK;
    ptxfe_report_module(&reporter, module);
    bool is_done = is_valid && lower_module() && fflush(stdout) == 0;
    ptxfe_module_free(module);
    return is_done ? 0 : 1;
}
