#include "cli/options.h"

#include "cli/message.h"
#include "cli/path.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    OPTION_MODE = 256, /* plus an enum mode */
    OPTION_VERIFY = 300,
    OPTION_KEEP_LAYOUT,
    OPTION_STRIP_COMMENTS,
    OPTION_STRIP_DEBUG,
    OPTION_SOURCE,
    OPTION_FUNCTION,
    OPTION_LINK,
    OPTION_INLINE,
    OPTION_RENUMBER,
    OPTION_MODULE,
    OPTION_FROM_JSON,
    OPTION_ALLOW_UNKNOWN,
    OPTION_ARCH,
    OPTION_TARGET,
    OPTION_PTX_VERSION,
    OPTION_MAX_ERRORS,
    OPTION_COLOR,
    OPTION_DIAGNOSTICS
};

static const struct option long_options[] = {
    {"check", no_argument, NULL, OPTION_MODE + MODE_CHECK},
    {"lint", no_argument, NULL, OPTION_MODE + MODE_LINT},
    {"syntax-only", no_argument, NULL, OPTION_MODE + MODE_SYNTAX_ONLY},
    {"dump-tokens", no_argument, NULL, OPTION_MODE + MODE_DUMP_TOKENS},
    {"dump-ast", optional_argument, NULL, OPTION_MODE + MODE_DUMP_AST},
    {"print", no_argument, NULL, OPTION_MODE + MODE_PRINT},
    {"json", no_argument, NULL, OPTION_MODE + MODE_JSON},
    {"summary", optional_argument, NULL, OPTION_MODE + MODE_SUMMARY},
    {"dump-cfg", no_argument, NULL, OPTION_MODE + MODE_DUMP_CFG},
    {"diff", no_argument, NULL, OPTION_MODE + MODE_DIFF},
    {"list", no_argument, NULL, OPTION_MODE + MODE_LIST},
    {"extract", required_argument, NULL, OPTION_MODE + MODE_EXTRACT},
    {"explain", required_argument, NULL, OPTION_MODE + MODE_EXPLAIN},
    {"help", no_argument, NULL, OPTION_MODE + MODE_HELP},
    {"version", no_argument, NULL, OPTION_MODE + MODE_VERSION},
    {"in-place", no_argument, NULL, 'i'},
    {"verify", no_argument, NULL, OPTION_VERIFY},
    {"keep-layout", no_argument, NULL, OPTION_KEEP_LAYOUT},
    {"strip-comments", no_argument, NULL, OPTION_STRIP_COMMENTS},
    {"strip-debug", no_argument, NULL, OPTION_STRIP_DEBUG},
    {"source", no_argument, NULL, OPTION_SOURCE},
    {"function", required_argument, NULL, OPTION_FUNCTION},
    {"link", no_argument, NULL, OPTION_LINK},
    {"inline", optional_argument, NULL, OPTION_INLINE},
    {"renumber", no_argument, NULL, OPTION_RENUMBER},
    {"module", required_argument, NULL, OPTION_MODULE},
    {"from-json", no_argument, NULL, OPTION_FROM_JSON},
    {"allow-unknown", no_argument, NULL, OPTION_ALLOW_UNKNOWN},
    {"arch", required_argument, NULL, OPTION_ARCH},
    {"target", required_argument, NULL, OPTION_TARGET},
    {"ptx-version", required_argument, NULL, OPTION_PTX_VERSION},
    {"max-errors", required_argument, NULL, OPTION_MAX_ERRORS},
    {"color", required_argument, NULL, OPTION_COLOR},
    {"diagnostics", required_argument, NULL, OPTION_DIAGNOSTICS},
    {0}};

