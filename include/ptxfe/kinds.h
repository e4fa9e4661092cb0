/* ptxfe: the kinds of node and their fields. Include <ptxfe/ptxfe.h>. */
#ifndef PTXFE_KINDS_H
#define PTXFE_KINDS_H

/* Each kind is shown with an example and its fields: `?` marks an optional field and `*` a list.
 * "word" is the node's keyword or operator, and "text" makes it a leaf. Any statement that is not
 * a leaf may also have comments*: those written inside it. */
typedef enum ptxfe_kind {
    PTXFE_NODE_NONE,   /* the kind of NULL */
    PTXFE_NODE_MODULE, /* directives* */

    /* Statements. They stand in a module or a block, and can be inserted and removed. */
    PTXFE_NODE_COMMENT,        /* // text */
    PTXFE_NODE_LINE_MARKER,    /* #line 4 "k.cu": text */
    PTXFE_NODE_ERROR,          /* what did not parse: source, and the names* it may declare */
    PTXFE_NODE_VERSION,        /* .version 8.0: value */
    PTXFE_NODE_TARGET,         /* .target sm_80, debug: names* */
    PTXFE_NODE_ADDRESS_SIZE,   /* .address_size 64: value */
    PTXFE_NODE_FILE,           /* .file 1 "k.cu", 0, 0: index directory? name timestamp? size? */
    PTXFE_NODE_LOC,            /* .loc 1 4 2: word (loc or loc_intermediate) file line column
                                  function_name? inlined_at? */
    PTXFE_NODE_PRAGMA,         /* .pragma "nounroll";: values* */
    PTXFE_NODE_ALIAS,          /* .alias g, f;: name aliasee */
    PTXFE_NODE_SECTION,        /* .section .debug_info { }: name body */
    PTXFE_NODE_DATA,           /* .b8 1, 2 in a section: word values* */
    PTXFE_NODE_DWARF,          /* @@DWARF .byte 1: word values* */
    PTXFE_NODE_IR_SECTION,     /* .nv_intermediate_source_section { }: elements* */
    PTXFE_NODE_DECLARATION,    /* .reg .b32 a, b; or a parameter: qualifiers* declarators* */
    PTXFE_NODE_FUNCTION,       /* word (entry or func) linkage? attributes* results? name
                                  parameters? directives* body? */
    PTXFE_NODE_BLOCK,          /* { }, or the body of a function or section: body* */
    PTXFE_NODE_LABEL,          /* again: name */
    PTXFE_NODE_BRANCH_TARGETS, /* t: .branchtargets a, b;: name targets* */
    PTXFE_NODE_CALL_TARGETS,   /* t: .calltargets f, g;: name targets* */
    PTXFE_NODE_CALL_PROTOTYPE, /* p: .callprototype _ ();: name results? callee parameters?
                                  directives* */
    PTXFE_NODE_INSTRUCTION,    /* @p add.s32 d, a, b;: guard? mnemonic operands* */

    /* Parts of statements. */
    PTXFE_NODE_MNEMONIC,    /* ld.global.u32: text */
    PTXFE_NODE_QUALIFIER,   /* .global, .align 8, .const[2], .maxntid 8, 8: word values*. Those
                               after .ptr describe what the parameter points to */
    PTXFE_NODE_ATTRIBUTE,   /* .attribute(.managed): qualifiers* */
    PTXFE_NODE_DECLARATOR,  /* a[2] = {1, 2}: name dimensions* initializer? */
    PTXFE_NODE_RANGE,       /* %r<8>: name count */
    PTXFE_NODE_DIMENSION,   /* [2]: size? */
    PTXFE_NODE_PARAMETERS,  /* (.param .u32 n): declarations* */
    PTXFE_NODE_PLACE,       /* inlined_at 1 4 2: file line column */
    PTXFE_NODE_CODE_BLOCK,  /* .code_block { } in an IR section: name file source */
    PTXFE_NODE_INITIALIZER, /* {1, 2}: elements* */
    PTXFE_NODE_PROPERTY,    /* width = 64 in the initialiser of a texture: name value */
    PTXFE_NODE_GENERIC,     /* generic(a): value */
    PTXFE_NODE_MASK,        /* 0xff00(a): mask value */

    /* Operands. */
    PTXFE_NODE_NAME,       /* a register, variable, label or function: text */
    PTXFE_NODE_IDENTIFIER, /* a name that is no symbol, such as sm_80, .debug_info or x: text */
    PTXFE_NODE_SINK,       /* _: text */
    PTXFE_NODE_SELECT,     /* %tid.x, a.b10: base selector */
    PTXFE_NODE_OFFSET,     /* a+4: base offset */
    PTXFE_NODE_ADDRESS,    /* [a+4]: word? (unified) base? offset? */
    PTXFE_NODE_ELEMENT,    /* a[4]: base index */
    PTXFE_NODE_GROUP,      /* [texture, {x, y}]: elements* */
    PTXFE_NODE_VECTOR,     /* {a, b}: elements* */
    PTXFE_NODE_PAIR,       /* d|p: left right */
    PTXFE_NODE_LIST,       /* (a, b) in a call: elements* */

    /* Constants and their expressions. */
    PTXFE_NODE_INTEGER,    /* 0x10U: text */
    PTXFE_NODE_FLOAT,      /* 1.5, 0f3FC00000, 0d3FF8000000000000: text */
    PTXFE_NODE_STRING,     /* "k.cu": text, without the quotes */
    PTXFE_NODE_WARP_SIZE,  /* WARP_SZ: text */
    PTXFE_NODE_UNARY,      /* -1, and also !p and -a: word value */
    PTXFE_NODE_BINARY,     /* 1 + 2, and also end-start in a section: word left right */
    PTXFE_NODE_CAST,       /* (.u64)1: word value */
    PTXFE_NODE_PAREN,      /* (1): value */
    PTXFE_NODE_CONDITIONAL /* 1 ? 2 : 3: condition left right */
} ptxfe_kind;

