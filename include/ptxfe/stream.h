/* ptxfe: working on a module a function at a time. Include <ptxfe/ptxfe.h>.
 *
 * Each call here takes the next module of an input, as ptxfe_input_next does, but keeps the tree of
 * only one function's body at a time. That is faster, and takes little more memory than the text.
 * The results are those of the same work on the whole tree.
 *
 * If the module has no diagnostic, *module is set to NULL. If it has any, the call falls back on
 * the whole tree and *module is that, for the caller to report and to free. A module with a #line
 * marker, or with a prototype in a body, takes the whole tree too, though it is not handed back. */
#ifndef PTXFE_STREAM_H
#define PTXFE_STREAM_H

#include <ptxfe/check.h>
#include <ptxfe/parse.h>
#include <ptxfe/print.h>

/* It may read and analyse the function, and module scope. Other functions and sections may look
 * empty, edits and checks may be refused, and no node, symbol or analysis outlasts the call. False
 * stops the parse, which then gives PTXFE_OK. */
typedef bool ptxfe_function_callback(ptxfe_module *module, ptxfe_node *function, void *context);

/* Parses, and calls `callback`, unless it is NULL, once for each function that has a body. Those
 * before a syntax error may have been seen by the time that the call gives PTXFE_INVALID. */
PTXFE_API ptxfe_status ptxfe_stream_parse(ptxfe_input *input, const ptxfe_parse_options *options,
                                          ptxfe_function_callback *callback, void *context,
                                          ptxfe_module **module);

/* Parses, and does what ptxfe_check does. */
PTXFE_API ptxfe_status ptxfe_stream_check(ptxfe_input *input, const ptxfe_parse_options *options,
                                          const ptxfe_check_options *check_options,
                                          ptxfe_module **module);

/* Parses, gives each of `choices` to ptxfe_choose_warnings, and does what ptxfe_lint does. */
PTXFE_API ptxfe_status ptxfe_stream_lint(ptxfe_input *input, const ptxfe_parse_options *options,
                                         const ptxfe_check_options *check_options,
                                         const char *const *choices, size_t choice_count,
                                         ptxfe_module **module);

typedef enum ptxfe_stream_format {
    PTXFE_STREAM_PTX,          /* as ptxfe_print writes it */
    PTXFE_STREAM_JSON,         /* ptxfe_write_json */
    PTXFE_STREAM_TREE,         /* ptxfe_dump, with PTXFE_DUMP_TREE */
    PTXFE_STREAM_COMPACT,      /* the same with PTXFE_DUMP_COMPACT */
    PTXFE_STREAM_CFG,          /* ptxfe_write_cfg */
    PTXFE_STREAM_SUMMARY,      /* ptxfe_check_requirements, and then ptxfe_write_summary */
    PTXFE_STREAM_SUMMARY_JSON, /* the same as JSON */
} ptxfe_stream_format;

/* Parses and writes. Only a syntax error gives PTXFE_INVALID. Then either nothing has been written,
 * or the start of the output and then a line which says that it is cut short, and which is neither
 * PTX nor JSON. `flags` count for the formats whose own calls take them. */
PTXFE_API ptxfe_status ptxfe_stream_write(ptxfe_input *input, const ptxfe_parse_options *options,
                                          ptxfe_stream_format format, unsigned flags,
                                          ptxfe_writer *writer, void *context,
                                          ptxfe_module **module);

#endif