void print_help(FILE *out)
{
    fputs("Usage: ptxfe [MODE] [OPTION]... [FILE]...\n"
          "Check, dump, print and summarise NVIDIA PTX. A FILE holds PTX, or is a program,\n"
          "library, object or fatbin with PTX in it. No FILE, or -, is standard input.\n"
          "A directory stands for the *.ptx files under it.\n"
          "\n"
          "Modes:\n"
          "  --check                    give the verdict of ptxas (the default)\n"
          "  --lint                     the check, then warnings about likely bugs\n"
          "  --syntax-only              only parse\n"
          "  --dump-tokens              a token a line: position, kind, text\n"
          "  --dump-ast[=tree|compact]  the tree with its fields, or a statement a line\n"
          "  --print                    tidy PTX, comments kept\n"
          "  --json                     the tree, as one JSON document per module\n"
          "  --summary[=text|json]      functions, parameter layout, registers, opcodes\n"
          "  --dump-cfg                 control-flow graphs as Graphviz DOT\n"
          "  --diff OLD NEW             what changed, function by function\n"
          "  --list                     a module a line: number, target, version, size\n"
          "  --extract=DIR              each module as a file of its own\n"
          "  --explain=NAME             an instruction, a directive or a special register\n"
          "  -h, --help                 this text\n"
          "  --version                  the release\n"
          "\n"
          "Output:\n"
          "  -o FILE                    write there, whole or not at all\n"
          "  -i, --in-place             with --print: rewrite the files\n"
          "  --verify                   with --print: list the files that would change\n"
          "  --keep-layout              with --print: what is not changed keeps its bytes\n"
          "  --strip-comments           leave out comments\n"
          "  --strip-debug              leave out .loc, .file and debug sections\n"
          "  --source                   with --print: the source lines, as comments\n"
          "  --function=NAME            keep this function and what it needs; NAME may be\n"
          "                             demangled or a glob, and the option repeated\n"
          "\n"
          "Transforms, which apply in this order:\n"
          "  --link                     the inputs become one module\n"
          "  --inline[=NAME]            inline direct calls, or those of NAME; may be repeated\n"
          "  --renumber                 number registers and labels in order of first use\n"
          "\n"
          "Input:\n"
          "  --module=N                 only this module of a binary or listing\n"
          "  --from-json                read the output of --json\n"
          "  --allow-unknown            only warn of unknown instructions, versions, targets\n"
          "  --arch=sm_NN               judge and lay out for this GPU, as ptxas -arch does\n"
          "  --target=sm_NN             as if .target said so, in any mode\n"
          "  --ptx-version=X.Y          as if .version said so, in any mode\n"
          "  -j N                       work on N modules at once; output keeps its order\n"
          "\n"
          "Diagnostics:\n"
          "  --max-errors=N             show N errors a file (default 20; 0 for all)\n"
          "  -w                         hide warnings\n"
          "  -Werror                    make warnings errors\n"
          "  -WCODE, -Wno-CODE          turn one warning on or off\n"
          "  -Wall                      also the warnings that may be wrong\n"
          "  --color=auto|always|never  auto is on a terminal, unless NO_COLOR is set\n"
          "  --diagnostics=FORMAT       text, json (an object a line), sarif or github\n"
          "\n"
          "Exit status: 0 fine, 1 an error in the input, 2 a wrong call or an I/O failure.\n",
          out);
}

/* Reads a choice of two, where no value means the first. */
static bool read_choice(const char *option, const char *first, const char *second, bool *is_second)
{
    *is_second = optarg && strcmp(optarg, second) == 0;
    if (!optarg || *is_second || strcmp(optarg, first) == 0)
        return true;
    complain("--%s takes '%s' or '%s', not '%s'", option, first, second, optarg);
    return false;
}

static bool read_count(const char *option, size_t least, size_t *count)
{
    char *end = NULL;
    errno = 0;
    *count = strtoul(optarg, &end, 10);
    if (*optarg >= '0' && *optarg <= '9' && !*end && !errno && *count >= least)
        return true;
    complain("%s takes a number from %zu up, not '%s'", option, least, optarg);
    return false;
}

/* For an option that says what the result is. A second value would be lost in silence. */
static bool read_once(const char *option, const char **value)
{
    if (*value && strcmp(*value, optarg) != 0) {
        complain("%s%s and %s%s contradict each other; give one", option, *value, option, optarg);
        return false;
    }
    *value = optarg;
    return true;
}

