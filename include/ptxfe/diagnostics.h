/* ptxfe: errors and warnings, as data and as text. Include <ptxfe/ptxfe.h>. */
#ifndef PTXFE_DIAGNOSTICS_H
#define PTXFE_DIAGNOSTICS_H

#include <ptxfe/base.h>

typedef struct ptxfe_diagnostic {
    ptxfe_severity severity;
    ptxfe_span span;
    uint32_t line, column; /* of the span's start, from 1; both 0 if it has no place */
    const char *message;   /* the module's; it may quote any bytes of the input */
} ptxfe_diagnostic;

/* How many errors, warnings and notes the parse and the latest check gave. */
PTXFE_API size_t ptxfe_diagnostic_count(const ptxfe_module *module);

/* One of them, in source order. An index past the last gives all zeros. */
PTXFE_API ptxfe_diagnostic ptxfe_diagnostic_at(const ptxfe_module *module, size_t index);

/* The stable name of an error's or a warning's kind, such as "undeclared". NULL for a note, and
 * past the last. */
PTXFE_API const char *ptxfe_diagnostic_code(const ptxfe_module *module, size_t index);

/* Chooses warnings, as the command's -W does: `choice` is "all", "CODE" or "no-CODE". The latest
 * choice that names a code holds, whatever "all" says. A warning that is turned off leaves the
 * module's diagnostics at once; one that is turned on is found by the next check.
 * PTXFE_BAD_ARGUMENT if no warning has that code. */
PTXFE_API ptxfe_status ptxfe_choose_warnings(ptxfe_module *module, const char *choice);

/* The node that one is about, which may be its whole statement; or NULL. Code that an edit made has
 * no line, so this is the way to it. */
PTXFE_API ptxfe_node *ptxfe_diagnostic_node(const ptxfe_module *module, size_t index);

/* How many of them are errors. */
PTXFE_API size_t ptxfe_error_count(const ptxfe_module *module);

/* The line and column of a byte offset, both from 1; or both 0 for PTXFE_NO_OFFSET. A column counts
 * bytes. The first call on a module indexes its lines. */
PTXFE_API void ptxfe_locate(const ptxfe_module *module, uint32_t offset, uint32_t *line,
                            uint32_t *column);

/* The name of the file that an offset is in, or NULL. It is the module's own, unless the code was
 * copied from another module: such offsets lie past the end of ptxfe_module_source. */
PTXFE_API const char *ptxfe_file_at(const ptxfe_module *module, uint32_t offset);

/* A change to ptxfe_module_source that mends a diagnostic: `text` takes the place of `span`. */
typedef struct ptxfe_fix {
    ptxfe_span span;
    const char *text;
} ptxfe_fix;

typedef struct ptxfe_fixes ptxfe_fixes;

/* Finds fixes for the first 100 errors and warnings. Each has been tried: with it, and with the
 * first fix of any other error in its statement, that statement passes the check, or the parse if
 * the module has not been checked. A module that has been edited or read from JSON has none.
 *
 * On PTXFE_OK, *fixes is the caller's to free. It may outlive the module. */
PTXFE_API ptxfe_status ptxfe_find_fixes(const ptxfe_module *module, ptxfe_fixes **fixes);

/* One of a diagnostic's fixes, from 0; NULL past the last. Several are equally likely. */
PTXFE_API const ptxfe_fix *ptxfe_fix_at(const ptxfe_fixes *fixes, size_t diagnostic, size_t number);

/* NULL is fine. */
PTXFE_API void ptxfe_fixes_free(ptxfe_fixes *fixes);

/* All zeros, or a NULL pointer to it, gives every diagnostic as plain text. */
typedef struct ptxfe_report_options {
    size_t max_errors; /* stop after this many; 0 for all */
    bool hide_warnings, warnings_as_errors;
    bool color; /* with ANSI escapes */
    bool json;  /* one object a line, in place of text */
} ptxfe_report_options;

/* Writes each diagnostic as `FILE:LINE:COLUMN: error: MESSAGE`, with its source line and a caret.
 * The advice of a message gives way to its fixes, as ptxfe_find_fixes finds them.
 * No control byte of the input reaches the writer. PTXFE_INVALID if there was an error. */
PTXFE_API ptxfe_status ptxfe_report(const ptxfe_module *module, const ptxfe_report_options *options,
                                    ptxfe_writer *writer, void *context);

typedef enum ptxfe_report_format {
    PTXFE_REPORT_PLAIN, /* text, or JSON if the options say so */
    PTXFE_REPORT_SARIF, /* a result a line, for ptxfe_write_sarif_log */
    PTXFE_REPORT_GITHUB /* the workflow commands of GitHub Actions */
} ptxfe_report_format;

/* A report on several modules, such as those of a listing, with one limit for all their errors. */
typedef struct ptxfe_reporter {
    ptxfe_report_options options;
    ptxfe_writer *writer;
    void *context;
    const char *limit_advice; /* ends the note that there are more errors; may be NULL */
    size_t error_count;       /* so far, shown or not; it starts at 0 */
    ptxfe_report_format format;
} ptxfe_reporter;

/* Adds a module's diagnostics, as ptxfe_report writes them. PTXFE_INVALID if it has an error. */
PTXFE_API ptxfe_status ptxfe_report_module(ptxfe_reporter *reporter, const ptxfe_module *module);

/* Adds an error of the caller's own about a whole file. PTXFE_INVALID unless the writing fails. */
PTXFE_API ptxfe_status ptxfe_report_error(ptxfe_reporter *reporter, const char *file,
                                          const char *message);

/* The same about a node, with its place and its source line. The module is not changed. */
PTXFE_API ptxfe_status ptxfe_report_node(ptxfe_reporter *reporter, const ptxfe_node *node,
                                         const char *message);

/* Writes a SARIF 2.1.0 log. `results` is all that reporters wrote as PTXFE_REPORT_SARIF. */
PTXFE_API ptxfe_status ptxfe_write_sarif_log(const char *results, ptxfe_writer *writer,
                                             void *context);

#endif
