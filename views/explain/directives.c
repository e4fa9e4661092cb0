/* What each directive is for. The versions and targets are those of isa/features.c. */
#include "views/explain/directives.h"

#include "isa/features.h"
#include "views/explain/page.h"
#include "views/explain/wording.h"

#define FORMAT(...) arena_format(&out->scratch, __VA_ARGS__)

static const struct directive {
    enum word word;
    const char *summary, *syntax;
    const char *example; /* for module scope */
} directives[] = {
    {WORD_VERSION, "The version of PTX that the module is written in. It comes first",
     ".version MAJOR.MINOR", ".version 8.0\n.target sm_80"},
    {WORD_TARGET, "The architecture that the module is for, and options. It follows .version",
     ".target sm_NN{, texmode_independent}{, debug}", ".version 8.0\n.target sm_90a"},
    {WORD_ADDRESS_SIZE, "The bits of an address, 32 if it is left out. It follows .target",
     ".address_size 32|64", ".version 8.0\n.target sm_80\n.address_size 64"},
    {WORD_ENTRY, "Declares a kernel, which the host launches",
     ".entry name{(parameters)} {directives} body",
     ".entry scale(.param .u64 data, .param .f32 factor) { ret; }"},
    {WORD_FUNC, "Declares a function, which device code calls",
     ".func {(results)} name{(parameters)} {directives} body",
     ".func (.reg .b32 y) twice(.reg .b32 x)\n{ add.s32 y, x, x; ret; }"},
    {WORD_ALIAS, "Gives a defined function a second name", ".alias name, function;",
     ".func work() { ret; }\n.func other();\n.alias other, work;"},
    {WORD_EXTERN,
     "Declares what another module defines, or shared memory whose size the launch gives",
     ".extern declaration", ".extern .shared .align 16 .b8 dynamic[];"},
    {WORD_VISIBLE, "Lets other modules use a name", ".visible declaration",
     ".visible .global .u32 counter;"},
    {WORD_WEAK, "Lets other modules use a name, or define it in this one's place",
     ".weak declaration", ".weak .global .u32 counter;"},
    {WORD_COMMON, "Lets several modules declare one global variable, which gets the largest size",
     ".common declaration", ".common .global .u32 counter;"},
    {WORD_REG, "Declares registers. name<N> declares name0 to name(N-1)",
     ".reg {.v2|.v4} .type name{<count>}, ...;", ".entry k() { .reg .b32 %r<8>, sum; }"},
    {WORD_PARAM, "Declares a parameter or result, or in a body an argument of a call",
     ".param {.align N} .type name{[length]}",
     ".entry k(.param .align 8 .b8 options[24]) { ret; }"},
    {WORD_LOCAL, "Declares memory that is private to a thread",
     ".local {.align N} .type name{[length]};", ".entry k() { .local .align 4 .b8 stack[64]; }"},
    {WORD_SHARED, "Declares memory that the threads of a block share",
     ".shared {.align N} .type name{[length]};", ".shared .align 16 .f32 tile[256];"},
    {WORD_GLOBAL, "Declares memory that all threads share",
     ".global {.align N} .type name{[length]}{ = value};", ".global .u32 primes[3] = {2, 3, 5};"},
    {WORD_CONST, "Declares memory that kernels can only read",
     ".const {.align N} .type name{[length]}{ = value};", ".const .f32 weights[2] = {0.25, 0.75};"},
    {WORD_TEX, "Declares a texture, in the oldest versions", ".tex .u32 name;",
     ".version 1.4\n.target sm_10\n.tex .u32 image;"},
    {WORD_TEXREF, "The type of a texture", ".global .texref name;", ".global .texref image;"},
    {WORD_SAMPLERREF, "The type of a sampler, which says how to read a texture",
     ".global .samplerref name{ = properties};",
     ".version 8.0\n.target sm_80, texmode_independent\n.global .samplerref smooth = { filter_mode "
     "= linear };"},
    {WORD_SURFREF, "The type of a surface", ".global .surfref name;", ".global .surfref canvas;"},
    {WORD_ALIGN, "Aligns a variable to a number of bytes, which is a power of two", ".align N",
     ".global .align 16 .b8 buffer[64];"},
    {WORD_PTR, "Says what a kernel's pointer parameter points to", ".ptr {.space} {.align N}",
     ".entry k(.param .u64 .ptr .global .align 16 data) { ret; }"},
    {WORD_ATTRIBUTE, "Gives a variable or function attributes",
     ".attribute(.managed|.unified(high, low), ...)", ".global .attribute(.managed) .u32 counter;"},
    {WORD_MANAGED, "Puts a variable in memory that the host can reach too", ".attribute(.managed)",
     ".global .attribute(.managed) .u32 counter;"},
    {WORD_UNIFIED,
     "Gives a variable or function one address on the host and all devices, by an identifier",
     ".attribute(.unified(high, low))", ".global .attribute(.unified(19, 95)) .u32 table;"},
    {WORD_BRANCHTARGETS, "Lists the labels that a brx.idx chooses from",
     "name: .branchtargets label, ...;",
     ".entry k() {\ncases: .branchtargets first, second;\nbrx.idx 0, cases;\nfirst: second: "
     "ret;\n}"},
    {WORD_CALLTARGETS, "Lists the functions that an indirect call may reach",
     "name: .calltargets function, ...;",
     ".func work() { ret; }\n.entry k() { callees: .calltargets work; }"},
    {WORD_CALLPROTOTYPE, "Gives the signature of the functions that an indirect call may reach",
     "name: .callprototype {(results)} _ {(parameters)};",
     ".entry k() {\nunary: .callprototype (.param .b32 _) _ (.param .b32 _);\n}"},
    {WORD_MAXNREG, "The most registers that each thread of a kernel may use", ".maxnreg count",
     ".entry k() .maxnreg 64 { ret; }"},
    {WORD_MAXNTID, "The most threads that a kernel's block may have: the product of the numbers",
     ".maxntid x{, y}{, z}", ".entry k() .maxntid 256 { ret; }"},
    {WORD_REQNTID, "The shape of block that a kernel must be launched with", ".reqntid x{, y}{, z}",
     ".entry k() .reqntid 16, 16 { ret; }"},
    {WORD_MINNCTAPERSM, "How many blocks of a kernel should fit on one multiprocessor, at least",
     ".minnctapersm count", ".entry k() .maxntid 256 .minnctapersm 2 { ret; }"},
    {WORD_MAXNCTAPERSM, "The old name of .minnctapersm", ".maxnctapersm count",
     ".version 2.0\n.target sm_20\n.entry k() .maxntid 256 .maxnctapersm 2 { ret; }"},
    {WORD_MINPERCTAMEMORY, "The bytes that each block of a kernel needs at %perctamemoryoffset",
     ".minperctamemory bytes", ".entry k() .minperctamemory 2048 { ret; }"},
    {WORD_REQNCTAPERCLUSTER, "The shape of cluster, in blocks, that a kernel must be launched with",
     ".reqnctapercluster x{, y}{, z}", ".entry k() .reqnctapercluster 2 { ret; }"},
    {WORD_MAXCLUSTERRANK, "The most blocks that a kernel's cluster may have",
     ".maxclusterrank count", ".entry k() .maxclusterrank 8 { ret; }"},
    {WORD_EXPLICITCLUSTER, "Says that a kernel must be launched with a shape of cluster",
     ".explicitcluster", ".entry k() .explicitcluster { ret; }"},
    {WORD_BLOCKSARECLUSTERS, "Makes the grid of a kernel's launch count clusters, not blocks",
     ".blocksareclusters",
     ".entry k()\n.reqntid 128 .reqnctapercluster 2 .blocksareclusters\n{ ret; }"},
    {WORD_NORETURN, "Says that a function never returns", ".noreturn",
     ".func fail() .noreturn { trap; }"},
    {WORD_ABI_PRESERVE, "How many general registers a function keeps for its callers",
     ".abi_preserve count", ".func work() .abi_preserve 8 { ret; }"},
    {WORD_ABI_PRESERVE_CONTROL, "How many control registers a function keeps for its callers",
     ".abi_preserve_control count", ".func work() .abi_preserve_control 4 { ret; }"},
    {WORD_LANGUAGE, "The language that a function was written in", ".language \"name\", ...",
     ".func work() .language \"ptx\" { ret; }"},
    {WORD_PRAGMA, "A hint to the assembler, for a module, a function or a statement",
     ".pragma \"text\", ...;", ".pragma \"nounroll\";"},
    {WORD_FILE, "Numbers a source file, for .loc", ".file index \"path\"{, timestamp, size}",
     ".file 1 \"scale.cu\""},
    {WORD_LOC, "The place in a source file that the following instructions come from",
     ".loc file line column{, function_name label, inlined_at file line column}",
     ".file 1 \"scale.cu\"\n.entry k() { .loc 1 12 5 ret; }"},
    {WORD_LOC_INTERMEDIATE, "The same place as the .loc before it, in an intermediate language",
     ".loc_intermediate file line column",
     ".file 1 \"scale.py\"\n.file 2 \"scale.ir\"\n.entry k() { .loc 1 12 5 .loc_intermediate 2 40 "
     "1 ret; }"},
    {WORD_IR_SECTION, "Holds the text of an intermediate language",
     ".nv_intermediate_source_section { code blocks }",
     ".file 1 \"scale.ir\"\n.nv_intermediate_source_section { .code_block {\n.ir_name: \"TileIR\" "
     ".sourceFileName: 1\n.source_begin text .source_end\n} }"},
    {WORD_SECTION, "Holds debug data in DWARF", ".section name { labels and data }",
     ".section .debug_str { name: .b8 107, 0 }"},
};