static bool read_module_number(size_t *module)
{
    size_t earlier = *module;
    if (!read_count("--module", 1, module))
        return false;
    if (!earlier || earlier == *module)
        return true;
    complain("--module=%zu and --module=%zu contradict each other; give one", earlier, *module);
    return false;
}

static bool terminal_wants_color(int descriptor)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(descriptor);
}

static bool read_color(struct options *options)
{
    bool is_auto = strcmp(optarg, "auto") == 0;
    bool is_always = strcmp(optarg, "always") == 0;
    options->report.color = is_auto ? terminal_wants_color(STDERR_FILENO) : is_always;
    options->color = is_auto ? COLOR_AUTO : is_always ? COLOR_ALWAYS : COLOR_NEVER;
    if (is_auto || is_always || strcmp(optarg, "never") == 0)
        return true;
    complain("--color takes 'auto', 'always' or 'never', not '%s'", optarg);
    return false;
}

/* The library knows the codes, so it is asked with an empty module. */
static bool read_warning(struct options *options)
{
    if (strcmp(optarg, "error") == 0) {
        options->report.warnings_as_errors = true;
        return true;
    }
    options->warnings.items[options->warnings.count++] = optarg;
    if (!options->mode_name && ptxfe_is_lint_code(optarg)) /* or a gate would pass in silence */
        options->mode = MODE_LINT;
    ptxfe_module *empty = NULL;
    bool is_refused = ptxfe_module_new(&empty) == PTXFE_OK &&
                      ptxfe_choose_warnings(empty, optarg) == PTXFE_BAD_ARGUMENT;
    ptxfe_module_free(empty);
    if (is_refused)
        complain("'-W%s' names no warning; each shows its code at the end of its line", optarg);
    return !is_refused;
}

bool colors_output(const struct options *options)
{
    return options->color == COLOR_AUTO ? !options->output && terminal_wants_color(STDOUT_FILENO)
                                        : options->color == COLOR_ALWAYS;
}

static bool read_report_format(struct options *options)
{
    options->report.json = strcmp(optarg, "json") == 0;
    options->report_format = strcmp(optarg, "sarif") == 0    ? PTXFE_REPORT_SARIF
                             : strcmp(optarg, "github") == 0 ? PTXFE_REPORT_GITHUB
                                                             : PTXFE_REPORT_PLAIN;
    if (options->report.json || options->report_format || strcmp(optarg, "text") == 0)
        return true;
    complain("--diagnostics takes 'text', 'json', 'sarif' or 'github', not '%s'", optarg);
    return false;
}

static bool read_mode(struct options *options, enum mode mode, const char *name)
{
    if (options->mode_name && options->mode != mode && !describes_command(mode)) {
        complain("--%s and --%s are both modes; give one", options->mode_name, name);
        return false;
    }
    options->mode = mode;
    options->mode_name = name;
    if (mode == MODE_EXPLAIN)
        return read_once("--explain=", &options->explained);
    if (mode == MODE_EXTRACT)
        return read_once("--extract=", &options->directory);
    if (mode == MODE_SUMMARY)
        return read_choice(name, "text", "json", &options->summary_as_json);
    bool is_compact = false;
    if (mode == MODE_DUMP_AST && !read_choice(name, "tree", "compact", &is_compact))
        return false;
    options->dump_style = is_compact ? PTXFE_DUMP_COMPACT : PTXFE_DUMP_TREE;
    return true;
}

