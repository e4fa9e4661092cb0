/* The command line. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <ptxfe/ptxfe.h>

enum exit_status { EXIT_FINE, EXIT_BAD_INPUT, EXIT_TROUBLE };

static inline enum exit_status worse_of(enum exit_status a, enum exit_status b)
{
    return a > b ? a : b;
}

enum mode {
    MODE_CHECK,
    MODE_LINT,
    MODE_SYNTAX_ONLY,
    MODE_DUMP_TOKENS,
    MODE_DUMP_AST,
    MODE_PRINT,
    MODE_JSON,
    MODE_SUMMARY,
    MODE_DUMP_CFG,
    MODE_DIFF,
    MODE_LIST,
    MODE_EXTRACT,
    MODE_EXPLAIN,
    MODE_HELP,
    MODE_VERSION
};

/* Its result is its diagnostics and its exit status. */
static inline bool gives_only_verdict(enum mode mode)
{
    return mode == MODE_CHECK || mode == MODE_LINT || mode == MODE_SYNTAX_ONLY;
}

/* It takes the place of any other mode, and of the options that follow. */
static inline bool describes_command(enum mode mode)
{
    return mode == MODE_HELP || mode == MODE_VERSION;
}

struct names {
    const char **items;
    size_t count;
};

/* For qsort and bsearch on their items. */
int compare_names(const void *left, const void *right);

struct options {
    enum mode mode;
    const char *mode_name; /* as the user gave it, or NULL */
    ptxfe_dump_style dump_style;
    bool summary_as_json;
    const char *explained;
    const char *directory; /* of --extract */

    const char *output; /* NULL for standard output */
    bool in_place, verify;
    unsigned write_flags;
    bool strips_debug, shows_source;
    enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } color;
    struct names functions; /* malloc'd and sorted, with each name once */
    bool links, inlines_all, renumbers;
    struct names inlined; /* likewise */

    size_t module; /* from 1; or 0 for all */
    bool from_json, allows_unknown;
    ptxfe_check_options check;
    struct names architectures; /* malloc'd */
    ptxfe_report_options report;
    ptxfe_report_format report_format;
    FILE *diagnostics;
    struct names warnings; /* malloc'd: what follows each -W, in order */
    size_t threads;

    char **files; /* at least one; "-" is standard input */
    size_t file_count;
};

/* Returns false after saying what is wrong. */
bool read_options(int argc, char **argv, struct options *options);

enum { CONTRADICTION_SIZE = 100 };

/* Whether both are known and the target needs a later version, which it then puts into words. */
bool find_contradiction(ptxfe_check_options header, char need[CONTRADICTION_SIZE]);

/* Whether the tree, or the tokens, that a mode sees may differ from those of the file. */
bool changes_tree(const struct options *options);
bool changes_tokens(const struct options *options);

/* Whether the output, as opposed to the diagnostics, is to have colour. */
bool colors_output(const struct options *options);

void print_help(FILE *out);

#endif