static uint64_t targets_with(const struct isa_feature *feature)
{
    uint64_t targets = 0;
    for (const struct isa_target *row = isa_targets; row < isa_targets + isa_target_count; row++)
        targets |= row->number >= feature->sm ? isa_target_bit(row) : 0;
    return targets;
}

static bool is_available(const struct isa_feature *feature, struct platforms platforms)
{
    return feature->version <= platforms.newest && platforms.targets & targets_with(feature) &&
           (!feature->removed || platforms.oldest < feature->removed);
}

static const char *describe_feature(struct output *out, const struct isa_feature *feature)
{
    const char *text = describe_needs(&out->scratch, feature->version, targets_with(feature));
    if (feature->removed)
        text = FORMAT("%s%sa version before %u.%u; from then on, %s", text, *text ? ", and " : "",
                      feature->removed / 10U, feature->removed % 10U, feature->advice);
    return feature->usage[0] ? FORMAT("for %s: %s", feature->usage, text) : text;
}

/* Leaves out the uses that the platforms lack, and returns whether they have the word itself. */
static bool write_features(struct output *out, enum word word, struct platforms platforms)
{
    const char *label = "needs";
    bool has_word = true;
    for (size_t i = 0; i < FEATURE_COUNT; i++) {
        const struct isa_feature *feature = &isa_features[i];
        if (feature->word != word || (feature->usage[0] && !is_available(feature, platforms)))
            continue;
        has_word &= is_available(feature, platforms);
        write_paragraph(out, label, describe_feature(out, feature));
        label = "";
    }
    return has_word;
}

ptxfe_status explain_directive(struct output *out, const char *name, struct platforms platforms)
{
    for (const struct directive *row = directives; row < directives + COUNT_OF(directives); row++) {
        if (strcmp(name + (name[0] == '.'), word_name(row->word)) != 0)
            continue;
        write_heading(out, FORMAT("%s: %s", word_spelling(row->word), row->summary));
        output_char(out, '\n');
        write_heading(out, row->syntax);
        if (!write_features(out, row->word, platforms))
            return PTXFE_INVALID;
        write_paragraph(out, "example", row->example);
        return PTXFE_OK;
    }
    return PTXFE_BAD_ARGUMENT;
}