static bool read_option(struct options *options, int option, const char *long_name)
{
    switch (option) {
    case 'o':
        return read_once("-o ", &options->output);
    case 'h':
        return read_mode(options, MODE_HELP, "help");
    case 'i':
        options->in_place = true;
        return true;
    case 'j':
        return read_count("-j", 1, &options->threads);
    case 'w':
        options->report.hide_warnings = true;
        return true;
    case 'W':
        return read_warning(options);
    case OPTION_VERIFY:
        options->verify = true;
        return true;
    case OPTION_KEEP_LAYOUT:
        options->write_flags |= PTXFE_KEEP_LAYOUT;
        return true;
    case OPTION_STRIP_COMMENTS:
        options->write_flags |= PTXFE_STRIP_COMMENTS;
        return true;
    case OPTION_STRIP_DEBUG:
        options->strips_debug = true;
        return true;
    case OPTION_SOURCE:
        options->shows_source = true;
        return true;
    case OPTION_ARCH:
        options->architectures.items[options->architectures.count++] = optarg;
        return true;
    case OPTION_FUNCTION:
        options->functions.items[options->functions.count++] = optarg;
        return true;
    case OPTION_LINK:
        options->links = true;
        return true;
    case OPTION_INLINE:
        options->inlines_all |= !optarg;
        if (optarg)
            options->inlined.items[options->inlined.count++] = optarg;
        return true;
    case OPTION_RENUMBER:
        options->renumbers = true;
        return true;
    case OPTION_MODULE:
        return read_module_number(&options->module);
    case OPTION_FROM_JSON:
        options->from_json = true;
        return true;
    case OPTION_ALLOW_UNKNOWN:
        options->allows_unknown = true;
        return true;
    case OPTION_TARGET:
        return read_once("--target=", &options->check.target);
    case OPTION_PTX_VERSION:
        return read_once("--ptx-version=", &options->check.ptx_version);
    case OPTION_MAX_ERRORS:
        return read_count("--max-errors", 0, &options->report.max_errors);
    case OPTION_COLOR:
        return read_color(options);
    case OPTION_DIAGNOSTICS:
        return read_report_format(options);
    case '?': /* getopt has said why */
        return false;
    default:
        return read_mode(options, (enum mode)(option - OPTION_MODE), long_name);
    }
}

static bool reads_standard_input(const struct options *options)
{
    for (size_t i = 0; i < options->file_count; i++)
        if (is_standard_input(options->files[i]))
            return true;
    return false;
}

/* The library knows the targets and versions, so it is asked with an empty module. */
static bool is_known(ptxfe_check_options check)
{
    ptxfe_module *empty = NULL;
    bool is_refused = (check.target || check.ptx_version) && ptxfe_module_new(&empty) == PTXFE_OK &&
                      ptxfe_check(empty, &check) == PTXFE_BAD_ARGUMENT;
    ptxfe_module_free(empty);
    return !is_refused;
}

/* All that can be wrong with an empty module is its header. */
bool find_contradiction(ptxfe_check_options header, char need[CONTRADICTION_SIZE])
{
    ptxfe_module *empty = NULL;
    bool is_found = header.target && header.ptx_version && ptxfe_module_new(&empty) == PTXFE_OK &&
                    ptxfe_check(empty, &header) <= PTXFE_INVALID && ptxfe_diagnostic_count(empty);
    if (is_found) {
        const char *message = ptxfe_diagnostic_at(empty, 0).message;
        snprintf(need, CONTRADICTION_SIZE, "%.*s", (int)strcspn(message, ";"), message);
    }
    ptxfe_module_free(empty);
    return is_found;
}

int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void sort_uniquely(struct names *names)
{
    qsort(names->items, names->count, sizeof *names->items, compare_names);
    size_t kept = 0;
    for (size_t i = 0; i < names->count; i++)
        if (!kept || strcmp(names->items[kept - 1], names->items[i]) != 0)
            names->items[kept++] = names->items[i];
    names->count = kept;
}

static bool transforms(const struct options *options)
{
    return options->links || options->inlines_all || options->inlined.count || options->renumbers;
}

bool changes_tree(const struct options *options)
{
    return transforms(options) || options->from_json || options->functions.count ||
           options->strips_debug || options->check.target || options->check.ptx_version;
}

bool changes_tokens(const struct options *options)
{
    return changes_tree(options) || options->write_flags;
}