/* The place that a node has in its parent. */
typedef enum ptxfe_field {
    PTXFE_FIELD_NONE,
    PTXFE_FIELD_ALIASEE,
    PTXFE_FIELD_ATTRIBUTES,
    PTXFE_FIELD_BASE,
    PTXFE_FIELD_BODY,
    PTXFE_FIELD_CALLEE,
    PTXFE_FIELD_COLUMN,
    PTXFE_FIELD_COMMENTS,
    PTXFE_FIELD_CONDITION,
    PTXFE_FIELD_COUNT,
    PTXFE_FIELD_DECLARATIONS,
    PTXFE_FIELD_DECLARATORS,
    PTXFE_FIELD_DIMENSIONS,
    PTXFE_FIELD_DIRECTIVES,
    PTXFE_FIELD_DIRECTORY,
    PTXFE_FIELD_ELEMENTS,
    PTXFE_FIELD_FILE,
    PTXFE_FIELD_FUNCTION_NAME,
    PTXFE_FIELD_GUARD,
    PTXFE_FIELD_INDEX,
    PTXFE_FIELD_INITIALIZER,
    PTXFE_FIELD_INLINED_AT,
    PTXFE_FIELD_LEFT,
    PTXFE_FIELD_LINE,
    PTXFE_FIELD_LINKAGE,
    PTXFE_FIELD_MASK,
    PTXFE_FIELD_MNEMONIC,
    PTXFE_FIELD_NAME,
    PTXFE_FIELD_NAMES,
    PTXFE_FIELD_OFFSET,
    PTXFE_FIELD_OPERANDS,
    PTXFE_FIELD_PARAMETERS,
    PTXFE_FIELD_QUALIFIERS,
    PTXFE_FIELD_RESULTS,
    PTXFE_FIELD_RIGHT,
    PTXFE_FIELD_SELECTOR,
    PTXFE_FIELD_SIZE,
    PTXFE_FIELD_SOURCE,
    PTXFE_FIELD_TARGETS,
    PTXFE_FIELD_TIMESTAMP,
    PTXFE_FIELD_VALUE,
    PTXFE_FIELD_VALUES
} ptxfe_field;

#endif