static const char *find_misuse(const struct options *options, bool has_files)
{
    if ((options->in_place || options->verify) && options->mode != MODE_PRINT)
        return "-i and --verify go with --print";
    if (options->write_flags & PTXFE_KEEP_LAYOUT && options->mode != MODE_PRINT)
        return "--keep-layout goes with --print";
    if (options->write_flags & PTXFE_KEEP_LAYOUT && options->from_json)
        return "--keep-layout cannot go with --from-json, as JSON has no layout to keep";
    if (options->shows_source && options->mode != MODE_PRINT)
        return "--source goes with --print";
    if (options->shows_source && options->write_flags & PTXFE_STRIP_COMMENTS)
        return "--source writes comments, so it cannot go with --strip-comments";
    if (options->mode == MODE_DIFF && options->file_count != 2)
        return "--diff takes two files: the old one and the new one";
    if (options->mode == MODE_DIFF && (options->check.target || options->check.ptx_version))
        return "--diff compares headers as they are; leave out --target and --ptx-version";
    if (options->mode == MODE_DIFF && transforms(options))
        return "--diff compares files as they are; transform them with --print first";
    if (options->architectures.count > 1 && options->mode == MODE_SUMMARY)
        return "a summary is laid out for one GPU; give one --arch";
    for (size_t i = 0; i < options->architectures.count; i++)
        if (!is_known((ptxfe_check_options){.target = options->architectures.items[i]}))
            return "--arch takes an architecture such as sm_80, sm_90a or sm_100f";
    if (options->in_place + options->verify + !!options->output > 1)
        return "give only one of -i, --verify and -o";
    if (options->in_place && reads_standard_input(options))
        return "-i cannot rewrite standard input; name the files";
    if ((options->in_place || options->verify) && options->from_json)
        return "-i and --verify cannot go with --from-json; write the PTX with -o";
    if (options->output && gives_only_verdict(options->mode))
        return "-o needs a mode that has output, such as --print";
    if (options->mode == MODE_EXTRACT && (options->output || !*options->directory))
        return "--extract takes a directory, as in --extract=ptx, and no -o";
    if ((options->mode == MODE_LIST || options->mode == MODE_EXTRACT) && changes_tokens(options))
        return "--list and --extract take modules as they are; to change one, use --print with "
               "--module";
    if (options->links && (options->in_place || options->verify || options->module))
        return "--link takes whole files and makes a new module; leave out -i, --verify and "
               "--module";
    if (options->mode == MODE_EXPLAIN && has_files)
        return "--explain reads no file";
    if (!is_known((ptxfe_check_options){.target = options->check.target}))
        return "--target takes an architecture such as sm_80, sm_90a or sm_100f";
    if (!is_known((ptxfe_check_options){.ptx_version = options->check.ptx_version}))
        return "--ptx-version takes a released version of PTX, such as 8.0";
    return NULL;
}

bool read_options(int argc, char **argv, struct options *options)
{
    static char standard_input[] = "-";
    static char *no_files[] = {standard_input};
    *options =
        (struct options){.functions.items = calloc((size_t)argc + 1, sizeof(char *)),
                         .architectures.items = calloc((size_t)argc + 1, sizeof(char *)),
                         .inlined.items = calloc((size_t)argc + 1, sizeof(char *)),
                         .warnings.items = calloc((size_t)argc + 1, sizeof(char *)),
                         .report = {.max_errors = 20, .color = terminal_wants_color(STDERR_FILENO)},
                         .diagnostics = stderr,
                         .threads = 1};
    if (!options->inlined.items || !options->functions.items || !options->architectures.items ||
        !options->warnings.items) {
        complain("out of memory");
        return false;
    }
    int index = 0;
    while (!describes_command(options->mode)) {
        int option = getopt_long(argc, argv, "ho:ij:wW:", long_options, &index);
        if (option == -1)
            break;
        if (!read_option(options, option, long_options[index].name))
            return false;
    }
    if (options->output && strcmp(options->output, "-") == 0)
        options->output = NULL;
    if (describes_command(options->mode))
        return true;
    sort_uniquely(&options->functions);
    sort_uniquely(&options->inlined);
    sort_uniquely(&options->architectures);
    options->files = optind < argc ? argv + optind : no_files;
    options->file_count = optind < argc ? (size_t)(argc - optind) : 1;
    const char *misuse = find_misuse(options, optind < argc);
    char need[CONTRADICTION_SIZE];
    if (misuse)
        complain("%s", misuse);
    else if (find_contradiction(options->check, need))
        complain("--target and --ptx-version contradict each other: %s", need);
    else
        return true;
    return false;
}
